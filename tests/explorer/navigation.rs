//! Navigation: keys, searches, pickers and the mouse.

use arcscope::draw::Theme;
use arcscope::explore::{SAMPLES, SystemId};
use arcscope::parsers::{ScorerKind, TagSource};
use arcscope::tui::Effect;
use crossterm::event::MouseEventKind;

use crate::common;
use crate::driver::{Driver, exploration, key, mouse, sample_with_errors};

#[test]
fn the_first_sentence_shown_has_a_wrongly_attached_pp() {
    let mut exploration = exploration(SAMPLES[0].files());
    exploration.jump_control().select_wrong_attachment("telescope");
    let mut driver = Driver::of(exploration, Theme::coloured());
    driver.shows("✗ wrong head   gold:").shows("can attach to").shows("%").shows("given tags").shows("UD rules");
}

#[test]
fn errors_are_visited_in_order_both_ways_and_round_the_end() {
    let mut driver = Driver::new(sample_with_errors());
    assert_eq!(driver.press("n").selection(), (1, "man"));
    assert_eq!(driver.press("n").selection(), (1, "telescope"));
    assert_eq!(driver.press("n").selection(), (2, "cat"));
    assert_eq!(driver.press("N u").selection(), (1, "saw"));
    assert!(driver.press("N").shows("went round").selection().0 > 100);
    assert_eq!(driver.press("Home p").selection(), (1, "telescope"));
    driver.press("x").shows("↯ gold: crosses");
}

#[test]
fn sentences_are_found_by_number_id_and_text() {
    let mut driver = Driver::new(sample_with_errors());
    assert_eq!(driver.answer("g", "4").selection(), (4, "She"));
    assert_eq!(driver.answer("g", "basic-03").selection(), (3, "Small"));
    assert_eq!(driver.answer("g", "999").shows("a number from 1 to 120").selection().0, 3);
    assert_eq!(driver.answer("/", "AN APPLE").selection(), (4, "an"));
    assert!(driver.styled().contains("UNDERLINED[apple]"));
    assert_eq!(driver.press("f").selection(), (5, "an"));
    driver.answer("/", "qqq").shows("no match");
}

#[test]
fn the_selected_word_stays_in_view() {
    for keys in ["End", "End v"] {
        let mut driver = Driver::new(sample_with_errors());
        driver.resize(60, 16).press(keys);
        for _ in 0..driver.exploration().analysis().words.len() {
            let selected = format!("REVERSED[{}]", driver.selection().1);
            assert!(driver.styled().contains(&selected), "{}", driver.text());
            driver.press("j");
        }
    }
}

#[test]
fn pickers_switch_decoder_tags_corpus_and_model() {
    let mut driver = Driver::new(sample_with_errors());
    assert_eq!(
        driver.press("d j j Enter").exploration().comparison().right,
        Some(SystemId::Decoder("arc-standard", ScorerKind::Linear))
    );
    assert_eq!(driver.press("t j Enter").shows("predicted tags").exploration().comparison().tags, TagSource::Predicted);
    let path = |name: &str| common::case(name).display().to_string();
    driver.answer("M", &path("legal-corners.conllu")).resize(250, 24).shows("not an arcscope model");
    driver.answer("M", "bundled").shows("arc-standard (linear) · predicted tags");
    driver.answer("c", &path("missing-sentence.gold.conllu")).shows("1/3");
    driver.answer("C", &path("missing-sentence.system.conllu")).shows("3 sentences · 1 missing");
    driver.answer("c", "german").shows("german.conllu").shows("1/15");
}

#[test]
fn the_palette_runs_commands_and_letters_typed_there_are_not_keys() {
    let mut driver = Driver::new(sample_with_errors());
    assert_eq!(driver.answer(":", "last sent").selection().0, 120);
    assert_eq!(driver.press(":").send(&key("q")), None);
    assert_eq!(driver.send(&key("Ctrl-c")), Some(Effect::Quit));
}

#[test]
fn a_click_selects_a_word_or_a_sentence() {
    let mut driver = Driver::new(sample_with_errors());
    driver.resize(140, 30);
    driver.click(90, driver.row_of("5 with"));
    assert_eq!(driver.selection(), (1, "with"));
    driver.click(9, driver.row_of("Small birds"));
    driver.send(&mouse(MouseEventKind::ScrollDown, 9, 9));
    assert_eq!(driver.selection(), (4, "She"));
}
