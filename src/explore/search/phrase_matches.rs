//! The matches of a Tregex pattern in phrase trees.

use std::io::{self, Write};

use anyhow::ensure;

use crate::eval::{Example, SentenceTrees, Table};
use crate::explore::comparison::{SystemComparison, as_refs, corpus_predictions};
use crate::explore::document::Revision;
use crate::explore::jobs::Progress;
use crate::explore::system::SystemId;
use crate::query::tregex::{Pattern, TreeGroups, TreeKey, TreeMatch, TreeMatchWriter};
use crate::query::{MAX_MATCHES, Match, MatchFormat, MatchTableKind, SearchError};
use crate::syntax::TreeKind;

/// A pattern and its matches in one revision of the document.
#[derive(Debug)]
pub(crate) struct PhraseMatches {
    /// The pattern.
    pub(crate) pattern: Pattern,
    /// The matches, in corpus order.
    pub(crate) matches: Vec<TreeMatch>,
    revision: Revision,
    /// The systems that give phrase trees.
    systems: Vec<SystemId>,
}

impl PhraseMatches {
    pub(super) fn find(
        pattern: &Pattern,
        comparison: &SystemComparison,
        progress: Progress<'_>,
    ) -> anyhow::Result<Self> {
        let corpus = comparison.corpus();
        let systems = comparison.systems().ids_for(TreeKind::Phrase);
        pattern.check_systems(systems.len())?;
        let predictions =
            corpus_predictions(comparison, &systems[..pattern.systems_needed()], TreeKind::Phrase, progress)?;

        let mut scan = pattern.scan(Some(progress.cancelled));
        let mut matches = Vec::new();
        for case in SentenceTrees::all(corpus, &as_refs(&predictions)) {
            matches.append(&mut scan.matches(&case)?);
            ensure!(matches.len() <= MAX_MATCHES, SearchError::TooMany);
            progress.step("searching", case.gold.index(), corpus.len())?;
        }
        Ok(Self { pattern: pattern.clone(), matches, revision: comparison.document().revision(), systems })
    }

    /// For each match, the words to highlight and the node to select.
    pub(super) fn places(&self) -> (Vec<Match>, Vec<Example>) {
        self.matches.iter().map(|found| (matched_words(found), found.example())).unzip()
    }

    /// Counts the matches by the values of some keys.
    pub(crate) fn grouped(
        &self,
        kind: MatchTableKind,
        keys: &[TreeKey],
        comparison: &SystemComparison,
        progress: Progress<'_>,
    ) -> anyhow::Result<Table> {
        let mut groups = TreeGroups::new(kind, &self.pattern, keys.to_vec());
        let system_count = keys.iter().map(TreeKey::systems_needed).max().unwrap_or(0);
        self.for_each_sentence(system_count, comparison, progress, |case, matches| {
            groups.add(case, matches);
            Ok(())
        })?;
        Ok(groups.table())
    }

    pub(super) fn write(
        &self,
        out: &mut impl Write,
        format: MatchFormat,
        comparison: &SystemComparison,
        progress: Progress<'_>,
    ) -> anyhow::Result<()> {
        let system_count = self.pattern.systems_needed();
        let writer = TreeMatchWriter::new(&self.pattern, system_count, format);
        writer.begin(out)?;
        self.for_each_sentence(system_count, comparison, progress, |case, matches| writer.write(out, case, matches))
    }

    /// Calls `visit` for each sentence that has matches, with the trees of at least `system_count` systems.
    fn for_each_sentence(
        &self,
        system_count: usize,
        comparison: &SystemComparison,
        progress: Progress<'_>,
        mut visit: impl FnMut(&SentenceTrees<'_>, &[TreeMatch]) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        ensure!(self.revision == comparison.document().revision(), "the corpus has changed: search again");
        ensure!(system_count <= self.systems.len(), "this needs a system: a prediction file or a decoder");
        let systems = &self.systems[..system_count.max(self.pattern.systems_needed())];
        let predictions = corpus_predictions(comparison, systems, TreeKind::Phrase, progress)?;
        let predictions = as_refs(&predictions);
        for matches in self.matches.chunk_by(|one, next| one.sentence == next.sentence) {
            if let Some(sentence) = comparison.document().sentence(matches[0].sentence) {
                visit(&SentenceTrees::of(sentence, &predictions), matches)?;
            }
            progress.check()?;
        }
        Ok(())
    }
}

/// The words of a match's named nodes, or of its main node if no named node has any.
fn matched_words(found: &TreeMatch) -> Match {
    let named_spans = found.named.iter().flatten().map(|node| node.span.clone());
    let mut slots: Vec<usize> = named_spans.flatten().collect();
    if slots.is_empty() {
        slots.extend(found.node.span.clone());
    }
    Match { sentence: found.sentence, words: slots.into_iter().map(|slot| slot + 1).collect() }
}
