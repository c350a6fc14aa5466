//! Tells in constant time whether a new arc would cross one of a set.
//!
//! An arc is crossed when a word between its ends has an arc to a word beyond them. So it is enough
//! to know how far the arcs of a range of words reach, which a sparse table answers from two
//! overlapping ranges whose lengths are a power of two. Building it costs O(n log n).

/// The leftmost and the rightmost position that some arcs touch.
type Reach = (usize, usize);

pub(super) struct Crossings {
    /// `levels[k][p]` is the reach of the 2^k positions from `p` on.
    levels: Vec<Vec<Reach>>,
}

impl Crossings {
    pub fn new(words: usize, arcs: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut level: Vec<Reach> = (0..=words).map(|position| (position, position)).collect();
        for (head, dependent) in arcs {
            level[head] = join(level[head], (dependent, dependent));
            level[dependent] = join(level[dependent], (head, head));
        }
        let mut levels = Vec::new();
        while !level.is_empty() {
            let later = level.iter().skip(1 << levels.len());
            let doubled = level.iter().zip(later).map(|(&left, &right)| join(left, right)).collect();
            levels.push(std::mem::replace(&mut level, doubled));
        }
        Self { levels }
    }

    /// Whether an arc between two words would cross any.
    pub fn blocks(&self, one: usize, other: usize) -> bool {
        let (left, right) = (one.min(other), one.max(other));
        let Some(k) = (right - left).saturating_sub(1).checked_ilog2() else { return false };
        let level = &self.levels[k as usize];
        let (leftmost, rightmost) = join(level[left + 1], level[right - (1 << k)]);
        leftmost < left || rightmost > right
    }
}

fn join(one: Reach, other: Reach) -> Reach {
    (one.0.min(other.0), one.1.max(other.1))
}

#[cfg(test)]
mod tests {
    use super::Crossings;
    use crate::syntax::projectivity::cross;

    #[test]
    fn agrees_with_checking_every_arc() {
        let mut random = fastrand::Rng::with_seed(1);
        for words in 1..40 {
            let arcs: Vec<_> = (0..3).map(|_| (random.usize(0..=words), random.usize(1..=words))).collect();
            let crossings = Crossings::new(words, arcs.iter().copied());
            for new in (1..=words).flat_map(|one| (1..=words).map(move |other| (one, other))) {
                assert_eq!(crossings.blocks(new.0, new.1), arcs.iter().any(|&arc| cross(arc, new)), "{arcs:?} {new:?}");
            }
        }
    }
}
