//! The open files: a document, and other parsers' output for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::{file_name, is_on_disk};
use super::watch::has_contents;
use super::{Document, NamedFile, Origin, PredictionFile};
use crate::formats::{Diagnostic, Format, ReadError, ReadOptions, ScoreTable, Treebank, display_name};
use crate::model::Model;
use crate::parsers::segmenter::TextError;
use crate::syntax::edit::ChangeSet;

/// The name under which the document's own earlier version is shown.
const UNEDITED_NAME: &str = "before edits";

/// A document with its prediction files. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Files {
    /// The gold corpus.
    pub document: Document,
    /// The prediction files, in the order in which they were opened.
    pub systems: Vec<Arc<PredictionFile>>,
    /// Arc scores for the document's one sentence, which decoders then use in place of a model.
    pub scores: Option<Arc<ScoreTable>>,
}

impl From<Document> for Files {
    fn from(document: Document) -> Self {
        Self { document, systems: Vec::new(), scores: None }
    }
}

impl Files {
    /// Wraps a treebank that has no path and no prediction files.
    pub fn new(gold: Treebank) -> Self {
        Document::new(gold, None, Origin::Treebank).into()
    }

    /// Reads a treebank and its prediction files.
    pub fn open(gold: &Path, predictions: &[PathBuf], options: ReadOptions) -> Result<Self, ReadError> {
        let mut files = Self::from(Document::new(Treebank::open(gold, options)?, Some(gold), Origin::Treebank));
        for path in predictions {
            files = files.open_system(&NamedFile::unnamed(path), options)?;
        }
        Ok(files)
    }

    /// Reads a table of arc scores. The table's words become the document.
    pub(crate) fn open_scores(path: &Path, options: ReadOptions) -> anyhow::Result<Self> {
        Ok(Self::of_scores(ScoreTable::open(path, options)?, &display_name(path), Some(path)))
    }

    /// The files for a table of arc scores that has been read, from `path` if it is on disk.
    pub(crate) fn of_scores(table: ScoreTable, name: &str, path: Option<&Path>) -> Self {
        let document = Document::new(table.treebank(name), path, Origin::Treebank);
        Self { scores: Some(Arc::new(table)), ..document.into() }
    }

    /// Reads a treebank, or plain text for the model to segment.
    pub fn segmented(path: &Path, options: ReadOptions, model: &Model) -> Result<Self, TextError> {
        Ok(Document::read(path, options, model, |_, _| true)?.into())
    }

    /// Segments text that the user typed.
    pub fn typed(text: &str, format: Option<Format>, model: &Model) -> Result<Self, TextError> {
        Ok(Document::typed(text, format, model)?.into())
    }

    /// Adds a prediction file that is already in memory.
    pub fn with_system(self, treebank: Treebank) -> Self {
        self.with_aligned(Arc::new(treebank), None, None)
    }

    /// Adds a prediction file that is already in memory, as a run of the system with this name.
    pub fn with_run(self, name: &str, treebank: Treebank) -> Self {
        self.with_aligned(Arc::new(treebank), None, Some(name.to_owned()))
    }

    /// Reads a prediction file and adds it.
    pub(crate) fn open_system(self, system: &NamedFile, options: ReadOptions) -> Result<Self, ReadError> {
        let treebank = Treebank::open(&system.path, options.for_trees())?.into_system();
        Ok(self.with_aligned(Arc::new(treebank), Some(&system.path), system.name.clone()))
    }

    /// Adds the document's own predicted columns as a prediction file, if it has such columns.
    pub(crate) fn with_own_predictions(self) -> Self {
        match self.document.treebank().predicted() {
            Some(predicted) => self.with_system(predicted),
            None => self,
        }
    }

    /// Adds the document as it was before some changes, in place of any such version that was added earlier.
    /// Returns its index among the prediction files.
    pub(crate) fn set_unedited(&mut self, changes: &ChangeSet) -> usize {
        let mut treebank = self.document.treebank().edited(&changes.inverse());
        // The reader's notes are listed already, as those of the document.
        treebank.diagnostics.clear();
        let name = Some(UNEDITED_NAME.to_owned());
        let earlier = self.systems.iter().position(|file| file.path.is_none() && file.system_name == name);
        let file = Arc::new(PredictionFile::new(self.document.corpus(), Arc::new(treebank), None, name));
        match earlier {
            Some(index) => self.systems[index] = file,
            None => self.systems.push(file),
        }
        earlier.unwrap_or(self.systems.len() - 1)
    }

    fn with_aligned(mut self, treebank: Arc<Treebank>, path: Option<&Path>, name: Option<String>) -> Self {
        let file = PredictionFile::new(self.document.corpus(), treebank, path, name);
        self.systems.push(Arc::new(file));
        self
    }

    /// Adds a prediction file that was aligned with another version of the document.
    fn with_realigned(self, old: &PredictionFile) -> Self {
        self.with_aligned(Arc::clone(&old.treebank), old.path.as_deref(), old.system_name.clone())
    }

    /// Aligns the prediction files again, after the document's words have changed.
    pub(crate) fn realigned(&self) -> Self {
        let files = Self { systems: Vec::new(), ..self.clone() };
        self.systems.iter().fold(files, |files, old| files.with_realigned(old))
    }

    /// Reads every file again. Input from a pipe stays as it is, and so does a file that is now missing or empty.
    pub(crate) fn reload(&self, options: ReadOptions, model: &Model) -> anyhow::Result<Self> {
        let mut files = self.reload_document(options, model)?;
        for old in &self.systems {
            files = match old.path.as_deref() {
                Some(path) if can_reload(path) => {
                    files.open_system(&NamedFile { name: old.system_name.clone(), path: path.to_owned() }, options)?
                }
                Some(_) => files.with_realigned(old),
                // Predicted columns have no name. A named system without a file, such as the unedited version, stays.
                None if old.system_name.is_some() => files.with_realigned(old),
                None => match files.document.treebank().predicted() {
                    Some(predicted) => files.with_system(predicted),
                    None => files.with_realigned(old),
                },
            };
        }
        Ok(files)
    }

    /// Reads the document again, without its prediction files.
    fn reload_document(&self, options: ReadOptions, model: &Model) -> anyhow::Result<Self> {
        let path = self.document.path().filter(|path| can_reload(path));
        let files = match (self.document.origin(), path) {
            (Origin::Typed { text, format }, _) => Self::typed(text, *format, model)?,
            (_, None) => Self { systems: Vec::new(), ..self.clone() },
            (&Origin::Plain(format), Some(path)) => {
                Self::segmented(path, ReadOptions { format: Some(format), ..options }, model)?
            }
            (Origin::Treebank, Some(path)) if self.scores.is_some() => Self::open_scores(path, options)?,
            (Origin::Treebank, Some(path)) => Self::open(path, &[], options.for_trees())?,
        };
        Ok(files)
    }

    /// The document's treebank.
    pub fn gold(&self) -> &Arc<Treebank> {
        self.document.treebank()
    }

    /// The document's name, without its folder.
    pub(crate) fn name(&self) -> &str {
        self.document.name()
    }

    /// The text that the user typed, if the document was made from that.
    pub(crate) fn typed_text(&self) -> Option<&str> {
        match self.document.origin() {
            Origin::Typed { text, .. } => Some(text),
            Origin::Treebank | Origin::Plain(_) => None,
        }
    }

    /// Whether the document was made from plain text, and so has no annotation.
    pub(crate) fn is_plain_text(&self) -> bool {
        !matches!(self.document.origin(), Origin::Treebank)
    }

    /// The file on disk that holds the gold sentence at `index`. A pipe has none.
    pub(crate) fn gold_on_disk(&self, index: usize) -> Option<&Path> {
        self.document.file_of(index)
    }

    /// Every path that was read: those that the user gave, and the files inside those that are folders.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        let files = self.treebanks().flat_map(|treebank| &treebank.files);
        self.given_paths().chain(files.filter_map(|(_, file)| file.member.as_deref()))
    }

    /// The paths of the document and the prediction files, as the user gave them.
    pub(crate) fn given_paths(&self) -> impl Iterator<Item = &Path> {
        let predictions = self.systems.iter().filter_map(|file| file.path.as_deref());
        self.document.path().into_iter().chain(predictions)
    }

    /// Whether any file came through a pipe or has been deleted, so that nothing says who may read it.
    pub(crate) fn has_unknown_permissions(&self) -> bool {
        self.given_paths().any(|path| !is_on_disk(path))
    }

    /// The readers' errors and warnings for all the files.
    pub(crate) fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.treebanks().flat_map(|treebank| &treebank.diagnostics)
    }

    /// The number of places where a prediction file's text differs from gold's.
    pub(crate) fn gap_count(&self) -> usize {
        self.systems.iter().map(|file| file.alignment.gaps().len()).sum()
    }

    /// The indices of the prediction files that are runs of the same system as the one at `index`, including that one.
    pub(crate) fn runs(&self, index: usize) -> Vec<usize> {
        let name_of = |index: usize| self.systems.get(index)?.system_name.as_deref();
        match name_of(index) {
            Some(name) => (0..self.systems.len()).filter(|&other| name_of(other) == Some(name)).collect(),
            None => vec![index],
        }
    }

    /// The name to show for the prediction file at `index`: its system's name, with its number if there are several runs.
    ///
    /// Without such a name it is the file's, which includes the folder only if another file has the same name.
    pub(crate) fn prediction_name(&self, index: usize) -> String {
        let Some(file) = self.systems.get(index) else { return String::new() };
        if let Some(name) = &file.system_name {
            let runs = self.runs(index);
            let number = runs.partition_point(|&run| run <= index);
            return if runs.len() == 1 { name.clone() } else { format!("{name} (run {number})") };
        }
        let short_name = file_name(&file.treebank.name);
        let namesakes = self.systems.iter().filter(|other| file_name(&other.treebank.name) == short_name);
        if namesakes.count() > 1 { file.treebank.name.clone() } else { short_name.to_owned() }
    }

    fn treebanks(&self) -> impl Iterator<Item = &Arc<Treebank>> {
        std::iter::once(self.document.treebank()).chain(self.systems.iter().map(|file| &file.treebank))
    }
}

fn can_reload(path: &Path) -> bool {
    is_on_disk(path) && has_contents(path)
}
