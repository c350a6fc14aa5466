//! Lays out bins as a confusion matrix. Rows and columns have the same order, so the diagonal holds the agreements.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::column::sorted;
use crate::eval::breakdown::bins::{Bin, Bins};
use crate::eval::table::{Cell, Table, TableShape};

/// At most this many labels have a row and a column of their own.
const MAX_LABELS: usize = 100;

/// The name of the row and the column that all rarer labels share.
const OTHER: &str = "(other)";

/// How often a label occurs on each side. Labels sort by their gold count first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct LabelCounts {
    gold: usize,
    predicted: usize,
}

/// Fills a table from the bins of one system's runs. Their rows are named for gold labels, and their bins for
/// predicted labels.
pub(super) fn fill(table: &mut Table, runs: &[&Bins]) {
    let labels = labels_by_frequency(runs);
    let grids: Vec<Vec<Vec<Bin>>> = runs.iter().map(|bins| grid(bins, &labels)).collect();
    let cell = |bin: &Bin| Cell::new(bin.count, sorted(bin.examples.clone()));

    table.shape = TableShape::Matrix;
    table.columns.extend(labels.iter().map(|&label| label.to_owned()));
    for (row, &label) in labels.iter().enumerate() {
        let first_run = grids.first().into_iter().flat_map(|grid| &grid[row]);
        let mut cells = vec![Cell::new(label, sorted(first_run.flat_map(|bin| &bin.examples).copied().collect()))];
        cells.extend((0..labels.len()).map(|column| Cell::mean(grids.iter().map(|grid| cell(&grid[row][column])))));
        table.rows.push(cells);
    }
}

/// The bins of one run, by the indices of their gold and predicted labels among `labels`.
fn grid(bins: &Bins, labels: &[&str]) -> Vec<Vec<Bin>> {
    let index_of = |label: &str| labels.iter().position(|&known| known == label).unwrap_or(MAX_LABELS);
    let mut grid = vec![vec![Bin::default(); labels.len()]; labels.len()];
    for (gold, row) in bins.rows() {
        for (predicted, bin) in row.bins() {
            grid[index_of(gold)][index_of(predicted)].append(bin);
        }
    }
    grid
}

/// The labels of the rows and columns, commonest first. [`OTHER`] stands for all beyond [`MAX_LABELS`].
fn labels_by_frequency<'a>(runs: &[&'a Bins]) -> Vec<&'a str> {
    let mut counts = HashMap::<&str, LabelCounts>::new();
    for (gold, row) in runs.iter().flat_map(|bins| bins.rows()) {
        for (predicted, bin) in row.bins() {
            counts.entry(gold).or_default().gold += bin.count;
            counts.entry(predicted).or_default().predicted += bin.count;
        }
    }

    let mut labels: Vec<&str> = counts.keys().copied().collect();
    labels.sort_by_key(|&label| (Reverse(counts[label]), label));
    if labels.len() > MAX_LABELS {
        labels.truncate(MAX_LABELS);
        labels.push(OTHER);
    }
    labels
}
