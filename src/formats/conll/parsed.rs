//! Writes a sentence as CoNLL-U with a parser's annotation in place of its own.

use std::borrow::Cow;
use std::sync::Arc;

use compact_str::CompactString;

use super::metadata::{RANK, comment_key, ranked_id};
use super::writer::{has_projective_head, write_lines, write_row};
use crate::formats::columns::join_misc;
use crate::syntax::{BLANK, Column, NonWordLine, PHRASE_TREE_KEY, Row, Sentence, Tag, Tree};

/// The start of the item in MISC that gives the probability that a word's head is right.
const CONFIDENCE: &str = "HeadConfidence=";

/// The key of the comment that says how far a tree of a k-best list scores below the best.
const BEHIND_BEST: &str = "behind_best";

/// What a parser adds to a sentence. In the slices, word 1 is at index 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Annotation<'a> {
    /// The parser's tree.
    pub(crate) tree: &'a Tree,
    /// The parser's tags, if it predicted them.
    pub(crate) tags: Option<&'a [Arc<Tag>]>,
    /// The parser's lemmas, if they replace the sentence's own.
    pub(crate) lemmas: Option<&'a [CompactString]>,
    /// For each word, the probability that its head is right.
    pub(crate) confidence: Option<&'a [f32]>,
}

/// Options for [`write_parsed_with`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ParsedOptions {
    /// Whether LEMMA stays even though the tags are predicted.
    pub(crate) keep_lemmas: bool,
    /// The tree's rank in a k-best list, from 1. Each tree after the first gets a `sent_id` of its own.
    pub(crate) rank: Option<usize>,
}

/// Appends a sentence in CoNLL-U with a parser's annotation.
///
/// The enhanced graph, a phrase tree and any confidences described the old tree, so they are dropped.
/// If the tags are predicted, the sentence's lemmas are dropped too, or a scorer would credit the parser with them.
pub(crate) fn write_parsed(out: &mut String, sentence: Sentence<'_>, annotation: Annotation<'_>) {
    write_parsed_with(out, sentence, annotation, ParsedOptions::default());
}

/// Appends a sentence as [`write_parsed`] does, with options.
pub(crate) fn write_parsed_with(
    out: &mut String,
    sentence: Sentence<'_>,
    annotation: Annotation<'_>,
    options: ParsedOptions,
) {
    // A rank without a score beside it is the user's own comment, and not part of an earlier k-best list.
    let has_old_rank = sentence.comment(BEHIND_BEST).is_some();
    let rank = options.rank.unwrap_or(1);
    let write_other = |out: &mut String, line: NonWordLine<'_>| match comment_key(line.text) {
        // These lines described the old tree.
        None if line.is_empty_node() => {}
        Some(PHRASE_TREE_KEY | BEHIND_BEST) => {}
        Some(RANK) if has_old_rank => {}
        // Only the first tree of a list opens a document or a paragraph.
        Some("newdoc" | "newdoc id" | "newpar" | "newpar id") if rank > 1 => {}
        Some("sent_id") if rank > 1 => out.extend([&ranked_id(line.text.trim_end(), rank), "\n"]),
        _ => out.extend([line.text, "\n"]),
    };
    write_lines(out, sentence, write_other, |out, word| write_word(out, sentence.row(word), word, annotation, options));
}

fn write_word(out: &mut String, old: Row<'_>, word: usize, annotation: Annotation<'_>, options: ParsedOptions) {
    let old_misc = if has_projective_head(&old) { BLANK } else { old.get(Column::Misc) };
    let confidence = annotation.confidence.and_then(|confidences| confidences.get(word - 1));
    let misc = with_confidence(old_misc, confidence);
    let mut row = Row { head: annotation.tree.head(word), ..old }
        .with(Column::Deprel, annotation.tree.label(word))
        .with(Column::Deps, BLANK)
        .with(Column::Misc, &misc);
    if let Some(tag) = annotation.tags.and_then(|tags| tags.get(word - 1)) {
        row = row.with(Column::Upos, &tag.upos).with(Column::Xpos, &tag.xpos).with(Column::Feats, &tag.feats);
        if !options.keep_lemmas {
            row = row.with(Column::Lemma, BLANK);
        }
    }
    if let Some(lemma) = annotation.lemmas.and_then(|lemmas| lemmas.get(word - 1)) {
        row = row.with(Column::Lemma, lemma);
    }
    write_row(out, word, &row);
}

/// A MISC field without any old confidence, and with the new one first if there is one.
fn with_confidence<'a>(misc: &'a str, confidence: Option<&f32>) -> Cow<'a, str> {
    if confidence.is_none() && (misc.len() < CONFIDENCE.len() || !misc.contains(CONFIDENCE)) {
        return misc.into();
    }
    let new = confidence.map(|probability| format!("{CONFIDENCE}{probability:.3}"));
    let kept = misc.split('|').filter(|&item| item != BLANK && !item.starts_with(CONFIDENCE));
    let items: Vec<&str> = new.as_deref().into_iter().chain(kept).collect();
    join_misc(&items).into()
}
