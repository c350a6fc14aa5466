//! One node of a phrase tree.

use std::ops::Range;

use compact_str::CompactString;

use super::{EMPTY_TAG, PUNCTUATION, category, functions, index};

/// A phrase, a word under its tag, or an empty element.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node {
    /// The whole label, such as `NP-SBJ-1`. A word that has no tag has an empty label.
    pub label: CompactString,
    /// How many words come before the node.
    pub start: usize,
    /// How many words come before the node's end.
    pub end: usize,
    /// The node's children, from the left.
    pub children: Vec<Node>,
    /// A word or an empty element as a bracket file spells it. Decoders leave the text empty.
    pub text: CompactString,
}

impl Node {
    /// The node for the word that follows `start` other words.
    pub fn word(tag: &str, start: usize) -> Self {
        Self { label: tag.into(), start, end: start + 1, ..Self::default() }
    }

    /// A phrase over some neighbouring nodes.
    pub fn phrase(label: &str, children: Vec<Self>) -> Self {
        let start = children.first().map_or(0, |first| first.start);
        let end = children.last().map_or(0, |last| last.end);
        Self { label: label.into(), start, end, children, text: CompactString::default() }
    }

    /// The words that the node covers, counting from 0.
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether the node is a word under its tag.
    pub fn is_word(&self) -> bool {
        self.children.is_empty() && self.end > self.start
    }

    /// Whether the node has children.
    pub fn is_phrase(&self) -> bool {
        !self.children.is_empty()
    }

    /// Whether the node covers no word, as is true of a trace and of a phrase of traces.
    pub fn is_empty(&self) -> bool {
        self.start == self.end
    }

    /// Whether the node has the tag of a punctuation mark.
    pub fn is_punctuation(&self) -> bool {
        PUNCTUATION.contains(&self.category())
    }

    /// A phrase's label without function tags and indices, or a word's whole tag.
    pub fn category(&self) -> &str {
        if self.is_phrase() { category(&self.label) } else { &self.label }
    }

    /// Whether the node is a phrase with the given function tag, such as `SBJ`.
    pub fn has_function(&self, function: &str) -> bool {
        self.is_phrase() && functions(&self.label).any(|tag| tag == function)
    }

    /// For a phrase that is only a trace: its kind, such as `*T*`, and the index that ties it to a filler.
    /// The Penn Treebank writes that index on the leaf, and CRAFT on the phrase.
    pub fn trace(&self) -> Option<(&str, Option<usize>)> {
        let [leaf] = self.children.as_slice() else { return None };
        if leaf.label != EMPTY_TAG {
            return None;
        }
        if let Some((kind, number)) = leaf.text.rsplit_once('-')
            && let Ok(number) = number.parse()
        {
            return Some((kind, Some(number)));
        }
        Some((&leaf.text, index(&self.label)))
    }

    /// The node and every node below it, in preorder.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        // A stack of this size seldom has to grow.
        let mut stack = Vec::with_capacity(32);
        stack.push(self);
        std::iter::from_fn(move || {
            let node = stack.pop()?;
            stack.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// The words under the node, from the left.
    pub fn words(&self) -> impl Iterator<Item = &Self> {
        self.descendants().filter(|node| node.is_word())
    }

    /// Calls `change` on each word under the node, from the left.
    pub fn change_words(&mut self, change: &mut impl FnMut(&mut Self)) {
        if self.is_word() {
            change(self);
        }
        for child in &mut self.children {
            child.change_words(change);
        }
    }

    /// A copy without empty elements, function tags, indices and leaf texts.
    pub(super) fn bare(&self) -> Self {
        let children = self.children.iter().filter(|child| !child.is_empty()).map(Self::bare).collect();
        Self { label: self.category().into(), start: self.start, end: self.end, children, ..Self::default() }
    }
}

/// A span as charts write it: `[0,2]` is from the gap before the first word to the gap after the second.
pub(crate) fn span_text(span: &Range<usize>) -> String {
    format!("[{},{}]", span.start, span.end)
}
