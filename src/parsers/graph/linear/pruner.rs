//! A small model that picks each word's few plausible heads, so that the large one scores O(n)
//! arcs instead of n².
//!
//! It is a maximum-entropy choice among each word's heads, which ignores the rest of the tree. No arc is ruled out:
//! a pruned arc only ranks below the others, so some tree always exists. It scores n² arcs with a few features each.
//!
//! After the coarse-to-fine passes of Rush and Petrov (2012), "Vine Pruning for Efficient
//! Multi-Pass Dependency Parsing".

use serde::{Deserialize, Serialize};

use super::arc_features::{ArcFeatures, KeyScratch};
use super::shortlist::Shortlist;
use crate::learn::{AveragedWeights, Precision, Round, Tally, TrainingTask, Weights, softmax};
use crate::parsers::api::training::{Example, TrainError, Training};
use crate::parsers::api::words::Words;
use crate::parsers::api::{Feature, Link, ParseError, Task};

/// A head is pruned if its log-probability is this far below the best head's.
const MAX_LOG_ODDS: f32 = 7.5;

const MAX_HEADS: usize = 10;

/// The trained pruner.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Pruner {
    features: ArcFeatures,
    weights: Weights,
    /// A head is kept if its score is within this distance of the best head's.
    threshold: f32,
    max_heads: usize,
}

impl Pruner {
    /// Whether a pruner that was read from a file leaves every word a head.
    pub(crate) fn is_valid(&self) -> bool {
        self.weights.classes() == 1 && (0.0..1e12).contains(&self.threshold) && self.max_heads > 0
    }

    /// Trains on the gold trees, or on their `lifted` forms.
    pub(crate) fn train(training: &Training<'_>, name: &str, lifted: bool) -> Result<Self, TrainError> {
        let features = ArcFeatures::new(training.templates(&["pruner"])?);
        let schedule = training.options.schedules().pruner;
        let threshold = MAX_LOG_ODDS * schedule.temperature();
        let mut task = PrunerTask {
            features: &features,
            lifted,
            threshold,
            key_scratch: KeyScratch::default(),
            shortlist: Shortlist::default(),
        };
        let weights = training.run(&format!("{name} pruner"), schedule, &mut task)?;
        Ok(Self { features, weights, threshold, max_heads: MAX_HEADS })
    }

    /// A pruner that keeps every arc. It has no features, so all heads tie.
    pub(crate) fn keeping_all(training: &Training<'_>) -> Result<Self, TrainError> {
        let features = ArcFeatures::new(training.templates(&[])?);
        let weights = AveragedWeights::new(1, 0.0).finish(0, Precision::FULL);
        Ok(Self { features, weights, threshold: 1.0, max_heads: usize::MAX })
    }

    /// The features behind the pruner's score for an arc.
    pub(crate) fn explain(&self, words: &Words, arc: Link) -> Vec<Feature> {
        self.features.explain(words, &self.weights, arc)
    }

    /// Scores every arc of a sentence, and keeps the best in `shortlist`.
    pub(crate) fn fill_shortlist(
        &self,
        task: &Task<'_>,
        key_scratch: &mut KeyScratch,
        shortlist: &mut Shortlist,
    ) -> Result<(), ParseError> {
        self.features.score(task, &self.weights, |_, _| true, key_scratch, &mut shortlist.coarse_scores)?;
        shortlist.keep_best(self.threshold, self.max_heads);
        Ok(())
    }
}

struct PrunerTask<'a> {
    features: &'a ArcFeatures,
    lifted: bool,
    threshold: f32,
    key_scratch: KeyScratch,
    shortlist: Shortlist,
}

impl PrunerTask<'_> {
    fn fill_shortlist(&mut self, example: &Example, weights: &AveragedWeights) {
        let task = Task::new(&example.words);
        // Scoring fails only if it is cancelled, and this task has no flag for that.
        let _ =
            self.features.score(&task, weights, |_, _| true, &mut self.key_scratch, &mut self.shortlist.coarse_scores);
        self.shortlist.keep_best(self.threshold, MAX_HEADS);
    }
}

impl TrainingTask for PrunerTask<'_> {
    type Example = Example;
    const MEASURE: &'static str = "recall";

    fn classes(&self) -> usize {
        1
    }

    fn learn(&mut self, example: &Example, round: &mut Round<'_>) {
        self.fill_shortlist(example, round.weights);
        for (gold_head, dependent) in example.target(self.lifted).arcs() {
            let scores = self.shortlist.coarse_scores.heads_of(dependent);
            let mut probabilities: Vec<f32> = scores.iter().map(|score| score / round.temperature()).collect();
            softmax(&mut probabilities);
            for (head, probability) in probabilities.into_iter().enumerate() {
                let step = round.gradient_step(f32::from(head == gold_head) - probability);
                if step != 0.0 {
                    let keys = self.features.keys(&example.words, &mut self.key_scratch, head, dependent);
                    round.weights.update(keys, &[(0, step)]);
                }
            }
        }
    }

    fn test(&mut self, example: &Example, weights: &AveragedWeights) -> Tally {
        self.fill_shortlist(example, weights);
        example.target(self.lifted).arcs().map(|(head, dependent)| self.shortlist.has(head, dependent)).collect()
    }
}
