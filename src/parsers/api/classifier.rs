//! A linear classifier as it is stored: the templates that it was trained with, and its weights.

use serde::{Deserialize, Serialize};

use super::Reason;
use crate::learn::{Key, Schema, Scorer, Templates, Weights};
use crate::model::Section;

/// Templates over the schema `S`, with their weights.
#[derive(Debug, Serialize, Deserialize)]
#[serde(bound(serialize = "", deserialize = "S: Schema"))]
pub(crate) struct Classifier<S> {
    /// The templates that make the features.
    pub(crate) templates: Templates<S>,
    /// Each feature's weight for each class.
    pub(crate) weights: Weights,
}

impl<S: Schema + 'static> Section for Classifier<S> {
    const VERSION: u32 = 2;
    const OLDEST_COMPATIBLE_VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        self.weights.classes() > 0
    }
}

/// The features that have a weight for any of some `classes`. `keys` and `names` list the features in the same order.
pub(crate) fn reasons(weights: &Weights, keys: &[Key], names: Vec<String>, classes: &[usize]) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let mut row = vec![0.0; weights.classes()];
    for (&key, feature) in keys.iter().zip(names) {
        weights.score(&[key], &mut row);
        let weights: Vec<f32> = classes.iter().map(|&class| row.get(class).copied().unwrap_or_default()).collect();
        if weights.iter().any(|&weight| weight != 0.0) {
            reasons.push(Reason { feature, weights });
        }
    }
    reasons
}
