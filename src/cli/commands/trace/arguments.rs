//! The options of `arcscope trace`.

use super::choosers::ChooserArguments;
use super::learning::LearningArguments;
use crate::cli::args::appearance::AppearanceArguments;
use crate::cli::args::decoding::DecodingArguments;
use crate::cli::args::input::InputArguments;
use crate::cli::args::sentences::SentenceArguments;
use crate::cli::args::settings::SettingsArguments;

/// Print the steps by which a decoder parses sentences, or a worksheet
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  arcscope trace dev.conllu --sentence 1 --decoder arc-eager --oracle
  arcscope trace dev.conllu --sentence 1,3,5-8 --oracle --blank --format latex > worksheet.tex
  arcscope trace train.conllu --oracle --format transitions --labels
  arcscope trace train.conllu --learn --decoder eisner --epochs 3
  arcscope trace --grammar toy.cfg --text \"she slept\" --decoder cky --step 4 --format svg > chart.svg")]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub(super) sentences: SentenceArguments,

    /// The sentences: a number from 1, a sent_id, or a list such as 1,3,5-8 [default: all]
    #[arg(long, short, value_name = "N|ID|LIST")]
    pub(super) sentence: Option<String>,

    #[command(flatten)]
    pub(super) choosers: ChooserArguments,

    /// Print a worksheet, with the task and gaps; the same command without --blank prints the answers
    #[arg(long)]
    pub(super) blank: bool,

    /// Print only the chart or the configuration at this step of the stepper, or at the end
    #[arg(long, value_name = "N|end", value_parser = read_step, conflicts_with_all = ["blank", "labels"])]
    pub(super) step: Option<StepChoice>,

    /// How to print the steps [default: text; transitions for --oracle on a whole treebank]
    #[arg(long, short)]
    pub(super) format: Option<Format>,

    /// With --format transitions, give each arc its label, as in LEFT-ARC(nsubj)
    #[arg(long, alias = "labelled", alias = "labeled", conflicts_with_all = ["blank", "scores"])]
    pub(super) labels: bool,

    #[command(flatten)]
    pub(super) learning: LearningArguments,

    #[command(flatten)]
    pub(super) decoding: DecodingArguments,

    #[command(flatten)]
    pub(super) settings: SettingsArguments,

    #[command(flatten)]
    pub(super) appearance: AppearanceArguments,

    #[command(flatten)]
    pub(super) input: InputArguments,
}

/// A value of `--format`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// Aligned tables
    #[default]
    Text,
    /// Every step, with its scores and, for --scorer linear, its features
    Json,
    /// A LaTeX document with the tables
    Latex,
    /// A picture
    Svg,
    /// Only the transitions, with a line for each sentence
    Transitions,
}

/// A value of `--step`.
#[derive(Clone, Copy, Debug)]
pub(super) enum StepChoice {
    /// The step with this number, as the stepper shows it.
    Number(usize),
    /// The end of the run.
    End,
}

fn read_step(text: &str) -> Result<StepChoice, &'static str> {
    match text.parse() {
        Ok(number) => Ok(StepChoice::Number(number)),
        _ if matches!(text, "end" | "last") => Ok(StepChoice::End),
        _ => Err("give a step's number, or end"),
    }
}
