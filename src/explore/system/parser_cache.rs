//! Keeps parsers loaded from one sentence to the next.

use std::sync::Arc;

use super::{ParseOptions, SystemOutput, SystemResult};
use crate::model::{Model, ModelError};
use crate::parsers::{Confidence, Decoder, Parser, Request, Workspace};

/// The parsers that one job has loaded, and their scratch memory.
///
/// A parser keeps the settings with which it was first loaded, so use a new cache when those change.
#[derive(Default)]
pub(crate) struct ParserCache {
    loaded: Vec<LoadedParser>,
    workspace: Workspace,
}

struct LoadedParser {
    decoder: &'static Decoder,
    model: Arc<Model>,
    /// An error is kept too, so that loading is not tried again for every sentence.
    parser: Result<Parser, String>,
}

impl ParserCache {
    /// Runs a decoder on one sentence, after adding `options` to the request.
    pub(super) fn parse(
        &mut self,
        decoder: &'static Decoder,
        model: &Arc<Model>,
        request: Request<'_>,
        options: &ParseOptions<'_>,
    ) -> SystemResult {
        let index = self.find_or_load(decoder, model, options);
        let parser = self.loaded[index].parser.as_ref()?;
        let request = Request { k: options.k, cancel: options.cancel, ..request };
        match options.overrides.with_request(request, |request| parser.parse(&request, &mut self.workspace)) {
            Ok(parse) => Ok(SystemOutput::Parse(Box::new(parse))),
            Err(error) => Err(error.to_string()),
        }
    }

    /// Returns the parser's index in `self.loaded`.
    fn find_or_load(&mut self, decoder: &'static Decoder, model: &Arc<Model>, options: &ParseOptions<'_>) -> usize {
        let is_wanted = |loaded: &LoadedParser| loaded.decoder == decoder && Arc::ptr_eq(&loaded.model, model);
        if let Some(index) = self.loaded.iter().position(is_wanted) {
            return index;
        }
        let parser = load(decoder, model, options).map_err(|error| error.to_string());
        self.loaded.push(LoadedParser { decoder, model: Arc::clone(model), parser });
        self.loaded.len() - 1
    }
}

fn load(decoder: &'static Decoder, model: &Model, options: &ParseOptions<'_>) -> Result<Parser, ModelError> {
    let parser = Parser::load_with(model, decoder, options.settings)?;
    if options.with_confidence && Confidence::is_in(model, parser.scorer()) {
        parser.with_confidence(model)
    } else {
        Ok(parser)
    }
}
