//! Gives each of a fixed set of keys a slot of its own, with no probing and so no branch to mispredict.
//!
//! Keys fall into small buckets. Each bucket stores a *pilot*, found by trial, that sends all its
//! keys to free slots; the largest buckets are placed first. A lookup is one load and three multiplications,
//! and the pilots take half a byte a key.
//!
//! Pibiri and Trani (2021), "PTHash: Revisiting FCH Minimal Perfect Hashing".

use serde::{Deserialize, Serialize};

use super::Key;
use super::key_group::{KeyGroup, for_each_lane};

const KEYS_PER_BUCKET: usize = 4;

/// A function from keys to slots. Keys outside its set get some slot too.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PerfectHash {
    #[serde(with = "byte_planes")]
    pilots: Vec<u16>,
    slots: u32,
}

impl PerfectHash {
    /// Builds the function for distinct keys.
    pub(crate) fn new(keys: &[Key]) -> Self {
        let mut buckets = vec![Vec::new(); keys.len() / KEYS_PER_BUCKET + 1];
        let count = buckets.len();
        for &key in keys {
            buckets[scale(key, count)].push(key);
        }
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by_key(|&bucket| std::cmp::Reverse(buckets[bucket].len()));
        let mut slots = keys.len() + keys.len() / 64 + 1;
        loop {
            if let Some(pilots) = find_pilots(&buckets, &order, slots) {
                return Self { pilots, slots: slots as u32 };
            }
            slots += slots / 16 + 1;
        }
    }

    /// How many slots there are: a few more than keys.
    pub(crate) fn slots(&self) -> usize {
        self.slots as usize
    }

    /// Whether a function read from a file can be used.
    pub(crate) fn is_valid(&self) -> bool {
        !self.pilots.is_empty() && self.slots > 0
    }

    /// The slot of a key.
    #[inline(always)]
    pub(crate) fn slot(&self, key: Key) -> usize {
        slot_with_pilot(key, self.pilots[scale(key, self.pilots.len())], self.slots())
    }

    /// Sets `slots` to the [slot](Self::slot) of each key, multiplied by `stride`.
    #[inline(always)]
    pub(crate) fn find_slots(&self, keys: &[KeyGroup], stride: u32, slots: &mut [KeyGroup]) {
        let pilots = self.pilots.as_slice();
        for_each_lane(slots, keys, |_, key| pilots[scale(key, pilots.len())].into());
        let count = self.slots();
        for_each_lane(slots, keys, |pilot, key| slot_with_pilot(key, pilot as u16, count) as u64 * u64::from(stride));
    }
}

/// A pilot for each bucket, or `None` if some bucket has none that works with so few slots.
fn find_pilots(buckets: &[Vec<Key>], order: &[usize], slots: usize) -> Option<Vec<u16>> {
    let mut pilots = vec![0; buckets.len()];
    let mut is_taken = vec![false; slots];
    for &bucket in order {
        pilots[bucket] = (0..=u16::MAX).find(|&pilot| try_to_place(&buckets[bucket], pilot, &mut is_taken))?;
    }
    Some(pilots)
}

/// Takes the slots that a pilot gives to some keys. If one is not free, it takes none and returns false.
fn try_to_place(keys: &[Key], pilot: u16, is_taken: &mut [bool]) -> bool {
    let slots = is_taken.len();
    for (index, &key) in keys.iter().enumerate() {
        let slot = slot_with_pilot(key, pilot, slots);
        if is_taken[slot] {
            for &placed in &keys[..index] {
                is_taken[slot_with_pilot(placed, pilot, slots)] = false;
            }
            return false;
        }
        is_taken[slot] = true;
    }
    true
}

#[inline(always)]
fn slot_with_pilot(key: Key, pilot: u16, slots: usize) -> usize {
    scale((key ^ u64::from(pilot)).wrapping_mul(0x9E37_79B9_7F4A_7C15), slots)
}

/// Maps a hash onto `0..range` by its high bits.
#[inline(always)]
fn scale(hash: u64, range: usize) -> usize {
    (((hash >> 32) * range as u64) >> 32) as usize
}

/// Saves numbers as all their low bytes, then all their high bytes. Small numbers then compress much better.
pub(super) mod byte_planes {
    use serde::{Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(numbers: &[u16], serializer: S) -> Result<S::Ok, S::Error> {
        let plane = |byte: usize| numbers.iter().map(move |number| number.to_le_bytes()[byte]);
        serializer.serialize_bytes(&plane(0).chain(plane(1)).collect::<Vec<u8>>())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u16>, D::Error> {
        let bytes: Vec<u8> = serde_bytes::deserialize(deserializer)?;
        let (low, high) = bytes.split_at(bytes.len() / 2);
        Ok(low.iter().zip(high).map(|(&low, &high)| u16::from_le_bytes([low, high])).collect())
    }
}
