//! The selected sentence: its analysis, the selection within it, and the stepper that runs on it.

use std::ops::Range;
use std::time::Instant;

use super::NodeCursor;
use super::analysis_job::AnalysisJob;
use super::selection::{NodeSelector, Selection};
use super::stepper_job::StepperJob;
use crate::explore::analysis::{AlignedNode, SentenceAnalysis, find_wrong_attachment};
use crate::explore::comparison::{KnownResults, SystemComparison};
use crate::explore::jobs::{Job, Worker, receive};
use crate::explore::notes::Place;
use crate::explore::stepper::{Policy, Stepping};

/// Everything that starts again when the user selects another sentence.
pub(crate) struct SelectedSentence {
    /// The thread for work on the selected sentence. Nothing slow is queued on it.
    worker: Worker,
    pub(super) analysis_job: AnalysisJob,
    pub(super) selection: Selection,
    pub(crate) stepper: StepperJob,
    /// The search for a PP to select, which gives a sentence's index and a slot.
    attachment_search: Option<Job<(usize, usize)>>,
}

// What is selected.
impl SelectedSentence {
    /// Selects the first word of the corpus.
    pub(super) fn first(comparison: &SystemComparison) -> Self {
        let worker = Worker::new();
        let analysis_job = AnalysisJob::start(comparison, 0, KnownResults::new(), &worker);
        let selection = Selection { slot: analysis_job.analysis.slot_of(1), ..Selection::default() };
        Self { worker, analysis_job, selection, stepper: StepperJob::default(), attachment_search: None }
    }

    /// The analysis of the sentence, as far as it has come.
    pub(super) fn analysis(&self) -> &SentenceAnalysis {
        &self.analysis_job.analysis
    }

    /// The slot of the selected word, or of the selected phrase's first word.
    pub(super) fn slot(&self) -> usize {
        self.node().map_or(self.selection.slot, |node| node.span.start)
    }

    /// The sentence, with the selected word if gold has that word.
    pub(super) fn place(&self) -> Place {
        Place { sentence: self.analysis().index, word: self.analysis().gold_word(self.slot()) }
    }

    /// The selected phrase or tagged word, if phrase trees are shown.
    pub(super) fn node(&self) -> Option<&AlignedNode> {
        self.selection.node(self.analysis())
    }

    /// The spans of the phrases that are shown folded.
    pub(crate) fn folds(&self) -> Vec<Range<usize>> {
        self.selection.closed_folds(self.analysis())
    }

    /// Whether a jump is waiting for background work.
    pub(crate) fn has_pending_jump(&self) -> bool {
        self.selection.pending_jump.is_some()
    }
}

// Moving the selection.
impl SelectedSentence {
    pub(super) fn node_cursor(&mut self) -> NodeCursor<'_> {
        NodeCursor::new(&self.analysis_job.analysis, &mut self.selection)
    }

    /// Selects the word in a slot of the sentence at `index`. Both numbers are clamped to what exists.
    pub(super) fn select(&mut self, comparison: &SystemComparison, index: usize, slot: usize) {
        self.attachment_search = None;
        let index = clamped(index, comparison);
        let is_new_sentence = index != self.analysis().index;
        if is_new_sentence {
            self.selection.folds.clear();
            self.analyse(comparison, index, KnownResults::new());
        }
        self.selection.select_slot(&self.analysis_job.analysis, slot);
        if is_new_sentence && slot == 0 {
            self.selection.node = NodeSelector::Top;
        }
    }

    /// Selects a gold word, or the start of a sentence.
    pub(super) fn go_to(&mut self, comparison: &SystemComparison, place: Place) {
        self.select(comparison, place.sentence, 0);
        match place.word {
            Some(word) => self.select(comparison, place.sentence, self.analysis().slot_of(word)),
            None => self.selection.node = NodeSelector::Top,
        }
    }

    /// Starts the search for a wrongly attached PP. [`Self::poll_attachment_search`] selects what it finds.
    pub(super) fn start_attachment_search(&mut self, comparison: &SystemComparison, preferred: &str) {
        let comparison = comparison.clone();
        let preferred = preferred.to_owned();
        self.attachment_search = Some(self.worker.start(move |reporter| {
            if let Some(found) = find_wrong_attachment(&comparison, &preferred, &reporter.cancelled) {
                reporter.send(found);
            }
        }));
    }

    /// Waits for the search for a PP until `deadline`. Returns whether a PP was selected.
    pub(super) fn poll_attachment_search(&mut self, comparison: &SystemComparison, deadline: Instant) -> bool {
        let Some((index, slot)) = receive(&mut self.attachment_search, deadline).pop() else { return false };
        self.select(comparison, index, slot);
        true
    }

    /// Cancels any jump that would move the selection later.
    pub(super) fn cancel_jump(&mut self) {
        self.selection.pending_jump = None;
        self.attachment_search = None;
    }
}

// The background work on the sentence.
impl SelectedSentence {
    /// Whether a decoder's tree for the sentence is still to come.
    pub(crate) fn is_analysing(&self) -> bool {
        self.analysis_job.is_running()
    }

    /// Whether any job is running.
    pub(super) fn is_busy(&self) -> bool {
        self.is_analysing() || self.stepper.is_tracing() || self.attachment_search.is_some()
    }

    /// Analyses the sentence at `index`, without parsing what is `known`. An open stepper starts again on that sentence.
    pub(super) fn analyse(&mut self, comparison: &SystemComparison, index: usize, known: KnownResults) {
        self.analysis_job = AnalysisJob::start(comparison, index, known, &self.worker);
        let policy = self.stepper.stepping.as_ref().map(|stepping| stepping.policy);
        self.open_stepper(comparison, policy);
    }

    /// Analyses the sentence again. The same word or node stays selected.
    pub(super) fn refresh(&mut self, comparison: &SystemComparison) {
        let Place { sentence, word } = self.place();
        let node = self.selection.node.clone();
        self.analyse(comparison, sentence, KnownResults::new());
        self.select(comparison, sentence, self.analysis().slot_of(word.unwrap_or(1)));
        self.selection.node = node;
    }

    /// Selects a place, and analyses its sentence again even if it was selected already.
    pub(super) fn refresh_at(&mut self, comparison: &SystemComparison, place: Place, known: KnownResults) {
        self.selection.folds.clear();
        self.analyse(comparison, clamped(place.sentence, comparison), known);
        self.go_to(comparison, place);
        if place.word.is_none() {
            self.selection.slot = self.analysis().slot_of(1);
        }
    }

    /// Opens the stepper at the start of the sentence's run under a policy. `None` closes the stepper.
    pub(super) fn open_stepper(&mut self, comparison: &SystemComparison, policy: Option<Policy>) {
        self.attachment_search = None;
        self.stepper.replace(policy.map(Stepping::new));
        self.start_trace(comparison);
    }

    /// Traces the run that the stepper needs, if the stepper is open.
    pub(super) fn start_trace(&mut self, comparison: &SystemComparison) {
        self.stepper.trace(comparison, self.analysis_job.analysis.index, &self.worker);
    }
}

/// The index of a sentence, or that of the last sentence if the corpus is too short.
fn clamped(index: usize, comparison: &SystemComparison) -> usize {
    index.min(comparison.corpus().len().saturating_sub(1))
}
