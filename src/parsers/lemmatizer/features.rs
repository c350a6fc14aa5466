//! The candidate lemmas of a word, and the features by which the classifier ranks them.
//!
//! The weights have one class. Most features join a fact about the word, such as its ending, with the candidate's edit
//! or casing. Models depend on the features' numbers and values, so a change needs a new version of the section.

use compact_str::CompactString;
use smallvec::SmallVec;

use super::TaggedWord;
use super::casing::Casing;
use super::dictionary::{Dictionary, Entry};
use super::rule::Edit;
use super::rule_set::RuleSet;
use crate::learn::{Key, mix, stable_hash};
use crate::parsers::api::words::shape;

/// The longest ending of a form that is a feature, in letters.
const FORM_ENDING: usize = 5;

/// The longest beginning of a form that is a feature, in letters.
const FORM_BEGINNING: usize = 2;

/// The longest ending of a lemma that is a feature, in letters.
const LEMMA_ENDING: usize = 4;

type Keys = SmallVec<[Key; 32]>;

/// Calls `visit` with each lemma that the rules make of a word, and with that candidate's features.
pub(super) fn for_each_candidate(
    word: TaggedWord<'_>,
    rules: &RuleSet,
    dictionary: &Dictionary,
    mut visit: impl FnMut(CompactString, &[Key]),
) {
    let spellings = Casing::ALL.map(|casing| casing.apply(word.form));
    let extractor = FeatureExtractor::new(word, &spellings, dictionary);
    let mut keys = Keys::new();
    for (index, (casing, spelling)) in Casing::ALL.into_iter().zip(&spellings).enumerate() {
        if spellings[..index].contains(spelling) {
            continue;
        }
        for edit in rules.edits(spelling, casing) {
            if let Some(lemma) = edit.apply(spelling) {
                keys.clear();
                extractor.add_rule_features(casing, edit, &mut keys);
                extractor.add_lemma_features(&lemma, casing, spelling == word.form, &mut keys);
                visit(lemma, &keys);
            }
        }
    }
}

/// What is known of a word, before any rule is tried.
struct FeatureExtractor<'a> {
    word: TaggedWord<'a>,
    dictionary: &'a Dictionary,
    upos: u64,
    /// The facts that are joined with a candidate's edit.
    for_edit: Keys,
    /// The facts that are joined with a candidate's casing.
    for_casing: [Key; 3],
    /// The dictionary's entry for the form in another casing, as `owls` is for `OWLS`.
    recased: Option<Entry<'a>>,
}

impl<'a> FeatureExtractor<'a> {
    /// The extractor for a word with the given spelling in each [`Casing`].
    fn new(word: TaggedWord<'a>, spellings: &[CompactString; 3], dictionary: &'a Dictionary) -> Self {
        let [upos, xpos, feats] = word.tag.map(stable_hash);
        let [lower, ..] = spellings;
        let shape = stable_hash(shape(word.form, &mut String::new()));

        let mut for_edit =
            Keys::from_slice(&[key([0]), key([1, upos]), key([2, xpos]), key([3, upos, feats]), key([4, shape])]);
        for ending in running_hashes(lower.chars().rev().take(FORM_ENDING)) {
            for_edit.push(key([5, ending]));
            for_edit.push(key([6, ending, upos, xpos]));
        }
        for beginning in running_hashes(lower.chars().take(FORM_BEGINNING)) {
            for_edit.push(key([7, beginning]));
        }
        let for_casing = [key([8, upos]), key([9, upos, shape]), key([10, xpos, shape])];

        let mut other_spellings = spellings.iter().filter(|&spelling| spelling != word.form);
        let recased = other_spellings.find_map(|form| dictionary.look_up(TaggedWord { form, ..word }));
        Self { word, dictionary, upos, for_edit, for_casing, recased }
    }

    /// Adds the features that say how well a rule suits the word.
    fn add_rule_features(&self, casing: Casing, edit: &Edit, keys: &mut Keys) {
        let edit = edit.parts().iter().fold(0, |hash, part| part.bytes().map(u64::from).fold(mix(hash, 0), mix));
        keys.extend(self.for_edit.iter().map(|&fact| mix(fact, edit)));
        keys.extend(self.for_casing.iter().map(|&fact| mix(fact, casing as u64)));
    }

    /// Adds the features that say how much a candidate looks like a lemma.
    fn add_lemma_features(&self, lemma: &str, casing: Casing, keeps_casing: bool, keys: &mut Keys) {
        let [upos, ..] = self.word.tag;
        // A word's own entry is hidden, because the classifier runs only on words that have none.
        let others =
            self.dictionary.with_lemma(lemma).filter(|entry| entry.form != self.word.form || entry.tag.upos != upos);
        let known = others.map(|entry| self.evidence(entry, lemma)).max().unwrap_or(Evidence::NoEntry) as u64;
        let recased = self.recased.map_or(Evidence::NoEntry, |entry| self.evidence(entry, lemma)) as u64;
        keys.extend_from_slice(&[
            key([11, known]),
            key([12, known, self.upos]),
            key([13, known, casing as u64, keeps_casing.into()]),
            key([14, recased]),
            key([15, self.upos, keeps_casing.into()]),
        ]);
        for ending in running_hashes(lemma.chars().rev().take(LEMMA_ENDING)) {
            keys.push(key([16, self.upos, ending]));
        }
    }

    fn evidence(&self, entry: Entry<'_>, lemma: &str) -> Evidence {
        let [upos, ..] = self.word.tag;
        if entry.lemma != lemma {
            Evidence::OtherLemma
        } else if entry.tag.upos != upos {
            Evidence::SameLemma
        } else {
            Evidence::SameLemmaAndUpos
        }
    }
}

/// How far an entry of the dictionary supports a candidate, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    OtherLemma,
    NoEntry,
    SameLemma,
    SameLemmaAndUpos,
}

/// The key of a feature, from its number and then its values.
fn key<const N: usize>(values: [u64; N]) -> Key {
    values.into_iter().fold(0, mix)
}

/// The hashes of the first letter, of the first two letters, and so on.
fn running_hashes(letters: impl Iterator<Item = char>) -> impl Iterator<Item = u64> {
    letters.scan(0, |hash, letter| {
        *hash = mix(*hash, letter.into());
        Some(*hash)
    })
}
