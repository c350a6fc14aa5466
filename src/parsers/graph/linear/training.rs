//! Trains a graph model by loss-augmented search.
//!
//! Each sentence is parsed with the gold arcs' scores lowered by the margin. Then weight is moved from the parts of
//! the trees that were found to the parts of the gold tree.
//!
//! MIRA also gets the k best trees of Eisner's chart, as in McDonald, Crammer and Pereira (2005).
//! First-order maximum entropy is a conditional random field over all trees, as in Koo, Globerson,
//! Carreras and Collins (2007), "Structured Prediction Models via the Matrix-Tree Theorem".

use super::arc_features::ArcFeatures;
use super::pruner::Pruner;
use super::temperature::best_temperature;
use super::{GraphFeatures, GraphModel, Scratch, report};
use crate::learn::{AveragedWeights, Contrast, Learner, Round, Schedule, Scorer, Tally, TrainingTask, Weights};
use crate::model::Packed;
use crate::parsers::api::training::predictions::{LearningTrace, Predictions};
use crate::parsers::api::training::{Example, TrainError, Training};
use crate::parsers::api::words::Words;
use crate::parsers::api::{Link, ScoreMatrix, Task, Untraced};
use crate::parsers::dependency::count_correct_heads;
use crate::parsers::graph::eisner::Eisner;
use crate::parsers::graph::{TreeSearch, marginals, no_sibling_scores, sibling_triples};
use crate::syntax::{ROOT, Tree};

/// The temperature is fitted on at most this many development sentences.
const TEMPERATURE_SENTENCES: usize = 1000;

/// The largest parts that a model scores.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// The model scores single arcs.
    First,
    /// The model scores pairs of adjacent siblings too.
    Second,
}

/// Trains a model with the search `S`. A projective search learns from the lifted trees.
pub(crate) fn train<S: TreeSearch>(training: &Training<'_>, name: &str, order: Order) -> Result<Packed, TrainError> {
    let schedules = training.options.schedules();
    let arcs = ArcFeatures::new(training.templates(&["arcs"])?);
    let (schedule, siblings) = match order {
        Order::First => (schedules.arcs, None),
        Order::Second => (schedules.siblings, Some(training.templates(&["siblings"])?)),
    };
    let features = GraphFeatures { pruner: Pruner::train(training, name, S::PROJECTIVE)?, arcs, siblings };
    let mut task = GraphTask::<S, _>::new(&features, Untraced);
    let weights = training.run(name, schedule, &mut task)?;
    // Marginals come only from first-order models.
    let temperature = match order {
        Order::First => task.fit_temperature(training.dev, &weights, schedule.temperature()),
        Order::Second => schedule.temperature(),
    };
    Ok(Packed::new(&GraphModel { features, weights, temperature })?)
}

/// Trains first-order weights with the search `S` and no pruner, and records every prediction. The weights are not averaged.
pub(crate) fn train_stepwise<S: TreeSearch>(
    training: &Training<'_>,
    schedule: Schedule,
    predictions: &mut Predictions,
) -> Result<AveragedWeights, TrainError> {
    let arcs = ArcFeatures::new(training.templates(&["arcs"])?);
    let features = GraphFeatures { pruner: Pruner::keeping_all(training)?, arcs, siblings: None };
    Ok(training.run_unaveraged(schedule, &mut GraphTask::<S, _>::new(&features, predictions))?)
}

struct GraphTask<'a, S, T> {
    features: &'a GraphFeatures,
    scratch: Scratch,
    /// The scores of the current sentence.
    arcs: ScoreMatrix,
    search: S,
    k_best_search: Eisner,
    trace: T,
}

impl<'a, S: TreeSearch, T> GraphTask<'a, S, T> {
    fn new(features: &'a GraphFeatures, trace: T) -> Self {
        Self {
            features,
            scratch: Scratch::default(),
            arcs: ScoreMatrix::default(),
            search: S::default(),
            k_best_search: Eisner::default(),
            trace,
        }
    }

    fn score(&mut self, words: &Words, weights: &impl Scorer, unpruned: &[Link]) {
        // Scoring fails only if it is cancelled, and this task has no flag for that.
        let _ = self.features.score_arcs(&Task::new(words), weights, unpruned, &mut self.scratch, &mut self.arcs);
    }

    fn best_tree(&mut self, words: &Words, weights: &AveragedWeights) -> Tree {
        let mut siblings = self.features.sibling_scores(words, weights, &mut self.scratch);
        self.search.best_tree(&self.arcs, &mut siblings, &mut Untraced)
    }

    /// The best tree and, for a learner that takes several, the k best projective trees.
    fn best_trees(&mut self, words: &Words, round: &Round<'_>) -> Vec<Tree> {
        let best = self.best_tree(words, round.weights);
        let k = round.learner.wrong_structures();
        let mut trees = Vec::new();
        if k > 1 {
            self.k_best_search.best_tree(&self.arcs, &mut no_sibling_scores, &mut Untraced);
            trees = self.k_best_search.best_trees(&self.arcs, k, None);
            trees.retain(|tree| *tree != best);
        }
        trees.insert(0, best);
        trees
    }

    /// Compares the features of the parts that only one of two trees has. Pruned parts have no features.
    fn contrast(&mut self, words: &Words, weights: &AveragedWeights, gold: &Tree, wrong: &Tree) -> Contrast {
        let Scratch { shortlist, key_scratch, sibling_extractor } = &mut self.scratch;
        let wrong_heads = gold.arcs().zip(wrong.arcs()).filter(|(a, b)| a != b).count();
        let mut contrast = Contrast::new(0.0, wrong_heads as f32);
        for (tree, other, sign) in [(gold, wrong, 1.0), (wrong, gold, -1.0)] {
            for (head, word) in tree.arcs() {
                if other.head(word) != Some(head) && shortlist.has(head, word) {
                    contrast.add_scored(self.features.arcs.keys(words, key_scratch, head, word), weights, sign);
                }
            }
            let Some(templates) = &self.features.siblings else { continue };
            let other_triples = sibling_triples(other);
            for triple @ (head, inner, outer) in sibling_triples(tree) {
                if !other_triples.contains(&triple) && shortlist.has_siblings(head, inner, outer) {
                    contrast.add_scored(sibling_extractor.keys(templates, words, head, inner, outer), weights, sign);
                }
            }
        }
        contrast
    }

    /// Moves each arc's weights by the difference between its target, 1 or 0, and its marginal probability.
    fn descend_log_loss(&mut self, words: &Words, gold: &Tree, round: &mut Round<'_>) {
        let Scratch { shortlist, key_scratch, .. } = &mut self.scratch;
        let marginals = marginals::of_all_trees(&self.arcs, round.temperature());
        for word in gold.words() {
            for head in ROOT..=gold.len() {
                let step = round.gradient_step(f32::from(gold.head(word) == Some(head)) - marginals[(head, word)]);
                if step != 0.0 && shortlist.has(head, word) {
                    round.weights.update(self.features.arcs.keys(words, key_scratch, head, word), &[(0, step)]);
                }
            }
        }
    }

    /// The best temperature for the trained weights, on a sample of the development set.
    fn fit_temperature(&mut self, dev: &[Example], weights: &Weights, initial: f32) -> f32 {
        let mut sentences = Vec::new();
        for example in dev.iter().step_by(dev.len() / TEMPERATURE_SENTENCES + 1) {
            self.score(&example.words, weights, &[]);
            sentences.push((self.arcs.clone(), example.target(S::PROJECTIVE)));
        }
        best_temperature(&sentences, initial)
    }
}

impl<S: TreeSearch, T: LearningTrace> TrainingTask for GraphTask<'_, S, T> {
    type Example = Example;
    const MEASURE: &'static str = "UAS";

    fn classes(&self) -> usize {
        1
    }

    fn learn(&mut self, example: &Example, round: &mut Round<'_>) {
        self.trace.start_sentence();
        let words = &example.words;
        let gold = example.target(S::PROJECTIVE);
        let gold_arcs: Vec<Link> = gold.arcs().map(|(head, dependent)| Link { head, dependent }).collect();
        self.score(words, round.weights, &gold_arcs);
        if round.learner == Learner::Maxent && self.features.siblings.is_none() {
            return self.descend_log_loss(words, gold, round);
        }
        for arc in gold.arcs() {
            self.arcs[arc] -= round.margin;
        }
        let mut wrong_trees = self.best_trees(words, round);
        let report =
            T::ON.then(|| report::before_update(&self.features.arcs, words, &wrong_trees[0], gold, round.weights));
        wrong_trees.retain(|tree| !tree.arcs().eq(gold.arcs()));
        let mut contrasts: Vec<Contrast> =
            wrong_trees.iter().map(|wrong| self.contrast(words, round.weights, gold, wrong)).collect();
        round.learn_contrasts(&mut contrasts);
        if let Some(report) = report {
            self.trace.record(report::after_update(report, round.weights));
        }
    }

    fn test(&mut self, example: &Example, weights: &AveragedWeights) -> Tally {
        self.score(&example.words, weights, &[]);
        count_correct_heads(example, self.best_tree(&example.words, weights))
    }
}
