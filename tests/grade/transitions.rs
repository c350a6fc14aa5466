//! Sequences of transitions.

use arcscope::parsers::DECODERS;

use crate::class::{Class, SENTENCES, first_error, outcomes, score, treebank};
use crate::common::project_file;

const RIGHT: [&str; 3] = ["S S LA RA", "S S LA S LA S RA RA", "S S LA S RA S RA RA"];

fn class() -> Class {
    Class::with_key(&treebank("s", &SENTENCES))
}

fn with_second(line: &str) -> String {
    format!("{}\n{line}\n{}\n", RIGHT[0], RIGHT[2])
}

#[test]
fn any_route_to_the_tree_is_right() {
    let class = class();
    for route in [RIGHT[1], "S S LA S S RA LA RA"] {
        let row = class.mark(&with_second(route), "");
        assert_eq!((score(&row), outcomes(&row).as_str()), (100, "right right right"));
        assert!(row["first_error"].is_null() && row["reason"].is_null());
    }
    let eager = class.mark("S LA RA\nS LA S LA RA RA RE RE\nS LA RA RA RE RA\n", "-d arc-eager");
    assert_eq!((score(&eager), outcomes(&eager).as_str()), (100, "right right right"));
}

#[test]
fn each_kind_of_error_is_named_and_the_heads_before_it_count() {
    let class = class();
    for (line, expected_score, outcome, error) in [
        (
            "S S RA S LA S RA RA",
            80,
            "wrong-tree",
            "sentence s2, transition 3: Right-arc loses the arc goats → The and 1 other",
        ),
        ("S S LA LA S", 70, "illegal", "sentence s2, transition 4: Left-arc is illegal: "),
        (
            "S S LA S LA S RA",
            90,
            "unfinished",
            "sentence s2, transition 8: the parse is unfinished: “climb” has no head",
        ),
        ("S S LA S LA JUMP RA RA", 80, "unreadable", "sentence s2, transition 6: “JUMP” is not a transition"),
        ("S S LA S LA S RA RA S", 100, "illegal", "sentence s2, transition 9: Shift is illegal: "),
        (
            "S S RA RE",
            60,
            "illegal",
            "sentence s2, transition 3: Right-arc loses the arc goats → The and 1 other; then, at transition 4",
        ),
    ] {
        let row = class.mark(&with_second(line), "");
        assert_eq!((score(&row), outcomes(&row)), (expected_score, format!("right {outcome} right")), "{line}");
        assert!(first_error(&row).starts_with(error), "{}", first_error(&row));
    }
}

#[test]
fn every_layout_is_read() {
    let class = class();
    let [first, second, third] = RIGHT;
    let numbered =
        |line: &str| (1..).zip(line.split(' ')).map(|(step, name)| format!("{step}. {name}\n")).collect::<String>();
    for text in [
        RIGHT.map(|line| line.replace(' ', "\n")).join("\n\n"),
        RIGHT.map(numbered).join("\n"),
        RIGHT.map(|line| line.replace(' ', "\t")).join("\r\n\r\n"),
        format!("s3\t{third}\nS1\t{first}\ns9\t{first}\ns2\t{second}\n"),
        format!("3. {third}\n1) {first}\n2: {second}\n"),
        format!("0\t{first}\n1\t{second}\n2\t{third}\n"),
        format!("# sent_id = s2\n{second}\n# text = Owls hunt\n{first}\n# s3\n{third}\n"),
        format!("Name: Ada\n\n{first}\n{second}\n{third}\n"),
        format!("Sentence 2: {second}\nOwls hunt: {first}\nSentence 3: {third}\n"),
        format!("(a) {first}\n(b) {second}\nc) {third}\n"),
        format!("Mice eat seeds.\n{third}\nSentence 1:\n{first}\nthe goats climb walls\t{second}\n"),
        format!("{first}\n\nS S LA S\nLA S RA RA\n\nS S LA S RA\nS RA RA\n"),
    ] {
        assert_eq!(outcomes(&class.mark(&text, "")), "right right right", "{text}");
    }
}

#[test]
fn a_missing_sequence_scores_zero_and_a_second_attempt_is_ignored() {
    let class = class();
    let [first, second, third] = RIGHT;
    assert_eq!(outcomes(&class.mark(first, "")), "right missing missing");
    assert_eq!(outcomes(&class.mark(&with_second(""), "")), "right missing right");
    let row = class.mark(&format!("s2\tS\ns2\t{second}\ns3\t{third}\n"), "");
    assert_eq!((score(&row), outcomes(&row).as_str()), (40, "missing unfinished right"));
    assert_eq!(row["ignored_lines"][0], 2);
}

#[test]
fn labels_count_only_if_they_were_asked_for() {
    let class = Class::with_key(&treebank("s", &SENTENCES[1..2]));
    let mislabelled = "S S LA(DET) S LA(obj) S RA(obj) RA";
    assert_eq!(class.score(mislabelled), 100);
    assert!(class.run("grade key ada.txt").2.contains("--labels counts them"));
    let row = class.mark(mislabelled, "--labels");
    assert_eq!(score(&row), 75);
    assert_eq!(first_error(&row), "sentence s1, transition 5: the arc climb → goats should be nsubj, not obj");
    assert!(class.run("grade key ada.txt --labels").1.contains("right head and label"));
    assert_eq!(score(&class.mark(RIGHT[1], "--labels")), 25);
}

#[test]
fn a_tree_that_the_system_cannot_build_costs_no_student_anything() {
    let crossing = "What/3/obj did/0/root eat/2/xcomp";
    let class = Class::with_key(&treebank("s", &[SENTENCES[0], crossing, SENTENCES[2]]));
    for text in [with_second("S S LA S RA RA"), format!("{}\n{}\n", RIGHT[0], RIGHT[2])] {
        assert_eq!(class.score(&text), 100, "{text}");
    }
    let (_, output, messages) = class.run("grade key ada.txt");
    assert!(output.contains("2 of 3 sentences scored"), "{output}");
    assert!(messages.contains("sentence s2: the key's tree is non-projective"), "{messages}");

    let only_crossing = Class::with_key(&treebank("s", &[crossing]));
    assert!(only_crossing.mark("S S LA S RA RA", "")["score"].is_null());
}

#[test]
fn a_system_without_root_earns_no_head_that_it_did_not_build() {
    assert!(score(&class().mark("S S\nS S S S\nS S S S\n", "-d covington")) <= 10);
}

#[test]
fn the_oracles_transitions_from_trace_are_right_in_every_system() {
    let class = Class::with_key(&std::fs::read_to_string(project_file("sample-corpora/english.conllu")).unwrap());
    for decoder in DECODERS.iter().filter(|decoder| decoder.manual_parse().is_some()) {
        let options = format!("-d {} --labels", decoder.name);
        let (_, transitions, messages) = class.run(&format!("trace key --oracle --format transitions {options}"));
        let row = class.mark(&transitions, &options);
        assert!(score(&row) == 100 && row["outcome"] == "right", "{}: {} {messages}", decoder.name, row["reason"]);
    }
}

#[test]
fn one_answer_is_found_among_many_other_lines() {
    let class = Class::with_key(&treebank("s", &SENTENCES[..1]));
    assert_eq!(class.score("Name: Ada\nCourse: Parsing\nHomework 3\n\nAnswer: S, S, LA, RA.\nThank you\n"), 100);
}

const TABLE: &str = "| Stack | Buffer | New arc | Transition |
|---|---|---|---|
| [ROOT] | [Owls, left] | | Initial configuration |
| [ROOT, Owls] | [left] | | SHIFT |
| [ROOT, Owls, left] | [] | | SHIFT |
| [ROOT, left] | [] | left → Owls | LEFT-ARC |
| [ROOT] | [] | ROOT → left | RIGHT-ARC |
";

#[test]
fn a_table_of_configurations_is_marked_by_its_transitions() {
    let class = Class::with_key(&treebank("s", &["Owls/2/nsubj left/0/root"]));
    let transition_first = "\tROOT\tOwls left\nSH\tROOT Owls\tleft\nSH\tROOT Owls left\nLA\tROOT left\nRA\tROOT\n";
    for text in [TABLE, &TABLE.replace('|', "\t"), &TABLE.replace('|', "&").replace('\n', "\\\\\n"), transition_first] {
        let row = class.mark(text, "");
        assert_eq!((score(&row), outcomes(&row).as_str()), (100, "right"), "{text}");
    }
    assert_eq!(outcomes(&class.mark(&TABLE.replace("LEFT-ARC", "RIGHT-ARC"), "")), "wrong-tree");
    assert_eq!(
        first_error(&class.mark(&TABLE.replace("LEFT-ARC", "LFET-ARC"), "")),
        "sentence s1, transition 3: the row on line 6 has no transition that can be read"
    );
}

#[test]
fn a_label_root_makes_no_table() {
    let class = Class::with_key(&treebank("s", &["Owls/2/nsubj left/0/root"]));
    assert_eq!(class.score("s1\tSH SH LA-nsubj RA-root\n"), 100);
    assert_eq!(class.score("1\tOwls\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\tleft\t_\t_\t_\t_\t0\tdep\t0:root\t_\n"), 100);
}

#[test]
fn the_answers_to_a_worksheet_are_right_and_the_blank_one_earns_nothing() {
    let class = class();
    for options in ["-d arc-standard", "-d arc-eager"] {
        let trace = |rest: &str| class.run(&format!("trace key --oracle {options} {rest}")).1;
        for text in [trace("-s 3,1,2"), trace("-s 1-3 -f latex"), trace("-s 2") + &trace("-s 3") + &trace("-s 1")] {
            assert_eq!(outcomes(&class.mark(&text, &format!("{options} --labels"))), "right right right", "{text}");
        }
        assert_eq!(score(&class.mark(&trace("-s 1-3 --blank"), options)), 0);
    }
}

#[test]
fn trace_keeps_a_given_wrong_head_of_the_root_word_as_grade_does() {
    let (_, table, _) = class().run("trace key --sentence 1 --oracle --moves S,S,RA");
    assert!(table.contains("Owls → hunt") && !table.contains("extra root"), "{table}");
}
