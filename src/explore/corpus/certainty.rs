//! How certain a parser is of each sentence, for uncertainty sampling (Lewis and Gale 1994).
//!
//! A sentence's certainty is the mean probability of the parser's heads, so its length does not count. Each sentence
//! is parsed once: the result is kept by its words and tags, and so outlives edits of the rest of the corpus.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use xxhash_rust::xxh3::Xxh3;

use crate::explore::comparison::{SystemComparison, SystemRunner, batches};
use crate::explore::jobs::Progress;
use crate::explore::system::SystemId;
use crate::model::Model;
use crate::parsers::TagSource;
use crate::syntax::{Column, Sentence};

/// How certain a parser is of one sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Certainty {
    /// The mean probability of the heads.
    pub(crate) mean: f32,
    /// The word whose head is the least probable.
    pub(crate) weakest_word: usize,
}

impl Certainty {
    fn of(probabilities: &[f32]) -> Option<Self> {
        let (weakest_word, _) = (1..).zip(probabilities).min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(Self { mean: probabilities.iter().sum::<f32>() / probabilities.len() as f32, weakest_word })
    }
}

/// The certainties that the latest parser has given. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct CertaintyCache {
    latest: Arc<Mutex<Option<Arc<ParserCertainties>>>>,
}

struct ParserCertainties {
    system: SystemId,
    /// The model for the first sentence, which tells one training from another.
    model: Arc<Model>,
    tags: TagSource,
    /// The certainty for each hash of a parser's input. It is `None` if there was no parse.
    by_input: Mutex<HashMap<u64, Option<Certainty>>>,
}

impl CertaintyCache {
    /// The certainty of each sentence of the corpus, by the rightmost system that gives probabilities.
    pub(crate) fn certainties(
        &self,
        comparison: &SystemComparison,
        progress: Progress<'_>,
    ) -> anyhow::Result<Vec<Option<Certainty>>> {
        let system = comparison.system_with_confidence().context("no decoder on the screen gives probabilities")?;
        let known = self.for_parser(system, comparison);
        let by_input = || known.by_input.lock().unwrap_or_else(PoisonError::into_inner);

        let corpus = comparison.corpus();
        let treebank = comparison.document().treebank();
        let hashes: Vec<u64> = corpus.sentences().map(|sentence| input_hash(sentence, comparison.tags)).collect();
        let mut runner = SystemRunner::new(comparison, Some(progress.cancelled)).with_confidence();
        for mut batch in batches(corpus.sentences(), comparison, &[system]) {
            batch.retain(|sentence| !by_input().contains_key(&hashes[sentence.index()]));
            if batch.is_empty() {
                continue;
            }
            for (&sentence, result) in batch.iter().zip(runner.run_batch(system, &batch)) {
                // This comes first, because a cancelled parse must not be kept as a failed one.
                progress.step("weighing arcs", sentence.index(), corpus.len())?;
                let output = result.and_then(|output| output.dependencies(sentence, treebank, comparison.convention));
                let certainty = output.ok().and_then(|output| Certainty::of(output.confidence.as_deref()?));
                by_input().insert(hashes[sentence.index()], certainty);
            }
        }
        let by_input = by_input();
        Ok(hashes.iter().map(|hash| by_input.get(hash).copied().flatten()).collect())
    }

    /// The certainties that are known for a parser. Those of any other parser are dropped.
    fn for_parser(&self, system: SystemId, comparison: &SystemComparison) -> Arc<ParserCertainties> {
        let model = comparison.parsers().model_for(system, 0);
        let tags = comparison.tags;
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|known| known.system != system || known.tags != tags || !Arc::ptr_eq(&known.model, model));
        let new = || Arc::new(ParserCertainties { system, model: Arc::clone(model), tags, by_input: Mutex::default() });
        Arc::clone(latest.get_or_insert_with(new))
    }
}

/// A hash of all that a parser sees of a sentence.
fn input_hash(sentence: Sentence<'_>, tags: TagSource) -> u64 {
    let columns: &[Column] = match tags {
        TagSource::Predicted => &[Column::Form],
        TagSource::Given => &[Column::Form, Column::Lemma, Column::Upos, Column::Xpos, Column::Feats],
    };
    let mut hasher = Xxh3::new();
    for word in sentence.words() {
        for &column in columns {
            hasher.update(sentence.field(column, word).as_bytes());
            hasher.update(b"\t");
        }
    }
    hasher.digest()
}
