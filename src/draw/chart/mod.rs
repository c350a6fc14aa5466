//! A chart as textbooks print it: the upper triangle of a table, with a box for each span of words.
//!
//! Row `i` has the spans that start at gap `i`, and the column under word `j` has those that end at gap `j`.
//! A [`ChartFigure`] says what is in the boxes, a [`ChartLayout`] gives them sizes, and a [`ChartDrawing`] is the result.

mod cell;
mod drawing;
mod layout;
#[cfg(test)]
mod tests;

use std::ops::Range;

use hashbrown::HashMap;

pub(crate) use self::cell::{CellBorder, ChartCell, ChartEntry};
pub(crate) use self::drawing::ChartDrawing;
pub(crate) use self::layout::ChartLayout;

/// The words and the cells of a chart. All its texts must be safe to print.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChartFigure {
    /// The words above the columns.
    pub(crate) words: Vec<String>,
    /// The words that are stressed.
    pub(crate) highlighted_words: Range<usize>,
    /// The cell over each span. A span that is not here has an empty box. No span may be empty or too long.
    pub(crate) cells: HashMap<Range<usize>, ChartCell>,
}
