//! Finds the labels and tags from outside UD that some changes write into a UD treebank.

use std::collections::BTreeMap;

use super::validation::UNIVERSAL_RELATIONS;
use crate::eval::{Frequencies, nearly_all};
use crate::syntax::edit::{ChangeSet, EditableSentence};
use crate::syntax::{BLANK, Column, Corpus, is_universal_tag, universal_relation};

/// A note names at most this many values.
const MAX_NAMED_VALUES: usize = 5;

/// A note on the labels that are not UD's, and one on the tags. `corpus` is the one before the changes.
///
/// A column gets no note unless it followed UD before.
pub(crate) fn non_ud_value_notes(corpus: &Corpus, changes: &ChangeSet) -> Vec<String> {
    let is_ud_label = |label: &str| UNIVERSAL_RELATIONS.contains(&universal_relation(label));
    let labels = note_on_column(corpus, changes, Column::Deprel, "relation", is_ud_label);
    let tags = note_on_column(corpus, changes, Column::Upos, "UPOS", is_universal_tag);
    labels.into_iter().chain(tags).collect()
}

fn note_on_column(
    corpus: &Corpus,
    changes: &ChangeSet,
    column: Column,
    noun: &str,
    is_ud: fn(&str) -> bool,
) -> Option<String> {
    let old = value_counts(changes.changes().iter().flat_map(|change| change.old.iter()), column);
    let new = value_counts(changes.changes().iter().flat_map(|change| change.new.iter()), column);
    let mut added = Vec::new();
    for (value, count) in new {
        if value != BLANK && !is_ud(value) && count > old.get(value).copied().unwrap_or(0) {
            added.push(format!("“{value}”"));
        }
    }
    if added.is_empty() {
        return None;
    }
    let values_before = Frequencies::of(corpus, column);
    if values_before.is_empty() || !nearly_all(&values_before, is_ud) {
        return None;
    }
    if added.len() > MAX_NAMED_VALUES {
        added.truncate(MAX_NAMED_VALUES);
        added.push("…".to_owned());
    }
    Some(format!("UD has no {noun} {}", added.join(", ")))
}

/// How many words of some sentences have each value in a column.
fn value_counts<'a>(sentences: impl Iterator<Item = &'a EditableSentence>, column: Column) -> BTreeMap<&'a str, usize> {
    let mut counts = BTreeMap::new();
    for sentence in sentences {
        for word in sentence.words() {
            *counts.entry(sentence.field(column, word)).or_default() += 1;
        }
    }
    counts
}
