//! Eisner's algorithm: the best projective tree, by dynamic programming over spans.
//!
//! A head collects its left and its right dependents separately, so every item has its head at one
//! end and needs only two indices. An *incomplete* item is an arc with everything between its ends;
//! a *complete* item is a head with all its descendants on one side. O(n³) time, O(n²) memory.
//!
//! Eisner (1996), "Three New Probabilistic Models for Dependency Parsing: An Exploration", in the
//! split-head form of Eisner and Satta (1999).

use super::first_order::{ARCS, FirstOrder};
use super::{ScoreMatrix, TreeSearch};
use crate::parsers::{Abilities, ChartItem, Decoder, Family, Link, Shape, Step, Trace};
use crate::syntax::{ROOT, Tree};

/// The registry entry.
pub static EISNER: Decoder = Decoder {
    name: "eisner",
    aliases: &[],
    family: Family::Graph,
    summary: "the best projective tree, by a chart of spans",
    projective: true,
    max_words: 1000,
    abilities: Abilities { fixed_heads: true, ..Abilities::NONE },
    parts: &[ARCS],
    bases: &[],
    load: FirstOrder::<Eisner>::load,
};

/// The chart. Each table is indexed by an item's two ends.
#[derive(Debug, Default)]
pub struct Eisner {
    side: usize,
    /// By head, then dependent.
    incomplete: Vec<f32>,
    /// By head, then far end.
    complete: Vec<f32>,
    /// The same by far end, then head, so that both parts of every item are read from rows.
    complete_by_end: Vec<f32>,
}

impl TreeSearch for Eisner {
    fn best_tree<T: Trace>(&mut self, scores: &ScoreMatrix, trace: &mut T) -> Tree {
        self.fill(scores, trace);
        self.read_off(scores, trace)
    }
}

impl Eisner {
    fn fill<T: Trace>(&mut self, scores: &ScoreMatrix, trace: &mut T) {
        let side = scores.words() + 1;
        self.side = side;
        for table in [&mut self.incomplete, &mut self.complete, &mut self.complete_by_end] {
            table.clear();
            table.resize(side * side, 0.0);
        }
        for width in 1..scores.words() {
            for (left, right) in (1..).zip(1 + width..side) {
                let between = best_sum(self.parts(Shape::Incomplete, left, right));
                for (head, end) in [(left, right), (right, left)] {
                    self.incomplete[head * side + end] = between + scores[(head, end)];
                    trace.record(|| Step::Item(self.item(Shape::Incomplete, head, end)));
                }
                for (head, end) in [(left, right), (right, left)] {
                    let score = best_sum(self.parts(Shape::Complete, head, end));
                    (self.complete[head * side + end], self.complete_by_end[end * side + head]) = (score, score);
                    trace.record(|| Step::Item(self.item(Shape::Complete, head, end)));
                }
            }
        }
    }

    /// The scores of an item's two parts, for every place at which they could meet.
    #[inline]
    fn parts(&self, shape: Shape, head: usize, end: usize) -> (&[f32], &[f32]) {
        let (left, right) = (head.min(end), head.max(end));
        let row = |index: usize, from: usize| index * self.side + from..index * self.side + from + right - left;
        match shape {
            // Two complete items that face each other.
            Shape::Incomplete => (&self.complete[row(left, left)], &self.complete[row(right, left + 1)]),
            // An arc to the head's last dependent, and that dependent's far side.
            Shape::Complete => {
                let first = left + usize::from(head < end);
                (&self.incomplete[row(head, first)], &self.complete_by_end[row(end, first)])
            }
        }
    }

    /// Finds again how an item was best built, which is cheaper than noting it for every item.
    fn item(&self, shape: Shape, head: usize, end: usize) -> ChartItem {
        let parts @ (first, second) = self.parts(shape, head, end);
        let best = best_sum(parts);
        let offset = first.iter().zip(second).position(|(a, b)| a + b == best).unwrap_or_default();
        let (table, skip) = match shape {
            Shape::Incomplete => (&self.incomplete, 0),
            Shape::Complete => (&self.complete, usize::from(head < end)),
        };
        ChartItem { shape, head, end, split: head.min(end) + skip + offset, score: table[head * self.side + end] }
    }

    fn read_off<T: Trace>(&self, scores: &ScoreMatrix, trace: &mut T) -> Tree {
        let last = scores.words();
        let as_root = |word: usize| {
            scores[(ROOT, word)] + self.complete[word * self.side + 1] + self.complete[word * self.side + last]
        };
        let root = (1..=last).rev().max_by(|&a, &b| as_root(a).total_cmp(&as_root(b))).unwrap_or(1);
        let mut tree = Tree::unattached(last);
        let mut attach = |head: usize, dependent: usize| {
            tree.attach(head, dependent);
            trace.record(|| Step::Arc { arc: Link { head, dependent }, score: scores[(head, dependent)] });
        };
        attach(ROOT, root);
        let mut agenda = vec![(Shape::Complete, root, last), (Shape::Complete, root, 1)];
        while let Some((shape, head, end)) = agenda.pop() {
            if head == end {
                continue;
            }
            let split = self.item(shape, head, end).split;
            if shape == Shape::Incomplete {
                attach(head, end);
                agenda.extend([(Shape::Complete, head.max(end), split + 1), (Shape::Complete, head.min(end), split)]);
            } else {
                agenda.extend([(Shape::Complete, split, end), (Shape::Incomplete, head, split)]);
            }
        }
        tree
    }
}

/// The highest `first[k] + second[k]`, in lanes that the compiler turns into SIMD.
#[inline]
fn best_sum((first, second): (&[f32], &[f32])) -> f32 {
    let higher = |a: f32, b: f32| if b > a { b } else { a };
    let ((first_blocks, first_rest), (second_blocks, second_rest)) = (first.as_chunks::<4>(), second.as_chunks::<4>());
    let mut lanes = [f32::NEG_INFINITY; 4];
    for (a, b) in first_blocks.iter().zip(second_blocks) {
        lanes = std::array::from_fn(|lane| higher(lanes[lane], a[lane] + b[lane]));
    }
    first_rest.iter().zip(second_rest).map(|(a, b)| a + b).chain(lanes).fold(f32::NEG_INFINITY, higher)
}
