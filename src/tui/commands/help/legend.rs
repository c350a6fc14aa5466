//! The legend of the marks in a drawing, as the help shows it.

use super::entry;
use crate::draw::Role;
use crate::eval::Mark;
use crate::tui::context::Context;
use crate::tui::panes::legend;
use crate::tui::widgets::StyledText;

pub(super) fn legend_lines(context: &Context) -> Vec<StyledText> {
    let mut lines = vec![StyledText::of("Legend", Role::Title)];
    lines.extend(legend::marks(context).iter().copied().map(mark_entry));
    if context.comparison().shows_phrases() {
        lines.push(entry("△", Role::Accent, "a folded phrase, with any marks inside it"));
    } else {
        lines.extend([
            entry("◂──╯", Role::Accent.strong(), "the selected word's arc, or the newest"),
            entry("◂┈┈╯", Role::Muted, "a future arc, which is still to be built"),
            entry("· ↻ …", Role::Plain, "no head; a cycle; a head in another sentence"),
            entry("╮ zum", Role::Muted, "a multiword token, beside or under its words"),
            entry("+3", Role::Plain, "a word that only the prediction file has"),
            entry("● △", Role::Ambiguous, "you fixed its head or tag; it differs from the best tree"),
        ]);
    }
    lines.push(entry("★ ✎", Role::Accent, "a bookmark; a note or tag"));
    lines
}

fn mark_entry(mark: Mark) -> StyledText {
    let (sample, meaning) = match mark {
        Mark::WrongHead => ("◂━━┛", "the gold tree has another head"),
        Mark::WrongLabel => ("", "the head is right, but the relation is not"),
        Mark::Changed => ("", "the second file differs in another column"),
        Mark::NonProjective => ("◂╌╌╯", "the arc crosses another"),
        Mark::AmbiguousPp => ("¹ ²", "with the words it could attach to"),
        Mark::Missing => ("┏━━┓", "only gold has this bracket"),
        Mark::Extra => ("┏━━┓", "only the prediction has it"),
        Mark::Relabelled => ("", "both have it, with different labels"),
        Mark::Crossing => ("┏╍╍┓", "it is extra, and overlaps a gold bracket"),
    };
    entry(&format!("{} {sample}", mark.glyph()), Role::of_mark(mark).strong(), &format!("{}: {meaning}", mark.name()))
}
