//! Writes the scores of one treebank as aligned text.

use std::io::{self, Write};

use super::columns::{self, TextColumns};
use super::rows;
use crate::cli::scoring::ScoredTreebank;
use crate::eval::brackets::SHORT_SENTENCE_WORDS;
use crate::eval::{Convention, Metric, Scores, Totals};
use crate::syntax::printable;

/// An empty line comes before each of these.
const GROUP_STARTS: [Metric; 4] = [Metric::Uas, Metric::Clas, Metric::Upos, Metric::Tokens];

/// Explains a Token F1 that looks like an error of the parser, but comes from the format of a file.
const MULTIWORD_TOKEN_NOTE: &str = "Token F1 is below Word F1 because the files have the same words, but different\n\
    multiword tokens. CoNLL-X has no such tokens. UAS and LAS are not affected.";

pub(super) fn write(out: &mut impl Write, treebank: &ScoredTreebank, scores: &Scores) -> io::Result<()> {
    write_header(out, treebank)?;
    let all = [vec![rows::tags(treebank)], rows::of_all_sentences(scores)].concat();
    let short = rows::of_short_sentences(scores);
    let is_all_scored = treebank.runs().all(|run| run.totals.sentences().is_whole());
    let columns = if short.is_none() || is_all_scored { TextColumns::NARROW } else { TextColumns::WIDE };
    let sections = match short {
        Some(short) => {
            vec![("All sentences".to_owned(), all), (format!("At most {SHORT_SENTENCE_WORDS} words"), short)]
        }
        None => vec![(String::new(), all)],
    };

    let headings = columns::headings(treebank);
    for block in columns.blocks(headings.len()) {
        for (title, rows) in &sections {
            writeln!(out)?;
            columns.write_row(out, title, &headings[block.clone()])?;
            for (name, values) in rows {
                if GROUP_STARTS.iter().any(|metric| metric.name() == *name) {
                    writeln!(out)?;
                }
                columns.write_row(out, name, &values[block.clone()])?;
            }
        }
    }
    if treebank.runs().any(|run| differs_only_in_multiword_tokens(&run.totals)) {
        writeln!(out, "\n{MULTIWORD_TOKEN_NOTE}")?;
    }
    scores.bias_note().map_or(Ok(()), |note| writeln!(out, "\n{note}"))
}

/// Whether a run has all of gold's words, but not all of its tokens.
fn differs_only_in_multiword_tokens(totals: &Totals) -> bool {
    let Totals::Dependencies(_, counts) = totals else { return false };
    let is_perfect = |metric: Metric| counts.score(metric).map(|percent| percent >= 100.0);
    is_perfect(Metric::Words) == Some(true) && is_perfect(Metric::Tokens) == Some(false)
}

/// Names the files, the convention and the slice.
fn write_header(out: &mut impl Write, treebank: &ScoredTreebank) -> io::Result<()> {
    writeln!(out, "Gold        {}", printable(&treebank.gold.name))?;
    for (number, system) in (1..).zip(&treebank.systems) {
        writeln!(out, "System {number:<4} {}", printable(&system.describe()))?;
        if system.is_named {
            for run in &system.runs {
                writeln!(out, "              {}", printable(&run.predictions.name))?;
            }
        }
    }
    if let Some(query) = &treebank.query {
        writeln!(out, "Where       {}", printable(query))?;
    }
    writeln!(out, "Convention  {}: {}", treebank.scoring.name(), treebank.scoring.summary())?;

    // Every system is scored on the same words.
    let Some(Totals::Dependencies(convention, counts)) = treebank.runs().next().map(|run| &run.totals) else {
        return Ok(());
    };
    if !treebank.is_convention_named && *convention != Convention::Ud {
        writeln!(out, "            gold is not UD, so UD's own rules do not apply")?;
    }
    writeln!(out, "Coverage    {}, {}", counts.sentences.describe("sentence"), counts.words.describe("word"))?;
    let labelled = counts[Metric::Las].gold;
    if labelled < counts.words.scored {
        writeln!(out, "            {labelled} of {} scored words have a label in gold", counts.words.scored)?;
    }
    Ok(())
}
