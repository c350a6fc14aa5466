//! Systems' predictions for the whole corpus, which tables, searches and sorting share.

use std::sync::Arc;

use rayon::prelude::*;

use super::prediction_cache::PredictionKey;
use super::{SystemComparison, SystemRunner, batches};
use crate::eval::brackets::BracketConvention;
use crate::eval::{Prediction, Predictions};
use crate::explore::jobs::Progress;
use crate::explore::system::{SystemId, SystemResult};
use crate::parsers::Settings;
use crate::syntax::{PhraseTree, Sentence, TreeKind};

/// Returns each system's trees of one kind for every sentence.
///
/// A system runs the first time that it is asked. After that it runs only on the sentences that have been edited.
pub(crate) fn corpus_predictions(
    comparison: &SystemComparison,
    systems: &[SystemId],
    kind: TreeKind,
    progress: Progress<'_>,
) -> anyhow::Result<Vec<Arc<Predictions>>> {
    let document = comparison.document();
    let mut all = Vec::new();
    for &system in systems {
        let key = PredictionKey {
            document: document.base_revision(),
            system,
            // The order in which a chart is filled changes only the steps, and not the tree.
            settings: Settings { fill_order: None, ..comparison.settings.clone() },
            tags: comparison.tags,
            kind,
        };
        let predictions = match comparison.predictions.get(&key, document.revision()) {
            Some((revision, cached)) if revision == document.revision() => cached,
            Some((revision, cached)) if !comparison.system(system).is_precomputed() => {
                let mut predictions = Arc::unwrap_or_clone(cached);
                let edited = document.edited_since(revision).filter_map(|index| document.sentence(index));
                predict(comparison, system, kind, edited, &mut predictions, progress)?;
                Arc::new(predictions)
            }
            _ => Arc::new(predict_corpus(comparison, system, kind, progress)?),
        };
        comparison.predictions.insert(key, document.revision(), &predictions);
        all.push(predictions);
    }
    Ok(all)
}

/// Borrows shared predictions in the form that `eval` and `query` take.
pub(crate) fn as_refs(predictions: &[Arc<Predictions>]) -> Vec<&Predictions> {
    predictions.iter().map(Arc::as_ref).collect()
}

/// Turns a system's result into a prediction to score. Returns `None` if the sentence is to be left out.
///
/// A tree that the system should have given and did not counts as wholly wrong.
pub(crate) fn scored_prediction(
    comparison: &SystemComparison,
    id: SystemId,
    sentence: Sentence<'_>,
    kind: TreeKind,
    result: &SystemResult,
) -> Option<Prediction> {
    let output = result.as_ref().ok();
    let is_scored = || scores_missing_tree(comparison, id, sentence.index());
    match kind {
        TreeKind::Dependency => match output.and_then(|output| output.prediction(sentence, comparison.convention)) {
            Some(prediction) => Some(prediction),
            None if is_scored() && !comparison.system(id).gives_only_phrases() => {
                Some(Prediction::missing(sentence, comparison.convention))
            }
            None => None,
        },
        TreeKind::Phrase => {
            let tree = match output.and_then(|output| output.phrase_tree(sentence, comparison.system_name(id)).ok()) {
                Some(tree) => tree,
                None if is_scored() => PhraseTree::default(),
                None => return None,
            };
            Some(Prediction::of_phrases(sentence, tree, BracketConvention::Standard))
        }
    }
}

fn predict_corpus(
    comparison: &SystemComparison,
    id: SystemId,
    kind: TreeKind,
    progress: Progress<'_>,
) -> anyhow::Result<Predictions> {
    let corpus = comparison.corpus();
    let name = comparison.system_name(id).to_owned();

    if comparison.system(id).is_precomputed() && kind == TreeKind::Dependency {
        // There is nothing to parse, and scoring is quick on all cores.
        let all: Vec<Sentence<'_>> = corpus.sentences().collect();
        let results = SystemRunner::new(comparison, Some(progress.cancelled)).run_batch(id, &all);
        let score = |(&sentence, result): (&Sentence<'_>, &SystemResult)| {
            let prediction = result.as_ref().ok().and_then(|output| output.prediction(sentence, comparison.convention));
            Some(prediction.unwrap_or_else(|| Prediction::missing(sentence, comparison.convention)))
        };
        let sentences = all.par_iter().zip(&results).map(score).collect();
        return Ok(Predictions { name, sentences });
    }

    let mut predictions = Predictions { name, sentences: vec![None; corpus.len()] };
    predict(comparison, id, kind, corpus.sentences(), &mut predictions, progress)?;
    Ok(predictions)
}

/// Runs a system on some sentences, and stores its trees for them in `predictions`.
fn predict<'a>(
    comparison: &SystemComparison,
    id: SystemId,
    kind: TreeKind,
    sentences: impl Iterator<Item = Sentence<'a>>,
    predictions: &mut Predictions,
    progress: Progress<'_>,
) -> anyhow::Result<()> {
    let activity = format!("parsing with {}", predictions.name);
    let mut runner = SystemRunner::new(comparison, Some(progress.cancelled));
    for batch in batches(sentences, comparison, &[id]) {
        for (&sentence, result) in batch.iter().zip(runner.run_batch(id, &batch)) {
            predictions.sentences[sentence.index()] = scored_prediction(comparison, id, sentence, kind, &result);
            progress.step(&activity, sentence.index(), predictions.sentences.len())?;
        }
    }
    Ok(())
}

/// Whether a system's missing tree for the sentence at `index` is scored as wrong. If not, the sentence is left out.
///
/// An outside parser that fails has given no result, so that is not scored.
pub(crate) fn scores_missing_tree(comparison: &SystemComparison, id: SystemId, index: usize) -> bool {
    id != SystemId::Gold && !id.is_outside() && comparison.system(id).check_sentence(index).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explore::document::Files;
    use crate::explore::jobs::Job;
    use crate::model::Model;
    use crate::parsers::ScorerKind;

    fn predictions(comparison: &SystemComparison, system: SystemId) -> Arc<Predictions> {
        let comparison = comparison.clone();
        let job = Job::start("parsing", move |progress| {
            corpus_predictions(&comparison, &[system], TreeKind::Dependency, progress)
        });
        job.wait().unwrap().remove(0)
    }

    #[test]
    fn predictions_are_kept_for_each_scorer_and_each_setting() {
        let model = Model::bundled().unwrap();
        let files = Files::typed("Owls hunt at night.", None, &model).unwrap();
        let mut comparison = SystemComparison::new(files, Arc::new(model)).unwrap();

        let [linear, neural] =
            ScorerKind::ALL.map(|scorer| predictions(&comparison, SystemId::Decoder("eisner", scorer)));
        assert_eq!([&linear.name, &neural.name], ["eisner (linear)", "eisner (neural)"]);

        let beam = SystemId::Decoder("beam", ScorerKind::Linear);
        let wide = predictions(&comparison, beam);
        assert!(Arc::ptr_eq(&wide, &predictions(&comparison, beam)));
        comparison.settings.beam = Some(1);
        assert!(!Arc::ptr_eq(&wide, &predictions(&comparison, beam)));
    }
}
