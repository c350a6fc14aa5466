//! Chooses the examples that a report draws: a random sample for each cell, with few drawings in all.
//!
//! Every place in the corpus gets one random rank, and each cell takes its places of lowest rank. This is bottom-k
//! sampling (Cohen and Kaplan, 2007). Each cell's sample is uniform, and cells that count the same words mostly choose
//! the same ones, so they share drawings. The time is about linear in the number of examples.

use std::collections::BTreeSet;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::eval::{Cell, Example, Table};

/// The most examples for one cell.
const MAX_PER_CELL: usize = 10;

/// A place in the corpus, after its rank.
type Ranked = (u64, Example);

/// The examples of all the cells.
#[derive(Default)]
pub(super) struct Sample {
    /// The places to draw, in corpus order.
    pub(super) places: Vec<Example>,
    /// The lowest rank that was left out for lack of room, if any was.
    cutoff: Option<u64>,
    seed: u64,
}

impl Sample {
    /// Takes one example for each cell, and then further ones by rank while there are fewer than `max_places`.
    pub(super) fn of(tables: &[Table], max_places: usize, seed: u64) -> Self {
        let cells: Vec<&Cell> = tables.iter().flat_map(Table::all_rows).flatten().collect();
        let ranked: Vec<BTreeSet<Ranked>> = cells.par_iter().map(|cell| lowest_ranked(cell, seed)).collect();
        let mut places: BTreeSet<Example> =
            ranked.iter().filter_map(BTreeSet::first).map(|&(_, place)| place).collect();

        let mut cutoff = None;
        for (rank, place) in ranked.into_iter().flatten().collect::<BTreeSet<Ranked>>() {
            if places.len() >= max_places {
                cutoff = Some(rank);
                break;
            }
            places.insert(place);
        }
        Self { places: places.into_iter().collect(), cutoff, seed }
    }

    /// The indices in `places` of a cell's examples, in corpus order.
    pub(super) fn indices(&self, cell: &Cell) -> Vec<usize> {
        let mut indices = Vec::new();
        for (position, (rank, place)) in lowest_ranked(cell, self.seed).into_iter().enumerate() {
            // Places beyond the cutoff are drawn for the sake of rare cells, and would bias this one.
            if position == 0 || self.cutoff.is_none_or(|cutoff| rank < cutoff) {
                indices.extend(self.places.binary_search(&place).ok());
            }
        }
        indices.sort_unstable();
        indices
    }
}

/// The [`MAX_PER_CELL`] places of a cell that have the lowest ranks.
fn lowest_ranked(cell: &Cell, seed: u64) -> BTreeSet<Ranked> {
    let mut lowest = BTreeSet::new();
    let mut max_rank = u64::MAX;
    for &example in cell.examples.iter() {
        let rank = rank(example, seed);
        if rank <= max_rank && lowest.insert((rank, place(example))) && lowest.len() > MAX_PER_CELL {
            lowest.pop_last();
            max_rank = lowest.last().map_or(max_rank, |&(highest, _)| highest);
        }
    }
    lowest
}

/// The example without the heads of its word, which differ from system to system.
fn place(example: Example) -> Example {
    if example.node().is_some() { example } else { Example::new(example.sentence(), example.words().next()) }
}

fn rank(example: Example, seed: u64) -> u64 {
    let first_word = example.words().next().unwrap_or(0);
    let last_word = example.node().map_or(first_word, |(span, _)| span.end);
    let numbers = [example.sentence(), first_word, last_word].map(|number| (number as u32).to_le_bytes());
    xxh3_64_with_seed(numbers.as_flattened(), seed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(sentences: std::ops::Range<usize>, head: usize) -> Cell {
        Cell::count(sentences.map(|sentence| Example::new(sentence, [1, head])).collect())
    }

    #[test]
    fn cells_share_their_places_and_each_keeps_one_however_few_are_allowed() {
        let cells = vec![cell(0..100, 2), cell(0..100, 3), cell(100..200, 2), cell(200..201, 2)];
        let tables = [Table { rows: vec![cells.clone()], ..Table::new("", "", [""]) }];
        for (max_places, sizes) in [(100, [10, 10, 10, 1]), (0, [1, 1, 1, 1])] {
            let sample = Sample::of(&tables, max_places, 1);
            let indices: Vec<Vec<usize>> = cells.iter().map(|cell| sample.indices(cell)).collect();
            assert_eq!(indices.iter().map(Vec::len).collect::<Vec<_>>(), sizes);
            assert_eq!(indices[0], indices[1]);
            assert!(indices[2].iter().all(|&index| (100..200).contains(&sample.places[index].sentence())));
        }
        assert_eq!(Sample::of(&tables, 8, 1).places.len(), 8);
        assert_ne!(Sample::of(&tables, 100, 1).places, Sample::of(&tables, 100, 2).places);
    }
}
