//! The legend and the warnings show only what applies.

use arcscope::explore::Files;
use arcscope::formats::Treebank;

use crate::driver::{Driver, cases, sample_with_errors};

/// A corpus of which the bundled model knows no word.
fn foreign_corpus() -> Files {
    let sentence = |number: usize| {
        format!("1\tqa{number}\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tqo{number}\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n")
    };
    Files::new(Treebank::from_text("foreign.conllu", &(0..100).map(sentence).collect::<String>()))
}

#[test]
fn the_legend_has_only_the_marks_in_the_drawing() {
    let mut driver = Driver::new(sample_with_errors());
    assert!(!driver.shows("✗ wrong head  ≠ wrong label  ? ambiguous PP").text().contains("non-projective"));
    assert!(!driver.choose("d", "none").text().contains("wrong head"));
}

#[test]
fn a_model_that_is_off_is_mentioned_only_on_the_first_sentence() {
    let mut driver = Driver::new(foreign_corpus());
    assert!(!driver.shows("knows only").press("→ ←").text().contains("knows only"));
    driver.choose("d", "arc-eager").shows("knows only");
}

#[test]
fn a_faulty_tree_is_listed_once_and_a_cycle_with_its_words() {
    let mut driver = Driver::new(cases("multiple-roots-and-cycle.conllu", None));
    driver.resize(120, 30).press("!").shows("A cycle joins “the” (3), “shed” (4)").shows("A sentence has one root");
    assert!(!driver.text().contains("heads form") && !driver.text().contains("more than one root"));

    // The validator stops at the second root, so only the reader knows of this cycle.
    let rows = [0, 0, 4, 3].into_iter().zip(1..).map(|(head, id)| format!("{id}\tw\t_\tX\t_\t_\t{head}\tdep\t_\t_\n"));
    let mut driver = Driver::new(Files::new(Treebank::from_text("both", &(rows.collect::<String>() + "\n"))));
    driver.press("!").shows("multiple-roots").shows("heads form the cycle 3 → 4 → 3");
}

#[test]
fn a_search_for_a_label_or_a_tag_suggests_its_field() {
    let mut driver = Driver::new(sample_with_errors());
    driver.answer("/", "nsubj:pass").shows("no word has this form; try deprel=nsubj:pass");
    driver.answer("/", "PROPN").shows("try upos=PROPN");
    driver.answer("/", "upos=propn").shows("it has `PROPN`");
    assert!(!driver.answer("/", "zebras").shows("no match in this corpus").text().contains("try"));
}

#[test]
fn a_dismissed_warning_stays_away() {
    let mut driver = Driver::new(foreign_corpus());
    driver.choose("d", "arc-eager").shows("Z dismiss");
    assert!(!driver.press("Z →").resize(40, 24).text().contains('▲'), "{}", driver.text());
    driver.press("Z").shows("no warning to dismiss");
}
