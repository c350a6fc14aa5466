//! Gives a word its lemma, from its form and its tag.
//!
//! A word of the training data is looked up in a dictionary. For any other word, each edit rule that fits it gives a
//! candidate, and a linear classifier ranks the candidates. It sees the word's tag and spelling, and whether the
//! candidate is the lemma of another training word. The cost is one hash lookup for a known word, and is linear in the
//! number of rules for an unknown one.
//!
//! Müller, Cotterell, Fraser and Schütze (2015), "Joint Lemmatization and Morphological Tagging with Lemming".
//! Here the tags are chosen first, and the learner is the perceptron.

mod casing;
mod column_index;
mod dictionary;
mod features;
mod rule;
mod rule_set;
#[cfg(test)]
mod tests;
mod training;

use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use self::dictionary::Dictionary;
use self::features::for_each_candidate;
use self::rule_set::RuleSet;
pub(crate) use self::training::train;
use super::api::words::{columns_of, tag_columns};
use crate::learn::{Scorer, Weights};
use crate::model::Section;
use crate::syntax::{Sentence, Tag};

/// The name of the lemmatizer's section in a model.
pub(crate) const SECTION: &str = "lemmatizer";

/// A longer form, such as a web address, is its own lemma.
const MAX_FORM_BYTES: usize = 120;

/// A form with its UPOS, XPOS and FEATS. Any of the three may be blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct TaggedWord<'a> {
    form: &'a str,
    tag: [&'a str; 3],
}

/// A word of a treebank with its lemma.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Example<'a> {
    word: TaggedWord<'a>,
    lemma: &'a str,
}

/// The trained lemmatizer.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Lemmatizer {
    dictionary: Dictionary,
    rules: RuleSet,
    weights: Weights,
}

impl Section for Lemmatizer {
    const VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        self.dictionary.is_valid() && self.rules.is_valid() && self.weights.classes() == 1
    }
}

impl Lemmatizer {
    /// Each word's lemma, from word 1. Without `tags`, the sentence's own tags are used.
    pub(crate) fn lemmas(&self, sentence: Sentence<'_>, tags: Option<&[Arc<Tag>]>) -> Vec<CompactString> {
        let lemma_of = |word: usize| {
            let tag = match tags.and_then(|tags| tags.get(word - 1)) {
                Some(tag) => columns_of(tag),
                None => tag_columns(sentence, word),
            };
            lemmatize(TaggedWord { form: sentence.form(word), tag }, &self.dictionary, &self.rules, &self.weights)
        };
        sentence.words().map(lemma_of).collect()
    }
}

/// A word's lemma, from the dictionary or else from the best rule.
fn lemmatize(word: TaggedWord<'_>, dictionary: &Dictionary, rules: &RuleSet, weights: &impl Scorer) -> CompactString {
    if word.form.len() > MAX_FORM_BYTES {
        return word.form.into();
    }
    let [upos, ..] = word.tag;
    // A form with a new UPOS is another word, as the noun `building` is beside the verb. A foreign UPOS says nothing.
    if let Some(entry) = dictionary.look_up(word)
        && (entry.tag.upos == upos || !dictionary.knows_upos(upos))
    {
        return entry.lemma.clone();
    }
    let mut best = CompactString::from(word.form);
    let mut best_score = f32::MIN;
    for_each_candidate(word, rules, dictionary, |lemma, keys| {
        let score = weights.total(keys);
        if score > best_score {
            best = lemma;
            best_score = score;
        }
    });
    best
}
