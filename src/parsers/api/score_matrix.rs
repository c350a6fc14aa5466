//! The score of every possible arc of a sentence.

use std::ops::{Index, IndexMut};

use super::Link;
use crate::syntax::{ROOT, Tree};

/// Scores indexed by `(head, dependent)`, where the head may be [`ROOT`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScoreMatrix {
    words: usize,
    scores: Vec<f32>,
}

impl ScoreMatrix {
    /// The score of an arc that is ruled out. It is finite, so some tree always comes out best.
    pub const FORBIDDEN: f32 = -1e9;

    /// A matrix of zeros for a sentence of a given length.
    pub fn new(words: usize) -> Self {
        Self { words, scores: vec![0.0; (words + 1) * (words + 1)] }
    }

    /// Resizes the matrix for a sentence of a given length, and fills it with zeros. It reuses its memory.
    pub fn reset(&mut self, words: usize) {
        self.words = words;
        self.scores.clear();
        self.scores.resize((words + 1) * (words + 1), 0.0);
    }

    /// The length of the sentence.
    pub fn words(&self) -> usize {
        self.words
    }

    /// The scores of all the heads of one word, from [`ROOT`] on.
    pub fn heads_of(&self, dependent: usize) -> &[f32] {
        &self.scores[dependent * (self.words + 1)..][..=self.words]
    }

    /// The scores of all the heads of one word, to be changed.
    pub(crate) fn heads_of_mut(&mut self, dependent: usize) -> &mut [f32] {
        &mut self.scores[dependent * (self.words + 1)..][..=self.words]
    }

    /// The score of an arc, or zero for none.
    pub fn of(&self, arc: Option<Link>) -> f32 {
        arc.map_or(0.0, |arc| self[(arc.head, arc.dependent)])
    }

    /// The sum of the scores of a tree's arcs.
    pub fn total(&self, tree: &Tree) -> f32 {
        tree.arcs().map(|arc| self[arc]).sum()
    }

    /// Rules out every other head of an arc's dependent.
    pub fn require(&mut self, arc: Link) {
        for head in (ROOT..=self.words).filter(|&head| head != arc.head) {
            self[(head, arc.dependent)] = Self::FORBIDDEN;
        }
    }
}

impl Index<(usize, usize)> for ScoreMatrix {
    type Output = f32;

    #[inline]
    fn index(&self, (head, dependent): (usize, usize)) -> &f32 {
        &self.scores[dependent * (self.words + 1) + head]
    }
}

impl IndexMut<(usize, usize)> for ScoreMatrix {
    #[inline]
    fn index_mut(&mut self, (head, dependent): (usize, usize)) -> &mut f32 {
        &mut self.scores[dependent * (self.words + 1) + head]
    }
}
