//! Level 2: HEAD makes the words into one tree.

use crate::check::validation::node::plain_number;
use crate::check::validation::problem::{Findings, Problem, Rule};
use crate::check::validation::raw_sentence::{BasicTree, RawSentence};
use crate::formats::{Diagnostic, Notice, Severity};
use crate::syntax::ROOT;

/// A message names at most this many words of a cycle.
const MAX_CYCLE_WORDS: usize = 8;

const INVALID_HEAD: Rule = Rule::fatal(2, "invalid-head");
const UNKNOWN_HEAD: Rule = Rule::fatal(2, "unknown-head");
const HEAD_SELF_LOOP: Rule = Rule::fatal(2, "head-self-loop");
const MULTIPLE_ROOTS: Rule = Rule::fatal(2, "multiple-roots");
const NON_TREE: Rule = Rule::fatal(2, "non-tree");

/// The head of each word. The list is incomplete if an error was found.
pub(super) fn read_heads(sentence: &RawSentence<'_>, findings: &mut Findings) -> Vec<usize> {
    let word_count = sentence.words().count();
    let mut heads = Vec::with_capacity(word_count);
    for word in sentence.words() {
        let text = word.head();
        let head = plain_number(text);
        if head.is_none() {
            findings.add(INVALID_HEAD, word, format!("The HEAD of {word} must be a whole number, not “{text}”."));
        }
        match head {
            Some(head) if head <= word_count => heads.push(head),
            _ => findings.add(UNKNOWN_HEAD, word, format!("{word} depends on “{text}”, and no word has that ID.")),
        }
    }
    heads
}

/// The sentence's tree, if the heads make one.
pub(super) fn check<'a>(
    sentence: &'a RawSentence<'a>,
    heads: &[usize],
    findings: &mut Findings,
) -> Option<BasicTree<'a>> {
    let tree = BasicTree::new(sentence, heads);
    let line = sentence.first_node_line();
    if let Some((_, node)) = tree.words().find(|&(word, _)| tree.heads.head(word) == Some(word)) {
        findings.add(HEAD_SELF_LOOP, node, format!("{node} depends on itself."));
    } else if let &[first, second, ..] = tree.children.of(ROOT) {
        let message =
            format!("A sentence has one root, but {} and {} both have HEAD 0.", tree.node(first), tree.node(second));
        findings.add(MULTIPLE_ROOTS, line, message);
    } else if let Some(cycle) = tree.heads.cycle() {
        findings.add(NON_TREE, line, describe_cycle(&tree, &cycle));
    }
    findings.may_go_on()?;
    Some(tree)
}

/// Names the words of a cycle, in which each word is followed by its head.
fn describe_cycle(tree: &BasicTree<'_>, cycle: &[usize]) -> String {
    let mut names: Vec<String> = cycle.iter().take(MAX_CYCLE_WORDS).map(|&word| tree.node(word).to_string()).collect();
    if cycle.len() > MAX_CYCLE_WORDS {
        names.push("…".to_owned());
    }
    format!("A cycle joins {}: each depends on the next, and the last on the first.", names.join(", "))
}

/// Whether a reader's note is about a faulty tree, and one of the `problems` reports the same fault.
pub(crate) fn is_among_problems(note: &Diagnostic, problems: &[Problem]) -> bool {
    let rules: &[Rule] = match note.severity {
        Severity::Note(Notice::Cycle) => &[NON_TREE, HEAD_SELF_LOOP],
        Severity::Note(Notice::SeveralRoots) => &[MULTIPLE_ROOTS],
        Severity::Note(Notice::MissingHead) => &[INVALID_HEAD],
        Severity::Note(_) | Severity::Error => return false,
    };
    let mut in_sentence = problems.iter().filter(|problem| problem.sentence == note.sentence);
    in_sentence.any(|problem| rules.iter().any(|rule| rule.name == problem.rule))
}
