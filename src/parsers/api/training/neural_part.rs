//! A section that a decoder needs besides the network, and what it is trained from.

use super::{TrainError, TrainOptions};
use crate::learn::TrainingCallback;
use crate::model::Packed;
use crate::parsers::api::Encoding;
use crate::syntax::Tree;

/// A section of the model that is trained after the network, on its encodings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NeuralPart {
    /// The section's name. Models store it, and it seeds the part's training.
    pub(crate) name: &'static str,
    /// The function that trains the part. Its second argument is the part's name.
    pub(crate) train: fn(&NeuralPartTraining<'_>, &str) -> Result<Packed, TrainError>,
}

/// The sentences from which a [`NeuralPart`] is trained.
pub(crate) struct NeuralPartTraining<'a> {
    /// The tree of each training sentence, with one root.
    pub(crate) trees: Vec<&'a Tree>,
    /// Runs the network on the sentences with these numbers. The encodings of a whole treebank would fill the memory.
    pub(crate) encode: &'a (dyn Fn(&[usize]) -> Vec<Encoding> + Sync),
    /// The length of the encoder's vector for a word.
    pub(crate) vector_length: usize,
    /// The user's choices.
    pub(crate) options: &'a TrainOptions,
    /// Receives the progress, and can stop the training.
    pub(crate) callback: TrainingCallback<'a>,
}
