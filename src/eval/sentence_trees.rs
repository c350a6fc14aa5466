//! One gold sentence with every system's tree for it. This is what breakdowns count and what queries search.

use std::cell::OnceCell;

use super::brackets::PhrasePrediction;
use super::prediction::{DependencyPrediction, Prediction, Predictions};
use crate::syntax::phrase::PhraseTree;
use crate::syntax::pp::{Pp, ambiguous_pps, pps};
use crate::syntax::projectivity::nonprojective_arcs;
use crate::syntax::{BLANK, Children, Column, Corpus, Sentence, Symbol, Token, Tree};

/// A layer of annotation: one of the trees over a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Layer {
    /// The tree that the corpus itself has.
    Gold,
    /// The tree of the system with this index.
    System(usize),
}

/// A gold sentence, and the tree that each system predicted for it. Systems are known by their index.
///
/// Anything that takes work to compute, such as the dependents of each word, is computed once, when first needed.
#[derive(Debug)]
pub struct SentenceTrees<'a> {
    /// The gold sentence.
    pub(crate) gold: Sentence<'a>,
    systems: Vec<SystemTree<'a>>,
    /// The trees of the first two systems in their runs after the first, if those were given.
    later_runs: [Vec<Option<&'a Prediction>>; 2],
    tree: OnceCell<Tree>,
    phrases: OnceCell<Option<PhraseTree>>,
    children: OnceCell<Children>,
    nonprojective: OnceCell<Vec<usize>>,
    pps: OnceCell<Vec<Pp>>,
    ambiguous_pp_words: OnceCell<Vec<usize>>,
    multiword_tokens: OnceCell<Vec<Token<'a>>>,
}

/// What one system has for the sentence.
#[derive(Debug)]
struct SystemTree<'a> {
    prediction: Option<&'a Prediction>,
    children: OnceCell<Children>,
}

impl<'a> SystemTree<'a> {
    /// A dependency tree whose length is not that of `gold` belongs to another sentence, and is ignored.
    fn new(gold: Sentence<'_>, prediction: Option<&'a Prediction>) -> Self {
        let dependencies = prediction.and_then(Prediction::dependencies);
        let has_wrong_length = dependencies.is_some_and(|prediction| prediction.tree.len() != gold.len());
        Self { prediction: if has_wrong_length { None } else { prediction }, children: OnceCell::new() }
    }
}

impl<'a> SentenceTrees<'a> {
    /// Joins a sentence with each system's prediction for it, if the system has one.
    pub(crate) fn new(gold: Sentence<'a>, predictions: impl IntoIterator<Item = Option<&'a Prediction>>) -> Self {
        Self {
            gold,
            systems: predictions.into_iter().map(|prediction| SystemTree::new(gold, prediction)).collect(),
            later_runs: Default::default(),
            tree: OnceCell::new(),
            phrases: OnceCell::new(),
            children: OnceCell::new(),
            nonprojective: OnceCell::new(),
            pps: OnceCell::new(),
            ambiguous_pp_words: OnceCell::new(),
            multiword_tokens: OnceCell::new(),
        }
    }

    /// Joins a sentence with its entry in each of `systems`.
    pub fn of(gold: Sentence<'a>, systems: &[&'a Predictions]) -> Self {
        Self::new(gold, systems.iter().map(|system| system.get(gold.index())))
    }

    /// Joins a sentence with every run of two systems. A system's tree is that of its first run.
    pub(crate) fn of_runs(gold: Sentence<'a>, systems: [&[&'a Predictions]; 2]) -> Self {
        let first_runs = systems.map(|runs| runs.first().and_then(|run| run.get(gold.index())));
        let later_runs = systems.map(|runs| runs.iter().skip(1).map(|run| run.get(gold.index())).collect());
        Self { later_runs, ..Self::new(gold, first_runs) }
    }

    /// A system's prediction in each of its runs.
    pub(crate) fn runs(&self, system: usize) -> impl Iterator<Item = Option<&'a Prediction>> {
        let later_runs = self.later_runs.get(system).into_iter().flatten().copied();
        std::iter::once(self.prediction(system)).chain(later_runs)
    }

    /// Every sentence of a corpus with its predictions, in order.
    pub fn all(gold: &'a Corpus, systems: &[&'a Predictions]) -> impl Iterator<Item = Self> {
        gold.sentences().map(|sentence| Self::of(sentence, systems))
    }

    /// A system's prediction, whichever kind of tree it is.
    pub(crate) fn prediction(&self, system: usize) -> Option<&'a Prediction> {
        self.systems.get(system)?.prediction
    }

    /// A system's prediction, if it is a dependency tree.
    #[inline]
    pub(crate) fn dependency_prediction(&self, system: usize) -> Option<&'a DependencyPrediction> {
        self.prediction(system)?.dependencies()
    }

    /// The dependency trees of all systems that have one.
    pub(crate) fn dependency_predictions(&self) -> impl Iterator<Item = &'a DependencyPrediction> {
        self.systems.iter().filter_map(|system| system.prediction?.dependencies())
    }

    /// A system's prediction, if it is a phrase tree.
    pub(crate) fn phrase_prediction(&self, system: usize) -> Option<&'a PhrasePrediction> {
        self.prediction(system)?.phrases()
    }

    /// The gold dependency tree.
    pub(crate) fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| self.gold.tree())
    }

    /// The gold phrase tree, if there is one.
    pub fn phrases(&self) -> Option<&PhraseTree> {
        self.phrases.get_or_init(|| self.gold.phrases()).as_ref()
    }

    /// The head of a position in one layer. The root position has no head.
    #[inline]
    pub(crate) fn head(&self, layer: Layer, word: usize) -> Option<usize> {
        match layer {
            Layer::Gold if self.gold.words().contains(&word) => self.gold.head(word),
            Layer::Gold => None,
            Layer::System(system) => self.dependency_prediction(system)?.tree.head(word),
        }
    }

    /// The label of a word in one layer, or [`BLANK`].
    pub(crate) fn label(&self, layer: Layer, word: usize) -> &'a str {
        match layer {
            Layer::Gold => self.gold.label(word),
            Layer::System(system) => {
                self.dependency_prediction(system).map_or(BLANK, |prediction| prediction.tree.label(word))
            }
        }
    }

    /// The dependents of a position in one layer, from left to right.
    pub(crate) fn children(&self, layer: Layer, head: usize) -> &[usize] {
        let children = match layer {
            Layer::Gold => self.children.get_or_init(|| self.tree().children()),
            Layer::System(system) => {
                let Some(prediction) = self.dependency_prediction(system) else { return &[] };
                self.systems[system].children.get_or_init(|| prediction.tree.children())
            }
        };
        children.of(head)
    }

    /// The dependents of the non-projective arcs in one layer, in order.
    pub(crate) fn nonprojective(&self, layer: Layer) -> &[usize] {
        match layer {
            Layer::Gold => self.nonprojective.get_or_init(|| nonprojective_arcs(self.tree())),
            Layer::System(system) => {
                self.dependency_prediction(system).map_or(&[], |prediction| &prediction.nonprojective)
            }
        }
    }

    /// Whether the arc to a word is non-projective in one layer.
    pub(crate) fn is_nonprojective(&self, layer: Layer, word: usize) -> bool {
        self.nonprojective(layer).binary_search(&word).is_ok()
    }

    /// The gold PPs, in order of [`Pp::word`].
    pub(crate) fn pps(&self) -> &[Pp] {
        self.pps.get_or_init(|| pps(self.gold, self.tree(), None))
    }

    /// Whether a word heads a PP that could attach to several words.
    ///
    /// The gold tree decides. If there is none, the tree of the first system does.
    pub(crate) fn is_ambiguous_pp(&self, word: usize) -> bool {
        let words = self.ambiguous_pp_words.get_or_init(|| {
            let tree = match self.dependency_prediction(0) {
                Some(prediction) if !self.gold.is_parsed() => &prediction.tree,
                _ => self.tree(),
            };
            ambiguous_pps(self.gold, tree, None).iter().map(|pp| pp.word).collect()
        });
        words.binary_search(&word).is_ok()
    }

    /// The multiword token that a word belongs to, if any.
    pub(crate) fn multiword_token(&self, word: usize) -> Option<&Token<'a>> {
        let tokens = self.multiword_tokens.get_or_init(|| self.gold.tokens().filter(|token| token.multiword).collect());
        let first = tokens.partition_point(|token| *token.words.end() < word);
        tokens.get(first).filter(|token| token.words.contains(&word))
    }

    /// A word's gold UPOS, or its XPOS if it has no UPOS.
    pub(crate) fn tag(&self, word: usize) -> &'a str {
        self.gold.corpus().symbols().text(self.tag_symbol(word))
    }

    /// The symbol of a word's [tag](Self::tag).
    #[inline]
    pub(crate) fn tag_symbol(&self, word: usize) -> Symbol {
        match self.gold.symbols(Column::Upos)[word - 1] {
            Symbol::BLANK => self.gold.symbols(Column::Xpos)[word - 1],
            upos => upos,
        }
    }
}
