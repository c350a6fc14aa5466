//! The classifier's layers. Each word's vector is shortened once, so that a configuration costs little to score.

use serde::{Deserialize, Serialize};

use super::input::{ARC_FEATURES, ClassifierInput, WORDS};
use crate::neural::{
    Dropout, Linear, Matrix, Mlp, Parameter, Quantised, Role, Trainable, WeightMatrix, cross_entropy, leaky_relu,
    leaky_relu_backward,
};
use crate::parsers::transition::PerTransition;
use crate::parsers::transition::classes::MAX_TRANSITIONS;
use crate::vector::add_scaled;

/// The length of a word's vector after the projection.
const PROJECTED: usize = 32;

/// The number of hidden units.
const UNITS: usize = 64;

/// A projection for the words' vectors, and a multilayer perceptron that scores the transitions.
#[derive(Serialize, Deserialize)]
pub(super) struct Classifier<W> {
    projection: Linear<W>,
    mlp: Mlp<W>,
}

/// A configuration to learn from.
pub(super) struct LabelledConfiguration {
    pub(super) input: ClassifierInput,
    pub(super) legal: PerTransition<bool>,
    /// The transitions that the oracle accepts.
    pub(super) right: PerTransition<bool>,
}

impl<W: WeightMatrix> Classifier<W> {
    /// The length of the vectors that the classifier takes.
    pub(super) fn vector_length(&self) -> usize {
        self.projection.inputs()
    }

    /// Shortens the encoder's vectors.
    pub(super) fn project(&self, vectors: &Matrix) -> Matrix {
        leaky_relu(self.projection.forward(&vectors.as_input::<W>()))
    }

    /// The score of each transition. Those that are not `legal` score minus infinity.
    pub(super) fn scores(
        &self,
        projected: &Matrix,
        input: ClassifierInput,
        legal: PerTransition<bool>,
    ) -> PerTransition<f32> {
        let (scores, _) = self.mlp.forward(&joined(projected, [input].iter()).as_input::<W>(), Dropout::NONE);
        only_legal(scores.row(0), legal)
    }
}

/// A row for each input: the vectors of its words, and then its arc features.
fn joined<'a>(projected: &Matrix, inputs: impl ExactSizeIterator<Item = &'a ClassifierInput>) -> Matrix {
    let mut joined = Matrix::zeros(inputs.len(), WORDS * PROJECTED + ARC_FEATURES);
    for (row, input) in inputs.enumerate() {
        let (vectors, arc_features) = joined.row_mut(row).split_at_mut(WORDS * PROJECTED);
        for (vector, word) in vectors.chunks_mut(PROJECTED).zip(input.words) {
            vector.copy_from_slice(projected.row(word));
        }
        arc_features.copy_from_slice(&input.arc_features);
    }
    joined
}

fn only_legal(scores: &[f32], legal: PerTransition<bool>) -> PerTransition<f32> {
    std::array::from_fn(|class| if legal[class] { scores[class] } else { f32::NEG_INFINITY })
}

impl Classifier<Parameter> {
    pub(super) fn new(vector_length: usize, random: &mut fastrand::Rng) -> Self {
        Self {
            projection: Linear::new(Role::Hidden, vector_length, PROJECTED, random),
            mlp: Mlp::new(WORDS * PROJECTED + ARC_FEATURES, UNITS, MAX_TRANSITIONS, random),
        }
    }

    /// Adds the gradient of the loss on one sentence's decisions, times `weight`. Returns that loss.
    pub(super) fn learn(
        &mut self,
        vectors: &Matrix,
        decisions: &[LabelledConfiguration],
        weight: f32,
        dropout: Dropout,
    ) -> f32 {
        let projected = dropout.apply(self.project(vectors));
        let inputs = joined(&projected, decisions.iter().map(|decision| &decision.input));
        let (mut scores, pass) = self.mlp.forward(&inputs.values(), Dropout::NONE);
        let mut loss = 0.0;
        for (row, decision) in decisions.iter().enumerate() {
            let mut legal_scores = only_legal(scores.row(row), decision.legal);
            loss += cross_entropy(&mut legal_scores, |class| decision.right[class], weight);
            scores.row_mut(row).copy_from_slice(&legal_scores);
        }
        let at_inputs = self.mlp.backward(&inputs, pass, &scores);
        let mut at_projected = projected.zeros_like();
        for (row, decision) in decisions.iter().enumerate() {
            for (at_vector, word) in at_inputs.row(row).chunks(PROJECTED).zip(decision.input.words) {
                add_scaled(at_projected.row_mut(word), 1.0, at_vector);
            }
        }
        self.projection.learn(vectors, &leaky_relu_backward(&projected, dropout.apply(at_projected)));
        loss
    }
}

impl Classifier<Quantised> {
    pub(super) fn is_valid(&self) -> bool {
        self.projection.is_valid(self.vector_length(), PROJECTED)
            && self.mlp.is_valid(WORDS * PROJECTED + ARC_FEATURES, MAX_TRANSITIONS)
    }
}

impl Trainable for Classifier<Parameter> {
    type Saved = Classifier<Quantised>;

    fn parameters(&mut self) -> Vec<&mut Parameter> {
        self.projection.parameters().into_iter().chain(self.mlp.parameters()).collect()
    }

    fn quantise(&self) -> Self::Saved {
        Classifier { projection: self.projection.quantise(), mlp: self.mlp.quantise() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::neural::gradient_check::{check_loss, random_matrix};

    #[test]
    fn the_gradients_match_finite_differences() {
        let mut random = fastrand::Rng::with_seed(1);
        let vectors = random_matrix(3, 2, &mut random);
        let decisions = [[0, 1, 2, 0], [1, 2, 0, 0]].map(|words| LabelledConfiguration {
            input: ClassifierInput { words, arc_features: std::array::from_fn(|_| random.f32()) },
            legal: [true, true, false, true],
            right: [false, true, false, false],
        });
        let dropout = Dropout::new(0.2, &mut random);
        check_loss(Classifier::new(2, &mut random), &Matrix::default(), |classifier, _| {
            (classifier.learn(&vectors, &decisions, 0.1, dropout), Matrix::default())
        });
    }
}
