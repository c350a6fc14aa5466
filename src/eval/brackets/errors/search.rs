//! Chooses the next repair of a tree.

use smallvec::smallvec;

use super::moves::best_move;
use super::repair::{Repair, Transformation};
use super::tree::WorkingTree;

/// The repair that puts most brackets right, or `None` if there is nothing left to repair.
///
/// Among equals the simplest wins: relabelling, then creating, then deleting, and then moving.
pub(super) fn best_repair(tree: &WorkingTree<'_>) -> Option<Repair> {
    let simple = relabelling(tree).or_else(|| creation(tree)).or_else(|| deletion(tree))?;
    Some(best_move(tree, simple.gain()).unwrap_or(simple))
}

/// Relabels the first spurious node that has the span of a missed bracket.
fn relabelling(tree: &WorkingTree<'_>) -> Option<Repair> {
    tree.spurious_nodes().find_map(|node| {
        let missed = tree.missed_at(tree.nodes[node].span).next()?;
        Some(Repair { corrected: smallvec![(node, missed)], ..Repair::new(Transformation::Relabel { node }) })
    })
}

/// Creates the first missed bracket that crosses no node.
fn creation(tree: &WorkingTree<'_>) -> Option<Repair> {
    let missed = tree.missed.iter().position(|bracket| {
        let parent = tree.lowest_containing(bracket.span);
        [bracket.span.start, bracket.span.end].into_iter().all(|end| tree.children_before(parent, end).is_some())
            || tree.nodes[parent].span == bracket.span
    })?;
    Some(Repair { created: Some(missed), ..Repair::new(Transformation::Create { missed }) })
}

/// Deletes the first spurious node.
fn deletion(tree: &WorkingTree<'_>) -> Option<Repair> {
    let node = tree.spurious_nodes().next()?;
    Some(Repair { deleted: Some(node), ..Repair::new(Transformation::Delete { node }) })
}
