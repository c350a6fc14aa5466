//! The thresholds of coarse-to-fine pruning.

/// How much the coarse pass may skip, and which items the fine pass then builds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pruning {
    /// In the coarse pass, a phrase is not used as a left child if its inside probability times its frequency is
    /// below this fraction of the best in its cell. This is the beam thresholding of Goodman (1997).
    pub(crate) beam: f32,
    /// The outside pass skips a cell whose posteriors add up to less than this.
    pub(crate) floor: f32,
    /// The fine pass builds an item only if the item's coarse posterior is at least this.
    pub(crate) threshold: f32,
}

impl Pruning {
    /// Thresholds that keep the best tree of nearly every sentence.
    pub(crate) const TIGHT: Self = Self { beam: 5e-3, floor: 5e-4, threshold: 1e-3 };
    /// Thresholds that are enough for the best tree under the PCFG itself, which is close to the coarse grammar.
    pub(crate) const FOR_PCFG: Self = Self { beam: 1e-2, floor: 7e-4, ..Self::TIGHT };
    /// Thresholds for a second attempt.
    pub(crate) const MEDIUM: Self = Self { beam: 1e-3, floor: 5e-5, threshold: 1e-4 };
    /// Thresholds for the last attempt, or for a model that disagrees more with the coarse grammar.
    pub(crate) const WIDE: Self = Self { beam: 1e-6, floor: 1e-7, threshold: 1e-5 };

    /// The lower of each threshold.
    pub(crate) fn min(self, other: Self) -> Self {
        Self {
            beam: self.beam.min(other.beam),
            floor: self.floor.min(other.floor),
            threshold: self.threshold.min(other.threshold),
        }
    }
}
