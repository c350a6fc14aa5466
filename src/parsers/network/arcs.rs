//! Scores every arc of a sentence by biaffine attention.
//!
//! Each word's vector is projected twice: to `d` for the word as a dependent, and to `h` for the word as a head.
//! The score of an arc is `(U d + u) · h`, plus a term for the arc's length and direction that depends on `d`.
//! A softmax over each word's heads turns the scores into probabilities. With vectors of length k, a sentence of
//! n words costs O(nk² + n²k).
//!
//! Dozat and Manning (2017), "Deep Biaffine Attention for Neural Dependency Parsing". The term for length is an
//! addition, after Qi and others (2018), "Universal Dependency Parsing from Scratch".

use serde::{Deserialize, Serialize};

use super::encoder::sentence_rows;
use super::recipe::Sizes;
use crate::neural::{
    Dropout, Linear, Matrix, Mlp, MlpPass, PackedBatch, Parameter, Quantised, Role, Trainable, WeightMatrix,
    cross_entropy, leaky_relu, leaky_relu_backward, log_softmax,
};
use crate::parsers::api::ScoreMatrix;
use crate::syntax::{ROOT, Tree};
use crate::vector::{add_scaled, dot, vectorised};

/// Arcs are told apart by length, up to each of these lengths and beyond the last.
const LENGTHS: [usize; 7] = [1, 2, 3, 5, 8, 13, 24];

/// Each range of lengths to the left and to the right, and the arcs from ROOT.
const LENGTH_CLASSES: usize = 2 * (LENGTHS.len() + 1) + 1;

/// The layers that score arcs.
#[derive(Serialize, Deserialize)]
pub(super) struct ArcLayers<W> {
    /// Gives `U d + u`, followed by a score for each class of length.
    dependent: Mlp<W>,
    head: Linear<W>,
}

/// The two vectors of each word in a batch.
pub(super) struct ArcVectors {
    dependents: Matrix,
    heads: Matrix,
}

impl<W: WeightMatrix> ArcLayers<W> {
    /// Projects the encoder's vectors.
    pub(super) fn forward(&self, vectors: &W::Input<'_>, dropout: Dropout) -> (ArcVectors, MlpPass) {
        let (dependents, pass) = self.dependent.forward(vectors, dropout.at(0));
        let heads = dropout.at(1).apply(leaky_relu(self.head.forward(vectors)));
        (ArcVectors { dependents, heads }, pass)
    }
}

impl ArcVectors {
    /// The log-probability of every arc of the sentence whose ROOT and words are in these `rows`.
    pub(super) fn log_probabilities(&self, rows: &[usize]) -> ScoreMatrix {
        let mut arcs = ScoreMatrix::new(rows.len() - 1);
        for word in 1..rows.len() {
            let scores = arcs.heads_of_mut(word);
            self.score_heads(rows, word, scores);
            log_softmax(scores);
        }
        arcs
    }

    /// Fills `scores` with the score of each head of a word.
    fn score_heads(&self, rows: &[usize], word: usize, scores: &mut [f32]) {
        let (dependent, by_length) = self.dependents.row(rows[word]).split_at(self.heads.columns());
        vectorised(
            #[inline(always)]
            || {
                for (head, score) in scores.iter_mut().enumerate() {
                    *score = dot(dependent, self.heads.row(rows[head])) + by_length[length_class(head, word)];
                }
            },
        );
        scores[word] = f32::NEG_INFINITY;
    }

    /// Adds the gradient of one word's scores to `gradients`.
    fn score_heads_backward(&self, rows: &[usize], word: usize, at_scores: &[f32], gradients: &mut Self) {
        let dependent = self.dependents.row(rows[word]);
        let (at_dependent, at_lengths) = gradients.dependents.row_mut(rows[word]).split_at_mut(self.heads.columns());
        vectorised(
            #[inline(always)]
            || {
                for (head, &at_score) in at_scores.iter().enumerate() {
                    add_scaled(at_dependent, at_score, self.heads.row(rows[head]));
                    add_scaled(gradients.heads.row_mut(rows[head]), at_score, dependent);
                    at_lengths[length_class(head, word)] += at_score;
                }
            },
        );
    }
}

#[inline(always)]
fn length_class(head: usize, dependent: usize) -> usize {
    if head == ROOT {
        return LENGTH_CLASSES - 1;
    }
    let range = LENGTHS.iter().filter(|&&length| length < head.abs_diff(dependent)).count();
    2 * range + usize::from(head > dependent)
}

impl ArcLayers<Parameter> {
    pub(super) fn new(inputs: usize, sizes: Sizes, random: &mut fastrand::Rng) -> Self {
        Self {
            dependent: Mlp::new(inputs, sizes.arc, sizes.arc + LENGTH_CLASSES, random),
            head: Linear::new(Role::Hidden, inputs, sizes.arc, random),
        }
    }

    /// Learns the heads in the batch's gold `trees`. Returns the loss, and its gradient at the encoder's vectors.
    pub(super) fn learn(
        &mut self,
        vectors: &Matrix,
        batch: &PackedBatch,
        trees: &[&Tree],
        weight: f32,
        dropout: Dropout,
    ) -> (f32, Matrix) {
        let (projected, pass) = self.forward(&vectors.values(), dropout);
        let mut gradients =
            ArcVectors { dependents: projected.dependents.zeros_like(), heads: projected.heads.zeros_like() };
        let mut loss = 0.0;
        for (sentence, tree) in trees.iter().enumerate() {
            let rows = sentence_rows(batch, sentence);
            let mut scores = vec![0.0; rows.len()];
            for (gold_head, word) in tree.arcs() {
                projected.score_heads(&rows, word, &mut scores);
                loss += cross_entropy(&mut scores, |head| head == gold_head, weight);
                projected.score_heads_backward(&rows, word, &scores, &mut gradients);
            }
        }
        let at_heads = leaky_relu_backward(&projected.heads, dropout.at(1).apply(gradients.heads));
        let mut gradient = self.head.backward(vectors, &at_heads);
        gradient += &self.dependent.backward(vectors, pass, &gradients.dependents);
        (loss, gradient)
    }
}

impl ArcLayers<Quantised> {
    pub(super) fn is_valid(&self, inputs: usize) -> bool {
        let size = self.head.outputs();
        self.head.is_valid(inputs, size) && self.dependent.is_valid(inputs, size + LENGTH_CLASSES)
    }
}

impl Trainable for ArcLayers<Parameter> {
    type Saved = ArcLayers<Quantised>;

    fn parameters(&mut self) -> Vec<&mut Parameter> {
        self.dependent.parameters().into_iter().chain(self.head.parameters()).collect()
    }

    fn quantise(&self) -> Self::Saved {
        ArcLayers { dependent: self.dependent.quantise(), head: self.head.quantise() }
    }
}
