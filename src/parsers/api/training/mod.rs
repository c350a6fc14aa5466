//! What a decoder's parts are trained from, and with which options.

mod context;
mod error;
mod examples;
mod grammar_options;
mod neural_part;
mod options;
mod part;
pub(crate) mod predictions;
mod schedules;

use std::hash::Hash;

use hashbrown::HashMap;

pub(crate) use self::context::{PhraseTraining, Training};
pub use self::error::TrainError;
pub(crate) use self::examples::{Example, PhraseExample};
pub use self::grammar_options::{GrammarOptions, Horizontal, Split, Splits};

pub(crate) use self::neural_part::{NeuralPart, NeuralPartTraining};
pub(crate) use self::options::{BEAM_SETTING, DEFAULT_FEATURES, LIFTING_SETTING, TAGS_SETTING};
pub use self::options::{Lifting, TrainOptions};
pub(crate) use self::part::TrainPart;
pub use self::part::{Part, Sharing};

/// Longer sentences are left out of training: some steps are cubic in their length.
pub(crate) const MAX_TRAINING_WORDS: usize = 400;

/// The distinct items, the most frequent first, and sorted where frequencies are equal.
pub(crate) fn by_frequency<T: Hash + Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut counts: HashMap<T, usize> = HashMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    let mut counted: Vec<(T, usize)> = counts.into_iter().collect();
    counted.sort_unstable_by(|(a, a_count), (b, b_count)| b_count.cmp(a_count).then_with(|| a.cmp(b)));
    counted.into_iter().map(|(item, _)| item).collect()
}
