//! The charts and matrices of a search over arc scores or votes, as they are after one step.

use crate::draw::Table;
use crate::explain::graph::eisner::ChartAtStep;
use crate::explain::graph::spanning_tree::marked_matrix;
use crate::explain::graph::{GraphStep, vote_table};
use crate::explain::run::{DependencyRun, DependencyStep};
use crate::parsers::graph::FilledChart;
use crate::parsers::{RunKind, scores_of};

/// The tables for `step`, which is at `position`. A run of another kind has none.
pub(super) fn tables(run: &DependencyRun, position: usize, step: &DependencyStep<'_>) -> Vec<Table> {
    // Eisner's chart is empty at the first step, which shows the scores. After that it stays to the end.
    if RunKind::of(&run.steps) == RunKind::Eisner
        && position > 0
        && let Some(scores) = scores_of(&run.steps)
    {
        let parts = match step {
            DependencyStep::Graph(GraphStep::Eisner(step)) => step.parts().to_vec(),
            _ => Vec::new(),
        };
        let chart = FilledChart::new(scores, &run.steps);
        return ChartAtStep { words: &run.words, scores, chart, position, parts }.tables();
    }
    match step {
        DependencyStep::Graph(GraphStep::SpanningTree(step)) => vec![marked_matrix(*step)],
        DependencyStep::Graph(GraphStep::Vote(tally)) => vec![vote_table(*tally, true)],
        _ => Vec::new(),
    }
}
