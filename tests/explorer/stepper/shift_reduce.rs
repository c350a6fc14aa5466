//! The shift-reduce parser of phrases in the stepper, in My turn and in `trace`.

use std::sync::{Arc, LazyLock};

use arcscope::draw::Theme;
use arcscope::explore::{Exploration, Files, SystemComparison, SystemId};
use arcscope::formats::{ReadOptions, Treebank};
use arcscope::model::Model;
use arcscope::parsers::training::{TrainOptions, train};
use arcscope::parsers::{ScorerKind, TagSource, decoder_named};

use crate::common::arcscope;
use crate::driver::Driver;

/// The model knows only this reading, in which the man has the telescope.
const LEARNT: &str =
    "(S (NP (PRP I)) (VP (VBD saw) (NP (NP (DT the) (NN man)) (PP (IN with) (NP (DT a) (NN telescope))))) (. .))";
const GOLD: &str =
    "(S (NP-SBJ (PRP I)) (VP (VBD saw) (NP (DT the) (NN man)) (PP (IN with) (NP (DT a) (NN telescope)))) (. .))";

static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
    let treebank = Treebank::from_text("class.mrg", LEARNT);
    let decoders = ["shift-reduce", "shift-reduce-beam"].map(|name| decoder_named(name).unwrap());
    let options = TrainOptions { tags: TagSource::Given, segmenter: false, ..TrainOptions::new(decoders.into()) };
    Arc::new(train(&treebank.corpus.sentences().collect::<Vec<_>>(), &[], &options, &|_, _| Ok(())).unwrap())
});

fn stepper(decoder: &'static str) -> Driver {
    let comparison =
        SystemComparison::new(Files::new(Treebank::from_text("class.mrg", GOLD)), Arc::clone(&MODEL)).unwrap();
    let mut exploration = Exploration::new(comparison, ReadOptions::default());
    exploration.compare(SystemId::Gold, Some(SystemId::Decoder(decoder, ScorerKind::Linear)));
    let mut driver = Driver::of(exploration, Theme::coloured());
    driver.press("s");
    driver
}

#[test]
fn the_first_mistake_is_explained_and_can_be_overridden() {
    let mut driver = stepper("shift-reduce");
    insta::assert_snapshot!(driver.press("m").shows("✗ mistake").styled());
    driver.press("Enter").shows("weights for").press("Esc");
    let before = driver.text();
    driver.press("x Enter").shows("altered").shows("new bracket");
    assert_eq!(driver.press("X").text(), before);
    driver.press("o").shows("oracle leads");
}

#[test]
fn a_beam_shows_its_hypotheses() {
    stepper("shift-reduce-beam").press("→").shows("winner ▸ Unary NP").shows("from 1").shows("gold is no. 1");
}

#[test]
fn a_student_is_refused_corrected_helped_and_scored() {
    let mut driver = stepper("shift-reduce");
    driver.press("p r").shows("Reduce is not legal: it takes two subtrees on the stack.");
    driver.press("s s").shows("That loses 1 gold bracket: NP “I”");
    driver.press("u h").shows("the oracle would choose Unary NP");
    driver.answer("n", "pp").shows("That bracket is extra").press("u");
    // Each transition is a key, followed by the label to type if it takes one.
    for transition in "nNP s s s rNP r* s s s rNP rPP rVP r* s rS f".split(' ') {
        match transition.split_at(1) {
            (key, "") => driver.press(key),
            (key, label) => driver.answer(key, label),
        };
        driver.shows("✓ Right.");
    }
    driver.shows("17 of 17 transitions right, 6 of 6 brackets found");
}

#[test]
fn trace_prints_the_oracles_derivation_and_an_exercise() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("gold.mrg"), GOLD).unwrap();
    let run = |arguments: &str| {
        let output = arcscope().current_dir(folder.path()).args(arguments.split(' ')).assert().success();
        String::from_utf8(output.get_output().stdout.clone()).unwrap()
    };
    run("train gold.mrg -o m.model --decoder shift-reduce --tags given");
    let trace = |options: &str| run(&format!("trace gold.mrg --model m.model --sentence 1 --oracle {options}"));
    insta::assert_snapshot!(trace("--format text"));
    assert!(trace("--format latex").contains("R NP & [NP the man]"));
    let json: serde_json::Value = serde_json::from_str(&trace("--format json")).unwrap();
    assert_eq!(json["steps"][2]["oracle"], serde_json::json!({ "kind": "unary", "label": "NP" }));
    for format in ["text", "latex", "json"] {
        let exercise = trace(&format!("--blank --format {format}"));
        assert!(exercise.contains("PP") && !exercise.contains("Reduce") && !exercise.contains("offers"), "{exercise}");
    }
}
