//! The default command: the explorer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};

use crate::cli::UsageError;
use crate::cli::args::appearance::{AppearanceArguments, has_screen};
use crate::cli::args::columns::ColumnArguments;
use crate::cli::args::decoding::DecodingArguments;
use crate::cli::args::input::InputArguments;
use crate::cli::args::named_files::named_files;
use crate::cli::args::outside::{OutsideArguments, outside_tags};
use crate::cli::args::sentences::{SentenceArguments, find_sentence};
use crate::cli::args::settings::SettingsArguments;
use crate::cli::args::{place, scores};
use crate::cli::models::check_trained_for;
use crate::explore::notes::{Place, move_notes_out_of_cache};
use crate::explore::{
    Exploration, Files, Loading, ModelFile, OutsideSystems, Policy, SAMPLES, SystemComparison, SystemId, initial_parser,
};
use crate::fetch::GITHUB;
use crate::model::Model;
use crate::parsers::OracleKind;
use crate::parsers::phrase::grammar::Grammar;
use crate::tui::{self, App, Config};

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    #[command(flatten)]
    sentences: SentenceArguments,

    /// Other parsers' output for the same text. NAME=FILE names a system, and files that share a name are its runs
    #[arg(value_name = "SYSTEM")]
    systems: Vec<PathBuf>,

    /// Open at this sentence: its number, or its sent_id or the ending of that. FILE:LINE opens at a line
    #[arg(long, short, value_name = "N|ID", conflicts_with = "scores")]
    sentence: Option<String>,

    #[command(flatten)]
    columns: ColumnArguments,

    /// Let the oracle lead when the stepper opens [default: static]
    #[arg(long, value_name = "KIND", num_args = 0..=1, require_equals = true, default_missing_value = "static")]
    #[arg(conflicts_with = "scores")]
    oracle: Option<OracleKind>,

    /// Start by stepping a perceptron from zero weights, on the first five sentences
    #[arg(long, conflicts_with_all = ["text", "scores", "grammar"])]
    learn: bool,

    #[command(flatten)]
    decoding: DecodingArguments,

    #[command(flatten)]
    outside: OutsideArguments,

    #[command(flatten)]
    settings: SettingsArguments,

    #[command(flatten)]
    input: InputArguments,

    #[command(flatten)]
    screen: ScreenArguments,
}

/// How the explorer starts.
#[derive(Debug, clap::Args)]
pub(crate) struct ScreenArguments {
    /// Start in presentation mode, for a projector
    #[arg(long)]
    present: bool,

    #[command(flatten)]
    appearance: AppearanceArguments,
}

impl ScreenArguments {
    /// Runs the explorer in the terminal. `prepare` can change the app before its first frame.
    pub(crate) fn run(&self, exploration: Exploration, prepare: impl FnOnce(App) -> App) -> anyhow::Result<()> {
        check_screen()?;
        let Config { theme, keymap, .. } = self.appearance.config()?;
        move_notes_out_of_cache();
        let app = App::new(exploration, theme, keymap).presenting(self.present).with_mirror(GITHUB);
        tui::run(prepare(app)).context("cannot use the terminal")
    }
}

fn check_screen() -> Result<(), UsageError> {
    let advice = "the explorer needs a terminal, and not a dumb one; `arcscope show FILE --sentence 1` prints a drawing anywhere";
    if has_screen() { Ok(()) } else { Err(UsageError(advice.to_owned())) }
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    if arguments.learn {
        arguments.decoding.stepwise_training()?;
    }
    let exploration = match &arguments.sentences.scores {
        Some(path) => explore_scores(path, arguments)?,
        None => explore_corpus(arguments)?,
    };
    arguments.screen.run(exploration, |app| {
        let app = app.with_columns(arguments.columns.columns.clone()).with_mirror(&arguments.decoding.language.mirror);
        if arguments.learn { app.with_learning() } else { app }
    })
}

/// Opens a table of arc scores in the stepper.
fn explore_scores(path: &Path, arguments: &Arguments) -> anyhow::Result<Exploration> {
    let options = arguments.input.options();
    let mut exploration = Exploration::new(scores::comparison(path, &arguments.decoding, options)?, options);
    exploration.stepper().open(Some(Policy::Model));
    Ok(exploration)
}

/// Opens the file or text that the arguments give, or else a sample.
fn explore_corpus(arguments: &Arguments) -> anyhow::Result<Exploration> {
    let decoding = &arguments.decoding;
    let (sentences, line) = split_off_line(arguments)?;
    if decoding.language.lang.is_some() {
        sentences.check_exists()?;
        check_screen()?;
    }
    let model = Arc::new(decoding.model_with(arguments.input)?);
    let is_sample = sentences.file.is_none() && sentences.text.is_none();
    let (mut files, mut rest) = if is_sample {
        (sample_for(&model, decoding)?, None)
    } else {
        sentences.read_first_part(&named_files(&arguments.systems)?, arguments.input, &model)?
    };

    let corpus = files.document.corpus();
    let is_place_unread = arguments.sentence.as_ref().is_some_and(|name| !corpus.is_lookup_final(name))
        || line.is_some_and(|line| corpus.sentences().next_back().is_none_or(|last| last.line() <= line));
    if let Some(loading) = rest.take_if(|_| is_place_unread) {
        files = loading.finish()?;
    }
    let place = match (&arguments.sentence, line) {
        (Some(name), _) => Some(Place { sentence: find_sentence(files.gold(), name)?.index(), word: None }),
        (None, Some(line)) => files.gold().corpus.at_line(line).map(|(sentence, word)| Place { sentence, word }),
        (None, None) => None,
    };

    let mut comparison = comparison(files, model, decoding)?;
    // `parse` takes a model's best decoder, and so do options such as --beam. A treebank starts with the simplest.
    if decoding.is_named() && decoding.decoder.is_none() && !arguments.settings.any() {
        comparison.right = initial_parser(&comparison).map(SystemId::of_parser).or(comparison.right);
    }
    comparison.has_chosen_decoder = decoding.decoder.is_some() || arguments.settings.any();
    if arguments.settings.files().next().is_some() {
        bail!(UsageError("the explorer takes decoders as voters; name files after the treebank".to_owned()));
    }
    let decoder = match comparison.decoder() {
        Some(shown) => shown,
        None => decoding.decoder(comparison.model())?,
    };
    comparison.settings = arguments.settings.settings(comparison.model(), decoder, decoding.scorer)?;
    if rest.as_ref().is_some_and(Loading::has_systems) && !decoding.is_named() {
        // The right side is kept free for the first prediction file, which is still being read.
        comparison.right = None;
    }

    let config = &arguments.screen.appearance.file;
    let tags = outside_tags(decoding.tags);
    let outside = OutsideSystems::new(arguments.outside.definitions(config)?, config.load()?.parsers, tags);
    let chosen = comparison.right;
    let mut comparison = comparison.with_outside(&outside);
    if decoding.decoder.is_some() {
        comparison.right = chosen.map(|chosen| with_outside_voters(chosen, &arguments.outside));
    }

    let mut exploration = Exploration::of_first_part(comparison, rest, arguments.input.options());
    if let Some(file) = model_file(decoding) {
        exploration.file_control().watch_model(file);
    }
    if let Some(kind) = arguments.oracle {
        exploration.stepper().choose_oracle(kind);
    }
    if let Some(place) = place {
        exploration.go_to(place);
    } else if is_sample && !arguments.learn && !arguments.outside.any() {
        exploration.jump_control().select_wrong_attachment("telescope");
    }
    Ok(exploration)
}

/// The arguments for the sentences with the file of `FILE:LINE` in place of that, and the line.
fn split_off_line(arguments: &Arguments) -> Result<(SentenceArguments, Option<usize>), UsageError> {
    let sentences = arguments.sentences.clone();
    let Some((file, line)) = sentences.file.as_deref().and_then(place::split_line) else {
        return Ok((sentences, None));
    };
    if arguments.sentence.is_some() {
        return Err(UsageError("give FILE:LINE or --sentence, not both".to_owned()));
    }
    if file.is_dir() {
        return Err(UsageError("a folder has no lines: name one of its files, or use --sentence".to_owned()));
    }
    Ok((SentenceArguments { file: Some(file), ..sentences }, Some(line)))
}

/// The sample in the language of `--lang` or else in English, or for a hand-written grammar a sentence of that grammar.
fn sample_for(model: &Model, decoding: &DecodingArguments) -> anyhow::Result<Files> {
    if let Some(grammar) = Grammar::of(model) {
        return Ok(Files::typed(&grammar.example(), None, model)?);
    }
    let language = decoding.language.lang.map(|selection| selection.language().name()).unwrap_or_default();
    Ok(SAMPLES.iter().find(|sample| sample.name.eq_ignore_ascii_case(&language)).unwrap_or(&SAMPLES[0]).files())
}

/// The grammar or model that the arguments name, unless that is the bundled model.
fn model_file(decoding: &DecodingArguments) -> Option<ModelFile> {
    if let Some(path) = &decoding.grammar {
        return Some(ModelFile::Grammar(path.clone()));
    }
    decoding.model.clone().filter(|path| path.as_os_str() != "bundled").map(ModelFile::Trained)
}

/// The decoder and scorer that the arguments name, or else the model's best for the corpus's kind of tree.
///
/// Fails if the model was not trained for them. Nothing is unpacked, so that the explorer's first frame need not wait.
pub(crate) fn chosen_decoder(comparison: &SystemComparison, decoding: &DecodingArguments) -> anyhow::Result<SystemId> {
    let model = comparison.model();
    let decoder = decoding.decoder_for(model, comparison.system(SystemId::Gold).gives_only_phrases())?;
    let kind = decoding.parser_kind(model, decoder);
    check_trained_for(model, kind)?;
    Ok(SystemId::of_parser(kind))
}

/// A decoder's system. If that is the vote and the user named outside parsers, they vote too.
pub(crate) fn with_outside_voters(decoder: SystemId, outside: &OutsideArguments) -> SystemId {
    let is_vote = decoder.parser() == SystemId::VoteWithFiles.underlying_parser();
    if is_vote && outside.any() { SystemId::VoteWithFiles } else { decoder }
}

/// The comparison that the arguments ask for. A decoder or model that the user names is always shown.
pub(crate) fn comparison(
    files: Files,
    model: impl Into<Arc<Model>>,
    decoding: &DecodingArguments,
) -> anyhow::Result<SystemComparison> {
    let mut comparison = SystemComparison::new(files, model.into())?;
    if let Some(scorer) = decoding.scorer {
        comparison = comparison.preferring(scorer);
    }
    if decoding.is_named() {
        comparison.right = Some(chosen_decoder(&comparison, decoding)?);
    }
    comparison.tags = decoding.tags.unwrap_or(comparison.tags);
    Ok(comparison)
}
