//! Finds the move that puts most brackets right.
//!
//! The words keep their order, so sisters can move only to a phrase that they touch. On the side towards which they
//! move, they have an *edge*. They climb out of the phrases that end at this edge, and then go down into the phrases
//! that begin on its other side. In each phrase that they leave or enter, the end that was at the edge jumps to their
//! *span end*.

use smallvec::SmallVec;

use super::repair::{Repair, Transformation};
use super::tree::WorkingTree;
use crate::eval::brackets::bracket::Span;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Direction {
    Left,
    Right,
}

impl Direction {
    /// The end of a span that lies in this direction.
    fn edge(self, span: Span) -> usize {
        match self {
            Self::Left => span.start,
            Self::Right => span.end,
        }
    }
}

/// One step of moving nodes: out of a phrase, or into one.
struct Step {
    /// The phrase that is left or entered.
    phrase: usize,
    /// The parent of the nodes if they stop after this step.
    new_parent: usize,
}

/// The move with the highest gain, if that is more than `gain_to_beat`.
pub(super) fn best_move(tree: &WorkingTree<'_>, gain_to_beat: usize) -> Option<Repair> {
    let mut search = MoveSearch { tree, best: None, gain_to_beat };
    for (node, direction) in movable_nodes(tree) {
        let parent = tree.parent(node);
        let edge = direction.edge(tree.nodes[node].span);
        let route = route(tree, parent, edge, direction);
        // Each step can correct one phrase. A move can also delete one node, and create one.
        if 2 * route.len() + 2 <= search.gain_to_beat {
            continue;
        }
        for span_end in span_ends(tree, parent, edge, direction) {
            search.follow(&route, parent, edge, span_end);
        }
    }
    search.best
}

/// The nodes that can move, in preorder. Each is about to leave a spurious phrase, or to enter one.
fn movable_nodes(tree: &WorkingTree<'_>) -> Vec<(usize, Direction)> {
    let mut movable = Vec::new();
    for phrase in tree.spurious_nodes() {
        let Span { start, end } = tree.nodes[phrase].span;
        let parent = tree.parent(phrase);
        let children = tree.children(phrase);
        movable.extend(children.first().map(|&first| (first, Direction::Left)));
        movable.extend(children.last().map(|&last| (last, Direction::Right)));
        movable.extend(tree.child_starting_at(parent, end).map(|next| (next, Direction::Left)));
        movable.extend(tree.child_ending_at(parent, start).map(|previous| (previous, Direction::Right)));
    }
    movable.sort_unstable();
    movable
}

/// The steps that children of `parent` can take across `edge`. The route ends where it would change a right bracket.
fn route(tree: &WorkingTree<'_>, parent: usize, edge: usize, direction: Direction) -> SmallVec<[Step; 8]> {
    let mut steps = SmallVec::new();
    let mut current = parent;
    while direction.edge(tree.nodes[current].span) == edge {
        if !tree.is_spurious(current) {
            return steps;
        }
        steps.push(Step { phrase: current, new_parent: tree.parent(current) });
        current = tree.parent(current);
    }
    let child_across_edge = |node: usize| match direction {
        Direction::Left => tree.child_ending_at(node, edge),
        Direction::Right => tree.child_starting_at(node, edge),
    };
    while let Some(child) = child_across_edge(current)
        && tree.is_spurious(child)
    {
        steps.push(Step { phrase: child, new_parent: child });
        current = child;
    }
    steps
}

/// The span ends that are worth trying: the ends of missed brackets, and those that can leave `parent` one child.
fn span_ends(tree: &WorkingTree<'_>, parent: usize, edge: usize, direction: Direction) -> SmallVec<[usize; 8]> {
    let children = tree.children(parent);
    let outer_children = children.first().into_iter().chain(children.last());
    let spans = outer_children.map(|&child| tree.nodes[child].span).chain(tree.missed.iter().map(|it| it.span));
    let is_behind_edge = |position: usize| match direction {
        Direction::Left => position > edge,
        Direction::Right => position < edge,
    };
    let Span { start: first, end: last } = tree.nodes[parent].span;
    let mut ends = SmallVec::new();
    for span in spans {
        for end in [span.start, span.end] {
            if (first..=last).contains(&end) && is_behind_edge(end) && tree.children_before(parent, end).is_some() {
                ends.push(end);
            }
        }
    }
    ends.sort_unstable();
    ends.dedup();
    ends
}

struct MoveSearch<'a, 'tree> {
    tree: &'a WorkingTree<'tree>,
    best: Option<Repair>,
    gain_to_beat: usize,
}

impl MoveSearch<'_, '_> {
    /// Takes the children of `old_parent` between `edge` and `span_end` along a route, and tries each stop.
    fn follow(&mut self, route: &[Step], old_parent: usize, edge: usize, span_end: usize) {
        let tree = self.tree;
        let span = Span { start: edge.min(span_end), end: edge.max(span_end) };
        if span == tree.nodes[old_parent].span {
            return;
        }
        let mut repair = Repair::new(Transformation::Move { span, old_parent, new_parent: old_parent });
        repair.deleted = self.is_left_redundant(old_parent, span).then_some(old_parent);

        for &Step { phrase, new_parent } in route {
            repair.transformation = Transformation::Move { span, old_parent, new_parent };
            let mut new_span = tree.nodes[phrase].span;
            if new_span.start == edge {
                new_span.start = span_end;
            } else {
                new_span.end = span_end;
            }
            self.resize(&mut repair, phrase, new_span);

            // A created node adds at most 1 to the gain.
            repair.created = None;
            if repair.gain() >= self.gain_to_beat {
                let around = self.missed_around(&repair, span, new_parent);
                repair.created = around.or_else(|| self.missed_beside(&repair, span, new_parent));
            }
            if repair.gain() > self.gain_to_beat {
                self.gain_to_beat = repair.gain();
                self.best = Some(repair.clone());
            }
        }
    }

    /// Records the new span of a phrase, and whether that makes it a gold bracket.
    fn resize(&self, repair: &mut Repair, phrase: usize, span: Span) {
        let tree = self.tree;
        repair.resized.push((phrase, span));
        let fits = |&missed: &usize| tree.missed[missed].label == tree.nodes[phrase].label && is_free(repair, missed);
        let Some(missed) = tree.missed_at(span).find(fits) else { return };
        repair.corrected.push((phrase, missed));
        if repair.deleted == Some(phrase) {
            repair.deleted = None;
        }
    }

    /// Whether a spurious phrase that loses its children in `moved` has only a phrase with its own label left.
    ///
    /// Such a phrase goes with the move, as the outer NP of `(NP (NP the man) (PP with a telescope))` does with the PP.
    fn is_left_redundant(&self, phrase: usize, moved: Span) -> bool {
        let tree = self.tree;
        let Some(remaining) = remainder(tree.nodes[phrase].span, moved) else { return false };
        let Some(child) = tree.child_starting_at(phrase, remaining.start) else { return false };
        let child = tree.nodes[child];
        tree.is_spurious(phrase) && child.span == remaining && child.label == tree.nodes[phrase].label
    }

    /// The smallest missed bracket that would join the `moved` nodes to some of their new sisters.
    fn missed_around(&self, repair: &Repair, moved: Span, new_parent: usize) -> Option<usize> {
        let tree = self.tree;
        let is_between_children =
            |end: usize| end == moved.start || end == moved.end || tree.children_before(new_parent, end).is_some();
        (0..tree.missed.len()).rev().find(|&missed| {
            let span = tree.missed[missed].span;
            let is_around = span.contains(moved) && span != moved;
            is_around && is_between_children(span.start) && is_between_children(span.end) && is_free(repair, missed)
        })
    }

    /// The missed bracket with the label of `new_parent` over all its other children, such as a first conjunct.
    fn missed_beside(&self, repair: &Repair, moved: Span, new_parent: usize) -> Option<usize> {
        let tree = self.tree;
        let parent = tree.nodes[new_parent];
        let mut candidates = tree.missed_at(remainder(parent.span, moved)?);
        candidates.find(|&missed| tree.missed[missed].label == parent.label && is_free(repair, missed))
    }
}

/// The rest of `whole`, if `part` is its beginning or its end.
fn remainder(whole: Span, part: Span) -> Option<Span> {
    if part.start == whole.start {
        Some(Span { start: part.end, end: whole.end })
    } else if part.end == whole.end {
        Some(Span { start: whole.start, end: part.start })
    } else {
        None
    }
}

/// Whether no node of the repair has become this missed bracket yet.
fn is_free(repair: &Repair, missed: usize) -> bool {
    repair.corrected.iter().all(|&(_, taken)| taken != missed)
}
