//! Each model learns from its own procedure's steps in the gold derivations.

use super::procedures::{Builder, Procedure, State, derivation};
use super::{Distribution, Models};
use crate::learn::{AveragedWeights, Learner, Precision, Round, Schedule, Tally, TrainingTask};
use crate::parsers::api::Leaf;
use crate::parsers::api::training::{PhraseExample, PhraseTraining, TrainError};
use crate::parsers::phrase::history::model::Action;
use crate::parsers::phrase::history::symbols::Symbols;

const SCHEDULE: Schedule = Schedule {
    learner: Learner::Maxent,
    epochs: 5,
    shuffles: true,
    margin: 30.0,
    dropout: 0.15,
    admission: 0.25,
    features: 400_000,
    precision: Precision::FULL,
};

/// Smaller gradients are skipped. The search multiplies hundreds of probabilities, so this is finer than a
/// classifier needs.
const MIN_GRADIENT: f32 = 0.004;

/// Log-odds are divided by this for parsing. A model that has seen only gold histories is too confident on others.
const PARSING_TEMPERATURE: f32 = 1.3;

/// A sentence with its gold actions.
type Example<'a> = (&'a [Leaf], Vec<Action>);

/// Trains the three models.
pub(crate) fn train(training: &PhraseTraining<'_>, name: &str) -> Result<Models, TrainError> {
    let symbols = Symbols::of(training.examples)?;
    let [examples, dev] = [training.examples, training.dev].map(|trees| with_derivations(trees, &symbols));
    let schedule = if training.options.compact { Schedule { features: 60_000, ..SCHEDULE } } else { SCHEDULE };
    let learn = |procedure: Procedure| {
        let mut task = ProcedureTask { symbols: &symbols, procedure, distribution: Distribution::default() };
        training.trainer(&format!("{name} {}", procedure.name()), schedule).run(&mut task, &examples, &dev)
    };
    let weights = [learn(Procedure::Chunk)?, learn(Procedure::Build)?, learn(Procedure::Check)?];
    // Dropout left each example only a share of the weights.
    Ok(Models {
        symbols,
        weights,
        temperature: PARSING_TEMPERATURE * schedule.temperature() / (1.0 - schedule.dropout),
    })
}

fn with_derivations<'a>(trees: &'a [PhraseExample], symbols: &Symbols) -> Vec<Example<'a>> {
    trees.iter().map(|example| (&example.leaves[..], derivation(&example.gold, symbols))).collect()
}

struct ProcedureTask<'a> {
    symbols: &'a Symbols,
    procedure: Procedure,
    distribution: Distribution,
}

impl ProcedureTask<'_> {
    /// Follows a gold derivation, and calls `visit` at each of the procedure's steps.
    fn follow(
        &mut self,
        (leaves, actions): &Example<'_>,
        mut visit: impl FnMut(&mut Distribution, &Builder<'_>, State, Action),
    ) {
        let mut builder = Builder::new(self.symbols, leaves);
        let mut state = State::START;
        let steps = if self.procedure == Procedure::Chunk { leaves.len() } else { actions.len() };
        for &action in actions.iter().take(steps) {
            if state.procedure == self.procedure {
                visit(&mut self.distribution, &builder, state, action);
            }
            state = builder.apply(state, action);
        }
    }
}

impl<'a> TrainingTask for ProcedureTask<'a> {
    type Example = Example<'a>;
    const MEASURE: &'static str = "actions";

    fn classes(&self) -> usize {
        self.procedure.actions(self.symbols)
    }

    fn learn(&mut self, example: &Example<'_>, round: &mut Round<'_>) {
        let rate = (round.epoch as f32).sqrt().recip();
        let mut changes = Vec::new();
        self.follow(example, |distribution, builder, state, right| {
            distribution.compute(builder, state, round.weights, round.temperature());
            let gradients =
                distribution.choices().map(|(action, probability)| (action, f32::from(action == right) - probability));
            changes.clear();
            changes.extend(
                gradients
                    .filter(|(_, gradient)| gradient.abs() > MIN_GRADIENT)
                    .map(|(action, gradient)| (action, rate * gradient)),
            );
            if !changes.is_empty() && distribution.actions.contains(&right) {
                round.weights.update(&distribution.keys, &changes);
            }
        });
    }

    fn test(&mut self, example: &Example<'_>, weights: &AveragedWeights) -> Tally {
        let mut answers = Vec::new();
        self.follow(example, |distribution, builder, state, right| {
            distribution.compute(builder, state, weights, SCHEDULE.temperature());
            answers.push(
                distribution.choices().max_by(|(_, a), (_, b)| a.total_cmp(b)).is_some_and(|(best, _)| best == right),
            );
        });
        answers.into_iter().collect()
    }
}
