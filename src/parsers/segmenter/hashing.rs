//! The hashes from which the segmenter's features are made. Models depend on them, so they must never change.

use super::graphemes::{CharKind, fold};
use crate::learn::{Key, mix};

/// A hash depends on at most this many characters, so it takes constant time.
const HASHED_CHARACTERS: usize = 24;

/// The key of each feature, from its index in the list and the values that it combines.
#[inline(always)]
pub(crate) fn feature_keys<const N: usize>(features: [&[u64]; N]) -> [Key; N] {
    std::array::from_fn(|index| features[index].iter().copied().fold(mix(!0 << 32, index as u64), mix))
}

/// The hash of some characters, after they are [folded](fold).
#[inline]
pub(crate) fn hash_chars(characters: impl Iterator<Item = char>) -> u64 {
    characters.take(HASHED_CHARACTERS).fold(0, |hash, character| mix(hash, fold(character).into()))
}

/// The hash of a text, after it is [folded](fold).
#[inline]
pub(crate) fn hash_text(text: &str) -> u64 {
    hash_chars(text.chars())
}

/// The hash of a text's shape: its runs of each kind of character. `Dr.` and `Prof.` have the same shape.
pub(crate) fn hash_shape(text: &str) -> u64 {
    let mut hash = 0;
    let mut previous = u64::MAX;
    for character in text.chars().take(HASHED_CHARACTERS) {
        let kind = CharKind::of(character);
        let class = if kind.is_punctuation() { u64::from(fold(character)) } else { kind as u64 };
        if class != previous {
            hash = mix(hash, class);
        }
        previous = class;
    }
    hash
}
