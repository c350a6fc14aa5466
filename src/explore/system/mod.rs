//! Systems: everything that can give a sentence a tree.
//!
//! The gold corpus, a prediction file, a model with a decoder, a cross-validated decoder, an outside parser and a
//! table of arc scores all implement [`System`]. To add another kind, implement the trait, give it a variant
//! of the id in `id.rs`, and add it in `catalog.rs`.

mod catalog;
mod command_files;
mod dependency_output;
mod differences;
mod held_out;
mod id;
mod interface;
mod language_model;
mod model;
mod output;
mod outside;
mod overrides;
mod parser_cache;
mod retraining;
mod score_table;
mod stored;
mod training_progress;

pub(super) use self::catalog::SystemCatalog;
pub(super) use self::dependency_output::DependencyOutput;
pub(crate) use self::differences::ColumnValue;
pub(crate) use self::held_out::{FOLDS, HeldOut};
pub use self::id::SystemId;
pub(crate) use self::interface::{ParseOptions, System, SystemResult};
pub(crate) use self::language_model::prepare_language_model;
pub(crate) use self::output::SystemOutput;
pub use self::outside::OutsideSystems;
pub use self::overrides::Overrides;
pub(super) use self::overrides::{OverrideHistory, describe_arc};
pub(crate) use self::parser_cache::{ParserCache, load_parser};
pub(crate) use self::retraining::{RETRAINED_DECODER, train_on_checked};
