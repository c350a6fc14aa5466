//! Keeps a corpus summary for each choice of systems, and computes the one that is shown.

use std::collections::HashMap;
use std::time::Instant;

use crate::explore::comparison::SystemComparison;
use crate::explore::corpus::{BatchSummary, CorpusSummary};
use crate::explore::jobs::{Job, Worker, discard, receive};
use crate::explore::navigation::{CircularSearch, Found, Target};
use crate::explore::system::SystemId;
use crate::parsers::TagSource;
use crate::syntax::TreeKind;

/// Every summary of the open files so far, finished or not, so that returning to a decoder costs nothing.
pub(super) struct Summaries {
    by_choices: HashMap<Choices, CorpusSummary>,
    /// A thread apart from that of the selected sentence, which therefore never waits for a summary.
    worker: Worker,
    /// The job that extends the summary for the current choices.
    job: Option<Job<Vec<BatchSummary>>>,
}

/// The user's choices on which a summary depends.
#[derive(PartialEq, Eq, Hash)]
struct Choices {
    left: SystemId,
    right: Option<SystemId>,
    tags: TagSource,
    kind: TreeKind,
}

impl Choices {
    fn of(comparison: &SystemComparison) -> Self {
        Self {
            left: comparison.left,
            right: comparison.right,
            tags: comparison.tags,
            kind: comparison.tree_kinds().shown(),
        }
    }
}

impl Summaries {
    pub(crate) fn new() -> Self {
        Self { by_choices: HashMap::new(), worker: Worker::new(), job: None }
    }

    pub(crate) fn get(&self, comparison: &SystemComparison) -> Option<&CorpusSummary> {
        self.by_choices.get(&Choices::of(comparison))
    }

    pub(crate) fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Cancels the job. The next start goes on from where it was.
    pub(crate) fn pause(&mut self) {
        self.job = None;
    }

    /// Cancels the job, and forgets all summaries.
    pub(crate) fn clear(&mut self) {
        self.job = None;
        discard(std::mem::take(&mut self.by_choices));
    }

    /// Starts or resumes the summary of a comparison, in place of the one that is being computed.
    pub(crate) fn start(&mut self, comparison: &SystemComparison) {
        let task = self.entry(comparison).task(comparison.document());
        let comparison = comparison.clone();
        self.job = Some(self.worker.start(move |reporter| task.run(&comparison, reporter)));
    }

    /// Adds what the job has finished to the comparison's summary, without waiting. Returns whether there was anything.
    pub(crate) fn poll(&mut self, comparison: &SystemComparison) -> bool {
        let batches = receive(&mut self.job, Instant::now());
        let has_changed = !batches.is_empty();
        self.entry(comparison).add(batches.into_iter().flatten());
        has_changed
    }

    fn entry(&mut self, comparison: &SystemComparison) -> &mut CorpusSummary {
        let entry = self.by_choices.entry(Choices::of(comparison));
        entry.or_insert_with_key(|choices| CorpusSummary::new(choices.kind, comparison.document()))
    }

    /// Looks for the next target among the sentences that have been summarised.
    pub(crate) fn find(&self, comparison: &SystemComparison, target: Target, search: CircularSearch) -> Found {
        let summary = self.get(comparison);
        search.run(comparison.corpus().len(), |index| {
            let marks = summary?.current_sentence(index)?.marks.iter();
            Some(marks.filter(|&&(_, mark)| target.includes(mark)).map(|&(slot, _)| slot as usize).collect())
        })
    }
}
