//! Graph-based parsers: score every possible arc, then find the tree with the highest total.
//!
//! A [`TreeSearch`] takes a matrix of scores, and does not know where it came from. An `ArcScorer` fills the
//! matrix: the model in `linear`, or the network. `decoders.rs` joins the two.

mod arc_scores;
mod chart;
pub(crate) mod chu_liu_edmonds;
mod contraction;
mod decoders;
pub(crate) mod eisner;
pub(crate) mod eisner_2;
mod filled_chart;
pub(crate) mod hill_climb;
mod k_best;
mod linear;
pub(crate) mod marginals;
mod neural;
mod parser;
mod score_table;
mod scorer;
mod search;
mod siblings;
mod spanning_k_best;

pub use self::arc_scores::{arc_scores, parser_arc_scores};
pub use self::contraction::Contraction;
pub(super) use self::decoders::{ARCS, LIFTED_ARCS};
pub use self::decoders::{CHU_LIU_EDMONDS, EISNER, EISNER_2, HILL_CLIMB};
pub use self::filled_chart::{FilledChart, Sum};
pub(crate) use self::linear::{ArcSchema, SiblingSchema};
pub(super) use self::linear::{GraphModel, train_stepwise};
pub(super) use self::neural::NeuralArcs;
pub(crate) use self::score_table::parse_scores;
pub use self::score_table::trace_scores;
pub(super) use self::scorer::ArcScorer;
pub(crate) use self::search::TreeSearch;
pub(crate) use self::siblings::{SiblingScores, no_sibling_scores, sibling_triples};

#[cfg(test)]
mod tests;
