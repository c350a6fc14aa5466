//! The top line: the corpus's name, the model's name, and the scored system with its scores so far.

use ratatui::layout::Rect;

use crate::draw::Role;
use crate::eval::Metric;
use crate::eval::brackets::BracketConvention;
use crate::explain::counted;
use crate::explore::{CorpusScores, CorpusSummary, Loading, SystemId};
use crate::tui::context::Context;
use crate::tui::widgets::{Painter, StyledText};

/// The columns that the corpus's name keeps in any window.
const MIN_CORPUS_NAME_WIDTH: usize = 4;
/// A system's name is left out if it would have fewer columns than this.
const MIN_SYSTEM_NAME_WIDTH: usize = 6;

pub(crate) fn render(area: Rect, painter: &mut Painter<'_>, context: &Context) {
    let comparison = context.comparison();
    let width = usize::from(area.width);
    let mut name = StyledText::default();
    let unsaved = context.exploration.edits().unsaved_count();
    if unsaved > 0 {
        name = name.then(format!("● {unsaved} unsaved  "), Role::WrongLabel);
    }
    let corpus_name = StyledText::of(comparison.files().name(), Role::Title);
    let room = width.saturating_sub(name.width() + 2);

    let status =
        match (context.exploration.loading(), context.exploration.corpus_summary(), comparison.systems().scored()) {
            (Some(loading), ..) => loading_progress(loading, comparison.corpus().len()),
            (None, Some(summary), Some(system)) if has_scores(&summary.scores) => {
                named_scores(summary, system, corpus_name.width(), room, context)
            }
            _ => StyledText::of(counted(comparison.corpus().len(), "sentence"), Role::Muted),
        };
    name = name.and(corpus_name.elided(room.saturating_sub(status.width()).max(MIN_CORPUS_NAME_WIDTH)));
    let model = format!("  {}", comparison.open_model().name());
    if comparison.parsers().use_open_model() && name.width() + model.len() + status.width() + 2 < width {
        name = name.muted(model);
    }
    painter.ends(area, &name, " ", &status);
}

/// A system's name and its scores, which share `room` columns with the corpus's name.
///
/// As the window narrows, the corpus's size goes first, then the name of the scorer, and then the ends of both names.
fn named_scores(
    summary: &CorpusSummary,
    system: SystemId,
    corpus_name_width: usize,
    room: usize,
    context: &Context,
) -> StyledText {
    let comparison = context.comparison();
    let qualified =
        |adds_size: bool| scores(&summary.scores).muted(qualifications(summary, adds_size, context).join(" · "));
    let room_for_names = |scores: &StyledText| room.saturating_sub(scores.width() + 1);
    let fits = |name: &StyledText, scores: &StyledText| corpus_name_width + name.width() <= room_for_names(scores);

    let mut name = StyledText::of(comparison.system_name(system), Role::Plain);
    let mut scores = qualified(true);
    if !fits(&name, &scores) {
        scores = qualified(false);
    }
    if !fits(&name, &scores) {
        let room = room_for_names(&scores);
        let name_width = room.saturating_sub(corpus_name_width).max(room * 3 / 5);
        if name_width < MIN_SYSTEM_NAME_WIDTH {
            return scores;
        }
        name = StyledText::of(comparison.systems().short_name(system), Role::Plain).elided(name_width);
    }
    name.plain(" ").and(scores)
}

fn loading_progress(loading: &Loading, sentences_read: usize) -> StyledText {
    let size = StyledText::of(format!("first {}", counted(sentences_read, "sentence")), Role::Muted);
    if loading.failure().is_some() {
        return size;
    }
    let millions = loading.words() as f64 / 1e6;
    let afterwards = if loading.has_systems() { ", then predictions" } else { "" };
    size.muted(format!(" · reading: {millions:.1}M words{afterwards}…"))
}

fn has_scores(scores: &CorpusScores) -> bool {
    match scores {
        CorpusScores::Dependency(counts) => !counts[Metric::Uas].is_empty(),
        CorpusScores::Phrase { sentences, .. } => *sentences > 0,
    }
}

fn scores(scores: &CorpusScores) -> StyledText {
    match scores {
        CorpusScores::Dependency(counts) => {
            score("UAS", counts.score(Metric::Uas)).and(score("LAS", counts.score(Metric::Las)))
        }
        CorpusScores::Phrase { brackets, .. } => {
            let precision = (brackets.predicted > 0).then(|| brackets.precision());
            let recall = (brackets.gold > 0).then(|| brackets.recall());
            let f1 = (brackets.gold > 0).then(|| brackets.f1());
            score("P", precision).and(score("R", recall)).and(score("F1", f1))
        }
    }
}

fn score(name: &str, percent: Option<f64>) -> StyledText {
    let value = percent.map_or("-".to_owned(), |percent| format!("{percent:.1}"));
    StyledText::of(name, Role::Muted).then(format!(" {value}  "), Role::Title)
}

/// What a reader needs to interpret the scores: the convention, and which sentences they cover.
fn qualifications(summary: &CorpusSummary, adds_size: bool, context: &Context) -> Vec<String> {
    let convention = match summary.scores {
        CorpusScores::Dependency(_) => context.comparison().convention.name(),
        CorpusScores::Phrase { .. } => BracketConvention::Standard.name(),
    };
    let mut parts = vec![format!("{convention} rules")];
    let comparison = context.comparison();
    if comparison.systems().scored().is_some_and(|id| comparison.system(id).is_out_of_date()) {
        parts.push("out of date".to_owned());
    }

    let total = context.exploration.corpus().len();
    let scored = summary.scores.scored_sentences();
    let has_training_data = summary.trained_on.is_notable(total);
    if summary.sentences.len() < total {
        parts.push(format!("{scored} of {total} so far"));
    } else if scored < total {
        parts.push(format!("{scored} of {total} scored"));
    } else if adds_size && !has_training_data {
        parts.push(counted(total, "sentence"));
    }

    if let Some(counts) = summary.scores.counts()
        && counts.missing > 0
    {
        parts.push(format!("{} missing", counts.missing));
    }
    if has_training_data && summary.sentences.len() == total {
        parts.push(format!("{} seen in training", summary.trained_on.sentences));
    }
    parts
}
