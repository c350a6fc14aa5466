//! What if, and why, with a small model that is trained here.

use std::sync::{Arc, LazyLock};

use arcscope::draw::Theme;
use arcscope::explore::{DecisionExplanation, Evidence, Exploration, Files, SAMPLES, SystemComparison, SystemId};
use arcscope::formats::{ReadOptions, Treebank};
use arcscope::model::Model;
use arcscope::parsers::training::{TrainOptions, train};
use arcscope::parsers::{ScorerKind, Step, TagSource, decoder_named};

use crate::common::{arcscope, project_file};
use crate::driver::{Driver, sample_with_errors};

static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
    let names = ["arc-eager", "swap-lazy", "easy-first", "beam", "beam-merge", "eisner", "chu-liu-edmonds", "eisner-2"];
    let options =
        TrainOptions { epochs: Some(2), ..TrainOptions::new(names.map(|name| decoder_named(name).unwrap()).into()) };
    let files = SAMPLES[0].files();
    let sentences: Vec<_> = files.document.corpus().sentences().skip(1).step_by(2).collect();
    Arc::new(train(&sentences, &[], &options, &|_, _| Ok(())).unwrap())
});

fn comparison(files: Files, decoder: &'static str) -> SystemComparison {
    let mut comparison = SystemComparison::new(files, Arc::clone(&MODEL)).unwrap();
    comparison.right = Some(SystemId::Decoder(decoder, ScorerKind::Linear));
    comparison
}

/// On the first sample, "I saw the man with a telescope.", at the word "telescope".
fn at_telescope(files: Files, decoder: &'static str) -> Driver {
    let mut exploration = Exploration::new(comparison(files, decoder), ReadOptions::default());
    exploration.select(0, 6);
    Driver::of(exploration, Theme::coloured())
}

fn with_decoder(decoder: &'static str) -> Driver {
    at_telescope(SAMPLES[0].files(), decoder)
}

fn head_of(driver: &Driver, word: usize) -> Option<usize> {
    let panel = driver.exploration().analysis().dependencies().unwrap().trees.last().unwrap();
    panel.arcs[word - 1].head_slot().map(|slot| slot + 1)
}

#[test]
fn each_screen_has_a_snapshot() {
    for (name, keys) in [
        ("head", "O Home ↓"),
        ("overridden", "O Home Enter"),
        ("best", "r"),
        ("readings", "U ↓"),
        ("tags", "R"),
        ("why", "y"),
    ] {
        insta::assert_snapshot!(name, with_decoder("arc-eager").press(keys).styled());
    }
}

#[test]
fn overrides_add_up_reach_the_stepper_and_are_undone_without_touching_the_scores() {
    let mut driver = with_decoder("arc-eager");
    let before = driver.text();
    driver.press("O Home ↓ ↓ Enter ↑ ↑ ↑ ↑ ↑ ↑").answer("R", "ADV").shows("the → telescope, “I” is ADV");
    assert_eq!((head_of(&driver, 7), driver.text().lines().next()), (Some(3), before.lines().next()));

    driver.press("s").shows("what if");
    let run = driver.exploration().stepping().unwrap().current_run().unwrap();
    assert!(run.steps().iter().filter_map(Step::arc).any(|arc| (arc.head, arc.dependent) == (3, 7)));

    assert!(!driver.press("Esc →").text().contains("● what if"));
    driver.press("← Delete Backspace").shows("“I” is ADV").press("Backspace").shows("● what if  the → telescope  ");
    assert_eq!(driver.press("Backspace ↓ ↓ ↓ ↓ ↓ ↓").text(), before);
    driver.press("Backspace").shows("nothing is fixed");
}

#[test]
fn a_tag_that_is_entered_before_the_list_is_there_still_counts() {
    let mut driver = with_decoder("arc-eager");
    driver.type_ahead("R a d j Enter");
    driver.resize(80, 24).shows("“telescope” is ADJ");
}

#[test]
fn impossible_heads_are_refused_with_the_reason() {
    let crossing = "O Home ↓ ↓ Enter ↑ ↑ ↑ O Home Enter";
    let mut driver = with_decoder("arc-eager");
    driver.press(crossing).shows("not projective: “I” → “man” crosses “the” → “telescope”");
    driver.press("Esc ↑ O End ↑ Enter").shows("that makes a cycle");
    assert_eq!(driver.exploration().comparison().overrides(0).heads.len(), 1);
    assert_eq!(head_of(with_decoder("chu-liu-edmonds").press(crossing), 4), Some(1));
}

#[test]
fn a_decoder_that_cannot_answer_gives_way_to_one_that_can() {
    let mut driver = with_decoder("swap-lazy");
    driver
        .press("O")
        .shows("swap-lazy cannot keep a fixed head; these can")
        .press("Enter Tab")
        .type_in("“the”")
        .press("Enter");
    assert_eq!(head_of(&driver, 7), Some(3));
    driver.press("d ↓ ↓ ↓ ↓ ↓ Enter").shows("swap-lazy cannot keep a fixed head; ");
    with_decoder("swap-lazy")
        .press("r")
        .shows("these come from beam")
        .shows("2,097,152")
        .shows(" best of 21,318 projective");
    with_decoder("chu-liu-edmonds").press("r").shows("the 20 best of 2,097,152 trees");
}

#[test]
fn a_reading_can_be_taken_even_where_there_is_no_gold() {
    let row = |(nth, form): (usize, &str)| format!("{nth}\t{form}\t_\t_\t_\t_\t_\t_\t_\t_\n");
    let text: String = (1..).zip("I saw the man with a telescope .".split(' ')).map(row).collect();
    for files in [SAMPLES[0].files(), Files::new(Treebank::from_text("bare", &text))] {
        let mut driver = at_telescope(files, "eisner");
        assert_eq!(head_of(driver.press("U ↓ Enter"), 7), Some(4));
        assert_eq!(head_of(driver.press("U Enter"), 7), Some(2));
        driver.press("y").shows("fixed by you: saw → telescope").press("Esc r").shows("with the fixed heads");
    }
}

#[test]
fn the_weights_that_are_shown_add_up_to_each_score() {
    for decoder in ["arc-eager", "easy-first", "beam", "beam-merge", "chu-liu-edmonds", "eisner-2"] {
        let mut comparison = comparison(SAMPLES[0].files(), decoder);
        comparison.tags = TagSource::Predicted;
        for explanation in DecisionExplanation::of(&comparison, 0, 7, None).unwrap() {
            let Evidence::Weights(weights) = &explanation.evidence else { panic!("{decoder}: {explanation:?}") };
            for (nth, (_, score)) in weights.options.iter().enumerate() {
                let sum: f32 = weights.abridged(3).iter().map(|feature| feature.1[nth]).sum();
                assert!((sum - score).abs() < 0.05, "{decoder}: {sum} in {explanation:?}");
            }
        }
    }
}

#[test]
fn the_table_of_heads_keeps_gold_in_view_and_the_worst_sentence_opens_at_an_error() {
    with_decoder("arc-eager").press("T → → → → → → → → →").shows(" word         gold  ").shows("← ");
    let mut driver = Driver::new(sample_with_errors());
    for key in ["w", "→"] {
        driver.press(key);
        let analysis = driver.exploration().analysis();
        let slot = driver.exploration().slot();
        let errors = &analysis.dependencies().unwrap().trees[1].arcs;
        assert!(slot > 0 && errors.iter().position(|arc| !arc.marks.is_empty()) == Some(slot));
    }
    assert_eq!(
        with_decoder("arc-eager").resize(70, 24).press("d").text().matches("joins stack and buffer as").count(),
        1
    );
}

#[test]
fn show_asks_the_same_questions() {
    let show = |options: &str| {
        let mut command = arcscope();
        command.arg("show").arg(project_file("sample-corpora/english.conllu")).args(["--sentence", "1"]);
        let output = command.args(options.split(' ')).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    for (options, status, expected) in [
        ("--fix-head 7=4 --fix-tag 1=NOUN", 0, "● man → telescope, “I” is NOUN  LAS "),
        ("--fix-head 7=4 --format tikz", 0, "$\\bullet$"),
        ("--k 3 --decoder eisner", 0, "eisner (neural): the 3 best of 21,318 projective trees"),
        ("--readings 7", 0, "² man · "),
        ("--why 7 --tags predicted", 0, "\ntag: "),
        ("--fix-head 7=4 --fix-head 4=7", 1, "that makes a cycle"),
        ("--fix-head 7=4 --decoder dz", 1, "dz cannot keep a fixed head; "),
        ("--fix-head 9=1", 1, "there is no word 9"),
        ("--fix-tag 3=BLAH", 1, "word 3 cannot be tagged BLAH"),
        ("--fix-head seven", 2, "as in 7=2"),
    ] {
        let (code, text) = show(options);
        assert!(code == status && text.contains(expected), "{options} gave {code}:\n{text}");
    }
}
