//! The command line.
//!
//! `commands/` has a file or a folder for each command, and `args/` has the options that several commands
//! share. Each module imports only from those before it in this order: `messages`, `progress`, `models`,
//! `downloads`, `languages`, `alignment`, `conversion`, `output`, `args`, `scoring`, `commands`.
//! `help/` arranges the commands and their options for `-h` and `--help`, and `mistyped_command` suggests a command.
//!
//! Results go to standard output. Progress and notes go to standard error. The exit status is 0 for
//! success, 1 for bad input, 2 for bad usage, and 3 for scores that fail a check.

mod alignment;
mod args;
mod commands;
mod conversion;
mod downloads;
mod help;
mod languages;
mod messages;
mod mistyped_command;
mod models;
mod output;
mod progress;
mod scoring;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::args::oracle::join_oracle_kind;
use self::commands::{
    adapter, completions, config, consistency, convert, decoders, diff, eval, explore, get, grade, grammar,
    link_grammar, man, notes, parse, report, rewrite, search, show, stats, tour, trace, train, validate,
};
use self::messages::{note, note_each, report};
use crate::eval::NoCurve;
use crate::formats::Diagnostic;
use crate::syntax::printable;

const EXIT_BAD_INPUT: u8 = 1;
const EXIT_BAD_USAGE: u8 = 2;
const EXIT_FAILED_CHECK: u8 = 3;

/// A terminal explorer for treebanks and statistical parsers
#[derive(Debug, Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  arcscope                                # explore the samples; ? shows keys
  arcscope tour                           # take a five-minute lesson
  arcscope --text \"I saw her duck.\"       # parse and explore your own text
  arcscope get en_ewt                     # download a treebank
  arcscope dev.conllu                     # browse, search and correct it
  arcscope dev.conllu parsed.conllu       # see what a parser got wrong
  arcscope eval dev.conllu parsed.conllu  # print that parser's scores"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    explore: explore::Arguments,
}

#[derive(Debug, Subcommand)]
enum Command {
    Tour(tour::Arguments),
    Show(show::Arguments),
    Eval(eval::Arguments),
    Report(report::Arguments),
    Diff(diff::Arguments),
    Consistency(consistency::Arguments),
    Stats(stats::Arguments),
    Validate(validate::Arguments),
    Search(search::Arguments),
    Rewrite(rewrite::Arguments),
    Notes(notes::Arguments),
    Parse(parse::Arguments),
    LinkGrammar(link_grammar::Arguments),
    Convert(convert::Arguments),
    Train(train::Arguments),
    Trace(trace::Arguments),
    Grammar(grammar::Arguments),
    Grade(grade::Arguments),
    Decoders(decoders::Arguments),
    Adapter(adapter::Arguments),
    Config(config::Arguments),
    Get(get::Arguments),
    Completions(completions::Arguments),
    Man(man::Arguments),
}

/// An error in how a command was called, and not in the contents of a file. It gives exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct UsageError(pub(crate) String);

/// Runs the command that the process was started with, and prints its error if it fails.
pub fn main() -> ExitCode {
    let outcome = parse_arguments().and_then(run);
    crate::outside::end_all();
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if is_broken_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    report("error", &format!("{error:#}"));
    if let Some(Diagnostic { excerpt: Some(excerpt), line, .. }) = error.downcast_ref() {
        let _ = writeln!(io::stderr(), "{}", excerpt.render(*line));
    }
    if error.is::<eval::FailedCheck>() {
        return ExitCode::from(EXIT_FAILED_CHECK);
    }
    ExitCode::from(if is_bad_usage(&error) { EXIT_BAD_USAGE } else { EXIT_BAD_INPUT })
}

/// Parses the command line. A mistyped command is an error; for any other fault this prints clap's message and exits.
fn parse_arguments() -> anyhow::Result<Arguments> {
    let arguments = join_oracle_kind(std::env::args_os());
    if let Some(first) = arguments.get(1).and_then(|argument| argument.to_str()) {
        mistyped_command::check(first)?;
    }
    try_parse(&arguments).map_err(|error| {
        // clap's message quotes the bad argument, which may be a file name with control characters.
        // Parsing printable copies of the arguments gives a message that is safe for the terminal.
        let copies = arguments.iter().map(|argument| printable(&argument.to_string_lossy()).into_owned());
        let safe_error = try_parse(copies).err();
        safe_error.unwrap_or(error).exit()
    })
}

fn try_parse(words: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> Result<Arguments, clap::Error> {
    let matches = help::with_overview(program()).try_get_matches_from(words)?;
    Arguments::from_arg_matches(&matches).map_err(|error| error.format(&mut program()))
}

/// clap's description of all commands and options.
fn program() -> clap::Command {
    help::with_grouped_options(Arguments::command())
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Some(command) = arguments.command else { return explore::run(&arguments.explore) };
    match command {
        Command::Tour(arguments) => tour::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Eval(arguments) => eval::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Consistency(arguments) => consistency::run(&arguments),
        Command::Stats(arguments) => stats::run(&arguments),
        Command::Validate(arguments) => validate::run(&arguments),
        Command::Search(arguments) => search::run(&arguments),
        Command::Rewrite(arguments) => rewrite::run(&arguments),
        Command::Notes(arguments) => notes::run(&arguments),
        Command::Parse(arguments) => parse::run(arguments),
        Command::LinkGrammar(arguments) => link_grammar::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Train(arguments) => train::run(&arguments),
        Command::Trace(arguments) => trace::run(&arguments),
        Command::Grammar(arguments) => grammar::run(&arguments),
        Command::Grade(arguments) => grade::run(&arguments),
        Command::Decoders(arguments) => decoders::run(&arguments),
        Command::Adapter(arguments) => adapter::run(&arguments),
        Command::Config(arguments) => config::run(&arguments),
        Command::Get(arguments) => get::run(&arguments),
        Command::Completions(arguments) => completions::run(&arguments, program()),
        Command::Man(arguments) => man::run(&arguments, program()),
    }
}

/// Whether an error lies in the command line, and not in the input.
fn is_bad_usage(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref);
    error.is::<UsageError>() || cause.is_some_and(|cause| cause.is::<NoCurve>())
}

/// Whether an error only says that the reader of the output has gone, as `head` does after a few lines.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    io_errors.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_examples_that_it_accepts() {
        let root = Arguments::command();
        for command in root.get_subcommands().chain([&root]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<&str> = help.lines().filter(|line| line.starts_with("  arcscope")).collect();
            assert!(!examples.is_empty(), "{} has no example", command.get_name());
            for example in examples {
                let words = shlex::split(example).unwrap().into_iter().take_while(|word| word != ">" && word != "|");
                assert_eq!(try_parse(words).err().map(|error| error.to_string()), None, "{example}");
            }
        }
    }
}
