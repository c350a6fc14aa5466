//! `arcscope rewrite`, through the real binary.

use std::fs;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::common::{arcscope, case};

const RELABEL: &str = "pattern { e: H -[dep]-> D } commands { e.label = det }";

const CORPUS: &str = "\
# sent_id = a
#text=Go
1\tGo\tgo\tVERB\t_\tVerbForm=Fin|Mood=Imp\t0\troot\t0:root\t_


# sent_id = b
# text = the cafe\u{301}
1\tthe\tthe\tDET\t_\t_\t2\tdep\t2:dep\t_
2\tcafe\u{301}\tcafe\u{301}\tNOUN\t_\t_\t0\troot\t0:root\t_

";

/// The exit status, standard output and standard error of a rewrite of standard input.
fn rewrite(rule: &str, options: &[&str], input: impl Into<Vec<u8>>) -> (i32, String, String) {
    let output = arcscope().args(["rewrite", rule, "-"]).args(options).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn only_the_changed_cells_differ_however_the_file_was_saved() {
    let untidy = format!("\u{feff}{}", CORPUS.trim_end().replace('\n', "\r\n"));
    for input in [CORPUS, &untidy] {
        let (status, output, notes) = rewrite(RELABEL, &[], input);
        assert_eq!((status, output), (0, input.replace("dep", "det")));
        assert!(notes.contains("rewrote 1 match in 1 sentence"), "{notes}");
    }
}

#[test]
fn a_tag_or_a_name_that_is_new_to_the_corpus_gets_a_warning() {
    let (_, _, notes) = rewrite("pattern { N [upos=DET] } commands { N.upos = FOO; N.upso = X }", &[], CORPUS);
    assert!(notes.contains("had FOO in UPOS before") && notes.contains("had upso in MISC before"), "{notes}");
    assert!(!rewrite("pattern { N [upos=DET] } commands { N.upos = NOUN }", &[], CORPUS).2.contains("warning"));
}

#[test]
fn a_label_or_a_tag_from_outside_ud_gets_a_note_only_in_a_ud_treebank() {
    let notes = |commands: &str, corpus: &str| {
        rewrite(&format!("pattern {{ e: H -> D; D [form=the] }} commands {{ {commands} }}"), &[], corpus).2
    };
    let both = notes("e.label = poss; D.upos = DT", CORPUS);
    assert!(both.contains("UD has no relation “poss”") && both.contains("UD has no UPOS “DT”"), "{both}");
    assert!(!notes("e.label = det:poss; D.upos = PRON", CORPUS).contains("UD has no"));
    assert!(!notes("e.label = poss", &CORPUS.replace("\tdep\t", "\tNMOD\t")).contains("UD has no"));

    // A stray label that the treebank has already is named only if the rule writes it again.
    let stray = CORPUS.repeat(2) + &CORPUS.replace("\tdep\t", "\tposs\t");
    assert!(notes("e.label = poss", &stray).contains("UD has no relation “poss”"));
    assert!(!notes("D.lemma = a", &stray).contains("UD has no"));
}

#[test]
fn the_output_is_packed_only_if_its_name_says_so() {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(CORPUS.as_bytes()).unwrap();
    let packed = packer.finish().unwrap();
    assert_eq!(rewrite(RELABEL, &[], packed.clone()).1, CORPUS.replace("dep", "det"));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.conllu.gz");
    assert_eq!(rewrite(RELABEL, &["-o", path.to_str().unwrap()], packed).1, "");
    let mut written = String::new();
    GzDecoder::new(fs::File::open(path).unwrap()).read_to_string(&mut written).unwrap();
    assert_eq!(written, CORPUS.replace("dep", "det"));
}

#[test]
fn a_match_that_would_break_its_tree_is_reported_and_left() {
    let (status, output, notes) = rewrite("pattern { e: H -[dep]-> D } commands { del_edge e }", &[], CORPUS);
    assert_eq!((status, output.as_str()), (0, CORPUS));
    assert!(notes.contains("standard input:6: sentence b: not applied. “the” (1) would have no head."), "{notes}");
}

#[test]
fn a_rule_without_matches_copies_the_file_and_names_a_slip() {
    let (_, output, notes) = rewrite("pattern { N [upos=noun] } commands { N.upos = X }", &[], CORPUS);
    assert_eq!(output, CORPUS);
    assert!(notes.contains("it has `NOUN`"), "{notes}");
}

#[test]
fn repeating_reaches_new_matches_and_stops_an_endless_rule() {
    let word = |word: usize| {
        format!("{word}\tw\t_\tX\t_\t_\t{}\t{}\t_\t_\n", word - 1, if word == 1 { "root" } else { "conj" })
    };
    let chain: String = (1..=4).map(word).collect();
    let flatten = "pattern { A -[conj]-> B; e: B -[conj]-> C } commands { del_edge e; add_edge A -[conj]-> C }";
    let heads = |options: &[&str]| -> String {
        rewrite(flatten, options, chain.as_str()).1.lines().filter_map(|line| line.split('\t').nth(6)).collect()
    };
    assert_eq!([heads(&[]), heads(&["--repeat"])], ["0113", "0111"]);
    let (status, output, notes) = rewrite("N [upos] commands { N.form = N.form + x }", &["--repeat"], chain);
    assert_eq!((status, output.as_str()), (1, ""));
    assert!(notes.contains("never stops"), "{notes}");
}

#[test]
fn an_error_leaves_the_output_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.conllu");
    fs::write(&path, CORPUS).unwrap();
    for (rule, input, status, message) in [
        ("pattern { N [] } commands { del_node N }", case("small.conllu"), 2, "`del_node` is not supported"),
        (RELABEL, path.clone(), 2, "both an input and the output"),
        (RELABEL, case("head-outside-sentence.conllu"), 1, "head-outside-sentence.conllu:"),
        (RELABEL, case("goats.gold.mrg"), 1, "convert it to CoNLL-U"),
        (RELABEL, case("malt-tab-hash-and-digit-words.tab"), 2, "keeps the format"),
        (RELABEL, folder.path().join("missing.conllu"), 1, "cannot read"),
    ] {
        let output = arcscope().args(["rewrite", rule]).arg(&input).arg("-o").arg(&path).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(status) && error.contains(message), "{input:?}: {error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), CORPUS);
    }
}

#[test]
fn a_change_that_the_format_cannot_hold_is_an_error() {
    let malt = "the\tDT\t2\tdep\nend\tNN\t0\tROOT\n";
    assert_eq!(rewrite(RELABEL, &[], malt).1, malt.replace("dep", "det"));
    let (status, _, error) = rewrite("pattern { N [form=end] } commands { N.lemma = end }", &[], malt);
    assert!(status == 1 && error.contains("cannot hold"), "{error}");
}
