//! The selection, and the background work that follows it. No method but [`Exploration::poll`] waits.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::jobs::{Job, Worker, collect};
use super::reading::Engine;
use super::search::{Found, Sweep};
use super::{Direction, Files, Leader, Run, Sample, Setup, Source, Stepping, Study, Survey, Target, TextQuery};
use crate::draw::Mark;
use crate::formats::{ReadOptions, Treebank};
use crate::model::Model;
use crate::parsers::{TagSource, default_decoder};
use crate::syntax::{Corpus, Sentence};

/// Something that the user should hear once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// Something worth knowing.
    Note(String),
    /// Something that did not work.
    Failure(String),
}

/// Something to read in the background.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opening {
    /// A corpus inside the program.
    Sample(&'static Sample),
    /// A corpus on disk.
    Corpus(PathBuf),
    /// One more prediction file.
    System(PathBuf),
    /// A model on disk, or else the bundled one.
    Model(Option<PathBuf>),
}

type SurveyKey = (Source, Option<Source>, TagSource);

/// Everything that the explorer knows.
pub struct Exploration {
    setup: Setup,
    options: ReadOptions,
    study: Study,
    slot: usize,
    query: Option<TextQuery>,
    stepping: Option<Stepping>,
    /// Surveys are kept, finished or not, so that going back to a decoder costs nothing.
    surveys: HashMap<SurveyKey, Survey>,
    /// A search that is waiting for the survey.
    seeking: Option<(Target, Sweep)>,
    news: Option<News>,
    jobs: Jobs,
}

/// Work on the selected sentence has a thread to itself, so that nothing slow stands before it.
struct Jobs {
    foreground: Worker,
    background: Worker,
    errands: Worker,
    study: Option<Job<Study>>,
    run: Option<Job<Result<Run, String>>>,
    survey: Option<Job<Survey>>,
    search: Option<Job<Found>>,
    opening: Option<Job<anyhow::Result<Setup>>>,
}

impl Exploration {
    /// Starts on the first sentence. Files opened later are read with `options`.
    pub fn new(setup: Setup, options: ReadOptions) -> Self {
        let [foreground, background, errands] = std::array::from_fn(|_| Worker::new());
        let jobs =
            Jobs { foreground, background, errands, study: None, run: None, survey: None, search: None, opening: None };
        let (study, surveys) = (Study::default(), HashMap::new());
        let mut exploration = Self {
            setup,
            options,
            study,
            slot: 0,
            query: None,
            stepping: None,
            surveys,
            seeking: None,
            news: None,
            jobs,
        };
        exploration.refresh();
        exploration
    }

    /// What is being compared.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The corpus.
    pub fn corpus(&self) -> &Corpus {
        &self.setup.files.gold.corpus
    }

    /// The selected sentence, unless the corpus is empty.
    pub fn sentence(&self) -> Option<Sentence<'_>> {
        self.corpus().get(self.study.index)
    }

    /// What is known about the selected sentence.
    pub fn study(&self) -> &Study {
        &self.study
    }

    /// The slot of the selected word.
    pub fn slot(&self) -> usize {
        self.slot
    }

    /// What is known about the corpus.
    pub fn survey(&self) -> Option<&Survey> {
        self.surveys.get(&self.survey_key())
    }

    /// The current search.
    pub fn query(&self) -> Option<&TextQuery> {
        self.query.as_ref()
    }

    /// The place in the decoder's run, while it is being stepped.
    pub fn stepping(&self) -> Option<&Stepping> {
        self.stepping.as_ref()
    }

    /// What the user is waiting for, if anything.
    pub fn activity(&self) -> Option<&'static str> {
        let Jobs { study, run, search, opening, .. } = &self.jobs;
        let searching = search.is_some() || self.seeking.is_some();
        let activities =
            [(opening.is_some(), "reading"), (searching, "searching"), (study.is_some() || run.is_some(), "parsing")];
        activities.into_iter().find(|activity| activity.0).map(|activity| activity.1)
    }

    /// Whether any background work is unfinished.
    pub fn is_busy(&self) -> bool {
        self.activity().is_some() || self.jobs.survey.is_some()
    }

    /// The latest news, once.
    pub fn take_news(&mut self) -> Option<News> {
        self.news.take()
    }

    /// Selects a word by its sentence's index and its slot, or the nearest that there is.
    pub fn select(&mut self, index: usize, slot: usize) {
        (self.seeking, self.jobs.search) = (None, None);
        let index = index.min(self.corpus().len().saturating_sub(1));
        if index != self.study.index {
            self.start_study(index);
        }
        self.slot = slot.min(self.study.gold_words.len().saturating_sub(1));
    }

    /// Selects the first ambiguous PP that is attached wrongly, if possible in a sentence with the
    /// word `favourite`. This parses at once, so it is for small corpora.
    pub fn select_wrong_attachment(&mut self, favourite: &str) {
        let mut engine = Engine::new(&self.setup, None);
        let mut sentences: Vec<Sentence<'_>> = self.corpus().sentences().collect();
        sentences.sort_by_key(|sentence| sentence.words().all(|word| sentence.form(word) != favourite));
        let found = sentences.into_iter().map(Sentence::index).find_map(|index| {
            let study = Study::with(&self.setup, index, Some(&mut engine));
            let mut slots = study.attachments.iter().map(|attachment| attachment.slot);
            Some((index, slots.find(|&slot| study.marks(slot).any(|mark| mark == Mark::WrongHead))?))
        });
        found.into_iter().for_each(|(index, slot)| self.select(index, slot));
    }

    /// Puts two trees side by side, or shows one.
    pub fn compare(&mut self, left: Source, right: Option<Source>) {
        (self.setup.left, self.setup.right) = (left, right);
        self.refresh();
    }

    /// Chooses the tags that decoders get.
    pub fn use_tags(&mut self, tags: TagSource) {
        self.setup.tags = tags;
        self.refresh();
    }

    /// Reads a file in the background. If that fails, everything stays as it is.
    pub fn open(&mut self, opening: Opening) {
        let (setup, options) = (self.setup.clone(), self.options);
        self.jobs.opening =
            Some(self.jobs.errands.start(move |reporter| reporter.send(opened(setup, opening, options))));
    }

    /// Starts a search from the selected sentence, or ends the current one.
    pub fn search(&mut self, query: Option<TextQuery>) {
        (self.query, self.seeking, self.jobs.search) = (query, None, None);
        self.start_search(Sweep { direction: Direction::Forward, index: self.study.index, beyond: None });
    }

    /// Selects the next word of a kind: beyond the selected word, or else in another sentence.
    pub fn seek(&mut self, target: Target, direction: Direction, leave_sentence: bool) {
        let words_so_far = self.study.gold_words.iter().take(self.slot + 1).flatten().count();
        let beyond = match (leave_sentence, direction, target) {
            (true, Direction::Forward, _) => usize::MAX,
            (true, Direction::Backward, _) => 0,
            (false, _, Target::Match) => words_so_far,
            (false, ..) => self.slot,
        };
        let sweep = Sweep { direction, index: self.study.index, beyond: Some(beyond) };
        if target == Target::Match {
            self.start_search(sweep);
        } else {
            self.seeking = Some((target, sweep));
            self.resume_seeking();
        }
    }

    /// Steps through the selected sentence's run under a leader, from the start, or stops stepping.
    pub fn step_with(&mut self, leader: Option<Leader>) {
        self.stepping = leader.map(|leader| Stepping { leader, ..Stepping::default() });
        let (setup, index) = (self.setup.clone(), self.study.index);
        self.jobs.run = leader.map(|leader| {
            self.jobs.foreground.start(move |reporter| {
                let run = match setup.decoder() {
                    Some(decoder) => Run::trace(&setup, decoder, index, leader, &reporter.cancelled),
                    None => Err(anyhow::anyhow!("choose a decoder to step through")),
                };
                reporter.send(run.map_err(|error| format!("{error:#}")));
            })
        });
    }

    /// Steps through a run of the selected sentence that was made elsewhere.
    pub fn step_through(&mut self, run: Run) {
        (self.stepping, self.jobs.run) = (Some(Stepping { run: Some(Ok(run)), ..Stepping::default() }), None);
    }

    /// Moves to a position in the run.
    pub fn step_to(&mut self, wanted: usize) {
        if let Some(Stepping { position, run, .. }) = &mut self.stepping {
            *position = wanted.min(if let Some(Ok(run)) = run { run.steps.len() } else { wanted });
        }
    }

    /// Takes in what the background has finished, waiting at most `patience` for work on the
    /// selected sentence. Returns whether anything changed.
    pub fn poll(&mut self, patience: Duration) -> bool {
        let (now, deadline) = (Instant::now(), Instant::now() + patience);
        let before = (self.activity(), self.is_busy());
        for outcome in collect(&mut self.jobs.opening, now) {
            match outcome {
                Ok(setup) => self.adopt(setup),
                Err(error) => self.news = Some(News::Failure(format!("{error:#}"))),
            }
        }
        let stretches = collect(&mut self.jobs.survey, now);
        let mut changed = !stretches.is_empty();
        let survey = self.surveys.entry(self.survey_key()).or_default();
        stretches.into_iter().for_each(|stretch| survey.extend(stretch));
        self.resume_seeking();
        for found in collect(&mut self.jobs.search, deadline) {
            self.arrive(Target::Match, found);
        }
        for study in collect(&mut self.jobs.study, deadline) {
            (self.study, changed) = (study, true);
        }
        for run in collect(&mut self.jobs.run, deadline) {
            if let Some(stepping) = &mut self.stepping {
                stepping.position = stepping.position.min(run.as_ref().map_or(0, |run| run.steps.len()));
                stepping.run = Some(run);
            }
        }
        changed || before != (self.activity(), self.is_busy())
    }

    fn survey_key(&self) -> SurveyKey {
        (self.setup.left, self.setup.right, self.setup.tags)
    }

    fn adopt(&mut self, setup: Setup) {
        if !Arc::ptr_eq(&setup.files.gold, &self.setup.files.gold) {
            (self.study, self.slot, self.query) = (Study::default(), 0, None);
        }
        self.setup = setup;
        self.surveys.clear();
        self.refresh();
    }

    /// Starts again whatever depends on the setup.
    fn refresh(&mut self) {
        let word = self.study.gold_words.get(self.slot).copied().flatten().unwrap_or(1);
        self.start_study(self.study.index);
        self.select(self.study.index, self.study.slot_of(word));
        let (setup, start) = (self.setup.clone(), self.survey().map_or(0, |survey| survey.sentences.len()));
        self.jobs.survey = Some(self.jobs.background.start(move |reporter| Survey::run(&setup, start, reporter)));
    }

    fn start_study(&mut self, index: usize) {
        self.study = Study::with(&self.setup, index, None);
        let setup = self.setup.clone();
        self.jobs.study = Some(self.jobs.foreground.start(move |reporter| {
            let study = Study::with(&setup, index, Some(&mut Engine::new(&setup, Some(&reporter.cancelled))));
            if !study.attachments.is_empty() {
                reporter.send(study.clone());
            }
            reporter.send(study.with_preferences(&setup));
        }));
        self.step_with(self.stepping.as_ref().map(|stepping| stepping.leader));
    }

    fn start_search(&mut self, sweep: Sweep) {
        let (Some(query), gold) = (self.query.clone(), Arc::clone(&self.setup.files.gold)) else { return };
        self.jobs.search = Some(self.jobs.errands.start(move |reporter| {
            reporter.send(sweep.run(gold.corpus.len(), |index| {
                let sentence = gold.corpus.get(index).filter(|_| reporter.is_wanted())?;
                Some(query.matches(sentence).iter().map(|words| *words.start()).collect())
            }));
        }));
    }

    fn resume_seeking(&mut self) {
        let Some((target, sweep)) = self.seeking else { return };
        let found = sweep.run(self.corpus().len(), |index| {
            let marks = self.survey()?.sentences.get(index)?.marks.iter();
            Some(marks.filter(|marked| target.includes(marked.1)).map(|marked| marked.0 as usize).collect())
        });
        self.arrive(target, found);
    }

    fn arrive(&mut self, target: Target, found: Found) {
        match found {
            Found::At { index, position, wrapped } => {
                self.select(index, position);
                if target == Target::Match {
                    self.slot = self.study.slot_of(position);
                }
                self.news = wrapped.then(|| News::Note(format!("went round the corpus for this {}", target.name())));
            }
            Found::Nowhere => {
                (self.seeking, self.news) = (None, Some(News::Note(format!("no {} in this corpus", target.name()))))
            }
            Found::NotYet => {}
        }
    }
}

/// The setup after something has been opened. A new model is shown at once, and the decoder stays if it can.
fn opened(old: Setup, opening: Opening, options: ReadOptions) -> anyhow::Result<Setup> {
    let (files, model) = match &opening {
        Opening::Sample(sample) => (sample.files(), Arc::clone(old.model())),
        Opening::Corpus(path) => (Files::open(path, &[], options)?, Arc::clone(old.model())),
        Opening::Model(Some(path)) => (old.files.clone(), Arc::new(Model::open(path)?)),
        Opening::Model(None) => (old.files.clone(), Arc::new(Model::bundled()?)),
        Opening::System(path) => {
            let mut setup = old;
            setup.right = Some(Source::File(setup.files.systems.len()));
            setup.files = setup.files.with_system(Treebank::open(path, options)?);
            return Ok(setup);
        }
    };
    let mut setup = Setup::new(files, model)?;
    let is_new_model = matches!(opening, Opening::Model(_));
    if is_new_model || setup.decoder().is_some() {
        let decoder =
            old.decoder().filter(|decoder| decoder.is_in(setup.model())).or_else(|| default_decoder(setup.model()));
        setup.right = decoder.map(|decoder| Source::Decoder(decoder.name));
    }
    if old.tags == TagSource::Predicted && is_new_model && old.misfit().is_none() {
        setup.tags = old.tags;
    }
    Ok(setup)
}
