//! Why a model cannot be used.

/// Why a model, or a part of it, cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{model}: {fault}")]
pub struct ModelError {
    /// The model's name.
    pub(crate) model: String,
    /// What is wrong with the model.
    pub(crate) fault: Fault,
}

/// What can be wrong with a model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    /// The file could not be read.
    #[error("cannot read the model: {0}")]
    Unreadable(String),
    /// The file is something else.
    #[error("not an arcscope model")]
    NotAModel,
    /// A later release wrote the file.
    #[error("the model was written by a newer arcscope; upgrade to use it")]
    Newer,
    /// The file's end is missing.
    #[error("the model file is cut short")]
    Truncated,
    /// The file's bytes have changed.
    #[error("the model is corrupt ({0})")]
    Corrupt(String),
    /// The model has no section of this name.
    #[error("the model was not trained for {0}; add it with `arcscope train --extend`")]
    MissingSection(String),
    /// The decoder of this name cannot run on the model's network.
    #[error("{0} does not take the neural scorer")]
    LinearOnly(String),
}
