//! Makes the tables of the screen from their source, and notices when they have to be made again.

use std::sync::Arc;

use super::dashboard::DashboardSource;
use super::page::Page;
use super::suspects::SuspectSource;
use crate::explore::{Progress, Report, SystemComparison};
use crate::tui::context::{ComparisonVersion, Context, Job, take_result};

/// A function that computes tables in the background.
pub(super) type MakeReports = dyn Fn(&SystemComparison, Progress<'_>) -> anyhow::Result<Vec<Report>> + Send + Sync;

/// Where the screen gets its tables.
pub(super) enum TableSource {
    Reports(Arc<MakeReports>),
    Dashboard(DashboardSource),
    Notes,
    Suspects(SuspectSource),
}

/// Everything that the tables depend on. They are made again whenever it changes.
#[derive(PartialEq, Eq)]
struct Inputs {
    comparison: ComparisonVersion,
    /// The revision of the notes, if the table depends on them.
    notes_revision: Option<usize>,
}

/// A source of tables, with the job that makes them.
pub(super) struct TableLoader {
    pub(super) source: TableSource,
    inputs: Option<Inputs>,
    job: Option<Job<Vec<Page>>>,
    /// Why there are no tables, if making them failed.
    error: Option<String>,
}

impl TableLoader {
    pub(super) fn new(source: TableSource) -> Self {
        Self { source, inputs: None, job: None, error: None }
    }

    pub(super) fn lists_notes(&self) -> bool {
        matches!(self.source, TableSource::Notes)
    }

    pub(super) fn lists_suspects(&self) -> bool {
        matches!(self.source, TableSource::Suspects(_))
    }

    pub(super) fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// What the running job is doing, if there is one.
    pub(super) fn activity(&self) -> Option<&str> {
        match &self.source {
            TableSource::Suspects(source) => source.activity(),
            TableSource::Reports(_) | TableSource::Dashboard(_) | TableSource::Notes => {
                self.job.as_ref().map(Job::status)
            }
        }
    }

    /// Records what the tables depend on now. Returns true if that has changed since the last call.
    pub(super) fn update_inputs(&mut self, context: &Context) -> bool {
        let inputs = Some(Inputs {
            comparison: ComparisonVersion::of(&context.exploration),
            notes_revision: (self.lists_notes() || self.lists_suspects()).then_some(context.notes_revision),
        });
        let has_changed = self.inputs != inputs;
        self.inputs = inputs;
        has_changed
    }

    /// Starts to make the tables that replace `earlier`, and returns those that are ready at once.
    pub(super) fn start(&mut self, earlier: &[Page], context: &mut Context) -> Vec<Page> {
        self.error = None;
        let mut pages = Vec::new();
        match &mut self.source {
            TableSource::Suspects(source) => {
                pages.extend(source.report(context).map(Page::new));
                if let (Some(page), Some(earlier)) = (pages.first_mut(), earlier.first()) {
                    page.sort_like(earlier);
                }
            }
            TableSource::Notes => {
                if let Some(notes) = &context.notes {
                    pages.push(Page::new(Report::of_places(notes.table(), context.comparison().files().name())));
                }
            }
            TableSource::Reports(make) => {
                let make = Arc::clone(make);
                self.job = Some(start_job(move |comparison, progress| make(comparison, progress), context));
            }
            TableSource::Dashboard(source) => {
                let dashboard = source.dashboard();
                self.job =
                    Some(start_job(move |comparison, progress| dashboard.reports(comparison, progress), context));
            }
        }
        pages
    }

    /// Returns the job's tables once they are ready.
    pub(super) fn poll_tables(&mut self) -> Option<Vec<Page>> {
        let result = take_result(&mut self.job)?;
        self.record_error(result)
    }

    /// Returns true if there is a new list of suspects.
    pub(super) fn poll_suspects(&mut self, context: &mut Context) -> bool {
        let TableSource::Suspects(source) = &mut self.source else { return false };
        let result = source.poll(context);
        self.record_error(result).unwrap_or(false)
    }

    /// Returns the value of a result, or else keeps its error for the screen.
    fn record_error<T>(&mut self, result: anyhow::Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.error = Some(format!("{error:#}"));
                None
            }
        }
    }
}

fn start_job(
    make: impl FnOnce(&SystemComparison, Progress<'_>) -> anyhow::Result<Vec<Report>> + Send + 'static,
    context: &Context,
) -> Job<Vec<Page>> {
    context
        .spawn("counting", |comparison, progress| Ok(make(comparison, progress)?.into_iter().map(Page::new).collect()))
}
