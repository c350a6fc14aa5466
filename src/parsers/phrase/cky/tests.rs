use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Recording;
use super::inside::inside_scores;
use super::{Chart, Cky, Grammar, Kind, Nonterminal, Posteriors, Pruning, Rule, best_trees, spans};
use crate::model::Section;
use crate::parsers::api::steps::cky::{FillOrder, Search, format_log_probability};
use crate::parsers::api::training::{GrammarOptions, Horizontal, Splits};
use crate::parsers::api::{CkyStep, Leaf, ParseError, Step, Untraced};
use crate::parsers::frontend::examples::phrase_examples;
use crate::parsers::phrase::pcfg::{Counts, LexicalRule, LexicalRules, Pcfg, Symbol};
use crate::parsers::phrase::{RankedTrees, replay};
use crate::syntax::{Corpus, PhraseTree};

const TREES: [&str; 4] = [
    "(S (NP (N owls)) (VP (V watch) (NP (NP (N mice)) (PP (P in) (NP (N barns))))))",
    "(S (NP (N owls)) (VP (V catch) (NP (N mice)) (PP (P at) (NP (N dusk)))))",
    "(S (NP (D the) (A old) (A grey) (N watch)) (VP (V stopped)))",
    "(S (NP-SBJ (-NONE- *)) (VP (V watch) (NP (N owls))))",
];

fn counts(options: GrammarOptions) -> Counts {
    let mut corpus = Corpus::default();
    for text in TREES {
        corpus.push_phrases(&PhraseTree::read(text).unwrap().0, 1);
    }
    Counts::of(phrase_examples(&corpus.sentences().collect::<Vec<_>>(), None), options)
}

fn trained(options: GrammarOptions) -> Cky {
    Cky::new(Pcfg::new(Arc::new(counts(options))), false)
}

/// Words as `form/TAG`, with `?` after a tag that is predicted.
fn leaves(text: &str) -> Vec<Leaf> {
    let leaf = |(form, tag): (&str, &str)| Leaf {
        form: form.into(),
        tag: tag.trim_end_matches('?').into(),
        is_given: !tag.ends_with('?'),
    };
    text.split_whitespace().map(|word| leaf(word.split_once('/').unwrap())).collect()
}

fn best(cky: &Cky, text: &str, k: usize) -> RankedTrees {
    cky.trees(&leaves(text), k, None, &mut Posteriors::default(), &mut Untraced).unwrap()
}

fn grammar(symbols: Symbol, rules: Vec<Rule>) -> Grammar {
    let symbol = |nth: Symbol| Nonterminal { name: "".into(), label: nth.to_string().into(), kind: Kind::Phrase };
    Grammar::new((0..symbols).map(symbol).collect(), 0, rules)
}

fn k_best(chart: &Chart<'_>, k: usize) -> RankedTrees {
    best_trees(chart, &[], k, Recording::of_treebank_grammar(Search::Exact, FillOrder::Width), None, &mut Untraced)
        .unwrap()
}

/// The log probability of the sentence, summed over all the trees in the chart.
fn inside_score(chart: &Chart<'_>) -> Option<f64> {
    Some(inside_scores(chart)[chart.index_of(chart.goal()?)?])
}

/// A grammar of four symbols. Unary rules lead only to later symbols, so that a sentence has finitely many trees.
fn random_grammar(random: &mut fastrand::Rng) -> Grammar {
    let mut rules = Vec::new();
    for parent in 0..4 {
        for left in 0..4 {
            for right in 0..4 {
                if random.f64() < 0.12 {
                    rules.push(Rule { parent, left, right: Some(right), score: -3.0 * random.f64() });
                }
            }
            if left > parent && random.f64() < 0.4 {
                rules.push(Rule { parent, left, right: None, score: -3.0 * random.f64() });
            }
        }
    }
    grammar(4, rules)
}

fn random_word(random: &mut fastrand::Rng) -> LexicalRules {
    vec![
        LexicalRule { symbol: random.u32(1..3), score: -random.f64() },
        LexicalRule { symbol: 3, score: -random.f64() },
    ]
}

/// The score of every derivation, by trying every rule at every split point.
fn brute_force(grammar: &Grammar, symbol: Symbol, words: &[LexicalRules]) -> Vec<f64> {
    let mut scores = Vec::new();
    if let [word] = words {
        scores.extend(word.iter().filter(|rule| rule.symbol == symbol).map(|rule| rule.score));
    }
    for rule in grammar.rules().filter(|rule| rule.parent == symbol) {
        let Some(right) = rule.right else {
            scores.extend(brute_force(grammar, rule.left, words).iter().map(|child| rule.score + child));
            continue;
        };
        for split in 1..words.len() {
            let rights = brute_force(grammar, right, &words[split..]);
            for left in brute_force(grammar, rule.left, &words[..split]) {
                scores.extend(rights.iter().map(|right| rule.score + left + right));
            }
        }
    }
    scores
}

#[test]
fn best_k_best_and_inside_equal_brute_force() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut ambiguous = 0;
    for _ in 0..200 {
        let grammar = random_grammar(&mut random);
        let words: Vec<LexicalRules> = (0..random.usize(1..=4)).map(|_| random_word(&mut random)).collect();
        let mut expected = brute_force(&grammar, 0, &words);
        expected.sort_by(|a, b| b.total_cmp(a));
        let chart = Chart::exact(&grammar, &words, None).unwrap();
        let found = k_best(&chart, 30);
        assert_eq!(found.len(), expected.len().min(30));
        assert!(found.iter().zip(&expected).all(|(found, expected)| (found.1 - expected).abs() < 1e-9));
        let total: f64 = expected.iter().map(|score| score.exp()).sum();
        assert!((inside_score(&chart).map_or(0.0, f64::exp) - total).abs() <= 1e-9 * total);
        ambiguous += usize::from(expected.len() > 5);
    }
    assert!(ambiguous > 30, "{ambiguous}");
}

#[test]
fn a_unary_cycle_is_summed_and_ranked() {
    let rule = |parent, left| Rule { parent, left, right: None, score: 0.5_f64.ln() };
    let grammar = grammar(3, vec![rule(0, 1), rule(1, 0), rule(1, 2)]);
    let words = [vec![LexicalRule { symbol: 2, score: 0.0 }]];
    let chart = Chart::exact(&grammar, &words, None).unwrap();
    assert!((inside_score(&chart).unwrap().exp() - 1.0 / 3.0).abs() < 1e-9);
    let trees = k_best(&chart, 3);
    assert_eq!(
        trees.iter().map(|tree| format_log_probability(tree.1)).collect::<Vec<_>>(),
        ["0.25", "0.0625", "0.01563"]
    );
}

#[test]
fn rules_without_markovisation_keep_their_probabilities() {
    let cky = trained(GrammarOptions::PLAIN);
    let text = "owls/N watch/V mice/N in/P barns/N";
    let words: f64 = cky.pcfg().lexical_rules(&leaves(text)).iter().map(|word| word[0].score).sum();
    let trees = best(&cky, text, 9);
    let shared = 0.75 * (7.0_f64 / 9.0).powi(3);
    let expected = [
        ("(ROOT (S (NP (N)) (VP (V) (NP (N)) (PP (P) (NP (N))))))", shared / 4.0),
        ("(ROOT (S (NP (N)) (VP (V) (NP (NP (N)) (PP (P) (NP (N)))))))", shared / 2.0 / 9.0),
    ];
    assert_eq!(trees.len(), 2);
    for ((tree, score), (brackets, rules)) in trees.iter().zip(expected) {
        assert_eq!(tree.to_string(), brackets);
        assert!((score - words - rules.ln()).abs() < 1e-9);
    }
}

#[test]
fn markovised_rules_build_sequences_that_training_never_had() {
    let search = |horizontal| {
        let cky = trained(GrammarOptions { horizontal, ..GrammarOptions::PLAIN });
        let mut steps = Vec::new();
        let words = leaves("the/D big/A old/A grey/A owl/N slept/V");
        cky.trees(&words, 1, None, &mut Posteriors::default(), &mut steps).unwrap();
        steps.swap_remove(0)
    };
    assert!(matches!(
        search(Horizontal::Sisters(1)),
        Step::Cky(CkyStep::Start { search: Search::Exact, words: 6, .. })
    ));
    assert!(matches!(search(Horizontal::All), Step::Cky(CkyStep::Start { search: Search::Fallback, words: 6, .. })));
}

#[test]
fn posteriors_equal_sums_over_the_coarse_trees() {
    let mut cky = trained(GrammarOptions::PLAIN);
    let mut posteriors = Posteriors::default();
    let words = leaves("owls/N watch/V mice/N in/P barns/N at/P dusk/N");
    cky.pruning = Pruning::WIDE;
    cky.posteriors(&words, None, &mut posteriors).unwrap();
    let coarse_words = cky.coarse().project(&cky.pcfg().lexical_rules(&words));
    let chart = Chart::exact(&cky.coarse().grammar, &coarse_words, None).unwrap();
    let trees = k_best(&chart, 20);
    let total = inside_score(&chart).unwrap();
    let noun_phrase = cky.coarse().symbol("NP", Kind::Phrase).unwrap();
    for (start, end) in spans(words.len()) {
        let has_it = |tree: &PhraseTree| tree.phrases().any(|node| node.label == "NP" && node.span() == (start..end));
        let share: f64 = trees.iter().filter(|tree| has_it(&tree.0)).map(|tree| (tree.1 - total).exp()).sum();
        assert!((f64::from(posteriors.of(start, end, noun_phrase)) - share).abs() < 1e-3, "{start} {end}");
    }
    assert!((0.01..0.99).contains(&posteriors.of(2, 7, noun_phrase)));
}

#[test]
fn pruning_keeps_a_clear_winner() {
    let mut cky = trained(GrammarOptions::default());
    let text = "owls/N watch/V mice/N in/P barns/N";
    let exact = best(&cky, text, 1);
    cky.max_exact_words = 0;
    assert_eq!(best(&cky, text, 1), exact);
}

#[test]
fn given_tags_are_kept_and_predicted_tags_can_change() {
    let cky = trained(GrammarOptions::PLAIN);
    let tags = |text| best(&cky, text, 1)[0].0.root.words().map(|word| word.label.to_string()).collect::<Vec<_>>();
    assert_eq!(tags("owls/N? watch/N? mice/N?"), ["N", "V", "N"]);
    assert_eq!(tags("owls/N watch/N mice/N"), ["N", "N", "N"]);
    assert_eq!(tags("owls/NEW chase/NEW? voles/N"), ["NEW", "V", "N"]);
}

#[test]
fn any_words_get_a_tree_that_the_trace_rebuilds() {
    let cky = trained(GrammarOptions::default());
    let mut random = fastrand::Rng::with_seed(3);
    for length in (1..25).chain([90]) {
        let word = |_| random.choice(["owls/N ", "watch/V ", "in/P ", "the/D ", "é/X ", "zz/A? "]).unwrap();
        let words = leaves(&(0..length).map(word).collect::<String>());
        let mut steps = Vec::new();
        let trees = cky.trees(&words, 3, None, &mut Posteriors::default(), &mut steps).unwrap();
        assert_eq!((trees[0].0.root.words().count(), &replay(&steps)), (length, &trees[0].0.root.children));
    }
}

#[test]
fn a_cancelled_run_stops() {
    let cky = trained(GrammarOptions::default());
    let flag = AtomicBool::new(true);
    for words in [2, 200] {
        let result =
            cky.trees(&leaves(&"a/N ".repeat(words)), 1, Some(&flag), &mut Posteriors::default(), &mut Untraced);
        assert_eq!(result, Err(ParseError::Cancelled));
    }
}

#[test]
fn categories_carry_their_annotation() {
    let pcfg = Pcfg::new(Arc::new(counts(GrammarOptions { splits: "all".parse().unwrap(), ..Default::default() })));
    let names: Vec<String> = pcfg.categories().iter().map(ToString::to_string).collect();
    for name in ["NP^S-U-B", "NP^VP-R", "S^ROOT-U-G", "N^NP"] {
        assert!(names.iter().any(|own| own == name), "{name} in {names:?}");
    }
    assert_eq!("vp, in".parse::<Splits>().unwrap().to_string(), "in,vp");
    assert!("nouns".parse::<Splits>().is_err());
}

#[test]
fn a_changed_section_is_refused_or_harmless() {
    let bytes = postcard::to_stdvec(&counts(GrammarOptions::PLAIN)).unwrap();
    let mut refused = 0;
    for (place, byte) in (0..bytes.len()).flat_map(|place| [0, 1, 99].map(|byte| (place, byte))) {
        let mut changed = bytes.clone();
        changed[place] = byte;
        match postcard::from_bytes::<Counts>(&changed).ok().filter(Counts::is_valid) {
            Some(counts) => {
                assert_eq!(best(&Cky::new(Pcfg::new(Arc::new(counts)), false), "in/P owls/N", 1)[0].0.len(), 2)
            }
            None => refused += 1,
        }
    }
    assert!(refused > 0);
}

#[test]
fn probabilities_are_formatted_at_any_size() {
    let formatted =
        [1.0, 0.5, 0.001_234_4, 0.000_099_999, 3.14e-12].map(|value: f64| format_log_probability(value.ln()));
    assert_eq!(formatted, ["1", "0.5", "0.001234", "0.0001", "3.14e-12"]);
    assert_eq!(
        (format_log_probability(-5000.0), format_log_probability(f64::NEG_INFINITY)),
        ("3.37e-2172".to_owned(), "0".to_owned())
    );
}

#[test]
fn merged_symbols_keep_the_right_phrases_of_a_treebank_with_many_labels() {
    let tree_of =
        |nth: usize| format!("(S (A{nth} (D the) (X{nth} a) (N owl)) (VP (V sees) (B{nth} (Y{nth} b) (N mice))))");
    let mut corpus = Corpus::default();
    for nth in 0..100 {
        for _ in 0..1 + nth % 5 {
            corpus.push_phrases(&PhraseTree::read(&tree_of(nth)).unwrap().0, 1);
        }
    }
    let examples = phrase_examples(&corpus.sentences().collect::<Vec<_>>(), None);
    let mut cky = Cky::new(Pcfg::new(Arc::new(Counts::of(&examples, GrammarOptions::default()))), false);
    cky.max_exact_words = 0;
    let mut posteriors = Posteriors::default();
    for nth in [0, 4, 57, 99] {
        let text = format!("the/D a/X{nth} owl/N sees/V b/Y{nth} mice/N");
        assert_eq!(best(&cky, &text, 1)[0].0.bare(), PhraseTree::read(&tree_of(nth)).unwrap().0.bare());
        cky.posteriors(&leaves(&text), None, &mut posteriors).unwrap();
        let of = |label: &str, kind, start, end| posteriors.of(start, end, cky.coarse().symbol(label, kind).unwrap());
        assert!(
            of(&format!("A{nth}"), Kind::Phrase, 0, 3) > Pruning::TIGHT.threshold && of("VP", Kind::Phrase, 0, 3) < 0.1
        );
        assert!((0..6).zip(text.split(' ')).all(|(at, word)| {
            let tag = word.split_once('/').unwrap().1;
            (of(tag, Kind::Tag, at, at + 1) - 1.0).abs() < 0.01
        }));
    }
}

#[test]
fn a_phrase_with_the_label_of_the_start_symbol_gives_a_valid_grammar() {
    let tree = PhraseTree::read("(ROOT (S (N owls) (V say) (ROOT (S (N mice) (V run)))))").unwrap().0;
    let mut corpus = Corpus::default();
    corpus.push_phrases(&tree, 1);
    for options in [GrammarOptions::PLAIN, GrammarOptions::default()] {
        let counts = Counts::of(phrase_examples(&corpus.sentences().collect::<Vec<_>>(), None), options);
        assert!(counts.is_valid());
        let mut cky = Cky::new(Pcfg::new(Arc::new(counts)), false);
        cky.max_exact_words = 0;
        assert_eq!(best(&cky, "owls/N say/V mice/N run/V", 1)[0].0.bare(), tree.bare());
    }
}
