//! The operations that open other files, and what follows when a file has been read or saved.

use std::path::PathBuf;

use super::{Exploration, StatusMessage};
use crate::explore::comparison::SystemComparison;
use crate::explore::document::Watch;
use crate::explore::input::{FileEvent, LoadEvent, ModelFile, OpenRequest};
use crate::explore::notes::Place;

/// A handle on the open files of an [`Exploration`].
pub struct FileControl<'a> {
    pub(super) exploration: &'a mut Exploration,
}

impl FileControl<'_> {
    /// Reads a file in the background. If that fails, everything stays as it is.
    pub(crate) fn open(self, opening: OpenRequest) {
        let mut old = self.exploration.comparison().clone();
        // Whoever types a sentence in the stepper wants to see it parsed by the same algorithm.
        old.has_chosen_decoder |= self.exploration.stepping().is_some() && matches!(opening, OpenRequest::Typed(_));
        self.exploration.inputs.open_after(old, opening);
    }

    /// Reads the model or grammar again whenever this file changes.
    pub fn watch_model(self, file: ModelFile) {
        self.exploration.inputs.watch_model(file);
    }

    /// Reads the files again if they have changed, without waiting to see whether they go on changing.
    pub(crate) fn reload_if_changed(self) {
        self.exploration.inputs.reload_if(Watch::check_now);
    }

    /// Returns from typed text to the corpus that was open before, and to the place that was selected in it.
    pub(crate) fn leave_typed(self) {
        if let Some(place) = self.exploration.inputs.resume_suspended() {
            self.exploration.restart_at(Some(place));
        }
    }

    /// Switches to another comparison, at a place in its corpus or else at the start.
    pub(crate) fn replace_comparison(self, comparison: SystemComparison, place: Option<Place>) {
        self.exploration.inputs.replace(comparison, None);
        self.exploration.restart_at(place);
    }

    /// Keeps the journals of unsaved edits in a folder other than the user's data folder. Call this before any edit.
    pub(crate) fn keep_journals_in(self, folder: PathBuf) {
        self.exploration.inputs.keep_journals_in(folder);
    }

    /// Checks on all reading and saving, without waiting. Returns whether anything changed.
    pub(super) fn poll(mut self) -> bool {
        let mut has_changed = self.poll_loading();
        has_changed |= self.poll_save();
        has_changed |= self.poll_files();
        has_changed
    }

    fn poll_loading(&mut self) -> bool {
        let Some(event) = self.exploration.inputs.poll_loading() else { return false };
        match event {
            LoadEvent::Progress => {}
            LoadEvent::Finished { affects_trees: true } => self.exploration.refresh(),
            LoadEvent::Finished { affects_trees: false } => self.exploration.start_summary(),
        }
        true
    }

    fn poll_save(&mut self) -> bool {
        let Some(outcome) = self.exploration.inputs.poll_save() else { return false };
        self.exploration.status_message = Some(outcome.map_or_else(StatusMessage::Failure, StatusMessage::Note));
        self.exploration.start_summary();
        true
    }

    fn poll_files(&mut self) -> bool {
        let selected = self.exploration.place();
        let Some(event) = self.exploration.inputs.poll_files(selected) else { return false };
        match event {
            FileEvent::Warnings => {}
            FileEvent::Failed(error) => self.exploration.status_message = Some(StatusMessage::Failure(error)),
            FileEvent::Replaced { place, note } => {
                if let Some(note) = note {
                    self.exploration.status_message = Some(StatusMessage::Note(note));
                }
                self.exploration.restart_at(place);
            }
        }
        true
    }
}
