//! A shift-reduce parser's run as the table that textbooks print: a row for each configuration.

use super::description::{buffer, subtree_name};
use crate::explain::common::table::{Column, TRANSITION_HEADING, Table, buffer_cell, stack_cell};
use crate::explain::common::words::{WordForms, without_middle};
use crate::parsers::Step;
use crate::parsers::steps::shift_reduce::{ShiftReduceStep, TransitionKind};

/// Tabulates a run. Unless the oracle made the transitions itself, a last column compares them with the oracle's.
pub(crate) fn table(words: &WordForms, steps: &[Step], oracle_leads: bool) -> Table {
    let choices: Vec<&ShiftReduceStep> = steps.iter().filter_map(Step::shift_reduce).collect();
    let mut columns = vec![Column::right("step"), Column::right("stack")];
    columns.extend(["buffer", TRANSITION_HEADING, "phrase"].map(Column::left));
    if !oracle_leads && choices.iter().any(|choice| choice.oracle.is_some()) {
        columns.push(Column::left("oracle"));
    }

    let mut table = Table::new(columns);
    for (position, choice) in choices.into_iter().enumerate() {
        let stack: Vec<String> = choice.stack.iter().map(|subtree| subtree_name(words, subtree).unstyled()).collect();
        table.push_row([
            (position + 1).to_string(),
            stack_cell(words, &stack),
            buffer_cell(words, &buffer(words, &choice.stack)),
            choice.taken_candidate().transition.to_string(),
            phrase_cell(words, choice),
            oracle_cell(choice),
        ]);
    }
    table
}

/// The whole phrase that a step builds, if it builds one.
fn phrase_cell(words: &WordForms, choice: &ShiftReduceStep) -> String {
    let phrase = &choice.built;
    if !phrase.kind.takes_label() || choice.taken_candidate().transition.kind == TransitionKind::Finish {
        return String::new();
    }
    format!("[{} {}]", phrase.label, without_middle(words.forms_in(phrase.start..phrase.end), 2, 1))
}

fn oracle_cell(choice: &ShiftReduceStep) -> String {
    match &choice.oracle {
        Some(oracle) if choice.taken_candidate().is_mistake() => oracle.to_string(),
        _ => "agrees".to_owned(),
    }
}
