//! What a decoder can be asked for, besides its best tree.

use serde::Serialize;

/// The parts of a [`Request`](super::Request) that a decoder honours. All take fixed tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Abilities {
    /// The decoder can give more than one analysis.
    pub k_best: bool,
    /// The decoder takes fixed heads.
    pub fixed_heads: bool,
    /// The decoder can continue after transitions that the user chose.
    #[serde(rename = "forced_moves")]
    pub forced_transitions: bool,
    /// The decoder can continue after arcs that the user chose.
    pub forced_arcs: bool,
    /// The decoder has an oracle, which runs when it is given a gold tree.
    pub oracle: bool,
    /// The decoder counts other parsers' trees among its votes.
    #[serde(rename = "ballots")]
    pub voter_trees: bool,
}

impl Abilities {
    /// The abilities of a decoder that only gives its one best analysis.
    pub const NONE: Self = Self {
        k_best: false,
        fixed_heads: false,
        forced_transitions: false,
        forced_arcs: false,
        oracle: false,
        voter_trees: false,
    };
}
