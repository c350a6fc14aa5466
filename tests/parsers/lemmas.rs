//! Which models get a lemmatizer, and where its lemmas are written.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use arcscope::model::Model;
use arcscope::parsers::training::TrainOptions;
use arcscope::parsers::{Parser, Request, TagSource, Workspace, decoder_named};
use arcscope::syntax::{Column, Sentence};

use super::commands::{column, printed, run};
use super::common::{read, real_treebank};
use super::{samples_with, trained};

const LEMMA: usize = 2;

/// Trains a small model on `treebank`, and returns its path and the messages.
fn train_in(folder: &Path, treebank: &str, options: &[&str]) -> (String, String) {
    let model = folder.join("lemmas.model").display().to_string();
    let (status, _, log) = run(&[&["train", "-", "-o", &model, "--epochs", "3"], options].concat(), treebank);
    assert_eq!(status, Some(0), "{log}");
    (model, log)
}

fn has_lemmatizer(path: &str) -> bool {
    Model::open(Path::new(path)).unwrap().has("lemmatizer")
}

/// The lemmas that `parse` writes for an input.
fn lemmas(model: &str, options: &[&str], input: &str) -> String {
    column(&printed(&[&["parse", "-", "--model", model], options].concat(), input), LEMMA).join(" ")
}

#[test]
fn parse_writes_lemmas_unless_the_file_has_its_own_and_predicted_tags_were_not_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let (model, _) = train_in(folder.path(), &samples_with(&[], ""), &["-d", "arc-eager", "--tags", "given"]);
    let sentence = |[first, second]: [&str; 2], [noun, verb]: [&str; 2]| {
        format!("1\tchildren\t{first}\t{noun}\t_\t_\t_\t_\t_\t_\n2\tfound\t{second}\t{verb}\t_\t_\t_\t_\t_\t_\n\n")
    };
    assert_eq!(lemmas(&model, &[], "The children found a key."), "the child find a key .");
    assert_eq!(lemmas(&model, &[], &sentence(["_", "_"], ["_", "_"])), "child find");
    assert_eq!(lemmas(&model, &[], &sentence(["_", "_"], ["NOUN", "VERB"])), "child find");

    for tags in [["NOUN", "VERB"], ["_", "_"]] {
        let own = sentence(["GOLD", "_"], tags);
        assert_eq!(lemmas(&model, &[], &own), "GOLD _");
        assert_eq!(lemmas(&model, &["--tags", "predicted"], &own), "child find");
    }

    let without_the_column = "# global.columns = ID FORM\n1\tchildren\n2\tfound\n\n";
    assert!(printed(&["parse", "-", "--model", &model], without_the_column).contains("\tchild\t"));
}

#[test]
fn a_treebank_without_lemmas_gives_no_lemmatizer_and_extending_adds_one() {
    let folder = tempfile::tempdir().unwrap();
    let with_lemmas = samples_with(&[], "");
    let (model, log) = train_in(folder.path(), &samples_with(&[LEMMA], "_"), &["-d", "head-final"]);
    assert!(!has_lemmatizer(&model) && !log.contains("lemmatizer"), "{log}");
    assert_eq!(lemmas(&model, &[], "The children"), "_ _");
    assert!(lemmas(&model, &["--tags", "predicted"], &with_lemmas).split(' ').all(|lemma| lemma == "_"));

    let dev = folder.path().join("dev.conllu").display().to_string();
    fs::write(&dev, "1\tVoles\tvole\tNOUN\t_\t_\t0\troot\t_\t_\n\n").unwrap();
    let other_folder = tempfile::tempdir().unwrap();
    let (extended, log) =
        train_in(other_folder.path(), &with_lemmas, &["-d", "head-final", "--extend", &model, "--dev", &dev]);
    assert!(log.contains("dev lemmas (given tags)"), "{log}");
    assert_eq!(lemmas(&extended, &[], "The children"), "the child");

    let (status, _, log) = run(&["train", "-", "-o", &model, "-d", "head-final", "--extend", &extended], &with_lemmas);
    assert!(status == Some(1) && log.contains("already has all"), "{log}");
}

#[test]
fn a_segmenter_comes_without_a_lemmatizer() {
    let folder = tempfile::tempdir().unwrap();
    let (model, _) = train_in(folder.path(), &samples_with(&[], ""), &["--segmenter-only"]);
    assert!(!has_lemmatizer(&model));
}

/// Each word's form and lemma.
fn pairs<'a>(sentences: &[Sentence<'a>]) -> Vec<(&'a str, &'a str)> {
    let of_sentence = |&sentence: &Sentence<'a>| {
        sentence.words().map(move |word| (sentence.form(word), sentence.field(Column::Lemma, word)))
    };
    sentences.iter().flat_map(of_sentence).collect()
}

/// The baseline: each form's most frequent lemma in training, or else the form itself.
fn looked_up(training: &[Sentence<'_>], test: &[Sentence<'_>]) -> Vec<String> {
    let mut counts: BTreeMap<&str, BTreeMap<&str, usize>> = BTreeMap::new();
    for (form, lemma) in pairs(training) {
        *counts.entry(form).or_default().entry(lemma).or_default() += 1;
    }
    let look_up = |form| counts.get(form)?.iter().max_by_key(|&(_, count)| count).map(|(&lemma, _)| lemma);
    pairs(test).into_iter().map(|(form, _)| look_up(form).unwrap_or(form).to_owned()).collect()
}

/// The lemmas of a new model, with its predicted tags.
fn predicted(training: &[Sentence<'_>], test: &[Sentence<'_>]) -> Vec<String> {
    let decoder = decoder_named("head-final").unwrap();
    let options = TrainOptions { tags: TagSource::Given, segmenter: false, ..TrainOptions::new(vec![decoder]) };
    let parser = Parser::load(&trained(training, &options), decoder).unwrap();
    let mut workspace = Workspace::default();
    let mut lemmas = Vec::new();
    for &sentence in test {
        let parse = parser.parse(&Request::new(sentence, TagSource::Predicted), &mut workspace).unwrap();
        lemmas.extend(parse.lemmas.unwrap().into_iter().map(String::from));
    }
    lemmas
}

#[test]
#[ignore = "needs ARCSCOPE_TREEBANKS"]
fn lemmas_have_far_fewer_errors_than_looking_up_the_form() {
    for files in [
        ["hindi-pud/hi_pud-train.conllu", "hindi-pud/hi_pud-test.conllu"],
        ["german-gsd/de_gsd-ud-dev.conllu", "german-gsd/de_gsd-ud-test.conllu"],
        ["latin-circse/la_circse-ud-train.conllu", "latin-circse/la_circse-ud-test.conllu"],
    ] {
        let treebanks = files.map(|file| read(&real_treebank(file)));
        let [training, test] = treebanks.each_ref().map(|treebank| treebank.corpus.sentences().collect::<Vec<_>>());
        let gold = pairs(&test);
        let [baseline, model] = [looked_up(&training, &test), predicted(&training, &test)].map(|lemmas| {
            let errors = lemmas.iter().zip(&gold).filter(|(lemma, (_, right))| lemma != right).count();
            100.0 * errors as f64 / gold.len() as f64
        });
        println!("{}: looked up {:.2}, predicted {:.2}", files[1], 100.0 - baseline, 100.0 - model);
        assert!(model < 0.6 * baseline, "{}: {model:.2}% wrong, against {baseline:.2}%", files[1]);
    }
}
