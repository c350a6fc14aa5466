//! A cache of scores. A chart asks for the score of the same event in many spans, and so do later sentences.
//!
//! Threads share the cache without a lock. A slot stores its key combined with its score, so if two threads write to
//! it at once, the mixture matches no key (Hyatt and Mann 2002, "A Lockless Transposition-Table Implementation").

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::counts::Context;

/// The number of slots. They take 4 MB.
const SLOTS: usize = 1 << 18;

/// A direct-mapped cache for one model: each key has one slot, and a new score replaces the one that was there.
pub(crate) struct ScoreCache {
    slots: Vec<Slot>,
}

struct Slot {
    /// The exclusive or of the key and `score`.
    check: AtomicU64,
    /// The bits of the score. An empty slot has those of NaN.
    score: AtomicU64,
}

impl Default for ScoreCache {
    fn default() -> Self {
        let empty = |_| Slot { check: AtomicU64::new(0), score: AtomicU64::new(f64::NAN.to_bits()) };
        Self { slots: (0..SLOTS).map(empty).collect() }
    }
}

impl ScoreCache {
    /// The score for a key, which must be a hash of everything that `compute` depends on.
    #[inline]
    pub(crate) fn get_or_compute(&self, key: Context, compute: impl FnOnce() -> f64) -> f64 {
        let slot = &self.slots[key as usize % SLOTS];
        let stored = f64::from_bits(slot.score.load(Relaxed));
        if slot.check.load(Relaxed) == key ^ stored.to_bits() && !stored.is_nan() {
            return stored;
        }
        let score = compute();
        slot.check.store(key ^ score.to_bits(), Relaxed);
        slot.score.store(score.to_bits(), Relaxed);
        score
    }
}

impl fmt::Debug for ScoreCache {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("ScoreCache")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_reused_until_another_key_takes_its_slot() {
        let cache = ScoreCache::default();
        assert_eq!(cache.get_or_compute(0, || -1.0), -1.0);
        assert_eq!(cache.get_or_compute(0, || -2.0), -1.0);
        assert_eq!(cache.get_or_compute(SLOTS as u64, || -3.0), -3.0);
        assert_eq!(cache.get_or_compute(0, || -4.0), -4.0);
    }

    #[test]
    fn threads_that_compete_for_one_slot_each_get_the_score_of_their_own_key() {
        let cache = &ScoreCache::default();
        std::thread::scope(|scope| {
            for thread in 1..=4_u32 {
                scope.spawn(move || {
                    let key = u64::from(thread) * SLOTS as u64;
                    let score = -f64::from(thread);
                    assert!((0..20_000).all(|_| cache.get_or_compute(key, || score) == score));
                });
            }
        });
    }
}
