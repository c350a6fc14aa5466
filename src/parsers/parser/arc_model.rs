//! The arc scores that confidences come from, whichever decoder builds the tree.

use std::sync::Arc;

use crate::parsers::api::{Link, ParseError, ScoreMatrix, Task, Workspace};
use crate::parsers::graph::{ArcScorer, GraphModel};

/// The first-order scorer of each kind.
pub(super) enum ArcModel {
    Linear(Arc<GraphModel>),
    Neural,
}

impl ArcModel {
    /// Scores every arc. The `unpruned` arcs are scored in full, whatever a pruner says.
    pub(super) fn scores<'a>(
        &self,
        task: &Task<'a>,
        unpruned: &[Link],
        workspace: &'a mut Workspace,
    ) -> Result<&'a ScoreMatrix, ParseError> {
        match self {
            Self::Linear(model) => {
                let (scratch, scores) = workspace.scratch::<(_, ScoreMatrix)>();
                model.score_arcs(task, unpruned, scratch, scores)?;
                Ok(scores)
            }
            Self::Neural => Ok(&task.words.encoding()?.arcs),
        }
    }

    /// What scores are divided by to give log-odds. The network's scores are log-probabilities already.
    pub(super) fn temperature(&self) -> f32 {
        match self {
            Self::Linear(model) => model.temperature,
            Self::Neural => 1.0,
        }
    }
}
