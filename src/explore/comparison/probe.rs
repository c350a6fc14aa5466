//! Questions to the model behind the decoder on the screen: its scores for heads and tags, and its steps.

use super::SystemComparison;
use crate::explore::document::file_name;
use crate::explore::system::{Overrides, SystemId, load_parser};
use crate::model::Model;
use crate::parsers::graph::trace_scores;
use crate::parsers::{
    Explainer, HeadChoice, Parse, ParseError, ParserKind, Request, ScorerKind, Step, all_head_preferences,
    has_own_marginals,
};
use crate::syntax::{BLANK, Sentence, Tree};

/// Asks the rightmost decoder's model and scorer about one sentence, under the sentence's overrides.
pub(crate) struct ModelProbe<'a> {
    comparison: &'a SystemComparison,
    pub(crate) sentence: Sentence<'a>,
    pub(crate) model: &'a Model,
    pub(crate) scorer: ScorerKind,
    pub(crate) overrides: &'a Overrides,
}

impl<'a> ModelProbe<'a> {
    /// Prepares questions about the sentence at `index`. Fails, with the reason, if no model can answer them.
    pub(crate) fn new(comparison: &'a SystemComparison, index: usize) -> anyhow::Result<Self> {
        Ok(Self {
            comparison,
            sentence: comparison.parseable_sentence(index)?,
            model: questioned_model(comparison, index),
            scorer: comparison.parsers().scorer(),
            overrides: comparison.overrides(index),
        })
    }

    /// Turns the questions to the model and the scorer with which another system parses the sentence.
    pub(crate) fn with_model_of(self, id: SystemId) -> Self {
        let scorer = id.parser().map_or(self.scorer, |kind| kind.scorer);
        Self { model: self.comparison.parsers().model_for(id, self.sentence.index()), scorer, ..self }
    }

    /// A request for the sentence with the decoder's tags, but without the overrides.
    pub(crate) fn request(&self) -> Request<'a> {
        Request::new(self.sentence, self.comparison.parsers().tags_for(self.sentence))
    }

    /// The probability of each of some heads for a word, given that the head is one of them.
    ///
    /// These are the decoder's own marginals if it has any, and otherwise the arc scorer's.
    pub(crate) fn head_probabilities(&self, word: usize, heads: &[usize]) -> Option<Vec<f32>> {
        self.all_head_probabilities(&[HeadChoice { dependent: word, heads: heads.to_vec() }])?.pop()
    }

    /// The [`Self::head_probabilities`] for several words, from one pass over the sentence.
    pub(crate) fn all_head_probabilities(&self, choices: &[HeadChoice]) -> Option<Vec<Vec<f32>>> {
        self.overrides.with_request(self.request(), |request| {
            all_head_preferences(self.model, self.scorer, self.comparison.decoder(), &request, choices)
        })
    }

    /// Every universal tag that the tagger can give a word, best first, with its score or the network's probability.
    pub(crate) fn tag_scores(&self, word: usize) -> anyhow::Result<Vec<(String, f32)>> {
        let decision = self.overrides.with_request(self.request(), |request| self.explainer(request)?.tags(word))?;
        let mut candidates = decision.candidates;
        candidates.retain(|(tag, _)| tag != BLANK);
        anyhow::ensure!(!candidates.is_empty(), "{} was trained without universal tags", file_name(self.model.name()));
        Ok(candidates)
    }

    /// The sum of a tree's arc scores under the tags that `overrides` fixes, if the model has an arc scorer.
    pub(crate) fn arc_score(&self, tree: &Tree, overrides: &Overrides) -> Option<f32> {
        overrides.with_request(self.request(), |request| self.explainer(request).ok()?.arc_score(tree))
    }

    /// Prepares the scorer's explanations of tags and labels for a request.
    pub(crate) fn explainer<'r>(&'r self, request: Request<'r>) -> Result<Explainer<'r>, ParseError> {
        Explainer::with_scorer(self.model, self.scorer, request)
    }
}

/// Tells the user which model and scorer the numbers of [`ModelProbe::head_probabilities`] come from.
pub(crate) fn head_probability_note(comparison: &SystemComparison) -> String {
    let is_held_out = comparison.active_decoder_id().is_some_and(|id| !id.uses_model());
    let model = if is_held_out {
        "the held-out model"
    } else if comparison.open_model().name().is_empty() {
        "the model"
    } else {
        comparison.open_model().name()
    };

    let scorer = comparison.parsers().scorer().name();
    let source = format!("percentages: {model}'s {scorer} arc scorer");
    let Some(id) = comparison.active_decoder_id().or(comparison.systems().shown().pop()) else { return source };
    match id.underlying_parser().map(|kind| kind.decoder) {
        Some(decoder) if has_own_marginals(decoder) => {
            format!("percentages: {}'s own, from {model} ({scorer})", decoder.name)
        }
        Some(decoder) => format!("{source}, not {}", decoder.name),
        None => format!("percentages: {model} ({scorer}), not the file"),
    }
}

/// Runs a parser under the sentence's overrides, and records its steps.
///
/// The scores come from the open table of scores if there is one, and otherwise from the rightmost decoder's model.
pub(crate) fn trace(
    comparison: &SystemComparison,
    kind: ParserKind,
    request: Request<'_>,
) -> anyhow::Result<(Parse, Vec<Step>)> {
    if let Some(table) = &comparison.files().scores {
        return Ok(trace_scores(kind.decoder, table, request.cancel)?);
    }
    let index = request.sentence.index();
    let parser = load_parser(kind, questioned_model(comparison, index), &comparison.settings)?;
    Ok(comparison.overrides(index).with_request(request, |request| parser.trace(&request))?)
}

/// The model with which the rightmost decoder parses the sentence at `index`, or else the open model.
fn questioned_model(comparison: &SystemComparison, index: usize) -> &Model {
    match comparison.active_decoder_id() {
        Some(id) => comparison.parsers().model_for(id, index),
        None => comparison.model(),
    }
}
