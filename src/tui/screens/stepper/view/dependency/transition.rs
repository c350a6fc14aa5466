//! A greedy transition parser's step: its legal transitions, and the features behind them.

use crate::draw::Role;
use crate::explain::{
    CandidateList, DependencyRun, Reasons, ScoreFormat, ScoredTransition, percentage, probabilities, transition,
};
use crate::parsers::TransitionStep;
use crate::tui::screens::stepper::view::common::{Space, in_columns, pointed, reason_lines, styled, two_columns};
use crate::tui::widgets::{FigurePage, StyledText};

/// The width of the list of transitions.
const LIST_WIDTH: usize = 33;
/// The length of the bar for the highest score.
const BAR_WIDTH: usize = 4;

/// Adds the legal transitions under the drawing, and their features if the user has asked for them.
pub(crate) fn fill(page: &mut FigurePage, run: &DependencyRun, step: &TransitionStep, space: Space) {
    let space = space.under(&page.below);
    page.subtitle.left = styled(transition::model_and_oracle(step, run.oracle_gold()));
    if space.shows_weights {
        let reasons = reason_lines(&transition::reasons(step), space.rows);
        page.below.extend(two_columns(&candidate_lines(run, step), &reasons, LIST_WIDTH, space.width));
    } else {
        page.below.extend(in_columns(&candidate_lines(run, step), space));
    }
}

/// The sections of the page of details.
pub(crate) fn details(run: &DependencyRun, step: &TransitionStep) -> Vec<Vec<StyledText>> {
    let reasons = if run.is_neural() { Reasons::NO_NAMED_FEATURES } else { transition::all_weights(step) };
    vec![candidate_lines(run, step), reason_lines(&reasons, Space::UNLIMITED.rows)]
}

/// Each legal transition with its score or its probability, a bar for that, and the oracle's assessment.
pub(crate) fn candidate_lines(run: &DependencyRun, step: &TransitionStep) -> Vec<StyledText> {
    let candidates = transition::candidates(step, run.oracle_gold());
    let measures = if run.is_neural() { probability_measures(&candidates) } else { score_measures(&candidates) };
    let line = |(candidate, measure): (&ScoredTransition, Measure)| {
        let text = format!("{:9} {} ", candidate.name, measure.text);
        let bar = "■".repeat(measure.bar_length);
        let bar_role = if candidate.is_taken { Role::Accent } else { Role::Muted };
        pointed(candidate.is_taken, &text)
            .then(format!("{bar:BAR_WIDTH$} "), bar_role)
            .and(styled(candidate.assessment_text()))
    };
    let mut lines: Vec<StyledText> = candidates.transitions.iter().zip(measures).map(line).collect();
    if !candidates.transitions.iter().any(|candidate| candidate.is_taken) {
        lines.push(pointed(true, &format!("{:9} ", step.taken.name())).muted("not scored"));
    }
    lines
}

/// How good a transition is, as a number and as the length of a bar.
struct Measure {
    text: String,
    bar_length: usize,
}

fn score_measures(candidates: &CandidateList) -> Vec<Measure> {
    let measure = |candidate: &ScoredTransition| Measure {
        text: candidates.format.signed(candidate.score),
        bar_length: bar_length(candidates, candidate.score),
    };
    candidates.transitions.iter().map(measure).collect()
}

fn probability_measures(candidates: &CandidateList) -> Vec<Measure> {
    let measure = |probability: f32| Measure {
        text: format!("{:>width$}", percentage(probability), width = ScoreFormat::WIDTH),
        bar_length: (probability * BAR_WIDTH as f32).round() as usize,
    };
    let scores = candidates.transitions.iter().map(|candidate| candidate.score);
    probabilities(scores).into_iter().map(measure).collect()
}

/// From 1 for the lowest score of the list to [`BAR_WIDTH`] for the highest.
fn bar_length(candidates: &CandidateList, score: f32) -> usize {
    let scores = candidates.transitions.iter().map(|candidate| candidate.score);
    let lowest = scores.clone().fold(f32::INFINITY, f32::min);
    let highest = scores.fold(f32::NEG_INFINITY, f32::max);
    let share = if highest > lowest { (score - lowest) / (highest - lowest) } else { 1.0 };
    1 + (share * (BAR_WIDTH - 1) as f32).round() as usize
}
