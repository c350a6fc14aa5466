//! One step from the predicted tree towards gold, and the wrong brackets that it puts right.

use smallvec::SmallVec;

use super::tree::WorkingTree;
use super::{BracketErrorKind, ErrorGroup, chains};
use crate::eval::brackets::bracket::Span;

/// What a repair does. Nodes are indices into [`WorkingTree::nodes`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Transformation {
    /// Gives a node another label.
    Relabel { node: usize },
    /// Creates a node for the bracket with this index in [`WorkingTree::missed`].
    Create { missed: usize },
    /// Deletes a node, and gives its children to its parent.
    Delete { node: usize },
    /// Gives the children of `old_parent` that lie in `span` to `new_parent`.
    Move { span: Span, old_parent: usize, new_parent: usize },
}

/// A transformation with its effects on the brackets.
#[derive(Clone, Debug)]
pub(super) struct Repair {
    pub(crate) transformation: Transformation,
    /// The spurious nodes that gain or lose words, with their new spans.
    pub(crate) resized: SmallVec<[(usize, Span); 4]>,
    /// The spurious nodes that become gold brackets, each with the index of that missed bracket.
    pub(crate) corrected: SmallVec<[(usize, usize); 4]>,
    /// The spurious node that goes.
    pub(crate) deleted: Option<usize>,
    /// The missed bracket that gets a new node.
    pub(crate) created: Option<usize>,
}

impl Repair {
    /// A transformation whose effects are still to be filled in.
    pub(crate) fn new(transformation: Transformation) -> Self {
        Self { transformation, resized: SmallVec::new(), corrected: SmallVec::new(), deleted: None, created: None }
    }

    /// The number of wrong brackets that the repair puts right. A corrected node counts as spurious and as missed.
    pub(crate) fn gain(&self) -> usize {
        2 * self.corrected.len() + usize::from(self.deleted.is_some()) + usize::from(self.created.is_some())
    }

    /// Changes the tree, and returns the brackets that are now right as an error of this `kind`.
    pub(crate) fn apply(&self, tree: &mut WorkingTree<'_>, kind: BracketErrorKind) -> ErrorGroup {
        let mut group = ErrorGroup { kind, missed: Vec::new(), spurious: Vec::new() };
        let mut touched_spans = Vec::new();
        for &(node, span) in &self.resized {
            tree.nodes[node].span = span;
            touched_spans.push(span);
        }
        for &(node, index) in &self.corrected {
            tree.nodes[node].label = tree.missed[index].label;
            group.spurious.extend(tree.nodes[node].spurious.take());
            group.missed.push(tree.missed[index].node_index);
        }
        if let Some(node) = self.deleted {
            touched_spans.push(tree.nodes[node].span);
            group.spurious.extend(tree.delete(node));
        }
        if let Some(index) = self.created {
            touched_spans.push(tree.missed[index].span);
            group.missed.push(tree.create(index));
        }
        tree.missed.retain(|bracket| !group.missed.contains(&bracket.node_index));

        let is_deletion = matches!(self.transformation, Transformation::Delete { .. });
        for span in touched_spans {
            chains::finish(tree, span, is_deletion, &mut group);
        }
        tree.link();
        group
    }
}
