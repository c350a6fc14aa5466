//! The operations that change what the systems give: their models, their tags, their programs and their overrides.

use std::sync::Arc;

use super::Exploration;
use crate::explore::comparison::{KnownResults, SystemComparison};
use crate::explore::system::{HeldOut, OutsideSystems, Overrides, SystemId};
use crate::model::{Model, ModelError};
use crate::parsers::TagSource;

/// A handle on the systems of an [`Exploration`].
pub(crate) struct SystemControl<'a> {
    pub(super) exploration: &'a mut Exploration,
}

impl SystemControl<'_> {
    /// Shows a decoder that has been cross-validated on the corpus, or on an earlier version of it.
    pub(crate) fn show_held_out(self, held_out: HeldOut) {
        let mut comparison = self.exploration.comparison().clone();
        comparison.right = Some(held_out.id());
        comparison.tags = held_out.training_tags();
        comparison.add_held_out(&[Arc::new(held_out)]);
        self.switch_to(comparison);
    }

    /// Replaces the open model by one that was trained on this corpus, and shows one of its systems beside the corpus.
    pub(crate) fn use_trained_model(self, model: Model, system: SystemId) -> Result<(), ModelError> {
        let old = self.exploration.comparison();
        let mut comparison = SystemComparison::new(old.files().clone(), Arc::new(model))?;
        comparison.add_held_out(old.held_out());
        comparison.right = Some(system);
        // The tags of an unchecked sentence are only an earlier model's guesses.
        comparison.tags = TagSource::Predicted;
        self.exploration.inputs.forget_model_file();
        self.switch_to(comparison);
        Ok(())
    }

    /// Chooses the tags that decoders and outside parsers get.
    pub(crate) fn use_tags(self, tags: TagSource) {
        self.exploration.change_view(|comparison| comparison.tags = tags);
        if !self.exploration.outside_kinds.is_empty() {
            let outside = self.exploration.comparison().outside().clone();
            self.renew_outside(&outside, Some(tags));
        }
    }

    /// Fixes heads and tags in the selected sentence. `None` restores those that were fixed before.
    pub(crate) fn set_overrides(self, overrides: Option<Overrides>) {
        let Exploration { inputs, selected, .. } = self.exploration;
        let index = selected.analysis().index;
        inputs.comparison.set_overrides(index, overrides);
        selected.analyse(&inputs.comparison, index, KnownResults::new());
    }

    /// Forgets the outside parsers' answers and failures, and starts their programs anew.
    pub(crate) fn restart_outside(self) {
        let outside = self.exploration.comparison().outside().restarted();
        self.renew_outside(&outside, None);
    }

    /// Starts all work again if an outside parser has given another kind of tree than expected. Returns whether it did.
    pub(super) fn poll_outside(self) -> bool {
        let outside = self.exploration.comparison().outside();
        if outside.tree_kinds() == self.exploration.outside_kinds {
            return false;
        }
        let outside = outside.clone();
        self.renew_outside(&outside, None);
        true
    }

    /// Forgets what was computed from the outside parsers' trees, which may be other ones from now on.
    fn renew_outside(self, outside: &OutsideSystems, tags: Option<TagSource>) {
        let exploration = self.exploration;
        exploration.inputs.set_outside(outside, tags);
        exploration.outside_kinds = exploration.comparison().outside().tree_kinds();
        exploration.restart_at(Some(exploration.place()));
    }

    /// Switches to another comparison of the same corpus, and stays at the same place.
    fn switch_to(self, comparison: SystemComparison) {
        let place = self.exploration.place();
        self.exploration.file_control().replace_comparison(comparison, Some(place));
    }
}
