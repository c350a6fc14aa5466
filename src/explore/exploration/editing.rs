//! The operations that change the corpus. Each one updates the selection and the background work too.

use anyhow::{Context, bail, ensure};

use super::Exploration;
use crate::explore::comparison::{KnownResults, SystemComparison};
use crate::explore::document::Revision;
use crate::explore::editing::{AbandonedJournal, CheckedEdit, HistoryEntry, KeptVersion, Operation, why_not_editable};
use crate::formats::check_format_holds;
use crate::syntax::edit::ChangeSet;
use crate::syntax::{Column, Sentence};

/// A handle with which to edit the corpus of an [`Exploration`].
pub(crate) struct Editing<'a> {
    exploration: &'a mut Exploration,
}

impl<'a> Editing<'a> {
    pub(super) fn new(exploration: &'a mut Exploration) -> Self {
        Self { exploration }
    }

    /// Edits the selected word or its sentence, and returns what was done.
    pub(crate) fn perform(self, operation: &Operation) -> anyhow::Result<CheckedEdit> {
        let target = self.exploration.target().context("The corpus has no word here.")?;
        let checked_edit = CheckedEdit::new(operation, target, self.exploration.comparison().document())?;
        self.record(&checked_edit.step)?;
        Ok(checked_edit)
    }

    /// Makes changes that were worked out for the open corpus, as one step.
    pub(crate) fn change(self, changes: ChangeSet, description: &str) -> anyhow::Result<()> {
        check_format_holds(self.exploration.comparison().files().gold(), &changes)?;
        self.record(&HistoryEntry { changes, description: description.to_owned(), word: None })
    }

    /// Makes more changes as part of the last step.
    pub(crate) fn amend(mut self, changes: ChangeSet) -> anyhow::Result<()> {
        self.check_editable()?;
        check_format_holds(self.exploration.comparison().files().gold(), &changes)?;
        let step = HistoryEntry { changes, description: String::new(), word: None };
        self.exploration.inputs.edits.amend(&step);
        self.apply(&step);
        Ok(())
    }

    /// Takes back the last step, and returns its description.
    pub(crate) fn undo(mut self) -> anyhow::Result<String> {
        self.check_editable()?;
        let inputs = &mut self.exploration.inputs;
        let step = inputs.edits.undo(inputs.comparison.corpus())?;
        self.apply(&step);
        Ok(step.description)
    }

    /// Makes again the step that was undone last, and returns its description.
    pub(crate) fn redo(mut self) -> anyhow::Result<String> {
        self.check_editable()?;
        let inputs = &mut self.exploration.inputs;
        let step = inputs.edits.redo(inputs.comparison.corpus())?;
        self.apply(&step);
        Ok(step.description)
    }

    /// Takes over the edits that an earlier run left unsaved, as one step.
    pub(crate) fn restore(mut self, journal: AbandonedJournal) -> anyhow::Result<()> {
        self.check_editable()?;
        let inputs = &mut self.exploration.inputs;
        let step = inputs.edits.restore(journal, inputs.comparison.corpus());
        self.apply(&step);
        Ok(())
    }

    /// Ends the first conflict by keeping one side.
    pub(crate) fn resolve_conflict(self, kept: KeptVersion) -> anyhow::Result<()> {
        let corpus = self.exploration.corpus();
        let Some(conflict) = self.exploration.edits().first_conflict(corpus) else { return Ok(()) };
        if kept == KeptVersion::Mine {
            let changes = conflict.changes_to_mine(corpus)?;
            self.exploration.editing().change(changes, "your version of a sentence that changed on disk")?;
        }
        self.exploration.inputs.edits.remove_first_conflict();
        Ok(())
    }

    /// Ends every conflict with the version on disk. This cannot be undone.
    pub(crate) fn discard_conflicts(self) {
        self.exploration.inputs.edits.remove_conflicts();
    }

    /// Starts to save. The outcome comes as a status message.
    pub(crate) fn save(self) {
        self.exploration.file_control().leave_typed();
        self.exploration.inputs.start_save();
        self.exploration.start_summary();
    }

    /// Takes back all unsaved edits, as one step. Conflicts stay.
    pub(crate) fn discard(mut self) {
        self.exploration.file_control().leave_typed();
        let step = self.exploration.inputs.edits.discard();
        self.apply(&step);
    }

    /// Goes on in a copy that was made of the document in the revision `copied`, at the same place.
    pub(crate) fn switch_to_copy(self, copy: SystemComparison, copied: Revision) {
        let place = self.exploration.place();
        self.exploration.inputs.switch_to_copy(copy, copied);
        self.exploration.restart_at(Some(place));
    }

    fn record(mut self, step: &HistoryEntry) -> anyhow::Result<()> {
        self.check_editable()?;
        if !step.changes.is_empty() {
            self.exploration.inputs.edits.record(step);
            self.apply(step);
        }
        Ok(())
    }

    fn check_editable(&self) -> anyhow::Result<()> {
        ensure!(self.exploration.loading().is_none(), "editing needs the whole corpus");
        match why_not_editable(self.exploration.comparison().files()) {
            Some(reason) => bail!("{reason}. Save a copy in CoNLL-U, and edit that."),
            None => Ok(()),
        }
    }

    fn apply(&mut self, step: &HistoryEntry) {
        let Some(place) = step.place() else { return };
        let old = self.exploration.comparison().document().clone();
        self.exploration.inputs.edit(&step.changes);
        let new = self.exploration.comparison().document();
        if new.base_revision() != old.base_revision() {
            return self.exploration.restart_at(Some(place));
        }
        // The other tree stays on the screen if it is still valid.
        let mut known = KnownResults::new();
        if let (Some(before), Some(after)) = (old.sentence(place.sentence), new.sentence(place.sentence))
            && place.sentence == self.exploration.analysis().index
            && is_same_to_parsers(before, after)
        {
            known = std::mem::take(&mut self.exploration.selected.analysis_job.known);
        }
        self.exploration.refresh_at(place, known);
    }
}

/// Whether two versions of a sentence agree in all that a parser may see.
fn is_same_to_parsers(before: Sentence<'_>, after: Sentence<'_>) -> bool {
    const SEEN: [Column; 6] = [Column::Form, Column::Lemma, Column::Upos, Column::Xpos, Column::Feats, Column::Misc];
    let is_same = |word: usize| SEEN.iter().all(|&column| before.field(column, word) == after.field(column, word));
    before.len() == after.len() && before.words().all(is_same) && before.text() == after.text()
}
