//! The encoder gives each word a vector that describes the word in its sentence.
//!
//! A word starts as the embedding of its form beside the sum of the embeddings of its features. Two bidirectional
//! LSTM layers then read the sentence, and the encoder's output is the sum of their outputs. The cost is linear in
//! the length of the sentence.
//!
//! Kiperwasser and Goldberg (2016), "Simple and Accurate Dependency Parsing Using Bidirectional LSTM Feature
//! Representations".

use serde::{Deserialize, Serialize};

use super::input::{Symbols, Vocabulary};
use super::recipe::Sizes;
use crate::neural::{
    BiLstm, BiLstmPass, Dropout, Embedding, Matrix, PackedBatch, Parameter, Quantised, Trainable, Weights,
};

/// The layers that all the network's outputs share.
#[derive(Serialize, Deserialize)]
pub(super) struct Encoder<W> {
    forms: Embedding<W>,
    features: Embedding<W>,
    first: BiLstm<W>,
    second: BiLstm<W>,
}

/// What the encoder computed for a batch, which its backward pass needs.
pub(super) struct EncoderPass {
    embedded: Matrix,
    first: BiLstmPass,
    first_output: Matrix,
    second: BiLstmPass,
    dropout: Dropout,
}

impl<W: Weights> Encoder<W> {
    /// The length of a word's vector.
    pub(super) fn outputs(&self) -> usize {
        self.second.outputs()
    }

    /// A vector for each of the `words`, which are in the order of the batch's rows.
    pub(super) fn forward(&self, words: &[Symbols], batch: &PackedBatch, dropout: Dropout) -> (Matrix, EncoderPass) {
        let forms = self.forms.forward(words.iter().map(Symbols::form_rows));
        let features = self.features.forward(words.iter().map(Symbols::feature_rows));
        let embedded = dropout.at(0).apply(Matrix::side_by_side(&[&forms, &features]));
        let first = self.first.forward(&embedded, batch);
        let first_output = dropout.at(1).apply(first.output());
        let second = self.second.forward(&first_output, batch);
        let mut vectors = dropout.at(2).apply(second.output());
        vectors += &first_output;
        (vectors, EncoderPass { embedded, first, first_output, second, dropout })
    }
}

impl Encoder<Parameter> {
    pub(super) fn new(vocabulary: &Vocabulary, sizes: Sizes, random: &mut fastrand::Rng) -> Self {
        Self {
            forms: Embedding::new(vocabulary.forms(), sizes.form, random),
            features: Embedding::new(vocabulary.features(), sizes.features, random),
            first: BiLstm::new(sizes.form + sizes.features, sizes.lstm, random),
            second: BiLstm::new(2 * sizes.lstm, sizes.lstm, random),
        }
    }

    /// Passes the gradient at the words' vectors back through every layer.
    pub(super) fn backward(&mut self, words: &[Symbols], batch: &PackedBatch, pass: EncoderPass, gradient: Matrix) {
        let EncoderPass { embedded, first, first_output, second, dropout } = pass;
        let at_second = dropout.at(2).apply(gradient.clone());
        let mut at_first = self.second.backward(&first_output, batch, second, &at_second);
        at_first += &gradient;
        let at_first = dropout.at(1).apply(at_first);
        let at_embedded = dropout.at(0).apply(self.first.backward(&embedded, batch, first, &at_first));
        let (at_forms, at_features) = at_embedded.split_columns(self.forms.outputs());
        self.forms.backward(words.iter().map(Symbols::form_rows), &at_forms);
        self.features.backward(words.iter().map(Symbols::feature_rows), &at_features);
    }
}

impl Encoder<Quantised> {
    pub(super) fn is_valid(&self, vocabulary: &Vocabulary) -> bool {
        self.forms.is_valid(vocabulary.forms())
            && self.features.is_valid(vocabulary.features())
            && self.first.is_valid(self.forms.outputs() + self.features.outputs())
            && self.second.is_valid(self.first.outputs())
            && self.second.outputs() == self.first.outputs()
    }
}

impl Trainable for Encoder<Parameter> {
    type Saved = Encoder<Quantised>;

    fn parameters(&mut self) -> Vec<&mut Parameter> {
        let Self { forms, features, first, second } = self;
        [forms.parameters(), features.parameters(), first.parameters(), second.parameters()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn quantise(&self) -> Self::Saved {
        Encoder {
            forms: self.forms.quantise(),
            features: self.features.quantise(),
            first: self.first.quantise(),
            second: self.second.quantise(),
        }
    }
}
