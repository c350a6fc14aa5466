//! Turns the bins of a breakdown into the rows and columns of a table.

mod column;
mod matrix;

use std::cmp::Reverse;
use std::collections::BTreeSet;

pub(super) use self::column::Measure;
use self::column::MergedRows;
use super::bins::Bins;
pub(super) use super::bins::Ratio;
use crate::eval::table::{Cell, Table, TableShape};

/// The name of the row that sums up the others.
const TOTAL: &str = "(all)";

/// The order of a table's rows, and the measure in each of its columns.
#[derive(Debug)]
pub(super) enum Layout {
    /// The rows with the most examples in the first column come first.
    Ranked(&'static [Measure]),
    /// As `Ranked`, but one example can be in several rows, and the total counts it once.
    Overlapping(&'static [Measure]),
    /// The rows are in the order of the numbers that their names start with, and have bars.
    Chart {
        columns: &'static [Measure],
        /// The column that the bars show if there is one system. Column 0 holds the names of the rows.
        bar_column: usize,
    },
    /// The table has exactly these rows, and no total.
    Fixed { rows: &'static [&'static str], columns: &'static [Measure] },
    /// A confusion matrix, with a column for each bin.
    Matrix,
}

impl Layout {
    /// Adds columns and rows to a table that has only its first heading.
    ///
    /// `systems` holds the bins of each run of each of the table's systems. A matrix shows only the first system.
    pub(crate) fn fill(&self, table: &mut Table, systems: &[Vec<&Bins>]) {
        let (names, columns) = match *self {
            Self::Ranked(columns) | Self::Overlapping(columns) => (by_size(systems, columns), columns),
            Self::Chart { columns, .. } => (by_number(systems), columns),
            Self::Fixed { rows, columns } => (rows.to_vec(), columns),
            Self::Matrix => return matrix::fill(table, systems.first().map_or(&[], Vec::as_slice)),
        };
        for (number, measure) in (1..).zip(columns) {
            if matches!(*self, Self::Chart { bar_column, .. } if bar_column == number) {
                table.shape = TableShape::Chart(table.columns.len());
            }
            match measure {
                Measure::GoldCount(heading) => table.columns.push((*heading).to_owned()),
                _ => table.push_measure(measure.heading(), measure.is_higher_better()),
            }
        }

        let totals = for_each_run(systems, |bins| match self {
            Self::Overlapping(_) => MergedRows::without_duplicates(bins.rows().map(|(_, row)| row)),
            _ => MergedRows::of(bins.rows().map(|(_, row)| row)),
        });
        for name in names {
            let row = for_each_run(systems, |bins| MergedRows::of(bins.get(name)));
            table.rows.push(cells(name, columns, &row, &totals));
        }
        if !matches!(self, Self::Fixed { .. }) {
            table.total = Some(cells(TOTAL, columns, &totals, &totals));
        }
    }
}

/// The cell of each measure, for all the rows of one run together.
pub(super) fn total_cells(bins: &Bins, measures: impl Iterator<Item = Measure>) -> Vec<Cell> {
    let total = MergedRows::of(bins.rows().map(|(_, row)| row));
    measures.map(|measure| measure.cell(&total, &total)).collect()
}

/// One row of a table, for each run of each system.
type RowByRun<'a> = Vec<Vec<MergedRows<'a>>>;

fn for_each_run<'a>(systems: &[Vec<&'a Bins>], row: impl Fn(&'a Bins) -> MergedRows<'a>) -> RowByRun<'a> {
    systems.iter().map(|runs| runs.iter().map(|bins| row(bins)).collect()).collect()
}

/// The names of the rows that any run has, in alphabetical order.
fn row_names<'a>(systems: &[Vec<&'a Bins>]) -> Vec<&'a str> {
    let names = systems.iter().flatten().flat_map(|bins| bins.rows().map(|(name, _)| name));
    names.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The names of the rows, with the largest count in the first column first.
fn by_size<'a>(systems: &[Vec<&'a Bins>], columns: &[Measure]) -> Vec<&'a str> {
    let size = |name: &str| -> usize {
        let rows = systems.iter().flatten().filter_map(|bins| bins.get(name));
        rows.map(|row| row.count(columns[0].main_bin())).sum()
    };
    let mut names = row_names(systems);
    names.sort_by_cached_key(|name| Reverse(size(name)));
    names
}

/// The names of the rows in numerical order. A name without a number, such as "root", comes first.
fn by_number<'a>(systems: &[Vec<&'a Bins>]) -> Vec<&'a str> {
    let mut names = row_names(systems);
    names.sort_by_key(|name| name.split(' ').next().and_then(|first| first.parse::<usize>().ok()));
    names
}

/// The cells of one row. The cell with the row's name has the examples of the first column.
fn cells(name: &str, columns: &[Measure], row: &RowByRun<'_>, totals: &RowByRun<'_>) -> Vec<Cell> {
    let first_run = row.iter().flatten().next();
    let mut cells = vec![Cell::new(name, first_run.map(|run| run.examples(columns[0].main_bin())).unwrap_or_default())];
    for measure in columns {
        let mut systems = row
            .iter()
            .zip(totals)
            .map(|(runs, totals)| runs.iter().zip(totals).map(|(run, total)| measure.cell(run, total)));
        match measure {
            Measure::GoldCount(_) => cells.extend(systems.next().and_then(|mut runs| runs.next())),
            _ => cells.extend(systems.map(Cell::mean)),
        }
    }
    cells
}
