use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::AtomicBool;

use super::limits::CHART_LIMITS;
use super::notation::{self, Child, RuleSet};
use super::recogniser::verdict_if_grammatical;
use super::{Grammar, Verdict};
use crate::formats::{Contents, Treebank};
use crate::parsers::api::{ParseError, Request, Step, TagSource, Workspace};
use crate::parsers::parser::Parser;
use crate::parsers::phrase::chart_decoders::CKY;
use crate::parsers::phrase::earley::chart::{Chart, Options};
use crate::parsers::phrase::earley::derivations::Derivations;
use crate::parsers::phrase::earley::limits::{Budget, Limits};
use crate::parsers::registry::DECODERS;
use crate::parsers::segmenter::read_sentences;
use crate::syntax::Sentence;

const TOY: &str = include_str!("../../../../sample-corpora/toy.pcfg");

fn grammar(text: &str) -> Grammar {
    Grammar::read("g", text.as_bytes()).unwrap()
}

fn sentences(grammar: &Grammar, text: &str) -> Treebank {
    read_sentences(Contents::typed(text, None), &grammar.to_model("g").unwrap()).unwrap()
}

fn judge(rules: &str, text: &str) -> Verdict {
    let grammar = grammar(rules);
    grammar.recognise(sentences(&grammar, text).corpus.get(0).unwrap(), None).unwrap()
}

/// Runs each decoder. Returns its verdict, and its trees, each with its distance from the best score.
fn parses(rules: &str, text: &str, k: usize) -> Vec<(String, Vec<(String, f32)>)> {
    let grammar = grammar(rules);
    let model = grammar.to_model("g").unwrap();
    let treebank = sentences(&grammar, text);
    let sentence = treebank.corpus.get(0).unwrap();
    let run = |decoder| {
        let request = Request { k, ..Request::new(sentence, TagSource::Predicted) };
        let (parse, steps) = Parser::load(&model, decoder).unwrap().trace(&request).unwrap();
        let verdict =
            steps.into_iter().find_map(|step| if let Step::Verdict { text, .. } = step { Some(text) } else { None });
        let trees = [(parse.analysis, 0.0)].into_iter().chain(parse.next_best);
        let trees = trees.filter_map(|(analysis, behind)| {
            let tree = analysis.phrases().unwrap().clone().with_words(sentence.leaf_texts());
            Some((tree.root.children.first()?.to_string(), behind))
        });
        (verdict.unwrap(), trees.collect())
    };
    let runs: Vec<_> = DECODERS.iter().copied().filter(|decoder| decoder.is_in(&model)).map(run).collect();
    assert_eq!(runs.len(), 2);
    runs
}

#[test]
fn the_toy_grammar_gives_the_answers_of_nltk() {
    let answers = [
        ("she slept", "1 parse", "0.0015"),
        ("I saw the man with a telescope", "2 parses", "0.00000972"),
        ("I saw the man on the hill with a telescope", "5 parses", "3.9366e-8"),
    ];
    for (text, count, best) in answers {
        let probability = |text: &str| text.parse::<f64>().unwrap();
        assert_eq!(probability(&judge(TOY, text).probability(0.0).unwrap()), probability(best));
        for (verdict, _) in parses(TOY, text, 1) {
            assert_eq!(verdict, format!("Grammatical: {count}."));
        }
    }
}

#[test]
fn counts_outgrow_machine_words_and_cycles_make_them_infinite() {
    // The 69th Catalan number.
    let count = "grammatical: 337485502510215975556783793455058624700 parses";
    assert_eq!(judge("S -> S S | 'a'", &["a"; 70].join(" ")).to_string(), count);
    for rules in ["S -> S | 'a'", "S -> S S | 'a' |", "S -> A [1]\nA -> S [0.5] | 'a' [0.5]"] {
        for (verdict, trees) in parses(rules, "a", 30) {
            assert_eq!(verdict, "Grammatical: infinitely many parses.");
            assert_eq!(trees.iter().map(|tree| &tree.0).collect::<BTreeSet<_>>().len(), 30);
        }
    }
    assert_eq!(judge("S -> 'a' | A 'b'\nA -> A | 'a'", "a").to_string(), "grammatical: 1 parse");
}

#[test]
fn a_failure_is_located_and_explained() {
    let cause = |rules: &str, text: &str| judge(rules, text).to_string().replace("not grammatical: ", "");
    assert_eq!(cause(TOY, "I saw the owl"), "word 4, “owl”, is not in the grammar");
    assert_eq!(cause(TOY, "I saw the with"), "no parse goes on with word 4, “with”; expected N (“man”)");
    assert_eq!(cause(TOY, "I saw the man in"), "the sentence ends too soon; expected Pro (“I”) or Det (“the”)");
    assert_eq!(
        cause("S -> 'a' S 'b' | | 'a' 'b' 'b' Endless\nEndless -> 'a' Endless", "a b b"),
        "no parse goes on with word 3, “b”; expected the end of the sentence"
    );
}

#[test]
fn a_grammar_is_given_every_token() {
    let tokenised = |rules: &str, text: &str| {
        let treebank = sentences(&grammar(rules), text);
        let words =
            |sentence: Sentence<'_>| sentence.words().map(|word| sentence.form(word)).collect::<Vec<_>>().join(" ");
        treebank.corpus.sentences().map(words).collect::<Vec<_>>().join(" / ")
    };
    assert_eq!(
        tokenised(TOY, "We  saw, \"the\" man. She slept !\ni slept"),
        "We saw , \" the \" man / She slept ! / i slept"
    );
    assert_eq!(tokenised("S -> 'Dr.' ',' '(' 'a' ')' '.'", "Dr., (a). a ; a-"), "Dr. , ( a ) . a ; a -");
    assert!(judge(TOY, "The man slept.").is_grammatical() && judge(TOY, "i slept").is_grammatical());
    assert!(!judge("S -> 'a' 'A'", "A a").is_grammatical());
    assert!(!judge(TOY, "the MAN slept").is_grammatical() && !judge(TOY, "she slept...").is_grammatical());
    assert_eq!(tokenised("S -> 'x' '+' 'x'", "x + x! x.\nx + x?"), "x + x ! x . / x + x ?");
    assert!(judge("S -> 'Ba\u{308}r' 'é'", "Bär e\u{301}").is_grammatical());
}

#[test]
fn the_notation_is_read_as_people_write_it() {
    let text =
        "\u{feff}# rules\r\nA->\"it's\" \\\r\n  B '#' # a comment\r\n | \r\n% start B\r\nB -> | 'b' A | 'b' A\r\n";
    for (verdict, trees) in parses(text, "b it's #", 9) {
        assert_eq!((&verdict[..], &trees[0].0[..]), ("Grammatical: 1 parse.", "(B b (A it's (B) #))"));
    }
    let note = grammar("S -> A [1]\nA -> 'a' [0.7]\nA -> 'b' [0.2]").warnings("g").next().unwrap();
    assert_eq!(note.to_string(), "g:2: the probabilities of A sum to 0.9, not to 1; they are used as written");
    let note = grammar("S -> 'a' A\nA -> dog").warnings("g").next().unwrap();
    assert_eq!(note.to_string(), "g:2: dog has no rule; if it is a word, put it in quotes");
    assert_eq!(
        [TOY, "S -> 'a' S 'b' |"].map(|rules| judge(rules, &grammar(rules).example()).is_grammatical()),
        [true; 2]
    );
}

#[test]
fn a_grammar_without_quotes_is_read_as_a_textbook_prints_it() {
    let rules = "S → Name VP\nVP → Verb | Verb to VP\nName → Ada | I\nVerb → try | swim";
    assert_eq!(grammar(rules).warnings("g").count(), 0);
    for (_, trees) in parses(rules, "I try to swim", 1) {
        assert_eq!(trees[0].0, "(S (Name I) (VP (Verb try) to (VP (Verb swim))))");
    }
    for rules in ["S → a S b | ε", "S -> 'a' S 'b' | ϵ"] {
        assert!(judge(rules, "a a b b").is_grammatical() && !judge(rules, "a ε b").is_grammatical());
    }
}

#[test]
fn errors_name_their_line_and_cause() {
    let errors = [
        ("# nothing", "g:1: there are no rules"),
        ("S -> A \\\n 'b", "g:2: the quote ' is not closed"),
        ("S -> A\nA 'a'", "g:2: expected -> after A"),
        ("S -> A\n%start T", "g:2: the start symbol T has no rule"),
        ("S -> ‘a’", "g:1: ‘ is a curly quote"),
        ("S -> 'a' [1.5]", "g:1: [1.5] is not a probability"),
        ("S -> A [1]\nA -> 'a'", "g:2: a rule for A has no probability"),
        ("S -> 'a' [0.5]\nS -> 'a' [0.5]", "g:2: this rule for S has a probability on line 1"),
        ("S -> \x1b", "g:1: unexpected ␛"),
        ("E -> E + E | 'a'", "g:1: unexpected +"),
        ("S -> 'a' ''", "g:1: a word cannot be empty"),
        ("S -> A ; 0.5", "g:1: 0.5 has no rule; a probability goes in square brackets"),
        ("S -> (Det) N", "g:1: (Det) has no rule; optional and repeated symbols are not read"),
        ("S -> V[+aux]", "g:1: feature grammars are not read"),
        ("<s> ::= <np> <vp>", "g:1: BNF is not read"),
        ("s --> np, vp.", "g:1: Prolog's definite clause grammars are not read"),
        (":- S, NP", "g:1: CCG lexicons are not read"),
        ("'shot' -> 'I'", "g:1: dependency grammars are not read"),
        ("sum: sum '+' term", "g:1: rules with a colon"),
        ("1 S A\nA a", "g:2: expected a weight"),
        ("-0.7 S a", "g:1: a weight cannot be negative"),
    ];
    for (text, start) in errors {
        let error = Grammar::read("g", text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn what_nltk_prints_is_read() {
    let printed = r#"Grammar with 5 productions (start state = S)
    '' -> "''" [1.0]
    # -> '#' [1.0]
    S -> # S|<-RRB->^<''> [1.0]
    S|<-RRB->^<''> -> ADVP|PRT '' [1.0]
    ADVP|PRT -> '1\\/2' [1.0]"#;
    for (_, trees) in parses(printed, r"# 1\/2 ''", 1) {
        assert_eq!(trees[0].0, r"(S (# #) (S|<-RRB->^<''> (ADVP|PRT 1\/2) ('' '')))");
    }
    assert!(judge("#S -> 'b'\n# -> the rules\nS -> A|B # A|B\nA -> 'a'\nB -> 'b'", "a").is_grammatical());
}

#[test]
fn weights_before_the_rules_are_scaled_to_probabilities() {
    let rules = "# counts\n3\tN\tgoats\n1 N walls # rare\n\n1 ROOT N .\n1 ROOT N .\n2 ROOT N\n1 . .";
    assert_eq!(judge(rules, "goats .").summary(), "grammatical: 1 parse, with probability 0.375");
    assert!(judge("0.5 S -> 'a' S\n0.5 S --> b", "a b").is_grammatical());
    assert!(judge("1 -> 'a'", "a").is_grammatical());
}

#[test]
fn long_chains_of_rules_are_read_without_a_pass_for_each() {
    // The chain zigzags through the file, so a pass in either direction would settle only a rule or two.
    let links = (0..50_000).step_by(2).chain((1..50_000).step_by(2));
    let chain: String = links.map(|link| format!("A{link} -> A{}\n", link + 1)).collect();
    assert_eq!(judge(&format!("S -> 'a' A0\n{chain}A50000 ->"), "a").to_string(), "grammatical: 1 parse");
}

#[test]
fn cky_does_not_follow_back_pointers_through_thousands_of_empty_children() {
    let chain: String = (0..450).map(|link| format!("A{link} -> A{} {}\n", link + 1, "E ".repeat(60))).collect();
    let grammar = grammar(&format!("{chain}A450 -> 'a'\nE ->"));
    let treebank = sentences(&grammar, "a");
    let request = Request::new(treebank.corpus.get(0).unwrap(), TagSource::Predicted);
    let parser = Parser::load(&grammar.to_model("g").unwrap(), &CKY).unwrap();
    assert_eq!(parser.parse(&request, &mut Workspace::default()).unwrap().analysis.phrases().unwrap().len(), 1);
    assert!(parser.trace(&request).is_err_and(|error| error.to_string().contains("too large to step through")));
}

#[test]
fn a_grammar_past_a_limit_is_refused() {
    let cause = |text: &str| Grammar::read("g", text.as_bytes()).unwrap_err().cause;
    assert!(cause(&format!("S -> {}", "|".repeat(2_000_000))).contains("at most 2000000 symbols"));
    assert!(cause(&format!("{} -> 'a'", "S".repeat(256))).contains("at most 255 bytes"));
}

#[test]
fn filling_counting_and_listing_stop_at_their_limits() {
    let grammar = grammar("S -> S S | 'a'");
    let words = &grammar.lexicon.lexical_rules(&["a"; 30]).unwrap()[..];
    let fill = |limits| Chart::fill(&grammar.trie, words, Options { limits: Some(limits), ..Options::default() }, None);
    for limits in [Limits { entries: 500, ..CHART_LIMITS }, Limits { steps: 500, ..CHART_LIMITS }] {
        assert!(fill(limits).is_err_and(|error| error.to_string().contains("over 500")));
    }
    let chart = fill(CHART_LIMITS).unwrap();
    let forest = chart.forest();
    let verdict = verdict_if_grammatical(&grammar, forest, &Budget::new(500, None)).unwrap().unwrap();
    assert_eq!(verdict.to_string(), "grammatical: the parses are too many to count");
    let listed = |budget: Budget<'_>| Derivations::new(forest, forest.goal()).within(&budget).count();
    assert!((1..100).contains(&listed(Budget::new(20_000, None))));
    assert_eq!(listed(Budget::new(20_000, Some(&AtomicBool::new(true)))), 0);
}

#[test]
fn a_cancelled_run_stops() {
    let grammar = grammar(TOY);
    let cancel = AtomicBool::new(true);
    let treebank = sentences(&grammar, "she slept");
    assert_eq!(grammar.recognise(treebank.corpus.get(0).unwrap(), Some(&cancel)), Err(ParseError::Cancelled));
}

pub(super) fn random_grammar(random: &mut fastrand::Rng) -> String {
    let mut rules_of = |parent: &str| {
        let mut right = || {
            let length = [0, 1, 1, 1, 2, 2, 2, 3][random.usize(..8)];
            (0..length).map(|_| ["S", "A", "B", "'a'", "'b'"][random.usize(..5)]).collect::<Vec<_>>().join(" ")
        };
        let rights = BTreeSet::from([right(), right(), right(), "'a'".to_owned()]);
        let weights: Vec<f64> = rights.iter().map(|_| 0.1 + random.f64()).collect();
        let rule = |(right, weight)| format!("{parent} -> {right} [{}]\n", weight / weights.iter().sum::<f64>());
        rights.iter().zip(&weights).map(rule).collect::<String>()
    };
    ["S", "A", "B"].map(&mut rules_of).concat()
}

/// The probability of each tree, keyed by its brackets.
type Trees = BTreeMap<String, f64>;

/// The trees found so far, keyed by symbol, start and end.
type Table<'a> = BTreeMap<(&'a str, usize, usize), Trees>;

/// A tree that has only the first children of its rule.
struct PartialTree {
    brackets: String,
    probability: f64,
    end: usize,
}

impl PartialTree {
    /// Every tree that has one more child.
    fn extended(&self, child: &Child, table: &Table<'_>, words: &[&str]) -> Vec<Self> {
        let with = |brackets: &str, probability: f64, end: usize| Self {
            brackets: format!("{} {brackets}", self.brackets),
            probability: self.probability * probability,
            end,
        };
        match child {
            Child::Word(word) if words.get(self.end) == Some(&word.as_str()) => vec![with(word, 1.0, self.end + 1)],
            Child::Word(_) => Vec::new(),
            Child::Symbol(name) => {
                let mut extended = Vec::new();
                for (&(symbol, start, end), trees) in table {
                    if symbol == name.as_str() && start == self.end {
                        extended.extend(trees.iter().map(|(brackets, &probability)| with(brackets, probability, end)));
                    }
                }
                extended
            }
        }
    }
}

/// Every tree of the sentence, from a table that is filled in rounds. Returns `None` if the trees keep growing.
pub(super) fn brute_force(RuleSet { start, productions }: &RuleSet, words: &[&str]) -> Option<Trees> {
    let mut table = Table::new();
    let size = |table: &Table<'_>| table.values().map(Trees::len).sum::<usize>();
    loop {
        let size_before = size(&table);
        for rule in productions {
            for start in 0..=words.len() {
                let brackets = format!("({}", rule.parent);
                let mut trees = vec![PartialTree { brackets, probability: rule.probability?, end: start }];
                for child in &rule.children {
                    trees = trees.iter().flat_map(|tree| tree.extended(child, &table, words)).collect();
                    if trees.len() >= 300 || trees.iter().any(|tree| tree.brackets.len() >= 200) {
                        return None;
                    }
                }
                for tree in trees {
                    let cell = table.entry((rule.parent.as_str(), start, tree.end)).or_default();
                    cell.insert(tree.brackets + ")", tree.probability);
                }
            }
        }
        if size(&table) == size_before {
            return Some(table.remove(&(start.as_str(), 0, words.len())).unwrap_or_default());
        }
    }
}

#[test]
fn every_decoder_lists_the_trees_of_brute_force_in_order() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut ambiguous = 0;
    for _ in 0..400 {
        let rules = random_grammar(&mut random);
        let words: Vec<&str> = (0..random.usize(1..5)).map(|_| ["a", "a", "b"][random.usize(..3)]).collect();
        let Some(all) = brute_force(&notation::read(&rules).unwrap(), &words) else { continue };
        let best = all.values().copied().fold(0.0, f64::max);
        ambiguous += usize::from(all.len() > 1);
        for (verdict, trees) in parses(&rules, &words.join(" "), 1000) {
            let start = if all.is_empty() { "Not ".to_owned() } else { format!("Grammatical: {} parse", all.len()) };
            assert!(verdict.starts_with(&start), "{rules}{words:?}: {verdict}");
            assert!(trees.iter().map(|tree| &tree.0).collect::<BTreeSet<_>>().into_iter().eq(all.keys()), "{rules}");
            assert!(trees.is_sorted_by(|a, b| a.1 <= b.1 + 1e-6));
            assert!(trees.iter().all(|(tree, behind)| ((best / all[tree]).ln() - f64::from(*behind)).abs() < 1e-4));
        }
    }
    assert!(ambiguous > 20, "{ambiguous}");
}
