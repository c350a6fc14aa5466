//! The run of a graph decoder or an ensemble as a textbook's tables, one for each phase.

use super::notation::{ActionRow, Notation};
use super::{Total, climb, eisner, spanning_tree, vote};
use crate::explain::common::table::{Table, arc_matrix};
use crate::explain::common::words::WordForms;
use crate::parsers::graph::FilledChart;
use crate::parsers::{ArcScores, EisnerStep, Link, ScoreMatrix, Step, scores_of};
use crate::syntax::ROOT;

/// The phases that list steps. Each has its own columns.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Chart,
    Backtrace,
    Actions,
}

impl Phase {
    fn empty_table(self) -> Table {
        match self {
            Self::Chart => eisner::empty_chart_table(),
            Self::Backtrace => eisner::empty_backtrace_table(),
            Self::Actions => ActionRow::empty_table(),
        }
    }
}

/// The tables of a run. Steps have the numbers that they have in the stepper.
pub(crate) fn tables(words: &WordForms, steps: &[Step]) -> Vec<Table> {
    let notation = Notation { words, scores: scores_of(steps) };
    let chart = notation.scores.map(|scores| FilledChart::new(scores, steps));
    let mut tables = Vec::new();
    let mut current_phase = None;
    for (position, step) in steps.iter().enumerate() {
        if let Step::Scores(scores) = step {
            tables.push(matrix_table(words, scores));
            current_phase = None;
        }
        let Some((phase, rows)) = rows_of_step(notation, chart.as_ref(), steps, position) else { continue };
        if current_phase != Some(phase) {
            tables.push(phase.empty_table());
            current_phase = Some(phase);
        }
        if let Some(table) = tables.last_mut() {
            push_step(table, position, rows);
        }
        if let Some(graph) = spanning_tree::graph_table(notation, &steps[..=position]) {
            tables.push(graph);
            current_phase = None;
        }
    }
    tables
}

/// Adds the rows of one step. Only the first has the step's number.
fn push_step(table: &mut Table, position: usize, rows: Vec<Vec<String>>) {
    for (index, mut cells) in rows.into_iter().enumerate() {
        cells.insert(0, if index == 0 { (position + 1).to_string() } else { String::new() });
        table.push_row(cells);
    }
}

/// The rows of the step at `position`, with the phase that they belong to.
fn rows_of_step(
    notation: Notation<'_>,
    chart: Option<&FilledChart<'_>>,
    steps: &[Step],
    position: usize,
) -> Option<(Phase, Vec<Vec<String>>)> {
    let actions = match &steps[position] {
        Step::Eisner(EisnerStep::Item(filled)) => {
            return Some((Phase::Chart, vec![eisner::chart_row(notation, chart?, filled)?]));
        }
        &Step::Eisner(EisnerStep::Backtrace { item, parts, arc, score }) => {
            return Some((Phase::Backtrace, vec![eisner::backtrace_row(notation, item, parts, arc, score)]));
        }
        Step::SpanningTree(step) => spanning_tree::action_rows(notation, &steps[..position], step)?,
        Step::Climb(step) => vec![climb::action_row(notation, step)],
        Step::Vote(step) => vote::action_rows(notation, step),
        Step::Arc { arc, score } => {
            let row = ActionRow::new("attach", notation.arc(*arc));
            let mut rows = vec![if notation.scores.is_some() { row.with_score(*score) } else { row }];
            if arc.dependent == notation.words.count()
                && let Some(total) = Total::after(&steps[..=position])
            {
                rows.push(ActionRow::new("total", "the tree").with_sum(total.table_cell()).with_score(total.score()));
            }
            rows
        }
        Step::Lower { arc, .. } => vec![ActionRow::new("lower", notation.arc(*arc))],
        Step::Repair { arc } => vec![ActionRow::new("repair", notation.arc(*arc))],
        Step::Scores(_)
        | Step::Label { .. }
        | Step::Transition(_)
        | Step::Beam { .. }
        | Step::Choose { .. }
        | Step::Rule { .. }
        | Step::ShiftReduce(_)
        | Step::Cky(_)
        | Step::Earley(_)
        | Step::Verdict { .. }
        | Step::Constituent { .. }
        | Step::Explanation(_) => return None,
    };
    Some((Phase::Actions, actions.into_iter().map(|row| row.into_cells(notation)).collect()))
}

/// The score of every arc, in the form that `--scores` reads.
pub(crate) fn matrix_table(words: &WordForms, scores: &ArcScores) -> Table {
    let heads: Vec<usize> = (ROOT..=words.count()).collect();
    let cell = |Link { head, dependent }: Link| {
        let score = scores.arcs[(head, dependent)];
        let is_allowed = head != dependent && score > ScoreMatrix::FORBIDDEN;
        if is_allowed { scores.text(score) } else { "-".to_owned() }
    };
    arc_matrix("head", &heads, &heads[1..], |word| words.form(word).to_owned(), cell)
}
