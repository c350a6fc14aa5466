//! The scores that sum up a run.

/// A score that sums up a run, and for which the errors that lower it can be listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Headline {
    Uas,
    Las,
    /// Labelled precision of brackets.
    Precision,
    /// Labelled recall of brackets.
    Recall,
    /// Labelled F1 of brackets.
    F1,
}
