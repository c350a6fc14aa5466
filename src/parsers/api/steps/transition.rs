//! The steps of a transition-based dependency parser, greedy or with a beam.

use serde::Serialize;

use super::{Link, Reason};

/// A transition of a dependency parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Transition {
    /// Go on to the next word.
    Shift,
    /// Of the two words that an arc would join, make the right one the head of the left one.
    LeftArc,
    /// Of the two words that an arc would join, make the left one the head of the right one.
    RightArc,
    /// Drop a word that has its head and needs no more dependents.
    Reduce,
    /// Send the second word of the stack back to the buffer, which reorders the sentence.
    Swap,
    /// Pass over this pair of words, and try the next word to the left.
    NoArc,
}

impl Transition {
    /// Every transition.
    pub const ALL: [Self; 6] = [Self::Shift, Self::LeftArc, Self::RightArc, Self::Reduce, Self::Swap, Self::NoArc];

    /// The name that textbooks give the transition.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shift => "Shift",
            Self::LeftArc => "Left-arc",
            Self::RightArc => "Right-arc",
            Self::Reduce => "Reduce",
            Self::Swap => "Swap",
            Self::NoArc => "No-arc",
        }
    }

    /// Whether the transition builds an arc, and so can have a label.
    pub fn builds_arc(self) -> bool {
        matches!(self, Self::LeftArc | Self::RightArc)
    }

    /// The transition's name, followed by its arc's label if there is one, as in `Left-arc(nsubj)`.
    pub(crate) fn name_with_label(self, label: Option<&str>) -> String {
        match label {
            Some(label) => format!("{}({label})", self.name()),
            None => self.name().to_owned(),
        }
    }
}

/// Who chose a transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Chooser {
    /// The user gave the transition.
    User,
    /// The oracle chose it.
    Oracle,
    /// The model chose it.
    Model,
}

/// A legal transition, with the model's score and the oracle's cost.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Candidate {
    /// The transition.
    #[serde(rename = "move")]
    pub transition: Transition,
    /// The model's score for the transition.
    pub score: f32,
    /// How many gold arcs the transition makes unreachable. Only a dynamic oracle knows this.
    pub cost: Option<usize>,
}

/// The data structures that a transition system keeps its words in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ConfigurationKind {
    /// A stack and a buffer.
    #[default]
    Stack,
    /// Covington's lists: the words still to be tried, those passed over, and the buffer.
    Lists,
    /// One row of subtrees, as in Yamada and Matsumoto's parser. The stack holds those that the current pass has
    /// gone by, and the buffer holds the rest.
    Row,
}

/// A transition parser's configuration, as lists of word numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct State {
    /// What the three lists stand for.
    #[serde(rename = "apparatus")]
    pub kind: ConfigurationKind,
    /// The stack, with its top last. In a system that has ROOT, the bottom is ROOT, which has the number 0.
    pub stack: Vec<usize>,
    /// The words between the stack and the buffer that Covington's scan has passed over, in order.
    pub passed: Vec<usize>,
    /// The buffer, with its front first.
    pub buffer: Vec<usize>,
    /// The two words that an arc would join, if there are two. The first may be ROOT.
    pub pair: Option<[usize; 2]>,
}

/// One transition of a greedy parser, with the configuration in which it is made.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TransitionStep {
    /// The configuration.
    #[serde(flatten)]
    pub state: State,
    /// The legal transitions among which the model chooses. They leave out an arc from ROOT that it would not build yet.
    pub candidates: Vec<Candidate>,
    /// The transition that the model scores highest.
    pub model: Transition,
    /// The transitions that the oracle accepts, with its own choice first. The list is empty if there is no
    /// gold tree, or if the parse has left the path of a static oracle.
    pub oracle: Vec<Transition>,
    /// Other transitions that lose nothing. A static oracle has only one of several right transitions, and a model
    /// that was trained without ROOT leaves its root word unattached until the end.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub as_good: Vec<Transition>,
    /// The transition that is made.
    pub taken: Transition,
    /// Who chose that transition.
    pub chosen_by: Chooser,
    /// The label that the user gave with the transition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The arc that the transition builds.
    pub arc: Option<Link>,
    /// The words whose gold arcs are unreachable after the transition, in order. Where gold arcs exclude each
    /// other, these are the fewest that must be given up.
    pub lost: Vec<usize>,
    /// The features that add up to the candidates' scores.
    pub reasons: Vec<Reason>,
    /// The configuration after the transition, if that is the last of the run.
    #[serde(rename = "final", skip_serializing_if = "Option::is_none")]
    pub final_state: Option<State>,
}

impl TransitionStep {
    /// Whether the oracle has an answer, and by that answer `transition` is a mistake.
    pub fn rejects(&self, transition: Transition) -> bool {
        !self.oracle.is_empty() && !self.oracle.contains(&transition) && !self.as_good.contains(&transition)
    }
}

/// A hypothesis on a beam, after a transition.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hypothesis {
    /// The rank, on the previous beam, of the hypothesis that this one extends.
    pub parent: usize,
    /// For a reduction on a beam that merges equivalent states, the hypothesis that supplies the rest of the stack
    /// under the parent's top subtree. It is given as the index of an earlier beam and a rank on that beam.
    pub joined: Option<(usize, usize)>,
    /// The hypothesis's last transition.
    #[serde(rename = "move")]
    pub transition: Transition,
    /// The arc that the last transition built.
    pub arc: Option<Link>,
    /// The sum of the scores of all the hypothesis's transitions.
    pub score: f32,
    /// The stack, with ROOT first and its top last.
    pub stack: Vec<usize>,
    /// How many equivalent hypotheses were merged into this one.
    pub merged: usize,
    /// Whether the hypothesis can still reach the gold tree. `None` if there is no gold tree.
    pub gold: Option<bool>,
    /// The score of the last transition.
    pub gain: f32,
    /// The features that add up to `gain`. Only the first [`EXPLAINED`](super::EXPLAINED) hypotheses on a beam have them.
    pub reasons: Vec<Reason>,
}
