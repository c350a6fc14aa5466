//! The entry point for drawing the stepper.

use super::common::{Space, usual_rows_below};
use super::configuration::{self, ConfigurationPanel};
use super::forced_decisions::{self, Alternatives};
use super::my_turn::{self, KeyNames};
use super::{dependency, graph, phrase};
use crate::draw::{Point, Role};
use crate::explain::cky::Selection;
use crate::explain::graph::GraphStep;
use crate::explain::{DependencyStep, Run, configurations, figures, histories};
use crate::explore::{Policy, Stepping};
use crate::tui::widgets::{FigurePage, ScrollOffset, StyledText, TablePanel};

/// The columns of a rule that lie around and between its two texts.
const RULE_MARGINS: usize = 5;

/// Everything that the stepper is drawn from.
pub(crate) struct StepperView<'a> {
    pub(crate) stepping: &'a Stepping,
    pub(crate) keys: KeyNames,
    pub(crate) extras: Extras,
    /// Whether the screen is on a projector.
    pub(crate) presenting: bool,
}

/// What the stepper shows only if the user asks for it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras {
    /// The feature weights behind each step.
    pub(crate) weights: bool,
    /// The arcs that the run builds later.
    pub(crate) future_arcs: bool,
}

/// What the stepper shows about the sentence, as the main screen does.
pub(crate) struct SentenceHeader {
    /// The sentence's number and id.
    pub(crate) place: StyledText,
    /// The decoder's name and its tags.
    pub(crate) system: StyledText,
    /// The running text, wrapped to at most two lines.
    pub(crate) text: Vec<StyledText>,
}

impl<'a> StepperView<'a> {
    /// The drawing, and the text above and below it.
    pub(crate) fn page(&self, header: SentenceHeader, width: usize, rows_below: usize) -> FigurePage {
        let (progress, mut page) = match (self.stepping.current_run(), self.stepping.my_turn()) {
            (None, _) => (String::new(), self.error_page(width)),
            (Some(run), Some(turn)) => (my_turn::progress(turn), my_turn::page(run, turn, &self.keys, width)),
            (Some(run), None) => (self.progress(run), self.step_page(run, header.text, self.space(width, rows_below))),
        };
        page.is_enlarged |= self.has_configuration();
        page.title.left = StyledText::joined([StyledText::of(progress, Role::Accent.strong()), header.place], " · ");
        page.title.right = header.system;
        page
    }

    /// The number of rows under the drawing, on a page that is `height` rows tall.
    pub(crate) fn rows_below(&self, height: usize) -> usize {
        if self.is_my_turn() {
            return (height / 5).clamp(2, 5);
        }
        if let Some(run) = self.stepping.current_run()
            && self.has_configuration()
        {
            return configuration::rows_below(run, self.space(0, height));
        }
        if let Some(Run::Phrase(run)) = self.stepping.current_run() {
            return phrase::rows_below(run, height);
        }
        if !self.shows_weights() || self.has_score_table() {
            return usual_rows_below(height);
        }
        // A list of feature weights needs more room.
        (height / 3).clamp(2, 13)
    }

    fn has_configuration(&self) -> bool {
        self.stepping.current_run().is_some_and(configurations::has_configuration)
    }

    /// The boxes and the list of transitions, if the parser has a configuration.
    pub(crate) fn configuration(&self) -> Option<ConfigurationPanel> {
        let run = self.stepping.current_run()?;
        let position = self.stepping.position;
        let (configuration, history) = match self.stepping.my_turn() {
            Some(turn) => my_turn::configuration(run, turn)?,
            None => (configurations::configuration_at(run, position)?, histories::history_at(run, position)),
        };
        Some(ConfigurationPanel { configuration, history, finished_tree: figures::finished_figure(run) })
    }

    /// Whether the step has a table of arc scores or votes.
    pub(crate) fn has_score_table(&self) -> bool {
        self.graph_step().is_some()
    }

    /// The chart or table that shares the drawing's area. The panel is empty if the step has none.
    pub(crate) fn panel(&self, width: usize, height: usize, offset: ScrollOffset) -> TablePanel {
        let space = self.space(width, height);
        if let Some(step) = self.graph_step() {
            return graph::panel(&step, space, offset);
        }
        match self.stepping.current_run() {
            Some(Run::Phrase(run)) if !self.is_my_turn() => {
                phrase::panel(run, self.stepping.position, self.stepping.chart_selection.as_ref(), space, offset)
            }
            _ => TablePanel::default(),
        }
    }

    /// What a click on a point of the [panel](Self::panel) selects, if that is a filled cell of CKY's chart.
    pub(crate) fn selection_at(
        &self,
        point: Point,
        width: usize,
        height: usize,
        offset: ScrollOffset,
    ) -> Option<Selection> {
        let Run::Phrase(run) = self.stepping.current_run()? else { return None };
        let view = phrase::CkyView::at(run, self.stepping.position, self.stepping.chart_selection.as_ref())?;
        view.selection_at(point, self.space(width, height), offset)
    }

    /// The page of details: the whole step, with every feature that bears on it.
    pub(crate) fn details(&self) -> Vec<StyledText> {
        let position = self.stepping.position;
        let Some(run) = self.stepping.current_run() else { return Vec::new() };
        let mut lines = match run {
            Run::Dependency(run) => dependency::details(run, position, forced_decisions::changed_arcs(self.stepping)),
            Run::Phrase(run) => phrase::details(run, position, self.stepping.chart_selection.as_ref()),
        };
        if let Some(configuration) = configurations::configuration_at(run, position) {
            // The lists follow the step's sentence, after an empty line.
            lines.insert(1, StyledText::default());
            lines.splice(2..2, configuration::detail_lines(&configuration));
        }
        lines
    }

    /// The other decisions that the user can force at this step, if there are any.
    pub(crate) fn alternatives(&self) -> Option<Alternatives> {
        forced_decisions::alternatives(self.stepping)
    }

    /// A page that says why there is no run. It is empty while the run is being made.
    fn error_page(&self, width: usize) -> FigurePage {
        let above = self.stepping.error().map(|error| StyledText::of(error, Role::WrongHead).wrapped(width));
        FigurePage { above: above.unwrap_or_default(), ..FigurePage::default() }
    }

    fn progress(&self, run: &Run) -> String {
        let position = self.stepping.position;
        let count = run.steps().len();
        if position < count { format!("step {}/{count}", run.step_number(position)) } else { "done".to_owned() }
    }

    /// The page for the current step. `text` is the running text, for a step that has nothing else to show above.
    fn step_page(&self, run: &Run, text: Vec<StyledText>, space: Space) -> FigurePage {
        let stepping = self.stepping;
        let mut page = FigurePage::default();
        if !self.has_configuration() {
            page.above = text;
        }
        if run.has_oracle() {
            let oracle_leads = stepping.policy == Policy::Oracle && stepping.forced_decisions().is_empty();
            page.subtitle.right =
                StyledText::of(if oracle_leads { "oracle leads" } else { "model leads" }, Role::Plain);
        }

        match run {
            Run::Dependency(run) => dependency::fill(&mut page, run, stepping.position, space),
            Run::Phrase(run) => {
                phrase::fill(&mut page, run, stepping.position, stepping.chart_selection.as_ref(), space)
            }
        }

        // The oracle's verdict matters more than who leads.
        if self.has_configuration()
            && page.subtitle.left.width() + page.subtitle.right.width() + RULE_MARGINS > space.width
        {
            page.subtitle.right = StyledText::default();
        }
        if !self.extras.future_arcs {
            page.figure.hide_pending_arcs();
        }
        if let Some(banner) = forced_decisions::banner(stepping, &self.keys.undo_forced_decision, space.width) {
            page.above.insert(0, banner);
        }
        if stepping.position == run.steps().len() {
            for change in forced_decisions::changed_arcs(stepping) {
                page.below.extend(change.wrapped(space.width));
            }
        }
        page
    }

    fn graph_step(&self) -> Option<GraphStep<'a>> {
        let Run::Dependency(run) = self.stepping.current_run()? else { return None };
        match DependencyStep::at(run, self.stepping.position) {
            DependencyStep::Graph(step) => Some(step),
            DependencyStep::End => DependencyStep::final_matrix(run),
            _ => None,
        }
    }

    fn is_my_turn(&self) -> bool {
        self.stepping.policy == Policy::Student
    }

    fn space(&self, width: usize, rows: usize) -> Space {
        Space { width, rows, presenting: self.presenting, shows_weights: self.shows_weights() }
    }

    /// Whether the user has asked for feature weights, and the scorer has any.
    fn shows_weights(&self) -> bool {
        let is_neural = matches!(self.stepping.current_run(), Some(Run::Dependency(run)) if run.is_neural());
        self.extras.weights && !is_neural
    }
}
