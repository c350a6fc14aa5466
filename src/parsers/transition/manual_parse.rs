//! A parse in which a person chooses the transitions, in any transition system.
//!
//! Configurations are never changed, so undoing a transition only goes back to the one before.

use super::classes::marked;
use super::legality::legal_class;
use super::oracle_tracker::{Advice, Mistakes, OracleTracker};
use super::state::state;
use super::{Configuration, Oracle, Store, TransitionSystem};
use crate::parsers::api::words::Words;
use crate::parsers::api::{
    DependencyState, Link, ManualDependencyParse, ManualParse, OracleKind, OracleVerdict, RootPosition, Transition,
    Untraced,
};
use crate::parsers::dependency::repair::repair;
use crate::syntax::{ROOT, Tree};

/// Starts a manual parse towards the tree `goal`, in the system of the oracle `O`.
pub(crate) fn start<O: Oracle>(goal: &Tree) -> Box<ManualDependencyParse> {
    let mut store = Store::default();
    let at = Configuration { root: O::System::ROOT, ..store.start(goal.len()) };
    Box::new(ManualTransitionParse {
        store,
        at,
        words: Words::unknown(goal.len()),
        tracker: OracleTracker::<O>::new(goal.clone(), OracleKind::Dynamic, at.root),
        history: Vec::new(),
        built: Tree::unattached(goal.len()),
        advice: None,
    })
}

struct ManualTransitionParse<O> {
    store: Store,
    at: Configuration,
    words: Words,
    tracker: OracleTracker<O>,
    history: Vec<AppliedTransition>,
    /// The arcs that have been built.
    built: Tree,
    /// What the oracle says in the current configuration, once it has been asked.
    advice: Option<Advice>,
}

/// What is needed to undo one transition.
struct AppliedTransition {
    configuration_before: Configuration,
    mistakes_before: Mistakes,
    /// The arc that the transition built.
    arc: Option<Link>,
}

impl<O: Oracle> ManualTransitionParse<O> {
    fn arcs(&self) -> impl Iterator<Item = Link> {
        self.history.iter().filter_map(|applied| applied.arc)
    }

    fn tree(&self) -> Tree {
        let mut tree = Tree::unattached(self.words.count());
        for arc in self.arcs() {
            tree.attach(arc.head, arc.dependent);
        }
        tree
    }

    /// The verdict on the last transition, which the oracle did not accept.
    fn verdict_on_mistake(&self, before: &Mistakes) -> OracleVerdict<Link> {
        let OracleTracker { gold, mistakes, .. } = &self.tracker;
        let newly_lost = mistakes.lost.iter().filter(|word| !before.lost.contains(word));
        let arcs: Vec<Link> =
            newly_lost.filter_map(|&dependent| Some(Link { head: gold.head(dependent)?, dependent })).collect();
        // A static oracle knows one derivation, but another may build the same tree.
        if arcs.is_empty() { OracleVerdict::Unknown } else { OracleVerdict::Loses(arcs) }
    }
}

impl<O: Oracle> ManualParse for ManualTransitionParse<O> {
    type Transition = Transition;
    type TreePart = Link;
    type State = DependencyState;

    fn state(&self) -> DependencyState {
        let mut tree = self.built.clone();
        if self.is_complete() && !self.at.has_root() {
            repair(&mut tree, &[], &mut Untraced);
        } else if self.is_complete() && self.tracker.root_arc_is_optional {
            for (head, word) in self.tracker.gold.arcs() {
                if head == ROOT && tree.head(word).is_none() {
                    tree.attach(ROOT, word);
                }
            }
        }
        DependencyState { state: state::<O::System>(self.at, &self.store), arcs: self.arcs().collect(), tree }
    }

    fn transitions(&self) -> &[Transition] {
        O::System::TRANSITIONS
    }

    fn why_illegal(&self, action: Transition) -> Option<&'static str> {
        legal_class::<O::System>(action, self.at, &self.store).err()
    }

    fn is_complete(&self) -> bool {
        O::System::is_terminal(self.at, &self.store)
    }

    fn make_root_arc_optional(&mut self) {
        self.tracker = OracleTracker::new(self.tracker.gold.clone(), OracleKind::Dynamic, RootPosition::None);
        self.advice = None;
    }

    fn oracle_transitions(&mut self) -> Vec<Transition> {
        let advice = self.advice.get_or_insert_with(|| self.tracker.advice(self.at, &self.store));
        marked::<O::System>(advice.accepted)
    }

    fn apply(&mut self, action: Transition) -> Result<OracleVerdict<Link>, &'static str> {
        let class = legal_class::<O::System>(action, self.at, &self.store)?;
        let advice = self.advice.take().unwrap_or_else(|| self.tracker.advice(self.at, &self.store));
        let before = self.tracker.mistakes.clone();
        let (next, arc) = O::System::apply(self.at, action, &mut self.store, &self.words);
        self.history.push(AppliedTransition { configuration_before: self.at, mistakes_before: before.clone(), arc });
        self.at = next;
        if let Some(arc) = arc {
            self.built.attach(arc.head, arc.dependent);
        }
        self.tracker.follow(class, &advice, next, &self.store, &self.built);
        if !advice.accepted[class] {
            return Ok(self.verdict_on_mistake(&before));
        }
        let builds_wrong_arc = arc.is_some_and(|arc| self.tracker.gold.head(arc.dependent) != Some(arc.head));
        Ok(if builds_wrong_arc { OracleVerdict::NoFurtherLoss } else { OracleVerdict::Right })
    }

    fn undo(&mut self) {
        if let Some(last) = self.history.pop() {
            self.at = last.configuration_before;
            self.tracker.mistakes = last.mistakes_before;
            self.built = self.tree();
            self.advice = None;
        }
    }
}
