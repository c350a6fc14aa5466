//! Keeps the `text` comment and the tokens' `SpaceAfter` in agreement.

use super::comments::store_comment;
use super::node::{Node, SPACE_AFTER, SPACES_AFTER};
use super::{EditError, EditableSentence};
use crate::syntax::{Column, composed};

/// The attribute of the first token of a paragraph that begins inside a sentence.
pub(super) const NEW_PARAGRAPH: &str = "NewPar";

/// The attributes of MISC that describe the gap before a token.
pub(super) const BEFORE_TOKEN: [&str; 2] = ["SpacesBefore", NEW_PARAGRAPH];

/// The attributes of MISC that describe the gap after a token.
pub(super) const AFTER_TOKEN: [&str; 3] = [SPACE_AFTER, SPACES_AFTER, "CorrectSpaceAfter"];

/// For each form, whether a space follows it in `text`. Nothing is returned unless the forms spell the text.
pub(super) fn spaces_in<'a>(text: &str, forms: impl Iterator<Item = &'a str>) -> Option<Vec<bool>> {
    let text = composed(text);
    let mut rest: &str = &text;
    let mut spaces = Vec::new();
    for form in forms {
        rest = rest.trim_start().strip_prefix(&*composed(form))?;
        spaces.push(rest.starts_with(char::is_whitespace));
    }
    rest.is_empty().then_some(spaces)
}

/// Sets the gaps between words that replace one token. They get spaces unless they spell the token without.
pub(super) fn space_like(token: &str, words: &mut [Node]) {
    let spaces = spaces_in(token, words.iter().map(|node| node.get(Column::Form)));
    let gaps = words.len().saturating_sub(1);
    for (index, node) in words.iter_mut().enumerate().take(gaps) {
        node.set_space_after(spaces.as_ref().is_none_or(|spaces| spaces[index]));
    }
}

/// Writes the tokens' text to the `text` comment, if there is one.
pub(super) fn update_text(sentence: &mut EditableSentence) {
    if sentence.comment("text").is_some() {
        store_comment(sentence, "text", Some(&sentence.text()));
    }
}

/// Sets `SpaceAfter` of every token but the last, so that the tokens spell `text`.
pub(super) fn take_spaces_from(sentence: &mut EditableSentence, text: &str) -> Result<(), EditError> {
    let mut starts = sentence.token_starts();
    let forms = starts.iter().map(|&word| sentence.token(word).get(Column::Form));
    let spaces = spaces_in(text, forms).ok_or(EditError::TextMismatch)?;
    starts.pop();
    for (word, has_space) in starts.into_iter().zip(spaces) {
        sentence.token_mut(word).set_space_after(has_space);
    }
    Ok(())
}
