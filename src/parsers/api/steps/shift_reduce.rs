//! The transitions and the steps of a shift-reduce parser of phrases.

use std::fmt;

use compact_str::CompactString;
use serde::Serialize;

use super::{Reason, Step};

/// A transition without its label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TransitionKind {
    /// Put the next word on the stack.
    #[default]
    Shift,
    /// Join the top two subtrees into a phrase, with the left one as its head.
    ReduceLeft,
    /// Join the top two subtrees into a phrase, with the right one as its head.
    ReduceRight,
    /// Join the top two subtrees into a partial phrase, with the left one as its head.
    PartialLeft,
    /// Join the top two subtrees into a partial phrase, with the right one as its head.
    PartialRight,
    /// Put a phrase over the top subtree alone.
    Unary,
    /// Accept the tree.
    Finish,
}

impl TransitionKind {
    /// Every kind of transition.
    pub(crate) const ALL: [Self; 7] = [
        Self::Shift,
        Self::ReduceLeft,
        Self::ReduceRight,
        Self::PartialLeft,
        Self::PartialRight,
        Self::Unary,
        Self::Finish,
    ];

    /// How many classes the model has. Shift and Finish are never both legal, so they share one.
    pub(crate) const CLASSES: usize = 6;

    /// The index of the model's class for this kind of transition.
    pub(crate) fn class(self) -> usize {
        self as usize % Self::CLASSES
    }

    /// Whether the transition builds a whole phrase, which needs a label.
    pub(crate) fn takes_label(self) -> bool {
        matches!(self, Self::ReduceLeft | Self::ReduceRight | Self::Unary)
    }

    /// Whether the transition builds a partial phrase, which will get more children.
    pub(crate) fn is_partial(self) -> bool {
        matches!(self, Self::PartialLeft | Self::PartialRight)
    }

    /// Whether the transition joins two subtrees.
    pub(crate) fn joins(self) -> bool {
        !matches!(self, Self::Shift | Self::Unary | Self::Finish)
    }

    /// Whether the transition joins two subtrees and makes the right one the head.
    pub(crate) fn heads_right(self) -> bool {
        matches!(self, Self::ReduceRight | Self::PartialRight)
    }

    /// The transition that joins two subtrees into a whole or a partial phrase.
    pub(crate) fn joining(is_whole: bool, heads_right: bool) -> Self {
        match (is_whole, heads_right) {
            (true, false) => Self::ReduceLeft,
            (true, true) => Self::ReduceRight,
            (false, false) => Self::PartialLeft,
            (false, true) => Self::PartialRight,
        }
    }
}

/// A transition with its label as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct NamedTransition {
    /// What the transition does.
    pub(crate) kind: TransitionKind,
    /// The label of the phrase that the transition builds. It is empty if there is none.
    pub(crate) label: CompactString,
}

impl NamedTransition {
    /// The transition's name. A Reduce has the side of its head, as in `Reduce-R`.
    pub(crate) fn name(&self) -> &'static str {
        match self.kind {
            TransitionKind::Shift => "Shift",
            TransitionKind::ReduceLeft | TransitionKind::PartialLeft => "Reduce-L",
            TransitionKind::ReduceRight | TransitionKind::PartialRight => "Reduce-R",
            TransitionKind::Unary => "Unary",
            TransitionKind::Finish => "Finish",
        }
    }

    /// The label that is written after the name, if there is one. It is `*` for a part of a phrase.
    pub(crate) fn written_label(&self) -> Option<&str> {
        match self.kind {
            TransitionKind::Shift | TransitionKind::Finish => None,
            TransitionKind::PartialLeft | TransitionKind::PartialRight => Some("*"),
            TransitionKind::ReduceLeft | TransitionKind::ReduceRight | TransitionKind::Unary => Some(&self.label),
        }
    }
}

/// Writes a transition as in `Reduce-R NP`, where the letter is the side of the head. `{:#}` leaves that letter out.
impl fmt::Display for NamedTransition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.name() {
            "Reduce-L" | "Reduce-R" if out.alternate() => "Reduce",
            name => name,
        };
        match self.written_label() {
            Some(label) => write!(out, "{name} {label}"),
            None => write!(out, "{name}"),
        }
    }
}

/// A labelled span of a phrase tree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Bracket {
    /// The phrase's category.
    pub(crate) label: CompactString,
    /// The index of the phrase's first word, counting from 0.
    pub(crate) start: usize,
    /// The index after the phrase's last word.
    pub(crate) end: usize,
}

/// A subtree on the stack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct StackItem {
    /// The subtree's category or tag, or `*` for a partial phrase.
    pub(crate) label: CompactString,
    /// The index of the subtree's first word, counting from 0.
    pub(crate) start: usize,
    /// The index after the subtree's last word.
    pub(crate) end: usize,
    /// The index of the subtree's head word.
    pub(crate) head: usize,
    /// The kind of transition that built the subtree.
    pub(crate) kind: TransitionKind,
}

/// A legal transition, with the model's score and the oracle's assessment.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct PhraseCandidate {
    /// The transition. It has the label that the run chose, or else the model's best label.
    #[serde(rename = "move")]
    pub(crate) transition: NamedTransition,
    /// The model's score for this kind of transition.
    pub(crate) score: f32,
    /// The gold brackets that the transition makes unreachable.
    pub(crate) lost: Vec<Bracket>,
    /// Whether the transition builds a bracket that the gold tree does not have.
    pub(crate) extra: bool,
}

impl PhraseCandidate {
    /// Whether the transition loses a gold bracket or builds a wrong one.
    pub(crate) fn is_mistake(&self) -> bool {
        self.extra || !self.lost.is_empty()
    }
}

/// A hypothesis on a beam, after a transition.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct PhraseHypothesis {
    /// The rank, on the previous beam, of the hypothesis that this one extends.
    pub(crate) parent: usize,
    /// The hypothesis's last transition.
    #[serde(rename = "move")]
    pub(crate) transition: NamedTransition,
    /// The sum of the scores of all the hypothesis's transitions.
    pub(crate) score: f32,
    /// The top few subtrees of the hypothesis's stack, with the top last.
    pub(crate) stack: Vec<StackItem>,
    /// Whether the hypothesis has made no mistake. `None` if there is no gold tree.
    pub(crate) gold: Option<bool>,
    /// Whether the hypothesis leads to the finished tree.
    pub(crate) wins: bool,
}

/// One transition of a shift-reduce parser, with the configuration in which it is made.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShiftReduceStep {
    /// The stack, with its top last. The buffer holds the words after the top subtree.
    pub(crate) stack: Vec<StackItem>,
    /// The legal transitions, best first.
    #[serde(rename = "offers")]
    pub(crate) candidates: Vec<PhraseCandidate>,
    /// The index, among the legal transitions, of the one that is made.
    pub(crate) taken: usize,
    /// The top of the stack after the transition.
    pub(crate) built: StackItem,
    /// The transition that the model scores highest.
    pub(crate) model: NamedTransition,
    /// The oracle's choice, if there is a gold tree. Any transition that loses no bracket and builds no wrong one is as good.
    pub(crate) oracle: Option<NamedTransition>,
    /// Whether the model's transition loses no gold bracket and builds no wrong one.
    pub(crate) model_is_right: bool,
    /// The features that add up to the scores of the legal transitions.
    pub(crate) reasons: Vec<Reason>,
    /// The best labels for the phrase that is built, with their scores.
    pub(crate) labels: Vec<(CompactString, f32)>,
    /// The features that add up to the scores of the labels.
    pub(crate) label_reasons: Vec<Reason>,
    /// The beam after the transition, best first. It is empty in a greedy run.
    pub(crate) beam: Vec<PhraseHypothesis>,
}

impl ShiftReduceStep {
    /// The transition that is made.
    pub(crate) fn taken_candidate(&self) -> &PhraseCandidate {
        &self.candidates[self.taken]
    }

    /// The word or the whole phrase that the transition adds to the tree, as a [`Step::Constituent`].
    pub(crate) fn constituent(&self) -> Option<Step> {
        let kind = self.taken_candidate().transition.kind;
        let adds_node = kind == TransitionKind::Shift || kind.takes_label();
        let StackItem { label, start, end, .. } = &self.built;
        adds_node.then(|| Step::Constituent { label: label.clone(), start: *start, end: *end })
    }
}
