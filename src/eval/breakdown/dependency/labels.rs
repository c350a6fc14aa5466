//! The tables that analyse one system's dependency trees by relation: precision, recall and confused labels.

use compact_str::format_compact;

use crate::eval::breakdown::bins::{Bins, Row};
use crate::eval::breakdown::definition::{Breakdown, Collector};
use crate::eval::breakdown::layout::Layout::{Matrix, Ranked};
use crate::eval::breakdown::layout::Measure::{Accuracy, Count, F1, GoldCount, Share};
use crate::eval::breakdown::layout::Ratio;
use crate::eval::breakdown::scored::{ScoredDependencies, ScoredWord};
use crate::eval::dependency::Verdict;
use crate::eval::prediction::ExtraWord;
use crate::eval::sentence_trees::Layer;
use crate::eval::table::Example;

const GOLD: &str = "gold";
const CORRECT: &str = "correct";
const MISSED: &str = "missed";
const PREDICTED: &str = "predicted";
const PREDICTED_CORRECT: &str = "predicted correct";
const SPURIOUS: &str = "spurious";
const WORDS: &str = "words";
const WRONG_HEAD: &str = "wrong head";
const RIGHT_HEAD: &str = "right head";

const PRECISION: Ratio = Ratio { items: PREDICTED, errors: SPURIOUS };
const RECALL: Ratio = Ratio { items: GOLD, errors: MISSED };

pub(super) const RELATIONS: Breakdown = Breakdown {
    name: "relations",
    title: "Precision and recall by relation",
    note: Some("A word is correct when its head and its label are."),
    heading: "relation",
    collector: Collector::Dependencies(relations),
    layout: Ranked(&[
        GoldCount(GOLD),
        Count(PREDICTED),
        Count(CORRECT),
        Accuracy("precision", PRECISION),
        Accuracy("recall", RECALL),
        F1 { recall: RECALL, precision: PRECISION },
    ]),
};

pub(super) const CONFUSIONS: Breakdown = Breakdown {
    name: "confusions",
    title: "Confused labels",
    note: None,
    heading: "gold → predicted",
    collector: Collector::Dependencies(confusions),
    layout: Ranked(&[Count(WORDS), Share(WORDS), Count(WRONG_HEAD), Count(RIGHT_HEAD)]),
};

pub(super) const CONFUSION_MATRIX: Breakdown = Breakdown {
    name: "confusion-matrix",
    title: "Label confusion matrix",
    note: Some("Labels are compared whatever the head."),
    heading: "gold \\ predicted",
    collector: Collector::Dependencies(confusion_matrix),
    layout: Matrix,
};

pub(super) const NONPROJECTIVE: Breakdown = Breakdown {
    name: "nonprojective",
    title: "Non-projective arcs",
    note: Some("An arc is correct when its head is. Rows go by the word's gold relation."),
    heading: "relation",
    collector: Collector::Dependencies(nonprojective_arcs),
    layout: Ranked(&[
        GoldCount(GOLD),
        Count(CORRECT),
        Accuracy("recall", RECALL),
        Count(PREDICTED),
        Count(PREDICTED_CORRECT),
        Accuracy("precision", PRECISION),
    ]),
};

fn relations(scored: &ScoredDependencies<'_, '_>, bins: &mut Bins) {
    let mut has_gold_labels = false;
    for ScoredWord { word, verdict, example } in scored.words() {
        if !scored.has_gold_label(word) {
            continue;
        }
        has_gold_labels = true;
        add_gold_arc(scored.gold_relation_row(word, bins), example, !verdict.is_error());
        if verdict != Verdict::Unaligned {
            let relation = scored.predicted_relation(word);
            let is_gold_relation = relation == scored.gold_relation(word);
            let row = if is_gold_relation { scored.gold_relation_row(word, bins) } else { bins.row(relation) };
            row.add_item(PRECISION, example, verdict.is_error());
        }
    }

    if has_gold_labels {
        for extra in &scored.prediction.extra_words {
            add_extra_word(scored, extra, bins);
        }
    }
}

fn confusions(scored: &ScoredDependencies<'_, '_>, bins: &mut Bins) {
    for ScoredWord { word, verdict, example } in words_with_both_labels(scored).filter(|word| word.verdict.is_error()) {
        let gold = scored.gold_relation(word);
        let predicted = scored.predicted_relation(word);
        if gold != predicted {
            let row = bins.row(&format_compact!("{gold} → {predicted}"));
            row.add(WORDS, example);
            row.add(if verdict.has_right_head() { RIGHT_HEAD } else { WRONG_HEAD }, example);
        }
    }
}

fn confusion_matrix(scored: &ScoredDependencies<'_, '_>, bins: &mut Bins) {
    for ScoredWord { word, example, .. } in words_with_both_labels(scored) {
        scored.gold_relation_row(word, bins).add_to_label(scored.predicted_relation(word), example);
    }
}

fn nonprojective_arcs(scored: &ScoredDependencies<'_, '_>, bins: &mut Bins) {
    let words_in = |layer: Layer| scored.trees.nonprojective(layer).iter().filter_map(|&word| scored.word(word));
    for ScoredWord { word, verdict, example } in words_in(Layer::Gold) {
        add_gold_arc(scored.gold_relation_row(word, bins), example, verdict.has_right_head());
    }
    for ScoredWord { word, verdict, example } in words_in(scored.system) {
        let row = scored.gold_relation_row(word, bins);
        row.add(PREDICTED, example);
        row.add(if verdict.has_right_head() { PREDICTED_CORRECT } else { SPURIOUS }, example);
    }
    for extra in scored.prediction.extra_words.iter().filter(|extra| extra.is_nonprojective) {
        add_extra_word(scored, extra, bins);
    }
}

/// The scored words that have a label in gold, and that the system has too.
fn words_with_both_labels(scored: &ScoredDependencies<'_, '_>) -> impl Iterator<Item = ScoredWord> {
    scored.words().filter(|word| scored.has_gold_label(word.word) && word.verdict != Verdict::Unaligned)
}

/// Counts a gold arc in the recall of a row.
fn add_gold_arc(row: &mut Row, example: Example, is_correct: bool) {
    row.add(GOLD, example);
    row.add(if is_correct { CORRECT } else { MISSED }, example);
}

/// Counts a word that gold lacks against the precision of its relation.
fn add_extra_word(scored: &ScoredDependencies<'_, '_>, extra: &ExtraWord, bins: &mut Bins) {
    let example = Example::new(scored.trees.gold.index(), [extra.nearest_gold_word]);
    let row = bins.row(scored.prediction.convention.relation(&extra.label));
    row.add(PREDICTED, example);
    row.add(SPURIOUS, example);
}
