//! Scores for dependency trees: UAS, LAS and the other metrics of the CoNLL shared tasks.
//!
//! A [`Comparison`] gives each gold word of one sentence a [`Verdict`], by the rules of a [`Convention`]. Its
//! [`Counts`] add up over sentences, and hold a [`Tally`] for each [`Metric`].

mod comparison;
mod content_words;
mod convention;
mod counts;
mod metric;
mod scheme;
mod tag_source;
mod tally;
pub(super) mod ud;
mod verdict;
mod word;

pub use self::comparison::Comparison;
pub use self::convention::Convention;
pub use self::counts::Counts;
pub use self::metric::Metric;
pub use self::scheme::Scheme;
pub(crate) use self::scheme::nearly_all;
pub use self::tag_source::TagSource;
pub use self::tally::Tally;
pub use self::verdict::Verdict;
pub(super) use self::word::PredictedWord;
