//! The tagger and the decoders.

mod request;
mod trace;

pub use request::{Guide, Parse, ParseError, Request, TagSource};
pub use trace::{Candidate, ChartItem, Link, Move, Reason, Shape, Step, Trace, Transition, Untraced, replay};
