//! The encoder gives each word a vector that describes the word in its sentence.
//!
//! A word starts as the embedding of its form beside the sum of the embeddings of its features. A stack of
//! bidirectional LSTMs then reads the sentence. Each layer after the first adds its output to its input, which lets
//! gradients reach the lower layers. The cost is linear in the length of the sentence.
//!
//! Kiperwasser and Goldberg (2016), "Simple and Accurate Dependency Parsing Using Bidirectional LSTM Feature
//! Representations".

use serde::{Deserialize, Serialize};

use super::input::{Symbols, Vocabulary};
use super::recipe::Sizes;
use crate::neural::{
    BiLstm, BiLstmPass, Dropout, Embedding, Matrix, PackedBatch, Parameter, Quantised, Trainable, WeightMatrix,
};

/// The layers that all the network's outputs share.
#[derive(Serialize, Deserialize)]
pub(super) struct Encoder<W> {
    forms: Embedding<W>,
    features: Embedding<W>,
    lstms: Vec<BiLstm<W>>,
}

/// What the encoder computed for a batch, which its backward pass needs.
pub(super) struct EncoderPass {
    /// Each LSTM's input, and what the LSTM made of it.
    lstms: Vec<(Matrix, BiLstmPass)>,
    dropout: Dropout,
}

impl<W: WeightMatrix> Encoder<W> {
    /// The length of a word's vector.
    pub(super) fn outputs(&self) -> usize {
        self.lstms.last().map_or(0, BiLstm::outputs)
    }

    /// A vector for each of the `words`, which are in the order of the batch's rows. One more row of zeros follows,
    /// which stands for ROOT in every sentence.
    pub(super) fn forward(&self, words: &[Symbols], batch: &PackedBatch, dropout: Dropout) -> (Matrix, EncoderPass) {
        let forms = self.forms.forward(words.iter().map(Symbols::form_rows));
        let features = self.features.forward(words.iter().map(Symbols::feature_rows));
        let mut vectors = dropout.apply(Matrix::side_by_side(&[&forms, &features]));
        let mut lstms = Vec::new();
        for (depth, lstm) in self.lstms.iter().enumerate() {
            let input = vectors;
            let pass = lstm.forward(&input, batch);
            vectors = dropout.at(depth).apply(pass.output());
            if depth > 0 {
                vectors += &input;
            }
            if W::IS_TRAINABLE {
                lstms.push((input, pass));
            }
        }
        vectors.resize_rows(batch.rows() + 1);
        (vectors, EncoderPass { lstms, dropout })
    }
}

/// The rows of the encoder's output that hold a sentence's ROOT and its words.
pub(super) fn sentence_rows(batch: &PackedBatch, sentence: usize) -> Vec<usize> {
    std::iter::once(batch.rows()).chain(batch.rows_of(sentence)).collect()
}

impl Encoder<Parameter> {
    pub(super) fn new(vocabulary: &Vocabulary, sizes: Sizes, random: &mut fastrand::Rng) -> Self {
        let inputs = |depth: usize| if depth == 0 { sizes.form + sizes.features } else { 2 * sizes.lstm };
        Self {
            forms: Embedding::new(vocabulary.forms(), sizes.form, random),
            features: Embedding::new(vocabulary.features(), sizes.features, random),
            lstms: (0..sizes.depth).map(|depth| BiLstm::new(inputs(depth), sizes.lstm, random)).collect(),
        }
    }

    /// Passes the gradient at the words' vectors back through every layer.
    pub(super) fn backward(&mut self, words: &[Symbols], batch: &PackedBatch, pass: EncoderPass, mut gradient: Matrix) {
        let EncoderPass { lstms, dropout } = pass;
        gradient.resize_rows(batch.rows());
        for (depth, (lstm, (input, pass))) in self.lstms.iter_mut().zip(lstms).enumerate().rev() {
            let mut at_input = lstm.backward(&input, batch, pass, &dropout.at(depth).apply(gradient.clone()));
            if depth > 0 {
                at_input += &gradient;
            }
            gradient = at_input;
        }
        let (at_forms, at_features) = dropout.apply(gradient).split_columns(self.forms.outputs());
        self.forms.backward(words.iter().map(Symbols::form_rows), &at_forms);
        self.features.backward(words.iter().map(Symbols::feature_rows), &at_features);
    }
}

impl Encoder<Quantised> {
    pub(super) fn is_valid(&self, vocabulary: &Vocabulary) -> bool {
        let Some((first, others)) = self.lstms.split_first() else { return false };
        self.forms.is_valid(vocabulary.forms())
            && self.features.is_valid(vocabulary.features())
            && first.is_valid(self.forms.outputs() + self.features.outputs())
            && others.iter().all(|lstm| lstm.is_valid(first.outputs()) && lstm.outputs() == first.outputs())
    }
}

impl Trainable for Encoder<Parameter> {
    type Saved = Encoder<Quantised>;

    fn parameters(&mut self) -> Vec<&mut Parameter> {
        let lstms = self.lstms.iter_mut().flat_map(BiLstm::parameters);
        self.forms.parameters().into_iter().chain(self.features.parameters()).chain(lstms).collect()
    }

    fn quantise(&self) -> Self::Saved {
        Encoder {
            forms: self.forms.quantise(),
            features: self.features.quantise(),
            lstms: self.lstms.iter().map(BiLstm::quantise).collect(),
        }
    }
}
