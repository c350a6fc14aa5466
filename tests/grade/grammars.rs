//! Grammars, tested on a list of sentences.

use crate::class::{Class, conllu, first_error, outcomes, score};

const SENTENCES: &str = "# Agreement\n1. Owls hunt.\n2. an owl hunts\n3. *owls hunts\n4. * an owl hunt\n";

#[test]
fn what_is_over_and_undergenerated_is_reported() {
    let class = Class::with_key(SENTENCES);
    assert_eq!(class.score("S -> 'owls' 'hunt' | 'an' 'owl' 'hunts'"), 100);

    let row = class.mark("S -> N V\nN -> 'owls'\nV -> 'hunt' | 'hunts'\n", "");
    assert_eq!((score(&row), outcomes(&row).as_str()), (50, "right undergenerated overgenerated right"));
    assert_eq!(first_error(&row), "sentence 2: rejects “an owl hunts”: word 1, “an”, is not in the grammar");
    assert_eq!(row["sentences"][2]["reason"], "accepts *“owls hunts” as (S (N owls) (V hunts))");
    assert_eq!(row["overgenerated"], serde_json::json!(["*owls hunts"]));
    assert_eq!(row["undergenerated"], serde_json::json!(["an owl hunts"]));
}

#[test]
fn a_broken_or_empty_grammar_gets_no_points_for_rejecting() {
    let class = Class::with_key(SENTENCES);
    let row = class.mark("S -> N V\nN -> 'owls\n", "");
    assert!(score(&row) == 0 && first_error(&row).starts_with("the file: line 2: "), "{row}");
    assert_eq!(class.score("# To do\n"), 0);
    assert_eq!(class.score(&conllu("", "Owls/2/nsubj hunt/0/root")), 0);
    assert_eq!(class.score("1 S owls hunt\n1\tS\tan owl hunts\n"), 100);
    assert!(first_error(&class.mark("[S [NP Owls] [VP hunt]]", "")).contains("it holds phrase trees"));
}

#[test]
fn a_formal_language_can_have_the_empty_sentence() {
    let class = Class::with_key("ε\na b\na a b b\n*a\n*b\n*b a\n");
    assert_eq!(class.score("S -> 'a' S 'b' |"), 100);
    assert_eq!(outcomes(&class.mark("S -> 'a' S 'b' | 'a' 'b'", "")), "undergenerated right right right right right");
}

#[test]
fn cycles_are_parsed_and_a_grammar_that_is_too_large_is_given_up() {
    let class = Class::with_key(&format!("*a\n{}", format!("{}\n", ["a"; 60].join(" ")).repeat(5)));
    assert_eq!(class.score("S -> S | S S | S S S | 'a' |"), 83);

    let rules = (0..30)
        .flat_map(|parent| (0..900).map(move |pair| format!("X{parent} -> X{} X{} | 'a'\n", pair / 30, pair % 30)));
    let row = class.mark(&rules.collect::<String>(), "");
    assert_eq!(outcomes(&row), "overgenerated too-slow too-slow too-slow too-slow too-slow");
    assert!(row["sentences"][5]["reason"].as_str().unwrap().starts_with("not tried"));
}

#[test]
fn a_grammar_may_have_a_heading_and_any_quotes_and_arrows() {
    let class = Class::with_key(SENTENCES);
    assert_eq!(class.score("Ada Byron\nHomework 2: agreement\n\nS → owls hunt | an owl hunts\n"), 100);
    for arrow in ["->", "-->", "=>", "⟶"] {
        assert_eq!(class.score(&format!("Ada\nS {arrow} ‘owls’ ‘hunt’ | “an” “owl” “hunts”\n")), 100, "{arrow}");
    }
    assert!(first_error(&class.mark("Ada Byron\n\nS -> 'owls", "")).starts_with("the file: line 3: "));
}
