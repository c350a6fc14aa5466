//! The scores of some systems on one treebank.

use std::sync::Arc;

use super::comparison::PairedComparison;
use super::names::short_names;
use super::totals::Totals;
use crate::eval::breakdown::HeadlineErrors;
use crate::eval::headline::Headline;
use crate::eval::significance::{Difference, seed_noise_note};
use crate::eval::table::{Cell, Table, Value};

/// The one score for which less is better. It is no percentage either, so tables of scores leave it out.
const AVERAGE_CROSSING: &str = "average_crossing";

/// One score of a system: that of its only run, or the mean over its runs.
#[derive(Clone, Debug)]
pub(crate) struct Score {
    /// The name that a report shows.
    pub(crate) name: &'static str,
    /// The key in JSON output.
    pub(crate) key: &'static str,
    headline: Option<Headline>,
    pub(crate) value: Value,
}

impl Score {
    /// Every score of some runs, in the order of a report.
    pub(crate) fn all(runs: &[Totals]) -> Vec<Self> {
        let runs: Vec<_> = runs.iter().map(Totals::named_scores).collect();
        let first = runs.first().into_iter().flatten().enumerate();
        let mean = |index: usize| Value::mean(runs.iter().map(|scores| scores[index].value.into()));
        first
            .map(|(index, score)| Self {
                name: score.name,
                key: score.key,
                headline: score.headline,
                value: mean(index),
            })
            .collect()
    }
}

/// One system's results on one treebank.
#[derive(Clone, Debug)]
pub(crate) struct SystemScores {
    pub(crate) name: String,
    /// The counts of each run.
    pub(crate) runs: Vec<Totals>,
    /// The comparison with the first system, unless this is the first or no sentence is scored for both.
    pub(crate) comparison: Option<PairedComparison>,
}

impl SystemScores {
    /// The score with a JSON key, if the convention has it.
    pub(crate) fn score(&self, key: &str) -> Option<Score> {
        Score::all(&self.runs).into_iter().find(|score| score.key == key)
    }

    /// The score with a JSON key as a cell, which is marked if it differs significantly from the first system's.
    pub(super) fn cell(&self, key: &str) -> Cell {
        let differences = self.comparison.iter().flat_map(|comparison| &comparison.differences);
        marked_cell(self.score(key).map_or(Value::Missing, |score| score.value), key, differences)
    }
}

/// A cell that is marked as significant if the test on the metric with this key says so.
pub(super) fn marked_cell<'a>(value: Value, key: &str, tests: impl IntoIterator<Item = &'a Difference>) -> Cell {
    let is_significant = tests.into_iter().any(|test| test.key == key && test.is_significant());
    Cell { is_significant, ..Cell::from(value) }
}

/// Every system's results on one treebank.
#[derive(Clone, Debug)]
pub(crate) struct Scores {
    pub(crate) systems: Vec<SystemScores>,
    /// Whether a system's output chose the words that are scored.
    pub(crate) is_slice_from_output: bool,
}

impl Scores {
    /// The name of each system in the headings of tables.
    pub(crate) fn short_names(&self) -> Vec<String> {
        short_names(self.systems.iter().map(|system| system.name.as_str()))
    }

    /// A table with a row for each metric that has a value, and a column for each system.
    pub(crate) fn table(&self) -> Table {
        self.table_with_examples(&[])
    }

    /// [`Self::table`], in which a headline score has the errors that lower it as its examples.
    /// `errors` has an entry for each system.
    pub(crate) fn table_with_examples(&self, errors: &[HeadlineErrors]) -> Table {
        let mut table = Table::new("scores", "Scores", ["metric"]);
        table.systems = self.short_names();
        table.push_measure("score", true);
        for score in self.systems.first().map(|first| Score::all(&first.runs)).unwrap_or_default() {
            let mut cells: Vec<Cell> = self.systems.iter().map(|system| system.cell(score.key)).collect();
            for (cell, errors) in cells.iter_mut().zip(errors) {
                if let Some(examples) = score.headline.and_then(|headline| errors.get(&headline)) {
                    cell.examples = Arc::clone(examples);
                }
            }
            if score.key != AVERAGE_CROSSING && cells.iter().any(|cell| cell.value != Value::Missing) {
                table.rows.push([vec![Value::from(score.name).into()], cells].concat());
            }
        }
        table.notes = test_notes(&[self], "");
        table
    }

    /// The test of each later system against the first. `names` has the heading for each system.
    pub(crate) fn test_tables(&self, names: &[String]) -> Vec<Table> {
        let systems = self.systems.iter().zip(names);
        systems.filter_map(|(system, name)| Some(system.comparison.as_ref()?.table(&names[0], name))).collect()
    }

    /// The warning that a query has chosen the words by one run's output, if it has.
    pub(crate) fn bias_note(&self) -> Option<&'static str> {
        let has_other_runs = self.systems.iter().flat_map(|system| &system.runs).count() > 1;
        (self.is_slice_from_output && has_other_runs)
            .then_some("One run's output chose these words, so the scores are no fair comparison and are not tested.")
    }
}

/// Explains the marks of significance on some treebanks, if there are tests. `correction` ends the first sentence.
pub(super) fn test_notes(treebanks: &[&Scores], correction: &str) -> Vec<String> {
    let Some(first) = treebanks.first() else { return Vec::new() };
    let comparisons = || treebanks.iter().flat_map(|scores| &scores.systems).filter_map(|it| it.comparison.as_ref());
    let Some(comparison) = comparisons().next() else {
        return first.bias_note().into_iter().map(str::to_owned).collect();
    };
    let baseline = first.short_names().swap_remove(0);
    let [unlabelled, labelled] = comparison.differences.map(|test| test.name);
    let marks =
        format!("* differs from {baseline} at p < 0.05 (paired bootstrap of {unlabelled} and {labelled}{correction}).");
    let seed_noise = comparisons().find_map(|comparison| seed_noise_note(comparison.run_counts()));
    std::iter::once(marks).chain(seed_noise.map(str::to_owned)).collect()
}
