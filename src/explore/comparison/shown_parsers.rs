//! How the decoders on the screen are run: with which model, scorer and tags.

use std::sync::Arc;

use super::compared_systems::ComparedSystems;
use super::open_model::OpenModel;
use crate::explore::system::SystemId;
use crate::model::Model;
use crate::parsers::graph::CHU_LIU_EDMONDS;
use crate::parsers::{ParserKind, ScorerKind, Settings, TagSource, default_parser};
use crate::syntax::Sentence;

/// The decoders on the screen, with the open model and the user's settings.
#[derive(Clone, Copy)]
pub(crate) struct ShownParsers<'a> {
    pub(super) systems: ComparedSystems<'a>,
    pub(super) open_model: &'a OpenModel,
    pub(super) settings: &'a Settings,
    /// The tags that the user wants decoders to get.
    pub(super) tags: TagSource,
}

impl<'a> ShownParsers<'a> {
    /// Whether any tree on the screen comes from the open model.
    pub(crate) fn use_open_model(self) -> bool {
        self.systems.files.scores.is_none() && self.systems.shown_with_gold().any(SystemId::uses_model)
    }

    /// The model with which a system parses the sentence at `index`, or else the open model.
    pub(crate) fn model_for(self, id: SystemId, index: usize) -> &'a Arc<Model> {
        self.systems.get(id).model(index).unwrap_or(self.open_model.model())
    }

    /// Whether a decoder on the screen, or one of its voters, was trained on a sentence.
    pub(crate) fn were_trained_on(self, sentence: Sentence<'_>) -> bool {
        let has_seen = |kind: ParserKind| self.open_model.training().parser_was_trained_on(kind, sentence);
        let ids = self.systems.shown_with_gold().filter(|id| id.uses_model());
        self.use_open_model()
            && ids.filter_map(SystemId::underlying_parser).any(|kind| match &self.settings.voters {
                Some(voters) if kind.decoder.abilities.voter_trees => {
                    voters.iter().any(|&decoder| has_seen(ParserKind { decoder, ..kind }))
                }
                _ => has_seen(kind),
            })
    }

    /// The scorer that answers questions: the rightmost decoder's, or else the one with the model's best arc scores.
    pub(crate) fn scorer(self) -> ScorerKind {
        self.systems.active_decoder().and_then(SystemId::parser).unwrap_or_else(|| self.arc_parser()).scorer
    }

    /// The tags that the rightmost decoder gets for a sentence. With no decoder shown, those that the arc scorer gets.
    pub(crate) fn tags_for(self, sentence: Sentence<'_>) -> TagSource {
        let rightmost = self.systems.shown_with_gold().rfind(|id| id.underlying_parser().is_some());
        let id = rightmost.unwrap_or_else(|| SystemId::of_parser(self.arc_parser()));
        self.systems.get(id).tags_used(sentence, self.tags)
    }

    /// Whether the user has asked for predicted tags although the corpus has tags of its own.
    pub(crate) fn has_chosen_predicted_tags(self) -> bool {
        self.tags == TagSource::Predicted && self.open_model.corpus_has_tags()
    }

    /// The parser whose arc scores are used where no decoder is shown.
    fn arc_parser(self) -> ParserKind {
        let model = self.open_model.model();
        let best = default_parser(model, self.settings.scorer);
        ParserKind::choose(model, &CHU_LIU_EDMONDS, best.map(|kind| kind.scorer))
    }
}
