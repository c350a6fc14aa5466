//! What the network computes for one sentence. Neural scorers read this, as linear ones read hashed attributes.

use super::ScoreMatrix;
use crate::neural::Matrix;

/// A sentence after one pass of the network. Each matrix has a row for ROOT, and then one for each word.
#[derive(Clone, Debug, Default)]
pub struct Encoding {
    /// The encoder's vector for each word, which depends on the whole sentence.
    pub(crate) vectors: Matrix,
    /// For each word, the logarithm of the probability of each head.
    pub(crate) arcs: ScoreMatrix,
    /// The score of each UPOS, XPOS and set of features.
    pub(crate) tag_scores: Matrix,
    /// The vectors from which the label of an arc is chosen.
    pub(crate) label_vectors: Matrix,
}
