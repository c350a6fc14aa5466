//! Each moment of a training in a sentence or two.

use super::run::{LearningRun, Moment};
use super::weights::{tree_score, weight_text};
use crate::draw::Role;
use crate::explain::common::text::{RichText, counted};
use crate::parsers::Transition;
use crate::parsers::training::predictions::{Prediction, TransitionPrediction, TreePrediction};

/// A prediction against gold, in a few words.
pub(crate) fn verdict(prediction: &Prediction) -> RichText {
    let comparison = match prediction {
        Prediction::Transition(choice) => format!("predicted {}, gold {}", choice.predicted.name(), choice.gold.name()),
        Prediction::Tree(_) => format!("{} of {} heads wrong", prediction.errors(), prediction.answers()),
    };
    if prediction.errors() == 0 {
        RichText::of(format!("✓ {comparison}"), Role::Good.strong())
    } else {
        RichText::of(format!("✗ {comparison}"), Role::WrongHead.strong())
    }
}

/// Says what happens at a moment.
pub(crate) fn describe(run: &LearningRun, moment: Moment) -> String {
    match moment {
        Moment::Prediction(index) => match &run.steps[index].prediction {
            Prediction::Transition(choice) => describe_choice(choice),
            Prediction::Tree(trees) => describe_trees(trees),
        },
        Moment::Update(index) => match &run.steps[index].prediction {
            Prediction::Transition(choice) => {
                format!("Each feature gains 1 for {}, and loses 1 for {}.", choice.gold.name(), choice.predicted.name())
            }
            Prediction::Tree(trees) => describe_tree_update(trees).to_owned(),
        },
        Moment::EpochEnd(epoch) => describe_epoch(run, epoch),
    }
}

fn describe_choice(choice: &TransitionPrediction) -> String {
    let score_of = |transition: Transition| {
        let candidate = choice.candidates.iter().find(|candidate| candidate.transition == transition);
        candidate.map_or(0.0, |candidate| candidate.score)
    };
    let gold = choice.gold.name();
    let predicted = choice.predicted.name();
    let gold_score = score_of(choice.gold);
    let predicted_score = score_of(choice.predicted);
    if choice.predicted == choice.gold {
        format!("{gold} scores highest and is right, so no weight changes.")
    } else if predicted_score == gold_score {
        format!("{gold} is right, but only ties with {predicted}. A tie counts as an error.")
    } else {
        format!(
            "{predicted} scores {}, but the right transition, {gold}, only {}.",
            weight_text(predicted_score),
            weight_text(gold_score)
        )
    }
}

fn describe_trees(trees: &TreePrediction) -> String {
    let predicted = weight_text(tree_score(&trees.predicted));
    let gold = weight_text(tree_score(&trees.gold));
    if trees.wrong_heads().next().is_none() {
        format!("The best tree scores {predicted} and is the gold tree, so no weight changes.")
    } else if predicted == gold {
        format!("The search finds a wrong tree that ties with the gold tree, at {gold}.")
    } else {
        format!("The best tree scores {predicted}, but the gold tree only {gold}.")
    }
}

fn describe_tree_update(trees: &TreePrediction) -> &'static str {
    if trees.gold.iter().chain(&trees.predicted).all(|arc| arc.weights.is_empty()) {
        return "The two trees have the same features, so no weights can tell them apart.";
    }
    "Features gain 1 for each gold arc that was missed, and lose 1 for each wrong arc. Equal gains and losses cancel."
}

fn describe_epoch(run: &LearningRun, index: usize) -> String {
    let epoch = run.epochs[index];
    let answers = counted(epoch.answers, run.answer_name());
    let summary = format!("Epoch {} has {} in {answers}.", index + 1, counted(epoch.errors, "error"));
    if epoch.errors == 0 {
        format!("{summary} No weight has changed, so the perceptron has converged.")
    } else if index + 1 == run.epochs.len() {
        format!("{summary} Training stops here. It needs more epochs, or features that can separate right from wrong.")
    } else {
        format!("{summary} The next epoch goes through the same sentences again.")
    }
}
