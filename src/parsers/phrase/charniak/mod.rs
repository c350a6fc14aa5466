//! A lexicalised Markov grammar with maximum-entropy-inspired smoothing.
//!
//! A tree is generated from the top down. A phrase gets its head tag, then its head word, and then its children: the
//! head child first, and the modifiers from the head outwards, each conditioned on up to three earlier ones. Each
//! event is also conditioned on the phrase's parent, left sibling and grandparent.
//!
//! Parsing has three passes. A plain PCFG proposes constituents. The [lexicalised](super::lexicalised) chart builds
//! them, in O(n⁵) time at worst, with only the conditions that lie inside a phrase. The full model then rescores the
//! chart's best trees.
//!
//! Charniak (2000), "A Maximum-Entropy-Inspired Parser".

mod events;
mod explanation;
mod history;
mod model;
mod ratio_model;
mod rescoring;
mod scorer;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use self::events::EventExtractor;
use self::explanation::{TreeExplainer, explain_rescoring};
pub(crate) use self::model::MarkovGrammar;
use self::rescoring::rescore;
use self::scorer::LocalScorer;
use super::cky::Posteriors;
use super::lexicalised::Search;
use super::smoothing::ScoreCache;
use super::{RankedTrees, into_decoded, pcfg};
use crate::learn::Event;
use crate::model::{ModelError, Packed};
use crate::parsers::api::training::{PhraseTraining, TrainError};
use crate::parsers::api::{
    Abilities, DecodePhrases, DecodedPhrases, Decoder, Family, Leaf, LoadContext, ParseError, Part, PhraseAlgorithm,
    PhraseTask, Trace, Untraced, Workspace,
};

/// The registry entry.
pub static CHARNIAK: Decoder = Decoder {
    abilities: Abilities { k_best: true, ..Abilities::NONE },
    parts: &[Part { is_generative: true, ..Part::for_phrases("charniak", train, 1) }, pcfg::PART],
    ..Decoder::for_phrases("charniak", Family::Chart, "a Markov grammar of head words, parents and siblings", load)
};

/// The coarse posterior that a phrase needs in the first attempt of the search.
const MIN_POSTERIOR: f32 = 2e-3;

/// The width of the beam in that attempt, as a natural logarithm.
const BEAM_WIDTH: f64 = 8.0;

/// How many items of each stage that beam keeps for a span.
const BEAM_ITEMS: usize = 20;

/// How many of the chart's trees the full model rescores. The number is fixed, so that asking for more trees never
/// changes the best one.
const RESCORED_TREES: usize = 50;

fn train(training: &PhraseTraining<'_>, name: &str) -> Result<Packed, TrainError> {
    let progress = |done, total| training.report(name, Event::Progress { done, total });
    let grammar = MarkovGrammar::train(training.examples, progress)?;
    Ok(Packed::new(&grammar)?)
}

fn load(context: &LoadContext<'_>) -> Result<Box<dyn DecodePhrases>, ModelError> {
    let grammar: Arc<MarkovGrammar> = context.section()?;
    let search = Search::load(context, &grammar.vocabulary)?
        .with_min_posterior(MIN_POSTERIOR)
        .with_beam(BEAM_WIDTH, BEAM_ITEMS)
        .with_beam_on_hyperedges();
    Ok(Box::new(Charniak { grammar, search, cache: ScoreCache::default() }))
}

/// The parser: a grammar, and a search that uses the same vocabulary.
#[derive(Debug)]
struct Charniak {
    grammar: Arc<MarkovGrammar>,
    search: Search,
    cache: ScoreCache,
}

impl Charniak {
    /// Returns the `k` best trees that the parser finds, and at least one.
    fn trees<T: Trace>(
        &self,
        leaves: &[Leaf],
        k: usize,
        cancel: Option<&AtomicBool>,
        posteriors: &mut Posteriors,
        trace: &mut T,
    ) -> Result<RankedTrees, ParseError> {
        let grammar = &*self.grammar;
        let scorer = LocalScorer::new(grammar, &self.cache, leaves);
        let chart_trees = self.search.trees(&scorer, leaves, RESCORED_TREES, cancel, posteriors, &mut Untraced)?;
        let extractor = EventExtractor::new(&grammar.vocabulary, leaves);
        let candidates = rescore(grammar, &extractor, chart_trees, cancel)?;

        if T::ON
            && let Some(best) = candidates.first()
        {
            let chart_found_tree = self.search.finds_tree(&scorer, leaves, posteriors)?;
            TreeExplainer { grammar, leaves }.record(&extractor, &best.tree, trace);
            trace.record(|| explain_rescoring(&candidates, leaves.len(), chart_found_tree).into());
        }
        let best_candidates = candidates.into_iter().take(k.max(1));
        Ok(best_candidates.map(|candidate| (candidate.tree, candidate.full_score)).collect())
    }
}

impl PhraseAlgorithm for Charniak {
    fn run<T: Trace>(
        &self,
        task: &PhraseTask<'_>,
        workspace: &mut Workspace,
        trace: &mut T,
    ) -> Result<DecodedPhrases, ParseError> {
        let trees = self.trees(task.leaves, task.k, task.cancel, workspace.scratch(), trace)?;
        into_decoded(trees).ok_or(ParseError::Empty)
    }
}
