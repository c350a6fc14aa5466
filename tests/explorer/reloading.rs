//! Files that change on disk while they are open.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arcscope::draw::Theme;
use arcscope::explore::{Exploration, Files, ModelFile, SystemComparison};
use arcscope::formats::ReadOptions;
use arcscope::model::Model;
use arcscope::parsers::phrase::grammar::Grammar;

use crate::common::{arcscope, case, project_file};
use crate::driver::{Driver, exploration};

const SAMPLE: &str = include_str!("../../sample-corpora/english.conllu");

/// The sentences of `three.conllu`, each with the blank line after it.
fn three() -> Vec<String> {
    fs::read_to_string(case("three.conllu")).unwrap().split_inclusive("\n\n").map(String::from).collect()
}

fn written(folder: &Path, name: &str, text: &str) -> PathBuf {
    let path = folder.join(name);
    fs::write(&path, text).unwrap();
    path
}

fn listed_notes(corpus: &Path) -> String {
    let mut command = arcscope();
    command.env("XDG_DATA_HOME", corpus.with_file_name("data")).env("ARCSCOPE_CACHE", corpus.with_file_name("cache"));
    let output = command.arg("notes").arg(corpus).args(["--format", "tsv"]).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_note_that_is_being_typed_stays_with_its_deleted_sentence() {
    let folder = tempfile::tempdir().unwrap();
    let sentences = three();
    let corpus = written(folder.path(), "three.conllu", &sentences.concat());
    let mut driver = Driver::on_disk(&corpus, &[]);
    driver.press("l A").type_in("about mice");
    fs::write(&corpus, sentences[0].clone() + &sentences[2]).unwrap();
    driver.wait_for("─ 2/2 ").press("Enter").shows("kept as an orphan");
    assert!(listed_notes(&corpus).contains("about mice\t\tno\torphaned"), "{}", listed_notes(&corpus));
    assert!(listed_notes(&corpus).ends_with("Mice hide\n"));

    fs::write(&corpus, sentences.concat()).unwrap();
    driver.wait_for("─ 3/3 ").press("h").shows("sentence  about mice");
}

#[test]
fn a_changed_note_follows_its_sentence_and_is_never_doubled() {
    let folder = tempfile::tempdir().unwrap();
    let sentences = three();
    let corpus = written(folder.path(), "three.conllu", &sentences.concat());
    let mut driver = Driver::on_disk(&corpus, &[]);
    driver.press("l").answer("m", "one").press("m").type_in(" two");
    fs::write(&corpus, sentences[1..].concat()).unwrap();
    driver.wait_for("─ 1/2 ").press("Enter").shows("“Mice”\u{a0}1  one two");
    driver.press("m").type_in(" three");
    fs::write(&corpus, &sentences[2]).unwrap();
    driver.wait_for("─ 1/1 ").press("Enter");
    let listed = listed_notes(&corpus);
    assert!(listed.lines().count() == 2 && listed.contains("Mice\tone two three\t\tno\torphaned"), "{listed}");
}

#[test]
fn a_deleted_or_emptied_corpus_is_reported_until_it_is_back() {
    let folder = tempfile::tempdir().unwrap();
    let corpus = written(folder.path(), "three.conllu", &three().concat());
    let mut driver = Driver::on_disk(&corpus, &[]);
    fs::remove_file(&corpus).unwrap();
    driver.wait_for("three.conllu is no longer on disk").press("l").shows("no longer on disk").shows("Mice");
    fs::write(&corpus, "").unwrap();
    driver.wait_for("three.conllu is now empty on disk").shows("Mice");
    fs::write(&corpus, &three()[0]).unwrap();
    assert!(!driver.wait_for("─ 1/1 ").text().contains('▲'), "{}", driver.text());
}

#[test]
fn a_missing_prediction_file_does_not_hold_back_the_corpus() {
    let folder = tempfile::tempdir().unwrap();
    let [corpus, system] = ["gold.conllu", "system.conllu"].map(|name| written(folder.path(), name, &three().concat()));
    let mut driver = Driver::on_disk(&corpus, std::slice::from_ref(&system));
    fs::remove_file(&system).unwrap();
    fs::write(&corpus, three().concat().replacen("nsubj", "obj", 1)).unwrap();
    driver.wait_for("LAS 83.3").shows("system.conllu is no longer on disk");
}

#[test]
fn files_may_join_and_leave_an_open_folder() {
    let folder = tempfile::tempdir().unwrap();
    let first = written(folder.path(), "a.conllu", &three().concat());
    let mut driver = Driver::on_disk(folder.path(), &[]);
    fs::create_dir(folder.path().join("more")).unwrap();
    written(folder.path(), "more/b.conllu", &three()[0]);
    driver.wait_for("─ 1/4 ");
    fs::remove_file(first).unwrap();
    driver.wait_for("─ 1/1 ");
}

#[test]
fn a_changed_grammar_is_read_again_or_the_screen_says_why_not() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "S -> Bird V\nBird -> 'owls'\nV -> 'hoot'\n";
    let path = written(folder.path(), "owls.cfg", rules);
    let model = Grammar::read("owls.cfg", rules.as_bytes()).unwrap().to_model("owls.cfg").unwrap();
    let comparison = SystemComparison::new(Files::typed("owls hoot", None, &model).unwrap(), Arc::new(model)).unwrap();
    let mut exploration = Exploration::new(comparison, ReadOptions::default());
    exploration.file_control().watch_model(ModelFile::Grammar(path.clone()));
    let mut driver = Driver::of(exploration, Theme::coloured());
    driver.shows("Bird");
    fs::write(&path, "S -> Bird 'unclosed\n").unwrap();
    driver.wait_for("a change on disk cannot be read").press("j").shows("cannot be read").shows("Bird");
    fs::write(&path, rules.replace("Bird", "Hunter")).unwrap();
    assert!(!driver.wait_for("Hunter").text().contains('▲'), "{}", driver.text());
}

#[test]
fn a_changed_model_is_read_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.model");
    fs::copy(project_file("tests/fixtures/version-1.model"), &path).unwrap();
    let mut driver = Driver::of(
        exploration(Files::open(&case("three.conllu"), &[], ReadOptions::default()).unwrap()),
        Theme::coloured(),
    );
    driver.answer("M", &path.to_string_lossy());
    let bundled = Model::bundled().unwrap();
    assert!(driver.exploration().comparison().model().bytes() != bundled.bytes());
    fs::write(&path, bundled.bytes()).unwrap();
    driver.wait_for("my.model was read again");
    assert!(driver.exploration().comparison().model().bytes() == bundled.bytes());
}

#[test]
fn held_out_parses_of_unchanged_sentences_survive_a_broken_line() {
    let folder = tempfile::tempdir().unwrap();
    let text: String = SAMPLE.split_inclusive("\n\n").take(20).collect();
    let corpus = written(folder.path(), "gold.conllu", &text);
    let mut driver = Driver::on_disk(&corpus, &[]);
    let before = driver.resize(100, 24).press("V l").shows("(linear, held out)").text();

    fs::write(&corpus, text.replacen("7\ttelescope\t", "7 telescope\n", 1)).unwrap();
    driver.wait_for("1 broken sentence").shows("(linear, held out)").shows("19 of 20 scored");
    fs::write(&corpus, &text).unwrap();
    assert_eq!(driver.wait_for("20 sentences").press("h l").text(), before);

    // The other models were trained on this sentence's earlier wording.
    fs::write(&corpus, text.replacen("7\ttelescope\t", "7\tspyglass\t", 1)).unwrap();
    driver
        .wait_for("19 of 20 scored")
        .press("h")
        .shows("cross-validate again")
        .press("s")
        .shows("cross-validate again");
}
