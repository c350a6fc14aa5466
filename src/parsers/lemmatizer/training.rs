//! Trains a lemmatizer on the words that have lemmas, with the treebank's own tags.
//!
//! The classifier is for unknown words, which are rare. So it learns from each distinct word once, however frequent
//! the word is, and its features never see the dictionary's entry for that word.
//! Taggers often get unknown words wrong, so some words are learnt again with a wrong tag. The classifier then does
//! not trust the tag too much, whichever tagger it is later used with.

use hashbrown::HashMap;

use super::dictionary::Dictionary;
use super::features::for_each_candidate;
use super::rule_set::RuleSet;
use super::{Example, Lemmatizer, MAX_FORM_BYTES, TaggedWord, lemmatize};
use crate::learn::{AveragedWeights, Cancelled, Contrast, Key, Round, Scorer, Tally, Trainer, TrainingTask};
use crate::parsers::api::training::by_frequency;
use crate::parsers::api::words::{suffix, tag_columns};
use crate::syntax::{BLANK, Column, Sentence};

/// Trains a lemmatizer, unless no word has a lemma.
pub(crate) fn train(
    sentences: &[Sentence<'_>],
    dev: &[Sentence<'_>],
    trainer: Trainer<'_>,
) -> Result<Option<Lemmatizer>, Cancelled> {
    let words = examples(sentences);
    if words.is_empty() {
        return Ok(None);
    }
    let dictionary = Dictionary::of(&words);
    let mut distinct = by_frequency(words.iter().copied());
    let rules = RuleSet::of(&distinct);
    distinct.extend(mistagged(&distinct, unknown_word_rate(&words), trainer.seed));
    let weights =
        trainer.run(&mut RankingTask { dictionary: &dictionary, rules: &rules }, &distinct, &examples(dev))?;
    Ok(Some(Lemmatizer { dictionary, rules, weights }))
}

/// The words that have a lemma.
fn examples<'a>(sentences: &[Sentence<'a>]) -> Vec<Example<'a>> {
    let is_usable = |text: &str| (1..=MAX_FORM_BYTES).contains(&text.len()) && !text.contains(['\t', '\n']);
    let mut examples = Vec::new();
    for &sentence in sentences {
        for word in sentence.words() {
            let form = sentence.form(word);
            let lemma = sentence.field(Column::Lemma, word);
            // In UD, the first part of a word that was split by mistake has the lemma of the whole word.
            let is_part = word < sentence.len() && sentence.label(word + 1) == "goeswith";
            if lemma != BLANK && !is_part && is_usable(form) && is_usable(lemma) {
                examples.push(Example { word: TaggedWord { form, tag: tag_columns(sentence, word) }, lemma });
            }
        }
    }
    examples
}

/// The share of words that will be unknown in new text. Good and Turing estimate it as the share that occur once.
fn unknown_word_rate(words: &[Example<'_>]) -> f32 {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for example in words {
        *counts.entry(example.word.form).or_default() += 1;
    }
    counts.values().filter(|&&count| count == 1).count() as f32 / words.len() as f32
}

/// Copies of a share of the examples, each with the tag of a random example that ends in the same two letters.
fn mistagged<'a>(examples: &[Example<'a>], share: f32, seed: u64) -> Vec<Example<'a>> {
    let ending = |example: &Example<'a>| suffix(example.word.form, 2);
    let mut tags_of_ending: HashMap<&str, Vec<[&str; 3]>> = HashMap::new();
    for example in examples {
        tags_of_ending.entry(ending(example)).or_default().push(example.word.tag);
    }
    let mut random = fastrand::Rng::with_seed(seed);
    let mut copies = Vec::new();
    for example in examples {
        if random.f32() < share
            && let Some(&tag) = random.choice(&tags_of_ending[ending(example)])
        {
            copies.push(Example { word: TaggedWord { tag, ..example.word }, ..*example });
        }
    }
    copies
}

struct RankingTask<'a> {
    dictionary: &'a Dictionary,
    rules: &'a RuleSet,
}

impl<'a> TrainingTask for RankingTask<'a> {
    type Example = Example<'a>;
    const MEASURE: &'static str = "lemmas (given tags)";

    fn classes(&self) -> usize {
        1
    }

    fn learn(&mut self, example: &Example<'a>, round: &mut Round<'_>) {
        // Several rules may give the right lemma. The one with the best score is taken as right.
        let mut right = BestCandidate::default();
        let mut wrong = BestCandidate::default();
        for_each_candidate(example.word, self.rules, self.dictionary, |lemma, keys| {
            let best = if lemma == example.lemma { &mut right } else { &mut wrong };
            best.consider(round.weights.total(keys), keys);
        });
        let (Some(right_score), Some(wrong_score)) = (right.score, wrong.score) else { return };
        let lead = right_score - wrong_score;
        if lead <= round.widest_margin() {
            let mut contrast = Contrast::new(lead, 1.0);
            contrast.add(&right.keys, 0, 1.0);
            contrast.add(&wrong.keys, 0, -1.0);
            round.learn_contrasts(&mut [contrast]);
        }
    }

    fn test(&mut self, example: &Example<'a>, weights: &AveragedWeights) -> Tally {
        Tally::from_iter([lemmatize(example.word, self.dictionary, self.rules, weights) == example.lemma])
    }
}

/// The candidate with the best score so far.
#[derive(Default)]
struct BestCandidate {
    score: Option<f32>,
    keys: Vec<Key>,
}

impl BestCandidate {
    fn consider(&mut self, score: f32, keys: &[Key]) {
        if self.score.is_none_or(|best| score > best) {
            self.score = Some(score);
            keys.clone_into(&mut self.keys);
        }
    }
}
