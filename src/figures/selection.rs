//! Figures that highlight the selection, and that number the sites of an ambiguous PP.

use super::sentence::{emphasise_arc, node_mut, sentence};
use crate::draw::{Emphasis, Figure, Role};
use crate::explore::{
    AlignedNode, Attachment, DependencyAnalysis, Exploration, PhraseAnalysis, SentenceAnalysis, Trees,
};

/// Draws the selected sentence with the selection highlighted, the nearest PP's sites numbered and any folds closed.
pub(crate) fn with_selection(exploration: &Exploration) -> Figure {
    let analysis = exploration.analysis();
    let mut figure = sentence(analysis);
    match &analysis.trees {
        Trees::Dependency(dependencies) => {
            highlight_word(&mut figure, dependencies, exploration.slot());
            if let Some(attachment) = analysis.attachment_near(exploration.slot()) {
                number_sites(&mut figure, &attachment.sites);
            }
        }
        Trees::Phrase(phrases) => {
            if let Some(node) = exploration.node() {
                highlight_node(&mut figure, node);
            }
            number_phrase_sites(&mut figure, phrases, exploration.node());
            if let Some(view) = figure.first.tree_view_mut() {
                view.folds = exploration.selected().folds();
            }
        }
        Trees::NotShown(_) => {}
    }
    figure
}

/// Draws a sentence with nothing selected. If it has just one ambiguous PP, the sites of that PP are numbered.
pub(crate) fn with_sites(analysis: &SentenceAnalysis) -> Figure {
    let mut figure = sentence(analysis);
    if let Some(phrases) = analysis.phrases() {
        number_phrase_sites(&mut figure, phrases, None);
    } else if let [only] = analysis.attachments() {
        number_sites(&mut figure, &only.sites);
    }
    figure
}

/// Numbers the words in some slots as the sites of a PP.
pub(super) fn number_sites(figure: &mut Figure, slots: &[usize]) {
    for (site, &slot) in slots.iter().enumerate() {
        figure.words[slot].badge.push_str(&Attachment::badge(site));
    }
}

fn number_phrase_sites(figure: &mut Figure, phrases: &PhraseAnalysis, selected: Option<&AlignedNode>) {
    let Some(attachment) = phrases.attachment_near(selected) else { return };
    for (index, site) in attachment.sites.iter().enumerate() {
        if let Some(node) = node_mut(figure, attachment.tree, site.node) {
            node.badge = Attachment::badge(index);
        }
    }
}

/// Highlights a word and its arcs, and makes the arcs that those cross bold.
fn highlight_word(figure: &mut Figure, dependencies: &DependencyAnalysis, slot: usize) {
    let Some(word) = figure.words.get_mut(slot) else { return };
    word.style = Role::Selected.into();
    for (panel, tree) in dependencies.trees.iter().enumerate() {
        for crossing in tree.crossing_arcs(slot) {
            emphasise_arc(figure, panel, crossing, Emphasis::Bold);
        }
        emphasise_arc(figure, panel, slot, Emphasis::Highlighted);
    }
}

/// Highlights a node in each tree that has it, and its words.
fn highlight_node(figure: &mut Figure, node: &AlignedNode) {
    for (panel, index) in node.indices.into_iter().enumerate() {
        if let Some(drawn) = index.and_then(|index| node_mut(figure, panel, index)) {
            drawn.emphasis = Emphasis::Highlighted;
        }
    }
    let slots = node.words_to_highlight(figure.words.len());
    for word in &mut figure.words[slots] {
        word.style = Role::Accent.strong();
    }
}
