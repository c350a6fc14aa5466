//! What a network knows of its treebank: the words that it reads, and the tags and labels that it chooses among.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use super::examples::NetworkExample;
use super::input::Vocabulary;
use crate::learn::MAX_CLASSES;
use crate::parsers::api::training::{TrainError, by_frequency};
use crate::parsers::api::words::{columns_of, tag_from};
use crate::syntax::{ROOT, Tag, Tree};

/// The most distinct values of UPOS, XPOS and FEATS, taken together.
const MAX_TAG_CLASSES: usize = 16_384;

/// A network's input symbols and output classes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Inventory {
    pub(super) vocabulary: Vocabulary,
    pub(super) tags: TagClasses,
    pub(super) labels: Vec<LabelClass>,
}

impl Inventory {
    /// The inventory of some training sentences. The `silver` ones add words, but no tags or labels.
    pub(super) fn new(gold: &[NetworkExample<'_>], silver: &[NetworkExample<'_>]) -> Result<Self, TrainError> {
        let tags = TagClasses::new(gold.iter().flat_map(|example| &example.words).map(|word| word.tag));
        if tags.count() > MAX_TAG_CLASSES {
            return Err(TrainError::TooMany { what: "tags", count: tags.count(), limit: MAX_TAG_CLASSES });
        }
        let labels = LabelClass::all_of(gold.iter().map(|example| &example.gold));
        if labels.len() > MAX_CLASSES {
            return Err(TrainError::TooMany { what: "relations", count: labels.len(), limit: MAX_CLASSES });
        }
        let forms = gold.iter().chain(silver).flat_map(|example| &example.words).map(|word| word.form);
        let vocabulary = Vocabulary::new(forms, tags.tags.iter().map(|tag| columns_of(tag)));
        Ok(Self { vocabulary, tags, labels })
    }

    pub(super) fn is_valid(&self) -> bool {
        self.tags.is_valid() && self.labels.iter().all(|label| fits_a_column(&label.name))
    }
}

/// The tags of a treebank. Each UPOS, each XPOS and each set of features is one class of the network.
///
/// A tag's score is the sum of the scores of its three classes. So rare tags share what common ones have taught,
/// and the network gives only combinations that the treebank has.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct TagClasses {
    /// The tags, the most frequent first.
    pub(super) tags: Vec<Arc<Tag>>,
    /// The three classes of each tag.
    pub(super) classes: Vec<[usize; 3]>,
    /// The classes that belong to each of the three columns.
    pub(super) columns: [Range<usize>; 3],
}

impl TagClasses {
    /// The classes for the tags of the training words.
    fn new<'a>(tags: impl Iterator<Item = [&'a str; 3]>) -> Self {
        let tags = by_frequency(tags);
        let mut numbers: HashMap<(usize, &str), usize> = HashMap::new();
        let mut classes = vec![[0; 3]; tags.len()];
        let columns = std::array::from_fn(|column| {
            let start = numbers.len();
            for (tag, classes) in tags.iter().zip(&mut classes) {
                let next = numbers.len();
                classes[column] = *numbers.entry((column, tag[column])).or_insert(next);
            }
            start..numbers.len()
        });
        Self { tags: tags.into_iter().map(|tag| Arc::new(tag_from(tag))).collect(), classes, columns }
    }

    /// The number of classes.
    pub(super) fn count(&self) -> usize {
        self.columns[2].end
    }

    /// The class for each pair of a column's number and its text.
    pub(super) fn numbers(&self) -> HashMap<(usize, &str), usize> {
        let mut numbers = HashMap::new();
        for (tag, &classes) in self.tags.iter().zip(&self.classes) {
            numbers.extend(columns_of(tag).into_iter().enumerate().zip(classes));
        }
        numbers
    }

    fn is_valid(&self) -> bool {
        let are_in_columns =
            |classes: &[usize; 3]| classes.iter().zip(&self.columns).all(|(class, column)| column.contains(class));
        !self.tags.is_empty()
            && self.tags.len() == self.classes.len()
            && self.columns.iter().all(|column| column.end <= self.count())
            && self.classes.iter().all(are_in_columns)
            && self.tags.iter().all(|tag| columns_of(tag).into_iter().all(fits_a_column))
    }
}

/// A relation, with the places where the treebank has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct LabelClass {
    pub(super) name: String,
    seen_under_word: bool,
    seen_under_root: bool,
}

impl LabelClass {
    /// The labels of the training trees, the most frequent first.
    fn all_of<'a>(trees: impl Iterator<Item = &'a Tree> + Clone) -> Vec<Self> {
        let arcs = || trees.clone().flat_map(|tree| tree.arcs().map(|(head, word)| (tree.label(word), head == ROOT)));
        let seen: HashSet<(&str, bool)> = arcs().collect();
        let class = |name: &str| Self {
            name: name.to_owned(),
            seen_under_word: seen.contains(&(name, false)),
            seen_under_root: seen.contains(&(name, true)),
        };
        by_frequency(arcs().map(|(name, _)| name)).into_iter().map(class).collect()
    }

    /// Whether an arc from `head` may get this label.
    pub(super) fn is_allowed_under(&self, head: usize) -> bool {
        if head == ROOT { self.seen_under_root } else { self.seen_under_word }
    }
}

/// Whether a text can be written as one column of CoNLL-U.
fn fits_a_column(text: &str) -> bool {
    !text.contains(['\t', '\n'])
}
