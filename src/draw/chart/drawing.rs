//! Draws some rows and columns of a chart as a scene.

use std::ops::Range;

use super::ChartFigure;
use super::cell::{CellBorder, ChartCell, ChartEntry, EntryLayout, Piece};
use super::layout::{ChartLayout, SpanPlace};
use crate::draw::measure::{elide, room};
use crate::draw::role::Role;
use crate::draw::scene::Scene;
use crate::draw::shapes::{Align, Area, Dash, Layout, LineStyle, Point, SceneBuilder};
use crate::syntax::phrase::span_text;

/// A box, or an entry in it, that the mouse can point at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ChartTarget {
    pub(crate) span: Range<usize>,
    /// The entry's [id](ChartEntry::id), or `None` for the rest of the box.
    pub(crate) entry: Option<usize>,
    area: Area,
}

/// The scene of a chart, with the places of its boxes and entries.
#[derive(Clone, Debug)]
pub(crate) struct ChartDrawing {
    pub(crate) scene: Scene,
    /// Each box comes after its entries.
    targets: Vec<ChartTarget>,
}

impl ChartDrawing {
    /// Draws the boxes in these rows and columns, under their words. Both count from 0.
    pub(crate) fn new(figure: &ChartFigure, layout: &ChartLayout, rows: Range<usize>, columns: Range<usize>) -> Self {
        let mut painter = Painter { layout, builder: SceneBuilder::new(Layout::Line), targets: Vec::new() };
        let widths = &layout.column_widths;
        let left_edge = |column: usize| widths[columns.start..column].iter().map(|width| width + 1).sum::<usize>() + 1;
        for column in columns.clone() {
            let word = elide(&figure.words[column], widths[column]);
            let style =
                if figure.highlighted_words.contains(&column) { Role::Accent.strong() } else { Role::Title.into() };
            let x = left_edge(column) + (widths[column] - room(&word)) / 2;
            painter.builder.add_text(x, 0, &word, style, Align::Middle);
        }

        let empty_cell = ChartCell::default();
        let mut y = 2;
        for row in rows {
            let height = layout.row_heights[row];
            for (column, &width) in widths.iter().enumerate().take(columns.end).skip(columns.start.max(row)) {
                let span = row..column + 1;
                let cell = figure.cells.get(&span).unwrap_or(&empty_cell);
                painter.add_box(span, cell, Area { x: left_edge(column), y, width, height });
            }
            y += height + 1;
        }
        Self { scene: Scene::build(painter.builder), targets: painter.targets }
    }

    /// The entry or the box at a point of the scene.
    pub(crate) fn target_at(&self, point: Point) -> Option<&ChartTarget> {
        self.targets.iter().find(|target| target.area.contains(point))
    }
}

struct Painter<'a> {
    layout: &'a ChartLayout,
    builder: SceneBuilder,
    targets: Vec<ChartTarget>,
}

impl Painter<'_> {
    /// Adds a box whose inside is `area`.
    fn add_box(&mut self, span: Range<usize>, cell: &ChartCell, area: Area) {
        self.add_border(cell.border, area);

        let name = span_text(&span);
        let name = elide(&name, area.width);
        let mut height = area.height;
        match self.layout.span_place {
            SpanPlace::LastLine => {
                height -= 1;
                self.builder.add_text(area.x + 1, area.y + height, &name, Role::Muted, Align::Start);
            }
            SpanPlace::Border => self.builder.add_text(area.x, area.y - 1, &name, Role::Muted, Align::Middle),
        }

        if cell.is_pending {
            self.builder.add_text(area.x + 1, area.y, "·", Role::Muted, Align::Start);
        } else {
            let lines = cell.lines(self.layout.entries, area.width - 1, height);
            for (index, line) in lines.iter().enumerate() {
                let line_area = Area { x: area.x + 1, y: area.y + index, width: area.width - 1, height: 1 };
                let is_continued = matches!(lines.get(index + 1).map(|next| next[0]), Some(Piece::Entry(_)));
                self.add_line(&span, line, line_area, is_continued);
            }
        }
        self.targets.push(ChartTarget { span, entry: None, area });
    }

    /// Adds each side as a line of its own, so that SVG does not round the corners.
    fn add_border(&mut self, border: CellBorder, inside: Area) {
        let style = match border {
            CellBorder::Thin => LineStyle { colour: Role::Muted.into(), heavy: false, dash: Dash::Solid },
            CellBorder::Dashed(role) => LineStyle { colour: role.into(), heavy: true, dash: Dash::Dashed },
            CellBorder::Heavy(role) => LineStyle { colour: role.strong(), heavy: true, dash: Dash::Solid },
        };
        let corners = [
            Point { x: inside.x - 1, y: inside.y - 1 },
            Point { x: inside.right(), y: inside.y - 1 },
            Point { x: inside.right(), y: inside.bottom() },
            Point { x: inside.x - 1, y: inside.bottom() },
        ];
        for side in 0..corners.len() {
            self.builder.add_line(vec![corners[side], corners[(side + 1) % corners.len()]], style);
        }
    }

    /// Adds one line of a box. `is_continued` says that the next line has more entries.
    fn add_line(&mut self, span: &Range<usize>, line: &[Piece<'_>], area: Area, is_continued: bool) {
        let count = match *line {
            // In a narrow box, the label matters more than the number.
            [only, more @ Piece::More(_)]
                if only.width(EntryLayout::Labels) + more.width(EntryLayout::Labels) > area.width =>
            {
                "+".to_owned()
            }
            [.., Piece::More(count)] => format!("+{count}"),
            _ => String::new(),
        };
        let mut x = area.x;
        for (index, piece) in line.iter().enumerate() {
            let Piece::Entry(entry) = piece else { continue };
            let has_next = line.get(index + 1).map_or(is_continued, |next| matches!(next, Piece::Entry(_)));
            let width = (area.right() - x).saturating_sub(count.len());
            let used = self.add_entry(entry, Area { x, width, ..area }, has_next);
            self.targets.push(ChartTarget {
                span: span.clone(),
                entry: Some(entry.id),
                area: Area { x, width: used, ..area },
            });
            x = (x + used + usize::from(has_next)).min(area.right());
        }
        self.builder.add_text(x, area.y, &elide(&count, area.right() - x), Role::Muted, Align::Start);
    }

    /// Adds a label with its mark or its comma, and with its value if those are shown. Returns the width that it took.
    fn add_entry(&mut self, entry: &ChartEntry, area: Area, has_next: bool) -> usize {
        let label = elide(&entry.label, area.width.saturating_sub(1));
        let label_end = area.x + room(&label);
        let mut text = label.into_owned();
        text.extend(entry.mark);
        self.builder.add_text(area.x, area.y, &text, entry.style, Align::Start);

        if self.layout.entries == EntryLayout::WithValues {
            let x = area.right().saturating_sub(room(&entry.value) + 1).max(area.x);
            self.builder.add_text(x, area.y, &entry.value, Role::Plain, Align::Start);
            return area.width;
        }
        if has_next && entry.mark.is_none() {
            self.builder.add_text(label_end, area.y, ",", Role::Muted, Align::Start);
        }
        label_end + 1 - area.x
    }
}
