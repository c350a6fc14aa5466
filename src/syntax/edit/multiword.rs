//! Makes, changes and removes multiword tokens. What MISC says about the gaps around one belongs on its own line.

use super::fields::{checked_features, cleaned};
use super::node::{MultiwordToken, Node};
use super::text::{AFTER_TOKEN, BEFORE_TOKEN, space_like};
use super::words::split_word;
use super::{EditError, EditableSentence};
use crate::syntax::{Column, attributes};

pub(super) fn split_into_multiword_token(
    sentence: &mut EditableSentence,
    word: usize,
    forms: &[String],
) -> Result<(), EditError> {
    let form = sentence.form(word).to_owned();
    split_word(sentence, word, forms)?;
    if sentence.multiword_index(word).is_some() {
        // The word was part of a multiword token already, which now holds the new words too.
        return Ok(());
    }
    add_multiword_token(sentence, word, word + forms.len() - 1, &form)
}

/// Adds a multiword token, which replaces any that lie wholly within it.
pub(super) fn add_multiword_token(
    sentence: &mut EditableSentence,
    first: usize,
    last: usize,
    form: &str,
) -> Result<(), EditError> {
    sentence.check_word(first)?;
    sentence.check_word(last)?;
    if first >= last {
        return Err(EditError::TooFewWords);
    }
    if let Some(inside) = [first, last + 1].into_iter().find(|&word| !sentence.starts_token(word)) {
        return Err(EditError::InMultiwordToken(sentence.token(inside).get(Column::Form).to_owned()));
    }
    let tokens = (first..=last).filter(|&word| sentence.starts_token(word));
    let written_together: String = tokens.map(|word| sentence.token(word).get(Column::Form)).collect();
    let mut node = Node::of_form(&token_form(if form.trim().is_empty() { &written_together } else { form })?);
    sentence.token_mut(first).move_misc(&BEFORE_TOKEN, &mut node);
    sentence.token_mut(last).move_misc(&AFTER_TOKEN, &mut node);
    for word in &mut sentence.words[first - 1..last] {
        for name in BEFORE_TOKEN.iter().chain(&AFTER_TOKEN) {
            word.set_misc(name, None);
        }
    }
    sentence.multiword_tokens.retain(|token| !(first..=last).contains(&token.first));
    let place = sentence.multiword_tokens.partition_point(|token| token.first < first);
    sentence.multiword_tokens.insert(place, MultiwordToken { first, last, node });
    Ok(())
}

pub(super) fn remove_multiword_token(sentence: &mut EditableSentence, word: usize) -> Result<(), EditError> {
    let index = token_holding(sentence, word)?;
    let MultiwordToken { first, last, mut node } = sentence.multiword_tokens.remove(index);
    space_like(node.get(Column::Form), &mut sentence.words[first - 1..last]);
    node.move_misc(&BEFORE_TOKEN, &mut sentence.words[first - 1]);
    node.move_misc(&AFTER_TOKEN, &mut sentence.words[last - 1]);
    Ok(())
}

pub(super) fn set_multiword_field(
    sentence: &mut EditableSentence,
    word: usize,
    column: Column,
    value: &str,
) -> Result<(), EditError> {
    let index = token_holding(sentence, word)?;
    let value = match column {
        Column::Form => token_form(value)?,
        Column::Feats => checked_features(sentence, &cleaned(column, value)?)?,
        Column::Misc => cleaned(column, value)?,
        _ => return Err(EditError::NotTokenField(column.name())),
    };
    sentence.multiword_tokens[index].node.set(column, value);
    Ok(())
}

/// If a multiword token has one word left, removes the token and gives the word its form and its MISC.
pub(super) fn dissolve_token_of_one_word(sentence: &mut EditableSentence, index: usize) {
    if sentence.multiword_tokens[index].words().count() > 1 {
        return;
    }
    let MultiwordToken { first, node: token, .. } = sentence.multiword_tokens.remove(index);
    let word = &mut sentence.words[first - 1];
    if word.get(Column::Lemma) == word.get(Column::Form) {
        word.set(Column::Lemma, token.get(Column::Form));
    }
    word.set(Column::Form, token.get(Column::Form));
    for (name, value) in attributes::items(token.get(Column::Misc)).filter_map(|item| item.split_once('=')) {
        word.set_misc(name, Some(value));
    }
}

fn token_holding(sentence: &EditableSentence, word: usize) -> Result<usize, EditError> {
    sentence.check_word(word)?;
    sentence.multiword_index(word).ok_or_else(|| EditError::NoMultiwordToken(sentence.describe(word)))
}

fn token_form(form: &str) -> Result<String, EditError> {
    let form = cleaned(Column::Form, form)?;
    if form.contains(char::is_whitespace) { Err(EditError::Space("A multiword token")) } else { Ok(form) }
}
