//! What a transition parser's templates can see: four subtrees of the stack and four of the buffer.

use super::{Configuration, PerMove, Store};
use crate::learn::{Frame, Key, Schema, Scorer, Slot, Templates};
use crate::parsers::subtree::Subtree;
use crate::parsers::words::{Attribute, Relation, Words};

const ANCHORS: [&str; 8] = ["s0", "s1", "s2", "s3", "b0", "b1", "b2", "b3"];
const IN_FOCUS: usize = ANCHORS.len() * Subtree::SLOTS;
const OUT_OF_FOCUS: usize = IN_FOCUS + Relation::NAMES.len();

/// The pair of words that a system's arcs join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// The top two of the stack, `s1` and `s0`.
    Stack,
    /// The top of the stack and the front of the buffer, `s0` and `b0`.
    Buffer,
}

impl Focus {
    /// The group of templates written for it.
    pub fn group(self) -> &'static str {
        match self {
            Self::Stack => "stack",
            Self::Buffer => "buffer",
        }
    }
}

/// The names that `[stack]` and `[buffer]` templates can use. `dist` and its kin describe the pair
/// in focus; `other.dist` describes `s0` and `b0` for the first group, `s1` and `b0` for the second.
#[derive(Debug)]
pub struct TransitionSchema;

impl Schema for TransitionSchema {
    const ATTRIBUTES: &'static [&'static str] = Attribute::NAMES;

    fn slot(name: &str) -> Option<Slot> {
        match name.strip_prefix("other.") {
            Some(name) => Relation::slot(name, OUT_OF_FOCUS as u8),
            None => Relation::slot(name, IN_FOCUS as u8).or_else(|| Subtree::slot(name, &ANCHORS)),
        }
    }
}

/// The features of the configuration last looked at.
pub struct Lookout {
    frame: Frame,
    pub keys: Vec<Key>,
}

impl Default for Lookout {
    fn default() -> Self {
        Self { frame: [0; 256], keys: Vec::new() }
    }
}

impl Lookout {
    /// Finds the features of a configuration.
    #[inline]
    pub fn look(
        &mut self,
        templates: &Templates<TransitionSchema>,
        focus: Focus,
        at: Configuration,
        store: &Store,
        words: &Words,
    ) {
        let mut lists = [at.stack, at.buffer];
        for (index, slots) in self.frame[..IN_FOCUS].as_chunks_mut().0.iter_mut().enumerate() {
            let list = &mut lists[index / 4];
            *slots = store.top(*list).slots();
            *list = store.rest(*list);
        }
        let [s0, s1, b0] = [0, 1, 4].map(|anchor| self.frame[anchor * Subtree::SLOTS] as usize);
        let pairs = match focus {
            Focus::Stack => [(s1, s0), (s0, b0)],
            Focus::Buffer => [(s0, b0), (s1, b0)],
        };
        for (slots, (left, right)) in self.frame[IN_FOCUS..].as_chunks_mut().0.iter_mut().zip(pairs) {
            *slots = words.relation(left, right).0;
        }
        templates.keys(&self.frame, words.attributes(), &mut self.keys);
    }

    /// Each move's score.
    #[inline]
    pub fn scores(&self, weights: &impl Scorer) -> PerMove<f32> {
        let mut scores = PerMove::default();
        weights.score(&self.keys, &mut scores);
        scores
    }

    /// The features in words.
    pub fn names(&self, templates: &Templates<TransitionSchema>, words: &Words) -> Vec<String> {
        templates.describe(&self.frame, words.attributes(), |hash| words.glossary.text(hash))
    }
}
