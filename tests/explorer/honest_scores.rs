//! The explorer's scores and percentages follow the rules of `eval`, and say where they come from.

use arcscope::explore::Files;
use arcscope::formats::Treebank;
use arcscope::model::Model;

use crate::common::case;
use crate::driver::{Driver, cases, sample_with_errors};

const SAMPLE: &str = include_str!("../../sample-corpora/english.conllu");

fn sample() -> Files {
    Files::new(Treebank::from_text("english.conllu", SAMPLE))
}

#[test]
fn the_convention_is_the_one_that_eval_takes_for_this_gold() {
    Driver::new(cases("goats.gold.conllu", Some("upper-root.system.conllu"))).shows("LAS 100.0  UD rules");
    Driver::new(cases("sud.gold.conllu", Some("sud.system.conllu"))).shows("LAS 50.0  plain rules");
}

#[test]
fn a_score_with_nothing_behind_it_is_a_dash() {
    Driver::new(cases("unlabelled.dp", Some("goats.gold.conllu"))).shows("UAS 100.0  LAS -").shows("heads right");
    Driver::new(cases("labels-none.conllu", Some("labels-none.conllu"))).shows("LAS -");
}

#[test]
fn a_sentence_that_a_system_lacks_counts_as_wrong() {
    let text = std::fs::read_to_string(case("three.conllu")).unwrap();
    let two: String = text.split_inclusive("\n\n").take(2).collect();
    let files = cases("three.conllu", None).with_system(Treebank::from_text("two.conllu", &two));
    Driver::new(files).shows("UAS 66.7  LAS 66.7").shows("1 missing");

    let gold =
        Treebank::from_text("gold.mrg", "(S (NP (NNS Owls)) (VP (VBP hoot)))\n(S (NP (NNS Mice)) (VP (VBP hide)))\n");
    let system = Treebank::from_text("system.mrg", "(S (NP (NNS Owls)) (VP (VBP hoot)))\n");
    Driver::new(Files::new(gold).with_system(system)).shows("R 50.0");
}

#[test]
fn a_model_is_left_off_for_gold_in_another_scheme() {
    let mut driver = Driver::new(cases("stanford-scheme.conllx", None));
    driver.shows("another annotation scheme").shows("V train a parser on this corpus");
    assert_eq!(driver.exploration().comparison().right, None);
}

#[test]
fn a_prediction_file_in_another_scheme_is_said_to_be_so() {
    let relabelled =
        SAMPLE.replace("\tobj\t", "\tdobj\t").replace("\tcase\t", "\tprep\t").replace("\tobl\t", "\tpobj\t");
    let mut driver = Driver::new(sample().with_system(Treebank::from_text("stanford.conllu", &relabelled)));
    driver.shows("stanford.conllu and gold follow different schemes").press("!").shows("prep");
}

#[test]
fn the_screen_names_the_tags_that_were_used() {
    Driver::new(cases("petrov-tags.conllu", None)).shows("predicted tags").shows("LAS 100.0");
    let mut driver = Driver::new(cases("upos-only.conllu", None));
    driver.shows("given tags").choose("d", "shift-reduce ").shows("shift-reduce · predicted tags");
}

#[test]
fn text_that_the_model_cannot_use_is_named() {
    let mut driver = Driver::new(sample());
    driver.answer("i", "Die Kinder haben gestern im Garten gespielt.").shows("is for English");
    assert!(!driver.press("i Ctrl-u").type_in("Owls hoot.").press("Enter").text().contains('▲'));
    Driver::new(cases("masked-words.conllu", None)).shows("has no word forms");
    Driver::new(cases("masked-words.conllu", Some("masked-words.conllu"))).shows("has no word forms");
}

#[test]
fn the_percentages_of_a_pp_say_whose_they_are() {
    let mut driver = Driver::new(sample());
    driver.shows("percentages: bundled English model's linear arc scorer, not arc-standard");
    driver.choose("d", "eisner ").shows("percentages: eisner's own").press("U").shows("percentages: eisner's own");
    Driver::new(sample_with_errors()).shows("(linear), not the file");
}

#[test]
fn the_oracles_tree_has_golds_labels() {
    let mut driver = Driver::new(cases("oracle-labels.conllu", None));
    let screen = driver.choose("d", "arc-standard ").press("s o End").shows("SBJ").shows("OBJ").text();
    assert!(!screen.contains('≠') && !screen.contains("nsubj"), "{screen}");
}

#[test]
fn with_no_gold_a_query_asks_the_tree_on_the_screen() {
    let files = Files::typed("The owl saw a mouse. It ran.", None, &Model::bundled().unwrap()).unwrap();
    let mut driver = Driver::new(files);
    driver.answer("/", "pattern { V -[nsubj]-> S }").shows("1 of 2");
    driver.answer("%", "S.upos").shows("NOUN");
    driver.press("Esc").answer("/", "upos=VERB").shows("1 of 2");
}

#[test]
#[ignore = "needs ARCSCOPE_TREEBANKS"]
fn training_data_is_that_of_the_decoder_on_the_screen() {
    let text = std::fs::read_to_string(crate::common::real_treebank("gum/gum-train.conllu")).unwrap();
    let long = text.split_inclusive("\n\n").filter(|sentence| sentence.contains("\n15\t"));
    let mut driver = Driver::new(Files::new(Treebank::from_text("gum", &long.take(5).collect::<String>())));
    assert!(!driver.text().contains("train"), "{}", driver.text());
    driver.choose("d", "shift-reduce ").shows("trained on 5 of these sentences");
}
