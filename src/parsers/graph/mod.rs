//! Graph parsers: score every possible arc, then find the tree with the highest total.
//!
//! The searches take a [`ScoreMatrix`] and do not know where it came from.

mod arc_scorer;
pub mod chu_liu_edmonds;
pub mod eisner;
mod first_order;
mod matrix;

pub use chu_liu_edmonds::CHU_LIU_EDMONDS;
pub use eisner::EISNER;
pub use first_order::{TreeSearch, head_preferences};
pub use matrix::ScoreMatrix;

#[cfg(test)]
mod tests;
