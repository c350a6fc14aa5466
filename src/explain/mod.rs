//! Explains a decoder's run, for the stepper and for `arcscope trace`.
//!
//! A decoder reports what it does as a list of [`Step`](crate::parsers::Step)s. This module turns
//! those steps into sentences, tables and figures. It decides what is said; the stepper's views and
//! the `trace` command decide only where it goes on the screen or the page.
//!
//! There are four layers, and each imports only from those before it:
//!
//! 1. `common` has the materials: styled text, word forms, tables and feature weights.
//! 2. Each [`RunKind`](crate::parsers::RunKind) has a file or a folder. It describes a step, says
//!    where a jump stops, builds the tables that `trace` prints, and finds the step that lost a gold
//!    arc. The four kinds that search over arc scores or votes are together in `graph`.
//! 3. `run` joins the steps to the trees, and passes each question to the right kind.
//! 4. `step_page` puts one step on paper, `worksheet` turns a run into an exercise, and `working` shows
//!    how one sentence is scored.
//!
//! A *position* in a run is the index of a step. The position after the last step is the end of the run.

mod common;

pub(crate) mod arc_by_arc;
pub(crate) mod beam;
pub(crate) mod cky;
pub(crate) mod earley;
pub(crate) mod graph;
pub(crate) mod learning;
mod phrase_by_phrase;
pub(crate) mod shift_reduce;
pub(crate) mod transition;

mod run;

mod step_page;
pub(crate) mod working;
mod worksheet;

pub(crate) use self::beam::hypothesis_path;
pub(crate) use self::common::attachment::is_extra_root;
pub(crate) use self::common::candidates::{CandidateList, ScoredTransition};
pub(crate) use self::common::figure::StepFigure;
pub(crate) use self::common::history::{History, HistoryEntry};
pub use self::common::loss::{DecidingStep, LostArc};
pub(crate) use self::common::practice::{PracticeReply, PracticeScore, Turn};
pub(crate) use self::common::probability::{percentage, probabilities};
pub(crate) use self::common::subtrees::Subtrees;
pub(crate) use self::common::text::{PART_ROLES, RichText, counted};
pub(crate) use self::common::weights::{Reasons, ScoreFormat, WeightRow, WeightTable};
pub(crate) use self::common::words::{WordForms, quoted_words};
pub use self::graph::step_that_lost;
pub use self::run::{DependencyRun, PhraseRun, Run, blame_bracket};
pub(crate) use self::run::{
    DependencyStep, PhraseStep, blame_arc, changes, configurations, figures, histories, tables,
};
pub(crate) use self::step_page::{push_parser_name, step_page, student_page};
pub(crate) use self::worksheet::{Exercise, worksheet};

/// The length, in words, of the longest sentence whose run is recorded. A run takes memory in the square of that length.
pub(crate) const MAX_WORDS: usize = 300;
