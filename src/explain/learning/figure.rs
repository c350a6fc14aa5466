//! The drawing of a step: the arcs that a configuration has, or the predicted tree with the gold one.

use super::run::{LearningRun, LearningStep};
use super::weights::{tree_score, weight_text};
use crate::draw::{Arc, Emphasis, Figure, Panel};
use crate::eval::Mark;
use crate::explain::common::figure::{StepFigure, drawn_head, figure_of_arcs};
use crate::parsers::training::predictions::{ArcWithWeights, Prediction};

/// The drawing of a step. The arcs of a tree are labelled with their scores.
pub(crate) fn figure(run: &LearningRun, step: &LearningStep) -> StepFigure {
    let words = &run.sentences[step.sentence].drawn_words;
    match &step.prediction {
        Prediction::Transition(choice) => {
            let mut arcs = vec![Arc::default(); words.len()];
            for &link in &choice.arcs {
                arcs[link.dependent - 1] = Arc { emphasis: Emphasis::Bold, ..Arc::new(drawn_head(link), "") };
            }
            let stacked_words = &choice.stack[1..];
            let top_two = &stacked_words[stacked_words.len().saturating_sub(2)..];
            StepFigure::highlighting(figure_of_arcs(words, arcs), top_two)
        }
        Prediction::Tree(trees) => {
            let mut predicted = scored_arcs(&trees.predicted);
            for (_, wrong) in trees.wrong_heads() {
                predicted[wrong.arc.dependent - 1].marks.push(Mark::WrongHead);
            }
            let first =
                Panel::of_arcs(&format!("gold {}", weight_text(tree_score(&trees.gold))), scored_arcs(&trees.gold));
            let second = Panel::of_arcs(&format!("predicted {}", weight_text(tree_score(&trees.predicted))), predicted);
            let focus = trees.wrong_heads().next().map_or(0, |(gold, _)| gold.arc.dependent - 1);
            StepFigure { figure: Figure { words: words.clone(), first, second: Some(second) }, focus }
        }
    }
}

fn scored_arcs(arcs: &[ArcWithWeights]) -> Vec<Arc> {
    arcs.iter().map(|scored| Arc::new(drawn_head(scored.arc), &weight_text(scored.score))).collect()
}
