//! The rules that are tried on unknown words.
//!
//! They are listed by the last letter of the forms that followed them in training, so a word is tried with only a few.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Example;
use super::casing::Casing;
use super::rule::{Edit, Rule};
use crate::parsers::api::training::by_frequency;

/// A rule that only one form follows is kept if it cuts at least this many last letters. It then fits few words.
const LONG_ENDING: usize = 2;

/// The most rules that are kept for one last letter and casing.
const MAX_RULES: usize = 200;

/// For each last letter and casing, the edits that change letters, the most frequent first.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct RuleSet(BTreeMap<(char, Casing), Vec<Edit>>);

impl RuleSet {
    /// The rules that the examples follow.
    pub(super) fn of(examples: &[Example<'_>]) -> Self {
        let pairs = by_frequency(examples.iter().map(|example| (example.word.form, example.lemma)));
        let mut counts: BTreeMap<(char, Rule), usize> = BTreeMap::new();
        for (form, lemma) in pairs {
            *counts.entry((last_letter(form), Rule::between(form, lemma))).or_default() += 1;
        }
        let mut counted: Vec<((char, Rule), usize)> = counts.into_iter().collect();
        counted.sort_by_key(|&(_, forms)| Reverse(forms));

        let mut lists: BTreeMap<(char, Casing), Vec<Edit>> = BTreeMap::new();
        for ((letter, rule), forms) in counted {
            if (forms > 1 || rule.edit.cut_ending().chars().count() >= LONG_ENDING) && rule.edit != Edit::NONE {
                lists.entry((letter, rule.casing)).or_default().push(rule.edit);
            }
        }
        for list in lists.values_mut() {
            list.truncate(MAX_RULES);
        }
        Self(lists)
    }

    /// Whether the rules' lemmas can be written in a column.
    pub(super) fn is_valid(&self) -> bool {
        self.0.values().flatten().all(Edit::is_valid)
    }

    /// The edits to try on a word that has been put into `casing`. The first one changes nothing.
    pub(super) fn edits(&self, word: &str, casing: Casing) -> impl Iterator<Item = &Edit> {
        static NONE: Edit = Edit::NONE;
        let learnt = self.0.get(&(last_letter(word), casing)).into_iter().flatten();
        std::iter::once(&NONE).chain(learnt)
    }
}

/// A word's last letter, in lower case.
fn last_letter(word: &str) -> char {
    word.chars().next_back().and_then(|letter| letter.to_lowercase().next()).unwrap_or_default()
}
