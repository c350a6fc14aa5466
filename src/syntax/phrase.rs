//! Phrase trees, as labelled spans.

use compact_str::CompactString;

/// A phrase over the words `first..=last`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constituent {
    /// Its category, such as `NP`.
    pub label: CompactString,
    /// Its first word.
    pub first: usize,
    /// Its last word.
    pub last: usize,
}

/// The phrases of a sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PhraseTree {
    /// Each phrase comes before those inside it and those to its right.
    pub constituents: Vec<Constituent>,
}
