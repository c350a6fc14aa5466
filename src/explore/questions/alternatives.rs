//! Finds other trees for one sentence: the k best, or one for each site of an ambiguous PP.

use std::sync::atomic::AtomicBool;

use anyhow::{Error, bail, ensure};

use super::Alternative;
use crate::explain::percentage;
use crate::explore::analysis::{Attachment, MAX_WORDS};
use crate::explore::comparison::{ModelProbe, SystemComparison, SystemRunner, capable_decoders, head_probability_note};
use crate::explore::system::{DependencyOutput, Overrides, SystemId};
use crate::parsers::phrase::grammar::Verdict;
use crate::parsers::{Abilities, Decoder, Link, Parse, ScorerKind, count_trees, narrow_beam};
use crate::syntax::{Analysis, PhraseTree, Sentence};

/// Some trees for one sentence, among which the user can choose.
#[derive(Clone, Debug)]
pub(crate) struct Alternatives {
    /// What the trees are, such as "the 5 best".
    pub(crate) title: String,
    /// Remarks for the user, for example that the trees come from another decoder than the one on the screen.
    pub(crate) notes: Vec<String>,
    /// The decoder that made the trees.
    pub(crate) source: SystemId,
    /// The trees. There is at least one.
    pub(crate) trees: Vec<Alternative>,
}

impl Alternatives {
    /// Finds up to `k` best trees for the sentence at `index`, under its overrides.
    pub(crate) fn best(
        comparison: &SystemComparison,
        index: usize,
        k: usize,
        cancel: Option<&AtomicBool>,
    ) -> anyhow::Result<Self> {
        let sentence = shown_sentence(comparison, index)?;
        let overrides = comparison.overrides(index);
        let (source, mut notes) = choose_decoder(comparison, |abilities| abilities.k_best, "rank trees")?;
        if let Some(decoder) = source.decoder()
            && let Some(width) =
                narrow_beam(comparison.parsers().model_for(source, index), decoder, &comparison.settings, k)
        {
            notes.push(format!("a beam of {width} holds at most {width} trees; --beam widens it"));
        }

        let mut runner = SystemRunner::new(comparison, cancel);
        let verdict = runner.grammar_verdict(sentence);
        if let Some(rejection) = verdict.as_ref().filter(|verdict| !verdict.is_grammatical()) {
            bail!("{rejection}");
        }
        let parse = runner.parse_with_overrides(source, sentence, overrides, k).map_err(Error::msg)?;

        if let Some(best) = parse.analysis.phrases() {
            let trees = rank_phrase_trees(sentence, best, &parse, verdict.as_ref());
            let title = match verdict {
                Some(verdict) if verdict.has_more_parses_than(trees.len()) => {
                    format!("{verdict}, the first {}", trees.len())
                }
                Some(verdict) => verdict.to_string(),
                None => format!("the {} best", trees.len()),
            };
            return Ok(Self { title, notes, source, trees });
        }

        let trees = rank_dependency_trees(comparison, source, sentence, &parse)?;
        let search_space = source.decoder().map(|decoder| describe_search_space(decoder, sentence)).unwrap_or_default();
        if let Some(shown) = comparison.decoder() {
            let shown_space = describe_search_space(shown, sentence);
            if shown_space != search_space {
                notes.push(format!("{} chooses among {shown_space}", shown.name));
            }
        }
        let condition = if overrides.heads.is_empty() { "" } else { " with the fixed heads," };
        Ok(Self { title: format!("the {} best{condition} of {search_space}", trees.len()), notes, source, trees })
    }

    /// Finds the decoder's best tree for each of the `sites` of the ambiguous PP that `word` heads.
    pub(crate) fn readings(
        comparison: &SystemComparison,
        index: usize,
        (word, sites): (usize, &[usize]),
        cancel: Option<&AtomicBool>,
    ) -> anyhow::Result<Self> {
        let sentence = shown_sentence(comparison, index)?;
        let overrides = comparison.overrides(index);
        let (source, mut notes) = choose_decoder(comparison, |abilities| abilities.fixed_heads, "keep a fixed head")?;

        let mut runner = SystemRunner::new(comparison, cancel);
        let mut parse_with = |overrides: &Overrides| {
            let parse = runner.parse_with_overrides(source, sentence, overrides, 1)?;
            DependencyOutput::of_parse(sentence, &parse, comparison.convention)
        };
        let best = parse_with(overrides).map_err(Error::msg)?;

        let probe = ModelProbe::new(comparison, index)?;
        let probabilities = probe.head_probabilities(word, sites);
        let scorer = probe.with_model_of(source);
        let best_score = scorer.arc_score(&best.tree, overrides);

        let mut trees = Vec::new();
        for (site, &head) in sites.iter().enumerate() {
            let arc = Link { head, dependent: word };
            let name = format!("{} {}", Attachment::badge(site), sentence.form(head));
            let reading = match parse_with(&overrides.clone().with_head(arc)) {
                Ok(reading) => reading,
                Err(reason) => {
                    notes.push(format!("no tree for {name}: {reason}"));
                    continue;
                }
            };
            let mut merits = Vec::new();
            if let Some(probabilities) = &probabilities {
                merits.push(format!("{:3.0}%", 100.0 * probabilities[site]));
            }
            if let (Some(score), Some(best_score)) = (scorer.arc_score(&reading.tree, overrides), best_score) {
                merits.push(format!("arc score {:+.1}", score - best_score));
            }
            let titled_best = (comparison.system_name(source), &best);
            trees.push(
                Alternative::of_dependencies(sentence, titled_best, (&name, &reading), merits).into_reading(arc, sites),
            );
        }

        ensure!(!trees.is_empty(), notes.join("; "));
        if probabilities.is_some() {
            notes.push(head_probability_note(comparison));
        }
        Ok(Self { title: format!("where “{}” can attach", sentence.form(word)), notes, source, trees })
    }
}

/// The sentence at `index`, if it can be parsed and shown.
fn shown_sentence(comparison: &SystemComparison, index: usize) -> anyhow::Result<Sentence<'_>> {
    let sentence = comparison.parseable_sentence(index)?;
    ensure!(sentence.len() <= MAX_WORDS, "at most {MAX_WORDS} words are drawn");
    Ok(sentence)
}

/// Chooses a decoder that has an ability. If it is not the system on the screen, a note says so.
fn choose_decoder(
    comparison: &SystemComparison,
    has_ability: fn(Abilities) -> bool,
    ability: &str,
) -> anyhow::Result<(SystemId, Vec<String>)> {
    let Some(&source) = capable_decoders(comparison, has_ability).first() else {
        match comparison.model_mismatch() {
            Some(mismatch) => bail!("this takes a decoder that can {ability}, and {mismatch}"),
            None => bail!("no decoder of {} can {ability}", comparison.open_model().name()),
        }
    };
    let mut notes = Vec::new();
    if let Some(shown) = comparison.active_decoder_id().or(comparison.right)
        && shown != source
    {
        let shown_name = comparison.systems().short_name(shown);
        notes.push(format!("{shown_name} cannot {ability}, so these come from {}", comparison.system_name(source)));
    }
    Ok((source, notes))
}

/// A parse's trees, best first, each with its rank from 1 and how far its score is behind the best.
fn ranked(parse: &Parse) -> impl Iterator<Item = (usize, &Analysis, f32)> {
    let others = parse.next_best.iter().map(|(analysis, behind)| (analysis, *behind));
    let all = std::iter::once((&parse.analysis, 0.0)).chain(others);
    (1..).zip(all).map(|(rank, (analysis, behind))| (rank, analysis, behind))
}

fn describe_score(rank: usize, behind: f32) -> String {
    if rank == 1 { "best".to_owned() } else { format!("score {:+.1}", -behind) }
}

/// The network's scores are log-probabilities, so a gap between two scores is the ratio of two probabilities.
fn describe_likelihood(rank: usize, behind: f32) -> String {
    if rank == 1 { "best".to_owned() } else { format!("{} as likely", percentage((-behind).exp())) }
}

fn rank_dependency_trees(
    comparison: &SystemComparison,
    source: SystemId,
    sentence: Sentence<'_>,
    parse: &Parse,
) -> anyhow::Result<Vec<Alternative>> {
    let output_of = |analysis: &Analysis| {
        let alone = Parse { tags: parse.tags.clone(), lemmas: parse.lemmas.clone(), ..analysis.clone().into() };
        DependencyOutput::of_parse(sentence, &alone, comparison.convention).map_err(Error::msg)
    };
    let best = output_of(&parse.analysis)?;
    let is_neural = source.parser().is_some_and(|kind| kind.scorer == ScorerKind::Neural);
    let describe = if is_neural { describe_likelihood } else { describe_score };
    let mut trees = Vec::new();
    for (rank, analysis, behind) in ranked(parse) {
        let name = format!("tree {rank}");
        let merits = vec![describe(rank, behind)];
        trees.push(Alternative::of_dependencies(sentence, ("best", &best), (&name, &output_of(analysis)?), merits));
    }
    Ok(trees)
}

fn rank_phrase_trees(
    sentence: Sentence<'_>,
    best: &PhraseTree,
    parse: &Parse,
    grammar_verdict: Option<&Verdict>,
) -> Vec<Alternative> {
    let mut trees = Vec::new();
    for (rank, analysis, behind) in ranked(parse) {
        let Some(tree) = analysis.phrases() else { continue };
        let score = match grammar_verdict {
            // A hand-written grammar has probabilities in place of scores, or has neither.
            Some(verdict) => verdict.probability(behind).map(|probability| format!("p {probability}")),
            None => Some(describe_score(rank, behind)),
        };
        trees.push(Alternative::of_phrases(sentence, best, (&format!("tree {rank}"), tree), Vec::from_iter(score)));
    }
    trees
}

/// Says how many trees a decoder can give a sentence, as in "143 projective trees".
fn describe_search_space(decoder: &Decoder, sentence: Sentence<'_>) -> String {
    let kind = if decoder.is_projective() { "projective " } else { "" };
    let plural = if sentence.len() > 1 { "s" } else { "" };
    format!("{} {kind}tree{plural}", count_trees(sentence.len(), decoder.is_projective()))
}
