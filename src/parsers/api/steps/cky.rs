//! The steps of the CKY algorithm.

use std::fmt;
use std::ops::Range;

use compact_str::CompactString;
use serde::Serialize;

use crate::syntax::phrase::span_text;

/// A step in a CKY chart.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
pub enum CkyStep {
    /// The algorithm starts on an empty chart.
    #[serde(rename = "triangle")]
    Start {
        /// Which items the chart will get.
        search: Search,
        /// The number of words in the sentence.
        words: usize,
        /// The order of the cells.
        order: FillOrder,
        /// Where the rules come from.
        grammar: GrammarSource,
    },
    /// A cell of the chart is filled.
    Cell(Box<Cell>),
    /// The backtrace follows a back-pointer of the best tree.
    #[serde(rename = "follow")]
    Backtrace(Box<DerivedItem>),
}

/// Which items a chart is filled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Search {
    /// The chart gets every item that the grammar can build.
    Exact,
    /// The chart gets only the items that a coarse grammar finds likely.
    Pruned,
    /// The chart is filled from the coarse grammar, because the full grammar found no tree.
    Fallback,
}

/// An order of a chart's cells in which each cell comes after those that it is built from. All give the same chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum FillOrder {
    /// A column at a time from the left, each from the bottom up, as Jurafsky and Martin do
    Column,
    /// All spans of one word, then those of two words, and so on
    Width,
}

impl FillOrder {
    /// A key that sorts spans into this order. Its first part is the column or the width.
    pub(crate) fn key(self, span: &Range<usize>) -> (usize, usize) {
        match self {
            Self::Column => (span.end, span.len()),
            Self::Width => (span.len(), span.start),
        }
    }
}

/// Where the rules of a chart come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GrammarSource {
    /// The rules were counted in a treebank. A cell can have hundreds of items.
    Treebank,
    /// The user wrote the rules.
    Written,
}

/// An item of the chart: a grammar symbol over a span of words.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct CkyItem {
    /// The symbol's name.
    pub(crate) name: CompactString,
    /// The symbol's label in a tree. The label starts with `@` if the item is only part of a phrase.
    pub(crate) label: CompactString,
    /// The index of the item's first word, counting from 0.
    pub(crate) start: usize,
    /// The index after the item's last word.
    pub(crate) end: usize,
    /// The natural logarithm of the probability of the item's best derivation, if the grammar has probabilities.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<f64>,
}

impl CkyItem {
    /// The indices of the item's words.
    pub(crate) fn span(&self) -> Range<usize> {
        self.start..self.end
    }
}

impl fmt::Display for CkyItem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.name, span_text(&self.span()))
    }
}

/// One derivation of an item.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct CkyDerivation {
    /// The smaller items that are combined: none for a word's tag, and otherwise one or two.
    pub(crate) parts: Vec<CkyItem>,
    /// The symbols between the item and its parts, from the top down. Chomsky normal form has one rule in place of
    /// this chain of unit productions.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) via: Vec<CompactString>,
    /// The natural logarithm of the rule's probability, or of the word's probability under its tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rule: Option<f64>,
    /// The derivation's score, which is `rule` plus the scores of the parts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<f64>,
}

impl CkyDerivation {
    /// The derivation's probability as a product: the rule's probability, and then those of the parts.
    /// The text is empty if the grammar has no probabilities.
    pub(crate) fn product(&self) -> String {
        let factors = self.rule.into_iter().chain(self.parts.iter().filter_map(|part| part.score));
        factors.map(format_log_probability).collect::<Vec<String>>().join(" × ")
    }
}

/// An item with its best derivations. The first of them is the item's back-pointer.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DerivedItem {
    /// The item.
    #[serde(flatten)]
    pub(crate) item: CkyItem,
    /// The best derivation, and then the best of the others.
    #[serde(rename = "builds")]
    pub(crate) derivations: Vec<CkyDerivation>,
    /// How many derivations the item has in all.
    #[serde(rename = "ways")]
    pub(crate) derivation_count: usize,
}

/// An item as a filled cell lists it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct CellItem {
    /// The item and its derivations.
    #[serde(flatten)]
    pub(crate) derived: DerivedItem,
    /// The natural logarithm of the item's inside probability, if the grammar has probabilities.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) inside: Option<f64>,
    /// Whether the best tree turns out to use the item.
    pub(crate) used: bool,
}

/// A cell that has been filled.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cell {
    /// The index of the span's first word, counting from 0.
    pub(crate) start: usize,
    /// The index after the span's last word.
    pub(crate) end: usize,
    /// A written grammar's items are in the order of its symbols. With a treebank's grammar, the items of the best
    /// tree come first, from the top down, and the likeliest others follow, whole phrases first.
    pub(crate) items: Vec<CellItem>,
    /// How many items the cell has, including those that are not listed.
    pub(crate) count: usize,
}

impl Cell {
    /// The indices of the cell's words.
    pub(crate) fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether the cell has an item with a probability.
    pub(crate) fn has_probabilities(&self) -> bool {
        self.items.first().is_some_and(|item| item.inside.is_some())
    }

    /// The index of the item that stands for the cell: the first that is not derived by a unary rule, or else 0.
    pub(crate) fn main_item(&self) -> usize {
        let is_unary = |item: &CellItem| item.derived.derivations.first().is_some_and(|best| best.parts.len() == 1);
        self.items.iter().position(|item| !is_unary(item)).unwrap_or_default()
    }
}

/// Writes a probability to four significant digits, given its natural logarithm. It may be far too small for a float.
pub(crate) fn format_log_probability(score: f64) -> String {
    let log10 = score / std::f64::consts::LN_10;
    if !log10.is_finite() {
        return score.exp().to_string().replace("inf", "∞");
    }
    let without_zeros = |digits: String| digits.trim_end_matches('0').trim_end_matches('.').to_owned();
    // A mantissa that would round up to 10 belongs to the next power of ten.
    let exponent = (log10 - 0.99995_f64.log10()).floor();
    if (-4.0..6.0).contains(&exponent) {
        let decimals = (3.0 - exponent).max(1.0) as usize;
        return without_zeros(format!("{:.decimals$}", score.exp()));
    }
    format!("{}e{exponent}", without_zeros(format!("{:.3}", 10_f64.powf(log10 - exponent))))
}
