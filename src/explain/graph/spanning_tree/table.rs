//! The rows and the score matrices that `trace` prints for the steps of Chu-Liu-Edmonds.

use super::matrix::{CellStatus, Matrix};
use super::step::SpanningTree;
use crate::explain::common::table::{Table, arc_matrix};
use crate::explain::common::text::join;
use crate::explain::graph::notation::{ActionRow, Notation};
use crate::parsers::graph::Contraction;
use crate::parsers::{Link, ScoreMatrix, ScoredArc, SpanningTreeStep, Step};

/// A longer sentence has its matrix printed only once, since there can be a contraction for every word.
const MAX_WORDS_FOR_GRAPHS: usize = 12;

/// The rows of a step that follows the steps `before`. A run without scores has none.
pub(crate) fn action_rows(notation: Notation<'_>, before: &[Step], step: &SpanningTreeStep) -> Option<Vec<ActionRow>> {
    let scores = notation.scores?;
    let open_cycles = || Contraction::after(notation.words.count(), before).cycles();
    let rows = match step {
        SpanningTreeStep::Pick { arc, score } => {
            let is_missing = scores.is_given() && !scores.is_candidate(*arc);
            let remark = if is_missing { " (missing, so −∞)" } else { "" };
            vec![ActionRow::new("pick", notation.arc(*arc) + remark).with_score(*score)]
        }
        SpanningTreeStep::Cycle { arcs } => {
            vec![ActionRow::new("cycle", join(arcs.iter().map(|scored| notation.arc(scored.arc)), ", "))]
        }
        SpanningTreeStep::Rescore { picks } => {
            let contraction = Contraction::after(notation.words.count(), before);
            let row = |pick: &ScoredArc| {
                let word = pick.arc.dependent;
                let node = contraction.node(word).map_or_else(|| notation.word(word), Contraction::name);
                let score = scores.text(pick.score);
                let subtraction =
                    if score.starts_with('−') { format!("− ({score})") } else { format!("− {score}") };
                ActionRow::new("rescore", format!("arcs into {node}")).with_sum(subtraction)
            };
            picks.iter().map(row).collect()
        }
        SpanningTreeStep::Contract { words, .. } => {
            let node = Contraction::name(open_cycles() + 1);
            vec![ActionRow::new("contract", format!("{node} = {}", notation.words(words, " ")))]
        }
        SpanningTreeStep::Restart { roots } => {
            vec![ActionRow::new("restart", format!("several roots: {}", notation.words(roots, " ")))]
        }
        SpanningTreeStep::Expand { entry, broken, .. } => {
            let node = Contraction::name(open_cycles());
            vec![ActionRow::new(
                "expand",
                format!("{node}: {} replaces {}", notation.arc(*entry), notation.arc(*broken)),
            )]
        }
    };
    Some(rows)
}

/// The matrix after the last of some steps, if that step rescores the graph or contracts a cycle.
pub(crate) fn graph_table(notation: Notation<'_>, steps: &[Step]) -> Option<Table> {
    let caption = match steps.last()? {
        Step::SpanningTree(SpanningTreeStep::Rescore { .. }) => "the rescored graph",
        Step::SpanningTree(SpanningTreeStep::Contract { .. }) => "the contracted graph",
        _ => return None,
    };
    if notation.words.count() > MAX_WORDS_FOR_GRAPHS {
        return None;
    }
    let scores = notation.scores?;
    let contraction = Contraction::after(notation.words.count(), steps);
    let order = contraction.nodes().concat();
    let name = |word: usize| match contraction.node(word) {
        Some(node) => format!("{}:{}", Contraction::name(node), notation.word(word)),
        None => notation.word(word),
    };
    let cell = |arc: Link| {
        let is_allowed = !contraction.is_inside(arc) && scores.arcs.of(Some(arc)) > ScoreMatrix::FORBIDDEN;
        if is_allowed { scores.text(contraction.adjusted_score(&scores.arcs, arc)) } else { "-".to_owned() }
    };

    let caption = format!("After step {}, {caption}:", steps.len());
    Some(arc_matrix("head", &order, &order[1..], name, cell).with_caption(&caption))
}

/// The matrix after a step, with its picks marked and the words of each contracted cycle together.
pub(crate) fn marked_matrix(step: SpanningTree<'_>) -> Table {
    let matrix = Matrix::after(step);
    let order = matrix.order();
    let name = |word: usize| match matrix.node_name(word) {
        Some(node) => format!("{node}:{}", step.context.words.form(word)),
        None => step.context.words.form(word).to_owned(),
    };
    let cell = |arc: Link| {
        let cell = matrix.cell(arc);
        let mark = match cell.status {
            CellStatus::InsideNode => return String::new(),
            CellStatus::RuledOut => return "·".to_owned(),
            CellStatus::Broken => "✗",
            CellStatus::Highlighted | CellStatus::Picked => "*",
            CellStatus::Available => "",
        };
        format!("{mark}{}", step.scores.text(cell.score))
    };

    let caption = "Arc scores, with a column for each dependent (* is picked):";
    arc_matrix("head", &order, &order[1..], name, cell).with_caption(caption)
}
