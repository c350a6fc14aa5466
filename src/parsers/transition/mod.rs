//! Transition-based parsers, which build a tree by a sequence of transitions.
//!
//! Four things are kept apart. A [`TransitionSystem`] says which transitions are legal and what they do. An
//! [`Oracle`] says which are right. A `TransitionScorer` scores them. A search, greedy or with a beam, chooses them.
//!
//! ROOT lies under the first word of the stack, as in the textbooks. A model may have been trained without it, and
//! `root.rs` says how the two fit together.

mod beam;
mod classes;
mod configuration;
mod decoders;
mod easy_first;
mod features;
pub(crate) mod fixed_arcs;
mod greedy;
mod legality;
mod manual_parse;
mod neural;
mod oracle_tracker;
pub(crate) mod oracles;
mod partial_parse;
mod root;
mod scorer;
mod state;
mod system;
pub(crate) mod systems;

pub use self::beam::{BEAM, BEAM_MERGE};
pub(crate) use self::classes::PerTransition;
pub(crate) use self::configuration::{Configuration, Focus, List, Store};
pub use self::decoders::{
    ARC_EAGER, ARC_STANDARD, COVINGTON, COVINGTON_PROJECTIVE, NIVRE_STANDARD, SWAP_EAGER, SWAP_LAZY, YAMADA_MATSUMOTO,
};
pub use self::easy_first::EASY_FIRST;
pub(crate) use self::features::TransitionSchema;
pub(super) use self::greedy::{explores, train_stepwise};
pub(crate) use self::system::{Oracle, TransitionSystem};
