//! The headings under which the help lists all the keys of a screen.

use strum::EnumIter;

use crate::tui::action::Action;

/// What a group of actions is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub(super) enum Topic {
    Moving,
    Analysis,
    Searching,
    Stepping,
    WhatIf,
    Parsers,
    Editing,
    Notes,
    View,
    Files,
    General,
}

impl Topic {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Moving => "Moving",
            Self::Analysis => "Errors and scores",
            Self::Searching => "Searching",
            Self::Stepping => "Stepping through a parse",
            Self::WhatIf => "Why and what if",
            Self::Parsers => "Parsers and models",
            Self::Editing => "Checking and correcting",
            Self::Notes => "Notes",
            Self::View => "What is shown",
            Self::Files => "Opening and exporting",
            Self::General => "General",
        }
    }

    #[rustfmt::skip]
    pub(super) fn of(action: Action) -> Self {
        use Action::*;
        match action {
            Word(_) | Sentence(_) | SelectHead | GoToWord | GoTo | SentenceList | Candidate(_) | Step(_) | Jump(_)
            | Row(_) | Column(_) | Table(_) | PickTable | ShowTable(_) | Line(_) => Self::Moving,

            Seek(..) | Dashboard | WorstFirst | CompareSystems | HeadTable | ScoreWorking | ScoresByField | InEveryRun
            | OpenCell | SortRows | RandomOrder | WholeCorpus => Self::Analysis,

            Search | Match(_) | CountMatches | Concordance | PickOrder => Self::Searching,

            Stepper | StepToLoss | Learning | Play | Faster | Slower | FirstMistake | SwitchPolicy | FollowOracle(_)
            | SelectInChart | SwitchFillOrder | MyTurn | Transition(_) | TypeTransitions | PhraseTransition(_) | Hint
            | Restart => Self::Stepping,

            Why | OverrideHead | OverrideTag | UndoOverride | DropOverrides | BestTrees | PpReadings | TakeCandidate
            | ListCandidates | TakeListedCandidate(_) | ForceDecision | UndoForcedDecision => Self::WhatIf,

            PickSource(_) | CompareScorers | RerunParsers | CrossValidate | Retrain | PickModel | PickLanguage
            | PickTags | SwitchScorer => Self::Parsers,

            Edit | Editing(_) | Save | SaveCopy | RestoreEdits | DiscardEdits | CompareWithSaved | Rewrite
            | RewriteMatch | SkipMatch | RewriteAll | Problems | Disagreements | NotAnError | LeastCertain
            | OpenEditor => Self::Editing,

            Bookmark(_) | Annotate(_) | Notes | DeleteNote => Self::Notes,

            Details | EnhancedGraph | Fold | FoldUnmarked | ToggleFunctionTags | SwitchTreeKind | ToggleWeights
            | ToggleFutureArcs | SwitchLayout | PickColumns | TogglePresentation | Scroll { .. } => Self::View,

            TypeText | PickCorpus | PickPredictionFile | Export => Self::Files,

            Undo | Redo | DismissWarning | TourPage(_) | Back | Palette | Help | Complete | Accept | Redraw | Suspend
            | Quit => Self::General,
        }
    }
}
