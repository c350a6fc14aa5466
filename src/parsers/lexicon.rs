//! What a model remembers of its training data: the tags, the words and the sentences.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::api::training::by_frequency;
use super::api::words::{Normalisation, normalise, tag_columns, tag_from};
use crate::learn::stable_hash;
use crate::model::{Model, ModelError, Section};
use crate::syntax::{BLANK, Corpus, Sentence, Tag, composed};

/// The name of the first lexicon's section in a model.
pub(crate) const SECTION: &str = "lexicon";

/// The name of the section that holds the [`NetworkSentences`].
pub(crate) const NETWORK_SENTENCES_SECTION: &str = "network-sentences";

/// The tag set, with hashes of the words and sentences. The text itself is not kept.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Lexicon {
    /// Every tag, the most frequent first.
    pub(crate) tags: Vec<Arc<Tag>>,
    /// The sorted hashes of the words.
    words: Vec<u32>,
    /// The sorted hashes of the sentences.
    sentences: Vec<u32>,
}

impl Section for Lexicon {
    const VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        !self.tags.is_empty()
    }
}

impl Lexicon {
    /// The lexicon of some training sentences.
    pub(crate) fn of(sentences: &[Sentence<'_>]) -> Self {
        let words = || sentences.iter().flat_map(|&sentence| sentence.words().map(move |word| (sentence, word)));
        let tags = by_frequency(words().map(|(sentence, word)| tag_columns(sentence, word)));
        let mut buffer = String::new();
        Self {
            tags: tags.into_iter().map(|columns| Arc::new(tag_from(columns))).collect(),
            words: sorted_set(words().map(|(sentence, word)| word_hash(sentence.form(word), &mut buffer))),
            sentences: sentence_hashes(sentences),
        }
    }

    /// The lexicon of a model that was not trained, such as a written grammar.
    pub(crate) fn blank() -> Self {
        Self { tags: vec![Arc::new(tag_from([BLANK; 3]))], words: Vec::new(), sentences: Vec::new() }
    }

    /// Whether the training data had any word.
    pub(crate) fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    /// Whether the training data had this word, in any capitalisation.
    pub(crate) fn knows_word(&self, form: &str) -> bool {
        self.words.binary_search(&word_hash(form, &mut String::new())).is_ok()
    }

    /// Whether the training data had a sentence with exactly these words.
    pub(crate) fn knows_sentence(&self, sentence: Sentence<'_>) -> bool {
        let knows = |normalisation| self.sentences.binary_search(&sentence_hash(sentence, normalisation)).is_ok();
        let has_other_spelling = sentence.corpus().unnormalized_forms().next().is_some();
        knows(Normalisation::Composed) || (has_other_spelling && knows(Normalisation::AsWritten))
    }

    /// The Unicode form in which the model should read a corpus.
    /// That is the composed form, unless the model knows some of the words only as they are written.
    pub(crate) fn normalisation_for(&self, corpus: &Corpus) -> Normalisation {
        self.normalisation_of(corpus.unnormalized_forms())
    }

    /// The Unicode form in which the model should read a text, judged by some of its words that are not composed.
    pub(crate) fn normalisation_of<'a>(&self, mut words: impl Iterator<Item = &'a str>) -> Normalisation {
        let is_known_only_as_written = |written: &str| self.knows_word(written) && !self.knows_word(&composed(written));
        if words.any(is_known_only_as_written) { Normalisation::AsWritten } else { Normalisation::Composed }
    }
}

/// The gold training sentences of a network that was added to a model later, perhaps from other treebanks.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct NetworkSentences {
    /// Whether they include all those of the first lexicon, which are then not stored again.
    includes_first: bool,
    /// The difference between each sorted hash and the one before. Small numbers take fewer bytes.
    gaps: Vec<u32>,
}

impl Section for NetworkSentences {
    const VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        true
    }
}

impl NetworkSentences {
    /// The record of some sentences, for a model whose first lexicon is `first`.
    pub(crate) fn of(sentences: &[Sentence<'_>], first: &Lexicon) -> Self {
        let mut hashes = sentence_hashes(sentences);
        let includes_first = first.sentences.iter().all(|hash| hashes.binary_search(hash).is_ok());
        if includes_first {
            hashes.retain(|hash| first.sentences.binary_search(hash).is_err());
        }
        let earlier = [0].iter().chain(&hashes);
        Self { includes_first, gaps: hashes.iter().zip(earlier).map(|(hash, earlier)| hash - earlier).collect() }
    }

    /// A lexicon that knows these sentences, but no words or tags.
    pub(crate) fn to_lexicon(&self, first: &Lexicon) -> Lexicon {
        let mut sentences = if self.includes_first { first.sentences.clone() } else { Vec::new() };
        let mut hash: u32 = 0;
        for &gap in &self.gaps {
            hash = hash.wrapping_add(gap);
            sentences.push(hash);
        }
        sentences.sort();
        Lexicon { sentences, ..Lexicon::blank() }
    }
}

/// The lexicon of the training that made a model's tagger.
pub(crate) fn first(model: &Model) -> Result<Arc<Lexicon>, ModelError> {
    model.section(SECTION)
}

/// The name of the section that holds a model's second or later lexicon.
pub(crate) fn numbered_section(number: usize) -> String {
    format!("{SECTION}-{number}")
}

/// Every lexicon of a model, with its section's name. Each treebank that later added phrase decoders has its own.
pub(crate) fn all(model: &Model) -> Result<Vec<(String, Arc<Lexicon>)>, ModelError> {
    let mut lexicons = vec![(SECTION.to_owned(), first(model)?)];
    for name in (2..).map(numbered_section).take_while(|name| model.has(name)) {
        let lexicon = model.section(&name)?;
        lexicons.push((name, lexicon));
    }
    Ok(lexicons)
}

fn word_hash(form: &str, buffer: &mut String) -> u32 {
    stable_hash(normalise(form, buffer)) as u32
}

/// The sorted hashes of some training sentences.
fn sentence_hashes(sentences: &[Sentence<'_>]) -> Vec<u32> {
    sorted_set(sentences.iter().map(|&sentence| sentence_hash(sentence, Normalisation::Composed)))
}

fn sentence_hash(sentence: Sentence<'_>, normalisation: Normalisation) -> u32 {
    let mix = |hash: u64, word: usize| {
        (hash.rotate_left(23) ^ stable_hash(normalisation.form(sentence, word))).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    (sentence.words().fold(0, mix) >> 32) as u32
}

fn sorted_set(hashes: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut hashes: Vec<u32> = hashes.collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes
}
