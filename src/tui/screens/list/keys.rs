//! The default keys of the list of sentences.

use crate::explore::Direction::{Backward, Forward};
use crate::explore::Target;
use crate::tui::action::{Action, Motion};
use crate::tui::keymap::{KeyTable, Scope, bind};

pub(crate) const KEYS: KeyTable = KeyTable {
    scope: Scope::List,
    rows: &[
        bind("↑ k", Action::Sentence(Motion::Previous), "previous sentence").hint("sentence"),
        bind("↓ j", Action::Sentence(Motion::Next), "next sentence").hint("sentence"),
        bind("PageUp", Action::Sentence(Motion::PreviousPage), "a page back"),
        bind("PageDown", Action::Sentence(Motion::NextPage), "a page forward"),
        bind("Home", Action::Sentence(Motion::First), "first sentence"),
        bind("End G", Action::Sentence(Motion::Last), "last sentence"),
        bind("Enter Tab Esc", Action::Back, "show the trees").hint("show"),
        bind("n", Action::Seek(Target::Error, Forward), "next sentence with an error").hint("error"),
        bind("N", Action::Seek(Target::Error, Backward), "previous sentence with an error"),
    ],
};
