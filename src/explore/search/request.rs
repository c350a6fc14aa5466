//! Reads what the user typed into the search prompt, and runs the search.

use anyhow::ensure;

use super::match_list::MatchKind;
use super::text::TextQuery;
use super::{MatchList, PhraseMatches};
use crate::explore::comparison::{SystemComparison, as_refs, corpus_predictions};
use crate::explore::jobs::Progress;
use crate::explore::system::SystemId;
use crate::query::tregex::Pattern;
use crate::query::{MAX_MATCHES, Match, Query, QueryError, Search, Vocabulary};
use crate::syntax::{Corpus, TreeKind};

/// Input with one of these characters is meant as a query on dependency trees, and not as plain text.
const QUERY_SIGNS: [char; 6] = ['=', '<', '>', '{', '[', '"'];

/// Input with one of these characters is meant as a pattern for phrase trees, and not as plain text.
const PATTERN_SIGNS: [char; 7] = ['=', '<', '>', '{', '[', '$', '@'];

/// A search that has been parsed and checked.
#[derive(Clone, Debug)]
pub(crate) struct SearchRequest {
    text: String,
    syntax: SearchSyntax,
}

/// The language in which a search is written.
#[derive(Clone, Debug)]
enum SearchSyntax {
    PlainText,
    /// A query on dependency trees.
    Query(Query),
    /// A Tregex pattern for phrase trees.
    Pattern(Pattern),
}

impl SearchRequest {
    /// Reads a query or a pattern, whichever suits the trees that are shown, or else plain text.
    pub(crate) fn new(text: &str, comparison: &SystemComparison) -> Result<Self, QueryError> {
        let syntax = if comparison.tree_kinds().searches_phrases() {
            parse_pattern(text, comparison)?
        } else {
            parse_query(text, comparison)?
        };
        Ok(Self { text: text.to_owned(), syntax })
    }

    /// The search as it was typed.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The query, if the search is a query on dependency trees.
    pub(crate) fn query(&self) -> Option<&Query> {
        match &self.syntax {
            SearchSyntax::Query(query) => Some(query),
            SearchSyntax::PlainText | SearchSyntax::Pattern(_) => None,
        }
    }

    /// Whether the matches depend on a system's output.
    pub(crate) fn reads_systems(&self) -> bool {
        match &self.syntax {
            SearchSyntax::PlainText => false,
            SearchSyntax::Query(query) => query.systems_needed() > 0,
            SearchSyntax::Pattern(pattern) => pattern.systems_needed() > 0,
        }
    }

    /// The first reason why the number of matches may surprise the user, if there is one.
    pub(crate) fn note(&self, comparison: &SystemComparison) -> Option<String> {
        match &self.syntax {
            SearchSyntax::PlainText => None,
            SearchSyntax::Query(query) => query.notes(comparison.corpus()).into_iter().next(),
            SearchSyntax::Pattern(pattern) => pattern.notes().first().cloned(),
        }
    }

    /// Advice if the search is probably not what was meant: it has a value that no word has, or it is a label that was
    /// typed as a word. Such a label is found nowhere, or only inside words, as `obl` is in "problem".
    pub(crate) fn advice(&self, found: &MatchList, comparison: &SystemComparison) -> Option<String> {
        let has_matches = !found.matches.is_empty();
        if comparison.tree_kinds().searches_phrases() || (has_matches && !found.is_plain_text()) {
            return None;
        }
        let vocabulary = Vocabulary::of(comparison.corpus());
        let advice = vocabulary.suggest_field(self.text.trim());
        if has_matches {
            return advice.map(|advice| format!("found inside words, as {advice}"));
        }
        advice.or_else(|| Some(vocabulary.warnings(self.query()?).first()?.to_string()))
    }

    /// Finds every match. If input that could be plain text has no match as a query, it is looked for as text.
    pub(crate) fn run(&self, comparison: &SystemComparison, progress: Progress<'_>) -> anyhow::Result<MatchList> {
        let match_list = |matches, kind| MatchList::new(&self.text, matches, kind, Some(self.clone()), comparison);
        match &self.syntax {
            SearchSyntax::PlainText => {}
            SearchSyntax::Pattern(pattern) => {
                let found = PhraseMatches::find(pattern, comparison, progress)?;
                if !found.matches.is_empty() || self.text.contains(PATTERN_SIGNS) {
                    let (matches, nodes) = found.places();
                    return Ok(match_list(matches, MatchKind::Pattern { nodes, found }));
                }
            }
            SearchSyntax::Query(query) => {
                let (search, matches) = run_query(query, comparison, progress)?;
                if !matches.is_empty() {
                    return Ok(match_list(matches, MatchKind::Query(search)));
                }
                if self.text.contains(QUERY_SIGNS) {
                    return Ok(match_list(matches, MatchKind::Words));
                }
            }
        }
        Ok(match_list(find_text(&self.text, comparison.corpus(), progress)?, MatchKind::Words))
    }
}

fn parse_pattern(text: &str, comparison: &SystemComparison) -> Result<SearchSyntax, QueryError> {
    let pattern = match Pattern::parse(text) {
        Ok(pattern) => pattern.or_predicted(comparison.system(SystemId::Gold).gives_phrases()),
        Err(_) if !text.contains(PATTERN_SIGNS) => return Ok(SearchSyntax::PlainText),
        Err(error) => return Err(error),
    };
    pattern.check_systems(comparison.systems().ids_for(TreeKind::Phrase).len())?;
    Ok(SearchSyntax::Pattern(pattern))
}

fn parse_query(text: &str, comparison: &SystemComparison) -> Result<SearchSyntax, QueryError> {
    let query = match Query::parse(text) {
        Ok(query) => query.or_predicted(comparison.corpus()),
        Err(_) if !text.contains(QUERY_SIGNS) || !text.contains(char::is_alphabetic) => {
            return Ok(SearchSyntax::PlainText);
        }
        Err(error) => return Err(error),
    };
    // Preparing the search reports a query that needs more systems than are open.
    Search::new(query.clone(), comparison.corpus(), comparison.systems().len())?;
    Ok(SearchSyntax::Query(query))
}

fn run_query(
    query: &Query,
    comparison: &SystemComparison,
    progress: Progress<'_>,
) -> anyhow::Result<(Search, Vec<Match>)> {
    let systems = if query.systems_needed() > 0 { comparison.systems().ids() } else { Vec::new() };
    let search = Search::new(query.clone(), comparison.corpus(), systems.len())?;
    let predictions = corpus_predictions(comparison, &systems, TreeKind::Dependency, progress)?;
    let matches = search.all(comparison.corpus(), &as_refs(&predictions), Some(progress.cancelled))?;
    Ok((search, matches))
}

fn find_text(text: &str, corpus: &Corpus, progress: Progress<'_>) -> anyhow::Result<Vec<Match>> {
    let mut matches = Vec::new();
    let Some(query) = TextQuery::new(text) else { return Ok(matches) };
    for sentence in corpus.sentences() {
        for words in query.matches(sentence) {
            matches.push(Match { sentence: sentence.index(), words: words.collect() });
        }
        ensure!(matches.len() <= MAX_MATCHES, "the text has more than {MAX_MATCHES} matches");
        progress.step("searching", sentence.index(), corpus.len())?;
    }
    Ok(matches)
}
