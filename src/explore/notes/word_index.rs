//! Looks sentences up by their words, so that placing a note does not read the whole corpus.

use std::cell::OnceCell;

use hashbrown::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::syntax::{Column, Corpus};

/// Indices of one corpus. Each is built the first time that it is needed.
pub(super) struct WordIndex<'a> {
    corpus: &'a Corpus,
    /// For each symbol, the sentences that have it as a word form.
    by_form: OnceCell<Vec<Vec<u32>>>,
    /// For text that the file does not write in NFC, the fingerprint as written and the fingerprint in NFC.
    by_written_text: OnceCell<HashMap<u32, u32>>,
}

impl<'a> WordIndex<'a> {
    pub(crate) fn new(corpus: &'a Corpus) -> Self {
        Self { corpus, by_form: OnceCell::new(), by_written_text: OnceCell::new() }
    }

    /// A list that includes every sentence with at least `overlap` of these words. It may repeat a sentence.
    ///
    /// Such a sentence lacks at most `words.len() - overlap` of the words, so it has one of the
    /// `words.len() - overlap + 1` rarest. This is the prefix filter of set similarity joins.
    pub(crate) fn sharing_words(&self, words: &[String], overlap: usize) -> impl Iterator<Item = usize> {
        let mut postings: Vec<&[u32]> = words.iter().map(|word| self.with_form(word)).collect();
        postings.sort_by_key(|sentences| sentences.len());
        postings.truncate((words.len() + 1).saturating_sub(overlap));
        postings.into_iter().flatten().map(|&index| index as usize)
    }

    /// The fingerprint in NFC of a sentence that the file writes otherwise, given the fingerprint as written.
    pub(crate) fn composed_fingerprint(&self, as_written: u32) -> Option<u32> {
        let by_written_text = self.by_written_text.get_or_init(|| {
            let mut changed = HashMap::new();
            for (sentence, &current) in self.corpus.sentences().zip(self.corpus.fingerprints()) {
                let letters: String = sentence.words().map(|word| sentence.written_form(word)).collect();
                let written = xxh3_64(letters.as_bytes());
                if written != current {
                    changed.insert(written as u32, current as u32);
                }
            }
            changed
        });
        by_written_text.get(&as_written).copied()
    }

    fn with_form(&self, form: &str) -> &[u32] {
        let Some(symbol) = self.corpus.symbols().find(form) else { return &[] };
        let by_form = self.by_form.get_or_init(|| {
            let mut by_form = vec![Vec::new(); self.corpus.symbols().count()];
            for (sentence, index) in self.corpus.sentences().zip(0_u32..) {
                for form in sentence.symbols(Column::Form) {
                    let sentences = &mut by_form[form.index()];
                    if sentences.last() != Some(&index) {
                        sentences.push(index);
                    }
                }
            }
            by_form
        });
        &by_form[symbol.index()]
    }
}
