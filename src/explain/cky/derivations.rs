//! The items of a CKY cell, each with its derivations.

use super::chart::Chart;
use super::selection::Selection;
use crate::draw::Role;
use crate::explain::common::text::{RichText, join};
use crate::parsers::steps::cky::{CellItem, CkyDerivation, GrammarSource};

/// The derivations that a cell lists.
#[derive(Clone, Debug, Default)]
pub(crate) struct DerivationList<'a> {
    /// The derivations, item by item.
    pub(crate) rows: Vec<DerivationRow<'a>>,
    /// How many more items the cell has.
    pub(crate) unlisted_items: usize,
}

/// One derivation of one item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DerivationRow<'a> {
    /// The item.
    pub(crate) listed: &'a CellItem,
    /// The derivation's rank among those of its item, where 0 is the best.
    pub(crate) rank: usize,
    /// The derivation.
    pub(crate) derivation: &'a CkyDerivation,
    pub(crate) is_selected: bool,
}

impl<'a> DerivationList<'a> {
    /// The derivations of the selected cell. With a treebank's grammar, only the selected item has more than its best.
    pub(crate) fn of(chart: &Chart<'a>, selection: &Selection) -> Self {
        let Some(cell) = chart.cells.get(&selection.span) else { return Self::default() };
        let mut rows = Vec::new();
        for (index, listed) in cell.items.iter().enumerate() {
            let is_selected_item = index == selection.item;
            let count = if is_selected_item || chart.grammar == GrammarSource::Written { usize::MAX } else { 1 };
            for (rank, derivation) in listed.derived.derivations.iter().enumerate().take(count) {
                rows.push(DerivationRow {
                    listed,
                    rank,
                    derivation,
                    is_selected: is_selected_item && rank == selection.rank,
                });
            }
        }
        Self { rows, unlisted_items: cell.count - cell.items.len() }
    }
}

/// What a derivation is built from, such as `NP[0,1] VP[1,3]`, with the unit productions that it passes through.
/// `roles` colour the left part and the right.
pub(crate) fn sources(derivation: &CkyDerivation, roles: [Role; 2]) -> RichText {
    let parts = derivation.parts.iter().zip(roles).map(|(part, role)| RichText::of(part.to_string(), role));
    let mut text = RichText::joined(parts, " ");
    if text.is_empty() {
        text = text.plain("the word");
    }
    if derivation.via.is_empty() { text } else { text.muted(format!(" via {}", join(&derivation.via, ", "))) }
}
