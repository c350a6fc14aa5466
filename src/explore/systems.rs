//! Systems' analyses of the whole corpus, which tables, searches and sorting share.

use std::sync::{Arc, Mutex};

use super::engine::Engine;
use super::{Progress, Setup, Source};
use crate::eval::Predictions;
use crate::parsers::TagSource;

/// The analyses made so far of one corpus.
pub(super) type Archive = Arc<Mutex<Vec<((Source, TagSource), Arc<Predictions>)>>>;

impl Setup {
    /// The systems on the screen, from the left.
    pub fn shown_systems(&self) -> Vec<Source> {
        self.sources().filter(|&source| source != Source::Gold).collect()
    }

    /// The systems that tables and queries speak of: those on the screen, and then the other prediction files.
    pub fn systems(&self) -> Vec<Source> {
        let mut systems = self.shown_systems();
        systems.dedup();
        let files = (0..self.files.systems.len()).map(Source::File);
        systems.extend(files.filter(|&file| self.sources().all(|shown| shown != file)));
        systems
    }

    /// What some systems make of every sentence. A decoder parses the corpus the first time that it is asked.
    pub fn predictions(&self, sources: &[Source], progress: Progress<'_>) -> anyhow::Result<Vec<Arc<Predictions>>> {
        let recall = |source: Source| {
            let key = (source, self.tags);
            let known = |archive: &[(_, Arc<Predictions>)]| Some(archive.iter().find(|each| each.0 == key)?.1.clone());
            if let Some(known) = self.archive.lock().ok().and_then(|archive| known(&archive)) {
                return Ok(known);
            }
            let made = Arc::new(self.predict(source, progress)?);
            self.archive.lock().iter_mut().for_each(|archive| archive.push((key, Arc::clone(&made))));
            Ok(made)
        };
        sources.iter().copied().map(recall).collect()
    }

    fn predict(&self, source: Source, progress: Progress<'_>) -> anyhow::Result<Predictions> {
        let (corpus, name) = (&self.files.gold.corpus, self.title(source));
        if let Source::File(index) = source
            && let Some(file) = self.files.systems.get(index)
        {
            return Ok(Predictions::of_file(name, corpus, &file.alignment, &file.treebank.corpus, self.convention));
        }
        let (mut engine, doing) = (Engine::new(Some(progress.cancelled)), format!("parsing with {name}"));
        let mut predictions = Predictions { name: name.to_owned(), sentences: Vec::new() };
        for sentence in corpus.sentences() {
            predictions.sentences.push(engine.predict(self, source, sentence));
            progress.step(&doing, sentence.index(), corpus.len())?;
        }
        Ok(predictions)
    }
}

/// Shared analyses as `eval` and `query` take them.
pub(super) fn borrowed(predictions: &[Arc<Predictions>]) -> Vec<&Predictions> {
    predictions.iter().map(Arc::as_ref).collect()
}
