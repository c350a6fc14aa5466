//! Finds the rows of a column that hold a text, without a copy of the texts.

use compact_str::CompactString;

use crate::learn::stable_hash;

/// The end of a chain.
const NONE: u32 = u32::MAX;

/// A hash table with chaining. Each chain lists its rows in ascending order.
#[derive(Debug)]
pub(super) struct ColumnIndex {
    /// The first row of each bucket. The number of buckets is a power of two.
    first: Vec<u32>,
    /// For each row, the next one in its bucket.
    next: Vec<u32>,
}

impl ColumnIndex {
    /// Indexes a column.
    pub(super) fn of(column: &[CompactString]) -> Self {
        let buckets = (2 * column.len()).next_power_of_two();
        let mut index = Self { first: vec![NONE; buckets], next: vec![NONE; column.len()] };
        for (row, text) in column.iter().enumerate().rev() {
            let bucket = index.bucket(text);
            index.next[row] = index.first[bucket];
            index.first[bucket] = row as u32;
        }
        index
    }

    /// The rows that hold `text`. The `column` must be the one that was indexed.
    pub(super) fn rows(&self, column: &[CompactString], text: &str) -> impl Iterator<Item = usize> {
        let as_row = |link: u32| (link != NONE).then_some(link as usize);
        let chain = std::iter::successors(as_row(self.first[self.bucket(text)]), move |&row| as_row(self.next[row]));
        chain.filter(move |&row| column[row] == text)
    }

    fn bucket(&self, text: &str) -> usize {
        stable_hash(text) as usize & (self.first.len() - 1)
    }
}
