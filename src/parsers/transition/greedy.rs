//! Greedy search: make the best-scoring legal move, and never look back. One classification a move.
//!
//! With a dynamic oracle, training follows the model's own mistakes, and so teaches it to make the
//! best of them: Goldberg and Nivre (2013), "Training Deterministic Parsers with Non-Deterministic
//! Oracles".

use std::marker::PhantomData;
use std::sync::Arc;

use super::features::Lookout;
use super::{Configuration, MAX_MOVES, Oracle, PerMove, Store, TransitionSchema, TransitionSystem};
use crate::learn::{Lesson, Round, Scorer, Tally, Templates, Trainee, best_class};
use crate::model::{Model, ModelError, Packed};
use crate::parsers::classifier::{Classifier, reasons};
use crate::parsers::training::{Example, TrainError, Training, learnable_tree};
use crate::parsers::words::Words;
use crate::parsers::{
    Abilities, Algorithm, Candidate, Decode, Decoded, Link, Move, ParseError, Step, Task, Trace, Transition, Workspace,
};
use crate::syntax::Tree;

/// How often training follows the model where the oracle disagrees, after the first epoch.
const EXPLORATION: f32 = 0.9;

/// What every greedy parser can be asked.
pub const ABILITIES: Abilities = Abilities { forced_moves: true, oracle: true, ..Abilities::NONE };

/// A greedy parser for the system of the oracle `O`.
pub struct Greedy<O> {
    classifier: Arc<Classifier<TransitionSchema>>,
    oracle: PhantomData<fn() -> O>,
}

/// One run through a sentence.
struct Walk<'a, S> {
    words: &'a Words,
    templates: &'a Templates<TransitionSchema>,
    store: &'a mut Store,
    lookout: &'a mut Lookout,
    at: Configuration,
    tree: Tree,
    system: PhantomData<S>,
}

impl<'a, S: TransitionSystem> Walk<'a, S> {
    fn start(
        words: &'a Words,
        templates: &'a Templates<TransitionSchema>,
        (store, lookout): &'a mut (Store, Lookout),
    ) -> Self {
        let (at, tree) = (store.start(words.count()), Tree::unattached(words.count()));
        Self { words, templates, store, lookout, at, tree, system: PhantomData }
    }

    /// The legal moves, unless the run is over.
    fn legal(&self) -> Option<PerMove<bool>> {
        Some(S::legal(self.at, self.store)).filter(|legal| legal.contains(&true))
    }

    fn scores(&mut self, weights: &impl Scorer) -> PerMove<f32> {
        self.lookout.look(self.templates, S::FOCUS, self.at, self.store, self.words);
        self.lookout.scores(weights)
    }

    /// The model's move. Where there is no choice, it need not be asked.
    fn choice(&mut self, legal: PerMove<bool>, weights: &impl Scorer) -> usize {
        best(if is_forced(legal) { PerMove::default() } else { self.scores(weights) }, legal)
    }

    fn take(&mut self, class: usize) -> Option<Link> {
        let arc;
        (self.at, arc) = S::apply(self.at, S::MOVES[class], self.store, self.words);
        arc.inspect(|arc| self.tree.attach(arc.head, arc.dependent))
    }
}

fn is_forced(legal: PerMove<bool>) -> bool {
    legal.iter().filter(|&&is_legal| is_legal).count() == 1
}

fn best(scores: PerMove<f32>, allowed: PerMove<bool>) -> usize {
    best_class(&scores, |class| allowed[class]).unwrap_or_default()
}

/// The legal moves that cost least.
fn cheapest(costs: PerMove<usize>, legal: PerMove<bool>) -> PerMove<bool> {
    let least = (0..MAX_MOVES).filter(|&class| legal[class]).map(|class| costs[class]).min();
    std::array::from_fn(|class| legal[class] && Some(costs[class]) == least)
}

impl<O: Oracle> Algorithm for Greedy<O> {
    fn run<T: Trace>(&self, task: &Task<'_>, workspace: &mut Workspace, trace: &mut T) -> Result<Decoded, ParseError> {
        let Classifier { templates, weights } = &*self.classifier;
        let mut walk = Walk::<O::System>::start(task.words, templates, workspace.scratch());
        let mut oracle = task.guide.map(|guide| O::new(&learnable_tree(guide.gold, O::System::PROJECTIVE)));
        let mut forced = task.moves.iter();
        while let Some(legal) = walk.legal() {
            task.check_cancelled()?;
            let costs = oracle.as_mut().map(|oracle| oracle.costs(walk.at, walk.store));
            let right = costs.map(|costs| cheapest(costs, legal));
            let class = match (forced.next(), right) {
                (Some(&action), _) => class_of::<O::System>(action, legal)?,
                (None, Some(right)) if task.guide.is_some_and(|guide| guide.leads) => best(PerMove::default(), right),
                (None, _) => walk.choice(legal, weights),
            };
            let step = T::ON.then(|| self.describe(&mut walk, legal, costs, class));
            let arc = walk.take(class);
            if let Some(step) = step {
                trace.record(|| Step::Transition(Box::new(Transition { arc, ..step })));
            }
            if !O::DYNAMIC && right.is_some_and(|right| !right[class]) {
                oracle = None;
            }
        }
        match forced.next() {
            Some(action) => Err(ParseError::Impossible(format!("{} comes after the last move", action.name()))),
            None => Ok(walk.tree.into()),
        }
    }
}

fn class_of<S: TransitionSystem>(action: Move, legal: PerMove<bool>) -> Result<usize, ParseError> {
    let class = S::MOVES.iter().position(|&known| known == action).filter(|&class| legal[class]);
    class.ok_or_else(|| ParseError::Impossible(format!("{} is not legal here", action.name())))
}

impl<O: Oracle> Greedy<O> {
    /// Reads the weights in a section.
    pub fn load(model: &Model, section: &str) -> Result<Box<dyn Decode>, ModelError> {
        Ok(Box::new(Self { classifier: model.section(section)?, oracle: PhantomData }))
    }

    /// Trains the weights.
    pub fn train(training: &Training<'_>, name: &str) -> Result<Packed, TrainError> {
        let templates = training.templates(&[O::System::FOCUS.group()])?;
        let mut lesson = GreedyLesson::<O> { templates: &templates, scratch: Default::default(), oracle: PhantomData };
        let weights = training.run(name, training.options.schedules().greedy, &mut lesson)?;
        Ok(Packed::new(&Classifier { templates, weights })?)
    }

    /// The decision that a walk is about to make, for the trace.
    fn describe(
        &self,
        walk: &mut Walk<'_, O::System>,
        legal: PerMove<bool>,
        costs: Option<PerMove<usize>>,
        taken: usize,
    ) -> Transition {
        let (Classifier { templates, weights }, moves) = (&*self.classifier, O::System::MOVES);
        let scores = walk.scores(weights);
        let classes: Vec<usize> = (0..moves.len()).filter(|&class| legal[class]).collect();
        let right = costs.map(|costs| cheapest(costs, legal)).unwrap_or_default();
        let candidate = |&class: &usize| Candidate {
            action: moves[class],
            score: scores[class],
            cost: costs.filter(|_| O::DYNAMIC).map(|costs| costs[class]),
        };
        let positions = |list| walk.store.iter(list).map(|subtree| subtree.position()).collect::<Vec<usize>>();
        Transition {
            stack: positions(walk.at.stack).into_iter().rev().collect(),
            buffer: positions(walk.at.buffer),
            candidates: classes.iter().map(candidate).collect(),
            model: moves[best(scores, legal)],
            oracle: classes.iter().filter(|&&class| right[class]).map(|&class| moves[class]).collect(),
            taken: moves[taken],
            arc: None,
            reasons: reasons(weights, &walk.lookout.keys, walk.lookout.names(templates, walk.words), &classes),
        }
    }
}

struct GreedyLesson<'a, O> {
    templates: &'a Templates<TransitionSchema>,
    scratch: (Store, Lookout),
    oracle: PhantomData<O>,
}

impl<O: Oracle> Lesson for GreedyLesson<'_, O> {
    type Example = Example;
    const MEASURE: &'static str = "UAS";

    fn classes(&self) -> usize {
        O::System::MOVES.len()
    }

    fn learn(&mut self, example: &Example, round: &mut Round<'_>) {
        let mut oracle = O::new(example.target(O::System::PROJECTIVE));
        let mut walk = Walk::<O::System>::start(&example.words, self.templates, &mut self.scratch);
        while let Some(legal) = walk.legal() {
            if is_forced(legal) {
                walk.take(best(PerMove::default(), legal));
                continue;
            }
            let right = cheapest(oracle.costs(walk.at, walk.store), legal);
            let scores = walk.scores(round.weights);
            round.teach(&walk.lookout.keys, &scores, |class| legal[class].then_some(right[class]));
            let explores =
                O::DYNAMIC && round.epoch > 1 && round.random.f32() < crate::learn::knob("EXPLORE", EXPLORATION);
            walk.take(best(scores, if explores { legal } else { right }));
        }
    }

    fn test(&mut self, example: &Example, weights: &Trainee) -> Tally {
        let mut walk = Walk::<O::System>::start(&example.words, self.templates, &mut self.scratch);
        while let Some(legal) = walk.legal() {
            let class = walk.choice(legal, weights);
            walk.take(class);
        }
        example.judge(walk.tree)
    }
}
