//! The choices that training takes, and the schedules that follow from them.

use std::collections::BTreeMap;

use crate::learn::{Course, FeatureSet, Observer, Schedule, knob};
use crate::parsers::{Decoder, TagSource};

/// Treebanks smaller than this get more epochs, up to three times as many.
const AMPLE_SENTENCES: usize = 6000;

/// A built-in set of feature templates.
pub fn preset(name: &str) -> Option<FeatureSet> {
    let text = match name {
        "default" => include_str!("../../../assets/features/default.txt"),
        _ => return None,
    };
    FeatureSet::parse(text).ok()
}

/// What to train, and how.
#[derive(Clone, Debug)]
pub struct TrainOptions {
    /// The decoders that the model is for.
    pub decoders: Vec<&'static Decoder>,
    /// The tags that it is tuned for. It accepts both kinds.
    pub tags: TagSource,
    /// Decides the order of examples and every other random choice.
    pub seed: u64,
    /// Passes over the data, in place of each part's own number.
    pub epochs: Option<usize>,
    /// The feature templates.
    pub features: FeatureSet,
    /// Whether to give up a little accuracy for a much smaller file.
    pub compact: bool,
    /// The treebank's name, for the record.
    pub treebank: String,
    /// Whose work the treebank is, and its licence.
    pub credit: Option<String>,
}

/// The schedule of each kind of classifier.
#[derive(Clone, Copy, Debug)]
pub struct Schedules {
    /// The tagger's first sweep.
    pub tagger: Schedule,
    /// The labeller.
    pub labeller: Schedule,
    /// Greedy transition parsers.
    pub greedy: Schedule,
    /// The first-order arc scorer.
    pub arcs: Schedule,
}

impl TrainOptions {
    /// The defaults, for some decoders.
    pub fn new(decoders: Vec<&'static Decoder>) -> Self {
        Self {
            decoders,
            tags: TagSource::Predicted,
            seed: 1,
            epochs: None,
            features: preset("default").unwrap_or_default(),
            compact: false,
            treebank: String::new(),
            credit: None,
        }
    }

    /// The schedules, which were tuned on the development set of English EWT.
    pub fn schedules(&self) -> Schedules {
        let schedule = |epochs: usize, margin: f32, dropout: f32, [full, compact]: [usize; 2]| Schedule {
            epochs: knob("EP", epochs as f32) as usize,
            margin: margin * knob("MARGIN", 1.0),
            dropout: knob("DROP", dropout),
            features: ((if self.compact { compact } else { full }) as f32 * knob("SIZE", 1.0)) as usize,
            levels: knob("LEVELS", 127.0) as u8,
        };
        Schedules {
            tagger: schedule(8, 20.0, 0.15, [100_000, 50_000]),
            labeller: schedule(6, 20.0, 0.15, [60_000, 30_000]),
            greedy: schedule(14, 40.0, 0.15, [300_000, 100_000]),
            arcs: schedule(8, 40.0, 0.15, [600_000, 200_000]),
        }
    }

    pub(super) fn course<'a>(
        &self,
        name: &'a str,
        usual: Schedule,
        sentences: usize,
        observer: Observer<'a>,
    ) -> Course<'a> {
        let stretch = (AMPLE_SENTENCES as f32 / sentences.max(1) as f32).sqrt().clamp(1.0, 3.0);
        let epochs = self.epochs.unwrap_or((usual.epochs as f32 * stretch) as usize);
        Course { name, seed: self.seed, schedule: Schedule { epochs, ..usual }, observer }
    }

    /// The choices that a model records.
    pub(super) fn settings(&self) -> BTreeMap<String, String> {
        let epochs = self.epochs.map_or_else(|| "default".to_owned(), |epochs| epochs.to_string());
        let settings = [("seed", self.seed.to_string()), ("epochs", epochs), ("compact", self.compact.to_string())];
        settings.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}
