//! Loads a phrase decoder from a model.

use crate::model::{Model, ModelError};
use crate::parsers::api::{DecodePhrases, Decoder, GRAMMAR_SECTION, Implementation, LoadContext, ScorerKind, Settings};

/// Makes a phrase decoder ready to run, on a trained model or on a written grammar.
pub(crate) fn load(
    model: &Model,
    decoder: &'static Decoder,
    settings: &Settings,
) -> Result<Box<dyn DecodePhrases>, ModelError> {
    decoder.check_is_in(model, settings.scorer.unwrap_or(ScorerKind::Linear), settings)?;
    let context = LoadContext { model, decoder, settings };
    match decoder.implementation {
        Implementation::Phrase { grammar_loader: Some(load), .. } if model.has(GRAMMAR_SECTION) => load(&context),
        Implementation::Phrase { load, .. } => load(&context),
        Implementation::Dependency { .. } => Err(decoder.wrong_kind(model)),
    }
}
