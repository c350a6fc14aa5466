//! Sets and removes the comments of a sentence.

use super::fields::check_characters;
use super::sentence::key_and_value;
use super::text::take_spaces_from;
use super::{EditError, EditWarning, EditableSentence};
use crate::syntax::{PHRASE_TREE_KEY, composed};

/// The comments that UD requires of every sentence.
const REQUIRED: [&str; 2] = ["sent_id", "text"];

/// Whether a key is `boundary`, such as `newpar`, alone or with `id` after it.
pub(super) fn is_boundary(key: &str, boundary: &str) -> bool {
    key.strip_prefix(boundary).is_some_and(|rest| matches!(rest.trim_start(), "" | "id"))
}

/// Where a comment belongs: a document opens before a paragraph, and a paragraph before a sentence.
fn rank(key: &str) -> usize {
    ["newdoc", "newpar"].iter().position(|boundary| is_boundary(key, boundary)).unwrap_or(2)
}

pub(super) fn set_metadata(sentence: &mut EditableSentence, key: &str, value: Option<&str>) -> Result<(), EditError> {
    check_characters(key)?;
    check_characters(value.unwrap_or_default())?;
    if key.trim().is_empty() || key.contains('=') {
        return Err(EditError::CommentKey);
    }
    let before = sentence.clone();
    let value = value.map(|value| composed(value.trim()));
    store_comment(sentence, &composed(key.trim()), value.as_deref());
    follow_comments(sentence, &before)
}

/// Sets or removes a comment without any check. `newpar` and `newpar id` are one comment.
pub(super) fn store_comment(sentence: &mut EditableSentence, key: &str, value: Option<&str>) {
    let is_same = |comment: &String| {
        let (other, _) = key_and_value(comment);
        other == key || (rank(key) < 2 && rank(other) == rank(key))
    };
    let old_place = sentence.comments.iter().position(is_same);
    sentence.comments.retain(|comment| !is_same(comment));
    let line = match value {
        None => return,
        Some("") => format!("# {key}"),
        Some(value) => format!("# {key} = {value}"),
    };
    let is_later = |comment: &String| rank(key_and_value(comment).0) > rank(key);
    let place = old_place.or_else(|| sentence.comments.iter().position(is_later));
    sentence.comments.insert(place.unwrap_or(sentence.comments.len()), line);
}

/// Checks the required comments that have changed, and makes the tokens follow a new text.
fn follow_comments(sentence: &mut EditableSentence, before: &EditableSentence) -> Result<(), EditError> {
    for key in REQUIRED {
        if sentence.comment_values(key).eq(before.comment_values(key)) {
            continue;
        }
        let values: Vec<String> = sentence.comment_values(key).map(str::to_owned).collect();
        match &values[..] {
            [value] if value.is_empty() => return Err(EditError::RequiredComment(key)),
            [text] if key == "text" => take_spaces_from(sentence, text)?,
            [id] if id.contains(char::is_whitespace) => return Err(EditError::Space(key)),
            [_] => {}
            _ => return Err(EditError::RequiredComment(key)),
        }
    }
    Ok(())
}

/// The warning for a sentence with a phrase tree, after its words have changed.
pub(super) fn stale_phrase_tree(sentence: &EditableSentence) -> Option<EditWarning> {
    sentence.comment(PHRASE_TREE_KEY).map(|_| EditWarning::StaleComment(PHRASE_TREE_KEY.to_owned()))
}
