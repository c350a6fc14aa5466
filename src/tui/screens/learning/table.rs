//! A table of weights whose rows scroll between a heading and a total.

use ratatui::layout::Rect;

use crate::draw::Role;
use crate::tui::action::Motion;
use crate::tui::widgets::{Painter, StyledText};

/// The lines of a table.
#[derive(Default)]
pub(crate) struct TableLines {
    /// The lines that stay above the rows.
    pub(crate) heading: Vec<StyledText>,
    pub(crate) rows: Vec<StyledText>,
    /// The lines that stay under the rows.
    pub(crate) footer: Vec<StyledText>,
}

impl TableLines {
    /// How many lines there are in all.
    pub(crate) fn height(&self) -> usize {
        self.heading.len() + self.rows.len() + self.footer.len()
    }
}

/// A table in its area.
#[derive(Default)]
pub(crate) struct WeightTablePane {
    area: Rect,
    lines: TableLines,
    /// The index of the first row in view.
    first_row: usize,
}

impl WeightTablePane {
    pub(crate) fn show(&mut self, lines: TableLines, area: Rect) {
        self.lines = lines;
        self.area = area;
        self.first_row = self.first_row.min(self.hidden_rows());
    }

    pub(crate) fn scroll(&mut self, motion: Motion) {
        self.first_row = motion.apply(self.first_row, self.hidden_rows() + 1, self.rows_in_view());
    }

    pub(crate) fn scroll_to_top(&mut self) {
        self.first_row = 0;
    }

    pub(crate) fn can_scroll(&self) -> bool {
        self.area.height > 0 && self.hidden_rows() > 0
    }

    /// How many rows are shown. If some are not, one line is kept to count them.
    fn rows_in_view(&self) -> usize {
        let TableLines { heading, rows, footer } = &self.lines;
        let room = usize::from(self.area.height).saturating_sub(heading.len() + footer.len());
        if rows.len() <= room { rows.len() } else { room.saturating_sub(1) }
    }

    fn hidden_rows(&self) -> usize {
        self.lines.rows.len() - self.rows_in_view()
    }

    pub(crate) fn render(&self, painter: &mut Painter<'_>) {
        let TableLines { heading, rows, footer } = &self.lines;
        let is_spaced = self.lines.height() + rows.len() < self.area.height.into();
        let gap = vec![StyledText::default(); usize::from(is_spaced)];
        let mut lines = [heading.as_slice(), &gap].concat();
        for row in &rows[self.first_row..][..self.rows_in_view()] {
            lines.push(row.clone());
            lines.extend(gap.clone());
        }
        if self.hidden_rows() > 0 {
            let sides = [("▴", self.first_row), ("▾", self.hidden_rows() - self.first_row)];
            let counts = sides.into_iter().filter(|&(_, count)| count > 0);
            let counts = counts.map(|(arrow, count)| StyledText::of(arrow, Role::Accent).muted(count.to_string()));
            lines.push(StyledText::joined(counts, " ").muted(" more"));
        }
        lines.extend(footer.iter().cloned());
        painter.lines(self.area, &lines);
    }
}
