//! Slow work with one result, on a thread of its own. Dropping an [`Errand`] cancels it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::jobs::{Job, Worker, collect};

/// The waiting end.
pub struct Errand<T> {
    job: Option<Job<Report<T>>>,
    status: String,
}

enum Report<T> {
    Status(String),
    Done(anyhow::Result<T>),
}

/// The working end, which says how far it is and hears when to stop.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    tell: &'a (dyn Fn(String) + Sync),
    /// Set once nobody wants the result.
    pub cancelled: &'a AtomicBool,
}

impl<T: Send + 'static> Errand<T> {
    /// Starts `work`, which is called `status` until it says otherwise.
    pub fn start(status: &str, work: impl FnOnce(Progress<'_>) -> anyhow::Result<T> + Send + 'static) -> Self {
        let job = Worker::new().start(move |reporter| {
            let tell = |status: String| reporter.send(Report::Status(status));
            reporter.send(Report::Done(work(Progress { tell: &tell, cancelled: &reporter.cancelled })));
        });
        Self { job: Some(job), status: status.to_owned() }
    }

    /// What it is doing.
    pub fn status(&self) -> &str {
        &self.status
    }

    /// Its result, once.
    pub fn poll(&mut self) -> Option<anyhow::Result<T>> {
        for report in collect(&mut self.job, Instant::now()) {
            match report {
                Report::Status(status) => self.status = status,
                Report::Done(result) => return Some(result),
            }
        }
        self.job.is_none().then(|| Err(anyhow::anyhow!("{} stopped short", self.status)))
    }
}

impl Progress<'_> {
    /// Fails if the work is to stop.
    pub fn check(self) -> anyhow::Result<()> {
        anyhow::ensure!(!self.cancelled.load(Ordering::Relaxed), "cancelled");
        Ok(())
    }

    /// Reports that `done` of `total` steps are behind, once for each percent, and fails if the work is to stop.
    pub fn step(self, doing: &str, done: usize, total: usize) -> anyhow::Result<()> {
        if done.is_multiple_of((total / 100).max(1)) {
            (self.tell)(format!("{doing} {}%", 100 * done / total.max(1)));
        }
        self.check()
    }
}
