//! Labels the arcs of a tree with the parser's own scorer.

use std::sync::Arc;

use super::labeller::{self, Labeller};
use super::roots;
use crate::model::{Model, ModelError};
use crate::parsers::api::words::Words;
use crate::parsers::api::{Decision, Link, NETWORK_SECTION, ParseError, ScorerKind, Workspace};
use crate::parsers::network::Network;
use crate::syntax::Tree;

/// The linear labeller, or the network's layer for labels.
pub(crate) enum ArcLabeller {
    Linear(Arc<Labeller>),
    Neural(Arc<Network>),
}

impl ArcLabeller {
    /// Loads the one section that the scorer needs.
    pub(crate) fn load(model: &Model, scorer: ScorerKind) -> Result<Self, ModelError> {
        Ok(match scorer {
            ScorerKind::Linear => Self::Linear(model.section(labeller::PART.name)?),
            ScorerKind::Neural => Self::Neural(model.section(NETWORK_SECTION)?),
        })
    }

    /// Labels every arc of a complete tree.
    pub(crate) fn label(&self, words: &Words, tree: &mut Tree, workspace: &mut Workspace) -> Result<(), ParseError> {
        match self {
            Self::Linear(labeller) => labeller.label(words, tree, workspace.scratch()),
            Self::Neural(network) => network.label(words.encoding()?, tree),
        }
        Ok(())
    }

    /// The decision on the label of `dependent`, with the candidates best first. `None` if the tree has no such arc.
    pub(crate) fn explain(&self, words: &Words, tree: &Tree, dependent: usize) -> Option<Decision> {
        match self {
            Self::Linear(labeller) => labeller.explain(words, tree, dependent),
            Self::Neural(network) => {
                let (head, _) = tree.arcs().find(|&(_, word)| word == dependent)?;
                let labels = network.label_probabilities(words.encoding().ok()?, Link { head, dependent });
                let unmarked =
                    |(label, probability): (String, f32)| (roots::without_mark(&label).to_owned(), probability);
                Some(Decision { candidates: labels.into_iter().map(unmarked).collect(), reasons: Vec::new() })
            }
        }
    }
}
