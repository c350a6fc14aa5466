//! The CKY chart as it is at a position in a run.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::explain::common::words::WordForms;
use crate::parsers::steps::cky::{Cell, CellItem, CkyItem, DerivedItem, FillOrder, GrammarSource};
use crate::parsers::{CkyStep, Step};

/// How far a run has got.
#[derive(Clone, Debug)]
enum Phase<'a> {
    /// No cell is filled.
    Start,
    /// This cell has just been filled.
    Filling(&'a Cell),
    /// Every cell is filled, and the backtrace has not begun.
    Full,
    /// The backtrace is at this item.
    Backtrace(&'a DerivedItem),
    /// The best tree is known.
    Finished,
}

/// The cells of a run, with what has happened to them so far.
#[derive(Debug)]
pub(crate) struct Chart<'a> {
    pub(super) words: &'a WordForms,
    /// The order in which the cells are filled.
    pub(crate) order: FillOrder,
    pub(super) grammar: GrammarSource,
    /// The cells of the whole run, including those that later steps fill. An empty cell may be missing.
    pub(super) cells: HashMap<Range<usize>, &'a Cell>,
    /// The span and the name of each item that the backtrace has reached.
    reached: HashSet<(Range<usize>, &'a str)>,
    /// The span of the last cell that has a step. Any cells after it are empty.
    last_cell: Range<usize>,
    phase: Phase<'a>,
}

impl<'a> Chart<'a> {
    /// The chart after the step at `position`, or `None` if the steps are not those of CKY.
    pub(crate) fn at(words: &'a WordForms, steps: &'a [Step], position: usize) -> Option<Self> {
        let &Step::Cky(CkyStep::Start { order, grammar, .. }) = steps.first()? else { return None };
        let phase = match steps.get(position) {
            Some(Step::Cky(CkyStep::Start { .. })) => Phase::Start,
            Some(Step::Cky(CkyStep::Cell(cell))) => Phase::Filling(cell),
            Some(Step::Verdict { .. }) => Phase::Full,
            Some(Step::Cky(CkyStep::Backtrace(derived))) => Phase::Backtrace(derived),
            _ => Phase::Finished,
        };
        let mut chart =
            Self { words, order, grammar, cells: HashMap::new(), reached: HashSet::new(), last_cell: 0..0, phase };
        for (index, step) in steps.iter().enumerate() {
            match step {
                Step::Cky(CkyStep::Cell(cell)) => {
                    chart.cells.insert(cell.span(), cell);
                    chart.last_cell = cell.span();
                }
                Step::Cky(CkyStep::Backtrace(derived)) if index <= position => chart.reach(derived),
                _ => {}
            }
        }
        Some(chart)
    }

    fn reach(&mut self, derived: &'a DerivedItem) {
        let Some(best) = derived.derivations.first() else { return };
        self.reached.extend(best.parts.iter().chain([&derived.item]).map(|item| (item.span(), item.name.as_str())));
        self.reached.extend(best.via.iter().map(|name| (derived.item.span(), name.as_str())));
    }

    /// Whether the items have probabilities.
    pub(crate) fn has_probabilities(&self) -> bool {
        self.cells.values().any(|cell| cell.has_probabilities())
    }

    /// Whether the chart has a cell over a span, and that cell has been filled, perhaps with nothing.
    pub(super) fn is_filled(&self, span: &Range<usize>) -> bool {
        let exists = span.start < span.end && span.end <= self.words.count();
        match self.phase {
            Phase::Start => false,
            Phase::Filling(cell) => {
                let is_last = self.last_cell == cell.span();
                exists && (is_last || self.order.key(span) <= self.order.key(&cell.span()))
            }
            Phase::Full | Phase::Backtrace(_) | Phase::Finished => exists,
        }
    }

    /// The items that the cell over a span lists.
    pub(super) fn items(&self, span: &Range<usize>) -> &'a [CellItem] {
        self.cells.get(span).map_or(&[], |cell| &cell.items)
    }

    /// The place of an item in its cell's list.
    pub(super) fn index_of(&self, item: &CkyItem) -> Option<usize> {
        self.items(&item.span()).iter().position(|listed| listed.derived.item.name == item.name)
    }

    /// Whether an item is known by now to be in the best tree.
    pub(super) fn is_in_best_tree(&self, listed: &CellItem) -> bool {
        let item = &listed.derived.item;
        match self.phase {
            Phase::Finished => listed.used,
            _ => self.reached.contains(&(item.span(), item.name.as_str())),
        }
    }

    /// The span that the step is about, with the item if the step is about only one.
    pub(super) fn subject(&self) -> Option<(Range<usize>, Option<&'a CkyItem>)> {
        match self.phase {
            Phase::Start | Phase::Finished => None,
            Phase::Filling(cell) => Some((cell.span(), None)),
            Phase::Full => Some((0..self.words.count(), None)),
            Phase::Backtrace(derived) => Some((derived.item.span(), Some(&derived.item))),
        }
    }
}
