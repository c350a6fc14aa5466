//! Edit rules, which turn a form into its lemma.
//!
//! A rule sets the word's casing, and then replaces letters at its start, inside it and at its end. So one rule turns
//! German `Häuser` into `Haus` and `Wälder` into `Wald`, and another turns `gesagt` into `sagen`. A rule is found by
//! aligning the longest substrings that a form and its lemma share, in time O(mn) for words of m and n letters.
//!
//! Chrupała (2008), "Towards a Machine-Learning Architecture for Lexical Functional Grammar Parsing". His edit trees
//! can have any depth and count letters. A rule here has at most one inner edit, and finds its place by its letters.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::casing::Casing;

/// A change of casing, and then of letters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Rule {
    pub(super) casing: Casing,
    pub(super) edit: Edit,
}

impl Rule {
    /// A rule that turns `form` into `lemma`.
    pub(super) fn between(form: &str, lemma: &str) -> Self {
        let casing = Casing::of(lemma);
        Self { casing, edit: Edit::between(&casing.apply(form), lemma) }
    }

    /// The lemma that the rule makes of a form, if the rule fits the form.
    pub(super) fn apply(&self, form: &str) -> Option<CompactString> {
        self.edit.apply(&self.casing.apply(form))
    }
}

/// Letters that are cut, and the letters that are added in their place. Either may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
struct Replacement {
    cut: CompactString,
    added: CompactString,
}

impl Replacement {
    const NONE: Self = Self { cut: CompactString::const_new(""), added: CompactString::const_new("") };

    fn new(cut: &str, added: &str) -> Self {
        Self { cut: cut.into(), added: added.into() }
    }
}

/// The changes to a word's letters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Edit {
    prefix: Replacement,
    /// This replacement is made at the last place where its letters occur between the prefix and the suffix.
    infix: Replacement,
    suffix: Replacement,
}

impl Edit {
    /// The edit that changes nothing.
    pub(super) const NONE: Self =
        Self { prefix: Replacement::NONE, infix: Replacement::NONE, suffix: Replacement::NONE };

    /// An edit that turns `form` into `lemma`.
    fn between(form: &str, lemma: &str) -> Self {
        let Some(stem) = Alignment::of(form, lemma) else {
            return Self { suffix: Replacement::new(form, lemma), ..Self::NONE };
        };
        let Alignment { before, after } = stem;
        let mut edits = Vec::new();
        if let Some(left) = Alignment::of(&before.cut, &before.added) {
            edits.push(Self { prefix: left.before, infix: left.after, suffix: after.clone() });
        }
        if let Some(right) = Alignment::of(&after.cut, &after.added) {
            edits.push(Self { prefix: before.clone(), infix: right.before, suffix: right.after });
        }
        // An inner edit fails if it cuts nothing, or if its letters occur again later in the word.
        edits.retain(|edit| edit.apply(form).is_some_and(|result| result == lemma));
        edits.push(Self { prefix: before, infix: Replacement::NONE, suffix: after });
        edits.into_iter().min_by_key(Self::length).unwrap_or(Self::NONE)
    }

    /// The edited word, unless the word lacks the letters to cut, or nothing would be left of it.
    pub(super) fn apply(&self, word: &str) -> Option<CompactString> {
        let stem = word.strip_suffix(self.suffix.cut.as_str())?.strip_prefix(self.prefix.cut.as_str())?;
        let mut result = self.prefix.added.clone();
        if self.infix.cut.is_empty() {
            result.push_str(stem);
        } else {
            let (left, right) = stem.rsplit_once(self.infix.cut.as_str())?;
            result.extend([left, &self.infix.added, right]);
        }
        result.push_str(&self.suffix.added);
        (!result.is_empty()).then_some(result)
    }

    /// Whether the edit's results can be written in a column.
    pub(super) fn is_valid(&self) -> bool {
        self.parts().iter().all(|part| !part.contains(['\t', '\n']))
    }

    /// The letters that are cut from the end of a word.
    pub(super) fn cut_ending(&self) -> &str {
        &self.suffix.cut
    }

    /// The letters that are cut and added, from the start of the word to its end.
    pub(super) fn parts(&self) -> [&str; 6] {
        let Self { prefix, infix, suffix } = self;
        [&prefix.cut, &prefix.added, &infix.cut, &infix.added, &suffix.cut, &suffix.added]
    }

    /// How many letters are cut and added.
    fn length(&self) -> usize {
        self.parts().iter().map(|part| part.chars().count()).sum()
    }
}

/// What differs between two words on each side of their longest common substring.
struct Alignment {
    before: Replacement,
    after: Replacement,
}

impl Alignment {
    /// Aligns two words, if they have a letter in common. Of equally long substrings, the first is taken.
    fn of(form: &str, lemma: &str) -> Option<Self> {
        let mut longest = 0;
        let mut starts = None;
        for (in_form, _) in form.char_indices() {
            for (in_lemma, _) in lemma.char_indices() {
                let length = common_prefix_bytes(&form[in_form..], &lemma[in_lemma..]);
                if length > longest {
                    longest = length;
                    starts = Some((in_form, in_lemma));
                }
            }
        }
        let (in_form, in_lemma) = starts?;
        Some(Self {
            before: Replacement::new(&form[..in_form], &lemma[..in_lemma]),
            after: Replacement::new(&form[in_form + longest..], &lemma[in_lemma + longest..]),
        })
    }
}

/// The length in bytes of the letters with which both words start.
fn common_prefix_bytes(first: &str, second: &str) -> usize {
    first.chars().zip(second.chars()).take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum()
}
