//! Reads another corpus, prediction file or model, and decides which of the user's choices carry over.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Loading;
use crate::explore::comparison::{SystemComparison, initial_parser};
use crate::explore::document::{Files, NamedFile, Sample};
use crate::explore::system::SystemId;
use crate::formats::{ReadOptions, display_name, open_text};
use crate::model::Model;
use crate::parsers::phrase::grammar::Grammar;
use crate::parsers::{ParserKind, default_phrase_decoder};
use crate::syntax::edit::ChangeSet;

/// Something to read in the background.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OpenRequest {
    /// A corpus that is built into the program.
    Sample(&'static Sample),
    /// A corpus on disk.
    Corpus(PathBuf),
    /// Text that was typed or pasted.
    Typed(String),
    /// One more prediction file.
    System(PathBuf),
    /// The open corpus as it was before these changes, to be shown beside it like a prediction file.
    Unedited(ChangeSet),
    /// A model on disk, or with `None` the bundled model.
    Model(Option<PathBuf>),
    /// The open corpus and prediction files, which have changed on disk.
    ChangedFiles,
    /// The open model or grammar, which has changed on disk.
    ChangedModel(ModelFile),
}

/// The file from which the open model was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ModelFile {
    /// A trained model.
    Trained(PathBuf),
    /// A hand-written grammar.
    Grammar(PathBuf),
}

/// The result of an [`OpenRequest`].
pub(super) struct Opened {
    pub(crate) comparison: SystemComparison,
    /// The rest of the corpus, if the comparison has only its first part.
    pub(crate) rest: Option<Loading>,
}

impl ModelFile {
    /// The file's path.
    pub(crate) fn path(&self) -> &Path {
        let (Self::Trained(path) | Self::Grammar(path)) = self;
        path
    }

    fn read(&self, options: ReadOptions) -> anyhow::Result<Model> {
        match self {
            Self::Trained(path) => Ok(Model::open(path)?),
            Self::Grammar(path) => {
                let name = display_name(path);
                Ok(Grammar::read(&name, open_text(path, options)?)?.to_model(&name)?)
            }
        }
    }
}

impl OpenRequest {
    /// The file or folder that this adds to those that are open.
    pub(super) fn new_path(&self) -> Option<&Path> {
        match self {
            Self::Corpus(path) | Self::System(path) => Some(path),
            Self::Model(path) => path.as_deref(),
            Self::Sample(_) | Self::Typed(_) | Self::Unedited(_) | Self::ChangedFiles | Self::ChangedModel(_) => None,
        }
    }

    /// Does the reading, and returns the comparison that is to replace `old`.
    ///
    /// After a change on disk, the caller must still call [`keep_choices`], since the user may choose meanwhile.
    pub(super) fn read(&self, old: SystemComparison, options: ReadOptions) -> anyhow::Result<Opened> {
        let comparison = match self {
            Self::Corpus(path) => {
                let (files, rest) = Loading::start(path, &[], options.for_trees(), old.model())?;
                return Ok(Opened { comparison: with_new_files(&old, files)?, rest });
            }
            Self::Sample(sample) => with_new_files(&old, sample.files())?,
            Self::Typed(text) => with_new_files(&old, Files::typed(text, options.format, old.model())?)?,
            Self::System(path) => {
                let mut comparison = old;
                comparison.right = Some(SystemId::File(comparison.files().systems.len()));
                comparison.set_files(comparison.files().clone().open_system(&NamedFile::unnamed(path), options)?);
                comparison
            }
            Self::Unedited(changes) => {
                let mut comparison = old;
                let mut files = comparison.files().clone();
                let index = files.set_unedited(changes);
                comparison.set_files(files);
                comparison.show(SystemId::Gold, Some(SystemId::File(index)));
                comparison
            }
            Self::Model(Some(path)) => with_new_model(&old, Model::open(path)?, options)?,
            Self::Model(None) => with_new_model(&old, Model::bundled()?, options)?,
            Self::ChangedFiles => {
                let files = old.files().reload(options, old.model())?;
                // Following the selection needs the fingerprints, and must not delay a key, so they are cached here.
                rayon::join(|| old.corpus().fingerprints(), || files.document.corpus().fingerprints());
                SystemComparison::new(files, Arc::clone(old.model()))?
            }
            Self::ChangedModel(file) => {
                let model = file.read(options)?;
                SystemComparison::new(files_for_model(old.files(), &model, options)?, Arc::new(model))?
            }
        };
        Ok(Opened { comparison, rest: None })
    }
}

/// Opens another corpus with the same model. If it is shown beside a decoder, that is the old decoder if possible.
fn with_new_files(old: &SystemComparison, files: Files) -> anyhow::Result<SystemComparison> {
    let mut new = SystemComparison::new(files, Arc::clone(old.model()))?;
    new.settings = old.settings.clone();
    new.has_chosen_decoder = old.has_chosen_decoder;
    if old.right.is_some_and(SystemId::is_outside) {
        new.left = if old.left.is_outside() { old.left } else { SystemId::Gold };
        new.right = old.right;
    } else if new.files().typed_text().is_some() || new.decoder().is_some() {
        new.right = successor_parser(old, &new).map(SystemId::of_parser);
    }
    Ok(new)
}

/// Opens another model for the same corpus. One of its decoders is shown at once, the old one if possible.
fn with_new_model(old: &SystemComparison, model: Model, options: ReadOptions) -> anyhow::Result<SystemComparison> {
    let mut new = SystemComparison::new(files_for_model(old.files(), &model, options)?, Arc::new(model))?;
    new.settings = old.settings.clone();
    new.has_chosen_decoder = old.has_chosen_decoder;
    new.right = successor_parser(old, &new).map(SystemId::of_parser);
    if old.parsers().has_chosen_predicted_tags() {
        new.tags = old.tags;
    }
    new.add_held_out(old.held_out());
    Ok(new)
}

/// The files to go with a new model. Plain text is segmented again, by that model.
fn files_for_model(files: &Files, model: &Model, options: ReadOptions) -> anyhow::Result<Files> {
    if files.is_plain_text() { files.reload(options, model) } else { Ok(files.clone()) }
}

/// The parser to show in `new`: the one that `old` showed, or else one for the same kind of tree, or else the default.
fn successor_parser(old: &SystemComparison, new: &SystemComparison) -> Option<ParserKind> {
    let has_same_kind =
        new.system(SystemId::Gold).gives_only_phrases() == old.system(SystemId::Gold).gives_only_phrases();
    if !has_same_kind && new.files().typed_text().is_none() {
        return initial_parser(new);
    }
    // Text and treebanks have different defaults, so only the user's own choice passes from one to the other.
    let are_both_treebanks = !old.files().is_plain_text() && !new.files().is_plain_text();
    if let Some(kind) = old.parser() {
        let successor = if old.has_chosen_decoder {
            same_decoder_in(new.model(), kind)
        } else if are_both_treebanks || old.shows_phrases() {
            Some(ParserKind::choose(new.model(), kind.decoder, new.settings.scorer))
        } else {
            None
        };
        if let Some(kind) = successor.filter(|kind| kind.is_in(new.model())) {
            return Some(kind);
        }
    }
    if old.shows_phrases()
        && let Some(decoder) = default_phrase_decoder(new.model())
    {
        return Some(ParserKind::linear(decoder));
    }
    initial_parser(new)
}

/// The same decoder in another model, with the same scorer if the model has that.
fn same_decoder_in(model: &Model, kind: ParserKind) -> Option<ParserKind> {
    if kind.is_in(model) { Some(kind) } else { ParserKind::all_in(model, kind.decoder).next() }
}

/// Copies the user's choices from `old`, which had earlier versions of the same files and model.
pub(super) fn keep_choices(new: &mut SystemComparison, old: &SystemComparison) {
    new.add_held_out(old.held_out());
    let is_available = |id: SystemId| {
        !id.uses_model()
            || new.files().scores.is_some()
            || id.underlying_parser().is_some_and(|kind| kind.is_in(new.model()))
    };
    let left = if is_available(old.left) { old.left } else { SystemId::Gold };
    let right = match old.right {
        Some(id) if !is_available(id) => {
            let same_decoder = id.parser().and_then(|kind| same_decoder_in(new.model(), kind));
            same_decoder.or_else(|| initial_parser(new)).map(SystemId::of_parser)
        }
        right => right,
    };
    new.left = left;
    new.right = right;
    new.tags = old.tags;
    new.settings = old.settings.clone();
    new.has_chosen_decoder = old.has_chosen_decoder;
    new.shows_other_kind = old.shows_other_kind;
    new.shows_annotation = old.shows_annotation;
}

/// Gives an earlier comparison the model that is open now, if that is another one.
pub(super) fn with_current_model(earlier: SystemComparison, model: &Arc<Model>) -> SystemComparison {
    if Arc::ptr_eq(earlier.model(), model) {
        return earlier;
    }
    let Ok(mut comparison) = SystemComparison::new(earlier.files().clone(), Arc::clone(model)) else { return earlier };
    comparison.add_held_out(earlier.held_out());
    comparison
}
