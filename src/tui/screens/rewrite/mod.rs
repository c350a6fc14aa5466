//! The screen that shows what a rule would do to each of its matches, and takes yes, no or all.
//!
//! Each accepted match is edited at once, so nothing is lost if the screen closes early. Together they are one undo.

mod keys;
mod prompt;
mod review;
mod view;

use ratatui::layout::Rect;

use self::review::{Answer, Review, focus_of};
use crate::check::non_ud_value_notes;
use crate::draw::Role;
use crate::explore::{Document, Revision, discard};
use crate::query::rewrite::{Proposal, Rewrite, Rule};
use crate::syntax::edit::ChangeSet;
use crate::tui::action::Action;
use crate::tui::commands::saving;
use crate::tui::component::{Component, Hint, Input, Response, Screen, ScreenDefinition};
use crate::tui::context::{CloseReason, Context, Job, take_result};
use crate::tui::dialogs::TextPage;
use crate::tui::keymap::Scope;
use crate::tui::panes::{FigurePane, tree_page};
use crate::tui::widgets::{Painter, StyledText, usual_rows_below};

pub(crate) const DEFINITION: ScreenDefinition = ScreenDefinition { keys: &[keys::OPENING_KEYS, keys::KEYS], open };

fn open(action: Action, context: &mut Context) -> Response {
    if action != Action::Rewrite {
        return Response::Ignored;
    }
    saving::make_editable(Action::Rewrite, context).unwrap_or_else(|| prompt::open(context))
}

struct RewriteScreen {
    /// The rule, on one line.
    rule: String,
    /// The document in which the matches were found.
    original: Document,
    /// The changes that have been made to it.
    applied: ChangeSet,
    /// The revision of the document after those changes.
    revision: Revision,
    /// The state that is shown. There is none until the matches have been found.
    shown: Option<Review>,
    /// The states before each answer, the latest last.
    earlier: Vec<Review>,
    /// The job that finds the next state, and the answer that led to it.
    job: Option<Job<Review>>,
    pending_answer: Option<Answer>,
    /// Why the rule may have no match.
    doubt: Option<String>,
    pane: FigurePane,
}

impl RewriteScreen {
    fn start(rule: Rule, context: &mut Context) -> Self {
        context.pin_selection();
        let warnings = context.vocabulary.iter().flat_map(|vocabulary| vocabulary.warnings(rule.query()));
        Self {
            doubt: warnings.map(|warning| warning.message).next(),
            rule: rule.query().text().split_whitespace().collect::<Vec<&str>>().join(" "),
            original: context.comparison().document().clone(),
            applied: ChangeSet::default(),
            revision: context.comparison().document().revision(),
            shown: None,
            earlier: Vec::new(),
            job: Some(context.spawn("searching", move |comparison, progress| {
                let rewrite = Rewrite::new(rule, comparison.corpus(), Some(progress.cancelled))?;
                Ok(Review::start(rewrite, comparison.corpus(), progress)?)
            })),
            pending_answer: None,
            pane: FigurePane::default(),
        }
    }

    fn proposal(&self) -> Option<&Proposal> {
        self.shown.as_ref()?.proposal.as_ref()
    }

    fn is_current(&self, context: &Context) -> bool {
        self.revision == context.comparison().document().revision()
    }

    fn answer(&mut self, answer: Answer, context: &Context) {
        let Some(mut review) = self.shown.clone() else { return };
        self.pending_answer = Some(answer);
        let original = self.original.clone();
        self.job = Some(context.spawn("rewriting", move |_, progress| {
            review.record(answer);
            Ok(review.go_on(answer, original.corpus(), progress)?)
        }));
    }

    /// Edits the corpus, so that it is the original with these changes.
    fn apply(&mut self, changes: ChangeSet, context: &mut Context) -> anyhow::Result<()> {
        let difference = self.applied.inverse().then(&changes);
        if self.applied.is_empty() {
            context.exploration.editing().change(difference, &format!("the rewrite by {}", self.rule))?;
        } else if !difference.is_empty() {
            context.exploration.editing().amend(difference)?;
        }
        self.applied = changes;
        self.revision = context.comparison().document().revision();
        Ok(())
    }

    /// Shows a state, and returns the one that was shown before. If its changes cannot be made, the screen will close.
    fn show(&mut self, review: Review, context: &mut Context) -> Option<Review> {
        if let Err(error) = self.apply(review.changes.clone(), context) {
            context.show_error(error);
            return self.shown.take();
        }
        self.shown.replace(review)
    }

    /// Says what was done.
    fn report(&self, rewrite: &Rewrite, context: &mut Context) {
        if rewrite.match_count() == 0 {
            let reason = self.doubt.as_ref().map(|doubt| format!(": {doubt}")).unwrap_or_default();
            return context.show_message(format!("no match in this corpus{reason}"));
        }
        let mut parts = vec![rewrite.tally().summary(self.applied.sentence_count())];
        parts.extend(non_ud_value_notes(self.original.corpus(), &self.applied));
        context.show_message(parts.join("; "));
    }
}

impl Component for RewriteScreen {
    fn update(&mut self, action: Action, context: &mut Context) -> Response {
        match action {
            Action::RewriteMatch => self.answer(Answer::Yes, context),
            Action::SkipMatch => self.answer(Answer::No, context),
            Action::RewriteAll => self.answer(Answer::All, context),
            Action::Undo => match self.earlier.pop() {
                Some(earlier) => discard(self.show(earlier, context)),
                None => context.show_message("this is the first match"),
            },
            Action::Details => {
                let Some(proposal) = self.proposal() else { return Response::Handled };
                return Response::dialog(TextPage::new("Changes", view::details(proposal, 0)));
            }
            Action::Back => return Response::Close,
            // These would move the selection, or end the step that the rewrite is.
            Action::Quit
            | Action::Save
            | Action::DiscardEdits
            | Action::CompareWithSaved
            | Action::PickCorpus
            | Action::TypeText
            | Action::GoTo
            | Action::Problems => {
                context.run(action);
                return Response::Close;
            }
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn handle_input(&mut self, input: Input<'_>, context: &mut Context) -> Response {
        if let Input::Wheel(wheel) = input {
            FigurePane::turn_wheel(wheel, |_| Action::Scroll { across: 0, down: 0 }, context);
        }
        Response::Handled
    }

    fn must_wait(&self, action: Action, _context: &Context) -> bool {
        use Action::{Details, RewriteAll, RewriteMatch, SkipMatch, Undo};
        self.job.is_some() && matches!(action, RewriteMatch | SkipMatch | RewriteAll | Undo | Details)
    }

    fn sync(&mut self, context: &mut Context) -> Response {
        if !self.is_current(context) {
            // The note that the corpus was read again would hide this one.
            context.exploration.take_status_message();
            context
                .show_error("the corpus has changed; what you accepted is kept, so give the rule again for the rest");
            return Response::Close;
        }
        if self.job.is_none() && self.proposal().is_none() {
            return Response::Close;
        }
        if let Some(proposal) = self.proposal().filter(|proposal| proposal.sentence != context.sentence_index()) {
            context.exploration.select(proposal.sentence, focus_of(proposal) - 1);
        }
        Response::Handled
    }

    fn poll(&mut self, context: &mut Context) -> Response {
        let Some(result) = take_result(&mut self.job) else { return Response::Handled };
        self.pending_answer = None;
        match result {
            Ok(review) => {
                let earlier = self.show(review, context);
                self.earlier.extend(earlier);
            }
            Err(error) => context.show_error(error),
        }
        match &self.shown {
            Some(review) if !review.remarks.is_empty() => Response::dialog(view::remark_picker(&review.remarks)),
            _ => Response::Handled,
        }
    }

    fn activity(&self) -> Option<&str> {
        self.job.as_ref().map(Job::status)
    }

    fn adjust_hint(&self, hint: &mut Hint, _context: &Context) {
        let is_refused = self.proposal().is_some_and(|proposal| proposal.result.is_err());
        match hint.action {
            Action::RewriteMatch => hint.is_shown = !is_refused,
            Action::SkipMatch if is_refused => hint.label = "next",
            Action::Undo => hint.is_shown = !self.earlier.is_empty(),
            Action::TypeText | Action::PickCorpus | Action::GoTo | Action::Export => hint.is_shown = false,
            _ => {}
        }
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let drawing = self.pane.divide(area, usual_rows_below(area.height.into()));
        let width = self.pane.text_width();
        let page = match &self.shown {
            Some(Review { rewrite, proposal: Some(proposal), .. }) => view::page(rewrite, proposal, width, context),
            _ => tree_page::page(width, 2, context),
        };
        self.pane.show(page, drawing, context);
    }

    fn render(&self, painter: &mut Painter<'_>, context: &Context) {
        self.pane.render(painter, context);
    }
}

impl Screen for RewriteScreen {
    fn scope(&self, _context: &Context) -> Scope {
        Scope::Rewrite
    }

    fn banners(&self, context: &Context) -> Vec<StyledText> {
        let banner = StyledText::of("▸ rewrite  ", Role::Accent.strong()).plain(&self.rule);
        vec![banner.elided(usize::from(context.window.width).saturating_sub(2))]
    }

    fn shows_model_warning(&self) -> bool {
        false
    }

    fn try_close(&mut self, reason: CloseReason, context: &mut Context) -> bool {
        discard(std::mem::take(&mut self.earlier));
        if let Some(mut review) = self.shown.take()
            && reason == CloseReason::Back
            && self.is_current(context)
        {
            // A yes counts even if the next match has not been found yet. An unfinished "all" is cancelled.
            if self.pending_answer == Some(Answer::Yes) {
                review.record(Answer::Yes);
                if let Err(error) = self.apply(review.rewrite.clone().into_changes(self.original.corpus()), context) {
                    context.show_error(error);
                    return true;
                }
            }
            self.report(&review.rewrite, context);
        }
        true
    }
}
