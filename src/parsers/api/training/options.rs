//! The choices that training takes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::schedules::Schedules;
use super::{GrammarOptions, MAX_TRAINING_WORDS};
use crate::learn::{FeatureSet, Learner, Schedule, Trainer, TrainingCallback};
use crate::parsers::api::{Decoder, RootPosition, ScorerKind, TagSource};
use crate::syntax::projectivity::nonprojective_arcs;
use crate::syntax::{Corpus, Sentence, TreeKind};

/// The name of the setting that says which tags a model is tuned for.
pub(crate) const TAGS_SETTING: &str = "tags";

/// The name of the setting that records a model's [`Lifting`].
pub(crate) const LIFTING_SETTING: &str = "lifting";

/// The name of the setting that records the width of the beam in training.
pub(crate) const BEAM_SETTING: &str = "beam";

/// The default feature templates.
pub(crate) const DEFAULT_FEATURES: &str = include_str!("../../../../assets/features/default.txt");

/// Treebanks smaller than this get more epochs, up to three times as many.
const LARGE_TREEBANK_SENTENCES: usize = 6000;

/// Lifting comes on by itself when this share of the arcs is non-projective.
const MANY_CROSSINGS: f64 = 0.01;

/// Whether projective decoders learn to give crossing arcs, and with which marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Lifting {
    /// `head` if at least 1% of the arcs cross, and otherwise `none`
    #[default]
    Auto,
    /// Crossing arcs are lifted, and never lowered again
    None,
    /// A lifted arc names the relation of its real head
    Head,
    /// The arcs that a lifted arc has passed are marked
    Path,
    /// Both kinds of mark
    #[value(name = "head+path")]
    #[strum(serialize = "head+path")]
    HeadPath,
}

impl Lifting {
    /// The choice for a treebank, which is never `Auto`.
    pub(crate) fn resolve(self, sentences: &[Sentence<'_>]) -> Self {
        if self != Self::Auto {
            return self;
        }
        let crossing: usize = sentences.iter().map(|sentence| nonprojective_arcs(&sentence.tree()).len()).sum();
        let arcs: usize = sentences.iter().map(|sentence| sentence.len()).sum();
        if crossing as f64 / arcs as f64 >= MANY_CROSSINGS { Self::Head } else { Self::None }
    }
}

/// What to train, and how.
#[derive(Clone, Debug)]
pub struct TrainOptions {
    /// The decoders that the model is for. With none, it gets no tagger either.
    pub decoders: Vec<&'static Decoder>,
    /// With the neural scorer, the model gets a network as well as the linear models.
    pub scorer: ScorerKind,
    /// Sentences that another model has parsed. Only the network learns from them.
    pub silver: Vec<Arc<Corpus>>,
    /// The file to which the network's training saves its state, and from which it resumes. The caller removes it.
    pub checkpoint: Option<PathBuf>,
    /// Whether the model gets a segmenter.
    pub segmenter: bool,
    /// Whether the model gets a lemmatizer, if the treebank has lemmas.
    pub lemmatizer: bool,
    /// The tags that the model is tuned for. It accepts both kinds.
    pub tags: TagSource,
    /// How the decoders learn. The tagger and the labeller always use the perceptron.
    pub learner: Learner,
    /// The width of the beam.
    pub beam: usize,
    /// The kind of pseudo-projective parsing.
    pub lifting: Lifting,
    /// Where ROOT stands in the transition systems.
    pub root_position: RootPosition,
    /// The shape of a treebank grammar.
    pub grammar: GrammarOptions,
    /// Decides the order of examples and every other random choice.
    pub seed: u64,
    /// The number of passes over the data, in place of each part's default.
    pub epochs: Option<usize>,
    /// The feature templates.
    pub features: FeatureSet,
    /// Whether to give up a little accuracy for a much smaller file.
    pub compact: bool,
    /// The treebank's name, which the model records.
    pub treebank: String,
    /// Whose work the treebank is, and its licence.
    pub credit: Option<String>,
}

impl TrainOptions {
    /// The default width of the beam.
    pub const BEAM: usize = 8;

    /// The default options for training some decoders.
    pub fn new(decoders: Vec<&'static Decoder>) -> Self {
        Self {
            lemmatizer: !decoders.is_empty(),
            decoders,
            scorer: ScorerKind::Linear,
            silver: Vec::new(),
            checkpoint: None,
            segmenter: true,
            tags: TagSource::Predicted,
            learner: Learner::default(),
            beam: Self::BEAM,
            lifting: Lifting::default(),
            root_position: RootPosition::default(),
            grammar: GrammarOptions::default(),
            seed: 1,
            epochs: None,
            features: FeatureSet::parse(DEFAULT_FEATURES).unwrap_or_default(),
            compact: false,
            treebank: String::new(),
            credit: None,
        }
    }

    /// Whether the decoders build phrase trees. One training is for one kind of tree.
    pub fn is_for_phrases(&self) -> bool {
        self.decoders.iter().any(|decoder| decoder.tree_kind() == TreeKind::Phrase)
    }

    /// Whether the decoders can learn from a sentence: it is not too long, and has a complete tree of their kind.
    pub fn can_learn_from(&self, sentence: Sentence<'_>) -> bool {
        if !(1..=MAX_TRAINING_WORDS).contains(&sentence.len()) {
            return false;
        }
        match self.tree_kind() {
            TreeKind::Dependency => sentence.tree().is_complete(),
            TreeKind::Phrase => {
                sentence.phrases().is_some_and(|tree| tree.root.words().all(|word| !word.label.is_empty()))
            }
        }
    }

    /// The kind of tree that the decoders build. One training is for one kind.
    pub fn tree_kind(&self) -> TreeKind {
        if self.is_for_phrases() { TreeKind::Phrase } else { TreeKind::Dependency }
    }

    /// The schedule of each kind of classifier.
    pub fn schedules(&self) -> Schedules {
        Schedules::new(self.learner, self.compact)
    }

    /// The trainer for one job. A small treebank gets more epochs and more dropout, and keeps more of its features.
    pub(crate) fn trainer<'a>(
        &self,
        name: &'a str,
        usual: Schedule,
        sentences: usize,
        callback: TrainingCallback<'a>,
    ) -> Trainer<'a> {
        let factor = (LARGE_TREEBANK_SENTENCES as f32 / sentences.max(1) as f32).sqrt().clamp(1.0, 3.0);
        let schedule = Schedule {
            epochs: self.epochs.unwrap_or((usual.epochs as f32 * factor) as usize),
            admission: usual.admission * factor * factor,
            dropout: usual.dropout * factor,
            ..usual
        };
        Trainer { name, seed: self.seed, schedule, callback }
    }

    /// The choices that a model records.
    pub(crate) fn settings(&self) -> BTreeMap<String, String> {
        let mut settings = vec![
            ("seed", self.seed.to_string()),
            ("epochs", self.epochs.map_or_else(|| "default".to_owned(), |epochs| epochs.to_string())),
            ("compact", self.compact.to_string()),
        ];
        if !self.decoders.is_empty() {
            settings.extend([
                (TAGS_SETTING, self.tags.name().to_owned()),
                ("learner", self.learner.name().to_owned()),
                (BEAM_SETTING, self.beam.to_string()),
                (LIFTING_SETTING, self.lifting.to_string()),
            ]);
        }
        if self.scorer == ScorerKind::Neural {
            settings.extend([("scorer", self.scorer.name().to_owned()), (TAGS_SETTING, self.tags.name().to_owned())]);
        }
        if self.root_position == RootPosition::First {
            settings.push(("root-position", "first".to_owned()));
        }
        settings.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}
