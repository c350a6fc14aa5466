//! What all dependency decoders share: the steps that finish a decoder's tree, and the trees that it learns from.

pub(crate) mod arc_labeller;
pub(crate) mod labeller;
pub(crate) mod lifting;
pub(crate) mod pipeline;
pub(crate) mod repair;
pub(crate) mod roots;

use self::repair::repair;
use super::api::Untraced;
use super::api::training::Example;
use crate::learn::Tally;
use crate::syntax::Tree;
use crate::syntax::projectivity::projectivise;

/// The nearest tree to a complete gold tree that has one root and, if `projective` is set, no crossing arcs.
pub fn learnable_tree(gold: &Tree, projective: bool) -> Tree {
    let mut tree = gold.clone();
    repair(&mut tree, &[], &mut Untraced);
    if projective { projectivise(&tree, |_, _| {}) } else { tree }
}

/// Counts the right heads in a decoder's tree for an example, after joining the tree's fragments.
pub(crate) fn count_correct_heads(example: &Example, mut tree: Tree) -> Tally {
    repair(&mut tree, &[], &mut Untraced);
    example.gold.words().map(|word| tree.head(word) == example.gold.head(word)).collect()
}
