//! What the transition family must do for a class: explain, be overridden, and be played.

use arcscope::parsers::training::learnable_tree;
use arcscope::parsers::{
    DependencyConstraints, Link, MAX_EXPLAINED, OracleGuide, OracleVerdict, Reason, ScorerKind, Step, Transition,
};
use arcscope::syntax::ROOT;

use super::conformance::{given, parsers, random_tree, some_samples, tree_of};

/// Each alternative's score, with the features and the column of them that should add up to it.
fn explained(step: &Step) -> Vec<(f32, &[Reason], usize)> {
    match step {
        Step::Transition(step) => {
            step.candidates.iter().zip(0..).map(|(own, nth)| (own.score, &step.reasons[..], nth)).collect()
        }
        Step::Choose { candidates, reasons, .. } => {
            candidates.iter().zip(0..MAX_EXPLAINED).map(|(own, nth)| (own.score, &reasons[..], nth)).collect()
        }
        Step::Beam { hypotheses } => {
            hypotheses.iter().take(MAX_EXPLAINED).map(|own| (own.gain, &own.reasons[..], 0)).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn the_listed_features_sum_to_each_score() {
    let parsers = parsers(|decoder| decoder.abilities.forced_transitions || decoder.abilities.forced_arcs);
    for parser in parsers.iter().filter(|parser| parser.scorer() == ScorerKind::Linear) {
        let steps: Vec<Step> = some_samples().take(4).flat_map(|own| parser.trace(&given(own)).unwrap().1).collect();
        let alternatives: Vec<_> = steps.iter().flat_map(explained).collect();
        assert!(alternatives.iter().any(|alternative| alternative.0 != 0.0));
        for (score, reasons, column) in alternatives {
            let sum: f32 = reasons.iter().map(|reason| reason.weights[column]).sum();
            assert!((sum - score).abs() < 0.01, "{}: {sum} against {score}", parser.decoder().name);
        }
    }
}

#[test]
fn any_candidate_arc_can_be_forced_and_no_other() {
    let sentence = some_samples().next().unwrap();
    for parser in parsers(|decoder| decoder.abilities.forced_arcs) {
        let Step::Choose { candidates, .. } = &parser.trace(&given(sentence)).unwrap().1[0] else { panic!() };
        for offer in candidates {
            let (parse, steps) = parser
                .trace(&given(sentence).with(DependencyConstraints { built: &[offer.arc], ..Default::default() }))
                .unwrap();
            assert!(steps[0].arc() == Some(offer.arc) && tree_of(&parse).is_single_rooted());
        }
        assert!(
            parser
                .trace(
                    &given(sentence)
                        .with(DependencyConstraints { built: &[Link { head: 1, dependent: 3 }], ..Default::default() })
                )
                .is_err()
        );
    }
}

#[test]
fn a_beam_ends_on_a_gold_hypothesis_just_when_it_finds_the_gold_tree() {
    for parser in parsers(|decoder| decoder.name.starts_with("beam")) {
        let mut outcomes = [0, 0];
        for sentence in super::SAMPLES.corpus.sentences().take(30) {
            let gold = learnable_tree(&sentence.tree(), true);
            let request = given(sentence).with(DependencyConstraints {
                guide: Some(OracleGuide { gold: &gold, leads: false }),
                ..Default::default()
            });
            let (parse, steps) = parser.trace(&request).unwrap();
            let is_gold = tree_of(&parse).arcs().eq(gold.arcs());
            assert_eq!(steps.iter().rev().find_map(Step::beam).unwrap()[0].gold, Some(is_gold));
            outcomes[usize::from(is_gold)] += 1;
        }
        assert!(!outcomes.contains(&0));
    }
}

#[test]
fn random_play_is_told_of_every_arc_that_it_loses() {
    let mut random = fastrand::Rng::with_seed(5);
    for (decoder, new_game) in
        super::dependency_decoders().into_iter().filter_map(|decoder| Some((decoder, decoder.manual_parse()?)))
    {
        for words in (1..=9).cycle().take(300) {
            let goal = learnable_tree(&random_tree(words, &mut random), decoder.is_projective());
            let (mut game, mut named) = (new_game(&goal), Vec::new());
            while let Some(action) = random
                .choice(Vec::from_iter(Transition::ALL.into_iter().filter(|&own| game.why_illegal(own).is_none())))
            {
                let (before, advice) = (game.state(), game.oracle_transitions());
                let action = advice.first().copied().filter(|_| random.bool()).unwrap_or(action);
                let ruling = game.apply(action).unwrap();
                game.undo();
                assert_eq!((game.state(), game.apply(action)), (before, Ok(ruling.clone())));
                match ruling {
                    OracleVerdict::Loses(arcs) => named.extend(arcs),
                    OracleVerdict::Right | OracleVerdict::NoFurtherLoss => assert!(advice.contains(&action)),
                    _ => assert!(!["arc-standard", "arc-eager"].contains(&decoder.name), "{}", decoder.name),
                }
            }
            let built = game.state().arcs;
            let missed = goal.arcs().map(|(head, dependent)| Link { head, dependent }).filter(|arc| match arc.head {
                ROOT if decoder.name == "yamada-matsumoto" => built.iter().any(|own| own.dependent == arc.dependent),
                _ => !built.contains(arc),
            });
            let missed: Vec<Link> = missed.collect();
            // Of two arcs that exclude each other, the player may save the one that was named.
            let may_trade = decoder.name == "arc-standard" && named.len() > 1;
            assert!(missed.len() == named.len() || (may_trade && missed.len() < named.len()), "{goal:?}");
            assert!(decoder.name == "arc-standard" || missed.iter().all(|arc| named.contains(arc)), "{goal:?}");
        }
    }
}
