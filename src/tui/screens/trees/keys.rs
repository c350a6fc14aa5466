//! The default keys of the main screen.

use crate::eval::Mark::{AmbiguousPp, NonProjective};
use crate::explore::Direction::{Backward, Forward};
use crate::explore::Target;
use crate::tui::action::{Action, Motion, NoteTarget};
use crate::tui::keymap::{KeyTable, Scope, bind};

pub(crate) const KEYS: KeyTable = KeyTable {
    scope: Scope::Trees,
    rows: &[
        bind("← h", Action::Sentence(Motion::Previous), "previous sentence").hint("sentence"),
        bind("→ l", Action::Sentence(Motion::Next), "next sentence").hint("sentence"),
        bind("↑ k", Action::Word(Motion::Previous), "previous word or phrase").hint("word"),
        bind("↓ j", Action::Word(Motion::Next), "next word or phrase").hint("word"),
        bind("PageUp", Action::Word(Motion::PreviousPage), "a page of words back"),
        bind("PageDown", Action::Word(Motion::NextPage), "a page of words forward"),
        bind(";", Action::GoToWord, "go to a word in view, by the hint letter that appears beside it"),
        bind("u", Action::SelectHead, "up to the word's head, or to the phrase above"),
        bind("-", Action::Fold, "fold or unfold the phrase").hint("fold"),
        bind("_", Action::FoldUnmarked, "fold every phrase with no mark inside, or unfold all"),
        bind("#", Action::ToggleFunctionTags, "show or hide function tags and traces"),
        bind("Y", Action::SwitchTreeKind, "switch between phrases and dependencies").hint("dependencies"),
        bind("Home", Action::Sentence(Motion::First), "first sentence"),
        bind("End G", Action::Sentence(Motion::Last), "last sentence"),
        bind("n", Action::Seek(Target::Error, Forward), "next error").hint("error"),
        bind("N", Action::Seek(Target::Error, Backward), "previous error"),
        bind("s", Action::Stepper, "step through the parse").hint("step"),
        bind("S", Action::StepToLoss, "step to where the word's gold arc, or the bracket, was decided"),
        bind("Tab", Action::SentenceList, "list the sentences").hint("list"),
        bind("p", Action::Seek(Target::Mark(AmbiguousPp), Forward), "next ambiguous PP").hint("PP"),
        bind("P", Action::Seek(Target::Mark(AmbiguousPp), Backward), "previous ambiguous PP"),
        bind("x", Action::Seek(Target::Mark(NonProjective), Forward), "next non-projective arc or crossing bracket")
            .hint("crossing"),
        bind(
            "X",
            Action::Seek(Target::Mark(NonProjective), Backward),
            "previous non-projective arc or crossing bracket",
        ),
        bind("Enter", Action::Details, "everything about the word and its sentence").hint("details"),
        bind("y", Action::Why, "why: the features or probabilities behind the word's head, label and tag").hint("why"),
        bind("", Action::ScoreWorking, "show the working of the sentence's score: UAS and LAS, or PARSEVAL"),
        bind("O", Action::OverrideHead, "what if: override the word's head").hint("what if"),
        bind("R", Action::OverrideTag, "what if: retag the word, from a list of scored tags").hint("retag"),
        bind("Backspace", Action::UndoOverride, "undo the last override"),
        bind("Delete", Action::DropOverrides, "drop the sentence's overrides"),
        bind("r", Action::BestTrees, "browse the best trees, by rank").hint("k-best"),
        bind("U", Action::PpReadings, "see each reading of the ambiguous PP as a tree"),
        bind("+", Action::EnhancedGraph, "list the enhanced dependencies"),
        bind("B", Action::Bookmark(NoteTarget::Word), "bookmark the word"),
        bind("m", Action::Annotate(NoteTarget::Word), "annotate and tag the word").hint("note"),
    ],
};
