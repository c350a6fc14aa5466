//! Describes one decision of training, for someone who watches the perceptron learn.

use crate::learn::{AveragedWeights, Key};
use crate::parsers::api::Link;
use crate::parsers::api::training::predictions::{
    Prediction, TransitionPrediction, TransitionWithWeights, WeightChange,
};
use crate::parsers::transition::classes::best;
use crate::parsers::transition::features::FeatureExtractor;
use crate::parsers::transition::partial_parse::PartialParse;
use crate::parsers::transition::{PerTransition, TransitionSystem};
use crate::syntax::ROOT;

/// The decision in the current configuration, whose features `extractor` holds. `right` marks the oracle's transitions.
pub(super) fn before_update<S: TransitionSystem>(
    parse: &PartialParse<'_, S>,
    extractor: &FeatureExtractor<'_>,
    scores: PerTransition<f32>,
    right: PerTransition<bool>,
    weights: &AveragedWeights,
) -> TransitionPrediction {
    let legal = parse.legal().unwrap_or_default();
    let gold = best(scores, right);
    let best_wrong = best(scores, std::array::from_fn(|class| legal[class] && !right[class]));
    let predicted = if scores[gold] > scores[best_wrong] { gold } else { best_wrong };

    let names = extractor.names();
    let candidate = |class: usize| {
        let read = |(name, &key): (&String, &Key)| WeightChange::read_before(name.clone(), key, class, weights);
        let weights = names.iter().zip(extractor.keys()).map(read).collect();
        TransitionWithWeights { transition: S::TRANSITIONS[class], score: scores[class], weights }
    };
    let mut stack = vec![ROOT];
    stack.extend(parse.store.positions_reversed(parse.at.stack));
    TransitionPrediction {
        stack,
        buffer: parse.store.positions(parse.at.buffer),
        arcs: parse.tree.arcs().map(|(head, dependent)| Link { head, dependent }).collect(),
        predicted: S::TRANSITIONS[predicted],
        gold: S::TRANSITIONS[gold],
        candidates: (0..S::TRANSITIONS.len()).filter(|&class| legal[class]).map(candidate).collect(),
    }
}

/// Completes a decision with the weights after its update.
pub(super) fn after_update(mut decision: TransitionPrediction, weights: &AveragedWeights) -> Prediction {
    for weight in decision.candidates.iter_mut().flat_map(|candidate| &mut candidate.weights) {
        weight.read_after(weights);
    }
    Prediction::Transition(decision)
}
