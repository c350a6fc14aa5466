//! Sets of labels as bits, and an index that finds the values for a whole set of labels without a search.
//!
//! CKY numbers its labels by their [class](super::Grammar), and the lexicalised parsers by their vocabulary.

/// A set of numbered labels. If there are more than 128 labels, some share a bit, and a set then holds them together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LabelSet(u128);

impl LabelSet {
    /// The set of all labels.
    pub(crate) const ALL: Self = Self(u128::MAX);

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn contains(self, label: u32) -> bool {
        self.0 & Self::bit(label) != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, label: u32) {
        self.0 |= Self::bit(label);
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// How many bits of the set are below one bit.
    #[inline]
    fn rank(self, bit: u128) -> usize {
        (self.0 & (bit - 1)).count_ones() as usize
    }

    #[inline]
    fn bit(label: u32) -> u128 {
        1 << (label % u128::BITS)
    }
}

/// A value for each of some labels. Labels that share a bit of a [`LabelSet`] share their value too.
#[derive(Clone, Debug, Default)]
pub(super) struct ByLabel<T> {
    labels: LabelSet,
    /// The values, in the order of their bits.
    values: Vec<T>,
}

impl<T: Default> ByLabel<T> {
    pub(super) fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    /// The value for a label. It is added if it is new.
    pub(super) fn entry(&mut self, label: u32) -> &mut T {
        let index = self.labels.rank(LabelSet::bit(label));
        if !self.labels.contains(label) {
            self.labels.insert(label);
            self.values.insert(index, T::default());
        }
        &mut self.values[index]
    }

    /// The values for the `wanted` labels.
    #[inline(always)]
    pub(super) fn select(&self, wanted: LabelSet) -> impl Iterator<Item = &T> {
        let mut remaining = self.labels.0 & wanted.0;
        std::iter::from_fn(move || {
            if remaining == 0 {
                return None;
            }
            let lowest_bit = remaining & remaining.wrapping_neg();
            remaining ^= lowest_bit;
            self.values.get(self.labels.rank(lowest_bit))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_of_wanted_labels_are_found_even_if_labels_share_a_bit() {
        let mut index: ByLabel<Vec<u32>> = ByLabel::default();
        for label in [90, 3, 127, 131, 0] {
            index.entry(label).push(label);
        }
        let mut wanted = LabelSet::default();
        for label in [127, 131, 5] {
            wanted.insert(label);
        }
        assert_eq!(index.select(wanted).flatten().collect::<Vec<_>>(), [&3, &131, &127]);
        assert_eq!(index.select(LabelSet::ALL).flatten().count(), 5);
    }
}
