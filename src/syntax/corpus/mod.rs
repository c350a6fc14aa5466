//! A corpus, stored a column at a time with every string interned.
//!
//! Text is stored in Unicode's composed form (NFC), so that equivalent spellings compare equal.
//! Where a file spells something differently, its own spelling is kept too, for writing it back.
//!
//! A corpus is built a sentence at a time: words and other lines are pushed to the open sentence,
//! and [`Corpus::end_sentence`] closes it. An edit makes a new corpus, which shares the other sentences with the old one.

mod documents;
mod enhanced;
mod lookup;
mod non_word_lines;
mod phrase_columns;
mod pieces;
mod row;
mod sentence;
mod storage;
mod summaries;
mod tokens;

use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;

pub(crate) use self::enhanced::EnhancedEdge;
pub use self::enhanced::EnhancedNode;
pub use self::lookup::FoundSentence;
pub use self::non_word_lines::NonWordLine;
pub(crate) use self::non_word_lines::PHRASE_TREE_KEY;
use self::pieces::Pieces;
pub use self::row::{Column, Row};
pub use self::sentence::Sentence;
pub(crate) use self::sentence::{CHECKED_KEY, CHECKED_VALUE};
pub(super) use self::storage::fingerprint;
use self::summaries::Summaries;
pub use self::tokens::Token;
pub(crate) use self::tokens::has_space_after;
use super::phrase::{Interpretation, PhraseTree, tree_over_words, unescaped};
use super::{BLANK, Symbol, Symbols, composed};

/// Sentences with their annotation. A sentence that could not be read keeps its place, with no words.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    symbols: Arc<Symbols>,
    pieces: Pieces,
    /// For each column, whether any word has a value in it, or had one before an edit.
    filled: [bool; 8],
    summaries: Summaries,
}

/// Reading a corpus.
impl Corpus {
    /// How many sentences there are.
    pub fn len(&self) -> usize {
        self.pieces.sentence_count()
    }

    /// Whether there are no sentences.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many words there are. Multiword ranges and empty nodes are not words.
    pub fn word_count(&self) -> usize {
        self.pieces.word_count()
    }

    /// The sentence at `index`, counting from 0.
    pub fn get(&self, index: usize) -> Option<Sentence<'_>> {
        (index < self.len()).then(|| Sentence::new(self, index))
    }

    /// Every sentence, in order.
    pub fn sentences(&self) -> impl ExactSizeIterator<Item = Sentence<'_>> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|index| Sentence::new(self, index))
    }

    /// The strings behind this corpus's symbols.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// One column of every word in the corpus.
    pub fn column(&self, column: Column) -> impl Iterator<Item = Symbol> {
        let pieces = self.pieces.as_slice().iter();
        pieces.flat_map(move |piece| &piece.storage.columns[column as usize][piece.words()]).copied()
    }

    /// Whether some sentence has this `sent_id`.
    pub(crate) fn has_id(&self, id: &str) -> bool {
        self.sentences().any(|sentence| sentence.id() == Some(id))
    }

    /// Each value of a column other than `_`, with the number of words that have it.
    pub(crate) fn value_counts(&self, column: Column) -> Vec<(Symbol, usize)> {
        let mut counts = vec![0_u32; self.symbols.count()];
        self.column(column).for_each(|symbol| counts[symbol.index()] += 1);
        counts[Symbol::BLANK.index()] = 0;
        let used = self.symbols.all().zip(counts).filter(|&(_, count)| count > 0);
        used.map(|(symbol, count)| (symbol, count as usize)).collect()
    }

    /// The form of the word that has `offset` words before it in the corpus.
    pub(crate) fn form_at(&self, offset: usize) -> &str {
        let piece = self.pieces.of_word(offset);
        let forms = &piece.storage.columns[Column::Form as usize][piece.words()];
        self.symbols.text(forms[offset - piece.words_before])
    }

    /// Whether any word has a value in a column.
    pub fn is_filled(&self, column: Column) -> bool {
        self.filled[column as usize]
    }

    /// Whether any sentence comes with a phrase tree.
    pub fn has_phrases(&self) -> bool {
        self.sentences().any(Sentence::has_phrases)
    }

    /// Whether any sentence comes with dependencies.
    pub fn has_heads(&self) -> bool {
        self.sentences().any(Sentence::is_parsed)
    }

    /// A hash of each sentence's letters, however they are split into words. The first call reads every word.
    pub fn fingerprints(&self) -> &[u64] {
        self.summaries.fingerprints(self)
    }

    /// The 32 commonest values of a column other than `_`, with their counts, commonest first.
    /// The first call for a column reads every word.
    pub fn commonest_tags(&self, column: Column) -> &[(Symbol, usize)] {
        self.summaries.commonest_values(self, column)
    }

    /// The file's spelling of the first 32 word forms that are not in Unicode's composed form. Most corpora have none.
    pub fn unnormalized_forms(&self) -> impl Iterator<Item = &str> {
        self.summaries.unnormalized_forms(self).iter().map(CompactString::as_str)
    }

    /// The sentence that a person means by `name`: its position from 1, its `sent_id`, or an ending
    /// that only its `sent_id` has. `id:2` means the `sent_id` 2, and never the position.
    pub fn look_up(&self, name: &str) -> Option<FoundSentence<'_>> {
        lookup::by_name(self, &composed(name))
    }

    /// The sentence that [`Corpus::look_up`] finds, without the note.
    pub fn find(&self, name: &str) -> Option<Sentence<'_>> {
        self.look_up(name).map(|found| found.sentence)
    }

    /// The index of the sentence at a line of the file, and the word on that line or else the nearest.
    pub(crate) fn at_line(&self, line: usize) -> Option<(usize, Option<usize>)> {
        lookup::by_line(self, line)
    }

    /// Whether [`Corpus::look_up`] finds `name`, and would give the same answer if more sentences were added.
    pub fn is_lookup_final(&self, name: &str) -> bool {
        lookup::is_answer_final(self, name)
    }

    /// The sentences whose `sent_id` has the given ending. An empty ending matches none.
    pub fn ids_ending_with<'a>(&'a self, ending: &str) -> impl Iterator<Item = Sentence<'a>> + use<'a> {
        let ending = composed(ending).into_owned();
        self.sentences()
            .filter(move |sentence| !ending.is_empty() && sentence.id().is_some_and(|id| id.ends_with(&ending)))
    }
}

/// Building a corpus.
impl Corpus {
    /// Adds a word, read from `line` of its file, to the open sentence.
    pub fn push_word(&mut self, row: &Row<'_>, line: usize) {
        self.push_words(std::iter::once((line, row)));
    }

    /// Adds several words, each with its line. This is faster than adding them one by one.
    pub(crate) fn push_words<'a>(&mut self, words: impl Iterator<Item = (usize, &'a Row<'a>)>) {
        let symbols = Arc::make_mut(&mut self.symbols);
        self.pieces.grow(|storage| {
            for (line, row) in words {
                storage.push_word(row, line, symbols);
            }
        });
    }

    /// Adds a comment, a multiword range or an empty node to the open sentence. `text` is its whole line.
    pub fn push_non_word_line(&mut self, text: &str, line: usize) {
        self.pieces.grow(|storage| storage.push_non_word_line(text, line));
    }

    /// Ends the open sentence, which began at `line`.
    /// A head that is not one of its words is dropped, so that every head can be followed.
    pub fn end_sentence(&mut self, line: usize) {
        self.pieces.grow(|storage| {
            let first_word = storage.start_of(storage.len()).words;
            for (filled, column) in self.filled.iter_mut().zip(&storage.columns) {
                *filled = *filled || column[first_word..].iter().any(|&symbol| symbol != Symbol::BLANK);
            }
            storage.end_sentence(line);
        });
        self.summaries.clear();
    }

    /// Adds a phrase tree that begins at `line` as a sentence, with its tags as XPOS.
    pub fn push_phrases(&mut self, tree: &PhraseTree, line: usize) {
        self.push_phrases_with_lemmas(tree, &[], line);
    }

    /// Adds the sentence that a tree stands for, where the file has other conventions than the Penn Treebank.
    /// If the tree as it was `written` differs, it is kept in a comment, so that writing the sentence loses nothing.
    pub(crate) fn push_interpreted(&mut self, written: &PhraseTree, interpretation: &Interpretation, line: usize) {
        let Interpretation { tree, lemmas, .. } = interpretation;
        // A tree of bare punctuation alone would be written as a failed parse, so its interpretation is written.
        if written != tree && !written.is_empty() {
            self.push_non_word_line(&format!("# {PHRASE_TREE_KEY} = {written}"), line);
        }
        self.push_phrases_with_lemmas(tree, lemmas, line);
    }

    fn push_phrases_with_lemmas(&mut self, tree: &PhraseTree, lemmas: &[Option<CompactString>], line: usize) {
        let symbols = Arc::make_mut(&mut self.symbols);
        self.pieces.grow(|storage| {
            for word in tree.root.words() {
                let form = unescaped(&word.text);
                let lemma = lemmas.get(word.start).and_then(Option::as_deref).unwrap_or(BLANK);
                let tag = if word.label.is_empty() { BLANK } else { &word.label };
                let row = Row::of_form(&form).with(Column::Lemma, lemma).with(Column::Xpos, tag);
                storage.push_word(&row, line, symbols);
            }
            if tree.is_failed_parse() {
                storage.phrases.push(&PhraseTree::empty_brackets());
            } else {
                storage.phrases.push(tree);
            }
        });
        self.end_sentence(line);
    }

    /// Gives the sentence that was just ended the tree in its `constituency` comment, if that tree has its words.
    /// The comment stays, so that the file can be written back byte for byte.
    pub(crate) fn read_phrase_comment(&mut self) {
        let Some(sentence) = self.sentences().next_back() else { return };
        let Some(brackets) = sentence.written_comment(PHRASE_TREE_KEY) else { return };
        let forms: Vec<&str> = sentence.words().map(|word| sentence.written_form(word)).collect();
        let Some(tree) = tree_over_words(brackets, &forms) else { return };
        self.pieces.grow(|storage| {
            storage.phrases.push(&tree);
            storage.extend_last_sentence();
        });
    }

    /// Adds the sentences of another corpus. Neither corpus may have an open sentence.
    pub fn append(&mut self, other: &Self) {
        let translated = Arc::make_mut(&mut self.symbols).intern_all(&other.symbols);
        for piece in other.pieces.as_slice() {
            self.pieces.grow(|storage| storage.append(&piece.storage, piece.sentences.clone(), &translated));
        }
        for (is_filled, is_filled_in_other) in self.filled.iter_mut().zip(other.filled) {
            *is_filled |= is_filled_in_other;
        }
        self.summaries.clear();
    }

    /// A copy in which ranges of sentences are replaced. It shares all other sentences, and their symbols.
    ///
    /// The ranges must be in the corpus, in order and disjoint. For each of them, `push` gets the value that comes
    /// with the range, and adds the new sentences to the corpus that it is given.
    pub(crate) fn spliced<T>(
        &self,
        replacements: impl IntoIterator<Item = (Range<usize>, T)>,
        mut push: impl FnMut(T, &mut Self),
    ) -> Self {
        let mut added =
            Self { symbols: Arc::new(Symbols::extending(&self.symbols)), filled: self.filled, ..Self::default() };
        let mut ranges = Vec::new();
        for (old, value) in replacements {
            let first = added.len();
            push(value, &mut added);
            ranges.push((old, first..added.len()));
        }
        let mut pieces = Pieces::default();
        let mut next = 0;
        for (old, new) in ranges {
            pieces.share(&self.pieces, next..old.start);
            pieces.share(&added.pieces, new);
            next = old.end;
        }
        pieces.share(&self.pieces, next..self.len());
        Self { pieces, ..added }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn push(text: &str, corpus: &mut Corpus) {
        for sentence in text.split_terminator('.') {
            corpus.push_non_word_line(&format!("# text = {sentence}"), 1);
            for form in sentence.split(' ') {
                corpus.push_word(&Row::of_form(form), 2);
            }
            corpus.end_sentence(1);
        }
    }

    fn corpus(text: &str) -> Corpus {
        let mut corpus = Corpus::default();
        push(text, &mut corpus);
        corpus
    }

    fn assert_same(found: &Corpus, expected: &Corpus) {
        let describe = |corpus: &Corpus| {
            let sentences = corpus.sentences();
            let sentences: Vec<String> = sentences
                .map(|sentence| {
                    format!("{} {} {:?}", sentence.offset(), sentence.written_text(), sentence.comment("text"))
                })
                .collect();
            let forms: Vec<&str> = corpus.column(Column::Form).map(|form| corpus.symbols().text(form)).collect();
            let forms_by_offset: Vec<&str> = (0..corpus.word_count()).map(|offset| corpus.form_at(offset)).collect();
            let unnormalized: Vec<&str> = corpus.unnormalized_forms().collect();
            format!("{sentences:?} {forms:?} {forms_by_offset:?} {unnormalized:?} {:?}", corpus.fingerprints())
        };
        assert_eq!(describe(found), describe(expected));
    }

    #[test]
    fn a_spliced_corpus_reads_like_one_that_was_built_whole() {
        let original = corpus("a b.c.d e\u{301} f.g.h i.");
        let once = original.spliced([(1..2, "x y.z."), (3..5, "o\u{301}.")], push);
        assert_same(&once, &corpus("a b.x y.z.d e\u{301} f.o\u{301}."));
        let twice = once.spliced([(0..2, "new."), (4..5, "")], push);
        assert_same(&twice, &corpus("new.z.d e\u{301} f."));
        assert_same(&original, &corpus("a b.c.d e\u{301} f.g.h i."));

        let mut joined = twice.clone();
        joined.append(&once);
        push("end.", &mut joined);
        assert_same(&joined, &corpus("new.z.d e\u{301} f.a b.x y.z.d e\u{301} f.o\u{301}.end."));
        assert_eq!(twice.symbols().find("d"), original.symbols().find("d"));
    }
}
