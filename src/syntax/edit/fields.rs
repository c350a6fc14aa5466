//! Sets the columns of a word, and checks the text that a user gives for them.

use super::arcs::relabel;
use super::enhanced::set_deps;
use super::node::SPACE_AFTER;
use super::{EditError, EditWarning, EditableSentence};
use crate::syntax::{BLANK, Column, attributes, composed};

/// Refuses text that would not stay within one cell of one line.
pub(super) fn check_characters(text: &str) -> Result<(), EditError> {
    let is_refused = |character: char| character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
    if text.contains(is_refused) { Err(EditError::ControlCharacter) } else { Ok(()) }
}

/// A value as CoNLL-U wants it in a column: composed, without extra spaces, and `_` if it is empty.
pub(super) fn cleaned(column: Column, value: &str) -> Result<String, EditError> {
    check_characters(value)?;
    let mut characters: Vec<char> = composed(value.trim()).chars().collect();
    characters.dedup_by(|next, previous| next.is_whitespace() && previous.is_whitespace());
    let value: String = characters.into_iter().collect();
    match column {
        Column::Form if value.is_empty() => Err(EditError::EmptyForm),
        _ if value.is_empty() => Ok(BLANK.to_owned()),
        Column::Form | Column::Lemma => Ok(value),
        Column::Misc => Ok(attributes::joined(&attributes::items(&value).map(str::trim).collect::<Vec<&str>>())),
        _ if value.contains(char::is_whitespace) => Err(EditError::Space(column.name())),
        _ => Ok(value),
    }
}

fn is_feature(item: &str) -> bool {
    item.split_once('=').is_some_and(|(name, values)| !name.is_empty() && !values.split(',').any(str::is_empty))
}

pub(super) fn set_field(
    sentence: &mut EditableSentence,
    word: usize,
    column: Column,
    value: &str,
    warnings: &mut Vec<EditWarning>,
) -> Result<(), EditError> {
    sentence.check_word(word)?;
    let value = cleaned(column, value)?;
    match column {
        Column::Deprel => relabel(sentence, word, &value, warnings)?,
        Column::Deps => set_deps(sentence, word, &value)?,
        Column::Feats => {
            let features = checked_features(sentence, &value)?;
            sentence.words[word - 1].set(column, features);
        }
        Column::Misc => set_misc(sentence, word, &value)?,
        Column::Form | Column::Lemma | Column::Upos | Column::Xpos => sentence.words[word - 1].set(column, value),
    }
    Ok(())
}

/// Features, sorted. Features without names are accepted where the sentence has such already, as in CoNLL-X.
pub(super) fn checked_features(sentence: &EditableSentence, features: &str) -> Result<String, EditError> {
    let mut present = sentence.words.iter().flat_map(|node| attributes::items(node.get(Column::Feats)));
    match attributes::items(features).find(|item| !is_feature(item)) {
        Some(item) if present.all(is_feature) => Err(EditError::NotFeature(item.to_owned())),
        _ => Ok(attributes::sorted_features(features)),
    }
}

/// Sets a word's MISC. In a multiword token, `SpaceAfter` belongs to the token.
fn set_misc(sentence: &mut EditableSentence, word: usize, misc: &str) -> Result<(), EditError> {
    let index = sentence.multiword_index(word);
    let node = &mut sentence.words[word - 1];
    node.set(Column::Misc, misc);
    if let Some(token) = index.map(|index| &mut sentence.multiword_tokens[index]) {
        if word != token.last && node.misc(SPACE_AFTER).is_some() {
            return Err(EditError::SpaceInsideToken);
        }
        node.move_misc(&[SPACE_AFTER], &mut token.node);
    }
    Ok(())
}
