//! Turns words into the symbols that the network has vectors for.
//!
//! A word has one symbol for its form in lower case. It has further symbols for its *features*: its shape, its first
//! and last letters, and those of its tags that are given. The features let the network read words that it has
//! never seen. Saved networks depend on what these symbols mean, so they must never change.

use std::cmp::Reverse;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use crate::learn::stable_hash;
use crate::parsers::api::words::{normalise, prefix, shape, suffix};
use crate::syntax::BLANK;

/// The most forms that get a vector, and the most features of spelling.
const MAX_FORMS: usize = 20_000;
const MAX_SPELLING_FEATURES: usize = 9_000;

/// The number of features that come from a word's spelling.
const SPELLING_FEATURES: usize = 8;

/// A fixed tag counts this many times. In training a tag never contradicts its word, so the network
/// would otherwise trust the form more than such a tag. The value was tuned on the mistagged words of EWT dev.
const FIXED_TAG_WEIGHT: usize = 8;

/// A word as the network reads it.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct InputWord<'a> {
    /// The word's form.
    pub(crate) form: &'a str,
    /// The word's UPOS, XPOS and FEATS. Each is [`BLANK`] unless it is given.
    pub(crate) tag: [&'a str; 3],
    /// Whether the tag must hold even against the word's usual reading.
    pub(crate) is_fixed: bool,
}

/// The symbols of one word. What the vocabulary lacks is `None`, and adds nothing to the word's vector.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Symbols {
    pub(super) form: Option<u16>,
    spelling: [Option<u16>; SPELLING_FEATURES],
    pub(super) tag: [Option<u16>; 3],
    is_fixed: bool,
}

impl Symbols {
    /// The row of the word's form in the table of forms.
    pub(super) fn form_rows(&self) -> impl Iterator<Item = usize> {
        self.form.into_iter().map(usize::from)
    }

    /// The rows of the word's features in the table of features.
    pub(super) fn feature_rows(&self) -> impl Iterator<Item = usize> {
        let tags = std::iter::repeat_n(&self.tag, if self.is_fixed { FIXED_TAG_WEIGHT } else { 1 }).flatten();
        self.spelling.iter().chain(tags).flatten().map(|&row| usize::from(row))
    }
}

/// The forms and the features that have a vector, as sorted hashes. A symbol is a place in one of the lists.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Vocabulary {
    forms: Vec<u32>,
    features: Vec<u32>,
}

impl Vocabulary {
    /// The commonest forms and features of the training `words`, with all the `tags`.
    pub(super) fn new<'a>(words: impl Iterator<Item = &'a str>, tags: impl Iterator<Item = [&'a str; 3]>) -> Self {
        let mut word_counts: HashMap<&str, usize> = HashMap::new();
        for word in words {
            *word_counts.entry(word).or_default() += 1;
        }
        let mut form_counts = HashMap::new();
        let mut spelling_counts = HashMap::new();
        let mut buffer = String::new();
        for (word, count) in word_counts {
            let (form, spelling) = spelling_hashes(word, &mut buffer);
            *form_counts.entry(form).or_default() += count;
            // Spelling matters most for rare words, so each distinct word counts once.
            for feature in spelling {
                *spelling_counts.entry(feature).or_default() += 1;
            }
        }
        let tag_features = tags.flat_map(tag_hashes).flatten();
        Self {
            // The extra hash keeps each table from being empty when no word occurs twice.
            forms: sorted(commonest(form_counts, MAX_FORMS).chain([0])),
            features: sorted(commonest(spelling_counts, MAX_SPELLING_FEATURES).chain(tag_features).chain([0])),
        }
    }

    /// The number of forms.
    pub(super) fn forms(&self) -> usize {
        self.forms.len()
    }

    /// The number of features.
    pub(super) fn features(&self) -> usize {
        self.features.len()
    }

    /// The symbols of each word.
    pub(super) fn symbols(&self, words: &[InputWord<'_>]) -> Vec<Symbols> {
        let mut symbols = Vec::with_capacity(words.len());
        let mut buffer = String::new();
        for word in words {
            let (form, spelling) = spelling_hashes(word.form, &mut buffer);
            symbols.push(Symbols {
                form: find(&self.forms, form),
                spelling: spelling.map(|hash| find(&self.features, hash)),
                tag: tag_hashes(word.tag).map(|hash| find(&self.features, hash?)),
                is_fixed: word.is_fixed,
            });
        }
        symbols
    }
}

/// The hash of a text as a feature of the kind with this number.
fn hash(kind: usize, text: &str) -> u32 {
    (stable_hash(text) as u32).wrapping_add(kind as u32)
}

/// The hash of a word's form, and the hashes of the features of its spelling.
fn spelling_hashes(word: &str, buffer: &mut String) -> (u32, [u32; SPELLING_FEATURES]) {
    let shape = hash(0, shape(word, buffer));
    let form = normalise(word, buffer);
    let start = |letters: usize| hash(letters, prefix(form, letters));
    let end = |letters: usize| hash(3 + letters, suffix(form, letters));
    (hash(0, form), [shape, start(1), start(2), start(3), end(1), end(2), end(3), end(4)])
}

/// The hash of each given column of a tag.
fn tag_hashes(tag: [&str; 3]) -> [Option<u32>; 3] {
    std::array::from_fn(|column| (tag[column] != BLANK).then(|| hash(SPELLING_FEATURES + column, tag[column])))
}

/// The most frequent hashes, up to a limit. Those seen once are left out, so that training meets unknown words too.
fn commonest(counts: HashMap<u32, usize>, limit: usize) -> impl Iterator<Item = u32> {
    let mut counts: Vec<(u32, usize)> = counts.into_iter().filter(|&(_, count)| count > 1).collect();
    counts.sort_unstable_by_key(|&(hash, count)| (Reverse(count), hash));
    counts.into_iter().take(limit).map(|(hash, _)| hash)
}

fn sorted(hashes: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut hashes: Vec<u32> = hashes.collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes
}

fn find(hashes: &[u32], hash: u32) -> Option<u16> {
    hashes.binary_search(&hash).ok()?.try_into().ok()
}
