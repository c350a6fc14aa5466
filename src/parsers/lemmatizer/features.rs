//! The candidate lemmas of a word, and the features by which the classifier ranks them.
//!
//! The weights have one class. A feature joins a fact about the word, such as its ending, with a part of the rule.
//! Models depend on these features, so changing them needs a new version of the section.

use compact_str::CompactString;

use super::TaggedWord;
use super::casing::Casing;
use super::dictionary::Dictionary;
use super::rule::Rule;
use crate::learn::{Key, mix, stable_hash};
use crate::parsers::api::words::{prefix, shape, suffix};

/// The longest ending that is a feature, in letters.
const MAX_SUFFIX: usize = 5;

/// A lemma that a rule makes of a word.
pub(super) struct Candidate {
    pub(super) lemma: CompactString,
    pub(super) keys: Vec<Key>,
}

/// The result of each of the `rules` that fits a word.
pub(super) fn candidates(word: TaggedWord<'_>, rules: &[Rule], dictionary: &Dictionary) -> Vec<Candidate> {
    let facts = WordFacts::of(word);
    let mut candidates = Vec::new();
    let in_other_casings: Vec<_> = Casing::ALL
        .iter()
        .map(|c| c.apply(word.form))
        .filter(|f| f != word.form)
        .filter_map(|form| dictionary.look_up(TaggedWord { form: &form, ..word }))
        .collect();
    for casing in Casing::ALL {
        let cased = casing.apply(word.form);
        for rule in rules.iter().filter(|rule| rule.casing == casing) {
            let Some(lemma) = rule.edit.apply(&cased) else { continue };
            let edit = rule.edit.parts().into_iter().map(stable_hash).fold(1, mix);
            let mut keys = Vec::with_capacity(64);
            keys.extend(facts.for_edit.iter().map(|&fact| mix(fact, edit)));
            keys.extend(facts.for_casing.iter().map(|&fact| mix(fact, casing as u64)));

            let known = dictionary
                .upos_of_other_forms(&lemma, word.form)
                .map(|upos| 1 + u64::from(upos == word.tag[0]))
                .max()
                .unwrap_or(0);
            let other = in_other_casings
                .iter()
                .map(|(l, same)| 1 + u64::from(*same) + 2 * u64::from(**l == lemma))
                .max()
                .unwrap_or(0);
            let upos = facts.upos;
            let length = lemma.chars().count().min(6) as u64;
            let is_form = u64::from(cased == word.form);
            let lower = Casing::Lower.apply(&lemma);
            keys.extend([
                key(&[100, known]),
                key(&[101, known, upos]),
                key(&[102, known, edit]),
                key(&[103, known, length]),
                key(&[104, known, casing as u64, is_form]),
                key(&[105, other]),
                key(&[106, other, upos]),
                key(&[107, is_form, upos]),
                key(&[108, edit, casing as u64]),
            ]);
            for letters in 1..=4 {
                keys.push(key(&[110, upos, stable_hash(suffix(&lower, letters))]));
            }
            candidates.push(Candidate { lemma, keys });
        }
    }
    candidates
}

struct WordFacts {
    upos: u64,
    for_edit: Vec<Key>,
    for_casing: Vec<Key>,
}

impl WordFacts {
    fn of(word: TaggedWord<'_>) -> Self {
        let [upos, xpos, feats] = word.tag.map(stable_hash);
        let lower = Casing::Lower.apply(word.form);
        let shape = stable_hash(shape(word.form, &mut String::new()));
        let mut for_edit = vec![key(&[0]), key(&[1, upos]), key(&[2, xpos]), key(&[3, upos, feats]), key(&[4, shape])];
        for feature in word.tag[2].split('|') {
            for_edit.push(key(&[5, upos, stable_hash(feature)]));
        }
        for letters in 1..=MAX_SUFFIX {
            let ending = stable_hash(suffix(&lower, letters));
            for_edit.push(key(&[6, ending]));
            for_edit.push(key(&[7, ending, upos, xpos]));
        }
        for letters in 1..=3 {
            for_edit.push(key(&[8, stable_hash(prefix(&lower, letters))]));
        }
        let length = lower.chars().count().min(8) as u64;
        for_edit.push(key(&[9, length]));
        let for_casing = vec![
            key(&[20, upos]),
            key(&[21, shape]),
            key(&[22, upos, shape]),
            key(&[23, xpos, shape]),
            key(&[24, shape, length]),
            key(&[25, upos, stable_hash(suffix(&lower, 2))]),
            key(&[26, upos, stable_hash(suffix(&lower, 3))]),
        ];
        Self { upos, for_edit, for_casing }
    }
}

fn key(values: &[u64]) -> Key {
    values.iter().copied().fold(0, mix)
}
