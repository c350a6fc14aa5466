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
mod dictionary;
mod features;
mod rule;
mod training;

use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use self::dictionary::Dictionary;
use self::rule::Rule;
pub(crate) use self::training::train;
use super::api::words::{columns_of, tag_columns};
use crate::learn::{Scorer, Weights, best_class};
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

impl Example<'_> {
    fn rule(&self) -> Rule {
        Rule::between(self.word.form, self.lemma)
    }
}

/// The trained lemmatizer.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Lemmatizer {
    dictionary: Dictionary,
    /// The rules that are tried on unknown words, the most frequent first.
    rules: Vec<Rule>,
    weights: Weights,
}

impl Section for Lemmatizer {
    const VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        self.dictionary.is_valid() && self.rules.iter().all(Rule::is_valid) && self.weights.classes() == 1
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
fn lemmatize(word: TaggedWord<'_>, dictionary: &Dictionary, rules: &[Rule], weights: &impl Scorer) -> CompactString {
    if word.form.len() > MAX_FORM_BYTES {
        return word.form.into();
    }
    if let Some((lemma, _)) = dictionary.look_up(word) {
        return lemma.clone();
    }
    let mut candidates = features::candidates(word, rules, dictionary);
    let scores: Vec<f32> = candidates.iter().map(|candidate| weights.total(&candidate.keys)).collect();
    match best_class(&scores, |_| true) {
        Some(best) => candidates.swap_remove(best).lemma,
        None => word.form.into(),
    }
}
