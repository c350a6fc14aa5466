//! The tables that give one system's attachment accuracy by tag, arc length, depth and sentence length.

use compact_str::format_compact;

use crate::eval::breakdown::bins::{Bins, Row};
use crate::eval::breakdown::definition::{Breakdown, Collector};
use crate::eval::breakdown::layout::Layout::{self, Chart, Matrix, Ranked};
use crate::eval::breakdown::layout::Measure::{self, Accuracy, Count, GoldCount, Share};
use crate::eval::breakdown::layout::Ratio;
use crate::eval::breakdown::ranges;
use crate::eval::breakdown::scored::{ScoredDependencies, ScoredWord};
use crate::eval::sentence_trees::Layer;

const WORDS: &str = "words";
const WRONG_HEAD: &str = "wrong head";
const LABELLED_WORDS: &str = "labelled";
const WRONG_ARC: &str = "errors";
const PREDICTED: &str = "predicted";

const HEADS: Ratio = Ratio { items: WORDS, errors: WRONG_HEAD };
const ARCS: Ratio = Ratio { items: LABELLED_WORDS, errors: WRONG_ARC };
const PREDICTED_HEADS: Ratio = Ratio { items: PREDICTED, errors: "spurious" };

const UAS: Measure = Accuracy("UAS", HEADS);
const LAS: Measure = Accuracy("LAS", ARCS);
const COLUMNS: &[Measure] = &[GoldCount(WORDS), Count(WRONG_HEAD), UAS, LAS];
const UAS_CHART: Layout = Chart { columns: COLUMNS, bar_column: 3 };
const RECALL_CHART: Layout = Chart {
    columns: &[
        GoldCount(WORDS),
        Count(WRONG_HEAD),
        UAS,
        LAS,
        Count(PREDICTED),
        Accuracy("precision", PREDICTED_HEADS),
        Accuracy("recall", HEADS),
    ],
    bar_column: 3,
};

pub(super) const BY_TAG: Breakdown = Breakdown {
    name: "tags",
    title: "Accuracy by tag",
    note: None,
    heading: "gold tag",
    collector: Collector::Dependencies(by_tag),
    layout: Ranked(COLUMNS),
};

pub(super) const BY_TAG_PAIR: Breakdown = Breakdown {
    name: "tag-pairs",
    title: "Head errors by tag pair",
    note: Some("Tags and arcs are gold's."),
    heading: "head → dependent",
    collector: Collector::Dependencies(by_tag_pair),
    layout: Ranked(&[Count(WRONG_HEAD), Share(WRONG_HEAD), GoldCount(WORDS), UAS]),
};

pub(super) const HEAD_TAG_MATRIX: Breakdown = Breakdown {
    name: "head-tags",
    title: "Head errors by the tags of both heads",
    note: Some("Tags are gold's."),
    heading: "gold head \\ predicted",
    collector: Collector::Dependencies(head_tags),
    layout: Matrix,
};

pub(super) const BY_ARC_LENGTH: Breakdown = Breakdown {
    name: "arc-length",
    title: "Accuracy by arc length",
    note: Some("Precision goes by the length of the predicted arc, and the rest by gold's."),
    heading: "length",
    collector: Collector::Dependencies(by_arc_length),
    layout: RECALL_CHART,
};

pub(super) const BY_DEPTH: Breakdown = Breakdown {
    name: "depth",
    title: "Accuracy by depth",
    note: Some("The root word has depth 1. Precision goes by the predicted tree."),
    heading: "depth",
    collector: Collector::Dependencies(by_depth),
    layout: RECALL_CHART,
};

pub(super) const BY_SENTENCE_LENGTH: Breakdown = Breakdown {
    name: "sentence-length",
    title: "Accuracy by sentence length",
    note: None,
    heading: "length",
    collector: Collector::Dependencies(by_sentence_length),
    layout: UAS_CHART,
};

fn by_tag(scored: &ScoredDependencies<'_, '_>, bins: &mut Bins) {
    count_words(scored, bins, |bins, word| {
        Some(bins.row_by_key(scored.tag_key(Some(word)).into(), || scored.trees.tag(word)))
    });
}

fn by_tag_pair(scored: &ScoredDependencies<'_, '_>, bins: &mut Bins) {
    count_words(scored, bins, |bins, word| {
        let key = u64::from(scored.tag_key(scored.trees.head(Layer::Gold, word))) << 32
            | u64::from(scored.tag_key(Some(word)));
        Some(
            bins.row_by_key(key, || {
                format_compact!("{} → {}", scored.head_tag(Layer::Gold, word), scored.trees.tag(word))
            }),
        )
    });
}

fn head_tags(scored: &ScoredDependencies<'_, '_>, bins: &mut Bins) {
    for ScoredWord { word, verdict, example } in scored.words() {
        if !verdict.has_right_head() {
            bins.row(scored.head_tag(Layer::Gold, word)).add_to_label(scored.head_tag(scored.system, word), example);
        }
    }
}

fn by_arc_length(scored: &ScoredDependencies<'_, '_>, bins: &mut Bins) {
    count_words(scored, bins, |bins, word| Some(bins.range_row(ranges::arc_length(scored.trees.gold, word)?)));
    count_predicted_heads(scored, bins, |word| Some(ranges::distance(scored.trees.head(scored.system, word)?, word)));
}

fn by_depth(scored: &ScoredDependencies<'_, '_>, bins: &mut Bins) {
    let depths = ranges::depths(scored.trees, Layer::Gold);
    count_words(scored, bins, |bins, word| Some(bins.range_row(depths[word]?)));
    let predicted_depths = ranges::depths(scored.trees, scored.system);
    count_predicted_heads(scored, bins, |word| predicted_depths[word]);
}

fn by_sentence_length(scored: &ScoredDependencies<'_, '_>, bins: &mut Bins) {
    let length = ranges::sentence_length(scored.trees.gold);
    count_words(scored, bins, |bins, _| Some(bins.range_row(length)));
}

/// Counts each scored word in the UAS and LAS of the row that `row_of` gives. A word without a row is skipped.
fn count_words(
    scored: &ScoredDependencies<'_, '_>,
    bins: &mut Bins,
    row_of: impl Fn(&mut Bins, usize) -> Option<&mut Row>,
) {
    for ScoredWord { word, verdict, example } in scored.words() {
        let Some(row) = row_of(bins, word) else { continue };
        row.add_item(HEADS, example, !verdict.has_right_head());
        if scored.has_gold_label(word) {
            row.add_item(ARCS, example, verdict.is_error());
        }
    }
}

/// Counts each scored word's predicted head in the precision of the row that `row_name` gives.
fn count_predicted_heads(
    scored: &ScoredDependencies<'_, '_>,
    bins: &mut Bins,
    row_name: impl Fn(usize) -> Option<&'static str>,
) {
    for ScoredWord { word, verdict, example } in scored.words() {
        if let Some(name) = row_name(word) {
            bins.range_row(name).add_item(PREDICTED_HEADS, example, !verdict.has_right_head());
        }
    }
}
