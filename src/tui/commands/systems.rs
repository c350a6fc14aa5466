//! Chooses the systems to compare, and trains a decoder that the model does not have.

use crate::explore::{Direction, FOLDS, OpenRequest, SystemComparison, SystemId, Target, cross_validate};
use crate::parsers::training::quick_decoder;
use crate::parsers::{DECODERS, Decoder, ParserKind, TagSource, decoder_named};
use crate::syntax::TreeKind;
use crate::tui::action::{Action, Side};
use crate::tui::component::Response;
use crate::tui::context::{Context, JobKind};
use crate::tui::dialogs::{Picker, Row};

/// The width of the column that names each group of sources.
const GROUP_WIDTH: usize = 11;

/// What a line of the list of sources stands for.
#[derive(Clone, PartialEq)]
pub(crate) enum SourceChoice {
    /// A source to show, or no tree at all.
    Show(Option<SystemId>),
    /// The name of a decoder that would have to be trained first.
    Train(&'static str),
}

/// A list of gold, the prediction files and the decoders, for one side.
pub(crate) fn source_picker(side: Side, context: &Context) -> Picker<SourceChoice> {
    let mut rows = group("files", file_rows(side, context.comparison()));
    rows.extend(decoder_rows(context.comparison()));
    picker_of(rows, side, context)
}

/// A list of only the decoders, for one side.
pub(crate) fn decoder_picker(side: Side, context: &Context) -> Picker<SourceChoice> {
    picker_of(decoder_rows(context.comparison()), side, context)
}

fn picker_of(rows: Vec<Row<SourceChoice>>, side: Side, context: &Context) -> Picker<SourceChoice> {
    let comparison = context.comparison();
    let (side_name, current) = match side {
        Side::Left => ("left", Some(comparison.left)),
        Side::Right => ("right", comparison.right),
    };
    let title = format!("The tree on the {side_name}; dev LAS or F1 of {}", comparison.open_model().name());
    let picker = Picker::of_rows(&title, rows, move |choice, context| match choice {
        SourceChoice::Train(name) => offer_training(name, context),
        SourceChoice::Show(source) => {
            let comparison = context.comparison();
            match side {
                Side::Left => context.exploration.compare(source.unwrap_or(SystemId::Gold), comparison.right),
                Side::Right => context.exploration.compare(comparison.left, source),
            }
            Response::Close
        }
    });
    picker.starting_on(&SourceChoice::Show(current))
}

fn source_row(source: SystemId, description: &str, comparison: &SystemComparison) -> Row<SourceChoice> {
    Row::new(comparison.system_name(source), description, SourceChoice::Show(Some(source)))
}

/// Indents rows, and writes the name of their group before the first.
fn group(name: &str, mut rows: Vec<Row<SourceChoice>>) -> Vec<Row<SourceChoice>> {
    for (index, row) in rows.iter_mut().enumerate() {
        let heading = if index == 0 { name } else { "" };
        row.name = format!("{heading:GROUP_WIDTH$}{}", row.name);
    }
    rows
}

fn file_rows(side: Side, comparison: &SystemComparison) -> Vec<Row<SourceChoice>> {
    let mut rows = Vec::new();
    if side == Side::Right {
        rows.push(Row::new("none", "one tree alone", SourceChoice::Show(None)));
    }
    if side == Side::Left || comparison.left != SystemId::Gold {
        rows.push(source_row(SystemId::Gold, "the corpus's own trees", comparison));
    }
    let file_count = comparison.files().systems.len();
    rows.extend((0..file_count).map(|index| source_row(SystemId::File(index), "a prediction file", comparison)));
    rows.extend(comparison.outside().ids().map(|id| source_row(id, "an outside parser", comparison)));
    let has_vote = SystemId::VoteWithFiles.underlying_parser().is_some_and(|vote| vote.is_in(comparison.model()));
    if has_vote && comparison.systems().named().next().is_some() {
        rows.push(source_row(
            SystemId::VoteWithFiles,
            "the model's voters, and the files and parsers you named",
            comparison,
        ));
    }
    rows
}

/// The cross-validated decoders, and then every decoder by family, with each of its scorers.
/// For a corpus with phrase trees, the phrase decoders come first.
fn decoder_rows(comparison: &SystemComparison) -> Vec<Row<SourceChoice>> {
    let trained = comparison.held_out_ids();
    let trained = trained.map(|source| source_row(source, "cross-validated on this corpus", comparison));
    let mut rows = group("trained", trained.collect());

    let mut families: Vec<&[&Decoder]> = DECODERS.chunk_by(|a, b| a.group_name() == b.group_name()).collect();
    if comparison.tree_kinds().has_phrases() {
        families.rotate_right(1);
    }
    for family in families {
        let decoders = family.iter().flat_map(|decoder| rows_of_decoder(decoder, comparison));
        rows.extend(group(family[0].group_name(), decoders.collect()));
    }
    rows
}

/// A row for each scorer that the model has for a decoder, or else one row that offers to train the decoder.
fn rows_of_decoder(decoder: &'static Decoder, comparison: &SystemComparison) -> Vec<Row<SourceChoice>> {
    let model = comparison.model();
    if !decoder.is_in(model) {
        let description = format!("(to train) {}", decoder.summary);
        return vec![Row::new(decoder.name, description, SourceChoice::Train(decoder.name))];
    }
    if comparison.files().scores.is_some() {
        return vec![source_row(SystemId::on_score_table(decoder), decoder.summary, comparison)];
    }
    let row = |kind: ParserKind| {
        let description = match kind.dev_score(model) {
            Some(score) => format!("{:4.1}  {}", score.headline(), decoder.summary),
            None => decoder.summary.to_owned(),
        };
        source_row(SystemId::of_parser(kind), &description, comparison)
    };
    ParserKind::all_in(model, decoder).map(row).collect()
}

/// A list of the places that a decoder can take its tags from.
pub(crate) fn tag_source_picker(context: &Context) -> Picker<TagSource> {
    let row = |tags: TagSource, description: &str| Row::new(tags.name(), description, tags);
    let rows = vec![
        row(TagSource::Given, "the tags and lemmas in the file"),
        row(TagSource::Predicted, "the model's tagger, from the words alone"),
    ];
    let picker = Picker::of_rows("Tags for the decoder", rows, |tags, context| {
        context.exploration.system_control().use_tags(tags);
        Response::Close
    });
    picker.starting_on(&context.comparison().tags)
}

/// Starts the outside parsers anew, and forgets their trees and scores.
pub(crate) fn rerun_outside_parsers(context: &mut Context) {
    if context.comparison().outside().ids().next().is_none() {
        return context.show_message("no outside parser is open; start arcscope with --parser");
    }
    context.exploration.system_control().restart_outside();
}

/// Shows the corpus beside the version that was last read or saved.
pub(crate) fn compare_with_saved(context: &mut Context) {
    let changes = context.exploration.edits().unsaved_changes().clone();
    if changes.is_empty() {
        let key = context.key(Action::PickPredictionFile);
        return context.show_message(format!("there are no unsaved edits; {key} compares with another file"));
    }
    context.exploration.file_control().leave_typed();
    context.exploration.file_control().open(OpenRequest::Unedited(changes));
    let key = context.key(Action::Seek(Target::Error, Direction::Forward));
    context.show_message(format!("the saved version is on the right; {key} goes to the next difference"));
}

/// Says how to get one system, or two.
pub(crate) fn explain_missing_systems(needed: usize, context: &mut Context) {
    let (amount, side) = if needed > 1 { ("two systems", Side::Left) } else { ("a system", Side::Right) };
    let add = context.key(Action::PickPredictionFile);
    let pick = context.key(Action::PickSource(side));
    context.show_message(format!("this takes {amount}: {add} adds a prediction file, {pick} a decoder"));
}

/// Asks whether to train a decoder that the model does not have.
fn offer_training(name: &'static str, context: &mut Context) -> Response {
    let Some(decoder) = decoder_named(name) else { return Response::Close };
    if let Err(reason) = check_trainable(decoder, context) {
        context.show_message(reason);
        return Response::Close;
    }
    let method = format!("{FOLDS}-fold cross-validation, in the background");
    let rows = vec![Row::new("train it on this corpus", method, true), Row::new("not now", "", false)];
    let picker = Picker::of_rows(&format!("The model has no {name}"), rows, move |should_train, context| {
        if should_train {
            start_cross_validation(decoder, context);
        }
        Response::Close
    });
    Response::dialog(picker.needing_whole_corpus_for(|&should_train| should_train))
}

/// Fails with a message if the corpus lacks the kind of tree that a decoder learns from.
fn check_trainable(decoder: &Decoder, context: &Context) -> Result<(), String> {
    let comparison = context.comparison();
    let missing = match decoder.tree_kind() {
        TreeKind::Phrase if !comparison.system(SystemId::Gold).gives_phrases() => "phrase trees",
        TreeKind::Dependency if comparison.system(SystemId::Gold).gives_only_phrases() => "dependencies",
        _ => return Ok(()),
    };
    let key = context.key(Action::PickModel);
    Err(format!("{} learns from {missing}, and this corpus has none; {key} opens a model", decoder.name))
}

/// Stops a running cross-validation, or else starts one for the decoder on the screen or for a quick one.
pub(crate) fn toggle_cross_validation(context: &mut Context) {
    if context.stop_job(JobKind::Training) {
        return;
    }
    let comparison = context.comparison();
    let decoder =
        comparison.decoder().unwrap_or_else(|| quick_decoder(comparison.system(SystemId::Gold).gives_only_phrases()));
    start_cross_validation(decoder, context);
}

fn start_cross_validation(decoder: &'static Decoder, context: &mut Context) {
    if let Err(reason) = check_trainable(decoder, context) {
        return context.show_message(reason);
    }
    context.start_job(
        JobKind::Training,
        move |comparison, progress| cross_validate(comparison, decoder, progress),
        |context, held_out| {
            context.exploration.system_control().show_held_out(held_out);
            let mut message = "no model saw the sentences it parses".to_owned();
            if !context.comparison().shows_phrases() {
                message += &format!("; {} lists where gold may be wrong", context.key(Action::Disagreements));
            }
            context.show_message(message);
        },
    );
}

/// Shows a decoder on the right and says so, unless it is the one that answers questions already.
pub(crate) fn show_decoder(source: SystemId, context: &mut Context) {
    let comparison = context.comparison();
    if comparison.active_decoder_id() == Some(source) {
        return;
    }
    let key = context.key(Action::PickSource(Side::Right));
    let message = format!("now showing {}; {key} chooses another", comparison.system_name(source));
    context.exploration.compare(comparison.left, Some(source));
    context.show_message(message);
}
