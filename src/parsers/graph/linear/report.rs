//! Describes the tree that training predicts for a sentence, for someone who watches the perceptron learn.

use hashbrown::HashSet;

use super::arc_features::ArcFeatures;
use crate::learn::{AveragedWeights, Key, Scorer};
use crate::parsers::api::Link;
use crate::parsers::api::training::predictions::{ArcWithWeights, Prediction, TreePrediction, WeightChange};
use crate::parsers::api::words::Words;
use crate::syntax::{ROOT, Tree};

/// The two trees, with the features of each arc that only one of them has.
pub(super) fn before_update(
    features: &ArcFeatures,
    words: &Words,
    predicted: &Tree,
    gold: &Tree,
    weights: &AveragedWeights,
) -> TreePrediction {
    let weigh = |(head, dependent): (usize, usize)| {
        let arc = Link { head, dependent };
        let (names, keys) = features.names_and_keys(words, arc);
        let mut scored = ArcWithWeights { arc, score: weights.total(&keys), weights: Vec::new() };
        if predicted.head(dependent) != gold.head(dependent) {
            for (name, key) in names.into_iter().zip(keys) {
                let name = if head == ROOT { name_with_root(&name) } else { name };
                scored.weights.push(WeightChange::read_before(name, key, 0, weights));
            }
        }
        scored
    };
    TreePrediction { predicted: predicted.arcs().map(weigh).collect(), gold: gold.arcs().map(weigh).collect() }
}

/// The root has no attributes, so its features would say `h.form=none`. This makes that `h.form=ROOT`.
fn name_with_root(name: &str) -> String {
    let rename = |atom: &str| if atom.starts_with("h.") { atom.replace("=none", "=ROOT") } else { atom.to_owned() };
    name.split(" & ").map(rename).collect::<Vec<String>>().join(" & ")
}

/// Completes a prediction with the weights after its update, and keeps each weight that has changed, once.
pub(super) fn after_update(mut trees: TreePrediction, weights: &AveragedWeights) -> Prediction {
    let mut listed: HashSet<Key> = HashSet::new();
    for (arcs, sign) in [(&mut trees.gold, 1.0), (&mut trees.predicted, -1.0)] {
        for arc in arcs {
            arc.weights.retain_mut(|weight| {
                weight.read_after(weights);
                weight.amount() * sign > 0.0 && listed.insert(weight.key)
            });
        }
    }
    Prediction::Tree(trees)
}
