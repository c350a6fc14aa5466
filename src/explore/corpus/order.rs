//! Sorts and filters the sentences of the corpus.

use std::cmp::Reverse;

use super::{Certainty, Filter, SentenceSummary, Sort};
use crate::eval::brackets::Overlap;
use crate::eval::{Layer, Mark, SentenceTrees};
use crate::explore::analysis::analyse;
use crate::explore::comparison::{SystemComparison, SystemRunner, as_refs, corpus_predictions};
use crate::explore::jobs::Progress;
use crate::syntax::{Sentence, TreeKind};

/// The sentences that pass a filter, in sorted order.
#[derive(Clone, Debug)]
pub(crate) struct Order {
    sentences: Vec<usize>,
    /// For each sentence of the corpus, its position in `sentences`.
    ranks: Vec<Option<usize>>,
    /// For each sentence of the corpus, its first wrong word or its least certain one, if the order is about those.
    first_errors: Vec<Option<usize>>,
}

/// What sorting and filtering need to know about a sentence. Facts that neither of them needs are left at zero.
#[derive(Default)]
struct SentenceFacts {
    errors: usize,
    first_error: Option<usize>,
    disagreements: usize,
    is_nonprojective: bool,
    has_ambiguous_pp: bool,
    certainty: Option<Certainty>,
}

/// Collects the sentences of an [`Order`], which must be added in corpus order.
struct OrderBuilder {
    sort: Sort,
    filter: Filter,
    /// The sort key and index of each sentence that passed the filter.
    kept: Vec<(Reverse<usize>, usize)>,
    first_errors: Vec<Option<usize>>,
}

impl Order {
    /// Sorts and filters by the systems' dependency trees.
    ///
    /// For [`Filter::Matches`] and [`Filter::Notes`], `is_picked` says whether the sentence at an index has one.
    /// For [`Sort::Uncertain`], `certainties` has an entry for each sentence.
    pub(crate) fn new(
        comparison: &SystemComparison,
        (sort, filter): (Sort, Filter),
        is_picked: impl Fn(usize) -> bool,
        certainties: &[Option<Certainty>],
        progress: Progress<'_>,
    ) -> anyhow::Result<Self> {
        let corpus = comparison.corpus();
        let mut builder = OrderBuilder::new(sort, filter);
        let needs_trees = builder.needs_errors() || builder.needs_disagreements() || filter == Filter::NonProjective;
        let systems = if needs_trees { comparison.systems().ids() } else { Vec::new() };
        let predictions = corpus_predictions(comparison, &systems, TreeKind::Dependency, progress)?;
        let shown_count = comparison.systems().shown().len().max(1);

        for case in SentenceTrees::all(corpus, &as_refs(&predictions)) {
            let certainty = certainties.get(case.gold.index()).copied().flatten();
            let mut facts = SentenceFacts { certainty, ..SentenceFacts::default() };
            if builder.needs_errors() {
                let shown = || (0..shown_count).filter_map(|system| case.prediction(system));
                let is_wrong = |&word: &usize| shown().any(|prediction| prediction.verdict(word).is_error());
                facts.errors = case.gold.words().filter(is_wrong).count();
                facts.first_error = case.gold.words().find(is_wrong);
            }
            if builder.needs_disagreements() {
                facts.disagreements = differing_arcs(&case).unwrap_or(0);
            }
            if filter == Filter::NonProjective {
                let mut layers = (0..shown_count).map(Layer::System).chain([Layer::Gold]);
                facts.is_nonprojective = layers.any(|layer| !case.nonprojective(layer).is_empty());
            }
            if filter == Filter::AmbiguousPp {
                facts.has_ambiguous_pp = case.gold.words().any(|word| case.is_ambiguous_pp(word));
            }
            builder.add(case.gold, &facts, &is_picked);
            progress.step("sorting", case.gold.index(), corpus.len())?;
        }
        Ok(builder.finish())
    }

    /// Sorts and filters by the marks on the screen, which is how phrase trees are sorted.
    ///
    /// `known` has the marks of the first sentences, which are then not analysed again. See also [`Order::new`].
    pub(crate) fn by_marks(
        comparison: &SystemComparison,
        (sort, filter): (Sort, Filter),
        is_picked: impl Fn(usize) -> bool,
        known: &[SentenceSummary],
        progress: Progress<'_>,
    ) -> anyhow::Result<Self> {
        let corpus = comparison.corpus();
        let mut runner = SystemRunner::new(comparison, Some(progress.cancelled));
        let mut builder = OrderBuilder::new(sort, filter);
        let needs_marks = builder.needs_errors() || matches!(filter, Filter::NonProjective | Filter::AmbiguousPp);

        for sentence in corpus.sentences() {
            let mut facts = match known.get(sentence.index()) {
                Some(summary) => SentenceFacts::of_marks(&summary.marks),
                None if needs_marks => SentenceFacts::of_marks(&analyse(&mut runner, sentence.index()).all_marks()),
                None => SentenceFacts::default(),
            };
            if builder.needs_disagreements() {
                facts.disagreements = differing_brackets(&mut runner, sentence).unwrap_or(0);
            }
            builder.add(sentence, &facts, &is_picked);
            progress.step("sorting", sentence.index(), corpus.len())?;
        }
        Ok(builder.finish())
    }

    /// The indices of the sentences, in order.
    pub(crate) fn sentences(&self) -> &[usize] {
        &self.sentences
    }

    /// The first wrong word of the sentence at `index`, if the order is about errors.
    pub(crate) fn first_error(&self, index: usize) -> Option<usize> {
        *self.first_errors.get(index)?
    }

    /// The position in the order of the sentence at `index`, unless it was filtered out.
    pub(crate) fn rank(&self, index: usize) -> Option<usize> {
        *self.ranks.get(index)?
    }
}

impl SentenceFacts {
    fn of_marks(marks: &[(u32, Mark)]) -> Self {
        let errors = || marks.iter().filter(|(_, mark)| mark.is_error());
        let has = |wanted: Mark| marks.iter().any(|&(_, mark)| mark == wanted);
        Self {
            errors: errors().count(),
            first_error: errors().next().map(|&(slot, _)| slot as usize + 1),
            disagreements: 0,
            is_nonprojective: has(Mark::NonProjective) || has(Mark::Crossing),
            has_ambiguous_pp: has(Mark::AmbiguousPp),
            certainty: None,
        }
    }
}

impl OrderBuilder {
    fn new(sort: Sort, filter: Filter) -> Self {
        Self { sort, filter, kept: Vec::new(), first_errors: Vec::new() }
    }

    fn needs_errors(&self) -> bool {
        self.sort == Sort::Worst || self.filter == Filter::Errors
    }

    fn needs_disagreements(&self) -> bool {
        self.sort == Sort::Disagreement || self.filter == Filter::Disagreement
    }

    fn add(&mut self, sentence: Sentence<'_>, facts: &SentenceFacts, is_picked: impl Fn(usize) -> bool) {
        let weakest_word = facts.certainty.map(|certainty| certainty.weakest_word);
        self.first_errors.push(if self.needs_errors() { facts.first_error } else { weakest_word });
        let is_kept = match self.filter {
            Filter::All => true,
            Filter::Errors => facts.errors > 0,
            Filter::Disagreement => facts.disagreements > 0,
            Filter::NonProjective => facts.is_nonprojective,
            Filter::AmbiguousPp => facts.has_ambiguous_pp,
            Filter::Unchecked => !sentence.is_checked(),
            Filter::Matches | Filter::Notes => is_picked(sentence.index()),
        };
        // Sentences with a higher priority come first.
        let priority = match self.sort {
            Sort::File => 0,
            Sort::Worst => facts.errors,
            Sort::Longest => sentence.len(),
            Sort::Shortest => usize::MAX - sentence.len(),
            Sort::Disagreement => facts.disagreements,
            // The bits of a float that is not negative are in the order of its value.
            Sort::Uncertain => facts.certainty.map_or(0, |certainty| (u32::MAX - certainty.mean.to_bits()) as usize),
        };
        if is_kept {
            self.kept.push((Reverse(priority), sentence.index()));
        }
    }

    fn finish(mut self) -> Order {
        self.kept.sort_unstable();
        let sentences: Vec<usize> = self.kept.into_iter().map(|(_, index)| index).collect();
        let mut ranks = vec![None; self.first_errors.len()];
        for (rank, &index) in sentences.iter().enumerate() {
            ranks[index] = Some(rank);
        }
        Order { sentences, ranks, first_errors: self.first_errors }
    }
}

/// The number of words to which the first two systems give different heads or relations, if both have a tree.
fn differing_arcs(case: &SentenceTrees<'_>) -> Option<usize> {
    let first = case.prediction(0)?.dependencies()?;
    let second = case.prediction(1)?.dependencies()?;
    let convention = first.convention;
    let differs = |&word: &usize| {
        first.tree.head(word) != second.tree.head(word)
            || convention.relation(first.tree.label(word)) != convention.relation(second.tree.label(word))
    };
    Some(case.gold.words().filter(differs).count())
}

/// The number of brackets that only one of the first two systems with a phrase tree has, if there are two.
fn differing_brackets(runner: &mut SystemRunner<'_>, sentence: Sentence<'_>) -> Option<usize> {
    let mut trees = runner.comparison().systems().ids().into_iter().filter_map(|id| runner.phrase_tree(id, sentence));
    let overlap = Overlap::of(&trees.next()?, &trees.next()?);
    Some(overlap.gold + overlap.predicted - 2 * overlap.matched)
}
