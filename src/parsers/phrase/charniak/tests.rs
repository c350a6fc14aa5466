use super::events::Event;
use super::*;
use crate::learn::Cancelled;
use crate::model::Section;
use crate::parsers::api::training::PhraseExample;
use crate::parsers::phrase::lexicalised::HeadedNode;
use crate::parsers::phrase::lexicalised::testing::{SAMPLES, exact_matches, examples, search};

fn trained(examples: &[PhraseExample]) -> MarkovGrammar {
    MarkovGrammar::train(examples, |_, _| Ok(())).unwrap()
}

#[test]
fn every_distribution_sums_to_one_after_seen_and_unseen_histories() {
    let examples = examples(SAMPLES);
    let grammar = trained(&examples[2..]);
    for example in &examples[..4] {
        let extractor = EventExtractor::new(&grammar.vocabulary, &example.leaves);
        extractor.for_each_event(&HeadedNode::top(&example.gold), &mut |event, _| {
            let outcomes = 0..event.class.outcome_count(&grammar.vocabulary);
            let sum: f64 = outcomes.map(|outcome| grammar.probability(&Event { outcome, ..event })).sum();
            assert!((sum - 1.0).abs() < 1e-9, "{event:?} sums to {sum}");
        });
    }
}

#[test]
fn the_parser_finds_most_of_its_training_trees_again() {
    let examples = examples(SAMPLES);
    for (examples, min_matches) in [(&examples[..], 30), (&examples[..1], 1)] {
        let grammar = Arc::new(trained(examples));
        assert!(grammar.is_valid());
        let parser = Charniak { search: search(examples, &grammar.vocabulary), grammar, cache: Default::default() };
        let matches = exact_matches(examples, |leaves, steps| {
            parser.trees(leaves, 3, None, &mut Posteriors::default(), steps).unwrap()
        });
        assert!(matches >= min_matches, "{matches}");
    }
}

#[test]
fn training_is_deterministic_and_can_be_cancelled() {
    let examples = examples(SAMPLES);
    let bytes = || postcard::to_stdvec(&trained(&examples)).unwrap();
    assert_eq!(bytes(), bytes());
    assert!(MarkovGrammar::train(&examples, |_, _| Err(Cancelled)).is_err());
}
