//! Describes the selected node of a phrase tree: a phrase, or a word under its tag.

use std::borrow::Cow;
use std::ops::Range;

use super::common::{error_kind, mark_symbol, notes, verdict};
use crate::draw::Role;
use crate::eval::Mark;
use crate::eval::brackets::BracketErrorKind;
use crate::explain::quoted_words;
use crate::explore::{
    AlignedNode, Attachment, MarkedNode, MarkedPhraseTree, PhraseAnalysis, PhraseAttachment, SlotWord,
};
use crate::syntax::Sentence;
use crate::syntax::conversion::with_penn_labels;
use crate::syntax::phrase::{HeadRules, span_text};
use crate::tui::context::Context;
use crate::tui::widgets::StyledText;

/// A rule with more children is shown without its middle.
const MAX_CHILDREN_IN_RULE: usize = 8;

/// The node's label and its span.
pub(crate) fn name(node: &AlignedNode) -> StyledText {
    StyledText::of(&node.label, Role::Title).muted(span_text(&node.span))
}

/// Whether the node is right, what each tree has in its place, the notes, and the sites of a nearby ambiguous PP.
pub(crate) fn summary(phrases: &PhraseAnalysis, context: &Context) -> Vec<StyledText> {
    let Some(node) = context.exploration.node() else { return Vec::new() };
    let words = &context.exploration.analysis().words;

    let is_scored = node.is_phrase && phrases.overlap.is_some();
    let mut first = verdict(node.error(), is_scored).plain(quoted_span(words, node.span.clone()));
    if let Some(slot) = head_word(phrases, node, context.exploration.sentence()) {
        first = first.muted("   head\u{a0}").plain(&words[slot].form);
    }

    let mut paragraphs = vec![first];
    for (tree, index) in phrases.trees.iter().zip(node.indices) {
        if tree.nodes.is_empty() {
            continue;
        }
        let description = match index {
            Some(index) => rule_and_parent(tree, index),
            None => nearest_bracket(words, tree, node),
        };
        paragraphs.push(StyledText::of(format!("  {}: ", tree.title), Role::Muted).hanging().and(description));
    }
    paragraphs.extend(notes(context));
    paragraphs
        .extend(phrases.attachment_near(Some(node)).map(|attachment| attachment_sites(words, phrases, attachment)));
    paragraphs
}

/// The summary, and then the node's subtree in brackets, for each tree that has the node.
pub(crate) fn details(phrases: &PhraseAnalysis, context: &Context) -> Vec<StyledText> {
    let mut paragraphs = summary(phrases, context);
    let (Some(sentence), Some(node)) = (context.exploration.sentence(), context.exploration.node()) else {
        return paragraphs;
    };
    for (tree, index) in phrases.trees.iter().zip(node.indices) {
        let with_words = tree.tree.clone().with_words(sentence.leaf_texts());
        if let Some(subtree) = index.and_then(|index| with_words.root.descendants().nth(index + 1)) {
            let title = StyledText::of(format!("{}: ", tree.title), Role::Muted).hanging();
            paragraphs.push(StyledText::default());
            paragraphs.push(title.plain(subtree.to_string()));
        }
    }
    paragraphs
}

/// The slot of the head word of a node with several words, by Collins's rules in the first tree that has the node.
fn head_word(phrases: &PhraseAnalysis, node: &AlignedNode, sentence: Option<Sentence<'_>>) -> Option<usize> {
    let mut trees = phrases.trees.iter().zip(node.indices);
    let (tree, index) = trees.find_map(|(marked, index)| Some((&marked.tree, index?)))?;
    let rules = HeadRules::collins();
    let tree = match sentence {
        Some(sentence) if sentence.len() == tree.len() => with_penn_labels(tree, sentence, rules),
        _ => Cow::Borrowed(tree),
    };
    let head = rules.head_word(tree.root.descendants().nth(index + 1)?);
    (head.is_word() && node.span.len() > 1).then_some(head.start)
}

/// A phrase's rule or a word's tag, the label of its parent, and its kind of error if that has a name.
fn rule_and_parent(tree: &MarkedPhraseTree, index: usize) -> StyledText {
    let node = &tree.nodes[index];
    let mut text = StyledText::of(&node.label, Role::Title);
    if node.is_phrase {
        let children = tree.nodes.iter().filter(|child| child.parent == Some(index));
        let mut labels: Vec<&str> = children.map(|child| child.label.as_str()).collect();
        if labels.len() > MAX_CHILDREN_IN_RULE {
            labels.splice(MAX_CHILDREN_IN_RULE - 2..labels.len() - 1, ["…"]);
        }
        text = text.plain(format!(" → {}", labels.join(" ")));
    }
    if let Some(parent) = node.parent {
        text = text.muted(format!(" in\u{a0}{}", tree.nodes[parent].label));
    }
    match node.error_kind {
        None | Some(BracketErrorKind::Other) => text,
        Some(kind) => text.and(error_kind(kind.name())),
    }
}

/// What a tree that lacks the node's bracket has instead: its counterpart, a bracket that crosses it, or one around it.
fn nearest_bracket(words: &[SlotWord], tree: &MarkedPhraseTree, node: &AlignedNode) -> StyledText {
    let span = &node.span;
    let overlaps = |other: &&MarkedNode| other.span.start < span.end && span.start < other.span.end;
    let contains = |other: &&MarkedNode| other.span.start <= span.start && span.end <= other.span.end;
    let describe = |other: &MarkedNode| {
        StyledText::of(&other.label, Role::Title).plain(format!(" {}", quoted_span(words, other.span.clone())))
    };
    let phrases = || tree.nodes.iter().filter(|other| other.is_phrase);

    // Scores ignore punctuation, so the bracket that this one was matched with may have other ends.
    let is_counterpart = |other: &&MarkedNode| match node.error() {
        None => other.label == node.label,
        Some(mark) => mark == Mark::Relabelled && other.marks.contains(&mark),
    };
    let counterparts = phrases().filter(overlaps).filter(is_counterpart);
    if let Some(counterpart) = counterparts.min_by_key(|other| other.span.len().abs_diff(span.len())) {
        return describe(counterpart);
    }
    if let Some(crossing) = phrases().find(|other| overlaps(other) && !contains(other) && !node.covers(&other.span)) {
        return describe(crossing).plain(" crosses it");
    }
    match phrases().rfind(contains) {
        Some(smallest) => StyledText::of("no such bracket in ", Role::Plain).and(describe(smallest)),
        None => StyledText::of("no such bracket", Role::Plain),
    }
}

/// The phrases that a PP can attach to, each with its head word.
fn attachment_sites(words: &[SlotWord], phrases: &PhraseAnalysis, attachment: &PhraseAttachment) -> StyledText {
    let tree = &phrases.trees[attachment.tree];
    let mut sites = Vec::new();
    for (index, site) in attachment.sites.iter().enumerate() {
        let badge = StyledText::of(Attachment::badge(index), Role::Ambiguous.strong());
        let label = &tree.nodes[site.node].label;
        sites.push(badge.plain(format!("\u{a0}{}", words[site.head_slot].form)).muted(format!("\u{a0}{label}")));
    }
    let introduction = format!("{} can attach to   ", quoted_span(words, attachment.span.clone()));
    mark_symbol(Mark::AmbiguousPp).plain(introduction).and(StyledText::joined(sites, "   "))
}

fn quoted_span(words: &[SlotWord], span: Range<usize>) -> String {
    quoted_words(span.filter_map(|slot| words.get(slot)).map(|word| word.form.as_str()).collect())
}
