//! The operations that open, move and close the stepper. Each one traces the run again if it has to.

use super::selected_sentence::SelectedSentence;
use crate::explain::Run;
use crate::explore::comparison::SystemComparison;
use crate::explore::stepper::{ForcedDecision, MyTurn, Policy, Stepping, TargetPart};
use crate::parsers::OracleKind;
use crate::parsers::steps::cky::FillOrder;

/// A handle on the stepper of the selected sentence.
pub struct StepperControl<'a> {
    pub(super) comparison: &'a mut SystemComparison,
    pub(super) selected: &'a mut SelectedSentence,
}

impl<'a> StepperControl<'a> {
    /// The stepper's state, for changes that need no new run.
    pub(crate) fn stepping(self) -> Option<&'a mut Stepping> {
        self.selected.stepper.stepping.as_mut()
    }

    /// The user's manual parse, while it is their turn.
    pub(crate) fn my_turn(self) -> Option<&'a mut MyTurn> {
        self.stepping()?.my_turn_mut()
    }

    /// Opens the stepper at the start of the selected sentence's run under a policy. `None` closes the stepper.
    pub fn open(self, policy: Option<Policy>) {
        self.selected.open_stepper(self.comparison, policy);
    }

    /// Opens the stepper at the step that is to blame for the selected word's arc, or for the selected phrase.
    pub(crate) fn open_at_blame(self) {
        let target = self.selected.place().word.map(|word| match self.selected.node() {
            Some(node) => TargetPart::Node { word, span: node.span.clone(), label: node.label.clone() },
            None => TargetPart::Word(word),
        });
        self.selected.stepper.replace(Some(Stepping::at_blame(target)));
        self.selected.start_trace(self.comparison);
    }

    /// Opens the stepper on a run of the selected sentence that was traced elsewhere.
    pub fn open_on(self, run: Run) {
        self.selected.stepper.replace(Some(Stepping::of_run(run)));
    }

    /// Chooses the kind of oracle for the runs that are made from now on.
    pub fn choose_oracle(self, kind: OracleKind) {
        self.selected.stepper.oracle_kind = Some(kind);
    }

    /// Moves to a position in the run.
    pub(crate) fn go_to(self, position: usize) {
        if let Some(stepping) = self.stepping() {
            stepping.go_to(position);
        }
    }

    /// Changes the order in which CKY's chart is filled.
    pub(crate) fn set_fill_order(self, order: FillOrder) {
        self.comparison.settings.fill_order = Some(order);
        self.selected.start_trace(self.comparison);
    }

    /// Forces a decision and lets the model finish the parse. `None` takes back the last forced decision.
    pub(crate) fn take_forced_decision(self, decision: Option<ForcedDecision>) {
        let Some(stepping) = &mut self.selected.stepper.stepping else { return };
        if let Some(decision) = decision {
            stepping.force(decision);
        } else if !stepping.undo_forced_decision() {
            return;
        }
        self.selected.start_trace(self.comparison);
    }
}
