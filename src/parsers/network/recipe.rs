//! The size of a network, and how it is trained. The values were tuned on development sets of English and Hindi.

use crate::neural::Optimiser;
use crate::parsers::api::TagSource;

/// Up to this many training words, a smaller network is as accurate, and trains more quickly.
const SMALL_TREEBANK_WORDS: usize = 100_000;

/// From this many training words on, the network sees each so seldom that it needs little dropout.
const LARGE_CORPUS_WORDS: usize = 1_000_000;

/// The default number of epochs follows from these.
const EPOCHS_FOR_A_MILLION_WORDS: f32 = 16.0;
const MAX_EPOCHS: usize = 50;

/// A network learns little in few updates, so a short training gets small batches, to have about this many.
const MIN_UPDATES: usize = 1250;

/// The depth of a network, and the lengths of its vectors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sizes {
    /// The embedding of a form.
    pub(super) form: usize,
    /// The embedding of a feature.
    pub(super) features: usize,
    /// The number of LSTM layers.
    pub(super) depth: usize,
    /// The hidden state of an LSTM, in each direction.
    pub(super) lstm: usize,
    /// The hidden layer for tags.
    pub(super) tag: usize,
    /// The projections for arcs.
    pub(super) arc: usize,
    /// The projections for labels.
    pub(super) label: usize,
}

/// What is hidden from the network's input in training.
#[derive(Clone, Copy, Debug)]
pub(super) struct Masking {
    /// The probability that a word's form is hidden, so that the network must read it from its letters.
    pub(super) word_dropout: f32,
    /// The share of sentences in which all words keep their tags.
    pub(super) tagged_sentences: f32,
}

/// The hyperparameters of one training.
#[derive(Clone, Copy, Debug)]
pub(super) struct Recipe {
    pub(super) sizes: Sizes,
    pub(super) epochs: usize,
    /// The number of words in a batch.
    pub(super) batch_words: usize,
    pub(super) dropout: f32,
    pub(super) masking: Masking,
    pub(super) optimiser: Optimiser,
}

impl Recipe {
    /// The recipe for an epoch of this many words, and a model that is tuned for these `tags`.
    /// The user may have chosen the number of `epochs`.
    pub(super) fn new(words: usize, epochs: Option<usize>, tags: TagSource) -> Self {
        let is_small = words < SMALL_TREEBANK_WORDS;
        let dropout = match words {
            ..SMALL_TREEBANK_WORDS => 0.45,
            SMALL_TREEBANK_WORDS..LARGE_CORPUS_WORDS => 0.3,
            LARGE_CORPUS_WORDS.. => 0.15,
        };
        // By default, a corpus that is four times as large gets half as many epochs.
        let default_epochs = (EPOCHS_FOR_A_MILLION_WORDS * (1e6 / words as f32).sqrt()).round() as usize;
        let epochs = epochs.unwrap_or(default_epochs.clamp(1, MAX_EPOCHS));
        let batch_words = words.saturating_mul(epochs) / MIN_UPDATES;
        Self {
            sizes: Sizes {
                form: 96,
                features: 64,
                depth: if is_small { 2 } else { 3 },
                lstm: 128,
                tag: 128,
                arc: 128,
                label: 64,
            },
            epochs,
            batch_words: batch_words.clamp(100, 3000),
            dropout,
            masking: Masking {
                word_dropout: dropout / 2.0,
                tagged_sentences: if tags == TagSource::Given { 0.7 } else { 0.12 },
            },
            optimiser: Optimiser { learning_rate: 0.01, weight_decay: 0.04 },
        }
    }
}
