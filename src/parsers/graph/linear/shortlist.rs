//! The arcs of one sentence that the pruner keeps.

use crate::parsers::api::{Link, ScoreMatrix};
use crate::syntax::ROOT;
use crate::vector::{highest, select};

/// A pruned arc scores at least this much less than every kept arc to the same word.
const PRUNING_PENALTY: f32 = 100.0;

/// The plausible heads of each word.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shortlist {
    /// The pruner's score for every arc.
    pub(crate) coarse_scores: ScoreMatrix,
    /// Whether each arc is kept, indexed by dependent and then by head.
    kept: Vec<bool>,
    /// The pruner's highest score for each word, from word 1.
    best_scores: Vec<f32>,
    /// Memory for selecting one word's best scores.
    high_scores: Vec<f32>,
}

impl Shortlist {
    /// Keeps up to `max_heads` heads for each word, among those whose score is within `threshold` of the best.
    pub(crate) fn keep_best(&mut self, threshold: f32, max_heads: usize) {
        let words = self.coarse_scores.words();
        self.kept.clear();
        self.kept.resize(words + 1, false);
        self.best_scores.clear();
        for dependent in 1..=words {
            self.coarse_scores[(dependent, dependent)] = ScoreMatrix::FORBIDDEN;
            let scores = self.coarse_scores.heads_of(dependent);
            let best = highest(scores);
            let mut cutoff = best - threshold;
            if scores.iter().filter(|&&score| score > cutoff).count() > max_heads {
                self.high_scores.clear();
                self.high_scores.extend(scores.iter().filter(|&&score| score > cutoff));
                let (_, first_dropped, _) = self.high_scores.select_nth_unstable_by(max_heads, |a, b| b.total_cmp(a));
                cutoff = *first_dropped;
            }
            self.kept.extend(scores.iter().map(|&score| score > cutoff));
            self.best_scores.push(best);
        }
    }

    #[inline]
    fn index_of(&self, head: usize, dependent: usize) -> usize {
        dependent * (self.coarse_scores.words() + 1) + head
    }

    /// Whether an arc is kept.
    #[inline]
    pub(crate) fn has(&self, head: usize, dependent: usize) -> bool {
        self.kept[self.index_of(head, dependent)]
    }

    /// Whether both arcs of a pair of siblings are kept. `inner` is the head itself for a first dependent.
    #[inline]
    pub(crate) fn has_siblings(&self, head: usize, inner: usize, outer: usize) -> bool {
        self.has(head, outer) && (inner == head || self.has(head, inner))
    }

    /// Keeps an arc, whatever its score.
    pub(crate) fn add(&mut self, arc: Link) {
        let index = self.index_of(arc.head, arc.dependent);
        self.kept[index] = true;
    }

    /// Gives each pruned arc in `arcs` a score below those of the kept arcs to the same word.
    pub(crate) fn score_pruned_arcs(&self, arcs: &mut ScoreMatrix) {
        for (dependent, &best) in (1..).zip(&self.best_scores) {
            let scores = arcs.heads_of_mut(dependent);
            let kept = &self.kept[self.index_of(ROOT, dependent)..][..scores.len()];
            // The pruner's choices cannot be predicted, so these loops do not branch on them.
            let mut lowest_kept = f32::INFINITY;
            for (&score, &is_kept) in scores.iter().zip(kept) {
                let score = select(is_kept, score, f32::INFINITY);
                lowest_kept = if score < lowest_kept { score } else { lowest_kept };
            }
            let ceiling = if lowest_kept.is_finite() { lowest_kept } else { 0.0 } - PRUNING_PENALTY;
            for ((score, &is_kept), coarse) in scores.iter_mut().zip(kept).zip(self.coarse_scores.heads_of(dependent)) {
                *score = select(is_kept, *score, ceiling + coarse - best);
            }
            scores[dependent] = 0.0;
        }
    }
}
