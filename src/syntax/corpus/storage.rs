//! The columns in which a run of sentences is stored. Edited copies of a corpus share them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use compact_str::CompactString;
use xxhash_rust::xxh3::xxh3_64;

use super::non_word_lines::NonWordLines;
use super::phrase_columns::PhraseColumns;
use super::{Column, Row};
use crate::syntax::tree::{drop_heads_outside, stored_head};
use crate::syntax::{Symbol, Symbols, composed};

/// A place between two sentences, as an index into each of a [`Storage`]'s lists.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Boundary {
    pub(super) words: usize,
    pub(super) non_word_lines: usize,
    pub(super) phrase_nodes: usize,
}

/// A field that its file does not spell in the composed form.
#[derive(Clone, Debug)]
pub(super) struct WrittenField {
    /// The word's index in the storage.
    word: usize,
    pub(super) column: Column,
    pub(super) text: CompactString,
}

/// Sentences, stored a column at a time. The corpus has the table of their symbols.
#[derive(Clone, Debug, Default)]
pub(super) struct Storage {
    /// For each [`Column`], the value of every word.
    pub(super) columns: [Vec<Symbol>; 8],
    pub(super) heads: Vec<u32>,
    /// For each word, the number of its line in the file.
    pub(super) word_lines: Vec<u32>,
    pub(super) non_word_lines: NonWordLines,
    pub(super) phrases: PhraseColumns,
    /// For each sentence, the number of its first line in the file.
    pub(super) sentence_lines: Vec<usize>,
    sentence_ends: Vec<Boundary>,
    /// The fields that are not spelt in the composed form, in order of their words.
    written_fields: Vec<WrittenField>,
    fingerprints: OnceLock<Vec<u64>>,
}

/// A hash of the letters of some forms, however they are split into words. `letters` is a buffer.
pub(crate) fn fingerprint<'a>(forms: impl Iterator<Item = &'a str>, letters: &mut String) -> u64 {
    letters.clear();
    letters.extend(forms);
    xxh3_64(letters.as_bytes())
}

/// Reading.
impl Storage {
    /// How many sentences there are.
    pub(super) fn len(&self) -> usize {
        self.sentence_ends.len()
    }

    /// Where the sentence at `index` starts. After the last sentence, that is where the open one starts.
    #[inline]
    pub(super) fn start_of(&self, index: usize) -> Boundary {
        index.checked_sub(1).map_or_else(Boundary::default, |previous| self.sentence_ends[previous])
    }

    /// The indices of the words of some sentences.
    #[inline]
    pub(super) fn words_of(&self, sentences: &Range<usize>) -> Range<usize> {
        self.start_of(sentences.start).words..self.start_of(sentences.end).words
    }

    /// The fields that the file does not spell in the composed form, for the words with the given indices.
    #[inline]
    pub(super) fn written_fields_of(&self, words: Range<usize>) -> impl Iterator<Item = &WrittenField> {
        let first = self.written_fields.partition_point(|field| field.word < words.start);
        self.written_fields[first..].iter().take_while(move |field| field.word < words.end)
    }

    /// A hash of each sentence's letters. The first call reads every word.
    pub(super) fn fingerprints(&self, symbols: &Symbols) -> &[u64] {
        let mut letters = String::new();
        let of_sentence = |index: usize| {
            let forms = &self.columns[Column::Form as usize][self.words_of(&(index..index + 1))];
            fingerprint(forms.iter().map(|&form| symbols.text(form)), &mut letters)
        };
        self.fingerprints.get_or_init(|| (0..self.len()).map(of_sentence).collect())
    }
}

/// Building.
impl Storage {
    /// Adds a word, read from `line` of its file, to the open sentence.
    #[inline]
    pub(super) fn push_word(&mut self, row: &Row<'_>, line: usize, symbols: &mut Symbols) {
        for (column, text) in Column::ALL.into_iter().zip(row.columns) {
            // The table holds only composed text, so text that is found there needs no check.
            let symbol = match symbols.find(text) {
                Some(symbol) => symbol,
                None => self.intern_composed(text, column, symbols),
            };
            self.columns[column as usize].push(symbol);
        }
        self.heads.push(stored_head(row.head));
        self.word_lines.push(line as u32);
    }

    /// The symbol for the composed form of a field of the next word. A different spelling is recorded.
    fn intern_composed(&mut self, text: &str, column: Column, symbols: &mut Symbols) -> Symbol {
        let normalized = composed(text);
        if let Cow::Owned(_) = normalized {
            self.written_fields.push(WrittenField { word: self.heads.len(), column, text: text.into() });
        }
        symbols.intern(&normalized)
    }

    /// Adds a comment, a multiword range or an empty node to the open sentence.
    pub(super) fn push_non_word_line(&mut self, text: &str, line: usize) {
        let words_before = self.heads.len() - self.start_of(self.len()).words;
        self.non_word_lines.push(text, line, words_before);
    }

    /// Ends the open sentence, which began at `line`.
    pub(super) fn end_sentence(&mut self, line: usize) {
        let first_word = self.start_of(self.len()).words;
        drop_heads_outside(&mut self.heads[first_word..]);
        self.sentence_ends.push(self.end());
        self.sentence_lines.push(line);
        self.fingerprints.take();
    }

    /// Makes what was pushed since the last sentence ended a part of that sentence.
    pub(super) fn extend_last_sentence(&mut self) {
        self.sentence_ends.pop();
        self.sentence_ends.push(self.end());
    }

    /// Adds some sentences of another storage. `translated` has the symbol here for each symbol there.
    pub(super) fn append(&mut self, other: &Self, sentences: Range<usize>, translated: &[Symbol]) {
        // The pattern names every field, so that a new field cannot be forgotten here.
        let Self {
            columns,
            heads,
            word_lines,
            non_word_lines,
            phrases,
            sentence_lines,
            sentence_ends,
            written_fields: _,
            fingerprints: _,
        } = other;
        let shift = self.end();
        let start = other.start_of(sentences.start);
        let end = other.start_of(sentences.end);
        let words = start.words..end.words;
        for (column, more) in self.columns.iter_mut().zip(columns) {
            column.extend(more[words.clone()].iter().map(|symbol| translated[symbol.index()]));
        }
        self.heads.extend(&heads[words.clone()]);
        self.word_lines.extend(&word_lines[words.clone()]);
        self.non_word_lines.append(non_word_lines, start.non_word_lines..end.non_word_lines);
        self.phrases.append(phrases, start.phrase_nodes..end.phrase_nodes);
        self.sentence_ends.extend(sentence_ends[sentences.clone()].iter().map(|end| Boundary {
            words: shift.words + end.words - start.words,
            non_word_lines: shift.non_word_lines + end.non_word_lines - start.non_word_lines,
            phrase_nodes: shift.phrase_nodes + end.phrase_nodes - start.phrase_nodes,
        }));
        self.sentence_lines.extend(&sentence_lines[sentences]);
        for field in other.written_fields_of(words) {
            self.written_fields.push(WrittenField { word: shift.words + field.word - start.words, ..field.clone() });
        }
        self.fingerprints.take();
    }

    fn end(&self) -> Boundary {
        Boundary {
            words: self.heads.len(),
            non_word_lines: self.non_word_lines.len(),
            phrase_nodes: self.phrases.len(),
        }
    }
}
