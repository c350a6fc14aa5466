//! Training sentences, and the batches that are made of them.

use hashbrown::HashMap;

use super::encoder::sentence_rows;
use super::input::{InputWord, Symbols};
use super::inventory::Inventory;
use super::recipe::Masking;
use crate::neural::PackedBatch;
use crate::parsers::api::{Link, TagSource};
use crate::syntax::{BLANK, Tree};

/// The share of sentences in which only a few words keep their tags. Others keep all tags or none, so that one network
/// learns to use whatever tags it is given.
const PARTLY_TAGGED_SENTENCES: f32 = 0.12;

/// The share of words that keep their tag in a partly tagged sentence.
const TAGGED_WORDS: f32 = 0.15;

/// The probability that a sentence with tags lacks one of the three columns.
const MISSING_COLUMN: f32 = 0.2;

/// A sentence to learn from.
#[derive(Clone, Debug)]
pub(crate) struct NetworkExample<'a> {
    /// Its words, with their gold tags.
    pub(crate) words: Vec<InputWord<'a>>,
    /// Its tree, with one root.
    pub(crate) gold: Tree,
}

impl<'a> NetworkExample<'a> {
    /// The words with their gold tags or, if tags are to be predicted, without any.
    pub(crate) fn input(&self, tags: TagSource) -> Vec<InputWord<'a>> {
        match tags {
            TagSource::Given => self.words.clone(),
            TagSource::Predicted => self.words.iter().map(|&word| InputWord { tag: [BLANK; 3], ..word }).collect(),
        }
    }
}

/// The right classes for one word. A silver word has none for a tag or a label that the treebank lacks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Target {
    tag: [Option<u16>; 3],
    label: Option<u16>,
}

impl Target {
    /// The class of the word's UPOS, XPOS or FEATS.
    pub(super) fn tag_class(self, column: usize) -> Option<usize> {
        self.tag[column].map(usize::from)
    }
}

/// An example with numbers in place of its text.
pub(super) struct NumberedExample<'a> {
    symbols: Vec<Symbols>,
    targets: Vec<Target>,
    pub(super) tree: &'a Tree,
}

impl<'a> NumberedExample<'a> {
    /// Looks up the words, tags and labels of some examples.
    pub(super) fn all_of(examples: &'a [NetworkExample<'_>], inventory: &Inventory) -> Vec<Self> {
        let mut tags = inventory.tags.numbers();
        // A column that is blank throughout was not annotated, so it must not teach that words have no such tag.
        for column in 0..3 {
            if examples.iter().flat_map(|example| &example.words).all(|word| word.tag[column] == BLANK) {
                tags.remove(&(column, BLANK));
            }
        }
        let labels: HashMap<&str, usize> = inventory.labels.iter().map(|label| label.name.as_str()).zip(0..).collect();
        let to_u16 = |class: Option<&usize>| u16::try_from(*class?).ok();
        let number = |example: &'a NetworkExample<'_>| {
            let targets = example.words.iter().zip(1..).map(|(input, word)| Target {
                tag: std::array::from_fn(|column| to_u16(tags.get(&(column, input.tag[column])))),
                label: to_u16(labels.get(example.gold.label(word))),
            });
            let targets = targets.collect();
            Self { symbols: inventory.vocabulary.symbols(&example.words), targets, tree: &example.gold }
        };
        examples.iter().map(number).collect()
    }

    /// The symbols, with some tags and forms hidden at random.
    fn masked_symbols(&self, masking: Masking, random: &mut fastrand::Rng) -> Vec<Symbols> {
        let tagged_words = match random.f32() {
            draw if draw < masking.tagged_sentences => 1.0,
            draw if draw < masking.tagged_sentences + PARTLY_TAGGED_SENTENCES => TAGGED_WORDS,
            _ => 0.0,
        };
        let has_column: [bool; 3] = std::array::from_fn(|_| random.f32() >= MISSING_COLUMN);
        let mut symbols = self.symbols.clone();
        for word in &mut symbols {
            if random.f32() < masking.word_dropout {
                word.form = None;
            }
            let is_tagged = random.f32() < tagged_words;
            for (symbol, has_column) in word.tag.iter_mut().zip(has_column) {
                if !(is_tagged && has_column) {
                    *symbol = None;
                }
            }
        }
        symbols
    }
}

/// The sentences of one update.
pub(super) struct Batch<'a> {
    pub(super) layout: PackedBatch,
    /// The input and the right classes for each row.
    pub(super) symbols: Vec<Symbols>,
    pub(super) targets: Vec<Target>,
    /// The tree of each sentence.
    pub(super) trees: Vec<&'a Tree>,
    /// All the gold arcs, with rows as their ends.
    pub(super) arcs: Vec<Link>,
    /// The class of each arc's label.
    pub(super) labels: Vec<Option<usize>>,
}

impl<'a> Batch<'a> {
    pub(super) fn new(examples: &[&NumberedExample<'a>], masking: Masking, random: &mut fastrand::Rng) -> Self {
        let layout = PackedBatch::new(examples.iter().map(|example| example.symbols.len()).collect());
        let symbols: Vec<Vec<Symbols>> =
            examples.iter().map(|example| example.masked_symbols(masking, random)).collect();
        let targets: Vec<&[Target]> = examples.iter().map(|example| example.targets.as_slice()).collect();
        let mut arcs = Vec::new();
        let mut labels = Vec::new();
        for (sentence, example) in examples.iter().enumerate() {
            let rows = sentence_rows(&layout, sentence);
            for (head, word) in example.tree.arcs() {
                arcs.push(Link { head: rows[head], dependent: rows[word] });
                labels.push(example.targets[word - 1].label.map(usize::from));
            }
        }
        let trees = examples.iter().map(|example| example.tree).collect();
        Self { symbols: layout.pack(&symbols), targets: layout.pack(&targets), layout, trees, arcs, labels }
    }
}
