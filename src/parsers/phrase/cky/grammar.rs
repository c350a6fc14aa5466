//! A weighted grammar whose rules have one or two children, indexed for the CKY algorithm.
//!
//! The grammar is in Chomsky normal form, except that unary rules are allowed. Lexical rules are not stored here:
//! they come with the sentence.

use compact_str::{CompactString, ToCompactString};
use hashbrown::HashMap;

use super::label_set::{ByLabel, LabelSet};
use crate::parsers::phrase::pcfg::{Category, Symbol};

/// What a symbol becomes in an output tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// A part-of-speech tag.
    Tag,
    /// A phrase.
    Phrase,
    /// No node. Binarisation introduced the symbol, and its children are attached to its parent.
    Intermediate,
}

/// The description of a [`Symbol`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Nonterminal {
    /// The name in a chart, such as `NP^S` or `@VP[PP]`.
    pub(crate) name: CompactString,
    /// The label in a tree, such as `NP`. An intermediate symbol has the label of the phrase that it is part of.
    pub(crate) label: CompactString,
    /// What the symbol becomes in a tree.
    pub(crate) kind: Kind,
}

impl From<&Category> for Nonterminal {
    fn from(category: &Category) -> Self {
        let kind = if category.is_tag { Kind::Tag } else { Kind::Phrase };
        Self { name: category.to_compact_string(), label: category.label.clone(), kind }
    }
}

/// A rule `parent → left right`, or `parent → left`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rule {
    /// The left-hand side.
    pub(crate) parent: Symbol,
    /// The first child.
    pub(crate) left: Symbol,
    /// The second child, unless the rule is unary.
    pub(crate) right: Option<Symbol>,
    /// The rule's log probability.
    pub(crate) score: f64,
}

/// A rule in an index whose key is the rule's last child.
#[derive(Clone, Copy, Debug)]
pub(super) struct IndexedRule {
    pub(crate) parent: Symbol,
    pub(crate) left: Symbol,
    pub(crate) score: f64,
}

/// Rules by the class of their parent, so that pruning can skip a whole class.
type ByParent<T> = ByLabel<T>;

/// Binary rules by the class of their left child, so that a class which a cell lacks can be skipped.
type ByLeftChild = ByLabel<Vec<IndexedRule>>;

/// A grammar of unary and binary rules.
///
/// Symbols with the same label and kind, such as `NP^S` and `NP^VP`, form a *class*. Pruning allows or forbids a
/// whole class in a cell.
#[derive(Clone, Debug)]
pub(crate) struct Grammar {
    pub(super) symbols: Vec<Nonterminal>,
    pub(super) start: Symbol,
    /// The first symbol of each class.
    pub(super) classes: Vec<Symbol>,
    /// The class of each symbol.
    pub(super) class_of: Vec<u32>,
    /// The highest symbol that is the left child of a binary rule.
    pub(super) last_left_child: Symbol,
    pub(super) rules_by_parent: Vec<Vec<Rule>>,
    binary_rules_by_right_child: Vec<ByParent<ByLeftChild>>,
    pub(super) unary_rules_by_child: Vec<ByParent<Vec<IndexedRule>>>,
}

impl Grammar {
    /// Indexes rules whose symbols are indices into `symbols`. A probability above 1 is lowered to 1.
    pub(crate) fn new(symbols: Vec<Nonterminal>, start: Symbol, rules: impl IntoIterator<Item = Rule>) -> Self {
        let mut classes = Vec::new();
        let mut class_of = Vec::new();
        let mut class_numbers = HashMap::new();
        for (symbol, nonterminal) in (0..).zip(&symbols) {
            let class = *class_numbers.entry((nonterminal.label.clone(), nonterminal.kind)).or_insert_with(|| {
                classes.push(symbol);
                classes.len() as u32 - 1
            });
            class_of.push(class);
        }

        let mut grammar = Self {
            rules_by_parent: vec![Vec::new(); symbols.len()],
            binary_rules_by_right_child: vec![ByParent::default(); symbols.len()],
            unary_rules_by_child: vec![ByParent::default(); symbols.len()],
            symbols,
            start,
            classes,
            class_of,
            last_left_child: 0,
        };
        for rule in rules {
            grammar.add(Rule { score: rule.score.min(0.0), ..rule });
        }
        grammar
    }

    fn add(&mut self, rule: Rule) {
        self.rules_by_parent[rule.parent as usize].push(rule);

        if rule.right.is_some() {
            self.last_left_child = self.last_left_child.max(rule.left);
        }
        let parent_class = self.class_of[rule.parent as usize];
        let left_class = self.class_of[rule.left as usize];
        let rules = match rule.right {
            Some(right) => self.binary_rules_by_right_child[right as usize].entry(parent_class).entry(left_class),
            None => self.unary_rules_by_child[rule.left as usize].entry(parent_class),
        };
        rules.push(IndexedRule { parent: rule.parent, left: rule.left, score: rule.score });
    }

    /// Visits the binary rules with a right child, if their parent and their left child are in the given classes.
    #[inline]
    pub(super) fn for_each_binary_rule(
        &self,
        right: Symbol,
        parents: LabelSet,
        left_children: LabelSet,
        mut visit: impl FnMut(&IndexedRule),
    ) {
        for by_left_child in self.binary_rules_by_right_child[right as usize].select(parents) {
            for rule in by_left_child.select(left_children).flatten() {
                visit(rule);
            }
        }
    }

    /// The name, label and kind of a symbol.
    pub(crate) fn nonterminal(&self, symbol: Symbol) -> &Nonterminal {
        &self.symbols[symbol as usize]
    }

    /// All the rules, in order of parent.
    pub(crate) fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules_by_parent.iter().flatten()
    }
}
