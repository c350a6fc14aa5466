//! Chooses what is shown beside gold until the user chooses.

use super::SystemComparison;
use crate::explore::system::SystemId;
use crate::parsers::graph::CHU_LIU_EDMONDS;
use crate::parsers::{ParserKind, ScorerKind, default_parser, default_phrase_decoder, teaching_parser};

/// The first prediction file, or else a search of the table of scores, or else a parser if the model suits the corpus.
pub(super) fn initial_system(comparison: &SystemComparison) -> Option<SystemId> {
    let files = comparison.files();
    if !files.systems.is_empty() {
        Some(SystemId::File(0))
    } else if files.scores.is_some() {
        Some(SystemId::on_score_table(&CHU_LIU_EDMONDS))
    } else if comparison.model_mismatch().is_none() {
        initial_parser(comparison).map(SystemId::of_parser)
    } else {
        None
    }
}

/// The parser to show unless the user chooses one. It gives the same kind of tree as the document has.
///
/// Plain text gets the model's best parser, and a treebank gets the one that textbooks teach first.
pub(crate) fn initial_parser(comparison: &SystemComparison) -> Option<ParserKind> {
    let model = comparison.model();
    let scorer = comparison.settings.scorer;
    if comparison.system(SystemId::Gold).gives_only_phrases() && scorer != Some(ScorerKind::Neural) {
        return default_phrase_decoder(model).map(ParserKind::linear);
    }
    let choose = if comparison.files().is_plain_text() { default_parser } else { teaching_parser };
    // The scorer may have been named for a model that was open earlier.
    choose(model, scorer).or_else(|| choose(model, None))
}
