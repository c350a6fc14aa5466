//! Choosing among a system's transitions. A transition's *class* is its index in the system's list.

use super::TransitionSystem;
use crate::learn::best_class;
use crate::parsers::api::Transition;

/// The most transitions that a system has.
pub(super) const MAX_TRANSITIONS: usize = 4;

/// One value for each transition of a system, indexed by class.
pub(crate) type PerTransition<T> = [T; MAX_TRANSITIONS];

/// Whether exactly one transition is allowed.
pub(crate) fn is_only_choice(allowed: PerTransition<bool>) -> bool {
    allowed.iter().filter(|&&is_allowed| is_allowed).count() == 1
}

/// The first class that is allowed.
pub(crate) fn first(allowed: PerTransition<bool>) -> usize {
    allowed.iter().position(|&is_allowed| is_allowed).unwrap_or_default()
}

/// The transitions of the system `S` whose classes are marked.
pub(crate) fn marked<S: TransitionSystem>(classes: PerTransition<bool>) -> Vec<Transition> {
    S::TRANSITIONS.iter().zip(classes).filter_map(|(&action, is_marked)| is_marked.then_some(action)).collect()
}

/// The allowed class with the highest score.
pub(crate) fn best(scores: PerTransition<f32>, allowed: PerTransition<bool>) -> usize {
    best_class(&scores, |class| allowed[class]).unwrap_or_default()
}

/// The legal transitions with the lowest cost.
pub(crate) fn cheapest(costs: PerTransition<usize>, legal: PerTransition<bool>) -> PerTransition<bool> {
    let lowest = (0..MAX_TRANSITIONS).filter(|&class| legal[class]).map(|class| costs[class]).min();
    std::array::from_fn(|class| legal[class] && Some(costs[class]) == lowest)
}
