//! The inside algorithm (Baker 1979): CKY with a sum over an item's derivations in place of the maximum.
//!
//! The algorithm runs over a chart that is already filled, in the same O(n³) time. Each sum is kept as a multiple of
//! the item's Viterbi probability, so that it cannot underflow.

use super::chart::{ABSENT, Chart};
use super::item::Item;
use super::label_set::LabelSet;
use super::spans::spans;

/// A chain of unary rules is not extended once it adds less than this fraction to an item's sum.
const NEGLIGIBLE_FRACTION: f64 = 1e-12;

/// A cycle of unary rules makes chains of any length. Only those up to this length are summed.
const MAX_CHAIN_LENGTH: usize = 1000;

/// The inside score of each entry of a chart: the logarithm of the total probability of the entry's derivations.
pub(crate) fn inside_scores(chart: &Chart<'_>) -> Vec<f64> {
    let symbol_count = chart.grammar.symbols.len();
    let mut pass = InsidePass {
        chart,
        sums: vec![0.0; chart.entries.len()],
        parent_by_symbol: vec![ABSENT; symbol_count],
        left_by_symbol: vec![ABSENT; symbol_count],
    };
    for (start, end) in spans(chart.words.len()) {
        if !chart.cell(start, end).is_empty() {
            pass.sum_cell(start, end);
        }
    }
    chart.entries.iter().zip(pass.sums).map(|(entry, sum)| entry.score + sum.ln()).collect()
}

struct InsidePass<'a> {
    chart: &'a Chart<'a>,
    /// Each entry's inside probability divided by its Viterbi probability.
    sums: Vec<f64>,
    /// The index of each symbol's entry in the current cell, or [`ABSENT`] if the cell lacks the symbol.
    parent_by_symbol: Vec<u32>,
    /// Scratch space for [`Chart::for_each_binary_match`].
    left_by_symbol: Vec<u32>,
}

impl InsidePass<'_> {
    fn sum_cell(&mut self, start: usize, end: usize) {
        let chart = self.chart;
        for index in chart.cell(start, end) {
            self.parent_by_symbol[chart.entries[index].symbol as usize] = index as u32;
        }

        self.add_lexical_rules(start, end);
        self.add_binary_rules(start, end);
        self.add_unary_chains(start, end);

        for index in chart.cell(start, end) {
            self.parent_by_symbol[chart.entries[index].symbol as usize] = ABSENT;
        }
    }

    fn add_lexical_rules(&mut self, start: usize, end: usize) {
        for rule in self.chart.lexical_rules(start, end) {
            if let Some(index) = self.chart.index_of(Item { start, end, symbol: rule.symbol }) {
                self.sums[index] += (rule.score - self.chart.entries[index].score).exp();
            }
        }
    }

    fn add_binary_rules(&mut self, start: usize, end: usize) {
        let entries = &self.chart.entries;
        self.chart.for_each_binary_match(start, end, LabelSet::ALL, &mut self.left_by_symbol, |found| {
            let parent = self.parent_by_symbol[found.rule.parent as usize] as usize;
            if let Some(best) = entries.get(parent) {
                let score = found.rule.score + entries[found.left].score + entries[found.right].score;
                self.sums[parent] += self.sums[found.left] * self.sums[found.right] * (score - best.score).exp();
            }
        });
    }

    /// Adds the derivations that end in unary rules. Round k adds those that end in a chain of exactly k rules.
    fn add_unary_chains(&mut self, start: usize, end: usize) {
        let cell = self.chart.cell(start, end);
        let mut gains = self.sums[cell.clone()].to_vec();
        for _ in 0..MAX_CHAIN_LENGTH {
            gains = self.extend_chains(cell.start, &gains);
            if gains.iter().all(|&gain| gain == 0.0) {
                break;
            }
            for (sum, gain) in self.sums[cell.clone()].iter_mut().zip(&gains) {
                *sum += gain;
            }
        }
    }

    /// Given what each entry of a cell gained in the last round, returns what each gains from one more unary rule.
    fn extend_chains(&self, first_entry: usize, gains: &[f64]) -> Vec<f64> {
        let Chart { grammar, entries, .. } = self.chart;
        let mut next_gains = vec![0.0; gains.len()];
        for (index, &gain) in (first_entry..).zip(gains) {
            if gain > NEGLIGIBLE_FRACTION * self.sums[index] {
                let child = &entries[index];
                for rule in grammar.unary_rules_by_child[child.symbol as usize].select(LabelSet::ALL).flatten() {
                    let parent = self.parent_by_symbol[rule.parent as usize] as usize;
                    if let Some(best) = entries.get(parent) {
                        next_gains[parent - first_entry] += gain * (rule.score + child.score - best.score).exp();
                    }
                }
            }
        }
        next_gains
    }
}
