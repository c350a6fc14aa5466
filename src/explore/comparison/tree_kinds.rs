//! Decides whether the screen, queries and tables use dependency trees or phrase trees.

use super::compared_systems::ComparedSystems;
use crate::explore::system::SystemId;
use crate::syntax::TreeKind;

/// The kinds of tree that suit the systems on the screen.
#[derive(Clone, Copy)]
pub(crate) struct TreeKinds<'a> {
    pub(super) systems: ComparedSystems<'a>,
    /// Whether the user has switched from the default kind of tree to the other kind.
    pub(super) shows_other_kind: bool,
}

impl TreeKinds<'_> {
    /// Whether any system on the screen gives phrase trees, so that there are two kinds of tree to choose from.
    pub(crate) fn has_phrases(self) -> bool {
        self.systems.shown_with_gold().any(|id| self.gives_phrases(id))
    }

    /// The kind of tree that suits the rightmost system, or gold if it is shown alone.
    pub(super) fn default_kind(self) -> TreeKind {
        let last = self.systems.scored().unwrap_or(SystemId::Gold);
        let shares_only_phrases_with_gold = self.gives_phrases(last) && self.gives_only_phrases(SystemId::Gold);
        if self.gives_only_phrases(last) || shares_only_phrases_with_gold {
            TreeKind::Phrase
        } else {
            TreeKind::Dependency
        }
    }

    /// The kind of tree that is shown.
    pub(crate) fn shown(self) -> TreeKind {
        match (self.default_kind(), self.shows_other_kind && self.has_phrases()) {
            (kind, false) => kind,
            (TreeKind::Phrase, true) => TreeKind::Dependency,
            (TreeKind::Dependency, true) => TreeKind::Phrase,
        }
    }

    /// Whether any dependency tree on the screen was converted from a phrase tree.
    pub(crate) fn shows_converted_trees(self) -> bool {
        self.shown() == TreeKind::Dependency && self.systems.shown_with_gold().any(|id| self.gives_only_phrases(id))
    }

    /// Whether queries search phrase trees.
    pub(crate) fn searches_phrases(self) -> bool {
        self.shown() == TreeKind::Phrase || self.gives_only_phrases(SystemId::Gold)
    }

    /// The kind of tree that tables are about.
    pub(crate) fn counted(self) -> TreeKind {
        if self.gives_phrases(SystemId::Gold) && self.searches_phrases() {
            TreeKind::Phrase
        } else {
            TreeKind::Dependency
        }
    }

    fn gives_phrases(self, id: SystemId) -> bool {
        self.systems.get(id).gives_phrases()
    }

    fn gives_only_phrases(self, id: SystemId) -> bool {
        self.systems.get(id).gives_only_phrases()
    }
}
