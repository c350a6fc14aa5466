//! One step of a run as a page, for the stepper's export and for `trace --step`.
//!
//! The page has the step's sentence, then its configuration, chart or matrix, and then the tree so far.

mod dependency;
mod graph;
mod phrase;

use super::run::Run;
use super::run::configurations::configuration_at;
use crate::draw::{BoxSize, ConfigurationFigure, Figure, Page, Scene};
use crate::parsers::ParserKind;

/// The page for the step at `position`, or for the end of the run.
pub(crate) fn step_page(run: &Run, position: usize) -> Page {
    let step_count = run.steps().len();
    let place = if position < step_count {
        format!("Step {} of {step_count}", run.step_number(position))
    } else {
        "End".to_owned()
    };
    let mut page = titled(&place, run);
    let configuration = configuration_at(run, position).map(|figure| boxes(&figure));
    match run {
        Run::Dependency(run) => dependency::fill(&mut page, run, position, configuration),
        Run::Phrase(run) => phrase::fill(&mut page, run, position, configuration),
    }
    page
}

/// The page for a student's configuration in My turn, and the tree that the student has built.
pub(crate) fn student_page(run: &Run, configuration: &ConfigurationFigure, tree: Figure) -> Page {
    let mut page = titled("My turn", run);
    page.push_drawing(boxes(configuration));
    push_tree_so_far(&mut page, tree);
    page
}

/// Ends a page with the decoder and the scorer that it comes from, if that decoder has a scorer to name.
pub(crate) fn push_parser_name(page: &mut Page, parser: Option<ParserKind>) {
    if let Some(kind) = parser.filter(|kind| kind.names_scorer()) {
        page.push_paragraph(&format!("Parser: {}", kind.full_name()));
    }
}

fn titled(place: &str, run: &Run) -> Page {
    Page::titled(&format!("{place}: {}", run.words().all().join(" ")))
}

fn boxes(configuration: &ConfigurationFigure) -> Scene {
    Scene::of_configuration(configuration, BoxSize::Small, usize::MAX)
}

/// Adds what has been built of a tree, if anything has.
fn push_tree_so_far(page: &mut Page, mut figure: Figure) {
    figure.remove_pending_arcs();
    for view in figure.tree_views_mut() {
        view.reserved_depth = 0;
    }
    if figure.has_arcs_or_nodes() {
        page.push_figure(figure);
    }
}
