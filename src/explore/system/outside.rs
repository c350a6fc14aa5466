//! Systems that are other people's programs.

use std::sync::{Arc, OnceLock};

use super::command_files::CommandFiles;
use super::{ParseOptions, ParserCache, System, SystemId, SystemOutput, SystemResult};
use crate::eval::SchemeDifference;
use crate::outside::{Answer, Definition, MissingTags, OutsideParser};
use crate::parsers::{Parse, TagSource};
use crate::syntax::{Analysis, Corpus, PhraseTree, Sentence, TreeKind};

/// The words in a batch for a program that is started for each batch, and for one that keeps running.
const FILTER_BATCH_WORDS: usize = 20_000;
const PERSISTENT_BATCH_WORDS: usize = 1000;

/// A batch of fewer words than this does not show which annotation scheme a parser follows.
const MIN_WORDS_FOR_SCHEME: usize = 500;

/// The outside parsers that the user can show. Clones share the running programs and their answers.
#[derive(Clone, Default)]
pub struct OutsideSystems {
    systems: Vec<Arc<OutsideSystem>>,
    /// How many of them, from the first on, the user named at the start. The others run only while they are shown.
    named: usize,
}

/// An outside parser on one corpus.
pub(super) struct OutsideSystem {
    parser: Arc<OutsideParser>,
    files: Arc<CommandFiles>,
    tags: TagSource,
    /// The kind of tree that is expected until the parser has answered.
    expected_kind: TreeKind,
    findings: OnceLock<Findings>,
}

/// What the first large batch of answers shows about a parser.
struct Findings {
    scheme_difference: Option<SchemeDifference>,
    missing_tags: Option<MissingTags>,
}

impl OutsideSystems {
    /// The parsers that the user has `named`, and the other ones of their config file. They get the corpus's tags
    /// only if `tags` says so.
    pub fn new(named: Vec<Definition>, mut configured: Vec<Definition>, tags: TagSource) -> Self {
        configured.retain(|parser| named.iter().all(|other| other.name != parser.name));
        let system = |definition| OutsideSystem::new(definition, tags, TreeKind::Dependency);
        Self { named: named.len(), systems: named.into_iter().chain(configured).map(system).collect() }
    }

    /// The same parsers for another corpus, or with other tags.
    pub(crate) fn renewed(&self, corpus: &Corpus, tags: Option<TagSource>) -> Self {
        let kind = if corpus.has_phrases() && !corpus.has_heads() { TreeKind::Phrase } else { TreeKind::Dependency };
        let renew = |old: &Arc<OutsideSystem>| old.renewed(tags.unwrap_or(old.tags), kind);
        Self { systems: self.systems.iter().map(renew).collect(), named: self.named }
    }

    /// The same parsers without their programs and their answers, so that they run anew.
    pub(crate) fn restarted(&self) -> Self {
        let restart =
            |old: &Arc<OutsideSystem>| OutsideSystem::new(old.parser.definition().clone(), old.tags, old.expected_kind);
        Self { systems: self.systems.iter().map(restart).collect(), named: self.named }
    }

    /// Runs each named parser on a sentence, whose answer shows which kind of tree it gives. The answer is kept.
    pub(crate) fn learn_tree_kinds(&self, sentence: Sentence<'_>) -> Result<(), String> {
        for system in &self.systems[..self.named] {
            system.parser.parse(&[sentence], system.tags, None).pop().transpose()?;
        }
        Ok(())
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = SystemId> + use<> {
        (0..self.systems.len()).map(SystemId::Outside)
    }

    /// The ids of the parsers that the user named at the start.
    pub(crate) fn named_ids(&self) -> impl Iterator<Item = SystemId> + use<> {
        self.ids().take(self.named)
    }

    /// The kind of tree that each parser gives, as far as that is known by now.
    pub(crate) fn tree_kinds(&self) -> Vec<TreeKind> {
        self.systems.iter().map(|system| system.tree_kind()).collect()
    }

    /// The name and the latest failure of each parser that has had one.
    pub(crate) fn failures(&self) -> impl Iterator<Item = (&str, String)> {
        self.systems.iter().filter_map(|system| Some((system.name(), system.parser.last_failure()?)))
    }

    /// Checks the files that the parsers' commands name. Returns true if a parser has just gone out of date.
    pub(crate) fn poll_files(&self) -> bool {
        self.systems.iter().any(|system| system.files.poll())
    }

    pub(super) fn all(&self) -> &[Arc<OutsideSystem>] {
        &self.systems
    }
}

impl OutsideSystem {
    fn new(definition: Definition, tags: TagSource, expected_kind: TreeKind) -> Arc<Self> {
        let parser = Arc::new(OutsideParser::new(definition));
        Arc::new(Self { parser, files: Arc::default(), tags, expected_kind, findings: OnceLock::new() })
    }

    /// The same running program with its answers, for another corpus or with other tags.
    fn renewed(&self, tags: TagSource, expected_kind: TreeKind) -> Arc<Self> {
        let parser = Arc::clone(&self.parser);
        let files = Arc::clone(&self.files);
        Arc::new(Self { parser, files, tags, expected_kind, findings: OnceLock::new() })
    }

    fn tree_kind(&self) -> TreeKind {
        self.parser.tree_kind().unwrap_or(self.expected_kind)
    }

    /// Compares the first large batch of answers with the corpus, and keeps the [`Findings`].
    fn check_answers(&self, batch: &[Sentence<'_>], answers: &[Result<Answer, String>]) {
        let Some(gold) = batch.first().map(|sentence| sentence.corpus()) else { return };
        let batch_words: usize = batch.iter().map(|sentence| sentence.len()).sum();
        if self.findings.get().is_some() || batch_words < MIN_WORDS_FOR_SCHEME.min(gold.word_count()) {
            return;
        }
        let mut predicted = Corpus::default();
        for answer in answers.iter().flatten() {
            match answer {
                Answer::Dependencies(treebank) => predicted.append(&treebank.corpus),
                Answer::Phrases(tree) => predicted.push_phrases(tree, 1),
            }
        }
        if !predicted.is_empty() {
            self.findings.get_or_init(|| Findings {
                scheme_difference: match self.tree_kind() {
                    TreeKind::Dependency => SchemeDifference::between(gold, &predicted),
                    TreeKind::Phrase => SchemeDifference::between_phrases(gold, &predicted),
                },
                missing_tags: MissingTags::of(self.parser.definition(), self.tags, gold, &predicted),
            });
        }
    }
}

impl System for OutsideSystem {
    fn name(&self) -> &str {
        &self.parser.definition().name
    }

    fn gives(&self, kind: TreeKind) -> bool {
        self.tree_kind() == kind
    }

    fn parse(&self, batch: &[Sentence<'_>], options: &ParseOptions<'_>, _: &mut ParserCache) -> Vec<SystemResult> {
        self.files.start_watching(self.parser.definition());
        let answers = self.parser.parse(batch, self.tags, options.cancel);
        self.check_answers(batch, &answers);
        let output = |answer: Answer| match answer {
            Answer::Dependencies(treebank) => SystemOutput::Sentences(treebank),
            Answer::Phrases(tree) => {
                SystemOutput::Parse(Box::new(Parse::from(Analysis::Phrase(PhraseTree::clone(&tree)))))
            }
        };
        answers.into_iter().map(|answer| answer.map(output)).collect()
    }

    fn batch_words(&self) -> usize {
        if self.parser.definition().is_persistent { PERSISTENT_BATCH_WORDS } else { FILTER_BATCH_WORDS }
    }

    fn scheme_difference(&self) -> Option<&SchemeDifference> {
        self.findings.get()?.scheme_difference.as_ref()
    }

    fn missing_tags(&self) -> Option<MissingTags> {
        self.findings.get()?.missing_tags
    }

    fn is_out_of_date(&self) -> bool {
        self.files.has_changed()
    }

    fn tags_used(&self, sentence: Sentence<'_>, _: TagSource) -> TagSource {
        let can_see_tags = sentence.is_tagged() && !self.parser.definition().reads_text;
        if can_see_tags { self.tags } else { TagSource::Predicted }
    }
}
