//! Values that change whenever what is being compared changes. A component keeps one to notice that it is out of date.

use crate::explore::{Exploration, Revision, SentenceKey, SystemId};
use crate::parsers::TagSource;

/// Everything but the document that results are computed from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SystemsVersion {
    /// A number that changes when a model or a prediction file does, which the document's revision does not show.
    generation: usize,
    systems: Vec<SystemId>,
    tags: TagSource,
    shows_phrases: bool,
}

impl SystemsVersion {
    pub(crate) fn of(exploration: &Exploration) -> Self {
        let comparison = exploration.comparison();
        Self {
            generation: exploration.inputs().generation(),
            systems: comparison.systems().ids(),
            tags: comparison.tags,
            shows_phrases: comparison.shows_phrases(),
        }
    }
}

/// Everything that tables and the order of sentences are computed from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ComparisonVersion {
    document: Revision,
    systems: SystemsVersion,
}

impl ComparisonVersion {
    pub(crate) fn of(exploration: &Exploration) -> Self {
        Self { document: exploration.comparison().document().revision(), systems: SystemsVersion::of(exploration) }
    }

    /// A version that stays the same while sentences are edited in place. So a list keeps its order under the user's hands.
    pub(crate) fn without_edits(exploration: &Exploration) -> Self {
        Self { document: exploration.comparison().document().base_revision(), ..Self::of(exploration) }
    }
}

/// Everything that an answer about the selected sentence is computed from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SentenceVersion {
    sentence: SentenceKey,
    systems: SystemsVersion,
}

impl SentenceVersion {
    pub(crate) fn of(exploration: &Exploration) -> Self {
        let sentence = exploration.comparison().document().sentence_key(exploration.analysis().index);
        Self { sentence, systems: SystemsVersion::of(exploration) }
    }

    /// Whether the same sentence is still selected, in the same comparison.
    pub(crate) fn is_current(&self, exploration: &Exploration) -> bool {
        *self == Self::of(exploration)
    }
}
