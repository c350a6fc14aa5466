//! `arcscope grammar`: prints a written grammar or a treebank's grammar, also in Chomsky normal form.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::cli::args::input::InputArguments;
use crate::cli::models::{check_trained_for, load_model};
use crate::cli::note_each;
use crate::cli::output::write_output;
use crate::formats::{Contents, ReadOptions, Treebank, display_name, open_text};
use crate::parsers::ParserKind;
use crate::parsers::phrase::chart_decoders::CKY;
use crate::parsers::phrase::grammar::Grammar;
use crate::parsers::phrase::pcfg::{self, Counts, list_rules};
use crate::parsers::phrase_examples;
use crate::parsers::training::GrammarOptions;
use crate::syntax::{Sentence, printable};

/// This many bytes at the start of a file tell a grammar from a treebank.
const SAMPLE_BYTES: u64 = 1 << 16;

/// A treebank's trees are unpacked this many at a time, which bounds the memory.
const BATCH_SENTENCES: usize = 1024;

/// Print a grammar in Chomsky normal form, or a treebank's PCFG with its counts
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  arcscope grammar airline.cfg --cnf
  arcscope grammar train.mrg -o treebank.gr
  arcscope grammar --model phrases.model")]
pub(crate) struct Arguments {
    /// A CFG or PCFG, a file or folder of phrase trees, or - for standard input
    #[arg(required_unless_present = "model")]
    file: Option<PathBuf>,

    /// Convert the grammar to Chomsky normal form, with the symbols that cky's chart has
    #[arg(long)]
    cnf: bool,

    /// Print this model's grammar, with its annotated symbols
    #[arg(long, short, value_name = "FILE", conflicts_with_all = ["file", "cnf"])]
    model: Option<PathBuf>,

    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    input: InputArguments,
}

/// What the user's file holds.
enum Source {
    Grammar(Box<Grammar>),
    Treebank(Box<Treebank>),
}

/// Runs the command.
pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let text = match &arguments.file {
        Some(path) => grammar_of_file(path, arguments)?,
        None => grammar_of_model(arguments.model.as_deref())?,
    };
    let inputs: Vec<&Path> = arguments.file.iter().chain(&arguments.model).map(PathBuf::as_path).collect();
    write_output(arguments.output.as_deref(), &inputs, |out| Ok(out.write_all(text.as_bytes())?))
}

fn grammar_of_model(path: Option<&Path>) -> anyhow::Result<String> {
    let model = load_model(path)?;
    check_trained_for(&model, ParserKind::linear(&CKY))?;
    Ok(list_rules(&*model.section(pcfg::PART.name)?))
}

fn grammar_of_file(path: &Path, arguments: &Arguments) -> anyhow::Result<String> {
    let name = display_name(path);
    let grammar = match read(path, &name, arguments.input.options())? {
        Source::Grammar(grammar) => *grammar,
        Source::Treebank(treebank) if arguments.cnf => Grammar::read(&name, counted_rules(&treebank)?.as_bytes())?,
        Source::Treebank(treebank) => return counted_rules(&treebank),
    };
    note_each(grammar.warnings(&name));
    let text = if arguments.cnf { grammar.normal_form_text() } else { grammar.rules_text() };
    text.with_context(|| printable(&name).into_owned())
}

/// Reads a file once, so that it can be standard input.
fn read(path: &Path, name: &str, options: ReadOptions) -> anyhow::Result<Source> {
    if path.is_dir() {
        return Ok(Source::Treebank(Box::new(Treebank::open(path, options)?)));
    }
    let mut rest = open_text(path, options)?;
    let mut start = Vec::new();
    rest.by_ref().take(SAMPLE_BYTES).read_to_end(&mut start).with_context(|| format!("cannot read {name}"))?;
    let text = start.as_slice().chain(rest);
    let options = ReadOptions { encoding: None, ..options };
    // Text that is neither may be a grammar with a mistake, which the grammar's reader can name.
    let is_plain_text = matches!(Contents::new(name, start.as_slice(), options), Ok(Contents::Plain(_)));
    if is_plain_text || Grammar::begins(&String::from_utf8_lossy(&start)) {
        return Ok(Source::Grammar(Box::new(Grammar::read(name, text)?)));
    }
    Ok(Source::Treebank(Box::new(Treebank::read(name, text, options)?)))
}

/// The rules of a treebank as it has them, without function tags and empty elements.
fn counted_rules(treebank: &Treebank) -> anyhow::Result<String> {
    let sentences: Vec<Sentence<'_>> = treebank.corpus.sentences().collect();
    let mut examples = sentences.chunks(BATCH_SENTENCES).flat_map(|batch| phrase_examples(batch, None)).peekable();
    ensure!(examples.peek().is_some(), "{} has no phrase trees, so it has no grammar", treebank.name);
    Ok(list_rules(&Counts::of(examples, GrammarOptions::PLAIN)))
}
