//! The default keys of the screen on which a perceptron learns.

use crate::explore::Direction::{Backward, Forward};
use crate::tui::action::{Action, Motion, Side};
use crate::tui::keymap::{KeyTable, Scope, bind};

pub(crate) const KEYS: KeyTable = KeyTable {
    scope: Scope::Learning,
    rows: &[
        bind("← h", Action::Step(Motion::Previous), "one step back").hint("step"),
        bind("→ l", Action::Step(Motion::Next), "one step forward").hint("step"),
        bind("m", Action::FirstMistake, "to the next wrong prediction").hint("next error"),
        bind("[", Action::Jump(Backward), "to the end of the previous epoch").hint("epoch"),
        bind("]", Action::Jump(Forward), "to the end of the epoch").hint("epoch"),
        bind("↑ k", Action::Row(Motion::Previous), "scroll the weights or the drawing up").hint("scroll"),
        bind("↓ j", Action::Row(Motion::Next), "scroll the weights or the drawing down").hint("scroll"),
        bind("PageUp", Action::Row(Motion::PreviousPage), "a page of weights up"),
        bind("PageDown", Action::Row(Motion::NextPage), "a page of weights down"),
        bind("Home", Action::Step(Motion::First), "to the start"),
        bind("End G", Action::Step(Motion::Last), "to the end"),
        bind("Esc", Action::Back, "back to the trees").hint("back"),
        bind("d", Action::PickSource(Side::Right), "switch to the next decoder").hint("decoder"),
    ],
};
