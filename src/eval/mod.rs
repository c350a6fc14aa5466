//! Judges analyses against gold: word by word, and as scores that add up over sentences.
//!
//! [`Comparison::of_tree`] judges a tree over the gold words. A system's file may split the text
//! differently, so it goes through an [`Alignment`] first. `docs/scores.md` defines every score.

mod alignment;
mod comparison;
mod convention;
mod counts;
mod statistics;
mod tag_source;

pub use alignment::{Alignment, Counterpart, Gap, SystemWord};
pub use comparison::{Comparison, Verdict};
pub use convention::Convention;
pub use counts::{Counts, Coverage, Metric, Tally, percent};
pub use statistics::{Frequencies, Statistics};
pub use tag_source::{TagSource, is_filled};
