//! Scores the labels of the arcs that a decoder has chosen.
//!
//! Each word's vector is projected to `d` for the word as a dependent, and to `h` for the word as a head. An arc's
//! labels are scored by a linear layer over `d`, `h` and their elementwise product. That is Dozat and Manning's (2017)
//! biaffine classifier with a diagonal matrix for each label, so an arc costs O(k) for each label, and not O(k²).

use serde::{Deserialize, Serialize};

use super::recipe::Sizes;
use crate::neural::{
    Dropout, Linear, Matrix, Parameter, Quantised, Role, Trainable, WeightMatrix, cross_entropy, leaky_relu,
    leaky_relu_backward,
};
use crate::parsers::api::Link;

/// The layers that score labels.
#[derive(Serialize, Deserialize)]
pub(super) struct LabelLayers<W> {
    /// Gives `d` and `h`, side by side.
    projection: Linear<W>,
    output: Linear<W>,
}

impl<W: WeightMatrix> LabelLayers<W> {
    /// Projects the encoder's vectors. This needs no tree yet.
    pub(super) fn project(&self, vectors: &W::Input<'_>) -> Matrix {
        leaky_relu(self.projection.forward(vectors))
    }

    /// The labels' scores for each of some arcs, whose ends are rows of `projected`.
    pub(super) fn scores(&self, projected: &Matrix, arcs: &[Link]) -> Matrix {
        self.output.forward(&arc_features(projected, arcs).as_input::<W>())
    }
}

/// For each arc: `d`, `h`, and their elementwise product.
fn arc_features(projected: &Matrix, arcs: &[Link]) -> Matrix {
    let size = projected.columns() / 2;
    let mut features = Matrix::zeros(arcs.len(), 3 * size);
    for (row, arc) in arcs.iter().enumerate() {
        let dependent = &projected.row(arc.dependent)[..size];
        let head = &projected.row(arc.head)[size..];
        let (ends, products) = features.row_mut(row).split_at_mut(2 * size);
        ends[..size].copy_from_slice(dependent);
        ends[size..].copy_from_slice(head);
        for ((product, dependent), head) in products.iter_mut().zip(dependent).zip(head) {
            *product = dependent * head;
        }
    }
    features
}

/// The gradient at `projected`, from the gradient at its [`arc_features`].
fn arc_features_backward(projected: &Matrix, arcs: &[Link], at_features: &Matrix) -> Matrix {
    let size = projected.columns() / 2;
    let mut gradient = projected.zeros_like();
    for (row, arc) in arcs.iter().enumerate() {
        let dependent = &projected.row(arc.dependent)[..size];
        let head = &projected.row(arc.head)[size..];
        let at_features = at_features.row(row);
        for unit in 0..size {
            let at_product = at_features[2 * size + unit];
            gradient.row_mut(arc.dependent)[unit] += at_features[unit] + at_product * head[unit];
            gradient.row_mut(arc.head)[size + unit] += at_features[size + unit] + at_product * dependent[unit];
        }
    }
    gradient
}

impl LabelLayers<Parameter> {
    pub(super) fn new(inputs: usize, labels: usize, sizes: Sizes, random: &mut fastrand::Rng) -> Self {
        Self {
            projection: Linear::new(Role::Hidden, inputs, 2 * sizes.label, random),
            output: Linear::new(Role::Output, 3 * sizes.label, labels, random),
        }
    }

    /// Learns the `labels` of gold `arcs`. Returns the loss, and its gradient at the encoder's vectors.
    pub(super) fn learn(
        &mut self,
        vectors: &Matrix,
        arcs: &[Link],
        labels: &[Option<usize>],
        weight: f32,
        dropout: Dropout,
    ) -> (f32, Matrix) {
        let projected = dropout.apply(self.project(&vectors.values()));
        let features = arc_features(&projected, arcs);
        let mut scores = self.output.forward(&features.values());
        let mut loss = 0.0;
        for (row, &label) in labels.iter().enumerate() {
            loss += cross_entropy(scores.row_mut(row), |class| Some(class) == label, weight);
        }
        let at_features = self.output.backward(&features, &scores);
        let at_projected = dropout.apply(arc_features_backward(&projected, arcs, &at_features));
        (loss, self.projection.backward(vectors, &leaky_relu_backward(&projected, at_projected)))
    }
}

impl LabelLayers<Quantised> {
    pub(super) fn is_valid(&self, inputs: usize, labels: usize) -> bool {
        let size = self.projection.outputs() / 2;
        self.projection.is_valid(inputs, 2 * size) && self.output.is_valid(3 * size, labels)
    }
}

impl Trainable for LabelLayers<Parameter> {
    type Saved = LabelLayers<Quantised>;

    fn parameters(&mut self) -> Vec<&mut Parameter> {
        self.projection.parameters().into_iter().chain(self.output.parameters()).collect()
    }

    fn quantise(&self) -> Self::Saved {
        LabelLayers { projection: self.projection.quantise(), output: self.output.quantise() }
    }
}
