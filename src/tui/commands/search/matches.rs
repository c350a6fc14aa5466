//! Moves among the matches of a search or the examples of a table's cell.

use std::sync::Arc;

use super::prompt::open_prompt;
use crate::explore::{Direction, MatchList};
use crate::tui::component::Response;
use crate::tui::context::{Context, JobKind, SystemsVersion};

/// Goes to the next or the previous match. If there are none and no search is running, this opens the search prompt.
///
/// If the user has left the sentence of a search's current match, the step counts from the selected sentence.
pub(crate) fn visit_next_match(direction: Direction, context: &mut Context) -> Response {
    let Some(matches) = context.matches() else {
        return if context.jobs.is_running(JobKind::Search) { Response::Handled } else { open_prompt(context) };
    };
    let match_list = &matches.match_list;
    let Some(current_match) = match_list.matches.get(matches.current) else {
        context.show_message("no example is left");
        return Response::Handled;
    };

    let count = match_list.matches.len();
    let before = |index: usize| (index + count - 1) % count;
    let selected = context.sentence_index();
    let has_left_match = match_list.is_search() && current_match.sentence != selected;
    let next = match (direction, has_left_match) {
        (Direction::Forward, false) => (matches.current + 1) % count,
        (Direction::Backward, false) => before(matches.current),
        (Direction::Forward, true) => match_list.first_from(selected),
        (Direction::Backward, true) => before(match_list.first_from(selected)),
    };
    match (direction, has_left_match) {
        (Direction::Forward, false) if next == 0 => context.show_message("that was the last: here is the first again"),
        (Direction::Backward, false) if next == count - 1 => {
            context.show_message("that was the first: here is the last");
        }
        _ => {}
    }
    if let Some(matches) = context.match_stack.last_mut() {
        matches.visit(next, &mut context.exploration);
    }
    Response::Handled
}

/// Finds the latest matches again in the background, if the corpus or the systems have changed since they were found.
pub(crate) fn renew_stale_matches(context: &mut Context) {
    let Some(latest) = context.match_stack.last() else { return };
    if latest.is_current(&context.exploration) || context.jobs.is_running(JobKind::Search) {
        return;
    }
    let stale = Arc::clone(&latest.match_list);
    let systems = SystemsVersion::of(&context.exploration);
    let depth = context.match_stack.len() - 1;
    context.start_job(
        JobKind::Search,
        move |comparison, progress| {
            let renewed = stale.relocated(comparison, progress);
            Ok(renewed.unwrap_or_else(|_| MatchList::of_examples(&stale.title, &[], comparison)))
        },
        move |context, match_list| {
            let selected = context.sentence_index();
            let Some(matches) = context.match_stack.get_mut(depth) else { return };
            if match_list.matches.get(matches.current).is_none_or(|found| found.sentence != selected) {
                matches.current = match_list.first_from(selected);
            }
            matches.match_list = Arc::new(match_list);
            matches.systems = systems;
        },
    );
}
