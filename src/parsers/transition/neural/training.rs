//! Trains the classifier on the encodings of a finished network.
//!
//! As in the training of a linear greedy parser, the parser follows its own mistakes, and a dynamic oracle says what
//! is right after them. Goldberg and Nivre (2013), "Training Deterministic Parsers with Non-Deterministic Oracles".

use super::NeuralGreedyModel;
use super::classifier::{Classifier, LabelledConfiguration};
use super::input::ClassifierInput;
use crate::learn::{Event, stable_hash};
use crate::model::Packed;
use crate::neural::{Dropout, Optimiser, Parameter, Trainable, batches};
use crate::parsers::api::training::{NeuralPartTraining, TrainError};
use crate::parsers::api::words::Words;
use crate::parsers::api::{Encoding, RootPosition};
use crate::parsers::dependency::learnable_tree;
use crate::parsers::transition::classes::{best, cheapest, first, is_only_choice};
use crate::parsers::transition::partial_parse::PartialParse;
use crate::parsers::transition::{Oracle, Store, TransitionSystem, root};
use crate::syntax::Tree;

/// The classifier learns from about this many words, or from all the sentences [`MAX_EPOCHS`] times if that is fewer.
const TRAINING_WORDS: usize = 400_000;
const MAX_EPOCHS: usize = 5;

const BATCH_WORDS: usize = 400;
const DROPOUT: f32 = 0.2;
const OPTIMISER: Optimiser = Optimiser { learning_rate: 0.005, weight_decay: 0.02 };

/// The parser follows its own choices once this share of the training is done.
const EXPLORATION_START: f32 = 0.1;

/// Trains the classifier for the system of the oracle `O`.
pub(super) fn train<O: Oracle>(training: &NeuralPartTraining<'_>, name: &str) -> Result<Packed, TrainError> {
    let root = root::position_in_training::<O::System>(training.options.root_position);
    let mut random = fastrand::Rng::with_seed(training.options.seed ^ stable_hash(name));
    let mut classifier = Classifier::new(training.vector_length, &mut random);
    let order = sample(&training.trees, &mut random);
    let mut done = 0;
    for (updates, batch) in batches(&order, BATCH_WORDS, |&index| training.trees[index].len()).enumerate() {
        (training.callback)(name, Event::Progress { done, total: order.len() })?;
        let progress = (done as f32 + batch.len() as f32 / 2.0) / order.len() as f32;
        let explores = O::DYNAMIC && progress > EXPLORATION_START;
        for (&index, encoding) in batch.iter().zip((training.encode)(batch)) {
            let decisions = parse::<O>(&classifier, &encoding, training.trees[index], root, explores);
            let dropout = Dropout::new(DROPOUT, &mut random);
            classifier.learn(&encoding.vectors, &decisions, (BATCH_WORDS as f32).recip(), dropout);
        }
        OPTIMISER.update(classifier.parameters(), updates, progress);
        done += batch.len();
    }
    (training.callback)(name, Event::Finished)?;
    Ok(Packed::new(&NeuralGreedyModel { classifier: classifier.quantise(), root })?)
}

/// The numbers of the sentences to learn from, in a random order.
fn sample(trees: &[&Tree], random: &mut fastrand::Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..MAX_EPOCHS).flat_map(|_| 0..trees.len()).collect();
    random.shuffle(&mut order);
    batches(&order, TRAINING_WORDS, |&index| trees[index].len()).next().unwrap_or_default().to_vec()
}

/// Parses a sentence, and returns the decisions on the way. Unless the parser `explores`, it stays with the oracle.
fn parse<O: Oracle>(
    classifier: &Classifier<Parameter>,
    encoding: &Encoding,
    gold: &Tree,
    root: RootPosition,
    explores: bool,
) -> Vec<LabelledConfiguration> {
    let mut oracle = O::new(&learnable_tree(gold, O::System::PROJECTIVE));
    let projected = classifier.project(&encoding.vectors);
    let words = Words::unknown(gold.len());
    let mut store = Store::default();
    let mut parse = PartialParse::<O::System>::start(&words, &mut store, root);
    let mut decisions = Vec::new();
    while let Some(legal) = parse.legal() {
        if is_only_choice(legal) {
            parse.apply(first(legal));
            continue;
        }
        let right = cheapest(oracle.costs(parse.at, parse.store), legal);
        let input = ClassifierInput::new(O::System::FOCUS, parse.at, parse.store, &encoding.arcs);
        decisions.push(LabelledConfiguration { input, legal, right });
        parse.apply(best(classifier.scores(&projected, input, legal), if explores { legal } else { right }));
    }
    decisions
}
