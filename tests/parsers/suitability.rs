//! A model is not fed what it cannot use, and a parse keeps the user's columns.

use std::fs;

use arcscope::formats::Treebank;
use arcscope::model::Model;
use arcscope::parsers::{Parse, Parser, Request, TagSource, TrainingCoverage, Workspace, decoder_named};
use arcscope::syntax::Sentence;
use serde_json::Value;

use super::commands::{case_path, column, printed, run};
use super::common::{read, real_treebank};
use super::{SAMPLES, samples_with, trained};

const LEMMA: usize = 2;
const UPOS: usize = 3;
const XPOS: usize = 4;
const FEATS: usize = 5;

fn parses(parser: &Parser, conllu: &str, tags: TagSource) -> Vec<Parse> {
    let treebank = Treebank::from_text("input", conllu);
    let mut workspace = Workspace::default();
    let parse = |sentence| parser.parse(&Request::new(sentence, tags), &mut workspace).unwrap();
    treebank.corpus.sentences().map(parse).collect()
}

fn bundled(decoder: &str) -> Parser {
    Parser::load(&Model::bundled().unwrap(), decoder_named(decoder).unwrap()).unwrap()
}

fn traced_tags(file: &str, decoder: &str) -> Value {
    let trace: Value = serde_json::from_str(&printed(&["trace", file, "-d", decoder, "-f", "json"], "")).unwrap();
    trace["tags"].clone()
}

#[test]
fn a_phrase_decoder_predicts_tags_for_a_file_with_only_upos() {
    let file = case_path("upos-only.conllu");
    for decoder in ["shift-reduce", "cky", "earley"] {
        let (_, parsed, notes) = run(&["parse", &file, "-d", decoder], "");
        assert_eq!(parsed, printed(&["parse", &file, "-d", decoder, "--tags", "predicted"], ""));
        assert!(notes.contains("1 of 1 sentences were parsed with predicted tags"), "{notes}");
    }
    assert_eq!(traced_tags(&file, "shift-reduce"), "predicted");
    assert_eq!(traced_tags(&file, "arc-eager"), "given");
}

#[test]
fn another_tag_set_is_not_fed_to_the_model_and_stays_in_the_output() {
    let file = case_path("petrov-tags.conllu");
    let parsed = printed(&["parse", &file], "");
    let predicted = printed(&["parse", &file, "--tags", "predicted"], "");
    assert_eq!((column(&parsed, 6), column(&parsed, 7)), (column(&predicted, 6), column(&predicted, 7)));
    assert_eq!(column(&parsed, UPOS), column(&fs::read_to_string(&file).unwrap(), UPOS));
    assert_eq!(traced_tags(&file, "arc-eager"), "predicted");
    assert!(run(&["show", &file, "-d", "arc-eager"], "").2.contains("the tags are predicted"));

    let parsed = printed(&["parse", "-"], "(S (NP (D The) (N owl)) (VP (V caught) (NP (D a) (N mouse))) (PU .))\n");
    assert!(parsed.contains("(NP (D The) (N owl)) (VP (V caught) (NP (D a) (N mouse)))"), "{parsed}");
}

#[test]
fn a_tag_set_is_judged_by_the_whole_file() {
    let mut petrov = samples_with(&[LEMMA, XPOS, FEATS], "_");
    for (ud, older) in [("PUNCT", "."), ("AUX", "VERB"), ("SCONJ", "ADP"), ("PROPN", "NOUN"), ("PART", "PRT")] {
        petrov = petrov.replace(&format!("\t{ud}\t"), &format!("\t{older}\t"));
    }
    // Every tag of this sentence is also one of UD's.
    petrov.push_str(
        "1\tIt\t_\tPRON\t_\t_\t_\t_\t_\t_\n2\thas\t_\tVERB\t_\t_\t_\t_\t_\t_\n3\tleft\t_\tVERB\t_\t_\t_\t_\t_\t_\n",
    );
    let parser = bundled("arc-eager");
    assert!(parses(&parser, &petrov, TagSource::Given) == parses(&parser, &petrov, TagSource::Predicted));

    let with_typing_error =
        Treebank::from_text("typo", &samples_with(&[XPOS], "_").replacen("\tNOUN\t", "\tNUON\t", 1));
    assert_eq!(parser.tags_used(with_typing_error.corpus.get(0).unwrap(), TagSource::Given), TagSource::Given);
}

#[test]
fn a_column_that_the_model_does_not_know_counts_as_empty() {
    let parser = bundled("arc-eager");
    for index in [UPOS, XPOS, FEATS] {
        let [foreign, empty] =
            ["Nc|sg", "_"].map(|value| parses(&parser, &samples_with(&[index], value), TagSource::Given));
        assert!(foreign == empty, "column {index}");
    }
}

#[test]
fn a_model_trained_without_features_is_not_given_any() {
    let bare = samples_with(&[FEATS], "_");
    let treebank = Treebank::from_text("bare", &bare);
    let sentences: Vec<Sentence<'_>> = treebank.corpus.sentences().step_by(2).collect();
    let decoder = decoder_named("arc-eager").unwrap();
    let model = trained(&sentences, &arcscope::parsers::training::quick_options(decoder, TagSource::Given, false));
    let parser = Parser::load(&model, decoder).unwrap();
    assert!(parses(&parser, &samples_with(&[], ""), TagSource::Given) == parses(&parser, &bare, TagSource::Given));
}

#[test]
fn lemmas_and_features_stay_unless_predicted_tags_are_asked_for() {
    let file = case_path("lemmas-no-tags.conllu");
    let parsed = printed(&["parse", &file], "");
    assert_eq!(column(&parsed, 2), ["owl", "hunt", "mouse"]);
    assert_eq!(column(&parsed, FEATS), ["Number=Plur", "Tense=Past|Mine=Yes", "_"]);
    assert!(!column(&parsed, UPOS).contains(&"_"));
    let marked = fs::read_to_string(&file).unwrap().replace("\tmouse\t", "\tGOLD\t");
    let replaced = printed(&["parse", "-", "--tags", "predicted"], &marked);
    assert!(marked.contains("GOLD") && !replaced.contains("GOLD") && !replaced.contains("Mine=Yes"), "{replaced}");
}

#[test]
fn upos_is_supplied_where_the_file_has_none_or_only_repeats_xpos() {
    let file = case_path("stanford-scheme.conllx");
    let input = fs::read_to_string(&file).unwrap();
    let parsed = printed(&["parse", &file], "");
    assert_eq!(column(&parsed, UPOS).join(" "), "DET NOUN AUX ADP DET NOUN ADP DET NOUN PUNCT");
    assert_eq!((column(&parsed, XPOS), column(&parsed, FEATS)), (column(&input, XPOS), column(&input, FEATS)));

    let input = samples_with(&[UPOS], "_");
    let parsed = printed(&["parse", "-", "-d", "arc-eager"], &input);
    assert_eq!(column(&parsed, UPOS)[..4], ["PRON", "VERB", "DET", "NOUN"]);
    assert!([2, XPOS, FEATS].iter().all(|&index| column(&parsed, index) == column(&input, index)));
}

#[test]
fn short_text_in_another_language_is_refused() {
    let texts = [
        "Die Kinder haben gestern im Garten gespielt.",
        "Les enfants ont joué dans le jardin hier soir.",
        "Los niños jugaron ayer en el jardín de la casa.",
        "Ich habe einen Hund.",
        "Je ne sais pas.",
        "Дети играли в саду.",
        "孩子们昨天在花园里玩。",
    ];
    for text in texts {
        for command in ["show", "parse", "trace"] {
            let (status, output, refusal) = run(&[command, "--text", text], "");
            assert!(status == Some(1) && output.is_empty(), "{command} {text}");
            assert!(refusal.contains("is for English, and this text is not"), "{refusal}");
        }
    }
}

#[test]
fn short_and_nonsense_english_is_parsed() {
    let texts = [
        "Hello",
        "Herons wade.",
        "Goats climb walls.",
        "Wugs blick daxes.",
        "Blorf snarg wibble frobnicate",
        "Colorless green ideas sleep furiously.",
        "The gostak distims the doshes.",
        "Twas brillig, and the slithy toves did gyre and gimble in the wabe.",
        "All mimsy were the borogoves, and the mome raths outgrabe.",
        "Buffalo buffalo Buffalo buffalo buffalo buffalo Buffalo buffalo.",
        "Phosphorylated kinases regulate apoptosis.",
    ];
    for text in texts {
        let (status, _, notes) = run(&["parse", "--text", text], "");
        assert!(status == Some(0) && !notes.contains("these words"), "{text}: {notes}");
    }
}

#[test]
#[ignore = "needs the shared treebanks"]
fn single_sentences_are_mostly_told_from_english() {
    let training_coverage = TrainingCoverage::of(&Model::bundled().unwrap()).unwrap();
    let percent_refused = |file: &str| {
        let treebank = read(&real_treebank(file));
        let is_refused = |sentence: &Sentence<'_>| {
            let row = |word| format!("{word}\t{}\t_\t_\t_\t_\t_\t_\t_\t_\n", sentence.form(word));
            let alone = Treebank::from_text("alone", &sentence.words().map(row).collect::<String>());
            training_coverage.coverage(&alone.corpus).word_mismatch().is_some()
        };
        100.0 * treebank.corpus.sentences().filter(is_refused).count() as f64 / treebank.corpus.len() as f64
    };
    let english =
        ["english-ewt/en_ewt-ud-dev.conllu", "gum/gum-dev.conllu", "craft/craft-dev.mrg"].map(percent_refused);
    let others = ["german-gsd/de_gsd-ud-dev.conllu", "latin-circse/la_circse-ud-dev.conllu"].map(percent_refused);
    assert!(english.iter().all(|&percent| percent < 1.0), "{english:?} {others:?}");
    assert!(others.iter().all(|&percent| percent > 85.0), "{english:?} {others:?}");
}

#[test]
fn a_later_file_of_a_folder_in_another_language_gets_a_note() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("sample-corpora/english.conllu", folder.path().join("a.conllu")).unwrap();
    fs::copy("sample-corpora/german.conllu", folder.path().join("b.conllu")).unwrap();
    let (_, _, notes) = run(&["parse", folder.path().to_str().unwrap(), "-d", "arc-eager"], "");
    assert!(notes.contains("b.conllu") && notes.contains("its parses mean little"), "{notes}");
}

#[test]
fn words_that_are_all_underscores_are_named() {
    let file = case_path("masked-words.conllu");
    let masked = fs::read_to_string(&file).unwrap();
    let commands = [
        &["parse", &file][..],
        &["parse", "-"],
        &["trace", &file],
        &["show", &file, "-d", "eisner"],
        &["parse", &file, "--cross-validate", "2"],
    ];
    for arguments in commands {
        let (status, output, refusal) = run(arguments, &masked);
        assert!(
            status == Some(1) && output.is_empty() && refusal.contains("no word forms"),
            "{arguments:?}: {refusal}"
        );
    }
    let (status, _, notes) = run(&["parse", "-", "-d", "arc-eager"], &(masked + &samples_with(&[], "")));
    assert!(status == Some(0) && notes.contains("no word forms in 1 of 121 sentences"), "{notes}");
}

#[test]
fn composed_and_decomposed_words_are_the_same_to_a_model() {
    let [composed, decomposed] = ["nfc.conllu", "nfd.conllu"].map(|name| read(case_path(name).as_ref()));
    let mut sentences: Vec<Sentence<'_>> = SAMPLES.corpus.sentences().take(5).collect();
    sentences.extend(decomposed.corpus.sentences());
    let decoder = decoder_named("arc-eager").unwrap();
    let model = trained(&sentences, &arcscope::parsers::training::quick_options(decoder, TagSource::Predicted, false));
    let parser = Parser::load(&model, decoder).unwrap();
    let [one, other] = [&composed, &decomposed].map(|treebank| {
        let sentence = treebank.corpus.get(0).unwrap();
        assert!(TrainingCoverage::of(&model).unwrap().was_trained_on(sentence));
        format!("{:?}", parser.trace(&Request::new(sentence, TagSource::Predicted)).unwrap())
    });
    assert_eq!(one, other);
}

#[test]
fn a_model_of_the_first_release_still_knows_the_decomposed_words_that_it_was_trained_on() {
    let model = Model::open(case_path("nfd-first-release.model").as_ref()).unwrap();
    let treebank = read(case_path("nfd.conllu").as_ref());
    let sentence = treebank.corpus.get(0).unwrap();
    let training_coverage = TrainingCoverage::of(&model).unwrap();
    assert!(training_coverage.was_trained_on(sentence));
    assert_eq!(training_coverage.coverage(&treebank.corpus).words.right, 3);
    let parser = Parser::load(&model, decoder_named("arc-eager").unwrap()).unwrap();
    let (_, steps) = parser.trace(&Request::new(sentence, TagSource::Given)).unwrap();
    assert!(serde_json::to_string(&steps).unwrap().contains("ba\u{308}r"));
}

#[test]
fn a_few_stock_phrases_are_no_overlap_with_training_data() {
    let notes = |new_sentences: usize| {
        let input = "Thank you .\n".to_owned() + &"The owl caught a vole .\n".repeat(new_sentences);
        run(&["parse", "-", "--input-format", "tokens", "-d", "arc-eager"], &input).2
    };
    assert!(notes(9).contains("1 of 10 sentences also occur in the model's training data"));
    assert_eq!(notes(200), "");
}

#[test]
#[ignore = "needs the shared treebanks"]
fn only_the_network_and_the_phrase_decoders_of_the_bundled_model_saw_gum() {
    let train = real_treebank("gum/gum-train.conllu").display().to_string();
    let seen = |decoder: &str, scorer: &str| {
        let notes = run(&["parse", &train, "-d", decoder, "--scorer", scorer], "").2;
        let note = notes.lines().find(|line| line.contains("training data"));
        note.map_or(0, |note| note.split(' ').nth(1).unwrap().parse::<usize>().unwrap())
    };
    assert_eq!(seen("arc-eager", "linear"), 0);
    assert!(seen("arc-eager", "neural") >= 3707);
    assert_eq!(seen("shift-reduce", "linear"), 3707);
}

#[test]
fn a_column_with_one_tag_throughout_counts_as_empty() {
    let heads = |input: String| {
        let output = super::common::arcscope().args(["parse", "-"]).write_stdin(input).unwrap().stdout;
        let corpus = arcscope::formats::Treebank::from_text("parsed", &String::from_utf8(output).unwrap()).corpus;
        corpus.sentences().map(|sentence| sentence.tree()).collect::<Vec<_>>()
    };
    let untagged = heads(super::samples_with(&[3, 4], "_"));
    assert_eq!(heads(super::samples_with(&[3, 4], "X")), untagged);
    assert_eq!(heads(super::samples_with(&[3, 4], "NOUN")), untagged);
}

#[test]
fn foreign_names_do_not_make_a_sentence_foreign() {
    let text = "Kraków Wrocław and Mönchengladbach are in Szczebrzeszyn Województwo.";
    super::common::arcscope().args(["parse", "--text", text]).assert().success();
}
