//! The cell of a CKY chart that is being filled.

use super::grammar::Grammar;
use super::item::{BackPointer, Entry};
use super::label_set::LabelSet;
use crate::parsers::phrase::pcfg::Symbol;

/// A cell with a slot for every symbol of the grammar, so that an update needs no search.
/// The chart stores finished cells sparsely, and reuses one `OpenCell` for all spans.
pub(crate) struct OpenCell {
    /// The best score so far of each symbol, or −∞.
    scores: Vec<f64>,
    back_pointers: Vec<BackPointer>,
    /// The symbols that have a score.
    present: Vec<Symbol>,
    /// The symbols to which unary rules are applied, in order.
    agenda: Vec<Symbol>,
}

impl OpenCell {
    pub(crate) fn new(symbol_count: usize) -> Self {
        Self {
            scores: vec![f64::NEG_INFINITY; symbol_count],
            back_pointers: vec![BackPointer::Lexical; symbol_count],
            present: Vec::new(),
            agenda: Vec::new(),
        }
    }

    /// How many symbols have a derivation so far.
    pub(crate) fn entry_count(&self) -> usize {
        self.present.len()
    }

    /// Keeps a derivation of a symbol if it is better than the best so far. In a tie, the earlier derivation stays.
    #[inline]
    pub(crate) fn update(&mut self, symbol: Symbol, score: f64, back_pointer: BackPointer) {
        let best = &mut self.scores[symbol as usize];
        if score > *best {
            if *best == f64::NEG_INFINITY {
                self.present.push(symbol);
            }
            *best = score;
            self.back_pointers[symbol as usize] = back_pointer;
        }
    }

    /// Applies unary rules until none improves a score. A cycle of rules never raises a probability, so this ends.
    /// `allowed` says which classes of symbol may be built.
    pub(crate) fn apply_unary_closure(&mut self, grammar: &Grammar, allowed: LabelSet) {
        self.agenda.clone_from(&self.present);
        let mut next = 0;
        while let Some(&child) = self.agenda.get(next) {
            next += 1;
            for rule in grammar.unary_rules_by_child[child as usize].select(allowed).flatten() {
                let score = rule.score + self.scores[child as usize];
                if score > self.scores[rule.parent as usize] {
                    self.update(rule.parent, score, BackPointer::Unary { child });
                    self.agenda.push(rule.parent);
                }
            }
        }
    }

    /// Appends the cell's entries to `entries` in order of symbol, and leaves the cell empty for the next span.
    pub(crate) fn drain_into(&mut self, entries: &mut Vec<Entry>) {
        self.present.sort_unstable();
        entries.extend(self.present.drain(..).map(|symbol| Entry {
            symbol,
            back_pointer: self.back_pointers[symbol as usize],
            score: std::mem::replace(&mut self.scores[symbol as usize], f64::NEG_INFINITY),
        }));
    }
}
