//! The list of what a parser has done so far.

/// The transitions of a parse up to one step, or the arcs of a parser that has no transitions.
#[derive(Clone, Debug)]
pub(crate) struct History {
    /// What the entries are.
    pub(crate) heading: &'static str,
    /// The entries, oldest first.
    pub(crate) entries: Vec<HistoryEntry>,
    /// The step number of the first entry.
    pub(crate) first_number: usize,
    /// Whether the last entry is the step that is being shown.
    pub(crate) ends_in_current_step: bool,
}

/// One line of a [`History`].
#[derive(Clone, Debug, Default)]
pub(crate) struct HistoryEntry {
    pub(crate) name: String,
    /// The word that the transition moves, or the arc or phrase that it builds.
    pub(crate) effect: String,
    /// Whether the transition loses a part of the gold tree, or builds a wrong one.
    pub(crate) is_mistake: bool,
}

impl History {
    /// A list of transitions, of which the first has the step number `first_number`.
    pub(crate) fn of_transitions(entries: Vec<HistoryEntry>, first_number: usize, ends_in_current_step: bool) -> Self {
        Self { heading: "transitions", entries, first_number, ends_in_current_step }
    }

    /// A student's transitions. Until the parse is over, a question mark stands for the next one.
    pub(crate) fn of_student(mut entries: Vec<HistoryEntry>, first_number: usize, is_over: bool) -> Self {
        if !is_over {
            entries.push(HistoryEntry { name: "?".to_owned(), ..HistoryEntry::default() });
        }
        Self::of_transitions(entries, first_number, !is_over)
    }
}
