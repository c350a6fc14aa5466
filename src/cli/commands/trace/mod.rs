//! `arcscope trace`: prints the steps by which a decoder parses sentences.
//!
//! `tracer.rs` runs the decoder, and `output.rs` prints each run as the page that [`crate::explain`] makes of it.
//! `transitions.rs` prints only the transitions, which the oracle can give without a model.

mod arguments;
mod choosers;
mod decoder_choice;
mod json;
mod learning;
mod output;
mod tracer;
mod transitions;

use std::path::Path;

use anyhow::{Context, ensure};

pub(crate) use self::arguments::Arguments;
use self::arguments::Format;
use self::output::Output;
use self::tracer::{TracedParse, Tracer, check_length};
use crate::cli::args::scores;
use crate::cli::args::sentences::{chosen_sentence, chosen_sentences};
use crate::cli::{UsageError, note};
use crate::formats::{ScoreTable, display_name};
use crate::parsers::graph::trace_scores;
use crate::parsers::phrase::grammar::Grammar;
use crate::syntax::Sentence;

/// Runs the command.
pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    if arguments.learning.learn {
        return learning::run(arguments);
    }
    match &arguments.sentences.scores {
        Some(path) => run_on_scores(path, arguments),
        None => run_on_sentences(arguments),
    }
}

fn run_on_scores(path: &Path, arguments: &Arguments) -> anyhow::Result<()> {
    let decoder = scores::decoder(&arguments.decoding)?;
    let table = ScoreTable::open(path, arguments.input.options())?;
    let treebank = table.treebank(&display_name(path));
    let sentence = chosen_sentence(&treebank, arguments.sentence.as_deref())?;
    let format = arguments.format.unwrap_or_default();
    decoder_choice::check_options(arguments, format, decoder, sentence)?;
    check_length(sentence).context(treebank.name.clone())?;

    let (parse, steps) = trace_scores(decoder, &table, None).context(treebank.name.clone())?;
    let mut output = Output::new(arguments, format, None, 1)?;
    output
        .add(TracedParse { sentence, decoder, scorer: None, tags: None, parse, steps })
        .context(treebank.name.clone())?;
    output.finish()
}

fn run_on_sentences(arguments: &Arguments) -> anyhow::Result<()> {
    let model = arguments.decoding.model_with(arguments.input)?;
    let treebank = arguments.sentences.read_whole(arguments.input, &model)?;
    let sentences = chosen_sentences(&treebank, arguments.sentence.as_deref())?;
    let first = *sentences.first().context("there is no sentence to trace")?;
    if sentences.len() > 1 && (arguments.step.is_some() || arguments.choosers.has_moves()) {
        let option = if arguments.step.is_some() { "--step" } else { "--moves" };
        return Err(UsageError(format!("{option} takes one sentence: choose it with --sentence")).into());
    }

    let format = chosen_format(arguments, &sentences);
    let decoder = decoder_choice::choose(arguments, &model, first)?;
    decoder_choice::check_options(arguments, format, decoder, first)?;
    if format == Format::Transitions && arguments.choosers.oracle_leads() && !arguments.choosers.has_moves() {
        return transitions::print_oracle(arguments, decoder, &treebank, &sentences);
    }

    let tracer = Tracer::new(arguments, &model, decoder, &treebank, &sentences)?;
    let grammar = Grammar::of(&model);
    let mut output = Output::new(arguments, format, grammar.as_deref(), sentences.len())?;
    let mut failures = 0;
    for &sentence in &sentences {
        let added = tracer.trace(sentence).and_then(|trace| output.add(trace));
        let Err(error) = added.with_context(|| treebank.locate(sentence)) else { continue };
        // One sentence that cannot be traced does not stop the others.
        if sentences.len() == 1 || error.is::<std::io::Error>() {
            return Err(error);
        }
        note(&format!("{error:#}"));
        output.skip()?;
        failures += 1;
    }
    output.finish()?;
    ensure!(failures == 0, "{failures} of {} sentences could not be traced", sentences.len());
    Ok(())
}

/// The format that the user named. Otherwise it is text, except for the oracle on a whole treebank.
fn chosen_format(arguments: &Arguments, sentences: &[Sentence<'_>]) -> Format {
    if let Some(format) = arguments.format {
        return format;
    }
    if arguments.labels {
        return Format::Transitions;
    }
    let is_whole_treebank = arguments.sentence.is_none() && sentences.len() > 1;
    if is_whole_treebank && arguments.choosers.oracle_leads() && !arguments.blank {
        note("each line has the transitions of one sentence; --labels adds labels, and --format text gives tables");
        return Format::Transitions;
    }
    Format::Text
}
