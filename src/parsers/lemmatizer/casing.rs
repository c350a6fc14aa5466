//! The ways in which a lemma can be written with capital and small letters.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

/// Which letters of a word are capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Casing {
    /// No letter is a capital, as in `owl`.
    Lower,
    /// Only the first letter is a capital, as in `Paris`.
    Capitalised,
    /// The letters stay as the form has them, as in `NATO` and `iPhone`.
    Unchanged,
}

impl Casing {
    /// Every casing, the most usual first.
    pub(super) const ALL: [Self; 3] = [Self::Lower, Self::Capitalised, Self::Unchanged];

    /// The first casing that a word already has.
    pub(super) fn of(word: &str) -> Self {
        Self::ALL.into_iter().find(|casing| casing.apply(word) == word).unwrap_or(Self::Unchanged)
    }

    /// A word in this casing.
    pub(super) fn apply(self, word: &str) -> CompactString {
        if word.is_ascii() {
            return self.apply_to_ascii(word);
        }
        match self {
            Self::Lower => CompactString::from_str_to_lowercase(word),
            Self::Capitalised => {
                let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
                CompactString::from_str_to_uppercase(first) + &CompactString::from_str_to_lowercase(rest)
            }
            Self::Unchanged => word.into(),
        }
    }

    /// An ASCII word in this casing. Its letters can be changed in place, which is several times quicker.
    fn apply_to_ascii(self, word: &str) -> CompactString {
        let capitals = match self {
            Self::Lower => 0,
            Self::Capitalised => word.len().min(1),
            Self::Unchanged => return word.into(),
        };
        let mut cased = CompactString::from(word);
        let (start, rest) = cased.split_at_mut(capitals);
        start.make_ascii_uppercase();
        rest.make_ascii_lowercase();
        cased
    }
}
