//! Jumps to the next error or mark. A jump waits until background work has found where that is.

use super::StatusMessage;
use super::selected_sentence::SelectedSentence;
use super::selection::PendingJump;
use super::summaries::Summaries;
use crate::explore::comparison::SystemComparison;
use crate::explore::navigation::{CircularSearch, Direction, Found, Target};

/// A handle with which to start and cancel jumps.
pub struct JumpControl<'a> {
    pub(super) comparison: &'a SystemComparison,
    pub(super) summaries: &'a Summaries,
    pub(super) selected: &'a mut SelectedSentence,
    pub(super) status_message: &'a mut Option<StatusMessage>,
}

impl JumpControl<'_> {
    /// Selects the first ambiguous PP that is attached wrongly, if possible in a sentence with the word `preferred`.
    ///
    /// The PP is looked for in the background, and is not selected if the user has moved meanwhile.
    pub fn select_wrong_attachment(self, preferred: &str) {
        self.selected.start_attachment_search(self.comparison, preferred);
    }

    /// Jumps to the next error or mark, as soon as it is known. With `leave_sentence`, it is in another sentence.
    pub(crate) fn select_next(self, target: Target, direction: Direction, leave_sentence: bool) {
        self.selected.cancel_jump();
        let analysis = self.selected.analysis();
        let jump = if !leave_sentence && analysis.phrases().is_some() {
            PendingJump::AmongNodes(target, direction)
        } else {
            let beyond = if leave_sentence { None } else { Some(self.selected.selection.slot) };
            PendingJump::InCorpus(target, CircularSearch { direction, index: analysis.index, beyond })
        };
        self.selected.selection.pending_jump = Some(jump);
        self.try_pending();
    }

    /// Cancels any jump that would move the selection later.
    pub(crate) fn cancel(self) {
        self.selected.cancel_jump();
    }

    /// Makes the pending jump, if there is one and its end is known by now.
    pub(super) fn try_pending(self) {
        match self.selected.selection.pending_jump {
            Some(PendingJump::AmongNodes(target, direction)) if !self.selected.is_analysing() => {
                if !self.selected.node_cursor().select_next(target, direction) {
                    self.select_next(target, direction, true);
                }
            }
            Some(PendingJump::InCorpus(target, search)) => self.try_in_corpus(target, search),
            Some(PendingJump::AmongNodes(..)) | None => {}
        }
    }

    fn try_in_corpus(self, target: Target, search: CircularSearch) {
        match self.summaries.find(self.comparison, target, search) {
            Found::At { index, slot, wrapped } => {
                self.selected.select(self.comparison, index, slot);
                if self.selected.analysis().phrases().is_some() {
                    self.selected.node_cursor().select_marked(target, search.direction);
                }
                *self.status_message =
                    wrapped.then(|| StatusMessage::Note(format!("went round the corpus for this {}", target.name())));
            }
            Found::Nowhere => {
                self.selected.cancel_jump();
                *self.status_message = Some(StatusMessage::Note(format!("no {} in this corpus", target.name())));
            }
            Found::NotYet => {}
        }
    }
}
