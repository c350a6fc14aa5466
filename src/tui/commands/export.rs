//! Saves the drawing, a step, the matches or a table in a file, or copies it to the clipboard.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{bail, ensure};

use super::file_picker::expand_home;
use crate::draw::{Figure, Layout, Page, PageFormat};
use crate::eval::{Table, TableFormat};
use crate::figures::Export;
use crate::formats::Format;
use crate::query::MatchFormat;
use crate::syntax::TreeKind;
use crate::tui::component::Response;
use crate::tui::context::{Context, Effect, JobKind};
use crate::tui::dialogs::{Picker, Prompt, Row};

/// Terminals silently drop or cut longer texts for the clipboard.
const MAX_CLIPBOARD_BYTES: usize = 74_000;

/// The extensions that promise a format. A path with any other extension, or none, gets the format that was chosen.
const FORMAT_EXTENSIONS: [&str; 14] =
    ["svg", "tex", "tsv", "json", "csv", "png", "jpg", "jpeg", "pdf", "eps", "html", "xml", "xlsx", "gz"];

/// Gives the figure to export. It is called last, so that the figure has any tree that arrived while a dialog was open.
type FigureSource = fn(&Context) -> Figure;

/// Something on the screen, in a format.
#[derive(Clone)]
enum Output {
    Svg(FigureSource),
    Tikz(FigureSource),
    Text(FigureSource),
    Step(Rc<Page>, PageFormat),
    Matches(MatchFormat),
    Table(Rc<Table>, TableFormat),
}

impl Output {
    fn name(&self) -> &'static str {
        match self {
            Self::Svg(_) => "the drawing as SVG",
            Self::Tikz(_) => "the drawing as TikZ",
            Self::Text(_) => "the drawing as text",
            Self::Step(_, PageFormat::Svg) => "the step as SVG",
            Self::Step(_, PageFormat::Latex) => "the step as LaTeX",
            Self::Step(_, PageFormat::Text) => "the step as text",
            Self::Matches(MatchFormat::Tsv) => "the matches as TSV",
            Self::Matches(MatchFormat::Conllu) => "the matches as CoNLL-U",
            Self::Matches(MatchFormat::Marked) => "the matches as CoNLL-U, with their words marked",
            Self::Matches(MatchFormat::Ptb) => "the matches as Penn trees",
            Self::Table(_, TableFormat::Tsv) => "the table as TSV",
            Self::Table(_, TableFormat::Json) => "the table as JSON",
            Self::Table(_, TableFormat::Text) => "the table as text",
            Self::Table(_, TableFormat::Latex) => "the table as LaTeX",
            Self::Table(_, TableFormat::Svg) => "the curves as SVG",
            Self::Table(_, TableFormat::Pgfplots) => "the curves for pgfplots",
        }
    }

    fn extension(&self) -> &'static str {
        match self {
            Self::Svg(_) | Self::Step(_, PageFormat::Svg) | Self::Table(_, TableFormat::Svg) => "svg",
            Self::Table(_, TableFormat::Latex | TableFormat::Pgfplots) => "tex",
            Self::Tikz(_) | Self::Step(_, PageFormat::Latex) => "tex",
            Self::Text(_) | Self::Step(_, PageFormat::Text) | Self::Table(_, TableFormat::Text) => "txt",
            Self::Matches(MatchFormat::Tsv) | Self::Table(_, TableFormat::Tsv) => "tsv",
            Self::Matches(MatchFormat::Conllu | MatchFormat::Marked) => "conllu",
            Self::Matches(MatchFormat::Ptb) => "mrg",
            Self::Table(_, TableFormat::Json) => "json",
        }
    }

    /// The same thing in each of its formats.
    fn in_every_format(&self, context: &Context) -> Vec<Self> {
        match self {
            &(Self::Svg(figure) | Self::Tikz(figure) | Self::Text(figure)) => {
                vec![Self::Svg(figure), Self::Tikz(figure), Self::Text(figure)]
            }
            Self::Step(page, _) => {
                let formats = [PageFormat::Svg, PageFormat::Latex, PageFormat::Text];
                formats.map(|format| Self::Step(Rc::clone(page), format)).into()
            }
            Self::Matches(_) => {
                let formats: &[MatchFormat] = match context.comparison().tree_kinds().counted() {
                    TreeKind::Phrase => &[MatchFormat::Tsv, MatchFormat::Ptb],
                    TreeKind::Dependency => &[MatchFormat::Tsv, MatchFormat::Conllu, MatchFormat::Marked],
                };
                formats.iter().copied().map(Self::Matches).collect()
            }
            Self::Table(table, _) => {
                let mut formats = vec![TableFormat::Tsv, TableFormat::Json, TableFormat::Text, TableFormat::Latex];
                if table.is_chart() {
                    formats.extend([TableFormat::Svg, TableFormat::Pgfplots]);
                }
                formats.into_iter().map(|format| Self::Table(Rc::clone(table), format)).collect()
            }
        }
    }

    /// The same thing in the format that a path's extension asks for. Fails if it has no such format.
    fn for_path(&self, path: &Path, context: &Context) -> anyhow::Result<Self> {
        let typed = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let treebank_format = Format::for_path(path).filter(|format| !format.is_plain_text());
        let extension = match typed.as_str() {
            "tikz" => "tex",
            "gz" => "gz",
            _ if treebank_format == Some(Format::Ptb) => "mrg",
            other => other,
        };
        let outputs = self.in_every_format(context);
        if let Some(output) = std::iter::once(self).chain(&outputs).find(|output| output.extension() == extension) {
            return Ok(output.clone());
        }
        if treebank_format.is_some() || FORMAT_EXTENSIONS.contains(&extension) {
            let mut possible: Vec<&str> = outputs.iter().map(Self::extension).collect();
            let mut seen = HashSet::new();
            possible.retain(|&extension| seen.insert(extension));
            bail!("this cannot be saved as .{typed}: use .{}", possible.join(" or ."));
        }
        Ok(self.clone())
    }

    /// The data to write. There is none if the matches have gone since the dialog opened.
    fn data(&self, context: &Context) -> Option<Export> {
        Some(match self {
            Self::Svg(figure) => Export::Svg(figure(context), context.settings.layout.unwrap_or(Layout::Line)),
            Self::Tikz(figure) => Export::Tikz(figure(context)),
            Self::Text(figure) => Export::Text(figure(context), context.canvas.scene.layout),
            Self::Step(page, format) => Export::Page(Page::clone(page), *format),
            Self::Matches(format) => Export::Matches(Arc::clone(&context.matches()?.match_list), *format),
            Self::Table(table, format) => Export::Table(Table::clone(table), *format),
        })
    }
}

/// Opens the list of ways to export the drawing and any matches.
pub(crate) fn offer_drawing_and_matches(figure: FigureSource, context: &mut Context) -> Response {
    let mut outputs = Vec::new();
    if !context.exploration.analysis().words.is_empty() {
        outputs.extend(Output::Svg(figure).in_every_format(context));
    }
    if context.matches().is_some() {
        outputs.extend(Output::Matches(MatchFormat::Tsv).in_every_format(context));
    }
    offer(&outputs, context)
}

/// Opens the list of ways to export a step: with its chart or configuration, or as the drawing of its tree alone.
pub(crate) fn offer_step(page: Page, context: &mut Context) -> Response {
    let mut outputs = Output::Step(Rc::new(page), PageFormat::Svg).in_every_format(context);
    if context.canvas.figure.has_arcs_or_nodes() {
        outputs.extend(Output::Svg(figure_on_canvas).in_every_format(context));
    }
    offer(&outputs, context)
}

/// The figure that the screen has drawn last.
pub(super) fn figure_on_canvas(context: &Context) -> Figure {
    context.canvas.figure.clone()
}

/// Opens the list of ways to export a table.
pub(crate) fn offer_table(table: Option<Table>, context: &mut Context) -> Response {
    let outputs = match table {
        Some(table) => Output::Table(Rc::new(table), TableFormat::Tsv).in_every_format(context),
        None => Vec::new(),
    };
    offer(&outputs, context)
}

#[derive(Clone)]
enum Destination {
    File(Output),
    Clipboard(Output),
}

fn offer(outputs: &[Output], context: &mut Context) -> Response {
    context.pin_selection();
    if outputs.is_empty() {
        context.show_message("there is nothing here to export");
        return Response::Handled;
    }
    let mut rows = Vec::new();
    for output in outputs {
        rows.push(Row::new(format!("save {}", output.name()), "to a file", Destination::File(output.clone())));
    }
    for output in outputs {
        let destination = Destination::Clipboard(output.clone());
        rows.push(Row::new(format!("copy {}", output.name()), "to the clipboard", destination));
    }
    Response::dialog(Picker::of_rows("Export", rows, |destination, context| match destination {
        Destination::File(output) => ask_for_path(output, context),
        Destination::Clipboard(output) => {
            copy(&output, context);
            Response::Close
        }
    }))
}

fn copy(output: &Output, context: &mut Context) {
    let Some(export) = output.data(context) else { return };
    let name = output.name();
    context.start_job(
        JobKind::Export,
        move |comparison, progress| {
            let text = String::from_utf8(export.bytes(comparison, progress)?)?;
            let size = text.len();
            ensure!(size <= MAX_CLIPBOARD_BYTES, "{size} bytes are too many for the clipboard: save a file");
            // The text may be pasted into a terminal, which would obey control characters.
            Ok(text.replace(|character: char| character.is_control() && !matches!(character, '\n' | '\t'), "\u{fffd}"))
        },
        move |context, text| {
            context.effect = Some(Effect::Copy(text));
            context.show_message(format!("sent {name} to the terminal's clipboard"));
        },
    );
}

/// Opens a prompt that proposes the name of a new file.
fn ask_for_path(output: Output, context: &Context) -> Response {
    let stem = match &output {
        Output::Svg(_) | Output::Tikz(_) | Output::Text(_) => format!("sentence-{}", context.sentence_index() + 1),
        Output::Step(..) => {
            let stepping = context.exploration.stepping();
            let step = stepping.and_then(|stepping| Some(stepping.current_run()?.step_number(stepping.position)));
            format!("sentence-{}-step-{}", context.sentence_index() + 1, step.unwrap_or_default())
        }
        Output::Matches(_) => "matches".to_owned(),
        Output::Table(table, _) => table.name.clone(),
    };
    let folder = context.settings.folder.clone().unwrap_or_default();
    let proposal = context.exploration.inputs().open_paths().suggest_path(&folder, &stem, output.extension());
    let prompt = Prompt::new(&format!("Save {} in", output.name()), move |typed, context| {
        save_or_confirm(&output, typed.trim(), context).unwrap_or_else(|error| {
            context.show_error(error);
            Response::Handled
        })
    });
    Response::dialog(prompt.with_text(&proposal.to_string_lossy()).for_saving())
}

/// Saves at once if there is no file of that name, and otherwise asks first. Fails if the path may not be written.
fn save_or_confirm(chosen: &Output, typed: &str, context: &mut Context) -> anyhow::Result<Response> {
    if typed.is_empty() {
        return Ok(Response::Close);
    }
    let path = expand_home(typed);
    let exists = context.exploration.inputs().open_paths().would_replace(&path)?;
    let output = chosen.for_path(&path, context)?;
    if !exists {
        save(&output, path, false, context);
        return Ok(Response::Close);
    }

    let rows = vec![Row::new("keep it, and choose another name", "", false), Row::new("replace it", "", true)];
    Ok(Response::dialog(Picker::of_rows(&format!("{} exists", path.display()), rows, move |may_replace, context| {
        if !may_replace {
            return ask_for_path(output.clone(), context);
        }
        save(&output, path.clone(), may_replace, context);
        Response::Close
    })))
}

fn save(output: &Output, path: PathBuf, may_replace: bool, context: &mut Context) {
    let Some(export) = output.data(context) else { return };
    let message = format!("saved {} in {}", output.name(), path.display());
    let open_paths = context.exploration.inputs().open_paths();
    context.start_job(
        JobKind::Export,
        move |comparison, progress| export.save(&path, may_replace, &open_paths, comparison, progress),
        |context, ()| context.show_message(message),
    );
}
