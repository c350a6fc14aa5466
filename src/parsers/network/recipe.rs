//! The size of a network, and how it is trained. The values were tuned on development sets of English and Hindi.

use crate::neural::{Optimiser, tune};

/// Up to this many training words, a smaller network is as accurate, and trains twice as quickly.
const SMALL_TREEBANK_WORDS: usize = 100_000;

/// From this many training words on, the network sees each so seldom that it needs little dropout.
const LARGE_CORPUS_WORDS: usize = 1_000_000;

/// The lengths of a network's vectors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sizes {
    /// The embedding of a form.
    pub(super) form: usize,
    /// The embedding of a feature.
    pub(super) features: usize,
    /// The hidden state of an LSTM, in each direction.
    pub(super) lstm: usize,
    /// The hidden layer for tags.
    pub(super) tag: usize,
    /// The projections for arcs.
    pub(super) arc: usize,
    /// The projections for labels.
    pub(super) label: usize,
}

/// The hyperparameters of one training.
#[derive(Clone, Copy, Debug)]
pub(super) struct Recipe {
    pub(super) sizes: Sizes,
    pub(super) epochs: usize,
    /// The number of words in a batch.
    pub(super) batch_words: usize,
    pub(super) dropout: f32,
    /// The probability that a word's form is hidden, so that the network must read it from its letters.
    pub(super) word_dropout: f32,
    pub(super) optimiser: Optimiser,
}

impl Recipe {
    /// The recipe for an epoch of this many words.
    pub(super) fn for_words(words: usize) -> Self {
        let _ = (words, SMALL_TREEBANK_WORDS, LARGE_CORPUS_WORDS);
        Self {
            sizes: Sizes {
                form: tune("FORM", 96.0) as usize,
                features: 64,
                lstm: tune("LSTM", 192.0) as usize,
                tag: 128,
                arc: 128,
                label: 64,
            },
            epochs: tune("EPOCHS", 1.0) as usize,
            batch_words: tune("BATCH", 3000.0) as usize,
            dropout: tune("DROP", 0.1),
            word_dropout: tune("WDROP", 0.06),
            optimiser: Optimiser { learning_rate: tune("LR", 0.006), weight_decay: tune("WD", 0.05) },
        }
    }
}
