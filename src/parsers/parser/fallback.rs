//! The parser for those sentences that are too long for a parser that was chosen by default.

use std::sync::OnceLock;

use super::Parser;
use crate::model::{Model, ModelError};
use crate::parsers::api::{ParseError, ParserKind};

/// A second parser, with the linear scorer. It is loaded only when a sentence needs it, because few files have such a sentence.
pub(super) struct Fallback {
    pub(super) kind: ParserKind,
    model: Model,
    parser: OnceLock<Result<Parser, ModelError>>,
}

impl Fallback {
    pub(super) fn new(model: &Model, kind: ParserKind) -> Self {
        Self { kind, model: model.clone(), parser: OnceLock::new() }
    }

    /// The loaded parser.
    pub(super) fn parser(&self) -> Result<&Parser, ParseError> {
        let loaded = self.parser.get_or_init(|| Parser::load_kind(&self.model, self.kind));
        loaded.as_ref().map_err(|error| error.clone().into())
    }
}
