//! What a step chose among, where that is not a list of moves: hypotheses, arcs or heads.

use super::narration::{arrow, form};
use crate::draw::{Figure, Role};
use crate::parsers::{Hypothesis, Step, Vote};
use crate::tui::prose::Prose;

/// How many words of a hypothesis's stack are shown, from its top.
const STACK_WORDS: usize = 5;

/// A line for each rival, the strongest first.
pub(super) fn lines(figure: &Figure, step: &Step) -> Vec<Prose> {
    let rivals: Vec<(f32, Prose)> = match step {
        Step::Beam { hypotheses } => hypotheses.iter().map(|each| (each.score, hypothesis(figure, each))).collect(),
        Step::Choose { offers, .. } => {
            offers.iter().map(|offer| (offer.score, Prose::of(arrow(figure, offer.arc), Role::Plain))).collect()
        }
        Step::Votes { votes, .. } => tally(figure, votes),
        _ => Vec::new(),
    };
    let line = |(rank, (score, text)): (usize, (f32, Prose))| {
        let (pointer, ink) = if rank == 0 { ("▸", Role::Accent.strong()) } else { (" ", Role::Plain.into()) };
        Prose::of(format!("{pointer} {score:8.1}  ").replace('-', "−"), ink).and(text)
    };
    rivals.into_iter().enumerate().map(line).collect()
}

fn hypothesis(figure: &Figure, Hypothesis { action, stack, merged, .. }: &Hypothesis) -> Prose {
    let hidden = stack.len().saturating_sub(STACK_WORDS);
    let words: Vec<&str> = stack[hidden..].iter().map(|&word| form(figure, word)).collect();
    let merged = if *merged > 0 { format!("   +{merged} merged") } else { String::new() };
    Prose::of(action.name(), Role::Plain)
        .padded(11)
        .muted(if hidden > 0 { "stack … " } else { "stack " })
        .plain(words.join("  "))
        .muted(merged)
}

fn tally(figure: &Figure, votes: &[Vote]) -> Vec<(f32, Prose)> {
    let mut votes: Vec<&Vote> = votes.iter().collect();
    votes.sort_by_key(|vote| vote.head);
    let candidate = |backers: &[&Vote]| {
        let names: Vec<&str> = backers.iter().map(|vote| vote.voter.as_str()).collect();
        let text =
            Prose::of(form(figure, backers[0].head), Role::Plain).padded(12).muted(format!(" {}", names.join(", ")));
        (backers.iter().map(|vote| vote.weight).sum(), text)
    };
    let mut candidates: Vec<(f32, Prose)> = votes.chunk_by(|a, b| a.head == b.head).map(candidate).collect();
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    candidates
}
