//! `trace` on several sentences, lines of transitions, worksheets, and single steps.

use arcscope::model::Model;
use arcscope::parsers::DECODERS;
use serde_json::Value;

use super::commands::{printed, run};

const SAMPLES: &str = "sample-corpora/english.conllu";
const SCORES: &str = "--scores sample-corpora/scores.tsv";
const GRAMMAR: &str = "--grammar sample-corpora/toy.cfg -";

/// A projective tree, a non-projective tree, and a sentence without a tree.
const TREEBANK: &str = "# sent_id = a,1-2\n1\tOwls\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\thoot\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n\
    # sent_id = 2-3\n1\tWho\t_\tPRON\t_\t_\t4\tobj\t_\t_\n2\tdid\t_\tAUX\t_\t_\t0\troot\t_\t_\n\
    3\twe\t_\tPRON\t_\t_\t2\tnsubj\t_\t_\n4\tsee\t_\tVERB\t_\t_\t2\txcomp\t_\t_\n\n\
    1\tHello\t_\t_\t_\t_\t_\t_\t_\t_\n\n";

fn arguments(line: &str) -> Vec<&str> {
    ["trace"].into_iter().chain(line.split(' ')).collect()
}

fn trace(line: &str, input: &str) -> String {
    printed(&arguments(line), input)
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_list_chooses_several_sentences_and_an_id_is_never_split() {
    let numbers = |line: &str, input: &str| {
        let json: Value = serde_json::from_str(&trace(&format!("{line} --oracle -f json"), input)).unwrap();
        let traces = json.as_array().cloned().unwrap_or_else(|| vec![json]);
        traces.iter().map(|trace| trace["sentence"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(numbers(&format!("{SAMPLES} -s 9,2-4,basic-13"), ""), [9, 2, 3, 4, 13]);
    assert_eq!(numbers("- -s a,1-2", TREEBANK), [1]);
    assert_eq!(numbers("- -s 2-3", TREEBANK), [2]);
    for wrong in ["4-2", "1-999", "0-2", "1,nothing"] {
        assert_eq!(run(&arguments(&format!("{SAMPLES} -s {wrong}")), "").0, Some(1), "{wrong}");
    }
}

#[test]
fn a_sentence_that_cannot_be_traced_does_not_stop_the_others() {
    let (status, document, notes) = run(&arguments("- -s 3,1 --oracle -f latex"), TREEBANK);
    assert!(status == Some(1) && notes.contains("needs a gold tree") && notes.contains("1 of 2"), "{notes}");
    assert!(document.contains("Sentence 1: Owls hoot") && document.ends_with("\\end{document}\n"), "{document}");
}

#[test]
fn every_sentence_has_a_line_of_transitions() {
    let (status, lines, notes) = run(&arguments("- --oracle"), TREEBANK);
    assert_eq!(status, Some(0));
    let lengths: Vec<usize> = lines.lines().map(|line| line.split_whitespace().count()).collect();
    assert_eq!(lengths, [4, 8, 0]);
    assert!(lines.starts_with("SHIFT SHIFT LEFT-ARC RIGHT-ARC\n"), "{lines}");
    assert!(notes.contains("1 of 3 sentences (2) is non-projective") && notes.contains("(3) is without"), "{notes}");

    let labelled = trace("- --oracle -f transitions --labels -d arc-eager", TREEBANK);
    assert!(labelled.starts_with("SHIFT LEFT-ARC(nsubj) RIGHT-ARC(root)"), "{labelled}");
    assert!(!run(&arguments("- --oracle -d swap-lazy"), TREEBANK).2.contains("non-projective"));
}

#[test]
fn a_cycle_has_no_transitions_and_given_labels_are_kept() {
    let lines = trace("tests/cases/multiple-roots-and-cycle.conllu --oracle", "");
    assert_eq!(lines.lines().map(str::is_empty).collect::<Vec<_>>(), [false, true, false]);
    assert!(trace("- -s 1 --moves s,s,la(mine) --oracle --labels", TREEBANK).contains("LEFT-ARC(mine)"));
}

#[test]
fn the_lines_have_the_transitions_of_the_tables() {
    let bundled = Model::bundled().unwrap();
    for decoder in DECODERS.iter().filter(|decoder| decoder.has_manual_parse() && decoder.is_in(&bundled)) {
        let file = if decoder.manual_parse().is_some() { SAMPLES } else { "sample-corpora/english.mrg" };
        let command = format!("{file} -s 1-12 --oracle -d {}", decoder.name);
        let traces: Vec<Value> = serde_json::from_str(&trace(&format!("{command} -f json"), "")).unwrap();
        for (line, traced) in trace(&format!("{command} -f transitions"), "").lines().zip(&traces) {
            let steps = traced["steps"].as_array().unwrap().iter().filter(|step| step.get("taken").is_some());
            let taken: Vec<&Value> = steps.map(|step| &step["taken"]).collect();
            assert_eq!(line.split(' ').count(), taken.len(), "{}: {line}", decoder.name);
            for (written, taken) in line.split(' ').zip(taken) {
                assert!(taken.as_str().is_none_or(|name| name == written.to_lowercase()), "{}: {line}", decoder.name);
            }
        }
    }
}

#[test]
fn a_worksheet_for_transitions_has_the_tree_and_only_the_first_configuration() {
    insta::assert_snapshot!("transition_worksheet", trace("- -s 1 --oracle --blank", TREEBANK));
    let json: Value = serde_json::from_str(&trace("- -s 1 --oracle --blank -f json", TREEBANK)).unwrap();
    assert_eq!(json["steps"].as_array().unwrap().len(), 1);
    assert!(json["worksheet"].to_string().contains(r#""label":"nsubj""#) && !json.to_string().contains("-arc"));
}

#[test]
fn a_worksheet_for_scores_has_the_scores_and_no_result() {
    for (decoder, answers) in [("eisner", ["46", "34", "→"]), ("chu-liu-edmonds", ["46", "C1", "→"])] {
        let answer_sheet = trace(&format!("{SCORES} -d {decoder}"), "");
        assert!(answers.iter().all(|answer| answer_sheet.contains(answer)), "{answer_sheet}");
        assert!(squeezed(&trace(&format!("{SCORES} -d {decoder} --blank"), "")).contains("chase 14 - 5 9"));
        for format in ["text", "json"] {
            let worksheet = trace(&format!("{SCORES} -d {decoder} --blank -f {format}"), "");
            assert!(answers.iter().all(|answer| !worksheet.contains(answer)), "{worksheet}");
        }
    }
}

#[test]
fn a_worksheet_for_a_grammar_is_the_same_whether_or_not_the_sentence_parses() {
    let worksheet = |decoder: &str, text: &str| trace(&format!("{GRAMMAR} -d {decoder} --blank"), text);
    let anonymous = |text: &str| worksheet("cky", text).replace("saw", "man");
    assert_eq!(anonymous("she saw the man"), anonymous("she man the saw"));
    assert!(worksheet("cky", "she slept").contains("S → NP VP") && worksheet("cky", "she slept").contains("[0,2]"));

    let earley = worksheet("earley", "she slept");
    assert!(earley.contains("S → NP VP") && earley.contains("Chart[2]"), "{earley}");
    assert_eq!(earley.matches('•').count(), 1, "{earley}");
    let (status, _, refusal) = run(&arguments(&format!("{GRAMMAR} --blank")), &["she"; 31].join(" "));
    assert!(status == Some(1) && refusal.contains("at most 30"), "{refusal}");
}

#[test]
fn the_answers_to_a_beams_worksheet_are_in_the_same_rows() {
    let rows = |options: &str| {
        let page = trace(&format!("- -d beam --beam 2{options}"), "I saw it");
        let table = page.lines().skip_while(|line| !line.starts_with("hypothesis  ")).skip(1);
        table.take_while(|line| !line.is_empty()).map(squeezed).collect::<Vec<_>>()
    };
    let answers = rows("");
    let questions = rows(" --blank");
    assert!(answers.len() > 6 && answers.len() == questions.len(), "{answers:?}");
    for (question, answer) in questions.iter().zip(&answers) {
        let given = question.trim_end_matches(['_', ' ']);
        assert!(answer.starts_with(&format!("{given} ROOT")), "{question} and {answer}");
    }
}

#[test]
fn every_decoder_has_a_worksheet_and_a_page_for_a_step() {
    let bundled = Model::bundled().unwrap();
    for decoder in DECODERS.iter().filter(|decoder| decoder.is_in(&bundled)) {
        let page = |options: &str| trace(&format!("- -d {} {options}", decoder.name), "I see <&> it");
        let worksheet = page("--blank");
        assert!(worksheet.contains("____") || worksheet.contains("[0,1]"), "{worksheet}");
        assert!(page("--step 2 -f svg").contains("Step 2 of"), "{}", decoder.name);
        assert!(page("--step end -f latex").contains(r"\symbol{38}"), "{}", decoder.name);
    }
}

#[test]
fn a_step_has_its_chart_or_configuration_and_nothing_of_later_steps() {
    insta::assert_snapshot!("configuration_step", trace("- -s 1 --oracle --step 3", TREEBANK));
    let eisner = squeezed(&trace(&format!("{SCORES} -d eisner --step 4"), ""));
    assert!(eisner.contains("dogs *12 · ·") && !eisner.contains("34"), "{eisner}");
    let spanning_tree = squeezed(&trace(&format!("{SCORES} --step 2"), ""));
    assert!(spanning_tree.contains("chase *14 5 9"), "{spanning_tree}");

    let cky = |step: &str| trace(&format!("{GRAMMAR} -d cky --step {step}"), "she slept");
    assert!(cky("2").contains("Pro") && !cky("2").contains("VP") && cky("end").contains("VP"), "{}", cky("2"));
    assert_eq!(trace(&format!("{GRAMMAR} --step 3"), "she slept").matches("Chart[0]").count(), 3);

    let (status, _, refusal) = run(&arguments("- -s 1 --oracle --step 5"), TREEBANK);
    assert!(status == Some(1) && refusal.contains("from 0 to 4, or end"), "{refusal}");
    assert_eq!(run(&arguments("- --step 1"), TREEBANK).0, Some(2));
}
