//! Systems that parse with the open model: a single decoder, or a vote that includes the prediction files.

use std::sync::Arc;

use super::{ParseOptions, ParserCache, System, SystemResult};
use crate::explore::document::{Files, PredictionFile};
use crate::model::Model;
use crate::parsers::{Confidence, DependencyConstraints, ParserKind, Request, TagSource, TrainingCoverage, VoterTree};
use crate::syntax::{Sentence, Tree, TreeKind};

/// One decoder with one of the open model's scorers.
pub(super) struct ModelSystem {
    kind: ParserKind,
    name: String,
    model: Arc<Model>,
    training: Arc<TrainingCoverage>,
}

impl ModelSystem {
    pub(crate) fn new(kind: ParserKind, model: &Arc<Model>, training: &Arc<TrainingCoverage>) -> Self {
        Self { kind, name: kind.full_name(), model: Arc::clone(model), training: Arc::clone(training) }
    }

    fn request<'a>(&self, sentence: Sentence<'a>, options: &ParseOptions<'_>) -> Request<'a> {
        Request::new(sentence, self.tags_used(sentence, options.tags))
    }
}

impl System for ModelSystem {
    fn name(&self) -> &str {
        &self.name
    }

    fn gives(&self, kind: TreeKind) -> bool {
        self.kind.decoder.tree_kind() == kind
    }

    fn parse(
        &self,
        batch: &[Sentence<'_>],
        options: &ParseOptions<'_>,
        parsers: &mut ParserCache,
    ) -> Vec<SystemResult> {
        let requests = batch.iter().map(|&sentence| self.request(sentence, options));
        parsers.parse_batch(self.kind, &self.model, requests, options)
    }

    fn model(&self, _: usize) -> Option<&Arc<Model>> {
        Some(&self.model)
    }

    fn gives_confidence(&self) -> bool {
        Confidence::is_in(&self.model, self.kind.scorer)
    }

    fn tags_used(&self, sentence: Sentence<'_>, wanted: TagSource) -> TagSource {
        self.training.tags_used(self.kind.decoder, sentence, wanted)
    }
}

/// The `vote` decoder, with the prediction files as further voters.
pub(super) struct VoteSystem {
    vote: ModelSystem,
    /// Each prediction file with its name.
    files: Vec<(String, Arc<PredictionFile>)>,
}

impl VoteSystem {
    pub(crate) fn new(vote: ModelSystem, files: &Files) -> Self {
        let named = files.systems.iter().map(|file| (files.prediction_name(file).to_owned(), Arc::clone(file)));
        Self { vote, files: named.collect() }
    }

    fn parse_one(&self, sentence: Sentence<'_>, options: &ParseOptions<'_>, parsers: &mut ParserCache) -> SystemResult {
        let mut trees: Vec<(&str, Tree)> = Vec::new();
        for (name, file) in &self.files {
            if let Some(tree) = file.alignment.project(sentence, &file.treebank.corpus) {
                trees.push((name, tree));
            }
        }
        let voter_trees: Vec<VoterTree<'_>> =
            trees.iter().map(|(voter, tree)| VoterTree { voter, weight: None, tree }).collect();
        let constraints = DependencyConstraints { voter_trees: &voter_trees, ..Default::default() };
        let request = self.vote.request(sentence, options).with(constraints);
        parsers.parse(self.vote.kind, &self.vote.model, request, options)
    }
}

impl System for VoteSystem {
    fn name(&self) -> &str {
        "vote with files (linear)"
    }

    fn gives(&self, kind: TreeKind) -> bool {
        self.vote.gives(kind)
    }

    fn parse(
        &self,
        batch: &[Sentence<'_>],
        options: &ParseOptions<'_>,
        parsers: &mut ParserCache,
    ) -> Vec<SystemResult> {
        batch.iter().map(|&sentence| self.parse_one(sentence, options, parsers)).collect()
    }

    fn model(&self, index: usize) -> Option<&Arc<Model>> {
        self.vote.model(index)
    }

    fn gives_confidence(&self) -> bool {
        self.vote.gives_confidence()
    }

    fn tags_used(&self, sentence: Sentence<'_>, wanted: TagSource) -> TagSource {
        self.vote.tags_used(sentence, wanted)
    }
}
