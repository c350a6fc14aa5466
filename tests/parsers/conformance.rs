//! What every dependency decoder in the registry must do, with each of its scorers. Exact searches and dynamic
//! oracles are compared with brute force in the unit tests beside them.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use arcscope::formats::Treebank;
use arcscope::model::Model;
use arcscope::parsers::training::learnable_tree;
use arcscope::parsers::{
    DECODERS, Decoder, DependencyConstraints, Explainer, Link, OracleGuide, Parse, ParseError, Parser, ParserKind,
    Request, ScorerKind, Settings, SpanningTreeStep, Step, TagSource, Transition, VoteStep, VoterTree, Workspace,
    decoder_named, replay,
};
use arcscope::syntax::projectivity::is_projective;
use arcscope::syntax::{ROOT, Sentence, Tree};

use super::{NEURAL_MODEL, SAMPLES, WEAK_MODEL, dependency_decoders, samples_with};

/// The wanted decoders, each with every scorer that it takes.
pub(crate) fn parsers(wanted: impl Fn(&Decoder) -> bool) -> Vec<Parser> {
    let decoders = dependency_decoders().into_iter().filter(|decoder| wanted(decoder));
    let kinds = decoders.flat_map(|decoder| ScorerKind::ALL.map(|scorer| ParserKind { decoder, scorer }));
    let kinds = kinds.filter(|kind| kind.decoder.takes_scorer(kind.scorer));
    let parsers: Vec<Parser> = kinds.map(|kind| Parser::load_kind(&NEURAL_MODEL, kind).unwrap()).collect();
    assert!(!parsers.is_empty());
    parsers
}

fn parse(parser: &Parser, request: &Request<'_>) -> Result<Parse, ParseError> {
    parser.parse(request, &mut Workspace::default())
}

pub(crate) fn tree_of(parse: &Parse) -> &Tree {
    parse.analysis.dependencies().unwrap()
}

fn heads(tree: &Tree) -> Vec<(usize, usize)> {
    tree.arcs().collect()
}

pub(crate) fn given(sentence: Sentence<'_>) -> Request<'_> {
    Request::new(sentence, TagSource::Given)
}

pub(crate) fn some_samples<'a>() -> impl Iterator<Item = Sentence<'a>> {
    SAMPLES.corpus.sentences().skip(1).step_by(4)
}

/// Sentences of random sample words, of every length up to 30.
pub(crate) fn word_salad() -> Treebank {
    let mut random = fastrand::Rng::with_seed(11);
    let mut row = |id: usize| {
        let sentence = random.choice(SAMPLES.corpus.sentences()).unwrap();
        let [form, lemma, upos, xpos, feats, ..] = sentence.row(random.usize(sentence.words())).columns;
        format!("{id}\t{form}\t{lemma}\t{upos}\t{xpos}\t{feats}\t_\t_\t_\t_\n")
    };
    Treebank::from_text(
        "salad",
        &(1..=30).map(|length| (1..=length).map(&mut row).collect::<String>() + "\n").collect::<String>(),
    )
}

pub(crate) fn random_tree(words: usize, random: &mut fastrand::Rng) -> Tree {
    let (mut order, mut tree): (Vec<usize>, Tree) = ((1..=words).collect(), Tree::unattached(words));
    random.shuffle(&mut order);
    for (placed, &word) in order.iter().enumerate() {
        tree.attach(if placed == 0 { ROOT } else { order[random.usize(..placed)] }, word);
    }
    tree
}

#[test]
fn names_are_unique_and_every_dependency_decoder_is_bundled() {
    let bundled = Model::bundled().unwrap();
    for &decoder in DECODERS {
        assert!(
            decoder
                .aliases
                .iter()
                .chain([&decoder.name])
                .all(|name| std::ptr::eq(decoder_named(name).unwrap(), decoder))
        );
    }
    for kind in parsers(|_| true).iter().map(Parser::kind) {
        let parser = Parser::load_kind(&bundled, kind).unwrap();
        assert!(tree_of(&parse(&parser, &given(SAMPLES.corpus.get(0).unwrap())).unwrap()).is_single_rooted());
    }
}

#[test]
fn output_is_a_labelled_single_rooted_tree_and_projective_if_claimed() {
    let (salad, mut workspace) = (word_salad(), Workspace::default());
    for parser in parsers(|_| true) {
        for sentence in salad.corpus.sentences().chain(some_samples()) {
            let (name, parse) = (parser.decoder().name, parser.parse(&given(sentence), &mut workspace).unwrap());
            let tree = tree_of(&parse);
            assert!(tree.len() == sentence.len() && tree.is_single_rooted(), "{name} on {sentence:?}");
            if parser.decoder().is_projective() && !is_projective(tree) {
                let steps = parser.trace(&given(sentence)).unwrap().1;
                let lowering = steps.iter().position(|step| matches!(step, Step::Lower { .. })).unwrap_or(steps.len());
                assert!(is_projective(&replay(sentence.len(), &steps[..lowering])), "{name} on {sentence:?}");
            }
            assert!(
                tree.arcs()
                    .all(|(head, word)| (head == ROOT) == (tree.label(word) == "root") && tree.label(word) != "_")
            );
        }
    }
}

#[test]
fn a_trace_is_the_real_run_and_replays_to_its_parse() {
    let (salad, mut workspace) = (word_salad(), Workspace::default());
    for parser in parsers(|_| true) {
        for sentence in salad.corpus.sentences().take(12).chain(some_samples()) {
            let (traced, steps) = parser.trace(&given(sentence)).unwrap();
            assert_eq!(traced, parser.parse(&given(sentence), &mut workspace).unwrap(), "{}", parser.decoder().name);
            assert_eq!(&replay(sentence.len(), &steps), tree_of(&traced), "{}", parser.decoder().name);
        }
    }
}

#[test]
fn oracles_rebuild_every_tree_within_reach() {
    let (salad, mut random) = (word_salad(), fastrand::Rng::with_seed(2));
    for parser in parsers(|decoder| decoder.abilities.oracle) {
        for sentence in salad.corpus.sentences().take(16).flat_map(|sentence| [sentence; 8]) {
            let gold = learnable_tree(&random_tree(sentence.len(), &mut random), parser.decoder().is_projective());
            let request = given(sentence).with(DependencyConstraints {
                guide: Some(OracleGuide { gold: &gold, leads: true }),
                ..Default::default()
            });
            assert_eq!(heads(tree_of(&parse(&parser, &request).unwrap())), heads(&gold), "{}", parser.decoder().name);
        }
    }
}

#[test]
fn an_oracle_that_only_watches_changes_nothing() {
    for parser in parsers(|_| true) {
        for sentence in some_samples() {
            let gold = sentence.tree();
            let watched = given(sentence).with(DependencyConstraints {
                guide: Some(OracleGuide { gold: &gold, leads: false }),
                ..Default::default()
            });
            assert_eq!(parse(&parser, &watched), parse(&parser, &given(sentence)));
        }
    }
}

#[test]
fn forced_moves_are_made_and_illegal_ones_refused() {
    for parser in parsers(|decoder| decoder.abilities.forced_transitions && decoder.abilities.oracle) {
        let sentence = SAMPLES.corpus.get(0).unwrap();
        let gold = Tree::from_heads(&[2, 3, 4, 5, 6, 7, 8, 0]);
        let (_, steps) = parser
            .trace(&given(sentence).with(DependencyConstraints {
                guide: Some(OracleGuide { gold: &gold, leads: true }),
                ..Default::default()
            }))
            .unwrap();
        let moves: Vec<Transition> =
            steps.iter().filter_map(Step::transition).map(|transition| transition.taken).collect();
        assert_eq!(
            heads(tree_of(
                &parse(
                    &parser,
                    &given(sentence).with(DependencyConstraints { transitions: &moves, ..Default::default() })
                )
                .unwrap()
            )),
            heads(&gold)
        );
        let illegal = parse(
            &parser,
            &given(sentence).with(DependencyConstraints { transitions: &[Transition::Reduce], ..Default::default() }),
        );
        assert!(matches!(illegal, Err(ParseError::Impossible(_))));
    }
}

#[test]
fn fixed_heads_and_tags_are_kept_or_refused() {
    for parser in parsers(|_| true) {
        let sentence = SAMPLES.corpus.get(0).unwrap();
        let fixed = parse(
            &parser,
            &given(sentence)
                .with(DependencyConstraints { fixed_heads: &[Link { head: 3, dependent: 6 }], ..Default::default() }),
        );
        match fixed {
            Ok(parse) => assert!(parser.decoder().abilities.fixed_heads && tree_of(&parse).head(6) == Some(3)),
            Err(error) => {
                assert!(!parser.decoder().abilities.fixed_heads && matches!(error, ParseError::Unsupported { .. }))
            }
        }
        let cycle = [Link { head: 1, dependent: 2 }, Link { head: 2, dependent: 1 }];
        assert!(
            parse(&parser, &given(sentence).with(DependencyConstraints { fixed_heads: &cycle, ..Default::default() }))
                .is_err()
        );
        for tags in [TagSource::Given, TagSource::Predicted] {
            let retagged = parse(&parser, &Request { fixed_tags: &[(3, "VERB")], ..Request::new(sentence, tags) });
            assert_eq!(retagged.unwrap().tags.unwrap()[2].upos, "VERB");
        }
    }
}

#[test]
fn any_arcs_of_a_tree_within_reach_can_be_fixed() {
    let (salad, mut random) = (word_salad(), fastrand::Rng::with_seed(5));
    for parser in parsers(|decoder| decoder.abilities.fixed_heads) {
        let Decoder { name, .. } = *parser.decoder();
        let projective = parser.decoder().is_projective();
        for sentence in salad.corpus.sentences().take(14).flat_map(|sentence| [sentence; 4]) {
            let (tree, share) = (learnable_tree(&random_tree(sentence.len(), &mut random), projective), random.f32());
            let kept = tree.arcs().filter(|_| random.f32() < share);
            let fixed: Vec<Link> = kept.map(|(head, dependent)| Link { head, dependent }).collect();
            let (parse, steps) = parser
                .trace(&given(sentence).with(DependencyConstraints { fixed_heads: &fixed, ..Default::default() }))
                .expect(name);
            let found = tree_of(&parse);
            assert!(found.is_single_rooted() && fixed.iter().all(|arc| found.head(arc.dependent) == Some(arc.head)));
            assert_eq!(&replay(sentence.len(), &steps), found, "{name}");
        }
    }
}

#[test]
fn fixing_a_head_that_a_greedy_parser_chose_changes_nothing() {
    for parser in parsers(|decoder| decoder.abilities.fixed_heads && decoder.abilities.oracle) {
        for sentence in some_samples().take(8) {
            let (free, steps) = parser.trace(&given(sentence)).unwrap();
            let built = steps.iter().filter_map(|step| step.transition()?.arc);
            for arc in built.filter(|arc| tree_of(&free).head(arc.dependent) == Some(arc.head)) {
                let fixed = parse(
                    &parser,
                    &given(sentence).with(DependencyConstraints { fixed_heads: &[arc], ..Default::default() }),
                )
                .unwrap();
                assert_eq!(fixed, free, "{} with {arc:?}", parser.decoder().name);
            }
        }
    }
}

#[test]
fn the_features_of_a_tag_and_a_label_sum_to_each_score_and_the_best_is_the_one_chosen() {
    let parser = Parser::load(&WEAK_MODEL, decoder_named("arc-eager").unwrap()).unwrap();
    for sentence in some_samples().take(6) {
        let request = Request::new(sentence, TagSource::Predicted);
        let (parse, explainer) = (parse(&parser, &request).unwrap(), Explainer::new(&WEAK_MODEL, request).unwrap());
        for word in sentence.words() {
            let (tree, tag) = (tree_of(&parse), parse.tags.as_ref().unwrap()[word - 1].upos.as_str());
            for (decision, chosen) in [(explainer.tags(word), tag), (explainer.labels(tree, word), tree.label(word))] {
                let decision = decision.unwrap();
                assert_eq!(decision.candidates[0].0, chosen);
                for (index, (name, score)) in decision.candidates.iter().enumerate() {
                    let sum: f32 = decision.reasons.iter().map(|reason| reason.weights[index]).sum();
                    assert!((sum - score).abs() < 0.01, "{name}: {sum} against {score}");
                }
            }
        }
    }
}

#[test]
fn runners_up_are_distinct_trees_in_order_of_score() {
    for parser in parsers(|decoder| decoder.abilities.k_best) {
        let parse = parse(&parser, &Request { k: 8, ..given(SAMPLES.corpus.get(0).unwrap()) }).unwrap();
        let trees: HashSet<&Tree> = parse
            .next_best
            .iter()
            .map(|alternative| alternative.0.dependencies().unwrap())
            .chain([tree_of(&parse)])
            .collect();
        assert!(
            (2..=8).contains(&trees.len())
                && trees.len() == parse.next_best.len() + 1
                && trees.iter().all(|tree| tree.is_single_rooted())
        );
        assert!(parse.next_best.is_sorted_by_key(|alternative| alternative.1) && parse.next_best[0].1 >= 0.0);
    }
}

#[test]
fn rank_one_is_the_tree_given_without_k_best() {
    let salad = word_salad();
    for parser in parsers(|decoder| decoder.abilities.k_best) {
        for sentence in salad.corpus.sentences().chain(some_samples()) {
            let ranked = parse(&parser, &Request { k: 50, ..given(sentence) }).unwrap();
            let alone = parse(&parser, &given(sentence)).unwrap();
            assert_eq!(ranked.analysis, alone.analysis, "{} on {sentence:?}", parser.decoder().name);
        }
    }
}

#[test]
fn an_oracles_tree_has_the_labels_and_roots_of_gold() {
    let gold =
        "1\tGoats\t_\t_\t_\t_\t2\tSBJ\t_\t_\n2\tclimb\t_\t_\t_\t_\t0\tPRED\t_\t_\n3\t.\t_\t_\t_\t_\t0\tAuxK\t_\t_\n";
    let treebank = Treebank::from_text("gold", gold);
    let sentence = treebank.corpus.get(0).unwrap();
    let gold = sentence.tree();
    for parser in parsers(|decoder| decoder.abilities.oracle) {
        let request = given(sentence).with(DependencyConstraints {
            guide: Some(OracleGuide { gold: &gold, leads: true }),
            ..Default::default()
        });
        let (parse, steps) = parser.trace(&request).unwrap();
        assert_eq!(tree_of(&parse), &gold, "{}", parser.decoder().name);
        assert_eq!(replay(sentence.len(), &steps), gold);
    }
}

#[test]
fn merging_states_finds_sequences_as_good_as_a_far_wider_beam() {
    let best_score = |name: &str, width: usize, sentence: Sentence<'_>| {
        let settings = Settings { beam: Some(width), ..Settings::default() };
        let (_, steps) = Parser::load_with(&WEAK_MODEL, decoder_named(name).unwrap(), &settings)
            .unwrap()
            .trace(&given(sentence))
            .unwrap();
        let beams: Vec<_> = steps
            .into_iter()
            .filter_map(|step| if let Step::Beam { hypotheses } = step { Some(hypotheses) } else { None })
            .collect();
        (beams.last().unwrap()[0].score, beams.iter().flatten().map(|hypothesis| hypothesis.merged).sum::<usize>())
    };
    // Five words have 224 derivations, so both searches are exact.
    let (salad, mut merges) = (word_salad(), 0);
    for sentence in salad.corpus.sentences().chain(SAMPLES.corpus.sentences()).filter(|sentence| sentence.len() <= 5) {
        let ((plain, _), (merged, count)) =
            (best_score("beam", 256, sentence), best_score("beam-merge", 256, sentence));
        assert!((plain - merged).abs() < 0.01, "{plain} against {merged}");
        merges += count;
    }
    assert!(merges > 0);
}

#[test]
fn a_vote_follows_the_weights_and_breaks_cycles() {
    let input = Treebank::from_text(
        "three",
        &(1..=3).map(|id| format!("{id}\tla\t_\t_\t_\t_\t_\t_\t_\t_\n")).collect::<String>(),
    );
    let trees = [[2, 0, 2], [0, 1, 2], [3, 1, 0], [2, 3, 0]]
        .map(|heads| heads.map(|head| (Some(head), "x")).into_iter().collect::<Tree>());
    let voter_trees: Vec<VoterTree<'_>> = trees
        .iter()
        .zip([90.0, 80.0, 70.0, 60.0])
        .map(|(tree, uas)| VoterTree { voter: "", weight: Some(uas), tree })
        .collect();
    // Word 1 takes 2 (150) and word 2 would take 1 (150). Left to right, 2 falls back on the root.
    for (name, expected) in [("vote", [2, 0, 2]), ("vote-mst", [2, 0, 2])] {
        let settings = Settings { voters: Some(Vec::new()), ..Settings::default() };
        let parser = Parser::load_with(&WEAK_MODEL, decoder_named(name).unwrap(), &settings).unwrap();
        let (parse, steps) = parser
            .trace(
                &given(input.corpus.get(0).unwrap())
                    .with(DependencyConstraints { voter_trees: &voter_trees, ..Default::default() }),
            )
            .unwrap();
        assert_eq!(heads(tree_of(&parse)), heads(&Tree::from_heads(&expected)));
        assert!(
            steps.iter().any(|step| matches!(
                step,
                Step::Vote(VoteStep::Reject { .. }) | Step::SpanningTree(SpanningTreeStep::Contract { .. })
            )) && tree_of(&parse).label(1) == "x"
        );
    }
}

#[test]
fn cancelled_and_overlong_requests_get_no_answer() {
    for parser in parsers(|_| true) {
        let cancelled = Request { cancel: Some(&AtomicBool::new(true)), ..given(SAMPLES.corpus.get(0).unwrap()) };
        assert_eq!(parse(&parser, &cancelled), Err(ParseError::Cancelled));
        let rows = (1..=parser.kind().max_words() + 1).map(|id| format!("{id}\tla\t_\t_\t_\t_\t_\t_\t_\t_\n"));
        let long = Treebank::from_text("long", &rows.collect::<String>());
        assert!(matches!(parse(&parser, &given(long.corpus.get(0).unwrap())), Err(ParseError::TooLong { .. })));
    }
}

fn assert_blind_to(columns: &[usize], tags: TagSource) {
    let blanked = Treebank::from_text("blanked", &samples_with(columns, "_"));
    for parser in parsers(|_| true) {
        for sentence in some_samples() {
            let other = blanked.corpus.get(sentence.index()).unwrap();
            assert_eq!(parse(&parser, &Request::new(sentence, tags)), parse(&parser, &Request::new(other, tags)));
        }
    }
}

#[test]
fn output_with_predicted_tags_depends_on_the_forms_alone() {
    assert_blind_to(&[2, 3, 4, 5, 6, 7, 8, 9], TagSource::Predicted);
}

#[test]
fn output_with_given_tags_does_not_depend_on_the_given_tree() {
    assert_blind_to(&[6, 7, 8], TagSource::Given);
}
