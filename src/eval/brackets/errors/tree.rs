//! The predicted tree while it is being repaired, without punctuation and empty elements.
//!
//! The tree is a list of labelled spans. A repair changes the list, and the parents and children are then found anew.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::eval::brackets::bracket::{ScoredPositions, Span, compared_nodes, scored_label, scored_words};
use crate::eval::brackets::{BracketComparison, BracketVerdict};
use crate::syntax::phrase::{PhraseTree, TOP};

/// The index of the node that covers the whole sentence.
pub(super) const TOP_NODE: usize = 0;

/// A word under its gold tag, or a phrase.
#[derive(Clone, Copy, Debug)]
pub(super) struct WorkingNode<'a> {
    pub(crate) span: Span,
    pub(crate) label: &'a str,
    /// The node index in the predicted tree, as long as the node is a wrong bracket.
    pub(crate) spurious: Option<usize>,
}

/// A gold bracket that the tree still lacks.
#[derive(Clone, Copy, Debug)]
pub(super) struct MissedBracket<'a> {
    pub(crate) span: Span,
    pub(crate) label: &'a str,
    /// The node index in the gold tree.
    pub(crate) node_index: usize,
}

/// A tree on its way from the prediction to gold.
pub(super) struct WorkingTree<'a> {
    /// The nodes in preorder. Whoever changes them must call [`Self::link`].
    pub(crate) nodes: Vec<WorkingNode<'a>>,
    /// The missed brackets in preorder.
    pub(crate) missed: Vec<MissedBracket<'a>>,
    parents: Vec<usize>,
    children: Vec<SmallVec<[usize; 4]>>,
}

impl<'a> WorkingTree<'a> {
    pub(crate) fn new(gold: &'a PhraseTree, predicted: &'a PhraseTree, comparison: &BracketComparison) -> Self {
        let positions = ScoredPositions::of(gold);
        let sentence = Span { start: 0, end: positions.word_count() };
        let mut nodes = Vec::with_capacity(comparison.predicted.len() + 1);
        nodes.push(WorkingNode { span: sentence, label: TOP, spurious: None });
        for (index, (node, &verdict)) in compared_nodes(predicted).zip(&comparison.predicted).enumerate() {
            let span = positions.span(node);
            if verdict != BracketVerdict::Unscored && span.start < span.end {
                let spurious = verdict.is_error().then_some(index);
                nodes.push(WorkingNode { span, label: scored_label(node), spurious });
            }
        }
        for word in scored_words(gold) {
            nodes.push(WorkingNode { span: positions.span(word), label: word.category(), spurious: None });
        }

        let mut missed = Vec::new();
        for (node_index, (node, verdict)) in compared_nodes(gold).zip(&comparison.gold).enumerate() {
            if verdict.is_error() {
                missed.push(MissedBracket { span: positions.span(node), label: scored_label(node), node_index });
            }
        }

        let mut tree = Self { nodes, missed, parents: Vec::new(), children: Vec::new() };
        tree.link();
        tree
    }

    /// Puts the nodes in preorder, and finds their parents and children. Of two equal spans, the first is the parent.
    pub(crate) fn link(&mut self) {
        self.nodes.sort_by_key(|node| preorder(node.span));
        self.parents.resize(self.nodes.len(), TOP_NODE);
        self.children.clear();
        self.children.resize_with(self.nodes.len(), SmallVec::new);
        for node in 1..self.nodes.len() {
            let parent = self.lowest_around(node - 1, self.nodes[node].span);
            self.parents[node] = parent;
            self.children[parent].push(node);
        }
    }

    /// Removes a node. Returns its node index in the predicted tree, if it was spurious.
    pub(crate) fn delete(&mut self, node: usize) -> Option<usize> {
        self.nodes.remove(node).spurious
    }

    /// Turns the missed bracket with an index into a node. Returns its node index in the gold tree.
    pub(crate) fn create(&mut self, missed: usize) -> usize {
        let MissedBracket { span, label, node_index } = self.missed.remove(missed);
        // A node that comes first is the parent of any other with its span.
        self.nodes.insert(TOP_NODE + 1, WorkingNode { span, label, spurious: None });
        node_index
    }

    /// The parent of a node. The top node is its own parent.
    pub(crate) fn parent(&self, node: usize) -> usize {
        self.parents[node]
    }

    /// The children of a node, from the left. A word has none.
    pub(crate) fn children(&self, node: usize) -> &[usize] {
        &self.children[node]
    }

    /// The nodes that are still wrong brackets, in preorder.
    pub(crate) fn spurious_nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| self.is_spurious(node))
    }

    pub(crate) fn is_spurious(&self, node: usize) -> bool {
        self.nodes[node].spurious.is_some()
    }

    /// The lowest node that contains all of `span`.
    pub(crate) fn lowest_containing(&self, span: Span) -> usize {
        let started = self.nodes.partition_point(|node| node.span.start <= span.start);
        self.lowest_around(started.saturating_sub(1), span)
    }

    /// The number of a node's children before a position, if the position is where one of them starts or ends.
    pub(crate) fn children_before(&self, node: usize, position: usize) -> Option<usize> {
        let children = self.children(node);
        if position == self.nodes[node].span.end {
            return Some(children.len());
        }
        children.binary_search_by_key(&position, |&child| self.nodes[child].span.start).ok()
    }

    /// The child of a node that ends at a position.
    pub(crate) fn child_ending_at(&self, node: usize, position: usize) -> Option<usize> {
        let index = self.children_before(node, position)?.checked_sub(1)?;
        self.children(node).get(index).copied()
    }

    /// The child of a node that starts at a position.
    pub(crate) fn child_starting_at(&self, node: usize, position: usize) -> Option<usize> {
        self.children(node).get(self.children_before(node, position)?).copied()
    }

    /// The missed brackets with a span, as indices into [`Self::missed`].
    pub(crate) fn missed_at(&self, span: Span) -> impl Iterator<Item = usize> {
        let first = self.missed.partition_point(|missed| preorder(missed.span) < preorder(span));
        (first..self.missed.len()).take_while(move |&index| self.missed[index].span == span)
    }

    /// The first node that contains `span` on the way up from `node`.
    fn lowest_around(&self, mut node: usize, span: Span) -> usize {
        while node != TOP_NODE && !self.nodes[node].span.contains(span) {
            node = self.parents[node];
        }
        node
    }
}

/// The key that sorts spans from the left, and each before those inside it.
fn preorder(span: Span) -> (usize, Reverse<usize>) {
    (span.start, Reverse(span.end))
}
