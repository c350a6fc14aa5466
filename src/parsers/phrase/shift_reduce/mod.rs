//! Shift-reduce parsing: words go onto a stack, and the subtrees on top are joined into phrases.
//!
//! A sentence of n words takes n shifts, n − 1 reductions and a few unary transitions, each chosen by a
//! linear classifier, so the time is linear. A beam of k costs k times as much.
//!
//! Sagae and Lavie (2005), "A Classifier-Based Parser with Linear Run-Time Complexity"; the beam
//! is that of Zhang and Clark (2009), "Transition-Based Parsing of the Chinese Treebank using a
//! Global Discriminative Model", padded as in Zhu et al. (2013), "Fast and Accurate Shift-Reduce
//! Constituent Parsing". Unlike theirs, a partial phrase has no label, and labels have a
//! classifier of their own.

mod beam;
mod derivation;
mod features;
mod manual_parse;
mod oracle;
mod steps;
mod system;
#[cfg(test)]
mod tests;
mod training;

use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use self::beam::Beam;
pub(crate) use self::derivation::oracle_derivation;
pub(crate) use self::features::PhraseSchema;
pub(crate) use self::manual_parse::{ManualPhraseParse, PhraseState};
use self::oracle::Oracle;
use self::steps::StepBuilder;
pub(crate) use self::system::PhraseTransition;
use self::system::{EMPTY, TreeReader};
use crate::model::{ModelError, Packed, Section};
use crate::parsers::api::classifier::Classifier;
use crate::parsers::api::steps::shift_reduce::TransitionKind;
use crate::parsers::api::{
    Abilities, DecodePhrases, DecodedPhrases, Decoder, DecoderOption, Family, LoadContext, MAX_BEAM, ParseError, Part,
    PhraseAlgorithm, PhraseConstraints, PhraseTask, Sharing, Trace, Workspace,
};

const GREEDY_PART: Part =
    Part::for_phrases("shift-reduce", |training, name| Ok(Packed::new(&training::train(training, name, None)?)?), 4);

const BEAM_PART: Part = Part {
    stand_in: Some((&GREEDY_PART, Sharing::WhenCompact)),
    ..Part::for_phrases(
        "shift-reduce-beam",
        |training, name| Ok(Packed::new(&training::train(training, name, Some(training.options.beam))?)?),
        30,
    )
};

/// The greedy parser's registry entry.
pub static SHIFT_REDUCE: Decoder = Decoder {
    options: &[DecoderOption::BEAM],
    max_words: 1000,
    abilities: Abilities { forced_transitions: true, oracle: true, ..Abilities::NONE },
    parts: &[GREEDY_PART],
    ..Decoder::for_phrases(
        "shift-reduce",
        Family::Transition,
        "shifts words onto a stack and reduces them to phrases",
        |context| load(context, Some(1)),
    )
};

/// The beam parser's registry entry.
pub static SHIFT_REDUCE_BEAM: Decoder = Decoder {
    options: &[DecoderOption::BEAM],
    max_words: 1000,
    abilities: Abilities { k_best: true, forced_transitions: true, oracle: true, ..Abilities::NONE },
    parts: &[BEAM_PART],
    ..Decoder::for_phrases(
        "shift-reduce-beam",
        Family::Transition,
        "shift-reduce, keeping several analyses alive",
        |context| load(context, None),
    )
};

fn load(context: &LoadContext<'_>, default_width: Option<usize>) -> Result<Box<dyn DecodePhrases>, ModelError> {
    let model: Arc<PhraseModel> = context.section()?;
    let width = context.settings.beam.or(default_width).unwrap_or(model.width);
    Ok(Box::new(ShiftReduce { model, width }))
}

/// The two classifiers, and the labels that they know.
#[derive(Debug, Serialize, Deserialize)]
struct PhraseModel {
    labels: Vec<CompactString>,
    /// The classifier that labels a new phrase.
    labeller: Classifier<PhraseSchema>,
    /// The classifier that scores each kind of transition.
    transitions: Classifier<PhraseSchema>,
    /// The width of the beam, unless the user gives another.
    width: usize,
    /// Scores are divided by this to give log-odds. A model that was trained on whole sequences has none.
    temperature: Option<f32>,
}

impl Section for PhraseModel {
    const VERSION: u32 = 2;
    const OLDEST_COMPATIBLE_VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        !self.labels.is_empty()
            && self.labeller.weights.classes() == self.labels.len()
            && self.transitions.weights.classes() == TransitionKind::CLASSES
            && self.temperature.is_none_or(|temperature| temperature.is_normal() && temperature > 0.0)
    }
}

struct ShiftReduce {
    model: Arc<PhraseModel>,
    width: usize,
}

impl PhraseAlgorithm for ShiftReduce {
    fn run<T: Trace>(
        &self,
        task: &PhraseTask<'_>,
        workspace: &mut Workspace,
        trace: &mut T,
    ) -> Result<DecodedPhrases, ParseError> {
        let PhraseModel { labeller, transitions, temperature, .. } = &*self.model;
        let PhraseConstraints { gold, oracle_leads, transitions: moves, .. } = task.constraints;
        let (beam, labels) = workspace.scratch::<(Beam, Vec<CompactString>)>();
        // The gold tree and the user's transitions can add labels that the model does not know.
        labels.clone_from(&self.model.labels);
        let oracle = match gold {
            Some(gold) if gold.len() == task.leaves.len() && (T::ON || oracle_leads) => {
                Some(Oracle::new(&gold.bare(), labels))
            }
            _ => None,
        };
        if oracle_leads && oracle.is_none() {
            return Err(ParseError::Impossible("the oracle needs a gold tree over the sentence's words".to_owned()));
        }
        let forced: Vec<PhraseTransition> =
            moves.iter().map(|named| PhraseTransition::from_named(named, labels)).collect();
        beam.extractor.start(task.words, task.leaves, labels);
        beam.restart_from(EMPTY);
        apply_forced(beam, &forced, labels)?;

        let width = self.width.clamp(1, MAX_BEAM);
        // A greedy parser compares only the extensions of one analysis, so it needs no normalisation.
        let temperature = if width > 1 { *temperature } else { None };
        let mut beams = Vec::new();
        while !beam.is_finished() {
            task.check_cancelled()?;
            if oracle_leads && let Some(oracle) = &oracle {
                beam.force(oracle.choice(beam.best(), beam.store()));
                continue;
            }
            beam.score_extensions(&transitions.templates, &transitions.weights, temperature);
            beam.advance(width, labeller);
            if T::ON && width > 1 {
                beams.push(beam.current.clone());
            }
        }
        let decoded = best_trees(beam, task, labels);
        if T::ON {
            let mut builder =
                StepBuilder { model: &self.model, leaves: task.leaves, labels, oracle: oracle.as_ref(), beam };
            builder.record(&beams, trace);
        }
        Ok(decoded)
    }
}

/// Applies the transitions that the user chose. Fails at the first that is illegal.
fn apply_forced(beam: &mut Beam, forced: &[PhraseTransition], labels: &[CompactString]) -> Result<(), ParseError> {
    for (number, &transition) in (1..).zip(forced) {
        if let Some(reason) = beam.store().why_illegal(beam.best(), transition.kind) {
            let named = transition.named(labels);
            return Err(ParseError::Impossible(format!("transition {number}, {named}, is not legal: {reason}")));
        }
        beam.force(transition);
    }
    Ok(())
}

/// The distinct trees on a finished beam. Sequences that differ only in their heads give the same tree.
fn best_trees(beam: &Beam, task: &PhraseTask<'_>, labels: &[CompactString]) -> DecodedPhrases {
    let reader = TreeReader { store: beam.store(), leaves: task.leaves, labels };
    let others =
        beam.current.clone().skip(1).map(|item| (reader.tree(item), beam.totals[beam.best()] - beam.totals[item]));
    DecodedPhrases::distinct(reader.tree(beam.best()), others, task.k)
}
