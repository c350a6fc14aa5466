//! Runs the systems of a comparison on sentences.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use super::SystemComparison;
use crate::eval::Prediction;
use crate::explore::document::SentenceKey;
use crate::explore::system::{Overrides, ParseOptions, ParserCache, SystemId, SystemResult};
use crate::parsers::Parse;
use crate::parsers::phrase::grammar::{Grammar, Verdict};
use crate::syntax::{PhraseTree, Sentence};

/// Runs systems with the comparison's tags and settings. Each job makes its own runner, which keeps parsers loaded.
pub(crate) struct SystemRunner<'a> {
    comparison: &'a SystemComparison,
    parsers: ParserCache,
    cancel: Option<&'a AtomicBool>,
    wants_confidence: bool,
    may_parse: bool,
    /// Results that came in a batch, and have not been asked for yet.
    prefetched: HashMap<(SystemId, SentenceKey), SystemResult>,
    /// Each system's result, if the runner is for one sentence only. Such a system is not run again.
    known: Option<KnownResults>,
}

/// What some systems gave for one sentence.
pub(crate) type KnownResults = HashMap<SystemId, SystemResult>;

impl<'a> SystemRunner<'a> {
    pub(crate) fn new(comparison: &'a SystemComparison, cancel: Option<&'a AtomicBool>) -> Self {
        Self {
            comparison,
            parsers: ParserCache::default(),
            cancel,
            wants_confidence: false,
            may_parse: true,
            prefetched: HashMap::new(),
            known: None,
        }
    }

    /// A runner for the thread that reads keys. Its user must skip the systems that [`Self::may_run`] refuses.
    pub(crate) fn without_parsing(comparison: &'a SystemComparison) -> Self {
        Self { may_parse: false, ..Self::new(comparison, None) }
    }

    /// Asks for the confidence of each head too, from the systems that can give it.
    pub(crate) fn with_confidence(self) -> Self {
        Self { wants_confidence: true, ..self }
    }

    /// Makes this a runner for one sentence, for which some results are known. It adds those that it computes.
    pub(crate) fn knowing(self, known: KnownResults) -> Self {
        Self { known: Some(known), ..self }
    }

    /// The results that a runner for one sentence has been given or has computed.
    pub(crate) fn into_known(self) -> KnownResults {
        self.known.unwrap_or_default()
    }

    pub(crate) fn comparison(&self) -> &'a SystemComparison {
        self.comparison
    }

    /// Whether this runner may do slow work.
    pub(crate) fn may_parse(&self) -> bool {
        self.may_parse
    }

    /// Whether a system is fast enough for this runner.
    pub(crate) fn may_run(&self, id: SystemId) -> bool {
        let is_known = self.known.as_ref().is_some_and(|known| known.contains_key(&id));
        self.may_parse || is_known || self.comparison.system(id).is_precomputed()
    }

    /// Runs some systems on a batch, and keeps the results for [`Self::run`] in place of those of the last batch.
    pub(crate) fn prefetch(&mut self, ids: &[SystemId], batch: &[Sentence<'_>]) {
        self.prefetched.clear();
        for &id in ids {
            if self.comparison.system(id).is_precomputed() {
                continue;
            }
            for (sentence, result) in batch.iter().zip(self.run_batch(id, batch)) {
                self.prefetched.insert((id, self.comparison.document().sentence_key(sentence.index())), result);
            }
        }
    }

    /// Returns a system's result for each sentence of a batch.
    pub(crate) fn run_batch(&mut self, id: SystemId, batch: &[Sentence<'_>]) -> Vec<SystemResult> {
        let options = self.options(id);
        self.comparison.system(id).parse(batch, &options, &mut self.parsers)
    }

    /// Returns a system's result for one sentence.
    pub(crate) fn run(&mut self, id: SystemId, sentence: Sentence<'_>) -> SystemResult {
        let key = self.comparison.document().sentence_key(sentence.index());
        if let Some(result) = self.prefetched.remove(&(id, key)) {
            return result;
        }
        if let Some(result) = self.known.as_ref().and_then(|known| known.get(&id)) {
            return result.clone();
        }
        let options = self.options(id);
        let result = self.run_with(id, sentence, &options);
        if let Some(known) = &mut self.known {
            known.insert(id, result.clone());
        }
        result
    }

    /// Returns a decoder's `k` best trees among those that keep some overrides.
    pub(crate) fn parse_with_overrides(
        &mut self,
        id: SystemId,
        sentence: Sentence<'_>,
        overrides: &Overrides,
        k: usize,
    ) -> Result<Parse, String> {
        let options = ParseOptions { overrides, k, ..self.options(id) };
        self.run_with(id, sentence, &options)?.into_parse()
    }

    /// A system's phrase tree for a sentence, if it gives one.
    pub(crate) fn phrase_tree(&mut self, id: SystemId, sentence: Sentence<'_>) -> Option<PhraseTree> {
        self.run(id, sentence).ok()?.phrase_tree(sentence, self.comparison.system_name(id)).ok()
    }

    /// A system's dependency tree over the gold words, if it gives one.
    pub(crate) fn prediction(&mut self, id: SystemId, sentence: Sentence<'_>) -> Option<Prediction> {
        self.run(id, sentence).ok()?.prediction(sentence, self.comparison.convention)
    }

    /// Whether a hand-written grammar accepts a sentence, if a system on the screen uses such a grammar.
    pub(crate) fn grammar_verdict(&self, sentence: Sentence<'_>) -> Option<Verdict> {
        if !self.may_parse || !self.comparison.parsers().use_open_model() {
            return None;
        }
        Grammar::of(self.comparison.model())?.recognise(sentence, self.cancel).ok()
    }

    fn run_with(&mut self, id: SystemId, sentence: Sentence<'_>, options: &ParseOptions<'_>) -> SystemResult {
        let system = self.comparison.system(id);
        let result = system.parse(&[sentence], options, &mut self.parsers).pop();
        result.unwrap_or_else(|| Err(format!("{} lacks this sentence", system.name())))
    }

    fn options(&self, id: SystemId) -> ParseOptions<'a> {
        ParseOptions {
            tags: self.comparison.tags,
            settings: &self.comparison.settings,
            overrides: Overrides::NONE,
            k: 1,
            with_confidence: self.wants_confidence && self.comparison.gives_confidence(id),
            cancel: self.cancel,
        }
    }
}
