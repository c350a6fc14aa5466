//! Finds the heads of which a model is surest although gold has another. These are often errors in gold.

use anyhow::{Context, ensure};

use super::reports::has_gold_dependencies;
use crate::eval::Verdict;
use crate::explore::comparison::{SystemComparison, SystemRunner, batches};
use crate::explore::jobs::Progress;
use crate::explore::system::{DependencyOutput, SystemId};
use crate::syntax::Sentence;

/// The largest number of disagreements that are returned.
const MAX_DISAGREEMENTS: usize = 1000;

/// A word to which a model gives another head than gold does.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Disagreement {
    /// The index of the sentence.
    pub(crate) sentence: usize,
    /// The word, counting from 1.
    pub(crate) word: usize,
    /// The model's head for the word.
    pub(crate) head: Option<usize>,
    /// The model's label for the word.
    pub(crate) label: String,
    /// The model's probability that its head is right.
    pub(crate) confidence: f32,
}

/// Returns the rightmost system that gives confidences, and its most confident disagreements in descending order.
pub(crate) fn confident_disagreements(
    comparison: &SystemComparison,
    progress: Progress<'_>,
) -> anyhow::Result<(SystemId, Vec<Disagreement>)> {
    let source = comparison.system_with_confidence().context("no decoder on the screen gives confidences")?;
    ensure!(has_gold_dependencies(comparison), "the corpus has no trees to disagree with");

    let corpus = comparison.corpus();
    let treebank = comparison.document().treebank();
    let mut runner = SystemRunner::new(comparison, Some(progress.cancelled)).with_confidence();
    let mut found = Vec::new();
    for batch in batches(corpus, 0, &[source]) {
        for (&sentence, result) in batch.iter().zip(runner.run_batch(source, &batch)) {
            progress.step("weighing arcs", sentence.index(), corpus.len())?;
            if let Ok(output) = result.and_then(|output| output.dependencies(sentence, treebank, comparison.convention))
            {
                add_disagreements(sentence, &output, &mut found);
            }
        }
        if found.len() > 2 * MAX_DISAGREEMENTS {
            keep_most_confident(&mut found);
        }
    }
    keep_most_confident(&mut found);
    Ok((source, found))
}

fn add_disagreements(sentence: Sentence<'_>, output: &DependencyOutput, found: &mut Vec<Disagreement>) {
    let (Some(comparison), Some(confidences)) = (&output.comparison, &output.confidence) else { return };
    for (word, &confidence) in sentence.words().zip(confidences) {
        if comparison.verdict(word) == Verdict::WrongHead {
            found.push(Disagreement {
                sentence: sentence.index(),
                word,
                head: output.tree.head(word),
                label: output.tree.label(word).to_owned(),
                confidence,
            });
        }
    }
}

fn keep_most_confident(found: &mut Vec<Disagreement>) {
    found.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
    found.truncate(MAX_DISAGREEMENTS);
}
