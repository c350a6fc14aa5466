//! Prints the traces of one or several sentences as one document.

use std::io::{BufWriter, StdoutLock, Write};

use anyhow::{Error, ensure};
use serde_json::Value;

use super::arguments::{Arguments, Format, StepChoice};
use super::tracer::TracedParse;
use super::{json, transitions};
use crate::cli::args::sentences::sentence_heading;
use crate::cli::{note, note_each};
use crate::draw::ascii::TextWriter;
use crate::draw::{Page, PageFormat, page_json, write_pages};
use crate::eval::Convention;
use crate::explain::transition::left_over_note;
use crate::explain::{DependencyRun, Exercise, Run, push_parser_name, step_page, tables, worksheet};
use crate::formats::json_text;
use crate::parsers::ParserKind;
use crate::parsers::phrase::grammar::Grammar;
use crate::syntax::TreeKind;

/// Standard output, and the traces that have been added to it.
pub(super) struct Output<'a> {
    arguments: &'a Arguments,
    format: Format,
    /// The written grammar that the decoder uses, which a worksheet prints.
    grammar: Option<&'a Grammar>,
    /// Whether there are several sentences. Each then has a heading, and JSON is a list.
    has_several: bool,
    out: TextWriter<BufWriter<StdoutLock<'static>>>,
    /// How many traces have been added.
    count: usize,
    /// The pages of a LaTeX or SVG document, whose start depends on all of them. Other formats are written at once.
    pages: Vec<Page>,
    /// The parser to name at the end of the document.
    parser: Option<ParserKind>,
    /// The explanation of a row in the tables, for the end of the document.
    table_note: Option<&'static str>,
}

impl<'a> Output<'a> {
    pub(super) fn new(
        arguments: &'a Arguments,
        format: Format,
        grammar: Option<&'a Grammar>,
        sentence_count: usize,
    ) -> anyhow::Result<Self> {
        let out = arguments.appearance.stdout(format == Format::Text)?;
        Ok(Self {
            arguments,
            format,
            grammar,
            has_several: sentence_count > 1,
            out,
            count: 0,
            pages: Vec::new(),
            parser: None,
            table_note: None,
        })
    }

    /// Adds the trace of the next sentence.
    pub(super) fn add(&mut self, trace: TracedParse<'_>) -> anyhow::Result<()> {
        // The page of one step names its parser, and the oracle's transitions owe nothing to a scorer.
        if self.arguments.step.is_none() && !self.arguments.choosers.oracle_leads() {
            self.parser = trace.parser().filter(|kind| kind.names_scorer());
        }
        match self.format {
            Format::Transitions => writeln!(self.out, "{}", transitions::line_of_trace(&trace, self.arguments.labels))?,
            Format::Json => {
                let document = self.json(trace)?;
                self.write_json(&document)?;
            }
            Format::Text => {
                if self.arguments.step.is_none() && !self.arguments.blank {
                    self.table_note = self.table_note.or(left_over_note(&trace.steps));
                }
                let page = self.page(trace)?;
                if self.count > 0 {
                    writeln!(self.out)?;
                }
                write_pages(&mut self.out, vec![page], PageFormat::Text)?;
            }
            Format::Latex | Format::Svg => self.pages.push(self.page(trace)?),
        }
        self.count += 1;
        Ok(())
    }

    /// Passes over a sentence that has no trace. It keeps its line among lines of transitions.
    pub(super) fn skip(&mut self) -> anyhow::Result<()> {
        if self.format == Format::Transitions {
            writeln!(self.out)?;
        }
        Ok(())
    }

    /// Ends the document. Plain tables and transitions may be read by programs, so a note names their parser.
    pub(super) fn finish(mut self) -> anyhow::Result<()> {
        if let Some(last_page) = self.pages.last_mut() {
            push_parser_name(last_page, self.parser);
        }
        match self.format {
            _ if self.count == 0 => {}
            Format::Latex => write_pages(&mut self.out, self.pages, PageFormat::Latex)?,
            Format::Svg => write_pages(&mut self.out, self.pages, PageFormat::Svg)?,
            Format::Json if self.has_several => writeln!(self.out, "]")?,
            Format::Json | Format::Text | Format::Transitions => {}
        }
        self.out.flush()?;
        note_each(self.table_note);
        if let (Format::Text | Format::Transitions, Some(kind)) = (self.format, self.parser) {
            note(&format!("parsed by {}", kind.full_name()));
        }
        Ok(())
    }

    /// The page for one step, a worksheet, or else the tables of the whole run.
    fn page(&self, trace: TracedParse<'_>) -> anyhow::Result<Page> {
        if let Some(choice) = self.arguments.step {
            let run = run_of(trace);
            return Ok(step_page(&run, position_of(choice, &run)?));
        }
        let has_heading = self.has_several || self.arguments.blank;
        let mut page = if has_heading { Page::titled(&sentence_heading(trace.sentence)) } else { Page::default() };
        if self.arguments.blank {
            let exercise = Exercise::new(trace.sentence, trace.decoder, &trace.parse, &trace.steps, self.grammar);
            page.append(worksheet(&exercise).map_err(Error::msg)?);
        } else {
            for scene in tables::chart_scenes(trace.sentence, &trace.steps) {
                page.push_drawing(scene);
            }
            page.push_tables(tables::tables(trace.sentence, &trace.steps, self.arguments.choosers.oracle_leads()));
        }
        Ok(page)
    }

    /// One step, a worksheet with only the first configuration, or else every step.
    fn json(&self, trace: TracedParse<'_>) -> anyhow::Result<Value> {
        let mut document = json::header(&trace, self.arguments.choosers.oracle_leads());
        if let Some(choice) = self.arguments.step {
            let run = run_of(trace);
            document["steps"] = serde_json::to_value(run.steps().get(position_of(choice, &run)?).as_slice())?;
        } else if self.arguments.blank {
            document["steps"] = json::first_configuration(&trace.steps).into_iter().collect();
            document["worksheet"] = page_json(&self.page(trace)?);
        } else {
            document["steps"] = serde_json::to_value(&trace.steps)?;
        }
        Ok(document)
    }

    fn write_json(&mut self, document: &Value) -> std::io::Result<()> {
        if self.has_several {
            write!(self.out, "{}", if self.count == 0 { "[" } else { "," })?;
        }
        writeln!(self.out, "{}", json_text(document))
    }
}

/// The run as the stepper has it, so that steps have the same numbers here and there.
fn run_of(trace: TracedParse<'_>) -> Run {
    let TracedParse { sentence, decoder, scorer, parse, steps, .. } = trace;
    match decoder.tree_kind() {
        TreeKind::Phrase => Run::of_phrases(sentence, &parse, steps),
        TreeKind::Dependency => {
            let convention = Convention::for_gold(sentence.corpus());
            let mut run = DependencyRun::new(sentence, decoder, &parse, steps, convention);
            run.scorer = scorer;
            Run::Dependency(run)
        }
    }
}

/// The position in a run that `--step` names.
fn position_of(choice: StepChoice, run: &Run) -> anyhow::Result<usize> {
    let step_count = run.steps().len();
    let StepChoice::Number(number) = choice else { return Ok(step_count) };
    let first = run.step_number(0);
    ensure!(
        (first..=step_count).contains(&number),
        "there is no step {number}: give a number from {first} to {step_count}, or end"
    );
    Ok(number - first)
}
