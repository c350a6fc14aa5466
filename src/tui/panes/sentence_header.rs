//! What is above a drawing: the sentence's number, its score, the system that parsed it, and its text.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::draw::{Layout, Role};
use crate::eval::{Metric, TagSource};
use crate::explore::SystemId;
use crate::parsers::GRAMMAR_SECTION;
use crate::tui::context::Context;
use crate::tui::widgets::StyledText;

const SEPARATOR: &str = " · ";
const MAX_FILE_NAME_WIDTH: usize = 20;

/// An id is left out if fewer of its characters than this have room.
const MIN_ID_LENGTH: usize = 4;

/// The columns of a rule that are not its two texts, on top of the margins of the text under it.
const RULE_MARGINS: usize = 5;

/// The sentence's number, and the end of its id.
pub(crate) fn place(context: &Context) -> StyledText {
    place_within(usize::MAX, context)
}

/// The sentence's number, and as much of the end of its id as fits into `width`.
fn place_within(width: usize, context: &Context) -> StyledText {
    let Some(sentence) = context.exploration.sentence() else { return StyledText::default() };
    let more = if context.is_loading() { "+" } else { "" };
    let number = StyledText::of(format!("{}/{}{more}", sentence.index() + 1, sentence.corpus().len()), Role::Title);
    // The id follows a space and an ellipsis.
    let room_for_id = width.saturating_sub(number.width() + 2);
    if context.comparison().files().is_plain_text() || room_for_id < MIN_ID_LENGTH {
        return number;
    }

    let id = sentence.id().unwrap_or_default();
    let max_length = usize::from(context.window.width / 3).saturating_sub(12).clamp(MIN_ID_LENGTH, room_for_id);
    let id = match id.grapheme_indices(true).rev().nth(max_length) {
        Some((start, last_hidden)) => format!("…{}", &id[start + last_hidden.len()..]),
        None => id.to_owned(),
    };
    StyledText::joined([number, StyledText::of(id, Role::Muted)], " ")
}

/// The sentence's number and id, and how much of its gold tree the prediction has.
///
/// The id gives way, so that both fit beside the [`drawn_system`] on a page whose text is `width` wide.
pub(crate) fn place_and_score(width: usize, context: &Context) -> StyledText {
    let score = score(context);
    let taken = score.width() + SEPARATOR.chars().count() + drawn_system(context).width() + RULE_MARGINS;
    StyledText::joined([place_within(width.saturating_sub(taken), context), score], SEPARATOR)
}

fn score(context: &Context) -> StyledText {
    let analysis = context.exploration.analysis();
    let styled =
        |text: String, is_perfect: bool| StyledText::of(text, if is_perfect { Role::Good } else { Role::Plain });
    if let Some(brackets) = analysis.phrases().and_then(|phrases| phrases.overlap) {
        let is_perfect = 2 * brackets.matched == brackets.gold + brackets.predicted;
        return styled(format!("{}/{} brackets found", brackets.matched, brackets.gold), is_perfect);
    }
    let Some(counts) = analysis.counts() else { return StyledText::default() };
    for (metric, meaning) in [(Metric::Las, "right"), (Metric::Uas, "heads right")] {
        let words = counts[metric];
        if !words.is_empty() {
            return styled(format!("{}/{} {meaning}", words.correct, words.gold), words.correct == words.gold);
        }
    }
    StyledText::default()
}

/// The decoder that the stepper runs, and what it was given.
pub(crate) fn stepped_system(context: &Context) -> StyledText {
    let comparison = context.comparison();
    let name = system_name(comparison.active_decoder_id().or(comparison.right), context);
    StyledText::joined([name, system_input(context)], SEPARATOR)
}

/// The system on the right and what it was given, with what a reader needs to know about the trees that are drawn.
pub(crate) fn drawn_system(context: &Context) -> StyledText {
    let comparison = context.comparison();
    // The sentence's score stands beside this name, so gold on the right gives way to the system on the left.
    let mut name = system_name(comparison.right.and(comparison.systems().scored()).or(comparison.right), context);
    // A line of words may scroll the titles of its two trees out of view.
    let is_below_gold = context.settings.layout == Some(Layout::Line)
        && !comparison.shows_phrases()
        && context.exploration.analysis().systems.len() == 2;
    if is_below_gold && comparison.right == comparison.systems().scored() {
        name = name.muted(" below");
    }
    let conversion = StyledText::of(
        if comparison.tree_kinds().shows_converted_trees() { "Stanford heads" } else { "" },
        Role::Plain,
    );
    StyledText::joined([name, system_input(context), conversion], SEPARATOR)
}

fn system_name(system: Option<SystemId>, context: &Context) -> StyledText {
    let comparison = context.comparison();
    match system {
        Some(source @ (SystemId::File(_) | SystemId::Outside(_))) => {
            StyledText::of(comparison.system_name(source), Role::Plain).elided(MAX_FILE_NAME_WIDTH)
        }
        Some(source) => StyledText::of(comparison.system_name(source), Role::Plain),
        None => StyledText::default(),
    }
}

/// The tags or the grammar that the system used, and whether it was trained on this sentence.
fn system_input(context: &Context) -> StyledText {
    let comparison = context.comparison();
    let uses_model = comparison.decoder().is_some() && comparison.files().scores.is_none();
    let Some(sentence) = context.exploration.sentence() else { return StyledText::default() };
    if let Some(outside @ SystemId::Outside(_)) = comparison.right {
        let tags = comparison.system(outside).tags_used(sentence, comparison.tags);
        return StyledText::of(format!("{} tags", tags.name()), Role::Plain);
    }
    if !uses_model {
        return prediction_file_tags(context).unwrap_or_default();
    }
    let input = if comparison.model().has(GRAMMAR_SECTION) {
        StyledText::of(comparison.open_model().name(), Role::Plain).elided(24)
    } else {
        StyledText::of(format!("{} tags", comparison.parsers().tags_for(sentence).name()), Role::Plain)
    };
    let warning = if comparison.parsers().were_trained_on(sentence) { "seen in training" } else { "" };
    StyledText::joined([input, StyledText::of(warning, Role::WrongLabel)], SEPARATOR)
}

/// Whether the prediction file on the right has gold's tags, if that can be told.
fn prediction_file_tags(context: &Context) -> Option<StyledText> {
    let comparison = context.comparison();
    let Some(SystemId::File(index)) = comparison.right else { return None };
    if comparison.tree_kinds().has_phrases() {
        return None;
    }
    let predicted = &comparison.files().systems.get(index)?.treebank.corpus;
    let counts = context.exploration.corpus_summary()?.scores.counts()?;
    match TagSource::of(context.exploration.corpus(), predicted, counts) {
        TagSource::Unknown => None,
        source => Some(StyledText::of(format!("tags {}", source.name()), Role::Plain)),
    }
}

/// The sentence as running text, with the `selected` words and any matches highlighted.
///
/// If it takes more than `rows` lines, only those around the first selected word are returned.
pub(crate) fn text(selected: Range<usize>, width: usize, rows: usize, context: &Context) -> Vec<StyledText> {
    let text = highlighted_text(selected, context);
    let mut lines = text.wrapped(width);
    if lines.len() > rows {
        lines = excerpt(&text, width, rows);
    }
    if text.is_right_to_left() && context.settings.theme.reorders() {
        lines = lines.into_iter().map(|line| line.flush_right(width)).collect();
    }
    lines
}

fn highlighted_text(selected: Range<usize>, context: &Context) -> StyledText {
    let mut text = StyledText::default();
    let Some(sentence) = context.exploration.sentence() else { return text };
    let mut matched = context.highlights().words;
    matched.sort_unstable();
    for token in sentence.tokens() {
        let style = if token.words.clone().any(|word| selected.contains(&word)) {
            Role::Accent.strong()
        } else if token.words.clone().any(|word| matched.binary_search(&word).is_ok()) {
            Role::Match.into()
        } else {
            Role::Plain.into()
        };
        text = text.then(token.form, style).plain(if token.space_after { " " } else { "" });
    }
    text.running()
}

/// The `rows` lines that end with the selected word's line, with an ellipsis wherever text is left out.
fn excerpt(text: &StyledText, width: usize, rows: usize) -> Vec<StyledText> {
    let lines = text.wrapped(width.saturating_sub("…  …".chars().count()));
    let selected_line = lines.iter().position(|line| line.has(Role::Accent)).unwrap_or(0);
    let first = (selected_line + 1).saturating_sub(rows);
    let is_cut_at_end = first + rows < lines.len();

    let mut shown: Vec<StyledText> = lines.into_iter().skip(first).take(rows).collect();
    if first > 0
        && let Some(line) = shown.first_mut()
    {
        *line = StyledText::of("… ", Role::Muted).and(std::mem::take(line));
    }
    if is_cut_at_end && let Some(line) = shown.last_mut() {
        *line = std::mem::take(line).muted(" …");
    }
    shown
}
