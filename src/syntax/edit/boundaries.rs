//! Splits a sentence, and joins two sentences.

use std::cmp::Reverse;

use super::arcs::{UNSPECIFIED_LABEL, is_root_label, root_label, roots, set_arc, store_tree};
use super::comments::{is_boundary, stale_phrase_tree, store_comment};
use super::enhanced::connect_enhanced_graph;
use super::node::NodeId;
use super::renumbering::{empty_nodes_after, renumber};
use super::sentence::key_and_value;
use super::text::{NEW_PARAGRAPH, update_text};
use super::{EditError, EditWarning, EditableSentence, entities};
use crate::syntax::{CHECKED_KEY, Column, PHRASE_TREE_KEY, ROOT, Tree};

/// The comments that stay true of both parts of a sentence.
const SHARED_KEYS: [&str; 5] = ["speaker", "speaker_id", "addressee", "genre", "lang"];

/// UD's label for a clause that stands beside another.
const SIDE_BY_SIDE_LABEL: &str = "parataxis";

/// Whether a comment holds the sentence in another language or script.
fn is_other_text(key: &str) -> bool {
    key.starts_with("text_") || key.starts_with("text[") || key == "translit"
}

/// Splits a sentence before the word at `first_word_of_second`. Each part gets one root.
///
/// The first part keeps the `sent_id`. The second gets that id with `-2`, or with the next number that is not taken.
pub fn split_sentence(
    sentence: &EditableSentence,
    first_word_of_second: usize,
    is_id_taken: impl Fn(&str) -> bool,
) -> Result<([EditableSentence; 2], Vec<EditWarning>), EditError> {
    sentence.check_word(first_word_of_second)?;
    let kept = first_word_of_second - 1;
    if kept == 0 {
        return Err(EditError::SplitAtStart);
    }
    if !sentence.starts_token(first_word_of_second) {
        let token = sentence.token(first_word_of_second);
        return Err(EditError::InMultiwordToken(token.get(Column::Form).to_owned()));
    }
    let mut warnings = Vec::new();
    let mut first = sentence.clone();
    store_tree(&mut first, &tree_in_two_parts(&sentence.tree(), kept), &mut warnings);
    if has_edges_across(&first, kept) {
        warnings.push(EditWarning::DepsRemoved);
    }
    let mut second = EditableSentence {
        comments: Vec::new(),
        words: first.words.split_off(kept),
        multiword_tokens: first.multiword_tokens.extract_if(.., |token| token.first > kept).collect(),
        empty_nodes: first.empty_nodes.extract_if(.., |empty| empty.id.word > kept).collect(),
        unknown_lines: first.unknown_lines.extract_if(.., |(words_before, _)| *words_before >= kept).collect(),
    };
    renumber(&mut first, |id| (id.word <= kept).then_some(id));
    renumber(&mut second, |id| (id.word > kept).then(|| NodeId { word: id.word - kept, ..id }));
    if sentence.has_enhanced_graph() {
        connect_enhanced_graph(&mut first, &mut warnings);
        connect_enhanced_graph(&mut second, &mut warnings);
    }
    if entities::cut(&mut first, &mut second) {
        warnings.push(EditWarning::MentionCut);
    }
    split_comments(&mut first, &mut second, is_id_taken, &mut warnings);
    Ok(([first, second], warnings))
}

/// The tree without arcs between the first `kept` words and the others.
/// A word whose head is in the other part gets its nearest ancestor in its own part, or else that part's root.
fn tree_in_two_parts(old: &Tree, kept: usize) -> Tree {
    let mut tree = old.clone();
    for part in [1..=kept, kept + 1..=old.len()] {
        let mut tops: Vec<usize> = Vec::new();
        for word in part.clone().filter(|&word| old.head(word).is_some_and(|head| head != ROOT)) {
            match old.ancestors(word).find(|above| part.contains(above) && *above != word) {
                Some(ancestor) => tree.attach(ancestor, word),
                None => tops.push(word),
            }
        }
        let old_root = roots(old).find(|root| part.contains(root));
        let size = |top: usize| part.clone().filter(|&word| old.dominates(top, word)).count();
        let largest = tops.iter().copied().max_by_key(|&top| (old.label(top) != "punct", size(top), Reverse(top)));
        let Some(root) = old_root.or(largest) else { continue };
        for top in tops {
            tree.attach(root, top);
        }
        if old_root.is_none() {
            set_arc(&mut tree, root, ROOT, root_label(old));
        }
    }
    tree
}

fn has_edges_across(sentence: &EditableSentence, kept: usize) -> bool {
    sentence.nodes().any(|(id, node)| {
        let mut heads = node.edges().unwrap_or_default().into_iter().map(|edge| edge.head);
        heads.any(|head| head != NodeId::of_word(ROOT) && (head.word > kept) != (id.word > kept))
    })
}

fn split_comments(
    first: &mut EditableSentence,
    second: &mut EditableSentence,
    is_id_taken: impl Fn(&str) -> bool,
    warnings: &mut Vec<EditWarning>,
) {
    if second.token(1).misc(NEW_PARAGRAPH).is_some() {
        second.token_mut(1).set_misc(NEW_PARAGRAPH, None);
        store_comment(second, "newpar", Some(""));
        first.token_mut(first.len()).set_space_after(true);
    }
    for (key, value) in first.comments.iter().map(|comment| key_and_value(comment)) {
        if key == "sent_id" {
            let id = (2..=u32::MAX).map(|number| format!("{value}-{number}")).find(|id| !is_id_taken(id));
            store_comment(second, key, id.as_deref());
        } else if key == "text" || SHARED_KEYS.contains(&key) {
            store_comment(second, key, Some(value));
        } else if is_other_text(key) || key == PHRASE_TREE_KEY {
            warnings.push(EditWarning::StaleComment(key.to_owned()));
        }
    }
    update_text(first);
    update_text(second);
}

/// Joins two sentences. The result has the first one's `sent_id`, and the second one's root depends on the first's.
pub fn join_sentences(
    first: &EditableSentence,
    second: &EditableSentence,
) -> Result<(EditableSentence, Vec<EditWarning>), EditError> {
    if first.is_empty() || second.is_empty() {
        return Err(EditError::NoWords);
    }
    let mut warnings = Vec::new();
    let mut moved = second.clone();
    // Empty nodes before the second sentence's first word come to follow those after the first one's last word.
    let empty_nodes_at_end = empty_nodes_after(first, first.len());
    renumber(&mut moved, |id| {
        let empty = if id.word == ROOT { id.empty + empty_nodes_at_end } else { id.empty };
        Some(NodeId { word: id.word + first.len(), empty })
    });
    let mut joined = first.clone();
    joined.words.append(&mut moved.words);
    joined.multiword_tokens.append(&mut moved.multiword_tokens);
    joined.empty_nodes.append(&mut moved.empty_nodes);
    joined.unknown_lines.extend(second.unknown_lines.iter().map(|(before, line)| (before + first.len(), line.clone())));

    let mut tree = joined.tree();
    if let Some(root) = roots(&first.tree()).next() {
        let label = if is_root_label(first.label(root)) { SIDE_BY_SIDE_LABEL } else { UNSPECIFIED_LABEL };
        for second_root in roots(&second.tree()) {
            set_arc(&mut tree, first.len() + second_root, root, label);
        }
    }
    store_tree(&mut joined, &tree, &mut warnings);
    if joined.has_enhanced_graph() {
        connect_enhanced_graph(&mut joined, &mut warnings);
    }
    join_comments(&mut joined, second, &mut warnings)?;
    Ok((joined, warnings))
}

fn join_comments(
    joined: &mut EditableSentence,
    second: &EditableSentence,
    warnings: &mut Vec<EditWarning>,
) -> Result<(), EditError> {
    let first_word_of_second = joined.len() - second.len() + 1;
    let was_checked = joined.comment(CHECKED_KEY).is_some();
    for comment in &second.comments {
        let (key, value) = key_and_value(comment);
        let dropped = EditWarning::CommentDropped(comment.trim_start_matches(['#', ' ']).to_owned());
        if is_boundary(key, "newdoc") {
            return Err(EditError::NewDocument);
        }
        if is_boundary(key, "newpar") {
            joined.token_mut(first_word_of_second).set_misc(NEW_PARAGRAPH, Some("Yes"));
            if !value.is_empty() {
                warnings.push(dropped);
            }
            continue;
        }
        match joined.comment(key) {
            None => joined.comments.push(comment.clone()),
            Some(own) if is_other_text(key) => store_comment(joined, key, Some(&format!("{own} {value}"))),
            Some(own) if own == value || key == "sent_id" || key == "text" => {}
            Some(_) => warnings.push(dropped),
        }
    }
    if !was_checked || second.comment(CHECKED_KEY).is_none() {
        store_comment(joined, CHECKED_KEY, None);
    }
    update_text(joined);
    warnings.extend(stale_phrase_tree(joined));
    Ok(())
}
