use std::collections::{HashMap, HashSet};

use super::run::LearningRun;
use super::weights::{changes, tree_score};
use super::{DEFAULT_EPOCHS, DEFAULT_FEATURES, Moment, describe, sentences_from};
use crate::formats::Treebank;
use crate::parsers::training::predictions::Prediction;
use crate::parsers::training::preset;
use crate::parsers::training::stepwise::{STEPWISE_TRAININGS, StepwiseTraining};

const SAMPLES: &str = include_str!("../../../sample-corpora/english.conllu");

fn run(training: StepwiseTraining, text: &str, first: usize) -> LearningRun {
    let treebank = Treebank::from_text("test", text);
    let sentences = sentences_from(&treebank.corpus, first);
    LearningRun::new(training, &sentences, preset(DEFAULT_FEATURES).unwrap(), DEFAULT_EPOCHS).unwrap()
}

/// The scores come from the trainer's own table, so they would reveal an update that was not shown.
#[test]
fn the_updates_that_are_shown_add_up_to_the_trainers_weights() {
    for training in STEPWISE_TRAININGS {
        let run = run(training, SAMPLES, 18);
        let mut sums: HashMap<(&str, &str), f32> = HashMap::new();
        for step in &run.steps {
            let sum = |class: &str, feature: &str| sums.get(&(class, feature)).copied().unwrap_or_default();
            let changes = changes(&step.prediction);
            assert_eq!(changes.is_empty(), step.prediction.errors() == 0);
            match &step.prediction {
                Prediction::Transition(choice) => {
                    for candidate in &choice.candidates {
                        let weights = candidate.weights.iter().map(|it| sum(candidate.transition.name(), &it.feature));
                        assert_eq!(weights.sum::<f32>(), candidate.score);
                    }
                    for (class, change) in &changes {
                        assert_eq!(change.amount(), if *class == choice.gold.name() { 1.0 } else { -1.0 });
                    }
                }
                Prediction::Tree(trees) => {
                    let lead: f32 = changes.iter().map(|(class, it)| it.amount() * sum(class, &it.feature)).sum();
                    assert_eq!(lead, tree_score(&trees.gold) - tree_score(&trees.predicted));
                    assert!(lead <= 0.0);
                }
            }
            for (class, change) in changes {
                let sum = sums.entry((class, &change.feature)).or_default();
                assert_eq!(*sum, change.before);
                *sum += change.amount();
            }
        }
        let features: HashSet<&str> = sums.keys().map(|&(_, feature)| feature).collect();
        assert_eq!(features.len(), run.feature_count);
    }
}

#[test]
fn errors_reach_zero_on_separable_sentences_which_come_in_their_own_order() {
    for training in STEPWISE_TRAININGS {
        let run = run(training, SAMPLES, 0);
        assert!(run.has_converged() && run.epochs[0].errors > 0, "{}", training.decoder.name);
        assert!(run.steps.is_sorted_by_key(|step| (step.epoch, step.sentence)));
        for step in &run.steps {
            if let Prediction::Tree(trees) = &step.prediction {
                assert_eq!(trees.gold.len(), run.words(step).count());
            }
        }
    }
}

#[test]
fn errors_remain_if_one_sentence_has_two_gold_trees() {
    let sentence = |[first, second]: [usize; 2]| {
        format!("1\tfish\t_\tX\t_\t_\t{first}\tdep\t_\t_\n2\tswim\t_\tX\t_\t_\t{second}\tdep\t_\t_\n\n")
    };
    for training in STEPWISE_TRAININGS {
        let run = run(training, &(sentence([2, 0]) + &sentence([0, 1])), 0);
        assert_eq!(run.epochs.len(), DEFAULT_EPOCHS);
        assert!(describe(&run, Moment::EpochEnd(DEFAULT_EPOCHS - 1)).contains("Training stops here"));
    }
}
