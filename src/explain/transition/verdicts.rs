//! What the oracle says about each transition of a run. A transition that builds a wrong arc is never called right.

use super::losing_steps;
use crate::explain::common::practice::lost_at_step;
use crate::explain::common::text::join;
use crate::explain::common::words::WordForms;
use crate::parsers::{Chooser, Link, Step, Transition, TransitionStep};
use crate::syntax::{BLANK, ROOT, Tree, universal_relation};

/// The verdict on a transition that the oracle would make too.
const AGREES: &str = "agrees";

/// The gold arcs of a run, and the steps that lost them.
pub(crate) struct Verdicts<'a> {
    words: &'a WordForms,
    gold: &'a Tree,
    /// The position of the transition that lost each word's gold arc.
    lost_at: Vec<Option<usize>>,
}

impl<'a> Verdicts<'a> {
    pub(crate) fn new(words: &'a WordForms, steps: &[Step], gold: &'a Tree) -> Self {
        Self { words, gold, lost_at: losing_steps(steps, words.count()) }
    }

    /// The verdict on the step at `position`, as a cell of a table.
    pub(crate) fn cell(&self, position: usize, step: &TransitionStep) -> String {
        let advice = join(step.oracle.iter().map(|transition| transition.name()), " or ");
        let lost_now = self.lost_by(position);
        let verdict = if !lost_now.is_empty() {
            let loss = format!("✗ loses {}", join(lost_now, ", "));
            if advice.is_empty() { loss } else { format!("{loss}; {advice} is right") }
        } else if let Some(cause) = self.why_arc_is_wrong(position, step) {
            format!("no further loss: {cause}")
        } else if step.oracle.is_empty() {
            "off the gold path".to_owned()
        } else if step.chosen_by == Chooser::Oracle {
            advice
        } else if step.oracle.contains(&step.taken) {
            AGREES.to_owned()
        } else if step.rejects(step.taken) {
            format!("would choose {advice}")
        } else if let Some(arc) = postponed_root_arc(step) {
            let name = self.words.arc_in_order(arc);
            match step.chosen_by {
                Chooser::User => format!("✗ no transition can now build {name}; {advice} is right"),
                Chooser::Oracle | Chooser::Model => format!("no loss: this model adds {name} at the end"),
            }
        } else {
            format!("as good as {advice}")
        };
        match self.missed_label(step) {
            Some(label) if verdict == AGREES => format!("≠ the label should be {label}"),
            Some(label) => format!("{verdict}; ≠ the label should be {label}"),
            None => verdict,
        }
    }

    /// Why the step at `position` could not give its word the gold head, if it builds a wrong arc but is not to blame.
    pub(crate) fn why_arc_is_wrong(&self, position: usize, step: &TransitionStep) -> Option<String> {
        let arc = step.arc?;
        let gold_arc = self.gold_arc(arc.dependent)?;
        if gold_arc == arc || !self.gold.is_complete() || !self.lost_by(position).is_empty() {
            return None;
        }
        let name = self.words.arc_in_order(gold_arc);
        Some(match self.lost_at[arc.dependent] {
            Some(lost_at) => lost_at_step(&name, lost_at),
            None if gold_arc.head == ROOT => format!("{name} is an extra root"),
            None => format!("this system cannot build {name}"),
        })
    }

    /// The names of the gold arcs that the step at `position` loses.
    fn lost_by(&self, position: usize) -> Vec<String> {
        let words = self.words.numbers().filter(|&word| self.lost_at[word] == Some(position));
        words.filter_map(|word| self.gold_arc(word)).map(|arc| self.words.arc_in_order(arc)).collect()
    }

    fn gold_arc(&self, dependent: usize) -> Option<Link> {
        Some(Link { head: self.gold.head(dependent)?, dependent })
    }

    /// Gold's label, if the step builds a gold arc and the user gave it another label.
    fn missed_label(&self, step: &TransitionStep) -> Option<&'a str> {
        let arc = step.arc.filter(|arc| self.gold_arc(arc.dependent) == Some(*arc))?;
        let gold_label = self.gold.label(arc.dependent);
        (!is_right_label(step.label.as_deref()?, gold_label)).then_some(gold_label)
    }
}

/// Whether a label that a person gave is right. Letter case does not count, and a subtype may be left out.
pub(crate) fn is_right_label(given: &str, gold: &str) -> bool {
    gold == BLANK || given.eq_ignore_ascii_case(gold) || given.eq_ignore_ascii_case(universal_relation(gold))
}

/// The gold arc from ROOT, if the oracle would build it now, and a model without ROOT leaves it until the end.
pub(crate) fn postponed_root_arc(step: &TransitionStep) -> Option<Link> {
    let [head, dependent] = step.state.pair?;
    let is_postponed = step.oracle == [Transition::RightArc] && step.as_good.contains(&Transition::Shift);
    let model_could_build_it = step.candidates.iter().any(|candidate| candidate.transition == Transition::RightArc);
    (head == ROOT && is_postponed && !model_could_build_it).then_some(Link { head, dependent })
}
