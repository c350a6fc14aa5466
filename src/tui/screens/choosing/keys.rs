//! The default keys for choosing a head or a tree.

use crate::tui::action::{Action, Motion};
use crate::tui::keymap::{KeyTable, Scope, bind};

pub(crate) const KEYS: KeyTable = KeyTable {
    scope: Scope::Choosing,
    rows: &[
        bind("↑ k ← h", Action::Candidate(Motion::Previous), "previous head or tree").hint("move"),
        bind("↓ j → l", Action::Candidate(Motion::Next), "next head or tree").hint("move"),
        bind("PageUp", Action::Candidate(Motion::PreviousPage), "ten back"),
        bind("PageDown", Action::Candidate(Motion::NextPage), "ten forward"),
        bind("Home", Action::Candidate(Motion::First), "to the first"),
        bind("End G", Action::Candidate(Motion::Last), "to the last"),
        bind("Enter", Action::TakeCandidate, "fix this head, or the heads that make this tree").hint("take it"),
        bind("Tab", Action::ListCandidates, "list them all, the likeliest first").hint("list"),
        bind("Esc", Action::Back, "go back without choosing").hint("back"),
    ],
};
