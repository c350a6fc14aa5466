//! How the rightmost system's tree for one sentence is scored.

use std::sync::atomic::AtomicBool;

use anyhow::Context;

use crate::draw::Page;
use crate::eval::brackets::BracketConvention;
use crate::explain::working;
use crate::explore::comparison::{SystemComparison, SystemRunner, scored_prediction};

/// The working of what the sentence at `index` adds to the corpus's scores. Like those, it ignores overrides.
pub(crate) fn score_working(comparison: &SystemComparison, index: usize, cancel: &AtomicBool) -> anyhow::Result<Page> {
    let system = comparison.systems().shown().pop().context("choose a decoder or a prediction file to score")?;
    let sentence = comparison.document().sentence(index).context("the file has no sentences")?;
    let name = comparison.system_name(system);

    let result = SystemRunner::new(comparison, Some(cancel)).run(system, sentence);
    let prediction = scored_prediction(comparison, system, sentence, comparison.tree_kinds().counted(), &result)
        .with_context(|| format!("{name} has no tree for this sentence that can be scored"))?;

    let mut page = Page::titled(&format!("Sentence {}: {name} against gold", index + 1));
    page.append(working::page(sentence, &prediction, BracketConvention::Standard));
    if !comparison.overrides(index).is_empty() {
        page.push_paragraph("The scores are those of the parse without your overrides.");
    }
    Ok(page)
}
