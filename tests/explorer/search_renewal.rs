//! A search's matches follow what is shown, and say how they were found.

use arcscope::explore::Files;
use arcscope::formats::Treebank;

use crate::driver::Driver;

/// Three copies of a sentence. In the first `wrong` of them, the determiner has the wrong head.
fn treebank(name: &str, wrong: usize) -> Treebank {
    let sentence = |nth: usize| {
        let head = if nth < wrong { 3 } else { 2 };
        let rows = [("The", "DET", head, "det"), ("detour", "NOUN", 3, "nsubj"), ("ends", "VERB", 0, "root")];
        let row = |(id, (form, upos, head, label))| format!("{id}\t{form}\t_\t{upos}\t_\t_\t{head}\t{label}\t_\t_\n");
        (1..).zip(rows).map(row).collect::<String>() + "\n"
    };
    Treebank::from_text(name, &(0..3).map(sentence).collect::<String>())
}

#[test]
fn a_search_for_errors_runs_again_for_another_system() {
    let files = Files::new(treebank("gold", 0)).with_system(treebank("first", 2)).with_system(treebank("second", 3));
    let mut driver = Driver::new(files);
    driver.answer("/", "wrong-head").shows("1 of 2");
    driver.choose("d", "second").shows("1 of 3");
}

#[test]
fn a_label_that_is_found_inside_words_gets_advice() {
    Driver::new(Files::new(treebank("gold", 0))).answer("/", "det").shows("found inside words").shows("deprel=det");
}

#[test]
fn a_textbook_tag_can_head_a_phrase() {
    let gold = Treebank::from_text("gold.mrg", "(S (NP (Pro she)) (VP (V eats) (NP (Det the) (N fish))))\n");
    Driver::new(Files::new(gold)).shows("head\u{a0}eats");
}
