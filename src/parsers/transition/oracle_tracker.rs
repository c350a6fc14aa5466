//! Follows a parse with an oracle, and keeps track of the gold arcs that the parse has lost.

use super::classes::{cheapest, first};
use super::{Configuration, Focus, List, Oracle, PerTransition, Store, TransitionSystem};
use crate::parsers::api::{OracleKind, RootPosition, Transition};
use crate::syntax::{ROOT, Tree};

/// What an oracle says about the legal transitions of one configuration.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Advice {
    /// The oracle's transitions. A static oracle has none once the parse has left its derivation.
    pub(crate) accepted: PerTransition<bool>,
    /// The one of them that the oracle makes when it leads.
    pub(crate) choice: Option<usize>,
    /// The other transitions that lose nothing.
    pub(crate) as_good: PerTransition<bool>,
    /// The cost of each transition, if the oracle is dynamic.
    pub(crate) costs: Option<PerTransition<usize>>,
    /// The transitions after which a static oracle can go on.
    on_derivation: PerTransition<bool>,
}

/// The mistakes that a parse has made so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mistakes {
    /// Whether the parse has left the one derivation that a static oracle knows.
    pub(crate) has_left_derivation: bool,
    /// The words whose gold arcs are unreachable, in order.
    pub(crate) lost: Vec<usize>,
}

/// An oracle that follows a parse.
pub(crate) struct OracleTracker<O> {
    oracle: O,
    kind: OracleKind,
    /// Whether the root word may go without an arc from ROOT, as it does with a model that was trained without ROOT.
    pub(crate) root_arc_is_optional: bool,
    /// The tree that the oracle aims for.
    pub(crate) gold: Tree,
    /// The parse's mistakes so far.
    pub(crate) mistakes: Mistakes,
}

impl<O: Oracle> OracleTracker<O> {
    /// A tracker for a tree with one root that the system can build. `root` is where the parser expects ROOT.
    ///
    /// A dynamic oracle can also act as a static one: its first choice is always the transition that textbooks make.
    pub(crate) fn new(gold: Tree, kind: OracleKind, root: RootPosition) -> Self {
        Self {
            oracle: O::new(&gold),
            kind: if O::DYNAMIC { kind } else { OracleKind::Static },
            root_arc_is_optional: root == RootPosition::None && !O::System::BOTTOM_UP,
            gold,
            mistakes: Mistakes::default(),
        }
    }

    /// What the oracle says in a configuration.
    pub(crate) fn advice(&mut self, at: Configuration, store: &Store) -> Advice {
        if self.mistakes.has_left_derivation {
            return Advice::default();
        }
        let legal = O::System::legal(at, store);
        let own_view = if self.root_arc_is_optional { at.without_root() } else { at };
        let costs = self.oracle.costs(own_view, store);
        let harmless = cheapest(costs, legal);

        // The textbook's transition differs from the parser's only when the root word could get its arc from ROOT.
        let is_at_root_word = !at.buffer.is_empty() && self.gold.head(store.word(at.buffer)) == Some(ROOT);
        let differs = self.root_arc_is_optional && is_at_root_word;
        let mut accepted = if differs { cheapest(self.oracle.costs(at, store), legal) } else { harmless };
        let root_is_in_focus = O::System::FOCUS == Focus::Stack && store.rest(at.stack).is_empty();
        let choice = first(if root_is_in_focus { prefer_shift::<O::System>(accepted) } else { accepted });
        if self.kind == OracleKind::Static {
            accepted = std::array::from_fn(|class| legal[class] && class == choice);
        }
        let postpones_root_arc = |class: usize| differs && at.stack.is_empty() && harmless[class];
        Advice {
            accepted,
            choice: accepted[choice].then_some(choice),
            as_good: std::array::from_fn(|class| harmless[class] && !accepted[class]),
            costs: (self.kind == OracleKind::Dynamic).then_some(costs),
            on_derivation: std::array::from_fn(|class| {
                accepted[class] || class == first(harmless) || postpones_root_arc(class)
            }),
        }
    }

    /// Updates the mistakes after the transition `class`, which led to the configuration `at` and the arcs `built`.
    pub(crate) fn follow(&mut self, class: usize, advice: &Advice, at: Configuration, store: &Store, built: &Tree) {
        if self.kind == OracleKind::Static && !advice.on_derivation[class] {
            self.mistakes.has_left_derivation = true;
        }
        let loses_nothing = advice.accepted[class] || advice.as_good[class];
        if loses_nothing && self.mistakes.lost.is_empty() {
            return;
        }
        let mut lost = self.unreachable(at, store, built);
        lost.extend(self.oracle.unavoidable_errors(at, store, &self.mistakes.lost));
        lost.sort_unstable();
        lost.dedup();
        self.mistakes.lost = lost;
    }

    /// The words whose gold arcs no sequence of transitions can build, even if it gives up all the other arcs.
    fn unreachable(&self, at: Configuration, store: &Store, built: &Tree) -> Vec<usize> {
        let is_final = O::System::is_terminal(at, store);
        let members = |list: List| {
            let mut is_member = vec![false; built.len() + 1];
            for subtree in store.iter(list) {
                is_member[subtree.position()] = true;
            }
            is_member
        };
        let in_stack = members(at.stack);
        let in_passed = members(at.passed);
        let in_buffer = members(at.buffer);
        let can_be_joined = |left: usize, right: usize| {
            let is_available = |word: usize| in_stack[word] || in_buffer[word];
            if O::System::BOTTOM_UP {
                return is_available(left) && is_available(right);
            }
            // A word that the scan has passed is available again in the scan for the next word.
            in_buffer[right] && (is_available(left) || (in_passed[left] && right != store.word(at.buffer)))
        };
        let needs_root_arc_from_buffer = !O::System::BOTTOM_UP && !self.root_arc_is_optional;
        let is_lost = |&(head, word): &(usize, usize)| match built.head(word) {
            Some(built_head) => built_head != head,
            None if head == ROOT => needs_root_arc_from_buffer && !in_buffer[word],
            None => is_final || built.dominates(word, head) || !can_be_joined(head.min(word), head.max(word)),
        };
        self.gold.arcs().filter(is_lost).map(|(_, word)| word).collect()
    }
}

/// Keeps only Shift, if it is among the accepted transitions.
///
/// After a mistake, an early arc from ROOT can cost as little as Shift, but it would give the tree a second root.
fn prefer_shift<S: TransitionSystem>(accepted: PerTransition<bool>) -> PerTransition<bool> {
    match S::TRANSITIONS.iter().position(|&transition| transition == Transition::Shift) {
        Some(shift) if accepted[shift] => std::array::from_fn(|class| class == shift),
        _ => accepted,
    }
}
