//! The actions that work on several screens, such as search and export. They get whatever a screen ignores.

mod annotation;
mod columns;
mod conflicts;
mod corpus_tracker;
mod enhanced_graph;
pub(crate) mod export;
mod file_picker;
mod go_to;
mod help;
mod hints;
mod keys;
mod languages;
pub(crate) mod notes;
pub(crate) mod order;
mod problems;
pub(crate) mod saving;
pub(crate) mod scorers;
pub(crate) mod search;
pub(crate) mod suspects;
pub(crate) mod systems;
mod typing;
mod waiting;
pub(crate) mod what_if;

pub(crate) use self::corpus_tracker::{CorpusChange, CorpusTracker};
use self::file_picker::{FileKind, FilePicker};
pub(crate) use self::keys::KEYS;
use crate::draw::Layout;
use crate::eval::Mark;
use crate::explore::{Filter, Sort, Target};
use crate::tui::action::Action;
use crate::tui::component::{Component, Hint, Input, Response};
use crate::tui::context::{Context, Effect};

/// The component at the bottom of the stack. Its state is all in the context.
pub(crate) struct Commands;

impl Component for Commands {
    fn update(&mut self, action: Action, context: &mut Context) -> Response {
        match action {
            Action::Search => return search::open_prompt(context),
            Action::Match(direction) => return search::visit_next_match(direction, context),
            Action::GoTo => return Response::dialog(go_to::prompt()),
            Action::PickOrder => return Response::dialog(order::picker(context)),
            Action::TypeText => return Response::dialog(typing::SentencePrompt::on_last_text(context)),
            Action::PickSource(side) => return Response::dialog(systems::source_picker(side, context)),
            Action::PickColumns => return columns::open_picker(context),
            Action::PickTags => return Response::dialog(systems::tag_source_picker(context)),
            Action::PickCorpus => {
                return saving::leave_corpus(action, |_| Response::dialog(FilePicker::new(FileKind::Corpus)), context);
            }
            Action::Quit => return saving::leave_corpus(action, quit, context),
            Action::Save => return saving::save(context),
            Action::SaveCopy => return saving::ask_for_copy("Save a copy in CoNLL-U, and go on in it", None, context),
            Action::RestoreEdits => match saving::offer_to_restore(context) {
                Some(offer) => return Response::OpenDialog(offer),
                None => context.show_message("no earlier run has left unsaved edits in this corpus"),
            },
            Action::PickPredictionFile => return Response::dialog(FilePicker::new(FileKind::Predictions)),
            Action::PickModel => return Response::dialog(FilePicker::for_models(context)),
            Action::PickLanguage => return languages::pick_or_stop(context),
            Action::Problems => return problems::open(context),
            Action::Export => return export::offer_drawing_and_matches(export::figure_on_canvas, context),
            Action::Annotate(target) => return notes::open_prompt(target, context),
            Action::EnhancedGraph => return Response::dialog(enhanced_graph::page(context)),
            Action::Help => return Response::dialog(help::page(context)),
            Action::Palette => return Response::dialog(help::palette(context)),

            Action::Sentence(motion) => context.sentence_list.move_selection(motion, &mut context.exploration),
            Action::Seek(target, direction) => {
                let target = target_in_shown_trees(target, context);
                context.exploration.jump_control().select_next(target, direction, false);
            }
            Action::WorstFirst => order::apply(Sort::Worst, Filter::All, context),
            Action::SwitchScorer => scorers::switch(context),
            Action::CompareScorers => scorers::compare(context),
            Action::RerunParsers => systems::rerun_outside_parsers(context),
            Action::Retrain => annotation::retrain(context),
            Action::LeastCertain => annotation::go_to_least_certain(context),
            Action::CrossValidate => systems::toggle_cross_validation(context),
            Action::Bookmark(target) => notes::toggle_bookmark(target, context),
            Action::NotAnError => suspects::dismiss_selected(context),
            Action::OpenEditor => open_editor(context),
            Action::Scroll { across, down } => context.canvas.scroll_by(across, down),
            Action::SwitchLayout => {
                let is_line = context.canvas.scene.layout == Layout::Line;
                context.settings.layout = Some(if is_line { Layout::Rows } else { Layout::Line });
            }
            Action::DismissWarning => dismiss_warning(context),
            Action::TogglePresentation => context.settings.is_presenting = !context.settings.is_presenting,
            Action::TourPage(_) => context.show_message("`arcscope tour` starts the guided tour"),
            Action::DiscardEdits => saving::discard(context),
            Action::CompareWithSaved => systems::compare_with_saved(context),
            Action::Suspend => context.effect = Some(Effect::Suspend),
            Action::Redraw => context.effect = Some(Effect::Redraw),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    /// Takes text that is pasted outside any prompt as sentences to parse.
    fn handle_input(&mut self, input: Input<'_>, context: &mut Context) -> Response {
        let Input::Text(_) = input else { return Response::Ignored };
        let mut prompt = typing::SentencePrompt::new("");
        prompt.handle_input(input, context);
        Response::dialog(prompt)
    }

    fn must_wait(&self, action: Action, context: &Context) -> bool {
        waiting::must_wait(action, context)
    }

    fn sync(&mut self, context: &mut Context) -> Response {
        search::renew_stale_matches(context);
        order::renew_stale_order(context);
        Response::Handled
    }

    fn adjust_hint(&self, hint: &mut Hint, context: &Context) {
        hints::adjust(hint, context);
    }
}

/// The key for non-projective arcs finds crossing brackets while phrase trees are shown.
pub(crate) fn target_in_shown_trees(target: Target, context: &Context) -> Target {
    match target {
        Target::Mark(Mark::NonProjective) if context.comparison().shows_phrases() => Target::Mark(Mark::Crossing),
        _ => target,
    }
}

fn quit(context: &mut Context) -> Response {
    context.effect = Some(Effect::Quit);
    Response::Handled
}

fn dismiss_warning(context: &mut Context) {
    if !context.dismissed_warnings.dismiss_first() {
        context.show_message("there is no warning to dismiss");
    }
}

/// Asks for the editor at the selected word's line, or at the error in a broken sentence.
fn open_editor(context: &mut Context) {
    let files = context.comparison().files();
    let place = context.exploration.place();
    let Some(path) = files.gold_on_disk(place.sentence) else {
        return context.show_message("this corpus is not a file on disk, so it cannot be edited");
    };
    if context.exploration.edits().unsaved_count() > 0 {
        return context
            .show_message(format!("an editor would not see your edits; {} saves them", context.key(Action::Save)));
    }
    let line = match (files.gold().error_in(place.sentence), context.exploration.sentence()) {
        (Some(error), _) => error.line,
        (None, Some(sentence)) => place.word.map_or(sentence.line(), |word| sentence.line_of(word)),
        (None, None) => 1,
    };
    context.effect = Some(Effect::Edit(path.to_owned(), line));
}
