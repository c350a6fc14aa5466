//! Annotates the labels of a training tree with their context, so that a context-free grammar can use that context.
//!
//! A subject and an object are both `NP`, but they expand differently. With *parent annotation* they become `NP^S`
//! and `NP^VP`, and get separate rules (Johnson 1998). The other *state splits* follow Klein and Manning (2003),
//! "Accurate unlexicalized parsing".

use compact_str::{CompactString, format_compact};

use super::symbol::Category;
use crate::parsers::api::Leaf;
use crate::parsers::api::training::{GrammarOptions, PhraseExample, Split};
use crate::syntax::phrase::{HeadRules, Node, TOP};

const FORMS_OF_BE: [&str; 11] = ["be", "being", "been", "am", "is", "are", "was", "were", "'m", "'re", "'s"];
const FORMS_OF_HAVE: [&str; 6] = ["have", "having", "has", "had", "'ve", "'d"];

/// A node of an annotated tree.
pub(crate) struct AnnotatedNode {
    pub(crate) category: Category,
    /// The position of the node's first word, counting from 0.
    pub(crate) start: usize,
    /// Empty if the node is a tag.
    pub(crate) children: Vec<AnnotatedNode>,
}

/// Removes the empty elements from a training tree, and adds the annotation that the options ask for.
pub(crate) fn annotate(example: &PhraseExample, options: GrammarOptions) -> AnnotatedNode {
    let root = &example.annotated.root;
    let mut annotator = Annotator { leaves: &example.leaves, options, ancestors: Vec::new() };
    let children = overt_children(root).map(|child| annotator.annotate(root, child, Role::Other)).collect();
    AnnotatedNode { category: Category::root(), start: 0, children }
}

/// A node's role in its parent. The temporal split is passed down from a noun phrase to its head child.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    HeadOfTemporalNp,
    Other,
}

/// A state split, whether it applies to the current node, and the suffix that it then adds to the label.
struct SplitTest<'a> {
    split: Split,
    applies: bool,
    suffix: &'a str,
}

impl<'a> SplitTest<'a> {
    fn new(split: Split, suffix: &'a str, applies: bool) -> Self {
        Self { split, applies, suffix }
    }
}

struct Annotator<'a> {
    leaves: &'a [Leaf],
    options: GrammarOptions,
    /// The labels above the current node, from the root down to its parent.
    ancestors: Vec<&'a str>,
}

impl<'a> Annotator<'a> {
    fn annotate(&mut self, parent: &'a Node, node: &'a Node, role: Role) -> AnnotatedNode {
        let parent_label = if self.ancestors.is_empty() { TOP } else { parent.category() };
        self.ancestors.push(parent_label);

        let annotation =
            if node.is_word() { self.tag_annotation(parent, node, role) } else { self.phrase_annotation(node, role) };

        let temporal_head = is_temporal_np(node, role).then(|| HeadRules::collins().head_child(node));
        let mut children = Vec::new();
        for (index, child) in node.children.iter().enumerate() {
            if !child.is_empty() {
                let child_role = if temporal_head == Some(index) { Role::HeadOfTemporalNp } else { Role::Other };
                children.push(self.annotate(node, child, child_role));
            }
        }

        self.ancestors.pop();
        let mut category = Category { label: node.category().into(), annotation, is_tag: node.is_word() };
        // The start symbol is never a child, so a phrase with its label always gets parent annotation.
        if category == Category::root() {
            category.annotation = format_compact!("^{parent_label}");
        }
        AnnotatedNode { category, start: node.start, children }
    }

    fn phrase_annotation(&self, phrase: &Node, role: Role) -> CompactString {
        let is_np = phrase.category() == "NP";
        let last_child = overt_children(phrase).last().map_or("", Node::category);
        let tests = [
            SplitTest::new(Split::Unary, "U", overt_children(phrase).count() == 1),
            SplitTest::new(Split::Temporal, "TMP", is_temporal_np(phrase, role)),
            SplitTest::new(Split::Gapped, "G", phrase.category() == "S" && lacks_subject(phrase)),
            SplitTest::new(Split::Possessive, "POS", is_np && last_child == "POS"),
            SplitTest::new(Split::Vp, verb_form(phrase), phrase.category() == "VP"),
            SplitTest::new(Split::BaseNp, "B", is_np && overt_children(phrase).all(Node::is_word)),
            SplitTest::new(Split::Verbal, "V", phrase.words().any(|word| is_verb(&word.label))),
            SplitTest::new(Split::RightNp, "R", is_np && ends_in_np(phrase)),
        ];
        // The order of vertical Markovisation counts the node itself.
        let ancestor_count = usize::from(self.options.vertical).saturating_sub(1);
        self.annotation(ancestor_count, &tests)
    }

    fn tag_annotation(&self, parent: &Node, word: &Node, role: Role) -> CompactString {
        let tag = word.category();
        let form = self.leaves.get(word.start).map_or("", |leaf| leaf.form.as_str());
        let form = form.to_lowercase().replace('’', "'");
        let grandparent = self.ancestors.iter().rev().nth(1).copied().unwrap_or_default();
        let tests = [
            SplitTest::new(Split::UnaryTag, "U", matches!(tag, "DT" | "RB") && overt_children(parent).count() == 1),
            SplitTest::new(Split::In, "N", tag == "IN" && grandparent.starts_with('N')),
            SplitTest::new(Split::In, "S", tag == "IN" && parent.category() == "SBAR"),
            SplitTest::new(Split::Aux, "BE", is_verb(tag) && FORMS_OF_BE.contains(&form.as_str())),
            SplitTest::new(Split::Aux, "HAVE", is_verb(tag) && FORMS_OF_HAVE.contains(&form.as_str())),
            SplitTest::new(Split::Cc, "BUT", tag == "CC" && form == "but"),
            SplitTest::new(Split::Cc, "AMP", tag == "CC" && form == "&"),
            SplitTest::new(Split::Percent, "PCT", form == "%"),
            SplitTest::new(Split::Temporal, "TMP", role == Role::HeadOfTemporalNp),
        ];
        let ancestor_count = if self.options.splits.has(Split::TagParent) { 1 } else { 0 };
        self.annotation(ancestor_count, &tests)
    }

    /// Writes an annotation such as `^S-B`: the nearest ancestors, and then each enabled split that applies.
    fn annotation(&self, ancestor_count: usize, tests: &[SplitTest<'_>]) -> CompactString {
        let mut annotation = CompactString::default();
        for ancestor in self.ancestors.iter().rev().take(ancestor_count) {
            annotation.push('^');
            annotation.push_str(ancestor);
        }
        for test in tests {
            if test.applies && self.options.splits.has(test.split) && !test.suffix.is_empty() {
                annotation.push('-');
                annotation.push_str(test.suffix);
            }
        }
        annotation
    }
}

/// The children of a phrase that cover at least one word.
fn overt_children(phrase: &Node) -> impl Iterator<Item = &Node> {
    phrase.children.iter().filter(|child| !child.is_empty())
}

fn is_verb(tag: &str) -> bool {
    tag.starts_with("VB") || tag == "MD"
}

fn is_temporal_np(node: &Node, role: Role) -> bool {
    node.category() == "NP" && (role == Role::HeadOfTemporalNp || node.has_function("TMP"))
}

/// Whether a clause has a verb phrase with no subject before it. Traces are ignored, as not every treebank has them.
fn lacks_subject(clause: &Node) -> bool {
    let has_verb_phrase = overt_children(clause).any(|child| child.category() == "VP");
    let mut before_verb_phrase = overt_children(clause).take_while(|child| child.category() != "VP");
    has_verb_phrase && !before_verb_phrase.any(|child| child.category() == "NP" || child.has_function("SBJ"))
}

/// The tag of a verb phrase's first verb, with `VBF` for all finite forms. The result is empty if there is no verb.
fn verb_form(phrase: &Node) -> &str {
    let is_verbal = |child: &&Node| is_verb(child.category()) || matches!(child.category(), "TO" | "VP");
    let Some(head) = overt_children(phrase).find(is_verbal) else { return "" };
    match head.category() {
        "VP" => verb_form(head),
        "VBZ" | "VBP" | "VBD" | "MD" => "VBF",
        tag => tag,
    }
}

/// Whether some descendant on the right edge of a phrase is a noun phrase.
fn ends_in_np(phrase: &Node) -> bool {
    overt_children(phrase).last().is_some_and(|last| last.category() == "NP" || ends_in_np(last))
}
