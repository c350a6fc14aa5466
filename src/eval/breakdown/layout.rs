//! Turns bins into rows and columns.

use std::cmp::Reverse;
use std::sync::Arc;

use hashbrown::HashMap;

use super::bins::{Bins, Row};
use crate::eval::{Cell, Example, Shape, Table, Value, percent};

/// A matrix has at most this many rows and columns of its own; rarer ones share one more.
const MATRIX_SIDE: usize = 100;
const OTHER: &str = "(other)";
const TOTAL: &str = "(all)";

type Bin = &'static str;
/// A row's bins, ready for cells to share.
type Shared<'a> = HashMap<&'a str, Arc<[Example]>>;

#[derive(Debug)]
pub(super) enum Layout {
    /// Rows with the most examples in the first column come first.
    Ranked(&'static [Measure]),
    /// The same, where one example can be in several rows.
    Overlapping(&'static [Measure]),
    /// Rows in the order of the numbers that their names start with; bars show the column with this index.
    Chart(&'static [Measure], usize),
    /// These rows, with no total.
    Fixed(&'static [&'static str], &'static [Measure]),
    /// A column for each bin.
    Matrix,
}

/// A column.
#[derive(Clone, Copy, Debug)]
pub(super) enum Measure {
    /// The size of a bin, under its name.
    Count(Bin),
    /// A bin as a percentage of the same bin in all rows.
    Share(Bin),
    /// A heading, and the percentage of the second bin that is not in the third, which holds the errors.
    Accuracy(&'static str, Bin, Bin),
    /// The harmonic mean of two accuracies, each given as its items and its errors.
    F1([(Bin, Bin); 2]),
    /// How many more the first bin has than the second.
    Net(Bin, Bin),
}

impl Layout {
    /// Adds columns and rows to a table that has only its first heading.
    pub fn fill(&self, table: &mut Table, bins: &Bins) {
        let mut names: Vec<&str> = bins.rows.keys().map(String::as_str).collect();
        let measures = match *self {
            Self::Matrix => return fill_matrix(table, bins),
            Self::Ranked(measures) | Self::Overlapping(measures) => {
                let size = |name: &str| bins.rows[name].get(measures[0].bin()).map_or(0, Vec::len);
                names.sort_by_cached_key(|&name| (Reverse(size(name)), name));
                measures
            }
            Self::Chart(measures, column) => {
                names.sort_by_key(|name| name.split(' ').next().and_then(|first| first.parse::<usize>().ok()));
                table.shape = Shape::Chart(column);
                measures
            }
            Self::Fixed(rows, measures) => {
                names = rows.to_vec();
                measures
            }
        };
        let total = merged(bins.rows.values(), matches!(self, Self::Overlapping(_)));
        let cells = |name: &str, row: &Shared<'_>| {
            named(
                name,
                measures.iter().map(|measure| measure.cell(row, &total)).collect(),
                examples(row, measures[0].bin()),
            )
        };
        table.columns.extend(measures.iter().map(|measure| measure.heading().to_owned()));
        table.rows = names.iter().map(|&name| cells(name, &merged(bins.rows.get(name), false))).collect();
        table.total = (!matches!(self, Self::Fixed(..))).then(|| cells(TOTAL, &total));
    }
}

impl Measure {
    fn heading(self) -> &'static str {
        match self {
            Self::Count(heading) | Self::Accuracy(heading, ..) => heading,
            Self::Share(_) => "share",
            Self::F1(_) => "F1",
            Self::Net(..) => "net",
        }
    }

    /// The bin that it mainly counts.
    fn bin(self) -> Bin {
        let (Self::Count(bin)
        | Self::Share(bin)
        | Self::Accuracy(_, bin, _)
        | Self::F1([(bin, _), _])
        | Self::Net(bin, _)) = self;
        bin
    }

    fn cell(self, row: &Shared<'_>, total: &Shared<'_>) -> Cell {
        let size = |bin: Bin| row.get(bin).map_or(0, |examples| examples.len());
        let score = |part, whole| if whole == 0 { Value::Missing } else { Value::Score(percent(part, whole)) };
        let either = |first: Bin, second: Bin| sorted([examples(row, first), examples(row, second)].concat(), true);
        let (value, examples) = match self {
            Self::Count(bin) => (size(bin).into(), examples(row, bin)),
            Self::Share(bin) => (score(size(bin), examples(total, bin).len()), examples(row, bin)),
            Self::Accuracy(_, items, errors) => (score(size(items) - size(errors), size(items)), examples(row, errors)),
            Self::F1([(gold, missed), (predicted, spurious)]) => {
                let items = size(gold) + size(predicted);
                (score(items - size(missed) - size(spurious), items), either(missed, spurious))
            }
            Self::Net(gained, lost) => (Value::Count(size(gained) as i64 - size(lost) as i64), either(gained, lost)),
        };
        Cell { value, examples }
    }
}

/// Rows and columns come in the same order, so that the diagonal holds the agreements.
fn fill_matrix(table: &mut Table, bins: &Bins) {
    let entries =
        || bins.rows.iter().flat_map(|(row, cells)| cells.iter().map(move |(column, found)| (row, column, found)));
    let mut sizes = HashMap::<&str, [usize; 2]>::new();
    for (row, column, found) in entries() {
        sizes.entry(row).or_default()[0] += found.len();
        sizes.entry(column).or_default()[1] += found.len();
    }
    let mut names: Vec<&str> = sizes.keys().copied().collect();
    names.sort_by_key(|&name| (Reverse(sizes[name]), name));
    if names.len() > MATRIX_SIDE {
        names.splice(MATRIX_SIDE.., [OTHER]);
    }
    let place = |name: &str| names.iter().position(|&each| each == name).unwrap_or(MATRIX_SIDE);
    let mut grid = vec![vec![Vec::new(); names.len()]; names.len()];
    entries().for_each(|(row, column, found)| grid[place(row)][place(column)].extend_from_slice(found));
    let row = |(name, cells): (&&str, Vec<Vec<Example>>)| {
        let all = sorted(cells.concat(), false);
        named(name, cells.into_iter().map(|found| Cell::count(sorted(found, false))).collect(), all)
    };
    table.shape = Shape::Matrix;
    table.columns.extend(names.iter().map(|&name| name.to_owned()));
    table.rows = names.iter().zip(grid).map(row).collect();
}

fn named(name: &str, mut cells: Vec<Cell>, examples: Arc<[Example]>) -> Vec<Cell> {
    cells.insert(0, Cell { value: name.into(), examples });
    cells
}

fn examples(row: &Shared<'_>, bin: Bin) -> Arc<[Example]> {
    row.get(bin).cloned().unwrap_or_default()
}

fn merged<'a>(rows: impl IntoIterator<Item = &'a Row>, once_each: bool) -> Shared<'a> {
    let mut bins = HashMap::<&str, Vec<Example>>::new();
    for (bin, found) in rows.into_iter().flatten() {
        bins.entry(bin).or_default().extend(found);
    }
    bins.into_iter().map(|(bin, found)| (bin, sorted(found, once_each))).collect()
}

fn sorted(mut examples: Vec<Example>, once_each: bool) -> Arc<[Example]> {
    examples.sort();
    if once_each {
        examples.dedup();
    }
    examples.into()
}
