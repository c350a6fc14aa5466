//! Describes the selected word of a dependency tree.

use super::common::{error_kind, indent, mark_symbol, notes, numbered_word, verdict};
use crate::check::consistency::Suspect;
use crate::draw::Role;
use crate::eval::{ErrorKind, Mark};
use crate::explore::{
    Attachment, DependencyAnalysis, MarkedArc, MarkedTree, SentenceAnalysis, SlotHead, SystemId, capable_decoders,
    head_probability_note,
};
use crate::syntax::attributes::differing_parts;
use crate::syntax::{BLANK, Column, ROOT};
use crate::tui::action::Action;
use crate::tui::context::Context;
use crate::tui::keymap::Scope;
use crate::tui::widgets::StyledText;

/// The columns that the summary leaves out, because the drawing shows them.
const DRAWN_COLUMNS: [&str; 3] = ["FORM", "HEAD", "DEPREL"];
/// A longer PP is quoted without its middle.
const MAX_QUOTED_WORDS: usize = 5;

/// The word's number and form.
pub(crate) fn name(context: &Context) -> StyledText {
    match context.exploration.analysis().words.get(context.exploration.slot()) {
        Some(word) => StyledText::of(&word.number, Role::Muted).plain(" ").then(&word.form, Role::Title),
        None => StyledText::default(),
    }
}

/// The paragraphs about the word, and then its filled columns on one line. A projector leaves out the columns.
pub(crate) fn summary(context: &Context) -> Vec<StyledText> {
    let mut paragraphs = word_paragraphs(context, false);
    if paragraphs.is_empty() || context.settings.is_presenting {
        return paragraphs;
    }
    let mut fields = Vec::new();
    for (name, value) in columns(context) {
        if value != BLANK && !DRAWN_COLUMNS.contains(&name) {
            fields.push(StyledText::of(format!("{}\u{a0}", name.to_lowercase()), Role::Muted).plain(value));
        }
    }
    fields.extend(predicted_columns(context));
    paragraphs.push(indent().and(StyledText::joined(fields, "  ")));
    paragraphs
}

/// The paragraphs about the word, and then every column on a line of its own.
pub(crate) fn details(context: &Context) -> Vec<StyledText> {
    let mut paragraphs = word_paragraphs(context, true);
    if let Some(what_if) = context.exploration.analysis().what_if() {
        paragraphs.push(StyledText::of(format!("With your overrides, {}.", what_if.consequences()), Role::Plain));
    }
    paragraphs.push(StyledText::default());
    for (name, value) in columns(context) {
        paragraphs.push(StyledText::of(name, Role::Muted).padded(8).hanging().plain(value));
    }
    paragraphs.extend(predicted_columns(context));
    paragraphs
}

/// The word's heads, the sentence's notes, the sites of a nearby ambiguous PP, and the arcs that
/// the word's arc crosses.
fn word_paragraphs(context: &Context, is_detailed: bool) -> Vec<StyledText> {
    let analysis = context.exploration.analysis();
    let slot = context.exploration.slot();
    let Some(dependencies) = analysis.dependencies() else { return Vec::new() };
    if slot >= analysis.words.len() {
        return Vec::new();
    }
    let mut paragraphs = vec![heads(dependencies, slot, is_detailed, context)];
    paragraphs.extend(dependencies.trees.iter().filter_map(|tree| changed_columns(tree, slot, context)));
    paragraphs.extend(context.selected_suspects().iter().map(|suspect| suspicion(suspect, context)));
    paragraphs.extend(notes(context));
    if let Some(attachment) = analysis.attachment_near(slot) {
        paragraphs.extend(attachment_sites(attachment, context));
    }
    paragraphs.extend(dependencies.trees.iter().filter_map(|tree| crossings(analysis, tree, slot)));
    paragraphs
}

/// The name and value of each of the word's CoNLL-U columns.
fn columns(context: &Context) -> Vec<(&'static str, String)> {
    let (Some(sentence), Some(word)) = (context.exploration.sentence(), context.selected_word()) else {
        return Vec::new();
    };
    let mut columns = Vec::new();
    for column in Column::ALL {
        if column == Column::Deprel {
            columns.push(("HEAD", sentence.head(word).map_or(BLANK.to_owned(), |head| head.to_string())));
        }
        columns.push((column.name(), sentence.field(column, word).to_owned()));
    }
    columns
}

/// The parts of speech and the lemmas that the predictions give the word, where they differ from the corpus's.
fn predicted_columns(context: &Context) -> Vec<StyledText> {
    let mut texts = predicted_values(context, Column::Upos, "tagged\u{a0}as\u{a0}", |arc| arc.upos.as_deref());
    texts.extend(predicted_values(context, Column::Lemma, "lemmatized\u{a0}as\u{a0}", |arc| arc.lemma.as_deref()));
    texts
}

/// Each prediction for one column of the word that differs from the corpus's, after an introduction.
fn predicted_values(
    context: &Context,
    column: Column,
    introduction: &str,
    value_of: fn(&MarkedArc) -> Option<&str>,
) -> Vec<StyledText> {
    let Some(dependencies) = context.exploration.analysis().dependencies() else { return Vec::new() };
    let gold = match (context.exploration.sentence(), context.selected_word()) {
        (Some(sentence), Some(word)) => sentence.field(column, word),
        _ => BLANK,
    };
    let role = if gold == BLANK { Role::Plain } else { Role::WrongLabel };
    let slot = context.exploration.slot();
    // A column that is marked as changed has a paragraph of its own.
    let arcs = dependencies.trees.iter().filter_map(|tree| tree.arcs.get(slot));
    let values = arcs.filter(|arc| !arc.changed_columns.contains(&column)).filter_map(value_of);
    let mut differing: Vec<&str> = values.filter(|&value| value != gold && value != BLANK).collect();
    differing.dedup();
    differing.into_iter().map(|value| StyledText::of(introduction, Role::Muted).then(value, role)).collect()
}

/// Whether the word is right, and its head and kind of error in each tree.
fn heads(dependencies: &DependencyAnalysis, slot: usize, is_detailed: bool, context: &Context) -> StyledText {
    // An ambiguous PP's sites have percentages of their own, which do not depend on the decoder's choice.
    let is_ambiguous = dependencies.marks(slot).any(|mark| mark == Mark::AmbiguousPp);
    let mut heads: Vec<StyledText> = hidden_gold_head(context).into_iter().collect();
    for tree in &dependencies.trees {
        let arc = &tree.arcs[slot];
        let title = StyledText::of(format!("{}: ", short_title(tree, context)), Role::Muted);
        let mut head = title.and(describe_head(context.exploration.analysis(), arc));
        if !is_ambiguous && let Some(probability) = arc.confidence {
            head = head.muted(format!(", {:.0}%\u{a0}sure", 100.0 * probability));
        }
        if let Some(kind) = arc.error_kind
            && (is_detailed || !is_evident(kind, arc, is_ambiguous))
        {
            head = head.and(error_kind(kind.name()));
        }
        heads.push(head);
    }
    let error = dependencies.marks(slot).find(|&mark| mark.is_error() || mark == Mark::Changed);
    verdict(error, dependencies.is_scored(slot)).and(StyledText::joined(heads, "   "))
}

/// Whether the summary says as much as the kind's name does, in its verdict, the arc's head or the sites of a PP.
fn is_evident(kind: ErrorKind, arc: &MarkedArc, is_ambiguous_pp: bool) -> bool {
    match kind {
        ErrorKind::LabelOnly | ErrorKind::NoHead | ErrorKind::OtherWrongHead => true,
        ErrorKind::SplitDifferently => arc.upos.is_none(),
        ErrorKind::PpAttachment => is_ambiguous_pp,
        _ => false,
    }
}

/// The corpus's value and a file's value in each column that the file has changed.
fn changed_columns(tree: &MarkedTree, slot: usize, context: &Context) -> Option<StyledText> {
    let sentence = context.exploration.sentence()?;
    let word = context.selected_word()?;
    let mut changes = Vec::new();
    for (column, value) in tree.arcs.get(slot)?.changed_values() {
        let (old, new) = differing_parts(column, sentence.field(column, word), value);
        let name = StyledText::of(format!("{}\u{a0}", column.name().to_lowercase()), Role::Muted);
        changes.push(name.plain(old).muted(" → ").then(new, Role::of_mark(Mark::Changed)));
    }
    let title = StyledText::of(format!("{}: ", tree.title), Role::Muted);
    (!changes.is_empty()).then(|| mark_symbol(Mark::Changed).and(title).and(StyledText::joined(changes, "   ")))
}

/// What the list of suspected errors says about the word.
fn suspicion(suspect: &Suspect, context: &Context) -> StyledText {
    let symbol = StyledText::of("▲ ", Role::WrongLabel).hanging();
    let doubt =
        symbol.plain("expected ").then(&suspect.expected, Role::Title).plain(format!(": {}   ", suspect.reason));
    doubt.then(context.key(Action::NotAnError), Role::Accent).muted("\u{a0}not\u{a0}an\u{a0}error")
}

/// A tree's title without its scorer, which the drawing names. The scorer stays if both trees have the same decoder.
fn short_title(tree: &MarkedTree, context: &Context) -> String {
    let comparison = context.comparison();
    let has_one_decoder = comparison.right.is_some_and(|right| right.decoder() == comparison.left.decoder());
    match comparison.shown_ids().find(|&id| comparison.system_name(id) == tree.title) {
        Some(id) if !has_one_decoder => comparison.systems().short_name(id).to_owned(),
        // A line must not break between a decoder and its scorer.
        _ => tree.title.replace(" (", "\u{a0}("),
    }
}

/// The word's gold head, if two systems are shown and gold is not.
fn hidden_gold_head(context: &Context) -> Option<StyledText> {
    let analysis = context.exploration.analysis();
    if analysis.systems.contains(&SystemId::Gold) {
        return None;
    }
    let sentence = context.exploration.sentence()?;
    let word = context.selected_word()?;
    let label = StyledText::of("gold: ", Role::Muted).then(sentence.label(word), Role::Title);
    Some(match sentence.head(word)? {
        ROOT => label,
        head => label.plain(" of ").and(numbered_word(analysis, analysis.slot_of(head))),
    })
}

fn describe_head(analysis: &SentenceAnalysis, arc: &MarkedArc) -> StyledText {
    if arc.upos.is_none() {
        return StyledText::of("splits the text differently", Role::Plain);
    }
    let label = StyledText::of(if arc.label.is_empty() { "dependent" } else { &arc.label }, Role::Title);
    match arc.head {
        SlotHead::Word(head) => label.plain(" of ").and(numbered_word(analysis, head)),
        SlotHead::Root if arc.label == "root" => label,
        SlotHead::Root => label.plain(" at the root"),
        SlotHead::Elsewhere => label.plain(" of a word in another sentence"),
        SlotHead::Missing => StyledText::of("no head", Role::Plain),
    }
}

/// The words that a PP can attach to, with their probabilities if the model gives any.
fn attachment_sites(attachment: &Attachment, context: &Context) -> Vec<StyledText> {
    let analysis = context.exploration.analysis();
    let form = |slot: usize| analysis.words[slot].form.as_str();
    let slots = attachment.phrase.clone().filter(|&slot| analysis.gold_word(slot).is_some());
    let mut words: Vec<&str> = slots.map(form).collect();
    if words.len() > MAX_QUOTED_WORDS {
        words.splice(MAX_QUOTED_WORDS - 2..words.len() - 1, ["…"]);
    }
    let introduction = mark_symbol(Mark::AmbiguousPp).plain(format!("“{}” can attach to   ", words.join(" ")));

    let mut sites = Vec::new();
    for (index, &slot) in attachment.sites.iter().enumerate() {
        let badge = StyledText::of(Attachment::badge(index), Role::Ambiguous.strong());
        let mut site = badge.plain(format!("\u{a0}{}", form(slot)));
        if let Some(probability) = attachment.probabilities.as_ref().and_then(|all| all.get(index)) {
            site = site.then(format!("\u{a0}{:.0}%", 100.0 * probability), Role::Ambiguous);
        }
        sites.push(site);
    }
    let sites = StyledText::joined(sites, "   ");

    let advice = readings_advice(context);
    if attachment.probabilities.is_none() {
        return vec![introduction.and(StyledText::joined([sites, advice], "   "))];
    }
    let note = StyledText::of(head_probability_note(context.comparison()), Role::Muted);
    vec![introduction.and(sites), indent().and(StyledText::joined([note, advice], "   "))]
}

/// The key that shows each reading of a PP, if some decoder can keep a fixed head.
fn readings_advice(context: &Context) -> StyledText {
    if context.scope == Scope::Editing
        || capable_decoders(context.comparison(), |abilities| abilities.fixed_heads).is_empty()
    {
        return StyledText::default();
    }
    StyledText::of(context.key(Action::PpReadings), Role::Accent).muted("\u{a0}readings")
}

/// The arcs that the word's arc crosses in one tree, if it is non-projective there.
fn crossings(analysis: &SentenceAnalysis, tree: &MarkedTree, slot: usize) -> Option<StyledText> {
    if !tree.arcs[slot].marks.contains(&Mark::NonProjective) {
        return None;
    }
    let form = |slot: usize| &analysis.words[slot].form;
    let describe_arc = |dependent: usize| match tree.arcs[dependent].head_slot() {
        Some(head) => StyledText::of(format!("{}\u{a0}→\u{a0}{}", form(head), form(dependent)), Role::Plain),
        None => StyledText::of("the root ", Role::Plain).and(numbered_word(analysis, dependent)),
    };
    let crossed = tree.crossing_arcs(slot);
    let start = mark_symbol(Mark::NonProjective).muted(format!("{}: ", tree.title));
    if crossed.is_empty() {
        return Some(start.plain("passes over a word that its head does not dominate"));
    }
    Some(start.plain("crosses ").and(StyledText::joined(crossed.into_iter().map(describe_arc), ", ")))
}
