//! A CKY run as two tables: the derivations in each cell, and the backtrace.

use super::derivations::sources;
use crate::explain::common::table::{Column, Table};
use crate::explain::common::text::PART_ROLES;
use crate::explain::common::words::{WordForms, first_and_last};
use crate::parsers::steps::cky::{Cell, CellItem, DerivedItem, GrammarSource, Search, format_log_probability};
use crate::parsers::{CkyStep, Step};
use crate::syntax::phrase::span_text;

/// How many items of a cell, and how many derivations of an item, the table lists.
#[derive(Clone, Copy)]
struct RowLimits {
    items: usize,
    derivations: usize,
}

impl RowLimits {
    const NONE: Self = Self { items: usize::MAX, derivations: usize::MAX };
    const FOR_TREEBANK_GRAMMAR: Self = Self { items: 6, derivations: 2 };
}

/// The tables of a run that have any rows. Steps have the numbers that they have in the stepper.
pub(crate) fn tables(words: &WordForms, steps: &[Step]) -> Vec<Table> {
    let mut cell_columns = vec![Column::right("step")];
    cell_columns.extend(["span", "words", "item", "built from"].map(Column::left));
    let mut backtrace_columns =
        vec![Column::right("step"), Column::left("backtrace"), Column::left("comes apart into")];
    if steps.iter().any(|step| matches!(step, Step::Cky(CkyStep::Cell(cell)) if cell.has_probabilities())) {
        cell_columns.extend(["probability", "inside"].map(Column::right));
        backtrace_columns.extend(["rule", "probability"].map(Column::right));
    }
    let mut cells = Table::new(cell_columns);
    let mut backtrace = Table::new(backtrace_columns);

    let mut limits = RowLimits::NONE;
    for (position, step) in steps.iter().enumerate() {
        let Step::Cky(step) = step else { continue };
        let number = (position + 1).to_string();
        match step {
            CkyStep::Start { search, grammar, .. } => {
                if *grammar == GrammarSource::Treebank {
                    limits = RowLimits::FOR_TREEBANK_GRAMMAR;
                }
                match search {
                    Search::Exact => {}
                    Search::Pruned => cells.push_row([&number, "", "(pruned)"]),
                    Search::Fallback => cells.push_row([&number, "", "(no tree: coarse grammar)"]),
                }
            }
            CkyStep::Cell(cell) => push_cell(&mut cells, number, words, cell, limits),
            CkyStep::Backtrace(derived) => push_backtrace(&mut backtrace, number, derived),
        }
    }
    [cells, backtrace].into_iter().filter(|table| !table.rows().is_empty()).collect()
}

/// Adds a row for each derivation of a cell. Only the first row has the step's number and the span.
fn push_cell(table: &mut Table, number: String, words: &WordForms, cell: &Cell, limits: RowLimits) {
    let items = &cell.items[..cell.items.len().min(limits.items)];
    let mut rows: Vec<Vec<String>> = items.iter().flat_map(|listed| item_rows(listed, limits)).collect();
    if cell.count > items.len() {
        rows.push(vec![format!("and {} more", cell.count - items.len())]);
    } else if rows.is_empty() {
        rows.push(vec!["none".to_owned()]);
    }

    let mut start_of_row = [number, span_text(&cell.span()), first_and_last(words.forms_in(cell.span()))];
    for row in rows {
        table.push_row(std::mem::take(&mut start_of_row).into_iter().chain(row));
    }
}

fn item_rows(listed: &CellItem, limits: RowLimits) -> Vec<Vec<String>> {
    let DerivedItem { item, derivations, derivation_count } = &listed.derived;
    let mut rows = Vec::new();
    for (rank, derivation) in derivations.iter().enumerate().take(limits.derivations) {
        let parts = sources(derivation, PART_ROLES).unstyled();
        rows.push(if rank == 0 {
            vec![item.name.to_string(), parts, probability(derivation.score), probability(listed.inside)]
        } else {
            vec!["  or".to_owned(), parts, probability(derivation.score)]
        });
    }
    let unlisted = derivation_count - rows.len();
    if unlisted > 0
        && let Some(last) = rows.last_mut()
    {
        last[1] += &format!(", or {unlisted} more");
    }
    rows
}

fn push_backtrace(table: &mut Table, number: String, derived: &DerivedItem) {
    if let Some(best) = derived.derivations.first() {
        let parts = sources(best, PART_ROLES).unstyled();
        table.push_row([number, derived.item.to_string(), parts, probability(best.rule), probability(best.score)]);
    }
}

fn probability(score: Option<f64>) -> String {
    score.map(format_log_probability).unwrap_or_default()
}
