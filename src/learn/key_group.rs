//! Keys in groups of a fixed size, on which the processor can work with one vector instruction.
//!
//! A long calculation on keys is split into stages. Each stage is a loop over groups, which either only computes or
//! only reads from a table. The compiler vectorises the first kind, and the cache misses of the second kind overlap.

use super::Key;

/// How many keys a group has.
pub(crate) const GROUP_SIZE: usize = 8;

/// Some keys, or a number for each of them.
pub(crate) type KeyGroup = [Key; GROUP_SIZE];

/// Stands for no feature, and fills up the last group of a list.
pub(crate) const NO_KEY: Key = 0;

/// Ends one round of a loop over groups, and does nothing when the program runs.
///
/// Without it, the compiler vectorises across groups instead of within each, which is several times slower.
#[inline(always)]
pub(crate) fn end_group() {
    std::hint::black_box(());
}

/// Replaces each value with a function of that value and its key.
#[inline(always)]
pub(super) fn for_each_lane(values: &mut [KeyGroup], keys: &[KeyGroup], function: impl Fn(u64, Key) -> u64) {
    for (values, keys) in values.iter_mut().zip(keys) {
        let mut results = *values;
        for (result, &key) in results.iter_mut().zip(keys) {
            *result = function(*result, key);
        }
        *values = results;
        end_group();
    }
}

/// The sums of two groups of partial keys.
#[inline(always)]
pub(crate) fn added(mut first: KeyGroup, second: &KeyGroup) -> KeyGroup {
    for (first, second) in first.iter_mut().zip(second) {
        *first = first.wrapping_add(*second);
    }
    first
}

/// The keys of a list, without the padding at its end.
pub(super) fn without_padding(list: &[KeyGroup]) -> &[Key] {
    let keys = list.as_flattened();
    &keys[..keys.iter().rposition(|&key| key != NO_KEY).map_or(0, |last| last + 1)]
}
