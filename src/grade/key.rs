//! The teacher's answers: a treebank, or a list of sentences for a grammar to accept or reject.

use std::path::Path;

use anyhow::{Context, bail};
use hashbrown::HashMap;

use super::text::{as_text, letters, read_bytes, sentence_letters};
use crate::eval::Convention;
use crate::formats::{Contents, ReadOptions, Treebank, display_name};
use crate::syntax::{Corpus, TreeKind, composed};

/// The size of the largest key that is read.
const MAX_MEGABYTES: u64 = 64;

/// How a list writes the sentence that has no words.
const EMPTY_SENTENCE: &str = "ε";

/// The right answers.
#[derive(Debug)]
pub(crate) enum Key {
    /// The trees that transitions and trees are compared with.
    Trees(Box<TreeKey>),
    /// The sentences that a grammar is tested on.
    Sentences(Vec<TestSentence>),
}

/// A treebank, in which a sentence can be found by its id or its text.
#[derive(Debug)]
pub(crate) struct TreeKey {
    pub(crate) corpus: Corpus,
    /// The rules by which labels are compared.
    pub(crate) convention: Convention,
    /// The index of the first sentence with each id, in lower case.
    by_id: HashMap<String, usize>,
    /// The indices of the sentences with the same [`letters`].
    by_letters: HashMap<String, Vec<usize>>,
}

/// One line of a list of sentences.
#[derive(Debug)]
pub(crate) struct TestSentence {
    /// The sentence without its `*`, with single spaces between its words.
    pub(super) text: String,
    /// Whether a grammar must accept the sentence.
    pub(super) is_grammatical: bool,
}

impl Key {
    /// Reads a file, a folder of treebanks, or standard input for `-`.
    pub(crate) fn open(path: &Path, options: ReadOptions) -> anyhow::Result<Self> {
        if path.is_dir() {
            return Self::of_treebank(Treebank::open(path, options)?);
        }
        let name = display_name(path);
        let bytes = read_bytes(path, options.encoding, MAX_MEGABYTES).with_context(|| format!("cannot read {name}"))?;
        let text = as_text(&bytes);
        let sentences: Vec<TestSentence> = text.lines().filter_map(TestSentence::read).collect();
        let has_star = sentences.iter().any(|sentence| !sentence.is_grammatical);

        let options = ReadOptions { encoding: None, ..options };
        let treebank = match Contents::new(&name, bytes.as_slice(), options) {
            Ok(Contents::Trees(chunks)) => Some(Treebank::from_chunks(chunks, &mut |_| true)?),
            Ok(Contents::Plain(_)) => None,
            // A list of very short sentences can look like a table, which the readers refuse.
            Err(_) if has_star && !text.contains('\0') => None,
            Err(error) => return Err(error.into()),
        };
        match treebank {
            Some(treebank) if treebank.corpus.word_count() > 0 || !has_star => Self::of_treebank(treebank),
            _ if sentences.is_empty() => bail!("{name} has no sentence"),
            _ if text.contains('\u{fffd}') => {
                bail!("{name} is not UTF-8; name its encoding, as in --encoding windows-1252")
            }
            _ => Ok(Self::Sentences(sentences)),
        }
    }

    fn of_treebank(treebank: Treebank) -> anyhow::Result<Self> {
        let Treebank { name, corpus, .. } = treebank.whole()?;
        if !corpus.has_heads() && !corpus.has_phrases() {
            bail!("{name} has words but no trees, so it cannot be a key");
        }
        Ok(Self::Trees(Box::new(TreeKey::new(corpus))))
    }

    /// Whether the key is a treebank without dependencies.
    pub(super) fn has_only_phrases(&self) -> bool {
        matches!(self, Self::Trees(key) if !key.has(TreeKind::Dependency))
    }

    /// What the key holds, as a sentence mentions it.
    pub(super) fn description(&self) -> &'static str {
        match self {
            Self::Trees(key) if key.has(TreeKind::Dependency) => "dependency trees",
            Self::Trees(_) => "phrase trees",
            Self::Sentences(_) => "only sentences, which test a grammar",
        }
    }
}

impl TreeKey {
    fn new(corpus: Corpus) -> Self {
        let mut by_id = HashMap::new();
        let mut by_letters: HashMap<String, Vec<usize>> = HashMap::new();
        for sentence in corpus.sentences() {
            if let Some(id) = sentence.id() {
                by_id.entry(id.to_lowercase()).or_insert(sentence.index());
            }
            by_letters.entry(sentence_letters(sentence)).or_default().push(sentence.index());
        }
        Self { convention: Convention::for_gold(&corpus), corpus, by_id, by_letters }
    }

    /// Whether the key has trees of a kind. CoNLL-U can hold both.
    pub(super) fn has(&self, kind: TreeKind) -> bool {
        match kind {
            TreeKind::Dependency => self.corpus.has_heads(),
            TreeKind::Phrase => self.corpus.has_phrases(),
        }
    }

    /// The index of the sentence with an id, in any letter case.
    pub(super) fn with_id(&self, id: &str) -> Option<usize> {
        self.by_id.get(&composed(id).to_lowercase()).copied()
    }

    /// The indices of the sentences with a text, whatever its letter case, spaces and punctuation.
    pub(super) fn with_text(&self, text: &str) -> &[usize] {
        self.by_letters.get(&letters(&composed(text))).map_or(&[], Vec::as_slice)
    }

    /// The index of the sentence with a text, if exactly one has it.
    pub(super) fn only_with_text(&self, text: &str) -> Option<usize> {
        match self.with_text(text) {
            [index] => Some(*index),
            _ => None,
        }
    }
}

impl TestSentence {
    /// Reads a line such as `2. *the owls hunts`. Returns `None` for a blank line or a comment.
    fn read(line: &str) -> Option<Self> {
        let line = composed(line);
        let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#')).peekable();
        words.next_if(|word| is_example_number(word));
        let text = words.collect::<Vec<&str>>().join(" ");
        if text.is_empty() {
            return None;
        }
        let starred = text.strip_prefix(['*', '∗', '＊']).map(str::trim_start);
        let sentence = starred.unwrap_or(&text);
        let sentence = if sentence == EMPTY_SENTENCE { "" } else { sentence };
        Some(Self { text: sentence.to_owned(), is_grammatical: starred.is_none() })
    }
}

/// Whether a word is a number such as `2.`, `2)` or `(2a)`.
fn is_example_number(word: &str) -> bool {
    let Some(number) = word.trim_start_matches('(').strip_suffix(['.', ')']) else { return false };
    number.starts_with(|first: char| first.is_ascii_digit()) && number.chars().all(char::is_alphanumeric)
}
