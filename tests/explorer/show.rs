//! `arcscope show`.

use std::path::PathBuf;
use std::process::Command;

use crate::common::{arcscope, case, compile_latex, project_file};

fn show(files: &[PathBuf], options: &str) -> (i32, String, String) {
    let output = arcscope().arg("show").args(files).args(options.split(' ')).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// Gold and a prediction, with words and labels that mean something to a terminal, XML and TeX.
fn awkward_files(folder: &tempfile::TempDir, forms: &[&str]) -> [PathBuf; 2] {
    [("gold", 1), ("sys_tem#1", 2)].map(|(name, head)| {
        let line = |(word, form): (usize, &&str)| {
            let head = if word <= 2 { word - 1 } else { head };
            format!("{word}\t{form}\t_\t{form}\t_\t_\t{head}\tx{form}\t_\t_\n")
        };
        let path = folder.path().join(name);
        std::fs::write(&path, (1..).zip(forms).map(line).collect::<String>()).unwrap();
        path
    })
}

const AWKWARD: [&str; 16] =
    ["<b>", "&", "%", "_", "\\", "#", "{", "}$", "^^M", "~", "[x]", "|y|", "--", "\"é", "\\input{x}", "\x1b[2J"];

#[test]
fn each_format_draws_gold_and_a_prediction() {
    let files = [case("different-tokenization.gold.conllu"), case("different-tokenization.system.conllu")];
    for format in ["text", "svg", "tikz"] {
        insta::assert_snapshot!(format, show(&files, &format!("--sentence 1 --format {format}")).1);
    }
}

#[test]
fn an_output_file_gets_the_format_of_its_name_and_is_never_a_treebank() {
    let folder = tempfile::tempdir().unwrap();
    let files = awkward_files(&folder, &["a", "b", "c"]);
    let to_file = |name: &str, options: &[&str]| {
        let path = folder.path().join(name);
        let output = arcscope().arg("show").args(&files).args(options).arg("-o").arg(&path).output().unwrap();
        assert!(output.stdout.is_empty());
        (output.status.code().unwrap(), std::fs::read_to_string(path).ok())
    };
    let printed = |options: &str| (0, Some(show(&files, options).1));
    assert_eq!(to_file("tree.svg", &[]), printed("--format svg"));
    assert_eq!(to_file("tree.tex", &[]), printed("--format tikz"));
    assert_eq!(to_file("tree.txt", &["--ascii"]), printed("--ascii"));
    assert_eq!(to_file("tree.svg", &["--format", "text"]), printed("-o -"));

    assert_eq!(to_file("tree.txt", &["--sentence", "9"]), (1, printed("--ascii").1));
    assert_eq!([to_file("tree.png", &[]), to_file("tree.conllu", &[])], [(2, None), (2, None)]);
    let gold = std::fs::read_to_string(&files[0]).ok();
    assert_eq!(to_file("gold", &[]), (2, gold));
}

#[test]
fn a_decoder_runs_only_if_asked_for() {
    let sample = [project_file("sample-corpora/english.conllu")];
    let alone = show(&sample, "--sentence basic-02").1;
    let beside = show(&sample, "--sentence 2 --decoder eisner").1;
    assert!(alone.contains("chased") && !alone.contains('◂'), "{alone}");
    assert!(beside.contains("eisner") && beside.contains('◂'), "{beside}");
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_cause() {
    let gap = [case("missing-sentence.gold.conllu"), case("missing-sentence.system.conllu")];
    let refusals = [
        (show(&gap, "--sentence 2"), 1, "lacks gold sentence 2"),
        (show(&gap, "--sentence 0"), 1, "from 1 to 3"),
        (show(&gap, "--sentence 1 --words 2-99"), 2, "go from 1 to"),
        (show(&gap, "--sentence 1 --words 3-2"), 2, "such as 5-12"),
        (show(&gap, "--sentence 1 --format svg --fragment"), 2, "need --format tikz"),
        (show(&gap, r"--sentence 1 --format tikz --width \input{x}"), 2, "such as 220pt"),
        (show(&gap, "--sentence 1 --format tikz --width 0cm"), 2, "such as 220pt"),
        (show(&[project_file("sample-corpora/hindi.conllu")], "--sentence 1 --decoder eisner"), 1, "knows only"),
    ];
    for ((status, out, error), wanted_status, cause) in refusals {
        assert_eq!((status, out.as_str()), (wanted_status, ""), "{error}");
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn words_stay_text_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let files = awkward_files(&folder, &AWKWARD);
    let [text, svg, tikz] =
        ["text", "svg", "tikz"].map(|format| show(&files, &format!("--sentence 1 --format {format}")).1);
    assert!([&text, &svg, &tikz].iter().all(|drawing| !drawing.contains('\x1b')));
    assert!(text.contains("␛[2J"));
    assert!(svg.contains(">&lt;b&gt;<") && svg.contains(">&amp;<") && !svg.contains("<b>"));
    assert!(tikz.contains(r"{\textbackslash{}input\{x\}}") && tikz.contains(r"{\%}") && !tikz.contains("^^"));
}

#[test]
#[ignore = "needs rsvg-convert, and pdflatex with tikz-dependency"]
fn slow_pictures_render_and_compile() {
    let folder = tempfile::tempdir().unwrap();
    let files = awkward_files(&folder, &[&AWKWARD[..], &["猫", "😀", "“я”"]].concat());
    let tools = [("svg", "rsvg-convert", "--output=picture.png"), ("tikz", "pdflatex", "-halt-on-error")];
    for (format, tool, option) in tools {
        let name = format!("picture.{format}");
        std::fs::write(folder.path().join(&name), show(&files, &format!("--sentence 1 --format {format}")).1).unwrap();
        let output = Command::new(tool).args([option, &name]).current_dir(folder.path()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
}

/// Writes a file for each list of heads, over the words a, b, c and so on.
fn files_with_heads(folder: &tempfile::TempDir, heads: &[&[usize]]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for (name, heads) in ["gold", "first", "second"].into_iter().zip(heads) {
        let words = (1..).zip('a'..).zip(*heads);
        let lines = words.map(|((word, form), head)| format!("{word}\t{form}\t_\tX\t_\t_\t{head}\tdep\t_\t_\n"));
        paths.push(folder.path().join(name));
        std::fs::write(folder.path().join(name), lines.collect::<String>()).unwrap();
    }
    paths
}

/// The words of each line of words in a drawing for tikz-dependency.
fn lines_of_words(tikz: &str) -> Vec<String> {
    let lines = tikz.lines().filter(|line| line.contains(r"\&["));
    lines.map(|line| line.split('{').skip(1).filter_map(|cell| cell.chars().next()).collect()).collect()
}

const GOLD_HEADS: &[usize] = &[2, 0, 2, 3, 4, 5, 6, 7, 8, 9];

#[test]
fn a_range_of_words_keeps_their_heads_and_names_the_dependents_that_are_lost() {
    let folder = tempfile::tempdir().unwrap();
    let files = files_with_heads(&folder, &[&[2, 0, 2, 3, 4, 2, 6, 7, 8, 9]]);
    let (_, tikz, notes) = show(&files, "-s 1 -f tikz --words 5-7");
    assert_eq!(lines_of_words(&tikz), ["…b…defg…"]);
    // The arc from b to f leaves the range. The head of d has gone, and its relation stays.
    assert!(tikz.contains("]{2}{6}{dep}") && tikz.contains(r"]{4}{\ldots{}dep}"), "{tikz}");
    assert!(notes.contains("not drawn: a (1), c (3), h (8)"), "{notes}");
}

#[test]
fn gold_and_two_systems_are_cut_to_the_errors_of_both() {
    let folder = tempfile::tempdir().unwrap();
    let heads = [GOLD_HEADS, &[3, 0, 2, 3, 4, 5, 6, 7, 8, 9], &[2, 0, 2, 3, 4, 5, 6, 7, 8, 8]];
    let files = files_with_heads(&folder, &heads);
    let tikz = show(&files, r"-s 1 -f tikz --words errors --fragment --width 0.9\linewidth").1;
    assert_eq!(lines_of_words(&tikz), ["abc…hij"; 3]);
    assert!(tikz.contains(r"\ifdim\width>0.9\linewidth") && !tikz.contains("document"), "{tikz}");

    let svg = show(&files, "-s 1 -f svg --words errors").1;
    assert_eq!(
        [">gold<", ">second<", ">wrong head<", ">j<", ">e<"].map(|text| svg.matches(text).count()),
        [1, 1, 1, 3, 0]
    );

    let (_, whole, notes) = show(&files[..1], "-s 1 -f tikz --words errors");
    assert!(lines_of_words(&whole) == ["abcdefghij"] && notes.contains("no tree has an error"), "{notes}");
}

/// Gold and two systems, of which the first attaches a PP too high.
fn phrase_files(folder: &tempfile::TempDir) -> Vec<PathBuf> {
    let gold = "(NP (NP (DT the) (NN man)) (PP (IN with) (NP (DT a) (NN hat))))";
    let wrong = "(NP (DT the) (NN man)) (PP (IN with) (NP (DT a) (NN hat)))";
    let mut paths = Vec::new();
    for (name, object) in [("gold.mrg", gold), ("first.mrg", wrong), ("second.mrg", gold)] {
        let tree = format!("(ROOT (S (NP (PRP We)) (VP (MD may) (VP (VB have) (VP (VBN seen) {object})))))");
        paths.push(folder.path().join(name));
        std::fs::write(folder.path().join(name), tree).unwrap();
    }
    paths
}

#[test]
fn a_cut_phrase_tree_shows_where_phrases_go_on_and_folds_what_is_right() {
    let folder = tempfile::tempdir().unwrap();
    let files = phrase_files(&folder);
    let without_spaces = |tikz: String| tikz.split_whitespace().collect::<String>();
    let range = without_spaces(show(&files[..1], "-s 1 -f tikz --words 6-7").1);
    assert!(
        range.contains(r"[{…}[{NP}[{NP}[{…}][{NN}[{man}]]][{\textcolor{Ambiguous}{PP?}}[{IN}[{with}]][{…}]]]]"),
        "{range}"
    );

    let errors = without_spaces(show(&files, "-s 1 -f tikz --words errors").1);
    assert_eq!(
        [r"\begin{forest}", "[{withahat},roof]", r"NP$\times$", "We"].map(|text| errors.matches(text).count()),
        [3, 3, 1, 0]
    );
}

#[test]
#[ignore = "needs pdflatex with tikz-dependency and forest"]
fn slow_fitted_fragments_compile_and_stay_inside_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let awkward = awkward_files(&folder, &AWKWARD);
    for files in [[&awkward[..], &awkward[1..]].concat(), awkward.to_vec(), phrase_files(&folder)] {
        for cut in ["", " --words errors", " --words 4-6"] {
            compile_latex(&show(&files, &format!(r"-s 1 -f tikz --fragment --width \linewidth{cut}")).1);
        }
    }
}

#[test]
fn a_named_system_is_drawn_once_under_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let files = files_with_heads(&folder, &[GOLD_HEADS; 3]);
    let runs = files[1..].iter().map(|path| PathBuf::from(format!("base={}", path.display())));
    let (_, svg, notes) = show(&[vec![files[0].clone()], runs.collect()].concat(), "-s 1 -f svg");
    assert!(svg.matches(">base<").count() == 1 && notes.contains("first run"), "{svg}");
}

#[test]
fn a_tree_can_be_drawn_without_marks() {
    let drawing = |options: &[&str]| {
        let output = arcscope().args(["show", "--text", "I saw the man with a telescope."]).args(options).unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(drawing(&[]).contains('?'));
    let plain = drawing(&["--no-marks"]);
    assert!(plain.contains("telescope") && !plain.contains(['?', '¹', '(']), "{plain}");
}
