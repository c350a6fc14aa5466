//! The screen that steps through a decoder's run, or lets the user choose the transitions.
//!
//! The run and the position in it belong to the exploration, which parses in the background.

mod autoplay;
mod chart_cursor;
mod configuration_pane;
mod export;
mod keys;
mod my_turn;
mod navigation;
mod table_pane;
mod view;

use ratatui::layout::Rect;

use self::autoplay::Autoplay;
use self::configuration_pane::ConfigurationPane;
use self::table_pane::TablePane;
use self::view::{Extras, KeyNames, SentenceHeader, StepperView};
use crate::explain::Run;
use crate::explore::Policy;
use crate::parsers::steps::shift_reduce::TransitionKind;
use crate::parsers::{Family, ScorerKind, Step, Transition};
use crate::tui::action::{Action, Side};
use crate::tui::commands::export::offer_step;
use crate::tui::commands::scorers::features_advice;
use crate::tui::commands::systems::decoder_picker;
use crate::tui::component::{Component, Hint, Input, Response, Screen, ScreenDefinition};
use crate::tui::context::{CloseReason, Context};
use crate::tui::dialogs::{Entry, Picker, TextPage};
use crate::tui::keymap::Scope;
use crate::tui::panes::{FigurePane, banners, sentence_header};
use crate::tui::widgets::{Painter, StyledText};

pub(crate) const DEFINITION: ScreenDefinition = ScreenDefinition { keys: keys::KEYS, open };

fn open(action: Action, context: &mut Context) -> Response {
    if !matches!(action, Action::Stepper | Action::StepToLoss) {
        return Response::Ignored;
    }
    if context.comparison().decoder().is_none() {
        let key = context.key(Action::PickSource(Side::Right));
        context.show_message(format!("only a decoder can be stepped through: choose one with {key}"));
        return Response::Handled;
    }
    let policy = context.exploration.selected().stepper.opening_policy();
    context.exploration.stepper().open(Some(policy));
    point_to_other_decoders(context);
    let mut screen = StepperScreen::default();
    if action == Action::StepToLoss {
        context.exploration.stepper().open_at_blame();
        // The user asks why an arc was lost, and the weights are the answer.
        screen.extras.weights = true;
    }
    Response::screen(screen)
}

/// Says how to get a stack and a buffer, if the decoder has neither and the user did not choose it.
///
/// The stepper always replays the run that made the tree on the screen, and typed text starts with the model's best.
fn point_to_other_decoders(context: &mut Context) {
    let comparison = context.comparison();
    let is_graph = comparison.decoder().is_some_and(|decoder| decoder.family == Family::Graph);
    if is_graph
        && comparison.parsers().use_open_model()
        && comparison.files().is_plain_text()
        && !comparison.has_chosen_decoder
    {
        let key = context.key(Action::PickSource(Side::Right));
        context.show_message(format!("this is the model's best decoder; {key} chooses another, such as arc-standard"));
    }
}

#[derive(Default)]
pub(crate) struct StepperScreen {
    autoplay: Autoplay,
    extras: Extras,
    figure: FigurePane,
    configuration: ConfigurationPane,
    table: TablePane,
}

impl Component for StepperScreen {
    fn update(&mut self, action: Action, context: &mut Context) -> Response {
        if autoplay::is_paused_by(action) {
            self.autoplay.pause();
        }
        if chart_cursor::update(action, context) {
            return Response::Handled;
        }
        match action {
            Action::Details => {
                let paragraphs = view(self.extras, context).map(|view| view.details()).unwrap_or_default();
                return Response::dialog(TextPage::new("This step", paragraphs));
            }
            Action::PickSource(side) => return Response::dialog(decoder_picker(side, context)),
            Action::Export => {
                let page = view(self.extras, context).and_then(|view| export::current_page(&view, context));
                return page.map_or(Response::Ignored, |page| offer_step(page, context));
            }
            Action::ForceDecision => return offer_other_decisions(context),
            Action::PhraseTransition(kind) => return my_turn::play_phrase_transition(kind, context),
            Action::TypeTransitions => return my_turn::type_transitions(),
            Action::Back if !my_turn::is_active(context) => return Response::Close,

            Action::Step(motion) => navigation::step(motion, context),
            Action::Jump(direction) => navigation::jump(direction, context),
            Action::FirstMistake => navigation::go_to_first_mistake(context),
            Action::SwitchPolicy => navigation::switch_policy(context),
            Action::FollowOracle(kind) => navigation::follow_oracle(kind, context),
            Action::UndoForcedDecision => context.exploration.stepper().take_forced_decision(None),
            Action::SelectInChart => chart_cursor::start(context),
            Action::SwitchFillOrder => chart_cursor::switch_fill_order(context),
            Action::ToggleWeights => self.extras.weights = !self.extras.weights,
            Action::ToggleFutureArcs => self.extras.future_arcs = !self.extras.future_arcs,
            Action::Play => self.autoplay.toggle(context),
            Action::Faster => autoplay::set_interval(context.settings.autoplay_interval / 2, context),
            Action::Slower => autoplay::set_interval(context.settings.autoplay_interval * 2, context),
            Action::Scroll { across, down } => {
                context.canvas.scroll_by(across, down);
                self.table.scroll_by(across, down);
            }
            Action::MyTurn => my_turn::start(context),
            Action::Transition(_) | Action::Undo | Action::Hint | Action::Restart => my_turn::update(action, context),
            Action::Back => context.exploration.stepper().open(Some(Policy::Model)),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn handle_input(&mut self, input: Input<'_>, context: &mut Context) -> Response {
        match input {
            Input::Wheel(wheel) => FigurePane::turn_wheel(wheel, Action::Step, context),
            Input::Click(position) => {
                let selection = view(self.extras, context).and_then(|view| self.table.selection_at(position, &view));
                if selection.is_some() {
                    self.autoplay.pause();
                }
                chart_cursor::select(selection, context);
            }
            Input::Text(_) | Input::Edit(_) => return Response::Ignored,
        }
        Response::Handled
    }

    fn must_wait(&self, action: Action, context: &Context) -> bool {
        use Action::{FirstMistake, FollowOracle, ForceDecision, Jump, Step, SwitchPolicy};
        let needs_run =
            matches!(action, Step(_) | Jump(_) | FirstMistake | SwitchPolicy | FollowOracle(_) | ForceDecision);
        let needs_chart = matches!(action, Action::SelectInChart | Action::SwitchFillOrder | Action::Export);
        (needs_run || needs_chart) && context.exploration.selected().stepper.is_tracing()
    }

    fn adjust_hint(&self, hint: &mut Hint, context: &Context) {
        let run = navigation::current_run(context);
        let decoder = context.comparison().decoder();
        match hint.action {
            Action::Play if self.is_animating() => hint.label = "pause",
            // A transition parser has many keys, and a narrow window has no room for all of them.
            Action::Jump(_) if decoder.is_some_and(|decoder| decoder.has_manual_parse()) => hint.rank = 1,
            Action::FirstMistake => hint.is_shown = run.is_some_and(|(run, _)| run.can_find_mistake()),
            Action::SwitchPolicy => hint.is_shown = run.is_some_and(|(run, _)| run.has_oracle()),
            Action::SelectInChart => hint.is_shown = chart_cursor::chart(context).is_some(),
            Action::ToggleWeights => hint.is_shown = run.is_some_and(|(run, _)| has_weights(run, context)),
            Action::MyTurn => hint.is_shown = decoder.is_some_and(|decoder| decoder.has_manual_parse()),
            Action::ForceDecision => {
                hint.is_shown = decoder
                    .is_some_and(|decoder| decoder.abilities.forced_transitions || decoder.abilities.forced_arcs);
            }
            _ => {}
        }
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let Some(view) = view(self.extras, context) else { return };
        let mut drawing = self.figure.divide(area, view.rows_below(area.height.into()));
        let width = self.figure.text_width();
        let header = SentenceHeader {
            place: sentence_header::place(context),
            system: sentence_header::stepped_system(context),
            text: sentence_header::text(0..0, width, 2, context),
        };
        let mut page = view.page(header, width, self.figure.rows_below());
        self.table.arrange(&mut drawing, &view, context.sentence_index());
        self.configuration = match view.configuration() {
            Some(panel) => ConfigurationPane::arrange(&mut drawing, panel, &mut page, &context.settings),
            None => ConfigurationPane::default(),
        };
        self.figure.show(page, drawing, context);
    }

    fn render(&self, painter: &mut Painter<'_>, context: &Context) {
        self.table.render(painter);
        self.configuration.render(painter);
        self.figure.render(painter, context);
    }
}

impl Screen for StepperScreen {
    fn scope(&self, context: &Context) -> Scope {
        if chart_cursor::is_active(context) {
            return Scope::Chart;
        }
        my_turn::scope(context).unwrap_or(Scope::Stepper)
    }

    fn banners(&self, context: &Context) -> Vec<StyledText> {
        let mut lines = Vec::from_iter(banners::overrides(context));
        let is_neural = context.comparison().parsers().scorer() == ScorerKind::Neural;
        if self.extras.weights && is_neural && !my_turn::is_active(context) {
            lines.push(banners::notice(features_advice(false, context)));
        }
        lines
    }

    fn tick(&mut self, context: &mut Context) -> bool {
        self.autoplay.tick(context)
    }

    fn is_animating(&self) -> bool {
        self.autoplay.is_on()
    }

    fn try_close(&mut self, reason: CloseReason, context: &mut Context) -> bool {
        match reason {
            CloseReason::Back | CloseReason::TourPage => {
                context.exploration.stepper().open(None);
                true
            }
            CloseReason::TypedText => {
                // Typed text has no gold tree for an oracle, so only the model can lead.
                self.autoplay.pause();
                context.exploration.stepper().open(Some(Policy::Model));
                false
            }
            CloseReason::OtherCorpus => false,
        }
    }
}

/// Everything that the current step is drawn from.
fn view(extras: Extras, context: &Context) -> Option<StepperView<'_>> {
    let key = |action: Action| context.key(action).to_owned();
    let kinds = [TransitionKind::Shift, TransitionKind::ReduceLeft, TransitionKind::Unary, TransitionKind::Finish];
    let keys = KeyNames {
        undo_forced_decision: key(Action::UndoForcedDecision),
        transitions: Transition::ALL.map(|transition| (transition, key(Action::Transition(transition)))).into(),
        phrase_transitions: kinds.map(|kind| (kind, key(Action::PhraseTransition(kind)))).into(),
    };
    Some(StepperView {
        stepping: context.exploration.stepping()?,
        keys,
        extras,
        presenting: context.settings.is_presenting,
    })
}

/// Lists the decisions that the user can force at this step. The model finishes the run from the one that is chosen.
fn offer_other_decisions(context: &mut Context) -> Response {
    let Some(alternatives) = view(Extras::default(), context).and_then(|view| view.alternatives()) else {
        context.show_message("this step has no other way to go");
        return Response::Handled;
    };
    let entries = alternatives.lines.into_iter().enumerate().map(|(index, line)| Entry::new(line, index));
    let picker = Picker::new(alternatives.title, entries.collect(), |index, context| {
        let decisions = context.exploration.stepping().map(|stepping| stepping.alternatives()).unwrap_or_default();
        if let Some(decision) = decisions.into_iter().nth(index) {
            context.exploration.stepper().take_forced_decision(Some(decision));
        }
        Response::Close
    });
    Response::dialog(picker.closing_on_reload(context))
}

/// Whether a model's feature weights give the scores of a run. Rules, votes, grammars and score tables have none.
fn has_weights(run: &Run, context: &Context) -> bool {
    match run.steps().first() {
        Some(Step::Transition(_) | Step::Beam { .. } | Step::ShiftReduce(_) | Step::Choose { .. }) => true,
        Some(Step::Scores(_)) => context.comparison().files().scores.is_none(),
        _ => false,
    }
}
