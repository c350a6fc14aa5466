//! The page that says why a word has its head, its label and its tag.

use crate::draw::Role;
use crate::explain::percentage;
use crate::explore::{DecisionExplanation, Evidence, LikelyCandidate, WeightComparison};
use crate::parsers::ScorerKind;
use crate::tui::action::Action;
use crate::tui::commands::scorers::features_advice;
use crate::tui::commands::what_if::{Requirement, ask_about_word};
use crate::tui::component::Response;
use crate::tui::context::{Context, JobKind};
use crate::tui::dialogs::{Deferred, TextPage};
use crate::tui::widgets::StyledText;

/// The number of features that are named for each decision. The rest are summed.
const NAMED_FEATURES: usize = 6;
const TOPIC_WIDTH: usize = 7;
/// The length of the bar for a probability of 1.
const BAR_WIDTH: usize = 10;
const MIN_COLUMN_WIDTH: usize = 10;
const MAX_HEADING_WIDTH: usize = 20;

const REQUIREMENT: Requirement = Requirement { action: Action::Why, is_met: |_| true, description: "give reasons" };

/// Opens an empty page at once, and fills it when the decisions have been explained.
pub(crate) fn open(context: &mut Context) -> Response {
    ask_about_word(&REQUIREMENT, context, |word, context| {
        // A tag that arrived later would change the parse that is being explained.
        context.jobs.cancel(JobKind::Retag);
        let comparison = context.comparison();
        let parser = comparison.active_decoder_id().map_or("", |id| comparison.system_name(id));
        let title = format!("Why {}? · {parser}", context.quoted_word(word));
        let advice = (comparison.parsers().scorer() == ScorerKind::Neural).then(|| features_advice(true, context));
        let sentence = context.sentence_index();
        let job = context.spawn("parsing", move |comparison, progress| {
            DecisionExplanation::of(comparison, sentence, word, Some(progress.cancelled))
        });
        let empty_page = TextPage::new(&title, Vec::new());
        Response::dialog(Deferred::new(empty_page, job, context, move |decisions, _, _| {
            let mut sections: Vec<Vec<StyledText>> = decisions.iter().map(section).collect();
            if let Some(advice) = &advice {
                sections.push(vec![StyledText::of(advice, Role::Muted)]);
            }
            Response::dialog(TextPage::new(&title, sections.join(&StyledText::default())))
        }))
    })
}

/// A decision in one sentence, and the numbers behind it.
fn section(decision: &DecisionExplanation) -> Vec<StyledText> {
    let topic = StyledText::of(decision.topic, Role::Title).padded(TOPIC_WIDTH);
    let mut lines = vec![topic.hanging().plain(&decision.verdict)];
    match &decision.evidence {
        Evidence::Nothing => {}
        Evidence::Weights(comparison) => lines.extend(weight_table(comparison)),
        Evidence::Probabilities(candidates) => lines.extend(candidates.iter().map(probability_line)),
    }
    lines
}

/// A candidate with its probability, as a number and as a bar.
fn probability_line(candidate: &LikelyCandidate) -> StyledText {
    let pointer = if candidate.is_chosen { "▸ " } else { "" };
    let role = if candidate.is_chosen { Role::Accent } else { Role::Muted };
    let bar = "■".repeat((candidate.probability * BAR_WIDTH as f32).round() as usize);
    StyledText::of(format!("{pointer:>TOPIC_WIDTH$}"), Role::Accent.strong())
        .plain(format!("{:>6} ", percentage(candidate.probability)))
        .then(format!("{bar:BAR_WIDTH$}  "), role)
        .hanging()
        .then(&candidate.name, if candidate.is_chosen { Role::Title } else { Role::Plain })
        .then(if candidate.is_gold { "  ✓ gold" } else { "" }, Role::Good)
}

/// A table with a column for each candidate and a row for each feature.
fn weight_table(comparison: &WeightComparison) -> Vec<StyledText> {
    let mut headings = Vec::new();
    let mut scores = Vec::new();
    for (name, score) in &comparison.options {
        headings.push(StyledText::of(name, Role::Title).elided(MAX_HEADING_WIDTH));
        scores.push(StyledText::of(format!("{score:+.1}"), Role::Title));
    }
    let widths: Vec<usize> = headings.iter().map(|heading| MIN_COLUMN_WIDTH.max(heading.width() + 2)).collect();

    let mut lines = vec![table_row(headings, &widths)];
    for (feature, weights) in comparison.abridged(NAMED_FEATURES) {
        let cells = weights.iter().map(|&weight| weight_cell(weight, &weights)).collect();
        lines.push(table_row(cells, &widths).plain(feature));
    }
    lines.push(table_row(scores, &widths).then("score", Role::Title));
    lines
}

/// Cells aligned to the right of their columns, ready for the row's name to follow.
fn table_row(cells: Vec<StyledText>, widths: &[usize]) -> StyledText {
    let mut row = StyledText::default();
    for (cell, width) in cells.into_iter().zip(widths) {
        row = row.plain(" ".repeat(width.saturating_sub(cell.width()))).and(cell);
    }
    row.plain("  ").hanging()
}

/// A feature's weight for one candidate. It is highlighted if the feature gives another candidate less.
fn weight_cell(weight: f32, all_weights: &[f32]) -> StyledText {
    if weight == 0.0 {
        return StyledText::of("·", Role::Muted);
    }
    let is_favoured = all_weights.iter().any(|&other| other < weight);
    StyledText::of(format!("{weight:+.1}"), if is_favoured { Role::Accent } else { Role::Muted })
}
