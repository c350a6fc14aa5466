//! Trained weights, laid out for lookup.
//!
//! A feature's slot holds a check of up to 16 bits on its key, then one signed byte for each class, so one
//! cache line serves a whole feature. An unknown feature fails the check and adds nothing, except that it
//! passes a check of b bits once in 2^b times. It then adds the weights of some other feature.

mod stored;

use std::sync::OnceLock;

use super::perfect_hash::PerfectHash;
use super::simd::{BLOCK, prefetch, sum_blocks};
use super::{Key, Scorer};

const CHECK_BYTES: usize = 2;

/// A slot of up to this many bytes is *narrow*, and is read as one integer. A larger slot is *wide*.
const NARROW: usize = 8;

/// How many slots are prefetched before any is read, so that their cache misses overlap.
const BATCH: usize = 256;

const CACHE_LINE: usize = 64;

/// How exactly a table keeps its weights and its features. A less exact table makes a smaller file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Precision {
    /// The number of steps from zero to the largest weight, at most 127.
    pub(crate) levels: u8,
    /// How many bits of a feature's key its slot keeps as a check, at most 16.
    pub(crate) check_bits: u32,
}

impl Precision {
    /// The highest precision that a table can have.
    pub(crate) const FULL: Self = Self { levels: 127, check_bits: u16::BITS };

    /// The bits of a 16-bit check that a slot keeps.
    fn check_mask(self) -> u16 {
        !u16::MAX.unbounded_shl(self.check_bits)
    }
}

/// A table of 8-bit weights that no longer changes.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    classes: usize,
    /// The weight that a stored 1 stands for.
    unit: f32,
    index: PerfectHash,
    /// The bits of a 16-bit check that the slots keep.
    check_mask: u16,
    slots: Vec<u8>,
    /// A copy of wide slots in a quicker layout, which is made on first use.
    wide: OnceLock<WideSlots>,
}

/// Wide slots, with their checks in an array of their own. An unknown feature then reads only that small array.
#[derive(Clone, Debug)]
struct WideSlots {
    checks: Vec<u16>,
    bytes: Vec<u8>,
    /// The index in `bytes` of the first slot, which is aligned to a cache line.
    origin: usize,
}

impl Weights {
    /// Rounds rows of `classes` weights to 8 bits. Rows that round to nothing are dropped.
    pub(crate) fn quantise(classes: usize, rows: &[(Key, &[f32])], precision: Precision) -> Self {
        let largest = rows.iter().flat_map(|(_, row)| *row).fold(f32::MIN_POSITIVE, |largest, w| largest.max(w.abs()));
        let unit = largest / f32::from(precision.levels);
        let round = |weight: &f32| (weight / unit).round() as i8;
        let kept: Vec<&(Key, &[f32])> = rows.iter().filter(|(_, row)| row.iter().any(|w| round(w) != 0)).collect();
        let index = PerfectHash::new(&kept.iter().map(|(key, _)| *key).collect::<Vec<Key>>());
        let stride = stride(classes);
        let check_mask = precision.check_mask();
        let mut slots = vec![0; index.slots() * stride + NARROW];
        for &(key, row) in kept {
            let check = check(key, check_mask).to_le_bytes();
            let bytes = check.into_iter().chain(row.iter().map(|weight| round(weight) as u8));
            for (stored, byte) in slots[index.slot(key) * stride..].iter_mut().zip(bytes) {
                *stored = byte;
            }
        }
        Self { classes, unit, index, check_mask, slots, wide: OnceLock::new() }
    }

    /// How many classes each feature has a weight for.
    pub(crate) fn classes(&self) -> usize {
        self.classes
    }

    fn wide_slots(&self) -> WideSlots {
        let mut bytes: Vec<u8> = Vec::with_capacity(self.slots.len() + CACHE_LINE);
        let origin = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        bytes.resize(origin, 0);
        bytes.extend_from_slice(&self.slots);
        let checks = self.slots.chunks_exact(stride(self.classes)).map(|slot| u16::from_le_bytes([slot[0], slot[1]]));
        WideSlots { checks: checks.collect(), bytes, origin }
    }

    /// Calls `add` with the first bytes of each key's slot, or with zero if the key is unknown.
    #[inline(always)]
    fn for_each_narrow_slot(&self, keys: &[Key], mut add: impl FnMut(u64)) {
        let stride = stride(self.classes);
        let mut starts = [0_u32; BATCH / 2];
        for keys in keys.chunks(starts.len()) {
            for (start, &key) in starts.iter_mut().zip(keys) {
                *start = (self.index.slot(key) * stride) as u32;
                prefetch(&self.slots, *start as usize);
            }
            for (&start, &key) in starts.iter().zip(keys) {
                let slot = self.slots[start as usize..start as usize + NARROW]
                    .first_chunk()
                    .map_or(0, |bytes| u64::from_le_bytes(*bytes));
                add(std::hint::select_unpredictable(slot as u16 == check(key, self.check_mask), slot, 0));
            }
        }
    }

    /// Scores narrow slots. It adds four classes at a time, in the four 16-bit lanes of a `u64`.
    /// Flipping each sign bit first adds 128 to every weight, so no weight is negative and the lanes stay apart.
    #[inline]
    fn score_narrow(&self, keys: &[Key], scores: &mut [f32]) {
        const EVEN_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
        let stride = stride(self.classes);
        let mut sums = [0_u64; 2];
        self.for_each_narrow_slot(keys, |slot| {
            let raised = slot ^ 0x8080_8080_8080_8080;
            sums[0] = sums[0].wrapping_add(raised & EVEN_BYTES);
            sums[1] = sums[1].wrapping_add((raised >> 8) & EVEN_BYTES);
        });
        for (byte, score) in (CHECK_BYTES..stride).zip(scores) {
            let lane = (sums[byte % 2] >> (byte / 2 * 16)) as u16;
            *score = (i32::from(lane) - 128 * keys.len() as i32) as f32 * self.unit;
        }
    }

    /// Scores wide slots, one block of classes at a time.
    #[inline]
    fn score_wide(&self, keys: &[Key], scores: &mut [f32]) {
        const UNKNOWN: u32 = u32::MAX;
        let stride = stride(self.classes);
        let WideSlots { checks, bytes, origin } = self.wide.get_or_init(|| self.wide_slots());
        let slots = &bytes[*origin..];

        let mut starts = [0_u32; BATCH];
        for (start, &key) in starts.iter_mut().zip(keys) {
            let slot = self.index.slot(key);
            let is_known = checks[slot] == check(key, self.check_mask);
            *start = std::hint::select_unpredictable(is_known, (slot * stride) as u32, UNKNOWN);
        }
        // The known features are moved to the front, without a branch.
        let mut known = 0;
        for index in 0..keys.len().min(BATCH) {
            let start = starts[index];
            starts[known] = start;
            known += usize::from(start != UNKNOWN);
        }
        let starts = &starts[..known];
        for &start in starts {
            prefetch(slots, start as usize);
        }

        for offset in (0..stride).step_by(BLOCK) {
            let sums = sum_blocks(&slots[offset..], starts);
            // The first block starts with the check, which is not a weight.
            let sums = &sums[CHECK_BYTES.saturating_sub(offset)..];
            let scores = scores.get_mut(offset.saturating_sub(CHECK_BYTES)..).unwrap_or_default();
            for (score, &sum) in scores.iter_mut().zip(sums) {
                *score = f32::from(sum) * self.unit;
            }
        }
    }
}

impl Scorer for Weights {
    #[inline]
    fn score(&self, keys: &[Key], scores: &mut [f32]) {
        if stride(self.classes) <= NARROW { self.score_narrow(keys, scores) } else { self.score_wide(keys, scores) }
    }

    #[inline]
    fn total(&self, keys: &[Key]) -> f32 {
        let mut sum = 0;
        self.for_each_narrow_slot(keys, |slot| sum += i32::from((slot >> 16) as i8));
        sum as f32 * self.unit
    }

    fn trained_weights(&self) -> Option<&Weights> {
        Some(self)
    }
}

/// The size of a slot in bytes.
#[inline(always)]
fn stride(classes: usize) -> usize {
    let bytes = CHECK_BYTES + classes;
    if bytes <= NARROW { bytes } else { bytes.next_multiple_of(BLOCK) }
}

/// The bits of a key that its slot stores. The perfect hash function chooses a bucket by other bits.
#[inline(always)]
fn check(key: Key, mask: u16) -> u16 {
    (key >> 16) as u16 & mask
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_the_sums_of_known_rows_at_every_width() {
        let mut random = fastrand::Rng::with_seed(3);
        for classes in [1, 3, 6, 7, 30, 31, 70] {
            let mut values: Vec<f32> = (0..2000 * classes).map(|_| f32::from(random.i8(-127..))).collect();
            values[0] = 127.0;
            let rows: Vec<(Key, &[f32])> = values.chunks(classes).map(|row| (random.u64(..), row)).collect();
            let weights = Weights::quantise(classes, &rows, Precision::FULL);
            for known in rows.chunks(200) {
                let keys: Vec<Key> = known.iter().map(|row| row.0).chain([random.u64(..), random.u64(..)]).collect();
                let expected: Vec<f32> = (0..classes).map(|class| known.iter().map(|row| row.1[class]).sum()).collect();
                let mut scores = vec![0.0; classes];
                weights.score(&keys, &mut scores);
                assert_eq!(scores, expected);
                assert_eq!(weights.total(&keys), expected[0]);
            }
        }
    }

    #[test]
    fn a_check_of_8_bits_passes_every_known_feature_and_one_unknown_feature_in_256() {
        let mut random = fastrand::Rng::with_seed(3);
        for row in [[1.0; 3].as_slice(), &[1.0; 40]] {
            let rows: Vec<(Key, &[f32])> = (0..2000).map(|_| (random.u64(..), row)).collect();
            let weights = Weights::quantise(row.len(), &rows, Precision { levels: 1, check_bits: 8 });
            let passes = |key: Key| {
                let mut scores = vec![0.0; row.len()];
                weights.score(&[key], &mut scores);
                scores == row
            };
            assert!(rows.iter().all(|&(key, _)| passes(key)));
            let mistaken = (0..25_600).filter(|_| passes(random.u64(..))).count();
            assert!((70..130).contains(&mistaken), "{mistaken}");
        }
    }
}
