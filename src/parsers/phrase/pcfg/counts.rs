//! What a model stores of a treebank: how often each rule and each tagged word occurred.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use compact_str::CompactString;
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::annotation::{AnnotatedNode, annotate};
use super::symbol::{Category, START, Symbol};
use crate::model::Section;
use crate::parsers::api::Leaf;
use crate::parsers::api::training::{GrammarOptions, PhraseExample};

/// How often a word, or a class of words, occurred with each annotated tag.
pub(super) type TagCounts = BTreeMap<Symbol, u32>;

/// The stored form of a [`Pcfg`](super::Pcfg).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub(super) options: GrammarOptions,
    pub(super) categories: Vec<Category>,
    /// The count of each rule, keyed by its parent and its children.
    pub(super) rules: BTreeMap<(Symbol, Vec<Symbol>), u32>,
    /// The tags of each word form.
    pub(super) words: BTreeMap<CompactString, TagCounts>,
}

impl Counts {
    /// Counts the rules and the words of the training trees.
    pub fn of(examples: impl IntoIterator<Item = impl Borrow<PhraseExample>>, options: GrammarOptions) -> Self {
        let mut counts = Self { options, categories: Vec::new(), rules: BTreeMap::new(), words: BTreeMap::new() };
        let mut symbols = HashMap::new();
        for example in examples {
            let example = example.borrow();
            if !example.leaves.is_empty() {
                counts.add_subtree(annotate(example, options), &example.leaves, &mut symbols);
            }
        }
        counts
    }

    /// The category of each [`Symbol`].
    pub fn categories(&self) -> &[Category] {
        &self.categories
    }

    /// Counts the rules and words of a subtree, and returns the symbol at its root.
    /// Categories are numbered in the order in which they first occur.
    fn add_subtree(&mut self, node: AnnotatedNode, leaves: &[Leaf], symbols: &mut HashMap<Category, Symbol>) -> Symbol {
        let symbol = *symbols.entry(node.category).or_insert_with_key(|category| {
            self.categories.push(category.clone());
            self.categories.len() as Symbol - 1
        });
        if node.children.is_empty() {
            let tag_counts = self.words.entry(leaves[node.start].form.clone()).or_default();
            *tag_counts.entry(symbol).or_default() += 1;
        } else {
            let children = node.children.into_iter().map(|child| self.add_subtree(child, leaves, symbols)).collect();
            *self.rules.entry((symbol, children)).or_default() += 1;
        }
        symbol
    }

    fn is_tag(&self, symbol: Symbol) -> bool {
        self.categories.get(symbol as usize).is_some_and(|category| category.is_tag)
    }

    fn is_phrase(&self, symbol: Symbol) -> bool {
        self.categories.get(symbol as usize).is_some_and(|category| !category.is_tag)
    }

    fn is_valid_rule(&self, parent: Symbol, children: &[Symbol]) -> bool {
        let is_valid_child = |&child: &Symbol| child != START && (child as usize) < self.categories.len();
        self.is_phrase(parent) && !children.is_empty() && children.iter().all(is_valid_child)
    }

    fn is_valid_word(&self, tag_counts: &TagCounts) -> bool {
        !tag_counts.is_empty() && tag_counts.iter().all(|(&tag, &count)| count > 0 && self.is_tag(tag))
    }
}

impl Section for Counts {
    const VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        self.categories.first() == Some(&Category::root())
            && self.rules.iter().all(|((parent, children), &count)| count > 0 && self.is_valid_rule(*parent, children))
            && !self.words.is_empty()
            && self.words.values().all(|tag_counts| self.is_valid_word(tag_counts))
    }
}
