//! The decoders, training, and the commands that use them.
#![allow(clippy::unwrap_used, reason = "a test's helpers may panic")]

mod accuracy;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod conformance;
mod graph_steps;
mod handouts;
mod learning;
mod lemmas;
mod moves;
mod neural;
mod neural_commands;
mod options;
mod phrase_commands;
mod phrase_conformance;
mod suitability;
mod text;
mod textbook;
mod training;
mod training_commands;
mod voting;

use std::sync::LazyLock;

use arcscope::formats::Treebank;
use arcscope::model::Model;
use arcscope::parsers::training::{TrainOptions, extend, train};
use arcscope::parsers::{DECODERS, Decoder, ScorerKind};
use arcscope::syntax::{Sentence, TreeKind};

static SAMPLES: LazyLock<Treebank> =
    LazyLock::new(|| common::read(&common::project_file("sample-corpora/english.conllu")));

/// Every dependency decoder, trained briefly on every other sample sentence, so that it makes mistakes on the rest.
static WEAK_MODEL: LazyLock<Model> = LazyLock::new(|| {
    let sentences: Vec<Sentence<'_>> = SAMPLES.corpus.sentences().step_by(2).collect();
    trained(&sentences, &TrainOptions { epochs: Some(2), ..TrainOptions::new(dependency_decoders()) })
});

/// [`WEAK_MODEL`] with a network that is trained likewise.
static NEURAL_MODEL: LazyLock<Model> = LazyLock::new(|| {
    let sentences: Vec<Sentence<'_>> = SAMPLES.corpus.sentences().step_by(2).collect();
    extend(&WEAK_MODEL, &sentences, &[], &neural_options(dependency_decoders()), &|_, _| Ok(())).unwrap()
});

static PHRASE_SAMPLES: LazyLock<Treebank> =
    LazyLock::new(|| common::read(&common::project_file("sample-corpora/english.mrg")));

/// Every phrase decoder, trained likewise.
static WEAK_PHRASE_MODEL: LazyLock<Model> = LazyLock::new(|| {
    let sentences: Vec<Sentence<'_>> = PHRASE_SAMPLES.corpus.sentences().step_by(2).collect();
    trained(&sentences, &TrainOptions { epochs: Some(2), ..TrainOptions::new(phrase_decoders()) })
});

fn dependency_decoders() -> Vec<&'static Decoder> {
    DECODERS.iter().copied().filter(|decoder| decoder.tree_kind() == TreeKind::Dependency).collect()
}

fn phrase_decoders() -> Vec<&'static Decoder> {
    DECODERS.iter().copied().filter(|decoder| decoder.tree_kind() == TreeKind::Phrase).collect()
}

fn neural_options(decoders: Vec<&'static Decoder>) -> TrainOptions {
    TrainOptions { scorer: ScorerKind::Neural, epochs: Some(2), ..TrainOptions::new(decoders) }
}

fn trained(sentences: &[Sentence<'_>], options: &TrainOptions) -> Model {
    train(sentences, &[], options, &|_, _| Ok(())).unwrap()
}

/// The samples with one column rewritten, counting columns from 0.
fn samples_with(columns: &[usize], replacement: &str) -> String {
    let text = std::fs::read_to_string(common::project_file("sample-corpora/english.conllu")).unwrap();
    let rewrite = |line: &str| {
        let mut fields: Vec<&str> = line.split('\t').collect();
        if fields.len() == 10 && fields[0].parse::<usize>().is_ok() {
            columns.iter().for_each(|&column| fields[column] = replacement);
        }
        fields.join("\t") + "\n"
    };
    text.lines().map(rewrite).collect()
}
