//! Moves through some tables: which one is shown, which cell is selected, and what its examples are.

use ratatui::layout::{Position, Rect};

use super::areas::TableAreas;
use super::example_order::ExampleOrder;
use super::menu;
use super::page::{Page, TableIdentity};
use super::view::{TablesView, render_without_tables};
use super::viewport::Viewport;
use crate::explore::{MatchList, SystemId};
use crate::tui::action::{Action, Motion};
use crate::tui::component::Response;
use crate::tui::context::{Context, Examples};
use crate::tui::dialogs::{Picker, Row};
use crate::tui::widgets::Painter;

/// Some tables, and the user's place in them.
pub(super) struct TableBrowser {
    pages: Vec<Page>,
    current: usize,
    /// The table that was shown before the tables were made again.
    earlier_table: Option<TableIdentity>,
    viewport: Viewport,
    order: ExampleOrder,
    areas: TableAreas,
}

impl TableBrowser {
    pub(super) fn new() -> Self {
        Self {
            pages: Vec::new(),
            current: 0,
            earlier_table: None,
            viewport: Viewport::at_start_of(None),
            order: ExampleOrder::Corpus,
            areas: TableAreas::default(),
        }
    }

    /// The table that is shown.
    pub(super) fn page(&self) -> Option<&Page> {
        self.pages.get(self.current)
    }

    pub(super) fn table_count(&self) -> usize {
        self.pages.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    /// The row that the cursor is on.
    pub(super) fn row(&self) -> usize {
        self.viewport.cursor.row
    }

    /// Replaces the tables by what `make` makes of the old ones. The cursor stays where it is.
    pub(super) fn replace_pages(&mut self, make: impl FnOnce(&[Page]) -> Vec<Page>) {
        self.earlier_table = self.page().map(Page::identity).or(self.earlier_table.take());
        self.pages = make(&self.pages);
    }

    /// Like [`Self::replace_pages`], for a list of suspects. If the cursor has left the first row, it stays on its suspect.
    pub(super) fn replace_suspects(&mut self, make: impl FnOnce(&[Page]) -> Vec<Page>) {
        let row = self.row();
        let place = |page: &Page, row: usize| page.reason(row)?.examples.first().copied();
        let selected = self.page().and_then(|page| place(page, row));
        self.replace_pages(make);
        if row > 0
            && selected.is_some()
            && let Some(page) = self.page()
            && let Some(row) = (0..page.row_count()).find(|&row| place(page, row) == selected)
        {
            self.viewport.cursor.row = row;
        }
    }

    /// Takes new tables, and stays on the one that was shown: about the same systems if possible, or else about others.
    pub(super) fn set_pages(&mut self, pages: Vec<Page>) {
        self.pages = pages;
        let earlier = self.earlier_table.take();
        let position = |is_wanted: &dyn Fn(TableIdentity, &TableIdentity) -> bool| {
            let earlier = earlier.as_ref()?;
            self.pages.iter().position(|page| is_wanted(page.identity(), earlier))
        };
        match (position(&|new, old| new == *old), position(&|new, old| new.name == old.name)) {
            (Some(index), _) => self.current = index,
            (None, similar) => self.show_table(similar.unwrap_or(0)),
        }
    }

    pub(super) fn show_table(&mut self, index: usize) {
        self.current = index;
        self.viewport = Viewport::at_start_of(self.page());
    }

    /// Moves the cursor, turns to another table, sorts the rows or shows examples.
    pub(super) fn navigate(&mut self, action: Action, context: &mut Context) {
        let count = self.pages.len();
        let Some(page) = self.pages.get_mut(self.current) else { return };
        let cursor = &mut self.viewport.cursor;
        match action {
            Action::Row(motion) => cursor.row = motion.apply(cursor.row, page.row_count(), self.areas.visible_rows()),
            Action::Column(motion) => cursor.column = motion.apply(cursor.column, page.column_count(), 1),
            Action::Table(Motion::Next) => self.show_table((self.current + 1) % count),
            Action::Table(_) => self.show_table((self.current + count - 1) % count),
            Action::SortRows => {
                page.sort_by(cursor.column);
                cursor.row = 0;
            }
            Action::OpenCell => self.show_examples(context),
            _ => {}
        }
    }

    /// Switches between examples in the order of the corpus and in random order.
    pub(super) fn switch_order(&mut self) {
        self.order = self.order.other();
    }

    fn show_examples(&self, context: &mut Context) {
        let Some(page) = self.page() else { return };
        let Some((examples, first)) = page.examples(self.viewport.cursor, self.order) else {
            return context.show_message("this cell has no examples");
        };
        let mut title = page.caption(self.viewport.cursor);
        if !page.report.lists_places {
            title += &self.order.remark();
        }
        let match_list = MatchList::of_examples(&title, &examples, context.comparison());
        let is_shown = |pair: &[SystemId; 2]| context.comparison().shown_ids().eq(*pair);
        let pair = page.report.sides(self.viewport.cursor.column).filter(|pair| !is_shown(pair));
        context.show_examples(Examples { match_list, first, pair });
    }

    pub(super) fn table_picker(&self) -> Picker<usize> {
        let pages = self.pages.iter().enumerate();
        let rows = pages.map(|(index, page)| Row::new(&page.report.table.title, &page.report.subject, index));
        let picker = Picker::of_rows("Tables", rows.collect(), |index, context| {
            context.run(Action::ShowTable(index));
            Response::Close
        });
        picker.with_filter("").starting_on(&self.current)
    }

    /// A click selects a table in the menu, or a cell. A click on the selected cell shows its examples.
    pub(super) fn click(&mut self, position: Position, context: &mut Context) {
        let menu_area = self.areas.menu;
        if menu_area.contains(position) {
            let lines = menu::lines(&self.pages, self.current, menu_area.height.into());
            if let Some(line) = lines.get(usize::from(position.y - menu_area.y)) {
                self.show_table(line.page);
            }
        }
        match self.page().and_then(|page| self.viewport.cell_at(position, page, &self.areas)) {
            Some(cell) if cell == self.viewport.cursor => context.run(Action::OpenCell),
            Some(cell) => self.viewport.cursor = cell,
            None => {}
        }
    }

    pub(super) fn arrange(&mut self, area: Rect) {
        if let Some(last) = self.pages.len().checked_sub(1) {
            self.current = self.current.min(last);
        }
        self.areas = TableAreas::new(area, self.page(), self.pages.len());
        if let Some(page) = self.pages.get(self.current) {
            self.viewport.follow_cursor(page, &self.areas);
        }
    }

    /// Lays the tables out again, in the area that they had before.
    pub(super) fn rearrange(&mut self) {
        self.arrange(self.areas.whole);
    }

    /// Draws the tables, or without them the `error` that kept them from being made.
    pub(super) fn render(&self, error: Option<&str>, painter: &mut Painter<'_>, context: &Context) {
        if self.pages.is_empty() {
            return render_without_tables(error, &self.areas, painter);
        }
        let view = TablesView {
            pages: &self.pages,
            current: self.current,
            viewport: self.viewport,
            order: self.order,
            areas: &self.areas,
        };
        view.render(painter, context);
    }
}
