//! Breakdowns: tables that count what a corpus holds, where a system errs, or what a second system changed.
//!
//! A [`Breakdown`] has two parts. Its *collector* reads one sentence, and puts examples into named *bins*, row by row:
//! the row `nsubj` might have the bins `gold` and `missed`. Its *layout* then computes columns, such as recall, from
//! the sizes of the bins. One [`Pass`] over the corpus runs any number of collectors.
//!
//! To add a table, add an entry to one of the lists in `dependency/` or `phrase/`.

mod bins;
mod changes;
mod definition;
mod dependency;
mod grouping;
mod layout;
mod phrase;
mod ranges;
mod scored;
mod sentence_lengths;
mod tabulation;

pub use self::definition::Breakdown;
pub(crate) use self::dependency::CORPUS_BREAKDOWNS;
pub use self::dependency::SYSTEM_BREAKDOWNS;
pub(crate) use self::grouping::{GroupValues, Grouping};
pub(super) use self::grouping::{HeadlineErrors, headline_errors};
pub(crate) use self::phrase::PHRASE_BREAKDOWNS;
pub(super) use self::tabulation::{Pass, Tabulation};
