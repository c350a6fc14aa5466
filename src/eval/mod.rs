//! Evaluation: compares a system's trees with gold trees, and counts what a corpus holds.
//!
//! [`Comparison::of_tree`] scores a dependency tree over the gold words. A system's file may split the text into other
//! tokens and sentences, so it goes through an [`Alignment`] first. [`brackets`] scores phrase trees. A scored tree of
//! either kind is a [`Prediction`], and a [`Breakdown`] counts predictions into a [`Table`].
//!
//! Each module imports only from the rows above its own:
//!
//! | Modules | Job |
//! |---|---|
//! | `coverage`, `agreement`, `frequencies`, `headline`, `sentence_ranges`, `table` | Small types that the rest share |
//! | `dependency`, `brackets` | The scores of one sentence, for each kind of tree |
//! | `mark` | The findings that are marked on a tree |
//! | `alignment` | Pairs the words of two files that are tokenized differently |
//! | `prediction`, `sentence_trees`, `change`, `error_kind`, `slice` | Gold sentences with several systems' trees |
//! | `breakdown`, `significance`, `corpus`, `diff` | Tables, tests and statistics over a whole corpus |
//! | `evaluation` | Named systems with runs, side by side, on one treebank or several |

mod agreement;
mod alignment;
pub mod brackets;
mod breakdown;
mod change;
mod corpus;
mod coverage;
mod dependency;
mod diff;
mod error_kind;
mod evaluation;
mod frequencies;
mod headline;
mod mark;
mod prediction;
mod sentence_ranges;
mod sentence_trees;
mod significance;
mod slice;
mod table;

pub(crate) use self::agreement::AgreementCounter;
pub(crate) use self::alignment::subsequence::longest_common_subsequence;
pub use self::alignment::{Alignment, Counterpart, Gap, SystemWord};
pub(crate) use self::alignment::{ComparedColumn, WordPair};
pub use self::breakdown::{Breakdown, SYSTEM_BREAKDOWNS};
pub(crate) use self::breakdown::{CORPUS_BREAKDOWNS, GroupValues, Grouping, PHRASE_BREAKDOWNS};
pub(crate) use self::change::Change;
pub(crate) use self::corpus::lacks_forms;
pub use self::corpus::{MissingForms, PhraseStatistics, SchemeDifference, Statistics};
pub use self::coverage::Coverage;
pub(crate) use self::coverage::percent;
pub(crate) use self::dependency::nearly_all;
pub use self::dependency::{Comparison, Convention, Counts, Metric, Scheme, TagSource, Tally, Verdict};
pub(crate) use self::diff::{CorpusDiff, DiffReport};
pub(crate) use self::error_kind::ErrorKind;
pub(crate) use self::evaluation::{
    Evaluation, MacroAverage, PairedComparison, Score, Scores, Scoring, SystemRuns, SystemScores, SystemsTable, Totals,
    short_names,
};
pub use self::frequencies::Frequencies;
pub use self::mark::Mark;
pub use self::prediction::{DependencyPrediction, Prediction, Predictions};
pub(crate) use self::sentence_ranges::IndexPair;
pub use self::sentence_ranges::SentenceRanges;
pub use self::sentence_trees::{Layer, SentenceTrees};
pub use self::significance::{DEFAULT_SEED, Difference, PairedScores};
pub(crate) use self::significance::{RESAMPLES, seed_noise_note};
pub(crate) use self::slice::Slice;
pub use self::table::{Cell, ColumnGroup, Example, Mean, Table, TableFormat, TableShape, Value, write_tables};
pub(crate) use self::table::{NoCurve, insert_value, write_tsv_row};
