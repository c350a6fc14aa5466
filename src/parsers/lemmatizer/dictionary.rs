//! The training words with their lemmas.
//!
//! The model stores each lemma as the number of a rule, and keeps XPOS and FEATS only where they decide the lemma.
//! The lemmas are spelt out, and the forms are indexed, when the dictionary is first used.

use std::ops::Range;
use std::sync::OnceLock;

use compact_str::CompactString;
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::rule::Rule;
use super::{Example, TaggedWord};
use crate::parsers::api::training::by_frequency;
use crate::parsers::api::words::{columns_of, tag_from};
use crate::syntax::{BLANK, Tag};

/// A list of entries, each with a form, a tag and a rule. It is stored by columns, which compress better.
///
/// The entries are sorted by form. Among those of one form, the most frequent comes first.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Dictionary {
    tags: Vec<Tag>,
    rules: Vec<Rule>,
    /// Each entry's form, with a tab after it.
    forms: String,
    /// Each entry's index in `tags`.
    tag_indices: Vec<u32>,
    /// Each entry's index in `rules`.
    rule_indices: Vec<u32>,
    #[serde(skip)]
    index: OnceLock<Index>,
}

#[derive(Debug, Default)]
struct Index {
    /// Each entry's lemma.
    lemmas: Vec<CompactString>,
    entries_of_form: HashMap<CompactString, Range<u32>>,
    /// The last entry with each lemma.
    last_of_lemma: HashMap<CompactString, u32>,
    /// For each entry, the one before it with the same lemma.
    previous_of_lemma: Vec<Option<u32>>,
}

impl Dictionary {
    /// The dictionary of some words. A word occurs in the list as often as it does in the treebank.
    pub(super) fn of(words: &[Example<'_>]) -> Self {
        let entries = entries(words);
        let rule_of_entry: Vec<Rule> = entries.iter().map(Example::rule).collect();
        let (rules, rule_indices) = numbered(&rule_of_entry);
        let tag_of_entry: Vec<Tag> = entries.iter().map(|entry| tag_from(entry.word.tag)).collect();
        let (tags, tag_indices) = numbered(&tag_of_entry);
        let forms = entries.iter().flat_map(|entry| [entry.word.form, "\t"]).collect();
        Self { tags, rules, forms, tag_indices, rule_indices, index: OnceLock::new() }
    }

    /// Whether the columns fit together, and no rule adds a tab or a line break.
    pub(super) fn is_valid(&self) -> bool {
        let entries = self.forms.split_terminator('\t').count();
        let fits = |indices: &[u32], limit: usize| {
            indices.len() == entries && indices.iter().all(|&index| (index as usize) < limit)
        };
        fits(&self.tag_indices, self.tags.len())
            && fits(&self.rule_indices, self.rules.len())
            && self.rules.iter().all(Rule::is_valid)
    }

    /// The lemma that a form had with the most similar tag, and whether that tag has the word's UPOS.
    pub(super) fn look_up(&self, word: TaggedWord<'_>) -> Option<(&CompactString, bool)> {
        let index = self.index();
        let entries = index.entries_of_form.get(word.form)?.clone();
        let differences = |&entry: &u32| {
            let tag = self.tag(entry);
            [tag[0] != word.tag[0], tag[1] != word.tag[1], tag[2] != word.tag[2]]
        };
        let entry = entries.min_by_key(differences)?;
        Some((&index.lemmas[entry as usize], self.tag(entry)[0] == word.tag[0]))
    }

    /// The UPOS of each entry that has `lemma`, apart from the entries of `form`.
    pub(super) fn upos_of_other_forms(&self, lemma: &str, form: &str) -> impl Iterator<Item = &str> {
        let index = self.index();
        let last = index.last_of_lemma.get(lemma).copied();
        let own = last.and_then(|_| index.entries_of_form.get(form).cloned()).unwrap_or_default();
        let entries = std::iter::successors(last, |&entry| index.previous_of_lemma[entry as usize]);
        entries.filter(move |entry| !own.contains(entry)).map(|entry| self.tag(entry)[0])
    }

    fn tag(&self, entry: u32) -> [&str; 3] {
        columns_of(&self.tags[self.tag_indices[entry as usize] as usize])
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut index = Index::default();
            index.entries_of_form.reserve(self.rule_indices.len());
            index.last_of_lemma.reserve(self.rule_indices.len());
            for (entry, (form, &rule)) in (0..).zip(self.forms.split_terminator('\t').zip(&self.rule_indices)) {
                let lemma = self.rules[rule as usize].apply(form).unwrap_or_else(|| form.into());
                index.entries_of_form.entry(form.into()).or_insert(entry..entry).end = entry + 1;
                index.previous_of_lemma.push(index.last_of_lemma.insert(lemma.clone(), entry));
                index.lemmas.push(lemma);
            }
            index
        })
    }
}

/// The entries for some words, in the dictionary's order.
fn entries<'a>(words: &[Example<'a>]) -> Vec<Example<'a>> {
    let mut lemma_of: HashMap<(&str, &str), Option<&str>> = HashMap::new();
    for example in words {
        let only_lemma = lemma_of.entry((example.word.form, example.word.tag[0])).or_insert(Some(example.lemma));
        only_lemma.take_if(|lemma| *lemma != example.lemma);
    }
    let mut entries = by_frequency(words.iter().map(|&example| {
        let TaggedWord { form, tag: [upos, ..] } = example.word;
        match lemma_of[&(form, upos)] {
            Some(lemma) => Example { word: TaggedWord { form, tag: [upos, BLANK, BLANK] }, lemma },
            None => example,
        }
    }));
    entries.sort_by_key(|entry| entry.word.form);
    entries
}

/// The distinct items, the most frequent first, and the index of each item among them.
fn numbered<T: Clone + Ord + std::hash::Hash>(items: &[T]) -> (Vec<T>, Vec<u32>) {
    let distinct = by_frequency(items.iter());
    let index_of: HashMap<&T, u32> = distinct.iter().copied().zip(0..).collect();
    let indices = items.iter().map(|item| index_of[item]).collect();
    (distinct.into_iter().cloned().collect(), indices)
}
