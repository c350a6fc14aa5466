//! Converts a grammar to Chomsky normal form, in which every rule is `A → B C` or `A → 'word'` (Chomsky 1959).
//!
//! 1. Long rules are split, and the words in them get symbols. `binarisation.rs` does that.
//! 2. Empty rules are removed. If the empty sentence is grammatical, a new start symbol gets the only empty rule.
//! 3. Unit productions are removed: if `A ⇒* B` by unit productions, `A` gets a copy of every other rule of `B`.
//!
//! Where several derivations become one rule, their probabilities are added, so every sentence keeps its probability.
//! The last step can square the size of the grammar.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use super::Grammar;
use super::binarisation::BinaryRules;
use super::compile::productive_rules;
use super::limits::{MAX_NORMAL_FORM_RULES, NORMAL_FORM_STEPS};
use super::notation::{Child, Production, RuleSet};
use super::ordered_sums::OrderedSums;
use crate::parsers::phrase::cky::Rule;
use crate::parsers::phrase::earley::score::IMPOSSIBLE;
use crate::parsers::phrase::pcfg::Symbol;

/// An infinite sum of probabilities is cut off when a term adds less than this fraction to it.
const NEGLIGIBLE_FRACTION: f64 = 1e-12;

/// A sum over chains of unit productions that passes this number is taken to be infinite.
const MAX_CHAIN_SUM: f64 = 1e5;

/// How far rounding errors can take a probability from 1.
const ROUNDING_ERROR: f64 = 1e-7;

/// Why a grammar cannot be converted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NormalFormError {
    #[error("the normal form would take over {MAX_NORMAL_FORM_RULES} rules or {NORMAL_FORM_STEPS} steps")]
    TooLarge,
    #[error("a rule for {0} would get a probability above 1, as some symbol's probabilities sum to more than 1")]
    ProbabilityAboveOne(String),
    #[error("the grammar has no sentences")]
    NoSentences,
}

/// The rules of a grammar in Chomsky normal form.
pub(super) fn normal_form(grammar: &Grammar) -> Result<RuleSet, NormalFormError> {
    let mut converter = Converter { grammar, binary: BinaryRules::of(&grammar.trie), steps_left: NORMAL_FORM_STEPS };
    let mut empty = converter.empty_probabilities()?;

    let mut start = grammar.trie.start as Symbol;
    let empty_sentence = empty[start as usize];
    if empty_sentence > 0.0 {
        let new_start = converter.binary.add_symbol(IMPOSSIBLE);
        converter.binary.rules.push(Rule { parent: new_start, left: start, right: None, score: 0.0 });
        empty.push(0.0);
        start = new_start;
    }

    let mut productions = converter.without_unit_productions(start, &converter.rules_by_parent(&empty))?;
    if empty_sentence > 0.0 {
        productions.insert(0, converter.production(start, Vec::new(), empty_sentence));
    }
    if let Some(rule) = productions.iter().find(|rule| rule.probability > Some(1.0 + ROUNDING_ERROR)) {
        return Err(NormalFormError::ProbabilityAboveOne(rule.parent.to_string()));
    }

    // A symbol that derived only the empty string has no rules now, so the rules that use it go too.
    let productions: Vec<Production> = productive_rules(&productions).into_iter().cloned().collect();
    let start = converter.binary.symbols[start as usize].name.clone();
    if productions.iter().all(|production| production.parent != start) {
        return Err(NormalFormError::NoSentences);
    }
    Ok(RuleSet { start, productions })
}

/// The rules of one symbol, each with its probability.
#[derive(Clone, Default)]
struct Expansions {
    unit_productions: Vec<(Symbol, f64)>,
    /// The rules that are in normal form already.
    others: Vec<(Vec<Child>, f64)>,
}

struct Converter<'a> {
    grammar: &'a Grammar,
    binary: BinaryRules,
    steps_left: usize,
}

impl Converter<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), NormalFormError> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(NormalFormError::TooLarge)?;
        Ok(())
    }

    /// For each symbol, the total probability of its derivations of the empty string. Round k sums the derivations
    /// up to depth k. Without probabilities, it matters only whether the number is above 0.
    fn empty_probabilities(&mut self) -> Result<Vec<f64>, NormalFormError> {
        if !self.grammar.has_probabilities {
            return Ok(self.binary.empty_scores.iter().map(|&score| f64::from(score > IMPOSSIBLE)).collect());
        }
        let mut sums = vec![0.0; self.binary.symbols.len()];
        loop {
            self.spend(sums.len() + self.binary.rules.len())?;
            let mut next = vec![0.0; sums.len()];
            for &(parent, score) in &self.binary.empty_rules {
                next[parent as usize] += score.exp();
            }
            for rule in &self.binary.rules {
                let right = rule.right.map_or(1.0, |right| sums[right as usize]);
                next[rule.parent as usize] += rule.score.exp() * sums[rule.left as usize] * right;
            }
            if let Some(symbol) = next.iter().position(|&sum| sum > 1.0 + ROUNDING_ERROR) {
                return Err(self.probability_above_one(symbol as Symbol));
            }
            if next.iter().zip(&sums).all(|(next, sum)| next - sum <= NEGLIGIBLE_FRACTION * next) {
                return Ok(next);
            }
            sums = next;
        }
    }

    /// The rules of each symbol once the empty rules are removed. The probabilities are conditioned on the symbol's
    /// not being empty, so that they still sum to 1.
    fn rules_by_parent(&self, empty: &[f64]) -> Vec<Expansions> {
        let not_empty = |symbol: Symbol| {
            let probability = 1.0 - empty[symbol as usize];
            if probability > ROUNDING_ERROR { probability } else { 1.0 }
        };
        let child = |symbol: Symbol| Child::Symbol(self.binary.symbols[symbol as usize].name.clone());

        let mut rules = vec![Expansions::default(); self.binary.symbols.len()];
        let empty_scores: Vec<f64> = empty.iter().map(|probability| probability.ln()).collect();
        for Rule { parent, left, right, score } in self.binary.without_empty_rules(&empty_scores) {
            let probability = score.exp() * not_empty(left) / not_empty(parent);
            let of_parent = &mut rules[parent as usize];
            match right {
                Some(right) => of_parent.others.push((vec![child(left), child(right)], probability * not_empty(right))),
                None => of_parent.unit_productions.push((left, probability)),
            }
        }
        for (word, lexical_rules) in self.grammar.lexicon.entries() {
            for rule in lexical_rules {
                let probability = rule.score.exp() / not_empty(rule.symbol);
                rules[rule.symbol as usize].others.push((vec![Child::Word(word.into())], probability));
            }
        }
        rules
    }

    /// Gives each symbol the rules of the symbols that it reaches. The start symbol comes first, and the tags last.
    fn without_unit_productions(
        &mut self,
        start: Symbol,
        rules: &[Expansions],
    ) -> Result<Vec<Production>, NormalFormError> {
        let mut parents = vec![start];
        parents.extend(self.binary.rules.iter().map(|rule| rule.parent));
        parents.extend(0..rules.len() as Symbol);
        let mut seen = HashSet::new();
        parents.retain(|&parent| seen.insert(parent));

        let mut productions = Vec::new();
        for parent in parents {
            let mut sums = OrderedSums::default();
            for (symbol, chain_probability) in self.unit_chains(parent, rules)? {
                self.spend(rules[symbol as usize].others.len())?;
                for (children, probability) in &rules[symbol as usize].others {
                    sums.add(children, chain_probability * probability);
                }
            }
            productions
                .extend(sums.list.into_iter().map(|(children, sum)| self.production(parent, children.clone(), sum)));
            if productions.len() > MAX_NORMAL_FORM_RULES {
                return Err(NormalFormError::TooLarge);
            }
        }
        Ok(productions)
    }

    /// The symbols that `top` reaches by unit productions, each with the total probability of the chains to it.
    fn unit_chains(&mut self, top: Symbol, rules: &[Expansions]) -> Result<Vec<(Symbol, f64)>, NormalFormError> {
        let mut totals = OrderedSums::default();
        // The probability that each symbol on the agenda has gained, and has not passed on to its children yet.
        let mut gains: HashMap<Symbol, f64> = HashMap::from([(top, 1.0)]);
        let mut agenda = VecDeque::from([top]);
        while let Some(symbol) = agenda.pop_front() {
            let gain = gains.remove(&symbol).unwrap_or_default();
            let is_new = !totals.contains(symbol);
            let total = totals.add(symbol, gain);
            if self.grammar.has_probabilities && total > MAX_CHAIN_SUM {
                return Err(self.probability_above_one(top));
            }
            let matters = self.grammar.has_probabilities && gain > NEGLIGIBLE_FRACTION * total;
            if is_new || matters {
                self.spend(1 + rules[symbol as usize].unit_productions.len())?;
                for &(child, probability) in &rules[symbol as usize].unit_productions {
                    if !gains.contains_key(&child) {
                        agenda.push_back(child);
                    }
                    *gains.entry(child).or_default() += gain * probability;
                }
            }
        }
        Ok(totals.list)
    }

    fn probability_above_one(&self, parent: Symbol) -> NormalFormError {
        NormalFormError::ProbabilityAboveOne(self.binary.symbols[parent as usize].name.to_string())
    }

    fn production(&self, parent: Symbol, children: Vec<Child>, probability: f64) -> Production {
        let parent = self.binary.symbols[parent as usize].name.clone();
        Production { parent, children, probability: self.grammar.has_probabilities.then_some(probability), line: 1 }
    }
}
