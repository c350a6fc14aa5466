//! Scores the operations of the chart with the local part of the model, whose conditions lie inside a phrase.

use std::cell::LazyCell;

use super::history::Condition::*;
use super::history::{History, NONE, ParameterClass, stop_outcome};
use super::model::MarkovGrammar;
use super::ratio_model::Distribution;
use crate::parsers::api::Leaf;
use crate::parsers::phrase::lexicalised::{HeadModel, Item, Label, Side, Word};
use crate::parsers::phrase::smoothing::{Context, Outcome, ScoreCache, context, extend_context};

/// What the model remembers of an item in the chart. A complete item has only a label and a head tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    label: Label,
    head_tag: Label,
    head_child: Label,
    /// The labels of the last two modifiers on the open side, the most recent first.
    previous: [Label; 2],
}

impl State {
    fn complete(label: Label, head_tag: Label) -> Self {
        Self { label, head_tag, head_child: NONE, previous: [NONE; 2] }
    }
}

/// One of the possible tags of a word.
struct TagCandidate {
    tag: Label,
    /// The log of P(word | tag).
    word_score: f64,
}

impl TagCandidate {
    fn new(grammar: &MarkovGrammar, tag: Label, word: Word) -> Self {
        let class = ParameterClass::ModifierWord;
        let history = History::EMPTY.with([(ModifierTag, tag)]);
        // The first level of the class is conditioned on the tag alone.
        let distribution = grammar.distribution(class, &class.levels()[..1], &history);
        Self { tag, word_score: distribution.product(word).ln() }
    }
}

/// The local part of the model, applied to one sentence.
pub(crate) struct LocalScorer<'a> {
    grammar: &'a MarkovGrammar,
    words: Vec<Word>,
    /// The possible tags of each word.
    tag_candidates: Vec<Vec<TagCandidate>>,
    cache: &'a ScoreCache,
}

impl<'a> LocalScorer<'a> {
    pub(crate) fn new(grammar: &'a MarkovGrammar, cache: &'a ScoreCache, leaves: &[Leaf]) -> Self {
        let words = grammar.vocabulary.words_of(leaves);
        let mut tag_candidates = Vec::with_capacity(leaves.len());
        for (leaf, &word) in leaves.iter().zip(&words) {
            let tags = grammar.vocabulary.possible_tags(leaf);
            tag_candidates.push(tags.into_iter().map(|tag| TagCandidate::new(grammar, tag, word)).collect());
        }
        Self { grammar, words, tag_candidates, cache }
    }

    /// The history of a phrase's next modifier on one side.
    fn modifier_history(&self, side: Side, phrase: &Item<State>) -> History {
        let state = &phrase.state;
        History::EMPTY.with([
            (Category, state.label),
            (HeadTag, state.head_tag),
            (HeadWord, self.words[phrase.head]),
            (HeadChild, state.head_child),
            (Direction, side as u32),
            (Previous1, state.previous[0]),
            (Previous2, state.previous[1]),
        ])
    }

    /// The distribution of a class at its local levels.
    fn distribution(&self, class: ParameterClass, history: &History) -> Distribution<'a> {
        self.grammar.distribution(class, class.local_levels(), history)
    }

    /// The log of an outcome's product of local ratios. `history` is called only if the score is not in the cache.
    /// `conditions` must be a hash of the value of every condition of the class's local levels.
    #[inline]
    fn score(
        &self,
        class: ParameterClass,
        conditions: Context,
        history: impl FnOnce() -> History,
        outcome: Outcome,
    ) -> f64 {
        let compute = || self.distribution(class, &history()).product(outcome).ln();
        self.cache.get_or_compute(cache_key(class, conditions, outcome), compute)
    }

    /// The score of a modifier's label, or of STOP.
    fn label_score(&self, history: &History, outcome: Outcome) -> f64 {
        self.score(ParameterClass::Modifier, label_conditions(history), || *history, outcome)
    }

    /// The score of a modifier's head tag. It is 0 for a word, whose label is its tag already.
    fn tag_score(&self, history: &History, modifier: &Item<State>) -> f64 {
        let State { label, head_tag: tag, .. } = modifier.state;
        if label == tag {
            return 0.0;
        }
        let conditions = extend_context(head_conditions(history), &[label]);
        self.score(ParameterClass::ModifierTag, conditions, || history.with([(ModifierLabel, label)]), tag)
    }

    /// The score of a modifier's head word.
    fn word_score(&self, history: &History, modifier: &Item<State>) -> f64 {
        let State { label, head_tag: tag, .. } = modifier.state;
        let conditions = extend_context(head_conditions(history), &[history.get(Previous1), label, tag]);
        let with_modifier = || history.with([(ModifierLabel, label), (ModifierTag, tag)]);
        self.score(ParameterClass::ModifierWord, conditions, with_modifier, self.words[modifier.head])
    }
}

/// A hash of the conditions that a modifier's label, head tag and head word all have.
#[inline]
fn head_conditions(history: &History) -> Context {
    context(&[history.get(Category), history.get(HeadTag), history.get(HeadWord), history.get(Direction)])
}

/// A hash of the local conditions of a modifier's label.
#[inline]
fn label_conditions(history: &History) -> Context {
    extend_context(head_conditions(history), &[history.get(HeadChild), history.get(Previous1), history.get(Previous2)])
}

/// A hash of an event.
#[inline]
fn cache_key(class: ParameterClass, conditions: Context, outcome: Outcome) -> Context {
    extend_context(conditions, &[class as u32, outcome])
}

impl HeadModel for LocalScorer<'_> {
    type State = State;

    fn word_states(&self, position: usize, mut emit: impl FnMut(State, f64)) {
        for candidate in &self.tag_candidates[position] {
            emit(State::complete(candidate.tag, candidate.tag), 0.0);
        }
    }

    fn project(&self, child: &Item<State>, is_allowed: impl Fn(Label) -> bool, mut emit: impl FnMut(State, f64)) {
        let State { label: head_child, head_tag, .. } = child.state;
        let head_word = self.words[child.head];
        for label in self.grammar.projections.parents(head_child) {
            if !is_allowed(label) {
                continue;
            }
            let history = || History::EMPTY.with([(Category, label), (HeadTag, head_tag), (HeadWord, head_word)]);
            let conditions = context(&[label, head_tag, head_word]);
            let score = self.score(ParameterClass::HeadChild, conditions, history, head_child);
            emit(State { label, head_tag, head_child, previous: [NONE; 2] }, score);
        }
    }

    fn attach(
        &self,
        side: Side,
        phrase: &Item<State>,
        modifiers: &[Item<State>],
        min_score: f64,
        mut emit: impl FnMut(usize, State, f64),
    ) {
        let history = self.modifier_history(side, phrase);
        let conditions = label_conditions(&history);
        let labels = LazyCell::new(|| self.distribution(ParameterClass::Modifier, &history));
        for (index, modifier) in modifiers.iter().enumerate() {
            let min_factor = min_score - modifier.score;
            if min_factor > 0.0 {
                continue;
            }
            let label = modifier.state.label;
            let key = cache_key(ParameterClass::Modifier, conditions, label);
            let mut factor = self.cache.get_or_compute(key, || labels.product(label).ln());
            if factor >= min_factor {
                factor += self.tag_score(&history, modifier);
            }
            if factor >= min_factor {
                factor += self.word_score(&history, modifier);
            }
            if factor >= min_factor {
                emit(index, State { previous: [label, phrase.state.previous[0]], ..phrase.state }, factor);
            }
        }
    }

    fn stop(&self, side: Side, phrase: &Item<State>, mut emit: impl FnMut(State, f64)) {
        let state = match side {
            Side::Right => State { previous: [NONE; 2], ..phrase.state },
            Side::Left => State::complete(phrase.state.label, phrase.state.head_tag),
        };
        let history = self.modifier_history(side, phrase);
        emit(state, self.label_score(&history, stop_outcome(&self.grammar.vocabulary)));
    }

    fn top_score(&self, item: &Item<State>) -> f64 {
        let history = &History::EMPTY;
        self.label_score(history, item.state.label) + self.tag_score(history, item) + self.word_score(history, item)
    }

    fn prior(&self, item: &Item<State>) -> f64 {
        let State { label, head_tag, .. } = item.state;
        let head = self.tag_candidates[item.head].iter().find(|candidate| candidate.tag == head_tag);
        let word_score = head.map_or(0.0, |candidate| candidate.word_score);
        let compute = || self.grammar.projections.prior(label, head_tag);
        word_score + self.cache.get_or_compute(context(&[label, head_tag]), compute)
    }

    /// The prior depends only on the label and the head, which a modifier does not change.
    fn max_prior_gain(&self, _phrase: &State) -> f64 {
        0.0
    }

    fn label(&self, state: &State) -> Label {
        state.label
    }
}
