//! A stored model keeps its parses, and one that is damaged behind a good checksum is refused or harmless.

use std::io::{Read, Write};
use std::sync::LazyLock;

use arcscope::formats::{Contents, Treebank};
use arcscope::model::Model;
use arcscope::parsers::segmenter::read_sentences;
use arcscope::parsers::training::{TrainOptions, train};
use arcscope::parsers::{
    DECODERS, Decoder, Parse, Parser, ParserKind, Request, ScorerKind, TagSource, TrainingCoverage, Workspace,
    decoder_named, default_decoder,
};
use arcscope::syntax::{Analysis, Sentence};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::cases;
use crate::common::{arcscope, project_file, read};

/// Between them, these two models of the first release have every section that it could write.
/// Neither they nor their parses may ever be made again: they stand for what users have stored.
const MODEL: &[u8] = include_bytes!("../fixtures/version-1.model");
const PHRASE_MODEL: &[u8] = include_bytes!("../fixtures/version-1-phrases.model");

/// A model file taken apart, as `docs/formats.md` describes it.
#[derive(Clone)]
struct ModelFile {
    header: Value,
    body: Vec<u8>,
}

impl ModelFile {
    fn of(file: &[u8]) -> Self {
        let (header, body) = file[32..].split_at(u32::from_le_bytes(file[28..32].try_into().unwrap()) as usize);
        Self { header: serde_json::from_slice(header).unwrap(), body: body.to_vec() }
    }

    fn sections(&self) -> usize {
        self.header["sections"].as_array().unwrap().len()
    }

    fn position(&self, name: &str) -> usize {
        (0..self.sections()).find(|&section| self.header["sections"][section]["name"] == name).unwrap()
    }

    fn unpacked(&self, section: usize) -> Vec<u8> {
        let offset = self.header["sections"][section]["offset"].as_u64().unwrap() as usize;
        let mut bytes = Vec::new();
        flate2::read::DeflateDecoder::new(&self.body[offset..]).read_to_end(&mut bytes).unwrap();
        bytes
    }

    /// The file with other bytes in one section.
    fn with(&self, section: usize, unpacked: &[u8]) -> Self {
        let mut deflater = flate2::write::DeflateEncoder::new(self.body.clone(), flate2::Compression::fast());
        deflater.write_all(unpacked).unwrap();
        let mut header = self.header.clone();
        let body = deflater.finish().unwrap();
        header["sections"][section]["offset"] = self.body.len().into();
        header["sections"][section]["length"] = (body.len() - self.body.len()).into();
        Self { header, body }
    }

    /// The bytes of the file, with a right checksum.
    fn file(&self) -> Vec<u8> {
        let header = self.header.to_string();
        let rest = [&(header.len() as u32).to_le_bytes(), header.as_bytes(), &self.body].concat();
        let checksum = xxhash_rust::xxh3::xxh3_64(&rest);
        [&MODEL[..12], &(rest.len() as u64).to_le_bytes(), &checksum.to_le_bytes(), &rest].concat()
    }

    /// Runs the decoders that need a section, or all decoders for `None`. Returns true if none of them panicked.
    fn is_harmless(&self, section: Option<usize>) -> bool {
        let name = section.and_then(|section| self.header["sections"][section]["name"].as_str());
        let needs = |decoder: &&Decoder| match name {
            Some("network") => decoder.takes_scorer(ScorerKind::Neural),
            _ => decoder.all_parts().iter().any(|part| Some(part.name) == name),
        };
        let mut decoders: Vec<&Decoder> = DECODERS.iter().copied().filter(needs).collect();
        if decoders.is_empty() {
            decoders = DECODERS.to_vec();
        }
        let file = self.file();
        std::panic::catch_unwind(|| Model::from_bytes("damaged", file).map(|model| parse_with_each(&model, &decoders)))
            .is_ok()
    }
}

fn parse_with_each(model: &Model, decoders: &[&'static Decoder]) {
    let typed = Contents::typed("I didn't see 2 owls.", None);
    let Ok(text) = read_sentences(typed, model) else { return };
    _ = (default_decoder(model), TrainingCoverage::of(model).map(|known| known.coverage(&text.corpus).mismatch()));
    for kind in decoders.iter().flat_map(|decoder| ParserKind::all_in(model, decoder)) {
        let decoder = kind.decoder;
        let load = || Parser::load_kind(model, kind);
        let Ok(parser) = load().and_then(|parser| parser.with_confidence(model)).or_else(|_| load()) else { continue };
        for sentence in text.corpus.sentences() {
            let k = if decoder.abilities.k_best { 2 } else { 1 };
            let Ok((parse, _)) = parser.trace(&Request { k, ..Request::new(sentence, TagSource::Predicted) }) else {
                continue;
            };
            if let Some(tree) = parse.analysis.phrases() {
                assert!(tree.root.words().map(|word| word.start).eq(0..sentence.len()));
                let brackets = tree.clone().with_words(sentence.leaf_texts()).to_string();
                assert!(!brackets.contains('\n'));
            }
            let Some(tree) = parse.analysis.dependencies() else { continue };
            let tags = parse.tags.iter().flatten().flat_map(|tag| [&tag.upos, &tag.xpos, &tag.feats]);
            let lemmas = parse.lemmas.iter().flatten().map(|lemma| lemma.as_str());
            let mut fields = tags.map(String::as_str).chain(lemmas).chain(tree.words().map(|word| tree.label(word)));
            assert!(tree.is_complete() && fields.all(|field| !field.contains(['\t', '\n'])));
            assert!(parse.confidence.iter().flatten().all(|probability| (0.0..=1.0).contains(probability)));
        }
    }
}

/// Changes a few bytes, most often near an end, where the sizes and settings are.
fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    const EXTREMES: [&[u8]; 9] = [
        &[0],
        &[1],
        b"\t",
        &[0x7f],
        &[0xff, 0xff, 0xff, 0xff, 0x0f],
        &[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 1],
        &f32::NAN.to_le_bytes(),
        &f32::MAX.to_le_bytes(),
        &f32::MIN_POSITIVE.to_le_bytes(),
    ];
    let near = random.usize(..bytes.len().min(24));
    let at =
        [near, bytes.len() - 1 - near, random.usize(..bytes.len()), random.usize(..bytes.len())][random.usize(..4)];
    let new =
        if random.bool() { random.choice(EXTREMES).unwrap().to_vec() } else { vec![bytes[at] ^ (1 << random.u8(..8))] };
    let replaced = if new.len() == 4 { 4 } else { 1 };
    bytes.splice(at..(at + replaced).min(bytes.len()), new);
}

fn assert_damaged_sections_are_refused_or_harmless(file: &[u8]) {
    let parts = ModelFile::of(file);
    let fails = |&seed: &u64| {
        let mut random = Rng::with_seed(seed);
        let section = seed as usize % parts.sections();
        // Now and then a section gets the bytes of another, which may be of its type but not of its shape.
        let mut bytes = parts.unpacked(if random.u8(..8) == 0 { random.usize(..parts.sections()) } else { section });
        mutate(&mut bytes, &mut random);
        !parts.with(section, &bytes).is_harmless(Some(section))
    };
    assert_eq!(cases(200).filter(fails).collect::<Vec<u64>>(), [0; 0]);
}

#[test]
fn damaged_dependency_sections_are_refused_or_harmless() {
    assert_damaged_sections_are_refused_or_harmless(MODEL);
}

#[test]
fn damaged_phrase_sections_are_refused_or_harmless() {
    assert_damaged_sections_are_refused_or_harmless(PHRASE_MODEL);
}

/// A model whose network has hardly been trained.
static NEURAL_MODEL: LazyLock<ModelFile> = LazyLock::new(|| {
    let samples = read(&project_file("sample-corpora/english.conllu"));
    let sentences: Vec<Sentence<'_>> = samples.corpus.sentences().take(5).collect();
    let decoders = DECODERS.iter().copied().filter(|decoder| decoder.takes_scorer(ScorerKind::Neural)).collect();
    let options = TrainOptions { scorer: ScorerKind::Neural, epochs: Some(1), ..TrainOptions::new(decoders) };
    ModelFile::of(train(&sentences, &[], &options, &|_, _| Ok(())).unwrap().bytes())
});

#[test]
fn a_damaged_network_is_refused_or_harmless() {
    let network = NEURAL_MODEL.position("network");
    let whole = NEURAL_MODEL.unpacked(network);
    let cut = Model::from_bytes("cut", NEURAL_MODEL.with(network, &whole[..whole.len() / 2]).file()).unwrap();
    let eisner = decoder_named("eisner").unwrap();
    let error = Parser::load_kind(&cut, ParserKind::neural(eisner)).err().unwrap();
    assert_eq!(error.to_string(), "cut: the model is corrupt (section network cannot be unpacked)");
    assert!(Parser::load_kind(&cut, ParserKind::linear(eisner)).is_ok());

    let fails = |&seed: &u64| {
        let mut random = Rng::with_seed(seed);
        let mut bytes = whole.clone();
        mutate(&mut bytes, &mut random);
        !NEURAL_MODEL.with(network, &bytes).is_harmless(Some(network))
    };
    assert_eq!(cases(20).filter(fails).collect::<Vec<u64>>(), [0; 0]);
}

#[test]
fn a_neural_parser_unpacks_no_linear_section() {
    let mut parts = NEURAL_MODEL.clone();
    for name in ["tagger", "labeller", "arcs", "arcs-lifted", "arc-standard", "arc-eager"] {
        parts = parts.with(parts.position(name), b"damaged");
    }
    let model = Model::from_bytes("damaged", parts.file()).unwrap();
    let text = read_sentences(Contents::typed("Owls hunt.", None), &model).unwrap();
    let request = Request::new(text.corpus.get(0).unwrap(), TagSource::Predicted);
    for decoder in DECODERS.iter().filter(|decoder| decoder.takes_scorer(ScorerKind::Neural)) {
        let parser = Parser::load_kind(&model, ParserKind::neural(decoder)).unwrap().with_confidence(&model).unwrap();
        assert!(parser.parse(&request, &mut Workspace::default()).unwrap().confidence.is_some());
    }
}

#[test]
fn damaged_headers_are_refused_or_harmless() {
    let values = [
        json!(0),
        json!(-1),
        json!(7),
        json!(u64::MAX),
        json!(1e308),
        json!("tagger"),
        json!(""),
        json!(null),
        json!([]),
    ];
    let fails = |&seed: &u64| {
        let mut random = Rng::with_seed(seed);
        let mut parts = ModelFile::of(if seed % 2 == 0 { MODEL } else { PHRASE_MODEL });
        let mut place = &mut parts.header;
        while place.as_array().is_some_and(|items| !items.is_empty())
            || place.as_object().is_some_and(|map| !map.is_empty())
        {
            let children: Vec<&mut Value> = match place {
                Value::Array(items) => items.iter_mut().collect(),
                other => other.as_object_mut().unwrap().values_mut().collect(),
            };
            place = random.choice(children).unwrap();
        }
        *place = random.choice(&values).unwrap().clone();
        !parts.is_harmless(None)
    };
    assert_eq!(cases(60).filter(fails).collect::<Vec<u64>>(), [0; 0]);
}

#[test]
fn a_bad_model_is_refused_by_name() {
    let parts = ModelFile::of(MODEL);
    let folder = tempfile::tempdir().unwrap();
    let tagger = parts.position("tagger");
    let changed = |at: usize| [&MODEL[..at], &[MODEL[at] ^ 2], &MODEL[at + 1..]].concat();
    let files = [
        (MODEL[..MODEL.len() / 2].to_vec(), "cut short"),
        (changed(8), "newer arcscope"),
        (changed(MODEL.len() / 2), "checksum"),
        (parts.with(tagger, &vec![0; 8 << 20]).file(), "unpacks to more than"),
        (b"<html>".to_vec(), "not an arcscope model"),
    ];
    for (bytes, cause) in files {
        std::fs::write(folder.path().join("bad.model"), bytes).unwrap();
        let output =
            arcscope().args(["parse", "--text", "Hi", "-m", "bad.model"]).current_dir(&folder).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && message.contains("bad.model: ") && message.contains(cause),
            "{message}"
        );
    }
}

/// A parse in the notation of the recorded parses.
fn written(sentence: Sentence<'_>, parse: &Parse) -> String {
    let tree = match &parse.analysis {
        Analysis::Dependency(tree) => tree,
        // The first release wrote no traces.
        Analysis::Phrase(tree) => return tree.bare().with_words(sentence.leaf_texts()).to_string(),
    };
    let word = |word: usize| {
        let tag = parse.tags.as_ref().map_or(sentence.upos(word), |tags| &tags[word - 1].upos);
        format!("{}/{tag}/{}/{}", sentence.form(word), tree.head(word).unwrap(), tree.label(word))
    };
    sentence.words().map(word).collect::<Vec<String>>().join(" ")
}

/// Checks each line of a record: a decoder, `text` or `tags`, and its parses of that input.
/// Returns the number of lines.
fn assert_recorded_parses(model: &Model, tagged: &Treebank, record: &str) -> usize {
    let text = Contents::typed("She didn't see the old man with a telescope. Who did?", None);
    let typed = read_sentences(text, model).unwrap();
    let record = std::fs::read_to_string(project_file(record)).unwrap();
    for line in record.lines() {
        let [decoder, input, expected] = line.splitn(3, '\t').collect::<Vec<&str>>().try_into().unwrap();
        let parser = Parser::load(model, decoder_named(decoder).unwrap()).unwrap();
        let treebank = if input == "text" { &typed } else { tagged };
        let mut parses = Vec::new();
        for sentence in treebank.corpus.sentences() {
            let request = Request::new(sentence, TagSource::default_for(sentence));
            parses.push(written(sentence, &parser.parse(&request, &mut Workspace::default()).unwrap()));
        }
        assert_eq!(parses.join(" "), expected, "{decoder} on {input}");
    }
    record.lines().count()
}

#[test]
fn a_version_1_model_gives_its_recorded_parses() {
    let model = Model::from_bytes("version 1", MODEL).unwrap();
    let tagged = read(&project_file("tests/fixtures/version-1.conllu"));
    assert!(TrainingCoverage::of(&model).unwrap().was_trained_on(tagged.corpus.sentences().next().unwrap()));
    assert_eq!(assert_recorded_parses(&model, &tagged, "tests/fixtures/version-1.parses"), 40);
}

#[test]
fn a_version_1_model_gives_its_recorded_phrase_trees() {
    let model = Model::from_bytes("version 1", PHRASE_MODEL).unwrap();
    let tagged = read(&project_file("tests/fixtures/version-1-phrases.mrg"));
    assert_eq!(assert_recorded_parses(&model, &tagged, "tests/fixtures/version-1-phrases.parses"), 30);
}
