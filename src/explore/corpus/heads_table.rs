//! A table of every system's head and label for each word of one sentence.

use anyhow::Context;

use super::Report;
use crate::eval::{Example, Mark, Prediction, Table, Value};
use crate::explore::comparison::{SystemComparison, SystemRunner, usable_decoders};
use crate::explore::jobs::Progress;
use crate::syntax::Tree;

/// Runs every available system on the sentence at `index`. The table has a row for each word.
pub(super) fn heads_table(
    comparison: &SystemComparison,
    index: usize,
    progress: Progress<'_>,
) -> anyhow::Result<Table> {
    let sentence = comparison.document().sentence(index).filter(|sentence| !sentence.is_empty());
    let sentence = sentence.context("the sentence has no words")?;

    let mut systems = comparison.systems().all_runs();
    for decoder in usable_decoders(comparison) {
        if !systems.contains(&decoder) {
            systems.push(decoder);
        }
    }

    let mut runner = SystemRunner::new(comparison, Some(progress.cancelled));
    let mut predictions = Vec::new();
    for (done, &system) in systems.iter().enumerate() {
        progress.step("parsing", done, systems.len())?;
        predictions.push(runner.prediction(system, sentence));
    }

    let columns = ["word", "gold"].into_iter().chain(systems.iter().map(|&system| comparison.system_name(system)));
    let mut table = Table::new("heads", "Every system's heads", columns);
    let gold = sentence.tree();
    for word in sentence.words() {
        let mut values =
            vec![Value::Text(format!("{word} {}", sentence.form(word))), Value::Text(describe_head(&gold, word))];
        for prediction in &predictions {
            values.push(prediction.as_ref().map_or(Value::Missing, |prediction| predicted_head(prediction, word)));
        }
        table.rows.push(Report::place_row(Example::new(index, [word]), values));
    }
    Ok(table)
}

/// A system's head and label for a word, after the glyph of its error if it has one.
fn predicted_head(prediction: &Prediction, word: usize) -> Value {
    let Some(prediction) = prediction.dependencies() else { return Value::Missing };
    let glyph = Mark::of_verdict(prediction.comparison.verdict(word)).map_or(" ", Mark::glyph);
    Value::Text(format!("{glyph} {}", describe_head(&prediction.tree, word)))
}

fn describe_head(tree: &Tree, word: usize) -> String {
    match tree.head(word) {
        Some(head) => format!("{head} {}", tree.label(word)),
        None => "·".to_owned(),
    }
}
