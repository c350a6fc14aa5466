//! The reasons why training can fail.

use std::io;
use std::path::PathBuf;

use crate::learn::{Cancelled, TemplateError};
use crate::model::ModelError;

/// Why no model came of training.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// No sentence has a complete tree.
    #[error("no sentence has a complete tree to learn from")]
    NoTrees,
    /// There is not even text.
    #[error("there are no sentences to learn from")]
    NoSentences,
    /// Every word is `_`.
    #[error("the treebank has no word forms: every word is _")]
    NoWordForms,
    /// The model to extend has a tagger for another tag set than that of the phrase trees.
    #[error("the model's tagger gives another tag set than these trees have; train on them without --extend")]
    OtherTagSet,
    /// The network's treebank differs too much from that of the model to extend. The text names what differs.
    #[error("the model was trained on another {0} than this treebank has; train on it without --extend")]
    OtherAnnotation(&'static str),
    /// The model to extend has all that was asked for.
    #[error("the model already has all that was asked for; --extend replaces nothing, so to retrain, leave it out")]
    NothingNew,
    /// The model to extend was trained on another treebank, which is named.
    #[error("a decoder can be added only from the treebank that the model's tagger learnt from, {0}")]
    OtherTreebank(String),
    /// The model to extend has a tagger that does not give the treebank's tags.
    #[error(
        "the model's tagger learnt other tags; train the dependency decoders first, and add the others with --extend"
    )]
    OtherTags,
    /// The decoders build both kinds of tree.
    #[error("one training is for one kind of tree; add the other decoders with --extend")]
    MixedTreeKinds,
    /// A classifier would need more classes than a table holds.
    #[error("the treebank has {count} {what}; a model takes at most {limit}")]
    TooMany {
        /// What there are too many of.
        what: &'static str,
        /// How many there are.
        count: usize,
        /// The limit.
        limit: usize,
    },
    /// There is a file at the checkpoint's path, but the training cannot resume from it.
    #[error("{} {cause}; remove it to start afresh, or choose another output", path.display())]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A feature template is wrong.
    #[error("feature templates, {0}")]
    Template(#[from] TemplateError),
    /// The callback stopped it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// A section could not be packed.
    #[error(transparent)]
    Packing(#[from] io::Error),
    /// The new model could not be read back.
    #[error(transparent)]
    Model(#[from] ModelError),
}
