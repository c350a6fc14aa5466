//! Eisner's chart at one step, as a table for each kind of item.

use crate::explain::common::table::{Table, arc_matrix};
use crate::explain::common::words::WordForms;
use crate::parsers::graph::FilledChart;
use crate::parsers::{ArcScores, Item, Link, Shape};

/// Eisner's chart after the step at `position`.
pub(crate) struct ChartAtStep<'a> {
    pub(crate) words: &'a WordForms,
    pub(crate) scores: &'a ArcScores,
    pub(crate) chart: FilledChart<'a>,
    pub(crate) position: usize,
    /// The two items that the step's item is built from.
    pub(crate) parts: Vec<Item>,
}

impl ChartAtStep<'_> {
    /// A table for each kind of item.
    pub(crate) fn tables(&self) -> Vec<Table> {
        let legend = if self.parts.is_empty() { "" } else { " (* is a part of this step's item)" };
        let mut tables = vec![
            self.table(Shape::Incomplete, &format!("Incomplete items, from each head to each dependent{legend}:")),
            self.table(Shape::Complete, "Complete items, from each head to each span end:"),
        ];
        if self.chart.is_second_order {
            tables.push(self.table(Shape::Siblings, "Pairs of siblings:"));
        }
        tables
    }

    fn table(&self, shape: Shape, caption: &str) -> Table {
        let words: Vec<usize> = self.words.numbers().collect();
        let name = |word: usize| self.words.form(word).to_owned();
        let cell = |link: Link| self.cell(Item { shape, head: link.head, end: link.dependent });
        arc_matrix("", &words, &words, name, cell).with_caption(caption)
    }

    fn cell(&self, item: Item) -> String {
        if item.shape == Shape::Siblings && item.head > item.end {
            return String::new();
        }
        match self.chart.filled_at(item) {
            Some(position) if position > self.position => return "·".to_owned(),
            // A word on its own is a complete item from the start.
            None if item.shape != Shape::Complete => return String::new(),
            Some(_) | None => {}
        }
        let is_same = |part: &Item| {
            *part == item || (part.shape == Shape::Siblings && part.shape == item.shape && part.span() == item.span())
        };
        let mark = if self.parts.iter().any(is_same) { "*" } else { "" };
        format!("{mark}{}", self.scores.text(self.chart.score(item)))
    }
}
