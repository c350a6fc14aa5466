//! A decoder with the steps that finish its tree: repair, lower, label, and restore extra roots.

use std::sync::Arc;

use super::arc_labeller::ArcLabeller;
use super::lifting::{self, Lifter};
use super::repair::repair;
use super::roots;
use crate::model::{Model, ModelError};
use crate::parsers::api::{
    Decode, Decoded, Decoder, Family, Implementation, LoadContext, ParseError, ParserKind, ScorerKind, Settings, Step,
    Task, Trace, Untraced, Workspace,
};
use crate::syntax::{BLANK, ROOT, Tree};

/// A loaded dependency decoder, with its scorer's labeller.
pub(crate) struct Pipeline {
    /// The decoder's registry entry.
    pub(crate) decoder: &'static Decoder,
    algorithm: Box<dyn Decode>,
    labeller: ArcLabeller,
    /// Restores crossing arcs, for a projective decoder of a pseudo-projective model.
    lifter: Option<Arc<Lifter>>,
}

impl Pipeline {
    /// Loads a dependency decoder. Fails for a phrase decoder, or if the model lacks a section.
    pub(crate) fn load(model: &Model, kind: ParserKind, settings: &Settings) -> Result<Self, ModelError> {
        let ParserKind { decoder, scorer } = kind;
        decoder.check_is_in(model, scorer, settings)?;
        let Implementation::Dependency { load, projective, .. } = decoder.implementation else {
            return Err(decoder.wrong_kind(model));
        };
        let load = match decoder.neural_implementation() {
            Some(neural) if scorer == ScorerKind::Neural => neural.load,
            _ => load,
        };
        let lifts = projective && decoder.family != Family::Baseline && model.has(lifting::PART.name);
        Ok(Self {
            decoder,
            algorithm: load(&LoadContext { model, decoder, settings })?,
            labeller: ArcLabeller::load(model, scorer)?,
            lifter: if lifts { Some(model.section(lifting::PART.name)?) } else { None },
        })
    }

    /// Runs the decoder, and makes each of its trees complete and labelled.
    pub(crate) fn run<T: Trace>(
        &self,
        task: &Task<'_>,
        workspace: &mut Workspace,
        trace: &mut T,
    ) -> Result<Decoded, ParseError> {
        task.check_cancelled()?;
        let mut decoded = self.algorithm.decode(task, workspace, trace.steps())?;
        self.finish(&mut decoded.best, task, workspace, trace)?;
        for (tree, _) in &mut decoded.next_best {
            self.finish(tree, task, workspace, &mut Untraced)?;
        }
        Ok(decoded)
    }

    fn finish<T: Trace>(
        &self,
        tree: &mut Tree,
        task: &Task<'_>,
        workspace: &mut Workspace,
        trace: &mut T,
    ) -> Result<(), ParseError> {
        let fixed_heads = task.constraints.fixed_heads;
        // The user's own transitions may attach several words to ROOT, and those arcs stay.
        let is_users_tree = !task.constraints.transitions.is_empty() && tree.is_complete();
        let was_repaired = !is_users_tree && repair(tree, fixed_heads, trace);
        // Only an ensemble gives labels of its own, and a repair makes them out of date.
        if was_repaired || tree.words().any(|word| tree.label(word) == BLANK) {
            self.labeller.label(task.words, tree, workspace)?;
        }
        if let Some(lifter) = &self.lifter
            && !task.constraints.oracle_leads()
            && lifter.lower(task.words, tree, fixed_heads, workspace, trace)
        {
            self.labeller.label(task.words, tree, workspace)?;
        }
        match task.constraints.guide {
            Some(guide) if guide.leads => {
                copy_from_gold(tree, guide.gold, !task.constraints.transitions.is_empty(), trace);
            }
            _ => roots::split(tree, fixed_heads, trace),
        }
        for word in tree.words() {
            trace.record(|| Step::Label { word, label: tree.label(word).into() });
        }
        Ok(())
    }
}

/// Gives the oracle's tree what transitions do not build: gold's labels and gold's extra roots.
///
/// If the user made the first transitions, a wrong arc keeps the model's label, because gold's would not fit it.
fn copy_from_gold<T: Trace>(tree: &mut Tree, gold: &Tree, user_began: bool, trace: &mut T) {
    let has_extra_roots = !gold.is_single_rooted();
    for word in tree.words() {
        if !user_began || tree.head(word) == gold.head(word) {
            tree.set_label(word, gold.label(word));
        }
        // A gold tree's only root keeps any other head that the user's transitions gave it.
        if has_extra_roots && gold.head(word) == Some(ROOT) {
            roots::make_root(tree, word, trace);
        }
    }
}
