//! Trained weights, laid out for lookup.
//!
//! A feature's slot holds a 16-bit check on its key, then one signed byte for each class, so one
//! cache line serves a whole feature. An unknown feature fails the check (all but one in 65,536
//! times) and adds nothing.

use serde::{Deserialize, Serialize};

use super::perfect_hash::PerfectHash;
use super::{Key, MAX_CLASSES, Scorer};

const CHECK_BYTES: usize = 2;

/// Slots up to this size are read as one integer.
const NARROW: usize = 8;

/// Wider slots are added in blocks of this many bytes, which the compiler turns into SIMD.
const BLOCK: usize = 32;

/// A table of 8-bit weights that no longer changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Weights {
    classes: usize,
    /// The weight that a stored 1 stands for.
    unit: f32,
    index: PerfectHash,
    #[serde(with = "serde_bytes")]
    slots: Vec<u8>,
}

impl Weights {
    /// Rounds rows of `classes` weights to 8 bits. Rows that round to nothing are dropped.
    /// `levels`, at most 127, is the number of steps from zero to the largest weight.
    pub fn quantise(classes: usize, rows: &[(Key, &[f32])], levels: u8) -> Self {
        let largest = rows.iter().flat_map(|(_, row)| *row).fold(f32::MIN_POSITIVE, |largest, w| largest.max(w.abs()));
        let unit = largest / f32::from(levels);
        let round = |weight: &f32| (weight / unit).round() as i8;
        let kept: Vec<&(Key, &[f32])> = rows.iter().filter(|(_, row)| row.iter().any(|w| round(w) != 0)).collect();
        let index = PerfectHash::new(&kept.iter().map(|(key, _)| *key).collect::<Vec<Key>>());
        let stride = stride(classes);
        let mut slots = vec![0; index.slots() * stride + NARROW];
        for &(key, row) in kept {
            let bytes = check(key).to_le_bytes().into_iter().chain(row.iter().map(|weight| round(weight) as u8));
            slots[index.slot(key) * stride..].iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = byte);
        }
        Self { classes, unit, index, slots }
    }

    /// How many classes each feature has a weight for.
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// The first bytes of a key's slot, or zero if the key is unknown.
    #[inline(always)]
    fn narrow_slot(&self, key: Key, stride: usize) -> u64 {
        let start = self.index.slot(key) * stride;
        let slot = self.slots[start..start + NARROW].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        std::hint::select_unpredictable(slot as u16 == check(key), slot, 0)
    }

    /// Adds four classes at a time in the 16-bit lanes of an integer. Flipping each sign bit
    /// first adds 128 to every weight, so that no lane borrows from its neighbour.
    #[inline]
    fn score_narrow(&self, keys: &[Key], scores: &mut [f32]) {
        const EVEN_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
        let stride = stride(self.classes);
        let mut sums = [0_u64; 2];
        for &key in keys {
            let raised = self.narrow_slot(key, stride) ^ 0x8080_8080_8080_8080;
            sums[0] = sums[0].wrapping_add(raised & EVEN_BYTES);
            sums[1] = sums[1].wrapping_add((raised >> 8) & EVEN_BYTES);
        }
        for (byte, score) in (CHECK_BYTES..stride).zip(scores) {
            let lane = (sums[byte % 2] >> (byte / 2 * 16)) as u16;
            *score = (i32::from(lane) - 128 * keys.len() as i32) as f32 * self.unit;
        }
    }

    /// Finds every slot before adding any, so that their cache misses overlap.
    #[inline]
    fn score_wide(&self, keys: &[Key], scores: &mut [f32]) {
        let stride = stride(self.classes);
        let (mut starts, mut checks, mut found) = ([0_u32; 256], [0; 256], 0);
        for ((start, stored), &key) in starts.iter_mut().zip(&mut checks).zip(keys) {
            *start = (self.index.slot(key) * stride) as u32;
            *stored = self.slots[*start as usize..].first_chunk().map_or(0, |bytes| u16::from_le_bytes(*bytes));
        }
        for (place, (stored, &key)) in checks.into_iter().zip(keys).enumerate() {
            starts[found] = starts[place];
            found += usize::from(stored == check(key));
        }
        for offset in (0..stride).step_by(BLOCK) {
            let mut sums = [0_i16; BLOCK];
            for &start in &starts[..found] {
                let block = &self.slots[start as usize + offset..][..BLOCK];
                sums.iter_mut().zip(block).for_each(|(sum, &byte)| *sum = sum.wrapping_add(i16::from(byte as i8)));
            }
            let sums = &sums[CHECK_BYTES.saturating_sub(offset)..];
            let scores = scores.get_mut(offset.saturating_sub(CHECK_BYTES)..).unwrap_or_default();
            scores.iter_mut().zip(sums).for_each(|(score, &sum)| *score = f32::from(sum) * self.unit);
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
        let stride = stride(self.classes);
        let first_weight = |&key: &Key| i32::from((self.narrow_slot(key, stride) >> 16) as i8);
        keys.iter().map(first_weight).sum::<i32>() as f32 * self.unit
    }
}

#[inline(always)]
fn stride(classes: usize) -> usize {
    let bytes = CHECK_BYTES + classes;
    if bytes <= NARROW { bytes } else { bytes.next_multiple_of(BLOCK) }
}

/// Bits that the choice of bucket did not use.
#[inline(always)]
fn check(key: Key) -> u16 {
    (key >> 16) as u16
}

impl Serialize for Weights {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let weights = Self::deserialize(deserializer)?;
        let sound = weights.classes <= MAX_CLASSES
            && weights.index.is_sound()
            && (0.0..1e6).contains(&weights.unit)
            && weights.slots.len() == weights.index.slots() * stride(weights.classes) + NARROW;
        if sound { Ok(weights) } else { Err(serde::de::Error::custom("the weight table is inconsistent")) }
    }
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
            let weights = Weights::quantise(classes, &rows, 127);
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
}
