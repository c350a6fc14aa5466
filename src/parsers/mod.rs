//! The tagger and the decoders.
//!
//! [`Parser`] joins a [`Decoder`] from the registry to a model, and answers a [`Request`].

mod classifier;
mod decoder;
mod familiarity;
mod frontend;
pub mod graph;
mod labeller;
mod lexicon;
mod parser;
mod registry;
mod repair;
mod request;
mod subtree;
mod tagger;
#[cfg(test)]
mod testing;
mod trace;
pub mod training;
pub mod transition;
pub mod words;
mod workspace;

pub use decoder::{Abilities, Algorithm, Decode, Decoded, Decoder, Family, Part, Task};
pub use familiarity::{Coverage, Familiarity};
pub use graph::head_preferences;
pub use parser::Parser;
pub use registry::{DECODERS, decoder_named, default_decoder};
pub use request::{Guide, Parse, ParseError, Request, TagSource};
pub use subtree::Subtree;
pub use trace::{Candidate, ChartItem, Link, Move, Reason, Shape, Step, Trace, Transition, Untraced, replay};
pub use workspace::Workspace;
