//! Features of a pair of words: their direction and distance, what lies between them, and whether they agree.

use super::morphology::AGREEMENT_FEATURES;
use super::{Category, Words};
use crate::learn::Slot;

/// The values that describe a pair of words, in the order of [`Relation::NAMES`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Relation(pub [u32; 8]);

/// Distances are grouped into buckets. This has the bucket of each distance, and longer ones are in the last bucket.
const BUCKETS: [u8; 19] = [0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 9];

/// The values of `dir`. Zero means that there is no pair.
const LEFT: u32 = 1;
const RIGHT: u32 = 2;

/// The value of `agree` has a digit in base 3 for each agreement feature. Zero means that a word lacks the feature.
const AGREES: u32 = 1;
const DISAGREES: u32 = 2;

impl Relation {
    /// The names that templates use for the values. Models store them.
    ///
    /// They are the direction; the signed distance; the numbers of verbs, punctuation marks, conjunctions and
    /// nominals between the two words; the number of words between them of the first word's category; and agreement.
    pub(crate) const NAMES: [&str; 8] = ["dir", "dist", "verbs", "puncts", "conjs", "nouns", "rivals", "agree"];

    /// Every value is below this number. `agree` has most values.
    pub(crate) const MAX_VALUES: usize = 3_usize.pow(AGREEMENT_FEATURES.len() as u32);

    /// Describes the word `to` as seen from the word `from`. All values are zero if either is position 0.
    #[inline(always)]
    pub(super) fn between(words: &Words, from: usize, to: usize) -> Self {
        if from == 0 || to == 0 || from == to {
            return Self::default();
        }
        let left = from.min(to);
        let right = from.max(to);

        // Odd values of `dist` point left, and even ones point right.
        let bucket = u32::from(BUCKETS[(right - left).min(BUCKETS.len() - 1)]);
        let distance = 2 * bucket - u32::from(to < from);

        let counts_to_left = &words.details[left].category_counts;
        let counts_before_right = &words.details[right - 1].category_counts;
        let count = |kind: Category| u32::from(counts_before_right[kind.index()] - counts_to_left[kind.index()]);

        let first = &words.details[from].morphology;
        let second = &words.details[to].morphology;
        Self([
            Self::direction_of(distance),
            distance,
            count(Category::VERB).min(2),
            count(Category::PUNCT).min(3),
            count(Category::CCONJ).min(2),
            (count(Category::NOUN) + count(Category::PROPN) + count(Category::PRON)).min(3),
            count(first.category).min(2),
            agreement(first.agreement, second.agreement),
        ])
    }

    /// The slot of the value `name`, in a frame whose relation starts at slot `first`.
    pub(crate) fn slot(name: &str, first: u8) -> Option<Slot> {
        let index = Self::NAMES.iter().position(|&known| known == name)?;
        let show: fn(u32) -> String = match name {
            "dir" => show_direction,
            "dist" => show_distance,
            "agree" => show_agreement,
            _ => |count| count.to_string(),
        };
        Some(Slot::Value(first + index as u8, show))
    }

    /// The value of `dir` that goes with a value of `dist`.
    #[inline]
    fn direction_of(distance: u32) -> u32 {
        if distance == 0 { 0 } else { RIGHT - distance % 2 }
    }
}

/// The value of `agree` for two words' case, gender and number.
#[inline]
fn agreement(first: [u32; 3], second: [u32; 3]) -> u32 {
    let mut digits = 0;
    for (first, second) in first.into_iter().zip(second) {
        // This is arithmetic and not a branch, because the outcome is hard to predict.
        let both_have_it = u32::from(first != 0 && second != 0);
        digits = digits * 3 + both_have_it * (AGREES + u32::from(first != second));
    }
    digits
}

fn show_direction(direction: u32) -> String {
    let name = match direction {
        LEFT => "left",
        RIGHT => "right",
        _ => "none",
    };
    name.to_owned()
}

/// A value of `dist` as the range of its bucket, such as `-6..7`.
fn show_distance(value: u32) -> String {
    if value == 0 {
        return "none".to_owned();
    }
    let shortest_in = |bucket: u32| BUCKETS.iter().position(|&known| u32::from(known) == bucket);
    let bucket = value.div_ceil(2);
    let sign = if Relation::direction_of(value) == LEFT { "-" } else { "" };
    let shortest = shortest_in(bucket).unwrap_or(BUCKETS.len() - 1);
    match shortest_in(bucket + 1) {
        Some(next) if next == shortest + 1 => format!("{sign}{shortest}"),
        Some(next) => format!("{sign}{shortest}..{}", next - 1),
        None => format!("{sign}{shortest}.."),
    }
}

/// A value of `agree` as text, such as `+case-number`.
fn show_agreement(digits: u32) -> String {
    if digits == 0 {
        return "none".to_owned();
    }
    let mut text = String::new();
    for (feature, place_value) in AGREEMENT_FEATURES.into_iter().zip([9, 3, 1]) {
        match digits / place_value % 3 {
            AGREES => text.push('+'),
            DISAGREES => text.push('-'),
            _ => continue,
        }
        text.push_str(&feature.to_lowercase());
    }
    text
}
