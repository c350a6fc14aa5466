//! `--format transitions`: a line for each sentence, in the notation that `--moves` and `arcscope grade` read.

use std::io::Write;

use anyhow::ensure;
use rayon::prelude::*;

use super::arguments::Arguments;
use super::tracer::{TracedParse, has_gold_tree};
use crate::cli::note;
use crate::explain::MAX_WORDS;
use crate::formats::Treebank;
use crate::parsers::phrase::shift_reduce::oracle_derivation;
use crate::parsers::steps::shift_reduce::NamedTransition;
use crate::parsers::training::learnable_tree;
use crate::parsers::{Decoder, LabelledTransition, Link, NewManualParse, Step, Transition, replay};
use crate::syntax::{BLANK, Sentence, Tree, TreeKind, printable};

/// The sentences whose lines are made at a time, on all cores.
const BATCH_SIZE: usize = 1024;
/// A note names at most this many sentences.
const SENTENCES_NAMED: usize = 5;

/// Why a line does not build its sentence's gold tree.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Problem {
    NonProjective,
    SeveralRoots,
    NoGoldTree,
    TooLong,
}

impl Problem {
    const ALL: [Self; 4] = [Self::NonProjective, Self::SeveralRoots, Self::NoGoldTree, Self::TooLong];

    /// What the sentences have, and what their lines are.
    fn describe(self, decoder: &Decoder) -> String {
        match self {
            Self::NonProjective => {
                format!("non-projective, so {} builds the tree with its crossing arcs lifted", decoder.name)
            }
            Self::SeveralRoots => "in several parts, so the later root words depend on the first".to_owned(),
            Self::NoGoldTree => "without a whole gold tree, so the line is empty".to_owned(),
            Self::TooLong => format!("longer than {MAX_WORDS} words, so the line is empty"),
        }
    }
}

/// The line for one sentence.
#[derive(Default)]
struct Line {
    text: String,
    problem: Option<Problem>,
}

/// Prints the oracle's transitions. Every sentence has a line, so line numbers stay those of the sentences.
pub(super) fn print_oracle(
    arguments: &Arguments,
    decoder: &Decoder,
    treebank: &Treebank,
    sentences: &[Sentence<'_>],
) -> anyhow::Result<()> {
    let has_any_tree = sentences.iter().any(|&sentence| has_gold_tree(sentence, decoder));
    ensure!(has_any_tree, "{}: --oracle needs gold trees of the kind that {} builds", treebank.name, decoder.name);

    let mut out = arguments.appearance.stdout(false)?;
    let mut problems: Vec<(Problem, usize)> = Vec::new();
    for batch in sentences.chunks(BATCH_SIZE) {
        let lines: Vec<Line> =
            batch.par_iter().map(|&sentence| oracle_line(sentence, decoder, arguments.labels)).collect();
        for (line, sentence) in lines.iter().zip(batch) {
            writeln!(out, "{}", line.text)?;
            problems.extend(line.problem.map(|problem| (problem, sentence.index() + 1)));
        }
    }
    out.flush()?;

    for problem in Problem::ALL {
        let numbers: Vec<usize> =
            problems.iter().filter(|(own, _)| *own == problem).map(|&(_, number)| number).collect();
        if !numbers.is_empty() {
            note(&format!("{} {}", count_and_name(&numbers, sentences.len()), problem.describe(decoder)));
        }
    }
    Ok(())
}

/// The start of a note about the sentences with these numbers, such as "2 of 9 sentences (3, 7) are".
fn count_and_name(numbers: &[usize], total: usize) -> String {
    let mut named: Vec<String> = numbers.iter().take(SENTENCES_NAMED).map(usize::to_string).collect();
    if numbers.len() > SENTENCES_NAMED {
        named.push("…".to_owned());
    }
    let verb = if numbers.len() == 1 { "is" } else { "are" };
    format!("{} of {total} sentences ({}) {verb}", numbers.len(), named.join(", "))
}

fn oracle_line(sentence: Sentence<'_>, decoder: &Decoder, with_labels: bool) -> Line {
    if !has_gold_tree(sentence, decoder) || sentence.is_empty() {
        return Line { problem: Some(Problem::NoGoldTree), ..Line::default() };
    }
    if sentence.len() > MAX_WORDS {
        return Line { problem: Some(Problem::TooLong), ..Line::default() };
    }
    let Some(start_parse) = decoder.manual_parse() else {
        let transitions = oracle_derivation(&sentence.phrases().unwrap_or_default());
        return Line { text: phrase_line(&transitions), problem: None };
    };

    let gold = sentence.tree();
    if !gold.is_complete() {
        return Line { problem: Some(Problem::NoGoldTree), ..Line::default() };
    }
    let target = learnable_tree(&gold, decoder.is_projective());
    let problem = if !gold.is_single_rooted() {
        Some(Problem::SeveralRoots)
    } else if gold.words().any(|word| gold.head(word) != target.head(word)) {
        Some(Problem::NonProjective)
    } else {
        None
    };
    let (transitions, arcs) = follow_oracle(start_parse, &target);
    Line { text: dependency_line(transitions, arcs, with_labels.then_some(&gold)), problem }
}

/// The oracle's transitions to a tree, and the arcs in the order in which they are built.
///
/// Arc-eager's closing Reduces are included, as they are in the table of the same run.
fn follow_oracle(start_parse: NewManualParse, target: &Tree) -> (Vec<Transition>, Vec<Link>) {
    let mut parse = start_parse(target);
    let mut transitions = Vec::new();
    while let Some(&transition) = parse.oracle_transitions().first()
        && parse.apply(transition).is_ok()
    {
        transitions.push(transition);
    }
    (transitions, parse.state().arcs)
}

/// The transitions that a decoder made.
pub(super) fn line_of_trace(trace: &TracedParse<'_>, with_labels: bool) -> String {
    if trace.decoder.tree_kind() == TreeKind::Phrase {
        let choices = trace.steps.iter().filter_map(Step::shift_reduce);
        return phrase_line(choices.map(|choice| &choice.taken_candidate().transition));
    }
    // The steps have any labels that were given with the transitions.
    let tree = replay(trace.sentence.len(), &trace.steps);
    let steps = || trace.steps.iter().filter_map(Step::transition);
    let arcs = steps().filter_map(|step| step.arc).collect();
    dependency_line(steps().map(|step| step.taken).collect(), arcs, with_labels.then_some(&tree))
}

/// Writes transitions with spaces between them. If a `labelled` tree is given, the `arcs` get their labels from it.
fn dependency_line(transitions: Vec<Transition>, arcs: Vec<Link>, labelled: Option<&Tree>) -> String {
    let mut arcs = arcs.into_iter();
    let mut names = Vec::new();
    for transition in transitions {
        let mut written = LabelledTransition::from(transition);
        if transition.builds_arc()
            && let Some((arc, tree)) = arcs.next().zip(labelled)
            && tree.label(arc.dependent) != BLANK
        {
            written.label = Some(printable(tree.label(arc.dependent)).into_owned());
        }
        names.push(written.to_string());
    }
    names.join(" ")
}

/// Writes the transitions of a phrase tree as in `SHIFT UNARY(NP) REDUCE-L(*)`. They always have their labels.
fn phrase_line<'a>(transitions: impl IntoIterator<Item = &'a NamedTransition>) -> String {
    let mut names = Vec::new();
    for transition in transitions {
        let name = transition.name().to_uppercase();
        names.push(match transition.written_label() {
            Some(label) => format!("{name}({})", printable(label)),
            None => name,
        });
    }
    names.join(" ")
}
