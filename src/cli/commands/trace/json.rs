//! The parts of a trace in JSON.

use serde_json::{Value, json};

use super::tracer::TracedParse;
use crate::parsers::Step;

/// An object that says which decoder and scorer ran on which words. The caller adds the steps.
pub(super) fn header(trace: &TracedParse<'_>, oracle_leads: bool) -> Value {
    let TracedParse { sentence, decoder, tags, .. } = trace;
    let words: Vec<&str> = sentence.words().map(|word| sentence.form(word)).collect();
    let number = sentence.index() + 1;
    let scorer = trace.parser().filter(|kind| kind.names_scorer()).map(|kind| kind.scorer);
    json!({ "decoder": decoder.name, "scorer": scorer, "tags": tags, "oracle": oracle_leads, "sentence": number, "words": words })
}

/// The configuration in which a run makes its first transition, if it makes transitions.
pub(super) fn first_configuration(steps: &[Step]) -> Option<Value> {
    let first = steps.first()?;
    if let Some(transition) = first.transition() {
        return Some(json!(transition.state));
    }
    first.shift_reduce().map(|choice| json!({ "stack": choice.stack }))
}
