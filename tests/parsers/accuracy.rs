//! Every decoder keeps its accuracy on real text that it was not trained on.

use std::fs;
use std::path::Path;

use arcscope::model::Model;
use arcscope::parsers::{Decoder, Parser, ParserKind, Request, ScorerKind, TagSource, Workspace, default_decoder};
use serde_json::Value;

use super::common::{arcscope, project_file, real_treebank};
use super::{dependency_decoders, phrase_decoders};

/// How far a score may lie from its figure. A gain counts too, so that no floor is left far below its score.
const TOLERANCE: f64 = 0.5;

/// Labelled F1 after training on [`GUM_TRAINING_TREES`] trees, on the sentences of [`short_gum_sentences`].
const F1_ON_A_PART_OF_GUM: [(&str, f64); 15] = [
    ("cky", 69.3),
    ("earley", 57.6),
    ("shift-reduce", 70.4),
    ("shift-reduce-beam", 76.1),
    ("spatter", 66.9),
    ("ratnaparkhi", 75.3),
    ("collins-96", 75.6),
    ("collins-1", 76.9),
    ("collins-2", 76.3),
    ("collins-3", 76.3),
    ("charniak", 79.5),
    ("dop", 69.3),
    ("rerank-boost", 71.3),
    ("rerank-kernel", 69.8),
    ("combine", 81.0),
];

const GUM_TRAINING_TREES: usize = 400;

/// The last number in a cell of the manual's figures, if the table under `heading` has a row for the decoder.
fn documented_figure(heading: &str, decoder: &Decoder, column: usize) -> Option<f64> {
    let page = fs::read_to_string(project_file("docs/figures.md")).unwrap();
    let (_, section) = page.split_once(heading).unwrap();
    let row = section.lines().find(|line| line.starts_with(&format!("| `{}` |", decoder.name)))?;
    let cell = row.split('|').nth(column).unwrap();
    Some(cell.split_whitespace().next_back().unwrap().parse().unwrap())
}

/// What `eval --json` says of a decoder's parses of a gold file.
fn scores(gold: &Path, decoder: &Decoder, options: &[&str]) -> Value {
    let parses = arcscope().arg("parse").arg(gold).args(["--decoder", decoder.name]).args(options).unwrap().stdout;
    evaluate(gold, parses)
}

/// What `eval --json` says of some parses.
fn evaluate(gold: &Path, parses: Vec<u8>) -> Value {
    let report = arcscope().args(["eval", "--json"]).arg(gold).arg("-").write_stdin(parses).unwrap().stdout;
    serde_json::from_slice::<Value>(&report).unwrap()["systems"][0].take()
}

/// Says what is wrong if a score is not near its figure.
fn deviation(decoder: &Decoder, score: &Value, figure: f64) -> Option<String> {
    let score = score.as_f64().unwrap();
    ((score - figure).abs() > TOLERANCE).then(|| format!("{} scores {score:.2}, not {figure}", decoder.name))
}

fn train(treebank: &Path, model: &str, decoders: &[&Decoder]) {
    let names: Vec<&str> = decoders.iter().map(|decoder| decoder.name).collect();
    arcscope().arg("train").arg(treebank).args(["-o", model, "--decoder", &names.join(",")]).unwrap();
}

#[test]
#[ignore = "needs ARCSCOPE_TREEBANKS"]
fn each_bundled_dependency_decoder_reaches_its_documented_las() {
    let test = real_treebank("english-ewt/en_ewt-ud-test.conllu");
    let mut deviations = Vec::new();
    for decoder in dependency_decoders() {
        let scores = scores(&test, decoder, &["--tags", "predicted", "--scorer", "linear"]);
        assert!(scores["upos"].as_f64().unwrap() >= 95.5, "{scores}");
        let figure = documented_figure("## Accuracy", decoder, 4).unwrap();
        deviations.extend(deviation(decoder, &scores["las"], figure));
    }
    assert!(deviations.is_empty(), "{deviations:#?}");
}

fn neural_decoders() -> Vec<&'static Decoder> {
    dependency_decoders().into_iter().filter(|decoder| decoder.takes_scorer(ScorerKind::Neural)).collect()
}

#[test]
#[ignore = "needs ARCSCOPE_TREEBANKS"]
fn the_bundled_network_reaches_its_floors() {
    let test = real_treebank("english-ewt/en_ewt-ud-test.conllu");
    let best = default_decoder(&Model::bundled().unwrap()).unwrap();
    let predicted = scores(&test, best, &["--tags", "predicted"]);
    let given = scores(&test, best, &["--tags", "given"]);
    let parses = arcscope().arg("parse").arg(real_treebank("english-ewt/en_ewt-ud-test.txt")).unwrap().stdout;
    let from_text = evaluate(&test, parses);
    let mut floors = vec![
        ("LAS", predicted["las"].clone(), 89.5),
        ("UPOS", predicted["upos"].clone(), 96.8),
        ("lemmas", predicted["lemmas"].clone(), 97.0),
        ("LAS with given tags", given["las"].clone(), 90.5),
        ("LAS from raw text", from_text["las"].clone(), 87.0),
    ];
    for decoder in neural_decoders() {
        floors.push((decoder.name, scores(&test, decoder, &["--tags", "predicted"])["las"].take(), 88.0));
    }
    assert!(floors.iter().all(|(_, score, floor)| score.as_f64().unwrap() >= *floor), "{floors:?}");
}

/// The expected calibration error in percent, over ten bins of equal width.
fn calibration_error(outcomes: &[(f32, bool)]) -> f64 {
    let mut excess_confidence = [0.0_f64; 10];
    for &(confidence, is_right) in outcomes {
        excess_confidence[((confidence * 10.0) as usize).min(9)] += f64::from(confidence) - f64::from(is_right);
    }
    100.0 * excess_confidence.iter().map(|excess| excess.abs()).sum::<f64>() / outcomes.len() as f64
}

#[test]
#[ignore = "needs ARCSCOPE_TREEBANKS"]
fn the_bundled_networks_confidences_are_calibrated() {
    let model = Model::bundled().unwrap();
    let test = super::common::read(&real_treebank("english-ewt/en_ewt-ud-test.conllu"));
    for decoder in neural_decoders() {
        let parser = Parser::load_kind(&model, ParserKind::neural(decoder)).unwrap().with_confidence(&model).unwrap();
        for tags in [TagSource::Predicted, TagSource::Given] {
            let requests: Vec<Request<'_>> =
                test.corpus.sentences().map(|sentence| Request::new(sentence, tags)).collect();
            let mut outcomes = Vec::new();
            for (request, parse) in requests.iter().zip(parser.parse_batch(&requests, &mut Workspace::default())) {
                let parse = parse.unwrap();
                let gold = request.sentence.tree();
                let arcs = parse.analysis.dependencies().unwrap().arcs();
                let are_right = arcs.map(|(head, word)| gold.head(word) == Some(head));
                outcomes.extend(parse.confidence.iter().flatten().copied().zip(are_right));
            }
            let error = calibration_error(&outcomes);
            println!("{}, {} tags: {error:.2}%", parser.kind(), tags.name());
            assert!(error <= 3.0);
        }
    }
}

/// A file of brackets with one tree on each line.
fn tree_lines(treebank: &str) -> Vec<String> {
    let corpus = super::common::read(&real_treebank(treebank)).corpus;
    corpus.sentences().map(|sentence| format!("{}\n", sentence.phrases().unwrap())).collect()
}

/// The trees of GUM dev that have at most 60 nodes, which are quick to parse.
fn short_gum_sentences() -> String {
    tree_lines("gum/gum-dev.ptb").into_iter().filter(|tree| tree.matches('(').count() <= 60).collect()
}

#[test]
#[ignore = "needs ARCSCOPE_TREEBANKS"]
fn each_phrase_decoder_reaches_its_f1_on_a_part_of_gum() {
    let folder = tempfile::tempdir().unwrap();
    let [training, dev, model] = ["train.mrg", "dev.mrg", "gum.model"].map(|name| folder.path().join(name));
    let trees = tree_lines("gum/gum-train.ptb");
    let spread: String =
        trees.iter().step_by(trees.len() / GUM_TRAINING_TREES).take(GUM_TRAINING_TREES).cloned().collect();
    fs::write(&training, spread).unwrap();
    fs::write(&dev, short_gum_sentences()).unwrap();
    let model = model.to_str().unwrap();
    train(&training, model, &phrase_decoders());

    let mut deviations = Vec::new();
    for decoder in phrase_decoders() {
        let (_, figure) = F1_ON_A_PART_OF_GUM.into_iter().find(|&(name, _)| name == decoder.name).unwrap();
        deviations.extend(deviation(decoder, &scores(&dev, decoder, &["--model", model])["f1"], figure));
    }
    assert!(deviations.is_empty(), "{deviations:#?}");
}

#[test]
#[ignore = "needs ARCSCOPE_TREEBANKS, and a quarter of an hour"]
fn slow_each_phrase_decoder_reaches_its_documented_f1_on_craft() {
    let figure = |decoder: &Decoder| documented_figure("## Phrase parsers", decoder, 4);
    let decoders: Vec<&Decoder> = phrase_decoders().into_iter().filter(|decoder| figure(decoder).is_some()).collect();
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("craft.model");
    let model = model.to_str().unwrap();
    train(&real_treebank("craft/craft-train.mrg"), model, &decoders);

    let mut deviations = Vec::new();
    for decoder in decoders {
        let scores = scores(&real_treebank("craft/craft-dev.mrg"), decoder, &["--model", model]);
        deviations.extend(deviation(decoder, &scores["up_to_40_words"]["f1"], figure(decoder).unwrap()));
    }
    assert!(deviations.is_empty(), "{deviations:#?}");
}
