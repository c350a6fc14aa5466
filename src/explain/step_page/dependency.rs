//! The page for a step that builds dependencies.

use super::{graph, push_parser_name, push_tree_so_far};
use crate::draw::{Column, Page, Scene, Table};
use crate::explain::common::words::WordForms;
use crate::explain::run::figures::dependency_figure;
use crate::explain::run::{DependencyRun, DependencyStep};
use crate::parsers::Hypothesis;

/// Adds the step at `position`. `configuration` is the drawing of its stack and buffer, if it has those.
pub(super) fn fill(page: &mut Page, run: &DependencyRun, position: usize, configuration: Option<Scene>) {
    let step = DependencyStep::at(run, position);
    page.push_paragraph(&step.describe(run).unstyled());
    if let Some(scene) = configuration {
        page.push_drawing(scene);
    }
    if let DependencyStep::Beam(hypotheses) = step {
        page.push_table(beam_table(&run.words, hypotheses));
    }
    page.push_tables(graph::tables(run, position, &step));
    push_tree_so_far(page, dependency_figure(run, position, &step).figure);
    push_parser_name(page, run.parser());
}

fn beam_table(words: &WordForms, hypotheses: &[Hypothesis]) -> Table {
    let mut columns = vec![Column::right("rank"), Column::right("score"), Column::right("parent")];
    columns.extend(["transition", "stack"].map(Column::left));
    let mut table = Table::new(columns);
    for (rank, hypothesis) in hypotheses.iter().enumerate() {
        table.push_row([
            (rank + 1).to_string(),
            format!("{:.1}", hypothesis.score),
            (hypothesis.parent + 1).to_string(),
            hypothesis.transition.name().to_owned(),
            words.joined(&hypothesis.stack, " "),
        ]);
    }
    table
}
