//! What an algorithm reports as it runs. The code that teaches is the code that parses: every
//! algorithm is generic over [`Trace`], and with [`Untraced`] the reporting compiles to nothing.

use compact_str::CompactString;
use serde::Serialize;

use crate::syntax::Tree;

/// Receives an algorithm's steps.
pub trait Trace {
    /// Whether anyone is listening. Work that only a step needs belongs behind this.
    const ON: bool;

    /// Takes the next step. `step` runs only if the trace is on.
    fn record(&mut self, step: impl FnOnce() -> Step);

    /// Where the steps go, for handing to code that cannot be generic.
    fn steps(&mut self) -> Option<&mut Vec<Step>>;
}

/// The trace of a run that nobody watches.
#[derive(Clone, Copy, Debug)]
pub struct Untraced;

impl Trace for Untraced {
    const ON: bool = false;

    #[inline(always)]
    fn record(&mut self, _: impl FnOnce() -> Step) {}

    fn steps(&mut self) -> Option<&mut Vec<Step>> {
        None
    }
}

impl Trace for Vec<Step> {
    const ON: bool = true;

    fn record(&mut self, step: impl FnOnce() -> Step) {
        self.push(step());
    }

    fn steps(&mut self) -> Option<&mut Vec<Step>> {
        Some(self)
    }
}

/// A move of a transition system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Move {
    /// Go on to the next word.
    Shift,
    /// The right word in focus heads the left one.
    LeftArc,
    /// The left word in focus heads the right one.
    RightArc,
    /// Drop a word that has its head and needs no more dependents.
    Reduce,
}

impl Move {
    /// The name in textbooks.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shift => "Shift",
            Self::LeftArc => "Left-arc",
            Self::RightArc => "Right-arc",
            Self::Reduce => "Reduce",
        }
    }
}

/// An unlabelled arc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Link {
    /// The head, or [`ROOT`](crate::syntax::ROOT).
    pub head: usize,
    /// The dependent.
    pub dependent: usize,
}

/// One legal move, as the model and the oracle see it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Candidate {
    /// The move.
    #[serde(rename = "move")]
    pub action: Move,
    /// The model's score for it.
    pub score: f32,
    /// How many more gold arcs are out of reach after it, where a dynamic oracle knows.
    pub cost: Option<usize>,
}

/// A feature that fired, with what it added to the score of each candidate.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reason {
    /// The feature, such as `s0.upos=DET & b0.upos=NOUN`. It holds words of the sentence.
    pub feature: String,
    /// One weight for each candidate, in their order.
    pub weights: Vec<f32>,
}

/// One decision of a transition parser, with the configuration in which it was made.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Transition {
    /// The stack, with its top last.
    pub stack: Vec<usize>,
    /// The buffer, with its front first.
    pub buffer: Vec<usize>,
    /// The legal moves.
    pub candidates: Vec<Candidate>,
    /// The move that the model scores highest.
    pub model: Move,
    /// The moves that the oracle accepts, its own choice first. Empty without a gold tree, and
    /// where a static oracle has been led off the gold path.
    pub oracle: Vec<Move>,
    /// The move that was made.
    pub taken: Move,
    /// The arc that it built.
    pub arc: Option<Link>,
    /// The features with weights, which add up to the candidates' scores.
    pub reasons: Vec<Reason>,
}

/// The kinds of item in Eisner's chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// A head with all its descendants on one side: a triangle.
    Complete,
    /// An arc with everything between its ends: a trapezoid.
    Incomplete,
}

/// The best way to build one chart item.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ChartItem {
    /// What kind of item it is.
    pub shape: Shape,
    /// The end of the span where its head stands.
    pub head: usize,
    /// The other end.
    pub end: usize,
    /// Where its two parts meet: the last word of the left part, which in a complete item is
    /// also the first of the right part.
    pub split: usize,
    /// The sum of its arcs' scores.
    pub score: f32,
}

/// One thing that an algorithm did. Views match on steps, never on the names of decoders.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
pub enum Step {
    /// A transition parser moved.
    Transition(Box<Transition>),
    /// A chart cell was filled.
    Item(ChartItem),
    /// A word, or a contracted cycle, picked its best incoming arc for the time being.
    Pick {
        /// The arc.
        arc: Link,
        /// Its score, less that of any arcs that it would displace inside a cycle.
        score: f32,
    },
    /// The picked arcs formed a cycle, which becomes one node.
    Contract {
        /// Every word inside it.
        words: Vec<usize>,
    },
    /// A contracted cycle was opened.
    Expand {
        /// Every word inside it.
        words: Vec<usize>,
        /// The arc that enters it.
        entry: Link,
        /// The arc of the cycle that gives way.
        broken: Link,
    },
    /// An arc became part of the result.
    Arc {
        /// The arc.
        arc: Link,
        /// The model's score for it.
        score: f32,
    },
    /// A word that the algorithm left without a head was attached.
    Repair {
        /// The new arc.
        arc: Link,
    },
    /// A word's arc was labelled.
    Label {
        /// The dependent.
        word: usize,
        /// Its relation.
        label: CompactString,
    },
}

impl Step {
    /// The decision, if this step is a transition.
    pub fn transition(&self) -> Option<&Transition> {
        match self {
            Self::Transition(transition) => Some(transition),
            _ => None,
        }
    }

    /// The arc that this step adds to the tree, or moves within it.
    pub fn arc(&self) -> Option<Link> {
        match self {
            Self::Transition(transition) => transition.arc,
            Self::Arc { arc, .. } | Self::Repair { arc } => Some(*arc),
            _ => None,
        }
    }
}

/// The tree that some steps build over a sentence of `words` words.
pub fn replay(words: usize, steps: &[Step]) -> Tree {
    let mut tree = Tree::unattached(words);
    for step in steps {
        if let Some(arc) = step.arc() {
            tree.attach(arc.head, arc.dependent);
        }
        if let Step::Label { word, label } = step {
            tree.set_label(*word, label);
        }
    }
    tree
}
