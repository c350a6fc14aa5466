//! The tables that `trace --learn` prints: the predictions and the updates of each epoch, and then its errors.

use super::description::describe;
use super::run::{LearningRun, Moment};
use super::weights::{tree_score, weight_text};
use crate::explain::common::table::{Column, Table, buffer_cell, stack_cell};
use crate::explain::common::text::join;
use crate::explain::common::words::WordForms;
use crate::parsers::training::predictions::{ArcWithWeights, Prediction, WeightChange};

/// The tables of a run. Steps have the numbers that they have on the screen.
pub(crate) fn tables(run: &LearningRun) -> Vec<Table> {
    let mut tables = Vec::new();
    let mut step_number = 0;
    for steps in run.steps.chunk_by(|a, b| a.epoch == b.epoch) {
        let first = &steps[0];
        let epoch = first.epoch + 1;
        let mut predictions = empty_predictions(&first.prediction).with_caption(&format!("Epoch {epoch}: predictions"));
        let mut updates = empty_updates().with_caption(&format!("Epoch {epoch}: updates"));
        for step in steps {
            step_number += 1;
            let mut row = vec![step_number.to_string(), run.sentences[step.sentence].number.to_string()];
            row.extend(prediction_cells(run.words(step), &step.prediction));
            predictions.push_row(row);
            push_updates(&mut updates, step_number, run.words(step), &step.prediction);
        }
        tables.push(predictions);
        if !updates.rows().is_empty() {
            tables.push(updates);
        }
    }
    tables.push(epoch_table(run));
    tables
}

fn empty_predictions(kind: &Prediction) -> Table {
    let mut columns = vec![Column::right("step"), Column::right("sentence")];
    columns.extend(match kind {
        Prediction::Transition(_) => vec![
            Column::left("stack"),
            Column::left("buffer"),
            Column::left("scores"),
            Column::left("predicted"),
            Column::left("gold"),
        ],
        Prediction::Tree(_) => vec![
            Column::left("predicted heads"),
            Column::right("score"),
            Column::left("gold heads"),
            Column::right("score"),
        ],
    });
    columns.push(Column::right("errors"));
    Table::new(columns)
}

fn prediction_cells(words: &WordForms, prediction: &Prediction) -> Vec<String> {
    let mut cells = match prediction {
        Prediction::Transition(choice) => {
            let stack = words.forms_of(&choice.stack);
            let scores = choice
                .candidates
                .iter()
                .map(|candidate| format!("{} {}", candidate.transition.name(), weight_text(candidate.score)));
            vec![
                stack_cell(words, &stack),
                buffer_cell(words, &choice.buffer),
                join(scores, ", "),
                choice.predicted.name().to_owned(),
                choice.gold.name().to_owned(),
            ]
        }
        Prediction::Tree(trees) => {
            let heads = |arcs: &[ArcWithWeights]| join(arcs.iter().map(|scored| scored.arc.head), " ");
            vec![
                heads(&trees.predicted),
                weight_text(tree_score(&trees.predicted)),
                heads(&trees.gold),
                weight_text(tree_score(&trees.gold)),
            ]
        }
    };
    cells.push(prediction.errors().to_string());
    cells
}

fn empty_updates() -> Table {
    Table::new(vec![
        Column::right("step"),
        Column::left("update"),
        Column::left("feature"),
        Column::right("before"),
        Column::right("after"),
    ])
}

/// Adds a row for each weight that a step changes. The weights of a transition or an arc are together.
fn push_updates(table: &mut Table, step_number: usize, words: &WordForms, prediction: &Prediction) {
    let mut groups: Vec<(String, &[WeightChange])> = Vec::new();
    match prediction {
        Prediction::Transition(choice) if choice.predicted != choice.gold => {
            for (transition, verb) in [(choice.gold, "gains"), (choice.predicted, "loses")] {
                if let Some(candidate) = choice.candidates.iter().find(|candidate| candidate.transition == transition) {
                    groups.push((format!("{} {verb}", transition.name()), &candidate.weights));
                }
            }
        }
        Prediction::Transition(_) => {}
        Prediction::Tree(trees) => {
            for (gold, predicted) in trees.wrong_heads() {
                groups.push((format!("{} gains", words.arrow(gold.arc)), &gold.weights));
                groups.push((format!("{} loses", words.arrow(predicted.arc)), &predicted.weights));
            }
        }
    }
    for (name, weights) in groups {
        for (index, weight) in weights.iter().enumerate() {
            let mut row = if index == 0 { vec![step_number.to_string(), name.clone()] } else { vec![String::new(); 2] };
            row.extend([weight.feature.clone(), weight_text(weight.before), weight_text(weight.after)]);
            table.push_row(row);
        }
    }
}

fn epoch_table(run: &LearningRun) -> Table {
    let answers = format!("{}s", run.answer_name());
    let ending = describe(run, Moment::EpochEnd(run.epochs.len() - 1));
    let columns = vec![Column::right("epoch"), Column::right("errors"), Column::right(&answers)];
    let mut table = Table::new(columns).with_caption(&ending);
    for (epoch_number, epoch) in (1..).zip(&run.epochs) {
        table.push_row([epoch_number, epoch.errors, epoch.answers].map(|count: usize| count.to_string()));
    }
    table
}
