//! Decides what a CKY chart may hold over each span.

use super::coarse_grammar::CoarseGrammar;
use super::grammar::{Grammar, Kind, Nonterminal};
use super::label_set::LabelSet;
use super::posteriors::Posteriors;

/// Decides which classes of symbol may be built over each span.
pub(super) trait SpanFilter {
    /// Whether the filter allows everything. Only then can the chart's final size be predicted from its first cells.
    const IS_EXHAUSTIVE: bool;

    /// The classes that may be built over a span.
    fn allowed(&self, start: usize, end: usize) -> LabelSet;
}

/// The filter of an exact search.
pub(super) struct AllowAll;

impl SpanFilter for AllowAll {
    const IS_EXHAUSTIVE: bool = true;

    fn allowed(&self, _: usize, _: usize) -> LabelSet {
        LabelSet::ALL
    }
}

/// Each class of a grammar with its coarse symbol.
#[derive(Debug)]
pub(super) struct CoarseClasses {
    /// The classes of the tags come first.
    classes: Vec<(u32, usize)>,
    tag_count: usize,
}

impl CoarseClasses {
    pub(super) fn new(grammar: &Grammar, coarse: &CoarseGrammar) -> Self {
        let classes = (0..).zip(grammar.classes.iter().map(|&symbol| grammar.nonterminal(symbol)));
        let with_symbol = |(class, first): (u32, &Nonterminal)| Some((class, coarse.symbol(&first.label, first.kind)?));
        let mut classes: Vec<(u32, usize)> = classes.filter_map(with_symbol).collect();
        classes.sort_by_key(|&(_, symbol)| symbol);
        let tag_count = classes.partition_point(|&(_, symbol)| coarse.symbols()[symbol].kind == Kind::Tag);
        Self { classes, tag_count }
    }

    /// The classes that can cover a number of words.
    fn for_width(&self, words: usize) -> &[(u32, usize)] {
        if words == 1 { &self.classes } else { &self.classes[self.tag_count..] }
    }
}

/// Allows a class of symbols over a span if the posterior of its coarse symbol reaches a threshold.
pub(super) struct PosteriorFilter<'a> {
    pub(super) posteriors: &'a Posteriors,
    pub(super) classes: &'a CoarseClasses,
    pub(super) threshold: f32,
    /// The classes that need no posterior.
    pub(super) always_allowed: LabelSet,
}

impl SpanFilter for PosteriorFilter<'_> {
    const IS_EXHAUSTIVE: bool = false;

    fn allowed(&self, start: usize, end: usize) -> LabelSet {
        let mut allowed = self.always_allowed;
        if self.posteriors.is_open(start, end) {
            for &(class, symbol) in self.classes.for_width(end - start) {
                if self.posteriors.of(start, end, symbol) >= self.threshold {
                    allowed.insert(class);
                }
            }
        }
        allowed
    }
}
