//! `parse`, `train`, `trace` and `decoders`, through the real binary.

use std::collections::HashSet;
use std::fs;
use std::process::Output;

use arcscope::parsers::DECODERS;
use serde_json::Value;

use super::common::{arcscope, case, real_treebank};
use super::samples_with;

const SAMPLES: &str = "sample-corpora/english.conllu";

// The positions of the CoNLL-U columns, counted from 0.
const ID: usize = 0;
const FORM: usize = 1;
const LEMMA: usize = 2;
const UPOS: usize = 3;
const XPOS: usize = 4;
const FEATS: usize = 5;
pub(crate) const HEAD: usize = 6;
pub(crate) const DEPREL: usize = 7;
const DEPS: usize = 8;
const MISC: usize = 9;

/// Runs the binary with `input` on standard input. Returns its exit status, standard output and standard error.
pub(crate) fn run(arguments: &[&str], input: &str) -> (Option<i32>, String, String) {
    let Output { status, stdout, stderr } = arcscope().args(arguments).write_stdin(input).output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// The standard output of a command that must succeed.
pub(crate) fn printed(arguments: &[&str], input: &str) -> String {
    let (status, stdout, stderr) = run(arguments, input);
    assert_eq!(status, Some(0), "{stderr}");
    stdout
}

/// The standard error of a command that has no input.
fn notes_of(arguments: &[&str]) -> String {
    let (_, _, stderr) = run(arguments, "");
    stderr
}

/// The exit status of a command that has no input.
fn status_of(arguments: &[&str]) -> Option<i32> {
    let (status, ..) = run(arguments, "");
    status
}

/// The path of a file in `tests/cases`, as an argument.
pub(crate) fn case_path(name: &str) -> String {
    case(name).display().to_string()
}

/// The values in one column of all word lines.
pub(crate) fn column(conllu: &str, index: usize) -> Vec<&str> {
    conllu.lines().filter_map(|line| line.split('\t').nth(index)).collect()
}

#[test]
fn parse_keeps_order_and_gives_the_same_output_on_any_number_of_threads() {
    let input = samples_with(&[], "").repeat(4);
    let parse = |threads: &str| {
        printed(&["parse", "-", "--decoder", "arc-eager", "--scorer", "linear", "--threads", threads], &input)
    };
    let output = parse("1");
    assert!(output == parse("3"));
    for kept in [ID, FORM, LEMMA, UPOS, XPOS, FEATS, MISC] {
        assert!(column(&output, kept) == column(&input, kept), "column {kept}");
    }
}

#[test]
fn parse_clears_the_old_graph_and_tags_untagged_input() {
    let output = printed(&["parse", &case_path("legal-corners.conllu")], "");
    assert!(column(&output, DEPS).iter().all(|&deps| deps == "_"));
    assert!(!output.contains("\n0.1\t"), "an empty node is dropped");
    assert!(output.contains("\n5-6\t"), "a multiword token is kept");
    let tagged = printed(&["parse", "-"], &samples_with(&[LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL], "_"));
    assert_eq!(column(&tagged, UPOS)[..4], ["PRON", "VERB", "DET", "NOUN"]);
    assert_eq!(tagged, printed(&["parse", SAMPLES, "--tags", "predicted"], ""));
}

#[test]
fn a_broken_sentence_late_in_a_file_leaves_no_partial_output() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["in.conllu", "out"].map(|name| folder.path().join(name).display().to_string());
    let valid = samples_with(&[], "").repeat(3);
    fs::write(&input, format!("{valid}1\tcut\n")).unwrap();
    let message = format!("in.conllu:{}: 2 columns where 10 are expected", valid.lines().count() + 1);
    for arguments in [&["parse", &input][..], &["parse", &input, "-o", &output], &["train", &input, "-o", &output]] {
        let (status, stdout, stderr) = run(arguments, "");
        assert!(status == Some(1) && stdout.is_empty() && stderr.contains(&message), "{stderr}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
    // This output could be too large to keep in memory, so the file is checked before it is parsed.
    let (status, stdout, stderr) = run(&["parse", &input, "--k-best", "256"], "");
    assert!(status == Some(1) && stdout.is_empty() && stderr.contains(&message), "{stderr}");
}

#[test]
fn a_corpus_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let corpus = folder.path().join("corpus.conllu").display().to_string();
    fs::copy(SAMPLES, &corpus).unwrap();
    assert_eq!(status_of(&["parse", &corpus, "-o", &corpus]), Some(2));
    assert_eq!(status_of(&["train", &corpus, "-o", &corpus]), Some(2));
    assert_eq!(status_of(&["train", SAMPLES, "-o", &corpus]), Some(1));
    assert!(fs::read(corpus).unwrap() == fs::read(SAMPLES).unwrap());
}

#[test]
fn another_language_needs_its_own_model_which_then_knows_its_sentences() {
    let german = "sample-corpora/german.conllu";
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("de.model").display().to_string();
    let (status, stdout, stderr) = run(&["parse", german], "");
    assert!(status == Some(1) && stdout.is_empty() && stderr.contains("of these words"), "{stderr}");
    assert!(notes_of(&["parse", german, "--model", "bundled"]).contains("its parses mean little"));

    let (_, _, log) =
        run(&["train", german, "--dev", SAMPLES, "-o", &model, "--decoder", "eisner", "--epochs", "3"], "");
    assert!(log.contains("epoch  3/3") && log.contains("(UD rules, predicted tags)"), "{log}");
    let (_, parsed, stderr) = run(&["parse", german, "--model", &model], "");
    assert!(stderr.contains("15 of 15 sentences also occur in the model's training data"), "{stderr}");
    assert!(printed(&["eval", german, "-", "--model", &model], &parsed).contains("15 of 15"));
}

#[test]
fn the_oracles_table_is_the_textbooks() {
    let trace = |format: &str| {
        printed(&["trace", SAMPLES, "-s", "1", "-d", "arc-standard", "--oracle", "--format", format], "")
    };
    let text = trace("text");
    let words = |row: usize| text.lines().nth(row).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words(0), "step stack buffer transition arc");
    assert_eq!(words(3), "2 ROOT I saw the man with a telescope . Left-arc(nsubj) I ← saw");
    assert_eq!(words(16), "15 ROOT saw Right-arc(root) ROOT → saw");
    assert_eq!(words(17), "16 ROOT Done");
    assert!(trace("latex").contains(r"arc(nsubj) & I $\leftarrow$ saw \\"));
    let json: Value = serde_json::from_str(&trace("json")).unwrap();
    assert_eq!(json["steps"][2]["arc"], serde_json::json!({ "head": 2, "dependent": 1 }));
}

#[test]
fn a_trace_takes_forced_moves_and_leaves_blanks() {
    let trace = |more: &[&str]| run(&[&["trace", SAMPLES, "-s", "1"], more].concat(), "");
    assert!(trace(&["--moves", "s,SHIFT,right-arc"]).1.lines().nth(3).unwrap().contains("I → saw"));
    let (status, _, refusal) = trace(&["--moves", "s,l"]);
    assert!(
        status == Some(1) && refusal.contains("transition 2 cannot be Left-arc: ROOT cannot be a dependent"),
        "{refusal}"
    );
    for misuse in [&["--moves", "hop"][..], &["--moves", "s", "-d", "eisner"], &["--blank", "--step", "1"]] {
        assert_eq!(trace(misuse).0, Some(2));
    }
    for format in ["text", "latex", "json"] {
        let exercise = trace(&["--oracle", "--blank", "-d", "covington", "-f", format]).1.to_lowercase();
        assert!(exercise.contains("passed") && exercise.contains("telescope"), "{exercise}");
        assert!(
            ["shift", "-arc", "(nsubj)", "(root)", "arrow", "→", "←"].iter().all(|answer| !exercise.contains(answer)),
            "{exercise}"
        );
    }
}

#[test]
fn every_decoder_is_listed_and_traces_words_as_text() {
    let listed: Value = serde_json::from_str(&printed(&["decoders", "--json"], "")).unwrap();
    let input =
        "1\tI\t_\t_\t_\t_\t_\t_\t_\t_\n2\tsee\x1b[2J\u{9b}\\&\t_\t_\t_\t_\t_\t_\t_\t_\n3\tit\t_\t_\t_\t_\t_\t_\t_\t_\n";
    for (index, decoder) in DECODERS.iter().enumerate() {
        let is_bundled = decoder.is_in(&arcscope::model::Model::bundled().unwrap());
        assert_eq!((&listed[index]["name"], &listed[index]["bundled"]), (&decoder.name.into(), &is_bundled.into()));
        for format in ["text", "latex", "json"].into_iter().filter(|_| is_bundled) {
            let trace =
                printed(&["trace", "-", "--sentence", "1", "--decoder", decoder.name, "--format", format], input);
            assert!(trace.contains("see") && !trace.contains(['\x1b', '\u{9b}']), "{trace}");
        }
    }
}

#[test]
fn confidences_and_k_best_lists_are_written_and_old_confidences_are_cleared() {
    let output = printed(&["parse", SAMPLES, "--decoder", "eisner", "--scorer", "linear", "--confidence"], "");
    let confidence =
        |misc: &str| misc.split('|').find_map(|item| item.strip_prefix("HeadConfidence=")?.parse::<f32>().ok());
    let confidences: Vec<f32> = column(&output, MISC).into_iter().filter_map(confidence).collect();
    assert!(confidences.len() > 1000);
    assert!(confidences[0] > 0.9 && confidences[6] < confidences[0]);
    assert!(confidences.iter().all(|probability| (0.0..=1.0).contains(probability)));
    assert_eq!(printed(&["parse", "-", "-d", "eisner"], &output), printed(&["parse", SAMPLES, "-d", "eisner"], ""));
    assert_eq!(printed(&["parse", SAMPLES, "-d", "eisner", "--k-best", "3"], "").matches("# rank = 3\n").count(), 120);
    assert_eq!(status_of(&["parse", SAMPLES, "-d", "dz", "--k-best", "3"]), Some(2));
}

#[test]
fn files_vote_in_any_language_and_cross_validation_needs_no_model() {
    let german = "sample-corpora/german.conllu";
    let folder = tempfile::tempdir().unwrap();
    let guessed = folder.path().join("guessed.conllu").display().to_string();
    printed(&["parse", german, "--cross-validate", "3", "-o", &guessed], "");
    let gold = fs::read_to_string(german).unwrap();
    let guesses = fs::read_to_string(&guessed).unwrap();
    assert!(column(&guesses, FORM) == column(&gold, FORM) && column(&guesses, HEAD) != column(&gold, HEAD));
    for (weight, winner) in [(40, &gold), (60, &guesses)] {
        let voted =
            printed(&["parse", german, "-d", "vote", "--voters", &format!("{german}=50,{guessed}={weight}")], "");
        assert!(column(&voted, HEAD) == column(winner, HEAD) && column(&voted, DEPREL) == column(winner, DEPREL));
    }
}

#[test]
fn a_missing_decoder_comes_with_the_command_that_trains_it() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("m").display().to_string();
    let quickly = ["--tags", "given", "--epochs", "1", "--features", "minimal"];
    printed(&[&["train", SAMPLES, "-o", &model, "-d", "nivreeager"], &quickly[..]].concat(), "");
    let (status, _, stderr) = run(&["parse", SAMPLES, "-m", &model, "-d", "beam"], "");
    assert!(status == Some(1) && stderr.contains("--extend MODEL -o NEW --decoder beam"), "{stderr}");
}

#[test]
fn graph_decoders_run_on_a_table_of_scores() {
    const SCORES: &str = "sample-corpora/scores.tsv";
    for decoder in ["mst", "eisner", "eisner-2", "hill-climb"] {
        let parsed = printed(&["parse", "--scores", SCORES, "-d", decoder], "");
        assert_eq!(
            (column(&parsed, HEAD), column(&parsed, DEPREL)),
            (vec!["2", "0", "4", "2"], vec!["dep", "root", "dep", "dep"])
        );
    }
    insta::assert_snapshot!("spanning_tree", printed(&["trace", "--scores", SCORES], ""));
    let chart = printed(&["trace", "--scores", SCORES, "-d", "eisner"], "");
    insta::assert_snapshot!("chart", chart);
    let matrix = chart.split("\n\n").next().unwrap();
    assert_eq!(printed(&["trace", "--scores", "-", "-d", "eisner"], matrix), chart);
    assert!(printed(&["trace", "--scores", SCORES, "-f", "latex"], "").contains("$-$12"));
    let json: serde_json::Value =
        serde_json::from_str(&printed(&["trace", "--scores", SCORES, "-f", "json"], "")).unwrap();
    assert_eq!(json["steps"][0]["by_head"][2], serde_json::json!([14.0, null, 5.0, 9.0]));
    assert!(printed(&["show", "--scores", SCORES], "").contains("14"));

    assert_eq!(status_of(&["trace", "--scores", SCORES, "-d", "beam"]), Some(2));
    assert_eq!(status_of(&["parse", "--scores", SCORES, "-o", SCORES]), Some(2));
    let only_crossing = "\ta\tb\tc\nROOT\t\t1\t\na\t\t\t1\nb\t1\t\t\nc\t\t\t\n";
    for decoder in ["mst", "hill-climb"] {
        assert_eq!(column(&printed(&["parse", "--scores", "-", "-d", decoder], only_crossing), HEAD), ["2", "0", "1"]);
    }
    let (status, _, error) = run(&["parse", "--scores", "-", "-d", "eisner"], only_crossing);
    assert!(status == Some(1) && error.contains("finds no projective tree"), "{error}");
}

#[test]
fn the_oracles_table_has_the_labels_of_gold() {
    let table = printed(&["trace", &case_path("oracle-labels.conllu"), "--oracle"], "");
    let cells = table.split_whitespace().collect::<Vec<_>>().join(" ");
    for arc in ["(SBJ) Goats ← climb", "(OBJ) climb → walls", "(P) climb → .", "(ROOT) ROOT → climb"] {
        assert!(cells.contains(arc), "{table}");
    }
}

#[test]
fn a_beam_is_not_widened_for_a_k_best_list() {
    let (_, ranked, notes) = run(&["parse", SAMPLES, "-d", "beam", "--beam", "2", "--k-best", "50"], "");
    assert!(notes.contains("a beam of 2 is too narrow for 50 trees") && !ranked.contains("# rank = 3\n"), "{notes}");
    assert!(notes_of(&["parse", SAMPLES, "-d", "beam", "--k-best", "9"]).contains("a beam of 8"));
    assert!(!notes_of(&["parse", SAMPLES, "-d", "beam", "--k-best", "8"]).contains("narrow"));
    let shown = printed(&["show", SAMPLES, "-s", "1", "-d", "beam", "--beam", "2", "--k", "9"], "");
    assert!(shown.contains("tree 1") && !shown.contains("tree 3"), "{shown}");
}

#[test]
#[ignore = "needs the shared treebanks"]
fn rank_one_of_a_beam_is_its_best_tree_on_a_real_treebank() {
    let dev = real_treebank("english-ewt/en_ewt-ud-dev.conllu").display().to_string();
    let ranked = printed(&["parse", &dev, "-d", "beam", "--beam", "8", "--k-best", "50"], "");
    let first: Vec<&str> = ranked.split("\n\n").filter(|tree| tree.contains("# rank = 1\n")).collect();
    let alone = printed(&["parse", &dev, "-d", "beam", "--beam", "8"], "");
    assert!(column(&first.join("\n"), HEAD) == column(&alone, HEAD));
}

#[test]
fn every_tree_written_has_a_text_and_a_sent_id_of_its_own() {
    for file in [case_path("stanford-scheme.conllx"), case_path("three.conllu"), SAMPLES.to_owned()] {
        let ranked = printed(&["parse", &file, "-d", "eisner", "--k-best", "3"], "");
        let ids: HashSet<&str> = ranked.lines().filter(|line| line.starts_with("# sent_id = ")).collect();
        let trees = ranked.matches("# rank = ").count();
        assert!(trees > 2 && ids.len() == trees, "{ranked}");
    }
    let parsed = printed(&["parse", &case_path("stanford-scheme.conllx")], "");
    assert!(parsed.contains("# sent_id = ") && parsed.contains("# text = The owl is in the barn"), "{parsed}");
}

#[test]
fn head_final_does_not_make_punctuation_the_root() {
    let heads = |words: &[(&str, &str)]| {
        let row = |(id, (form, upos)): (usize, &(&str, &str))| format!("{id}\t{form}\t_\t{upos}\t_\t_\t_\t_\t_\t_\n");
        let input: String = (1..).zip(words).map(row).collect();
        column(&printed(&["parse", "-", "-d", "head-final"], &input), HEAD).join(" ")
    };
    assert_eq!(heads(&[("Owls", "NOUN"), ("hoot", "VERB"), (".", "PUNCT"), ("”", "PUNCT")]), "2 0 2 2");
    assert_eq!(heads(&[("Owls", "NOUN"), ("hoot", "VERB"), ("।", "SYM")]), "2 0 2");
    assert_eq!(heads(&[("?", "PUNCT"), ("!", "PUNCT")]), "2 0");
}

#[test]
fn a_sentence_is_chosen_by_position_id_or_the_ending_of_an_id() {
    let file = case_path("numeric-ids.conllu");
    for command in ["show", "trace"] {
        let (_, shown, notes) = run(&[command, &file, "-s", "2"], "");
        assert!(notes.contains("id:2"), "{notes}");
        assert!(command == "trace" || shown.contains("Cats"), "{shown}");
    }
    assert!(printed(&["show", &file, "-s", "id:2"], "").contains("Owls"));
    let long_ids = fs::read_to_string(&file).unwrap().replace("= 2", "= blog-a-07").replace("= 3", "= blog-b-07");
    assert!(printed(&["show", "-", "-s", "b-07"], &long_ids).contains("Cats"));
    let (status, _, refusal) = run(&["show", "-", "--sentence=-07"], &long_ids);
    assert!(status == Some(1) && refusal.contains("blog-a-07, blog-b-07"), "{refusal}");
}
