//! The kinds of algorithm by which decoders are grouped.

use serde::Serialize;

/// The kinds of algorithm. Most can build either [kind of tree](crate::syntax::TreeKind).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Family {
    /// Builds the tree by a sequence of transitions.
    Transition,
    /// Scores every arc, and finds the best tree.
    Graph,
    /// Fills a chart with the rules of a grammar.
    Chart,
    /// Chooses among another parser's best trees.
    Reranker,
    /// A simple method to compare the others with.
    Baseline,
    /// Combines other decoders.
    Ensemble,
}

impl Family {
    /// The family's name in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
