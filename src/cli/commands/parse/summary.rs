//! The notes that `parse` prints about its input when it has finished.

use std::ops::AddAssign;

use crate::cli::models::note_retagging;
use crate::cli::note;
use crate::parsers::{Decoder, ParserKind, TrainingOverlap};

/// Counts of the sentences that a reader of the output should know about.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    /// The number of sentences in the input.
    pub(crate) sentences: usize,
    /// The sentences that the decoder was trained on.
    pub(crate) seen_in_training: TrainingOverlap,
    /// The number of sentences whose tags the decoder could not use.
    pub(crate) retagged: usize,
    /// The number of sentences whose words are all `_`.
    pub(crate) without_forms: usize,
    /// The number of sentences that were too long for the default parser.
    pub(crate) too_long: usize,
    /// The parser that took those sentences instead.
    pub(crate) fallback: Option<ParserKind>,
    /// The largest number of trees that any sentence got.
    pub(crate) longest_k_best: usize,
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        self.sentences += other.sentences;
        self.seen_in_training += other.seen_in_training;
        self.retagged += other.retagged;
        self.without_forms += other.without_forms;
        self.too_long += other.too_long;
        self.fallback = self.fallback.or(other.fallback);
        self.longest_k_best = self.longest_k_best.max(other.longest_k_best);
    }
}

impl Summary {
    /// Prints a note for each count that is not zero, and one if no sentence got the `k` trees that were asked for.
    pub(crate) fn print(self, file: &str, decoder: &Decoder, k: usize) {
        let Self { sentences, seen_in_training, retagged, without_forms, too_long, fallback, longest_k_best } = self;
        if (1..k).contains(&longest_k_best) {
            let name = decoder.name;
            note(&format!("the longest list that {name} found has {longest_k_best} of the {k} trees asked for"));
        }
        if without_forms > 0 {
            note(&format!(
                "{file} has no word forms in {without_forms} of {sentences} sentences, so their parses mean little"
            ));
        }
        if let Some(fallback) = fallback {
            note(&format!(
                "{too_long} of {sentences} sentences were too long for the neural parser, and were parsed by {fallback} \
                 with the linear scorer"
            ));
        }
        if retagged > 0 {
            note_retagging(&format!("{retagged} of {sentences} sentences were parsed with predicted tags"), decoder);
        }
        if seen_in_training.is_notable(sentences) {
            let seen = seen_in_training.sentences;
            note(&format!("{seen} of {sentences} sentences also occur in the model's training data"));
        }
    }
}
