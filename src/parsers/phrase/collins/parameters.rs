//! The counts that a model stores, and the probabilities that are estimated from them.

use serde::{Deserialize, Serialize};

use super::category::AnnotatedCategory;
use super::events::{Event, History, ParameterClass, THIRD_LEVEL};
use super::rules::{Rules, Version};
use super::training::EventExtractor;
use crate::learn::{self, Cancelled};
use crate::model::Section;
use crate::parsers::api::training::PhraseExample;
use crate::parsers::phrase::lexicalised::Vocabulary;
use crate::parsers::phrase::smoothing::{
    COLLINS_DIVERSITY_FACTOR, ContextCounts, CountTable, Estimate, EventCounter, Interpolation, Outcome, witten_bell,
};

/// A word that occurs less often than this is replaced by its class of rare words.
const MIN_WORD_COUNT: u32 = 6;

/// The Witten-Bell factor of a modifier's third level. That level is the last in Collins's papers, so it leaves only a
/// little probability to the fourth.
const THIRD_LEVEL_DIVERSITY_FACTOR: f64 = 1.0;

/// Training reports its progress after this many trees.
const TREES_PER_REPORT: usize = 500;

/// A trained model. This is the section that a model file stores.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Parameters {
    pub(super) version: Version,
    pub(super) vocabulary: Vocabulary,
    /// The pairs of a head child's category and its parent's category that occurred in training, sorted.
    projections: Vec<(AnnotatedCategory, AnnotatedCategory)>,
    /// The counts of all parameter classes at the first three back-off levels.
    counts: CountTable<3>,
    /// The counts of modifiers at the fourth back-off level.
    fourth_level_counts: CountTable<1>,
}

impl Parameters {
    /// Counts the events of the training trees, and passes the progress to `report`.
    pub(crate) fn train(
        version: Version,
        examples: &[PhraseExample],
        report: impl Fn(learn::Event) -> Result<(), Cancelled>,
    ) -> Result<Self, Cancelled> {
        let vocabulary = Vocabulary::of(examples, MIN_WORD_COUNT);
        let rules = Rules::new(version, &vocabulary);
        let mut counter = EventCounter::default();
        let mut fourth_level_counter = EventCounter::default();
        let mut extractor = EventExtractor::new(&rules, &vocabulary, |Event { history, outcome }| {
            counter.add(history.contexts, outcome);
            if let Some(context) = history.fourth_context {
                fourth_level_counter.add([context], outcome);
            }
        });

        let mut done = 0;
        for batch in examples.chunks(TREES_PER_REPORT) {
            for example in batch {
                extractor.read(example);
            }
            done += batch.len();
            report(learn::Event::Progress { done, total: examples.len() })?;
        }
        let projections = extractor.projections.into_iter().collect();
        report(learn::Event::Finished)?;

        let counts = counter.finish();
        let fourth_level_counts = fourth_level_counter.finish();
        Ok(Self { version, vocabulary, projections, counts, fourth_level_counts })
    }

    /// The categories that had a head child of the given category in training.
    pub(super) fn parents_of(&self, head_child: AnnotatedCategory) -> impl Iterator<Item = AnnotatedCategory> {
        let first = self.projections.partition_point(|&(child, _)| child < head_child);
        let pairs = self.projections[first..].iter().take_while(move |&&(child, _)| child == head_child);
        pairs.map(|&(_, parent)| parent)
    }

    /// The smoothed distribution of the outcomes after a history.
    ///
    /// The base distribution of a modifier is its fourth level, and that of a word is uniform. The other classes have
    /// none, so their third level takes all the probability that is left.
    pub(super) fn distribution(&self, history: History) -> Distribution<'_> {
        let has_fourth_level = history.fourth_context.is_some();
        let is_word = history.class == ParameterClass::Word;
        let levels = Interpolation::new(&self.counts, history.contexts, |level, counts| match level {
            THIRD_LEVEL if has_fourth_level => witten_bell(counts, THIRD_LEVEL_DIVERSITY_FACTOR),
            THIRD_LEVEL if !is_word => 1.0,
            _ => witten_bell(counts, COLLINS_DIVERSITY_FACTOR),
        });
        let fourth_level = history.fourth_context.map(|context| self.fourth_level_counts.get(0, context));
        let uniform_probability = if is_word { 1.0 / f64::from(self.vocabulary.word_count()) } else { 0.0 };
        Distribution { levels, fourth_level: fourth_level.unwrap_or_default(), uniform_probability }
    }

    /// The outcomes that occurred after a history at the most general level. They include those of all other levels.
    pub(super) fn outcomes_after(&self, history: History) -> impl Iterator<Item = Outcome> {
        let fourth_level = history.fourth_context.map(|context| self.fourth_level_counts.get(0, context));
        let third_level = || self.counts.get(THIRD_LEVEL, history.contexts[THIRD_LEVEL]);
        let most_general = fourth_level.filter(ContextCounts::occurred).unwrap_or_else(third_level);
        most_general.outcomes.iter().map(|&(outcome, _)| outcome)
    }

    /// The log probability of an event.
    pub(super) fn score(&self, event: Event) -> f64 {
        self.distribution(event.history).probability(event.outcome).ln()
    }
}

impl Section for Parameters {
    const VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        let phrase_labels = self.vocabulary.tag_count()..self.vocabulary.label_count();
        self.vocabulary.is_valid() && self.projections.iter().all(|(_, parent)| phrase_labels.contains(&parent.label()))
    }
}

/// The smoothed distribution of the outcomes after one history.
pub(crate) struct Distribution<'a> {
    levels: Interpolation<'a, 3>,
    /// The counts at the fourth level. They are empty unless the outcomes are modifiers.
    fourth_level: ContextCounts<'a>,
    /// The probability of each word under the uniform distribution. It is 0 unless the outcomes are words.
    uniform_probability: f64,
}

impl<'a> Distribution<'a> {
    fn base_probability(&self, outcome: Outcome) -> f64 {
        self.uniform_probability + self.fourth_level.frequency(outcome)
    }

    pub(crate) fn probability(&self, outcome: Outcome) -> f64 {
        self.levels.probability(outcome, self.base_probability(outcome))
    }

    /// An outcome's probability, with the term that each level adds to it.
    pub(crate) fn estimate(&self, outcome: Outcome) -> Estimate {
        self.levels.estimate(outcome, self.base_probability(outcome))
    }

    /// The counts at one of the first three levels.
    pub(crate) fn counts(&self, level: usize) -> ContextCounts<'a> {
        self.levels.counts[level]
    }
}
