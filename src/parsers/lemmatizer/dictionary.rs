//! The training words with their lemmas.
//!
//! The model stores each lemma as the number of a rule, and keeps XPOS and FEATS only where they decide the lemma.
//! The lemmas are spelt out, and the forms are indexed, when the dictionary is first used.

use std::hash::Hash;
use std::sync::OnceLock;

use compact_str::CompactString;
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::column_index::ColumnIndex;
use super::rule::Rule;
use super::{Example, TaggedWord};
use crate::parsers::api::training::by_frequency;
use crate::parsers::api::words::tag_from;
use crate::syntax::{BLANK, Tag};

/// A list of entries, each with a form, a tag and a rule. It is stored by columns, which compress better.
///
/// The entries are sorted by form. Among those of one form, the most frequent comes first.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Dictionary {
    tags: Vec<Tag>,
    rules: Vec<Rule>,
    forms: Vec<CompactString>,
    /// Each entry's index in `tags`.
    tag_indices: Vec<u32>,
    /// Each entry's index in `rules`.
    rule_indices: Vec<u32>,
    #[serde(skip)]
    index: OnceLock<Index>,
}

/// What is computed from the stored columns.
#[derive(Debug)]
struct Index {
    lemmas: Vec<CompactString>,
    by_form: ColumnIndex,
    by_lemma: ColumnIndex,
}

/// A form that was seen in training with a tag and a lemma.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<'a> {
    pub(super) form: &'a str,
    pub(super) tag: &'a Tag,
    pub(super) lemma: &'a CompactString,
}

impl Dictionary {
    /// The dictionary of some words. A word occurs in the list as often as it does in the treebank.
    pub(super) fn of(words: &[Example<'_>]) -> Self {
        let entries = entries(words);
        let (rules, rule_indices) = numbered(entries.iter().map(|entry| Rule::between(entry.word.form, entry.lemma)));
        let (tags, tag_indices) = numbered(entries.iter().map(|entry| tag_from(entry.word.tag)));
        let forms = entries.iter().map(|entry| entry.word.form.into()).collect();
        Self { tags, rules, forms, tag_indices, rule_indices, index: OnceLock::new() }
    }

    /// Whether the columns fit together, and the lemmas can be written in a column.
    pub(super) fn is_valid(&self) -> bool {
        let fits = |indices: &[u32], limit: usize| {
            indices.len() == self.forms.len() && indices.iter().all(|&index| (index as usize) < limit)
        };
        fits(&self.tag_indices, self.tags.len())
            && fits(&self.rule_indices, self.rules.len())
            && self.rules.iter().all(|rule| rule.edit.is_valid())
    }

    /// The entry of a word's form whose tag is most like the word's. Among those with its UPOS, XPOS
    /// counts first and then FEATS. If none has its UPOS, the most frequent entry is taken.
    pub(super) fn look_up(&self, word: TaggedWord<'_>) -> Option<Entry<'_>> {
        let [upos, xpos, feats] = word.tag;
        let entries = self.index().by_form.rows(&self.forms, word.form).map(|row| self.entry(row));
        let distance = |entry: &Entry<'_>| {
            if entry.tag.upos != upos {
                return [true; 3];
            }
            [false, entry.tag.xpos != xpos, entry.tag.feats != feats]
        };
        // Most forms have one entry, and `min_by` then compares no tags.
        entries.min_by(|a, b| distance(a).cmp(&distance(b)))
    }

    /// The entries with a lemma.
    pub(super) fn with_lemma(&self, lemma: &str) -> impl Iterator<Item = Entry<'_>> {
        let index = self.index();
        index.by_lemma.rows(&index.lemmas, lemma).map(|row| self.entry(row))
    }

    /// Whether any entry has this UPOS.
    pub(super) fn knows_upos(&self, upos: &str) -> bool {
        self.tags.iter().any(|tag| tag.upos == upos)
    }

    fn entry(&self, row: usize) -> Entry<'_> {
        let tag = &self.tags[self.tag_indices[row] as usize];
        Entry { form: &self.forms[row], tag, lemma: &self.index().lemmas[row] }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut lemmas = Vec::with_capacity(self.forms.len());
            for (form, &rule) in self.forms.iter().zip(&self.rule_indices) {
                lemmas.push(self.rules[rule as usize].apply(form).unwrap_or_else(|| form.clone()));
            }
            Index { by_form: ColumnIndex::of(&self.forms), by_lemma: ColumnIndex::of(&lemmas), lemmas }
        })
    }
}

/// The entries for some words, in the dictionary's order.
fn entries<'a>(words: &[Example<'a>]) -> Vec<Example<'a>> {
    // The lemma of each form with a UPOS, or `None` if there are several.
    let mut only_lemmas: HashMap<(&str, &str), Option<&str>> = HashMap::new();
    for &Example { word: TaggedWord { form, tag: [upos, ..] }, lemma } in words {
        let only_lemma = only_lemmas.entry((form, upos)).or_insert(Some(lemma));
        if *only_lemma != Some(lemma) {
            *only_lemma = None;
        }
    }
    let mut entries = by_frequency(words.iter().map(|&example| {
        let TaggedWord { form, tag: [upos, ..] } = example.word;
        match only_lemmas[&(form, upos)] {
            Some(lemma) => Example { word: TaggedWord { form, tag: [upos, BLANK, BLANK] }, lemma },
            None => example,
        }
    }));
    entries.sort_by_key(|entry| entry.word.form);
    entries
}

/// The distinct items, the most frequent first, and the index of each item among them.
fn numbered<T: Clone + Ord + Hash>(items: impl Iterator<Item = T>) -> (Vec<T>, Vec<u32>) {
    let items: Vec<T> = items.collect();
    let distinct = by_frequency(items.iter());
    let index_of: HashMap<&T, u32> = distinct.iter().copied().zip(0..).collect();
    let indices = items.iter().map(|item| index_of[item]).collect();
    (distinct.into_iter().cloned().collect(), indices)
}
