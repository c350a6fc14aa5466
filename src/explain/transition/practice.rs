//! Feedback for a student who makes the transitions of a dependency parser.

use super::description::arc_built;
use super::verdicts::is_right_label;
use super::{describe, swapped_order};
use crate::draw::{Arc, Emphasis, Word};
use crate::eval::Mark;
use crate::explain::common::figure::{StepFigure, figure_of_arcs};
use crate::explain::common::loss::has_arc;
use crate::explain::common::practice::{self, NO_GOLD_TREE, PracticeReply, PracticeScore, Turn};
use crate::explain::common::text::{RichText, counted, join};
use crate::explain::common::words::WordForms;
use crate::parsers::training::learnable_tree;
use crate::parsers::{
    ConfigurationKind, DependencyState, Link, ManualDependencyParse, OracleVerdict, State, Transition,
};
use crate::syntax::{BLANK, ROOT, Tree, printable};

/// What the student is told before the first transition.
pub(crate) const INSTRUCTIONS: &str = "Build the tree: press the key of each transition.";

/// The verdict on a Shift of the root word, where the model does the same.
const POSTPONED_ROOT_ARC: &str = "No loss: this model attaches the root at the end. Textbooks use Right-arc.";

/// A transition that a student made in a dependency parser.
type DependencyTurn = Turn<ManualDependencyParse>;

/// The tree that a student is asked to build.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// A tree that the transition system can build.
    pub(crate) tree: Tree,
    /// Whether the student may leave the root word without a transition from ROOT, because the model does so.
    pub(crate) root_arc_is_optional: bool,
    origin: Origin,
}

/// Where a target tree comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    Gold,
    /// The gold tree with some arcs lifted, since the system builds only projective trees.
    LiftedGold {
        lifted_arcs: usize,
    },
    /// The gold tree with its extra roots attached to the first, since the system builds one root.
    SingleRootedGold,
    /// The model's parse, since there is no gold tree.
    Model,
}

impl Target {
    /// The nearest tree to `gold` that the system can build. Without a gold tree, `predicted` takes its place.
    pub(crate) fn new(gold: Option<&Tree>, predicted: &Tree, must_be_projective: bool) -> Self {
        let tree = learnable_tree(gold.unwrap_or(predicted), must_be_projective);
        let Some(gold) = gold else { return Self { tree, root_arc_is_optional: false, origin: Origin::Model } };
        let changed_heads = tree.len() - shared_heads(gold, &tree);
        let origin = if changed_heads == 0 {
            Origin::Gold
        } else if gold.is_single_rooted() {
            Origin::LiftedGold { lifted_arcs: changed_heads }
        } else {
            Origin::SingleRootedGold
        };
        Self { tree, root_arc_is_optional: false, origin }
    }

    /// Tells the student what the target is, unless it is simply the gold tree.
    pub(crate) fn note(&self) -> Option<String> {
        match self.origin {
            Origin::Gold => None,
            Origin::Model => Some(NO_GOLD_TREE.to_owned()),
            Origin::SingleRootedGold => {
                Some("This system builds one root, so you aim for a tree with gold's other roots under it.".to_owned())
            }
            Origin::LiftedGold { lifted_arcs } => Some(format!(
                "This system cannot make arcs cross, so you aim for the gold tree with {} lifted to a higher head.",
                counted(lifted_arcs, "arc")
            )),
        }
    }

    /// Says what the oracle thinks of the last of the student's turns. After a loss, no transition is called right.
    pub(crate) fn describe_verdict(&self, words: &WordForms, turns: &[DependencyTurn]) -> RichText {
        let Some(turn) = turns.last() else { return RichText::default() };
        let verdict = match (&turn.verdict, earlier_loss(words, turns)) {
            (OracleVerdict::Loses(arcs), _) => {
                let names: Vec<String> = arcs.iter().map(|&arc| words.arrow(arc)).collect();
                practice::loses(if self.origin == Origin::Model { "arc" } else { "gold arc" }, &names)
            }
            (_, Some(cause)) => practice::no_further_loss(&cause),
            (OracleVerdict::Right, None) if self.missed_label(turn).is_some() => "The arc is right.".into(),
            (OracleVerdict::Right, None) => practice::right(),
            (OracleVerdict::Unknown, None) if self.postpones_root_arc(turn) => POSTPONED_ROOT_ARC.into(),
            (OracleVerdict::NoFurtherLoss | OracleVerdict::Rejected | OracleVerdict::Unknown, None) => {
                "Nothing is lost so far. The static oracle takes another route, but any route to the tree counts."
                    .into()
            }
        };
        match self.missed_label(turn) {
            Some(label) => {
                let text = format!("The label should be {}.", printable(label));
                verdict.plain(" ").and(RichText::marked(Mark::WrongLabel, &text))
            }
            None => verdict,
        }
    }

    /// Whether a turn shifts the root word past ROOT, and so leaves its arc until the end.
    fn postpones_root_arc(&self, turn: &DependencyTurn) -> bool {
        let state = &turn.before.state;
        let is_at_root_word = state.buffer.first().is_some_and(|&word| self.tree.head(word) == Some(ROOT));
        let has_root = state.kind != ConfigurationKind::Row;
        self.root_arc_is_optional && has_root && is_at_root_word && turn.transition == Transition::Shift
    }

    /// The target's label, if a turn builds a right arc and the student typed another label.
    fn missed_label(&self, turn: &DependencyTurn) -> Option<&str> {
        let arc = arc_of(turn).filter(|&arc| has_arc(&self.tree, arc))?;
        let label = self.tree.label(arc.dependent);
        (!is_right_label(turn.label.as_deref()?, label)).then_some(label)
    }

    /// The final score of a student whose turns have built the tree `built`. Labels count if the student typed any.
    pub(crate) fn final_report(&self, score: PracticeScore, built: &Tree, turns: &[DependencyTurn]) -> RichText {
        let right_heads = shared_heads(&self.tree, built);
        let mut tree_score = format!("{right_heads} of {} right", counted(built.len(), "head"));
        let wrong_labels = turns.iter().filter(|turn| self.missed_label(turn).is_some()).count();
        if wrong_labels > 0 {
            tree_score.push_str(&format!(", {}", counted(wrong_labels, "wrong label")));
        }
        score.final_report(&tree_score, right_heads == built.len() && wrong_labels == 0)
    }

    /// Writes the labels that the student typed on the arcs of a figure, and marks the wrong ones.
    fn show_labels(&self, arcs: &mut [Arc], turns: &[DependencyTurn]) {
        for turn in turns {
            let (Some(link), Some(label)) = (arc_of(turn), &turn.label) else { continue };
            let arc = &mut arcs[link.dependent - 1];
            arc.label = printable(label).into_owned();
            if self.missed_label(turn).is_some() {
                arc.marks.insert(0, Mark::WrongLabel);
            }
        }
    }

    /// The student's arcs over `words`. Only a right arc has a label, so that a wrong arc gives nothing away.
    pub(crate) fn figure(
        &self,
        words: &[Word],
        parse: &DependencyState,
        turns: &[DependencyTurn],
        is_finished: bool,
    ) -> StepFigure {
        let DependencyState { state, arcs, tree } = parse;
        let is_right = |word: usize| tree.head(word) == self.tree.head(word);
        let label = |word: usize| if is_right(word) { self.tree.label(word) } else { BLANK };
        let mut drawn_arcs = Arc::all_of(&tree.words().map(|word| (tree.head(word), label(word))).collect());
        // In an incomplete tree, an arc may seem to cross only because the words under it have no heads yet.
        if tree.is_complete() {
            Arc::mark_non_projective(&mut drawn_arcs, tree);
        }

        self.show_labels(&mut drawn_arcs, turns);

        let newest = arcs.last().map(|arc| arc.dependent);
        for (_, word) in tree.arcs() {
            let arc = &mut drawn_arcs[word - 1];
            arc.emphasis = if newest == Some(word) && !is_finished { Emphasis::Highlighted } else { Emphasis::Bold };
            if !is_right(word) {
                arc.marks.insert(0, Mark::WrongHead);
            }
        }

        let figure = figure_of_arcs(words, drawn_arcs);
        match state.pair {
            Some([ROOT, right]) => StepFigure::highlighting(figure, &[right]),
            Some(pair) => StepFigure::highlighting(figure, &pair),
            None => StepFigure { figure, focus: state.stack.last().map_or(0, |top| top.saturating_sub(1)) },
        }
    }
}

/// Says when an arc was lost, if any was. It is the arc of the word that the last turn attaches, or else the latest.
fn earlier_loss(words: &WordForms, turns: &[DependencyTurn]) -> Option<String> {
    let attached = arc_of(turns.last()?).map(|arc| arc.dependent);
    let losses = practice::losses(turns);
    let of_attached = losses.iter().find(|(_, arc)| Some(arc.dependent) == attached);
    let &(position, &arc) = of_attached.or(losses.last())?;
    Some(practice::lost_at_step(&words.arrow(arc), position))
}

/// The arc that a turn builds, if it builds one.
pub(crate) fn arc_of(turn: &DependencyTurn) -> Option<Link> {
    arc_built(&turn.before.state, turn.transition)
}

/// How many words have the same head in both trees.
fn shared_heads(first: &Tree, second: &Tree) -> usize {
    first.words().filter(|&word| first.head(word) == second.head(word)).count()
}

/// Reorders a figure's words as the student's swaps have done, if there were any.
///
/// `history` has each transition so far, with the configuration in which it was made.
pub(crate) fn show_swaps(figure: &mut StepFigure, state: &State, history: &[(&State, Transition)]) {
    if history.iter().any(|&(_, transition)| transition == Transition::Swap) {
        let arcs = history.iter().filter_map(|&(before, transition)| Some((before, arc_built(before, transition)?)));
        figure.reorder(&swapped_order(state, figure.figure.words.len(), arcs));
    }
}

/// Describes a transition that the student made in `state`.
pub(crate) fn describe_turn(words: &WordForms, state: &State, transition: Transition) -> RichText {
    describe(words, state, transition, arc_built(state, transition)).into()
}

/// Puts a remark into words.
pub(crate) fn describe_remark(remark: &PracticeReply<Transition>) -> RichText {
    match remark {
        PracticeReply::Illegal(transition, reason) => practice::illegal(transition.name(), reason),
        PracticeReply::Hint(transitions) => {
            practice::oracle_hint(transitions.iter().map(|transition| transition.name()))
        }
        PracticeReply::Harmless(transitions) if transitions.is_empty() => {
            practice::hint("every transition loses an arc here; undo to do better.")
        }
        PracticeReply::Harmless(transitions) => {
            let names = join(transitions.iter().map(|transition| transition.name()), " or ");
            practice::hint(&format!("the static oracle is silent off its path, but {names} loses nothing at once."))
        }
        PracticeReply::Undone(transition) => practice::undone(transition.name()),
    }
}
