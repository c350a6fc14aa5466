//! My turn: the user makes the transitions in place of the model.

use super::Practice;
use crate::explain::Run;
use crate::parsers::phrase::shift_reduce::ManualPhraseParse;
use crate::parsers::{ManualDependencyParse, RunKind};

/// The message for a decoder whose transitions the user cannot make.
pub(crate) const NO_MANUAL_PARSE: &str =
    "you can practise only transitions, as in arc-standard; for charts, run trace --blank";

/// The user's manual parse, of either kind of tree.
pub(crate) enum MyTurn {
    /// The user builds a dependency tree.
    Dependency(Practice<ManualDependencyParse>),
    /// The user builds a phrase tree.
    Phrase(Practice<ManualPhraseParse>),
}

impl MyTurn {
    /// Starts on the sentence of a run. Returns `None` if the run's decoder has no manual parse.
    pub(super) fn start(run: &Run) -> Option<Self> {
        match run {
            Run::Dependency(run) => {
                let start_parse = run.decoder.manual_parse()?;
                let target = run.practice_target();
                let mut parse = start_parse(&target.tree);
                if target.root_arc_is_optional {
                    parse.make_root_arc_optional();
                }
                Some(Self::Dependency(Practice::new(parse)))
            }
            Run::Phrase(run) if RunKind::of(&run.steps) == RunKind::ShiftReduce => {
                let parse = ManualPhraseParse::new(run.practice_target().tree);
                Some(Self::Phrase(Practice::new(Box::new(parse))))
            }
            Run::Phrase(_) => None,
        }
    }

    /// Takes back the last transition.
    pub(crate) fn undo(&mut self) {
        match self {
            Self::Dependency(practice) => practice.undo(),
            Self::Phrase(practice) => practice.undo(),
        }
    }

    /// Asks the oracle which transition to make.
    pub(crate) fn hint(&mut self) {
        match self {
            Self::Dependency(practice) => practice.hint(),
            Self::Phrase(practice) => practice.hint(),
        }
    }

    /// Starts the parse again, with a clean score.
    pub(crate) fn restart(&mut self) {
        match self {
            Self::Dependency(practice) => practice.restart(),
            Self::Phrase(practice) => practice.restart(),
        }
    }
}
