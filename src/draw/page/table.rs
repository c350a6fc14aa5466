//! A table as plain data, which can be written as text, LaTeX, SVG or JSON.

use crate::draw::role::Role;
use crate::syntax::printable;

/// How the cells of a column are aligned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColumnAlignment {
    /// Text that starts at the left edge.
    Left,
    /// Numbers, or a stack with its top at the right edge.
    Right,
}

/// One column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Column {
    /// The column's heading, safe to print.
    pub(crate) heading: String,
    /// How the column's cells are aligned.
    pub(crate) alignment: ColumnAlignment,
    /// In a worksheet, each empty cell is a line for a student to write on. This is its length in characters, or 0.
    pub(crate) gap_width: usize,
}

impl Column {
    /// A left-aligned column.
    pub(crate) fn left(heading: &str) -> Self {
        Self { heading: printable(heading).into_owned(), alignment: ColumnAlignment::Left, gap_width: 0 }
    }

    /// A right-aligned column.
    pub(crate) fn right(heading: &str) -> Self {
        Self { alignment: ColumnAlignment::Right, ..Self::left(heading) }
    }

    /// The same column, with a line of `gap_width` characters to write on in each empty cell.
    pub(crate) fn with_gaps(self, gap_width: usize) -> Self {
        Self { gap_width, ..self }
    }
}

/// A table in which every row has one cell for each column, and every text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    caption: Option<String>,
    columns: Vec<Column>,
    rows: Vec<Vec<String>>,
    /// The role of each row, which gives it a colour on the screen and in SVG.
    roles: Vec<Role>,
}

impl Table {
    /// A table with no rows yet.
    pub(crate) fn new(columns: Vec<Column>) -> Self {
        Self { caption: None, columns, rows: Vec::new(), roles: Vec::new() }
    }

    /// Adds a sentence that is above the table.
    pub(crate) fn with_caption(self, caption: &str) -> Self {
        Self { caption: Some(printable(caption).into_owned()), ..self }
    }

    /// Adds a row. Missing cells are left empty, and cells beyond the last column are dropped.
    pub(crate) fn push_row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.push_row_with_role(cells, Role::Plain);
    }

    /// Adds a row that has the colour of a role.
    pub(crate) fn push_row_with_role(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>, role: Role) {
        let mut row: Vec<String> = cells.into_iter().map(|cell| printable(cell.as_ref()).into_owned()).collect();
        row.resize(self.columns.len(), String::new());
        self.rows.push(row);
        self.roles.push(role);
    }

    /// The sentence above the table, if there is one.
    pub(crate) fn caption(&self) -> Option<&str> {
        self.caption.as_deref()
    }

    /// The columns, from the left.
    pub(crate) fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The rows under the headings.
    pub(crate) fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    /// The role of each row.
    pub(super) fn roles(&self) -> &[Role] {
        &self.roles
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_has_a_cell_for_each_column() {
        let mut table = Table::new(vec![Column::right("step"), Column::left("arc")]);
        table.push_row(["1"]);
        table.push_row(["2", "\x1b", "dropped"]);
        assert_eq!(table.rows(), [["1", ""], ["2", "␛"]]);
    }
}
