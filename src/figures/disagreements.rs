//! The table of a model's most confident disagreements with gold.

use crate::draw::measure::elide;
use crate::eval::{Cell, Example, Table, Value};
use crate::explore::{Disagreement, Progress, Report, SystemComparison, confident_disagreements};
use crate::syntax::{ROOT, Sentence};

/// Wider words than this are shortened, so that both heads of a row fit into 80 columns.
const MAX_FORM_WIDTH: usize = 14;

/// Lists the heads of which a decoder on the screen is surest, although gold has another.
pub(crate) fn disagreement_report(comparison: &SystemComparison, progress: Progress<'_>) -> anyhow::Result<Report> {
    let (source, disagreements) = confident_disagreements(comparison, progress)?;
    let columns = ["word", "sure %", "gold", "model", "sentence"];
    let mut table = Table::new("disagreements", "Most confident disagreements", columns);
    table.notes.push("The model is sure of a head that gold does not have, so gold itself may be wrong.".to_owned());
    for disagreement in &disagreements {
        if let Some(sentence) = comparison.document().sentence(disagreement.sentence) {
            table.rows.push(row(sentence, disagreement));
        }
    }
    Ok(Report { is_about_parser: true, ..Report::of_places(table, comparison.system_name(source)) })
}

fn row(sentence: Sentence<'_>, disagreement: &Disagreement) -> Vec<Cell> {
    let word = disagreement.word;
    let short_form = |word: usize| elide(sentence.form(word), MAX_FORM_WIDTH);
    let describe_arc = |head: Option<usize>, label: &str| match head {
        Some(ROOT) | None => Value::from(label),
        Some(head) => Value::Text(format!("{label} of {}", short_form(head))),
    };
    let values = [
        short_form(word).as_ref().into(),
        Value::Score(100.0 * f64::from(disagreement.confidence)),
        describe_arc(sentence.head(word), sentence.label(word)),
        describe_arc(disagreement.head, &disagreement.label),
        (sentence.index() + 1).into(),
    ];
    let words = [Some(word), sentence.head(word), disagreement.head].into_iter().flatten();
    Report::place_row(Example::new(sentence.index(), words), values)
}
