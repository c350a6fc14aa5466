//! `arcscope eval`: scores systems' files against gold.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use serde_json::{Map, Value, json};

use super::decoding::load_model;
use super::input::InputArguments;
use super::{UsageError, note};
use crate::eval::{Alignment, Convention, Counts, Metric, TagSource, is_filled};
use crate::formats::Treebank;
use crate::parsers::Familiarity;
use crate::syntax::{Column, printable};

/// Score parsers' output against a gold treebank
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The gold treebank
    gold: PathBuf,

    /// Each system's analysis of the same text
    #[arg(required = true, value_name = "SYSTEM")]
    systems: Vec<PathBuf>,

    /// Whose scoring rules to follow
    #[arg(long, value_enum, default_value_t)]
    convention: Convention,

    /// The model behind the systems, to count the sentences that it was trained on [default: the bundled one]
    #[arg(long, short, value_name = "FILE")]
    model: Option<PathBuf>,

    /// Print JSON, with the counts behind each score
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: InputArguments,
}

struct Scored {
    name: String,
    counts: Counts,
    tags: TagSource,
}

const WIDTH: usize = 80;
const NAME_WIDTH: usize = 20;
const SCORE_WIDTH: usize = 15;

/// Prints the scores, or fails at the first place where a system's text is not gold's.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { gold, systems, convention, model, json, input } = arguments;
    if systems.iter().chain([gold]).filter(|path| *path == Path::new("-")).count() > 1 {
        bail!(UsageError("only one file can come from standard input".to_owned()));
    }
    let open = |path: &PathBuf| anyhow::Ok(Treebank::open(path, input.options())?.whole()?);
    // Reading takes most of the time, so gold is read beside the first system.
    let (gold, first) = rayon::join(|| open(gold), || systems.first().map(open));
    let gold = gold?;
    gold.notes().for_each(|diagnostic| note(&diagnostic.to_string()));
    ensure!(
        gold.corpus.sentences().any(|sentence| sentence.is_parsed()),
        "{} has no heads to score against; the gold file comes first",
        gold.name
    );
    let files = first.into_iter().chain(systems.iter().skip(1).map(open));
    let scored: Vec<Scored> = files.map(|system| score(&gold, system?, *convention)).collect::<Result<_, _>>()?;

    let model = load_model(model.as_deref())?;
    let familiarity = Familiarity::of(&model)?;
    let seen = gold.corpus.sentences().filter(|&sentence| familiarity.was_trained_on(sentence)).count();

    let mut out = io::stdout().lock();
    if *json {
        let systems: Vec<Value> = scored.iter().map(|system| system_json(system, *convention)).collect();
        let training = json!({ "model": model.name(), "sentences_seen": seen });
        let report = json!({ "gold": gold.name, "convention": convention, "training": training, "systems": systems });
        writeln!(out, "{}", super::json_text(&report))?;
    } else {
        write_report(&mut out, &gold, &scored, *convention)?;
        if seen > 0 {
            let (all, name) = (gold.corpus.len(), printable(model.name()));
            writeln!(out, "\n{seen} of {all} gold sentences occur in the training data of: {name}")?;
        }
    }
    Ok(())
}

fn score(gold: &Treebank, system: Treebank, convention: Convention) -> anyhow::Result<Scored> {
    system.notes().for_each(|diagnostic| note(&diagnostic.to_string()));
    let alignment = align(gold, &system, convention)?;
    let counts = alignment.counts(&gold.corpus, &system.corpus, convention);
    if !system.corpus.sentences().any(|sentence| sentence.is_parsed()) {
        note(&format!("{} has no heads, so every word counts as wrong", system.name));
    }
    Ok(Scored { tags: TagSource::of(&gold.corpus, &system.corpus, &counts), name: system.name, counts })
}

fn align(gold: &Treebank, system: &Treebank, convention: Convention) -> anyhow::Result<Alignment> {
    if convention == Convention::Conllx && first_unequal_length(gold, system).is_none() {
        note_other_forms(gold, system);
        return Ok(Alignment::by_position(&gold.corpus, &system.corpus));
    }
    let alignment = Alignment::new(&gold.corpus, &system.corpus);
    if let Some(gap) = alignment.gaps().first() {
        bail!(gap.diagnostic(gold, system));
    }
    if convention == Convention::Conllx
        && let Some(sentence) = first_unequal_length(gold, system).and_then(|index| system.corpus.get(index))
    {
        let hint = "the CoNLL-X convention pairs words by position, so use --convention ud";
        bail!("{}:{}: this sentence is not split as gold's is; {hint}", system.name, sentence.line());
    }
    if alignment.ignores_ranges() {
        note(&format!("{}: only one file has multiword tokens, so the words inside them were paired", system.name));
    }
    Ok(alignment)
}

/// The index of the first sentence that one file lacks, or has with another number of words.
fn first_unequal_length(gold: &Treebank, system: &Treebank) -> Option<usize> {
    let length = |file: &Treebank, index: usize| file.corpus.get(index).map(|sentence| sentence.len());
    (0..gold.corpus.len().max(system.corpus.len())).find(|&index| length(gold, index) != length(system, index))
}

fn note_other_forms(gold: &Treebank, system: &Treebank) {
    let mut differing = gold.corpus.sentences().zip(system.corpus.sentences()).flat_map(|(gold, system)| {
        gold.words().filter(move |&word| gold.form(word) != system.form(word)).map(move |word| system.line_of(word))
    });
    if let Some(line) = differing.next() {
        let (count, total) = (1 + differing.count(), gold.corpus.word_count());
        note(&format!("{}:{line}: {count} of {total} words are not gold's and were paired by position", system.name));
    }
}

fn system_json(system: &Scored, convention: Convention) -> Value {
    let Scored { name, counts, tags } = system;
    let mut object = Map::from_iter([("name".to_owned(), json!(name))]);
    object.extend(convention.metrics().map(|metric| (metric.key().to_owned(), json!(counts[metric].percent()))));
    let tallies = convention.metrics().map(|metric| (metric.key().to_owned(), json!(counts[metric])));
    object.insert("tags".to_owned(), json!(tags));
    object.insert("coverage".to_owned(), json!({ "sentences": counts.sentences, "words": counts.words }));
    object.insert("counts".to_owned(), tallies.collect());
    Value::Object(object)
}

fn write_report(out: &mut impl Write, gold: &Treebank, systems: &[Scored], convention: Convention) -> io::Result<()> {
    writeln!(out, "Gold        {}", printable(&gold.name))?;
    for (number, system) in (1..).zip(systems) {
        writeln!(out, "System {number:<4} {}", printable(&system.name))?;
    }
    writeln!(out, "Convention  {}: {}", convention.name(), convention.summary())?;
    // What is left out depends on gold alone.
    if let Some(Counts { sentences, words, .. }) = systems.first().map(|system| &system.counts) {
        let (sentences, words) = (sentences.describe("sentence"), words.describe("word"));
        writeln!(out, "Coverage    {sentences}, {words}")?;
    }
    let columns = (WIDTH - NAME_WIDTH) / SCORE_WIDTH;
    for (block, systems) in systems.chunks(columns).enumerate() {
        writeln!(out)?;
        write_row(out, "", (1..=systems.len()).map(|nth| format!("System {}", block * columns + nth)))?;
        write_row(out, "Tags", systems.iter().map(|system| system.tags.name().to_owned()))?;
        for metric in convention.metrics() {
            if matches!(metric, Metric::Uas | Metric::Clas | Metric::Upos | Metric::Tokens) {
                writeln!(out)?;
            }
            let in_gold = compared_column(metric).is_none_or(|column| is_filled(&gold.corpus, column));
            let cell = |system: &Scored| match system.counts[metric] {
                tally if in_gold && !tally.is_empty() => format!("{:.2}", tally.percent()),
                _ => "-".to_owned(),
            };
            write_row(out, metric.name(), systems.iter().map(cell))?;
        }
    }
    Ok(())
}

/// The column without which a metric says nothing.
fn compared_column(metric: Metric) -> Option<Column> {
    match metric {
        Metric::Upos => Some(Column::Upos),
        Metric::Xpos => Some(Column::Xpos),
        Metric::Feats => Some(Column::Feats),
        Metric::Lemmas => Some(Column::Lemma),
        _ => None,
    }
}

fn write_row(out: &mut impl Write, name: &str, mut cells: impl Iterator<Item = String>) -> io::Result<()> {
    write!(out, "{name:NAME_WIDTH$}")?;
    cells.try_for_each(|cell| write!(out, "{cell:>SCORE_WIDTH$}"))?;
    writeln!(out)
}
