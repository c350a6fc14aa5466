//! The explorer's whole state. It joins the parts, and restarts the background work that depends on a change.

use std::time::{Duration, Instant};

use super::selected_sentence::SelectedSentence;
use super::summaries::Summaries;
use super::{Editing, FileControl, JumpControl, NodeCursor, StatusMessage, StepperControl, SystemControl};
use crate::explore::analysis::{AlignedNode, SentenceAnalysis};
use crate::explore::comparison::{KnownResults, SystemComparison};
use crate::explore::corpus::CorpusSummary;
use crate::explore::editing::{EditTarget, Edits};
use crate::explore::input::{Inputs, Loading};
use crate::explore::notes::Place;
use crate::explore::stepper::Stepping;
use crate::explore::system::SystemId;
use crate::formats::ReadOptions;
use crate::syntax::{Corpus, Sentence, TreeKind};

/// Everything that the explorer knows. No method waits for background work, except [`Exploration::poll`].
pub struct Exploration {
    pub(super) inputs: Inputs,
    pub(super) selected: SelectedSentence,
    summaries: Summaries,
    /// The kind of tree of each outside parser, as it was known when the background work started.
    pub(super) outside_kinds: Vec<TreeKind>,
    pub(super) status_message: Option<StatusMessage>,
}

// Creating and reading the state.
impl Exploration {
    /// Starts on the first sentence. Files that are opened later are read with `options`.
    pub fn new(comparison: SystemComparison, options: ReadOptions) -> Self {
        Self::of_first_part(comparison, None, options)
    }

    /// Starts on the first sentence, while `loading` reads the rest of the corpus and the prediction files.
    pub fn of_first_part(comparison: SystemComparison, loading: Option<Loading>, options: ReadOptions) -> Self {
        let mut exploration = Self {
            selected: SelectedSentence::first(&comparison),
            outside_kinds: comparison.outside().tree_kinds(),
            inputs: Inputs::new(comparison, loading, options),
            summaries: Summaries::new(),
            status_message: None,
        };
        exploration.start_summary();
        exploration
    }

    /// The open files, with the jobs that read them and the watches on their paths.
    pub(crate) fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// The open files and model, and the systems that are shown.
    pub fn comparison(&self) -> &SystemComparison {
        &self.inputs.comparison
    }

    /// The gold corpus.
    pub fn corpus(&self) -> &Corpus {
        self.comparison().corpus()
    }

    /// The marks and scores of the sentences that have been analysed so far.
    pub fn corpus_summary(&self) -> Option<&CorpusSummary> {
        self.summaries.get(self.comparison())
    }

    /// The reading of the rest of the corpus, while [`Exploration::corpus`] is only its first part.
    pub fn loading(&self) -> Option<&Loading> {
        self.inputs.loading()
    }

    /// What the user has edited in the corpus, or in the one that typed text is shown in place of.
    pub(crate) fn edits(&self) -> &Edits {
        &self.inputs.edits
    }

    /// The selected sentence's folds, stepper and background work.
    pub(crate) fn selected(&self) -> &SelectedSentence {
        &self.selected
    }

    /// The selected sentence, unless the corpus is empty.
    pub fn sentence(&self) -> Option<Sentence<'_>> {
        self.comparison().document().sentence(self.analysis().index)
    }

    /// The analysis of the selected sentence, as far as it has come.
    pub fn analysis(&self) -> &SentenceAnalysis {
        self.selected.analysis()
    }

    /// The slot of the selected word, or of the selected phrase's first word.
    pub fn slot(&self) -> usize {
        self.selected.slot()
    }

    /// The selected sentence, with the selected word if gold has that word.
    pub(crate) fn place(&self) -> Place {
        self.selected.place()
    }

    /// The selected phrase or tagged word, if phrase trees are shown.
    pub fn node(&self) -> Option<&AlignedNode> {
        self.selected.node()
    }

    /// The selected word as something to edit, if the corpus has that word.
    pub(crate) fn target(&self) -> Option<EditTarget<'_>> {
        Some(EditTarget { sentence: self.sentence()?, word: self.place().word?, analysis: self.analysis() })
    }

    /// The stepper's state, while the stepper is open.
    pub fn stepping(&self) -> Option<&Stepping> {
        self.selected.stepper.stepping.as_ref()
    }
}

// Changing the state.
impl Exploration {
    /// Selects the word in a slot of the sentence at `index`. Both numbers are clamped to what exists.
    pub fn select(&mut self, index: usize, slot: usize) {
        self.selected.select(&self.inputs.comparison, index, slot);
    }

    /// Selects a gold word, or the start of a sentence.
    pub(crate) fn go_to(&mut self, place: Place) {
        self.selected.go_to(&self.inputs.comparison, place);
    }

    /// Shows one system, or two side by side, as the user's own choice.
    pub fn compare(&mut self, left: SystemId, right: Option<SystemId>) {
        self.inputs.comparison.has_chosen_decoder = true;
        self.change_view(|comparison| comparison.show(left, right));
    }

    /// Changes the user's choices in the comparison, such as the kind of tree.
    pub(crate) fn change_view(&mut self, change: impl FnOnce(&mut SystemComparison)) {
        change(&mut self.inputs.comparison);
        self.refresh();
    }

    /// A handle with which to open other files.
    pub fn file_control(&mut self) -> FileControl<'_> {
        FileControl { exploration: self }
    }

    /// A handle with which to give the systems other models, tags and overrides.
    pub(crate) fn system_control(&mut self) -> SystemControl<'_> {
        SystemControl { exploration: self }
    }

    /// A handle with which to edit the corpus.
    pub(crate) fn editing(&mut self) -> Editing<'_> {
        Editing::new(self)
    }

    /// A handle with which to jump to errors and marks.
    pub fn jump_control(&mut self) -> JumpControl<'_> {
        let Self { inputs, summaries, selected, status_message, .. } = self;
        JumpControl { comparison: &inputs.comparison, summaries, selected, status_message }
    }

    /// A handle with which to select and fold the nodes of phrase trees.
    pub(crate) fn node_cursor(&mut self) -> NodeCursor<'_> {
        self.selected.node_cursor()
    }

    /// A handle with which to open, move and close the stepper.
    pub fn stepper(&mut self) -> StepperControl<'_> {
        StepperControl { comparison: &mut self.inputs.comparison, selected: &mut self.selected }
    }
}

// Background work.
impl Exploration {
    /// What the user is waiting for, if anything.
    pub fn activity(&self) -> Option<&'static str> {
        if self.edits().is_saving() {
            Some("saving")
        } else if self.inputs.opening().is_some() {
            Some("reading")
        } else if self.selected.has_pending_jump() {
            Some("searching")
        } else if self.selected.is_busy() {
            Some("parsing")
        } else {
            None
        }
    }

    /// Whether any background work is unfinished.
    pub(crate) fn is_busy(&self) -> bool {
        self.activity().is_some() || self.summaries.is_running() || self.inputs.is_loading() || self.edits().is_busy()
    }

    /// Cancels a pending jump, or else the reading of a slow file, or else a slow parse. Returns what was cancelled.
    pub(crate) fn stop(&mut self) -> Option<&'static str> {
        if self.selected.selection.pending_jump.take().is_some() {
            Some("searching")
        } else if self.inputs.stop_slow_opening() {
            Some("reading")
        } else if self.stepping().is_none() && self.selected.analysis_job.stop_if_slow() {
            Some("parsing")
        } else {
            None
        }
    }

    /// Returns the latest status message, once.
    pub(crate) fn take_status_message(&mut self) -> Option<StatusMessage> {
        self.status_message.take()
    }

    /// Collects the results of background work, and returns whether anything changed.
    ///
    /// This waits at most `timeout` for work on the selected sentence, and does not wait for other work.
    pub(crate) fn poll(&mut self, timeout: Duration) -> bool {
        let deadline = Instant::now() + timeout;
        let old_activity = self.activity();
        let was_busy = self.is_busy();

        let mut has_changed = self.file_control().poll();
        has_changed |= self.summaries.poll(&self.inputs.comparison);
        self.jump_control().try_pending();
        has_changed |= self.selected.poll_attachment_search(&self.inputs.comparison, deadline);
        has_changed |= self.selected.analysis_job.poll(deadline);
        has_changed |= self.system_control().poll_outside();
        if let Some(note) = self.selected.stepper.poll(deadline) {
            self.status_message = Some(StatusMessage::Note(note));
        }
        has_changed || self.activity() != old_activity || self.is_busy() != was_busy
    }

    /// Starts all work anew after the comparison has been replaced, at a place or else at the start of the corpus.
    pub(super) fn restart_at(&mut self, place: Option<Place>) {
        self.summaries.clear();
        self.refresh_at(place.unwrap_or(Place { sentence: 0, word: None }), KnownResults::new());
    }

    /// Selects a place and analyses its sentence anew, and brings the summary up to date.
    pub(super) fn refresh_at(&mut self, place: Place, known: KnownResults) {
        self.selected.refresh_at(&self.inputs.comparison, place, known);
        self.start_summary();
    }

    /// Starts again the work that depends on the user's choices. The same word or node stays selected.
    pub(super) fn refresh(&mut self) {
        self.selected.refresh(&self.inputs.comparison);
        self.start_summary();
    }

    /// Starts or resumes the summary. It rests while the corpus is being read or saved, as that needs the cores.
    pub(super) fn start_summary(&mut self) {
        // The scores of the first part of a corpus would mislead, too.
        if self.loading().is_some() || self.edits().is_saving() {
            self.summaries.pause();
        } else {
            self.summaries.start(&self.inputs.comparison);
        }
    }
}
