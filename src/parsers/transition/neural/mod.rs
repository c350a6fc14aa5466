//! Greedy parsing with the neural scorer: a small classifier reads the encoder's vectors of the words in focus.
//!
//! Each vector already describes its word in the whole sentence, so the classifier needs no feature templates.
//! It sees four words: the two that an arc could join, the one below them on the stack, and the next in the buffer.
//!
//! Kiperwasser and Goldberg (2016), "Simple and Accurate Dependency Parsing Using Bidirectional LSTM Feature
//! Representations". They train the encoder together with the classifier. Here the encoder is the one that was trained
//! for arc scores, so that one network serves all decoders. The classifier also sees what those scores say about the
//! words in focus, which makes a transition cost O(n), and its loss is cross-entropy where theirs is a hinge.

mod classifier;
mod input;
mod training;

use std::marker::PhantomData;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::classifier::Classifier;
use self::input::ClassifierInput;
use super::greedy::search;
use super::scorer::TransitionScorer;
use super::{Configuration, Oracle, PerTransition, Store, TransitionSystem, root};
use crate::model::{ModelError, Section};
use crate::neural::{Matrix, Quantised, log_softmax};
use crate::parsers::api::training::NeuralPart;
use crate::parsers::api::{
    Algorithm, Decode, Decoded, LoadContext, ParseError, Reason, RootPosition, ScoreMatrix, Task, Trace, Workspace,
};

/// The model part that holds the classifier for the system of the oracle `O`.
pub(super) const fn part<O: Oracle>(name: &'static str) -> NeuralPart {
    NeuralPart { name, train: training::train::<O> }
}

/// Loads a greedy parser from its decoder's neural part.
pub(super) fn load<O: Oracle>(context: &LoadContext<'_>) -> Result<Box<dyn Decode>, ModelError> {
    Ok(Box::new(NeuralGreedyParser::<O> { model: context.neural_section()?, oracle: PhantomData }))
}

/// The stored model of a neural greedy parser.
#[derive(Serialize, Deserialize)]
struct NeuralGreedyModel {
    classifier: Classifier<Quantised>,
    /// Where ROOT stood in training.
    root: RootPosition,
}

impl Section for NeuralGreedyModel {
    const VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        self.classifier.is_valid()
    }
}

/// A greedy parser for the system of the oracle `O`.
struct NeuralGreedyParser<O> {
    model: Arc<NeuralGreedyModel>,
    oracle: PhantomData<fn() -> O>,
}

impl<O: Oracle> Algorithm for NeuralGreedyParser<O> {
    fn run<T: Trace>(&self, task: &Task<'_>, workspace: &mut Workspace, trace: &mut T) -> Result<Decoded, ParseError> {
        let NeuralGreedyModel { classifier, root } = &*self.model;
        let encoding = task.words.encoding()?;
        if encoding.vectors.columns() != classifier.vector_length() {
            return Err(ParseError::Impossible("the model's classifier belongs to another network".to_owned()));
        }
        let projected = classifier.project(&encoding.vectors);
        let mut scorer =
            NeuralScorer::<O::System> { model: &self.model, projected, arcs: &encoding.arcs, system: PhantomData };
        Ok(search::<O, T>(task, *root, workspace.scratch(), &mut scorer, trace)?.into())
    }
}

/// Scores the transitions of one sentence in the system `S`. A score is the logarithm of a probability.
struct NeuralScorer<'a, S> {
    model: &'a NeuralGreedyModel,
    /// The words' vectors after [`Classifier::project`].
    projected: Matrix,
    arcs: &'a ScoreMatrix,
    system: PhantomData<S>,
}

impl<S: TransitionSystem> TransitionScorer for NeuralScorer<'_, S> {
    fn scores(&mut self, at: Configuration, store: &Store) -> PerTransition<f32> {
        let input = ClassifierInput::new(S::FOCUS, at, store, self.arcs);
        let choices = root::choices::<S>(at, store, self.model.root);
        let mut scores = self.model.classifier.scores(&self.projected, input, choices);
        log_softmax(&mut scores);
        scores
    }

    fn explain(&mut self, _: Configuration, _: &Store, _: &[usize]) -> Vec<Reason> {
        Vec::new()
    }
}
