//! Greedy search: always apply the legal transition with the best score, and never go back.
//!
//! It costs one classification for each transition, so most systems parse in linear time.
//!
//! Nivre (2008), "Algorithms for Deterministic Incremental Dependency Parsing".

use crate::parsers::api::{Candidate, Chooser, ParseError, RootPosition, Step, Task, Trace, TransitionStep};
use crate::parsers::dependency::learnable_tree;
use crate::parsers::transition::classes::{best, marked};
use crate::parsers::transition::legality::forced_class;
use crate::parsers::transition::oracle_tracker::{Advice, OracleTracker};
use crate::parsers::transition::partial_parse::PartialParse;
use crate::parsers::transition::scorer::TransitionScorer;
use crate::parsers::transition::state::state;
use crate::parsers::transition::{Oracle, PerTransition, Store, TransitionSystem, fixed_arcs};
use crate::syntax::Tree;

/// Parses a sentence in the system of the oracle `O`. `root` is where ROOT stood when the scorer was trained.
///
/// The user's forced transitions come first. After them the oracle chooses, if it leads, and otherwise the scorer.
pub(crate) fn search<O: Oracle, T: Trace>(
    task: &Task<'_>,
    root: RootPosition,
    store: &mut Store,
    scorer: &mut impl TransitionScorer,
    trace: &mut T,
) -> Result<Tree, ParseError> {
    let constraints = task.constraints;
    let mut parse = PartialParse::<O::System>::start(task.words, store, root);
    // Whoever watches or chooses the transitions gets the system as it is published.
    if T::ON || constraints.oracle_leads() || !constraints.transitions.is_empty() {
        parse.at.root = O::System::ROOT;
    }
    let mut tracker = match constraints.guide {
        Some(guide) if T::ON || guide.leads => {
            let gold = learnable_tree(guide.gold, O::System::PROJECTIVE);
            Some(OracleTracker::<O>::new(gold, constraints.oracle_kind(), root))
        }
        _ => None,
    };
    let mut steps = 0;
    loop {
        task.check_cancelled()?;
        let forced = forced_class::<O::System>(constraints.transitions, steps, parse.at, parse.store)?;
        let Some(legal) = parse.legal() else { break };
        let allowed = fixed_arcs::allowed::<O::System>(legal, constraints.fixed_heads, parse.at, parse.store);
        let advice = tracker.as_mut().map(|tracker| tracker.advice(parse.at, parse.store)).unwrap_or_default();
        let (class, chosen_by) = match (forced, advice.choice) {
            (Some(forced), _) => (forced, Chooser::User),
            (None, Some(right)) if constraints.oracle_leads() => (right, Chooser::Oracle),
            (None, _) => (parse.best(allowed, scorer), Chooser::Model),
        };

        let decision = T::ON.then(|| describe_decision(&parse, scorer, allowed, &advice, class, chosen_by));
        let arc = parse.apply(class);
        steps += 1;
        if let Some(tracker) = &mut tracker {
            tracker.follow(class, &advice, parse.at, parse.store, &parse.tree);
        }
        // The user may leave out arc-eager's closing Reduces.
        let user_has_finished = steps == constraints.transitions.len() && O::System::is_terminal(parse.at, parse.store);
        if let Some(decision) = decision {
            let lost = tracker.as_ref().map(|tracker| tracker.mistakes.lost.clone()).unwrap_or_default();
            let is_last = user_has_finished || parse.legal().is_none();
            let final_state = is_last.then(|| state::<O::System>(parse.at, parse.store));
            trace.record(|| Step::Transition(Box::new(TransitionStep { arc, lost, final_state, ..decision })));
        }
        if user_has_finished {
            break;
        }
    }
    Ok(parse.into_tree(constraints.fixed_heads, trace))
}

/// The step for the transition `taken`, before it is applied. The caller adds the transition's effects.
fn describe_decision<S: TransitionSystem>(
    parse: &PartialParse<'_, S>,
    scorer: &mut impl TransitionScorer,
    allowed: PerTransition<bool>,
    advice: &Advice,
    taken: usize,
    chosen_by: Chooser,
) -> TransitionStep {
    let scores = scorer.scores(parse.at, parse.store);
    let classes: Vec<usize> = (0..S::TRANSITIONS.len()).filter(|&class| allowed[class]).collect();
    let candidate = |&class: &usize| Candidate {
        transition: S::TRANSITIONS[class],
        score: scores[class],
        cost: advice.costs.map(|costs| costs[class]),
    };
    TransitionStep {
        state: state::<S>(parse.at, parse.store),
        candidates: classes.iter().map(candidate).collect(),
        model: S::TRANSITIONS[best(scores, allowed)],
        oracle: marked::<S>(advice.accepted),
        as_good: marked::<S>(advice.as_good),
        taken: S::TRANSITIONS[taken],
        chosen_by,
        label: None,
        arc: None,
        lost: Vec::new(),
        reasons: scorer.explain(parse.at, parse.store, &classes),
        final_state: None,
    }
}
