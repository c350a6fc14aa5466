//! `arcscope parse`: parses a file of any size, a chunk at a time.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::decoding::DecodingArguments;
use super::input::InputArguments;
use super::ordered::map_in_order;
use super::{UsageError, note};
use crate::formats::{self, Chunk, Chunks, Diagnostic, ReadError, Severity, Treebank, conll};
use crate::model::Model;
use crate::parsers::{Familiarity, Parser, Request, Workspace};
use crate::syntax::Sentence;

/// Parse a file and print it as CoNLL-U
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  arcscope parse dev.conllu --decoder eisner --tags predicted > parsed.conllu")]
pub struct Arguments {
    /// The sentences, or - for standard input
    file: PathBuf,

    /// Write to this file, whole or not at all, instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// How many sentences to parse at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,

    #[command(flatten)]
    decoding: DecodingArguments,

    #[command(flatten)]
    input: InputArguments,
}

/// Runs the command.
pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let model = arguments.decoding.model()?;
    let job = Job {
        arguments,
        name: formats::display_name(&arguments.file),
        threads: arguments.threads.map_or_else(rayon::current_num_threads, usize::from),
        parser: arguments.decoding.parser(&model)?,
        familiarity: Familiarity::of(&model)?,
        model: &model,
    };
    let Some(output) = &arguments.output else {
        // What is printed cannot be taken back, so a file that can be read twice is checked first.
        if arguments.file.is_file() && arguments.file.as_os_str() != "-" {
            map_in_order(job.chunks()?, job.threads, |chunk, (): &mut ()| job.read(chunk).map(drop), Ok)?;
        }
        return job.parse_to(&mut io::stdout());
    };
    let mut inputs = [&arguments.file].into_iter().chain(&arguments.decoding.model);
    if inputs.any(|input| formats::same_file(input, output)) {
        return Err(UsageError(format!("{} is both an input and the output", output.display())).into());
    }
    formats::write_atomically(output, |out| job.parse_to(out)).map_err(|error| match error.downcast::<io::Error>() {
        Ok(cause) => anyhow::Error::new(cause).context(format!("cannot write {}", output.display())),
        Err(other) => other,
    })
}

struct Job<'a> {
    arguments: &'a Arguments,
    name: String,
    threads: usize,
    model: &'a Model,
    parser: Parser,
    familiarity: Familiarity,
}

/// One chunk, parsed.
struct Batch {
    treebank: Treebank,
    text: String,
    trained_on: usize,
}

impl Job<'_> {
    fn chunks(&self) -> Result<impl Iterator<Item = Result<Chunk, ReadError>> + Send, ReadError> {
        Ok(Chunks::new(&self.name, formats::open(&self.arguments.file)?, self.arguments.input.options()))
    }

    fn locate(&self, sentence: Sentence<'_>) -> String {
        format!("{}:{}", self.name, sentence.line())
    }

    /// The sentences of a chunk, unless one is broken or too long.
    fn read(&self, chunk: Result<Chunk, ReadError>) -> anyhow::Result<Treebank> {
        let treebank = Treebank::from_chunk(&self.name, &chunk?, self.arguments.input.options()).whole()?;
        for sentence in treebank.corpus.sentences() {
            self.parser.check_length(sentence.len()).with_context(|| self.locate(sentence))?;
        }
        Ok(treebank)
    }

    fn parse(&self, treebank: Treebank, workspace: &mut Workspace) -> anyhow::Result<Batch> {
        let mut text = String::with_capacity(80 * treebank.corpus.word_count());
        for sentence in treebank.corpus.sentences() {
            let request = Request::new(sentence, self.arguments.decoding.tags_for(sentence));
            let parse = self.parser.parse(&request, workspace).with_context(|| self.locate(sentence))?;
            let tree = parse.analysis.dependencies().context("the decoder gave no dependency tree")?;
            conll::write_parsed(&mut text, sentence, tree, parse.tags.as_deref());
        }
        let trained_on =
            treebank.corpus.sentences().filter(|&sentence| self.familiarity.was_trained_on(sentence)).count();
        Ok(Batch { treebank, text, trained_on })
    }

    fn parse_to(&self, out: &mut (dyn Write + Send)) -> anyhow::Result<()> {
        let (mut noted, mut sentences, mut seen) = (Vec::<Severity>::new(), 0, 0);
        let deliver = |Batch { treebank, text, trained_on }: Batch| {
            if sentences == 0 {
                self.arguments.decoding.check_suits(self.model, &self.name, &treebank.corpus)?;
            }
            for diagnostic @ Diagnostic { severity, .. } in treebank.notes() {
                if !noted.contains(severity) {
                    noted.push(*severity);
                    note(&diagnostic.to_string());
                }
            }
            (sentences, seen) = (sentences + treebank.corpus.len(), seen + trained_on);
            Ok(out.write_all(text.as_bytes())?)
        };
        map_in_order(
            self.chunks()?,
            self.threads,
            |chunk, workspace| self.parse(self.read(chunk)?, workspace),
            deliver,
        )?;
        if seen > 0 {
            note(&format!("{seen} of {sentences} sentences also occur in the model's training data"));
        }
        Ok(out.flush()?)
    }
}
