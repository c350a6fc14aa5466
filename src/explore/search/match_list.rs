//! A list of matches to step through. They come from a search, or they are the examples behind a table's cell.

use std::io::Write;
use std::ops::Range;

use anyhow::ensure;

use super::{PhraseMatches, ProblemFilter, SearchRequest, corpus_problems};
use crate::check::validation::Problem;
use crate::eval::{Example, Layer, SentenceTrees, Table};
use crate::explore::comparison::{SystemComparison, as_refs, corpus_predictions};
use crate::explore::document::Document;
use crate::explore::jobs::Progress;
use crate::explore::notes::AnchorIndex;
use crate::explore::system::SystemId;
use crate::query::{Groups, Highlights, Key, Match, MatchFormat, MatchTableKind, MatchWriter, Query, Search};
use crate::syntax::{ROOT, Sentence, TreeKind};

/// A list of matches in one revision of the document.
#[derive(Debug)]
pub(crate) struct MatchList {
    /// What the matches have in common.
    pub(crate) title: String,
    /// The matches, in the order in which they are visited.
    pub(crate) matches: Vec<Match>,
    /// Indices into `matches`, in corpus order.
    corpus_order: Vec<usize>,
    kind: MatchKind,
    /// The search that found the matches. It is `None` for the examples of a table's cell.
    request: Option<SearchRequest>,
    document: Document,
    systems: Vec<SystemId>,
}

/// What is known about matches besides their words.
#[derive(Debug)]
pub(super) enum MatchKind {
    /// Nothing more is known. The matches are plain text, or examples from a table about dependency trees.
    Words,
    /// The matches come from this query on dependency trees.
    Query(Search),
    /// The matches are examples from a table about phrase trees, and these are their nodes.
    Nodes(Vec<Example>),
    /// The matches come from a pattern for phrase trees, and `nodes` has the node to select for each.
    Pattern { nodes: Vec<Example>, found: PhraseMatches },
    /// Each match is the place of one of these problems, which are those that the filter keeps.
    Problems { problems: Vec<Problem>, filter: ProblemFilter },
}

impl MatchList {
    pub(super) fn new(
        title: &str,
        matches: Vec<Match>,
        kind: MatchKind,
        request: Option<SearchRequest>,
        comparison: &SystemComparison,
    ) -> Self {
        let mut corpus_order: Vec<usize> = (0..matches.len()).collect();
        corpus_order.sort_by_key(|&index| matches[index].sentence);
        Self {
            title: title.to_owned(),
            matches,
            corpus_order,
            kind,
            request,
            document: comparison.document().clone(),
            systems: comparison.systems().ids(),
        }
    }

    /// Lists the examples of a table's cell.
    pub(crate) fn of_examples(title: &str, examples: &[Example], comparison: &SystemComparison) -> Self {
        let to_match = |example: &Example| {
            let words = match example.node() {
                Some((span, _)) => (span.start + 1..=span.end).collect(),
                None => example.words().collect(),
            };
            Match { sentence: example.sentence(), words }
        };
        let has_nodes = examples.iter().any(|example| example.node().is_some());
        let kind = if has_nodes { MatchKind::Nodes(examples.to_vec()) } else { MatchKind::Words };
        Self::new(title, examples.iter().map(to_match).collect(), kind, None, comparison)
    }

    /// Lists those of the corpus's problems that a filter keeps.
    pub(crate) fn of_problems(all: &[Problem], filter: ProblemFilter, comparison: &SystemComparison) -> Self {
        let problems: Vec<Problem> = all.iter().filter(|problem| filter.keeps(problem)).cloned().collect();
        let to_match =
            |problem: &Problem| Match { sentence: problem.sentence, words: problem.word.into_iter().collect() };
        let matches = problems.iter().map(to_match).collect();
        Self::new(filter.name(), matches, MatchKind::Problems { problems, filter }, None, comparison)
    }

    /// The problem at each match, if this is a list of problems.
    pub(crate) fn problems(&self) -> Option<&[Problem]> {
        if let MatchKind::Problems { problems, .. } = &self.kind { Some(problems) } else { None }
    }

    /// The span and category of the match at `index`, if that match is a node of a phrase tree.
    pub(crate) fn node(&self, index: usize) -> Option<(Range<usize>, &str)> {
        match &self.kind {
            MatchKind::Nodes(nodes) | MatchKind::Pattern { nodes, .. } => nodes.get(index)?.node(),
            MatchKind::Words | MatchKind::Query(_) | MatchKind::Problems { .. } => None,
        }
    }

    /// The pattern and its matches, if the matches were found by a pattern for phrase trees.
    pub(crate) fn phrases(&self) -> Option<&PhraseMatches> {
        match &self.kind {
            MatchKind::Pattern { found, .. } => Some(found),
            MatchKind::Words | MatchKind::Query(_) | MatchKind::Nodes(_) | MatchKind::Problems { .. } => None,
        }
    }

    /// Whether the matches were found by a search or by validation, and do not come from a table.
    pub(crate) fn is_search(&self) -> bool {
        self.request.is_some() || self.problems().is_some()
    }

    /// Whether the matches are pieces of the running text.
    pub(crate) fn is_plain_text(&self) -> bool {
        self.request.is_some() && matches!(self.kind, MatchKind::Words)
    }

    /// The search that found the matches, if one did.
    pub(crate) fn request(&self) -> Option<&SearchRequest> {
        self.request.as_ref()
    }

    /// Whether the matches refer to the comparison's revision of the document.
    pub(crate) fn is_current(&self, comparison: &SystemComparison) -> bool {
        self.document.revision() == comparison.document().revision()
    }

    /// Finds the matches in a corpus that was read again.
    ///
    /// A search or a validation is run again. An example follows its sentence, and is dropped if the sentence's
    /// words have changed.
    pub(crate) fn relocated(&self, comparison: &SystemComparison, progress: Progress<'_>) -> anyhow::Result<Self> {
        if let Some(request) = &self.request {
            return request.run(comparison, progress);
        }
        if let MatchKind::Problems { filter, .. } = self.kind {
            return Ok(Self::of_problems(&corpus_problems(comparison.corpus(), progress)?, filter, comparison));
        }
        let old_anchor_index = AnchorIndex::new(self.document.corpus());
        let new_anchor_index = AnchorIndex::new(comparison.corpus());
        let new_index = |old_index: usize| {
            let index = new_anchor_index.find_unchanged(&old_anchor_index, old_index)?;
            has_same_words(self.document.sentence(old_index)?, comparison.document().sentence(index)?).then_some(index)
        };

        let mut matches = Vec::new();
        let mut nodes = Vec::new();
        for (index, old) in self.matches.iter().enumerate() {
            progress.check()?;
            let Some(sentence) = new_index(old.sentence) else { continue };
            matches.push(Match { sentence, ..old.clone() });
            if let Some((span, category)) = self.node(index) {
                nodes.push(Example::of_node(sentence, span, category));
            }
        }
        let kind = if nodes.is_empty() { MatchKind::Words } else { MatchKind::Nodes(nodes) };
        Ok(Self::new(&self.title, matches, kind, None, comparison))
    }

    /// The indices of the matches in a sentence.
    pub(crate) fn in_sentence(&self, sentence: usize) -> &[usize] {
        &self.corpus_order[self.count_before(sentence)..self.count_before(sentence + 1)]
    }

    /// The index of the first match in or after a sentence, or else of the first match in the corpus.
    pub(crate) fn first_from(&self, sentence: usize) -> usize {
        self.corpus_order.get(self.count_before(sentence)).or(self.corpus_order.first()).copied().unwrap_or(0)
    }

    /// The number of matches in earlier sentences than this one.
    fn count_before(&self, sentence: usize) -> usize {
        self.corpus_order.partition_point(|&index| self.matches[index].sentence < sentence)
    }

    /// The words and arcs to highlight for a match.
    pub(crate) fn highlights(&self, found: &Match) -> Highlights {
        if let MatchKind::Query(search) = &self.kind {
            return search.highlights(found);
        }
        Highlights { words: found.words.iter().copied().filter(|&word| word != ROOT).collect(), arcs: Vec::new() }
    }

    /// The system whose tree a layer of [`MatchList::highlights`] refers to.
    pub(crate) fn system_of_layer(&self, layer: Layer) -> Option<SystemId> {
        if let Layer::System(index) = layer { self.systems.get(index).copied() } else { Some(SystemId::Gold) }
    }

    /// The query that names the words of each match. If no query found them, the first word is called `X`.
    pub(crate) fn query(&self) -> Query {
        if let MatchKind::Query(search) = &self.kind {
            return search.query().clone();
        }
        Query::parse("pattern { X [] }").map(|query| query.or_predicted(self.document.corpus())).unwrap_or_default()
    }

    /// Makes a table of the matches and the values of some keys.
    pub(crate) fn grouped(
        &self,
        kind: MatchTableKind,
        keys: &[Key],
        comparison: &SystemComparison,
        progress: Progress<'_>,
    ) -> anyhow::Result<Table> {
        ensure!(self.is_current(comparison), "the corpus has changed: go back and count again");
        let mut groups = Groups::for_table(kind, keys.to_vec(), self.systems.len())?;
        let systems = if keys.iter().any(|key| key.systems_needed() > 0) { self.systems.as_slice() } else { &[] };
        let predictions = corpus_predictions(comparison, systems, TreeKind::Dependency, progress)?;
        let predictions = as_refs(&predictions);
        for matches in self.sorted_matches().chunk_by(|one, next| one.sentence == next.sentence) {
            if let Some(sentence) = self.document.sentence(matches[0].sentence) {
                groups.add(&SentenceTrees::of(sentence, &predictions), matches);
            }
            progress.check()?;
        }
        Ok(groups.table())
    }

    /// Writes the matches as `arcscope search` does.
    pub(crate) fn write(
        &self,
        out: &mut impl Write,
        format: MatchFormat,
        comparison: &SystemComparison,
        progress: Progress<'_>,
    ) -> anyhow::Result<()> {
        let systems = match &self.kind {
            MatchKind::Pattern { found, .. } => return found.write(out, format, comparison, progress),
            MatchKind::Words | MatchKind::Query(_) if format == MatchFormat::Tsv => self.systems.as_slice(),
            MatchKind::Words | MatchKind::Query(_) | MatchKind::Nodes(_) | MatchKind::Problems { .. } => &[],
        };
        let predictions = corpus_predictions(comparison, systems, TreeKind::Dependency, progress)?;
        let writer = MatchWriter::new(&self.query(), predictions.len(), format);
        Ok(writer.write_all(out, self.document.corpus(), &as_refs(&predictions), &self.sorted_matches())?)
    }

    fn sorted_matches(&self) -> Vec<Match> {
        self.corpus_order.iter().map(|&index| self.matches[index].clone()).collect()
    }
}

fn has_same_words(old: Sentence<'_>, new: Sentence<'_>) -> bool {
    old.words().map(|word| old.form(word)).eq(new.words().map(|word| new.form(word)))
}
