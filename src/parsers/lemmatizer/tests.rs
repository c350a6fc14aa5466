use proptest::prelude::*;

use super::rule::Rule;
use super::*;
use crate::learn::{Schedule, Trainer};
use crate::syntax::{Column, Corpus, Row};

/// A sentence of words that are written `form/lemma/UPOS` or `form/lemma/UPOS/XPOS`.
fn corpus(words: &str) -> Corpus {
    let mut corpus = Corpus::default();
    for word in words.split_whitespace() {
        let columns = [Column::Lemma, Column::Upos, Column::Xpos];
        let mut fields = word.split('/');
        let row = Row::of_form(fields.next().unwrap());
        corpus.push_word(&columns.into_iter().zip(fields).fold(row, |row, (column, text)| row.with(column, text)), 1);
    }
    corpus.end_sentence(1);
    corpus
}

fn trained(words: &str) -> Option<Lemmatizer> {
    let schedule = Schedule { margin: 30.0, ..Schedule::plain_perceptron(10) };
    let trainer = Trainer { name: SECTION, seed: 1, schedule, callback: &|_, _| Ok(()) };
    train(&[corpus(words).get(0).unwrap()], &[], trainer).unwrap()
}

/// Checks that a lemmatizer which learns from `training` gives each word of `test` its lemma.
#[track_caller]
fn assert_lemmatizes(training: &str, test: &str) {
    let test = corpus(test);
    let sentence = test.get(0).unwrap();
    let expected: Vec<&str> = sentence.words().map(|word| sentence.field(Column::Lemma, word)).collect();
    assert_eq!(trained(training).unwrap().lemmas(sentence, None), expected);
}

#[test]
fn a_rule_carries_over_to_other_words() {
    for (form, lemma, other_form, other_lemma) in [
        ("Cities", "city", "FLIES", "fly"),
        ("gesagt", "sagen", "gemacht", "machen"),
        ("Häuser", "Haus", "Wälder", "Wald"),
        ("Schwäne", "Schwan", "Bäume", "Baum"),
        ("aufgemacht", "aufmachen", "eingekauft", "einkaufen"),
        ("regibus", "rex", "legibus", "lex"),
        ("लड़कों", "लड़का", "कमरों", "कमरा"),
        ("DVDs", "DVD", "iPhones", "iPhone"),
    ] {
        assert_eq!(Rule::between(form, lemma).apply(other_form).as_deref(), Some(other_lemma), "{form}");
    }
}

#[test]
fn a_rule_does_not_fit_a_word_without_its_letters_and_leaves_no_word_empty() {
    assert_eq!(Rule::between("Häuser", "Haus").apply("Kinder"), None);
    assert_eq!(Rule::between("owls", "owl").apply("s"), None);
}

proptest! {
    #[test]
    fn a_rule_gives_the_lemma_that_it_was_made_from(form in "[abAäßİΣσǆ.]{1,8}", lemma in "[abAäßİΣσǆ.]{1,8}") {
        prop_assert_eq!(Rule::between(&form, &lemma).apply(&form), Some(lemma.into()));
    }
}

#[test]
fn the_tag_chooses_among_the_lemmas_of_a_form() {
    assert_lemmatizes(
        "saw/see/VERB/VBD saw/see/VERB/VBD saw/saw/VERB/VB saw/saw/NOUN/NN",
        "saw/saw/NOUN/NNS saw/saw/VERB/VB saw/see/VERB/VBD saw/see/VERB saw/see/_ saw/see/Noun",
    );
}

#[test]
fn the_tag_chooses_the_rule_for_an_unknown_word() {
    assert_lemmatizes(
        "Owls/owl/NOUN cats/cat/NOUN Dogs/dog/NOUN hens/hen/NOUN Paris/Paris/PROPN Jones/Jones/PROPN Wales/Wales/PROPN",
        "Voles/vole/NOUN Voles/Voles/PROPN cats/cat/NOUN",
    );
}

#[test]
fn a_known_lemma_chooses_among_rules() {
    assert_lemmatizes(
        "baked/bake/V bake/bake/V liked/like/V like/like/V walked/walk/V walk/walk/V asked/ask/V ask/ask/V \
         zorke/zorke/V blork/blork/V",
        "zorked/zorke/V blorked/blork/V",
    );
}

#[test]
fn words_without_lemmas_teach_nothing() {
    assert!(trained("owls/_/NOUN hunt/_/VERB").is_none());
    assert_lemmatizes("owls/_/NOUN owls/_/NOUN owls/owl/NOUN", "owls/owl/NOUN");
}

#[test]
fn a_very_long_word_is_its_own_lemma() {
    let long = "a".repeat(100_000);
    assert_lemmatizes(&format!("owls/owl/N cats/cat/N {long}s/{long}/N"), &format!("{long}s/{long}s/N"));
}
