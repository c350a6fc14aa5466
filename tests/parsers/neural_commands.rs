//! `--scorer`, `--silver` and checkpoints, through the real binary.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use arcscope::model::Model;
use serde_json::Value;

use super::commands::{printed, run};
use super::neural::sentence_of_length;
use super::{WEAK_MODEL, samples_with};

const SAMPLES: &str = "sample-corpora/english.conllu";
const TEXT: &str = "I saw the man with a telescope.";

/// Writes some consecutive sample sentences to a file, and returns its path.
fn write_samples(folder: &Path, name: &str, sentences: std::ops::Range<usize>) -> String {
    let text = samples_with(&[], "");
    let chosen: String = text.split_inclusive("\n\n").take(sentences.end).skip(sentences.start).collect();
    let path = folder.join(name);
    if name.ends_with(".gz") {
        let mut file = flate2::write::GzEncoder::new(fs::File::create(&path).unwrap(), flate2::Compression::fast());
        file.write_all(chosen.as_bytes()).unwrap();
    } else {
        fs::write(&path, chosen).unwrap();
    }
    path.display().to_string()
}

fn parse_text(options: &[&str]) -> String {
    printed(&[&["parse", "--text", TEXT], options].concat(), "")
}

#[test]
fn the_default_is_the_best_pair_that_can_do_what_is_asked() {
    let confident = |options: &[&str]| parse_text(&[&["--confidence"], options].concat());
    assert_eq!(confident(&[]), confident(&["--scorer", "neural"]));
    assert_eq!(confident(&["-d", "eisner"]), confident(&["-d", "eisner", "--scorer", "neural"]));
    assert_ne!(confident(&["-d", "eisner"]), confident(&["-d", "eisner", "--scorer", "linear"]));
    assert_eq!(confident(&["--beam", "4"]), confident(&["--beam", "4", "--scorer", "linear"]));
    assert_eq!(parse_text(&["--k-best", "3"]).matches("# rank").count(), 3);
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    // This is more than one batch of input, and a sentence's neighbours differ between its copies.
    let input = samples_with(&[], "").repeat(4);
    let on =
        |threads: &str| printed(&["parse", "-", "--tags", "predicted", "--confidence", "--threads", threads], &input);
    let output = on("1");
    assert_eq!(output, on("3"));
    let words: Vec<&str> = output.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(words[..words.len() / 2], words[words.len() / 2..]);
}

#[test]
fn a_sentence_that_is_too_long_for_the_network_is_left_to_a_linear_parser_unless_the_scorer_is_named() {
    let input = sentence_of_length(3) + &sentence_of_length(2001);
    for options in [&["parse", "-"][..], &["parse", "-", "-d", "arc-eager"]] {
        let (status, output, notes) = run(options, &input);
        assert!(status == Some(0) && output.contains("\n2001\t"), "{notes}");
        assert!(notes.contains("1 of 2 sentences were too long for the neural parser"), "{notes}");
    }
    let (status, _, error) = run(&["parse", "-", "-d", "arc-eager", "--scorer", "neural"], &input);
    assert!(status == Some(1) && error.contains("2001 words; the neural scorer takes at most 2000"), "{error}");
}

#[test]
fn a_scorer_that_cannot_be_had_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let linear = folder.path().join("linear.model").display().to_string();
    fs::write(&linear, WEAK_MODEL.bytes()).unwrap();
    let new = folder.path().join("new.model").display().to_string();
    let parse = ["parse", "--text", TEXT, "--scorer", "neural"];
    let train = ["train", SAMPLES, "-o", &new];
    let cases: [(&[&str], &[&str], i32, &str); 7] = [
        (&parse, &["-d", "beam"], 2, "--scorer neural goes with --decoder arc-standard, arc-eager, eisner"),
        (&parse, &["-d", "vote", "--voters", "eisner"], 2, "vote takes no --scorer neural"),
        (&parse, &["-m", &linear], 1, "--extend MODEL -o NEW --scorer neural"),
        (&parse, &["-m", &linear, "-d", "eisner"], 1, "--decoder eisner --scorer neural"),
        (&train, &["--scorer", "neural", "-d", "beam"], 2, "beam takes no --scorer neural"),
        (&train, &["--silver", SAMPLES], 2, "add --scorer neural"),
        (&["trace", SAMPLES], &["--learn", "--scorer", "neural"], 2, "--learn steps a perceptron"),
    ];
    for (command, options, wanted_status, advice) in cases {
        let (status, _, error) = run(&[command, options].concat(), "");
        assert!(status == Some(wanted_status) && error.contains(advice), "{options:?}: {error}");
    }
}

#[test]
fn silver_sentences_are_learnt_from_but_are_not_the_treebank() {
    let folder = tempfile::tempdir().unwrap();
    let gold = write_samples(folder.path(), "gold.conllu", 0..10);
    let dev = write_samples(folder.path(), "dev.conllu", 10..15);
    let overlapping = write_samples(folder.path(), "a.conllu.gz", 12..20);
    let apart = write_samples(folder.path(), "b.conllu", 15..20);
    let output = folder.path().join("out.model").display().to_string();
    let train = |options: &[&str]| {
        let fixed =
            ["train", &gold, "--dev", &dev, "-o", &output, "-d", "eisner", "--scorer", "neural", "--epochs", "1"];
        let (status, _, log) = run(&[&fixed, options].concat(), "");
        assert_eq!(status, Some(0), "{log}");
        (fs::read(&output).unwrap(), log)
    };
    let (without, _) = train(&[]);
    let (with_apart, _) = train(&["--silver", &apart]);
    let (with_overlapping, log) = train(&["--silver", &overlapping, "--silver", &gold]);
    assert!(with_overlapping == with_apart && with_apart != without);
    assert!(log.contains("3 of 18 silver sentences are dev sentences"), "{log}");
    assert!(log.contains("dev: eisner (neural)") && log.contains("dev: eisner  "), "{log}");
    assert_eq!(Model::open(Path::new(&output)).unwrap().info().sentences, 10);
    assert!(printed(&["decoders", "-m", &output], "").contains("model-labelled words"));
}

#[test]
fn a_killed_training_resumes_to_the_same_model() {
    let folder = tempfile::tempdir().unwrap();
    let gold = write_samples(folder.path(), "gold.conllu", 0..40);
    let output = folder.path().join("out.model").display().to_string();
    let checkpoint = folder.path().join("out.model.checkpoint");
    let arguments = ["train", &gold, "-o", &output, "-d", "eisner", "--scorer", "neural", "--epochs", "2"];
    printed(&arguments, "");
    let uninterrupted = fs::read(&output).unwrap();
    assert!(!checkpoint.exists());

    // The run is killed while the linear models train, which they do after the network.
    let mut command = Command::new(env!("CARGO_BIN_EXE_arcscope"));
    let mut child = command.args(arguments).args(["--decoder", "all"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.is_ok_and(|line| line.starts_with("network") && line.contains("done"))));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(checkpoint.exists());

    let (status, _, log) = run(&arguments, "");
    assert!(status == Some(0) && log.contains("reading the checkpoint"), "{log}");
    assert!(fs::read(&output).unwrap() == uninterrupted && !checkpoint.exists());
}

#[test]
fn the_list_of_decoders_has_both_scorers() {
    let list: Value = serde_json::from_str(&printed(&["decoders", "--json"], "")).unwrap();
    let entry = |name: &str| list.as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap();
    let scorers = &entry("eisner")["scorers"];
    assert_eq!(entry("eisner")["dev"], scorers["linear"]["dev"]);
    assert!(scorers["neural"]["default"] == true && scorers["linear"]["default"] == false);
    assert!(entry("beam")["scorers"]["neural"].is_null());

    let [linear, neural] = ["linear", "neural"].map(|scorer| scorers[scorer]["dev"]["las"].as_f64().unwrap());
    assert!(printed(&["decoders"], "").contains(&format!("{linear:.1}   {neural:.1}  the best projective")));
}
