//! Tells in constant time whether a new arc would cross one of a set.
//!
//! An arc is crossed when a word between its ends has an arc to a word beyond them. So it is enough
//! to know how far the arcs of a range of words reach, which a sparse table answers from two
//! overlapping ranges whose lengths are a power of two. Building it costs O(n log n).

/// The leftmost and the rightmost position that some arcs touch.
type Reach = (usize, usize);

/// A sparse table over the arcs of a tree.
pub(super) struct Crossings {
    /// How many positions there are.
    width: usize,
    /// The entry `k × width + p` is the reach of the 2^k positions from `p` on, or of those up to the end.
    levels: Vec<Reach>,
}

impl Crossings {
    pub(crate) fn new(words: usize, arcs: impl Iterator<Item = (usize, usize)>) -> Self {
        let width = words + 1;
        let top_level = width.ilog2() as usize;
        let mut levels = Vec::with_capacity((top_level + 1) * width);
        levels.extend((0..width).map(|position| (position, position)));
        for (head, dependent) in arcs {
            levels[head] = cover(levels[head], (dependent, dependent));
            levels[dependent] = cover(levels[dependent], (head, head));
        }
        for k in 0..top_level {
            for position in 0..width {
                let later = (position + (1 << k)).min(words);
                levels.push(cover(levels[k * width + position], levels[k * width + later]));
            }
        }
        Self { width, levels }
    }

    /// Whether an arc between two words would cross any arc of the set.
    pub(crate) fn would_cross(&self, one: usize, other: usize) -> bool {
        let left = one.min(other);
        let right = one.max(other);
        let Some(k) = (right - left).saturating_sub(1).checked_ilog2() else { return false };
        let level = &self.levels[k as usize * self.width..];
        let (leftmost, rightmost) = cover(level[left + 1], level[right - (1 << k)]);
        leftmost < left || rightmost > right
    }
}

/// The smallest pair of leftmost and rightmost positions that covers two such pairs.
pub(super) fn cover(one: Reach, other: Reach) -> Reach {
    (one.0.min(other.0), one.1.max(other.1))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Crossings;
    use crate::syntax::projectivity::cross;

    /// A sentence length, and three arcs within it.
    fn arcs() -> impl Strategy<Value = (usize, Vec<(usize, usize)>)> {
        (1..40_usize).prop_flat_map(|words| (Just(words), prop::collection::vec((0..=words, 1..=words), 3)))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn agrees_with_checking_every_arc((words, arcs) in arcs()) {
            let crossings = Crossings::new(words, arcs.iter().copied());
            for one in 1..=words {
                for other in 1..=words {
                    let expected = arcs.iter().any(|&arc| cross(arc, (one, other)));
                    prop_assert_eq!(crossings.would_cross(one, other), expected, "{} to {}", one, other);
                }
            }
        }
    }
}
