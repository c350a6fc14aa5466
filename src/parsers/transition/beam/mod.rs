//! Arc-standard with a beam. The two decoders share one model, and differ in whether they merge equivalent states.

mod items;
mod merge;
mod merge_steps;
mod root_arc;
mod search;
mod training;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::items::Beam;
use self::merge::Chart;
use super::features::{FeatureExtractor, reads_deep_dependents};
use super::oracles::GoldPath;
use super::scorer::FeatureScorer;
use super::systems::ArcStandard;
use super::{TransitionSchema, TransitionSystem};
use crate::learn::FeatureContext;
use crate::model::{ModelError, Section};
use crate::parsers::api::classifier::Classifier;
use crate::parsers::api::{
    Abilities, Algorithm, Decoded, Decoder, DecoderOption, Family, LoadContext, MAX_BEAM, ParseError, Part, Task,
    Trace, Workspace,
};
use crate::parsers::dependency::learnable_tree;

const PART: Part = Part::new("beam", training::train::<ArcStandard>, 20);

/// The registry entry for plain beam search.
pub static BEAM: Decoder = Decoder {
    options: &[DecoderOption::BEAM],
    max_words: 10_000,
    abilities: Abilities { k_best: true, forced_transitions: true, fixed_heads: true, ..Abilities::NONE },
    parts: &[PART],
    ..Decoder::new("beam", Family::Transition, "arc-standard, keeping several analyses alive", |context| {
        let (model, width) = BeamModel::load(context)?;
        Ok(Box::new(BeamParser { model, width }))
    })
};

/// The registry entry for beam search with dynamic programming.
pub static BEAM_MERGE: Decoder = Decoder {
    options: &[DecoderOption::BEAM],
    max_words: 10_000,
    abilities: Abilities { forced_transitions: true, fixed_heads: true, ..Abilities::NONE },
    parts: &[PART],
    ..Decoder::new("beam-merge", Family::Transition, "a beam that merges equivalent states", |context| {
        let (model, width) = BeamModel::load(context)?;
        let reads_deep_dependents = reads_deep_dependents(&model.classifier.templates);
        Ok(Box::new(MergingParser { model, options: merge::Options { width, reads_deep_dependents } }))
    })
};

/// Weights that were trained on whole transition sequences, and the width of the beam in training.
#[derive(Debug, Serialize, Deserialize)]
struct BeamModel {
    width: usize,
    classifier: Classifier<TransitionSchema>,
}

impl Section for BeamModel {
    const VERSION: u32 = 2;
    const OLDEST_COMPATIBLE_VERSION: u32 = 1;

    fn is_valid(&self) -> bool {
        (1..=MAX_BEAM).contains(&self.width)
    }
}

impl BeamModel {
    /// The model, and the width to search with.
    fn load(context: &LoadContext<'_>) -> Result<(Arc<Self>, usize), ModelError> {
        let model: Arc<Self> = context.section()?;
        let width = context.settings.beam.unwrap_or(model.width).clamp(1, MAX_BEAM);
        Ok((model, width))
    }
}

/// The test that tells a trace which hypotheses can still reach the gold tree. An untraced run needs none.
fn gold_path<T: Trace>(task: &Task<'_>) -> Option<GoldPath> {
    if !T::ON {
        return None;
    }
    Some(GoldPath::new(&learnable_tree(task.constraints.guide?.gold, true)))
}

struct BeamParser {
    model: Arc<BeamModel>,
    width: usize,
}

impl Algorithm for BeamParser {
    fn run<T: Trace>(&self, task: &Task<'_>, workspace: &mut Workspace, trace: &mut T) -> Result<Decoded, ParseError> {
        let Classifier { templates, weights } = &self.model.classifier;
        let (beam, context) = workspace.scratch::<(Beam, FeatureContext)>();
        let mut extractor = FeatureExtractor::new(templates, ArcStandard::FOCUS, task.words, context);
        search::search(task, self.width, beam, &mut FeatureScorer::new(&mut extractor, weights), trace)
    }
}

struct MergingParser {
    model: Arc<BeamModel>,
    options: merge::Options,
}

impl Algorithm for MergingParser {
    fn run<T: Trace>(&self, task: &Task<'_>, workspace: &mut Workspace, trace: &mut T) -> Result<Decoded, ParseError> {
        let Classifier { templates, weights } = &self.model.classifier;
        let (chart, context) = workspace.scratch::<(Chart, FeatureContext)>();
        let mut extractor = FeatureExtractor::new(templates, ArcStandard::FOCUS, task.words, context);
        Ok(merge::search(task, self.options, chart, &mut FeatureScorer::new(&mut extractor, weights), trace)?.into())
    }
}
