//! Collins's three head-driven models.
//!
//! A phrase generates its head child, and then its modifiers one at a time, outwards on each side, until it generates
//! STOP.
//!
//! - In Model 1, a modifier depends on the parent, the head child, the head word and the distance from the head.
//! - Model 2 first chooses a subcategorisation frame for each side: the complements that must come before STOP.
//! - Model 3 also passes a gap down from the sister of a wh-phrase, until a trace discharges it.
//!
//! Training only counts events. Parsing uses the pruned chart of [`lexicalised`](super::lexicalised), and takes O(n⁵)
//! time at worst. Read `state.rs` first, then `events.rs` and `rules.rs`.
//!
//! Collins (1997), "Three Generative, Lexicalised Models for Statistical Parsing"; Collins (2003), "Head-Driven
//! Statistical Models for Natural Language Parsing". Bikel (2004), "Intricacies of Collins' Parsing Model", has the
//! details.

mod annotation;
mod category;
mod events;
mod explanation;
mod parameters;
mod rules;
mod scorer;
mod state;
#[cfg(test)]
mod tests;
mod training;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use self::parameters::Parameters;
use self::rules::Rules;
pub(crate) use self::rules::Version;
use self::scorer::Scorer;
use super::cky::Posteriors;
use super::lexicalised::Search;
use super::smoothing::ScoreCache;
use super::{RankedTrees, into_decoded, pcfg};
use crate::model::{ModelError, Packed};
use crate::parsers::api::training::{PhraseTraining, TrainError};
use crate::parsers::api::{
    Abilities, DecodePhrases, DecodedPhrases, Decoder, Family, Leaf, LoadContext, ParseError, Part, PhraseAlgorithm,
    PhraseTask, Trace, Workspace,
};

/// The registry entry of Model 1.
pub static COLLINS_1: Decoder = Decoder {
    parts: &[part("collins-1", |training, name| train(Version::Model1, training, name)), pcfg::PART],
    ..decoder("collins-1", "each head word generates its modifiers, outwards")
};

/// The registry entry of Model 2.
pub static COLLINS_2: Decoder = Decoder {
    parts: &[part("collins-2", |training, name| train(Version::Model2, training, name)), pcfg::PART],
    ..decoder("collins-2", "each head word chooses its complements, then generates modifiers")
};

/// The registry entry of Model 3.
pub static COLLINS_3: Decoder = Decoder {
    parts: &[part("collins-3", |training, name| train(Version::Model3, training, name)), pcfg::PART],
    ..decoder("collins-3", "head words, complements, and the gaps that wh-phrases leave")
};

/// The width of the beam in the first attempt of the search, as a natural logarithm.
const BEAM_WIDTH: f64 = 8.5;

/// How many items of each stage that beam keeps for a span.
const BEAM_ITEMS: usize = 20;

const fn decoder(name: &'static str, summary: &'static str) -> Decoder {
    let abilities = Abilities { k_best: true, ..Abilities::NONE };
    Decoder { abilities, ..Decoder::for_phrases(name, Family::Chart, summary, load) }
}

const fn part(name: &'static str, train: fn(&PhraseTraining<'_>, &str) -> Result<Packed, TrainError>) -> Part {
    Part { is_generative: true, ..Part::for_phrases(name, train, 0) }
}

fn train(version: Version, training: &PhraseTraining<'_>, name: &str) -> Result<Packed, TrainError> {
    let parameters = Parameters::train(version, training.examples, |event| training.report(name, event))?;
    Ok(Packed::new(&parameters)?)
}

fn load(context: &LoadContext<'_>) -> Result<Box<dyn DecodePhrases>, ModelError> {
    let parameters: Arc<Parameters> = context.section()?;
    let search = Search::load(context, &parameters.vocabulary)?.with_beam(BEAM_WIDTH, BEAM_ITEMS);
    Ok(Box::new(Collins::new(parameters, search)))
}

/// A parser for one of the three models.
#[derive(Debug)]
struct Collins {
    parameters: Arc<Parameters>,
    rules: Rules,
    search: Search,
    cache: ScoreCache,
}

impl Collins {
    /// Joins a model to a search that uses the same vocabulary.
    fn new(parameters: Arc<Parameters>, search: Search) -> Self {
        let rules = Rules::new(parameters.version, &parameters.vocabulary);
        Self { parameters, rules, search, cache: ScoreCache::default() }
    }

    /// Returns the `k` best trees that the search finds, and at least one.
    fn trees(
        &self,
        leaves: &[Leaf],
        k: usize,
        cancel: Option<&AtomicBool>,
        posteriors: &mut Posteriors,
        trace: &mut impl Trace,
    ) -> Result<RankedTrees, ParseError> {
        let scorer = Scorer::new(&self.parameters, &self.rules, &self.cache, leaves);
        self.search.trees(&scorer, leaves, k, cancel, posteriors, trace)
    }
}

impl PhraseAlgorithm for Collins {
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
