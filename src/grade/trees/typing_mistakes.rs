//! Recognises a sentence of the key that a student has copied with a small mistake.

use crate::grade::text::{is_punctuation, letters};
use crate::syntax::Sentence;

/// A misspelt word may differ in this many letters.
pub(super) const MAX_TYPING_MISTAKES: usize = 2;

/// So many words of a sentence may be misspelt.
const MAX_MISSPELT_WORDS: usize = 2;

/// If a word is left out or added, at least this many others must show which sentence is meant.
const MIN_SHARED_WORDS: usize = 3;

/// A sentence's words in lower case, without punctuation.
pub(super) struct Spelling(Vec<String>);

impl Spelling {
    pub(super) fn of(sentence: Sentence<'_>) -> Self {
        let forms = sentence.words().map(|word| sentence.form(word));
        Self(forms.filter(|form| !is_punctuation(form)).map(letters).collect())
    }

    /// Whether two sentences are the same except for a few misspelt words, or for one word that only one has.
    pub(super) fn is_close_to(&self, other: &Self) -> bool {
        let pairs = self.0.iter().zip(&other.0);
        let shorter = pairs.len();
        match self.0.len().abs_diff(other.0.len()) {
            0 if shorter > 0 => {
                let allowed = MAX_MISSPELT_WORDS.min(shorter / 2);
                let mut different = pairs.filter(|(word, other)| word != other);
                different.clone().nth(allowed).is_none() && different.all(|(word, other)| is_misspelling(word, other))
            }
            1 if shorter >= MIN_SHARED_WORDS => {
                let from_end = self.0.iter().rev().zip(other.0.iter().rev());
                let same_at_start = pairs.take_while(|(word, other)| word == other).count();
                let same_at_end = from_end.take_while(|(word, other)| word == other).count();
                same_at_start + same_at_end >= shorter
            }
            _ => false,
        }
    }
}

/// Whether two words differ in only a few letters, and in at most half of them.
fn is_misspelling(word: &str, other: &str) -> bool {
    let length = word.chars().count();
    let other_length = other.chars().count();
    let allowed = MAX_TYPING_MISTAKES.min(length.max(other_length) / 2);
    length.abs_diff(other_length) <= allowed && strsim::osa_distance(word, other) <= allowed
}
