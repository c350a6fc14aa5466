//! What a training task reports to someone who watches it learn: each prediction, and the update that follows.
//!
//! A task is generic over [`LearningTrace`], and with [`Untraced`] the reporting compiles to nothing.

use serde::Serialize;

use crate::learn::{AveragedWeights, Key};
use crate::parsers::api::{Link, Transition, Untraced};

/// Receives the predictions of a training task.
pub(crate) trait LearningTrace {
    /// Whether predictions are recorded. Work that only a report needs should be done only if this is true.
    const ON: bool;

    /// Says that the task has been given its next sentence.
    fn start_sentence(&mut self);

    /// Records a prediction on the current sentence.
    fn record(&mut self, prediction: Prediction);
}

impl LearningTrace for Untraced {
    const ON: bool = false;

    fn start_sentence(&mut self) {}

    fn record(&mut self, _: Prediction) {}
}

/// The predictions on each sentence, in the order in which the trainer gave the sentences.
pub(crate) type Predictions = Vec<Vec<Prediction>>;

impl LearningTrace for &mut Predictions {
    const ON: bool = true;

    fn start_sentence(&mut self) {
        self.push(Vec::new());
    }

    fn record(&mut self, prediction: Prediction) {
        if let Some(of_sentence) = self.last_mut() {
            of_sentence.push(prediction);
        }
    }
}

/// One answer of a perceptron, compared with gold.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Prediction {
    /// A transition parser chooses one transition.
    Transition(TransitionPrediction),
    /// A graph parser finds a whole tree.
    Tree(TreePrediction),
}

impl Prediction {
    /// How many answers were given: one transition, or a head for each word.
    pub(crate) fn answers(&self) -> usize {
        match self {
            Self::Transition(_) => 1,
            Self::Tree(tree) => tree.gold.len(),
        }
    }

    /// How many of the answers were wrong.
    pub(crate) fn errors(&self) -> usize {
        match self {
            Self::Transition(choice) => usize::from(choice.predicted != choice.gold),
            Self::Tree(tree) => tree.wrong_heads().count(),
        }
    }
}

/// The choice of a transition in one configuration of the gold derivation.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct TransitionPrediction {
    /// The stack, with ROOT first and its top last.
    pub(crate) stack: Vec<usize>,
    /// The buffer, with its front first.
    pub(crate) buffer: Vec<usize>,
    /// The arcs that have been built.
    pub(crate) arcs: Vec<Link>,
    /// The transition with the highest score. If gold only ties with another transition, it is that other one.
    pub(crate) predicted: Transition,
    /// The static oracle's transition.
    pub(crate) gold: Transition,
    /// The legal transitions. All list the same features, in the same order.
    pub(crate) candidates: Vec<TransitionWithWeights>,
}

/// A transition with the weights that add up to its score.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct TransitionWithWeights {
    pub(crate) transition: Transition,
    /// The score before the update.
    pub(crate) score: f32,
    pub(crate) weights: Vec<WeightChange>,
}

/// The best tree under the current weights, and the gold tree. Each has an arc for every word, in order.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct TreePrediction {
    pub(crate) predicted: Vec<ArcWithWeights>,
    pub(crate) gold: Vec<ArcWithWeights>,
}

impl TreePrediction {
    /// The gold arc and the predicted arc of each word that has the wrong head.
    pub(crate) fn wrong_heads(&self) -> impl Iterator<Item = (&ArcWithWeights, &ArcWithWeights)> {
        self.gold.iter().zip(&self.predicted).filter(|(gold, predicted)| gold.arc != predicted.arc)
    }
}

/// An arc with its score, and with those of its features that the update changes.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ArcWithWeights {
    pub(crate) arc: Link,
    /// The score before the update.
    pub(crate) score: f32,
    /// A feature that several arcs have is listed only once: with a gold arc if it gains, and otherwise with a predicted one.
    pub(crate) weights: Vec<WeightChange>,
}

/// One weight, as it stood in the trainer's table before and after an update.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct WeightChange {
    /// The feature's name, which can quote words of the sentence.
    pub(crate) feature: String,
    pub(crate) before: f32,
    pub(crate) after: f32,
    #[serde(skip)]
    pub(crate) key: Key,
    #[serde(skip)]
    class: usize,
}

impl WeightChange {
    /// Reads a weight before an update.
    pub(crate) fn read_before(feature: String, key: Key, class: usize, weights: &AveragedWeights) -> Self {
        let before = weights.weight(key, class);
        Self { feature, before, after: before, key, class }
    }

    /// Reads the weight again after the update.
    pub(crate) fn read_after(&mut self, weights: &AveragedWeights) {
        self.after = weights.weight(self.key, self.class);
    }

    /// What the update added to the weight.
    pub(crate) fn amount(&self) -> f32 {
        self.after - self.before
    }
}
