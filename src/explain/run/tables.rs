//! The tables that `arcscope trace` prints for a run.

use crate::draw::Scene;
use crate::explain::common::attachment::labelled_arc;
use crate::explain::common::table::{Column, Table, stack_cell};
use crate::explain::common::words::WordForms;
use crate::explain::{beam, cky, earley, graph, phrase_by_phrase, shift_reduce, transition};
use crate::parsers::{CkyStep, RunKind, Step, replay};
use crate::syntax::{Sentence, Tree};

/// The tables of a run: one for each of its phases, and one for a grammar's verdict.
///
/// `steps` are as the decoder reported them. `oracle_leads` says that the oracle made the transitions.
pub(crate) fn tables(sentence: Sentence<'_>, steps: &[Step], oracle_leads: bool) -> Vec<Table> {
    let words = &WordForms::of(sentence);
    // A decoder that explains its decisions may have used a chart to find them, and then the chart is left out.
    let has_explanations = steps.iter().any(|step| step.explanation().is_some());
    let mut tables = match RunKind::of(steps) {
        RunKind::Earley => vec![earley::table(steps)],
        _ if has_explanations => phrase_by_phrase::tables(steps),
        RunKind::Transition => vec![transition::table(words, steps, &sentence.tree())],
        RunKind::ShiftReduce => vec![shift_reduce::table(words, steps, oracle_leads)],
        RunKind::Cky => cky::tables(words, steps),
        RunKind::Eisner | RunKind::SpanningTree | RunKind::Climb | RunKind::Vote => graph::tables(words, steps),
        RunKind::ArcByArc if graph::is_graph_run(steps) => graph::tables(words, steps),
        RunKind::Beam => vec![action_table(words, steps), beam::hypothesis_table(words, steps)],
        RunKind::ArcByArc | RunKind::PhraseByPhrase => vec![action_table(words, steps)],
    };
    tables.extend(steps.iter().find_map(verdict_table));
    tables
}

/// The boxed table of a finished run of CKY, as a scene for each band of columns. Other runs have none.
pub(crate) fn chart_scenes(sentence: Sentence<'_>, steps: &[Step]) -> Vec<Scene> {
    let words = WordForms::of(sentence);
    // After the last cell the chart is full, and the best tree is not marked in it yet.
    let last_cell = steps.iter().rposition(|step| matches!(step, Step::Cky(CkyStep::Cell(_))));
    let chart = cky::Chart::at(&words, steps, last_cell.unwrap_or_default());
    chart.map(|chart| cky::paper_scenes(&cky::chart_figure(&chart, None))).unwrap_or_default()
}

fn verdict_table(step: &Step) -> Option<Table> {
    let Step::Verdict { text, .. } = step else { return None };
    let mut table = Table::new(vec![Column::left("verdict")]);
    table.push_row([text]);
    Some(table)
}

/// A row of [`action_table`].
struct Action {
    name: &'static str,
    /// What the action applies to.
    subject: String,
    score: Option<f32>,
}

/// A row for each step of a run that has neither a single configuration nor a chart.
fn action_table(words: &WordForms, steps: &[Step]) -> Table {
    let finished = replay(words.count(), steps);
    let mut table =
        Table::new(vec![Column::right("step"), Column::left("action"), Column::left("on"), Column::right("score")]);
    let actions = steps.iter().filter_map(|step| action_of(words, &finished, step));
    for (index, Action { name, subject, score }) in actions.enumerate() {
        let score = score.map(|score| format!("{score:.1}")).unwrap_or_default();
        table.push_row([(index + 1).to_string(), name.to_owned(), subject, score]);
    }
    table
}

fn action_of(words: &WordForms, finished: &Tree, step: &Step) -> Option<Action> {
    let arc = step.arc().map(|arc| labelled_arc(words, finished, arc)).unwrap_or_default();
    Some(match step {
        Step::Beam { hypotheses } => {
            let best = hypotheses.first()?;
            let stack = words.forms_of(&best.stack);
            let subject = format!("best of {}: {}", hypotheses.len(), stack_cell(words, &stack));
            Action { name: best.transition.name(), subject, score: Some(best.score) }
        }
        Step::Choose { candidates, .. } => {
            Action { name: "attach", subject: arc, score: candidates.first().map(|taken| taken.score) }
        }
        Step::Rule { rule, .. } => Action { name: "attach", subject: format!("{arc}: {rule}"), score: None },
        Step::Arc { score, .. } => Action { name: "attach", subject: arc, score: Some(*score) },
        Step::Lower { .. } => Action { name: "lower", subject: arc, score: None },
        Step::Repair { .. } => Action { name: "repair", subject: arc, score: None },
        Step::Label { .. }
        | Step::Transition(_)
        | Step::Scores(_)
        | Step::Eisner(_)
        | Step::SpanningTree(_)
        | Step::Climb(_)
        | Step::Vote(_)
        | Step::ShiftReduce(_)
        | Step::Cky(_)
        | Step::Earley(_)
        | Step::Verdict { .. }
        | Step::Constituent { .. }
        | Step::Explanation(_) => return None,
    })
}
