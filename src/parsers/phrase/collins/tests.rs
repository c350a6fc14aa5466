use std::collections::HashSet;
use std::path::PathBuf;

use super::annotation::{filler_indices, is_wh_trace};
use super::events::{Event, History, ParameterClass};
use super::training::EventExtractor;
use super::*;
use crate::eval::brackets::Overlap;
use crate::parsers::api::training::PhraseExample;
use crate::parsers::api::{Step, Untraced};
use crate::parsers::phrase::lexicalised::Thresholds;
use crate::parsers::phrase::lexicalised::testing::{SAMPLES, examples, search};
use crate::parsers::phrase::replay;
use crate::syntax::phrase::PhraseTree;

fn trained(version: Version, examples: &[PhraseExample]) -> Collins {
    let parameters = Parameters::train(version, examples, |_| Ok(())).unwrap();
    let search = search(examples, &parameters.vocabulary);
    Collins::new(Arc::new(parameters), search)
}

fn events_of(parser: &Collins, example: &PhraseExample) -> Vec<Event> {
    let mut events = Vec::new();
    EventExtractor::new(&parser.rules, &parser.parameters.vocabulary, |event| events.push(event)).read(example);
    events
}

fn traced(parser: &Collins, leaves: &[Leaf], k: usize) -> (RankedTrees, Vec<Step>) {
    let mut steps = Vec::new();
    let trees = parser.trees(leaves, k, None, &mut Posteriors::default(), &mut steps).unwrap();
    (trees, steps)
}

/// The first column of every table in the explanations.
fn factors(steps: &[Step]) -> Vec<&str> {
    let mut factors = Vec::new();
    for step in steps {
        if let Step::Explanation(explanation) = step {
            factors.extend(explanation.table.iter().map(|row| row[0].as_str()));
        }
    }
    factors
}

fn best_tree(parser: &Collins, leaves: &[Leaf]) -> PhraseTree {
    parser.trees(leaves, 1, None, &mut Posteriors::default(), &mut Untraced).unwrap().remove(0).0
}

/// The position and the parent's category of each trace that is coindexed with a WHNP.
fn gaps(tree: &PhraseTree) -> Vec<(usize, &str)> {
    let fillers: Vec<usize> = filler_indices(tree.root.descendants()).collect();
    let mut gaps = Vec::new();
    for parent in tree.root.descendants() {
        let traces = parent.children.iter().filter(|child| is_wh_trace(child, &fillers));
        gaps.extend(traces.map(|trace| (trace.start, parent.category())));
    }
    gaps
}

#[test]
fn each_distribution_sums_to_one_even_where_its_specific_contexts_are_unseen() {
    let examples = examples(SAMPLES);
    for (version, class_count) in [(Version::Model1, 6), (Version::Model2, 7), (Version::Model3, 8)] {
        let parser = trained(version, &examples);
        let events = examples.iter().flat_map(|example| events_of(&parser, example));
        let histories: HashSet<History> = events.map(|event| event.history).collect();
        let classes: HashSet<ParameterClass> = histories.iter().map(|history| history.class).collect();
        assert_eq!(classes.len(), class_count);

        for mut history in histories {
            for level in 0..3 {
                let distribution = parser.parameters.distribution(history);
                let outcomes: Vec<u32> = match history.class {
                    ParameterClass::Word => (0..parser.parameters.vocabulary.word_count()).collect(),
                    _ => parser.parameters.outcomes_after(history).collect(),
                };
                let sum: f64 = outcomes.into_iter().map(|outcome| distribution.probability(outcome)).sum();
                assert!((sum - 1.0).abs() < 1e-9, "{history:?} sums to {sum}");
                // From now on, the context at this level is one that never occurred.
                history.contexts[level] = 0;
            }
        }
    }
}

#[test]
fn the_chart_scores_a_tree_as_the_product_of_its_training_events() {
    let examples = examples(SAMPLES);
    for version in [Version::Model1, Version::Model2, Version::Model3] {
        let parser = trained(version, &examples);
        let mut found = 0;
        for example in &examples {
            let mut events = events_of(&parser, example);
            events.retain(|event| event.history.class != ParameterClass::Prior);
            let gold_score: f64 = events.into_iter().map(|event| parser.parameters.score(event)).sum();

            let (trees, steps) = traced(&parser, &example.leaves, 5);
            if trees.iter().any(|(tree, score)| tree.bare() == example.gold && (score - gold_score).abs() < 1e-6) {
                found += 1;
            }
            assert_eq!(replay(&steps), trees[0].0.bare().root.children);
            assert!(trees.is_sorted_by(|(_, score), (_, next_score)| score >= next_score));
            let distinct: HashSet<&PhraseTree> = trees.iter().map(|(tree, _)| tree).collect();
            assert_eq!(distinct.len(), trees.len());
        }
        assert!(found >= 36, "{version:?} found {found}");
    }
}

#[test]
fn model_2_generates_frames_and_model_1_does_not() {
    let examples = examples(SAMPLES);
    let (_, model_1_steps) = traced(&trained(Version::Model1, &examples), &examples[4].leaves, 1);
    let (_, model_2_steps) = traced(&trained(Version::Model2, &examples), &examples[4].leaves, 1);
    for factor in ["left frame {NP}", "right frame {NP}", "right frame {}", "left: NP-C(NNS)"] {
        assert!(factors(&model_2_steps).contains(&factor), "{factor}");
        assert!(!factors(&model_1_steps).contains(&factor), "{factor}");
    }
}

#[test]
fn model_3_recovers_gaps_from_both_notations() {
    let relatives = "(NP (NP (NNS nets)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (PRP we)) (VP (VBD mended) OBJECT))))
        (NP (NP (NNS boats)) (SBAR (WHNP-1 (WDT that)) (S SUBJECT (VP (VBD sank)))))\n";
    let notations =
        [["(NP (-NONE- *T*-1))", "(NP-SBJ (-NONE- *T*-1))"], ["(NP-1 (-NONE- *T*))", "(NP-SBJ-1 (-NONE- *T*))"]];
    let unseen = examples("(X (NNS maps) (WDT that) (PRP they) (VBD drew))\n(X (NNS bells) (WDT that) (VBD rang))");
    for [object, subject] in notations {
        let examples = examples(&relatives.replace("OBJECT", object).replace("SUBJECT", subject));
        let model_2 = trained(Version::Model2, &examples);
        let model_3 = trained(Version::Model3, &examples);
        for (sentence, gap) in unseen.iter().zip([(4, "VP"), (2, "S")]) {
            assert_eq!(gaps(&best_tree(&model_3, &sentence.leaves)), [gap]);
            assert_eq!(gaps(&best_tree(&model_2, &sentence.leaves)), []);
        }
        assert_eq!(
            best_tree(&model_3, &unseen[0].leaves).to_string(),
            "(ROOT (NP (NP (NNS)) (SBAR (WHNP-1 (WDT)) (S (NP (PRP)) (VP (VBD) (NP (-NONE- *T*-1)))))))"
        );
        let (_, steps) = traced(&model_3, &unseen[0].leaves, 1);
        assert!(factors(&steps).contains(&"right: trace"));
    }
}

#[test]
fn a_failed_attempt_is_followed_by_a_wider_one_and_then_by_the_pcfg() {
    let examples = examples(SAMPLES);
    let leaves = &examples[4].leaves;
    let mut parser = trained(Version::Model1, &examples);
    let usual = traced(&parser, leaves, 1);
    assert!(!factors(&usual.1).is_empty());

    let prunes_everything = Thresholds { min_posterior: 0.0, beam_width: 0.0, max_items: 0 };
    parser.search.attempts.insert(0, prunes_everything);
    assert_eq!(traced(&parser, leaves, 1), usual);

    parser.search.attempts.truncate(1);
    let (trees, steps) = traced(&parser, leaves, 1);
    assert!(factors(&steps).is_empty());
    assert_eq!(replay(&steps), trees[0].0.root.children);

    let cancelled = parser.trees(leaves, 1, Some(&AtomicBool::new(true)), &mut Posteriors::default(), &mut Untraced);
    assert_eq!(cancelled, Err(ParseError::Cancelled));
}

#[test]
#[ignore = "needs CRAFT in ARCSCOPE_TREEBANKS"]
fn slow_model_3_recalls_the_wh_gaps_of_craft() {
    let folder = PathBuf::from(std::env::var_os("ARCSCOPE_TREEBANKS").unwrap()).join("craft");
    let read = |name: &str| examples(&std::fs::read_to_string(folder.join(name)).unwrap());
    let parser = trained(Version::Model3, &read("craft-train.mrg"));
    let mut overlap = Overlap::default();
    for example in read("craft-dev.mrg").iter().filter(|example| example.leaves.len() <= 40) {
        let predicted = best_tree(&parser, &example.leaves);
        let gold = gaps(&example.annotated);
        let found = gaps(&predicted);
        let matched = gold.iter().filter(|gap| found.contains(gap)).count();
        overlap += Overlap { matched, gold: gold.len(), predicted: found.len() };
    }
    println!("{} gaps: recall {:.1}, precision {:.1}", overlap.gold, overlap.recall(), overlap.precision());
    assert!(overlap.recall() > 75.0);
}
