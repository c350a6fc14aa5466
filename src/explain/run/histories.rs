//! What a run, or a student, has done up to a position.

use super::configurations::builds_arcs_anywhere;
use super::{DependencyRun, PhraseRun, Run};
use crate::explain::common::history::{History, HistoryEntry};
use crate::explain::common::practice::Turn;
use crate::explain::transition::practice::arc_of;
use crate::explain::{beam, shift_reduce, transition};
use crate::parsers::phrase::shift_reduce::ManualPhraseParse;
use crate::parsers::{ManualDependencyParse, OracleVerdict, RunKind, Step};
use crate::syntax::ROOT;

/// The transitions up to and including the one at `position`. With a beam, they are those of the best hypothesis.
pub(crate) fn history_at(run: &Run, position: usize) -> History {
    let steps = &run.steps()[..run.steps().len().min(position + 1)];
    let first_number = run.step_number(0);
    let is_running = position < run.steps().len();
    match run {
        Run::Phrase(run) => History::of_transitions(phrase_transitions(run, steps), first_number, is_running),
        Run::Dependency(run) if builds_arcs_anywhere(run) => {
            History { heading: "arcs", entries: arcs(run, steps), first_number, ends_in_current_step: is_running }
        }
        Run::Dependency(run) => {
            let mut entries = greedy_transitions(run, steps);
            entries.extend(best_hypothesis_transitions(run, steps));
            let ends_in_current_step = entries.len() == position + 1;
            History::of_transitions(entries, first_number, ends_in_current_step)
        }
    }
}

/// A student's transitions in a dependency parser.
pub(crate) fn student_history(run: &DependencyRun, turns: &[Turn<ManualDependencyParse>], is_over: bool) -> History {
    let entry = |turn: &Turn<ManualDependencyParse>| HistoryEntry {
        is_mistake: is_mistake(&turn.verdict),
        ..transition::history_entry(
            &run.words,
            &turn.before.state,
            turn.transition,
            arc_of(turn),
            turn.label.as_deref(),
        )
    };
    History::of_student(turns.iter().map(entry).collect(), RunKind::Transition.step_number(0), is_over)
}

/// A student's transitions in a shift-reduce parser of phrases.
pub(crate) fn student_phrase_history(
    run: &PhraseRun,
    parse: &ManualPhraseParse,
    turns: &[Turn<ManualPhraseParse>],
    is_over: bool,
) -> History {
    let entry = |turn: &Turn<ManualPhraseParse>| HistoryEntry {
        name: format!("{:#}", turn.transition.named(parse.labels())),
        effect: shift_reduce::effect(&run.words, &turn.before.stack, turn.transition.kind),
        is_mistake: is_mistake(&turn.verdict),
    };
    History::of_student(turns.iter().map(entry).collect(), RunKind::ShiftReduce.step_number(0), is_over)
}

fn is_mistake<TreePart>(verdict: &OracleVerdict<TreePart>) -> bool {
    matches!(verdict, OracleVerdict::Loses(_) | OracleVerdict::Rejected)
}

fn loses_arc(run: &DependencyRun, position: usize) -> bool {
    run.losses.iter().any(|loss| loss.position == position)
}

fn greedy_transitions(run: &DependencyRun, steps: &[Step]) -> Vec<HistoryEntry> {
    let mut entries = Vec::new();
    for (position, step) in steps.iter().filter_map(Step::transition).enumerate() {
        let entry = transition::history_entry(&run.words, &step.state, step.taken, step.arc, step.label.as_deref());
        entries.push(HistoryEntry { is_mistake: loses_arc(run, position), ..entry });
    }
    entries
}

/// The transitions that led to the best hypothesis. The one with which it left the gold path is a mistake.
fn best_hypothesis_transitions(run: &DependencyRun, steps: &[Step]) -> Vec<HistoryEntry> {
    let lineage = beam::best_lineage(steps);
    let first_mistake = lineage.iter().position(|hypothesis| hypothesis.gold == Some(false));
    let mut entries = Vec::new();
    for (index, hypothesis) in lineage.into_iter().enumerate() {
        let effect = match hypothesis.arc {
            Some(arc) => run.words.arc_in_order(arc),
            None => run.words.form(hypothesis.stack.last().copied().unwrap_or(ROOT)).to_owned(),
        };
        let name = hypothesis.transition.name().to_owned();
        entries.push(HistoryEntry { name, effect, is_mistake: first_mistake == Some(index) });
    }
    entries
}

fn arcs(run: &DependencyRun, steps: &[Step]) -> Vec<HistoryEntry> {
    let entry = |(position, step): (usize, &Step)| {
        let name = run.words.arc_in_order(step.arc()?);
        Some(HistoryEntry { name, effect: String::new(), is_mistake: loses_arc(run, position) })
    };
    steps.iter().enumerate().filter_map(entry).collect()
}

fn phrase_transitions(run: &PhraseRun, steps: &[Step]) -> Vec<HistoryEntry> {
    let mut entries = Vec::new();
    for choice in steps.iter().filter_map(Step::shift_reduce) {
        let taken = choice.taken_candidate();
        entries.push(HistoryEntry {
            name: taken.transition.to_string(),
            effect: shift_reduce::effect(&run.words, &choice.stack, taken.transition.kind),
            is_mistake: taken.is_mistake(),
        });
    }
    entries
}
