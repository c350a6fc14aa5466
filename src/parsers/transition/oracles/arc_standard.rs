//! The dynamic oracle for arc-standard.
//!
//! Here two gold arcs may each be within reach and yet exclude each other, so counting is not
//! enough. First, every gold subtree that lies wholly in the buffer is taken as built. What is left
//! of the buffer and the stack then closes in on the stack's top word from both sides, and a table
//! finds the order that makes the fewest wrong arcs. O(l·r·(l + r)) for l words left on the stack
//! and r in the buffer; both are usually small.
//!
//! Goldberg, Sartorio and Satta (2014), "A Tabular Method for Dynamic Oracles in Transition-Based
//! Parsing".

use super::heads_of;
use crate::parsers::transition::systems::arc_standard::ArcStandard;
use crate::parsers::transition::{Configuration, Oracle, PerMove, Store};
use crate::syntax::{ROOT, Tree};

const UNREACHABLE: u16 = u16::MAX / 2;

/// The oracle.
#[derive(Debug)]
pub struct ArcStandardOracle {
    heads: Vec<usize>,
    /// The stack from the bottom, then what is left of the buffer.
    row: Vec<usize>,
    awaits_the_stack: Vec<bool>,
    table: Vec<u16>,
}

impl Oracle for ArcStandardOracle {
    type System = ArcStandard;
    const DYNAMIC: bool = true;

    fn new(gold: &Tree) -> Self {
        Self { heads: heads_of(gold), row: Vec::new(), awaits_the_stack: Vec::new(), table: Vec::new() }
    }

    fn costs(&mut self, at: Configuration, store: &Store) -> PerMove<usize> {
        let mut stack: Vec<usize> = store.iter(at.stack).map(|item| item.position()).collect();
        stack.reverse();
        let next = if at.buffer.is_empty() { self.heads.len() } else { store.top(at.buffer).position() };
        let mut losses = [UNREACHABLE; 4];
        if let [below @ .., s1, s0] = &stack[..] {
            losses[0] = self.wrong(*s0, *s1) + self.loss(below, *s0, next);
            losses[1] = self.wrong(*s1, *s0) + self.loss(below, *s1, next);
        }
        if !at.buffer.is_empty() {
            losses[2] = self.loss(&stack, next, next + 1);
        }
        let least = losses.into_iter().min().unwrap_or_default();
        losses.map(|loss| usize::from(loss - least))
    }
}

impl ArcStandardOracle {
    fn wrong(&self, head: usize, dependent: usize) -> u16 {
        u16::from(self.heads[dependent] != head)
    }

    /// The fewest wrong arcs still to be made, with `top` on the stack and the buffer from `next`.
    fn loss(&mut self, below: &[usize], top: usize, next: usize) -> u16 {
        self.lay_out_row(below, top, next);
        let (words, middle) = (self.row.len(), below.len());
        let reach = words - middle;
        // An entry is the loss of joining row[left..=middle + right] under row[head].
        let entry = |left: usize, right: usize, head: usize| (left * reach + right) * words + head;
        let mut table = std::mem::take(&mut self.table);
        table.clear();
        table.resize((middle + 1) * reach * words, UNREACHABLE);
        table[entry(middle, 0, middle)] = 0;
        for left in (0..=middle).rev() {
            for right in 0..reach {
                let on_the_left = left.checked_sub(1).map(|word| (word, entry(word, right, 0)));
                let on_the_right = (right + 1 < reach).then(|| (middle + right + 1, entry(left, right + 1, 0)));
                for head in left..=middle + right {
                    let so_far = table[entry(left, right, head)];
                    for (neighbour, grown) in [on_the_left, on_the_right].into_iter().flatten() {
                        for (winner, loser) in [(head, neighbour), (neighbour, head)] {
                            let loss = so_far + self.wrong(self.row[winner], self.row[loser]);
                            table[grown + winner] = table[grown + winner].min(loss);
                        }
                    }
                }
            }
        }
        let rooted = |head: usize| table[entry(0, reach - 1, head)] + self.wrong(ROOT, self.row[head]);
        let least = (0..words).map(rooted).min().unwrap_or_default();
        self.table = table;
        least
    }

    /// Keeps the buffer's words that have their head outside it, or a descendant on the stack.
    fn lay_out_row(&mut self, below: &[usize], top: usize, next: usize) {
        self.row.clear();
        self.row.extend(below.iter().chain([&top]));
        self.awaits_the_stack.clear();
        self.awaits_the_stack.resize(self.heads.len(), false);
        for &word in &self.row {
            let mut ancestor = self.heads[word];
            while ancestor >= next && !std::mem::replace(&mut self.awaits_the_stack[ancestor], true) {
                ancestor = self.heads[ancestor];
            }
        }
        self.row
            .extend((next..self.heads.len()).filter(|&word| self.heads[word] < next || self.awaits_the_stack[word]));
    }
}
