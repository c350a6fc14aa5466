//! What one step of CKY does.

use std::ops::Range;

use super::chart::Chart;
use super::selection::Selection;
use crate::draw::Role;
use crate::explain::common::text::{PART_ROLES, RichText, counted};
use crate::explain::common::words::WordForms;
use crate::parsers::steps::cky::{Cell, CkyDerivation, CkyItem, FillOrder, Search};
use crate::parsers::{CkyStep, Step};
use crate::syntax::phrase::span_text;

/// A sentence names at most this many of a cell's categories.
const MAX_NAMED: usize = 5;

/// The words that a step is about.
pub(crate) fn span(step: &CkyStep) -> Option<Range<usize>> {
    match step {
        CkyStep::Start { .. } => None,
        CkyStep::Cell(cell) => Some(cell.span()),
        CkyStep::Backtrace(derived) => Some(derived.item.span()),
    }
}

/// Whether a jump stops at `step`: at the first cell of each column or width, and at the start of the backtrace.
/// `first` is the first step of the run.
pub(crate) fn is_jump_target(first: &Step, previous: &Step, step: &CkyStep) -> bool {
    match (first, previous, step) {
        (Step::Cky(CkyStep::Start { order, .. }), Step::Cky(CkyStep::Cell(before)), CkyStep::Cell(cell)) => {
            order.key(&before.span()).0 != order.key(&cell.span()).0
        }
        (_, Step::Cky(CkyStep::Backtrace(_)), _) => false,
        _ => true,
    }
}

/// The step in one sentence.
pub(crate) fn describe(words: &WordForms, step: &CkyStep) -> RichText {
    match step {
        CkyStep::Start { search, order, .. } => describe_start(*search, *order).into(),
        CkyStep::Cell(cell) => describe_cell(words, cell.span(), Some(cell)),
        CkyStep::Backtrace(derived) => {
            let start = RichText::from("The best tree has ");
            match derived.derivations.first() {
                Some(best) => start.and(describe_derivation(words, &derived.item, best)).plain("."),
                None => RichText::default(),
            }
        }
    }
}

/// The derivation that the user has selected, in one sentence.
pub(crate) fn describe_selection(chart: &Chart<'_>, selection: &Selection) -> RichText {
    let Some((derived, derivation)) = selection.derivation(chart) else {
        return describe_cell(chart.words, selection.span.clone(), None);
    };
    let rank = match derived.derivation_count {
        1 => String::new(),
        count => format!("{} of {count}: ", selection.rank + 1),
    };
    RichText::from(rank).and(describe_derivation(chart.words, &derived.item, derivation)).plain(".")
}

fn describe_start(search: Search, order: FillOrder) -> String {
    let order = match order {
        FillOrder::Column => "column by column, each from the bottom up",
        FillOrder::Width => "from short spans to long",
    };
    match search {
        Search::Exact => format!(
            "Cell [i,j] will get every category that can cover the words from gap i to gap j. The cells are filled {order}."
        ),
        Search::Pruned => {
            format!("The cells are filled {order}, with only the categories that a coarse grammar finds likely.")
        }
        Search::Fallback => {
            "The grammar finds no tree, so plain categories take over, with glue rules to join what is left.".to_owned()
        }
    }
}

fn describe_cell(words: &WordForms, span: Range<usize>, cell: Option<&Cell>) -> RichText {
    let start = RichText::of(span_text(&span), Role::Title).plain(" ");
    let quoted = words.quoted_span(span);
    match cell {
        Some(cell) if cell.count > 0 => start.plain(quoted).plain(" can be ").and(categories(cell)).plain("."),
        _ => start.plain(format!("No rule covers {quoted}.")),
    }
}

/// A cell's first few labels, as in `S, VP or X1`, with a count of its other items.
fn categories(cell: &Cell) -> RichText {
    let mut labels: Vec<&str> = Vec::new();
    for listed in &cell.items {
        let label = listed.derived.item.label.as_str();
        if labels.len() < MAX_NAMED && !labels.contains(&label) {
            labels.push(label);
        }
    }
    let mut names: Vec<RichText> = labels.iter().map(|&label| RichText::of(label, Role::Title)).collect();
    if cell.count > labels.len() {
        names.push(counted(cell.count - labels.len(), "other symbol").into());
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { RichText::joined(names, ", ").plain(" or ").and(last) }
}

/// An item, and the words of the parts that it is built from. The labels have no annotation.
fn describe_derivation(words: &WordForms, item: &CkyItem, derivation: &CkyDerivation) -> RichText {
    let name = RichText::of(format!("{}{}", item.label, span_text(&item.span())), Role::Title);
    let parts = derivation.parts.iter().zip(PART_ROLES);
    let mut parts = parts
        .map(|(part, role)| RichText::of(part.label.as_str(), role).plain(" ").plain(words.quoted_span(part.span())));
    match (parts.next(), parts.next()) {
        (Some(left), Some(right)) => name.plain(" from ").and(left).plain(" and ").and(right),
        (Some(only), None) => name.plain(" from ").and(only).plain(" alone"),
        (None, _) => name.plain(" from the word ").plain(words.quoted_span(item.span())),
    }
}
