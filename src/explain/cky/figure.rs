//! What the boxes of a CKY chart show, and the tree of one derivation.

use std::ops::Range;

use super::chart::Chart;
use super::selection::Selection;
use crate::draw::chart::{CellBorder, ChartCell, ChartDrawing, ChartEntry, ChartFigure, ChartLayout};
use crate::draw::{Role, Scene};
use crate::explain::common::text::PART_ROLES;
use crate::parsers::steps::cky::{Cell, CellItem, CkyDerivation, CkyItem, GrammarSource, format_log_probability};
use crate::syntax::phrase::Node;
use crate::syntax::printable;

/// The most categories in a box, for a treebank's grammar and for a written one. The others are counted.
const TREEBANK_ENTRIES: usize = 4;
const WRITTEN_ENTRIES: usize = 30;

/// On paper, a wider chart is cut into bands of columns.
const PAPER_WIDTH: usize = 160;
/// The chart of a longer sentence is not drawn on paper.
const MAX_WORDS_ON_PAPER: usize = 60;

/// The tree of a derivation is drawn down to this depth.
const MAX_TREE_DEPTH: usize = 100;

/// The chart as a table of boxes. The selected derivation's cell and the cells of its two parts are marked.
pub(crate) fn chart_figure(chart: &Chart<'_>, selection: Option<&Selection>) -> ChartFigure {
    let word_count = chart.words.count();
    let selected = selection.and_then(|selection| selection.derivation(chart));
    let parts = selected.map_or(&[][..], |(_, derivation)| &derivation.parts);
    let highlights = Highlights { chart, selected: selected.map(|(derived, _)| &derived.item), parts };

    let mut figure = ChartFigure {
        words: chart.words.all().to_vec(),
        highlighted_words: selection.map_or(0..0, |selection| selection.span.clone()),
        ..ChartFigure::default()
    };
    for end in 1..=word_count {
        for span in (0..end).map(|start| start..end) {
            let mut cell = chart.cells.get(&span).map(|cell| highlights.cell(cell)).unwrap_or_default();
            cell.is_pending = !chart.is_filled(&span);
            if selection.is_some_and(|selection| selection.span == span) {
                cell.border = CellBorder::Heavy(Role::Title);
            } else if let Some(index) = parts.iter().position(|part| part.span() == span) {
                cell.border = CellBorder::Dashed(PART_ROLES[index]);
            }
            figure.cells.insert(span, cell);
        }
    }
    figure
}

/// A whole chart for paper, as a scene for each band of columns. There are none if the sentence is very long.
pub(crate) fn paper_scenes(figure: &ChartFigure) -> Vec<Scene> {
    let word_count = figure.words.len();
    if word_count > MAX_WORDS_ON_PAPER {
        return Vec::new();
    }
    let layout = ChartLayout::unlimited(figure);
    let band_width = layout.columns_in(PAPER_WIDTH);
    let bands = (0..word_count).step_by(band_width).map(|first| first..(first + band_width).min(word_count));
    bands.map(|columns| ChartDrawing::new(figure, &layout, 0..columns.end, columns).scene).collect()
}

/// The items that stand out in a chart.
struct Highlights<'a> {
    chart: &'a Chart<'a>,
    selected: Option<&'a CkyItem>,
    /// The parts of the selected derivation.
    parts: &'a [CkyItem],
}

impl Highlights<'_> {
    /// A box has each label once, so `NP^S` and `NP^VP` are one entry. A marked item is never left out.
    fn cell(&self, cell: &Cell) -> ChartCell {
        let limit = match self.chart.grammar {
            GrammarSource::Treebank => TREEBANK_ENTRIES,
            GrammarSource::Written => WRITTEN_ENTRIES,
        };
        let mut shown: Vec<(usize, &CellItem)> = Vec::new();
        for (index, listed) in cell.items.iter().enumerate() {
            let item = &listed.derived.item;
            let is_marked = self.selected == Some(item) || self.parts.contains(item);
            match shown.iter().position(|(_, other)| other.derived.item.label == item.label) {
                None if shown.len() < limit => shown.push((index, listed)),
                None if is_marked => shown[limit - 1] = (index, listed),
                Some(same_label) if is_marked => shown[same_label] = (index, listed),
                _ => {}
            }
        }
        let unlisted = cell.count - shown.len();
        let entries = shown.into_iter().map(|(index, listed)| self.entry(index, listed)).collect();
        ChartCell { entries, unlisted, ..ChartCell::default() }
    }

    /// An item with its probability or, in a grammar without probabilities, with the number of its derivations.
    fn entry(&self, id: usize, listed: &CellItem) -> ChartEntry {
        let item = &listed.derived.item;
        let mut entry = ChartEntry { id, label: printable(&item.label).into_owned(), ..ChartEntry::default() };
        match item.score {
            Some(score) => entry.value = format_log_probability(score),
            None if listed.derived.derivation_count > 1 => {
                entry.label += &format!("×{}", listed.derived.derivation_count)
            }
            None => {}
        }

        if self.chart.is_in_best_tree(listed) {
            entry.mark = Some('✓');
            entry.style = Role::Title.into();
        }
        if self.selected == Some(item) {
            entry.style = Role::Selected.into();
            entry.is_pinned = true;
        } else if let Some(index) = self.parts.iter().position(|part| part == item) {
            entry.mark = Some('*');
            entry.style = PART_ROLES[index].strong();
            entry.is_pinned = true;
        }
        entry
    }
}

/// The tree of the selected derivation, in which each part has its best derivation. `None` if the cell is empty.
pub(crate) fn derivation_tree(chart: &Chart<'_>, selection: &Selection) -> Option<Node> {
    let (derived, derivation) = selection.derivation(chart)?;
    Some(node_of(chart, &derived.item, derivation, MAX_TREE_DEPTH))
}

fn node_of(chart: &Chart<'_>, item: &CkyItem, derivation: &CkyDerivation, depth_left: usize) -> Node {
    let mut labels: Vec<&str> = [&item.label].into_iter().chain(&derivation.via).map(|label| label.as_str()).collect();
    let depth_left = depth_left.saturating_sub(labels.len());
    let lowest = labels.pop().unwrap_or_default();
    let mut node = if derivation.parts.is_empty() {
        Node::word(lowest, item.start)
    } else {
        Node::phrase(lowest, derivation.parts.iter().map(|part| node_of_part(chart, part, depth_left)).collect())
    };
    while let Some(label) = labels.pop() {
        node = Node::phrase(label, vec![node]);
    }
    node
}

fn node_of_part(chart: &Chart<'_>, part: &CkyItem, depth_left: usize) -> Node {
    let listed = chart.index_of(part).map(|index| &chart.items(&part.span())[index]);
    match listed.and_then(|listed| listed.derived.derivations.first()) {
        Some(best) if depth_left > 0 => node_of(chart, part, best, depth_left),
        _ => flat_node(&part.label, part.span()),
    }
}

/// A phrase whose inside is not known.
fn flat_node(label: &str, span: Range<usize>) -> Node {
    Node::phrase(label, span.map(|start| Node::word("…", start)).collect())
}
