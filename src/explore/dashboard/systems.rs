//! Gathers the trees of every run of the open systems, and names the systems in the tables that are made of them.

use std::sync::Arc;

use anyhow::Context;

use super::Dashboard;
use crate::eval::brackets::BracketConvention;
use crate::eval::{Breakdown, Evaluation, Predictions, Scores, Scoring, SystemRuns, SystemsTable, Table, TableShape};
use crate::explore::comparison::{SystemComparison, as_refs, corpus_predictions};
use crate::explore::corpus::{Report, ReportSystem, has_gold_dependencies};
use crate::explore::jobs::Progress;
use crate::explore::system::SystemId;
use crate::parsers::TagSource;
use crate::syntax::TreeKind;

/// The systems that a dashboard scores. Without gold trees there are none.
pub(super) struct DashboardSystems<'a> {
    pub(super) dashboard: &'a Dashboard,
    pub(super) comparison: &'a SystemComparison,
    progress: Progress<'a>,
    systems: Vec<DashboardSystem>,
}

struct DashboardSystem {
    /// The name that the runs share.
    name: String,
    /// The first run, whole.
    first_run: ReportSystem,
    /// The trees of each run, restricted to the search's matches.
    runs: Vec<Arc<Predictions>>,
}

impl<'a> DashboardSystems<'a> {
    pub(super) fn new(
        dashboard: &'a Dashboard,
        comparison: &'a SystemComparison,
        progress: Progress<'a>,
    ) -> anyhow::Result<Self> {
        let kind = comparison.tree_kinds().counted();
        let has_gold = kind == TreeKind::Phrase || has_gold_dependencies(comparison);
        let ids = if has_gold { comparison.systems().runs_by_system(kind) } else { Vec::new() };
        let slice = dashboard.slice(comparison, progress)?;

        let mut systems = Vec::new();
        for ids in &ids {
            let mut runs = corpus_predictions(comparison, ids, kind, progress)?;
            let (Some(&id), Some(first)) = (ids.first(), runs.first()) else { continue };
            let first_run = ReportSystem { id, name: first.name.clone(), predictions: Arc::clone(first) };
            if let Some(slice) = &slice {
                for run in &mut runs {
                    slice.restrict(comparison.corpus(), Arc::make_mut(run));
                }
            }
            systems.push(DashboardSystem { name: comparison.systems().name_of_runs(ids).to_owned(), first_run, runs });
        }
        Ok(Self { dashboard, comparison, progress, systems })
    }

    pub(super) fn len(&self) -> usize {
        self.systems.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.systems.is_empty()
    }

    /// The number of runs of all systems together.
    pub(super) fn run_count(&self) -> usize {
        self.systems.iter().map(|system| system.runs.len()).sum()
    }

    /// The whole first run of each system.
    pub(super) fn first_runs(&self) -> Vec<&Predictions> {
        self.systems.iter().map(|system| system.first_run.predictions.as_ref()).collect()
    }

    pub(super) fn evaluation(&self) -> Evaluation<'_> {
        let scoring = match self.comparison.tree_kinds().counted() {
            TreeKind::Dependency => Scoring::Dependencies(self.comparison.convention),
            TreeKind::Phrase => Scoring::Brackets(BracketConvention::Standard),
        };
        let systems = self.systems.iter().map(|it| SystemRuns { name: it.name.clone(), runs: as_refs(&it.runs) });
        Evaluation {
            is_slice_from_output: self.dashboard.search.as_ref().is_some_and(|search| search.reads_systems()),
            needs_every_run: self.dashboard.needs_every_run,
            cancel: Some(self.progress.cancelled),
            ..Evaluation::new(self.comparison.corpus(), scoring, systems.collect())
        }
    }

    /// Every system's scores, and its test against the first.
    pub(super) fn scores(&self) -> anyhow::Result<Scores> {
        let scores = self.evaluation().scores();
        self.progress.check()?;
        Ok(scores)
    }

    /// The table of each breakdown that reads this number of systems.
    pub(super) fn tables(&self, systems_needed: usize) -> anyhow::Result<Vec<SystemsTable>> {
        let breakdowns = Breakdown::for_kind(self.comparison.tree_kinds().counted(), systems_needed);
        self.evaluation().tables(&Vec::from_iter(breakdowns), true).context("cancelled")
    }

    /// Wraps a table that has all the systems side by side.
    pub(super) fn report_of_all(&self, table: Table) -> Report {
        self.report(table, &Vec::from_iter(0..self.len()), ", ")
    }

    /// Wraps a table about the systems with these indices. Its subject has their names, joined by `separator`.
    pub(super) fn report(&self, mut table: Table, indices: &[usize], separator: &str) -> Report {
        let short_names = self.evaluation().short_names();
        let name = |index: usize| match &self.systems[index] {
            system if indices.len() > 1 && matches!(system.first_run.id, SystemId::File(_)) => &short_names[index],
            system => &system.name,
        };
        let mut subject = indices.iter().map(|&index| name(index).as_str()).collect::<Vec<_>>().join(separator);
        let parsers =
            indices.iter().map(|&index| self.systems[index].first_run.id).filter(|id| id.underlying_parser().is_some());
        let mut tags: Vec<String> = parsers.map(|id| describe_tags(self.comparison, id)).collect();
        tags.dedup();
        if !tags.is_empty() {
            subject += &format!(" · {}", tags.join("; "));
        }
        if table.all_rows().flatten().any(|cell| cell.value.deviation().is_some()) {
            let deviation = if table.shape == TableShape::Matrix { "" } else { "; ± is the standard deviation" };
            table.notes.push(format!("Means over runs{deviation}. Examples are from run 1."));
        }
        let report_system = |&index: &usize| {
            let DashboardSystem { first_run, runs, .. } = &self.systems[index];
            let name = if runs.len() > 1 { &first_run.name } else { &short_names[index] };
            ReportSystem { name: name.clone(), ..first_run.clone() }
        };
        Report {
            systems: indices.iter().map(report_system).collect(),
            search: self.dashboard.search.as_ref().map(|search| search.text().to_owned()),
            ..Report::of(table, &subject)
        }
    }
}

/// Says which tags a system gets over the whole corpus.
fn describe_tags(comparison: &SystemComparison, id: SystemId) -> String {
    let system = comparison.system(id);
    let sentences = comparison.corpus().sentences().filter(|sentence| !sentence.is_empty());
    let total = sentences.clone().count();
    let predicted = sentences.filter(|&it| system.tags_used(it, comparison.tags) == TagSource::Predicted).count();
    if predicted == 0 {
        "given tags".to_owned()
    } else if predicted == total {
        "predicted tags".to_owned()
    } else {
        format!("given tags, {predicted} of {total} predicted")
    }
}
