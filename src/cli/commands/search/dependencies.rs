//! Searches words and dependencies with a query in the style of Grew-match.

use std::cell::LazyCell;
use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::bail;

use super::report::{MatchGroups, Report};
use super::{Arguments, language, show_query_error, systems};
use crate::cli::{UsageError, note_each};
use crate::eval::{SentenceTrees, Table};
use crate::formats::Treebank;
use crate::query::{Groups, Key, Match, MatchFormat, MatchWriter, Query, Search, Vocabulary};

/// Runs the search and prints the report.
pub(crate) fn search(arguments: &Arguments, gold: &Treebank, report: Report) -> anyhow::Result<()> {
    if arguments.match_format() == MatchFormat::Ptb && !gold.corpus.has_phrases() {
        bail!(UsageError(format!("{} has no phrase trees to print", gold.name)));
    }
    let query_error = |error| show_query_error(&arguments.query, error);
    let query = Query::parse(&arguments.query).map_err(query_error)?.or_predicted(&gold.corpus);
    let vocabulary = LazyCell::new(|| Vocabulary::of(&gold.corpus));
    let mut keys = Vec::new();
    for field in arguments.fields() {
        let key = Key::parse(field, &query).map_err(|error| show_query_error(field, error))?;
        vocabulary.check_key(&key).map_err(|error| show_query_error(field, error))?;
        keys.push(key);
    }

    let systems_needed = keys.iter().map(Key::systems_needed).fold(query.systems_needed(), usize::max);
    // A CoNLL-2009 file has a system's output in its own columns.
    let predicted_columns = if arguments.systems.is_empty() { gold.predicted() } else { None };
    let file_count = arguments.systems.len() + usize::from(predicted_columns.is_some());
    let runs_decoder = systems::needs_decoder(&arguments.decoding, systems_needed, file_count);
    let system_count = file_count + usize::from(runs_decoder);
    let groups = Groups::for_table(report.table_kind(), keys.clone(), system_count).map_err(|error| {
        UsageError(format!("{}: {error}", if arguments.by.is_empty() { "--columns" } else { "--by" }))
    })?;
    let search = Search::new(query, &gold.corpus, system_count).map_err(query_error)?;
    let systems = systems::dependency_predictions(arguments, gold, predicted_columns, runs_decoder)?;

    let mut out = BufWriter::new(io::stdout().lock());
    let mut writer = MatchWriter::new(search.query(), system_count, arguments.match_format());
    writer.for_terminal = io::stdout().is_terminal();
    if !arguments.columns.is_empty() {
        writer.set_columns(keys);
    }
    if report == Report::Matches {
        writer.begin(&mut out)?;
    }
    let mut scan = search.scan(None);
    let count = report.print(
        &mut out,
        &gold.corpus,
        &systems,
        |trees| scan.matches(trees),
        |out, trees, matches| writer.write(out, trees, matches),
        groups,
    )?;

    if count == 0 {
        note_each(vocabulary.warnings(search.query()));
        note_each(vocabulary.suggest_field(&arguments.query));
    }
    note_each(search.query().notes(&gold.corpus));
    arguments.note_unused_systems(report, systems_needed);
    language::note_if_meant_as_tregex(&arguments.query, gold, count);
    Ok(out.flush()?)
}

impl MatchGroups<Match> for Groups {
    fn add(&mut self, trees: &SentenceTrees<'_>, matches: &[Match]) {
        Self::add(self, trees, matches);
    }

    fn table(&self) -> Table {
        Self::table(self)
    }
}
