//! Sentences that are typed or pasted, and text files.

use std::sync::Arc;

use arcscope::draw::Theme;
use arcscope::explore::{Exploration, Files, SystemComparison};
use arcscope::formats::ReadOptions;
use arcscope::model::Model;
use arcscope::parsers::training::{TrainOptions, quick_options, train};
use arcscope::parsers::{TagSource, decoder_named};
use crossterm::event::Event;

use crate::common::{project_file, read};
use crate::driver::{Driver, cases, sample_with_errors};

#[test]
fn typed_text_is_parsed_stepped_edited_and_left() {
    let mut driver = Driver::new(sample_with_errors());
    let before = driver.press("→ → ↓").text();
    let screen = driver.answer("i", "Owls don't sing").text();
    assert!(
        screen.contains("nsubj") && screen.contains("n't") && screen.contains("back to english.conllu"),
        "{screen}"
    );
    assert!(!screen.contains("UAS") && !screen.contains('✗'), "{screen}");
    driver.press("s").answer("i", " today.");
    assert_eq!(driver.exploration().sentence().unwrap().text(), "Owls don't sing today.");
    assert!(driver.exploration().stepping().unwrap().current_run().is_some());
    assert_eq!(driver.press("Esc Esc").text(), before);
}

#[test]
fn a_paste_keeps_its_lines_apart_and_its_escapes_out() {
    let mut driver = Driver::new(sample_with_errors());
    driver
        .send(&Event::Paste("Owls\r\rThey hunt over the fields that lie\rbeside the river. Mice\x1b hide.".to_owned()));
    assert!(driver.text().contains("› Owls↵"), "{}", driver.text());
    let texts: Vec<String> = driver.press("Enter").exploration().corpus().sentences().map(|each| each.text()).collect();
    assert_eq!(texts, ["Owls", "They hunt over the fields that lie beside the river.", "Mice hide."]);
    driver.press("i").send(&Event::Paste("owl ".repeat(30_000)));
    assert!(driver.text().contains("at most 100 KB"));
}

#[test]
fn an_empty_prompt_changes_nothing_and_any_window_holds_it() {
    let mut driver = Driver::new(sample_with_errors());
    let before = driver.text();
    assert_eq!(driver.answer("i", "  ").text(), before);
    driver.press("i").send(&Event::Paste("猫头鹰 owls ".repeat(300) + "END"));
    for size in 0..12 {
        driver.resize(size, size).text();
    }
    assert!(driver.resize(80, 24).text().contains("END"));
}

#[test]
fn a_text_file_is_segmented_again_when_it_changes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("owls.txt");
    std::fs::write(&path, "Owls hunt. Mice hide.\n").unwrap();
    let mut driver = Driver::new(Files::segmented(&path, ReadOptions::default(), &Model::bundled().unwrap()).unwrap());
    assert_eq!(driver.press("→").selection(), (2, "Mice"));
    std::fs::write(&path, "Night falls. Owls hunt. Mice hide.\n").unwrap();
    driver.app.editor_finished(Ok(()));
    assert_eq!(driver.press("↑").selection(), (3, "Mice"));
}

#[test]
fn every_prompt_takes_a_long_paste_or_refuses_it_whole() {
    for opener in ["/", "c", "A", "g", ":", "e Enter"] {
        let mut driver = Driver::new(sample_with_errors());
        driver.press(opener).send(&Event::Paste("owls ".repeat(40_000)));
        assert!(!driver.shows("at most 10 KB").text().contains("owls"), "{}", driver.text());
        driver.send(&Event::Paste("owls ".repeat(1_000) + "END\n"));
        driver.shows("owls END");
    }
}

#[test]
fn a_pasted_query_keeps_its_lines_apart() {
    let mut driver = Driver::new(sample_with_errors());
    driver.press("/").send(&Event::Paste("form=telescope\r\nupos=NOUN\r\n".to_owned()));
    assert_eq!(driver.press("Enter").selection(), (1, "telescope"));
}

#[test]
fn keys_typed_ahead_of_tables_or_matches_wait_for_them() {
    let mut driver = Driver::new(sample_with_errors());
    driver.type_ahead("a / u n i v");
    driver.wait_for("Universal tags").shows("› univ");

    let mut driver = Driver::new(sample_with_errors());
    driver.type_ahead("/ m a n Enter %");
    driver.wait_for("Count by");
}

#[test]
fn a_number_that_is_also_an_id_is_pointed_out() {
    Driver::new(cases("numeric-ids.conllu", None)).answer("g", "2").shows("id:2");
}

#[test]
fn text_is_found_however_its_accents_are_encoded() {
    for (corpus, typed) in [("nfc.conllu", "a\u{308}r"), ("nfd.conllu", "\u{e4}r")] {
        Driver::new(cases(corpus, None)).answer("/", typed).shows("1 of 1");
    }
}

#[test]
fn a_typed_word_shows_its_predicted_lemma() {
    let samples = read(&project_file("sample-corpora/english.conllu"));
    let options = quick_options(decoder_named("arc-eager").unwrap(), TagSource::Given, false);
    let options = TrainOptions { segmenter: true, lemmatizer: true, epochs: Some(2), ..options };
    let sentences: Vec<_> = samples.corpus.sentences().collect();
    let model = Arc::new(train(&sentences, &[], &options, &|_, _| Ok(())).unwrap());
    let files = Files::typed("children found a key.", None, &model).unwrap();
    let exploration = Exploration::new(SystemComparison::new(files, model).unwrap(), ReadOptions::default());
    Driver::of(exploration, Theme::coloured()).shows("lemmatized\u{a0}as\u{a0}child");
}
