//! Exact searches and sums against every possible tree.

use std::sync::atomic::AtomicBool;

use super::chu_liu_edmonds::ChuLiuEdmonds;
use super::eisner::Eisner;
use super::eisner_2::SecondOrderEisner;
use super::hill_climb::HillClimb;
use super::{TreeSearch, marginals, sibling_triples};
use crate::parsers::api::testing::every_tree;
use crate::parsers::api::{Link, ParseError, ScoreMatrix, Step, Untraced, replay};
use crate::parsers::registry::DECODERS;
use crate::syntax::projectivity::is_projective;
use crate::syntax::{ROOT, Tree};

/// Whole numbers from a small range, so that sums are exact and ties are common.
struct Scores {
    arcs: ScoreMatrix,
    siblings: Vec<f32>,
}

impl Scores {
    fn sibling(&self, head: usize, inner: usize, outer: usize) -> f32 {
        self.siblings[head * 64 + inner * 8 + outer]
    }

    fn total(&self, tree: &Tree) -> f32 {
        self.arcs.total(tree)
            + sibling_triples(tree)
                .into_iter()
                .map(|(head, inner, outer)| self.sibling(head, inner, outer))
                .sum::<f32>()
    }

    fn search<S: TreeSearch>(&self, search: &mut S) -> Tree {
        let mut steps = Vec::<Step>::new();
        let found =
            search.best_tree(&self.arcs, &mut |head, inner, outer| self.sibling(head, inner, outer), &mut steps);
        assert!(found.is_single_rooted());
        assert_eq!(replay(self.arcs.words(), &steps), found);
        found
    }
}

/// Calls `check` with random scores and every allowed tree, for sentences of up to six words.
fn for_random_scores(second_order: bool, allowed: fn(&Tree) -> bool, mut check: impl FnMut(&Scores, &[Tree])) {
    let mut random = fastrand::Rng::with_seed(5);
    for words in 1..=6 {
        let trees: Vec<Tree> = every_tree(words).into_iter().filter(allowed).collect();
        for _ in 0..60 {
            let mut arcs = ScoreMatrix::new(words);
            let spread = random.i8(1..30);
            let mut draw = || f32::from(random.i8(-spread..=spread));
            (0..=words).flat_map(|head| (1..=words).map(move |word| (head, word))).for_each(|arc| arcs[arc] = draw());
            check(&Scores { arcs, siblings: (0..512).map(|_| draw() * f32::from(second_order)).collect() }, &trees);
        }
    }
}

fn check_exact<S: TreeSearch>(second_order: bool, allowed: fn(&Tree) -> bool) {
    let mut search = S::default();
    for_random_scores(second_order, allowed, |scores, trees| {
        let found = scores.search(&mut search);
        assert!(allowed(&found));
        assert_eq!(scores.total(&found), trees.iter().map(|tree| scores.total(tree)).fold(f32::MIN, f32::max));
    });
}

#[test]
fn eisner_finds_the_best_projective_tree() {
    check_exact::<Eisner>(false, is_projective);
}

#[test]
fn second_order_eisner_finds_the_best_projective_tree() {
    check_exact::<SecondOrderEisner>(true, is_projective);
}

#[test]
fn chu_liu_edmonds_finds_the_best_tree() {
    check_exact::<ChuLiuEdmonds>(false, |_| true);
}

#[test]
fn hill_climbing_ends_at_a_local_maximum_no_lower_than_its_start() {
    let mut crossing = 0;
    for_random_scores(
        true,
        |_| true,
        |scores, trees| {
            let found = scores.search(&mut HillClimb::default());
            let is_neighbour = |tree: &&Tree| tree.arcs().zip(found.arcs()).filter(|(a, b)| a != b).count() == 1;
            assert!(trees.iter().filter(is_neighbour).all(|tree| scores.total(tree) <= scores.total(&found)));
            assert!(scores.total(&found) >= scores.total(&scores.search(&mut SecondOrderEisner::default())));
            crossing += usize::from(!is_projective(&found));
        },
    );
    assert!(crossing > 0);
}

/// The `fixed` arc is required in every sentence that has its words.
fn check_k_best<S: TreeSearch>(allowed: fn(&Tree) -> bool, fixed: Option<Link>) {
    let mut search = S::default();
    for_random_scores(false, allowed, |scores, trees| {
        let arcs = &mut scores.arcs.clone();
        if let Some(arc) = fixed
            && arc.head.max(arc.dependent) <= arcs.words()
        {
            arcs.require(arc);
        }
        search.best_tree(arcs, &mut super::no_sibling_scores, &mut Untraced);
        let listed = search.best_trees(arcs, 40, None);
        assert!(listed.iter().all(Tree::is_single_rooted));
        let mut totals = trees.iter().map(|tree| arcs.total(tree)).collect::<Vec<f32>>();
        totals.retain(|&total| total > ScoreMatrix::FORBIDDEN / 2.0);
        totals.sort_by(|a, b| b.total_cmp(a));
        totals.truncate(40);
        assert_eq!(listed.iter().map(|tree| arcs.total(tree)).collect::<Vec<f32>>(), totals);
        assert_eq!(listed.iter().collect::<std::collections::HashSet<&Tree>>().len(), listed.len());
    });
}

#[test]
fn the_k_best_are_the_top_of_the_sorted_list() {
    check_k_best::<Eisner>(is_projective, None);
    for fixed in [None, Some(Link { head: ROOT, dependent: 2 }), Some(Link { head: 3, dependent: 1 })] {
        check_k_best::<ChuLiuEdmonds>(|_| true, fixed);
    }
}

fn check_marginals(marginals: fn(&ScoreMatrix, f32) -> ScoreMatrix, allowed: fn(&Tree) -> bool) {
    for_random_scores(false, allowed, |Scores { arcs, .. }, trees| {
        let weights: Vec<f64> = trees.iter().map(|tree| f64::from(arcs.total(tree) / 5.0).exp()).collect();
        let found = marginals(arcs, 5.0);
        let total = weights.iter().sum::<f64>();
        for (head, word) in (ROOT..=arcs.words()).flat_map(|head| (1..=arcs.words()).map(move |word| (head, word))) {
            let with_arc: f64 =
                trees.iter().zip(&weights).filter(|(tree, _)| tree.head(word) == Some(head)).map(|pair| pair.1).sum();
            assert!((f64::from(found[(head, word)]) - with_arc / total).abs() < 1e-4);
        }
    });
}

#[test]
fn marginals_are_sums_over_every_tree() {
    check_marginals(marginals::of_projective_trees, is_projective);
    check_marginals(marginals::of_all_trees, |_| true);
}

#[test]
fn every_search_stops_when_it_is_cancelled() {
    let searches: Vec<_> = DECODERS.iter().filter_map(|decoder| decoder.score_search()).collect();
    assert_eq!(searches.len(), 4);
    for search in searches {
        assert_eq!(search(&ScoreMatrix::new(5), Some(&AtomicBool::new(true)), None), Err(ParseError::Cancelled));
    }
}
