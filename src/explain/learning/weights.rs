//! How weights are written, and which are the largest.

use std::collections::BTreeMap;

use super::run::LearningRun;
use crate::learn::Key;
use crate::parsers::training::predictions::{ArcWithWeights, Prediction, WeightChange};

/// A weight that has been learnt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LearntWeight<'a> {
    pub(crate) feature: &'a str,
    /// The name of the transition that the weight is for, or "arc".
    pub(crate) class: &'static str,
    pub(crate) weight: f32,
}

/// A weight or a score. The plain perceptron has only whole numbers.
pub(crate) fn weight_text(value: f32) -> String {
    (value as i64).to_string().replace('-', "−")
}

/// A weight before and after an update, such as `0 → 1`, or the weight alone if it stays.
pub(crate) fn change_text(before: f32, after: f32) -> String {
    if before == after { weight_text(before) } else { format!("{} → {}", weight_text(before), weight_text(after)) }
}

/// The score of a tree.
pub(super) fn tree_score(arcs: &[ArcWithWeights]) -> f32 {
    arcs.iter().map(|arc| arc.score).sum()
}

/// The weights that a prediction's update changes, each with the name of its class.
pub(super) fn changes(prediction: &Prediction) -> Vec<(&'static str, &WeightChange)> {
    let mut changes = Vec::new();
    match prediction {
        Prediction::Transition(choice) => {
            for candidate in &choice.candidates {
                changes.extend(candidate.weights.iter().map(|weight| (candidate.transition.name(), weight)));
            }
        }
        Prediction::Tree(trees) => {
            let weights = trees.gold.iter().chain(&trees.predicted).flat_map(|arc| &arc.weights);
            changes.extend(weights.map(|weight| ("arc", weight)));
        }
    }
    changes.retain(|(_, weight)| weight.amount() != 0.0);
    changes
}

/// The weights that are not zero at the end of an epoch, those furthest from zero first.
pub(crate) fn largest_weights(run: &LearningRun, epoch: usize) -> Vec<LearntWeight<'_>> {
    let mut latest: BTreeMap<(Key, &str), LearntWeight<'_>> = BTreeMap::new();
    for step in run.steps.iter().filter(|step| step.epoch <= epoch) {
        for (class, change) in changes(&step.prediction) {
            latest.insert((change.key, class), LearntWeight { feature: &change.feature, class, weight: change.after });
        }
    }
    let mut weights: Vec<LearntWeight<'_>> = latest.into_values().filter(|learnt| learnt.weight != 0.0).collect();
    weights.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()).then(a.feature.cmp(b.feature)));
    weights
}
