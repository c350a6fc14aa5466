//! Scores, alignment, PPs and corpus statistics.
#![allow(clippy::unwrap_used, reason = "a test's helpers may panic")]

mod alignment;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod pps;
mod scores;

use arcscope::formats::Treebank;

/// Reads sentences written a line each, as words of the shape `form/TAG/head/label`.
/// All but the form may be left off.
fn treebank(lines: &[impl AsRef<str>]) -> Treebank {
    Treebank::from_text("test", &conllu(lines))
}

fn conllu(lines: &[impl AsRef<str>]) -> String {
    let row = |(id, word): (usize, &str)| {
        let [form, tag, head, label] = std::array::from_fn(|nth| word.split('/').nth(nth).unwrap_or("_"));
        format!("{id}\t{form}\t_\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n")
    };
    lines.iter().map(|line| (1..).zip(line.as_ref().split(' ')).map(row).collect::<String>() + "\n").collect()
}
