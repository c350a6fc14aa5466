//! The open files and model, and the user's choice of systems to show.

use std::sync::Arc;

use super::compared_systems::ComparedSystems;
use super::defaults::initial_system;
use super::open_model::OpenModel;
use super::prediction_cache::PredictionCache;
use super::shown_parsers::ShownParsers;
use super::tree_kinds::TreeKinds;
use crate::eval::{Convention, MissingForms};
use crate::explore::document::{Document, Files};
use crate::explore::jobs::discard;
use crate::explore::system::{HeldOut, OutsideSystems, OverrideHistory, Overrides, System, SystemCatalog, SystemId};
use crate::formats::Treebank;
use crate::model::{Model, ModelError};
use crate::parsers::{Decoder, ParserKind, ScorerKind, Settings, TagSource};
use crate::syntax::edit::ChangeSet;
use crate::syntax::{Corpus, Sentence, TreeKind};

/// Files, a model, and the one or two systems to show. Clones are cheap, and each background job works on its own.
#[derive(Clone)]
pub struct SystemComparison {
    /// The document and its prediction files.
    files: Files,
    /// The system on the left.
    pub(crate) left: SystemId,
    /// The system on the right, if two are shown.
    pub right: Option<SystemId>,
    /// The tags that the user wants decoders to get. `ShownParsers::tags_for` says which they really get.
    pub tags: TagSource,
    /// The convention by which trees are scored against gold.
    pub convention: Convention,
    /// The decoders' settings, such as the width of a beam. A scorer named here decides only which parser is the default.
    pub(crate) settings: Settings,
    /// Whether the user has chosen the decoder on the screen. If not, typed text is parsed by the model's best.
    pub(crate) has_chosen_decoder: bool,
    /// Whether the user has switched from the default kind of tree to the other kind.
    pub(crate) shows_other_kind: bool,
    /// Whether phrase trees show their function tags and empty elements.
    pub(crate) shows_annotation: bool,
    open_model: OpenModel,
    missing_forms: Option<MissingForms>,
    held_out: Vec<Arc<HeldOut>>,
    outside: OutsideSystems,
    catalog: Arc<SystemCatalog>,
    overrides: OverrideHistory,
    pub(super) predictions: PredictionCache,
}

// Creating a comparison, and changing its files and models.
impl SystemComparison {
    /// Compares gold with the first prediction file, or else with the model if that suits the corpus.
    pub fn new(files: Files, model: Arc<Model>) -> Result<Self, ModelError> {
        let corpus = files.document.corpus();
        let open_model = OpenModel::new(model, corpus)?;
        let mut comparison = Self {
            left: SystemId::Gold,
            right: None,
            tags: if open_model.corpus_has_tags() { TagSource::Given } else { TagSource::Predicted },
            convention: Convention::for_gold(corpus),
            settings: Settings::default(),
            has_chosen_decoder: false,
            shows_other_kind: false,
            shows_annotation: false,
            missing_forms: MissingForms::of(corpus),
            held_out: Vec::new(),
            outside: OutsideSystems::default(),
            catalog: new_catalog(&files, &open_model, &[], &OutsideSystems::default()),
            overrides: OverrideHistory::default(),
            predictions: PredictionCache::default(),
            files,
            open_model,
        };
        comparison.right = initial_system(&comparison);
        Ok(comparison)
    }

    /// Makes the default parser one with this scorer, for this document and for those that are opened after it.
    pub fn preferring(mut self, scorer: ScorerKind) -> Self {
        self.settings.scorer = Some(scorer);
        self.right = initial_system(&self);
        self
    }

    /// Replaces the first part of the corpus by the whole, and keeps what the user has chosen meanwhile.
    pub(crate) fn extend_to(&mut self, mut whole: Self) {
        if self.right.is_none() && (!whole.files.systems.is_empty() || self.model_mismatch().is_some()) {
            self.right = whole.right;
        }
        whole.files.document.continue_from(self.document());
        self.files = whole.files;
        self.open_model.extend_to(whole.open_model);
        self.convention = whole.convention;
        self.missing_forms = whole.missing_forms;
        self.rebuild_catalog();
    }

    /// The document and its prediction files.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Replaces the files by others with the same document.
    pub(crate) fn set_files(&mut self, files: Files) {
        self.files = files;
        self.rebuild_catalog();
    }

    /// Edits the document. What was computed from its other sentences stays valid, unless its base revision changes.
    pub(crate) fn edit(&mut self, changes: &ChangeSet) {
        self.files.document = self.document().edited(changes);
        // Prediction files and cross-validated decoders find their sentences by their words.
        let has_aligned_systems = !self.files.systems.is_empty() || !self.held_out.is_empty();
        if has_aligned_systems && changes.changes_words() {
            self.files.document.renew_keys();
            self.files = self.files.realigned();
            self.add_held_out(&self.held_out.clone());
        } else {
            self.catalog = new_catalog(&self.files, &self.open_model, &self.held_out, &self.outside);
        }
    }

    /// Takes the line numbers from a treebank with the document's sentences, which was read after a save.
    pub(crate) fn set_saved_treebank(&mut self, treebank: Treebank) {
        let old = self.files.document.clone();
        self.files.document.set_saved_treebank(treebank);
        discard(old);
    }

    /// Adds cross-validated decoders, which may have been trained on an earlier version of the corpus.
    pub(crate) fn add_held_out(&mut self, systems: &[Arc<HeldOut>]) {
        for system in systems {
            self.held_out.retain(|old| old.id() != system.id());
            self.held_out.push(Arc::new(system.for_corpus(self.files.document.corpus())));
        }
        self.rebuild_catalog();
    }

    /// Adds outside parsers, and shows the first one that the user named.
    pub fn with_outside(mut self, outside: &OutsideSystems) -> Self {
        self.set_outside(outside, None);
        self.right = outside.named_ids().next().or(self.right);
        self
    }

    /// Replaces the outside parsers. They get these tags, or else those that they got before.
    pub(crate) fn set_outside(&mut self, outside: &OutsideSystems, tags: Option<TagSource>) {
        self.outside = outside.renewed(self.corpus(), tags);
        self.rebuild_catalog();
    }

    /// The outside parsers.
    pub(crate) fn outside(&self) -> &OutsideSystems {
        &self.outside
    }

    fn rebuild_catalog(&mut self) {
        self.catalog = new_catalog(&self.files, &self.open_model, &self.held_out, &self.outside);
        self.predictions = PredictionCache::default();
    }
}

// The document, and the overrides of its sentences.
impl SystemComparison {
    /// The gold corpus with its origin and revision.
    pub(crate) fn document(&self) -> &Document {
        &self.files.document
    }

    /// The gold corpus.
    pub(crate) fn corpus(&self) -> &Corpus {
        self.document().corpus()
    }

    /// The sentences whose words are all `_`, if there are any.
    pub(crate) fn missing_forms(&self) -> Option<&MissingForms> {
        self.missing_forms.as_ref()
    }

    /// The sentence at `index`, if a model can be questioned about it. Otherwise the error says why not.
    pub(crate) fn parseable_sentence(&self, index: usize) -> anyhow::Result<Sentence<'_>> {
        if self.files.scores.is_some() {
            anyhow::bail!("a table of scores has no model to question; edit the table instead");
        }
        if let Some(error) = self.document().treebank().error_in(index) {
            anyhow::bail!(error.clone());
        }
        if let Some(id) = self.active_decoder_id() {
            self.system(id).check_sentence(index).map_err(anyhow::Error::msg)?;
        }
        let sentence = self.document().sentence(index).filter(|sentence| !sentence.is_empty());
        sentence.ok_or_else(|| anyhow::anyhow!("there is no sentence"))
    }

    /// The heads and tags that are fixed in the sentence at `index`.
    pub fn overrides(&self, index: usize) -> &Overrides {
        self.overrides.current(self.document().sentence_key(index)).unwrap_or(Overrides::NONE)
    }

    /// Replaces the overrides of the sentence at `index`. `None` undoes the last replacement.
    pub(crate) fn set_overrides(&mut self, index: usize, overrides: Option<Overrides>) {
        let sentence = self.document().sentence_key(index);
        match overrides {
            Some(overrides) => self.overrides.push(sentence, overrides),
            None => self.overrides.undo(sentence),
        }
    }

    /// Whether the sentence at `index` has a change of overrides to undo.
    pub(crate) fn can_undo(&self, index: usize) -> bool {
        self.overrides.current(self.document().sentence_key(index)).is_some()
    }
}

// The systems and the model.
impl SystemComparison {
    /// The systems that are compared, with their runs.
    pub(crate) fn systems(&self) -> ComparedSystems<'_> {
        let Self { files, outside, catalog, .. } = self;
        ComparedSystems { left: self.left, right: self.right, files, outside, catalog }
    }

    /// The kinds of tree that are shown, searched and counted.
    pub(crate) fn tree_kinds(&self) -> TreeKinds<'_> {
        TreeKinds { systems: self.systems(), shows_other_kind: self.shows_other_kind }
    }

    /// How the decoders on the screen are run.
    pub(crate) fn parsers(&self) -> ShownParsers<'_> {
        ShownParsers {
            systems: self.systems(),
            open_model: &self.open_model,
            settings: &self.settings,
            tags: self.tags,
        }
    }

    /// The open model, with how well it suits the corpus.
    pub(crate) fn open_model(&self) -> &OpenModel {
        &self.open_model
    }

    /// The open model.
    pub fn model(&self) -> &Arc<Model> {
        self.open_model.model()
    }

    /// Why the open model does not suit the corpus, if it does not.
    pub(crate) fn model_mismatch(&self) -> Option<String> {
        if self.files.scores.is_some() { None } else { self.open_model.mismatch(self.tree_kinds().shown()) }
    }

    /// Whether phrase trees are shown.
    pub(crate) fn shows_phrases(&self) -> bool {
        self.tree_kinds().shown() == TreeKind::Phrase
    }

    /// Chooses the systems on the screen. If they suit another kind of tree than before, that kind is shown.
    pub(crate) fn show(&mut self, left: SystemId, right: Option<SystemId>) {
        let old_kind = self.tree_kinds().default_kind();
        self.left = left;
        self.right = right;
        if self.tree_kinds().default_kind() != old_kind {
            self.shows_other_kind = false;
        }
    }

    /// The system with an id.
    pub(crate) fn system(&self, id: SystemId) -> &dyn System {
        self.catalog.get(id)
    }

    /// The name of a system.
    pub(crate) fn system_name(&self, id: SystemId) -> &str {
        self.system(id).name()
    }

    /// The one or two systems on the screen, from the left. Gold counts as one.
    pub fn shown_ids(&self) -> impl DoubleEndedIterator<Item = SystemId> + use<> {
        self.systems().shown_with_gold()
    }

    /// The decoders that have been cross-validated.
    pub(crate) fn held_out(&self) -> &[Arc<HeldOut>] {
        &self.held_out
    }

    /// The ids of the decoders that have been cross-validated.
    pub(crate) fn held_out_ids(&self) -> impl Iterator<Item = SystemId> {
        self.held_out.iter().map(|system| system.id())
    }

    /// The rightmost system on the screen that is a decoder. Overrides, questions and the stepper apply to it.
    pub(crate) fn active_decoder_id(&self) -> Option<SystemId> {
        self.systems().active_decoder()
    }

    /// The rightmost decoder on the screen, with its scorer.
    pub(crate) fn parser(&self) -> Option<ParserKind> {
        self.active_decoder_id()?.parser()
    }

    /// The rightmost decoder on the screen.
    pub(crate) fn decoder(&self) -> Option<&'static Decoder> {
        self.active_decoder_id()?.decoder()
    }

    /// Whether a system gives confidences, and gets them from a model that suits the corpus.
    pub(super) fn gives_confidence(&self, id: SystemId) -> bool {
        self.system(id).gives_confidence() && (!id.uses_model() || self.model_mismatch().is_none())
    }

    /// The rightmost system on the screen that gives confidences.
    pub(crate) fn system_with_confidence(&self) -> Option<SystemId> {
        self.shown_ids().rfind(|&id| self.gives_confidence(id))
    }
}

fn new_catalog(
    files: &Files,
    model: &OpenModel,
    held_out: &[Arc<HeldOut>],
    outside: &OutsideSystems,
) -> Arc<SystemCatalog> {
    Arc::new(SystemCatalog::new(files, model.model(), model.training(), held_out, outside))
}
