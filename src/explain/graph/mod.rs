//! Runs that search over a score for every arc, or over votes for arcs.
//!
//! One run can mix the four kinds of step: hill-climbing starts from Eisner's tree, and an ensemble
//! can pass its votes to Chu-Liu-Edmonds. Each step is explained by the state just after it.

pub(crate) mod climb;
mod context;
pub(crate) mod eisner;
pub(crate) mod features;
mod figure;
mod losses;
mod notation;
pub(crate) mod spanning_tree;
mod step;
mod tables;
mod total;
pub(crate) mod vote;
mod vote_table;

pub(crate) use self::context::Context;
pub(super) use self::figure::figure;
pub use self::losses::step_that_lost;
pub(super) use self::losses::{first_loss, is_graph_run};
pub(crate) use self::step::GraphStep;
pub(super) use self::tables::{matrix_table, tables};
pub(super) use self::total::Total;
pub(super) use self::vote_table::vote_table;
