//! The neural scorer: one network that gives a sentence its tags, the scores of its arcs, and its labels.
//!
//! The network finds no tree. It turns each sentence into an [`Encoding`], and the decoders search that as they
//! search a linear model's scores. `layers.rs` shows how the parts fit together.
//!
//! A quarter of the training sentences keep some or all of their tags as input, and most do with `--tags given`. A tag
//! that the user fixes counts eight times. So does a given tag that the network has overlooked, in a second pass.

mod arcs;
mod checkpoint;
mod encoder;
mod examples;
mod input;
mod inventory;
mod labels;
mod layers;
mod recipe;
#[cfg(test)]
mod tests;
mod training;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::examples::NetworkExample;
pub(crate) use self::input::InputWord;
use self::inventory::Inventory;
use self::layers::Layers;
pub(crate) use self::training::NetworkTraining;
use crate::learn::{best_class, highest_class, softmax};
use crate::model::Section;
use crate::neural::{Quantised, batches};
use crate::parsers::api::words::columns_of;
use crate::parsers::api::{Encoding, Link};
use crate::syntax::{BLANK, Tag, Tree};
use crate::vector::highest;

/// The network takes about this many words at a time. More would not fit in the processor's cache.
const BATCH_WORDS: usize = 500;

/// A trained network.
#[derive(Serialize, Deserialize)]
pub(crate) struct Network {
    inventory: Inventory,
    layers: Layers<Quantised>,
}

impl Section for Network {
    const VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        self.inventory.is_valid() && self.layers.is_valid(&self.inventory)
    }
}

impl Network {
    /// Runs the network on some sentences, on the calling thread. A sentence's result does not depend on the others.
    ///
    /// The network can overlook a given tag that goes against a familiar word, as in "Water/VERB plants". It then
    /// reads that sentence again, with the tag fixed.
    pub(crate) fn encode(&self, sentences: &[Vec<InputWord<'_>>]) -> Vec<Encoding> {
        let mut encodings = self.encode_once(sentences);
        let (places, again): (Vec<usize>, Vec<_>) = (0..sentences.len())
            .filter_map(|place| Some((place, self.with_overlooked_tags_fixed(&sentences[place], &encodings[place])?)))
            .unzip();
        for (place, encoding) in places.into_iter().zip(self.encode_once(&again)) {
            encodings[place] = encoding;
        }
        encodings
    }

    /// The words, with each given part of speech fixed where the network predicts another. `None` if there is none.
    fn with_overlooked_tags_fixed<'a>(
        &self,
        words: &[InputWord<'a>],
        encoding: &Encoding,
    ) -> Option<Vec<InputWord<'a>>> {
        let mut fixed = None;
        for (index, word) in words.iter().enumerate() {
            // UPOS decides or, if only that is given, XPOS.
            if !word.is_fixed
                && let Some(column) = (0..2).find(|&column| word.tag[column] != BLANK)
                && let Some(predicted) = self.best_tag(encoding, index + 1, |_| true)
                && columns_of(predicted)[column] != word.tag[column]
            {
                fixed.get_or_insert_with(|| words.to_vec())[index].is_fixed = true;
            }
        }
        fixed
    }

    fn encode_once(&self, sentences: &[Vec<InputWord<'_>>]) -> Vec<Encoding> {
        // The LSTMs are quickest when the sentences of a batch have similar lengths.
        let mut order: Vec<usize> = (0..sentences.len()).collect();
        order.sort_by_key(|&index| sentences[index].len());
        let mut encodings = vec![Encoding::default(); sentences.len()];
        for batch in batches(&order, BATCH_WORDS, |&index| sentences[index].len()) {
            let symbols: Vec<_> =
                batch.iter().map(|&index| self.inventory.vocabulary.symbols(&sentences[index])).collect();
            for (&index, encoding) in batch.iter().zip(self.layers.encode(&symbols)) {
                encodings[index] = encoding;
            }
        }
        encodings
    }

    /// The length of the encoder's vector for a word.
    pub(crate) fn vector_length(&self) -> usize {
        self.layers.encoder.outputs()
    }

    /// The tags that the network can give, the most frequent first.
    pub(crate) fn tags(&self) -> &[Arc<Tag>] {
        &self.inventory.tags.tags
    }

    /// A word's best tag among those that are allowed.
    pub(crate) fn best_tag(
        &self,
        encoding: &Encoding,
        word: usize,
        is_allowed: impl Fn(&Tag) -> bool,
    ) -> Option<&Arc<Tag>> {
        let scores = encoding.tag_scores.row(word);
        let columns = &self.inventory.tags.columns;
        let [upos, xpos, feats] = columns.clone().map(|classes| highest(&scores[classes]));
        let upper_bound = upos + xpos + feats;
        let mut best = None;
        let mut best_score = f32::NEG_INFINITY;
        for (tag, &[upos, xpos, feats]) in self.tags().iter().zip(&self.inventory.tags.classes) {
            let score = scores[upos] + scores[xpos] + scores[feats];
            if score > best_score && is_allowed(tag) {
                best = Some(tag);
                best_score = score;
                // Frequent tags come first, so this usually ends the search early.
                if score == upper_bound {
                    break;
                }
            }
        }
        best
    }

    /// Each universal tag with its probability for a word, best first.
    pub(crate) fn upos_probabilities(&self, encoding: &Encoding, word: usize) -> Vec<(String, f32)> {
        let mut scores: Vec<(&str, f32)> = Vec::new();
        for (tag, &[upos, ..]) in self.tags().iter().zip(&self.inventory.tags.classes) {
            if scores.iter().all(|&(name, _)| name != tag.upos) {
                scores.push((&tag.upos, encoding.tag_scores.row(word)[upos]));
            }
        }
        probabilities(scores)
    }

    /// Labels every arc of a tree over the encoded sentence.
    pub(crate) fn label(&self, encoding: &Encoding, tree: &mut Tree) {
        let labels = &self.inventory.labels;
        let arcs: Vec<Link> = tree.arcs().map(|(head, dependent)| Link { head, dependent }).collect();
        let scores = self.layers.labels.scores(&encoding.label_vectors, &arcs);
        for (row, arc) in arcs.iter().enumerate() {
            let scores = scores.row(row);
            let best = best_class(scores, |class| labels[class].is_allowed_under(arc.head));
            tree.set_label(arc.dependent, &labels[best.unwrap_or_else(|| highest_class(scores))].name);
        }
    }

    /// Each label that an arc may get, with its probability, best first.
    pub(crate) fn label_probabilities(&self, encoding: &Encoding, arc: Link) -> Vec<(String, f32)> {
        let scores = self.layers.labels.scores(&encoding.label_vectors, &[arc]);
        let allowed =
            self.inventory.labels.iter().zip(scores.row(0)).filter(|(label, _)| label.is_allowed_under(arc.head));
        probabilities(allowed.map(|(label, &score)| (label.name.as_str(), score)).collect())
    }
}

/// The softmax of some named scores, best first.
fn probabilities(mut named: Vec<(&str, f32)>) -> Vec<(String, f32)> {
    named.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let mut scores: Vec<f32> = named.iter().map(|&(_, score)| score).collect();
    softmax(&mut scores);
    named.into_iter().map(|(name, _)| name.to_owned()).zip(scores).collect()
}
