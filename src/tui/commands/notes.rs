//! Reads and saves bookmarks and notes.

use std::io;
use std::path::Path;
use std::sync::Arc;

use crate::explore::discard;
use crate::explore::notes::{Content, Draft, NoteLocation, NoteStore, Notes, Place};
use crate::tui::action::{Action, NoteTarget};
use crate::tui::component::Response;
use crate::tui::context::{Context, JobKind, note_line, parse_note_line};
use crate::tui::dialogs::Prompt;

/// Reads the notes and finds their sentences in the background. This waits until the whole corpus has been read.
pub(crate) fn load(context: &mut Context) {
    discard(context.notes.take());
    renew(context);
}

/// Does what [`load`] does after an edit. Until that has ended, the notes stay where they were.
pub(crate) fn renew(context: &mut Context) {
    if context.is_loading() {
        return;
    }
    let mut notes = Notes::new(store(context), Arc::clone(context.comparison().files().gold()));
    context.start_job(
        JobKind::Notes,
        move |comparison, _| {
            // Saving a note needs the fingerprints, and must not keep a key waiting for them.
            comparison.corpus().fingerprints();
            let outcome = notes.refresh();
            Ok((notes, outcome))
        },
        |context, (notes, outcome)| {
            discard(context.notes.replace(notes));
            report_reading(outcome, context);
        },
    );
}

fn store(context: &Context) -> NoteStore {
    let files = context.comparison().files();
    match (files.document.path(), &context.settings.folder) {
        (path, Some(folder)) => NoteStore::with_data_folder(path.unwrap_or(Path::new("-")), Some(folder.clone())),
        (Some(path), None) => NoteStore::of_file(path),
        (None, None) => NoteStore::of_sample(files.name().trim_end_matches(".conllu")),
    }
}

/// Whether the notes of the corpus, or of one that is being opened, are still to be read.
pub(crate) fn are_pending(context: &Context) -> bool {
    context.is_loading()
        || context.jobs.is_running(JobKind::Notes)
        || context.exploration.inputs().is_opening_another_corpus()
}

/// Reads the notes again if another explorer has changed them. Returns true if it had, or if reading failed.
pub(crate) fn reload_if_changed(context: &mut Context) -> bool {
    let Some(notes) = &mut context.notes else { return false };
    let outcome = notes.refresh();
    if matches!(outcome, Ok(false)) {
        return false;
    }
    report_reading(outcome, context);
    true
}

fn report_reading(outcome: io::Result<bool>, context: &mut Context) {
    if let Some(line) = context.notes.as_ref().and_then(|notes| notes.unread_lines().first()) {
        context.show_message(format!("line {line} of the notes cannot be understood, and is left as it is"));
    }
    record_change(outcome, context);
}

/// Tells the screens that the notes may have changed, and shows the error if there was one.
/// Returns true if there was none.
fn record_change<T>(outcome: io::Result<T>, context: &mut Context) -> bool {
    context.notes_revision += 1;
    if let Err(error) = &outcome {
        context.show_error(error);
    }
    outcome.is_ok()
}

pub(crate) fn toggle_bookmark(target: NoteTarget, context: &mut Context) {
    let Some(draft) = start_draft(target, context) else { return };
    save(&draft, &Content { bookmark: !draft.seen.bookmark, ..draft.seen.clone() }, context);
}

/// Opens a prompt on the note of the selected word or sentence.
/// If saving fails, it stays open, so that no text is lost.
pub(crate) fn open_prompt(target: NoteTarget, context: &mut Context) -> Response {
    let Some(draft) = start_draft(target, context) else { return Response::Handled };
    context.pin_selection();
    let title = match target {
        NoteTarget::Word => "Note on this word: text, then any #tags",
        NoteTarget::Sentence => "Note on this sentence: text, then any #tags",
    };
    let line = note_line(&draft.seen);
    let prompt = Prompt::new(title, move |typed, context| {
        let content = Content { bookmark: draft.seen.bookmark, ..parse_note_line(typed) };
        if save(&draft, &content, context) { Response::Close } else { Response::Handled }
    });
    Response::dialog(prompt.with_text(&line).waiting_while(|_, context| are_pending(context)))
}

/// Starts a note on the selected word or sentence. If there is none, the bottom line says so.
fn start_draft(target: NoteTarget, context: &mut Context) -> Option<Draft> {
    let notes = context.notes.as_ref()?;
    let place = context.exploration.place();
    let draft = match target {
        NoteTarget::Sentence => notes.draft(Place { word: None, ..place }),
        NoteTarget::Word if place.word.is_some() => notes.draft(place),
        NoteTarget::Word => None,
    };
    if draft.is_none() {
        context.show_message("the corpus has no word here to put a note on");
    }
    draft
}

/// Saves a note and says where it went. Returns true if it was saved.
pub(super) fn save(draft: &Draft, content: &Content, context: &mut Context) -> bool {
    let Some(notes) = &mut context.notes else { return false };
    let outcome = notes.save_draft(draft, content);
    let file = notes.store().path().unwrap_or_default();
    let key = context.key(Action::Notes);
    let message = match outcome {
        Ok(NoteLocation::Orphaned) => {
            format!("that sentence is gone, so the note is kept as an orphan; {key} lists it")
        }
        Ok(NoteLocation::WordGone(_)) => {
            format!("that word is gone, so the note is kept with its sentence; {key} lists it")
        }
        _ => format!("{key} lists the notes, which are saved in {}", file.display()),
    };
    context.show_message(message);
    record_change(outcome, context)
}

/// Deletes the note with this index among all notes.
pub(crate) fn delete(index: usize, context: &mut Context) {
    let Some(notes) = &mut context.notes else { return };
    let Some(note) = notes.all().get(index).cloned() else { return };
    let outcome = notes.delete(&note);
    context.show_message(format!("deleted the note: {}", note_line(&note.content)));
    record_change(outcome, context);
}
