//! The network as a scorer of arcs. The front end has already run it, so the scores are only read off the encoding.

use std::sync::Arc;

use super::{ArcScorer, SiblingScores, no_sibling_scores};
use crate::parsers::api::words::Words;
use crate::parsers::api::{ArcScores, Link, ParseError, ScoreMatrix, Task};

/// Scores an arc by the logarithm of the probability that the network gives its head.
/// So the tree with the highest total is the one whose heads are likeliest together.
pub(crate) struct NeuralArcs;

impl ArcScorer for NeuralArcs {
    type Scratch = ();

    fn score_arcs(&self, task: &Task<'_>, _: &[Link], (): &mut (), arcs: &mut ScoreMatrix) -> Result<(), ParseError> {
        arcs.clone_from(&task.words.encoding()?.arcs);
        Ok(())
    }

    fn sibling_scores<'a>(&'a self, _: &'a Words, (): &'a mut ()) -> impl SiblingScores + 'a {
        no_sibling_scores
    }

    fn explainable(self: &Arc<Self>, _: &Words, (): &(), arcs: &ScoreMatrix) -> ArcScores {
        ArcScores::of_network(arcs.clone())
    }
}
