//! The k best spanning trees, by splitting the set of all trees again and again.
//!
//! A *subset* holds the trees that have some arcs and lack others. Its second-best tree lacks an arc of its best one,
//! and that arc queue the subset in two: the trees with it, and the trees without it. The next tree of the list is
//! always the second-best of some subset. Each tree costs two runs of Chu-Liu-Edmonds, and two searches for a second-best.
//!
//! Camerini, Fratta and Maffioli (1980), "The K Best Spanning Arborescences of a Network"; for parsing, Hall (2007).

use std::sync::atomic::AtomicBool;

use super::chu_liu_edmonds::Graph;
use crate::parsers::api::algorithm::check_cancelled;
use crate::parsers::api::{Link, ScoreMatrix};
use crate::syntax::{ROOT, Tree};

/// The trees that have all the `required` arcs and none of the `banned` ones.
#[derive(Clone, Default)]
struct Subset {
    required: Vec<Link>,
    banned: Vec<Link>,
}

/// A subset whose best tree has been listed, and which has a second-best tree.
struct QueuedSubset {
    subset: Subset,
    /// The place of the subset's best tree in the list.
    best: usize,
    /// An arc of the best tree that the second-best tree lacks.
    arc: Link,
    /// The score of the second-best tree.
    score: f64,
}

/// Up to `k` trees with one root, best first.
pub(super) fn best_trees(arcs: &ScoreMatrix, k: usize, cancel: Option<&AtomicBool>) -> Vec<Tree> {
    let mut list = KBestList { arcs, trees: Vec::new(), queue: Vec::new() };
    list.add_best_of(Subset::default());
    while list.trees.len() < k
        && check_cancelled(cancel).is_ok()
        && let Some(QueuedSubset { subset, best, arc, .. }) = list.dequeue_best()
    {
        let mut without_arc = subset.clone();
        without_arc.banned.push(arc);
        list.add_best_of(without_arc);

        let mut with_arc = subset;
        with_arc.required.push(arc);
        list.enqueue(with_arc.solve(arcs), with_arc, best);
    }
    list.trees
}

/// The trees that have been listed, and the subsets that hold all the others.
struct KBestList<'a> {
    arcs: &'a ScoreMatrix,
    trees: Vec<Tree>,
    queue: Vec<QueuedSubset>,
}

impl KBestList<'_> {
    /// Lists the best tree of a subset.
    fn add_best_of(&mut self, subset: Subset) {
        let solution = subset.solve(self.arcs);
        self.trees.push(solution.tree.clone());
        self.enqueue(solution, subset, self.trees.len() - 1);
    }

    /// Queues a subset whose best tree has the place `best` in the list, unless it has no other tree.
    fn enqueue(&mut self, solution: Solution, subset: Subset, best: usize) {
        let listed = &self.trees[best];
        // If the search has found another tree than the listed one, the two tie, and that tree is the second-best.
        let tie = listed.arcs().find(|&(head, word)| solution.tree.head(word) != Some(head));
        let weakest_arc = tie.map(|(head, dependent)| (Link { head, dependent }, 0.0)).or(solution.weakest_arc);
        if let Some((arc, cost)) = weakest_arc {
            let total: f64 = listed.arcs().map(|arc| f64::from(self.arcs[arc])).sum();
            self.queue.push(QueuedSubset { subset, best, arc, score: total - cost });
        }
    }

    fn dequeue_best(&mut self) -> Option<QueuedSubset> {
        let (index, _) = self.queue.iter().enumerate().max_by(|(_, a), (_, b)| a.score.total_cmp(&b.score))?;
        Some(self.queue.swap_remove(index))
    }
}

/// The best tree of a subset.
struct Solution {
    tree: Tree,
    /// The arc whose removal costs least, with that cost. There is none if the subset has no other tree.
    weakest_arc: Option<(Link, f64)>,
}

impl Subset {
    fn solve(&self, arcs: &ScoreMatrix) -> Solution {
        let mut allowed = arcs.clone();
        for &arc in &self.required {
            allowed.require(arc);
        }
        for &Link { head, dependent } in &self.banned {
            allowed[(head, dependent)] = ScoreMatrix::FORBIDDEN;
        }
        let graph = Graph::solved(&allowed);
        let tree = graph.tree();
        Solution { weakest_arc: weakest_arc(&graph, &allowed, &tree), tree }
    }
}

/// The second-best tree enters one node of the graph, a word or a cycle, by another arc than the best tree does.
/// The new arc must not come from below the node, and it leaves ROOT only if the old arc did.
fn weakest_arc(graph: &Graph<'_>, arcs: &ScoreMatrix, tree: &Tree) -> Option<(Link, f64)> {
    let dominates = dominance(tree);
    let mut weakest = None;
    // A greater cost means that a forbidden arc is needed.
    let mut least_cost = f64::from(-ScoreMatrix::FORBIDDEN / 2.0);
    for dependent in tree.words() {
        for (old, score_to_tie) in graph.arcs_entering_around(dependent) {
            let heads = if old.head == ROOT { ROOT..=ROOT } else { 1..=tree.len() };
            for head in heads.filter(|&head| !dominates[old.dependent][head]) {
                let cost = score_to_tie - f64::from(arcs[(head, dependent)]);
                if cost < least_cost && old != (Link { head, dependent }) {
                    weakest = Some((old, cost));
                    least_cost = cost;
                }
            }
        }
    }
    weakest
}

/// For each pair of words, whether the first is the second or one of its ancestors.
fn dominance(tree: &Tree) -> Vec<Vec<bool>> {
    let mut dominates = vec![vec![false; tree.len() + 1]; tree.len() + 1];
    for word in tree.words() {
        for ancestor in tree.ancestors(word).chain([word]) {
            dominates[ancestor][word] = true;
        }
    }
    dominates
}
