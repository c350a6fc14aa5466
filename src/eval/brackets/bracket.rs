//! Reads the brackets off a phrase tree. A bracket is a label with a span, and spans do not count punctuation.

use super::BracketConvention;
use crate::syntax::phrase::{Node, PhraseTree};

/// The tags of the words that evalb's COLLINS.prm deletes before it compares spans.
const PUNCTUATION_TAGS: [&str; 5] = [",", ":", ".", "``", "''"];

/// The nodes of a tree that get a verdict, in preorder: phrases, words and empty elements, but not the top wrapper.
///
/// The index of a node in this sequence is its *node index*.
pub(crate) fn compared_nodes(tree: &PhraseTree) -> impl Iterator<Item = &Node> {
    tree.root.descendants().skip(1)
}

/// The part of a phrase's label that is compared. As in COLLINS.prm, PRT and ADVP count as equal.
pub(crate) fn scored_label(phrase: &Node) -> &str {
    if phrase.category() == "PRT" { "ADVP" } else { phrase.category() }
}

/// Whether evalb deletes a word. Its list of tags is shorter than that of the head rules, and lacks brackets.
pub(crate) fn is_deleted_punctuation(word: &Node) -> bool {
    PUNCTUATION_TAGS.contains(&word.category())
}

/// The words of a tree that are not punctuation.
pub(super) fn scored_words(tree: &PhraseTree) -> impl Iterator<Item = &Node> {
    tree.root.words().filter(|word| !is_deleted_punctuation(word))
}

/// The words that a node covers, counted from 0 and without punctuation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    /// Whether every word of `other` is in this span.
    pub(crate) fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

/// Converts positions among all words into positions among the words that are not punctuation.
pub(super) struct ScoredPositions {
    /// For each position between words, the number of scored words before it.
    scored_before: Vec<usize>,
}

impl ScoredPositions {
    /// The tags of `tree` decide which words are punctuation.
    pub(crate) fn of(tree: &PhraseTree) -> Self {
        let mut scored_before = Vec::with_capacity(tree.len() + 1);
        scored_before.push(0);
        let mut count = 0;
        for word in tree.root.words() {
            if !is_deleted_punctuation(word) {
                count += 1;
            }
            scored_before.push(count);
        }
        Self { scored_before }
    }

    /// The number of words that are not punctuation.
    pub(crate) fn word_count(&self) -> usize {
        self.scored_before.last().copied().unwrap_or(0)
    }

    /// The span of a node. An end that lies beyond the sentence becomes 0.
    pub(crate) fn span(&self, node: &Node) -> Span {
        let convert = |position: usize| self.scored_before.get(position).copied().unwrap_or(0);
        Span { start: convert(node.start), end: convert(node.end) }
    }
}

/// A phrase as it is scored. Brackets sort by span, and then by label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bracket<'a> {
    pub(crate) span: Span,
    pub(crate) label: &'a str,
    /// The index among the [`compared_nodes`]. The top wrapper has none.
    pub(crate) node_index: Option<usize>,
}

/// The brackets of a tree that cover a scored word, each before those inside it.
pub(super) fn brackets<'a>(
    tree: &'a PhraseTree,
    positions: &ScoredPositions,
    convention: BracketConvention,
) -> Vec<Bracket<'a>> {
    let mut brackets = Vec::new();
    for (preorder_index, node) in tree.root.descendants().enumerate() {
        if !node.is_phrase() {
            continue;
        }
        let node_index = preorder_index.checked_sub(1);
        let is_counted = match convention {
            BracketConvention::Standard => node_index.is_some(),
            BracketConvention::Evalb => (node_index.is_some() || tree.wrapped) && node.category() != "TOP",
        };
        let span = positions.span(node);
        if is_counted && span.start < span.end {
            brackets.push(Bracket { span, label: scored_label(node), node_index });
        }
    }
    brackets
}
