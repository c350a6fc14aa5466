//! The commands `eval`, `stats` and `search`, run as a user runs them.

use std::path::Path;

use serde_json::{Value, json};

use crate::common::{arcscope, real_treebank};
use crate::support::{CATS, SAW, conllu, run};

fn json_of(command: &str, files: &[&Path]) -> Value {
    serde_json::from_slice(&arcscope().args([command, "--json"]).args(files).output().unwrap().stdout).unwrap()
}

#[test]
fn eval_prints_json_and_notes_its_repairs() {
    let name = "upper-case-self-headed-root";
    let (status, out, notes) = run(&format!("eval {name}.gold.conllu {name}.system.conllu --json"), "");
    let system = &serde_json::from_str::<Value>(&out).unwrap()["systems"][0];
    assert_eq!((status, &system["name"], &system["uas"]), (0, &json!(format!("{name}.system.conllu")), &json!(100.0)));
    assert_eq!(format!("{:.2}", system["las"].as_f64().unwrap()), "88.89");
    assert!(notes.contains("system.conllu:3: a root that is its own head"), "{notes}");
}

#[test]
fn eval_says_what_it_left_out_and_fits_eighty_columns() {
    let (_, out, _) = run(&format!("eval{}", " unparsed-heads.conllu".repeat(7)), "");
    for expected in ["Convention  UD", "2 of 3 sentences scored, 8 of 13 words scored", "same as gold"] {
        assert!(out.contains(expected), "{out}");
    }
    assert_eq!(out.matches("System 6").count(), 4);
    assert!(out.lines().all(|line| line.len() <= 80), "{out}");
}

#[test]
fn eval_explains_a_token_f1_that_comes_from_multiword_tokens() {
    let (_, conllx, _) = run("convert legal-corners.conllu --format conllx", "");
    let (_, out, _) = run("eval legal-corners.conllu -", &conllx);
    assert!(out.contains("Token F1 is below Word F1") && out.lines().all(|line| line.len() <= 80), "{out}");
    assert!(!run("eval legal-corners.conllu legal-corners.conllu", "").1.contains("multiword"));
}

#[test]
fn a_mistyped_command_gets_a_suggestion_unless_it_is_a_file() {
    for (typed, meant) in [("evl a b --table all", "eval"), ("evaluate", "eval"), ("valid a", "validate")] {
        let (status, _, error) = run(typed, "");
        assert!(status == 2 && error.ends_with(&format!("did you mean arcscope {meant}?\n")), "{error}");
    }
    for name in ["dev", "eval.conllu"] {
        assert!(run(name, "").2.contains("cannot read"), "{name}");
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("evl"), conllu(&[CATS])).unwrap();
    let error = arcscope().current_dir(&folder).arg("evl").output().unwrap().stderr;
    assert!(String::from_utf8(error).unwrap().contains("needs a terminal"));
}

#[test]
fn eval_refuses_a_missing_sentence_with_both_lines() {
    for convention in ["ud", "conllx"] {
        let line =
            format!("eval missing-sentence.gold.conllu missing-sentence.system.conllu --convention {convention}");
        let message = "error: missing-sentence.system.conllu:10: found \"Snow\" (sent_id 3) where \
                       missing-sentence.gold.conllu:10 has \"Owls\" (sent_id 2); the system lacks gold sentence 2; \
                       --missing wrong or --missing skip scores partial output\n";
        assert_eq!(run(&line, ""), (1, String::new(), message.to_owned()));
    }
}

#[test]
fn eval_refuses_what_it_cannot_score() {
    let different = "eval different-tokenization.gold.conllu different-tokenization.system.conllu --convention conllx";
    for (line, input, status, cause) in [
        ("eval legal-corners.conllu -", String::new(), 1, "standard input: it is empty"),
        ("eval - legal-corners.conllu", conllu(&["no heads"]), 1, "no heads to score against"),
        ("eval legal-corners.conllu head-outside-sentence.conllu", String::new(), 1, "sentence.conllu:6: HEAD 6"),
        (different, String::new(), 1, "use --convention ud"),
        ("eval - -", String::new(), 2, "only one file"),
    ] {
        let (actual, out, message) = run(line, &input);
        assert_eq!((actual, out.as_str()), (status, ""), "{line}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn conllx_pairs_differently_spelt_words_and_says_so() {
    let gold = std::fs::read_to_string(crate::common::case("missing-sentence.gold.conllu")).unwrap();
    let line = "eval missing-sentence.gold.conllu - --convention conllx";
    let (status, out, notes) = run(line, &gold.replace("Owls", "Fowls"));
    assert!(status == 0 && out.contains("CoNLL-X") && !out.contains("CLAS"), "{out}");
    assert!(notes.contains(":10: 1 of 13 words are not gold's"), "{notes}");
}

#[test]
fn eval_compares_each_later_system_with_the_first() {
    let [gold, system] = ["gold", "system"].map(|side| format!("upper-case-self-headed-root.{side}.conllu"));
    let line = format!("eval {gold} {system} {gold} {system} --seed 5");
    let report: Value = serde_json::from_str(&run(&format!("{line} --json"), "").1).unwrap();
    let [better, same] = [0, 1].map(|index| &report["comparisons"][index]);
    assert_eq!([&better["fixed"], &better["broken"], &better["seed"], &same["fixed"]], [1, 0, 5, 0]);
    assert_eq!([&better["las"]["second"], &better["las"]["p_value"], &same["las"]["difference"]], [100.0, 1.0, 0.0]);
    let (_, text, _) = run(&line, "");
    assert!(text.contains("System 3 against System 1") && text.contains("1 fixed, 0 broken"), "{text}");
}

#[test]
fn tables_are_chosen_by_name() {
    let pair = "eval upper-case-self-headed-root.gold.conllu upper-case-self-headed-root.system.conllu";
    let (_, tsv, _) = run(&format!("{pair} --table errors --format tsv"), "");
    assert_eq!(
        tsv,
        "kind\terrors\tshare\tnear a wrong tag\tnon-projective\nlabel only\t1\t100.00\t0\t0\n(all)\t1\t100.00\t0\t0\n"
    );
    let json: Value = serde_json::from_str(&run(&format!("{pair} --table depth relations --json"), "").1).unwrap();
    assert_eq!((&json["tables"][1]["name"], &json["tables"][1]["total"]["correct"]), (&json!("relations"), &json!(8)));
    assert!(run(&format!("{pair} --table all"), "").1.contains("UD convention, 9 words."));
    assert_eq!(["changes", "nonsense"].map(|name| run(&format!("{pair} --table {name}"), "").0), [2, 2]);
    assert!(run("stats legal-corners.conllu --table relations -f tsv", "").1.contains("\nroot\t4\t18.18\n"));
}

#[test]
fn stats_tells_words_from_tokens_and_empty_nodes() {
    let stats = json_of("stats", &[&crate::common::case("legal-corners.conllu")]);
    let keys = ["sentences", "words", "tokens", "multiword_tokens", "empty_nodes"];
    assert_eq!(keys.map(|key| stats[key].clone()), [4, 22, 21, 1, 2]);
    assert_eq!(stats["relations"]["root"], 4);
}

#[test]
fn stats_prints_tags_as_text_and_refuses_a_file_without_sentences() {
    let (_, out, _) = run("stats -", &conllu(&["a/\x1b[2J/0/root b/X/1/dep c/X/1/dep", "d/X/0/root"]));
    assert!(out.contains("mean 2.0, median 1, at most 3") && out.contains("1 ␛[2J"), "{out}");
    let (status, _, message) = run("stats - --json", "# only a comment\n");
    assert!(status == 1 && message.contains("no sentence"), "{message}");
}

#[test]
#[ignore = "needs ARCSCOPE_TREEBANKS"]
fn stats_of_real_treebanks() {
    for (file, expected) in [
        ("english-ewt/en_ewt-ud-train.conllu", [12_544, 204_577, 354, 288]),
        ("english-ewt/en_ewt-ud-dev.conllu", [2_001, 25_147, 36, 31]),
        ("german-gsd/de_gsd-ud-test.conllu", [977, 16_499, 119, 93]),
        ("hindi-pud/hi_pud-train.conllu", [800, 19_032, 327, 252]),
        ("latin-circse/la_circse-ud-train.conllu", [762, 12_493, 1_430, 488]),
        ("craft/craft-dev.conllx", [2_780, 67_652, 0, 0]),
    ] {
        let stats = json_of("stats", &[&real_treebank(file)]);
        let keys = ["sentences", "words", "nonprojective_arcs", "nonprojective_sentences"];
        assert_eq!(keys.map(|key| stats[key].clone()), expected, "{file}");
    }
    let stats = json_of("stats", &[&real_treebank("english-ewt/en_ewt-ud-dev.conllu")]);
    assert_eq!(stats["pps"], 1805);
    assert!((550..=680).contains(&stats["ambiguous_pps"].as_u64().unwrap()));
}

#[test]
fn search_lists_counts_and_groups() {
    let [saw, cats] = [SAW, CATS].map(|sentence| conllu(&[sentence]));
    let input = format!("# sent_id = saw\n{saw}# sent_id = cats\n{cats}");
    let search = |options: &str| run(&format!("search upos=NOUN - {options}"), &input).1;
    assert_eq!(search("--count"), "4\n");
    assert_eq!(search("--format conllu"), input);
    let listed = search("--format tsv");
    assert!(listed.starts_with("sentence\tsent_id\tX.id\tX.form\t") && listed.lines().count() == 5, "{listed}");
    assert!(search("--by X.length --format tsv").starts_with("X.length\tmatches\tshare\n3\t2\t50.00\n"));
    assert_eq!(
        serde_json::from_str::<Value>(&search("--by upos --json")).unwrap()["tables"][0]["rows"][0]["matches"],
        4
    );
}

#[test]
fn search_scores_files_and_decoders() {
    let name = "upper-case-self-headed-root";
    assert_eq!(run(&format!("search wrong-label {name}.gold.conllu {name}.system.conllu --count"), "").1, "1\n");
    let (status, out, notes) = run(&format!("search pred.head=0 {name}.gold.conllu --count --decoder arc-eager"), "");
    let sentences = crate::common::read(&crate::common::case(&format!("{name}.gold.conllu"))).corpus.len();
    assert!(status == 0 && out == format!("{sentences}\n") && notes.contains("parsed by arc-eager"), "{out}{notes}");
}

#[test]
fn search_explains_a_bad_query_and_an_empty_answer() {
    let message = "  X[upos=A\n          ^\nerror: expected `,` or `]`, but the query ends here\n";
    assert_eq!(run("search X[upos=A legal-corners.conllu", ""), (2, String::new(), message.to_owned()));
    assert_eq!(run("search was-fixed legal-corners.conllu legal-corners.conllu", "").0, 2);
    let (status, out, notes) = run("search upos=verb legal-corners.conllu --count", "");
    assert!(status == 0 && out == "0\n" && notes.contains("it has `VERB`"), "{notes}");
}
