//! The table of each moment: the weights behind a prediction, those that an update changes, or the largest so far.

use super::table::TableLines;
use crate::draw::{Role, TextStyle};
use crate::explain::WordForms;
use crate::explain::learning::{LearningRun, Moment, change_text, largest_weights, weight_text};
use crate::parsers::training::predictions::{Prediction, TransitionPrediction, TreePrediction};
use crate::tui::widgets::StyledText;

/// The width of a column of weights, which has room for `−12 → −11`.
const COLUMN_WIDTH: usize = 11;
/// The room for features' names stops growing at this width.
const GREATEST_NAME_WIDTH: usize = 56;

/// The table for a moment. The prediction of a tree has none, since its drawing has every arc's score.
pub(crate) fn table(run: &LearningRun, moment: Moment, width: usize) -> TableLines {
    match moment {
        Moment::Prediction(index) | Moment::Update(index) => {
            let step = &run.steps[index];
            let is_update = moment == Moment::Update(index);
            match &step.prediction {
                Prediction::Transition(choice) => transition_weights(choice, is_update, width),
                Prediction::Tree(trees) if is_update => arc_updates(run.words(step), trees, width),
                Prediction::Tree(_) => TableLines::default(),
            }
        }
        Moment::EpochEnd(epoch) => learnt_weights(run, epoch, width),
    }
}

/// A name, and after it some cells that are aligned to the right.
fn row(name: StyledText, cells: Vec<StyledText>, width: usize) -> StyledText {
    let name_width = width.saturating_sub(cells.len() * COLUMN_WIDTH).min(GREATEST_NAME_WIDTH);
    let mut line = name.elided(name_width);
    for (count, cell) in (1..).zip(cells) {
        line = line.padded((name_width + count * COLUMN_WIDTH).saturating_sub(cell.width())).and(cell);
    }
    line
}

fn title(text: impl AsRef<str>) -> StyledText {
    StyledText::of(text, Role::Title)
}

/// A weight before and after an update, in the colour of a gain or a loss.
fn change_cell(before: f32, after: f32) -> StyledText {
    let style: TextStyle = if after > before {
        Role::Good.strong()
    } else if after < before {
        Role::WrongHead.strong()
    } else if before == 0.0 {
        Role::Muted.into()
    } else {
        Role::Plain.into()
    };
    StyledText::of(change_text(before, after), style)
}

/// A row for each feature of a configuration, and a column for each transition that adds up to its score.
fn transition_weights(choice: &TransitionPrediction, is_update: bool, width: usize) -> TableLines {
    let candidates = &choice.candidates;
    let shown_after = |before: f32, after: f32| change_cell(before, if is_update { after } else { before });
    let mut rows = Vec::new();
    for (index, first) in candidates.first().iter().flat_map(|candidate| &candidate.weights).enumerate() {
        let weights = candidates.iter().map(|candidate| &candidate.weights[index]);
        let cells = weights.map(|weight| shown_after(weight.before, weight.after)).collect();
        rows.push(row(StyledText::of(&first.feature, Role::Plain), cells, width));
    }

    let mut names = Vec::new();
    let mut scores = Vec::new();
    for candidate in candidates {
        let name = candidate.transition.name();
        names.push(if candidate.transition == choice.gold {
            StyledText::of(format!("✓{name}"), Role::Good.strong())
        } else {
            title(name)
        });
        let new_score: f32 = candidate.weights.iter().map(|weight| weight.after).sum();
        scores.push(shown_after(candidate.score, new_score).restyled(Role::Title));
    }
    TableLines {
        heading: vec![row(title("feature"), names, width)],
        rows,
        footer: vec![row(title("score"), scores, width)],
    }
}

/// For each word with a wrong head, the features of its gold arc and then those of its predicted arc.
fn arc_updates(words: &WordForms, trees: &TreePrediction, width: usize) -> TableLines {
    let mut rows = Vec::new();
    for (gold, predicted) in trees.wrong_heads() {
        let headings = [
            StyledText::of(format!("✓ gold {} gains", words.arrow(gold.arc)), Role::Good.strong()),
            StyledText::of(format!("✗ predicted {} loses", words.arrow(predicted.arc)), Role::WrongHead.strong()),
        ];
        for (heading, scored) in headings.into_iter().zip([gold, predicted]) {
            if !scored.weights.is_empty() {
                rows.push(heading);
            }
            for weight in &scored.weights {
                let name = StyledText::of(format!("  {}", weight.feature), Role::Plain);
                rows.push(row(name, vec![change_cell(weight.before, weight.after)], width));
            }
        }
    }
    TableLines { rows, ..TableLines::default() }
}

/// The weights at the end of an epoch, the largest first.
fn learnt_weights(run: &LearningRun, epoch: usize, width: usize) -> TableLines {
    let weights = largest_weights(run, epoch);
    let heading = title(format!("{} weights, the largest first", weights.len()));
    let mut rows = Vec::new();
    for learnt in weights {
        let cells = vec![StyledText::of(learnt.class, Role::Plain), title(weight_text(learnt.weight))];
        rows.push(row(StyledText::of(learnt.feature, Role::Plain), cells, width));
    }
    TableLines { heading: vec![row(heading, vec![title("for"), title("weight")], width)], rows, footer: Vec::new() }
}
