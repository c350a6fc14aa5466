//! The linear and the neural scorer on the screen, in `show` and in `trace`.
//!
//! These tests use the bundled network, and hold for any network that parses English well.

use std::sync::Arc;

use arcscope::draw::Theme;
use arcscope::explore::{DecisionExplanation, Evidence, Exploration, Files, SAMPLES, SystemComparison, SystemId};
use arcscope::formats::{ReadOptions, Treebank};
use arcscope::model::Model;
use arcscope::parsers::ScorerKind::{Linear, Neural};
use arcscope::parsers::{ParserKind, TagSource, decoder_named, default_parser};

use crate::common::{arcscope, project_file};
use crate::driver::{Driver, default_comparison};

const NEURAL_DECODERS: [&str; 4] = ["arc-standard", "arc-eager", "eisner", "chu-liu-edmonds"];
const OWLS: &str = "Owls hunt at night.";

/// The first sentences of the English sample, which starts with "I saw the man with a telescope."
fn few_sentences() -> Files {
    let sample = include_str!("../../sample-corpora/english.conllu");
    let text: String = sample.split_inclusive("\n\n").take(4).collect();
    Files::new(Treebank::from_text("few.conllu", &text))
}

fn driver_of(comparison: SystemComparison) -> Driver {
    Driver::of(Exploration::new(comparison, ReadOptions::default()), Theme::coloured())
}

fn explorer() -> Driver {
    driver_of(default_comparison(few_sentences()))
}

fn neural(decoder: &'static str) -> SystemComparison {
    let mut comparison = default_comparison(few_sentences());
    comparison.right = Some(SystemId::Decoder(decoder, Neural));
    comparison
}

/// A neural decoder, with the word "telescope" selected.
fn at_telescope(decoder: &'static str) -> Driver {
    let mut driver = driver_of(neural(decoder));
    driver.press("↓ ↓ ↓ ↓ ↓ ↓");
    driver
}

fn shown(driver: &Driver) -> Option<SystemId> {
    driver.exploration().comparison().right
}

fn best() -> Option<SystemId> {
    let kind = default_parser(&Model::bundled().unwrap(), None).unwrap();
    Some(SystemId::Decoder(kind.decoder.name, kind.scorer))
}

/// The head of each word in the rightmost tree, with 0 for the root.
fn heads(driver: &Driver) -> Vec<usize> {
    let tree = driver.exploration().analysis().dependencies().unwrap().trees.last().unwrap();
    tree.arcs.iter().map(|arc| arc.head_slot().map_or(0, |slot| slot + 1)).collect()
}

/// The standard output and the standard error of a command on the first sentence of the sample.
fn run(command: &str, options: &str) -> (String, String) {
    let mut arcscope = arcscope();
    arcscope.arg(command).arg(project_file("sample-corpora/english.conllu")).args(["--sentence", "1"]);
    let output = arcscope.args(options.split_whitespace()).unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_treebank_opens_on_arc_standard_and_typed_text_on_the_best_parser() {
    let mut driver = explorer();
    driver.shows("arc-standard (neural) · given tags");
    driver.answer("i", OWLS).shows("(neural) · predicted tags");
    assert_eq!((shown(&driver), heads(&driver)), (best(), vec![2, 0, 4, 2, 2]));

    driver.press("s");
    assert_eq!(shown(&driver), best());
    driver.press("Esc Esc").shows("arc-standard (neural) · given tags");
}

#[test]
fn typed_text_keeps_a_decoder_that_was_chosen_or_is_being_stepped() {
    let mut driver = explorer();
    driver.choose("d", "arc-eager (linear)").answer("i", OWLS);
    assert_eq!(shown(&driver), Some(SystemId::Decoder("arc-eager", Linear)));

    let mut driver = explorer();
    driver.press("s").answer("i", OWLS).shows("arc-standard (neural)").shows("buffer");

    let mut driver = driver_of(default_comparison(few_sentences()).preferring(Linear));
    driver.shows("arc-standard (linear)").answer("i", OWLS).shows("(linear) · predicted tags");
}

#[test]
fn the_picker_offers_each_pair_with_its_own_score() {
    let model = Model::bundled().unwrap();
    let mut driver = explorer();
    let screen = driver.resize(160, 60).press("d").text();
    for name in NEURAL_DECODERS {
        for kind in ParserKind::all_in(&model, decoder_named(name).unwrap()) {
            let title = format!(" {name} ({})  ", kind.scorer.name());
            let score = format!("  {:.1}  ", kind.dev_score(&model).unwrap().headline());
            assert!(screen.lines().any(|line| line.contains(&title) && line.contains(&score)), "{title}\n{screen}");
        }
    }
    assert!(screen.contains("beam (linear)") && !screen.contains("beam (neural)") && !screen.contains("rules ("));
}

#[test]
fn a_long_name_shortens_the_id_and_not_the_score() {
    let text = "# sent_id = a-very-long-name-for-this-sentence-0001\n1\tWander\twander\tVERB\tVB\t_\t0\troot\t_\t_\n";
    let mut comparison = default_comparison(Files::new(Treebank::from_text("one.conllu", text)));
    comparison.right = Some(SystemId::Decoder("chu-liu-edmonds", Neural));
    comparison.tags = TagSource::Predicted;
    driver_of(comparison).resize(72, 24).shows(" · 1/1 right ").shows("chu-liu-edmonds (neural) · predicted tags");
}

#[test]
fn the_scorer_is_switched_or_the_reason_is_given() {
    let mut driver = explorer();
    driver.answer(":", "switch scorer").shows("arc-standard (linear) · given tags");
    driver.press("s").answer(":", "switch scorer").shows("arc-standard (neural) · given tags").shows("buffer");
    driver.press("Esc").choose("d", "beam (linear)").answer(":", "switch scorer").shows("beam takes no neural scorer");
    driver.choose("d", "none").answer(":", "switch scorer").shows("only a decoder has a scorer");

    let old_model = Model::open(&project_file("tests/fixtures/version-1.model")).unwrap();
    let mut comparison = SystemComparison::new(few_sentences(), Arc::new(old_model)).unwrap();
    comparison.right = Some(SystemId::Decoder("eisner", Linear));
    driver_of(comparison).answer(":", "switch scorer").shows("the model has no neural scorer for eisner");
}

#[test]
fn one_decoder_stands_beside_itself_with_the_other_scorer() {
    let mut driver = driver_of(neural("eisner"));
    driver.answer(":", "both of its scorers").shows("eisner\u{a0}(linear): ").shows("eisner\u{a0}(neural): ");
    driver.press("=").shows("First: eisner (linear). Second: eisner (neural).");
    driver.press("Esc T").shows("eisner (linear)").shows("eisner (neural)");
    driver.press("Esc").answer(":", "switch scorer");
    let sides: Vec<SystemId> = driver.exploration().comparison().shown_ids().collect();
    assert_eq!(sides, [SystemId::Decoder("eisner", Neural), SystemId::Decoder("eisner", Linear)]);
}

#[test]
fn every_neural_decoder_steps_to_the_tree_on_the_screen() {
    for decoder in NEURAL_DECODERS {
        let mut driver = driver_of(neural(decoder));
        let expected = heads(&driver);
        let numbers = if decoder.starts_with("arc") { "%" } else { "log-probabilities" };
        driver.press("s").shows(&format!("{decoder} (neural)")).shows(numbers);
        driver.press("w").shows("Named features need the linear scorer");

        let mut built = vec![usize::MAX; expected.len()];
        let run = driver.exploration().stepping().unwrap().current_run().unwrap();
        for arc in run.steps().iter().filter_map(|step| step.arc()) {
            built[arc.dependent - 1] = arc.head;
        }
        assert_eq!(built, expected, "{decoder}");
        while !driver.text().contains("─ done") {
            let screen = driver.press("→").text();
            assert!(!screen.contains("NaN") && !screen.contains("−0.0 "), "{screen}");
        }
    }
}

#[test]
fn why_gives_the_networks_probabilities_and_the_way_to_features() {
    for decoder in NEURAL_DECODERS {
        let mut comparison = neural(decoder);
        comparison.tags = TagSource::Predicted;
        for explanation in DecisionExplanation::of(&comparison, 0, 7, None).unwrap() {
            let Evidence::Probabilities(candidates) = &explanation.evidence else { panic!("{explanation:?}") };
            let total: f32 = candidates.iter().map(|candidate| candidate.probability).sum();
            assert!((0.8..1.001).contains(&total), "{explanation:?}");
            assert_eq!(candidates.iter().filter(|candidate| candidate.is_chosen).count(), 1, "{explanation:?}");
        }
    }
    let mut driver = at_telescope("eisner");
    driver.press("y").shows("eisner (neural)").shows("✓ gold").shows("switch scorer");
    let screen = driver.press("Esc").answer(":", "switch scorer").press("y").shows("other features").text();
    assert!(!screen.contains("Named features"), "{screen}");
}

#[test]
fn questions_are_answered_by_the_scorer_on_the_screen() {
    for decoder in NEURAL_DECODERS {
        let mut driver = at_telescope(decoder);
        let note = driver.text().lines().find(|line| line.contains("percentages: ")).unwrap().to_owned();
        assert!(note.contains("neural"), "{note}");
        assert_eq!(heads(driver.press("U ↓ Enter"))[6], 4, "{decoder}");
        assert_eq!(heads(driver.press("U Enter"))[6], 2, "{decoder}");
        driver.press("Delete r").shows("(neural)").shows("% as likely");
        driver.press("Esc R").shows("neural probabilities").type_in("VERB").press("Enter").shows("is VERB");
    }

    let sites = |driver: &Driver| driver.text().lines().find(|line| line.contains("can attach")).unwrap().to_owned();
    let mut driver = at_telescope("eisner");
    let neural_sites = sites(&driver);
    driver.answer(":", "switch scorer").shows("English model (linear)");
    assert_ne!(sites(&driver), neural_sites);
    driver.answer(":", "switch scorer").choose("d", "arc-standard (linear)").press("r").shows("beam (linear)");
}

#[test]
fn the_corpus_gets_the_same_trees_in_batches_as_one_at_a_time() {
    let mut driver = driver_of(default_comparison(SAMPLES[0].files()));
    let mut right = 0;
    let mut words = 0;
    for _ in 0..driver.exploration().corpus().len() {
        let screen = driver.text();
        let (before, _) = screen.split_once(" right ─").unwrap();
        let (correct, total) = before.rsplit(' ').next().unwrap().split_once('/').unwrap();
        right += correct.parse::<u32>().unwrap();
        words += total.parse::<u32>().unwrap();
        driver.press("→");
    }
    driver.shows(&format!("LAS {:.1}", 100.0 * f64::from(right) / f64::from(words)));
}

#[test]
fn show_and_trace_name_the_scorer() {
    let typed = arcscope().args(["show", "--text", OWLS]).unwrap();
    let typed = String::from_utf8(typed.stdout).unwrap();
    assert!(typed.contains("(neural)") && typed.contains("root   2 hunt"), "{typed}");

    for (command, options, expected) in [
        ("show", "--scorer linear", "(linear)"),
        ("show", "--decoder eisner --format svg", "eisner (neural)"),
        ("show", "--decoder eisner --scorer linear --format tikz", "eisner (linear)"),
        ("show", "--why 7", "Named features need --scorer linear."),
        ("trace", "--format json", r#""scorer": "neural""#),
        ("trace", "--format json --scorer linear", r#""feature": "#),
        ("trace", "--format latex", "Parser: arc{-}standard (neural)"),
        ("trace", "--step 3 --decoder eisner --scorer linear", "Parser: eisner (linear)"),
    ] {
        let (output, _) = run(command, options);
        assert!(output.contains(expected), "{command} {options}:\n{output}");
    }
    assert!(run("trace", "").1.contains("parsed by arc-standard (neural)"));
    assert!(!run("trace", "--oracle").1.contains("parsed by"));
}
