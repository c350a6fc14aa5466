//! Runs the systems on the screen on a sentence, and analyses their outputs.

use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use super::sentence::rightmost_decoder;
use super::{MAX_WORDS, PhraseOutput, SentenceAnalysis, Trees, WhatIf};
use crate::eval::{Comparison, Counts, Mark};
use crate::explore::comparison::{SystemComparison, SystemRunner, scored_prediction, scores_missing_tree};
use crate::explore::system::{DependencyOutput, Overrides, SystemId};
use crate::parsers::Parse;
use crate::syntax::conversion::Conversion;
use crate::syntax::{Corpus, PhraseTree, Sentence, TreeKind};

/// The rules that turn phrase trees into dependency trees.
static CONVERSION: LazyLock<Conversion> = LazyLock::new(Conversion::default);

/// Analyses the sentence at `index` as the corpus's scores see it, which is without overrides.
pub(crate) fn analyse(runner: &mut SystemRunner<'_>, index: usize) -> SentenceAnalysis {
    analyse_under(runner, index, Overrides::NONE)
}

/// Analyses the sentence at `index`. The rightmost decoder keeps the heads and tags that the user has fixed.
pub(crate) fn analyse_with_overrides(runner: &mut SystemRunner<'_>, index: usize) -> SentenceAnalysis {
    analyse_under(runner, index, runner.comparison().overrides(index))
}

/// Gives each system on the screen a whole batch of sentences at once, ahead of [`analyse`].
pub(crate) fn prefetch(runner: &mut SystemRunner<'_>, batch: &[Sentence<'_>]) {
    let comparison = runner.comparison();
    let treebank = comparison.document().treebank();
    let is_shown =
        |sentence: &Sentence<'_>| sentence.len() <= MAX_WORDS && treebank.error_in(sentence.index()).is_none();
    let shown: Vec<Sentence<'_>> = batch.iter().copied().filter(is_shown).collect();
    runner.prefetch(&sources_with_trees(comparison), &shown);
}

/// Finds an ambiguous PP with a wrong head, and returns its sentence's index and its slot.
///
/// Sentences that contain the word `preferred` are tried first.
pub(crate) fn find_wrong_attachment(
    comparison: &SystemComparison,
    preferred: &str,
    cancel: &AtomicBool,
) -> Option<(usize, usize)> {
    let mut sentences: Vec<Sentence<'_>> = comparison.corpus().sentences().collect();
    sentences.sort_by_key(|sentence| sentence.words().all(|word| sentence.form(word) != preferred));

    let mut runner = SystemRunner::new(comparison, Some(cancel));
    sentences.into_iter().find_map(|sentence| {
        let analysis = analyse(&mut runner, sentence.index());
        let trees = analysis.dependencies()?;
        let wrong = trees.attachments.iter().find(|pp| trees.marks(pp.slot).any(|mark| mark == Mark::WrongHead))?;
        Some((sentence.index(), wrong.slot))
    })
}

/// The systems on the screen whose trees can be shown. Phrases convert to dependencies, but not the reverse.
fn sources_with_trees(comparison: &SystemComparison) -> Vec<SystemId> {
    let shows_phrases = comparison.shows_phrases();
    comparison.shown_ids().filter(|&source| !shows_phrases || comparison.system(source).gives_phrases()).collect()
}

fn analyse_under(runner: &mut SystemRunner<'_>, index: usize, overrides: &Overrides) -> SentenceAnalysis {
    let comparison = runner.comparison();
    let Some(sentence) = comparison.document().sentence(index) else {
        return SentenceAnalysis::not_shown(index, Counts::left_out(0), "the file has no sentences".to_owned());
    };
    if let Some(error) = comparison.document().treebank().error_in(index) {
        return SentenceAnalysis::not_shown(index, Counts::left_out(0), error.to_string());
    }
    if sentence.len() > MAX_WORDS {
        let counts = attachment_counts(runner, sentence).unwrap_or_else(|| Counts::left_out(sentence.len()));
        let error = format!("the sentence has {} words; at most {MAX_WORDS} are drawn", sentence.len());
        return SentenceAnalysis::not_shown(index, counts, error);
    }
    match comparison.tree_kinds().shown() {
        TreeKind::Dependency => analyse_dependencies(runner, sentence, overrides),
        TreeKind::Phrase => analyse_phrases(runner, sentence),
    }
}

/// Scores the rightmost system's dependency tree without analysing it.
fn attachment_counts(runner: &mut SystemRunner<'_>, sentence: Sentence<'_>) -> Option<Counts> {
    let comparison = runner.comparison();
    if comparison.shows_phrases() || !runner.may_parse() {
        return None;
    }
    let source = comparison.systems().shown().pop()?;
    let result = runner.run(source, sentence);
    let prediction = scored_prediction(comparison, source, sentence, TreeKind::Dependency, &result)?;
    Some(prediction.dependencies()?.comparison.counts.clone())
}

fn analyse_dependencies(
    runner: &mut SystemRunner<'_>,
    sentence: Sentence<'_>,
    overrides: &Overrides,
) -> SentenceAnalysis {
    let comparison = runner.comparison();
    let converted = converted_gold(sentence);
    let gold = converted.as_ref().and_then(|corpus| corpus.get(0)).unwrap_or(sentence);

    let mut sources = sources_with_trees(comparison);
    if !gold.is_parsed() && comparison.right.is_some() {
        sources.retain(|&source| source != SystemId::Gold);
    }

    let mut errors = Vec::new();
    let mut outputs = Vec::new();
    for &source in &sources {
        let mut output = dependency_output(runner, source, sentence, gold).unwrap_or_else(|error| {
            errors.push(error);
            let mut unattached = DependencyOutput::unattached(gold);
            if scores_missing_tree(comparison, source, sentence.index()) {
                unattached.comparison = Some(Comparison::missing(gold, comparison.convention));
            }
            unattached
        });
        // A converted tree follows another annotation scheme than a native one, so the two are not compared.
        if comparison.system(source).gives_only_phrases() != converted.is_some() {
            output.comparison = None;
        }
        outputs.push(output);
    }

    let mut titles: Vec<&str> = sources.iter().map(|&source| comparison.system_name(source)).collect();
    let mut overridden = None;
    if !overrides.is_empty()
        && let Some(tree) = rightmost_decoder(&sources)
    {
        match WhatIf::parse(runner, sources[tree], sentence, &outputs[tree]) {
            Ok((output, what_if)) => {
                outputs[tree] = output;
                titles[tree] = "what if";
                overridden = Some((tree, what_if));
            }
            Err(error) => errors.push(error),
        }
    }

    let titled: Vec<(&str, &DependencyOutput)> = titles.into_iter().zip(&outputs).collect();
    let mut analysis = SentenceAnalysis::of_dependencies(gold, &titled);
    if let Some((tree, what_if)) = overridden {
        analysis.set_what_if(tree, what_if);
    }
    SentenceAnalysis { index: sentence.index(), systems: sources, errors, ..analysis }
}

/// One system's dependency tree. `gold` is `sentence`, or its conversion if the sentence has only a phrase tree.
fn dependency_output(
    runner: &mut SystemRunner<'_>,
    source: SystemId,
    sentence: Sentence<'_>,
    gold: Sentence<'_>,
) -> Result<DependencyOutput, String> {
    let comparison = runner.comparison();
    if source == SystemId::Gold {
        return Ok(DependencyOutput::gold(gold));
    }
    if !runner.may_run(source) {
        return Ok(DependencyOutput::unattached(gold));
    }
    let output = runner.run(source, sentence)?;
    if comparison.system(source).gives_only_phrases() {
        let phrases = output.phrase_tree(sentence, comparison.system_name(source))?;
        let parse = Parse::from(CONVERSION.tree(gold, &phrases.bare()));
        return DependencyOutput::of_parse(gold, &parse, comparison.convention);
    }
    output.dependencies(sentence, comparison.document().treebank(), comparison.convention)
}

/// Converts a sentence that has only a phrase tree to dependencies, and returns it as a corpus of one sentence.
///
/// Function tags are removed first, so that gold and a parser's tree are converted alike.
fn converted_gold(sentence: Sentence<'_>) -> Option<Corpus> {
    if sentence.is_parsed() {
        return None;
    }
    let tree = sentence.phrases()?;
    let mut corpus = Corpus::default();
    corpus.push_phrases(&tree.bare().with_words(sentence.leaf_texts()), sentence.line());
    Some(CONVERSION.corpus(&corpus))
}

fn analyse_phrases(runner: &mut SystemRunner<'_>, sentence: Sentence<'_>) -> SentenceAnalysis {
    let comparison = runner.comparison();
    let sources = sources_with_trees(comparison);

    let mut errors = Vec::new();
    let mut titled = Vec::new();
    for &source in &sources {
        let output = phrase_output(runner, source, sentence).unwrap_or_else(|error| {
            errors.push(error);
            if scores_missing_tree(comparison, source, sentence.index()) {
                PhraseOutput::Predicted(PhraseTree::default())
            } else {
                PhraseOutput::Absent
            }
        });
        titled.push((comparison.system_name(source), output));
    }

    let mut verdict = runner.grammar_verdict(sentence);
    if let Some(rejection) = verdict.take_if(|verdict| !verdict.is_grammatical()) {
        errors.push(rejection.to_string());
    } else if errors.is_empty() {
        for (title, output) in &titled {
            if matches!(output, PhraseOutput::Predicted(tree) if tree.is_empty()) {
                errors.push(format!("{title} failed to parse this sentence"));
            }
        }
    }

    let mut analysis = SentenceAnalysis::of_phrases(sentence, &titled, comparison.shows_annotation);
    if let Trees::Phrase(phrases) = &mut analysis.trees {
        phrases.verdict = verdict;
    }
    SentenceAnalysis { systems: sources, errors, ..analysis }
}

fn phrase_output(
    runner: &mut SystemRunner<'_>,
    source: SystemId,
    sentence: Sentence<'_>,
) -> Result<PhraseOutput, String> {
    if source == SystemId::Gold && sentence.has_phrases() {
        return Ok(PhraseOutput::Gold);
    }
    if !runner.may_run(source) {
        return Ok(PhraseOutput::Absent);
    }
    let output = runner.run(source, sentence)?;
    Ok(PhraseOutput::Predicted(output.phrase_tree(sentence, runner.comparison().system_name(source))?))
}
