//! The two kinds of pruning: by the posteriors of a coarse grammar, and by a beam over each span.

use super::chart::{PerStage, Stage};
use crate::parsers::phrase::cky::{LabelSet, Posteriors, cell_number, span_count, spans};

/// The pruning thresholds of one attempt to parse a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thresholds {
    /// The posterior that a phrase needs under the coarse grammar. With 0, the coarse grammar prunes nothing.
    pub(crate) min_posterior: f32,
    /// How far an item's figure of merit may be below the best one of its span and stage, as a natural logarithm.
    pub(crate) beam_width: f64,
    /// How many items of each stage a span may keep.
    pub(crate) max_items: usize,
}

impl Thresholds {
    /// The indices, in ascending order, of the figures of merit that are within the beam below `best_merit`.
    pub(super) fn within_beam(&self, merits: &[f64], best_merit: f64) -> Vec<usize> {
        let min_merit = best_merit - self.beam_width;
        let mut kept: Vec<usize> = (0..merits.len()).filter(|&index| merits[index] >= min_merit).collect();
        if kept.len() > self.max_items {
            kept.select_nth_unstable_by(self.max_items, |&a, &b| merits[b].total_cmp(&merits[a]));
            kept.truncate(self.max_items);
            kept.sort_unstable();
        }
        kept
    }
}

/// Which hyperedges the chart keeps for an item that is within the beam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeptEdges {
    /// Only the best one, which is enough for the best tree.
    Best,
    /// At least those that would have put the item within the beam on their own.
    WithinBeam,
    /// All of them. No modifier can then be skipped, so this is the slowest.
    All,
}

/// For each span and stage, the labels of the items that could become a phrase which the coarse grammar finds likely.
pub(crate) struct AllowedLabels(Vec<PerStage<LabelSet>>);

impl AllowedLabels {
    /// Allows a complete phrase where its coarse symbol has at least `min_posterior`.
    /// `coarse_symbols` has the symbol of each label. A label without a symbol is allowed everywhere.
    pub(crate) fn new(
        words: usize,
        posteriors: &Posteriors,
        coarse_symbols: &[Option<usize>],
        min_posterior: f32,
    ) -> Self {
        let mut allowed = Self(vec![PerStage::default(); span_count(words)]);
        for (start, end) in spans(words).rev() {
            let is_likely = |symbol: usize| min_posterior <= 0.0 || posteriors.of(start, end, symbol) >= min_posterior;
            let mut complete = LabelSet::default();
            for (label, symbol) in (0..).zip(coarse_symbols) {
                if symbol.is_none_or(is_likely) {
                    complete.insert(label);
                }
            }

            // An incomplete phrase may still grow on the sides where it has not stopped.
            let mut left_open = complete;
            if start > 0 {
                left_open = left_open.union(allowed.get(start - 1, end, Stage::LeftOpen));
            }
            let mut right_open = left_open;
            if end < words {
                right_open = right_open.union(allowed.get(start, end + 1, Stage::RightOpen));
            }
            allowed.0[cell_number(start, end)] = PerStage([right_open, left_open, complete]);
        }
        allowed
    }

    /// The labels that an item of one stage may have over a span.
    pub(crate) fn get(&self, start: usize, end: usize, stage: Stage) -> LabelSet {
        self.0[cell_number(start, end)][stage]
    }
}
