//! The functions through which a decoder is loaded and run.

use std::sync::atomic::AtomicBool;

use super::{Decode, DecodePhrases, LoadContext, NeuralImplementation, NewManualParse, ParseError, ScoreMatrix, Step};
use crate::model::ModelError;
use crate::syntax::Tree;

/// Searches a matrix of arc scores for the best tree.
/// It takes a cancellation flag, and a list for the steps if they are wanted.
pub(crate) type SearchScores =
    fn(&ScoreMatrix, Option<&AtomicBool>, Option<&mut Vec<Step>>) -> Result<Tree, ParseError>;

/// Loads a dependency decoder.
pub(crate) type Load = fn(&LoadContext<'_>) -> Result<Box<dyn Decode>, ModelError>;

/// Loads a phrase decoder.
pub(crate) type LoadPhrases = fn(&LoadContext<'_>) -> Result<Box<dyn DecodePhrases>, ModelError>;

/// The code behind a decoder, which differs between the two kinds of tree.
#[derive(Clone, Copy, Debug)]
pub enum Implementation {
    /// A decoder that builds dependency trees.
    Dependency {
        /// Loads the decoder with the linear scorer.
        load: Load,
        /// How the decoder runs with the neural scorer, if it can.
        neural: Option<NeuralImplementation>,
        /// Whether the decoder's search builds only projective trees.
        projective: bool,
        /// The decoder's search alone, if that runs on any matrix of scores.
        score_search: Option<SearchScores>,
        /// Starts a parse in which a person chooses the transitions.
        manual_parse: Option<NewManualParse>,
        /// Whether the decoder's oracle knows the cost of every transition.
        has_dynamic_oracle: bool,
    },
    /// A decoder that builds phrase trees.
    Phrase {
        /// Loads the decoder from a trained model.
        load: LoadPhrases,
        /// Loads the decoder from a written grammar, if it takes one.
        grammar_loader: Option<LoadPhrases>,
    },
}
