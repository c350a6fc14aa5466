//! Oracles, one a file.

mod arc_eager;
mod arc_standard;

pub use arc_eager::ArcEagerOracle;
pub use arc_standard::ArcStandardOracle;

use crate::syntax::{ROOT, Tree};

/// Each word's gold head, indexed by the word.
fn heads_of(gold: &Tree) -> Vec<usize> {
    (0..=gold.len()).map(|word| gold.head(word).unwrap_or(ROOT)).collect()
}

#[cfg(test)]
mod tests;
