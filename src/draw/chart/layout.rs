//! Chooses the sizes of a chart's boxes, and how much each box shows.

use super::ChartFigure;
use super::cell::{EntryLayout, Piece};
use crate::draw::measure::max_width;

/// The least width inside a box. It holds a span such as `[10,12]`.
const MIN_WIDTH: usize = 8;
/// The width inside a box on paper, and in a window that cannot show every column anyway.
const USUAL_WIDTH: usize = 12;
/// On paper, a box with several labels is at least this wide.
const WIDTH_FOR_LISTS: usize = 16;
/// Boxes grow to this size to fill a large window.
const LARGE_WIDTH: usize = 24;
const LARGE_HEIGHT: usize = 6;
/// The height inside a box that a student writes in.
const WORKSHEET_HEIGHT: usize = 4;
/// A window of this height gives two lines to each box of a chart that has to scroll.
const TALL_WINDOW: usize = 28;

/// Where a box has its span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SpanPlace {
    /// On the last line inside the box, as in the textbook.
    LastLine,
    /// On the top border, which saves a line.
    Border,
}

/// The sizes of a chart's boxes, without their borders.
#[derive(Clone, Debug)]
pub(crate) struct ChartLayout {
    pub(super) column_widths: Vec<usize>,
    pub(super) row_heights: Vec<usize>,
    pub(super) entries: EntryLayout,
    pub(super) span_place: SpanPlace,
}

impl ChartLayout {
    /// A layout for paper, in which every entry is whole. The boxes of an empty chart are large enough to write in.
    pub(crate) fn unlimited(figure: &ChartFigure) -> Self {
        let entries = richest_entry_layout(figure);
        let has_lists = entries == EntryLayout::Labels && figure.cells.values().any(|cell| cell.entries.len() > 1);
        let least_width = if has_lists { WIDTH_FOR_LISTS } else { USUAL_WIDTH };
        let cell_width = least_width.max(widest_entry(figure, entries) + 1).max(max_width(&figure.words) + 1);
        let mut layout = Self::whole(figure, &vec![cell_width; figure.words.len()], entries, SpanPlace::LastLine);
        if figure.cells.is_empty() {
            layout.row_heights.fill(WORKSHEET_HEIGHT);
        }
        layout
    }

    /// The layout that shows the most in a window. If none shows the whole chart, the chart has to scroll.
    pub(crate) fn fitted(figure: &ChartFigure, width: usize, height: usize) -> Self {
        let word_count = figure.words.len();
        let even_widths = vec![fitted_cell_width(word_count, width); word_count];
        if Self::least_height(word_count) > height {
            let row_heights = vec![if height >= TALL_WINDOW { 2 } else { 1 }; word_count];
            return Self {
                column_widths: even_widths,
                row_heights,
                entries: EntryLayout::Labels,
                span_place: SpanPlace::Border,
            };
        }

        let richest = richest_entry_layout(figure);
        let has_room_for_richest = even_widths.iter().all(|&width| widest_entry(figure, richest) < width);
        let shared_widths = widths_by_need(figure, width).unwrap_or_else(|| even_widths.clone());
        let mut attempts = Vec::new();
        if has_room_for_richest {
            attempts.push((richest, &even_widths));
        }
        attempts.push((EntryLayout::Labels, &shared_widths));
        for (entries, widths) in attempts {
            for span_place in [SpanPlace::LastLine, SpanPlace::Border] {
                let layout = Self::whole(figure, widths, entries, span_place);
                if layout.height() <= height {
                    return layout.with_height(height);
                }
            }
        }
        Self::whole(figure, &shared_widths, EntryLayout::Labels, SpanPlace::Border).with_height(height)
    }

    /// The fewest lines in which a whole chart can be drawn: the words, the borders, and a line for each row.
    pub(crate) fn least_height(word_count: usize) -> usize {
        2 * word_count + 2
    }

    /// The width of a chart whose boxes have the usual width.
    pub(crate) fn usual_width(word_count: usize) -> usize {
        word_count * (USUAL_WIDTH + 1) + 1
    }

    /// How many columns of boxes fit in a width, wherever they start. The answer is at least 1.
    pub(crate) fn columns_in(&self, width: usize) -> usize {
        if self.column_widths.iter().map(|width| width + 1).sum::<usize>() < width {
            return self.column_widths.len().max(1);
        }
        let widest = self.column_widths.iter().copied().max().unwrap_or_default();
        (width.saturating_sub(1) / (widest + 1)).max(1)
    }

    /// How many rows of boxes fit in a height, wherever they start. The answer is at least 1.
    pub(crate) fn rows_in(&self, height: usize) -> usize {
        if self.height() <= height {
            return self.row_heights.len().max(1);
        }
        let tallest = self.row_heights.iter().copied().max().unwrap_or_default();
        (height.saturating_sub(2) / (tallest + 1)).max(1)
    }

    /// The layout in which each row is just tall enough for its fullest box.
    fn whole(figure: &ChartFigure, column_widths: &[usize], entries: EntryLayout, span_place: SpanPlace) -> Self {
        let span_lines = usize::from(span_place == SpanPlace::LastLine);
        let mut row_heights = vec![1 + span_lines; figure.words.len()];
        for (span, cell) in &figure.cells {
            let lines = cell.lines(entries, column_widths[span.end - 1] - 1, usize::MAX);
            row_heights[span.start] = row_heights[span.start].max(lines.len() + span_lines);
        }
        Self { column_widths: column_widths.to_vec(), row_heights, entries, span_place }
    }

    fn height(&self) -> usize {
        self.row_heights.iter().map(|height| height + 1).sum::<usize>() + 2
    }

    /// Takes lines from the tallest rows, or gives lines to the lowest rows, until the chart has this height.
    fn with_height(mut self, height: usize) -> Self {
        for _ in height..self.height() {
            if let Some(tallest) = self.row_heights.iter_mut().max() {
                *tallest -= 1;
            }
        }
        for _ in self.height()..height {
            if let Some(lowest) = self.row_heights.iter_mut().min()
                && *lowest < LARGE_HEIGHT
            {
                *lowest += 1;
            }
        }
        self
    }
}

/// Shares a window's width among all the columns if that leaves them wide enough, and otherwise among some of them.
fn fitted_cell_width(word_count: usize, width: usize) -> usize {
    let width = width.saturating_sub(1);
    let all_columns_fit = word_count * (MIN_WIDTH + 1) <= width;
    let columns = if all_columns_fit { word_count } else { width / (USUAL_WIDTH + 1) };
    (width / columns.max(1)).saturating_sub(1).clamp(MIN_WIDTH, LARGE_WIDTH)
}

/// Gives each column the width of its longest label, and shares the rest of a window among the fullest columns.
/// Returns `None` if the window is too narrow for that.
fn widths_by_need(figure: &ChartFigure, width: usize) -> Option<Vec<usize>> {
    let mut widths = vec![MIN_WIDTH; figure.words.len()];
    // The width in which the fullest box of each column would have only one line.
    let mut needs = widths.clone();
    for (span, cell) in &figure.cells {
        let column = span.end - 1;
        let label_widths = cell.entries.iter().map(|entry| Piece::Entry(entry).width(EntryLayout::Labels) + 1);
        needs[column] = needs[column].max(label_widths.clone().sum());
        widths[column] = label_widths.fold(widths[column], usize::max);
    }

    let spare = width.checked_sub(widths.iter().map(|width| width + 1).sum::<usize>() + 1)?;
    for _ in 0..spare {
        let can_grow = (0..widths.len()).filter(|&column| widths[column] < LARGE_WIDTH);
        let Some(fullest) = can_grow.max_by_key(|&column| 100 * needs[column] / widths[column]) else { break };
        widths[fullest] += 1;
    }
    Some(widths)
}

fn richest_entry_layout(figure: &ChartFigure) -> EntryLayout {
    let has_values = figure.cells.values().flat_map(|cell| &cell.entries).any(|entry| !entry.value.is_empty());
    if has_values { EntryLayout::WithValues } else { EntryLayout::Labels }
}

fn widest_entry(figure: &ChartFigure, layout: EntryLayout) -> usize {
    let entries = figure.cells.values().flat_map(|cell| &cell.entries);
    entries.map(|entry| Piece::Entry(entry).width(layout)).max().unwrap_or_default()
}
