//! A selected derivation in a CKY chart, and how the selection moves.

use std::ops::Range;

use super::chart::Chart;
use crate::parsers::steps::cky::{CkyDerivation, CkyItem, DerivedItem};

/// A cell, one of its items, and one derivation of that item. In an empty cell, only the span counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Selection {
    pub(crate) span: Range<usize>,
    /// The index of the item in the cell's list.
    pub(super) item: usize,
    /// The derivation's rank, where 0 is the best.
    pub(super) rank: usize,
}

/// A move to a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellMove {
    Left,
    Right,
    Up,
    Down,
}

impl Selection {
    /// What the chart's own step is about, if that is a cell.
    pub(crate) fn of_step(chart: &Chart<'_>) -> Option<Self> {
        let (span, item) = chart.subject()?;
        Self::of_cell(chart, span, item.and_then(|item| chart.index_of(item)))
    }

    /// The best derivation of an item, or else of the cell's main item. `None` if the cell is not filled yet.
    pub(crate) fn of_cell(chart: &Chart<'_>, span: Range<usize>, item: Option<usize>) -> Option<Self> {
        if !chart.is_filled(&span) {
            return None;
        }
        let main_item = chart.cells.get(&span).map_or(0, |cell| cell.main_item());
        Some(Self { span, item: item.unwrap_or(main_item), rank: 0 })
    }

    /// The cell over the whole sentence. `None` if it is not filled yet.
    pub(crate) fn of_whole_sentence(chart: &Chart<'_>) -> Option<Self> {
        Self::of_cell(chart, 0..chart.words.count(), None)
    }

    /// The selected span, and then the spans of the selected derivation's parts.
    pub(crate) fn spans(&self, chart: &Chart<'_>) -> Vec<Range<usize>> {
        let parts = self.derivation(chart).map_or(&[][..], |(_, derivation)| &derivation.parts);
        [self.span.clone()].into_iter().chain(parts.iter().map(CkyItem::span)).collect()
    }

    /// Whether two selections differ at most in the derivation.
    pub(crate) fn has_same_item(&self, other: &Self) -> bool {
        self.span == other.span && self.item == other.item
    }

    /// The selected item and its selected derivation, unless the cell is empty.
    pub(super) fn derivation<'a>(&self, chart: &Chart<'a>) -> Option<(&'a DerivedItem, &'a CkyDerivation)> {
        let derived = &chart.items(&self.span).get(self.item)?.derived;
        Some((derived, derived.derivations.get(self.rank)?))
    }

    /// Moves to the next filled cell in a direction. At the edge of the filled cells, it moves along the diagonal.
    pub(crate) fn moved(&self, chart: &Chart<'_>, direction: CellMove) -> Self {
        let changes: [(isize, isize); 2] = match direction {
            CellMove::Left => [(0, -1), (-1, -1)],
            CellMove::Right => [(0, 1), (1, 1)],
            CellMove::Up => [(-1, 0), (-1, -1)],
            CellMove::Down => [(1, 0), (1, 1)],
        };
        let neighbour = |(start, end): (isize, isize)| {
            let span = self.span.start.checked_add_signed(start)?..self.span.end.checked_add_signed(end)?;
            Self::of_cell(chart, span, None)
        };
        changes.into_iter().find_map(neighbour).unwrap_or_else(|| self.clone())
    }

    /// Moves by `distance` items of the cell. After the last item comes the first.
    pub(crate) fn with_other_item(&self, chart: &Chart<'_>, distance: isize) -> Self {
        Self { item: cyclic_index(self.item, distance, chart.items(&self.span).len()), rank: 0, ..self.clone() }
    }

    /// Moves by `distance` derivations, through all the items of the cell.
    pub(crate) fn with_other_derivation(&self, chart: &Chart<'_>, distance: isize) -> Self {
        let mut all = Vec::new();
        for (item, listed) in chart.items(&self.span).iter().enumerate() {
            all.extend((0..listed.derived.derivations.len()).map(|rank| Self { span: self.span.clone(), item, rank }));
        }
        let index = all.iter().position(|other| other == self).unwrap_or_default();
        all.get(cyclic_index(index, distance, all.len())).unwrap_or(self).clone()
    }

    /// Moves to the item's next derivation. After the last comes the first.
    pub(crate) fn with_next_rank(&self, chart: &Chart<'_>) -> Self {
        let count = self.derivation(chart).map_or(0, |(derived, _)| derived.derivations.len());
        Self { rank: cyclic_index(self.rank, 1, count), ..self.clone() }
    }
}

/// Moves an index by `distance` in a list of `count` entries, in which the first follows the last.
fn cyclic_index(index: usize, distance: isize, count: usize) -> usize {
    (index as isize + distance).rem_euclid(count.max(1) as isize) as usize
}
