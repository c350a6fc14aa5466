//! The marks that the current kind of tree can have, and their names.

use crate::draw::{Figure, Role};
use crate::eval::Mark;
use crate::explore::SystemId;
use crate::tui::context::Context;
use crate::tui::widgets::StyledText;

/// The marks of the kind of tree that is shown.
pub(crate) fn marks(context: &Context) -> &'static [Mark] {
    const WITHOUT_FILE: [Mark; 4] = [Mark::WrongHead, Mark::WrongLabel, Mark::NonProjective, Mark::AmbiguousPp];
    let comparison = context.comparison();
    if comparison.shows_phrases() {
        &Mark::BRACKETS
    } else if comparison.shown_ids().any(|id| matches!(id, SystemId::File(_))) {
        &Mark::ARCS
    } else {
        &WITHOUT_FILE
    }
}

/// The legend of the marks that occur in a figure.
pub(crate) fn of_figure(figure: &Figure) -> StyledText {
    line(figure.marks())
}

/// The legend of the list of sentences. The marks of errors are left out if nothing is scored.
pub(crate) fn of_list(context: &Context) -> StyledText {
    let comparison = context.comparison();
    let is_scored = if comparison.shows_phrases() {
        comparison.right.is_some() && comparison.system(SystemId::Gold).gives_phrases()
    } else {
        comparison.right.is_some() && !comparison.files().is_plain_text()
    };
    line(marks(context).iter().copied().filter(|mark| is_scored || !mark.is_error()))
}

/// Each mark's glyph and name, on one line.
fn line(marks: impl Iterator<Item = Mark>) -> StyledText {
    let entries = marks.map(|mark| {
        StyledText::of(mark.glyph(), Role::of_mark(mark).strong()).then(format!(" {}", mark.name()), Role::Muted)
    });
    StyledText::joined(entries, "  ")
}
