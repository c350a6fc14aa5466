//! Scores for each value of a field, such as the genre of a sentence or the relation of a word.

use std::collections::HashMap;
use std::sync::Arc;

use compact_str::CompactString;

use super::bins::{Bins, Ratio, Row};
use super::layout::Measure::{GoldCount, NamedF1};
use super::layout::{Layout, Measure, total_cells};
use super::scored::{ScoredDependencies, ScoredPhrases, ScoredWord};
use crate::eval::brackets::BracketVerdict;
use crate::eval::dependency::Verdict;
use crate::eval::headline::Headline;
use crate::eval::prediction::Predictions;
use crate::eval::sentence_trees::SentenceTrees;
use crate::eval::table::{Example, Table};
use crate::syntax::{Corpus, TreeKind};

/// The bins behind one F1 score.
#[derive(Clone, Copy)]
struct F1Bins {
    recall: Ratio,
    precision: Ratio,
}

const SENTENCES: &str = "sentences";
const WORDS: &str = "words";

const UNLABELLED: F1Bins = F1Bins {
    recall: Ratio { items: WORDS, errors: "missed heads" },
    precision: Ratio { items: "predicted heads", errors: "spurious heads" },
};
const LABELLED: F1Bins = F1Bins {
    recall: Ratio { items: "gold", errors: "missed" },
    precision: Ratio { items: "predicted", errors: "spurious" },
};

const UAS: Measure = NamedF1 { heading: "UAS", recall: UNLABELLED.recall, precision: UNLABELLED.precision };
const LAS: Measure = NamedF1 { heading: "LAS", recall: LABELLED.recall, precision: LABELLED.precision };
const PRECISION: Measure = Measure::Accuracy("precision", LABELLED.precision);
const RECALL: Measure = Measure::Accuracy("recall", LABELLED.recall);
const F1: Measure = Measure::F1 { recall: LABELLED.recall, precision: LABELLED.precision };

const WORD_COLUMNS: &[Measure] = &[GoldCount(WORDS), UAS, LAS];
const SENTENCE_COLUMNS: &[Measure] = &[GoldCount(WORDS), GoldCount(SENTENCES), UAS, LAS];
const PHRASE_COLUMNS: &[Measure] = &[GoldCount(SENTENCES), PRECISION, RECALL, F1];

/// The value that a field has throughout a corpus.
#[derive(Clone, Debug)]
pub(crate) struct Grouping {
    /// The name of the field.
    pub(crate) field: String,
    pub(crate) values: GroupValues,
    /// Whether the values come from a system's output.
    pub(crate) reads_systems: bool,
}

/// The values of a [`Grouping`], in corpus order.
#[derive(Clone, Debug)]
pub(crate) enum GroupValues {
    /// A value for each sentence.
    Sentences(Vec<CompactString>),
    /// A value for each word. Only dependency trees can be scored by these.
    Words(Vec<CompactString>),
}

impl Grouping {
    /// A table with a row for each value, and the systems with these `names` side by side.
    pub(in crate::eval) fn table(
        &self,
        gold: &Corpus,
        kind: TreeKind,
        names: Vec<String>,
        systems: &[&[&Predictions]],
        keeps_examples: bool,
    ) -> Table {
        let count = |run: &&Predictions| self.count(gold, run, keeps_examples);
        let bins: Vec<Vec<Bins>> = systems.iter().map(|runs| runs.iter().map(count).collect()).collect();
        let bins: Vec<Vec<&Bins>> = bins.iter().map(|runs| runs.iter().collect()).collect();

        let columns = match (kind, &self.values) {
            (TreeKind::Phrase, _) => PHRASE_COLUMNS,
            (TreeKind::Dependency, GroupValues::Sentences(_)) => SENTENCE_COLUMNS,
            (TreeKind::Dependency, GroupValues::Words(_)) => WORD_COLUMNS,
        };
        let field = &self.field;
        let mut table = Table::new(&format!("by-{field}"), &format!("Scores by {field}"), [field]);
        table.systems = names;
        Layout::Ranked(columns).fill(&mut table, &bins);
        if self.reads_systems && bins.iter().flatten().count() > 1 {
            table.notes.push("One run's output chose the rows, so the scores are no fair comparison.".to_owned());
        }
        table
    }

    fn count(&self, gold: &Corpus, run: &Predictions, keeps_examples: bool) -> Bins {
        let mut bins = Bins::new(keeps_examples);
        for trees in SentenceTrees::all(gold, &[run]) {
            if !trees.prediction(0).is_some_and(|prediction| prediction.is_scored()) {
                continue;
            }
            match &self.values {
                GroupValues::Sentences(values) => {
                    if let Some(value) = values.get(trees.gold.index()) {
                        count_sentence(&trees, bins.row(value));
                    }
                }
                GroupValues::Words(values) => count_words(&trees, values, &mut bins),
            }
        }
        bins
    }
}

/// The errors that lower each headline score of one run.
pub(crate) type HeadlineErrors = HashMap<Headline, Arc<[Example]>>;

/// Finds a run's errors by counting the whole corpus as one group.
pub(in crate::eval) fn headline_errors(gold: &Corpus, kind: TreeKind, run: &Predictions) -> HeadlineErrors {
    let scores: &[(Headline, Measure)] = match kind {
        TreeKind::Dependency => &[(Headline::Uas, UAS), (Headline::Las, LAS)],
        TreeKind::Phrase => &[(Headline::Precision, PRECISION), (Headline::Recall, RECALL), (Headline::F1, F1)],
    };
    let values = GroupValues::Sentences(vec![CompactString::default(); gold.len()]);
    let bins = Grouping { field: String::new(), values, reads_systems: false }.count(gold, run, true);
    let cells = total_cells(&bins, scores.iter().map(|&(_, measure)| measure));
    scores.iter().zip(cells).map(|(&(headline, _), cell)| (headline, cell.examples)).collect()
}

/// Counts a whole sentence, with the same result as in the scores of the corpus.
fn count_sentence(trees: &SentenceTrees<'_>, row: &mut Row) {
    row.add(SENTENCES, Example::new(trees.gold.index(), []));
    if let Some(scored) = ScoredDependencies::of(trees, 0) {
        for word in scored.words() {
            count_word(&scored, word, word.verdict != Verdict::Unaligned, row);
        }
        let has_labels = scored.words().any(|word| scored.has_gold_label(word.word));
        for extra in &scored.prediction.extra_words {
            let example = Example::new(trees.gold.index(), [extra.nearest_gold_word]);
            row.add_item(UNLABELLED.precision, example, true);
            if has_labels {
                row.add_item(LABELLED.precision, example, true);
            }
        }
    }
    if let Some(scored) = ScoredPhrases::of(trees, 0) {
        let gold = scored.gold_nodes.iter().map(|bracket| (LABELLED.recall, bracket));
        let predicted = scored.predicted_nodes.iter().map(|bracket| (LABELLED.precision, bracket));
        for (ratio, bracket) in gold.chain(predicted) {
            if bracket.verdict != BracketVerdict::Unscored {
                row.add_item(ratio, bracket.example, bracket.verdict.is_error());
            }
        }
    }
}

/// Counts each word in the row of its value. A word that the system lacks counts as predicted and wrong.
fn count_words(trees: &SentenceTrees<'_>, values: &[CompactString], bins: &mut Bins) {
    let Some(scored) = ScoredDependencies::of(trees, 0) else { return };
    for word in scored.words() {
        if let Some(value) = values.get(trees.gold.offset() + word.word - 1) {
            count_word(&scored, word, true, bins.row(value));
        }
    }
}

fn count_word(scored: &ScoredDependencies<'_, '_>, word: ScoredWord, is_predicted: bool, row: &mut Row) {
    let mut count = |bins: F1Bins, is_wrong: bool| {
        row.add_item(bins.recall, word.example, is_wrong);
        if is_predicted {
            row.add_item(bins.precision, word.example, is_wrong);
        }
    };
    count(UNLABELLED, !word.verdict.has_right_head());
    if scored.has_gold_label(word.word) {
        count(LABELLED, word.verdict.is_error());
    }
}
