//! The Chu-Liu-Edmonds algorithm: the best tree, crossing arcs and all.
//!
//! Every word picks its best incoming arc. If those arcs form a cycle, the best tree keeps all of the cycle but one
//! arc. So the cycle is contracted into a single node, which picks again. An arc into it has an *adjusted score*:
//! its own score minus that of the cycle's arc that it would replace. At the end, the cycles are expanded in reverse
//! order. The cost is O(n²), with Tarjan's bookkeeping.
//!
//! Textbooks first *rescore* the graph: they subtract the score of each node's picked arc from every arc into that
//! node. This gives the same adjusted scores. The trace reports that step, but the search subtracts only on demand.
//!
//! If more than one word picks the root, a second pass ignores the root until all the words have been contracted
//! into one node. Then exactly one arc leaves the root (Gabow and Tarjan 1984).
//!
//! Chu and Liu (1965); Edmonds (1967); for parsing, McDonald, Pereira, Ribarov and Hajič (2005),
//! "Non-projective Dependency Parsing using Spanning Tree Algorithms".

use std::sync::atomic::AtomicBool;

use super::{SiblingScores, TreeSearch, spanning_k_best};
use crate::parsers::api::algorithm::check_cancelled;
use crate::parsers::api::{
    EnteringArc, Link, ParseError, ScoreMatrix, ScoredArc, SpanningTreeStep, Step, Trace, Untraced,
};
use crate::syntax::{ROOT, Tree};

/// The Chu-Liu-Edmonds algorithm.
#[derive(Debug, Default)]
pub(crate) struct ChuLiuEdmonds;

impl TreeSearch for ChuLiuEdmonds {
    const PROJECTIVE: bool = false;

    fn search<T: Trace>(
        &mut self,
        scores: &ScoreMatrix,
        _: &mut impl SiblingScores,
        cancel: Option<&AtomicBool>,
        trace: &mut T,
    ) -> Result<Tree, ParseError> {
        let mut graph = Graph::contracted(scores, false, cancel, trace)?;
        if graph.roots().count() > 1 {
            trace.record(|| Step::SpanningTree(SpanningTreeStep::Restart { roots: graph.roots().collect() }));
            graph = Graph::contracted(scores, true, cancel, trace)?;
        }
        graph.expand(trace);
        let tree = graph.tree();
        for (head, dependent) in tree.arcs() {
            trace.record(|| Step::Arc { arc: Link { head, dependent }, score: scores[(head, dependent)] });
        }
        Ok(tree)
    }

    fn best_trees(&self, arcs: &ScoreMatrix, k: usize, cancel: Option<&AtomicBool>) -> Vec<Tree> {
        spanning_k_best::best_trees(arcs, k, cancel)
    }
}

/// The best arc from one word into a node.
#[derive(Clone, Copy, Default)]
struct IncomingArc {
    /// The arc's adjusted score.
    score: f64,
    /// The word of the node that the arc points to.
    dependent: usize,
}

/// A word, or a contracted cycle.
struct Node {
    /// The arc that the node has picked.
    arc: Link,
    /// That arc's adjusted score.
    score: f64,
    /// The cycle that the node has been contracted into.
    contracted_into: Option<usize>,
    /// For a cycle, the best arc into it from each word.
    incoming: Vec<IncomingArc>,
}

impl Node {
    /// The picked arc with its adjusted score.
    fn pick(&self) -> ScoredArc {
        ScoredArc { arc: self.arc, score: self.score as f32 }
    }
}

/// The graph while it is contracted and expanded.
pub(super) struct Graph<'a> {
    scores: &'a ScoreMatrix,
    /// The root, the words, and then the cycles in order of contraction.
    nodes: Vec<Node>,
    /// The outermost node around each word.
    outermost: Vec<usize>,
    /// Whether a node may pick the root only once it holds all the words.
    root_last: bool,
}

impl<'a> Graph<'a> {
    /// The graph after all the words have been contracted into one node, and expanded again.
    pub(super) fn solved(scores: &'a ScoreMatrix) -> Self {
        let mut graph = Self::contracted(scores, true, None, &mut Untraced)
            .unwrap_or_else(|_| unreachable!("only a run with a flag can be cancelled"));
        graph.expand(&mut Untraced);
        graph
    }

    /// The tree of a graph whose cycles have been expanded.
    pub(super) fn tree(&self) -> Tree {
        let mut tree = Tree::unattached(self.scores.words());
        for node in &self.nodes[1..=self.scores.words()] {
            tree.attach(node.arc.head, node.arc.dependent);
        }
        tree
    }

    /// The tree's arcs into a word and into the cycles around it.
    /// Each comes with the score that another arc into the word would need in order to tie with it.
    pub(super) fn arcs_entering_around(&self, word: usize) -> Vec<(Link, f64)> {
        let mut arcs: Vec<(Link, f64)> = Vec::new();
        let mut score_to_tie = 0.0;
        for node in self.enclosing(word).map(|node| &self.nodes[node]) {
            score_to_tie += node.score;
            // An arc that enters several nested nodes was picked by the outermost of them.
            arcs.pop_if(|(inner, _)| *inner == node.arc);
            arcs.push((node.arc, score_to_tie));
        }
        arcs
    }

    /// Picks arcs and contracts cycles until no cycle is left.
    fn contracted<T: Trace>(
        scores: &'a ScoreMatrix,
        root_last: bool,
        cancel: Option<&AtomicBool>,
        trace: &mut T,
    ) -> Result<Self, ParseError> {
        let root_arc = Link { head: ROOT, dependent: ROOT };
        let root = Node { arc: root_arc, score: f64::NEG_INFINITY, contracted_into: None, incoming: Vec::new() };
        let mut graph = Self { scores, nodes: vec![root], outermost: (0..=scores.words()).collect(), root_last };
        for _ in 1..=scores.words() {
            graph.add_node(Vec::new(), trace);
        }
        // Follow the picked arcs back from each node in turn. A new cycle can only pass through the newest node,
        // which is added at the end, so one pass finds every cycle.
        let mut visited_from = vec![ROOT; 2 * scores.words() + 1];
        let mut start = 1;
        while start < graph.nodes.len() {
            check_cancelled(cancel)?;
            if graph.nodes[start].contracted_into.is_none() {
                let mut node = start;
                while node != ROOT && visited_from[node] != start {
                    visited_from[node] = start;
                    node = graph.source(node);
                }
                if node != ROOT {
                    graph.contract(node, trace);
                }
            }
            start += 1;
        }
        Ok(graph)
    }

    /// The words that the picked arcs from the root point to.
    fn roots(&self) -> impl Iterator<Item = usize> {
        let arcs = self.nodes[1..].iter().filter(|node| node.contracted_into.is_none()).map(|node| node.arc);
        arcs.filter(|arc| arc.head == ROOT).map(|arc| arc.dependent)
    }

    /// The node that a node's picked arc comes from.
    fn source(&self, node: usize) -> usize {
        self.outermost[self.nodes[node].arc.head]
    }

    /// The best arc from the word `head` into a node.
    fn arc_into(&self, node: usize, head: usize) -> IncomingArc {
        if node <= self.scores.words() {
            IncomingArc { score: self.scores[(head, node)].into(), dependent: node }
        } else {
            self.nodes[node].incoming[head]
        }
    }

    /// Adds the next node, and picks its best incoming arc.
    fn add_node<T: Trace>(&mut self, incoming: Vec<IncomingArc>, trace: &mut T) {
        let node = self.nodes.len();
        let mut arc = Link { head: ROOT, dependent: ROOT };
        let mut score = f64::NEG_INFINITY;
        self.nodes.push(Node { arc, score, contracted_into: None, incoming });

        let ignores_root = self.root_last && self.outermost[1..].iter().any(|&other| other != node);
        let first_head = if ignores_root { 1 } else { ROOT };
        for head in (first_head..self.outermost.len()).filter(|&head| self.outermost[head] != node) {
            let candidate = self.arc_into(node, head);
            let is_first = arc.dependent == ROOT;
            if is_first || candidate.score > score {
                arc = Link { head, dependent: candidate.dependent };
                score = candidate.score;
            }
        }
        self.nodes[node].arc = arc;
        self.nodes[node].score = score;
        trace.record(|| Step::SpanningTree(SpanningTreeStep::Pick { arc, score: score as f32 }));
    }

    /// Contracts the cycle through the node `first`.
    fn contract<T: Trace>(&mut self, first: usize, trace: &mut T) {
        let next = |&member: &usize| Some(self.source(member)).filter(|&source| source != first);
        let members: Vec<usize> = std::iter::successors(Some(first), next).collect();
        let incoming: Vec<IncomingArc> =
            (0..self.outermost.len()).map(|head| self.best_arc_into_cycle(&members, head)).collect();
        trace.record(|| self.cycle_step(&members));
        trace.record(|| self.rescore_step());
        trace.record(|| self.contract_step(&members, &incoming));

        let cycle = self.nodes.len();
        for member in members {
            self.nodes[member].contracted_into = Some(cycle);
            self.nodes[member].incoming = Vec::new();
        }
        for outermost in &mut self.outermost {
            *outermost = self.nodes[*outermost].contracted_into.unwrap_or(*outermost);
        }
        self.add_node(incoming, trace);
    }

    /// The arc from the word `head` to any member of a cycle that has the best adjusted score.
    fn best_arc_into_cycle(&self, members: &[usize], head: usize) -> IncomingArc {
        let adjusted = members.iter().map(|&member| {
            let arc = self.arc_into(member, head);
            IncomingArc { score: arc.score - self.nodes[member].score, ..arc }
        });
        adjusted.reduce(|best, arc| if arc.score > best.score { arc } else { best }).unwrap_or_default()
    }

    fn cycle_step(&self, members: &[usize]) -> Step {
        let arcs = members.iter().rev().map(|&member| self.nodes[member].pick()).collect();
        Step::SpanningTree(SpanningTreeStep::Cycle { arcs })
    }

    /// The first contraction rescores every word. After that, only the newest node has a pick that does not score 0.
    fn rescore_step(&self) -> Step {
        let is_first_contraction = self.nodes.len() == self.outermost.len();
        let first_node = if is_first_contraction { 1 } else { self.nodes.len() - 1 };
        let picks = self.nodes[first_node..].iter().map(Node::pick).collect();
        Step::SpanningTree(SpanningTreeStep::Rescore { picks })
    }

    fn contract_step(&self, members: &[usize], incoming: &[IncomingArc]) -> Step {
        let (words, outside): (Vec<usize>, Vec<usize>) =
            (0..self.outermost.len()).partition(|&word| members.contains(&self.outermost[word]));
        let entry = |head: usize| {
            let IncomingArc { score, dependent } = incoming[head];
            let member = self.outermost[dependent];
            EnteringArc {
                arc: Link { head, dependent },
                before: self.arc_into(member, head).score as f32,
                displaced: self.nodes[member].score as f32,
                score: score as f32,
            }
        };
        Step::SpanningTree(SpanningTreeStep::Contract { words, entries: outside.into_iter().map(entry).collect() })
    }

    /// Expands each cycle. The member that the cycle's arc points to takes that arc, and the others keep theirs.
    fn expand<T: Trace>(&mut self, trace: &mut T) {
        for cycle in (self.outermost.len()..self.nodes.len()).rev() {
            let entry = self.nodes[cycle].arc;
            let member =
                self.enclosing(entry.dependent).take_while(|&node| node != cycle).last().unwrap_or(entry.dependent);
            let broken = std::mem::replace(&mut self.nodes[member].arc, entry);
            trace.record(|| {
                let is_inside = |&word: &usize| self.enclosing(word).any(|node| node == cycle);
                let words = (1..self.outermost.len()).filter(is_inside).collect();
                Step::SpanningTree(SpanningTreeStep::Expand { words, entry, broken })
            });
        }
    }

    /// A word, and then the cycles around it from the inside out.
    fn enclosing(&self, word: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(word), |&node| self.nodes[node].contracted_into)
    }
}
