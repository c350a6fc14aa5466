//! Ensembles: parsers that differ make different mistakes, and a vote cancels many of them.

mod election;
mod spanning;
mod zeman;

pub use spanning::VOTE_MST;
pub use zeman::VOTE;
