//! The path of every request: check it, encode and tag the words, run the decoder, and add confidences.

mod arc_model;
pub(crate) mod calibration;
pub(crate) mod confidence;
pub(crate) mod explainer;
mod fallback;

use std::sync::Arc;

use self::confidence::Confidence;
use self::fallback::Fallback;
use super::api::request_checks::{dependency_constraints, phrase_constraints};
use super::api::words::{Glossary, Words, columns_of, tag_from};
use super::api::{
    DecodePhrases, Decoded, Decoder, Encoding, Link, Parse, ParseError, ParserKind, PhraseTask, Request, ScorerKind,
    Settings, Step, TagSource, Task, Trace, Untraced, Workspace, leaf_tag,
};
use super::dependency::learnable_tree;
use super::dependency::pipeline::Pipeline;
use super::frontend::{Frontend, describe_leaves};
use super::phrase;
use crate::model::{Model, ModelError};
use crate::neural::batches;
use crate::syntax::{Analysis, BLANK, PhraseTree, Sentence, Tag, Tree, TreeKind};

/// The network reads about this many words before they are decoded. Their encodings take about 4 KB for each word.
const BATCH_WORDS: usize = 3000;

/// A decoder with everything that it needs from a model. It can be shared between threads.
pub struct Parser {
    kind: ParserKind,
    frontend: Frontend,
    backend: Backend,
    fallback: Option<Box<Fallback>>,
}

/// What turns a tagged sentence into a tree.
enum Backend {
    Dependency { pipeline: Pipeline, confidence: Option<Confidence> },
    Phrase(Box<dyn DecodePhrases>),
}

impl Parser {
    /// Loads the sections that a decoder needs with its best scorer.
    pub fn load(model: &Model, decoder: &'static Decoder) -> Result<Self, ModelError> {
        Self::load_with(model, decoder, &Settings::default())
    }

    /// Loads a decoder with one of its scorers.
    pub fn load_kind(model: &Model, kind: ParserKind) -> Result<Self, ModelError> {
        Self::load_with(model, kind.decoder, &Settings { scorer: Some(kind.scorer), ..Settings::default() })
    }

    /// Loads a decoder with a scorer, a beam width, voters or other settings of the user's choosing.
    ///
    /// Unless the settings name a scorer, a sentence that is too long for the neural scorer gets the linear one.
    pub fn load_with(model: &Model, decoder: &'static Decoder, settings: &Settings) -> Result<Self, ModelError> {
        let kind = ParserKind::choose(model, decoder, settings.scorer);
        let backend = match decoder.tree_kind() {
            TreeKind::Dependency => {
                Backend::Dependency { pipeline: Pipeline::load(model, kind, settings)?, confidence: None }
            }
            TreeKind::Phrase => Backend::Phrase(phrase::load(model, decoder, settings)?),
        };
        let parser = Self { kind, frontend: Frontend::load(model, kind.scorer)?, backend, fallback: None };
        Ok(if settings.scorer.is_none() { parser.with_fallback(model, ParserKind::linear(decoder)) } else { parser })
    }

    /// Leaves the sentences that are too long for this parser to a linear one of the model's, if that takes longer ones.
    pub(crate) fn with_fallback(mut self, model: &Model, other: ParserKind) -> Self {
        let is_of_use = other.is_in(model) && other.max_words() > self.kind.max_words();
        self.fallback = is_of_use.then(|| Box::new(Fallback::new(model, other)));
        self
    }

    /// Makes a dependency parser give a confidence for each arc. Fails unless [`Confidence::is_in`] the model.
    pub fn with_confidence(mut self, model: &Model) -> Result<Self, ModelError> {
        if let Backend::Dependency { confidence, .. } = &mut self.backend {
            *confidence = Some(Confidence::of_parser(model, self.kind)?);
        }
        Ok(self)
    }

    /// The decoder that the parser runs.
    pub fn decoder(&self) -> &'static Decoder {
        self.kind.decoder
    }

    /// The source of the parser's scores.
    pub fn scorer(&self) -> ScorerKind {
        self.kind.scorer
    }

    /// The parser's decoder and scorer together.
    pub fn kind(&self) -> ParserKind {
        self.kind
    }

    /// The decoder and scorer for a sentence of this length. They differ from [`Parser::kind`] only past its limit.
    pub fn kind_for(&self, words: usize) -> ParserKind {
        self.fallback_for(words).map_or(self.kind, |fallback| fallback.kind)
    }

    fn fallback_for(&self, words: usize) -> Option<&Fallback> {
        if words > self.kind.max_words() { self.fallback.as_deref() } else { None }
    }

    /// The tags that a sentence is parsed with, when `requested` are asked for. Given tags that
    /// the model cannot use are replaced by predicted ones.
    pub fn tags_used(&self, sentence: Sentence<'_>, requested: TagSource) -> TagSource {
        self.frontend.tag_set.tags_used(self.decoder(), sentence, requested)
    }

    /// Answers a request.
    pub fn parse(&self, request: &Request<'_>, workspace: &mut Workspace) -> Result<Parse, ParseError> {
        workspace.with(|words, workspace| self.run(request, self.encode(request), words, workspace, &mut Untraced))
    }

    /// Answers several requests, each as [`Parser::parse`] would. The neural scorer is much quicker this way.
    pub fn parse_batch(&self, requests: &[Request<'_>], workspace: &mut Workspace) -> Vec<Result<Parse, ParseError>> {
        let mut parses = Vec::with_capacity(requests.len());
        for batch in batches(requests, BATCH_WORDS, |request| request.sentence.len()) {
            for (request, encoding) in batch.iter().zip(self.frontend.encode(batch, self.kind.max_words())) {
                parses.push(
                    workspace.with(|words, workspace| self.run(request, encoding, words, workspace, &mut Untraced)),
                );
            }
        }
        parses
    }

    /// Answers a request, with every step that led to the answer.
    pub fn trace(&self, request: &Request<'_>) -> Result<(Parse, Vec<Step>), ParseError> {
        let mut words = Words::default();
        words.glossary = Glossary::remembering();
        let mut steps = Vec::new();
        let parse = self.run(request, self.encode(request), &mut words, &mut Workspace::default(), &mut steps)?;
        Ok((parse, steps))
    }

    /// What the network makes of one request, if the scorer is neural.
    fn encode(&self, request: &Request<'_>) -> Option<Encoding> {
        self.frontend.encode(std::slice::from_ref(request), self.kind.max_words()).pop().flatten()
    }

    fn run<T: Trace>(
        &self,
        request: &Request<'_>,
        encoding: Option<Encoding>,
        words: &mut Words,
        workspace: &mut Workspace,
        trace: &mut T,
    ) -> Result<Parse, ParseError> {
        if let Some(fallback) = self.fallback_for(request.sentence.len()) {
            return fallback.parser()?.run(request, None, words, workspace, trace);
        }
        self.kind.check_length(request.sentence.len())?;
        let Request { k, cancel, .. } = *request;
        match &self.backend {
            Backend::Dependency { pipeline, confidence } => {
                let constraints = dependency_constraints(self.decoder(), request)?;
                let tags = self.frontend.describe_encoded(request, encoding, words, workspace)?;
                let task = Task { words, k, constraints, cancel };
                let decoded = pipeline.run(&task, workspace, trace)?;
                self.check_fixed_heads(&decoded.best, constraints.fixed_heads)?;
                let confidence = match confidence {
                    Some(scorer) if words.count() <= confidence::MAX_WORDS => {
                        // The arc scorer learnt from trees with one root.
                        Some(scorer.of_tree(&task, &learnable_tree(&decoded.best, false), workspace)?)
                    }
                    _ => None,
                };
                let lemmas = self.frontend.lemmas(request, tags.as_deref())?;
                Ok(Parse { tags, lemmas, confidence, ..parse_of(decoded, Analysis::Dependency) })
            }
            Backend::Phrase(algorithm) => {
                let constraints = phrase_constraints(self.decoder(), request)?;
                let (mut tags, leaves) = describe_leaves(&self.frontend, request, words, workspace)?;
                let task = PhraseTask { words, leaves: &leaves, k, constraints, cancel };
                task.check_cancelled()?;
                let decoded = algorithm.decode(&task, workspace, trace.steps())?;
                if let Some(tags) = &mut tags {
                    take_tags_from_tree(tags, &decoded.best);
                }
                let lemmas = self.frontend.lemmas(request, tags.as_deref())?;
                Ok(Parse { tags, lemmas, ..parse_of(decoded, Analysis::Phrase) })
            }
        }
    }

    fn check_fixed_heads(&self, tree: &Tree, fixed_heads: &[Link]) -> Result<(), ParseError> {
        if fixed_heads.iter().all(|arc| tree.head(arc.dependent) == Some(arc.head)) {
            return Ok(());
        }
        Err(ParseError::Impossible(format!("{} can build no tree with these heads", self.decoder().name)))
    }
}

/// A parse of a decoder's trees, still without tags or confidences.
fn parse_of<T>(decoded: Decoded<T>, analysis: fn(T) -> Analysis) -> Parse {
    let next_best = decoded.next_best.into_iter().map(|(tree, margin)| (analysis(tree), margin)).collect();
    Parse { next_best, ..analysis(decoded.best).into() }
}

/// Replaces the tagger's tags where a grammar has overruled them.
fn take_tags_from_tree(tags: &mut [Arc<Tag>], tree: &PhraseTree) {
    for (tag, word) in tags.iter_mut().zip(tree.root.words()) {
        if leaf_tag(columns_of(tag)) != word.label {
            *tag = Arc::new(tag_from([BLANK, &word.label, BLANK]));
        }
    }
}
