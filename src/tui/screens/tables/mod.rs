//! The screen of tables: the dashboard, comparisons, counts of matches, suspected errors and the list of notes.

mod areas;
mod browser;
mod cells;
mod count_matches;
mod curves;
mod dashboard;
mod example_order;
mod field_prompt;
mod keys;
mod loader;
mod menu;
mod page;
mod preview;
mod screen;
mod suspects;
mod view;
mod viewport;

use self::count_matches::Purpose;
use self::dashboard::DashboardSource;
use self::screen::TablesScreen;
use crate::explore::{DashboardTables, Report};
use crate::tui::action::{Action, NoteTarget};
use crate::tui::commands::systems::explain_missing_systems;
use crate::tui::commands::what_if::refuses_phrases;
use crate::tui::component::{Response, ScreenDefinition};
use crate::tui::context::Context;

pub(crate) const DEFINITION: ScreenDefinition = ScreenDefinition { keys: &[keys::KEYS], open };

fn open(action: Action, context: &mut Context) -> Response {
    let screen = match action {
        Action::Dashboard => dashboard(context),
        Action::CompareSystems => comparison(context),
        Action::HeadTable => head_table(context),
        Action::Disagreements => suspected_errors(context),
        Action::Notes => notes(context),
        Action::ScoresByField => return DashboardSource::new(DashboardTables::All, context).prompt_for_field(context),
        Action::CountMatches => return count_matches::open_prompt(Purpose::Count, context),
        Action::Concordance => return count_matches::open_prompt(Purpose::Concordance, context),
        _ => return Response::Ignored,
    };
    // If there is no screen, the bottom line says why.
    screen.map_or(Response::Handled, Response::screen)
}

fn dashboard(context: &mut Context) -> Option<TablesScreen> {
    let files = context.comparison().files();
    if files.is_plain_text() && files.systems.is_empty() {
        context.show_message("plain text has no gold trees to analyse");
        return None;
    }
    Some(TablesScreen::of_dashboard(DashboardSource::new(DashboardTables::All, context)))
}

fn comparison(context: &mut Context) -> Option<TablesScreen> {
    if context.comparison().systems().len() < 2 {
        explain_missing_systems(2, context);
        return None;
    }
    Some(TablesScreen::of_dashboard(DashboardSource::new(DashboardTables::Changes, context)))
}

fn head_table(context: &mut Context) -> Option<TablesScreen> {
    if refuses_phrases(context) {
        return None;
    }
    let sentence = context.sentence_index();
    Some(TablesScreen::of_reports(move |comparison, progress| Ok(vec![Report::heads(comparison, sentence, progress)?])))
}

fn suspected_errors(context: &mut Context) -> Option<TablesScreen> {
    if refuses_phrases(context) {
        return None;
    }
    Some(TablesScreen::of_suspects())
}

fn notes(context: &mut Context) -> Option<TablesScreen> {
    if context.notes.as_ref().is_none_or(|notes| notes.all().is_empty()) {
        let bookmark = context.key(Action::Bookmark(NoteTarget::Sentence));
        let annotate = context.key(Action::Annotate(NoteTarget::Word));
        context.show_message(format!(
            "there are no notes yet: {bookmark} bookmarks a sentence, {annotate} annotates a word"
        ));
        return None;
    }
    Some(TablesScreen::of_notes())
}
