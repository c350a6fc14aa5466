//! Which actions have to wait for the whole corpus, for its notes or for a search.

use super::notes;
use crate::tui::action::{Action, Motion};
use crate::tui::context::{Context, JobKind};

pub(crate) fn must_wait(action: Action, context: &Context) -> bool {
    if context.is_loading() && !works_on_first_part(action, context) {
        return true;
    }
    match action {
        Action::Bookmark(_) | Action::Annotate(_) | Action::Notes | Action::DeleteNote => notes::are_pending(context),
        Action::Export | Action::CountMatches | Action::Concordance => context.jobs.is_running(JobKind::Search),
        Action::Disagreements | Action::NotAnError => notes::are_pending(context),
        Action::Match(_) => context.matches().is_none() && !context.match_stack.is_empty(),
        Action::Quit | Action::PickCorpus | Action::Save | Action::DiscardEdits | Action::CompareWithSaved => {
            context.exploration.edits().is_saving()
        }
        // The editor is opened at a line of the file as it was saved.
        Action::OpenEditor => context.exploration.edits().is_busy(),
        _ => false,
    }
}

/// Whether an action gives the same result on the first part of a corpus as on the whole.
///
/// Only the actions listed here go ahead, so a new action waits until somebody has checked it.
fn works_on_first_part(action: Action, context: &Context) -> bool {
    use Action::*;
    match action {
        Sentence(Motion::Last) => false,
        Sentence(motion) => {
            let list = &context.sentence_list;
            motion.apply(context.sentence_index(), usize::MAX, list.page_size) < list.count(&context.exploration)
        }
        PickSource(_) => context.exploration.loading().is_some_and(|loading| !loading.has_systems()),
        // The open dialog decides whether its answer has to wait.
        Accept | Complete | Line(_) => true,
        Quit | Suspend | Redraw | Back | Help | Palette | Scroll { .. } => true,
        Word(_) | SelectHead | Details | EnhancedGraph | SentenceList | SwitchLayout | TogglePresentation => true,
        GoToWord | PickColumns | DismissWarning => true,
        Fold | FoldUnmarked | ToggleFunctionTags | SwitchTreeKind => true,
        GoTo | Search | PickCorpus | PickTags | SwitchScorer | Export | OpenEditor => true,
        Stepper | StepToLoss | Step(_) | Jump(_) | Play | Faster | Slower | FirstMistake | SwitchPolicy => true,
        ForceDecision | UndoForcedDecision | MyTurn | Transition(_) | Undo | Hint | Restart => true,
        ToggleWeights | ToggleFutureArcs => true,
        OverrideHead | OverrideTag | UndoOverride | DropOverrides | BestTrees | PpReadings | Why => true,
        Candidate(_) | TakeCandidate | TakeListedCandidate(_) | ListCandidates => true,
        _ => false,
    }
}
