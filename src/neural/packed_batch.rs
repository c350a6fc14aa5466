//! The layout of a batch of sequences that differ in length, without padding.
//!
//! The sequences are sorted, longest first. The rows of a matrix then hold every sequence's first item, then every
//! second item, and so on. So one step of a recurrent layer works on one block of neighbouring rows.
//!
//! ```text
//! sequences: a0 a1 a2,  b0 b1,  c0        rows: a0 b0 c0 | a1 b1 | a2
//! ```

use std::cmp::Reverse;
use std::ops::Range;

/// Says which row holds each item of each sequence.
#[derive(Clone, Debug)]
pub(crate) struct PackedBatch {
    lengths: Vec<usize>,
    /// Each sequence's place in the sorted order.
    ranks: Vec<usize>,
    /// The rows of each position.
    blocks: Vec<Range<usize>>,
}

/// One step of a recurrent layer.
pub(super) struct TimeStep {
    /// The rows of this step.
    pub(super) rows: Range<usize>,
    /// The rows of the step before, for the sequences that are in both. Those come first in `rows`.
    pub(super) previous: Range<usize>,
}

impl PackedBatch {
    /// The layout for sequences with these lengths.
    pub(crate) fn new(lengths: Vec<usize>) -> Self {
        let mut order: Vec<usize> = (0..lengths.len()).collect();
        order.sort_by_key(|&sequence| Reverse(lengths[sequence]));
        let mut ranks = vec![0; lengths.len()];
        for (rank, &sequence) in order.iter().enumerate() {
            ranks[sequence] = rank;
        }
        let mut blocks: Vec<Range<usize>> = Vec::new();
        for position in 0..lengths.iter().copied().max().unwrap_or(0) {
            let start = blocks.last().map_or(0, |block| block.end);
            blocks.push(start..start + order.partition_point(|&sequence| lengths[sequence] > position));
        }
        Self { lengths, ranks, blocks }
    }

    /// The number of sequences.
    pub(crate) fn sequences(&self) -> usize {
        self.lengths.len()
    }

    /// The number of items in all the sequences.
    pub(crate) fn rows(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.end)
    }

    /// The rows of one sequence's items, in order.
    pub(crate) fn rows_of(&self, sequence: usize) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.blocks[..self.lengths[sequence]].iter().map(move |block| block.start + self.ranks[sequence])
    }

    /// The items of the sequences, in the order of the rows.
    pub(crate) fn pack<T: Copy + Default>(&self, sequences: &[impl AsRef<[T]>]) -> Vec<T> {
        let mut packed = vec![T::default(); self.rows()];
        for (sequence, items) in sequences.iter().enumerate() {
            for (row, &item) in self.rows_of(sequence).zip(items.as_ref()) {
                packed[row] = item;
            }
        }
        packed
    }

    /// The steps from the first position to the last or, if `reversed`, from the last to the first.
    pub(super) fn steps(&self, reversed: bool) -> Vec<TimeStep> {
        let mut blocks = self.blocks.clone();
        if reversed {
            blocks.reverse();
        }
        let mut before = 0..0;
        let mut steps = Vec::with_capacity(blocks.len());
        for rows in blocks {
            let shared = before.len().min(rows.len());
            steps.push(TimeStep { rows: rows.clone(), previous: before.start..before.start + shared });
            before = rows;
        }
        steps
    }
}

/// Cuts a list of sequences into batches of at least `items` items. The last batch may have fewer.
pub(crate) fn batches<T>(sequences: &[T], items: usize, length: impl Fn(&T) -> usize) -> impl Iterator<Item = &[T]> {
    let mut count = 0;
    sequences.chunk_by(move |sequence, _| {
        count += length(sequence);
        let has_room = count < items;
        if !has_room {
            count = 0;
        }
        has_room
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn rows_go_position_by_position_with_the_longest_sequence_first() {
        let batch = super::PackedBatch::new(vec![1, 3, 2]);
        assert_eq!(batch.pack(&[vec!["c0"], vec!["a0", "a1", "a2"], vec!["b0", "b1"]]).concat(), "a0b0c0a1b1a2");
    }
}
