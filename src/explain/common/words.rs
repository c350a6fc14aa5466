//! How explanations write words, spans and arcs.

use std::ops::{Range, RangeInclusive};

use crate::parsers::Link;
use crate::syntax::{ROOT, Sentence, printable};

/// A longer list of words is cut, and ends with a count of the rest.
const LONGEST_LIST: usize = 4;

/// The forms of a sentence's words, safe to print.
///
/// Words are numbered from 1, and [`ROOT`] is 0. A span is a range of indexes, which count from 0.
#[derive(Clone, Debug)]
pub(crate) struct WordForms {
    forms: Vec<String>,
}

impl WordForms {
    /// Copies the forms of a sentence.
    pub(crate) fn of(sentence: Sentence<'_>) -> Self {
        Self { forms: sentence.words().map(|word| printable(sentence.form(word)).into_owned()).collect() }
    }

    /// The number of words, not counting the root.
    pub(crate) fn count(&self) -> usize {
        self.forms.len()
    }

    /// The numbers of the words, from the left.
    pub(crate) fn numbers(&self) -> RangeInclusive<usize> {
        1..=self.count()
    }

    /// The form of the word with this number, or "ROOT".
    pub(crate) fn form(&self, word: usize) -> &str {
        self.forms.get(word.wrapping_sub(1)).map_or("ROOT", String::as_str)
    }

    /// The form of the word at an index, which counts from 0.
    pub(crate) fn form_at(&self, index: usize) -> &str {
        self.form(index + 1)
    }

    /// The forms of all the words, from the left.
    pub(crate) fn all(&self) -> &[String] {
        &self.forms
    }

    /// The forms of the words with these numbers.
    pub(crate) fn forms_of(&self, words: &[usize]) -> Vec<&str> {
        words.iter().map(|&word| self.form(word)).collect()
    }

    /// The forms of the words in a span.
    pub(crate) fn forms_in(&self, span: Range<usize>) -> Vec<&str> {
        span.map(|index| self.form_at(index)).collect()
    }

    /// A word as a sentence mentions it: its form in quotes, or "the root".
    pub(crate) fn quoted(&self, word: usize) -> String {
        if word == ROOT { "the root".to_owned() } else { format!("“{}”", self.form(word)) }
    }

    /// The words of a span in quotes, without the middle of a long span.
    pub(crate) fn quoted_span(&self, span: Range<usize>) -> String {
        quoted_words(self.forms_in(span))
    }

    /// Several words as a sentence lists them, such as `“a”, “b” and “c”`.
    pub(crate) fn quoted_list(&self, words: &[usize]) -> String {
        let mut names: Vec<String> = words.iter().map(|&word| self.quoted(word)).collect();
        if names.len() > LONGEST_LIST {
            names.truncate(LONGEST_LIST - 1);
            names.push(format!("{} more", words.len() - names.len()));
        }
        let last = names.pop().unwrap_or_default();
        if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
    }

    /// The forms of some words, with a separator between them.
    pub(crate) fn joined(&self, words: &[usize], separator: &str) -> String {
        self.forms_of(words).join(separator)
    }

    /// An arc as `head → dependent`.
    pub(crate) fn arrow(&self, arc: Link) -> String {
        format!("{} → {}", self.form(arc.head), self.form(arc.dependent))
    }

    /// An arc with its words in the order of the sentence, such as `the ← flight`.
    pub(crate) fn arc_in_order(&self, arc: Link) -> String {
        if arc.head < arc.dependent {
            return self.arrow(arc);
        }
        format!("{} ← {}", self.form(arc.dependent), self.form(arc.head))
    }
}

/// Words in quotes, without the middle of a long run of them.
pub(crate) fn quoted_words(forms: Vec<&str>) -> String {
    format!("“{}”", without_middle(forms, 3, 2))
}

/// The words of a span in little room: all of them if there are at most three, and otherwise the first and the last.
pub(crate) fn first_and_last(forms: Vec<&str>) -> String {
    without_middle(forms, 1, 1)
}

/// The `first` and the `last` few words, with an ellipsis for those between. The ellipsis never replaces a single word.
pub(crate) fn without_middle(mut forms: Vec<&str>, first: usize, last: usize) -> String {
    if forms.len() > first + last + 1 {
        forms.splice(first..forms.len() - last, ["…"]);
    }
    forms.join(" ")
}

/// The head and the dependent of an arc, leaving out the root.
pub(crate) fn ends_of(arc: Link) -> Vec<usize> {
    [arc.head, arc.dependent].into_iter().filter(|&word| word != ROOT).collect()
}
