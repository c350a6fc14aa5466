//! Dependency trees and phrase trees.

use crate::class::{Class, SENTENCES, conllu, first_error, outcomes, score, treebank};

const WRONG_SECOND: &str = "The/3/det goats/3/nsubj climb/0/root walls/3/obj";

const TAGGED: &str = "(ROOT (S (NP-SBJ (NNS Owls)) (VP (VBP hunt)) (. .)))
(ROOT (S (NP (DT The) (NNS goats)) (VP (VBP climb) (NP (NNS walls))) (. .)))
";
const UNTAGGED: [&str; 2] = ["[S [NP Owls] [VP hunt]]", "[S [NP The goats] [VP climb [NP walls]]]"];

const READINGS: [&str; 2] =
    ["[S [NP We] [VP saw [NP owls] [PP with [NP lamps]]]]", "[S [NP We] [VP saw [NP [NP owls] [PP with [NP lamps]]]]]"];

#[test]
fn dependency_trees_are_paired_whatever_their_order_case_and_numbers() {
    let class = Class::with_key(&treebank("", &SENTENCES));
    let [first, second, third] = SENTENCES;
    for text in [
        treebank("", &[third, first, second]),
        treebank("", &[&second.to_uppercase(), &first.to_lowercase(), "Mice/2/nsubj eat/0/root seeds/2/obj"]),
        treebank("", &[first, &second.replace("goats", "gaots"), third]),
        format!("nsubj(hunt-2, Owls-1)\nroot(ROOT-0, hunt-2)\n\n{}", relations(&[second, third])),
    ] {
        assert_eq!(score(&class.mark(&text, "--labels")), 100, "{text}");
    }
    let other_sentence = treebank("", &["Bats/2/nsubj hunt/0/root", second, third]);
    let row = class.mark(&other_sentence, "");
    assert_eq!((score(&row), outcomes(&row).as_str()), (80, "missing right right"));
}

fn relations(sentences: &[&str]) -> String {
    Class::with_key(&treebank("", sentences)).run("convert key --to relations").1
}

#[test]
fn a_wrong_head_is_named() {
    let class = Class::with_key(&treebank("s", &SENTENCES));
    let row = class.mark(&treebank("s", &[SENTENCES[0], WRONG_SECOND, SENTENCES[2]]), "");
    assert_eq!(score(&row), 90);
    assert_eq!(first_error(&row), "sentence s2: “The” should depend on “goats”, not on “climb”");
    let row = class.mark(&conllu("s2", "goats/2/nsubj climb/0/root walls/2/obj"), "");
    assert_eq!((score(&row), row["sentences"][1]["reason"].as_str()), (30, Some("“The” is left out")));
}

#[test]
fn repeated_and_extra_trees_never_raise_a_score() {
    let class = Class::with_key(&treebank("s", &SENTENCES));
    assert_eq!(class.score(&treebank("", &[SENTENCES[1]; 3])), 40);
    assert_eq!(class.score(&treebank("", &[WRONG_SECOND, SENTENCES[1], "Bats/2/nsubj fly/0/root"])), 30);
    assert_eq!(class.score(&(conllu("", WRONG_SECOND) + &conllu("s2", SENTENCES[1]))), 30);

    let class = Class::with_key(&READINGS.join("\n"));
    assert_eq!(class.score(&[READINGS[1], READINGS[0]].join("\n")), 100);
    assert_eq!(class.score(&[READINGS[1]; 2].join("\n")), class.score(READINGS[1]));
    assert_eq!(outcomes(&class.mark(READINGS[1], "")), "missing right");

    // A whole submission may give an ambiguous sentence the same tree in both of its places.
    let class = Class::with_key(&[READINGS[0], UNTAGGED[0], READINGS[1]].join("\n"));
    assert_eq!(
        outcomes(&class.mark(&[READINGS[0], UNTAGGED[0], READINGS[0]].join("\n"), "")),
        "right right wrong-tree"
    );
}

#[test]
fn a_broken_tree_loses_only_its_sentence() {
    let class = Class::with_key(&treebank("s", &SENTENCES));
    let row = class.mark(&treebank("s", &[SENTENCES[0], "The/x/det goats/0/root", SENTENCES[2]]), "");
    assert_eq!((score(&row), outcomes(&row).as_str()), (60, "right unreadable right"));

    let class = Class::with_key(TAGGED);
    for broken in ["[S [NP Owls] [VP hunt]", "[S [NP Owls]] [VP hunt]]", "(S (NP Owls) (VP hunt)"] {
        let row = class.mark(&format!("{broken}\n{}\n", UNTAGGED[1]), "");
        assert_eq!((score(&row), outcomes(&row).as_str()), (57, "unreadable right"), "{broken}");
        assert!(first_error(&row).starts_with("sentence 1: line 1: "), "{}", first_error(&row));
    }
}

#[test]
fn either_side_may_leave_out_tags_and_punctuation() {
    let untagged = UNTAGGED.join("\n");
    let submissions = [
        TAGGED.to_owned(),
        untagged.clone(),
        untagged.to_lowercase(),
        TAGGED.to_lowercase(),
        untagged.replace('[', "[.").replace(']', " ]"),
        format!("Ada's trees\n\n2. {}\n1. [S [NP [N Owls]] [VP [V hunt.]]]\n", UNTAGGED[1]),
    ];
    for key in [TAGGED, &untagged] {
        let class = Class::with_key(key);
        for submission in &submissions {
            assert_eq!(class.score(submission), 100, "{key}\n{submission}");
        }
    }
}

#[test]
fn a_wrong_bracket_is_named() {
    let class = Class::with_key(UNTAGGED[1]);
    for (tree, expected_score, reason) in [
        ("[S [NP The goats] [VP climb [PP walls]]]", 75, "“walls” should be NP, not PP"),
        ("[S [NP The goats] [VP climb walls]]", 86, "the NP “walls” is missing"),
        ("[S [NP The [NP goats]] [VP climb [NP walls]]]", 89, "the key has no NP “goats”"),
        ("[S [VP [NP The goats] climb] [NP walls]]", 75, "the VP “The goats climb” crosses a phrase of the key"),
    ] {
        let row = class.mark(tree, "");
        assert_eq!((score(&row), row["reason"].as_str()), (expected_score, Some(reason)));
    }
}

#[test]
fn a_tree_without_an_id_is_paired_despite_a_typing_mistake() {
    let class = Class::with_key(TAGGED);
    let with_second = |tree: &str| class.mark(&format!("{tree}\n{}\n", UNTAGGED[0]), "");
    assert_eq!(score(&with_second(&UNTAGGED[1].replace("goats", "gaots"))), 100);
    assert_eq!(outcomes(&with_second("[S [NP The gaots] [VP climb walls]]")), "right wrong-tree");
    assert_eq!(outcomes(&with_second("[S [NP The goats] [VP climb [NP steep walls]]]")), "right right");
    assert!(first_error(&with_second("[S [NP The goats] [VP climb]]")).starts_with("sentence 2: “walls” is left out"));
    assert_eq!(outcomes(&with_second(&UNTAGGED[1].replace("goats", "lizards"))), "right missing");

    let class = Class::with_key(&treebank("s", &SENTENCES[1..2]));
    assert_eq!(class.score(&conllu("", &SENTENCES[1].replace("walls", "wals"))), 100);

    let class = Class::with_key(&READINGS.join("\n"));
    assert_eq!(outcomes(&class.mark(&READINGS[1].replace("lamps", "lmaps"), "")), "missing right");
}

#[test]
fn a_label_may_be_written_as_a_subscript() {
    let class = Class::with_key(UNTAGGED[0]);
    assert_eq!(class.score("[_S [_NP Owls] [_{VP} hunt]]"), 100);
}
