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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::eval::Table;
    use crate::explore::comparison::SystemComparison;
    use crate::explore::dashboard::{Dashboard, DashboardTables};
    use crate::explore::document::Files;
    use crate::explore::jobs::Job;
    use crate::formats::Treebank;
    use crate::model::Model;

    fn scores_of(gold: &str, predicted: &str) -> Table {
        let files = Files::new(Treebank::from_text("gold", gold)).with_system(Treebank::from_text("system", predicted));
        let comparison = SystemComparison::new(files, Arc::new(Model::bundled().unwrap())).unwrap();
        let dashboard = Dashboard { tables: DashboardTables::All, search: None, needs_every_run: false };
        let reports = Job::start("counting", move |progress| dashboard.reports(&comparison, progress)).wait().unwrap();
        reports.into_iter().map(|report| report.table).find(|table| table.name == "scores").unwrap()
    }

    fn example_count(table: &Table, metric: &str) -> usize {
        table.cell(metric, "score").unwrap().examples.len()
    }

    #[test]
    fn attachment_scores_have_their_errors_as_examples() {
        let sentence = |head: usize, label: &str| {
            format!(
                "1\tOld\t_\tADJ\t_\t_\t{head}\tamod\t_\t_\n2\towls\t_\tNOUN\t_\t_\t3\t{label}\t_\t_\n\
                 3\thoot\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
            )
        };
        let table = scores_of(&sentence(2, "nsubj"), &sentence(3, "obj"));
        assert_eq!(["UAS", "LAS", "Root accuracy"].map(|metric| example_count(&table, metric)), [1, 2, 0]);
    }

    #[test]
    fn bracket_scores_have_their_errors_as_examples() {
        let table = scores_of(
            "(S (NP (JJ Old) (NNS owls)) (VP (VBP hoot) (ADVP (RB often))))",
            "(S (JJ Old) (VP (NNS owls) (VBP hoot)) (ADVP (RB often)))",
        );
        let metrics = ["Precision", "Recall", "F1", "Unlabelled F1"];
        assert_eq!(metrics.map(|metric| example_count(&table, metric)), [1, 2, 3, 0]);
    }
}
