//! Trained weights, laid out for lookup.
//!
//! A feature's slot holds a check of up to 16 bits on its key, then one signed byte for each class, so one
//! cache line serves a whole feature. An unknown feature fails the check and adds nothing, except that it
//! passes a check of b bits once in 2^b times. It then adds the weights of some other feature.

mod stored;

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::key_group::{GROUP_SIZE, KeyGroup, NO_KEY, end_group, for_each_lane};
use super::perfect_hash::PerfectHash;
use super::simd::{BLOCK, prefetch, sum_blocks};
use super::templates::MAX_TEMPLATES;
use super::{Key, Scorer};
use crate::vector::vectorised;

const CHECK_BYTES: usize = 2;

/// A slot of up to this many bytes is *narrow*, and is read as one integer. A larger slot is *wide*.
const NARROW: usize = 8;

/// How many groups of keys are looked up together, so that their cache misses overlap.
const BATCH: usize = 8;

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

    /// Reads the narrow slot of each key into `slots`. An unknown key gets zero.
    #[inline(always)]
    fn read_narrow_slots(&self, keys: &[KeyGroup], slots: &mut [KeyGroup]) {
        let slots = &mut slots[..keys.len()];
        self.index.find_slots(keys, stride(self.classes) as u32, slots);
        for slot in slots.as_flattened_mut() {
            *slot = self.narrow_slot_at(*slot as u32 as usize);
        }
        for_each_lane(slots, keys, |slot, key| self.if_known(slot, key));
    }

    /// The narrow slot that starts at a byte, with whatever follows it.
    #[inline(always)]
    fn narrow_slot_at(&self, start: usize) -> u64 {
        self.slots[start..start + NARROW].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
    }

    /// A narrow slot if it has the check of `key`, and otherwise zero.
    #[inline(always)]
    fn if_known(&self, slot: u64, key: Key) -> u64 {
        let is_known = (slot & u64::from(u16::MAX) == u64::from(check(key, self.check_mask))) & (key != NO_KEY);
        select_unpredictable(is_known, slot, 0)
    }

    /// Scores narrow slots. It adds four classes at a time, in the four 16-bit parts of a `u64`.
    /// Flipping each sign bit first adds 128 to every weight, so no weight is negative and the parts stay apart.
    #[inline(always)]
    fn score_narrow(&self, keys: &[Key], scores: &mut [f32]) {
        const EVEN_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
        let mut even = [0_u64; GROUP_SIZE];
        let mut odd = [0_u64; GROUP_SIZE];
        let mut buffer = [[NO_KEY; GROUP_SIZE]; BATCH];
        let mut slots = [[0; GROUP_SIZE]; BATCH];
        for keys in keys.chunks(BATCH * GROUP_SIZE) {
            let groups = padded(keys, &mut buffer);
            self.read_narrow_slots(groups, &mut slots);
            for group in &slots[..groups.len()] {
                for lane in 0..GROUP_SIZE {
                    let raised = group[lane] ^ 0x8080_8080_8080_8080;
                    even[lane] = even[lane].wrapping_add(raised & EVEN_BYTES);
                    odd[lane] = odd[lane].wrapping_add((raised >> 8) & EVEN_BYTES);
                }
                end_group();
            }
        }
        let sums = [even, odd].map(|lanes| lanes.into_iter().fold(0, u64::wrapping_add));
        let raised_by = 128 * keys.len().next_multiple_of(GROUP_SIZE) as i32;
        for (byte, score) in (CHECK_BYTES..stride(self.classes)).zip(scores) {
            let part = (sums[byte % 2] >> (byte / 2 * 16)) as u16;
            *score = (i32::from(part) - raised_by) as f32 * self.unit;
        }
    }

    /// Sets each total to the sum of the first class's weights over one of the equally long `lists`.
    #[inline(always)]
    fn total_narrow(&self, lists: &[KeyGroup], totals: &mut [f32]) {
        let groups_per_list = lists.len() / totals.len().max(1);
        totals.fill(0.0);
        let mut totals = totals.iter_mut();
        let mut slots = [[0; GROUP_SIZE]; 4 * BATCH];
        let mut sum = 0;
        let mut groups_left = groups_per_list;
        for keys in lists.chunks(slots.len()) {
            self.read_narrow_slots(keys, &mut slots);
            for group in &slots[..keys.len()] {
                sum += group.iter().map(|&slot| first_weight(slot)).sum::<i32>();
                groups_left -= 1;
                if groups_left == 0
                    && let Some(total) = totals.next()
                {
                    *total = sum as f32 * self.unit;
                    sum = 0;
                    groups_left = groups_per_list;
                }
            }
        }
    }

    /// Scores wide slots, one block of classes at a time.
    #[inline(always)]
    fn score_wide(&self, keys: &[Key], scores: &mut [f32]) {
        let stride = stride(self.classes);
        let WideSlots { checks, bytes, origin } = self.wide.get_or_init(|| self.wide_slots());
        let slots = &bytes[*origin..];

        let mut starts = [0_u32; MAX_TEMPLATES];
        let mut known = 0;
        let mut buffer = [[NO_KEY; GROUP_SIZE]; BATCH];
        let mut found = [[0; GROUP_SIZE]; BATCH];
        for keys in keys[..keys.len().min(MAX_TEMPLATES)].chunks(BATCH * GROUP_SIZE) {
            self.index.find_slots(padded(keys, &mut buffer), 1, &mut found);
            // Every start is written, and only that of a known feature is kept. This needs no branch.
            for (&slot, &key) in found.as_flattened().iter().zip(keys) {
                starts[known % MAX_TEMPLATES] = (slot as usize * stride) as u32;
                known += usize::from(checks[slot as usize] == check(key, self.check_mask));
            }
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
    fn score(&self, keys: &[Key], scores: &mut [f32]) {
        debug_assert!(keys.len() <= MAX_TEMPLATES);
        if stride(self.classes) <= NARROW {
            vectorised(
                #[inline(always)]
                || self.score_narrow(keys, scores),
            );
        } else {
            vectorised(
                #[inline(always)]
                || self.score_wide(keys, scores),
            );
        }
    }

    fn total(&self, keys: &[Key]) -> f32 {
        // One short list is not worth the stages of `totals`.
        let weight_of = |&key: &Key| {
            let slot = self.narrow_slot_at(self.index.slot(key) * stride(self.classes));
            first_weight(self.if_known(slot, key))
        };
        keys.iter().map(weight_of).sum::<i32>() as f32 * self.unit
    }

    fn totals(&self, lists: &[KeyGroup], totals: &mut [f32]) {
        vectorised(
            #[inline(always)]
            || self.total_narrow(lists, totals),
        );
    }

    fn trained_weights(&self) -> Option<&Weights> {
        Some(self)
    }
}

/// Copies some keys into groups, of which the last is filled up with [`NO_KEY`].
#[inline(always)]
fn padded<'a>(keys: &[Key], buffer: &'a mut [KeyGroup]) -> &'a [KeyGroup] {
    let groups = &mut buffer[..keys.len().div_ceil(GROUP_SIZE)];
    if let Some(last) = groups.last_mut() {
        *last = [NO_KEY; GROUP_SIZE];
    }
    groups.as_flattened_mut()[..keys.len()].copy_from_slice(keys);
    groups
}

/// The weight of the first class in a narrow slot.
#[inline(always)]
fn first_weight(slot: u64) -> i32 {
    i32::from((slot >> 16) as i8)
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
    fn padded_lists_have_the_totals_of_their_keys() {
        let mut random = fastrand::Rng::with_seed(3);
        let values: Vec<[f32; 1]> = (0..2000).map(|_| [f32::from(random.i8(-127..))]).collect();
        let rows: Vec<(Key, &[f32])> = values.iter().map(|row| (random.u64(..), row.as_slice())).collect();
        // With no check, every key is known, so only the padding adds nothing.
        let weights = Weights::quantise(1, &rows, Precision { check_bits: 0, ..Precision::FULL });
        for length in [1_usize, 8, 13, 300] {
            let mut lists = Vec::new();
            let mut expected = Vec::new();
            for list in rows.chunks_exact(length) {
                let mut keys: Vec<Key> = list.iter().map(|row| row.0).collect();
                expected.push(keys.iter().map(|&key| weights.total(&[key])).sum::<f32>());
                keys.resize(length.next_multiple_of(GROUP_SIZE), NO_KEY);
                lists.extend(keys.as_chunks::<GROUP_SIZE>().0);
            }
            let mut totals = vec![0.0; expected.len()];
            weights.totals(&lists, &mut totals);
            assert_eq!(totals, expected);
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
