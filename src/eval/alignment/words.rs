//! Pairs the words of two spellings of one text, by the rules of the CoNLL 2018 shared task's scorer.
//!
//! Ordinary words pair when they cover the same characters. The words of a multiword token have no
//! characters of their own, so around one they pair by the longest common subsequence of their
//! lower-cased forms. The cost is linear, and quadratic only within such a span.

use std::ops::Range;

use super::text::{Span, Text, is_space};
use crate::syntax::Column;

/// The most words of each side that one table holds. Real multiword spans have a handful.
const TABLE_WORDS: usize = 1000;

/// The words of one file that are still to be paired.
pub(super) struct Cursor<'a> {
    text: &'a Text<'a>,
    words: Range<usize>,
    /// Where the shared text starts in this file's.
    origin: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a Text<'a>, sentences: &Range<usize>) -> Self {
        Self { text, words: text.words_of(sentences), origin: text.bounds[sentences.start] }
    }

    fn peek(&self) -> Option<Span> {
        let span = self.text.words[self.words.clone()].first()?;
        Some(Span { start: span.start - self.origin, end: span.end - self.origin, ..*span })
    }

    fn advance(&mut self) {
        self.words.start += 1;
    }

    /// Whether the next word belongs to a multiword span that ends at `end`.
    fn is_within(&self, end: usize) -> bool {
        self.peek().is_some_and(|span| if span.multiword { span.start < end } else { span.end <= end })
    }

    /// The forms from word `first` up to the cursor, as they are compared.
    fn forms_since(&self, first: usize) -> Vec<String> {
        let corpus = self.text.corpus;
        let form = |word: usize| {
            let form = corpus.symbols().text(corpus.column(Column::Form)[word]);
            if self.text.words[word].multiword {
                form.to_lowercase()
            } else {
                form.replace(is_space, "").to_lowercase()
            }
        };
        (first..self.words.start).map(form).collect()
    }
}

/// Calls `pair` with the corpus indices of each gold word and its system word, in order.
pub(super) fn pair_words<'a>(mut gold: Cursor<'a>, mut system: Cursor<'a>, mut pair: impl FnMut(usize, usize)) {
    while let Some((g, s)) = gold.peek().zip(system.peek()) {
        // Some tokenizers make a word of a space, which covers no characters.
        let (gold_blank, system_blank) = (g.start == g.end, s.start == s.end);
        if (g.multiword || s.multiword) && !gold_blank && !system_blank {
            let (gold_first, system_first) = pass_multiword_span(&mut gold, &mut system, g, s);
            let (gold_forms, system_forms) = (gold.forms_since(gold_first), system.forms_since(system_first));
            common_subsequence(&gold_forms, &system_forms, |g, s| pair(gold_first + g, system_first + s));
        } else if (g.start, g.end) == (s.start, s.end) {
            pair(gold.words.start, system.words.start);
            gold.advance();
            system.advance();
        } else if gold_blank || !system_blank && g.start <= s.start {
            gold.advance();
        } else {
            system.advance();
        }
    }
}

/// Moves both cursors, which stand at `g` and `s`, past the shortest span that cuts no multiword
/// token, and returns the first word of that span on each side.
fn pass_multiword_span<'a>(gold: &mut Cursor<'a>, system: &mut Cursor<'a>, g: Span, s: Span) -> (usize, usize) {
    let (token, other, other_side) = if g.multiword { (g, s, &mut *system) } else { (s, g, &mut *gold) };
    if !other.multiword && other.start < token.start {
        other_side.advance();
    }
    let firsts = (gold.words.start, system.words.start);
    let mut end = token.end;
    while gold.is_within(end) || system.is_within(end) {
        let gold_is_next = gold.peek().is_some_and(|g| system.peek().is_none_or(|s| g.start <= s.start));
        let side = if gold_is_next { &mut *gold } else { &mut *system };
        end = side.peek().filter(|span| span.multiword).map_or(end, |span| end.max(span.end));
        side.advance();
    }
    firsts
}

/// Calls `pair` with the indices of a longest common subsequence. A tie skips the gold word.
fn common_subsequence(gold: &[String], system: &[String], mut pair: impl FnMut(usize, usize)) {
    let (mut g, mut s) = (0, 0);
    while g < gold.len() && s < system.len() {
        let (top, left) = (g, s);
        let (bottom, right) = (gold.len().min(top + TABLE_WORDS), system.len().min(left + TABLE_WORDS));
        let lengths = subsequence_lengths(&gold[top..bottom], &system[left..right]);
        while g < bottom && s < right {
            if gold[g] == system[s] {
                pair(g, s);
                (g, s) = (g + 1, s + 1);
            } else if lengths[g - top][s - left] == lengths[g - top + 1][s - left] {
                g += 1;
            } else {
                s += 1;
            }
        }
    }
}

/// Cell `[g][s]` is the length of the longest common subsequence of `gold[g..]` and `system[s..]`.
fn subsequence_lengths(gold: &[String], system: &[String]) -> Vec<Vec<u16>> {
    let mut lengths = vec![vec![0; system.len() + 1]; gold.len() + 1];
    for g in (0..gold.len()).rev() {
        for s in (0..system.len()).rev() {
            lengths[g][s] =
                if gold[g] == system[s] { lengths[g + 1][s + 1] + 1 } else { lengths[g + 1][s].max(lengths[g][s + 1]) };
        }
    }
    lengths
}
