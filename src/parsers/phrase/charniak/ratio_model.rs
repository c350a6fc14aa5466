//! The maximum-entropy-inspired estimate: a product of ratios.
//!
//! Each back-off level interpolates its relative frequency with the estimate of the level that it refines. The ratio of
//! the two estimates says how much the added conditions change the probability. The ratios are multiplied, like the
//! factors of a log-linear model. For a tag t with a label l, a parent p, a left sibling s and a grandparent g:
//!
//! P(t | l, p, s, g) ∝ P(t | l) × P(t | l, p) / P(t | l) × P(t | l, p, s) / P(t | l, p) × P(t | l, p, g) / P(t | l, p)
//!
//! So both s and g have an effect, although no count is conditioned on both. The interpolation weights come from
//! deleted interpolation (Jelinek and Mercer 1980): they make held-out events as likely as possible.

use serde::{Deserialize, Serialize};

use super::events::Event;
use super::history::{History, Level};
use crate::parsers::phrase::smoothing::{Context, ContextCounts, CountTable, EventCounter, Outcome, context};

/// The largest number of levels that a class may have, including level 0. Stored models depend on it.
const MAX_LEVELS: usize = 14;

/// The number of ranges into which [`bucket`] divides each of its two measures.
const RANGES: usize = 12;

/// The number of interpolation weights that each level has.
const BUCKETS: usize = RANGES * RANGES;

/// The number of iterations of expectation maximisation (EM) for each level's weights.
const EM_ITERATIONS: usize = 8;

/// Every weight starts EM with this value.
const INITIAL_WEIGHT: f32 = 0.5;

/// The largest weight. It leaves some probability to the more general level.
const MAX_WEIGHT: f64 = 0.999;

/// The counts and the interpolation weights of one parameter class.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RatioModel {
    counts: CountTable<1>,
    /// The weight of each bucket, one level after another.
    weights: Vec<f32>,
}

/// What EM needs to know about a held-out event at one level.
struct HeldOutEvent {
    bucket: usize,
    /// The outcome's relative frequency at the level.
    frequency: f64,
    /// The outcome's estimate at the more general level.
    general_estimate: f64,
}

impl RatioModel {
    /// Fits the weights to held-out events, one level at a time, and then adds those events to the counts.
    /// `counter` has the [counts](count_event) of all the other training events.
    pub(crate) fn train(
        mut counter: EventCounter<1>,
        levels: &[Level],
        outcome_count: u32,
        held_out: &[Event],
    ) -> Self {
        let mut model = Self { counts: counter.clone().finish(), weights: vec![INITIAL_WEIGHT; MAX_LEVELS * BUCKETS] };
        for number in 1..=levels.len() {
            let events = model.at_last_level(&levels[..number], outcome_count, held_out);
            let weights = &mut model.weights[number * BUCKETS..][..BUCKETS];
            for _ in 0..EM_ITERATIONS {
                reestimate(weights, &events);
            }
        }

        for event in held_out {
            count_event(&mut counter, event);
        }
        model.counts = counter.finish();
        model
    }

    /// Describes the held-out events whose context at the last of `levels` has been counted.
    fn at_last_level(&self, levels: &[Level], outcome_count: u32, held_out: &[Event]) -> Vec<HeldOutEvent> {
        let Some(last_level) = levels.last() else { return Vec::new() };
        let mut events = Vec::new();
        for event in held_out {
            let distribution = self.distribution(levels, outcome_count, &event.history);
            let counts = distribution.counts[levels.len()];
            if counts.occurred() {
                events.push(HeldOutEvent {
                    bucket: bucket(counts),
                    frequency: counts.frequency(event.outcome),
                    general_estimate: distribution.estimates(event.outcome)[last_level.refines],
                });
            }
        }
        events
    }

    /// Whether there is a weight for every bucket, and each weight is at least 0 and less than 1.
    pub(crate) fn is_valid(&self) -> bool {
        self.weights.len() == MAX_LEVELS * BUCKETS && self.weights.iter().all(|weight| (0.0..1.0).contains(weight))
    }

    /// Looks up a history at the given levels, for a class that has `outcome_count` outcomes.
    pub(crate) fn distribution<'a>(
        &'a self,
        levels: &'a [Level],
        outcome_count: u32,
        history: &History,
    ) -> Distribution<'a> {
        let mut contexts = [0; MAX_LEVELS];
        let mut counts = [ContextCounts::default(); MAX_LEVELS];
        let mut weights = [0.0; MAX_LEVELS];
        for (number, level) in (1..).zip(levels) {
            // A context cannot have occurred unless the more general context has.
            if level.refines == 0 || counts[level.refines].occurred() {
                contexts[number] = refine(contexts[level.refines], level, history);
                counts[number] = self.counts.get(0, contexts[number]);
            }
            if counts[number].occurred() {
                weights[number] = self.weights[number * BUCKETS + bucket(counts[number])].into();
            }
        }
        Distribution { levels, outcome_count, counts, weights }
    }
}

/// Counts an event at every level of its class.
pub(crate) fn count_event(counter: &mut EventCounter<1>, event: &Event) {
    let mut contexts = [0; MAX_LEVELS];
    for (number, level) in (1..).zip(event.class.levels()) {
        contexts[number] = refine(contexts[level.refines], level, &event.history);
        counter.add([contexts[number]], event.outcome);
    }
}

/// Adds the conditions of a level to the context of the level that it refines. Stored models depend on this function.
fn refine(general: Context, level: &Level, history: &History) -> Context {
    let mut hash = general;
    for &condition in level.adds {
        hash = context(&[(hash >> 32) as u32, hash as u32, condition as u32, history.get(condition)]);
    }
    hash
}

/// The bucket of a context. Contexts share a weight if they have about the same count, and about the same mean count
/// for each outcome.
fn bucket(counts: ContextCounts<'_>) -> usize {
    let range = |value: usize| (value.max(1).ilog2() as usize).min(RANGES - 1);
    let total = counts.total as usize;
    let diversity = counts.diversity().max(1);
    let squared_mean_count = total.saturating_mul(total) / diversity.saturating_mul(diversity);
    range(total) * RANGES + range(squared_mean_count)
}

/// Runs one iteration of EM. A bucket's new weight is the expected share of its events that came from this level, and
/// not from the more general one.
fn reestimate(weights: &mut [f32], events: &[HeldOutEvent]) {
    // Each bucket starts with one imagined event from each of the two levels, which keeps its weight from 0 and 1.
    let mut expected_counts = [1.0; BUCKETS];
    let mut totals = [2.0; BUCKETS];
    for event in events {
        let weight = f64::from(weights[event.bucket]);
        let from_this_level = weight * event.frequency;
        let from_general_level = (1.0 - weight) * event.general_estimate;
        expected_counts[event.bucket] += from_this_level / (from_this_level + from_general_level);
        totals[event.bucket] += 1.0;
    }
    for (bucket, weight) in weights.iter_mut().enumerate() {
        *weight = f64::min(expected_counts[bucket] / totals[bucket], MAX_WEIGHT) as f32;
    }
}

/// The smoothed distribution of the outcomes after one history. Its arrays are indexed by the number of a level.
pub(crate) struct Distribution<'a> {
    levels: &'a [Level],
    outcome_count: u32,
    /// The counts of the history's context at each level.
    pub(crate) counts: [ContextCounts<'a>; MAX_LEVELS],
    weights: [f64; MAX_LEVELS],
}

impl Distribution<'_> {
    /// An outcome's interpolated estimate at each level. The estimate at level 0 is uniform.
    pub(crate) fn estimates(&self, outcome: Outcome) -> [f64; MAX_LEVELS] {
        let mut estimates = [1.0 / f64::from(self.outcome_count.max(1)); MAX_LEVELS];
        for (number, level) in (1..).zip(self.levels) {
            estimates[number] = estimates[level.refines];
            if self.counts[number].occurred() {
                let weight = self.weights[number];
                estimates[number] =
                    weight * self.counts[number].frequency(outcome) + (1.0 - weight) * estimates[number];
            }
        }
        estimates
    }

    /// The product of an outcome's ratios. The products of all outcomes sum to nearly one, but not exactly.
    pub(crate) fn product(&self, outcome: Outcome) -> f64 {
        let estimates = self.estimates(outcome);
        let mut product = estimates[0];
        for (number, level) in (1..).zip(self.levels) {
            product *= estimates[number] / estimates[level.refines];
        }
        product
    }

    /// An outcome's [product](Self::product), divided by the sum of the products of all outcomes.
    pub(crate) fn probability(&self, outcome: Outcome) -> f64 {
        // If each level refines the one before it, the ratios cancel and leave one estimate, which is normalised.
        let is_chain = self.levels.iter().enumerate().all(|(previous, level)| level.refines == previous);
        if is_chain {
            return self.product(outcome);
        }
        self.product(outcome) / self.sum_of_products()
    }

    /// The sum of the [products](Self::product) of all outcomes. It goes through the levels once, for all outcomes
    /// together, so that no outcome has to be searched for in the counts.
    fn sum_of_products(&self) -> f64 {
        let size = self.outcome_count.max(1) as usize;
        let mut products = vec![1.0 / size as f64; size];
        // A row of estimates for each level.
        let mut estimates = products.repeat(self.levels.len() + 1);
        for (number, level) in (1..).zip(self.levels) {
            let counts = self.counts[number];
            // If the context never occurred, all its ratios are 1, and so are those of the levels that refine it.
            if !counts.occurred() {
                continue;
            }
            let (earlier_rows, later_rows) = estimates.split_at_mut(number * size);
            let general = &earlier_rows[level.refines * size..][..size];
            let specific = &mut later_rows[..size];

            let weight = self.weights[number];
            for (specific, general) in specific.iter_mut().zip(general) {
                *specific = (1.0 - weight) * general;
            }
            for &(outcome, count) in counts.outcomes {
                if let Some(specific) = specific.get_mut(outcome as usize) {
                    *specific += weight * (f64::from(count) / counts.total);
                }
            }
            for ((product, specific), general) in products.iter_mut().zip(&*specific).zip(general) {
                *product *= specific / general;
            }
        }
        products.iter().sum()
    }
}
