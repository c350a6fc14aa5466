//! The screen of tables, and what its keys do.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::browser::TableBrowser;
use super::dashboard::DashboardSource;
use super::loader::{TableLoader, TableSource};
use super::suspects::SuspectSource;
use crate::explore::{Progress, Report, SystemComparison};
use crate::tui::action::Action;
use crate::tui::commands::{export, notes};
use crate::tui::component::{Component, Hint, Input, Response, Screen};
use crate::tui::context::Context;
use crate::tui::keymap::Scope;
use crate::tui::widgets::{Painter, StyledText};

/// A screen that opens at once, and shows its tables when they are ready.
pub(crate) struct TablesScreen {
    loader: TableLoader,
    browser: TableBrowser,
    /// The actions that arrived before the tables were ready.
    typed_ahead: Vec<Action>,
}

impl TablesScreen {
    pub(crate) fn of_reports(
        make: impl Fn(&SystemComparison, Progress<'_>) -> anyhow::Result<Vec<Report>> + Send + Sync + 'static,
    ) -> Self {
        Self::new(TableSource::Reports(Arc::new(make)))
    }

    pub(super) fn of_dashboard(source: DashboardSource) -> Self {
        Self::new(TableSource::Dashboard(source))
    }

    pub(crate) fn of_notes() -> Self {
        Self::new(TableSource::Notes)
    }

    pub(crate) fn of_suspects() -> Self {
        Self::new(TableSource::Suspects(SuspectSource::default()))
    }

    fn new(source: TableSource) -> Self {
        Self { loader: TableLoader::new(source), browser: TableBrowser::new(), typed_ahead: Vec::new() }
    }

    fn make_tables(&mut self, context: &mut Context) {
        self.browser.replace_pages(|earlier| self.loader.start(earlier, context));
    }

    /// Changes one of the dashboard's options with `switch`, and makes the tables again if that returns true.
    fn switch_option(&mut self, switch: fn(&mut DashboardSource, &mut Context) -> bool, context: &mut Context) {
        let TableSource::Dashboard(source) = &mut self.loader.source else {
            return context.show_message("this applies only to the dashboard and its scores");
        };
        if switch(source, context) {
            self.make_tables(context);
        }
    }

    /// Gives an action to the browser. Before there are tables, the action is kept for later.
    fn navigate(&mut self, action: Action, context: &mut Context) {
        match action {
            _ if self.browser.page().is_none() => self.typed_ahead.push(action),
            // A note is deleted by its row, so the notes keep their order.
            Action::SortRows if self.loader.lists_notes() => {}
            _ => self.browser.navigate(action, context),
        }
    }

    /// Runs the actions that arrived before the tables did, until one of them opens another screen.
    fn run_typed_ahead(&mut self, context: &mut Context) {
        let earlier_requests = context.requests.len();
        for action in std::mem::take(&mut self.typed_ahead) {
            self.browser.rearrange();
            self.navigate(action, context);
            if context.requests.len() > earlier_requests {
                break;
            }
        }
    }
}

impl Component for TablesScreen {
    fn update(&mut self, action: Action, context: &mut Context) -> Response {
        match action {
            Action::Back => return Response::Close,
            Action::Export => {
                return export::offer_table(self.browser.page().map(|page| page.report.exported_table()), context);
            }
            Action::PickTable if !self.browser.is_empty() => return Response::dialog(self.browser.table_picker()),
            Action::Row(_) | Action::Column(_) | Action::Table(_) | Action::SortRows | Action::OpenCell => {
                self.navigate(action, context);
            }
            Action::ShowTable(index) => self.browser.show_table(index),
            Action::RandomOrder => self.browser.switch_order(),
            Action::WholeCorpus => self.switch_option(DashboardSource::switch_search, context),
            Action::InEveryRun => self.switch_option(DashboardSource::switch_every_run, context),
            Action::ScoresByField => {
                let TableSource::Dashboard(source) = &self.loader.source else { return Response::Ignored };
                return source.prompt_for_field(context);
            }
            Action::DeleteNote if self.loader.lists_notes() => notes::delete(self.browser.row(), context),
            Action::NotAnError => match (&self.loader.source, self.browser.page()) {
                (TableSource::Suspects(source), Some(page)) => source.dismiss_row(page, self.browser.row(), context),
                _ => context.show_message("this table lists no suspected errors"),
            },
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn handle_input(&mut self, input: Input<'_>, context: &mut Context) -> Response {
        match input {
            Input::Click(position) => self.browser.click(position, context),
            Input::Wheel(wheel) if wheel.is_sideways => context.run(Action::Column(wheel.motion)),
            Input::Wheel(wheel) => context.run(Action::Row(wheel.motion)),
            // Pasted text is not taken as sentences to parse here.
            Input::Text(_) | Input::Edit(_) => {}
        }
        Response::Handled
    }

    fn must_wait(&self, action: Action, _context: &Context) -> bool {
        matches!(action, Action::PickTable | Action::Export | Action::NotAnError)
            && self.browser.is_empty()
            && self.loader.error().is_none()
    }

    fn sync(&mut self, context: &mut Context) -> Response {
        if self.loader.update_inputs(context) {
            self.make_tables(context);
        }
        Response::Handled
    }

    fn poll(&mut self, context: &mut Context) -> Response {
        if let Some(pages) = self.loader.poll_tables() {
            self.browser.set_pages(pages);
        }
        if self.loader.poll_suspects(context) {
            self.browser.replace_suspects(|earlier| self.loader.start(earlier, context));
        }
        if !self.browser.is_empty() {
            self.run_typed_ahead(context);
        }
        Response::Handled
    }

    fn activity(&self) -> Option<&str> {
        self.loader.activity()
    }

    fn adjust_hint(&self, hint: &mut Hint, _context: &Context) {
        let comes_first = matches!(hint.action, Action::Row(_) | Action::Column(_) | Action::OpenCell | Action::Back);
        hint.rank = if comes_first { 0 } else { 1 };
        match hint.action {
            Action::PickTable => hint.is_shown = self.browser.table_count() > 1,
            Action::DeleteNote => hint.is_shown = self.loader.lists_notes(),
            Action::NotAnError => hint.is_shown = self.loader.lists_suspects(),
            Action::SortRows => hint.is_shown = !self.loader.lists_notes(),
            Action::RandomOrder => hint.is_shown = self.browser.page().is_some_and(|page| !page.report.lists_places),
            Action::SwitchLayout => hint.is_shown = false,
            _ => {}
        }
    }

    fn arrange(&mut self, area: Rect, _context: &mut Context) {
        self.browser.arrange(area);
    }

    fn render(&self, painter: &mut Painter<'_>, context: &Context) {
        self.browser.render(self.loader.error(), painter, context);
    }
}

impl Screen for TablesScreen {
    fn scope(&self, _context: &Context) -> Scope {
        Scope::Tables
    }

    fn banners(&self, context: &Context) -> Vec<StyledText> {
        let TableSource::Dashboard(source) = &self.loader.source else { return Vec::new() };
        Vec::from_iter(source.banner(context))
    }

    fn shows_model_warning(&self) -> bool {
        false
    }
}
