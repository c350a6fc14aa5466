//! Trains the neural scorer: the network, and then what its decoders need besides.

use std::sync::Arc;

use rayon::prelude::*;

use super::sentences::{learnable, unseen, with_forms};
use crate::learn::TrainingCallback;
use crate::model::{Model, ModelBuilder, Packed};
use crate::parsers::api::training::{NeuralPartTraining, TrainError, TrainOptions};
use crate::parsers::api::{Decoder, NETWORK_SECTION, ScorerKind};
use crate::parsers::dependency::roots;
use crate::parsers::frontend::network_input;
use crate::parsers::lexicon::{self, NetworkSentences};
use crate::parsers::network::{Network, NetworkExample, NetworkTraining};
use crate::syntax::Sentence;

/// The decoders in `options` that should run with the neural scorer, and cannot yet do so in the model `base`.
pub(super) fn missing_decoders(base: Option<&Model>, options: &TrainOptions) -> Vec<&'static Decoder> {
    if options.scorer == ScorerKind::Linear {
        return Vec::new();
    }
    let is_missing = |decoder: &&Decoder| {
        decoder.takes_scorer(ScorerKind::Neural)
            && !base.is_some_and(|base| decoder.is_in_with(base, ScorerKind::Neural))
    };
    options.decoders.iter().copied().filter(is_missing).collect()
}

/// The silver sentences to learn from: those that have a tree, and are neither in the treebank nor in `dev`.
pub(super) fn silver_sentences<'a>(
    options: &'a TrainOptions,
    treebank: &[Sentence<'_>],
    dev: &[Sentence<'_>],
) -> Vec<Sentence<'a>> {
    let all: Vec<Sentence<'a>> = options.silver.iter().flat_map(|corpus| corpus.sentences()).collect();
    unseen(&unseen(&learnable(&with_forms(&all), options), dev), treebank)
}

/// The training of a model's neural sections.
pub(super) struct NeuralTraining<'a> {
    /// The model that is being extended, if there is one.
    pub(super) base: Option<&'a Model>,
    pub(super) sentences: &'a [Sentence<'a>],
    pub(super) silver: &'a [Sentence<'a>],
    pub(super) dev: &'a [Sentence<'a>],
    pub(super) options: &'a TrainOptions,
    pub(super) callback: TrainingCallback<'a>,
}

impl NeuralTraining<'_> {
    /// Adds to `builder` all that the `decoders` need in order to run with the neural scorer.
    pub(super) fn add_to(&self, builder: &mut ModelBuilder, decoders: &[&Decoder]) -> Result<(), TrainError> {
        if decoders.is_empty() {
            return Ok(());
        }
        let gold = examples(self.sentences);
        let silver = examples(self.silver);
        let network = match self.base {
            Some(base) if base.has(NETWORK_SECTION) => base.section(NETWORK_SECTION)?,
            _ => Arc::new(self.add_network(builder, &gold, &silver)?),
        };
        let examples: Vec<&NetworkExample<'_>> = gold.iter().chain(&silver).collect();
        let encode = |indices: &[usize]| {
            network.encode(&indices.iter().map(|&index| examples[index].input(self.options.tags)).collect::<Vec<_>>())
        };
        let training = NeuralPartTraining {
            trees: examples.iter().map(|example| &example.gold).collect(),
            encode: &encode,
            vector_length: network.vector_length(),
            options: self.options,
            callback: self.callback,
        };
        let parts = decoders.par_iter().filter_map(|decoder| decoder.neural_implementation()?.part);
        let sections: Result<Vec<(&str, Packed)>, TrainError> =
            parts.map(|part| Ok((part.name, (part.train)(&training, part.name)?))).collect();
        for (name, section) in sections? {
            builder.add(name, section);
        }
        Ok(())
    }

    /// Trains the network, and adds it to `builder`.
    fn add_network(
        &self,
        builder: &mut ModelBuilder,
        gold: &[NetworkExample<'_>],
        silver: &[NetworkExample<'_>],
    ) -> Result<Network, TrainError> {
        let training = NetworkTraining {
            gold,
            silver,
            dev: &examples(self.dev),
            tags: self.options.tags,
            seed: self.options.seed,
            epochs: self.options.epochs,
            checkpoint: self.options.checkpoint.as_deref(),
            callback: self.callback,
        };
        let network = training.run()?;
        builder.add(NETWORK_SECTION, Packed::new(&network)?);
        self.record_sentences(builder)?;
        Ok(network)
    }

    /// Records the network's training sentences, unless the lexicon is about to be made from the same ones.
    fn record_sentences(&self, builder: &mut ModelBuilder) -> Result<(), TrainError> {
        if let Some(base) = self.base
            && base.has(lexicon::SECTION)
        {
            let sentences = NetworkSentences::of(self.sentences, &*lexicon::first(base)?);
            builder.add(lexicon::NETWORK_SENTENCES_SECTION, Packed::new(&sentences)?);
        }
        Ok(())
    }
}

fn examples<'a>(sentences: &[Sentence<'a>]) -> Vec<NetworkExample<'a>> {
    let example = |&sentence: &Sentence<'a>| NetworkExample {
        words: network_input::of_training_sentence(sentence),
        gold: roots::join(&sentence.tree()),
    };
    sentences.iter().map(example).collect()
}
