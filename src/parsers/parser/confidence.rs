//! The confidence of an arc: its marginal probability under the parser's own kind of arc scorer, after calibration.
//!
//! The linear scorer's temperature is fitted on the development set. The fact that a decoder chose an arc is evidence
//! too, so each decoder has its own [calibration](super::calibration). Marginals cost O(n³).

use super::arc_model::ArcModel;
use super::calibration::calibrated;
use crate::model::{Calibration, DevScore, Model, ModelError};
use crate::parsers::api::words::Words;
use crate::parsers::api::{
    Decoder, Link, NETWORK_SECTION, ParseError, ParserKind, Request, ScoreMatrix, ScorerKind, Task, Workspace,
};
use crate::parsers::dependency::lifting;
use crate::parsers::frontend::Frontend;
use crate::parsers::graph::{ARCS, CHU_LIU_EDMONDS, LIFTED_ARCS, marginals};
use crate::syntax::Tree;

/// The longest sentence that gets confidences.
pub(crate) const MAX_WORDS: usize = 1000;

/// The longest sentence that gets head preferences. They cannot be cancelled, so they must be quick.
const MAX_WORDS_FOR_PREFERENCES: usize = 150;

/// A model's arc scorer, set up to give confidences for one decoder's arcs.
pub(crate) struct Confidence {
    scorer: ArcModel,
    /// Whether marginals are taken over projective trees only.
    projective: bool,
    calibration: Calibration,
}

impl Confidence {
    /// Loads a scorer's model of arcs. The linear one is trained only for `eisner` and `chu-liu-edmonds`.
    pub(super) fn load(model: &Model, scorer: ScorerKind) -> Result<Self, ModelError> {
        let scorer = match scorer {
            ScorerKind::Linear if model.has(ARCS.name) => ArcModel::Linear(model.section(ARCS.name)?),
            ScorerKind::Linear => ArcModel::Linear(model.section(LIFTED_ARCS.name)?),
            ScorerKind::Neural => ArcModel::Neural,
        };
        Ok(Self { scorer, projective: false, calibration: Calibration::default() })
    }

    /// The arc scorer of a parser, calibrated for that parser's arcs.
    pub(super) fn of_parser(model: &Model, kind: ParserKind) -> Result<Self, ModelError> {
        let calibration = match kind.dev_score(model) {
            Some(&DevScore::Dependency { calibration: Some(calibration), .. }) => calibration,
            _ => Calibration::default(),
        };
        let projective = kind.decoder.is_projective() && !model.has(lifting::PART.name);
        Ok(Self { projective, calibration, ..Self::load(model, kind.scorer)? })
    }

    /// The arc scorer that a first-order graph decoder searches, over the trees that it can build.
    fn of_graph_parser(model: &Model, ParserKind { decoder, scorer }: ParserKind) -> Option<Self> {
        let section = own_scorer(decoder)?;
        let scorer = match scorer {
            ScorerKind::Linear => ArcModel::Linear(model.section(section).ok()?),
            ScorerKind::Neural => ArcModel::Neural,
        };
        Some(Self { scorer, projective: decoder.is_projective(), calibration: Calibration::default() })
    }

    /// Whether a model has arc scores of this kind.
    pub(crate) fn is_in(model: &Model, scorer: ScorerKind) -> bool {
        match scorer {
            ScorerKind::Linear => model.has(ARCS.name) || model.has(LIFTED_ARCS.name),
            ScorerKind::Neural => model.has(NETWORK_SECTION),
        }
    }

    /// The probability that each word's head is right, from word 1.
    pub(crate) fn of_tree(
        &self,
        task: &Task<'_>,
        tree: &Tree,
        workspace: &mut Workspace,
    ) -> Result<Vec<f32>, ParseError> {
        let marginals = self.marginals(task, &[], workspace)?;
        Ok(tree.arcs().map(|arc| calibrated(marginals[arc], self.calibration)).collect())
    }

    /// The sum of the scores of a tree's arcs.
    pub(super) fn total(&self, task: &Task<'_>, tree: &Tree) -> Result<f32, ParseError> {
        let arcs: Vec<Link> = tree.arcs().map(|(head, dependent)| Link { head, dependent }).collect();
        Ok(self.scorer.scores(task, &arcs, &mut Workspace::default())?.total(tree))
    }

    /// The marginal probability of every arc. The `unpruned` arcs are scored in full, whatever the pruner says.
    fn marginals(
        &self,
        task: &Task<'_>,
        unpruned: &[Link],
        workspace: &mut Workspace,
    ) -> Result<ScoreMatrix, ParseError> {
        let scores = self.scorer.scores(task, unpruned, workspace)?;
        if self.projective {
            Ok(marginals::of_projective_trees(scores, self.scorer.temperature()))
        } else {
            Ok(marginals::of_all_trees(scores, self.scorer.temperature()))
        }
    }
}

/// The model's probability for each of some heads of one word, scaled to add up to one.
/// `None` if the model has no arc scorer, or the words are not in the sentence.
pub fn head_preferences(model: &Model, request: &Request<'_>, dependent: usize, heads: &[usize]) -> Option<Vec<f32>> {
    let scorer = ParserKind::choose(model, &CHU_LIU_EDMONDS, None).scorer;
    head_preferences_with(model, scorer, request, dependent, heads)
}

/// Like [`head_preferences`], but from the named scorer instead of the model's best.
pub fn head_preferences_with(
    model: &Model,
    scorer: ScorerKind,
    request: &Request<'_>,
    dependent: usize,
    heads: &[usize],
) -> Option<Vec<f32>> {
    all_head_preferences(model, scorer, None, request, &[HeadChoice { dependent, heads: heads.to_vec() }])?.pop()
}

/// Whether a decoder's own scores give each arc a probability.
pub(crate) fn has_own_marginals(decoder: &Decoder) -> bool {
    own_scorer(decoder).is_some()
}

/// A word, and some heads that it could have.
pub(crate) struct HeadChoice {
    pub(crate) dependent: usize,
    pub(crate) heads: Vec<usize>,
}

/// Like [`head_preferences_with`], but for several words, for which the network reads the sentence only once.
///
/// If a `decoder` [`has_own_marginals`], those are used.
pub(crate) fn all_head_preferences(
    model: &Model,
    scorer: ScorerKind,
    decoder: Option<&'static Decoder>,
    request: &Request<'_>,
    choices: &[HeadChoice],
) -> Option<Vec<Vec<f32>>> {
    let length = request.sentence.len();
    let is_in_sentence = |choice: &HeadChoice| {
        (1..=length).contains(&choice.dependent) && choice.heads.iter().all(|&head| head <= length)
    };
    if length > MAX_WORDS_FOR_PREFERENCES || !choices.iter().all(is_in_sentence) {
        return None;
    }
    let confidence = match decoder {
        Some(decoder) if has_own_marginals(decoder) => {
            Confidence::of_graph_parser(model, ParserKind { decoder, scorer })?
        }
        _ => Confidence::load(model, scorer).ok()?,
    };
    let mut words = Words::default();
    let mut workspace = Workspace::default();
    Frontend::load(model, scorer).ok()?.describe(request, &mut words, &mut workspace).ok()?;
    choices.iter().map(|choice| preferences(&confidence, &words, choice, &mut workspace)).collect()
}

/// The section that holds a decoder's arc scorer, if it is a first-order graph decoder.
fn own_scorer(decoder: &Decoder) -> Option<&'static str> {
    decoder.parts.first().map(|part| part.name).filter(|name| [ARCS.name, LIFTED_ARCS.name].contains(name))
}

fn preferences(
    confidence: &Confidence,
    words: &Words,
    choice: &HeadChoice,
    workspace: &mut Workspace,
) -> Option<Vec<f32>> {
    let HeadChoice { dependent, ref heads } = *choice;
    let arcs: Vec<Link> = heads.iter().map(|&head| Link { head, dependent }).collect();
    let marginals = confidence.marginals(&Task::new(words), &arcs, workspace).ok()?;
    // The lower bound keeps the total above zero.
    let probability = |&head: &usize| marginals[(head, dependent)].max(1e-12);
    let total: f32 = heads.iter().map(probability).sum();
    Some(heads.iter().map(|head| probability(head) / total).collect())
}
