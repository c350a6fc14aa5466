//! The probabilistic CKY algorithm (Kasami 1965; Younger 1967).
//!
//! The chart has a cell for each span. For each symbol that can cover the span, the cell holds the score of the best
//! derivation and a back-pointer. Cells are filled from the narrowest up:
//!
//! ```text
//! best(A, i, j) = max over rules A → B C and split points k of  P(A → B C) × best(B, i, k) × best(C, k, j)
//! ```
//!
//! Unary rules are then applied until none improves the cell. Scores are log probabilities, so the products are sums.
//! The time is O(n³) times the number of rules, and the memory is O(n²) times the number of symbols.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use super::grammar::{Grammar, IndexedRule};
use super::item::{BackPointer, Entry, Hyperedge, Item};
use super::label_set::LabelSet;
use super::open_cell::OpenCell;
use super::span_filter::{AllowAll, SpanFilter};
use super::spans::{cell_number, span_count, spans};
use crate::parsers::api::ParseError;
use crate::parsers::api::algorithm::check_cancelled;
use crate::parsers::phrase::pcfg::{LexicalRule, LexicalRules, Symbol};

/// A chart with more entries than this, which take 512 MB, is refused.
const MAX_ENTRIES: usize = 1 << 24;

/// Stands for a missing entry in a table of entry indices.
pub(super) const ABSENT: u32 = u32::MAX;

/// A binary rule with two adjacent entries that match its children.
pub(super) struct BinaryMatch<'a> {
    pub(crate) rule: &'a IndexedRule,
    pub(crate) split: usize,
    /// The index of the left child in [`Chart::entries`].
    pub(crate) left: usize,
    /// The index of the right child in [`Chart::entries`].
    pub(crate) right: usize,
}

/// A filled CKY chart.
#[derive(Debug)]
pub(crate) struct Chart<'a> {
    pub(super) grammar: &'a Grammar,
    /// The lexical rules for each word of the sentence.
    pub(super) words: &'a [LexicalRules],
    /// The entries of all cells, cell after cell. Each cell is sorted by symbol.
    pub(super) entries: Vec<Entry>,
    cells: Vec<Cell>,
}

/// Where the entries of one span are.
#[derive(Clone, Debug, Default)]
struct Cell {
    entries: Range<u32>,
    /// The end of the entries that can be a left child. In a treebank grammar, the intermediate symbols come after it.
    left_children_end: u32,
    /// The classes of the entries that can be a left child.
    left_classes: LabelSet,
}

impl<'a> Chart<'a> {
    /// Fills the chart with every item that the grammar can build.
    pub(crate) fn exact(
        grammar: &'a Grammar,
        words: &'a [LexicalRules],
        cancel: Option<&AtomicBool>,
    ) -> Result<Self, ParseError> {
        Self::fill(grammar, words, &AllowAll, cancel)
    }

    /// Fills the chart with the items that `filter` allows. This is the CKY algorithm's main loop.
    pub(super) fn fill<F: SpanFilter>(
        grammar: &'a Grammar,
        words: &'a [LexicalRules],
        filter: &F,
        cancel: Option<&AtomicBool>,
    ) -> Result<Self, ParseError> {
        let cells = vec![Cell::default(); span_count(words.len())];
        let mut chart = Self { grammar, words, entries: Vec::new(), cells };
        let mut cell = OpenCell::new(grammar.symbols.len());
        let mut left_by_symbol = vec![ABSENT; grammar.symbols.len()];

        for (start, end) in spans(words.len()) {
            check_cancelled(cancel)?;
            let allowed = filter.allowed(start, end);
            if allowed.is_empty() {
                continue;
            }

            for rule in chart.lexical_rules(start, end) {
                if allowed.contains(grammar.class_of[rule.symbol as usize]) {
                    cell.update(rule.symbol, rule.score, BackPointer::Lexical);
                }
            }
            chart.for_each_binary_match(start, end, allowed, &mut left_by_symbol, |found| {
                let left = &chart.entries[found.left];
                let right = &chart.entries[found.right];
                let pointer = BackPointer::Binary { left: left.symbol, split: found.split as u32, right: right.symbol };
                cell.update(found.rule.parent, found.rule.score + left.score + right.score, pointer);
            });
            cell.apply_unary_closure(grammar, allowed);
            chart.store_cell(start, end, &mut cell)?;

            let is_last_of_its_width = end == words.len();
            if F::IS_EXHAUSTIVE && is_last_of_its_width {
                chart.check_expected_size(end - start)?;
            }
        }
        Ok(chart)
    }

    /// Visits each binary rule that applies in a span, at each split point.
    ///
    /// Parsing spends most of its time here. The textbook loops over all rules, but most rules have no children in the
    /// chart. So this loops over the entries of the right cell, and over only those rules with that right child
    /// whose parent is of an `allowed` class, and whose left child is of a class that the left cell has.
    ///
    /// The left cell is first copied into `left_by_symbol`, so that finding a rule's left child is one array
    /// access. That table has a slot for each symbol, and must be all [`ABSENT`] before the call. It is so again
    /// afterwards.
    #[inline]
    pub(super) fn for_each_binary_match(
        &self,
        start: usize,
        end: usize,
        allowed: LabelSet,
        left_by_symbol: &mut [u32],
        mut visit: impl FnMut(BinaryMatch<'_>),
    ) {
        for split in start + 1..end {
            let Cell { ref entries, left_children_end, left_classes } = self.cells[cell_number(start, split)];
            let left_cell = entries.start as usize..left_children_end as usize;
            let right_cell = self.cell(split, end);
            if left_cell.is_empty() || right_cell.is_empty() {
                continue;
            }

            for left in left_cell.clone() {
                left_by_symbol[self.entries[left].symbol as usize] = left as u32;
            }
            for right in right_cell {
                self.grammar.for_each_binary_rule(self.entries[right].symbol, allowed, left_classes, |rule| {
                    let left = left_by_symbol[rule.left as usize];
                    if left != ABSENT {
                        visit(BinaryMatch { rule, split, left: left as usize, right });
                    }
                });
            }
            for left in &self.entries[left_cell] {
                left_by_symbol[left.symbol as usize] = ABSENT;
            }
        }
    }

    fn store_cell(&mut self, start: usize, end: usize, cell: &mut OpenCell) -> Result<(), ParseError> {
        let first = self.entries.len();
        check_size(first + cell.entry_count())?;
        cell.drain_into(&mut self.entries);
        let entries = first as u32..self.entries.len() as u32;
        let mut stored = Cell { left_children_end: entries.start, entries, left_classes: LabelSet::default() };
        for entry in self.entries[first..].iter().take_while(|entry| entry.symbol <= self.grammar.last_left_child) {
            stored.left_children_end += 1;
            stored.left_classes.insert(self.grammar.class_of[entry.symbol as usize]);
        }
        self.cells[cell_number(start, end)] = stored;
        Ok(())
    }

    /// Fails early if an unpruned chart is going to be too large. In practice, wider spans hold at least as many
    /// entries as narrow ones, so the spans of the `width` that was just filled give an estimate for the rest.
    fn check_expected_size(&self, width: usize) -> Result<(), ParseError> {
        let spans_of_this_width = self.words.len() - width + 1;
        let entries_of_this_width = self.entries.len() - self.cell(0, width).start;
        let wider_spans = span_count(spans_of_this_width - 1);
        check_size(self.entries.len() + entries_of_this_width / spans_of_this_width * wider_spans)
    }

    /// The lexical rules that cover a span. There are none unless the span is one word.
    pub(super) fn lexical_rules(&self, start: usize, end: usize) -> &'a [LexicalRule] {
        if end == start + 1 { &self.words[start] } else { &[] }
    }

    /// The indices of a cell's entries.
    pub(super) fn cell(&self, start: usize, end: usize) -> Range<usize> {
        let cell = &self.cells[cell_number(start, end)].entries;
        cell.start as usize..cell.end as usize
    }

    /// The index of an item's entry, if the item was built.
    pub(super) fn index_of(&self, item: Item) -> Option<usize> {
        let cell = self.cell(item.start, item.end);
        let offset = self.entries[cell.clone()].binary_search_by_key(&item.symbol, |entry| entry.symbol).ok()?;
        Some(cell.start + offset)
    }

    /// An item's best score and back-pointer, if the item was built.
    pub(super) fn entry(&self, item: Item) -> Option<&Entry> {
        self.index_of(item).map(|index| &self.entries[index])
    }

    /// The start symbol over the whole sentence, if that item was built.
    pub(super) fn goal(&self) -> Option<Item> {
        let goal = Item { start: 0, end: self.words.len(), symbol: self.grammar.start };
        let is_built = !self.words.is_empty() && self.entry(goal).is_some();
        is_built.then_some(goal)
    }

    /// The log probability of the best derivation of a symbol over a span, if there is a derivation.
    pub(crate) fn score(&self, symbol: Symbol, span: Range<usize>) -> Option<f64> {
        let entry = self.entry(Item { start: span.start, end: span.end, symbol })?;
        Some(entry.score)
    }

    /// Every hyperedge that builds an item. The chart stores only the best one, so the others are found again.
    pub(super) fn hyperedges(&self, item: Item) -> Vec<Hyperedge> {
        let Item { start, end, symbol } = item;
        let mut edges = Vec::new();
        for rule in self.lexical_rules(start, end).iter().filter(|rule| rule.symbol == symbol) {
            edges.extend(self.hyperedge(item, BackPointer::Lexical, rule.score));
        }

        let has_both_cells = |&split: &usize| !self.cell(start, split).is_empty() && !self.cell(split, end).is_empty();
        let splits: Vec<usize> = (start + 1..end).filter(has_both_cells).collect();
        for rule in &self.grammar.rules_by_parent[symbol as usize] {
            match rule.right {
                None => edges.extend(self.hyperedge(item, BackPointer::Unary { child: rule.left }, rule.score)),
                Some(right) => {
                    for &split in &splits {
                        let back_pointer = BackPointer::Binary { left: rule.left, split: split as u32, right };
                        edges.extend(self.hyperedge(item, back_pointer, rule.score));
                    }
                }
            }
        }
        edges
    }

    /// Scores one application of a rule. Returns `None` if a child is not in the chart.
    fn hyperedge(&self, item: Item, back_pointer: BackPointer, rule_score: f64) -> Option<Hyperedge> {
        let mut score = rule_score;
        for child in back_pointer.children(item) {
            score += self.entry(child)?.score;
        }
        Some(Hyperedge { back_pointer, rule_score, score })
    }
}

fn check_size(entries: usize) -> Result<(), ParseError> {
    if entries > MAX_ENTRIES {
        return Err(ParseError::Impossible(format!("the chart would hold more than {MAX_ENTRIES} items")));
    }
    Ok(())
}
