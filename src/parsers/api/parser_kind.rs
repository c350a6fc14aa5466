//! A decoder together with a scorer. A model has a development score for each such pair, and the best is the default.

use std::fmt;

use super::{Decoder, Family, MAX_NEURAL_WORDS, NETWORK_SECTION, ParseError, ScorerKind, check_neural_length};
use crate::model::{DevScore, Info, Model};
use crate::syntax::TreeKind;

/// The name of the setting that records how many model-labelled words a network learnt from.
pub(crate) const SILVER_WORDS_SETTING: &str = "silver-words";

/// Without development scores, a network is trusted to beat the linear models if it learnt from this many words.
const LARGE_TREEBANK_WORDS: usize = 50_000;

/// A decoder with one of its scorers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParserKind {
    /// The search.
    pub decoder: &'static Decoder,
    /// The source of the scores that are searched.
    pub scorer: ScorerKind,
}

impl ParserKind {
    /// A decoder with the linear scorer, which every decoder takes.
    pub const fn linear(decoder: &'static Decoder) -> Self {
        Self { decoder, scorer: ScorerKind::Linear }
    }

    /// A decoder with the neural scorer.
    pub const fn neural(decoder: &'static Decoder) -> Self {
        Self { decoder, scorer: ScorerKind::Neural }
    }

    /// A decoder with each scorer that a model has for it, the linear one first.
    pub fn all_in(model: &Model, decoder: &'static Decoder) -> impl Iterator<Item = Self> {
        [Self::linear(decoder), Self::neural(decoder)].into_iter().filter(|kind| kind.is_in(model))
    }

    /// A decoder with the scorer that the user named, or else with its best in a model.
    pub fn choose(model: &Model, decoder: &'static Decoder, scorer: Option<ScorerKind>) -> Self {
        Self { decoder, scorer: scorer.unwrap_or_else(|| best_scorer(model, decoder)) }
    }

    /// Whether a model has everything that the decoder needs with this scorer.
    pub fn is_in(self, model: &Model) -> bool {
        self.decoder.is_in_with(model, self.scorer)
    }

    /// The key of the pair's score in [`Info::dev`]. With the linear scorer it is the decoder's name alone.
    pub fn dev_key(self) -> String {
        match self.scorer {
            ScorerKind::Linear => self.decoder.name.to_owned(),
            ScorerKind::Neural => format!("{}/neural", self.decoder.name),
        }
    }

    /// Whether the scorer is worth naming. Baselines score nothing, and phrase decoders have models of their own.
    pub(crate) fn names_scorer(self) -> bool {
        self.decoder.tree_kind() == TreeKind::Dependency && self.decoder.family != Family::Baseline
    }

    /// The name on screens and in exports, which has either scorer: `eisner (linear)` or `eisner (neural)`.
    pub(crate) fn full_name(self) -> String {
        let name = self.decoder.name;
        if self.names_scorer() { format!("{name} ({})", self.scorer.name()) } else { name.to_owned() }
    }

    /// The pair's score on a model's development set, if it was scored.
    pub fn dev_score(self, model: &Model) -> Option<&DevScore> {
        model.info().dev.get(&self.dev_key())
    }

    /// Whether the pair has no development score, but its network saw enough data to be preferred all the same.
    pub(crate) fn is_trusted_without_score(self, model: &Model) -> bool {
        if self.scorer == ScorerKind::Linear || self.dev_score(model).is_some() {
            return false;
        }
        let training = self.training(model);
        let silver_words = training.settings.get(SILVER_WORDS_SETTING).and_then(|words| words.parse().ok());
        training.words.saturating_add(silver_words.unwrap_or(0)) >= LARGE_TREEBANK_WORDS
    }

    /// The record of the training that gave a model this pair.
    pub fn training(self, model: &Model) -> &Info {
        match self.scorer {
            ScorerKind::Linear => self.decoder.training(model),
            ScorerKind::Neural => model.info().training_of(NETWORK_SECTION),
        }
    }

    /// The length of the longest sentence that the pair takes.
    pub fn max_words(self) -> usize {
        match self.scorer {
            ScorerKind::Linear => self.decoder.max_words,
            ScorerKind::Neural => self.decoder.max_words.min(MAX_NEURAL_WORDS),
        }
    }

    /// Fails if a sentence is empty, or longer than the decoder or the scorer takes.
    pub fn check_length(self, words: usize) -> Result<(), ParseError> {
        self.decoder.check_length(words)?;
        match self.scorer {
            ScorerKind::Linear => Ok(()),
            ScorerKind::Neural => check_neural_length(words),
        }
    }
}

/// The decoder's name, followed by `(neural)` if it runs on the network.
impl fmt::Display for ParserKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.scorer {
            ScorerKind::Linear => formatter.pad(self.decoder.name),
            ScorerKind::Neural => formatter.pad(&format!("{} (neural)", self.decoder.name)),
        }
    }
}

/// A decoder's scorer with the best development score.
fn best_scorer(model: &Model, decoder: &'static Decoder) -> ScorerKind {
    let linear = ParserKind::linear(decoder);
    let neural = ParserKind::neural(decoder);
    if !neural.is_in(model) {
        return ScorerKind::Linear;
    }
    let score = |kind: ParserKind| kind.dev_score(model).map_or(0.0, DevScore::headline);
    if !linear.is_in(model) || neural.is_trusted_without_score(model) || score(neural) > score(linear) {
        ScorerKind::Neural
    } else {
        ScorerKind::Linear
    }
}
