//! Linear models over sparse features: templates, weight tables and learning. Knows nothing of trees.
//!
//! A feature is a 64-bit [`Key`]. It owns one row of weights, one for each class.

mod averaged_weights;
mod contrast;
mod feature_set;
pub(crate) mod key_group;
mod learner;
mod memory;
mod perfect_hash;
mod schema;
mod simd;
mod tally;
mod templates;
mod trainer;
mod weights;

pub(crate) use self::averaged_weights::AveragedWeights;
pub(crate) use self::contrast::Contrast;
pub use self::feature_set::FeatureSet;
use self::key_group::{KeyGroup, without_padding};
pub use self::learner::Learner;
pub(crate) use self::learner::Round;
pub(crate) use self::memory::Memory;
pub(crate) use self::schema::{Attributes, Frame, Schema, Slot, Source};
pub use self::tally::Tally;
pub use self::templates::TemplateError;
pub(crate) use self::templates::{FeatureContext, Templates, Term, contribution};
pub use self::trainer::{Cancelled, Event};
pub(crate) use self::trainer::{Schedule, Trainer, TrainingCallback, TrainingTask};
pub(crate) use self::weights::{Precision, Weights};
use crate::vector::highest;

/// A feature: a template together with the values of its atoms, hashed.
pub(crate) type Key = u64;

/// The most classes that one table can tell apart.
pub(crate) const MAX_CLASSES: usize = 1024;

/// Weights that can be read, whether they are still being trained or not.
pub(crate) trait Scorer {
    /// Sets each class's score to the sum of the features' weights for it. There may be one key for each template,
    /// so at most 256. [`Self::total`] takes any number.
    fn score(&self, keys: &[Key], scores: &mut [f32]);

    /// The sum of the features' weights, in a table of one class.
    fn total(&self, keys: &[Key]) -> f32 {
        let mut score = [0.0];
        self.score(keys, &mut score);
        score[0]
    }

    /// The [total](Self::total) of each of several lists of features, which lie end to end and are equally long.
    fn totals(&self, lists: &[KeyGroup], totals: &mut [f32]) {
        let groups_per_list = lists.len() / totals.len().max(1);
        for (total, list) in totals.iter_mut().zip(lists.chunks(groups_per_list.max(1))) {
            *total = self.total(without_padding(list));
        }
    }

    /// The trained weights behind the scores, if there are any. Only those can explain a score feature by feature.
    fn trained_weights(&self) -> Option<&Weights> {
        None
    }
}

/// The hash of an attribute's text. Models store what it returns, so it must never change.
#[inline]
pub(crate) fn stable_hash(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}

/// Combines a hash with one more value. Models store what it returns, so it must never change.
#[inline(always)]
pub(crate) fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ (product >> 29)
}

/// The class with the highest score among those allowed; the first wins a tie.
#[inline]
pub(crate) fn best_class(scores: &[f32], allowed: impl Fn(usize) -> bool) -> Option<usize> {
    let mut best: Option<(usize, f32)> = None;
    for (class, &score) in scores.iter().enumerate() {
        if best.is_none_or(|(_, highest)| score > highest) && allowed(class) {
            best = Some((class, score));
        }
    }
    best.map(|(class, _)| class)
}

/// The first class with the highest score. It is quicker than [`best_class`], because its first loop has no branch.
#[inline]
pub(crate) fn highest_class(scores: &[f32]) -> usize {
    let highest = highest(scores);
    scores.iter().position(|&score| score == highest).unwrap_or_default()
}

/// Turns scores into probabilities, in place.
pub(crate) fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    for score in scores.iter_mut() {
        *score = (*score - highest).exp();
    }
    let sum: f32 = scores.iter().sum();
    for score in scores {
        *score /= sum;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_saved_hash_is_xxh3() {
        assert_eq!(super::stable_hash(""), 0x2D06_8005_38D3_94C2);
    }
}
