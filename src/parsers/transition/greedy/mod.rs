//! Greedy parsers: a transition system, an oracle and a classifier, joined by greedy search.

mod report;
mod search;
mod training;

use std::marker::PhantomData;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(super) use self::search::search;
pub(crate) use self::training::{explores, train_stepwise};
use super::features::FeatureExtractor;
use super::scorer::FeatureScorer;
use super::{Oracle, Store, TransitionSchema, TransitionSystem, manual_parse};
use crate::learn::{FeatureContext, Key, Memory, Scorer, Templates, Weights};
use crate::model::Section;
use crate::parsers::api::{
    Abilities, Algorithm, Decoded, Decoder, Family, ParseError, Part, RootPosition, Task, Trace, Workspace,
};

/// The registry entry of a greedy parser for the system of the oracle `O`. The caller adds its [`part`].
pub(crate) const fn decoder<O: Oracle>(name: &'static str, summary: &'static str) -> Decoder {
    Decoder {
        max_words: 10_000,
        abilities: Abilities {
            fixed_heads: O::System::FIXED_ARC_RULE.is_some(),
            forced_transitions: true,
            oracle: true,
            ..Abilities::NONE
        },
        ..Decoder::new(name, Family::Transition, summary, |context| {
            Ok(Box::new(GreedyParser::<O> { model: context.section()?, oracle: PhantomData }))
        })
        .with_manual_parse(manual_parse::start::<O>)
        .dynamic_oracle_if(O::DYNAMIC)
        .projective_if(O::System::PROJECTIVE)
    }
}

/// The model part of a greedy parser, which is trained with the oracle `O`.
pub(crate) const fn part<O: Oracle>(name: &'static str) -> Part {
    Part::new(name, training::train::<O>, 2)
}

/// The stored model of a greedy parser.
#[derive(Debug, Serialize, Deserialize)]
struct GreedyModel {
    templates: Templates<TransitionSchema>,
    classifier: TransitionClassifier,
    /// Where ROOT stood in training.
    root: RootPosition,
}

/// A linear model, or the training instances of a memory-based one.
#[derive(Debug, Serialize, Deserialize)]
enum TransitionClassifier {
    Linear(Weights),
    Memory(Memory),
}

impl Section for GreedyModel {
    const VERSION: u32 = 3;
    const OLDEST_COMPATIBLE_VERSION: u32 = 2;

    /// Version 1 lacks the last field, and its parsers had no ROOT.
    fn migrate(version: u32, bytes: &[u8]) -> Option<Self> {
        let (templates, classifier) = postcard::from_bytes(bytes).ok()?;
        (version == 1).then_some(Self { templates, classifier, root: RootPosition::None })
    }

    fn is_valid(&self) -> bool {
        match &self.classifier {
            TransitionClassifier::Linear(_) => true,
            TransitionClassifier::Memory(memory) => memory.is_valid(),
        }
    }
}

impl Scorer for TransitionClassifier {
    #[inline]
    fn score(&self, keys: &[Key], scores: &mut [f32]) {
        match self {
            Self::Linear(weights) => weights.score(keys, scores),
            Self::Memory(memory) => memory.score(keys, scores),
        }
    }

    fn trained_weights(&self) -> Option<&Weights> {
        match self {
            Self::Linear(weights) => Some(weights),
            Self::Memory(_) => None,
        }
    }
}

/// Memory that a greedy parser reuses from sentence to sentence.
#[derive(Default)]
struct Scratch {
    store: Store,
    context: FeatureContext,
}

/// A greedy parser for the system of the oracle `O`.
struct GreedyParser<O> {
    model: Arc<GreedyModel>,
    oracle: PhantomData<fn() -> O>,
}

impl<O: Oracle> Algorithm for GreedyParser<O> {
    fn run<T: Trace>(&self, task: &Task<'_>, workspace: &mut Workspace, trace: &mut T) -> Result<Decoded, ParseError> {
        let Scratch { store, context } = workspace.scratch();
        let mut extractor = FeatureExtractor::new(&self.model.templates, O::System::FOCUS, task.words, context);
        let mut scorer = FeatureScorer::new(&mut extractor, &self.model.classifier);
        Ok(search::<O, T>(task, self.model.root, store, &mut scorer, trace)?.into())
    }
}
