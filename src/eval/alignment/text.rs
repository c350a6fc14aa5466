//! A corpus as one string without spaces, in which its sentences, tokens and words have spans.

use std::ops::Range;

use crate::syntax::{Corpus, Sentence, Token};

/// What a corpus's text is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// The tokens as written: German *zum*.
    Tokens,
    /// The words inside the tokens: *zu dem*.
    Words,
    /// One and the same letter for every word, so that words pair by position.
    Positions,
}

/// Where a word stands in the text. The words of a multiword token all have its span.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub start: usize,
    pub end: usize,
    pub multiword: bool,
}

pub(super) struct Text<'a> {
    pub corpus: &'a Corpus,
    pub bytes: Vec<u8>,
    /// Sentence `n` is `bytes[bounds[n]..bounds[n + 1]]`.
    pub bounds: Vec<usize>,
    pub tokens: Vec<Range<usize>>,
    pub words: Vec<Span>,
}

impl<'a> Text<'a> {
    /// A sentence that could not be read is spelt as the byte `broken`. Each side is given its
    /// own, and neither occurs in UTF-8, so such a sentence matches nothing.
    pub fn new(corpus: &'a Corpus, spelling: Spelling, broken: u8) -> Self {
        let (tokens, words) = (Vec::with_capacity(corpus.word_count()), Vec::with_capacity(corpus.word_count()));
        let mut text = Self { corpus, bytes: Vec::new(), bounds: vec![0], tokens, words };
        for sentence in corpus.sentences() {
            sentence.tokens().for_each(|token| text.push_token(sentence, token, spelling));
            if sentence.is_empty() {
                text.bytes.push(broken);
            }
            text.bounds.push(text.bytes.len());
        }
        text
    }

    /// The text of a range of sentences.
    pub fn of(&self, sentences: Range<usize>) -> &[u8] {
        &self.bytes[self.bounds[sentences.start]..self.bounds[sentences.end]]
    }

    /// The words of a range of sentences, as indices into the corpus.
    pub fn words_of(&self, sentences: &Range<usize>) -> Range<usize> {
        let offset = |index: usize| self.corpus.get(index).map_or(self.words.len(), Sentence::offset);
        offset(sentences.start)..offset(sentences.end)
    }

    /// The tokens that start inside a range of bytes.
    pub fn tokens_from(&self, bytes: Range<usize>) -> &[Range<usize>] {
        let before = |offset: usize| self.tokens.partition_point(|token| token.start < offset);
        &self.tokens[before(bytes.start)..before(bytes.end)]
    }

    fn push_token(&mut self, sentence: Sentence<'_>, token: Token<'_>, spelling: Spelling) {
        let start = self.bytes.len();
        if spelling == Spelling::Tokens {
            self.push(token.form);
            let span = Span { start, end: self.bytes.len(), multiword: token.multiword };
            self.words.extend(token.words.map(|_| span));
        } else {
            for word in token.words {
                let start = self.bytes.len();
                self.push(if spelling == Spelling::Words { sentence.form(word) } else { "w" });
                self.words.push(Span { start, end: self.bytes.len(), multiword: false });
            }
        }
        self.tokens.push(start..self.bytes.len());
    }

    fn push(&mut self, form: &str) {
        form.split(is_space).for_each(|piece| self.bytes.extend_from_slice(piece.as_bytes()));
    }
}

/// Whether a character is in Unicode's category Zs.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() && !character.is_control() && !matches!(character, '\u{2028}' | '\u{2029}')
}
