//! Everything that a user can ask for, and the names that config files give it.

use crate::eval::Mark;
use crate::explore::{Direction, Target};
use crate::parsers::steps::shift_reduce::TransitionKind;
use crate::parsers::{OracleKind, Transition};
use crate::syntax::Column;

/// A movement of a cursor through words, sentences, steps or lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// One item forward.
    Next,
    /// One item back.
    Previous,
    /// One page forward.
    NextPage,
    /// One page back.
    PreviousPage,
    /// To the first item.
    First,
    /// To the last item.
    Last,
}

impl Motion {
    /// The new position of a cursor among `count` items, of which `page_size` fit on a page.
    pub(crate) fn apply(self, cursor: usize, count: usize, page_size: usize) -> usize {
        let wanted = match self {
            Self::Next => cursor + 1,
            Self::Previous => cursor.saturating_sub(1),
            Self::NextPage => cursor + page_size.max(1),
            Self::PreviousPage => cursor.saturating_sub(page_size.max(1)),
            Self::First => 0,
            Self::Last => count,
        };
        wanted.min(count.saturating_sub(1))
    }
}

/// One of the two trees that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The left tree, which is usually gold.
    Left,
    /// The right tree.
    Right,
}

/// What a note or a bookmark is attached to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteTarget {
    /// The selected word.
    Word,
    /// The selected sentence.
    Sentence,
}

/// What a key does to the selected word or its sentence, while the corpus is being edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the table of keys for editing says what each action does")]
pub enum EditAction {
    Attach,
    MakeRoot,
    Swap,
    TakeOtherWord,
    TakeOtherTree,
    Column(Column),
    Comment,
    Split,
    Join,
    TokenForm,
    TypeChoice,
    Repeat,
    Check,
}

impl EditAction {
    fn name(self) -> &'static str {
        match self {
            Self::Attach => "attach",
            Self::MakeRoot => "make-root",
            Self::Swap => "swap-with-head",
            Self::TakeOtherWord => "take-other-word",
            Self::TakeOtherTree => "take-other-tree",
            Self::Column(Column::Form) => "edit-form",
            Self::Column(Column::Lemma) => "edit-lemma",
            Self::Column(Column::Upos) => "edit-upos",
            Self::Column(Column::Xpos) => "edit-xpos",
            Self::Column(Column::Feats) => "edit-features",
            Self::Column(Column::Deprel) => "edit-label",
            Self::Column(Column::Deps) => "edit-deps",
            Self::Column(Column::Misc) => "edit-misc",
            Self::Comment => "edit-comment",
            Self::Split => "split",
            Self::Join => "join",
            Self::TokenForm => "edit-token",
            Self::TypeChoice => "type-choice",
            Self::Repeat => "repeat",
            Self::Check => "check",
        }
    }
}

/// What a key, a click or a line of the command palette does. The tables of keys describe each action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the tables of keys say what each action does")]
pub enum Action {
    // The trees.
    Word(Motion),
    Sentence(Motion),
    Seek(Target, Direction),
    SelectHead,
    GoToWord,
    Fold,
    FoldUnmarked,
    ToggleFunctionTags,
    SwitchTreeKind,
    Details,
    EnhancedGraph,
    SentenceList,
    Stepper,
    StepToLoss,
    Why,
    ScoreWorking,
    OverrideHead,
    OverrideTag,
    UndoOverride,
    DropOverrides,
    BestTrees,
    PpReadings,
    Learning,

    // Choosing a head or a tree.
    Candidate(Motion),
    TakeCandidate,
    ListCandidates,
    /// Takes the candidate with this index. The list of candidates sends this, and it has no key.
    TakeListedCandidate(usize),

    // The stepper and My turn.
    Step(Motion),
    Jump(Direction),
    Play,
    Faster,
    Slower,
    FirstMistake,
    SwitchPolicy,
    FollowOracle(OracleKind),
    ToggleWeights,
    ToggleFutureArcs,
    ForceDecision,
    UndoForcedDecision,
    SelectInChart,
    SwitchFillOrder,
    MyTurn,
    Transition(Transition),
    TypeTransitions,
    PhraseTransition(TransitionKind),
    Undo,
    Hint,
    Restart,

    // Editing.
    Edit,
    Editing(EditAction),
    Redo,
    Save,
    SaveCopy,
    RestoreEdits,
    DiscardEdits,
    CompareWithSaved,

    // Rewriting.
    Rewrite,
    RewriteMatch,
    SkipMatch,
    RewriteAll,

    // Tables.
    Row(Motion),
    Column(Motion),
    Table(Motion),
    PickTable,
    /// Shows the table with this index. The list of tables sends this, and it has no key.
    ShowTable(usize),
    SortRows,
    RandomOrder,
    WholeCorpus,
    ScoresByField,
    InEveryRun,
    OpenCell,
    DeleteNote,

    // The trees and the list.
    Dashboard,
    WorstFirst,
    CompareSystems,
    HeadTable,
    Disagreements,
    NotAnError,
    Search,
    Match(Direction),
    CountMatches,
    Concordance,
    Retrain,
    LeastCertain,
    PickOrder,
    PickSource(Side),
    CompareScorers,
    RerunParsers,
    CrossValidate,
    Bookmark(NoteTarget),
    Annotate(NoteTarget),
    Notes,
    OpenEditor,

    // Every screen.
    TypeText,
    Export,
    SwitchLayout,
    PickColumns,
    DismissWarning,
    TogglePresentation,
    TourPage(Motion),
    GoTo,
    PickCorpus,
    PickPredictionFile,
    PickModel,
    PickLanguage,
    PickTags,
    SwitchScorer,
    Problems,
    Scroll {
        across: isize,
        down: isize,
    },
    Back,
    Palette,
    Help,

    // Dialogs.
    Line(Motion),
    Complete,
    Accept,

    // The terminal.
    Redraw,
    Suspend,
    Quit,
}

/// The name of a motion through some kind of item, such as `next-word`.
macro_rules! motion_name {
    ($motion:expr, $item:literal) => {
        match $motion {
            Motion::Next => concat!("next-", $item),
            Motion::Previous => concat!("previous-", $item),
            Motion::NextPage => concat!($item, "-page-on"),
            Motion::PreviousPage => concat!($item, "-page-back"),
            Motion::First => concat!("first-", $item),
            Motion::Last => concat!("last-", $item),
        }
    };
}

impl Action {
    /// The action's name in a config file. Users' files hold these names, so none may change.
    pub fn name(self) -> &'static str {
        use Direction::{Backward, Forward};
        match self {
            Self::Word(motion) => motion_name!(motion, "word"),
            Self::Sentence(motion) => motion_name!(motion, "sentence"),
            Self::Seek(Target::Mark(Mark::AmbiguousPp), Forward) => "next-pp",
            Self::Seek(Target::Mark(Mark::AmbiguousPp), Backward) => "previous-pp",
            Self::Seek(Target::Mark(Mark::NonProjective), Forward) => "next-crossing",
            Self::Seek(Target::Mark(Mark::NonProjective), Backward) => "previous-crossing",
            Self::Seek(_, Forward) => "next-error",
            Self::Seek(_, Backward) => "previous-error",
            Self::SelectHead => "go-to-head",
            Self::GoToWord => "go-to-word",
            Self::Fold => "fold",
            Self::FoldUnmarked => "fold-the-rest",
            Self::ToggleFunctionTags => "function-tags",
            Self::SwitchTreeKind => "phrases-or-dependencies",
            Self::Details => "details",
            Self::EnhancedGraph => "enhanced",
            Self::SentenceList => "list",
            Self::Stepper => "stepper",
            Self::StepToLoss => "step-to-loss",
            Self::Why => "why",
            Self::ScoreWorking => "working",
            Self::OverrideHead => "override-head",
            Self::OverrideTag => "override-tag",
            Self::UndoOverride => "undo-override",
            Self::DropOverrides => "drop-overrides",
            Self::BestTrees => "best-trees",
            Self::PpReadings => "readings",
            Self::Learning => "learning",

            Self::Candidate(motion) => motion_name!(motion, "option"),
            Self::TakeCandidate | Self::TakeListedCandidate(_) => "take-option",
            Self::ListCandidates => "list-options",

            Self::Step(motion) => motion_name!(motion, "step"),
            Self::Jump(Forward) => "leap-on",
            Self::Jump(Backward) => "leap-back",
            Self::Play => "play",
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::FirstMistake => "first-mistake",
            Self::SwitchPolicy => "oracle-or-model",
            Self::FollowOracle(OracleKind::Static) => "static-oracle",
            Self::FollowOracle(OracleKind::Dynamic) => "dynamic-oracle",
            Self::ToggleWeights => "weights",
            Self::ToggleFutureArcs => "future-arcs",
            Self::ForceDecision => "override-step",
            Self::UndoForcedDecision => "undo-step-override",
            Self::SelectInChart => "select-in-chart",
            Self::SwitchFillOrder => "fill-order",
            Self::MyTurn => "my-turn",
            Self::Transition(Transition::Shift) => "shift",
            Self::Transition(Transition::LeftArc) => "left-arc",
            Self::Transition(Transition::RightArc) => "right-arc",
            Self::Transition(Transition::Reduce) => "reduce",
            Self::Transition(Transition::Swap) => "swap",
            Self::Transition(Transition::NoArc) => "no-arc",
            Self::TypeTransitions => "type-transitions",
            Self::PhraseTransition(TransitionKind::Shift) => "shift",
            Self::PhraseTransition(TransitionKind::Unary) => "unary",
            Self::PhraseTransition(TransitionKind::Finish) => "finish",
            Self::PhraseTransition(_) => "reduce",
            Self::Undo => "undo",
            Self::Hint => "hint",
            Self::Restart => "restart",

            Self::Edit => "edit",
            Self::Editing(action) => action.name(),
            Self::Redo => "redo",
            Self::Save => "save",
            Self::SaveCopy => "save-copy",
            Self::RestoreEdits => "restore-edits",
            Self::DiscardEdits => "discard-edits",
            Self::CompareWithSaved => "compare-with-saved",

            Self::Rewrite => "rewrite",
            Self::RewriteMatch => "rewrite-match",
            Self::SkipMatch => "skip-match",
            Self::RewriteAll => "rewrite-all",

            Self::Row(motion) => motion_name!(motion, "row"),
            Self::Column(motion) => motion_name!(motion, "column"),
            Self::Table(motion) => motion_name!(motion, "table"),
            Self::PickTable | Self::ShowTable(_) => "find-table",
            Self::SortRows => "sort-rows",
            Self::RandomOrder => "random-order",
            Self::WholeCorpus => "whole-corpus",
            Self::ScoresByField => "scores-by",
            Self::InEveryRun => "in-every-run",
            Self::OpenCell => "examples",
            Self::DeleteNote => "delete-note",

            Self::Dashboard => "dashboard",
            Self::WorstFirst => "worst-first",
            Self::CompareSystems => "compare",
            Self::HeadTable => "heads",
            Self::Disagreements => "doubts",
            Self::NotAnError => "not-an-error",
            Self::Search => "search",
            Self::Match(Forward) => "next-match",
            Self::Match(Backward) => "previous-match",
            Self::CountMatches => "count-by",
            Self::Concordance => "concordance",
            Self::Retrain => "retrain",
            Self::LeastCertain => "least-certain",
            Self::PickOrder => "order",
            Self::PickSource(Side::Left) => "choose-left",
            Self::PickSource(Side::Right) => "choose-decoder",
            Self::CompareScorers => "compare-scorers",
            Self::RerunParsers => "rerun-parsers",
            Self::CrossValidate => "cross-validate",
            Self::Bookmark(NoteTarget::Word) => "bookmark-word",
            Self::Bookmark(NoteTarget::Sentence) => "bookmark-sentence",
            Self::Annotate(NoteTarget::Word) => "annotate-word",
            Self::Annotate(NoteTarget::Sentence) => "annotate-sentence",
            Self::Notes => "notes",
            Self::OpenEditor => "editor",

            Self::TypeText => "type-text",
            Self::Export => "export",
            Self::SwitchLayout => "switch-layout",
            Self::PickColumns => "choose-columns",
            Self::DismissWarning => "dismiss-warning",
            Self::TogglePresentation => "presentation",
            Self::TourPage(motion) => motion_name!(motion, "lesson"),
            Self::GoTo => "go-to",
            Self::PickCorpus => "open-corpus",
            Self::PickPredictionFile => "add-predictions",
            Self::PickModel => "open-model",
            Self::PickLanguage => "choose-language",
            Self::PickTags => "choose-tags",
            Self::SwitchScorer => "switch-scorer",
            Self::Problems => "problems",
            Self::Scroll { across: ..=-1, .. } => "scroll-left",
            Self::Scroll { across: 1.., .. } => "scroll-right",
            Self::Scroll { down: ..0, .. } => "scroll-up",
            Self::Scroll { .. } => "scroll-down",
            Self::Back => "back",
            Self::Palette => "commands",
            Self::Help => "help",

            Self::Line(motion) => motion_name!(motion, "line"),
            Self::Complete => "complete",
            Self::Accept => "accept",

            Self::Redraw => "redraw",
            Self::Suspend => "suspend",
            Self::Quit => "quit",
        }
    }
}
