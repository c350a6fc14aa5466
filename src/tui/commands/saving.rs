//! Saves edits, asks before they would be left unsaved, and offers those of an earlier run.

use std::path::Path;

use super::conflicts;
use super::file_picker::expand_home;
use crate::explain::counted;
use crate::explore::editing::{save_copy, why_not_editable};
use crate::formats::Format;
use crate::tui::action::Action;
use crate::tui::component::{Dialog, Response};
use crate::tui::context::{Context, JobKind};
use crate::tui::dialogs::{Picker, Prompt, Row};

/// What becomes of unsaved edits.
#[derive(Clone, Copy)]
enum Decision {
    Save,
    Keep,
    Discard,
}

/// What becomes of the edits that an earlier run left.
#[derive(Clone, Copy)]
enum Recovery {
    Restore,
    Keep,
    Delete,
}

/// Starts to save, after the user has decided any conflicts.
pub(crate) fn save(context: &mut Context) -> Response {
    if context.exploration.edits().unsaved_count() == 0 {
        context.show_message("there is no edit to save");
    } else if let Some(picker) = conflicts::picker(context) {
        return Response::dialog(picker);
    } else {
        context.exploration.editing().save();
    }
    Response::Handled
}

/// Calls `leave`, which closes the corpus for `action`. If edits are unsaved, the user first decides about them.
pub(crate) fn leave_corpus(action: Action, leave: fn(&mut Context) -> Response, context: &mut Context) -> Response {
    let count = context.exploration.edits().unsaved_count();
    if count == 0 {
        return leave(context);
    }
    let mut rows = vec![Row::new("save", "write the edits to the file", Decision::Save)];
    if context.exploration.edits().journal_warning().is_none() {
        rows.push(Row::new("decide later", "they are offered when the file is next opened", Decision::Keep));
    }
    rows.push(Row::new("discard", "leave the file as it is", Decision::Discard));
    let title = format!("Unsaved edits in {}", counted(count, "sentence"));
    Response::dialog(Picker::of_rows(&title, rows, move |decision, context| {
        match decision {
            Decision::Save => {
                if let response @ Response::OpenDialog(_) = save(context) {
                    return response;
                }
                // The action waits for the save, and asks again if that fails.
                context.run(action);
                return Response::Close;
            }
            Decision::Keep => {}
            Decision::Discard => {
                context.exploration.editing().discard();
                context.exploration.editing().discard_conflicts();
            }
        }
        leave(context)
    }))
}

pub(crate) fn discard(context: &mut Context) {
    match context.exploration.edits().unsaved_changes().sentence_count() {
        0 => context.show_message("there is no edit to discard"),
        count => {
            context.exploration.editing().discard();
            context
                .show_message(format!("discarded the edits in {}; undo brings them back", counted(count, "sentence")));
        }
    }
}

/// The offer of the edits that an earlier run left unsaved in this corpus, if there are any.
pub(crate) fn offer_to_restore(context: &Context) -> Option<Box<dyn Dialog>> {
    if why_not_editable(context.comparison().files()).is_some() {
        return None;
    }
    let (journal, count) = context.exploration.edits().abandoned_journal(context.exploration.corpus())?;
    let rows = vec![
        Row::new("restore", "go on with them; the file changes when you save", Recovery::Restore),
        Row::new("decide later", "they are offered at the next start", Recovery::Keep),
        Row::new("discard", "delete them", Recovery::Delete),
    ];
    let sentences = counted(count, "sentence");
    let title = format!("An earlier run left unsaved edits in {sentences}");
    let mut journal = Some(journal);
    Some(Box::new(Picker::of_rows(&title, rows, move |decision, context| {
        match (decision, journal.take()) {
            (Recovery::Keep, _) | (_, None) => return Response::Close,
            (Recovery::Delete, Some(journal)) => journal.delete(),
            (Recovery::Restore, Some(journal)) => match context.exploration.editing().restore(journal) {
                Ok(()) => context.show_message(format!("restored {sentences}; {} saves", context.key(Action::Save))),
                Err(error) => context.show_error(error),
            },
        }
        // Another run may have left edits too.
        context.is_restore_due = true;
        Response::Close
    })))
}

/// Returns `None` if the corpus can be edited. Otherwise this offers to save a copy, and runs `then` on that.
pub(crate) fn make_editable(then: Action, context: &mut Context) -> Option<Response> {
    if context.exploration.corpus().has_phrases() && !context.exploration.corpus().has_heads() {
        context.show_message("only dependency trees can be edited; `arcscope convert` makes them from phrase trees");
        return Some(Response::Handled);
    }
    let reason = why_not_editable(context.comparison().files())?;
    Some(ask_for_copy(&format!("{reason}, so edit a copy in CoNLL-U"), Some(then), context))
}

/// Opens a prompt for the name of a copy in CoNLL-U. The explorer goes on in the copy, and runs `then`.
pub(crate) fn ask_for_copy(title: &str, then: Option<Action>, context: &Context) -> Response {
    let files = context.comparison().files();
    let stem = match files.typed_text() {
        Some(_) => "sentences",
        None => files.name().split(['.', ' ']).next().unwrap_or_default(),
    };
    let folder = context.settings.folder.clone().unwrap_or_default();
    let proposal = context.exploration.inputs().open_paths().suggest_path(&folder, stem, "conllu");
    let prompt =
        Prompt::new(title, move |typed, context| match start_copy(&expand_home(typed.trim()), then, context) {
            Ok(()) => Response::Close,
            Err(error) => {
                context.show_error(error);
                Response::Handled
            }
        });
    Response::dialog(prompt.with_text(&proposal.to_string_lossy()).for_saving())
}

fn start_copy(path: &Path, then: Option<Action>, context: &mut Context) -> anyhow::Result<()> {
    let is_conllu = Format::for_path(path) == Some(Format::Conllu) && path.extension().is_some_and(|it| it != "gz");
    anyhow::ensure!(is_conllu, "end the name in .conllu");
    anyhow::ensure!(!context.exploration.inputs().open_paths().would_replace(path)?, "{} exists", path.display());
    let mut message = format!("saved {}, which is now open", path.display());
    if context.exploration.edits().conflict_count() > 0 {
        message += "; your edits in conflict are kept for the original";
    }
    let copied = context.comparison().document().revision();
    let path = path.to_owned();
    context.start_job(
        JobKind::Copy,
        move |comparison, progress| save_copy(comparison, &path, progress),
        move |context, copy| {
            context.exploration.editing().switch_to_copy(copy, copied);
            context.show_message(message);
            if let Some(action) = then {
                context.run(action);
            }
        },
    );
    Ok(())
}
