//! The keys that matter most on each screen. The help opens on them.

use crate::explore::Direction::{Backward, Forward};
use crate::explore::Target;
use crate::parsers::Transition::{LeftArc, NoArc, Reduce, RightArc, Shift, Swap};
use crate::parsers::steps::shift_reduce::TransitionKind;
use crate::syntax::Column::{Deprel, Feats, Lemma, Upos};
use crate::tui::action::Motion::{Next, Previous};
use crate::tui::action::{Action, EditAction, Side};
use crate::tui::keymap::Scope;

/// Some actions that share a line of the help, and what they do.
pub(super) type Line = (&'static [Action], &'static str);

/// At most a dozen lines for the screen that has this scope.
pub(super) fn main_keys(scope: Scope) -> &'static [Line] {
    match scope {
        Scope::Trees => TREES,
        Scope::Choosing => CHOOSING,
        Scope::Stepper => STEPPER,
        Scope::Chart => CHART,
        Scope::MyTurn => MY_TURN,
        Scope::MyTurnWithPhrases => MY_TURN_WITH_PHRASES,
        Scope::Learning => LEARNING,
        Scope::Editing => EDITING,
        Scope::Rewrite => REWRITE,
        Scope::List => LIST,
        Scope::Tables => TABLES,
        Scope::TreesAndList | Scope::EveryScreen | Scope::Dialog | Scope::Always => &[PALETTE, LEAVE],
    }
}

const SENTENCES: Line = (&[Action::Sentence(Previous), Action::Sentence(Next)], "previous or next sentence");
const STEPS: Line = (&[Action::Step(Previous), Action::Step(Next)], "one step back or forward");
const JUMPS: &[Action] = &[Action::Jump(Backward), Action::Jump(Forward)];
const ERRORS: &[Action] = &[Action::Seek(Target::Error, Forward), Action::Seek(Target::Error, Backward)];
const CELLS: Line =
    (&[Action::Column(Previous), Action::Row(Previous), Action::Row(Next), Action::Column(Next)], "select a cell");
const SEARCH: Line = (&[Action::Search], "search for text or a pattern");
const DASHBOARD: Line = (&[Action::Dashboard], "analyse: scores and errors in tables and charts");
const DECODER: Line = (&[Action::PickSource(Side::Right)], "choose another decoder");
const TYPE_TEXT: Line = (&[Action::TypeText], "type a sentence to parse");
const OPEN: Line = (&[Action::PickCorpus, Action::PickPredictionFile], "open a corpus; add a parser's output");
const UNDO_TRANSITION: Line = (&[Action::Undo], "take back the last transition");
const HINT: Line = (&[Action::Hint], "ask the oracle");
const RESTART: Line = (&[Action::Restart], "start again");
const PALETTE: Line = (&[Action::Palette], "find any command by name, or by what you want to do");
const LEAVE: Line = (&[Action::Back, Action::Quit], "go back; quit");

const TREES: &[Line] = &[
    SENTENCES,
    (&[Action::Word(Previous), Action::Word(Next)], "previous or next word or phrase"),
    (ERRORS, "next or previous error"),
    (&[Action::Why], "why the parser chose this"),
    (&[Action::Stepper], "step through the parse"),
    DASHBOARD,
    SEARCH,
    TYPE_TEXT,
    OPEN,
    (&[Action::Edit], "edit: correct the corpus"),
    PALETTE,
    LEAVE,
];

const CHOOSING: &[Line] = &[
    (&[Action::Candidate(Previous), Action::Candidate(Next)], "previous or next head or tree"),
    (&[Action::TakeCandidate], "take this one"),
    (&[Action::ListCandidates], "list them all, the likeliest first"),
    PALETTE,
    LEAVE,
];

const STEPPER: &[Line] = &[
    STEPS,
    (JUMPS, "back or forward by an arc, a column or a phase"),
    (&[Action::Play], "play or pause"),
    (&[Action::FirstMistake], "to the model's first mistake"),
    (&[Action::Details], "everything about the step"),
    (&[Action::SwitchPolicy], "follow the oracle or the model"),
    (&[Action::MyTurn], "my turn: choose the transitions yourself"),
    (&[Action::ForceDecision], "what if: override this step"),
    SENTENCES,
    DECODER,
    PALETTE,
    LEAVE,
];

const CHART: &[Line] = &[
    CELLS,
    (&[Action::Candidate(Next), Action::Candidate(Previous)], "the cell's next or previous derivation"),
    (JUMPS, "the cell's previous or next category"),
    (&[Action::Details], "everything in the cell"),
    PALETTE,
    LEAVE,
];

const MY_TURN: &[Line] = &[
    (&[Action::Transition(Shift)], "Shift"),
    (&[Action::Transition(LeftArc), Action::Transition(RightArc)], "Left-arc; Right-arc"),
    (
        &[Action::Transition(Reduce), Action::Transition(Swap), Action::Transition(NoArc)],
        "Reduce; Swap; No-arc, if the system has them",
    ),
    (&[Action::TypeTransitions], "type transitions, with labels if you like"),
    UNDO_TRANSITION,
    HINT,
    RESTART,
    SENTENCES,
    DECODER,
    PALETTE,
    LEAVE,
];

const MY_TURN_WITH_PHRASES: &[Line] = &[
    (&[Action::PhraseTransition(TransitionKind::Shift)], "Shift"),
    (&[Action::PhraseTransition(TransitionKind::ReduceLeft)], "Reduce, with a label to pick"),
    (&[Action::PhraseTransition(TransitionKind::Unary)], "Unary, with a label to pick"),
    (&[Action::PhraseTransition(TransitionKind::Finish)], "Finish"),
    UNDO_TRANSITION,
    HINT,
    RESTART,
    SENTENCES,
    PALETTE,
    LEAVE,
];

const LEARNING: &[Line] = &[
    STEPS,
    (&[Action::FirstMistake], "to the next wrong prediction"),
    (JUMPS, "back or forward by an epoch"),
    (&[Action::Row(Previous), Action::Row(Next)], "scroll the weights or the drawing"),
    DECODER,
    PALETTE,
    LEAVE,
];

const EDITING: &[Line] = &[
    SENTENCES,
    (
        &[Action::Word(Previous), Action::Word(Next), Action::GoToWord],
        "previous or next word; go to a word by typing its letter",
    ),
    (&[Action::Editing(EditAction::Attach)], "attach: give the word a head, by typing the head's letter"),
    (&[Action::Editing(EditAction::Column(Deprel))], "relabel the word"),
    (
        &[
            Action::Editing(EditAction::Column(Upos)),
            Action::Editing(EditAction::Column(Lemma)),
            Action::Editing(EditAction::Column(Feats)),
        ],
        "change the UPOS; the lemma; the features",
    ),
    (ERRORS, "next or previous difference from the other tree"),
    (&[Action::Editing(EditAction::TakeOtherWord)], "take the other tree's arc"),
    (&[Action::Editing(EditAction::Check)], "mark the sentence as checked, and go on"),
    (&[Action::Undo, Action::Redo], "undo; redo"),
    (&[Action::Save], "save the edits"),
    PALETTE,
    (&[Action::Back], "stop editing"),
];

const REWRITE: &[Line] = &[
    (&[Action::RewriteMatch, Action::SkipMatch], "rewrite this match; leave it as it is"),
    (&[Action::RewriteAll], "rewrite this match and all after it"),
    (&[Action::Undo], "take the last answer back"),
    (&[Action::Details], "list everything that changes in this match"),
    PALETTE,
    (&[Action::Back], "stop, and keep what was accepted"),
];

const LIST: &[Line] = &[
    SENTENCES,
    (&[Action::Back], "show the trees"),
    (ERRORS, "next or previous sentence with an error"),
    (&[Action::PickOrder], "sort or filter the sentences"),
    (&[Action::GoTo], "go to a sentence by number or sent_id"),
    SEARCH,
    DASHBOARD,
    OPEN,
    PALETTE,
    (&[Action::Quit], "quit"),
];

const TABLES: &[Line] = &[
    CELLS,
    (&[Action::OpenCell], "step through the cell's examples"),
    (&[Action::Table(Next), Action::Table(Previous)], "next or previous table"),
    (&[Action::PickTable], "find a table by name"),
    (&[Action::SortRows], "sort by this column"),
    (&[Action::RandomOrder], "show a random sample of the examples"),
    (&[Action::Export], "export the table"),
    DECODER,
    PALETTE,
    LEAVE,
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::keymap::Keymap;

    #[test]
    fn each_screen_has_at_most_a_dozen_lines_whose_keys_work_there() {
        let keymap = Keymap::default();
        for scope in Scope::all().filter(|scope| !matches!(scope, Scope::Dialog | Scope::Always)) {
            assert!(main_keys(scope).len() <= 12, "{scope:?}");
            for &action in main_keys(scope).iter().flat_map(|(actions, _)| *actions) {
                let key = keymap.key(scope, action).unwrap();
                assert_eq!(keymap.action(scope, key), Some(action), "{key} in {scope:?}");
            }
        }
    }
}
