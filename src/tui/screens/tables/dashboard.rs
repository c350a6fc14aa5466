//! What the user has chosen for the tables of scores: the search that restricts them, and which changes count.

use super::field_prompt::FieldPrompt;
use super::screen::TablesScreen;
use crate::explore::{Dashboard, DashboardTables, SearchRequest, suggested_score_fields};
use crate::tui::action::Action;
use crate::tui::component::Response;
use crate::tui::context::Context;
use crate::tui::panes::banners::{key_advice, notice};
use crate::tui::widgets::StyledText;

/// The columns that the text of a search keeps in a narrow banner.
const MIN_SEARCH_WIDTH: usize = 12;

/// A dashboard, with the search that was open when it was opened.
#[derive(Clone)]
pub(super) struct DashboardSource {
    tables: DashboardTables,
    search: Option<SearchRequest>,
    /// Whether the user has asked for the whole corpus in spite of the search.
    ignores_search: bool,
    needs_every_run: bool,
}

impl DashboardSource {
    /// Tables that are restricted to the latest search, if one is open.
    pub(super) fn new(tables: DashboardTables, context: &Context) -> Self {
        let search = context.match_stack.iter().rev().find_map(|matches| matches.match_list.request());
        Self { tables, search: search.cloned(), ignores_search: false, needs_every_run: false }
    }

    pub(super) fn dashboard(&self) -> Dashboard {
        let search = if self.ignores_search { None } else { self.search.clone() };
        Dashboard { tables: self.tables.clone(), search, needs_every_run: self.needs_every_run }
    }

    /// Switches between the search's matches and the whole corpus. Returns true if the tables have to be made again.
    pub(super) fn switch_search(&mut self, context: &mut Context) -> bool {
        if self.search.is_none() {
            context.show_message("no search is open: search first, and the tables will count only its matches");
            return false;
        }
        self.ignores_search = !self.ignores_search;
        true
    }

    /// Switches between all changes and those that hold in every run. Returns true if the tables have to be made again.
    pub(super) fn switch_every_run(&mut self, context: &mut Context) -> bool {
        let comparison = context.comparison();
        let systems = comparison.systems().runs_by_system(comparison.tree_kinds().counted());
        if !systems.first_chunk::<2>().is_some_and(|pair| pair.iter().any(|runs| runs.len() > 1)) {
            context.show_message("this takes two systems with runs: open files that share a name, as NAME=FILE");
            return false;
        }
        self.needs_every_run = !self.needs_every_run;
        context.show_message(if self.needs_every_run {
            "fixed and broken now count only what holds in every run"
        } else {
            "fixed and broken now count every change"
        });
        true
    }

    /// The line that says whether the search restricts the tables, and how to change that.
    pub(super) fn banner(&self, context: &Context) -> Option<StyledText> {
        let search = self.search.as_ref()?;
        let (text, label) = if self.ignores_search {
            ("the tables ignore the search ", "only its matches")
        } else {
            ("the tables count only the matches of ", "whole corpus")
        };
        let advice = key_advice(Action::WholeCorpus, label, context);
        let room = usize::from(context.window.width).saturating_sub(advice.width() + 2);
        Some(notice(text).plain(search.text()).elided(room.max(MIN_SEARCH_WIDTH)).and(advice))
    }

    /// Asks for a field, and then opens the scores for each of its values, with the same restriction as these tables.
    pub(super) fn prompt_for_field(&self, context: &mut Context) -> Response {
        let comparison = context.comparison();
        if comparison.files().is_plain_text()
            || comparison.systems().ids_for(comparison.tree_kinds().counted()).is_empty()
        {
            context.show_message("scores need gold trees, and a decoder or a prediction file");
            return Response::Handled;
        }
        let source = self.clone();
        let suggestions = FieldPrompt::suggestions(suggested_score_fields(comparison));
        Response::dialog(FieldPrompt::new("Scores by: choose, or type a field", suggestions, move |text, _| {
            let tables = DashboardTables::ByField(text.trim().to_owned());
            Ok(TablesScreen::of_dashboard(Self { tables, ..source.clone() }))
        }))
    }
}
