//! The cells and the layouts that the tables of several kinds of run share.

use super::words::WordForms;
pub(crate) use crate::draw::{Column, Table};
use crate::parsers::Link;

/// In a sentence of at most this many words, a table shows the whole stack and the whole buffer.
const SHORT_SENTENCE: usize = 12;
/// In a longer sentence, a table shows this many entries from the top of the stack and the front of the buffer.
const ENTRIES_OF_LONG_LIST: usize = 5;

/// The heading of the column that names the transition of each step.
pub(crate) const TRANSITION_HEADING: &str = "transition";

/// A stack as a cell of a table, with its top last. A long stack loses its bottom.
pub(crate) fn stack_cell(words: &WordForms, entries: &[impl AsRef<str>]) -> String {
    let hidden = entries.len().saturating_sub(entries_shown(words));
    let mut shown: Vec<&str> = entries[hidden..].iter().map(AsRef::as_ref).collect();
    if hidden > 0 {
        shown.insert(0, "…");
    }
    shown.join(" ")
}

/// A buffer of words as a cell of a table, with its front first. A long buffer loses its end.
pub(crate) fn buffer_cell(words: &WordForms, buffer: &[usize]) -> String {
    let shown = buffer.len().min(entries_shown(words));
    let ellipsis = if shown < buffer.len() { " …" } else { "" };
    words.joined(&buffer[..shown], " ") + ellipsis
}

fn entries_shown(words: &WordForms) -> usize {
    if words.count() <= SHORT_SENTENCE { usize::MAX } else { ENTRIES_OF_LONG_LIST }
}

/// A table with a row for each of the `heads` and a column for each of the `dependents`.
///
/// `corner` is the heading over the heads, and `name` gives the name of a word's row or column.
pub(crate) fn arc_matrix(
    corner: &str,
    heads: &[usize],
    dependents: &[usize],
    name: impl Fn(usize) -> String,
    cell: impl Fn(Link) -> String,
) -> Table {
    let mut columns = vec![Column::left(corner)];
    columns.extend(dependents.iter().map(|&word| Column::right(&name(word))));
    let mut table = Table::new(columns);
    for &head in heads {
        let mut row = vec![name(head)];
        row.extend(dependents.iter().map(|&dependent| cell(Link { head, dependent })));
        table.push_row(row);
    }
    table
}
