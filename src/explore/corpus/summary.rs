//! Each sentence's marks and the corpus's scores, which a background job computes from the first sentence on.
//!
//! The summary keeps the scores of each batch of sentences. So after an edit, only that batch is analysed again.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::eval::brackets::Overlap;
use crate::eval::{Counts, Mark};
use crate::explore::analysis::{SentenceAnalysis, analyse, prefetch};
use crate::explore::comparison::{SystemComparison, SystemRunner, batches};
use crate::explore::document::{Document, Revision};
use crate::explore::jobs::Reporter;
use crate::parsers::TrainingOverlap;
use crate::syntax::{Sentence, TreeKind};

/// How often the job sends the sentences that it has finished.
const REPORT_INTERVAL: Duration = Duration::from_millis(40);

/// The marks of one sentence.
#[derive(Clone, Debug, Default)]
pub struct SentenceSummary {
    /// Each mark with its slot, from the left.
    pub(crate) marks: Box<[(u32, Mark)]>,
    /// Whether one of the sentence's trees is missing.
    pub(crate) has_missing_tree: bool,
}

/// The marks and scores of the sentences that have been analysed so far.
#[derive(Clone, Debug)]
pub struct CorpusSummary {
    /// A summary of each sentence so far.
    pub sentences: Vec<SentenceSummary>,
    /// The scores of the rightmost prediction on those sentences.
    pub(crate) scores: CorpusScores,
    /// How many of those sentences a decoder on the screen was trained on.
    pub(crate) trained_on: TrainingOverlap,
    batches: Vec<BatchTotals>,
    /// The revision of the document that the summary is of, apart from the stale batches.
    revision: Revision,
    /// The positions in `batches` of those with a sentence that was edited after it was analysed.
    stale: BTreeSet<usize>,
}

/// The summary of some consecutive sentences.
pub(crate) struct BatchSummary {
    sentences: Vec<SentenceSummary>,
    totals: BatchTotals,
}

/// What a batch of sentences adds to the figures of the corpus.
#[derive(Clone, Debug)]
struct BatchTotals {
    indices: Range<usize>,
    scores: CorpusScores,
    trained_on: TrainingOverlap,
}

/// The sentences that a summary still needs.
pub(crate) struct SummaryTask {
    stale_batches: Vec<Range<usize>>,
    /// The index of the first sentence that has never been analysed.
    start: usize,
}

/// A system's scores on the kind of tree that is shown.
#[derive(Clone, Debug)]
pub(crate) enum CorpusScores {
    /// The counts behind the attachment scores.
    Dependency(Box<Counts>),
    /// The counts behind the PARSEVAL scores.
    Phrase {
        /// The labelled brackets.
        brackets: Overlap,
        /// The number of sentences that were scored.
        sentences: usize,
    },
}

impl SentenceSummary {
    /// The number of words or phrases that have a mark.
    pub fn count(&self, mark: Mark) -> usize {
        self.marks.iter().filter(|&&(_, other)| other == mark).count()
    }
}

impl CorpusScores {
    fn new(kind: TreeKind) -> Self {
        match kind {
            TreeKind::Dependency => Self::Dependency(Box::default()),
            TreeKind::Phrase => Self::Phrase { brackets: Overlap::default(), sentences: 0 },
        }
    }

    fn kind(&self) -> TreeKind {
        match self {
            Self::Dependency(_) => TreeKind::Dependency,
            Self::Phrase { .. } => TreeKind::Phrase,
        }
    }

    /// The number of sentences that were scored.
    pub(crate) fn scored_sentences(&self) -> usize {
        match self {
            Self::Dependency(counts) => counts.sentences.scored,
            Self::Phrase { sentences, .. } => *sentences,
        }
    }

    /// The counts behind the attachment scores, if dependency trees are scored.
    pub(crate) fn counts(&self) -> Option<&Counts> {
        match self {
            Self::Dependency(counts) => Some(counts),
            Self::Phrase { .. } => None,
        }
    }

    fn add_sentence(&mut self, analysis: &SentenceAnalysis) {
        match self {
            Self::Dependency(total) => {
                if let Some(counts) = analysis.counts() {
                    **total += counts;
                }
            }
            Self::Phrase { brackets, sentences } => {
                if let Some(overlap) = analysis.phrases().and_then(|phrases| phrases.overlap) {
                    *brackets += overlap;
                    *sentences += 1;
                }
            }
        }
    }

    fn add(&mut self, other: &Self) {
        match (self, other) {
            (Self::Dependency(total), Self::Dependency(counts)) => **total += counts.as_ref(),
            (Self::Phrase { brackets, sentences }, Self::Phrase { brackets: more, sentences: more_sentences }) => {
                *brackets += *more;
                *sentences += more_sentences;
            }
            // All the parts of a summary come from one comparison, and so have the same kind of tree.
            (Self::Dependency(_), Self::Phrase { .. }) | (Self::Phrase { .. }, Self::Dependency(_)) => {}
        }
    }
}

impl CorpusSummary {
    /// A summary of none of a document's sentences.
    pub(crate) fn new(kind: TreeKind, document: &Document) -> Self {
        Self {
            sentences: Vec::new(),
            scores: CorpusScores::new(kind),
            trained_on: TrainingOverlap::default(),
            batches: Vec::new(),
            revision: document.revision(),
            stale: BTreeSet::new(),
        }
    }

    /// The summary of the sentence at `index`, unless that has not been analysed since its last edit.
    pub(crate) fn current_sentence(&self, index: usize) -> Option<&SentenceSummary> {
        let is_stale = !self.stale.is_empty() && self.stale.contains(&self.batch_of(index));
        if is_stale { None } else { self.sentences.get(index) }
    }

    /// The work that brings the summary up to date with a document, which must have the same base revision as before.
    pub(crate) fn task(&mut self, document: &Document) -> SummaryTask {
        for index in document.edited_since(self.revision) {
            if index < self.sentences.len() {
                self.stale.insert(self.batch_of(index));
            }
        }
        self.revision = document.revision();
        let stale_batches = self.stale.iter().map(|&batch| self.batches[batch].indices.clone()).collect();
        SummaryTask { stale_batches, start: self.sentences.len() }
    }

    /// Adds the results of the latest task. Each batch follows the last one, or replaces a stale one.
    pub(crate) fn add(&mut self, batches: impl Iterator<Item = BatchSummary>) {
        let mut first_uncounted = self.batches.len();
        for BatchSummary { sentences, totals } in batches {
            let position = self.batch_of(totals.indices.start);
            if self.stale.remove(&position) {
                self.sentences.splice(totals.indices.clone(), sentences);
                self.batches[position] = totals;
                first_uncounted = 0;
            } else {
                self.sentences.extend(sentences);
                self.batches.push(totals);
            }
        }
        if first_uncounted == 0 {
            self.scores = CorpusScores::new(self.scores.kind());
            self.trained_on = TrainingOverlap::default();
        }
        for totals in &self.batches[first_uncounted..] {
            self.scores.add(&totals.scores);
            self.trained_on += totals.trained_on;
        }
    }

    /// The position of the batch that holds the sentence at `index`.
    fn batch_of(&self, index: usize) -> usize {
        self.batches.partition_point(|batch| batch.indices.end <= index)
    }
}

impl SummaryTask {
    /// Analyses the stale batches and then the rest of the corpus, and sends their summaries from time to time.
    pub(crate) fn run(self, comparison: &SystemComparison, reporter: &Reporter<Vec<BatchSummary>>) {
        let corpus = comparison.corpus();
        let sentences = |indices: Range<usize>| indices.filter_map(|index| corpus.get(index));
        let stale = self.stale_batches.into_iter().map(|indices| sentences(indices).collect());
        let new = batches(sentences(self.start..corpus.len()), comparison, &comparison.systems().shown());

        let mut runner = SystemRunner::new(comparison, Some(&reporter.cancelled));
        let mut unsent = Vec::new();
        let mut last_report = Instant::now();
        for batch in stale.chain(new) {
            let Some(summary) = summarise(&mut runner, &batch, reporter) else { return };
            unsent.push(summary);
            if last_report.elapsed() >= REPORT_INTERVAL {
                reporter.send(std::mem::take(&mut unsent));
                last_report = Instant::now();
            }
        }
        reporter.send(unsent);
    }
}

/// Analyses consecutive sentences. Returns `None` if the job is cancelled meanwhile.
fn summarise<T>(runner: &mut SystemRunner<'_>, batch: &[Sentence<'_>], reporter: &Reporter<T>) -> Option<BatchSummary> {
    let comparison = runner.comparison();
    let start = batch.first()?.index();
    let mut sentences = Vec::new();
    let mut scores = CorpusScores::new(comparison.tree_kinds().shown());
    let mut trained_on = TrainingOverlap::default();
    prefetch(runner, batch);
    for &sentence in batch {
        let analysis = analyse(runner, sentence.index());
        if reporter.is_cancelled() {
            return None;
        }
        sentences.push(SentenceSummary { marks: analysis.all_marks(), has_missing_tree: !analysis.errors.is_empty() });
        scores.add_sentence(&analysis);
        if comparison.parsers().were_trained_on(sentence) {
            trained_on += TrainingOverlap::of(std::iter::once(sentence));
        }
    }
    Some(BatchSummary { sentences, totals: BatchTotals { indices: start..start + batch.len(), scores, trained_on } })
}
