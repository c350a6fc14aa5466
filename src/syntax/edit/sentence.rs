//! A sentence that owns its text. The functions that change it are in the other files of this folder.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::apply::edited;
use super::lines::{Line, add_non_word_line, lines_in_order, read_lines};
use super::node::{EmptyNode, MultiwordToken, Node, NodeId};
use super::{Edit, EditError, EditWarning};
use crate::syntax::corpus::fingerprint;
use crate::syntax::{BLANK, Column, Corpus, PHRASE_TREE_KEY, Row, Sentence, Tree, composed};

/// Everything that CoNLL-U says about one sentence, in its file's spelling. Words count from 1.
///
/// Lines that a faulty file has out of order are put in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct EditableSentence {
    /// Whole lines, with their `#`.
    pub(super) comments: Vec<String>,
    /// The words. No head lies past the last of them.
    pub(super) words: Vec<Node>,
    /// In order, within the sentence, and without overlaps.
    pub(super) multiword_tokens: Vec<MultiwordToken>,
    /// In order of their IDs, and within the sentence.
    pub(super) empty_nodes: Vec<EmptyNode>,
    /// Lines of a faulty file that are none of the above, each with the number of words before it.
    pub(super) unknown_lines: Vec<(usize, String)>,
}

/// Conversions, and edits.
impl EditableSentence {
    /// A copy of a sentence of a corpus.
    pub fn of(sentence: Sentence<'_>) -> Self {
        let words = sentence.words().map(|word| Node::of_row(sentence.row(word))).collect();
        let mut copy = Self { words, ..Self::default() };
        for line in sentence.non_word_lines() {
            add_non_word_line(&mut copy, line.text, line.words_before);
        }
        if sentence.has_phrases_without_comment() {
            copy.comments.push(format!("# {PHRASE_TREE_KEY} = {}", sentence.brackets().unwrap_or_default()));
        }
        copy
    }

    /// Reads what [`EditableSentence::lines`] gives. Empty lines are ignored.
    pub fn from_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, EditError> {
        read_lines(lines)
    }

    /// The sentence as lines of CoNLL-U, without line endings and without the empty line that follows it.
    pub fn lines(&self) -> Vec<String> {
        let text = |line: Line<'_>| match line {
            Line::Word(word, node) => node.line(word),
            Line::Other(text) => text,
        };
        lines_in_order(self).into_iter().map(text).collect()
    }

    /// Adds the sentence to a corpus, with its lines numbered from 1.
    pub fn push_to(&self, corpus: &mut Corpus) {
        self.push_at_line(corpus, 1);
    }

    /// Adds the sentence to a corpus, as if it began at `first_line` of a file.
    pub fn push_at_line(&self, corpus: &mut Corpus, first_line: usize) {
        for (number, line) in (first_line..).zip(lines_in_order(self)) {
            match line {
                Line::Word(_, node) => corpus.push_word(&node.row(), number),
                Line::Other(text) => corpus.push_non_word_line(&text, number),
            }
        }
        corpus.end_sentence(first_line);
        corpus.read_phrase_comment();
    }

    /// Makes an edit, and returns what the user should check. After an error the sentence is as it was.
    pub fn apply(&mut self, edit: &Edit) -> Result<Vec<EditWarning>, EditError> {
        let (sentence, warnings) = edited(self, edit)?;
        *self = sentence;
        Ok(warnings)
    }
}

/// Words. A position outside the sentence has no head, and `_` in every column.
impl EditableSentence {
    /// How many words the sentence has.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether the sentence has no words.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The positions of the sentence's words.
    pub fn words(&self) -> RangeInclusive<usize> {
        1..=self.len()
    }

    /// Every column of a word.
    pub fn row(&self, word: usize) -> Row<'_> {
        self.node(word).map_or(Row::of_form(BLANK), Node::row)
    }

    /// The text in one column of a word.
    pub fn field(&self, column: Column, word: usize) -> &str {
        self.node(word).map_or(BLANK, |node| node.get(column))
    }

    /// A word's form.
    pub fn form(&self, word: usize) -> &str {
        self.field(Column::Form, word)
    }

    /// A word's head, if it has one.
    pub fn head(&self, word: usize) -> Option<usize> {
        self.node(word)?.head
    }

    /// A word's relation to its head.
    pub fn label(&self, word: usize) -> &str {
        self.field(Column::Deprel, word)
    }

    /// A copy of the heads and labels.
    pub fn tree(&self) -> Tree {
        self.words.iter().map(|node| (node.head, node.get(Column::Deprel))).collect()
    }

    /// Whether any node has an enhanced dependency.
    pub fn has_enhanced_graph(&self) -> bool {
        self.nodes().any(|(_, node)| node.edges().is_some_and(|edges| !edges.is_empty()))
    }

    /// The hash of the sentence's letters that [`Corpus::fingerprints`] would give.
    pub(super) fn fingerprint(&self) -> u64 {
        let forms: Vec<Cow<'_, str>> = self.words().map(|word| composed(self.form(word))).collect();
        fingerprint(forms.iter().map(AsRef::as_ref), &mut String::new())
    }

    pub(super) fn node(&self, word: usize) -> Option<&Node> {
        self.words.get(word.wrapping_sub(1))
    }

    pub(super) fn check_word(&self, word: usize) -> Result<(), EditError> {
        if self.words().contains(&word) { Ok(()) } else { Err(EditError::NoSuchWord(word)) }
    }

    /// The words, and then the empty nodes.
    pub(super) fn nodes(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        let words = (1..).map(NodeId::of_word).zip(&self.words);
        words.chain(self.empty_nodes.iter().map(|empty| (empty.id, &empty.node)))
    }

    /// The words, and then the empty nodes.
    pub(super) fn nodes_mut(&mut self) -> impl Iterator<Item = (NodeId, &mut Node)> {
        let words = (1..).map(NodeId::of_word).zip(&mut self.words);
        words.chain(self.empty_nodes.iter_mut().map(|empty| (empty.id, &mut empty.node)))
    }

    /// A word as messages name it: `“zum” (3)`.
    pub(crate) fn describe(&self, word: usize) -> String {
        format!("“{}” ({word})", self.form(word))
    }
}

/// Tokens.
impl EditableSentence {
    /// The words and the columns of the multiword token that a word is part of.
    pub fn multiword_token(&self, word: usize) -> Option<(RangeInclusive<usize>, Row<'_>)> {
        let token = &self.multiword_tokens[self.multiword_index(word)?];
        Some((token.words(), token.node.row()))
    }

    /// The index of the multiword token that a word is part of.
    pub(super) fn multiword_index(&self, word: usize) -> Option<usize> {
        let index = self.multiword_tokens.partition_point(|token| token.last < word);
        (self.multiword_tokens.get(index)?.first <= word).then_some(index)
    }

    /// The running text that the tokens spell.
    pub fn text(&self) -> String {
        let mut text = String::new();
        let mut gap = String::new();
        for word in self.token_starts() {
            text.push_str(&gap);
            text.push_str(self.token(word).get(Column::Form));
            gap = self.token(word).gap();
        }
        text
    }

    /// The first word of each token.
    pub(super) fn token_starts(&self) -> Vec<usize> {
        self.words().filter(|&word| self.starts_token(word)).collect()
    }

    /// Whether a word is the first of its token.
    pub(super) fn starts_token(&self, word: usize) -> bool {
        self.multiword_index(word).is_none_or(|index| self.multiword_tokens[index].first == word)
    }

    /// The line of the token that holds a word.
    pub(super) fn token(&self, word: usize) -> &Node {
        match self.multiword_index(word) {
            Some(index) => &self.multiword_tokens[index].node,
            None => &self.words[word - 1],
        }
    }

    /// The line of the token that holds a word.
    pub(super) fn token_mut(&mut self, word: usize) -> &mut Node {
        match self.multiword_index(word) {
            Some(index) => &mut self.multiword_tokens[index].node,
            None => &mut self.words[word - 1],
        }
    }
}

/// Comments.
impl EditableSentence {
    /// The sentence's comments, as whole lines.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// The value in the comment `# key = value`. The value of `# key` is empty.
    pub fn comment(&self, key: &str) -> Option<&str> {
        self.comment_values(key).next()
    }

    /// The sentence's `sent_id`.
    pub fn id(&self) -> Option<&str> {
        self.comment("sent_id")
    }

    /// The value of each comment with a key.
    pub(super) fn comment_values<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a str> {
        let pairs = self.comments.iter().map(|comment| key_and_value(comment));
        pairs.filter(move |(found, _)| *found == key).map(|(_, value)| value)
    }
}

/// The key and the value of `# key = value`. The value of `# key` is empty.
pub(super) fn key_and_value(comment: &str) -> (&str, &str) {
    let content = comment.strip_prefix('#').unwrap_or(comment);
    let (key, value) = content.split_once('=').unwrap_or((content, ""));
    (key.trim(), value.trim())
}
