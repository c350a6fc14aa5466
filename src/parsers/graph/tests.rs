//! Exact searches against every possible tree.

use super::chu_liu_edmonds::ChuLiuEdmonds;
use super::eisner::Eisner;
use super::{ScoreMatrix, TreeSearch};
use crate::parsers::testing::every_tree;
use crate::parsers::{Step, replay};
use crate::syntax::Tree;
use crate::syntax::projectivity::is_projective;

/// Whole numbers from a small range, so that sums are exact and ties are common.
fn random_scores(words: usize, random: &mut fastrand::Rng) -> ScoreMatrix {
    let (mut scores, spread) = (ScoreMatrix::new(words), random.i8(1..30));
    for arc in (0..=words).flat_map(|head| (1..=words).map(move |dependent| (head, dependent))) {
        scores[arc] = random.i8(-spread..=spread).into();
    }
    scores
}

fn check_against_brute_force<S: TreeSearch>(allowed: fn(&Tree) -> bool) {
    let (mut search, mut random) = (S::default(), fastrand::Rng::with_seed(5));
    for words in 1..=6 {
        let trees: Vec<Tree> = every_tree(words).into_iter().filter(allowed).collect();
        for _ in 0..200 {
            let (scores, mut steps) = (random_scores(words, &mut random), Vec::<Step>::new());
            let found = search.best_tree(&scores, &mut steps);
            assert!(found.is_single_rooted() && allowed(&found), "{found:?} from {scores:?}");
            assert_eq!(scores.total(&found), trees.iter().map(|tree| scores.total(tree)).fold(f32::MIN, f32::max));
            assert_eq!(replay(words, &steps), found);
        }
    }
}

#[test]
fn eisner_finds_the_best_projective_tree() {
    check_against_brute_force::<Eisner>(is_projective);
}

#[test]
fn chu_liu_edmonds_finds_the_best_tree() {
    check_against_brute_force::<ChuLiuEdmonds>(|_| true);
}
