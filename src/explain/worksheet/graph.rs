//! Worksheets for searches over arc scores, and for votes: the scores or the votes are given.

use super::exercise::{Exercise, NUMBER_GAP, PHRASE_GAP, WORD_GAP, numbered_gaps, question, table_with_gaps};
use crate::draw::{Column, Page, Table};
use crate::explain::common::text::join;
use crate::explain::graph::eisner::{symbol, width};
use crate::explain::graph::vote::{Event, VoteTally};
use crate::explain::graph::{Context, matrix_table, vote_table};
use crate::parsers::{ArcScores, EisnerStep, Step, scores_of};

const SCORES_CAPTION: &str = "Arc scores, with a row for each head and a column for each dependent:";

/// The worksheet for Eisner's algorithm of either order. Every item has a row, so the rows give nothing away.
pub(super) fn eisner(exercise: &Exercise<'_>) -> Page {
    let words = &exercise.words;
    let numbered_words = join(words.numbers().map(|word| format!("{word} {}", words.form(word))), ", ");
    let mut page = Page::default();
    page.push_paragraph(&format!(
        "Find the best projective tree with Eisner's algorithm. C(h,e) and I(h,e) are the complete and the incomplete \
         item from head h to word e. An item over one word, such as C(1,1), scores 0. The words are {numbered_words}."
    ));
    if let Some(scores) = scores_of(exercise.steps) {
        page.push_table(matrix_table(words, scores).with_caption(SCORES_CAPTION));
        page.push_tables(sibling_scores(exercise, scores));
    }

    let gaps = [("built from", 30), ("sum", PHRASE_GAP), ("score", NUMBER_GAP)];
    let mut chart = table_with_gaps(vec![Column::right("width"), Column::left("item")], &gaps);
    for step in exercise.steps {
        if let Step::Eisner(EisnerStep::Item(filled)) = step {
            chart.push_row([width(filled.item()).to_string(), symbol(filled.item())]);
        }
    }
    page.push_table(chart.with_caption("Give the best derivation of each item."));
    push_best_tree(&mut page, exercise, "Follow the back-pointers to the best tree.");
    if exercise.steps.iter().any(|step| matches!(step, Step::Climb(_))) {
        page.push_table(question("Which change of one head, if any, raises the total most?"));
    }
    page
}

/// The scores of adjacent siblings that are not 0, if the model is of second order.
fn sibling_scores(exercise: &Exercise<'_>, scores: &ArcScores) -> Option<Table> {
    let words = &exercise.words;
    let columns =
        vec![Column::left("head"), Column::left("sibling"), Column::left("dependent"), Column::right("score")];
    let mut table =
        Table::new(columns).with_caption("Sibling scores, where they are not 0. S(a,b) joins two siblings.");
    for head in words.numbers() {
        for outer in words.numbers().filter(|&outer| outer != head) {
            // For a first dependent, the head itself stands for the sibling.
            for inner in (head.min(outer)..=head.max(outer)).filter(|&inner| inner != outer) {
                let score = scores.sibling_score(head, inner, outer)?;
                if score != 0.0 {
                    let sibling = if inner == head { "(none)" } else { words.form(inner) };
                    table.push_row([words.form(head), sibling, words.form(outer), &scores.text(score)]);
                }
            }
        }
    }
    if table.rows().is_empty() { None } else { Some(table) }
}

/// The worksheet for Chu-Liu-Edmonds. It has room for as many cycles as the words allow.
pub(super) fn spanning_tree(exercise: &Exercise<'_>) -> Page {
    let words = &exercise.words;
    let mut page = Page::default();
    page.push_paragraph(
        "Find the maximum spanning tree with the Chu-Liu-Edmonds algorithm. Only one word may depend on ROOT.",
    );
    if let Some(scores) = scores_of(exercise.steps) {
        page.push_table(matrix_table(words, scores).with_caption(SCORES_CAPTION));
    }
    let first_picks = [("head", WORD_GAP), ("score", NUMBER_GAP)];
    page.push_table(exercise.table_of_words("Pick the best arc into each word.", &first_picks));

    let gaps = [("words", PHRASE_GAP), ("arcs into it, rescored", 30), ("best of them", PHRASE_GAP)];
    let cycles = numbered_gaps("cycle", &gaps, words.count().saturating_sub(1));
    if !cycles.rows().is_empty() {
        page.push_table(cycles.with_caption("Contract each cycle. You may not need every row."));
    }
    push_best_tree(&mut page, exercise, "Expand the cycles, and give the best tree.");
    page
}

/// The worksheet for a vote on each head.
pub(super) fn vote(exercise: &Exercise<'_>) -> Page {
    let mut page = Page::default();
    page.push_paragraph(
        "Combine these parsers by voting. A head scores the sum of the weights of the parsers that choose it. The \
         result must be a tree: it has no cycle, and only one word depends on ROOT.",
    );
    if let Some(Step::Vote(first)) = exercise.steps.first() {
        // At the last step, every vote has been counted.
        let position = exercise.steps.len() - 1;
        let context =
            Context { steps: exercise.steps, position, words: &exercise.words, gold: &exercise.sentence.tree() };
        page.push_table(vote_table(VoteTally { context, event: Event::Voting(first) }, false));
    }
    page.push_table(exercise.table_of_words("Give the tree that wins.", &[("head", WORD_GAP), ("votes", NUMBER_GAP)]));
    page
}

/// Adds gaps for the arcs of the best tree, and for its score.
fn push_best_tree(page: &mut Page, exercise: &Exercise<'_>, caption: &str) {
    page.push_table(exercise.table_of_words(caption, &[("head", WORD_GAP), ("score", NUMBER_GAP)]));
    page.push_table(question("What is the tree's total score?"));
}
