//! Runs a decoder on one sentence and records its steps. This is the stepper's background job.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, bail, ensure};

use super::{Decisions, ForcedDecision};
use crate::explain::{DependencyRun, MAX_WORDS, PhraseRun, Run};
use crate::explore::comparison::{SystemComparison, trace};
use crate::parsers::{
    Constraints, Decoder, DependencyConstraints, Family, OracleGuide, OracleKind, Parse, ParserKind, PhraseConstraints,
    Request, Step,
};
use crate::syntax::{Sentence, TreeKind};

/// Who chooses the transitions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// The model chooses, and the oracle's choice is shown beside it.
    #[default]
    Model,
    /// The oracle chooses, and the model's choice is shown beside it.
    Oracle,
    /// The user chooses, in My turn.
    Student,
}

/// What a background job needs to know in order to run the decoder.
pub(crate) struct TraceRequest {
    pub(super) policy: Policy,
    /// The kind of oracle, if the user has chosen one.
    pub(super) oracle: Option<OracleKind>,
    pub(super) forced_decision: Option<ForcedDecision>,
}

/// A parser and the sentence that it is to parse.
#[derive(Clone, Copy)]
struct Tracer<'a> {
    comparison: &'a SystemComparison,
    kind: ParserKind,
    sentence: Sentence<'a>,
    cancel: &'a AtomicBool,
}

impl TraceRequest {
    /// Runs the comparison's decoder on the sentence at `index`.
    pub(crate) fn run(&self, comparison: &SystemComparison, index: usize, cancel: &AtomicBool) -> Result<Run, String> {
        let run = Tracer::new(comparison, index, cancel).and_then(|tracer| match tracer.kind.decoder.tree_kind() {
            TreeKind::Dependency => self.dependency_run(tracer).map(Run::Dependency),
            TreeKind::Phrase => self.phrase_run(tracer).map(Run::Phrase),
        });
        run.map_err(|error| format!("{error:#}"))
    }

    fn dependency_run(&self, tracer: Tracer<'_>) -> anyhow::Result<DependencyRun> {
        let Tracer { comparison, kind, sentence, .. } = tracer;
        let decoder = kind.decoder;
        let gold = sentence.tree();
        let mut constraints = DependencyConstraints { oracle: self.oracle, ..DependencyConstraints::default() };
        if gold.is_complete() && decoder.family == Family::Transition {
            constraints.guide = Some(OracleGuide { gold: &gold, leads: self.oracle_leads(decoder) });
        }
        match self.forced_decisions() {
            Some(Decisions::Transitions(transitions)) => constraints.transitions = transitions,
            Some(Decisions::Arcs(arcs)) => constraints.built = arcs,
            Some(Decisions::PhraseTransitions(_)) | None => {}
        }

        let (parse, steps) = tracer.trace(constraints.into())?;
        let mut run = DependencyRun::new(sentence, decoder, &parse, steps, comparison.convention);
        run.scorer = comparison.files().scores.is_none().then_some(kind.scorer);
        Ok(run)
    }

    fn phrase_run(&self, tracer: Tracer<'_>) -> anyhow::Result<PhraseRun> {
        let Tracer { kind, sentence, .. } = tracer;
        let decoder = kind.decoder;
        let gold = sentence.phrases();
        let mut constraints = PhraseConstraints {
            gold: gold.as_ref(),
            oracle_leads: gold.is_some() && self.oracle_leads(decoder),
            ..PhraseConstraints::default()
        };
        if let Some(Decisions::PhraseTransitions(transitions)) = self.forced_decisions() {
            constraints.transitions = transitions;
        }

        let (parse, steps) = tracer.trace(constraints.into())?;
        let mut run = PhraseRun::new(sentence, &parse, steps);
        run.has_oracle = decoder.abilities.oracle && gold.is_some();
        Ok(run)
    }

    /// Whether the oracle makes the transitions, given a gold tree. After a forced decision, the model finishes the parse.
    fn oracle_leads(&self, decoder: &Decoder) -> bool {
        decoder.abilities.oracle && self.policy == Policy::Oracle && self.forced_decision.is_none()
    }

    fn forced_decisions(&self) -> Option<&Decisions> {
        self.forced_decision.as_ref().map(|forced| &forced.decisions)
    }
}

impl<'a> Tracer<'a> {
    /// Fails unless the comparison has a decoder, and the sentence at `index` can be stepped through.
    fn new(comparison: &'a SystemComparison, index: usize, cancel: &'a AtomicBool) -> anyhow::Result<Self> {
        let kind = comparison.parser().context("choose a decoder to step through")?;
        let gold = comparison.files().gold();
        if let Some(error) = gold.error_in(index) {
            bail!(error.clone());
        }
        let sentence = gold.corpus.get(index).context("the file has no sentences")?;
        if let Some(source) = comparison.active_decoder_id() {
            comparison.system(source).check_sentence(index).map_err(anyhow::Error::msg)?;
        }
        let words = sentence.len();
        ensure!(words <= MAX_WORDS, "the sentence has {words} words; the stepper takes at most {MAX_WORDS}");
        Ok(Self { comparison, kind, sentence, cancel })
    }

    /// Parses the sentence with the user's table of arc scores if there is one, and otherwise with the model.
    fn trace(self, constraints: Constraints<'_>) -> anyhow::Result<(Parse, Vec<Step>)> {
        let Self { comparison, kind, sentence, cancel } = self;
        let request = Request::new(sentence, comparison.parsers().tags_for(sentence));
        trace(comparison, kind, Request { constraints, cancel: Some(cancel), ..request })
    }
}
