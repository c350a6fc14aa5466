//! The tables of the systems' scores and errors.

use super::systems::DashboardSystems;
use crate::eval::{Scores, Table, TableShape};
use crate::explore::corpus::Report;

const CONFUSION_MATRIX_NOTE: &str = "Gold runs down the side, predicted along the top. Red is 5% of a row or more.";

/// The tables that have the systems side by side, followed by each system's own confusion matrices.
pub(super) fn reports(systems: &DashboardSystems<'_>, scores: &Scores) -> anyhow::Result<Vec<Report>> {
    let mut tables = systems.tables(1)?;
    tables.sort_by_key(|counted| (counted.systems.len() < systems.len(), counted.systems.first().copied()));
    let shared_count = tables.partition_point(|counted| counted.systems.len() == systems.len());
    let mut reports = Vec::new();
    for mut counted in tables {
        if counted.table.shape == TableShape::Matrix {
            counted.table.notes.push(CONFUSION_MATRIX_NOTE.to_owned());
        }
        reports.push(systems.report(counted.table, &counted.systems, ", "));
    }

    // The top line of the screen has the scores of one run on the whole corpus, so they need not come first.
    let has_other_scores = systems.run_count() > 1 || systems.dashboard.search.is_some();
    reports
        .insert(if has_other_scores { 0 } else { shared_count }, systems.report_of_all(score_table(systems, scores)));
    Ok(reports)
}

/// The table of all metrics. The main ones have the errors that lower them as their examples.
fn score_table(systems: &DashboardSystems<'_>, scores: &Scores) -> Table {
    let evaluation = systems.evaluation();
    let mut table = scores.table_with_examples(&evaluation.headline_errors());
    if let Some(totals) = scores.systems.first().and_then(|system| system.runs.first()) {
        table.notes.insert(0, format!("{} convention, {}.", evaluation.scoring.name(), totals.describe_coverage()));
    }
    table
}
