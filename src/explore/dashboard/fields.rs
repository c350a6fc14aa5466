//! The scores for each value of a field, as `eval --by` gives them.

use anyhow::ensure;

use super::systems::DashboardSystems;
use crate::explore::comparison::SystemComparison;
use crate::explore::corpus::Report;
use crate::query::GroupingSource;
use crate::syntax::TreeKind;

/// The number of sentences whose comments are suggested.
const SENTENCES_FOR_SUGGESTIONS: usize = 100;
/// Comments whose keys start like this seldom have the same value twice.
const UNIQUE_COMMENTS: [&str; 5] = ["sent_id", "text", "translit", "newpar", "constituency"];
const WORD_FIELDS: [&str; 4] = ["deprel", "upos", "lemma", "length"];

/// Some fields by which the corpus can be scored: a part of the id, its comments, and fields of its words.
pub(crate) fn suggested_score_fields(comparison: &SystemComparison) -> Vec<String> {
    let mut fields = Vec::new();
    if comparison.tree_kinds().counted() == TreeKind::Dependency {
        fields.extend(WORD_FIELDS);
    }
    fields.extend(["id:1", "file"]);
    let sentences = comparison.corpus().sentences().take(SENTENCES_FOR_SUGGESTIONS);
    for key in sentences.flat_map(|sentence| sentence.metadata_keys()) {
        if !fields.contains(&key) && !UNIQUE_COMMENTS.iter().any(|start| key.starts_with(start)) {
            fields.push(key);
        }
    }
    fields.into_iter().map(str::to_owned).collect()
}

pub(super) fn report(systems: &DashboardSystems<'_>, field: &str) -> anyhow::Result<Report> {
    ensure!(!systems.is_empty(), "scores need gold trees, and a decoder or a prediction file");
    ensure!(field != "unknown", "unknown words need a training file: run arcscope eval with --by unknown --train FILE");
    let source = GroupingSource {
        gold: systems.comparison.document().treebank(),
        kind: systems.comparison.tree_kinds().counted(),
        systems: &systems.first_runs(),
        training: None,
    };
    let grouping = source.grouping(field).map_err(anyhow::Error::msg)?;
    Ok(systems.report_of_all(systems.evaluation().table_by(&grouping)))
}
