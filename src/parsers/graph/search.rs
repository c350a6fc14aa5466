//! The trait for an algorithm that finds a tree in a matrix of arc scores.

use std::sync::atomic::AtomicBool;

use super::SiblingScores;
use crate::parsers::api::{ParseError, ScoreMatrix, Trace};
use crate::syntax::Tree;

/// Finds a tree with one root and a high score. A value of the type is the memory that the search reuses.
pub(crate) trait TreeSearch: Default + Send + 'static {
    /// Whether the search finds only projective trees.
    const PROJECTIVE: bool;

    /// The best tree that the search can find, for a matrix of at least one word.
    /// A first-order search never asks for the scores of siblings.
    fn search<T: Trace>(
        &mut self,
        arcs: &ScoreMatrix,
        siblings: &mut impl SiblingScores,
        cancel: Option<&AtomicBool>,
        trace: &mut T,
    ) -> Result<Tree, ParseError>;

    /// Runs a search that cannot be cancelled, and so cannot fail.
    fn best_tree<T: Trace>(&mut self, arcs: &ScoreMatrix, siblings: &mut impl SiblingScores, trace: &mut T) -> Tree {
        self.search(arcs, siblings, None, trace).unwrap_or_else(|_| Tree::unattached(arcs.words()))
    }

    /// The `k` best trees for the matrix that was searched last, best first. Empty if the search cannot list them.
    /// A slow search ends its list early once it is cancelled.
    fn best_trees(&self, _arcs: &ScoreMatrix, _k: usize, _cancel: Option<&AtomicBool>) -> Vec<Tree> {
        Vec::new()
    }
}
