//! The tables that analyse the errors in one system's phrase trees.

use compact_str::format_compact;

use crate::eval::brackets::{BracketVerdict, PpAttachments};
use crate::eval::breakdown::bins::Bins;
use crate::eval::breakdown::definition::{Breakdown, Collector};
use crate::eval::breakdown::layout::Layout::{self, Chart, Matrix, Ranked};
use crate::eval::breakdown::layout::Measure::{self, Accuracy, Count, F1, GoldCount, Share};
use crate::eval::breakdown::layout::Ratio;
use crate::eval::breakdown::ranges;
use crate::eval::breakdown::scored::{ScoredNode, ScoredPhrases};
use crate::syntax::pp::phrases::ambiguous_pps;

const ERRORS: &str = "errors";
const WRONG_BRACKETS: &str = "brackets";
const GOLD: &str = "gold";
const PREDICTED: &str = "predicted";
const MISSED: &str = "missed";
const SPURIOUS: &str = "spurious";
const CROSSING: &str = BracketVerdict::Crossing.name();
const BRACKETS: &str = "brackets";
const WORDS: &str = "words";
const PPS: &str = "PPs";
const MISATTACHED: &str = "misattached";
const NOT_FOUND: &str = "not found";

/// Stands in the confusion matrix for the lack of a bracket.
const NO_BRACKET: &str = "(none)";

const PRECISION: Ratio = Ratio { items: PREDICTED, errors: SPURIOUS };
const RECALL: Ratio = Ratio { items: GOLD, errors: MISSED };
const SCORES: &[Measure] = &[
    GoldCount(GOLD),
    Count(PREDICTED),
    Accuracy("precision", PRECISION),
    Accuracy("recall", RECALL),
    F1 { recall: RECALL, precision: PRECISION },
];
const F1_CHART: Layout = Chart { columns: SCORES, bar_column: 5 };

/// The tables that need one system's phrase trees.
pub(crate) static SYSTEM_BREAKDOWNS: &[Breakdown] = &[
    Breakdown {
        name: "errors",
        title: "Kinds of error",
        note: Some("An error is one wrong decision. It can make several brackets wrong."),
        heading: "kind",
        collector: Collector::Phrases(error_kinds),
        layout: Ranked(&[
            Count(ERRORS),
            Share(ERRORS),
            Count(WRONG_BRACKETS),
            Count(MISSED),
            Count(SPURIOUS),
            Count(CROSSING),
        ]),
    },
    Breakdown {
        name: "labels",
        title: "Precision and recall by label",
        note: None,
        heading: "label",
        collector: Collector::Phrases(by_label),
        layout: Ranked(SCORES),
    },
    Breakdown {
        name: "confusions",
        title: "Confused labels",
        note: Some("Both brackets cover the same words."),
        heading: "gold → predicted",
        collector: Collector::Phrases(confusions),
        layout: Ranked(&[Count(BRACKETS), Share(BRACKETS)]),
    },
    Breakdown {
        name: "confusion-matrix",
        title: "Label confusion matrix",
        note: Some("(none) stands for no bracket over the same words."),
        heading: "gold \\ predicted",
        collector: Collector::Phrases(confusion_matrix),
        layout: Matrix,
    },
    Breakdown {
        name: "span-length",
        title: "Scores by span length",
        note: Some("Lengths count punctuation."),
        heading: "words",
        collector: Collector::Phrases(by_span_length),
        layout: F1_CHART,
    },
    Breakdown {
        name: "sentence-length",
        title: "Scores by sentence length",
        note: None,
        heading: "words",
        collector: Collector::Phrases(by_sentence_length),
        layout: F1_CHART,
    },
    Breakdown {
        name: "pp-attachment",
        title: "PP attachment by the gold site",
        note: Some("Misattached: it depends on another word. Not found: the system starts no PP there."),
        heading: "site",
        collector: Collector::Phrases(pp_attachments),
        layout: Ranked(&[
            GoldCount(PPS),
            Count(MISATTACHED),
            Count(NOT_FOUND),
            Accuracy("accuracy", Ratio { items: PPS, errors: ERRORS }),
        ]),
    },
    Breakdown {
        name: "tags",
        title: "Tag accuracy",
        note: Some("Punctuation is included."),
        heading: "gold tag",
        collector: Collector::Phrases(tags),
        layout: Ranked(&[
            GoldCount(WORDS),
            Count(ERRORS),
            Accuracy("accuracy", Ratio { items: WORDS, errors: ERRORS }),
        ]),
    },
];

fn error_kinds(scored: &ScoredPhrases<'_>, bins: &mut Bins) {
    for group in scored.prediction.errors(scored.gold).groups {
        let row = bins.row(group.kind.name());
        let missed = group.missed.iter().map(|&index| (MISSED, scored.gold_nodes[index]));
        let spurious = group.spurious.iter().map(|&index| (SPURIOUS, scored.predicted_nodes[index]));
        for (position, (side, ScoredNode { verdict, example, .. })) in missed.chain(spurious).enumerate() {
            row.add(WRONG_BRACKETS, example);
            row.add(side, example);
            if verdict == BracketVerdict::Crossing {
                row.add(CROSSING, example);
            }
            // The first bracket of a group stands for the error.
            if position == 0 {
                row.add(ERRORS, example);
            }
        }
    }
}

fn by_label(scored: &ScoredPhrases<'_>, bins: &mut Bins) {
    count_brackets(scored, bins, |bracket| bracket.label);
}

fn by_span_length(scored: &ScoredPhrases<'_>, bins: &mut Bins) {
    count_brackets(scored, bins, |bracket| ranges::span_length(bracket.node));
}

fn by_sentence_length(scored: &ScoredPhrases<'_>, bins: &mut Bins) {
    let length = ranges::sentence_length(scored.sentence);
    count_brackets(scored, bins, |_| length);
}

/// Counts each gold bracket in the recall, and each predicted one in the precision, of the row that `row_name` gives.
fn count_brackets<'a>(scored: &ScoredPhrases<'a>, bins: &mut Bins, row_name: impl Fn(&ScoredNode<'a>) -> &'a str) {
    for (ratio, nodes) in [(RECALL, &scored.gold_nodes), (PRECISION, &scored.predicted_nodes)] {
        for bracket in nodes.iter().filter(|node| node.verdict != BracketVerdict::Unscored) {
            bins.row(row_name(bracket)).add_item(ratio, bracket.example, bracket.verdict.is_error());
        }
    }
}

fn confusions(scored: &ScoredPhrases<'_>, bins: &mut Bins) {
    for (gold, predicted) in scored.paired_nodes() {
        if gold.label != predicted.label {
            bins.row(&format_compact!("{} → {}", gold.label, predicted.label)).add(BRACKETS, gold.example);
        }
    }
}

fn confusion_matrix(scored: &ScoredPhrases<'_>, bins: &mut Bins) {
    for (gold, predicted) in scored.paired_nodes() {
        bins.row(gold.label).add_to_label(predicted.label, gold.example);
    }
    for gold in &scored.gold_nodes {
        if gold.verdict == BracketVerdict::Missing {
            bins.row(gold.label).add(NO_BRACKET, gold.example);
        }
    }
    for predicted in &scored.predicted_nodes {
        if matches!(predicted.verdict, BracketVerdict::Extra | BracketVerdict::Crossing) {
            bins.row(NO_BRACKET).add_to_label(predicted.label, predicted.example);
        }
    }
}

fn pp_attachments(scored: &ScoredPhrases<'_>, bins: &mut Bins) {
    let gold_pps = PpAttachments::of(scored.gold, scored.gold);
    let predicted_pps = PpAttachments::of(&scored.prediction.tree, scored.gold);
    let ambiguous = ambiguous_pps(scored.sentence, scored.gold);
    for (gold, predicted) in gold_pps.paired_with(&predicted_pps) {
        let is_ambiguous = ambiguous.binary_search_by_key(&gold.pp.start, |pp| pp.phrase.start).is_ok();
        let suffix = if is_ambiguous { ", ambiguous" } else { "" };
        let example = scored.example(gold.pp);
        let row = bins.row(&format_compact!("{}{suffix}", gold.parent.category()));
        row.add(PPS, example);

        let error = match predicted {
            Some(predicted) if predicted.has_same_site(gold) => continue,
            Some(_) => MISATTACHED,
            None => NOT_FOUND,
        };
        row.add(error, example);
        row.add(ERRORS, example);
    }
}

fn tags(scored: &ScoredPhrases<'_>, bins: &mut Bins) {
    // A failed parse has no words, so all its tags are wrong.
    let mut predicted_words = scored.prediction.tree.root.words();
    for gold in scored.gold.root.words() {
        let predicted = predicted_words.next();
        if gold.label.is_empty() {
            continue;
        }
        let example = scored.example(gold);
        let row = bins.row(&gold.label);
        row.add(WORDS, example);
        if predicted.is_none_or(|predicted| predicted.label != gold.label) {
            row.add(ERRORS, example);
        }
    }
}
