//! The default keys of the stepper, and of My turn with each kind of parser.

use crate::explore::Direction::{Backward, Forward};
use crate::parsers::steps::shift_reduce::TransitionKind;
use crate::parsers::{OracleKind, Transition};
use crate::tui::action::{Action, Motion, Side};
use crate::tui::keymap::{KeyRow, KeyTable, Scope, bind};

pub(crate) const KEYS: &[KeyTable] = &[
    STEPPER,
    CHART,
    DEPENDENCY_TRANSITIONS,
    KeyTable { scope: Scope::MyTurn, rows: MY_TURN },
    PHRASE_TRANSITIONS,
    KeyTable { scope: Scope::MyTurnWithPhrases, rows: MY_TURN },
];

const STEPPER: KeyTable = KeyTable {
    scope: Scope::Stepper,
    rows: &[
        bind("← h", Action::Step(Motion::Previous), "one step back").hint("step"),
        bind("→ l", Action::Step(Motion::Next), "one step forward").hint("step"),
        bind("[", Action::Jump(Backward), "back by an arc, a column, a span width or a phase").hint("jump"),
        bind("]", Action::Jump(Forward), "forward by an arc, a column, a span width or a phase").hint("jump"),
        bind("PageUp", Action::Step(Motion::PreviousPage), "ten steps back"),
        bind("PageDown", Action::Step(Motion::NextPage), "ten steps forward"),
        bind("Home", Action::Step(Motion::First), "to the start"),
        bind("End G", Action::Step(Motion::Last), "to the end"),
        bind("Space", Action::Play, "play or pause").hint("play"),
        bind("+ =", Action::Faster, "play faster"),
        bind("-", Action::Slower, "play slower"),
        bind("Tab", Action::SelectInChart, "select in CKY's chart, to see back-pointers").hint("select"),
        bind("", Action::SwitchFillOrder, "fill CKY's chart by column or by width"),
        bind("m", Action::FirstMistake, "to the model's first mistake").hint("mistake"),
        bind("p", Action::MyTurn, "my turn: choose the transitions yourself").hint("my turn"),
        bind("w", Action::ToggleWeights, "show or hide the feature weights behind each step").hint("weights"),
        bind("f", Action::ToggleFutureArcs, "show or hide the future arcs, which are not built yet"),
        bind("x", Action::ForceDecision, "what if: override this step, and let the model finish").hint("what if"),
        bind("X", Action::UndoForcedDecision, "take back the last override"),
        bind("o", Action::SwitchPolicy, "follow the oracle or the model").hint("oracle/model"),
        bind("", Action::FollowOracle(OracleKind::Static), "follow the static oracle, as textbooks do"),
        bind("", Action::FollowOracle(OracleKind::Dynamic), "follow the dynamic oracle, which knows every cost"),
        bind("Esc s", Action::Back, "back to the trees").hint("back"),
        bind("↑ k", Action::Sentence(Motion::Previous), "previous sentence").hint("sentence"),
        bind("↓ j", Action::Sentence(Motion::Next), "next sentence").hint("sentence"),
        bind("d", Action::PickSource(Side::Right), "choose a decoder").hint("decoder"),
        bind("Enter", Action::Details, "everything about the step").hint("details"),
    ],
};

const CHART: KeyTable = KeyTable {
    scope: Scope::Chart,
    rows: &[
        bind("← h", Action::Column(Motion::Previous), "the cell to the left").hint("cell"),
        bind("→ l", Action::Column(Motion::Next), "the cell to the right").hint("cell"),
        bind("↑ k", Action::Row(Motion::Previous), "the cell above").hint("cell"),
        bind("↓ j", Action::Row(Motion::Next), "the cell below").hint("cell"),
        bind("Tab", Action::Candidate(Motion::Next), "the cell's next derivation").hint("derivation"),
        bind("Shift-Tab", Action::Candidate(Motion::Previous), "the cell's previous derivation"),
        bind("[", Action::Jump(Backward), "the cell's previous category").hint("category"),
        bind("]", Action::Jump(Forward), "the cell's next category").hint("category"),
        bind("Enter", Action::Details, "everything in the cell").hint("all"),
        bind("Esc", Action::Back, "back to the steps").hint("back"),
    ],
};

const DEPENDENCY_TRANSITIONS: KeyTable = KeyTable {
    scope: Scope::MyTurn,
    rows: &[
        bind("s", Action::Transition(Transition::Shift), "Shift"),
        bind("l", Action::Transition(Transition::LeftArc), "Left-arc"),
        bind("r", Action::Transition(Transition::RightArc), "Right-arc"),
        bind("d", Action::Transition(Transition::Reduce), "Reduce"),
        bind("w", Action::Transition(Transition::Swap), "Swap"),
        bind("n", Action::Transition(Transition::NoArc), "No-arc"),
        bind("Enter", Action::TypeTransitions, "type transitions, with labels if you like").hint("labels"),
    ],
};

const PHRASE_TRANSITIONS: KeyTable = KeyTable {
    scope: Scope::MyTurnWithPhrases,
    rows: &[
        bind("s", Action::PhraseTransition(TransitionKind::Shift), "Shift"),
        bind("r", Action::PhraseTransition(TransitionKind::ReduceLeft), "Reduce, with a label to pick"),
        bind("n", Action::PhraseTransition(TransitionKind::Unary), "Unary, with a label to pick"),
        bind("f", Action::PhraseTransition(TransitionKind::Finish), "Finish"),
    ],
};

/// The keys of My turn that are the same for both kinds of parser.
const MY_TURN: &[KeyRow] = &[
    bind("u ← Backspace", Action::Undo, "take back the last transition").hint("undo"),
    bind("h", Action::Hint, "ask the oracle").hint("hint"),
    bind("Home", Action::Restart, "start again").hint("restart"),
    bind("Esc p", Action::Back, "hand back to the model").hint("back"),
    bind("↑ k", Action::Sentence(Motion::Previous), "previous sentence").hint("sentence"),
    bind("↓ j", Action::Sentence(Motion::Next), "next sentence").hint("sentence"),
    bind("D", Action::PickSource(Side::Right), "choose a decoder").hint("decoder"),
];
