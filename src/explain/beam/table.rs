//! The table of every hypothesis that stays on a beam.
//!
//! A hypothesis is named by its step and a letter. The letters follow the order of the parents, so that a worksheet
//! with the same names does not give the ranks away.

use crate::explain::common::table::{Column, Table, stack_cell};
use crate::explain::common::words::WordForms;
use crate::parsers::{Hypothesis, Step};

/// This many columns, from the left, say how a hypothesis is made. The others follow from those.
pub(crate) const GIVEN_COLUMNS: usize = 4;

/// A row for each hypothesis of each beam.
pub(crate) fn hypothesis_table(words: &WordForms, steps: &[Step]) -> Table {
    let beams: Vec<&[Hypothesis]> = steps.iter().filter_map(Step::beam).collect();
    let mut columns: Vec<Column> = ["hypothesis", "extends", "transition"].map(Column::left).into();
    columns.extend(["adds", "stack", "total", "rank"].map(Column::right));
    let mut table = Table::new(columns);

    // For each beam, the names of its hypotheses by rank.
    let mut names: Vec<Vec<String>> = Vec::new();
    for (index, beam) in beams.iter().enumerate() {
        let mut rows: Vec<Row> = (0..beam.len()).map(|rank| Row::of(&beams, &names, index, rank)).collect();
        rows.sort_by(|a, b| (&a.extends, a.transition).cmp(&(&b.extends, b.transition)));

        let mut beam_names = vec![String::new(); beam.len()];
        for (place, Row { rank, extends, transition, gain }) in rows.into_iter().enumerate() {
            beam_names[rank] = format!("{}{}", index + 1, letters(place));
            let stack = words.forms_of(&beam[rank].stack);
            table.push_row([
                beam_names[rank].clone(),
                extends,
                transition.to_owned(),
                format!("{gain:.1}"),
                stack_cell(words, &stack),
                format!("{:.1}", beam[rank].score),
                (rank + 1).to_string(),
            ]);
        }
        names.push(beam_names);
    }
    table
}

/// How one hypothesis is made.
struct Row {
    rank: usize,
    /// The name of the hypothesis that it extends.
    extends: String,
    transition: &'static str,
    /// The difference between its score and its parent's.
    gain: f32,
}

impl Row {
    /// The row for one rank on the beam at `index`. `names` has the names on the earlier beams.
    fn of(beams: &[&[Hypothesis]], names: &[Vec<String>], index: usize, rank: usize) -> Self {
        let hypothesis = &beams[index][rank];
        let mut row = Self {
            rank,
            extends: "start".to_owned(),
            transition: hypothesis.transition.name(),
            gain: hypothesis.score,
        };
        if let Some(previous) = index.checked_sub(1) {
            row.extends.clone_from(&names[previous][hypothesis.parent]);
            row.gain -= beams[previous][hypothesis.parent].score;
        }
        if let Some(joined) = hypothesis.joined.and_then(|(beam, rank)| names.get(beam)?.get(rank)) {
            row.extends = format!("{}, on the stack of {joined}", row.extends);
        }
        row
    }
}

/// The letters for a place that counts from 0: a to z, and then aa, ab and so on.
fn letters(place: usize) -> String {
    let last = char::from(b'a' + (place % 26) as u8);
    if place < 26 { last.to_string() } else { format!("{}{last}", letters(place / 26 - 1)) }
}
