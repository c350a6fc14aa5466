//! One run of a transition system through a sentence, as parsing and training both make it.

use std::marker::PhantomData;

use super::features::Lookout;
use super::{Configuration, MAX_MOVES, PerMove, Store, TransitionSchema, TransitionSystem};
use crate::learn::{Scorer, Templates, best_class};
use crate::parsers::Link;
use crate::parsers::words::Words;
use crate::syntax::Tree;

pub struct Walk<'a, S> {
    pub words: &'a Words,
    pub store: &'a mut Store,
    pub lookout: &'a mut Lookout,
    pub at: Configuration,
    pub tree: Tree,
    templates: &'a Templates<TransitionSchema>,
    system: PhantomData<S>,
}

impl<'a, S: TransitionSystem> Walk<'a, S> {
    pub fn start(
        words: &'a Words,
        templates: &'a Templates<TransitionSchema>,
        (store, lookout): &'a mut (Store, Lookout),
    ) -> Self {
        let (at, tree) = (store.start(words.count()), Tree::unattached(words.count()));
        Self { words, templates, store, lookout, at, tree, system: PhantomData }
    }

    /// The legal moves, unless the run is over.
    pub fn legal(&self) -> Option<PerMove<bool>> {
        Some(S::legal(self.at, self.store)).filter(|legal| legal.contains(&true))
    }

    /// Finds the features of the current configuration.
    pub fn look(&mut self) {
        self.lookout.look(self.templates, S::FOCUS, self.at, self.store, self.words);
    }

    pub fn scores(&mut self, weights: &impl Scorer) -> PerMove<f32> {
        self.look();
        self.lookout.scores(weights)
    }

    /// The model's move. Where there is no choice, it need not be asked.
    pub fn choice(&mut self, legal: PerMove<bool>, weights: &impl Scorer) -> usize {
        if is_forced(legal) { first(legal) } else { best(self.scores(weights), legal) }
    }

    pub fn take(&mut self, class: usize) -> Option<Link> {
        let arc;
        (self.at, arc) = S::apply(self.at, S::MOVES[class], self.store, self.words);
        arc.inspect(|arc| self.tree.attach(arc.head, arc.dependent))
    }
}

pub fn is_forced(legal: PerMove<bool>) -> bool {
    legal.iter().filter(|&&is_legal| is_legal).count() == 1
}

pub fn first(allowed: PerMove<bool>) -> usize {
    allowed.iter().position(|&is_allowed| is_allowed).unwrap_or_default()
}

pub fn best(scores: PerMove<f32>, allowed: PerMove<bool>) -> usize {
    best_class(&scores, |class| allowed[class]).unwrap_or_default()
}

/// The legal moves that cost least.
pub fn cheapest(costs: PerMove<usize>, legal: PerMove<bool>) -> PerMove<bool> {
    let least = (0..MAX_MOVES).filter(|&class| legal[class]).map(|class| costs[class]).min();
    std::array::from_fn(|class| legal[class] && Some(costs[class]) == least)
}
