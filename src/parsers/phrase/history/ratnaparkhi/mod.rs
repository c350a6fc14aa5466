//! Ratnaparkhi's parser: one pass finds flat chunks, and a second builds the phrases above them.
//!
//! Three maximum-entropy models score the actions of the procedures chunk, build and check. The
//! search advances the K best derivations of each length, so a sentence of n words costs O(K n).
//!
//! Ratnaparkhi (1997), "A Linear Observed Time Statistical Parser Based on Maximum Entropy Models",
//! and (1999), "Learning to Parse Natural Language with Maximum Entropy Models". Unlike there, tags
//! come before the search, weights are learnt by stochastic gradient, and some predicates are added.

mod explanation;
pub(super) mod predicates;
pub(super) mod procedures;
mod training;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use self::procedures::{Builder, Procedure, State};
pub(crate) use self::training::train;
use super::forest::{Forest, Id};
use super::model::{Action, Destination, HistoryModel};
use super::search::Stacks;
use super::symbols::Symbols;
use crate::learn::{Key, Scorer, Weights, softmax};
use crate::model::{Packed, Section};
use crate::parsers::api::algorithm::check_cancelled;
use crate::parsers::api::{
    Abilities, DecodedPhrases, Decoder, DecoderOption, Explanation, Family, Leaf, MAX_BEAM, ParseError, Part,
    PhraseAlgorithm, PhraseTask, Trace, Workspace,
};
use crate::parsers::phrase::{RankedTrees, into_decoded};

/// The registry entry.
pub static RATNAPARKHI: Decoder = Decoder {
    options: &[DecoderOption::BEAM],
    abilities: Abilities { k_best: true, ..Abilities::NONE },
    parts: &[Part::for_phrases("ratnaparkhi", |training, name| Ok(Packed::new(&train(training, name)?)?), 12)],
    ..Decoder::for_phrases(
        "ratnaparkhi",
        Family::Transition,
        "chunks, builds and checks by maximum entropy",
        |context| Ok(Box::new(Ratnaparkhi::new(context.section()?, context.settings.beam))),
    )
};

/// How many derivations of each length are advanced (the paper's K), and how many complete ones are sought (its M).
const WIDTH: usize = 20;

/// The paper's Q. A state's actions are tried until their probabilities add up to this.
const PROBABILITY_MASS: f32 = 0.995;

/// The trained models of the three procedures.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Models {
    pub(super) symbols: Symbols,
    /// The weights of chunk, build and check.
    weights: [Weights; 3],
    /// Scores are divided by this to give log-odds.
    temperature: f32,
}

impl Models {
    fn weights(&self, procedure: Procedure) -> &Weights {
        let [chunk, build, check] = &self.weights;
        match procedure {
            Procedure::Chunk => chunk,
            Procedure::Build => build,
            Procedure::Check => check,
        }
    }
}

impl Section for Models {
    const VERSION: u32 = 2;
    const OLDEST_COMPATIBLE_VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        let fits = |&procedure: &Procedure| self.weights(procedure).classes() == procedure.actions(&self.symbols);
        self.symbols.is_valid() && Procedure::ALL.iter().all(fits) && (1e-3..1e6).contains(&self.temperature)
    }
}

/// Ratnaparkhi's parser, with its models loaded.
#[derive(Debug)]
pub(crate) struct Ratnaparkhi {
    models: Arc<Models>,
    width: usize,
}

impl Ratnaparkhi {
    /// A parser that advances `width` derivations of each length, or the default number.
    pub(crate) fn new(models: Arc<Models>, width: Option<usize>) -> Self {
        Self { models, width: width.unwrap_or(WIDTH).clamp(1, MAX_BEAM) }
    }

    /// The `k` best trees that the top-K breadth-first search finds, of which there is at least one.
    pub(crate) fn trees(
        &self,
        leaves: &[Leaf],
        k: usize,
        cancel: Option<&AtomicBool>,
        trace: &mut impl Trace,
    ) -> Result<RankedTrees, ParseError> {
        if leaves.is_empty() {
            return Err(ParseError::Empty);
        }
        let mut stacks = Stacks::new(SentenceModel::new(&self.models, leaves), PROBABILITY_MASS);
        while let Some(length) = stacks.furthest() {
            check_cancelled(cancel)?;
            // Short derivations finish first, so go on while a longer one could still win.
            let could_win = stacks.best_on(length).is_some_and(|cost| cost < stacks.complete_cost(0));
            if stacks.complete_cost(self.width - 1).is_finite() && !could_win {
                break;
            }
            stacks.advance(length, self.width, f32::INFINITY);
        }
        Ok(stacks.trees(k, trace))
    }
}

impl PhraseAlgorithm for Ratnaparkhi {
    fn run<T: Trace>(
        &self,
        task: &PhraseTask<'_>,
        _: &mut Workspace,
        trace: &mut T,
    ) -> Result<DecodedPhrases, ParseError> {
        into_decoded(self.trees(task.leaves, task.k, task.cancel, trace)?).ok_or(ParseError::Empty)
    }
}

/// The procedures on one sentence, with their models.
pub(super) struct SentenceModel<'a> {
    models: &'a Models,
    builder: Builder<'a>,
    distribution: Distribution,
}

impl<'a> SentenceModel<'a> {
    pub(super) fn new(models: &'a Models, leaves: &'a [Leaf]) -> Self {
        Self { models, builder: Builder::new(&models.symbols, leaves), distribution: Distribution::default() }
    }
}

/// A model's probabilities for the actions that one state allows, with the features behind them.
#[derive(Debug, Default)]
struct Distribution {
    actions: Vec<Action>,
    probabilities: Vec<f32>,
    keys: Vec<Key>,
    scores: Vec<f32>,
}

impl Distribution {
    /// Finds the allowed actions and their probabilities.
    fn compute(&mut self, builder: &Builder<'_>, state: State, weights: &impl Scorer, temperature: f32) {
        builder.allowed(state, &mut self.actions);
        self.keys.clear();
        self.probabilities.clear();
        if self.actions.len() == 1 {
            return self.probabilities.push(1.0);
        }
        predicates::visit(builder, state, |key, _, _| self.keys.push(key));
        self.scores.resize(state.procedure.actions(builder.forest.symbols), 0.0);
        weights.score(&self.keys, &mut self.scores);
        self.probabilities.extend(self.actions.iter().map(|&action| self.scores[action] / temperature));
        softmax(&mut self.probabilities);
    }

    fn choices(&self) -> impl Iterator<Item = (Action, f32)> {
        self.actions.iter().copied().zip(self.probabilities.iter().copied())
    }
}

impl HistoryModel for SentenceModel<'_> {
    type State = State;

    fn forest(&self) -> &Forest<'_> {
        &self.builder.forest
    }

    fn start(&self) -> State {
        State::START
    }

    fn choices(&mut self, state: State, choices: &mut Vec<(Action, f32)>) {
        self.distribution.compute(&self.builder, state, self.models.weights(state.procedure), self.models.temperature);
        choices.clear();
        choices.extend(self.distribution.choices());
    }

    fn destination(&self, state: State, action: Action) -> Destination {
        if self.builder.completes(state, action) { Destination::Complete } else { Destination::NextStack }
    }

    fn apply(&mut self, state: State, action: Action) -> State {
        self.builder.apply(state, action)
    }

    fn result(&self, state: State) -> Id {
        state.current
    }

    fn explanation(&mut self, state: State, action: Action, choices: &[(Action, f32)]) -> Explanation {
        explanation::of(self, state, action, choices)
    }
}
