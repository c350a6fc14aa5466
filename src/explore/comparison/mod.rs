//! What is being compared, and how to run the systems in it.
//!
//! A [`SystemComparison`] holds the open files, the `OpenModel` and the user's choice of systems. Three small types
//! borrow from it and work out what follows from that choice: `ComparedSystems`, `TreeKinds` and `ShownParsers`.
//! The other files are ways to use a comparison: on a few sentences, on the whole corpus, or for questions to the model.

mod batches;
mod compared_systems;
mod decoders;
mod defaults;
mod open_model;
mod prediction_cache;
mod predictions;
mod probe;
mod runner;
mod shown_parsers;
mod system_comparison;
mod tree_kinds;

pub(super) use self::batches::batches;
pub(super) use self::decoders::usable_decoders;
pub(crate) use self::decoders::{capable_decoders, cross_validate};
pub(crate) use self::defaults::initial_parser;
pub(super) use self::predictions::{as_refs, corpus_predictions, scored_prediction, scores_missing_tree};
pub(crate) use self::probe::{ModelProbe, head_probability_note, trace};
pub(super) use self::runner::{KnownResults, SystemRunner};
pub use self::system_comparison::SystemComparison;
