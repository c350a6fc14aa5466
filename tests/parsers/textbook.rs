//! Transitions as the textbooks have them: ROOT, the two kinds of oracle, and the transitions that a user gives.

use arcscope::parsers::training::{TrainOptions, learnable_tree};
use arcscope::parsers::transition::{ARC_EAGER, ARC_STANDARD, COVINGTON, COVINGTON_PROJECTIVE};
use arcscope::parsers::{DependencyConstraints, OracleGuide, Parser, RootPosition, Step, Transition};
use arcscope::syntax::{ROOT, Sentence, Tree};

use super::commands::{printed, run};
use super::conformance::{given, parsers, random_tree, some_samples, tree_of};
use super::{SAMPLES, trained};

const FEED: &str = "Feed/VERB/0/root the/DET/3/det goats/NOUN/1/obj from/ADP/5/case Crete/PROPN/3/nmod";
const BARK: &str = "dogs/NOUN/2/nsubj bark/VERB/0/root loudly/ADV/2/advmod";

/// CoNLL-U for words that are written as FORM/UPOS/HEAD/DEPREL.
fn conllu(words: &str) -> String {
    let row = |(word, id): (&str, usize)| {
        let [form, tag, head, label]: [&str; 4] = word.split('/').collect::<Vec<_>>().try_into().unwrap();
        format!("{id}\t{form}\t_\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n")
    };
    words.split(' ').zip(1..).map(row).collect::<String>() + "\n"
}

/// The rows of a trace under its headings, with `|` between the cells that are not empty.
fn rows(words: &str, options: &[&str]) -> Vec<String> {
    let table = printed(&[&["trace", "-"], options].concat(), &conllu(words));
    let cells =
        |line: &str| line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect::<Vec<&str>>().join("|");
    table.lines().skip(1).map(cells).collect()
}

fn error(words: &str, options: &[&str]) -> (Option<i32>, String) {
    let (status, _, stderr) = run(&[&["trace", "-"], options].concat(), &conllu(words));
    (status, stderr)
}

#[test]
fn arc_standard_takes_2n_transitions_and_ends_with_an_arc_from_root() {
    let expected = [
        "0|ROOT|Feed the goats from Crete|Shift",
        "1|ROOT Feed|the goats from Crete|Shift",
        "2|ROOT Feed the|goats from Crete|Shift",
        "3|ROOT Feed the goats|from Crete|Left-arc(det)|the ← goats",
        "4|ROOT Feed goats|from Crete|Shift",
        "5|ROOT Feed goats from|Crete|Shift",
        "6|ROOT Feed goats from Crete|Left-arc(case)|from ← Crete",
        "7|ROOT Feed goats Crete|Right-arc(nmod)|goats → Crete",
        "8|ROOT Feed goats|Right-arc(obj)|Feed → goats",
        "9|ROOT Feed|Right-arc(root)|ROOT → Feed",
        "10|ROOT|Done",
    ];
    assert_eq!(rows(FEED, &["--oracle"]), expected);
    assert_eq!(rows(FEED, &["--oracle", "static"]), expected);
    assert_eq!(rows(FEED, &[]).len(), expected.len());
    assert!(printed(&["trace", "--oracle", "-"], &conllu(FEED)).contains("Done"));
}

#[test]
fn arc_eager_begins_with_an_arc_from_root_and_ends_with_reduces() {
    let expected = [
        "0|ROOT|Feed the goats from Crete|Right-arc(root)|ROOT → Feed",
        "1|ROOT Feed|the goats from Crete|Shift",
        "2|ROOT Feed the|goats from Crete|Left-arc(det)|the ← goats",
        "3|ROOT Feed|goats from Crete|Right-arc(obj)|Feed → goats",
        "4|ROOT Feed goats|from Crete|Shift",
        "5|ROOT Feed goats from|Crete|Left-arc(case)|from ← Crete",
        "6|ROOT Feed goats|Crete|Right-arc(nmod)|goats → Crete",
        "7|ROOT Feed goats Crete|Reduce",
        "8|ROOT Feed goats|Reduce",
        "9|ROOT Feed|Reduce",
        "10|ROOT|Done",
    ];
    assert_eq!(rows(FEED, &["-d", "arc-eager", "--oracle"]), expected);
    for (moves, last) in
        [("RA SH LA RA SH LA RA", "7|ROOT Feed goats Crete|Done"), ("r,s,l,r,s,l,r,re,re,re", expected[10])]
    {
        let rows = rows(FEED, &["-d", "arc-eager", "--moves", moves]);
        assert_eq!(rows.last().unwrap(), last);
        assert!(rows[..rows.len() - 1].iter().all(|row| row.ends_with("given|agrees")), "{rows:?}");
    }
}

#[test]
fn a_model_without_root_goes_on_after_an_arc_from_root_and_may_shift_its_root_word() {
    let continued = rows(BARK, &["-d", "arc-eager", "--moves", "SH LA RA"]);
    assert_eq!(continued[2], "2|ROOT|bark loudly|Right-arc|ROOT → bark|given|agrees");
    assert!(continued[3].contains("bark → loudly (advmod)|model"), "{continued:?}");

    let own = rows(BARK, &["-d", "arc-eager"]);
    assert_eq!(own[2], "2|ROOT|bark loudly|Shift|no loss: this model adds ROOT → bark at the end");
    assert_eq!(own.last().unwrap(), "(left over)|ROOT → bark (root)");
    assert!(error(BARK, &["-d", "arc-eager"]).1.contains("(left over) marks a word that no transition gave a head"));
    assert!(!error(BARK, &["-d", "arc-standard"]).1.contains("left over"));
    assert!(
        rows(BARK, &["-d", "arc-eager", "--moves", "SH LA SH"])[2].contains("no transition can now build ROOT → bark")
    );
}

#[test]
fn a_wrong_arc_is_blamed_on_the_step_that_lost_the_gold_arc() {
    let rows = rows(FEED, &["--moves", "SH RA SH SH LA(amod) SH SH LA RA RA"]);
    assert_eq!(
        rows[1],
        "1|ROOT Feed|the goats from Crete|Right-arc|ROOT → Feed|given|✗ loses Feed → goats; Shift is right"
    );
    assert!(rows[4].ends_with("Left-arc(amod)|the ← goats|given|≠ the label should be det"), "{rows:?}");
    assert!(rows[9].ends_with("ROOT → goats|given|no further loss: Feed → goats was lost at step 1"), "{rows:?}");
    assert_eq!(rows.len(), 11);
}

#[test]
fn a_dynamic_oracle_lists_every_right_transition_and_goes_on_after_a_mistake() {
    assert!(rows(BARK, &["--oracle", "dynamic"])[2].ends_with("|Left-arc or Shift"));
    let after_mistake = rows(FEED, &["--moves", "s,s,r", "--oracle"]);
    assert!(after_mistake[6].contains("from ← Crete|oracle"), "{after_mistake:?}");
    assert!(error(FEED, &["--moves", "s,s,r", "--oracle", "static"]).1.contains("only a dynamic oracle"));
    assert_eq!(error(FEED, &["-d", "covington", "--oracle", "dynamic"]).0, Some(2));
}

#[test]
fn after_a_mistake_the_oracle_adds_no_second_root() {
    let after_mistake = rows("the/DET/2/det dogs/NOUN/3/nsubj bark/VERB/0/root", &["--moves", "s,s,r", "--oracle"]);
    assert_eq!(after_mistake.iter().filter(|row| row.contains("|ROOT → ")).count(), 1, "{after_mistake:?}");
}

#[test]
fn illegal_and_unreadable_transitions_are_refused_with_the_reason() {
    assert!(
        error(BARK, &["--moves", "SH LA"]).1.contains("transition 2 cannot be Left-arc: ROOT cannot be a dependent")
    );
    assert!(error(BARK, &["--moves", "s s l s r r r"]).1.contains("transition 7 cannot be Right-arc: the run is over"));
    assert!(error(BARK, &["-d", "beam", "--moves", "s r"]).1.contains("a beam keeps the arc from ROOT for last"));
    assert_eq!(error(BARK, &["--moves", "SH LX"]).0, Some(2));
}

#[test]
fn transitions_are_read_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answer.txt").display().to_string();
    std::fs::write(&path, "\u{feff}1. SHIFT\r\n2. SHIFT\r\n3. LEFT-ARC(nsubj)\r\n").unwrap();
    let expected = rows(BARK, &["--moves", "s,s,l-nsubj"]);
    assert_eq!(rows(BARK, &["--moves", &path]), expected);
    assert_eq!(rows(BARK, &["--moves", &format!("@{path}")]), expected);
    std::fs::write(&path, "SHIFT\nSHOVE\n").unwrap();
    let (status, message) = error(BARK, &["--moves", &path]);
    assert!(status == Some(1) && message.contains("answer.txt:2: transition 2: “SHOVE”"), "{message}");
}

#[test]
fn complete_transitions_need_no_model_of_the_language() {
    let words = "οι/DET/2/det σκύλοι/NOUN/3/nsubj γαβγίζουν/VERB/0/root πολύ/ADV/5/advmod δυνατά/ADV/3/advmod";
    assert_eq!(rows(words, &["--moves", "s s l s l s s l r r"]).last().unwrap(), "10|ROOT|Done");
    assert_eq!(error(words, &["--moves", "s s l"]).0, Some(1));
}

#[test]
fn every_system_but_one_attaches_the_root_word_by_a_transition() {
    for parser in parsers(|decoder| decoder.abilities.forced_transitions && decoder.name != "yamada-matsumoto") {
        for sentence in some_samples() {
            let gold = learnable_tree(&sentence.tree(), parser.decoder().is_projective());
            let guide = Some(OracleGuide { gold: &gold, leads: parser.decoder().abilities.oracle });
            let request = given(sentence).with(DependencyConstraints { guide, ..Default::default() });
            let (_, steps) = parser.trace(&request).unwrap();
            assert!(!steps.iter().any(|step| matches!(step, Step::Repair { .. })), "{}", parser.decoder().name);
        }
    }
}

/// The transitions that the textbooks' rules give for a projective tree.
fn by_the_rules(gold: &Tree, is_eager: bool) -> Vec<Transition> {
    let is_arc = |head: usize, dependent: usize| dependent != ROOT && gold.head(dependent) == Some(head);
    let mut stack = vec![ROOT];
    let mut next = 1;
    let mut transitions = Vec::new();
    while next <= gold.len() || stack.len() > 1 {
        let top = stack[stack.len() - 1];
        let below = &stack[..stack.len() - 1];
        let transition = match below.last() {
            _ if is_eager && next > gold.len() => Transition::Reduce,
            _ if is_eager && is_arc(next, top) => Transition::LeftArc,
            _ if is_eager && is_arc(top, next) => Transition::RightArc,
            _ if is_eager && below.iter().any(|&word| is_arc(word, next) || is_arc(next, word)) => Transition::Reduce,
            Some(&second) if !is_eager && is_arc(top, second) => Transition::LeftArc,
            Some(&second) if !is_eager && is_arc(second, top) && !(next..=gold.len()).any(|word| is_arc(top, word)) => {
                Transition::RightArc
            }
            _ => Transition::Shift,
        };
        if transition == Transition::Shift || (is_eager && transition == Transition::RightArc) {
            stack.push(next);
            next += 1;
        } else if transition == Transition::LeftArc && !is_eager {
            stack.remove(stack.len() - 2);
        } else {
            stack.pop();
        }
        transitions.push(transition);
    }
    transitions
}

#[test]
fn the_oracles_first_choice_is_always_the_textbooks() {
    let mut random = fastrand::Rng::with_seed(8);
    for words in (1..=12).cycle().take(600) {
        let gold = learnable_tree(&random_tree(words, &mut random), true);
        for (decoder, is_eager) in [(&ARC_STANDARD, false), (&ARC_EAGER, true)] {
            let mut parse = decoder.manual_parse().unwrap()(&gold);
            let mut transitions = Vec::new();
            while let Some(&transition) = parse.oracle_transitions().first() {
                parse.apply(transition).unwrap();
                transitions.push(transition);
            }
            assert_eq!(transitions, by_the_rules(&gold, is_eager), "{gold:?}");
        }
    }
}

#[test]
fn a_model_that_is_trained_with_root_first_builds_the_arc_from_root_itself() {
    let decoders = vec![&ARC_EAGER, &COVINGTON, &COVINGTON_PROJECTIVE];
    let sentences: Vec<Sentence<'_>> = SAMPLES.corpus.sentences().take(40).collect();
    let options =
        TrainOptions { root_position: RootPosition::First, epochs: Some(5), ..TrainOptions::new(decoders.clone()) };
    let model = trained(&sentences, &options);
    for decoder in decoders {
        let parser = Parser::load(&model, decoder).unwrap();
        let mut right_roots = 0;
        for &sentence in &sentences {
            let (parse, steps) = parser.trace(&given(sentence)).unwrap();
            assert!(tree_of(&parse).is_single_rooted());
            assert_eq!(parse, parser.parse(&given(sentence), &mut Default::default()).unwrap());
            let mut arcs = steps.iter().filter_map(Step::transition).filter_map(|step| step.arc);
            right_roots += usize::from(arcs.any(|arc| arc.head == ROOT && sentence.head(arc.dependent) == Some(ROOT)));
        }
        assert!(right_roots >= 35, "{}: {right_roots}", decoder.name);
    }
}
