//! Which systems are compared, which files are runs of one system, and what they are called.

use crate::explore::document::Files;
use crate::explore::system::{OutsideSystems, System, SystemCatalog, SystemId};
use crate::syntax::TreeKind;

/// The systems that tables and queries are about: those on the screen, and then the other prediction files and
/// outside parsers that the user named.
///
/// Prediction files that share a name are runs of one system.
#[derive(Clone, Copy)]
pub(crate) struct ComparedSystems<'a> {
    pub(super) left: SystemId,
    pub(super) right: Option<SystemId>,
    pub(super) files: &'a Files,
    pub(super) outside: &'a OutsideSystems,
    pub(super) catalog: &'a SystemCatalog,
}

impl<'a> ComparedSystems<'a> {
    /// The system with an id, whether or not it is compared.
    pub(super) fn get(self, id: SystemId) -> &'a dyn System {
        self.catalog.get(id)
    }

    /// The one or two systems on the screen, from the left. Gold counts as one.
    pub(super) fn shown_with_gold(self) -> impl DoubleEndedIterator<Item = SystemId> + use<> {
        std::iter::once(self.left).chain(self.right)
    }

    /// The systems on the screen other than gold, from the left.
    pub(crate) fn shown(self) -> Vec<SystemId> {
        self.shown_with_gold().filter(|&id| id != SystemId::Gold).collect()
    }

    /// The system whose scores the screen shows: the rightmost other than gold.
    pub(crate) fn scored(self) -> Option<SystemId> {
        self.shown_with_gold().rfind(|&id| id != SystemId::Gold)
    }

    /// The rightmost system on the screen that is a decoder.
    pub(super) fn active_decoder(self) -> Option<SystemId> {
        self.shown_with_gold().rfind(|id| id.decoder().is_some())
    }

    /// The prediction files, and the outside parsers that the user named.
    pub(crate) fn named(self) -> impl Iterator<Item = SystemId> + use<> {
        (0..self.files.systems.len()).map(SystemId::File).chain(self.outside.named_ids())
    }

    /// All the systems, with those on the screen first. One run stands for a system that has several.
    pub(crate) fn ids(self) -> Vec<SystemId> {
        let mut systems = self.shown();
        systems.dedup();
        for id in self.named() {
            if !self.runs(id).iter().any(|run| systems.contains(run)) {
                systems.push(id);
            }
        }
        systems
    }

    /// The number of [`Self::ids`].
    pub(crate) fn len(self) -> usize {
        self.ids().len()
    }

    /// Whether there is nothing to compare with gold.
    pub(crate) fn is_empty(self) -> bool {
        self.ids().is_empty()
    }

    /// Those of [`Self::ids`] that can be scored on a kind of tree. Any system can be scored on dependencies.
    pub(crate) fn ids_for(self, kind: TreeKind) -> Vec<SystemId> {
        self.ids().into_iter().filter(|&id| kind == TreeKind::Dependency || self.get(id).gives(kind)).collect()
    }

    /// [`Self::ids`], followed by the systems' other runs.
    pub(crate) fn all_runs(self) -> Vec<SystemId> {
        let systems = self.ids();
        let other_runs = self.named().filter(|id| !systems.contains(id));
        systems.iter().copied().chain(other_runs).collect()
    }

    /// The runs of each of [`Self::ids_for`]. Two runs of one system that are shown side by side count as two systems.
    pub(crate) fn runs_by_system(self, kind: TreeKind) -> Vec<Vec<SystemId>> {
        let mut systems = self.ids_for(kind);
        // Looking at one system must not change which of them is the baseline.
        if let [shown] = self.shown()[..]
            && self.named().any(|id| id == shown)
        {
            systems.sort_by_key(|&id| self.named().position(|named| self.runs(id).contains(&named)));
        }
        let runs_of = |id: SystemId| {
            let runs = self.runs(id);
            let shown_runs = runs.iter().filter(|run| systems.contains(run)).count();
            if shown_runs > 1 { vec![id] } else { runs }
        };
        systems.iter().map(|&id| runs_of(id)).collect()
    }

    /// All runs of the system that `id` is a run of, in the order in which they were opened.
    fn runs(self, id: SystemId) -> Vec<SystemId> {
        match id {
            SystemId::File(index) => self.files.runs(index).into_iter().map(SystemId::File).collect(),
            _ => vec![id],
        }
    }

    /// The name that several runs of a system share, or the name of a single run.
    pub(crate) fn name_of_runs(self, runs: &[SystemId]) -> &'a str {
        match *runs {
            [SystemId::File(first), _, ..] => self.files.systems[first].system_name.as_deref().unwrap_or_default(),
            [id, ..] => self.get(id).name(),
            [] => "",
        }
    }

    /// The name of a system without its scorer, for a message about what its decoder can do.
    pub(crate) fn short_name(self, id: SystemId) -> &'a str {
        id.decoder().map_or_else(|| self.get(id).name(), |decoder| decoder.name)
    }
}
