//! Trains a lemmatizer on the words that have lemmas, with the treebank's own tags.
//!
//! The classifier is for unknown words, which are rare. So it learns from each distinct word once, however frequent
//! the word is, and its features never see the dictionary's entries for that word.

use hashbrown::HashMap;

use super::dictionary::Dictionary;
use super::features::candidates;
use super::rule::Rule;
use super::{Example, Lemmatizer, MAX_FORM_BYTES, TaggedWord, lemmatize};
use crate::learn::{AveragedWeights, Cancelled, Contrast, Round, Scorer, Tally, Trainer, TrainingTask, best_class};
use crate::parsers::api::training::by_frequency;
use crate::parsers::api::words::tag_columns;
use crate::syntax::{BLANK, Column, Sentence};

/// A rule is tried on unknown words only if at least this many forms follow it.
const MIN_FORMS: usize = 2;

/// The most rules that are tried on an unknown word.
const MAX_RULES: usize = 1000;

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
    let distinct = by_frequency(words.into_iter());
    let rules = common_rules(&distinct);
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
            if lemma != BLANK && is_usable(form) && is_usable(lemma) {
                examples.push(Example { word: TaggedWord { form, tag: tag_columns(sentence, word) }, lemma });
            }
        }
    }
    examples
}

/// The rules that several forms follow, the most frequent first.
fn common_rules(examples: &[Example<'_>]) -> Vec<Rule> {
    let pairs = by_frequency(examples.iter().map(|example| (example.word.form, example.lemma)));
    let rule_of_pair: Vec<Rule> = pairs.into_iter().map(|(form, lemma)| Rule::between(form, lemma)).collect();
    let mut forms: HashMap<&Rule, usize> = HashMap::new();
    for rule in &rule_of_pair {
        *forms.entry(rule).or_default() += 1;
    }
    let rules = by_frequency(rule_of_pair.iter());
    rules.into_iter().take_while(|rule| forms[rule] >= MIN_FORMS).take(MAX_RULES).cloned().collect()
}

struct RankingTask<'a> {
    dictionary: &'a Dictionary,
    rules: &'a [Rule],
}

impl<'a> TrainingTask for RankingTask<'a> {
    type Example = Example<'a>;
    const MEASURE: &'static str = "lemmas (given tags)";

    fn classes(&self) -> usize {
        1
    }

    fn learn(&mut self, example: &Example<'a>, round: &mut Round<'_>) {
        let candidates = candidates(example.word, self.rules, self.dictionary);
        let scores: Vec<f32> = candidates.iter().map(|candidate| round.weights.total(&candidate.keys)).collect();
        // Several rules may give the right lemma. The one with the best score is taken as right.
        let is_right = |index: usize| candidates[index].lemma == example.lemma;
        let Some(right) = best_class(&scores, is_right) else { return };
        let Some(wrong) = best_class(&scores, |index| !is_right(index)) else { return };
        let lead = scores[right] - scores[wrong];
        if lead <= round.widest_margin() {
            let mut contrast = Contrast::new(lead, 1.0);
            contrast.add(&candidates[right].keys, 0, 1.0);
            contrast.add(&candidates[wrong].keys, 0, -1.0);
            round.learn_contrasts(&mut [contrast]);
        }
    }

    fn test(&mut self, example: &Example<'a>, weights: &AveragedWeights) -> Tally {
        Tally::from_iter([lemmatize(example.word, self.dictionary, self.rules, weights) == example.lemma])
    }
}
