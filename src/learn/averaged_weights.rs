//! Weights during training: a hash table that grows, and can give each weight's average over time.
//!
//! A feature gets a row only when it is first updated, and most never are. Averaging costs O(1) for each update:
//! beside each weight, the table keeps the sum of its updates, each multiplied by the time at which it was made.
//!
//! Daumé (2006), "Practical Structured Learning Techniques for Natural Language Processing".

use super::{Key, Precision, Scorer, Weights};

/// The most rows. This leaves at least eight bits of a directory entry for checking the key.
const MAX_FEATURES: usize = 1 << 22;

/// How many rows are looked up before any is read, so that their cache misses overlap.
const BATCH: usize = 128;

/// A weight table that learners can update.
#[derive(Clone, Debug)]
pub(crate) struct AveragedWeights {
    classes: usize,
    /// Maps keys to rows, by open addressing on the key's high bits.
    ///
    /// The low bits of an entry, selected by `row_mask`, hold the row. Its other bits are bits of the key, which
    /// tell colliding keys apart. Zero is an empty entry, so row 0 is not used.
    directory: Vec<u32>,
    /// The key of each row.
    keys: Vec<Key>,
    /// How often each row was updated.
    updates: Vec<u32>,
    /// The weights, one row after another.
    current: Vec<f32>,
    /// For each weight, the sum of its updates multiplied by their times.
    timed_sums: Vec<f32>,
    clock: f32,
    /// The probability that an update creates a row for a new feature.
    admission: f32,
    dropout: Dropout,
}

/// Feature dropout: a hash function, new for each example, hides a random share of the features.
#[derive(Clone, Copy, Debug, Default)]
struct Dropout {
    multiplier: u64,
    threshold: u64,
}

impl Dropout {
    #[inline(always)]
    fn hides(self, key: Key) -> bool {
        key.wrapping_mul(self.multiplier) < self.threshold
    }

    /// A second random choice from the same hash, which is true with the given probability.
    fn chooses(self, key: Key, probability: f32) -> bool {
        f32::from((key.wrapping_mul(self.multiplier) >> 32) as u16) < probability * 65_536.0
    }
}

impl AveragedWeights {
    /// An empty table for `classes` classes, in which an update adds a new feature with probability `admission`.
    pub(crate) fn new(classes: usize, admission: f32) -> Self {
        Self {
            classes,
            directory: vec![0; 1024],
            keys: vec![0],
            updates: vec![0],
            current: vec![0.0; classes],
            timed_sums: vec![0.0; classes],
            clock: 1.0,
            admission,
            dropout: Dropout::default(),
        }
    }

    /// Ends an example, which counts `length` times in the average.
    /// For the next example, a share `dropout` of the features is hidden.
    pub(crate) fn end_example(&mut self, length: f32, dropout: f32, random: &mut fastrand::Rng) {
        self.clock += length;
        let threshold = (f64::from(dropout) * u64::MAX as f64) as u64;
        self.dropout = Dropout { multiplier: random.u64(..) | 1, threshold };
    }

    /// Adds to the features' weights: `changes` pairs a class with an amount.
    pub(crate) fn update(&mut self, keys: &[Key], changes: &[(usize, f32)]) {
        for &key in keys {
            let Some(row) = self.row_for_update(key) else { continue };
            self.updates[row] += 1;
            for &(class, amount) in changes {
                self.current[row * self.classes + class] += amount;
                self.timed_sums[row * self.classes + class] += amount * self.clock;
            }
        }
    }

    /// The current weight of one feature for one class.
    pub(crate) fn weight(&self, key: Key, class: usize) -> f32 {
        let row = self.directory[self.probe(key)] & self.row_mask();
        self.row(row as usize)[class]
    }

    /// How many features have been updated.
    pub(crate) fn feature_count(&self) -> usize {
        self.keys.len() - 1
    }

    /// Multiplies every weight by a factor.
    pub(crate) fn decay(&mut self, factor: f32) {
        for (weight, timed_sum) in self.current.iter_mut().zip(&mut self.timed_sums) {
            *timed_sum += (factor - 1.0) * *weight * self.clock;
            *weight *= factor;
        }
    }

    /// Each weight's average over all the examples so far, for scoring only.
    pub(crate) fn averaged(&self) -> Self {
        let current = self
            .current
            .iter()
            .zip(&self.timed_sums)
            .map(|(weight, timed_sum)| weight - timed_sum / self.clock)
            .collect();
        Self {
            directory: self.directory.clone(),
            keys: self.keys.clone(),
            updates: self.updates.clone(),
            current,
            timed_sums: Vec::new(),
            admission: 0.0,
            dropout: Dropout::default(),
            ..*self
        }
    }

    /// The averaged weights of the `features` features that matter most, rounded for saving.
    pub(crate) fn finish(&self, features: usize, precision: Precision) -> Weights {
        let averaged = self.averaged();
        // A feature's importance grows with its weights, and more slowly with the number of its updates.
        let importance = |row: usize| {
            let squared_size: f32 = averaged.row(row).iter().map(|weight| weight * weight).sum();
            squared_size * (self.updates[row] as f32).sqrt()
        };
        let mut ranked: Vec<(f32, usize)> = (1..self.keys.len()).map(|row| (importance(row), row)).collect();
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let rows = ranked.into_iter().take(features).map(|(_, row)| (self.keys[row], averaged.row(row)));
        Weights::quantise(self.classes, &rows.collect::<Vec<(Key, &[f32])>>(), precision)
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[f32] {
        &self.current[row * self.classes..][..self.classes]
    }

    /// The index in the directory at which the search for a key starts.
    #[inline(always)]
    fn first_index(&self, key: Key) -> usize {
        (key >> u64::from(self.row_mask()).leading_zeros()) as usize
    }

    #[inline(always)]
    fn row_mask(&self) -> u32 {
        self.directory.len() as u32 - 1
    }

    /// The bits of a key that its directory entry stores.
    #[inline(always)]
    fn check_bits(&self, key: Key) -> u32 {
        key as u32 & !self.row_mask()
    }

    /// The row in a directory entry, if the entry belongs to `key`. Otherwise the result is above `row_mask`.
    #[inline(always)]
    fn row_in(&self, entry: u32, key: Key) -> u32 {
        entry ^ self.check_bits(key)
    }

    /// The directory entry that holds a key, or the empty one where it would go.
    #[inline(always)]
    fn probe(&self, key: Key) -> usize {
        let mut index = self.first_index(key);
        while self.directory[index] != 0 && self.row_in(self.directory[index], key) > self.row_mask() {
            index = (index + 1) & (self.directory.len() - 1);
        }
        index
    }

    fn row_for_update(&mut self, key: Key) -> Option<usize> {
        if self.dropout.hides(key) {
            return None;
        }
        let row = (self.directory[self.probe(key)] & self.row_mask()) as usize;
        if row != 0 {
            return Some(row);
        }
        let is_admitted = self.keys.len() < MAX_FEATURES && self.dropout.chooses(key, self.admission);
        is_admitted.then(|| self.insert(key))
    }

    fn insert(&mut self, key: Key) -> usize {
        let row = self.keys.len();
        self.keys.push(key);
        self.updates.push(0);
        self.current.resize((row + 1) * self.classes, 0.0);
        self.timed_sums.resize((row + 1) * self.classes, 0.0);
        // The directory is doubled when it is 40% full.
        if row * 5 / 2 > self.directory.len() {
            self.directory = vec![0; self.directory.len() * 2];
            for earlier_row in 1..row {
                self.add_to_directory(earlier_row);
            }
        }
        self.add_to_directory(row);
        row
    }

    fn add_to_directory(&mut self, row: usize) {
        let key = self.keys[row];
        let mut index = self.first_index(key);
        while self.directory[index] != 0 {
            index = (index + 1) & self.row_mask() as usize;
        }
        self.directory[index] = row as u32 | self.check_bits(key);
    }

    /// Calls `visit` with the row of each feature that has one and is not dropped out.
    ///
    /// This is the inner loop of training. It avoids branches that the processor cannot predict: it always writes
    /// to the end of a list, and a condition only decides whether the list's length grows.
    #[inline(always)]
    fn for_each_row(&self, keys: &[Key], mut visit: impl FnMut(usize)) {
        let mut entries = [0; BATCH];
        let mut rows = [0_u32; BATCH + 1];
        let mut collided = [0; BATCH + 1];
        for keys in keys.chunks(BATCH) {
            for (entry, &key) in entries.iter_mut().zip(keys) {
                *entry = self.directory[self.first_index(key)];
            }
            let mut row_count = 0;
            let mut collided_count = 0;
            for (&key, &entry) in keys.iter().zip(&entries) {
                let row = self.row_in(entry, key);
                let is_visible = !self.dropout.hides(key);
                let is_match = row <= self.row_mask();
                rows[row_count] = row;
                collided[collided_count] = key;
                row_count += usize::from(is_visible & is_match);
                collided_count += usize::from(is_visible & !is_match & (entry != 0));
            }
            for &key in &collided[..collided_count] {
                rows[row_count] = self.directory[self.probe(key)] & self.row_mask();
                row_count += usize::from(rows[row_count] != 0);
            }
            for &row in &rows[..row_count] {
                visit(row as usize);
            }
        }
    }

    /// The scores, for a number of classes that is known at compile time.
    #[inline(always)]
    fn score_fixed<const CLASSES: usize>(&self, keys: &[Key]) -> [f32; CLASSES] {
        let (rows, _) = self.current.as_chunks::<CLASSES>();
        let mut sums = [0.0; CLASSES];
        self.for_each_row(keys, |row| add_row(&mut sums, &rows[row]));
        sums
    }
}

#[inline(always)]
fn add_row(sums: &mut [f32], weights: &[f32]) {
    for (sum, weight) in sums.iter_mut().zip(weights) {
        *sum += weight;
    }
}

impl Scorer for AveragedWeights {
    fn score(&self, keys: &[Key], scores: &mut [f32]) {
        let scores = &mut scores[..self.classes];
        match self.classes {
            3 => scores.copy_from_slice(&self.score_fixed::<3>(keys)),
            4 => scores.copy_from_slice(&self.score_fixed::<4>(keys)),
            6 => scores.copy_from_slice(&self.score_fixed::<6>(keys)),
            _ => {
                scores.fill(0.0);
                self.for_each_row(keys, |row| add_row(scores, self.row(row)));
            }
        }
    }

    fn total(&self, keys: &[Key]) -> f32 {
        self.score_fixed::<1>(keys)[0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_average_weighs_each_value_by_how_long_it_stood() {
        let mut weights = AveragedWeights::new(1, 1.0);
        let mut random = fastrand::Rng::with_seed(0);
        for amount in [4.0, 0.0, -2.0] {
            weights.update(&[77], &[(0, amount)]);
            weights.end_example(1.0, 0.0, &mut random);
        }
        assert_eq!(weights.total(&[77]), 2.0);
        assert_eq!(weights.averaged().total(&[77]), (0.0 + 4.0 + 4.0 + 2.0) / 4.0);
    }

    #[test]
    fn growing_keeps_every_row_and_pruning_keeps_the_largest() {
        let mut weights = AveragedWeights::new(1, 1.0);
        let mut random = fastrand::Rng::with_seed(0);
        let keys: Vec<Key> = (0..5000).map(|_| random.u64(..)).collect();
        for (rank, &key) in keys.iter().enumerate() {
            weights.update(&[key], &[(0, rank as f32)]);
        }
        assert_eq!(weights.total(&keys), (0..5000).sum::<i32>() as f32);
        weights.end_example(1.0, 0.0, &mut random);
        let pruned = weights.finish(10, Precision::FULL);
        assert!(
            pruned.total(&keys[..200]) == 0.0
                && pruned.total(&keys[4900..4990]) == 0.0
                && pruned.total(&keys[4990..]) > 0.0
        );
    }
}
