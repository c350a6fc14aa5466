//! What background work has to tell the user.

/// A message that is shown to the user once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StatusMessage {
    /// Something worth knowing.
    Note(String),
    /// Something that did not work.
    Failure(String),
}
