//! Scores the operations of the chart under one of the models.

use std::cell::LazyCell;

use super::category::{Annotation, SubcatFrame};
use super::events::{self, Event, THIRD_LEVEL};
use super::explanation::PhraseExplainer;
use super::parameters::Parameters;
use super::rules::Rules;
use super::state::{LexicalisedCategory, Modifier, PendingGap, State};
use crate::parsers::api::{Explanation, Leaf};
use crate::parsers::phrase::lexicalised::{DerivationStep, HeadModel, Item, Label, Operation, Side};
use crate::parsers::phrase::smoothing::ScoreCache;

/// Roughly the log probability of a comma. The prior counts it for each pending separator, because the inside
/// probability does not include the separator yet.
const SEPARATOR_PRIOR: f64 = -2.0;

/// A word of the sentence with one of its possible tags.
struct TagCandidate {
    state: State,
    /// The log of P(tag) P(word | tag).
    prior: f64,
}

impl TagCandidate {
    fn new(parameters: &Parameters, state: State) -> Self {
        let Event { history, outcome } = events::prior(state.nonterminal);
        let tag_probability = parameters.distribution(history).counts(THIRD_LEVEL).frequency(outcome);
        let word_event = events::word(&[], LexicalisedCategory::default(), state.nonterminal.head());
        Self { state, prior: tag_probability.ln() + parameters.score(word_event) }
    }
}

/// A model, applied to one sentence.
pub(crate) struct Scorer<'a> {
    parameters: &'a Parameters,
    rules: &'a Rules,
    leaves: &'a [Leaf],
    /// The possible tags of each word.
    tag_candidates: Vec<Vec<TagCandidate>>,
    cache: &'a ScoreCache,
}

impl<'a> Scorer<'a> {
    pub(crate) fn new(parameters: &'a Parameters, rules: &'a Rules, cache: &'a ScoreCache, leaves: &'a [Leaf]) -> Self {
        let candidates_of = |leaf: &Leaf| {
            let word = parameters.vocabulary.word(&leaf.form);
            let tags = parameters.vocabulary.possible_tags(leaf);
            tags.into_iter().map(|tag| TagCandidate::new(parameters, rules.word_state(tag, word))).collect()
        };
        let tag_candidates = leaves.iter().map(candidates_of).collect();
        Self { parameters, rules, leaves, tag_candidates, cache }
    }

    /// The log probability of an event.
    #[inline]
    fn score(&self, event: Event) -> f64 {
        self.cache.get_or_compute(event.key(), || self.parameters.score(event))
    }

    /// The log probability of all the events of a modifier.
    fn modifier_score(&self, side: Side, phrase: &State, modifier: Modifier<'_>) -> f64 {
        let mut score = 0.0;
        events::modifier(side, phrase, modifier, |event| score += self.score(event));
        score
    }

    /// Emits a phrase once for each frame that a side of it could have. In Model 1, emits the phrase as it is.
    fn emit_with_each_subcat(&self, side: Side, phrase: State, score: f64, emit: &mut impl FnMut(State, f64)) {
        let Some(event) = self.rules.subcat_event(side, &phrase) else {
            emit(phrase, score);
            return;
        };
        for frame in self.parameters.outcomes_after(event.history) {
            emit(State { subcat: SubcatFrame(frame), ..phrase }, score + self.score(Event { outcome: frame, ..event }));
        }
    }
}

impl HeadModel for Scorer<'_> {
    type State = State;

    fn word_states(&self, position: usize, mut emit: impl FnMut(State, f64)) {
        for candidate in &self.tag_candidates[position] {
            emit(candidate.state, 0.0);
        }
    }

    fn project(&self, child: &Item<State>, is_allowed: impl Fn(Label) -> bool, mut emit: impl FnMut(State, f64)) {
        let head_child = child.state.category();
        for parent in self.parameters.parents_of(head_child) {
            if !is_allowed(parent.label()) {
                continue;
            }
            let passes_gap_sideways = parent.has(Annotation::Gap) && !head_child.has(Annotation::Gap);
            let gaps: &[PendingGap] =
                if passes_gap_sideways { &[PendingGap::Left, PendingGap::Right] } else { &[PendingGap::None] };
            for &gap in gaps {
                let phrase = child.state.project(parent, gap, SubcatFrame::EMPTY);
                let gap_score = events::gap(&phrase).map_or(0.0, |event| self.score(event));
                let score = gap_score + self.score(events::head_child(&phrase));
                self.emit_with_each_subcat(Side::Right, phrase, score, &mut emit);
            }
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
        let phrase = &phrase.state;
        let history = events::modifier_history(side, phrase);
        let distribution = LazyCell::new(|| self.parameters.distribution(history));
        for (index, item) in modifiers.iter().enumerate() {
            if item.score < min_score {
                continue;
            }
            if let Some(state) = self.rules.after_separator(side, phrase, &item.state) {
                emit(index, state, 0.0);
                continue;
            }
            let modifier = Modifier::Constituent(&item.state);
            let category = Event { history, outcome: events::modifier_outcome(phrase, modifier) };
            let mut score =
                self.cache.get_or_compute(category.key(), || distribution.probability(category.outcome).ln());
            if !score.is_finite() || item.score + score < min_score {
                continue;
            }
            events::modifier_words(side, phrase, modifier, |event| score += self.score(event));
            if item.score + score >= min_score {
                emit(index, self.rules.after_modifier(side, phrase, modifier), score);
            }
        }
    }

    fn insert_trace(&self, side: Side, phrase: &Item<State>, mut emit: impl FnMut(State, f64)) {
        let phrase = &phrase.state;
        if phrase.has_gap_on(side) {
            let score = self.modifier_score(side, phrase, Modifier::Trace);
            emit(self.rules.after_modifier(side, phrase, Modifier::Trace), score);
        }
    }

    fn stop(&self, side: Side, phrase: &Item<State>, mut emit: impl FnMut(State, f64)) {
        let phrase = &phrase.state;
        // A side cannot stop while it still requires a complement or a gap.
        if phrase.subcat != SubcatFrame::EMPTY || phrase.has_gap_on(side) {
            return;
        }
        let score = self.modifier_score(side, phrase, Modifier::Stop);
        match side {
            Side::Right => {
                self.emit_with_each_subcat(Side::Left, phrase.open_left(SubcatFrame::EMPTY), score, &mut emit)
            }
            Side::Left => emit(State::complete(phrase.nonterminal, phrase.has_verb), score),
        }
    }

    fn top_score(&self, item: &Item<State>) -> f64 {
        let [category, word] = events::top(item.state.nonterminal);
        self.score(category) + self.score(word)
    }

    fn prior(&self, item: &Item<State>) -> f64 {
        let nonterminal = item.state.nonterminal;
        let candidates = &self.tag_candidates[item.head];
        let head = candidates.iter().find(|candidate| candidate.state.nonterminal.tag == nonterminal.tag);
        let head_prior = head.map_or(0.0, |candidate| candidate.prior);
        let category_prior = self.score(events::prior(nonterminal));
        head_prior + category_prior + SEPARATOR_PRIOR * item.state.separators.count() as f64
    }

    /// A modifier generates the pending separators, and the prior then no longer counts them.
    fn max_prior_gain(&self, phrase: &State) -> f64 {
        -SEPARATOR_PRIOR * phrase.separators.count() as f64
    }

    fn label(&self, state: &State) -> Label {
        state.category().label()
    }

    /// Hides the extra NP that training puts above a base NP. Its only steps are a projection and two STOPs.
    fn is_hidden(&self, steps: &[DerivationStep<State>]) -> bool {
        let [DerivationStep { operation: Operation::Project, from, to }, _, _] = steps else { return false };
        let child = from.state.category();
        let parent = to.state.category();
        child.has(Annotation::Base) && !parent.has(Annotation::Base) && child.label() == parent.label()
    }

    fn explanation(&self, steps: &[DerivationStep<State>], is_top: bool) -> Explanation {
        PhraseExplainer { parameters: self.parameters, rules: self.rules, leaves: self.leaves }.explain(steps, is_top)
    }
}
