//! The score matrix, and what Chu-Liu-Edmonds does to it.
//!
//! A matrix that fits has a box for each pair of nodes, so the words of a contracted cycle share their boxes.
//! A larger one is a heat map that scrolls.

use super::parts::{candidate_line, is_narrow, row_label, width_beside_tree};
use super::ruled_grid::RuledGrid;
use super::shades::{LOG_OF_NEGLIGIBLE, ShadeScale, shade_of_log_probability};
use crate::draw::measure::room;
use crate::draw::{Role, TextStyle};
use crate::explain::graph::spanning_tree::{ArcCandidate, CellStatus, Event, Matrix, MatrixCell, SpanningTree};
use crate::explain::percentage;
use crate::parsers::{Link, SpanningTreeStep};
use crate::tui::screens::stepper::view::common::{Grid, Space};
use crate::tui::widgets::{ScrollOffset, StyledText, TablePanel};

/// The colour of the words in a contracted cycle.
const CYCLE: Role = Role::NonProjective;
const LABEL_WIDTH: usize = 7;
/// A matrix for this many words is easy to read without shades.
const FEW_WORDS: usize = 5;
const TITLE: &str = "head ↓  dependent →";

/// Says what the signs in the matrix mean.
pub(crate) fn legend(step: &SpanningTree<'_>) -> StyledText {
    let ruled_out = if step.scores.has_features() {
        "unlikely"
    } else if step.scores.is_votes() {
        "no vote"
    } else {
        "no arc"
    };
    let marks = match step.event {
        Event::Scoring => "",
        Event::Search(SpanningTreeStep::Expand { .. }) => "  * picked  ✗ deleted",
        Event::Search(_) => "  * picked",
        Event::Result { .. } | Event::Finished => "  * in the tree",
    };
    // The network rules out no arc.
    let cells = if step.scores.is_neural() { "log-probabilities".to_owned() } else { format!("· {ruled_out}") };
    StyledText::of(format!("{cells}{marks}"), Role::Muted)
}

/// The matrix, with a row for each head and a column for each dependent. A last row has each column's picked score.
pub(crate) fn panel(step: SpanningTree<'_>, space: Space, offset: ScrollOffset) -> TablePanel {
    let view = MatrixView::new(step);
    let needed_width = LABEL_WIDTH + 1 + step.context.words.count() * view.cell_width;
    let is_crowded = is_narrow(space.width) && needed_width > width_beside_tree(space.width);
    // Where the matrix and the tree do not both fit, the matrix is shown until the tree is read off.
    if is_crowded && step.has_tree() {
        return TablePanel::default();
    }

    let width = if is_crowded { space.width } else { width_beside_tree(space.width) };
    let mut panel = match view.ruled(width, space.rows) {
        Some(lines) => {
            let drawn_width = lines.iter().map(StyledText::width).max().unwrap_or_default();
            TablePanel { lines, width: if is_crowded { width } else { drawn_width + 1 }, ..TablePanel::default() }
        }
        None => view.heat_map(width.min(needed_width * 2), space.rows, offset),
    };
    if is_crowded {
        panel.width = width;
    }
    panel.lines.resize(space.rows, StyledText::default());
    panel
}

/// What the cells of one step's matrix have in common.
struct MatrixView<'a> {
    step: SpanningTree<'a>,
    matrix: Matrix<'a>,
    /// The head of each row. The dependents of the columns are the same words, without the root.
    order: Vec<usize>,
    active_words: Vec<usize>,
    scale: ShadeScale,
    /// The room for the longest score and a mark.
    cell_width: usize,
}

impl<'a> MatrixView<'a> {
    fn new(step: SpanningTree<'a>) -> Self {
        let matrix = Matrix::after(step);
        let original = ShadeScale::of(step.scores.candidate_scores());
        let scale = ShadeScale::of(matrix.available_arcs().map(|arc| matrix.cell(arc).score));
        // Every step has room for the lowest rescored arc, so that the columns stay put.
        let rescored = if step.run_has_contraction() { original.lowest - original.highest } else { 0.0 };
        let extremes = [original.lowest, original.highest, rescored, scale.lowest, scale.highest];
        let widest = extremes.into_iter().map(|score| room(&step.scores.text(score))).fold(3, usize::max);
        Self { step, order: matrix.order(), matrix, active_words: step.active_words(), scale, cell_width: widest + 1 }
    }

    fn ruled(&self, width: usize, height: usize) -> Option<Vec<StyledText>> {
        let longest_working = self.matrix.available_arcs().filter_map(|arc| self.working(arc)).map(|text| room(&text));
        let width_for_working = longest_working.max().unwrap_or_default() + self.cell_width;
        let cell = |row: usize, column: usize, width: usize| {
            let Some(arc) = self.arc_at(row, column) else { return self.summary(column) };
            match (self.working(arc), self.matrix.cell(arc).status) {
                (Some(working), CellStatus::Picked | CellStatus::Available) if width >= width_for_working => {
                    StyledText::of(working, Role::Muted).and(self.marked_score(arc))
                }
                _ => self.marked_score(arc),
            }
        };
        let continues = |index: usize| index > 0 && self.matrix.share_node(self.order[index - 1], self.order[index]);
        let ruled = RuledGrid {
            grid: &self.grid(&cell, false),
            continues_row: &continues,
            continues_column: &|column| continues(column + 1),
            has_summary: true,
        };
        ruled.lines(width, height)
    }

    fn heat_map(&self, width: usize, height: usize, offset: ScrollOffset) -> TablePanel {
        let is_shaded = self.step.context.words.count() > FEW_WORDS;
        let cell = |row: usize, column: usize, width: usize| {
            let Some(arc) = self.arc_at(row, column) else { return self.summary(column) };
            let text = self.marked_score(arc).elided(width);
            let MatrixCell { score, status } = self.matrix.cell(arc);
            if !is_shaded || matches!(status, CellStatus::InsideNode | CellStatus::RuledOut) {
                return text;
            }
            let shade =
                if self.step.scores.is_neural() { shade_of_log_probability(score) } else { self.scale.shade(score) };
            let shading = shade.repeat(width - text.width());
            StyledText::of(shading, if self.matrix.is_contracted(arc.dependent) { CYCLE } else { Role::Accent })
                .and(text)
        };
        let has_room_for_numbers = height > self.order.len() + 4 || height > 18;
        let mut grid = self.grid(&cell, has_room_for_numbers);
        if is_shaded {
            grid.title = grid.title.plain("  ").and(ShadeScale::legend());
        }
        grid.panel(width, height, offset)
    }

    fn grid<'b>(&self, cell: &'b dyn Fn(usize, usize, usize) -> StyledText, with_numbers: bool) -> Grid<'b> {
        let words = self.step.context.words;
        let heading = |text: &dyn Fn(usize) -> StyledText| self.order[1..].iter().map(|&word| text(word)).collect();
        let mut headings: Vec<Vec<StyledText>> = Vec::new();
        if self.step.run_has_contraction() {
            headings.push(heading(&|word| StyledText::of(self.matrix.node_name(word).unwrap_or_default(), CYCLE)));
        }
        if with_numbers {
            headings.push(heading(&|word| StyledText::of(word.to_string(), Role::Muted)));
        }
        headings.push(heading(&|word| StyledText::of(words.form(word), self.word_style(word))));

        let label = |word: usize| match self.matrix.node_name(word) {
            Some(node) => StyledText::of(format!("{node} {}", words.form(word)), self.word_style(word)),
            None => row_label(words, word, self.word_style(word)),
        };
        let mut labels: Vec<StyledText> = self.order.iter().map(|&word| label(word)).collect();
        labels.push(StyledText::of(self.summary_label(), Role::Title));

        let row_of = |word: usize| self.order.iter().position(|&other| other == word).unwrap_or_default();
        let active_arcs = self.step.highlighted_arcs().into_iter().chain(self.step.broken_arc());
        let mut focus: Vec<(usize, usize)> =
            active_arcs.map(|arc| (row_of(arc.head), row_of(arc.dependent) - 1)).collect();
        focus.extend(self.active_words.iter().map(|&word| (row_of(word), row_of(word) - 1)));

        let title = StyledText::of(TITLE, Role::Muted);
        Grid { title, headings, labels, label_width: LABEL_WIDTH, cell_width: self.cell_width, cell, focus }
    }

    fn word_style(&self, word: usize) -> TextStyle {
        let role = if self.matrix.is_contracted(word) { CYCLE } else { Role::Plain };
        TextStyle { role, strong: self.active_words.contains(&word) }
    }

    /// The arc of a cell. The last row has none.
    fn arc_at(&self, row: usize, column: usize) -> Option<Link> {
        Some(Link { head: *self.order.get(row)?, dependent: self.order[column + 1] })
    }

    fn marked_score(&self, arc: Link) -> StyledText {
        let MatrixCell { score, status } = self.matrix.cell(arc);
        let (style, mark) = match status {
            CellStatus::InsideNode => return StyledText::default(),
            CellStatus::RuledOut => return StyledText::of("· ", Role::Muted),
            CellStatus::Broken => (Role::WrongHead.strong(), "✗"),
            CellStatus::Highlighted => (Role::Selected.into(), "*"),
            CellStatus::Picked => (Role::Good.strong(), "*"),
            CellStatus::Available if self.step.scores.is_neural() && score < LOG_OF_NEGLIGIBLE => {
                (Role::Muted.into(), " ")
            }
            CellStatus::Available => (Role::Plain.into(), " "),
        };
        let mark_style = if style.strong { style } else { Role::Title.into() };
        StyledText::of(self.step.scores.text(score), style).then(mark, mark_style)
    }

    /// The subtraction that gives an arc its new score at this step, such as `4−7=`.
    fn working(&self, arc: Link) -> Option<String> {
        let scores = self.step.scores;
        let terms = self.matrix.rescoring_terms(arc)?;
        Some(scores.sum_text(terms).replace(' ', "") + scores.equals(terms, self.matrix.cell(arc).score))
    }

    fn summary_label(&self) -> &'static str {
        match self.step.event {
            Event::Scoring => "",
            Event::Search(SpanningTreeStep::Rescore { .. }) => "minus",
            Event::Search(_) => "picked",
            Event::Result { .. } | Event::Finished => "tree",
        }
    }

    /// The score that the step subtracts from a column, or else that of the arc that the column has picked.
    fn summary(&self, column: usize) -> StyledText {
        let word = self.order[column + 1];
        let score = match self.step.event {
            Event::Search(SpanningTreeStep::Rescore { .. }) => self.matrix.subtracted_from(word),
            _ => self.matrix.picked_score(word),
        };
        score.map(|score| StyledText::of(self.step.scores.text(score) + " ", Role::Title)).unwrap_or_default()
    }
}

/// The arcs that the step chose among, found in a cycle, rescored, or led into a new node.
pub(crate) fn candidate_lines(step: SpanningTree<'_>) -> Vec<StyledText> {
    let SpanningTree { context, scores, .. } = step;
    let line = |ArcCandidate { arc, score, is_taken, terms }: ArcCandidate| {
        let arrow = context.words.arrow(arc);
        let text = match terms {
            Some(terms) => {
                format!("{arrow}: {} {} {}", scores.sum_text(terms), scores.equals(terms, score), scores.text(score))
            }
            // Rescoring subtracts from a score, which is then no longer the log of a probability.
            None if scores.is_neural() && score == scores.arcs.of(Some(arc)) => {
                format!("{:>5} {:>6}  {arrow}", scores.text(score), percentage(score.exp()))
            }
            None => format!("{:>4}  {arrow}", scores.text(score)),
        };
        candidate_line(context, is_taken, &text, Some(arc))
    };
    Matrix::after(step).candidates().into_iter().map(line).collect()
}
