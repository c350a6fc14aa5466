//! The inside-outside algorithm (Baker 1979) on the coarse grammar. It gives the *posterior* of each coarse symbol
//! over each span: inside × outside / P(sentence). The time is O(n³).
//!
//! Three things differ from the textbook, all for speed:
//!
//! - A cell first sums inside(left) × inside(right) over its split points, for every pair of symbols, and only then
//!   applies the rules. The cubic part is thus a few vector operations for each split point. The outside pass runs the
//!   same sums backwards.
//! - The numbers are probabilities and not logarithms. To avoid underflow, each cell is scaled by a power of two.
//! - Rare symbols are [merged](super::merged_grammar), so that a cell is one short vector. They share one
//!   posterior.
//!
//! Both passes are inlined into [`vectorised`], so that they use the processor's widest vector instructions.

use std::sync::atomic::AtomicBool;

use smallvec::SmallVec;

use super::coarse_grammar::CoarseGrammar;
use super::merged_grammar::MergedGrammar;
use super::pruning::Pruning;
use super::spans::{cell_number, span_count, spans};
use super::vectors::{LENGTH, Places, Vector, binary_exponent, power_of_two, reset};
use crate::parsers::api::ParseError;
use crate::parsers::api::algorithm::check_cancelled;
use crate::parsers::phrase::pcfg::{LexicalRule, LexicalRules};
use crate::vector::vectorised;

/// Smaller numbers count as zero, which keeps their products out of the slow subnormal range.
const TINY: f32 = 1e-16;

/// The exponent of a cell that holds nothing.
const EMPTY_EXPONENT: i32 = i32::MIN / 4;

/// What is known of one span, besides its vectors.
#[derive(Clone, Debug, Default)]
struct Cell {
    /// The true inside probabilities are the stored ones times two to this power.
    exponent: i32,
    /// The phrases that are within the [beam](Pruning::beam). No others are used as left children.
    left_children: Places,
    /// Whether the cell's posteriors add up to at least [`Pruning::floor`].
    is_open: bool,
}

/// One possible tag of a word.
#[derive(Clone, Copy, Debug)]
struct Tag {
    /// The tag's [number](MergedGrammar::numbers).
    number: usize,
    inside: f32,
    outside: f32,
}

/// The result of the coarse pass over one sentence. Its memory is reused for the next sentence.
#[derive(Debug, Default)]
pub struct Posteriors {
    cells: Vec<Cell>,
    inside: Vec<Vector>,
    /// The outside probabilities, scaled so that inside × outside is the posterior.
    outside: Vec<Vector>,
    /// The possible tags of each word.
    tags: Vec<SmallVec<[Tag; 2]>>,
    /// Scratch space with a row for each left child, and a column for each right child.
    pairs: [Vector; LENGTH],
    /// The [number](MergedGrammar::numbers) of each coarse symbol.
    numbers: Vec<usize>,
    /// The [share](MergedGrammar::posterior_shares) of each coarse symbol.
    shares: Vec<f32>,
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
        let grammar = &coarse.merged;
        reset(&mut self.cells, span_count(words.len()));
        reset(&mut self.inside, self.cells.len());
        reset(&mut self.outside, self.cells.len());
        self.tags.clear();
        self.pairs = Default::default();
        self.numbers.clone_from(&grammar.numbers);
        self.shares.clone_from(&grammar.posterior_shares);
        vectorised(
            #[inline(always)]
            || {
                self.inside_pass(grammar, words, pruning.beam, cancel)?;
                self.outside_pass(grammar, coarse.grammar.start as usize, pruning.floor, cancel)
            },
        )
    }

    /// Whether any symbol over a span may have a posterior above the [floor](Pruning::floor).
    pub(crate) fn is_open(&self, start: usize, end: usize) -> bool {
        self.cells[cell_number(start, end)].is_open
    }

    /// The posterior of a [coarse symbol](CoarseGrammar::symbol) over a span: the expected number of such nodes.
    /// For a rare symbol, this is an estimate from the posterior of the symbol that it is merged into.
    #[inline]
    pub(crate) fn of(&self, start: usize, end: usize, symbol: usize) -> f32 {
        let cell = cell_number(start, end);
        let number = self.numbers[symbol];
        if number < LENGTH {
            return self.shares[symbol] * self.inside[cell][number] * self.outside[cell][number];
        }
        if end > start + 1 {
            return 0.0;
        }
        let tag = self.tags[start].iter().find(|tag| tag.number == number);
        tag.map_or(0.0, |tag| tag.inside * tag.outside)
    }
}

/// The inside pass, from the words up.
impl Posteriors {
    #[inline(always)]
    fn inside_pass(
        &mut self,
        grammar: &MergedGrammar,
        words: &[LexicalRules],
        beam: f32,
        cancel: Option<&AtomicBool>,
    ) -> Result<(), ParseError> {
        for (start, end) in spans(words.len()) {
            check_cancelled(cancel)?;
            let (inside, exponent, beam) = if end == start + 1 {
                (self.inside_word(grammar, &words[start]), 0, 0.0)
            } else {
                let (sums, exponent) = self.inside_binary(grammar, start, end);
                let (mut sums, exponent) = rescaled(sums, exponent);
                sums.add_scaled(1.0, &grammar.unary_chains.by_right_child.weighted_sum(&sums));
                (sums, exponent, beam)
            };
            let cell = cell_number(start, end);
            self.inside[cell] = inside.map(without_tiny);
            let left_children = within_beam(grammar, &self.inside[cell], beam);
            self.cells[cell] = Cell { exponent, left_children, is_open: false };
        }
        Ok(())
    }

    /// Stores the tags of the next word. Returns the inside probabilities of the phrases over that word alone.
    #[inline(always)]
    fn inside_word(&mut self, grammar: &MergedGrammar, word: &[LexicalRule]) -> Vector {
        // Every tree has exactly one of the word's rules, so dividing them all by the best changes no posterior.
        let best = word.iter().map(|rule| rule.score).fold(f64::MIN, f64::max);
        let mut tags = SmallVec::new();
        let mut sums = Vector::default();
        for rule in word {
            let number = grammar.numbers[rule.symbol as usize];
            let inside = without_tiny((rule.score - best).exp() as f32);
            tags.push(Tag { number, inside, outside: 0.0 });
            sums.add_scaled(inside, grammar.chains_to_tag(number));
        }
        self.tags.push(tags);
        sums
    }

    /// The inside probabilities that binary rules give a span, with the exponent of their scale.
    #[inline(always)]
    fn inside_binary(&mut self, grammar: &MergedGrammar, start: usize, end: usize) -> (Vector, i32) {
        let Self { cells, inside, tags, pairs, .. } = self;
        let exponents = child_cells(start, end).map(|(left, right)| cells[left].exponent + cells[right].exponent);
        let exponent = exponents.max().unwrap_or(EMPTY_EXPONENT);
        let scale_of =
            |left: usize, right: usize| power_of_two(cells[left].exponent + cells[right].exponent - exponent);

        // pairs[B][C] = Σ over split points of inside(B) × inside(C)
        let mut used_rows = Places::default();
        for (left_cell, right_cell) in child_cells(start, end) {
            let scale = scale_of(left_cell, right_cell);
            let left_inside = &inside[left_cell];
            let right_inside = inside[right_cell];
            for left in cells[left_cell].left_children.iter() {
                pairs[left].add_scaled(without_tiny(left_inside[left] * scale), &right_inside);
            }
            used_rows = used_rows.union(cells[left_cell].left_children);
        }

        // inside(A) = Σ over rules of P(A → B C) × pairs[B][C]
        let mut sums = Vector::default();
        for left in used_rows.iter() {
            sums.add_scaled(1.0, &grammar.binary_rules[left].by_right_child.weighted_sum(&pairs[left]));
            pairs[left] = Vector::default();
        }

        // At the first split point, the left child can also be a tag of the first word.
        let right_cell = cell_number(start + 1, end);
        let scale = scale_of(cell_number(start, start + 1), right_cell);
        for tag in &tags[start] {
            let parents = grammar.binary_rules[tag.number].by_right_child.weighted_sum(&inside[right_cell]);
            sums.add_scaled(without_tiny(tag.inside * scale), &parents);
        }

        // At the last split point, the right child can also be a tag of the last word.
        let left_cell = cell_number(start, end - 1);
        let scale = scale_of(left_cell, cell_number(end - 1, end));
        let mut with_tag = Vector::default();
        let mut add_rules = |left: usize, left_inside: f32| {
            for tag in &tags[end - 1] {
                for rule in grammar.rules_ending_in_tag(left, tag.number) {
                    with_tag[rule.place] += rule.probability * without_tiny(left_inside * scale) * tag.inside;
                }
            }
        };
        for left in cells[left_cell].left_children.iter() {
            add_rules(left, inside[left_cell][left]);
        }
        if end == start + 2 {
            for tag in &tags[start] {
                add_rules(tag.number, tag.inside);
            }
        }
        sums.add_scaled(1.0, &with_tag);
        (sums, exponent)
    }
}

/// The outside pass, from the start symbol down.
impl Posteriors {
    #[inline(always)]
    fn outside_pass(
        &mut self,
        grammar: &MergedGrammar,
        start_symbol: usize,
        floor: f32,
        cancel: Option<&AtomicBool>,
    ) -> Result<(), ParseError> {
        let words = self.tags.len();
        if words > 0 {
            let top = cell_number(0, words);
            let goal = grammar.numbers[start_symbol];
            self.outside[top][goal] = 1.0 / self.inside[top][goal].max(TINY);
        }
        for (start, end) in spans(words).rev() {
            check_cancelled(cancel)?;
            let cell = cell_number(start, end);
            let is_word = end == start + 1;
            if !is_word && self.inside[cell].dot(&self.outside[cell]) < floor {
                continue;
            }
            self.cells[cell].is_open = true;

            let where_built = |outside: f32, inside: f32| if inside > 0.0 { outside } else { 0.0 };
            let mut outside = self.outside[cell].zip(&self.inside[cell], where_built);
            if is_word {
                for tag in &mut self.tags[start] {
                    tag.outside += grammar.chains_to_tag(tag.number).dot(&outside);
                }
            }
            outside.add_scaled(1.0, &grammar.unary_chains.by_parent.weighted_sum(&outside));
            self.outside[cell] = outside.zip(&self.inside[cell], where_built);
            if !is_word {
                self.outside_binary(grammar, start, end);
            }
        }
        Ok(())
    }

    /// Passes a span's outside probabilities down the binary rules, to the two children at each split point.
    #[inline(always)]
    fn outside_binary(&mut self, grammar: &MergedGrammar, start: usize, end: usize) {
        let Self { cells, inside, outside, tags, pairs, .. } = self;
        let exponent = cells[cell_number(start, end)].exponent;
        let scale_of =
            |left: usize, right: usize| power_of_two(cells[left].exponent + cells[right].exponent - exponent);
        let parents = outside[cell_number(start, end)];

        // pairs[B][C] = Σ over rules of P(A → B C) × outside(A), which is the same at every split point.
        let left_children = child_cells(start, end).map(|(left, _)| cells[left].left_children);
        for left in left_children.fold(Places::default(), Places::union).iter() {
            pairs[left] = grammar.binary_rules[left].by_parent.weighted_sum(&parents);
        }
        for (left_cell, right_cell) in child_cells(start, end) {
            let scale = scale_of(left_cell, right_cell);
            for left in cells[left_cell].left_children.iter() {
                // outside(B) += Σ over C of pairs[B][C] × inside(C)
                outside[left_cell][left] += scale * pairs[left].dot(&inside[right_cell]);
                // outside(C) += pairs[B][C] × inside(B)
                outside[right_cell].add_scaled(without_tiny(inside[left_cell][left] * scale), &pairs[left]);
            }
        }

        // The tags of the first word are left children.
        let right_cell = cell_number(start + 1, end);
        let scale = scale_of(cell_number(start, start + 1), right_cell);
        for tag in &mut tags[start] {
            let row = grammar.binary_rules[tag.number].by_parent.weighted_sum(&parents);
            tag.outside += scale * row.dot(&inside[right_cell]);
            outside[right_cell].add_scaled(without_tiny(tag.inside * scale), &row);
        }

        // The tags of the last word are right children.
        let left_cell = cell_number(start, end - 1);
        let scale = scale_of(left_cell, cell_number(end - 1, end));
        let (earlier_tags, later_tags) = tags.split_at_mut(end - 1);
        let mut add_rules = |left: usize, left_inside: f32, left_outside: &mut f32| {
            for tag in &mut later_tags[0] {
                let rules = grammar.rules_ending_in_tag(left, tag.number);
                let of_pair = scale * rules.iter().map(|rule| rule.probability * parents[rule.place]).sum::<f32>();
                *left_outside += of_pair * tag.inside;
                tag.outside += of_pair * left_inside;
            }
        };
        for left in cells[left_cell].left_children.iter() {
            add_rules(left, inside[left_cell][left], &mut outside[left_cell][left]);
        }
        if end == start + 2 {
            for tag in &mut earlier_tags[start] {
                add_rules(tag.number, tag.inside, &mut tag.outside);
            }
        }
    }
}

/// The phrases of a cell that are within the beam.
#[inline(always)]
fn within_beam(grammar: &MergedGrammar, inside: &Vector, beam: f32) -> Places {
    // A symbol's frequency is used in place of its outside probability, which is not known yet.
    let figures_of_merit = inside.zip(&grammar.frequencies, |inside, frequency| inside * frequency);
    let of_phrases = figures_of_merit.zip(&grammar.is_phrase, |merit, is_phrase| merit * is_phrase);
    of_phrases.places_above(beam * figures_of_merit.maximum())
}

/// The same probabilities on a scale where the largest is between 1 and 2, with the exponent of that scale.
#[inline(always)]
fn rescaled(values: Vector, exponent: i32) -> (Vector, i32) {
    let largest = values.maximum();
    if largest == 0.0 {
        return (values, EMPTY_EXPONENT);
    }
    let shift = binary_exponent(largest);
    let scale = power_of_two(-shift);
    (values.map(|value| without_tiny(value * scale)), exponent + shift)
}

#[inline(always)]
fn without_tiny(value: f32) -> f32 {
    if value > TINY { value } else { 0.0 }
}

/// The numbers of the left and the right cell at each split point of a span.
#[inline(always)]
fn child_cells(start: usize, end: usize) -> impl Iterator<Item = (usize, usize)> {
    (start + 1..end).map(move |split| (cell_number(start, split), cell_number(split, end)))
}
