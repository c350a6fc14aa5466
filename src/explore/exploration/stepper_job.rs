//! The stepper's state, and the job that traces the decoder's run for it.

use std::time::Instant;

use crate::explain::Run;
use crate::explore::comparison::SystemComparison;
use crate::explore::jobs::{Job, Worker, receive};
use crate::explore::stepper::{Policy, Stepping};
use crate::parsers::OracleKind;

/// The stepper, which may be open or closed.
#[derive(Default)]
pub(crate) struct StepperJob {
    /// The stepper's state, while the stepper is open.
    pub(super) stepping: Option<Stepping>,
    /// The kind of oracle that the user has chosen. It is kept while the stepper is closed.
    pub(super) oracle_kind: Option<OracleKind>,
    job: Option<Job<Result<Run, String>>>,
}

impl StepperJob {
    /// Opens the stepper without tracing anything yet, or with `None` closes it.
    pub(super) fn replace(&mut self, stepping: Option<Stepping>) {
        self.stepping = stepping;
        self.job = None;
    }

    /// Traces the run that an open stepper needs on the sentence at `index`, in place of any run that is being traced.
    pub(super) fn trace(&mut self, comparison: &SystemComparison, index: usize, worker: &Worker) {
        let Some(stepping) = &self.stepping else { return };
        let request = stepping.trace_request(self.oracle_kind);
        let comparison = comparison.clone();
        self.job =
            Some(worker.start(move |reporter| reporter.send(request.run(&comparison, index, &reporter.cancelled))));
    }

    /// Whether the stepper is waiting for its run.
    pub(crate) fn is_tracing(&self) -> bool {
        self.job.is_some()
    }

    /// Who leads when the stepper opens: the oracle if the user has chosen one, and otherwise the model.
    pub(crate) fn opening_policy(&self) -> Policy {
        if self.oracle_kind.is_some() { Policy::Oracle } else { Policy::Model }
    }

    /// Waits for the run until `deadline`, and gives it to the stepper. Returns the stepper's message about it, if any.
    pub(super) fn poll(&mut self, deadline: Instant) -> Option<String> {
        let run = receive(&mut self.job, deadline).pop()?;
        self.stepping.as_mut()?.receive_run(run)
    }
}
