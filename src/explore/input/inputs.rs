//! Owns the current comparison, and replaces it when something is opened or changes on disk.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::open_request::{Opened, keep_choices, with_current_model};
use super::{Loading, ModelFile, OpenRequest};
use crate::explain::counted;
use crate::explore::comparison::SystemComparison;
use crate::explore::document::{OpenPaths, Revision, Watch, data_folder};
use crate::explore::editing::{Edits, SaveEvent};
use crate::explore::jobs::{Job, SLOW_JOB, Worker, discard, receive};
use crate::explore::notes::{Place, follow};
use crate::explore::system::OutsideSystems;
use crate::formats::ReadOptions;
use crate::parsers::TagSource;
use crate::syntax::edit::ChangeSet;

/// The open files and model, with the jobs that read them and the watches on their paths.
pub(crate) struct Inputs {
    pub(crate) comparison: SystemComparison,
    /// The edits of the comparison's corpus, or of the suspended one if there is one.
    pub(crate) edits: Edits,
    /// The folder for the journals of unsaved edits.
    journal_folder: Option<PathBuf>,
    options: ReadOptions,
    /// The number of times that the comparison has been replaced.
    generation: usize,
    /// The watch on the corpus and the prediction files.
    files_watch: Watch,
    /// The file of the model or grammar. It is `None` for the bundled model.
    model_file: Option<ModelFile>,
    model_watch: Watch,
    /// The corpus to return to, while typed text is shown in its place.
    suspended: Option<SuspendedCorpus>,
    /// The rest of the corpus, while the comparison has only its first part.
    loading: Option<Loading>,
    opening: Option<OpeningJob>,
}

struct SuspendedCorpus {
    comparison: SystemComparison,
    place: Place,
    watch: Watch,
}

struct OpeningJob {
    opening: OpenRequest,
    started: Instant,
    /// The job's result comes with a watch on any new file, which began before the reading.
    job: Option<Job<(anyhow::Result<Opened>, Watch)>>,
}

/// What [`Inputs::poll_loading`] has to report.
pub(crate) enum LoadEvent {
    /// More words have been read.
    Progress,
    /// The whole corpus has replaced its first part.
    Finished {
        /// Whether a system or the scoring convention changed too, so that the selected sentence must be analysed again.
        affects_trees: bool,
    },
}

/// What [`Inputs::poll_files`] has to report.
pub(crate) enum FileEvent {
    /// [`Inputs::disk_warnings`] may have changed, or an outside parser has gone out of date.
    Warnings,
    /// What the user asked for could not be opened.
    Failed(String),
    /// The comparison has been replaced.
    Replaced {
        /// The place to select. With `None`, it is the start of the corpus.
        place: Option<Place>,
        /// A message for the user.
        note: Option<String>,
    },
}

impl Inputs {
    pub(crate) fn new(comparison: SystemComparison, loading: Option<Loading>, options: ReadOptions) -> Self {
        let journal_folder = data_folder("edits");
        Self {
            files_watch: Watch::new(comparison.files().given_paths()),
            edits: Edits::new(comparison.document(), journal_folder.clone()),
            journal_folder,
            comparison,
            options,
            generation: 0,
            model_file: None,
            model_watch: Watch::default(),
            suspended: None,
            loading,
            opening: None,
        }
    }

    /// A number that changes whenever a file or a model does, except when the rest of a corpus arrives.
    pub(crate) fn generation(&self) -> usize {
        self.generation
    }

    pub(crate) fn loading(&self) -> Option<&Loading> {
        self.loading.as_ref()
    }

    /// Whether the rest of the corpus is still being read.
    pub(crate) fn is_loading(&self) -> bool {
        self.loading().is_some_and(|loading| loading.failure().is_none())
    }

    /// What is being opened now.
    pub(crate) fn opening(&self) -> Option<&OpenRequest> {
        self.opening.as_ref().map(|job| &job.opening)
    }

    /// Whether a corpus that will replace this one is being read.
    pub(crate) fn is_opening_another_corpus(&self) -> bool {
        matches!(self.opening(), Some(OpenRequest::Corpus(_) | OpenRequest::Sample(_) | OpenRequest::Typed(_)))
    }

    pub(crate) fn watch_model(&mut self, file: ModelFile) {
        self.model_watch = Watch::new([file.path()]);
        self.model_file = Some(file);
    }

    /// Stops watching the model's file, because a model that has no file takes its place.
    pub(crate) fn forget_model_file(&mut self) {
        // Whatever is being opened would bring back the old model.
        self.cancel_opening();
        self.model_watch = Watch::default();
        self.model_file = None;
    }

    /// Each reason why the open files or the model differ from what is on disk.
    pub(crate) fn disk_warnings(&self) -> Vec<String> {
        let mut warnings = [self.files_watch.warnings(), self.model_watch.warnings()].concat();
        warnings.extend(self.edits.journal_warning());
        warnings
    }

    /// Every file and folder that is open, including a corpus that typed text is shown in place of.
    pub(crate) fn open_paths(&self) -> OpenPaths {
        let suspended = self.suspended.iter().flat_map(|suspended| suspended.comparison.files().given_paths());
        OpenPaths {
            corpora: self.comparison.files().given_paths().chain(suspended).map(Path::to_owned).collect(),
            model: self.model_file.as_ref().map(|file| file.path().to_owned()),
        }
    }

    /// The name of the corpus that typed text is shown in place of, if there is one.
    pub(crate) fn suspended_name(&self) -> Option<&str> {
        self.suspended.as_ref().map(|suspended| suspended.comparison.files().name())
    }

    /// Returns from typed text to the suspended corpus, if there is one, and gives the place that was selected in it.
    pub(crate) fn resume_suspended(&mut self) -> Option<Place> {
        let SuspendedCorpus { comparison, place, watch } = self.suspended.take()?;
        self.cancel_opening();
        self.files_watch = watch;
        self.replace(with_current_model(comparison, self.comparison.model()), None);
        Some(place)
    }

    /// Replaces the comparison. `rest` is the rest of its corpus, if that is still being read.
    ///
    /// The outside parsers stay, with their running programs.
    pub(crate) fn replace(&mut self, mut comparison: SystemComparison, rest: Option<Loading>) {
        if self.comparison.outside().ids().next().is_some() {
            comparison.set_outside(self.comparison.outside(), None);
        }
        discard(std::mem::replace(&mut self.comparison, comparison));
        self.loading = rest;
        self.generation += 1;
        if self.suspended.is_none() && !self.edits.belong_to(self.comparison.document()) {
            self.forget_edits();
        }
    }

    /// Replaces the outside parsers, which get these tags or else their own, and starts a new generation.
    pub(crate) fn set_outside(&mut self, outside: &OutsideSystems, tags: Option<TagSource>) {
        self.comparison.set_outside(outside, tags);
        self.generation += 1;
    }

    /// Starts without edits. Any that were unsaved stay in their journal.
    fn forget_edits(&mut self) {
        self.edits = Edits::new(self.comparison.document(), self.journal_folder.clone());
    }

    pub(crate) fn keep_journals_in(&mut self, folder: PathBuf) {
        self.journal_folder = Some(folder);
        self.forget_edits();
    }

    /// Applies changes that [`Inputs::edits`] has recorded.
    pub(crate) fn edit(&mut self, changes: &ChangeSet) {
        self.comparison.edit(changes);
        self.restart_opening();
    }

    /// Replaces the corpus by a copy of its revision `copied`, in UTF-8 and CoNLL-U.
    pub(crate) fn switch_to_copy(&mut self, copy: SystemComparison, copied: Revision) {
        // Edits that the copy lacks stay in their journal.
        if self.suspended.take().is_none() && copied == self.comparison.document().revision() {
            self.edits.discard();
        }
        self.opening = None;
        self.options = ReadOptions::default();
        self.files_watch = Watch::new(copy.files().given_paths());
        self.replace(copy, None);
    }

    pub(crate) fn start_save(&mut self) {
        self.edits.start_save(self.comparison.document());
        self.restart_opening();
    }

    /// Checks on the save, without waiting. Returns a message when it has succeeded or failed.
    pub(crate) fn poll_save(&mut self) -> Option<Result<String, String>> {
        let mut outcome = None;
        for event in self.edits.poll_save() {
            match event {
                SaveEvent::Saved(sentences) => outcome = Some(Ok(format!("saved {}", counted(sentences, "sentence")))),
                SaveEvent::Conflict => {
                    self.files_watch.repeat_change();
                    outcome = Some(Err("not saved: an edited sentence has changed on disk too".to_owned()));
                }
                SaveEvent::Failed(error) => {
                    outcome = Some(Err(format!("not saved: {error:#}. The command “save a copy” writes another file.")))
                }
                SaveEvent::ReadBack(treebank, watch) if self.suspended.is_none() => {
                    self.comparison.set_saved_treebank(*treebank);
                    self.files_watch.extend(watch);
                }
                // The suspended corpus's own watch will notice the change.
                SaveEvent::ReadBack(..) => {}
            }
        }
        outcome
    }

    /// Starts again whatever is being opened, since that would bring back the document as it was.
    fn restart_opening(&mut self) {
        match self.opening().cloned() {
            Some(OpenRequest::ChangedFiles | OpenRequest::ChangedModel(_)) => self.cancel_opening(),
            Some(OpenRequest::Unedited(_)) => self.open(OpenRequest::Unedited(self.edits.unsaved_changes().clone())),
            Some(opening @ (OpenRequest::System(_) | OpenRequest::Model(_))) => self.open(opening),
            Some(OpenRequest::Sample(_) | OpenRequest::Corpus(_) | OpenRequest::Typed(_)) | None => {}
        }
    }

    /// Starts to read something in the background, in place of whatever is being opened now.
    fn open(&mut self, opening: OpenRequest) {
        self.open_after(self.comparison.clone(), opening);
    }

    /// Like [`Inputs::open`], but the user's choices that carry over are taken from `old`.
    pub(crate) fn open_after(&mut self, old: SystemComparison, opening: OpenRequest) {
        self.cancel_opening();
        // Opening a named pipe can block for ever, so each opening has its own thread.
        let job = Worker::new().start({
            let opening = opening.clone();
            let options = self.options;
            move |reporter| {
                let watch = Watch::new(opening.new_path());
                reporter.send((opening.read(old, options), watch));
            }
        });
        self.opening = Some(OpeningJob { opening, started: Instant::now(), job: Some(job) });
    }

    /// Cancels the opening of a file that the user asked for, if it is slow. Returns whether it did so.
    pub(crate) fn stop_slow_opening(&mut self) -> bool {
        let is_slow = |job: &mut OpeningJob| job.opening.new_path().is_some() && job.started.elapsed() >= SLOW_JOB;
        self.opening.take_if(is_slow).is_some()
    }

    /// Starts to read the files or the model again, if `has_changed` says so of their watch.
    pub(crate) fn reload_if(&mut self, has_changed: fn(&mut Watch) -> bool) {
        if self.opening.is_some() || self.is_loading() || self.edits.is_busy() {
            return;
        }
        if has_changed(&mut self.files_watch) {
            self.open(OpenRequest::ChangedFiles);
        } else if let Some(file) = &self.model_file
            && has_changed(&mut self.model_watch)
        {
            self.open(OpenRequest::ChangedModel(file.clone()));
        }
    }

    /// Checks on the reading of the rest of the corpus, without waiting.
    pub(crate) fn poll_loading(&mut self) -> Option<LoadEvent> {
        let loading = self.loading.as_mut().filter(|loading| loading.failure().is_none())?;
        let words_before = loading.words();
        let Some(whole) = loading.poll(Duration::ZERO) else {
            return (loading.words() != words_before).then_some(LoadEvent::Progress);
        };
        self.files_watch = std::mem::take(&mut loading.watch);
        self.loading = None;

        let old_right = self.comparison.right;
        let old_convention = self.comparison.convention;
        self.comparison.extend_to(whole);
        let affects_trees = self.comparison.right != old_right || self.comparison.convention != old_convention;
        Some(LoadEvent::Finished { affects_trees })
    }

    /// Looks for changes on disk, and checks on the opening job. `selected` is the user's present place.
    pub(crate) fn poll_files(&mut self, selected: Place) -> Option<FileEvent> {
        let warnings_before = self.disk_warnings();
        self.reload_if(Watch::poll);
        if let Some(mut pending) = self.opening.take() {
            match receive(&mut pending.job, Instant::now()).pop() {
                Some((Ok(opened), watch)) => {
                    return Some(self.finish_opening(&pending.opening, opened, watch, selected));
                }
                Some((Err(error), _)) => return Some(self.fail_opening(&pending.opening, format!("{error:#}"))),
                None if pending.job.is_some() => self.opening = Some(pending),
                None => {}
            }
        }
        let has_parser_changed = self.comparison.outside().poll_files();
        (has_parser_changed || self.disk_warnings() != warnings_before).then_some(FileEvent::Warnings)
    }

    /// Drops the opening job. If it was reading a change on disk, that change is read later.
    fn cancel_opening(&mut self) {
        match self.opening.take().map(|job| job.opening) {
            Some(OpenRequest::ChangedFiles) => self.files_watch.repeat_change(),
            Some(OpenRequest::ChangedModel(_)) => self.model_watch.repeat_change(),
            _ => {}
        }
    }

    /// A change on disk that cannot be read is a warning until it is mended. Any other failure is reported once.
    fn fail_opening(&mut self, opening: &OpenRequest, error: String) -> FileEvent {
        match opening {
            OpenRequest::ChangedFiles => self.files_watch.set_error(Some(error)),
            OpenRequest::ChangedModel(_) => self.model_watch.set_error(Some(error)),
            _ => return FileEvent::Failed(error),
        }
        FileEvent::Warnings
    }

    /// Switches to what has been read. `watch` is on the file that the opening added, if it added one.
    fn finish_opening(&mut self, opening: &OpenRequest, opened: Opened, watch: Watch, selected: Place) -> FileEvent {
        let Opened { mut comparison, rest } = opened;
        let mut place = Some(selected);
        let mut note = None;
        match opening {
            OpenRequest::Sample(_) | OpenRequest::Corpus(_) => {
                self.suspended = None;
                self.files_watch = watch;
                self.edits = Edits::new(comparison.document(), self.journal_folder.clone());
                place = None;
            }
            OpenRequest::Typed(_) => {
                let watch = std::mem::replace(&mut self.files_watch, watch);
                if self.comparison.files().typed_text().is_none() {
                    self.suspended =
                        Some(SuspendedCorpus { comparison: self.comparison.clone(), place: selected, watch });
                }
                place = None;
            }
            OpenRequest::System(_) => self.files_watch.extend(watch),
            OpenRequest::Unedited(_) => {}
            OpenRequest::Model(path) => {
                self.model_file = path.clone().map(ModelFile::Trained);
                self.model_watch = watch;
            }
            OpenRequest::ChangedFiles => {
                self.files_watch.set_error(None);
                note = Some("read again, after a change on disk".to_owned());
                // A file that is missing is not read, and its document keeps the edits.
                let was_read = comparison.document().revision() != self.comparison.document().revision();
                if was_read && self.suspended.is_none() && self.edits.unsaved_count() > 0 {
                    self.edits.rebase(comparison.corpus());
                    comparison.edit(self.edits.unsaved_changes());
                    note = Some("merged your edits with a change on disk".to_owned());
                }
            }
            OpenRequest::ChangedModel(_) => {
                self.model_watch.set_error(None);
                note = Some(format!("{} was read again, after a change on disk", comparison.open_model().name()));
            }
        }
        if matches!(opening, OpenRequest::ChangedFiles | OpenRequest::ChangedModel(_)) {
            keep_choices(&mut comparison, &self.comparison);
            place = follow(self.comparison.corpus(), selected, comparison.corpus());
        }
        self.replace(comparison, rest);
        FileEvent::Replaced { place, note }
    }
}
