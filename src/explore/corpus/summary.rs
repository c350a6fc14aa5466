//! Each sentence's marks and the corpus's scores, which a background job computes from the first sentence on.

use std::time::{Duration, Instant};

use crate::eval::brackets::Overlap;
use crate::eval::{Counts, Mark};
use crate::explore::analysis::{SentenceAnalysis, analyse, prefetch};
use crate::explore::comparison::{SystemComparison, SystemRunner, batches};
use crate::explore::jobs::Reporter;
use crate::parsers::TrainingOverlap;
use crate::syntax::TreeKind;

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
    /// A summary of no sentences.
    pub(crate) fn new(kind: TreeKind) -> Self {
        let scores = match kind {
            TreeKind::Dependency => CorpusScores::Dependency(Box::default()),
            TreeKind::Phrase => CorpusScores::Phrase { brackets: Overlap::default(), sentences: 0 },
        };
        Self { sentences: Vec::new(), scores, trained_on: TrainingOverlap::default() }
    }

    /// Analyses the sentences from index `start` on, and sends their summary in consecutive parts.
    pub(crate) fn compute(comparison: &SystemComparison, start: usize, reporter: &Reporter<Self>) {
        let kind = comparison.shown_kind();
        let mut runner = SystemRunner::new(comparison, Some(&reporter.cancelled));
        let mut part = Self::new(kind);
        let mut last_report = Instant::now();
        for batch in batches(comparison.corpus(), start, &comparison.shown_systems()) {
            prefetch(&mut runner, &batch);
            for sentence in batch {
                let analysis = analyse(&mut runner, sentence.index());
                if reporter.is_cancelled() {
                    return;
                }
                part.sentences.push(SentenceSummary {
                    marks: analysis.all_marks(),
                    has_missing_tree: !analysis.errors.is_empty(),
                });
                part.scores.add_sentence(&analysis);
                if comparison.is_seen_in_training(sentence) {
                    part.trained_on += TrainingOverlap::of(std::iter::once(sentence));
                }
            }
            if last_report.elapsed() >= REPORT_INTERVAL {
                reporter.send(std::mem::replace(&mut part, Self::new(kind)));
                last_report = Instant::now();
            }
        }
        reporter.send(part);
    }

    /// Appends the summary of the next sentences.
    pub(crate) fn extend(&mut self, part: Self) {
        self.sentences.extend(part.sentences);
        self.scores.add(&part.scores);
        self.trained_on += part.trained_on;
    }
}
