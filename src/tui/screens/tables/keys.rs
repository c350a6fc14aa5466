//! The default keys of the tables.

use crate::tui::action::{Action, Motion, Side};
use crate::tui::keymap::{KeyTable, Scope, bind};

pub(crate) const KEYS: KeyTable = KeyTable {
    scope: Scope::Tables,
    rows: &[
        bind("← h", Action::Column(Motion::Previous), "previous column").hint("cell"),
        bind("↑ k", Action::Row(Motion::Previous), "previous row").hint("cell"),
        bind("↓ j", Action::Row(Motion::Next), "next row").hint("cell"),
        bind("→ l", Action::Column(Motion::Next), "next column").hint("cell"),
        bind("PageUp", Action::Row(Motion::PreviousPage), "a page back"),
        bind("PageDown", Action::Row(Motion::NextPage), "a page forward"),
        bind("Home", Action::Row(Motion::First), "first row"),
        bind("End G", Action::Row(Motion::Last), "last row"),
        bind("Enter", Action::OpenCell, "step through the cell's examples").hint("examples"),
        bind("Tab ]", Action::Table(Motion::Next), "next table"),
        bind("Shift-Tab [", Action::Table(Motion::Previous), "previous table"),
        bind("/", Action::PickTable, "find a table by name").hint("tables"),
        bind("o", Action::SortRows, "sort by this column").hint("sort"),
        bind("r", Action::RandomOrder, "show a random sample of the examples, or the first ones").hint("random"),
        bind("w", Action::WholeCorpus, "score the whole corpus, or only the search's matches"),
        bind("", Action::ScoresByField, "scores by a field, such as genre or deprel"),
        bind("", Action::InEveryRun, "limit fixed and broken to what holds in every run, or not"),
        bind("Delete", Action::DeleteNote, "delete the note, in the list of notes").hint("delete"),
        bind("0", Action::NotAnError, "note that the suspected error is not an error").hint("not an error"),
        bind("d", Action::PickSource(Side::Right), "choose a decoder or prediction file"),
    ],
};
