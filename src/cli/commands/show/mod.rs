//! `arcscope show`: one drawing, for a terminal, a web page or a paper.

mod destination;
mod paper;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};

use self::destination::{DestinationArguments, Format};
use self::paper::PaperArguments;
use super::explore;
use crate::cli::args::appearance::AppearanceArguments;
use crate::cli::args::columns::ColumnArguments;
use crate::cli::args::decoding::DecodingArguments;
use crate::cli::args::input::InputArguments;
use crate::cli::args::named_files::{NamedFile, named_files};
use crate::cli::args::outside::{OutsideArguments, outside_tags};
use crate::cli::args::questions::{Questions, write_explanation};
use crate::cli::args::scores;
use crate::cli::args::sentences::{SentenceArguments, chosen_sentence};
use crate::cli::args::settings::SettingsArguments;
use crate::cli::{UsageError, note};
use crate::draw::{Figure, Layout, Scene, Theme, TikzOptions, stacked_scene, write_svg, write_text, write_tikz};
use crate::explore::{Alternatives, OutsideSystems, SentenceAnalysis, SystemComparison, SystemId};
use crate::figures::{self, CHANGED, FIXED};
use crate::parsers::ScorerKind;
use crate::syntax::{Sentence, printable};

/// Draw one sentence as text, SVG or TikZ
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  arcscope show dev.conllu --sentence 3
  arcscope show --text \"I saw the man with a telescope.\"
  arcscope show dev.conllu parsed.conllu --sentence 3 -o tree.svg
  arcscope show dev.conllu first.conllu second.conllu -s 3 -f tikz --words errors --width 7.5cm --fragment")]
pub(crate) struct Arguments {
    #[command(flatten)]
    sentences: SentenceArguments,

    /// Other parsers' output, as FILE or NAME=FILE, each drawn beside gold
    #[arg(value_name = "SYSTEM")]
    systems: Vec<PathBuf>,

    /// The sentence's number, counting from 1, or its sent_id or the ending of that; id:2 is the sent_id 2
    #[arg(long, short, value_name = "N|ID")]
    sentence: Option<String>,

    #[command(flatten)]
    destination: DestinationArguments,

    /// Where the words go [default: rows for text, a line for pictures and for small phrase trees]
    #[arg(long)]
    layout: Option<Layout>,

    #[command(flatten)]
    paper: PaperArguments,

    #[command(flatten)]
    columns: ColumnArguments,

    /// Draw phrase trees as basic Stanford dependencies
    #[arg(long)]
    dependencies: bool,

    /// Keep the function tags and traces of phrase trees
    #[arg(long, conflicts_with = "dependencies")]
    traces: bool,

    /// List the enhanced dependencies instead, as text or SVG
    #[arg(long, conflicts_with_all = ["systems", "scores", "layout", "columns", "decoder", "scorer", "model", "lang", "grammar", "tags", "parsers"])]
    enhanced: bool,

    #[command(flatten)]
    questions: Questions,

    #[command(flatten)]
    decoding: DecodingArguments,

    #[command(flatten)]
    outside: OutsideArguments,

    #[command(flatten)]
    settings: SettingsArguments,

    #[command(flatten)]
    appearance: AppearanceArguments,

    #[command(flatten)]
    input: InputArguments,
}

/// Phrase trees are printed from the top down if they fit into this many columns and rows.
const PAGE_COLUMNS: usize = 80;
const PAGE_ROWS: usize = 40;

/// Makes the whole drawing before any of it is written, so that a failure leaves no partial output.
pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    arguments.destination.check_name()?;
    let mut drawing = Vec::new();
    draw(&mut drawing, arguments)?;

    let system_files = named_files(&arguments.systems)?;
    let Arguments { sentences, decoding, .. } = arguments;
    let other_files = [&sentences.file, &sentences.scores, &decoding.grammar].into_iter().flatten();
    let inputs: Vec<&Path> =
        system_files.iter().map(|file| &file.path).chain(other_files).map(PathBuf::as_path).collect();
    arguments.destination.write(&drawing, &inputs, &arguments.appearance)
}

fn draw(out: &mut impl Write, arguments: &Arguments) -> anyhow::Result<()> {
    if arguments.format() != Format::Tikz && arguments.paper.tikz_options() != TikzOptions::default() {
        bail!(usage("--width and --fragment need --format tikz"));
    }
    let model = Arc::new(arguments.decoding.model_with(arguments.input)?);
    let sentence_name = arguments.sentence.as_deref();
    let system_files = first_runs(&arguments.systems)?;
    let files = arguments.sentences.read_up_to_sentence(sentence_name, &system_files, arguments.input, &model)?;
    let sentence = chosen_sentence(files.gold(), sentence_name)?;
    for warning in files.diagnostics().filter(|diagnostic| !diagnostic.is_error()) {
        note(&warning.to_string());
    }
    if arguments.enhanced {
        return list_enhanced(out, sentence, arguments);
    }

    arguments.outside.end_parsers_on_signal()?;
    let parsers = arguments.outside.definitions(&arguments.appearance.file)?;
    let outside = OutsideSystems::new(parsers, Vec::new(), outside_tags(arguments.decoding.tags));
    let mut comparison = explore::comparison(files.clone(), model, &arguments.decoding)?.with_outside(&outside);
    outside.learn_tree_kinds(sentence).map_err(anyhow::Error::msg)?;
    let predictions = predictions(arguments, &comparison, sentence)?;
    if arguments.settings.files().next().is_some() {
        bail!(usage("show takes decoders as voters, not files"));
    }
    if let Some(decoder) = predictions.iter().find_map(|source| source.decoder()) {
        comparison.settings = arguments.settings.settings(comparison.model(), decoder, arguments.decoding.scorer)?;
    }
    if arguments.format() == Format::Tikz && arguments.layout == Some(Layout::Rows) {
        bail!(usage("LaTeX draws only a line of words"));
    }

    if arguments.questions.any() {
        arguments.put_beside_gold(predictions.last().copied(), &mut comparison);
        answer_questions(out, comparison, sentence, arguments)
    } else {
        draw_predictions(out, comparison, &predictions, sentence, arguments)
    }
}

impl Arguments {
    fn format(&self) -> Format {
        self.destination.format()
    }

    fn is_text(&self) -> bool {
        self.format() == Format::Text
    }

    fn theme(&self) -> anyhow::Result<Option<Theme>> {
        self.destination.theme(&self.appearance)
    }

    /// Adds the multiword tokens and the chosen columns to the figure of an analysis.
    fn with_details(&self, mut figure: Figure, analysis: &SentenceAnalysis, sentence: Sentence<'_>) -> Figure {
        figures::add_word_details(&mut figure, analysis, sentence, &self.columns.columns);
        for (index, column) in self.columns.columns.iter().enumerate() {
            if figure.has_phrases() {
                note("only dependency trees show columns");
                break;
            }
            if figure.words.iter().all(|word| word.columns.get(index).is_none_or(Vec::is_empty)) {
                note(&format!("no word of this sentence has {column}"));
            }
        }
        figure
    }

    /// Shows a prediction beside gold, or gold alone, as the kind of tree that the options ask for.
    fn put_beside_gold(&self, prediction: Option<SystemId>, comparison: &mut SystemComparison) {
        comparison.right = prediction;
        comparison.shows_annotation = self.traces;
        // `shows_phrases` tells the default kind of tree only while `other_kind` is off.
        comparison.shows_other_kind = false;
        comparison.shows_other_kind = if comparison.shows_phrases() { self.dependencies } else { self.traces };
    }
}

fn usage(message: &str) -> UsageError {
    UsageError(message.to_owned())
}

/// The files of the systems. Of the files that share a name, only the first is drawn.
fn first_runs(arguments: &[PathBuf]) -> Result<Vec<NamedFile>, UsageError> {
    let mut files = named_files(arguments)?;
    let count = files.len();
    let mut names = HashSet::new();
    files.retain(|file| file.name.clone().is_none_or(|name| names.insert(name)));
    if files.len() < count {
        note("only the first run of each system is drawn");
    }
    Ok(files)
}

/// The systems to draw beside gold. A decoder runs if an option asks for one, or if there is no other tree.
fn predictions(
    arguments: &Arguments,
    comparison: &SystemComparison,
    sentence: Sentence<'_>,
) -> anyhow::Result<Vec<SystemId>> {
    let decoding = &arguments.decoding;
    if comparison.files().scores.is_some() {
        return Ok(vec![SystemId::on_score_table(scores::decoder(decoding)?)]);
    }
    let mut sources: Vec<SystemId> = comparison.systems().named().collect();
    let wants_decoder = decoding.is_named()
        || decoding.scorer.is_some()
        || (decoding.tags.is_some() && !arguments.outside.any())
        || arguments.settings.any()
        || arguments.questions.any();
    let has_tree = !sources.is_empty() || sentence.is_parsed() || sentence.has_phrases();
    if wants_decoder || !has_tree {
        let mut source = explore::chosen_decoder(comparison, decoding)?;
        if let Some(decoder) = source.decoder() {
            if sentence.len() > decoding.parser_kind(comparison.model(), decoder).max_words() {
                source = SystemId::of_parser(decoding.fallback_parser(comparison.model(), decoder, 1));
            }
            decoding.check_sentence(comparison.model(), decoder, comparison.files().gold(), sentence)?;
        }
        sources.push(explore::with_outside_voters(source, &arguments.outside));
    }
    Ok(sources)
}

/// Analyses the sentence, and fails if one of its trees is missing.
fn analyse(comparison: &SystemComparison, sentence: Sentence<'_>) -> anyhow::Result<SentenceAnalysis> {
    let analysis = SentenceAnalysis::of(comparison, sentence.index());
    if let Some(error) = analysis.errors.first() {
        bail!("{error}");
    }
    if comparison.parsers().were_trained_on(sentence) {
        note("the model was trained on this sentence");
    }
    Ok(analysis)
}

/// Draws each prediction beside gold, or gold alone if there is no prediction.
fn draw_predictions(
    out: &mut impl Write,
    mut comparison: SystemComparison,
    predictions: &[SystemId],
    sentence: Sentence<'_>,
    arguments: &Arguments,
) -> anyhow::Result<()> {
    let mut drawings = Vec::new();
    for index in 0..predictions.len().max(1) {
        arguments.put_beside_gold(predictions.get(index).copied(), &mut comparison);
        let analysis = analyse(&comparison, sentence)?;
        if let Some(verdict) = analysis.phrases().and_then(|phrases| phrases.verdict.as_ref()) {
            note(&verdict.summary());
        }
        drawings.push(arguments.with_details(arguments.paper.figure(&analysis), &analysis, sentence));
    }
    write_figures(out, drawings, arguments)
}

/// Draws the decoder's tree under the fixed heads and tags, or its other trees, and explains a word if asked to.
fn answer_questions(
    out: &mut impl Write,
    mut comparison: SystemComparison,
    sentence: Sentence<'_>,
    arguments: &Arguments,
) -> anyhow::Result<()> {
    let questions = &arguments.questions;
    if questions.need_text() && !arguments.is_text() {
        bail!(usage(
            "--k, --readings and --why write text; a picture holds one tree, which --fix-head can choose among dependencies"
        ));
    }
    if comparison.shows_phrases() && questions.are_about_arcs() {
        bail!(usage("of these options, a phrase decoder takes only --k"));
    }
    comparison.set_overrides(sentence.index(), Some(questions.overrides(sentence)?));
    let analysis = analyse(&comparison, sentence)?;
    let alternatives = questions.alternatives(&comparison, &analysis)?;
    let explanations = questions.explanations(&comparison, analysis.index)?;

    if let Some(alternatives) = alternatives {
        write_alternatives(out, &alternatives, &comparison, sentence, arguments)?;
    } else {
        let figure = arguments.with_details(arguments.paper.figure(&analysis), &analysis, sentence);
        write_figures(out, vec![figure], arguments)?;
        if arguments.is_text()
            && let Some(what_if) = analysis.what_if()
        {
            let fixed = format!("{}  {}", what_if.overrides.describe(sentence), what_if.effect());
            writeln!(out, "{FIXED} {}", printable(fixed.trim_end()))?;
            writeln!(out, "{CHANGED} {}", printable(&what_if.consequences()))?;
        }
    }
    for explanation in &explanations {
        write_explanation(out, explanation)?;
    }
    if !explanations.is_empty() && comparison.parsers().scorer() == ScorerKind::Neural {
        writeln!(out, "\nThese are the network's probabilities. Named features need --scorer linear.")?;
    }
    Ok(())
}

fn write_alternatives(
    out: &mut impl Write,
    alternatives: &Alternatives,
    comparison: &SystemComparison,
    sentence: Sentence<'_>,
    arguments: &Arguments,
) -> anyhow::Result<()> {
    for remark in &alternatives.notes {
        note(remark);
    }
    writeln!(out, "{}: {}", comparison.system_name(alternatives.source), printable(&alternatives.title))?;
    for tree in &alternatives.trees {
        let parts = [&tree.name].into_iter().chain(&tree.scores).chain([&tree.differences]);
        let parts: Vec<&str> = parts.map(|part| part.trim()).filter(|part| !part.is_empty()).collect();
        writeln!(out, "\n{}", printable(&parts.join(" · ")))?;
        let figure = arguments.with_details(figures::alternative(tree), &tree.analysis, sentence);
        write_figures(out, vec![figure], arguments)?;
    }
    Ok(())
}

fn list_enhanced(out: &mut impl Write, sentence: Sentence<'_>, arguments: &Arguments) -> anyhow::Result<()> {
    let name = arguments.sentence.as_deref().unwrap_or("1");
    let scene = Scene::enhanced(sentence, None)
        .with_context(|| format!("sentence {name} has no enhanced dependencies in its DEPS column"));
    match arguments.format() {
        Format::Text => write_text(out, &scene?, arguments.theme()?.as_ref())?,
        Format::Svg => write_svg(out, &scene?)?,
        Format::Tikz => bail!(usage("enhanced dependencies are listed as text or SVG")),
    }
    Ok(())
}

/// Writes the figures of one sentence. As text each is a drawing of its own, and otherwise they make one picture.
fn write_figures(out: &mut impl Write, drawings: Vec<Figure>, arguments: &Arguments) -> anyhow::Result<()> {
    let mut drawings = if arguments.is_text() { drawings } else { figures::stacked(drawings) };
    arguments.paper.cut(&mut drawings)?;
    arguments.paper.remove_marks(&mut drawings);
    match arguments.format() {
        Format::Text => {
            let theme = arguments.theme()?;
            for (index, figure) in drawings.iter().enumerate() {
                if index > 0 {
                    writeln!(out)?;
                }
                let scene = text_scene(figure, arguments.layout, theme.as_ref());
                write_text(out, &scene.with_legend(figure), theme.as_ref())?;
            }
        }
        Format::Svg => write_svg(out, &stacked_scene(&drawings, arguments.layout.unwrap_or(Layout::Line)))?,
        Format::Tikz => write_tikz(out, &drawings, arguments.paper.tikz_options())?,
    }
    Ok(())
}

/// Lays a figure out for text. By default each word gets a row, but a small phrase tree is drawn from the top down.
fn text_scene(figure: &Figure, layout: Option<Layout>, theme: Option<&Theme>) -> Scene {
    if layout.is_none() && figure.has_phrases() && !figure.has_right_to_left() {
        let scene = Scene::fitted(figure, None, PAGE_COLUMNS, PAGE_ROWS);
        if scene.layout == Layout::Line {
            return scene;
        }
    }
    let layout = layout.unwrap_or(Layout::Rows);
    if theme.is_some_and(Theme::reorders) {
        Scene::new(figure, layout)
    } else {
        Scene::in_logical_order(figure, layout)
    }
}
