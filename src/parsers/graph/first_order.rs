//! A parser whose score for a tree is the sum of its arcs, with any search over those scores.
//!
//! Training is by structured perceptron: parse with every wrong arc given a head start, then move
//! weight from the wrong arcs that were chosen to the gold ones that were not.

use std::marker::PhantomData;
use std::sync::Arc;

use super::ScoreMatrix;
use super::arc_scorer::{ArcFeatures, ArcSchema, WordParts};
use super::chu_liu_edmonds::ChuLiuEdmonds;
use crate::learn::{Lesson, Round, Scorer, Tally, Trainee, softmax};
use crate::model::{Model, ModelError, Packed};
use crate::parsers::classifier::Classifier;
use crate::parsers::frontend::Frontend;
use crate::parsers::training::{Example, TrainError, Training};
use crate::parsers::words::Words;
use crate::parsers::{Algorithm, Decode, Decoded, ParseError, Part, Request, Task, Trace, Untraced, Workspace};
use crate::syntax::Tree;

/// The arc weights, which all first-order searches share.
pub const ARCS: Part = Part { name: "arcs", train, effort: 10 };

/// Finds the best single-rooted tree in a matrix of scores. The value is its reusable memory.
pub trait TreeSearch: Default + Send + 'static {
    /// The best tree, for a matrix of at least one word.
    fn best_tree<T: Trace>(&mut self, scores: &ScoreMatrix, trace: &mut T) -> Tree;
}

/// The arc scorer joined to the search `S`.
pub struct FirstOrder<S> {
    classifier: Arc<Classifier<ArcSchema>>,
    features: ArcFeatures,
    search: PhantomData<fn() -> S>,
}

impl<S: TreeSearch> FirstOrder<S> {
    fn new(model: &Model) -> Result<Self, ModelError> {
        let classifier: Arc<Classifier<ArcSchema>> = model.section(ARCS.name)?;
        Ok(Self { features: ArcFeatures::new(&classifier.templates), classifier, search: PhantomData })
    }

    pub fn load(model: &Model) -> Result<Box<dyn Decode>, ModelError> {
        Ok(Box::new(Self::new(model)?))
    }
}

impl<S: TreeSearch> Algorithm for FirstOrder<S> {
    fn run<T: Trace>(&self, task: &Task<'_>, workspace: &mut Workspace, trace: &mut T) -> Result<Decoded, ParseError> {
        let (parts, matrix, search) = workspace.scratch::<(WordParts, ScoreMatrix, S)>();
        self.features.score_all(task, &self.classifier.weights, parts, matrix)?;
        task.fixed_heads.iter().for_each(|&arc| matrix.require(arc));
        Ok(search.best_tree(matrix, trace).into())
    }
}

/// How the model's arc scorer shares its belief among some heads for one word, as probabilities.
/// `None` if the model has no arc scorer, or the words are not in the sentence.
pub fn head_preferences(model: &Model, request: &Request<'_>, dependent: usize, heads: &[usize]) -> Option<Vec<f32>> {
    let length = request.sentence.len();
    if !(1..=length).contains(&dependent) || heads.iter().any(|&head| head > length) {
        return None;
    }
    let FirstOrder::<ChuLiuEdmonds> { classifier, features, .. } = FirstOrder::new(model).ok()?;
    let (mut words, mut parts) = (Words::default(), WordParts::default());
    Frontend::load(model).ok()?.describe(request, &mut words, &mut Workspace::default()).ok()?;
    features.prepare(&words, &mut parts);
    let score = |&head: &usize| classifier.weights.total(features.keys(&words, &mut parts, head, dependent));
    let mut preferences: Vec<f32> = heads.iter().map(score).map(|score| score / 30.0).collect();
    softmax(&mut preferences);
    Some(preferences)
}

fn train(training: &Training<'_>, name: &str) -> Result<Packed, TrainError> {
    let templates = training.templates(&["arcs"])?;
    let features = ArcFeatures::new(&templates);
    let mut lesson =
        ArcLesson { features, parts: WordParts::default(), matrix: ScoreMatrix::default(), search: ChuLiuEdmonds };
    let weights = training.run(name, training.options.schedules().arcs, &mut lesson)?;
    Ok(Packed::new(&Classifier { templates, weights })?)
}

struct ArcLesson {
    features: ArcFeatures,
    parts: WordParts,
    matrix: ScoreMatrix,
    search: ChuLiuEdmonds,
}

impl ArcLesson {
    fn score(&mut self, words: &Words, weights: &Trainee) {
        // Only cancelling fails, and this task has no flag.
        let _ = self.features.score_all(&Task::new(words), weights, &mut self.parts, &mut self.matrix);
    }
}

impl Lesson for ArcLesson {
    type Example = Example;
    const MEASURE: &'static str = "UAS";

    fn classes(&self) -> usize {
        1
    }

    fn learn(&mut self, Example { words, gold, .. }: &Example, round: &mut Round<'_>) {
        self.score(words, round.weights);
        gold.arcs().for_each(|arc| self.matrix[arc] -= round.margin);
        let rival = self.search.best_tree(&self.matrix, &mut Untraced);
        for ((right, word), (wrong, _)) in gold.arcs().zip(rival.arcs()).filter(|(gold, rival)| gold != rival) {
            for (head, amount) in [(right, 1.0), (wrong, -1.0)] {
                round.weights.update(self.features.keys(words, &mut self.parts, head, word), &[(0, amount)]);
            }
        }
    }

    fn test(&mut self, example: &Example, weights: &Trainee) -> Tally {
        self.score(&example.words, weights);
        example.judge(self.search.best_tree(&self.matrix, &mut Untraced))
    }
}
