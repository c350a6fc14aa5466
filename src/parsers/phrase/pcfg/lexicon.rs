//! The probability of a word given each tag, for known and unknown words.
//!
//! The counts give P(tag | word). That estimate is smoothed towards the tags of rare words with the same signature
//! (capitals, digits, hyphen, last letters). An unknown word has only its signature. Bayes's rule then gives
//! P(word | tag) = P(tag | word) × P(word) / P(tag).

use std::collections::BTreeMap;
use std::ops::Bound::{Included, Unbounded};
use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use hashbrown::HashMap;

use super::counts::{Counts, TagCounts};
use super::symbol::{LexicalRule, LexicalRules, Symbol};
use crate::parsers::api::Leaf;

/// Words that occur at most this often are used to estimate the tags of unknown words.
const MAX_RARE_COUNT: f64 = 2.0;

/// In P(tag | word), the estimate from a less specific context counts as this many observations.
const TAG_SMOOTHING: f64 = 0.5;

/// In P(annotation | tag, word), the estimate from a less specific context counts as this many observations.
const ANNOTATION_SMOOTHING: f64 = 2.0;

/// The interpolation weight of a predicted tag. The weight is high because the tagger sees the neighbouring words.
const TAGGER_WEIGHT: f64 = 0.9;

/// A tag is not tried for a word if P(tag | word) is below this.
const MIN_TAG_PROBABILITY: f64 = 1e-3;

/// Estimates the lexical rules of a treebank grammar.
#[derive(Debug)]
pub(crate) struct Lexicon {
    counts: Arc<Counts>,
    /// The annotated forms of each tag, such as `IN^PP` and `IN^SBAR` for `IN`.
    symbols_by_tag: BTreeMap<CompactString, Vec<Symbol>>,
    /// P(symbol): the fraction of all tokens that have each annotated tag.
    priors: Vec<f64>,
    /// The number of tokens in the treebank.
    token_count: f64,
    /// The tags of rare words, under each of their [`signatures`].
    by_signature: HashMap<CompactString, TagCounts>,
}

impl Lexicon {
    pub(crate) fn new(counts: Arc<Counts>) -> Self {
        let mut symbol_counts = vec![0.0; counts.categories.len()];
        for (&tag, &count) in counts.words.values().flatten() {
            symbol_counts[tag as usize] += f64::from(count);
        }

        let mut symbols_by_tag = BTreeMap::<_, Vec<Symbol>>::new();
        for (symbol, category) in counts.categories.iter().enumerate() {
            if symbol_counts[symbol] > 0.0 {
                symbols_by_tag.entry(category.label.clone()).or_default().push(symbol as Symbol);
            }
        }

        let token_count: f64 = symbol_counts.iter().sum();
        let priors = symbol_counts.iter().map(|count| count / token_count).collect();
        let by_signature = count_rare_words(&counts);
        Self { counts, symbols_by_tag, priors, token_count, by_signature }
    }

    /// The lexical rules for a word. See [`Pcfg::lexical_rules`](super::Pcfg::lexical_rules).
    pub(crate) fn rules_for(&self, leaf: &Leaf) -> LexicalRules {
        let words = &self.counts.words;
        let word_counts = words.get(&leaf.form).or_else(|| words.get(&leaf.form.to_lowercase()));
        let word_probability = word_counts.map_or(1.0, total) / self.token_count;

        // The back-off contexts, from the least specific (any rare word) to the most specific (the word itself).
        let signatures = signatures(&leaf.form);
        let signature_counts = signatures.iter().filter_map(|signature| self.by_signature.get(signature));
        let contexts: Vec<&TagCounts> = signature_counts.chain(word_counts).collect();
        let context_totals: Vec<f64> = contexts.iter().map(|context| total(context)).collect();

        let is_tag_known = self.symbols_by_tag.contains_key(&leaf.tag);
        let is_tag_fixed = is_tag_known && leaf.is_given;
        let mut rules = Vec::new();
        let tags = if is_tag_fixed { (Included(&leaf.tag), Included(&leaf.tag)) } else { (Unbounded, Unbounded) };
        for (tag, symbols) in self.symbols_by_tag.range::<CompactString, _>(tags) {
            // P(tag | word)
            let tag_prior: f64 = symbols.iter().map(|&symbol| self.priors[symbol as usize]).sum();
            let tag_counts: Vec<f64> = contexts.iter().map(|context| count_of_any(context, symbols)).collect();
            let mut tag_probability = smoothed(tag_prior, tag_counts.iter().copied(), &context_totals, TAG_SMOOTHING);
            if is_tag_known && !is_tag_fixed {
                let from_tagger = if *tag == leaf.tag { TAGGER_WEIGHT } else { 0.0 };
                tag_probability = (1.0 - TAGGER_WEIGHT) * tag_probability + from_tagger;
            }
            if !is_tag_fixed && tag_probability < MIN_TAG_PROBABILITY {
                continue;
            }

            for &symbol in symbols {
                // P(annotation | tag, word), and then Bayes's rule.
                let prior = self.priors[symbol as usize];
                let counts = contexts.iter().map(|context| count_of(context, symbol));
                let annotation_probability = smoothed(prior / tag_prior, counts, &tag_counts, ANNOTATION_SMOOTHING);
                let probability = tag_probability * annotation_probability * word_probability / prior;
                rules.push(LexicalRule { symbol, score: probability.ln().min(0.0) });
            }
        }
        rules
    }
}

/// Counts, for each signature, how many rare word types have each tag.
fn count_rare_words(counts: &Counts) -> HashMap<CompactString, TagCounts> {
    let mut by_signature = HashMap::<_, TagCounts>::new();
    for (form, tag_counts) in &counts.words {
        if total(tag_counts) > MAX_RARE_COUNT {
            continue;
        }
        for signature in signatures(form) {
            let signature_counts = by_signature.entry(signature).or_default();
            for &tag in tag_counts.keys() {
                *signature_counts.entry(tag).or_default() += 1;
            }
        }
    }
    by_signature
}

fn count_of(counts: &TagCounts, symbol: Symbol) -> f64 {
    counts.get(&symbol).map_or(0.0, |&count| f64::from(count))
}

fn count_of_any(counts: &TagCounts, symbols: &[Symbol]) -> f64 {
    symbols.iter().map(|&symbol| count_of(counts, symbol)).sum()
}

fn total(counts: &TagCounts) -> f64 {
    counts.values().copied().map(f64::from).sum()
}

/// Smooths a relative frequency through contexts that are more and more specific. In each context, the estimate
/// so far is added to the counts as `weight` observations.
fn smoothed(prior: f64, counts: impl Iterator<Item = f64>, totals: &[f64], weight: f64) -> f64 {
    let mut estimate = prior;
    for (count, total) in counts.zip(totals) {
        estimate = (count + weight * estimate) / (total + weight);
    }
    estimate
}

/// The classes that a word belongs to, from the widest: any word, its shape, and its shape with its last two letters.
/// For `Paris` they are the empty string, `Aa..` and `Aa..is`.
fn signatures(form: &str) -> [CompactString; 3] {
    let mut shape = CompactString::default();
    shape.push(if form.starts_with(char::is_uppercase) { 'A' } else { '.' });
    shape.push(if form.contains(char::is_lowercase) { 'a' } else { '.' });
    shape.push(if form.contains(char::is_numeric) { '9' } else { '.' });
    shape.push(if form.contains('-') { '-' } else { '.' });

    let suffix = form.char_indices().rev().nth(1).map_or(form, |(offset, _)| &form[offset..]);
    let shape_and_suffix = format_compact!("{shape}{suffix}");
    [CompactString::default(), shape, shape_and_suffix]
}
