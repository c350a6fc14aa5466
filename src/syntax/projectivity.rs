//! Projectivity. An arc is non-projective when its head does not dominate every word between its ends.

use super::{ROOT, Tree};

/// The dependents whose arcs are non-projective, in order.
///
/// Arcs that do not hang from a root or a headless word, because they sit on or under a cycle,
/// are not judged. Nor does a fragment with no head yet count against an arc that could still take it in. Costs O(n) and a step for each word that an arc passes over.
pub fn nonprojective_arcs(tree: &Tree) -> Vec<usize> {
    if !arcs_cross(tree) && tree.is_complete() {
        return Vec::new();
    }
    let ranks = PreorderRanks::of(tree);
    let could_still_join = |head: usize, word: usize| {
        let top = tree.ancestors(word).last().unwrap_or(word);
        top != ROOT && tree.head(top).is_none() && !ranks.dominates(top, head)
    };
    let passes_a_stranger = |&(head, dependent): &(usize, usize)| {
        head != ROOT
            && ranks.dominates(head, dependent)
            && (head.min(dependent) + 1..head.max(dependent))
                .any(|between| !ranks.dominates(head, between) && !could_still_join(head, between))
    };
    tree.arcs().filter(passes_a_stranger).map(|(_, dependent)| dependent).collect()
}

/// Whether no arc is non-projective.
pub fn is_projective(tree: &Tree) -> bool {
    nonprojective_arcs(tree).is_empty()
}

/// Whether two arcs cross, each given by its two ends in either order.
pub fn cross((a, b): (usize, usize), (c, d): (usize, usize)) -> bool {
    let (first, second) = ((a.min(b), a.max(b)), (c.min(d), c.max(d)));
    let (left, right) = (first.min(second), first.max(second));
    left.0 < right.0 && right.0 < left.1 && left.1 < right.1
}

/// The dependents whose arcs cross the arc of `dependent`; the root's arc counts.
pub fn crossed_by(tree: &Tree, dependent: usize) -> Vec<usize> {
    let Some(head) = tree.head(dependent) else { return Vec::new() };
    tree.arcs().filter(|&other| cross((head, dependent), other)).map(|(_, word)| word).collect()
}

/// Makes a complete tree projective: the shortest offending arc moves up to its grandparent until
/// none is left (Nivre and Nilsson 2005). `on_lift` hears of each move as `(dependent, old head)`.
pub fn projectivise(tree: &Tree, mut on_lift: impl FnMut(usize, usize)) -> Tree {
    let mut lifted = tree.clone();
    loop {
        let offenders = nonprojective_arcs(&lifted).into_iter().filter_map(|word| Some((lifted.head(word)?, word)));
        let Some((head, dependent)) = offenders.min_by_key(|&(head, word)| head.abs_diff(word)) else { return lifted };
        on_lift(dependent, head);
        lifted.attach(lifted.head(head).unwrap_or(ROOT), dependent);
    }
}

/// Whether any two arcs cross: arcs that do not, nest like brackets.
fn arcs_cross(tree: &Tree) -> bool {
    let mut spans: Vec<(usize, usize)> = tree.arcs().map(|(head, word)| (head.min(word), head.max(word))).collect();
    spans.sort_unstable_by_key(|&(left, right)| (left, std::cmp::Reverse(right)));
    let mut open: Vec<usize> = Vec::new();
    spans.into_iter().any(|(left, right)| {
        while open.pop_if(|end| *end <= left).is_some() {}
        let pokes_out = open.last().is_some_and(|&end| end < right);
        open.push(right);
        pokes_out
    })
}

/// In a depth-first walk a subtree is a run of ranks, so dominance is two comparisons.
struct PreorderRanks {
    /// Each word's own rank, and the rank after its subtree. Empty for words under a cycle.
    runs: Vec<(usize, usize)>,
}

impl PreorderRanks {
    fn of(tree: &Tree) -> Self {
        let children = tree.children();
        let mut runs = vec![(0, 0); tree.len() + 1];
        let tops = tree.words().filter(|&word| tree.head(word).is_none_or(|head| head == ROOT));
        let mut agenda: Vec<(usize, bool)> = tops.map(|word| (word, false)).collect();
        let mut rank = 1;
        while let Some((word, leaving)) = agenda.pop() {
            if leaving {
                runs[word].1 = rank;
            } else {
                runs[word].0 = rank;
                rank += 1;
                agenda.push((word, true));
                agenda.extend(children.of(word).iter().map(|&child| (child, false)));
            }
        }
        Self { runs }
    }

    fn dominates(&self, ancestor: usize, word: usize) -> bool {
        (self.runs[ancestor].0..self.runs[ancestor].1).contains(&self.runs[word].0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_tree(random: &mut fastrand::Rng, words: usize) -> Tree {
        let mut order: Vec<usize> = (1..=words).collect();
        random.shuffle(&mut order);
        let mut tree = Tree::unattached(words);
        for (placed, &word) in order.iter().enumerate() {
            tree.attach(if placed == 0 { ROOT } else { order[random.usize(..placed)] }, word);
        }
        tree
    }

    #[test]
    fn agrees_with_the_definition_and_lifting_removes_every_offender() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..500 {
            let tree = random_tree(&mut random, 1 + round % 9);
            let by_definition: Vec<usize> = tree
                .arcs()
                .filter(|&(head, word)| (head.min(word) + 1..head.max(word)).any(|gap| !tree.dominates(head, gap)))
                .map(|(_, word)| word)
                .collect();
            assert_eq!(nonprojective_arcs(&tree), by_definition, "{tree:?}");
            let lifted = projectivise(&tree, |_, _| {});
            assert!(lifted.is_single_rooted() && !arcs_cross(&lifted));
            assert_eq!(lifted == tree, by_definition.is_empty());
        }
    }

    #[test]
    fn a_word_with_no_head_yet_crosses_nothing() {
        let tree: Tree = [Some(2), Some(0), Some(4), None, Some(2)].into_iter().map(|head| (head, "_")).collect();
        assert!(is_projective(&tree));
    }

    #[test]
    fn crossings_include_the_root_arc() {
        assert_eq!(crossed_by(&Tree::from_heads(&[3, 0, 2]), 1), [2]);
    }
}
