//! All the layers of the network, and the loss that trains them together.
//!
//! ```text
//!                      ┌─ tag layers    a UPOS, an XPOS and features for each word
//! words ── encoder ────┼─ arc layers    a probability for each head of each word
//!                      └─ label layers  a relation for each chosen arc
//! ```

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::arcs::ArcLayers;
use super::encoder::{Encoder, sentence_rows};
use super::examples::{Batch, Target};
use super::input::Symbols;
use super::inventory::Inventory;
use super::labels::LabelLayers;
use super::recipe::Sizes;
use crate::neural::{Dropout, Matrix, Mlp, PackedBatch, Parameter, Quantised, Trainable, cross_entropy};
use crate::parsers::api::Encoding;

/// How much the losses on UPOS, XPOS and FEATS count. Those on heads and on labels each count 1.
const TAG_LOSS_WEIGHTS: [f32; 3] = [0.6, 0.3, 0.3];

/// The network's layers.
#[derive(Serialize, Deserialize)]
pub(super) struct Layers<W> {
    pub(super) encoder: Encoder<W>,
    tags: Mlp<W>,
    arcs: ArcLayers<W>,
    pub(super) labels: LabelLayers<W>,
}

impl Layers<Quantised> {
    /// Runs the network on a batch of sentences.
    pub(super) fn encode(&self, sentences: &[Vec<Symbols>]) -> Vec<Encoding> {
        let batch = PackedBatch::new(sentences.iter().map(Vec::len).collect());
        let (vectors, _) = self.encoder.forward(&batch.pack(sentences), &batch, Dropout::NONE);
        let input = vectors.as_input::<Quantised>();
        let (tag_scores, _) = self.tags.forward(&input, Dropout::NONE);
        let (arc_vectors, _) = self.arcs.forward(&input, Dropout::NONE);
        let label_vectors = self.labels.project(&input);
        let encoding = |sentence: usize| {
            let rows = sentence_rows(&batch, sentence);
            Encoding {
                vectors: vectors.gather(&rows),
                arcs: arc_vectors.log_probabilities(&rows),
                tag_scores: tag_scores.gather(&rows),
                label_vectors: label_vectors.gather(&rows),
            }
        };
        (0..sentences.len()).map(encoding).collect()
    }

    pub(super) fn is_valid(&self, inventory: &Inventory) -> bool {
        self.encoder.is_valid(&inventory.vocabulary)
            && self.tags.is_valid(self.encoder.outputs(), inventory.tags.count())
            && self.arcs.is_valid(self.encoder.outputs())
            && self.labels.is_valid(self.encoder.outputs(), inventory.labels.len())
    }
}

impl Layers<Parameter> {
    pub(super) fn new(inventory: &Inventory, sizes: Sizes, random: &mut fastrand::Rng) -> Self {
        let encoder = Encoder::new(&inventory.vocabulary, sizes, random);
        let inputs = encoder.outputs();
        Self {
            encoder,
            tags: Mlp::new(inputs, sizes.tag, inventory.tags.count(), random),
            arcs: ArcLayers::new(inputs, sizes, random),
            labels: LabelLayers::new(inputs, inventory.labels.len(), sizes, random),
        }
    }

    /// Adds the gradient of a batch's loss to the parameters. Returns the loss for an average word.
    pub(super) fn learn(&mut self, batch: &Batch<'_>, tag_columns: &[Range<usize>; 3], dropout: Dropout) -> f32 {
        let Self { encoder, tags, arcs, labels } = self;
        let weight = (batch.arcs.len() as f32).recip();
        let (vectors, pass) = encoder.forward(&batch.symbols, &batch.layout, dropout.at(0));
        let (for_arcs, (for_tags, for_labels)) = rayon::join(
            || arcs.learn(&vectors, &batch.layout, &batch.trees, weight, dropout.at(1)),
            || {
                let for_tags = learn_tags(tags, &vectors, &batch.targets, tag_columns, weight, dropout.at(2));
                (for_tags, labels.learn(&vectors, &batch.arcs, &batch.labels, weight, dropout.at(3)))
            },
        );
        let (mut loss, mut gradient) = for_arcs;
        for (other_loss, other_gradient) in [for_tags, for_labels] {
            loss += other_loss;
            gradient += &other_gradient;
        }
        encoder.backward(&batch.symbols, &batch.layout, pass, gradient);
        loss
    }
}

/// Learns each word's tag, with a softmax for each column. Returns the loss, and its gradient at the encoder's vectors.
fn learn_tags(
    layers: &mut Mlp<Parameter>,
    vectors: &Matrix,
    targets: &[Target],
    columns: &[Range<usize>; 3],
    weight: f32,
    dropout: Dropout,
) -> (f32, Matrix) {
    let (mut scores, pass) = layers.forward(&vectors.values(), dropout);
    let mut loss = 0.0;
    for (row, target) in targets.iter().enumerate() {
        for (column, classes) in columns.iter().enumerate() {
            let is_right = |class: usize| target.tag_class(column) == Some(classes.start + class);
            loss +=
                cross_entropy(&mut scores.row_mut(row)[classes.clone()], is_right, weight * TAG_LOSS_WEIGHTS[column]);
        }
    }
    // The last row is ROOT's, which has no tag.
    scores.row_mut(targets.len()).fill(0.0);
    (loss, layers.backward(vectors, pass, &scores))
}

impl Trainable for Layers<Parameter> {
    type Saved = Layers<Quantised>;

    fn parameters(&mut self) -> Vec<&mut Parameter> {
        let Self { encoder, tags, arcs, labels } = self;
        [encoder.parameters(), tags.parameters(), arcs.parameters(), labels.parameters()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn quantise(&self) -> Self::Saved {
        Layers {
            encoder: self.encoder.quantise(),
            tags: self.tags.quantise(),
            arcs: self.arcs.quantise(),
            labels: self.labels.quantise(),
        }
    }
}
