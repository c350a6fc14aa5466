//! Calls the function for each kind of edit, and then takes the steps that all edits share.

use std::collections::HashSet;

use super::arcs::{attach, make_root, set_tree, swap_with_head};
use super::comments::{set_metadata, stale_phrase_tree};
use super::enhanced::stale_markers;
use super::fields::set_field;
use super::multiword::{add_multiword_token, remove_multiword_token, set_multiword_field, split_into_multiword_token};
use super::text::update_text;
use super::words::{join_words, split_word};
use super::{Edit, EditError, EditWarning, EditableSentence};
use crate::syntax::Column;

/// The item of MISC that gives a word's form in another script.
const TRANSLITERATION: &str = "Translit";

/// A copy of a sentence after an edit, and what the user should check.
pub(super) fn edited(
    before: &EditableSentence,
    edit: &Edit,
) -> Result<(EditableSentence, Vec<EditWarning>), EditError> {
    let mut after = before.clone();
    let mut warnings = Vec::new();
    make(&mut after, edit, &mut warnings)?;
    let sets_text_itself = after.comment("text") != before.comment("text");
    if !sets_text_itself && after.text() != before.text() {
        update_text(&mut after);
    }
    if !after.words().map(|word| after.form(word)).eq(before.words().map(|word| before.form(word))) {
        warnings.extend(stale_phrase_tree(&after));
        warnings.extend(stale_transliterations(&after, before));
    }
    warnings.extend(stale_markers(&after, before));
    Ok((after, warnings))
}

/// Flags each word that has kept its transliteration from `before`, but not its form.
fn stale_transliterations(sentence: &EditableSentence, before: &EditableSentence) -> Vec<EditWarning> {
    let known: HashSet<(&str, Option<&str>)> =
        before.words.iter().map(|node| (node.get(Column::Form), node.misc(TRANSLITERATION))).collect();
    let is_stale = |&word: &usize| {
        let transliteration = sentence.words[word - 1].misc(TRANSLITERATION);
        transliteration.is_some() && !known.contains(&(sentence.form(word), transliteration))
    };
    sentence.words().filter(is_stale).map(|word| EditWarning::StaleTransliteration(sentence.describe(word))).collect()
}

fn make(sentence: &mut EditableSentence, edit: &Edit, warnings: &mut Vec<EditWarning>) -> Result<(), EditError> {
    match edit {
        Edit::Attach { word, head, label } => attach(sentence, *word, *head, label, warnings),
        Edit::SetField { word, field, value } => set_field(sentence, *word, *field, value, warnings),
        Edit::MakeRoot { word } => make_root(sentence, *word, warnings),
        Edit::SwapWithHead { word } => swap_with_head(sentence, *word, warnings),
        Edit::SetTree { heads, labels } => set_tree(sentence, heads, labels, warnings),
        Edit::SetMetadata { key, value } => set_metadata(sentence, key, value.as_deref()),
        Edit::SplitWord { word, forms } => split_word(sentence, *word, forms),
        Edit::JoinWords { word } => join_words(sentence, *word, warnings),
        Edit::SplitIntoMultiwordToken { word, forms } => split_into_multiword_token(sentence, *word, forms),
        Edit::AddMultiwordToken { first, last, form } => add_multiword_token(sentence, *first, *last, form),
        Edit::RemoveMultiwordToken { word } => remove_multiword_token(sentence, *word),
        Edit::SetMultiwordField { word, field, value } => set_multiword_field(sentence, *word, *field, value),
    }
}
