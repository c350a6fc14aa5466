//! CKY parsing with a treebank grammar, coarse to fine (Charniak and Johnson 2005).
//!
//! A small grammar without annotation first finds which labels are likely over which spans. The full grammar then
//! builds only those items. If that gives no tree, the parser prunes less, and at last uses the coarse grammar alone.

use std::sync::atomic::AtomicBool;

use super::backtrace::best_trees;
use super::binarisation::Binariser;
use super::chart::Chart;
use super::coarse_grammar::CoarseGrammar;
use super::grammar::{Grammar, Nonterminal};
use super::label_set::LabelSet;
use super::posteriors::Posteriors;
use super::pruning::Pruning;
use super::span_filter::{CoarseClasses, PosteriorFilter};
use super::steps::Recording;
use crate::parsers::api::steps::cky::{FillOrder, Search};
use crate::parsers::api::{DecodedPhrases, Leaf, ParseError, PhraseAlgorithm, PhraseTask, Trace, Workspace};
use crate::parsers::phrase::pcfg::{Pcfg, START};
use crate::parsers::phrase::ranked_trees::{RankedTrees, into_decoded};
use crate::parsers::phrase::tree_steps::record_tree;
use crate::syntax::phrase::{Node, PhraseTree};

/// A sentence is parsed without pruning if its number of split points times the number of rules is at most this.
const MAX_EXACT_WORK: f64 = 1_000_000.0;

/// A CKY parser for a treebank grammar.
#[derive(Debug)]
pub struct Cky {
    pcfg: Pcfg,
    /// The binarised form of `pcfg`.
    fine: Grammar,
    coarse: CoarseGrammar,
    /// The coarse symbol for each class of the fine grammar.
    classes: CoarseClasses,
    /// The length of the longest sentence that is parsed without pruning.
    pub(super) max_exact_words: usize,
    /// The thresholds of the first pruned attempt.
    pub(crate) pruning: Pruning,
    /// The order in which a trace has the cells.
    pub(crate) fill_order: FillOrder,
}

impl Cky {
    /// Binarises a grammar and derives its coarse grammar. With `exact`, no sentence is pruned.
    pub(crate) fn new(pcfg: Pcfg, exact: bool) -> Self {
        let nonterminals = pcfg.categories().iter().map(Nonterminal::from).collect();
        let mut binariser = Binariser::new(nonterminals, pcfg.options().horizontal);
        for rule in pcfg.rules() {
            binariser.add_rule(rule.parent, rule.children, rule.count);
        }
        let fine = binariser.into_grammar(START);

        let coarse = CoarseGrammar::new(&pcfg);
        let classes = CoarseClasses::new(&fine, &coarse);

        let max_exact_words = if exact { usize::MAX } else { max_affordable_words(&fine) };
        Self { pcfg, fine, coarse, classes, max_exact_words, pruning: Pruning::TIGHT, fill_order: FillOrder::Width }
    }

    /// The treebank grammar, before binarisation.
    pub(crate) fn pcfg(&self) -> &Pcfg {
        &self.pcfg
    }

    /// The coarse grammar, whose symbols [`Cky::posteriors`] uses.
    pub(crate) fn coarse(&self) -> &CoarseGrammar {
        &self.coarse
    }

    /// Runs only the coarse pass, for another parser that wants to prune with it.
    pub(crate) fn posteriors(
        &self,
        leaves: &[Leaf],
        cancel: Option<&AtomicBool>,
        posteriors: &mut Posteriors,
    ) -> Result<(), ParseError> {
        let coarse_words = self.coarse.project(&self.pcfg.lexical_rules(leaves));
        posteriors.compute(&self.coarse, &coarse_words, self.pruning, cancel)
    }

    /// Parses a sentence, and returns at least one tree and at most `k`. `posteriors` is scratch space.
    pub(crate) fn trees(
        &self,
        leaves: &[Leaf],
        k: usize,
        cancel: Option<&AtomicBool>,
        posteriors: &mut Posteriors,
        trace: &mut impl Trace,
    ) -> Result<RankedTrees, ParseError> {
        let words = self.pcfg.lexical_rules(leaves);
        let recording = |search: Search| Recording::of_treebank_grammar(search, self.fill_order);
        let is_short = leaves.len() <= self.max_exact_words;
        if is_short {
            let chart = Chart::exact(&self.fine, &words, cancel)?;
            if chart.goal().is_some() {
                return best_trees(&chart, leaves, k, recording(Search::Exact), cancel, trace);
            }
        }

        // After an exact search has failed, only the widest pass is run: the fallback below needs its posteriors.
        let attempts: &[Pruning] =
            if is_short { &[Pruning::WIDE] } else { &[self.pruning, self.pruning.min(Pruning::MEDIUM), Pruning::WIDE] };
        let coarse_words = self.coarse.project(&words);
        for &pruning in attempts {
            posteriors.compute(&self.coarse, &coarse_words, pruning, cancel)?;
            let filter = PosteriorFilter {
                posteriors,
                classes: &self.classes,
                threshold: pruning.threshold,
                always_allowed: LabelSet::default(),
            };
            let chart = Chart::fill(&self.fine, &words, &filter, cancel)?;
            if chart.goal().is_some() {
                return best_trees(&chart, leaves, k, recording(Search::Pruned), cancel, trace);
            }
        }

        // The fine grammar has no tree, so the coarse grammar parses the sentence with its glue rules.
        let grammar = &self.coarse.grammar;
        let classes = &CoarseClasses::new(grammar, &self.coarse);
        // Merged symbols can give a tree that the coarse grammar lacks. Glue then has no posterior, but is needed.
        for always_allowed in [LabelSet::default(), self.coarse.glue_classes()] {
            let filter = PosteriorFilter { posteriors, classes, threshold: Pruning::WIDE.threshold, always_allowed };
            let chart = Chart::fill(grammar, &coarse_words, &filter, cancel)?;
            if chart.goal().is_some() {
                return best_trees(&chart, leaves, k, recording(Search::Fallback), cancel, trace);
            }
        }
        trace.record(|| recording(Search::Fallback).first_step(leaves.len()));
        Ok(vec![(flat_tree(leaves, trace), f64::NEG_INFINITY)])
    }
}

impl PhraseAlgorithm for Cky {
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

/// The longest sentence that stays within [`MAX_EXACT_WORK`]. A sentence of n words has about n³/6 split points.
fn max_affordable_words(grammar: &Grammar) -> usize {
    let rule_count = grammar.rules().count().max(1);
    (6.0 * MAX_EXACT_WORK / rule_count as f64).cbrt() as usize
}

/// A tree with no phrases, for a sentence on which even the probability of the glue rules underflows.
fn flat_tree(leaves: &[Leaf], trace: &mut impl Trace) -> PhraseTree {
    let words = leaves.iter().enumerate().map(|(position, leaf)| Node::word(&leaf.tag, position));
    let tree = PhraseTree::new(words.collect());
    record_tree(trace, &tree);
    tree
}
