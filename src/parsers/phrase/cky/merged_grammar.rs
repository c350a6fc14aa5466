//! The coarse grammar in the form that the inside-outside algorithm reads: its rules as vectors and matrices.
//!
//! Each symbol that is not a tag has a *place* in a [`Vector`]. A treebank has more symbols than there are places, but
//! most of them are rare. So the rare phrases are merged into one symbol, and the rare intermediate symbols into another.
//! A merged symbol has the rules of all its members, each in proportion to that member's frequency.
//!
//! A left child may also be a tag. Left children are numbered by their place, and the tags come after the places.

use super::grammar::{Grammar, Kind, Rule};
use super::sparse_matrix::SparseMatrix;
use super::vectors::{LENGTH, Vector};
use crate::parsers::phrase::pcfg::Symbol;

/// Chains of unary rules are summed up to this length.
const MAX_CHAIN_LENGTH: usize = 16;

/// A merged symbol's member gets this many times its share of the posterior, because its context may favour it.
const SHARE_MARGIN: f64 = 5.0;

// The places of the two merged symbols.
const RARE_PHRASES: usize = LENGTH - 2;
const RARE_INTERMEDIATES: usize = LENGTH - 1;

/// A binary rule in an index whose key is both its children.
#[derive(Clone, Copy, Debug)]
pub(super) struct RuleParent {
    pub(super) place: usize,
    pub(super) probability: f32,
}

/// The rules that have one left child, and a right child that is not a tag.
#[derive(Clone, Debug, Default)]
pub(super) struct RuleMatrices {
    /// A row for each right child, with the probability under each parent.
    pub(super) by_right_child: SparseMatrix,
    /// A row for each parent, with the probability of each right child.
    pub(super) by_parent: SparseMatrix,
}

/// A coarse grammar whose rare symbols are merged.
#[derive(Debug)]
pub(super) struct MergedGrammar {
    /// The number of each coarse symbol: its place, or [`LENGTH`] or more for a tag.
    pub(super) numbers: Vec<usize>,
    /// The part of the posterior at its place that each coarse symbol gets. It is 1 unless the symbol is merged.
    pub(super) posterior_shares: Vec<f32>,
    tag_count: usize,
    /// How often the symbols at each place occur in the treebank.
    pub(super) frequencies: Vector,
    /// One at the places of phrases, and zero at those of intermediate symbols, which are never left children.
    pub(super) is_phrase: Vector,
    /// The index is the left child.
    pub(super) binary_rules: Vec<RuleMatrices>,
    /// The rules whose right child is a tag. The index is `left child × number of tags + tag`.
    rules_ending_in_tag: Vec<Vec<RuleParent>>,
    /// The total probability of the chains of unary rules. The lowest symbol of a chain counts as its right child.
    pub(super) unary_chains: RuleMatrices,
    /// For each tag, the total probability of the chains down to it from each place.
    chains_to_tag: Vec<Vector>,
}

impl MergedGrammar {
    /// Merges the rare symbols of a grammar whose first symbols are its tags.
    ///
    /// `counts` says how often each symbol is a child in the treebank. One that never is, and the start, are not merged.
    pub(super) fn new(grammar: &Grammar, counts: &[f64]) -> Self {
        let tag_count = grammar.symbols.partition_point(|symbol| symbol.kind == Kind::Tag);
        let count_of = |symbol: usize| counts.get(symbol).copied().unwrap_or(0.0);
        let mut merged = Self {
            numbers: number_symbols(grammar, tag_count, count_of),
            posterior_shares: Vec::new(),
            tag_count,
            frequencies: Vector::default(),
            is_phrase: Vector::default(),
            binary_rules: vec![RuleMatrices::default(); LENGTH + tag_count],
            rules_ending_in_tag: vec![Vec::new(); (LENGTH + tag_count) * tag_count],
            unary_chains: RuleMatrices::default(),
            chains_to_tag: vec![Vector::default(); tag_count],
        };
        for symbol in tag_count..grammar.symbols.len() {
            let place = merged.numbers[symbol];
            merged.frequencies[place] += count_of(symbol) as f32;
            merged.is_phrase[place] = f32::from(grammar.symbols[symbol].kind == Kind::Phrase);
        }
        let share_of = |(symbol, &number): (usize, &usize)| match number {
            RARE_PHRASES | RARE_INTERMEDIATES => count_of(symbol) / f64::from(merged.frequencies[number]).max(1.0),
            _ => 1.0,
        };
        let shares: Vec<f64> = merged.numbers.iter().enumerate().map(share_of).collect();
        merged.posterior_shares = shares.iter().map(|share| (SHARE_MARGIN * share).min(1.0) as f32).collect();

        for &Rule { parent, left, right, score } in grammar.rules() {
            if let Some(right) = right {
                merged.add_binary_rule([parent, left, right], (shares[parent as usize] * score.exp()) as f32);
            }
        }
        merged.add_unary_chains(grammar, &shares);
        merged
    }

    fn add_binary_rule(&mut self, symbols: [Symbol; 3], probability: f32) {
        let [parent, left, right] = symbols.map(|symbol| self.numbers[symbol as usize]);
        match right.checked_sub(LENGTH) {
            None => self.binary_rules[left].add(parent, right, probability),
            Some(tag) => {
                self.rules_ending_in_tag[left * self.tag_count + tag].push(RuleParent { place: parent, probability })
            }
        }
    }

    /// `shares` has each symbol's share of the frequency at its place.
    fn add_unary_chains(&mut self, grammar: &Grammar, shares: &[f64]) {
        let unary_rules = grammar.rules().filter(|rule| rule.right.is_none());
        let unary_rules: Vec<(&Rule, f64)> = unary_rules.map(|rule| (rule, rule.score.exp())).collect();
        for child in (0..shares.len()).filter(|&child| !grammar.unary_rules_by_child[child].is_empty()) {
            let sums = sum_chains_above(child, &unary_rules, shares.len());
            for (parent, sum) in sums.into_iter().enumerate().filter(|&(_, sum)| sum > 0.0) {
                let place = self.numbers[parent];
                let probability = (shares[parent] * sum) as f32;
                match self.numbers[child].checked_sub(LENGTH) {
                    None => self.unary_chains.add(place, self.numbers[child], probability),
                    Some(tag) => self.chains_to_tag[tag][place] += probability,
                }
            }
        }
    }

    /// The rules with a left child and a tag as their right child. Both are given by their numbers.
    #[inline(always)]
    pub(super) fn rules_ending_in_tag(&self, left: usize, tag: usize) -> &[RuleParent] {
        &self.rules_ending_in_tag[left * self.tag_count + tag - LENGTH]
    }

    /// The total probability of the unary chains from each place down to the tag with a number.
    #[inline(always)]
    pub(super) fn chains_to_tag(&self, tag: usize) -> &Vector {
        &self.chains_to_tag[tag - LENGTH]
    }
}

impl RuleMatrices {
    fn add(&mut self, parent: usize, right: usize, probability: f32) {
        self.by_right_child.add(right, parent, probability);
        self.by_parent.add(parent, right, probability);
    }
}

/// Computes [`MergedGrammar::numbers`].
fn number_symbols(grammar: &Grammar, tag_count: usize, count_of: impl Fn(usize) -> f64) -> Vec<usize> {
    let is_kept = |symbol: usize| symbol == grammar.start as usize || count_of(symbol) == 0.0;
    let priority = |symbol: usize| if is_kept(symbol) { f64::INFINITY } else { count_of(symbol) };
    let mut by_priority: Vec<usize> = (tag_count..grammar.symbols.len()).collect();
    by_priority.sort_by(|&a, &b| priority(b).total_cmp(&priority(a)));

    let mut numbers: Vec<usize> = (LENGTH..LENGTH + grammar.symbols.len()).collect();
    for (rank, symbol) in by_priority.into_iter().enumerate() {
        numbers[symbol] = match grammar.symbols[symbol].kind {
            _ if rank < RARE_PHRASES => rank,
            Kind::Intermediate => RARE_INTERMEDIATES,
            Kind::Phrase | Kind::Tag => RARE_PHRASES,
        };
    }
    numbers
}

/// For each symbol, the total probability of the chains of one or more unary rules from it down to `child`.
/// Each of `unary_rules` comes with its probability.
fn sum_chains_above(child: usize, unary_rules: &[(&Rule, f64)], symbol_count: usize) -> Vec<f64> {
    let mut sums = vec![0.0; symbol_count];
    let mut shorter_chains = vec![0.0; symbol_count];
    shorter_chains[child] = 1.0;
    for _ in 0..MAX_CHAIN_LENGTH {
        let mut longer_chains = vec![0.0; symbol_count];
        for (rule, probability) in unary_rules {
            longer_chains[rule.parent as usize] += probability * shorter_chains[rule.left as usize];
        }
        for (sum, probability) in sums.iter_mut().zip(&longer_chains) {
            *sum += probability;
        }
        shorter_chains = longer_chains;
    }
    sums
}
