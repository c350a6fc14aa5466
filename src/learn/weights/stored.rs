//! The layout of a table of weights in a model file.
//!
//! Slots mix checks, which are random, with weights, which are small and often zero. Deflate codes such a mixture
//! badly, so a file keeps bytes of each kind together, and leaves out the zeros.
//!
//! The first layout stored the slots as they lie in memory. It starts with the number of classes, which is never
//! zero, so a zero marks the present layout.

use std::fmt;
use std::sync::OnceLock;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{CHECK_BYTES, NARROW, Weights, stride};
use crate::learn::MAX_CLASSES;
use crate::learn::perfect_hash::{PerfectHash, byte_planes};
use crate::vector;

/// The number that comes before [`Columns`].
const COLUMNS_MARKER: usize = 0;

/// The most memory that the slots of one table may take.
const MAX_TABLE_BYTES: usize = 1 << 30;

/// A table as a file stores it: the checks of all slots, and then their weights for one class after another.
#[derive(Serialize, Deserialize)]
struct Columns {
    classes: usize,
    unit: f32,
    index: PerfectHash,
    check_mask: u16,
    #[serde(with = "byte_planes")]
    checks: Vec<u16>,
    /// For each class, a bit for each slot, which is set if the weight is not zero. Each class starts a new byte.
    #[serde(with = "serde_bytes")]
    bitmap: Vec<u8>,
    /// A weight for each set bit of `bitmap`.
    #[serde(with = "serde_bytes")]
    nonzero_weights: Vec<u8>,
}

impl Columns {
    fn of(weights: &Weights) -> Self {
        let Weights { classes, unit, check_mask, .. } = *weights;
        let slots: Vec<&[u8]> = weights.slots.chunks_exact(stride(classes)).take(weights.index.slots()).collect();
        let checks = slots.iter().map(|slot| u16::from_le_bytes([slot[0], slot[1]])).collect();
        let mut bitmap = Vec::new();
        let mut nonzero_weights = Vec::new();
        for class in 0..classes {
            for eight_slots in slots.chunks(8) {
                let mut bits = 0;
                for (bit, slot) in eight_slots.iter().enumerate() {
                    let weight = slot[CHECK_BYTES + class];
                    if weight != 0 {
                        bits |= 1 << bit;
                        nonzero_weights.push(weight);
                    }
                }
                bitmap.push(bits);
            }
        }
        Self { classes, unit, index: weights.index.clone(), check_mask, checks, bitmap, nonzero_weights }
    }

    /// The table, or `None` if the columns do not fit together.
    fn into_weights(self) -> Option<Weights> {
        let Self { classes, unit, index, check_mask, checks, bitmap, nonzero_weights } = self;
        let size = checked_size(classes, unit, &index)?;
        let bytes_per_class = index.slots().div_ceil(8);
        if checks.len() != index.slots() || bitmap.len() != classes * bytes_per_class {
            return None;
        }
        let stride = stride(classes);
        let mut slots = vec![0; size];
        for (slot, check) in slots.chunks_exact_mut(stride).zip(checks) {
            slot[..CHECK_BYTES].copy_from_slice(&check.to_le_bytes());
        }
        let mut nonzero_weights = nonzero_weights.into_iter();
        for (class, bits) in bitmap.chunks_exact(bytes_per_class).enumerate() {
            for slot in set_bits(bits) {
                *slots.get_mut(slot * stride + CHECK_BYTES + class)? = nonzero_weights.next()?;
            }
        }
        let weights = Weights { classes, unit, index, check_mask, slots, wide: OnceLock::new() };
        nonzero_weights.next().is_none().then_some(weights)
    }
}

/// The positions of the set bits in a bitmap, in order.
fn set_bits(bitmap: &[u8]) -> impl Iterator<Item = usize> {
    bitmap.chunks(8).enumerate().flat_map(|(index, bytes)| {
        let bits = bytes.iter().rev().fold(0_u64, |bits, &byte| bits << 8 | u64::from(byte));
        vector::set_bits(bits).map(move |position| index * 64 + position)
    })
}

/// A table in the first layout, after its number of classes.
#[derive(Deserialize)]
struct Rows {
    unit: f32,
    index: PerfectHash,
    #[serde(with = "serde_bytes")]
    slots: Vec<u8>,
}

impl Rows {
    /// The table, or `None` if the slots are of the wrong size.
    fn into_weights(self, classes: usize) -> Option<Weights> {
        let Self { unit, index, slots } = self;
        if slots.len() != checked_size(classes, unit, &index)? {
            return None;
        }
        Some(Weights { classes, unit, index, check_mask: u16::MAX, slots, wide: OnceLock::new() })
    }
}

/// The size in bytes of a table's slots, or `None` if a file gave a value that no table can have.
fn checked_size(classes: usize, unit: f32, index: &PerfectHash) -> Option<usize> {
    if classes > MAX_CLASSES || !(0.0..1e6).contains(&unit) || !index.is_valid() {
        return None;
    }
    let bytes = index.slots().saturating_mul(stride(classes));
    (bytes <= MAX_TABLE_BYTES).then(|| bytes + NARROW)
}

impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (COLUMNS_MARKER, Columns::of(self)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(2, LayoutVisitor)
    }
}

/// Reads a table's first number, and then the layout that the number indicates.
struct LayoutVisitor;

impl<'de> Visitor<'de> for LayoutVisitor {
    type Value = Weights;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a table of weights")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Weights, A::Error> {
        let weights = match fields.next_element::<usize>()? {
            Some(COLUMNS_MARKER) => fields.next_element::<Columns>()?.and_then(Columns::into_weights),
            Some(classes) => fields.next_element::<Rows>()?.and_then(|rows| rows.into_weights(classes)),
            None => None,
        };
        weights.ok_or_else(|| de::Error::custom("the weight table is inconsistent"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::{Key, Precision, Scorer};

    /// A table in which two thirds of the weights are zero.
    fn table(classes: usize, features: usize, check_bits: u32) -> Weights {
        let mut random = fastrand::Rng::with_seed(5);
        let mut weight = || if random.u8(..3) == 0 { f32::from(random.i8(-127..)) } else { 0.0 };
        let values: Vec<f32> = (0..features * classes).map(|_| weight()).collect();
        let rows: Vec<(Key, &[f32])> = values.chunks(classes).map(|row| (random.u64(..), row)).collect();
        Weights::quantise(classes, &rows, Precision { check_bits, ..Precision::FULL })
    }

    fn reread(stored: &impl Serialize) -> Option<Weights> {
        postcard::from_bytes(&postcard::to_stdvec(stored).unwrap()).ok()
    }

    #[test]
    fn a_table_comes_back_the_same_at_every_size() {
        for classes in [1, 3, 6, 7, 30, 31, 200] {
            for (features, check_bits) in [(0, 16), (7, 8), (63, 16), (300, 6)] {
                let weights = table(classes, features, check_bits);
                assert_eq!(format!("{:?}", reread(&weights).unwrap()), format!("{weights:?}"));
            }
        }
    }

    #[test]
    fn the_first_layout_is_still_read() {
        for classes in [1, 4, 200] {
            let weights = table(classes, 50, 16);
            let first_layout = (classes, weights.unit, &weights.index, &weights.slots);
            assert_eq!(format!("{:?}", reread(&first_layout).unwrap()), format!("{weights:?}"));
        }
    }

    #[test]
    fn a_table_with_any_byte_changed_is_refused_or_can_be_used() {
        for classes in [3, 8] {
            let stored = postcard::to_stdvec(&table(classes, 20, 8)).unwrap();
            for position in 0..stored.len() {
                for byte in [0, 1, 0x7F, 0xFF] {
                    let mut damaged = stored.clone();
                    damaged[position] = byte;
                    if let Ok(weights) = postcard::from_bytes::<Weights>(&damaged) {
                        weights.score(&[0, 1 << 63, Key::MAX], &mut vec![0.0; weights.classes()]);
                    }
                }
            }
        }
    }

    #[test]
    fn columns_that_do_not_fit_together_are_refused() {
        let faults: [fn(&mut Columns); 8] = [
            |columns| columns.classes = usize::MAX,
            |columns| columns.classes += 1,
            |columns| columns.unit = f32::NAN,
            |columns| columns.checks.truncate(1),
            |columns| columns.bitmap.push(0),
            |columns| columns.bitmap.fill(u8::MAX),
            |columns| columns.nonzero_weights.push(1),
            |columns| columns.nonzero_weights.truncate(1),
        ];
        for (number, fault) in faults.into_iter().enumerate() {
            let mut columns = Columns::of(&table(3, 50, 16));
            fault(&mut columns);
            assert!(reread(&(COLUMNS_MARKER, columns)).is_none(), "fault {number}");
        }
    }
}
