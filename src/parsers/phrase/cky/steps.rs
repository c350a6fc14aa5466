//! Records a filled CKY chart as the steps of a trace.
//!
//! A cell's step lists all of its items, unless the chart is huge. Then it lists the first few and counts the rest.

use std::sync::atomic::AtomicBool;

use compact_str::format_compact;
use hashbrown::HashSet;
use ordered_float::OrderedFloat;

use super::chart::Chart;
use super::derivations::{DerivationFinder, UnitProductions};
use super::grammar::{Kind, Nonterminal};
use super::inside::inside_scores;
use super::item::{BackPointer, Item};
use super::spans::spans;
use crate::parsers::api::algorithm::check_cancelled;
use crate::parsers::api::steps::cky::{
    Cell, CellItem, CkyDerivation, CkyItem, DerivedItem, FillOrder, GrammarSource, Search,
};
use crate::parsers::api::{CkyStep, ParseError, Step, Trace};

/// About how many items the cells of a chart list together, at most.
const MAX_LISTED_ITEMS: usize = 30_000;
/// About how many rules and split points are tried to find the derivations of the listed items, at most.
const MAX_LISTING_STEPS: usize = 50_000_000;
/// A cell may list this many items, however large the chart is.
const LEAST_ITEMS_PER_CELL: usize = 6;

/// How many derivations are listed for an item of a treebank's grammar, or of a long sentence.
const FEW_DERIVATIONS: usize = 3;
/// How many derivations are listed for an item of a written grammar, in a sentence of up to [`SHORT_SENTENCE`] words.
const MANY_DERIVATIONS: usize = 20;

/// In an exact chart of up to this many words, even an empty cell gets a step, as in a textbook.
const SHORT_SENTENCE: usize = 12;

/// A written grammar with more unit productions than this keeps them in its derivations.
const MAX_REMOVED_UNIT_PRODUCTIONS: usize = 500;

/// What a trace says about a chart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recording {
    search: Search,
    order: FillOrder,
    grammar: GrammarSource,
    /// Whether the scores are probabilities. Otherwise they only put the parses in order, and are left out.
    has_probabilities: bool,
}

impl Recording {
    pub(crate) fn of_treebank_grammar(search: Search, order: FillOrder) -> Self {
        Self { search, order, grammar: GrammarSource::Treebank, has_probabilities: true }
    }

    pub(crate) fn of_written_grammar(order: FillOrder, has_probabilities: bool) -> Self {
        Self { search: Search::Exact, order, grammar: GrammarSource::Written, has_probabilities }
    }

    /// The step that starts the chart for a sentence of this length.
    pub(super) fn first_step(self, words: usize) -> Step {
        Step::Cky(CkyStep::Start { search: self.search, words, order: self.order, grammar: self.grammar })
    }
}

/// Records the cells, and then the back-pointers of the best tree.
pub(crate) fn record_chart(
    chart: &Chart<'_>,
    recording: Recording,
    cancel: Option<&AtomicBool>,
    trace: &mut impl Trace,
) -> Result<(), ParseError> {
    let words = chart.words.len();
    trace.record(|| recording.first_step(words));

    let best_items = items_of_best_tree(chart);
    let describer = Describer::new(chart, recording, &best_items);
    let includes_empty_cells = recording.search == Search::Exact && words <= SHORT_SENTENCE;
    let mut spans: Vec<(usize, usize)> = spans(words).collect();
    spans.sort_by_key(|&(start, end)| recording.order.key(&(start..end)));
    for (start, end) in spans {
        if includes_empty_cells || !chart.cell(start, end).is_empty() {
            check_cancelled(cancel)?;
            trace.record(|| Step::Cky(CkyStep::Cell(Box::new(describer.cell(start, end)))));
        }
    }

    // The backtrace visits the items that derivations name as their parts, and stops at the words.
    let mut stack = Vec::from_iter(chart.goal());
    while let Some(item) = stack.pop() {
        let mut finder = describer.finder();
        let Some(best) = finder.derivations(item).best.into_iter().next() else { continue };
        if best.edge.back_pointer != BackPointer::Lexical {
            trace.record(|| Step::Cky(CkyStep::Backtrace(Box::new(describer.derived_item(item, &mut finder)))));
        }
        stack.extend(best.edge.back_pointer.children(item).rev());
    }
    Ok(())
}

/// The items of the best tree.
fn items_of_best_tree(chart: &Chart<'_>) -> Vec<Item> {
    let mut items = Vec::new();
    let mut stack = Vec::from_iter(chart.goal());
    while let Some(item) = stack.pop() {
        items.push(item);
        if let Some(entry) = chart.entry(item) {
            stack.extend(entry.back_pointer.children(item));
        }
    }
    items
}

/// How many items a cell may list.
fn items_per_cell(chart: &Chart<'_>) -> usize {
    let words = chart.words.len();
    let steps_per_item = (chart.grammar.rules().count() * words / chart.grammar.symbols.len()).max(1);
    let total = MAX_LISTED_ITEMS.min(MAX_LISTING_STEPS / steps_per_item);
    if chart.entries.len() <= total {
        return usize::MAX;
    }
    let filled_cells = spans(words).filter(|&(start, end)| !chart.cell(start, end).is_empty()).count();
    (total / filled_cells).max(LEAST_ITEMS_PER_CELL)
}

/// The sort key that decides which items a cell lists.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ListOrder {
    /// The items of the best tree come first. A parent's score is below its child's, so they go from the top down.
    InBestTree { score: OrderedFloat<f64> },
    /// Then come the other tags and phrases, the most probable first.
    Complete { cost: OrderedFloat<f64> },
    /// Intermediate symbols come last, the most probable first.
    Intermediate { cost: OrderedFloat<f64> },
}

/// Converts the contents of a chart into the types that steps carry.
struct Describer<'a> {
    chart: &'a Chart<'a>,
    recording: Recording,
    unit_productions: UnitProductions,
    items_per_cell: usize,
    /// The inside score of each entry. The list is empty if the grammar has no probabilities.
    inside_scores: Vec<f64>,
    /// The indices of the entries that the best tree uses.
    in_best_tree: HashSet<usize>,
}

impl<'a> Describer<'a> {
    fn new(chart: &'a Chart<'a>, recording: Recording, best_items: &[Item]) -> Self {
        let unit_count = chart.grammar.rules().filter(|rule| rule.right.is_none()).count();
        let removes_units = recording.grammar == GrammarSource::Written && unit_count <= MAX_REMOVED_UNIT_PRODUCTIONS;
        Self {
            chart,
            recording,
            unit_productions: if removes_units { UnitProductions::Removed } else { UnitProductions::Kept },
            items_per_cell: items_per_cell(chart),
            inside_scores: if recording.has_probabilities { inside_scores(chart) } else { Vec::new() },
            in_best_tree: best_items.iter().filter_map(|&item| chart.index_of(item)).collect(),
        }
    }

    fn finder(&self) -> DerivationFinder<'a> {
        let is_textbook_example =
            self.recording.grammar == GrammarSource::Written && self.chart.words.len() <= SHORT_SENTENCE;
        let limit = if is_textbook_example { MANY_DERIVATIONS } else { FEW_DERIVATIONS };
        DerivationFinder::new(self.chart, self.unit_productions, limit)
    }

    fn cell(&self, start: usize, end: usize) -> Cell {
        let mut indices: Vec<usize> = self.chart.cell(start, end).collect();
        let count = indices.len();
        let count_in_best_tree = indices.iter().filter(|&index| self.in_best_tree.contains(index)).count();
        indices.sort_by_key(|&index| self.list_order(index));
        indices.truncate(self.items_per_cell.max(count_in_best_tree));
        if self.recording.grammar == GrammarSource::Written {
            indices.sort_unstable();
        }

        let mut finder = self.finder();
        let items = indices.into_iter().map(|index| CellItem {
            derived: self.derived_item(Item { start, end, symbol: self.chart.entries[index].symbol }, &mut finder),
            inside: self.inside_scores.get(index).copied(),
            used: self.in_best_tree.contains(&index),
        });
        Cell { start, end, items: items.collect(), count }
    }

    fn list_order(&self, index: usize) -> ListOrder {
        let entry = &self.chart.entries[index];
        let score = OrderedFloat(entry.score);
        if self.in_best_tree.contains(&index) {
            ListOrder::InBestTree { score }
        } else if self.chart.grammar.nonterminal(entry.symbol).kind == Kind::Intermediate {
            ListOrder::Intermediate { cost: -score }
        } else {
            ListOrder::Complete { cost: -score }
        }
    }

    fn derived_item(&self, item: Item, finder: &mut DerivationFinder<'_>) -> DerivedItem {
        let list = finder.derivations(item);
        let derivations = list.best.iter().map(|derivation| CkyDerivation {
            parts: derivation.edge.back_pointer.children(item).map(|child| self.item(child)).collect(),
            via: derivation.via.iter().map(|&symbol| self.chart.grammar.nonterminal(symbol).name.clone()).collect(),
            rule: self.recording.has_probabilities.then_some(derivation.edge.rule_score),
            score: self.recording.has_probabilities.then_some(derivation.edge.score),
        });
        DerivedItem { item: self.item(item), derivations: derivations.collect(), derivation_count: list.count }
    }

    fn item(&self, item: Item) -> CkyItem {
        let Nonterminal { name, label, kind } = self.chart.grammar.nonterminal(item.symbol);
        let label = if label.is_empty() {
            name.clone()
        } else if *kind == Kind::Intermediate {
            format_compact!("@{label}")
        } else {
            label.clone()
        };
        let score = self.chart.entry(item).map_or(f64::NEG_INFINITY, |entry| entry.score);
        let score = self.recording.has_probabilities.then_some(score);
        CkyItem { name: name.clone(), label, start: item.start, end: item.end, score }
    }
}
