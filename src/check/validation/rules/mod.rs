//! The rules that need only one sentence, and the order in which they are applied.
//!
//! A group of rules relies on the groups before it. For example, no tree can be built until the IDs count from 1.
//! So a fatal error hides the problems of later groups in its sentence, as it does in the official validator.

mod columns;
mod enhanced;
mod features;
mod function_words;
mod headless;
mod ids;
mod labels;
mod language;
pub(super) mod lines;
mod metadata;
mod misc;
mod punctuation;
mod relation_tags;
mod relations;
mod text;
mod tree;

pub(crate) use self::labels::UNIVERSAL_RELATIONS;
use self::lines::Line;
pub(crate) use self::tree::is_among_problems;
use super::language_data::LanguageData;
use super::problem::{Findings, Rule};
use super::raw_sentence::RawSentence;
use super::treebank_rules::Facts;

/// The rules that apply only to a treebank that has morphological features.
pub(super) const NEED_FEATURES: [Rule; 2] = [features::NO_PRONTYPE, headless::GOESWITH_MISSING_TYPO];

/// Which rules to apply.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scope<'a> {
    /// The highest level.
    pub(super) level: u8,
    /// The lists for levels 4 and 5.
    pub(super) language: Option<&'a LanguageData>,
}

/// Applies the rules to the lines of one sentence, and notes the `facts` that other sentences are compared with.
/// `sentence` is a buffer. The result is `None` if some groups of rules were not reached.
pub(super) fn check_sentence<'a>(
    lines: &[Line<'a>],
    sentence: &mut RawSentence<'a>,
    scope: Scope<'_>,
    findings: &mut Findings,
    facts: &mut Facts,
) -> Option<()> {
    facts.sent_id = metadata::last_sent_id(lines).map(Into::into);
    lines::check(lines, findings);
    findings.may_go_on()?;
    columns::split(lines, sentence, findings);
    findings.may_go_on()?;
    let sentence = &*sentence;
    facts.first_node_line = sentence.nodes.first()?.line;
    facts.last_word_line = sentence.words().next_back().map(|word| word.line);
    ids::check(sentence, findings);
    findings.may_go_on()?;
    ids::check_overlaps(sentence, findings);
    findings.may_go_on()?;
    if scope.level < 2 {
        return None;
    }

    let heads = tree::read_heads(sentence, findings);
    let graph = enhanced::read_graph(sentence, findings);
    findings.may_go_on()?;
    let tree = tree::check(sentence, &heads, findings)?;
    for node in &sentence.nodes {
        columns::check_unused(node, findings);
        if !node.is_multiword_token() {
            labels::check(node, findings);
            features::check_format(node, findings);
            enhanced::check_edges(node, findings);
        }
        misc::check(node, findings);
    }
    facts.note_features(sentence);
    findings.may_go_on()?;
    facts.note_enhanced_graph(sentence);
    metadata::check(sentence, findings, facts);
    text::check(sentence, findings, facts);
    enhanced::check_connected(sentence, graph, findings);

    if scope.level >= 3 {
        for (word, node) in tree.words() {
            features::check_expected(node, findings);
            relation_tags::check(&tree, word, findings);
            relations::check(&tree, word, findings);
            function_words::check(&tree, word, findings);
            headless::check(&tree, word, findings);
        }
        punctuation::check(&tree, findings);
        enhanced::check_roots(sentence, findings);
        facts.note_gapping(sentence);
    }
    if let Some(data) = scope.language {
        language::check(sentence, &tree, data, findings);
    }
    Some(())
}
