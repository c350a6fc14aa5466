//! `arcscope stats`: what a treebank holds.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;

use super::input::InputArguments;
use crate::eval::{Frequencies, Statistics, percent};
use crate::syntax::printable;

/// Count a treebank's sentences, words, crossing arcs, PPs, tags and relations
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The treebank
    file: PathBuf,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: InputArguments,
}

const WIDTH: usize = 80;

/// Prints the counts.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let statistics = Statistics::of(&arguments.input.read_whole(&arguments.file)?.corpus);
    let mut out = io::stdout().lock();
    if arguments.json {
        writeln!(out, "{}", super::json_text(&serde_json::to_value(&statistics)?))?;
    } else {
        write_totals(&mut out, &statistics)?;
        write_lengths(&mut out, &statistics)?;
        write_frequencies(&mut out, "UPOS", &statistics.upos)?;
        write_frequencies(&mut out, "XPOS", &statistics.xpos)?;
        write_frequencies(&mut out, "Relations", &statistics.relations)?;
    }
    Ok(())
}

fn write_totals(out: &mut impl Write, statistics: &Statistics) -> io::Result<()> {
    let Statistics { sentences, words, headless_words, pps, .. } = *statistics;
    let rows = [
        ("Sentences", sentences, None),
        ("Words", words, None),
        ("Tokens", statistics.tokens, None),
        ("Multiword tokens", statistics.multiword_tokens, None),
        ("Empty nodes", statistics.empty_nodes, None),
        ("Words with no head", headless_words, None),
        ("Non-projective arcs", statistics.nonprojective_arcs, Some((words - headless_words, "arcs"))),
        ("Non-projective sentences", statistics.nonprojective_sentences, Some((sentences, "sentences"))),
        ("PPs", pps, None),
        ("Ambiguous PPs", statistics.ambiguous_pps, Some((pps, "PPs"))),
    ];
    for (name, count, whole) in rows {
        let share = whole.filter(|_| count > 0).map(|(whole, of)| format!("  {:5.1}% of {of}", percent(count, whole)));
        writeln!(out, "{name:24}{count:>10}{}", share.unwrap_or_default())?;
    }
    Ok(())
}

fn write_lengths(out: &mut impl Write, statistics: &Statistics) -> io::Result<()> {
    const STEP: usize = 10;
    const LAST_BAND: usize = 6;
    const BAR_WIDTH: usize = 44;
    let mut bands = BTreeMap::<usize, usize>::new();
    for (length, count) in &statistics.sentence_lengths {
        *bands.entry(((length - 1) / STEP).min(LAST_BAND)).or_default() += count;
    }
    let Some(&most) = bands.values().max() else { return Ok(()) };
    let (mean, median, longest) = (statistics.mean_length(), statistics.median_length(), statistics.longest());
    writeln!(out, "\nWords in a sentence: mean {mean:.1}, median {median}, at most {longest}")?;
    for (band, count) in bands {
        let (from, to) = (band * STEP + 1, if band == LAST_BAND { longest } else { (band + 1) * STEP });
        let bar = "■".repeat((count * BAR_WIDTH).div_ceil(most));
        writeln!(out, "  {:12}{count:>10}  {bar}", format!("{from} to {to}"))?;
    }
    Ok(())
}

/// Lists values down as many columns as fit.
fn write_frequencies(out: &mut impl Write, title: &str, Frequencies(values): &Frequencies) -> io::Result<()> {
    let Some(digits) = values.first().map(|(_, most)| most.to_string().len()) else { return Ok(()) };
    let cells: Vec<String> =
        values.iter().map(|(text, count)| format!("  {count:>digits$} {}", printable(text))).collect();
    let cell_width = cells.iter().map(|cell| cell.width() + 1).max().unwrap_or(WIDTH);
    let rows = cells.len().div_ceil((WIDTH / cell_width).max(1));
    writeln!(out, "\n{title} ({})", values.len())?;
    for row in 0..rows {
        let padded = |cell: &String| cell.clone() + &" ".repeat(cell_width.min(WIDTH).saturating_sub(cell.width()));
        writeln!(out, "{}", cells[row..].iter().step_by(rows).map(padded).collect::<String>().trim_end())?;
    }
    Ok(())
}
