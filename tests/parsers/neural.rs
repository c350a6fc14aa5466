//! What only the neural scorer must do. `conformance.rs` holds what it shares with the linear one.

use arcscope::formats::Treebank;
use arcscope::model::Model;
use arcscope::parsers::graph::{CHU_LIU_EDMONDS, EISNER, parser_arc_scores};
use arcscope::parsers::training::{TrainError, TrainOptions, extend, train};
use arcscope::parsers::transition::ARC_EAGER;
use arcscope::parsers::{
    ArcScores, DECODERS, Explainer, ParseError, Parser, ParserKind, Request, ScorerKind, TagSource, TrainingCoverage,
    Workspace, decoder_named, default_parser, head_preferences_with,
};
use arcscope::syntax::Sentence;

use super::common::{project_file, read};
use super::conformance::{given, some_samples, tree_of, word_salad};
use super::{NEURAL_MODEL, SAMPLES, WEAK_MODEL, neural_options, samples_with};

fn neural_parsers(model: &Model) -> Vec<Parser> {
    let kinds = DECODERS.iter().map(|decoder| ParserKind::neural(decoder)).filter(|kind| kind.is_in(model));
    let parsers: Vec<Parser> = kinds.map(|kind| Parser::load_kind(model, kind).unwrap()).collect();
    assert!(!parsers.is_empty());
    parsers
}

fn arc_scores(request: &Request<'_>) -> ArcScores {
    parser_arc_scores(&NEURAL_MODEL, ParserKind::neural(&EISNER), request).unwrap()
}

/// One sentence of untagged words.
pub(crate) fn sentence_of_length(words: usize) -> String {
    let forms = "the owls hunt at night and".split(' ').cycle();
    (1..=words).zip(forms).map(|(id, form)| format!("{id}\t{form}\t_\t_\t_\t_\t_\t_\t_\t_\n")).collect::<String>()
        + "\n"
}

#[test]
fn a_parse_does_not_depend_on_its_batch() {
    let salad = word_salad();
    let tag_sources = [TagSource::Given, TagSource::Predicted].into_iter().cycle();
    let sentences = salad.corpus.sentences().chain(some_samples());
    let mut requests: Vec<Request<'_>> =
        sentences.zip(tag_sources).map(|(sentence, tags)| Request::new(sentence, tags)).collect();
    // A request that fails must not shift the answers to those after it.
    let too_long = Treebank::from_text("long", &sentence_of_length(2001));
    requests.insert(3, given(too_long.corpus.get(0).unwrap()));
    for parser in neural_parsers(&NEURAL_MODEL) {
        let parser = parser.with_confidence(&NEURAL_MODEL).unwrap();
        let mut workspace = Workspace::default();
        let alone: Vec<_> = requests.iter().map(|request| parser.parse(request, &mut workspace)).collect();
        assert!(matches!(alone[3], Err(ParseError::TooLong { .. })) && alone[4].is_ok());
        assert_eq!(parser.parse_batch(&requests, &mut workspace), alone, "{}", parser.kind());
    }
}

#[test]
fn each_given_column_and_a_fixed_tag_reach_the_network() {
    let sentence = SAMPLES.corpus.get(0).unwrap();
    let predicted = Request::new(sentence, TagSource::Predicted);
    let mut seen = vec![arc_scores(&predicted)];
    let mut assert_new = |request: &Request<'_>| {
        let scores = arc_scores(request);
        assert!(scores.is_neural() && !seen.contains(&scores), "{request:?}");
        seen.push(scores);
    };
    assert_new(&given(sentence));
    assert_new(&Request { fixed_tags: &[(2, "NOUN")], ..predicted });
    assert_new(&Request { fixed_tags: &[(2, "NOUN")], ..given(sentence) });
    // Each of these differs from the tag of "man" in one column.
    for other_tag in ["PROPN\tNN\tNumber=Sing", "NOUN\tNNS\tNumber=Sing", "NOUN\tNN\tNumber=Plur"] {
        let text = samples_with(&[], "").replacen("NOUN\tNN\tNumber=Sing", other_tag, 1);
        let treebank = Treebank::from_text("retagged", &text);
        assert_new(&given(treebank.corpus.get(0).unwrap()));
    }
}

#[test]
fn a_given_or_fixed_upos_changes_the_bundled_networks_tree() {
    let rows = |verb: &str, object: &str, upos: &str| {
        format!("1\t{verb}\t_\t{upos}\t_\t_\t_\t_\t_\t_\n2\t{object}\t_\tNOUN\t_\t_\t_\t_\t_\t_\n\n")
    };
    for parser in neural_parsers(&Model::bundled().unwrap()) {
        let first_head =
            |request: Request<'_>| tree_of(&parser.parse(&request, &mut Workspace::default()).unwrap()).head(1);
        let follows_tags = |&(verb, object): &(&str, &str)| {
            let treebank = Treebank::from_text("pair", &(rows(verb, object, "NOUN") + &rows(verb, object, "VERB")));
            let compound = treebank.corpus.get(0).unwrap();
            let command = treebank.corpus.get(1).unwrap();
            let fixed = Request { fixed_tags: &[(1, "VERB")], ..Request::new(compound, TagSource::Predicted) };
            [given(compound), given(command), fixed].map(first_head) == [Some(2), Some(0), Some(0)]
        };
        // No one sentence decides, so that the test holds for any good network.
        let pairs =
            [("Water", "plants"), ("Book", "stores"), ("Time", "limits"), ("Ship", "parts"), ("Phone", "lines")];
        assert!(pairs.into_iter().filter(follows_tags).count() >= 3, "{}", parser.kind());
    }
}

#[test]
fn one_tag_overrules_the_usual_reading_of_a_sentence() {
    let rows = |last_tag: &str| -> String {
        let words = (1..).zip(["I", "saw", "her", "duck", "."]).zip(["PRON", "VERB", "PRON", last_tag, "PUNCT"]);
        words.map(|((id, form), upos)| format!("{id}\t{form}\t_\t{upos}\t_\t_\t_\t_\t_\t_\n")).collect::<String>()
            + "\n"
    };
    let treebank = Treebank::from_text("duck", &(rows("NOUN") + &rows("VERB")));
    let with_noun = treebank.corpus.get(0).unwrap();
    let with_verb = treebank.corpus.get(1).unwrap();
    for parser in neural_parsers(&Model::bundled().unwrap()) {
        let head_of_her = |request| tree_of(&parser.parse(&request, &mut Workspace::default()).unwrap()).head(3);
        assert_eq!(head_of_her(given(with_noun)), Some(4), "{}", parser.kind());
        assert_ne!(head_of_her(given(with_verb)), Some(4), "{}", parser.kind());
        let untagged = Request::new(with_noun, TagSource::Predicted);
        assert_eq!(head_of_her(untagged), Some(4), "{}", parser.kind());
        assert_ne!(head_of_her(Request { fixed_tags: &[(4, "VERB")], ..untagged }), Some(4), "{}", parser.kind());
    }
}

#[test]
fn explanations_are_probabilities_and_the_best_label_is_the_one_chosen() {
    let parser = Parser::load_kind(&NEURAL_MODEL, ParserKind::neural(&CHU_LIU_EDMONDS)).unwrap();
    let request = Request::new(SAMPLES.corpus.get(0).unwrap(), TagSource::Predicted);
    let parse = parser.parse(&request, &mut Workspace::default()).unwrap();
    let tree = tree_of(&parse);
    let explainer = Explainer::with_scorer(&NEURAL_MODEL, ScorerKind::Neural, request).unwrap();
    for word in tree.words() {
        let labels = explainer.labels(tree, word).unwrap();
        assert_eq!(labels.candidates[0].0, tree.label(word));
        for decision in [labels, explainer.tags(word).unwrap()] {
            let total: f32 = decision.candidates.iter().map(|(_, probability)| probability).sum();
            assert!((total - 1.0).abs() < 0.001 && decision.reasons.is_empty());
        }
    }
    for word in [0, tree.len() + 1] {
        assert!(explainer.tags(word).is_err() && explainer.labels(tree, word).is_err());
    }
    assert_eq!(explainer.arc_score(tree), Some(arc_scores(&request).arcs.total(tree)));

    let preferences = |scorer| head_preferences_with(&NEURAL_MODEL, scorer, &request, 7, &[2, 4]).unwrap();
    assert_ne!(preferences(ScorerKind::Neural), preferences(ScorerKind::Linear));
}

#[test]
fn a_small_treebank_without_dev_scores_stays_linear_and_a_missing_scorer_is_named() {
    assert_eq!(default_parser(&NEURAL_MODEL, None), default_parser(&WEAK_MODEL, None));
    assert_eq!(Parser::load(&NEURAL_MODEL, &EISNER).unwrap().scorer(), ScorerKind::Linear);
    assert_eq!(default_parser(&NEURAL_MODEL, Some(ScorerKind::Neural)).unwrap().scorer, ScorerKind::Neural);
    assert_eq!(default_parser(&WEAK_MODEL, Some(ScorerKind::Neural)), None);

    let error = |model: &Model, name: &str| {
        Parser::load_kind(model, ParserKind::neural(decoder_named(name).unwrap())).err().unwrap().to_string()
    };
    assert!(error(&WEAK_MODEL, "eisner").contains("not trained for eisner with the neural scorer"));
    assert!(error(&NEURAL_MODEL, "beam").contains("beam does not take the neural scorer"));
    assert!(error(&NEURAL_MODEL, "cky").contains("cky does not take the neural scorer"));
}

#[test]
fn the_dev_score_chooses_the_scorer() {
    let sentences: Vec<Sentence<'_>> = SAMPLES.corpus.sentences().collect();
    let options = TrainOptions { segmenter: false, ..neural_options(vec![&EISNER]) };
    let model = train(&sentences[..40], &sentences[40..60], &options, &|_, _| Ok(())).unwrap();
    let score = |key: &str| model.info().dev[key].headline();
    assert!(score("eisner") > score("eisner/neural") && score("eisner") > score("chu-liu-edmonds/neural"));
    assert_eq!(ParserKind::choose(&model, &EISNER, None).scorer, ScorerKind::Linear);
    assert_eq!(default_parser(&model, None).unwrap().scorer, ScorerKind::Linear);

    let bundled = Model::bundled().unwrap();
    assert_eq!(default_parser(&bundled, None).unwrap().scorer, ScorerKind::Neural);
    assert_eq!(Parser::load(&bundled, &ARC_EAGER).unwrap().scorer(), ScorerKind::Neural);
    assert_eq!(Parser::load(&bundled, decoder_named("vote").unwrap()).unwrap().scorer(), ScorerKind::Linear);
}

#[test]
fn an_added_network_knows_its_own_treebank() {
    let all: Vec<Sentence<'_>> = SAMPLES.corpus.sentences().collect();
    let options = TrainOptions { treebank: "more".to_owned(), ..neural_options(vec![&EISNER]) };
    // The linear model learnt from the sentences with even indices. The second network has only some of those.
    let with_all_of_those: Vec<Sentence<'_>> = all.iter().copied().step_by(2).chain([all[1]]).collect();
    for (network_sentences, knows_last_even) in [(&with_all_of_those[..], true), (&all[..10], false)] {
        let model = extend(&WEAK_MODEL, network_sentences, &[], &options, &|_, _| Ok(())).unwrap();
        let coverage = TrainingCoverage::of(&model).unwrap();
        let knows = |kind: ParserKind| [0, 1, 118].map(|index| coverage.parser_was_trained_on(kind, all[index]));
        assert_eq!(knows(ParserKind::linear(&EISNER)), [true, false, true]);
        assert_eq!(knows(ParserKind::neural(&EISNER)), [true, true, knows_last_even]);
        assert!(coverage.was_trained_on(all[1]));
        assert_eq!(ParserKind::neural(&EISNER).training(&model).treebank, "more");
        assert_eq!(model.info().sentences, WEAK_MODEL.info().sentences);
    }
}

#[test]
fn a_network_is_not_added_from_another_language_or_annotation() {
    let refusal = |treebank: &Treebank| {
        let sentences: Vec<Sentence<'_>> = treebank.corpus.sentences().collect();
        match extend(&WEAK_MODEL, &sentences, &[], &neural_options(vec![&EISNER]), &|_, _| Ok(())) {
            Err(TrainError::OtherAnnotation(what)) => what,
            _ => "none",
        }
    };
    assert_eq!(refusal(&read(&project_file("sample-corpora/german.conllu"))), "language");
    assert_eq!(refusal(&Treebank::from_text("tags", &samples_with(&[4], "Nomen"))), "tag set");
    assert_eq!(refusal(&Treebank::from_text("labels", &samples_with(&[7], "Atr"))), "set of relations");
}
