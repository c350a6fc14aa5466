//! A transition parser's run as the table that textbooks print: a row for each configuration, counted from 0.

use super::verdicts::Verdicts;
use crate::explain::common::attachment::{is_extra_root, left_over_arcs};
use crate::explain::common::table::{Column, TRANSITION_HEADING, Table, buffer_cell, stack_cell};
use crate::explain::common::words::WordForms;
use crate::parsers::{Chooser, ConfigurationKind, Link, State, Step, TransitionStep, replay};
use crate::syntax::{BLANK, Tree};

/// Tabulates a run. `gold` may have all, some or none of its heads.
///
/// If the user gave transitions, a column says who chose each. A last column has the oracle's verdicts, unless a
/// static oracle chose every transition itself.
pub(crate) fn table(words: &WordForms, steps: &[Step], gold: &Tree) -> Table {
    let transitions: Vec<&TransitionStep> = steps.iter().map_while(Step::transition).collect();
    let has_given_transitions = transitions.iter().any(|step| step.chosen_by == Chooser::User);
    let mut columns = vec![Column::right("step"), Column::right("stack")];
    if transitions.iter().any(|step| step.state.kind == ConfigurationKind::Lists) {
        columns.push(Column::left("passed"));
    }
    columns.push(Column::left("buffer"));
    let empty_configuration = vec![String::new(); columns.len()];
    columns.extend([Column::left(TRANSITION_HEADING), Column::left("arc")]);
    if has_given_transitions {
        columns.push(Column::left("by"));
    }
    if transitions.iter().any(|step| has_verdict(step)) {
        columns.push(Column::left("oracle"));
    }

    let finished = replay(words.count(), steps);
    let verdicts = Verdicts::new(words, steps, gold);
    let mut table = Table::new(columns);
    for (position, step) in transitions.iter().enumerate() {
        let mut row = configuration_cells(words, position, &step.state);
        row.extend(transition_cells(words, step, &finished));
        if has_given_transitions {
            row.push(chooser_name(step.chosen_by).to_owned());
        }
        row.push(verdicts.cell(position, step));
        table.push_row(row);
    }
    if let Some(state) = transitions.last().and_then(|step| step.final_state.as_ref()) {
        let cells = configuration_cells(words, transitions.len(), state);
        table.push_row(cells.into_iter().chain(["Done".to_owned()]));
    }
    for position in transitions.len()..steps.len() {
        if let Some((name, arc)) = correction(steps, position) {
            let cells = [name.to_owned(), with_label(&words.arc_in_order(arc), finished.label(arc.dependent))];
            table.push_row(empty_configuration.iter().chain(&cells));
        }
    }
    table
}

/// What the rows "(left over)" mean, if the table of a run has any.
pub(crate) fn left_over_note(steps: &[Step]) -> Option<&'static str> {
    let has_table = steps.first().and_then(Step::transition).is_some();
    let note = "(left over) marks a word that no transition gave a head; the parser attaches it at the end";
    (has_table && left_over_arcs(steps).next().is_some()).then_some(note)
}

/// Whether the oracle has more to say about a step than its transition shows.
fn has_verdict(step: &TransitionStep) -> bool {
    let is_dynamic = step.candidates.iter().any(|candidate| candidate.cost.is_some());
    !step.oracle.is_empty() && (step.chosen_by != Chooser::Oracle || is_dynamic)
}

fn configuration_cells(words: &WordForms, position: usize, state: &State) -> Vec<String> {
    let stack = words.forms_of(&state.stack);
    let mut cells = vec![position.to_string(), stack_cell(words, &stack)];
    if state.kind == ConfigurationKind::Lists {
        cells.push(buffer_cell(words, &state.passed));
    }
    cells.push(buffer_cell(words, &state.buffer));
    cells
}

/// The transition and its arc. The user's and the oracle's transitions carry their labels, but a model's transitions
/// have none, and its arcs are labelled after the run.
fn transition_cells(words: &WordForms, step: &TransitionStep, finished: &Tree) -> [String; 2] {
    let name = step.taken.name();
    let Some(arc) = step.arc else { return [name.to_owned(), String::new()] };
    let arrow = words.arc_in_order(arc);
    let label = match step.chosen_by {
        Chooser::User => step.label.as_deref().unwrap_or(BLANK),
        Chooser::Oracle => finished.label(arc.dependent),
        Chooser::Model => return [name.to_owned(), with_label(&arrow, finished.label(arc.dependent))],
    };
    let label = if label == BLANK { None } else { Some(label) };
    [step.taken.name_with_label(label), arrow]
}

fn with_label(arrow: &str, label: &str) -> String {
    if label == BLANK { arrow.to_owned() } else { format!("{arrow} ({label})") }
}

fn chooser_name(chooser: Chooser) -> &'static str {
    match chooser {
        Chooser::User => "given",
        Chooser::Oracle => "oracle",
        Chooser::Model => "model",
    }
}

/// The arc that a step adds after the last transition, with the reason. The reason is in brackets, since it is no transition.
fn correction(steps: &[Step], position: usize) -> Option<(&'static str, Link)> {
    match steps[position] {
        Step::Repair { arc } if is_extra_root(steps, position) => Some(("(extra root)", arc)),
        Step::Repair { arc } => Some(("(left over)", arc)),
        Step::Lower { arc, .. } => Some(("(lowered)", arc)),
        _ => None,
    }
}
