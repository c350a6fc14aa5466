//! The inside-outside algorithm (Baker 1979) on the coarse grammar. It gives the *posterior* of each coarse symbol
//! over each span: inside × outside / P(sentence). The time is O(n³).
//!
//! Two things differ from the textbook, both for speed:
//!
//! - A cell first sums inside(left) × inside(right) over its split points, for every pair of symbols, and only then
//!   applies the rules. The cubic part is thus a few vector operations for each split point. The outside pass runs the
//!   same sums backwards.
//! - The numbers are probabilities and not logarithms. To avoid underflow, each cell is scaled by a power of two.
//!
//! Both passes are inlined into [`vectorised`], so that they use the processor's widest vector instructions.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use super::coarse_grammar::CoarseGrammar;
use super::grammar::Kind;
use super::pair_matrix::PairMatrix;
use super::pruning::Pruning;
use super::spans::{cell_number, span_count, spans};
use super::vectors::{binary_exponent, dot, maximum, power_of_two, reset};
use crate::vector::{add_scaled, vectorised};
use crate::parsers::api::ParseError;
use crate::parsers::api::algorithm::check_cancelled;
use crate::parsers::phrase::pcfg::{LexicalRule, LexicalRules};

/// A left child with a smaller posterior at some split point passes no outside probability to its right sibling.
const NEGLIGIBLE_POSTERIOR: f32 = 1e-7;

/// Smaller numbers count as zero, which keeps their products out of the slow subnormal range.
const TINY: f32 = 1e-16;

/// The exponent of a cell that holds nothing.
const EMPTY_EXPONENT: i32 = i32::MIN / 4;

/// Where the numbers of one span are stored.
#[derive(Clone, Debug, Default)]
struct Cell {
    /// The cell's range of `inside` and of `outside`, with a value for each symbol from `first_symbol` on.
    values: Range<usize>,
    /// Zero in a cell of one word. A wider cell stores no values for the tags.
    first_symbol: usize,
    /// The true inside probabilities are the stored ones times two to this power.
    exponent: i32,
    /// The cell's range of `left_children`.
    left_children: Range<usize>,
    /// Whether the cell's posteriors add up to at least [`Pruning::floor`].
    is_open: bool,
}

/// A symbol that is within the [beam](Pruning::beam) of its cell, and so may be the left child of a rule.
#[derive(Clone, Copy, Debug)]
struct LeftChild {
    symbol: usize,
    inside: f32,
}

/// The result of the coarse pass over one sentence. Its memory is reused for the next sentence.
#[derive(Debug, Default)]
pub struct Posteriors {
    cells: Vec<Cell>,
    inside: Vec<f32>,
    /// The outside probabilities, scaled so that inside × outside is the posterior.
    outside: Vec<f32>,
    left_children: Vec<LeftChild>,
    pairs: PairMatrix,
    /// The current cell's value for each symbol: inside values in the inside pass, and outside values after that.
    sums: Vec<f32>,
}

impl Posteriors {
    /// Runs the inside-outside algorithm on words with [coarse lexical rules](CoarseGrammar::project).
    pub(crate) fn compute(
        &mut self,
        coarse: &CoarseGrammar,
        words: &[LexicalRules],
        pruning: Pruning,
        cancel: Option<&AtomicBool>,
    ) -> Result<(), ParseError> {
        vectorised(
            #[inline(always)]
            || {
                self.inside_pass(coarse, words, pruning, cancel)?;
                self.outside_pass(coarse, words, pruning, cancel)
            },
        )
    }

    /// Computes the inside probabilities, from the words up.
    #[inline(always)]
    fn inside_pass(
        &mut self,
        coarse: &CoarseGrammar,
        words: &[LexicalRules],
        pruning: Pruning,
        cancel: Option<&AtomicBool>,
    ) -> Result<(), ParseError> {
        reset(&mut self.cells, span_count(words.len()));
        self.pairs.reset(coarse.vector_length);
        self.inside.clear();
        self.left_children.clear();

        for (start, end) in spans(words.len()) {
            check_cancelled(cancel)?;
            reset(&mut self.sums, coarse.vector_length);
            let last_word = &words[end - 1];
            let cell = if end == start + 1 {
                self.word_cell(coarse, last_word)
            } else {
                let exponent = self.inside_binary(coarse, start, end, last_word);
                self.store_cell(coarse, coarse.tag_count, exponent, pruning.beam)
            };
            self.cells[cell_number(start, end)] = cell;
        }
        Ok(())
    }

    /// Computes the outside probabilities, from the start symbol down.
    #[inline(always)]
    fn outside_pass(
        &mut self,
        coarse: &CoarseGrammar,
        words: &[LexicalRules],
        pruning: Pruning,
        cancel: Option<&AtomicBool>,
    ) -> Result<(), ParseError> {
        reset(&mut self.outside, self.inside.len());
        if !words.is_empty() {
            let top = &self.cells[cell_number(0, words.len())];
            let goal = top.values.start + coarse.grammar.start as usize - top.first_symbol;
            self.outside[goal] = 1.0 / self.inside[goal].max(TINY);
        }
        for (start, end) in spans(words.len()).rev() {
            check_cancelled(cancel)?;
            let cell = &mut self.cells[cell_number(start, end)];
            if dot(&self.inside[cell.values.clone()], &self.outside[cell.values.clone()]) < pruning.floor {
                continue;
            }
            cell.is_open = true;
            self.outside_unary(coarse, start, end);
            self.outside_binary(coarse, start, end, &words[end - 1]);
        }
        Ok(())
    }

    /// Whether any symbol over a span may have a posterior above the [floor](Pruning::floor).
    pub(crate) fn is_open(&self, start: usize, end: usize) -> bool {
        self.cells[cell_number(start, end)].is_open
    }

    /// The posterior of a [coarse symbol](CoarseGrammar::symbol) over a span: the expected number of such nodes.
    pub(crate) fn of(&self, start: usize, end: usize, symbol: usize) -> f32 {
        let cell = &self.cells[cell_number(start, end)];
        let Some(offset) = symbol.checked_sub(cell.first_symbol) else { return 0.0 };
        let index = cell.values.start + offset;
        self.inside[index] * self.outside[index]
    }

    /// Stores the cell of one word. Such a cell has values for the tags too, and is not pruned.
    fn word_cell(&mut self, coarse: &CoarseGrammar, word: &[LexicalRule]) -> Cell {
        // Every tree has exactly one of the word's rules, so dividing them all by the best changes no posterior.
        let best = word.iter().map(|rule| rule.score).fold(f64::MIN, f64::max);
        for rule in word {
            self.sums[rule.symbol as usize] = (rule.score - best).exp() as f32;
        }
        self.store_cell(coarse, 0, 0, 0.0)
    }

    /// Sets `sums` to the inside probabilities that binary rules give a span. Returns the exponent of their scale.
    #[inline(always)]
    fn inside_binary(&mut self, coarse: &CoarseGrammar, start: usize, end: usize, last_word: &[LexicalRule]) -> i32 {
        let exponents = child_cells(&self.cells, start, end).map(|(left, right)| left.exponent + right.exponent);
        let exponent = exponents.max().unwrap_or(EMPTY_EXPONENT);

        // pairs[B][C] = Σ over split points of inside(B) × inside(C)
        for (left_cell, right_cell) in child_cells(&self.cells, start, end) {
            let scale = power_of_two(left_cell.exponent + right_cell.exponent - exponent);
            let right_inside = &self.inside[right_cell.values.clone()];
            for left in &self.left_children[left_cell.left_children.clone()] {
                let left_inside = left.inside * scale;
                if left_inside > TINY {
                    self.pairs.mark_used(left.symbol);
                    let row = self.pairs.row_mut(left.symbol);
                    add_scaled(&mut row[right_cell.first_symbol..], left_inside, right_inside);
                }
            }
        }

        // inside(A) = Σ over rules of P(A → B C) × pairs[B][C]
        let sums = self.sums.as_mut_slice();
        for (left, row) in self.pairs.used_rows() {
            coarse.for_each_binary_rule(left, last_word, |rule| {
                sums[rule.parent as usize] += rule.probability * row[rule.right as usize];
            });
        }
        self.pairs.clear();
        exponent
    }

    /// Stores `sums` from `first_symbol` on as the inside values of a new cell, and applies the unary rules there.
    /// The values are rescaled so that the largest is between 1 and 2.
    #[inline(always)]
    fn store_cell(&mut self, coarse: &CoarseGrammar, first_symbol: usize, exponent: i32, beam: f32) -> Cell {
        let sums = &mut self.sums[first_symbol..];
        let largest = maximum(sums.iter().copied());
        let shift = if largest > 0.0 { binary_exponent(largest) } else { 0 };
        let scale = power_of_two(-shift);
        for sum in sums.iter_mut() {
            *sum *= scale;
        }

        let first_value = self.inside.len();
        self.inside.extend_from_slice(sums);
        let values = &mut self.inside[first_value..];
        for (&child_inside, chains) in sums.iter().zip(&coarse.unary_closure[first_symbol..]) {
            if child_inside > TINY {
                add_scaled(&mut values[coarse.tag_count - first_symbol..], child_inside, chains);
            }
        }
        for value in values.iter_mut() {
            *value = if *value > TINY { *value } else { 0.0 };
        }

        let first_left_child = self.left_children.len();
        add_left_children(coarse, first_symbol, values, beam, &mut self.left_children);
        Cell {
            values: first_value..self.inside.len(),
            first_symbol,
            exponent: if largest > 0.0 { exponent + shift } else { EMPTY_EXPONENT },
            left_children: first_left_child..self.left_children.len(),
            is_open: false,
        }
    }

    /// Passes a cell's outside probabilities down the unary rules, and leaves a copy of the result in `sums`.
    #[inline(always)]
    fn outside_unary(&mut self, coarse: &CoarseGrammar, start: usize, end: usize) {
        let cell = &self.cells[cell_number(start, end)];
        let inside = &self.inside[cell.values.clone()];
        let outside = &mut self.outside[cell.values.clone()];
        for (outside, &inside) in outside.iter_mut().zip(inside) {
            if inside == 0.0 {
                *outside = 0.0;
            }
        }

        self.sums.fill(0.0);
        let sums = &mut self.sums[cell.first_symbol..];
        let parents_outside = &outside[coarse.tag_count - cell.first_symbol..];
        for (offset, chains) in coarse.unary_closure[cell.first_symbol..].iter().enumerate() {
            if inside[offset] > 0.0 {
                sums[offset] = outside[offset] + dot(chains, parents_outside);
            }
        }
        outside.copy_from_slice(sums);
    }

    /// Passes the outside probabilities in `sums` down the binary rules, to the two children at each split point.
    #[inline(always)]
    fn outside_binary(&mut self, coarse: &CoarseGrammar, start: usize, end: usize, last_word: &[LexicalRule]) {
        let exponent = self.cells[cell_number(start, end)].exponent;
        let parent_outside = self.sums.as_slice();
        for (left_cell, right_cell) in child_cells(&self.cells, start, end) {
            let scale = power_of_two(left_cell.exponent + right_cell.exponent - exponent);
            let left_children = &self.left_children[left_cell.left_children.clone()];
            for left in left_children.iter().filter(|left| left.inside * scale > TINY) {
                // pairs[B][C] = Σ over rules of P(A → B C) × outside(A), which is the same at every split point.
                let is_new_row = self.pairs.mark_used(left.symbol);
                let row = self.pairs.row_mut(left.symbol);
                if is_new_row {
                    coarse.for_each_binary_rule(left.symbol, last_word, |rule| {
                        row[rule.right as usize] += rule.probability * parent_outside[rule.parent as usize];
                    });
                }
                let row = &row[right_cell.first_symbol..];

                // outside(B) += Σ over C of pairs[B][C] × inside(C)
                let left_outside = scale * dot(row, &self.inside[right_cell.values.clone()]);
                self.outside[left_cell.values.start + left.symbol - left_cell.first_symbol] += left_outside;

                // outside(C) += pairs[B][C] × inside(B)
                if left_outside * left.inside > NEGLIGIBLE_POSTERIOR {
                    add_scaled(&mut self.outside[right_cell.values.clone()], left.inside * scale, row);
                }
            }
        }
        self.pairs.clear();
    }
}

/// Appends the tags and phrases of a cell that are within the beam. `inside` has their values from `first_symbol` on.
#[inline(always)]
fn add_left_children(
    coarse: &CoarseGrammar,
    first_symbol: usize,
    inside: &[f32],
    beam: f32,
    left_children: &mut Vec<LeftChild>,
) {
    // A symbol's frequency is used in place of its outside probability, which is not known yet.
    let frequencies = &coarse.frequencies[first_symbol..];
    let figures_of_merit = inside.iter().zip(frequencies).map(|(inside, frequency)| inside * frequency);
    let cutoff = beam * maximum(figures_of_merit.clone());
    for (offset, figure_of_merit) in figures_of_merit.enumerate() {
        let symbol = first_symbol + offset;
        if figure_of_merit > cutoff && coarse.symbols()[symbol].kind != Kind::Intermediate {
            left_children.push(LeftChild { symbol, inside: inside[offset] });
        }
    }
}

/// The left and the right cell at each split point of a span, unless one of them has nothing to contribute.
fn child_cells(cells: &[Cell], start: usize, end: usize) -> impl Iterator<Item = (&Cell, &Cell)> {
    (start + 1..end)
        .map(move |split| (&cells[cell_number(start, split)], &cells[cell_number(split, end)]))
        .filter(|(left, right)| !left.left_children.is_empty() && right.exponent != EMPTY_EXPONENT)
}
