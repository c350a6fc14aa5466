//! Keeps parsers loaded from one sentence to the next.

use std::sync::Arc;

use super::{ParseOptions, SystemOutput, SystemResult};
use crate::model::{Model, ModelError};
use crate::parsers::{Confidence, Parse, ParseError, Parser, ParserKind, Request, Settings, Workspace};

/// The parsers that one job has loaded, and their scratch memory.
///
/// A parser keeps the settings with which it was first loaded, so use a new cache when those change.
#[derive(Default)]
pub(crate) struct ParserCache {
    loaded: Vec<LoadedParser>,
    workspace: Workspace,
}

struct LoadedParser {
    kind: ParserKind,
    model: Arc<Model>,
    /// An error is kept too, so that loading is not tried again for every sentence.
    parser: Result<Parser, String>,
}

impl ParserCache {
    /// Runs a parser on one sentence, after adding `options` to the request.
    pub(super) fn parse(
        &mut self,
        kind: ParserKind,
        model: &Arc<Model>,
        request: Request<'_>,
        options: &ParseOptions<'_>,
    ) -> SystemResult {
        let index = self.find_or_load(kind, model, options);
        let parser = self.loaded[index].parser.as_ref()?;
        let request = with_options(request, options);
        to_result(options.overrides.with_request(request, |request| parser.parse(&request, &mut self.workspace)))
    }

    /// Runs a parser on several sentences at once, which is quicker for the network than one after another.
    pub(super) fn parse_batch<'a>(
        &mut self,
        kind: ParserKind,
        model: &Arc<Model>,
        requests: impl Iterator<Item = Request<'a>>,
        options: &ParseOptions<'a>,
    ) -> Vec<SystemResult> {
        if !options.overrides.is_empty() {
            return requests.map(|request| self.parse(kind, model, request, options)).collect();
        }
        let index = self.find_or_load(kind, model, options);
        let requests: Vec<Request<'_>> = requests.map(|request| with_options(request, options)).collect();
        match &self.loaded[index].parser {
            Ok(parser) => parser.parse_batch(&requests, &mut self.workspace).into_iter().map(to_result).collect(),
            Err(error) => vec![Err(error.clone()); requests.len()],
        }
    }

    /// Returns the parser's index in `self.loaded`.
    fn find_or_load(&mut self, kind: ParserKind, model: &Arc<Model>, options: &ParseOptions<'_>) -> usize {
        let is_wanted = |loaded: &LoadedParser| loaded.kind == kind && Arc::ptr_eq(&loaded.model, model);
        if let Some(index) = self.loaded.iter().position(is_wanted) {
            return index;
        }
        let parser = load(kind, model, options).map_err(|error| error.to_string());
        self.loaded.push(LoadedParser { kind, model: Arc::clone(model), parser });
        self.loaded.len() - 1
    }
}

/// Loads a decoder with its scorer, and with the user's other settings.
pub(crate) fn load_parser(kind: ParserKind, model: &Model, settings: &Settings) -> Result<Parser, ModelError> {
    Parser::load_with(model, kind.decoder, &Settings { scorer: Some(kind.scorer), ..settings.clone() })
}

fn load(kind: ParserKind, model: &Model, options: &ParseOptions<'_>) -> Result<Parser, ModelError> {
    let parser = load_parser(kind, model, options.settings)?;
    if options.with_confidence && Confidence::is_in(model, kind.scorer) {
        parser.with_confidence(model)
    } else {
        Ok(parser)
    }
}

fn with_options<'a>(request: Request<'a>, options: &ParseOptions<'a>) -> Request<'a> {
    Request { k: options.k, cancel: options.cancel, ..request }
}

fn to_result(parse: Result<Parse, ParseError>) -> SystemResult {
    match parse {
        Ok(parse) => Ok(SystemOutput::Parse(Box::new(parse))),
        Err(error) => Err(error.to_string()),
    }
}
