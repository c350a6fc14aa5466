//! A parse in which a person chooses the transitions, and an oracle assesses each of them.

use super::{Link, State, Transition};
use crate::syntax::Tree;

/// A transition system without a model, and a target tree to build with it. The tree may be of either kind.
pub trait ManualParse: Send {
    /// A transition of the system.
    type Transition: Copy + PartialEq;
    /// A part of the target tree, such as an arc or a bracket.
    type TreePart;
    /// The configuration, and what has been built so far.
    type State;

    /// The current state of the parse.
    fn state(&self) -> Self::State;

    /// Every transition of the system, whether or not it is legal now.
    fn transitions(&self) -> &[Self::Transition];

    /// The reason why a transition is illegal now, or `None` if it is legal.
    fn why_illegal(&self, transition: Self::Transition) -> Option<&'static str>;

    /// Whether the parse may end here. Arc-eager's closing Reduces are then still legal, but not required.
    fn is_complete(&self) -> bool {
        self.transitions().iter().all(|&transition| self.why_illegal(transition).is_some())
    }

    /// Lets the root word go without its transition from ROOT, as a model that was trained without ROOT does.
    /// The word is then attached when the parse is complete. Call this before the first transition.
    fn make_root_arc_optional(&mut self) {}

    /// The transitions that the oracle accepts, with its own choice first.
    ///
    /// The list is empty once the parse has left the path of a static oracle.
    fn oracle_transitions(&mut self) -> Vec<Self::Transition>;

    /// Makes a transition and returns the oracle's verdict on it. An illegal transition fails with the reason.
    fn apply(&mut self, transition: Self::Transition) -> Result<OracleVerdict<Self::TreePart>, &'static str>;

    /// Takes back the last transition.
    fn undo(&mut self);
}

/// What the oracle says about a transition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OracleVerdict<TreePart> {
    /// The transition is as good as any other.
    Right,
    /// The transition builds a wrong part, but an earlier transition had already lost the right one.
    NoFurtherLoss,
    /// The transition makes these parts of the target tree unreachable.
    Loses(Vec<TreePart>),
    /// The oracle rejects the transition, although no part of the target tree is unreachable yet.
    ///
    /// The transition builds an extra bracket.
    Rejected,
    /// The transition loses nothing at once. A static oracle cannot say more, since the parse has left its path.
    Unknown,
}

/// The state of a manual dependency parse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DependencyState {
    /// The configuration.
    pub state: State,
    /// The arcs that have been built, oldest first.
    pub arcs: Vec<Link>,
    /// The tree that the arcs form. In a system without ROOT, the word that is left at the end is the root word.
    pub tree: Tree,
}

/// A manual parse that builds a dependency tree.
pub(crate) type ManualDependencyParse =
    dyn ManualParse<Transition = Transition, TreePart = Link, State = DependencyState>;

/// Starts a manual parse. The target must be a single-rooted tree that the transition system can build.
pub(crate) type NewManualParse = fn(&Tree) -> Box<ManualDependencyParse>;
