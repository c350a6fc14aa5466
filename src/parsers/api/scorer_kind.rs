//! The two sources of scores that a decoder can search, and what a decoder needs in order to use the network.

use serde::{Deserialize, Serialize};

use super::ParseError;
use super::implementation::Load;
use super::training::NeuralPart;

/// The name of the model section that holds the network.
pub(crate) const NETWORK_SECTION: &str = "network";

/// The longest sentence that the network takes. Its arc scores need memory for the square of the length.
pub(crate) const MAX_NEURAL_WORDS: usize = 2000;

/// Fails if a sentence is too long for the network.
pub(crate) fn check_neural_length(words: usize) -> Result<(), ParseError> {
    if words > MAX_NEURAL_WORDS {
        return Err(ParseError::TooLong { decoder: "the neural scorer", words, limit: MAX_NEURAL_WORDS });
    }
    Ok(())
}

/// Where a parser's scores come from: those of its arcs or transitions, its tags and its labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum ScorerKind {
    /// Weights of named features
    Linear,
    /// A neural network that reads the whole sentence
    Neural,
}

impl ScorerKind {
    /// Both scorers, in the order in which lists show them.
    pub const ALL: [Self; 2] = [Self::Linear, Self::Neural];

    /// The scorer's name for `--scorer`: `linear` or `neural`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Neural => "neural",
        }
    }
}

/// How a dependency decoder runs on the network's scores.
#[derive(Clone, Copy, Debug)]
pub struct NeuralImplementation {
    /// Loads the decoder. The words of each of its tasks carry the network's encoding.
    pub(crate) load: Load,
    /// The model section that the decoder needs besides the network, if any.
    pub(crate) part: Option<NeuralPart>,
}
