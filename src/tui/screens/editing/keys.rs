//! The default keys for editing.

use crate::explore::Direction::{Backward, Forward};
use crate::explore::Target;
use crate::syntax::Column;
use crate::tui::action::Action::{self, Editing};
use crate::tui::action::{EditAction, Motion};
use crate::tui::keymap::{KeyTable, Scope, bind};

pub(crate) const OPENING_KEYS: KeyTable = KeyTable {
    scope: Scope::TreesAndList,
    rows: &[bind("I", Action::Edit, "edit: correct the trees, tags and words of the corpus").hint("edit")],
};

pub(crate) const KEYS: KeyTable = KeyTable {
    scope: Scope::Editing,
    rows: &[
        bind("f ;", Action::GoToWord, "go to a word in view, by the hint letter that appears beside it").hint("word"),
        bind("a", Editing(EditAction::Attach), "attach: give the word a head, by its hint letter").hint("head"),
        bind("r", Editing(EditAction::Column(Column::Deprel)), "relabel the word, from a ranked list").hint("label"),
        bind("p", Editing(EditAction::Column(Column::Upos)), "change the word's UPOS, from a ranked list").hint("UPOS"),
        bind("o", Editing(EditAction::TakeOtherWord), "take the other tree's arc and marked values").hint("other's"),
        bind("O", Editing(EditAction::TakeOtherTree), "take the whole of the other tree"),
        bind("y", Editing(EditAction::Check), "mark the sentence as checked, and go on").hint("checked"),
        bind("u", Action::Undo, "undo").hint("undo"),
        bind("U Ctrl-R", Action::Redo, "redo"),
        bind(".", Editing(EditAction::Repeat), "repeat the last edit on this word"),
        bind("0", Editing(EditAction::MakeRoot), "make the word the root").hint("root"),
        bind("s", Editing(EditAction::Swap), "swap the word with its head").hint("swap"),
        bind("b", Editing(EditAction::Column(Column::Lemma)), "change the lemma, or base form").hint("lemma"),
        bind("m", Editing(EditAction::Column(Column::Feats)), "set or remove morphological features").hint("features"),
        bind("=", Editing(EditAction::Column(Column::Misc)), "set or remove items of MISC"),
        bind("x", Editing(EditAction::Column(Column::Xpos)), "change XPOS"),
        bind("w", Editing(EditAction::Column(Column::Form)), "change the word's form"),
        bind("d", Editing(EditAction::Column(Column::Deps)), "change DEPS, the enhanced dependencies"),
        bind("#", Editing(EditAction::Comment), "set, add or remove a comment").hint("comment"),
        bind("-", Editing(EditAction::Split), "split the word, its multiword token or the sentence").hint("split"),
        bind("+", Editing(EditAction::Join), "join the word or the sentence with the next").hint("join"),
        bind("", Editing(EditAction::TokenForm), "change the form of the multiword token"),
        bind("← h", Action::Sentence(Motion::Previous), "previous sentence").hint("sentence"),
        bind("→ l", Action::Sentence(Motion::Next), "next sentence").hint("sentence"),
        bind("↑ k", Action::Word(Motion::Previous), "previous word").hint("move"),
        bind("↓ j", Action::Word(Motion::Next), "next word").hint("move"),
        bind("PageUp", Action::Word(Motion::PreviousPage), "a page of words back"),
        bind("PageDown", Action::Word(Motion::NextPage), "a page of words forward"),
        bind("Home", Action::Sentence(Motion::First), "first sentence"),
        bind("End G", Action::Sentence(Motion::Last), "last sentence"),
        bind("n", Action::Seek(Target::Error, Forward), "next difference from the other tree").hint("difference"),
        bind("N", Action::Seek(Target::Error, Backward), "previous difference"),
        bind("/", Action::Search, "search for text or a pattern"),
        bind("Space", Action::Match(Forward), "next match, example or problem"),
        bind("F", Action::Match(Backward), "previous match, example or problem"),
        bind("W", Action::Disagreements, "list suspected errors"),
        bind("X", Action::NotAnError, "note that the suspected error is not an error"),
        bind("~", Action::LeastCertain, "go to the unchecked sentence of which the model is least certain"),
        bind("", Action::Retrain, "retrain on the checked sentences, and use that model"),
        bind("", Action::Rewrite, "rewrite the matches of a pattern, with a rule as in Grew"),
        bind("D", Action::EnhancedGraph, "list the enhanced dependencies, with any empty nodes"),
        bind("Enter", Action::Details, "everything about the word; while choosing a head, take the selected word")
            .hint("take"),
        bind("Tab", Editing(EditAction::TypeChoice), "in a list of choices, type one instead").hint("type"),
        bind("Esc", Action::Back, "cancel a choice, or stop editing").hint("cancel"),
    ],
};
