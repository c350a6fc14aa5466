//! The segmenter, the tagger and the decoders.
//!
//! [`Parser`] joins a [`Decoder`] from the registry to a model, and answers a [`Request`].

mod api;
pub mod baseline;
mod dependency;
pub mod ensemble;
mod frontend;
pub mod graph;
mod k_best;
mod lemmatizer;
mod lexicon;
mod network;
mod parser;
pub mod phrase;
mod registry;
pub mod segmenter;
mod tagger;
pub mod training;
pub mod transition;

pub use self::api::*;
pub(crate) use self::dependency::labeller::model_labels;
pub(crate) use self::frontend::examples::phrase_examples;
pub use self::frontend::{Coverage, TrainingCoverage};
pub(crate) use self::frontend::{TrainingOverlap, is_masked, language};
pub use self::parser::Parser;
pub(crate) use self::parser::confidence::{Confidence, HeadChoice, all_head_preferences, has_own_marginals};
pub use self::parser::confidence::{head_preferences, head_preferences_with};
pub use self::parser::explainer::Explainer;
pub use self::registry::{DECODERS, decoder_named, default_decoder, default_parser, default_phrase_decoder};
pub(crate) use self::registry::{best_parser, decoder_options, narrow_beam, teaching_parser};
