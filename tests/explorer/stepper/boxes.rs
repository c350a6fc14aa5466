//! The stack and the buffer as boxes, the list of transitions, and what stays hidden until the user asks.

use arcscope::draw::Theme;
use arcscope::explore::{Files, SAMPLES, SystemId};
use arcscope::formats::Treebank;
use arcscope::parsers::ScorerKind;
use unicode_width::UnicodeWidthStr;

use crate::driver::{Driver, exploration};

/// The stepper on one sentence, whose words are written as FORM/HEAD.
fn stepper(decoder: &'static str, words: &str) -> Driver {
    let row = |(word, id): (&str, usize)| {
        let (form, head) = word.split_once('/').unwrap();
        format!("{id}\t{form}\t_\tX\t_\t_\t{head}\tdep\t_\t_\n")
    };
    let text = words.split(' ').zip(1..).map(row).collect::<String>() + "\n";
    let mut exploration = exploration(Files::new(Treebank::from_text("class", &text)));
    exploration.compare(SystemId::Gold, Some(SystemId::Decoder(decoder, ScorerKind::Linear)));
    let mut driver = Driver::of(exploration, Theme::coloured());
    driver.press("s");
    driver
}

/// The line of the screen that has the name of a list, with one space for each run of borders and spaces.
fn list(driver: &Driver, name: &str) -> String {
    let text = driver.text();
    let line = text.lines().find(|line| line.contains(&format!(" {name} "))).unwrap();
    let boxes = line.rsplit_once('│').unwrap().0;
    boxes.split([' ', '│', '┃']).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

const SEAT: &str = "Find/0 us/1 a/4 seat/1";

#[test]
fn the_explorer_opens_on_arc_standard() {
    Driver::new(SAMPLES[0].files()).press("s").shows("arc-standard").shows("│ ROOT │");
}

#[test]
fn the_boxes_and_the_list_follow_a_run_to_its_end() {
    let mut driver = stepper("arc-standard", SEAT);
    driver.press("o → →").shows("┃ Find ┃ us ┃").shows("1 Shift").shows("▸ 2 Right-arc");
    assert_eq!(list(&driver, "stack"), "stack ROOT Find us ◂ top");
    assert_eq!(list(&driver, "buffer"), "buffer a seat");
    driver.press("End").shows("7 Right-arc");
    assert_eq!(list(&driver, "stack"), "stack ROOT ◂ top");
    assert_eq!(list(&driver, "buffer"), "buffer empty");
    driver.resize(160, 48).shows("0 Shift       Find").shows("5 Left-arc    a ← seat").shows("ROOT → Find");
}

#[test]
fn a_student_takes_a_textbooks_answer_to_its_end() {
    let mut driver = stepper("arc-standard", SEAT);
    driver.press("p s s r s s l r").shows("┃ ROOT ┃ Find ┃").shows("▸ 7 ?");
    driver.press("r").shows("8 of 8 transitions right, 4 of 4 heads right");

    let mut driver = stepper("arc-eager", SEAT);
    driver.press("p r r d s l r");
    assert_eq!(list(&driver, "stack"), "stack ROOT Find seat ◂ top");
    driver.press("d d").shows("7 Reduce").shows("8 of 8 transitions right");
    assert_eq!(list(&driver, "stack"), "stack ROOT ◂ top");

    stepper("arc-standard", SEAT).press("p s s l").shows("2 Left-arc  ✗").press("Backspace").shows("▸ 2 ?");
}

#[test]
fn future_arcs_and_weights_are_hidden_until_asked_for() {
    let mut driver = Driver::new(SAMPLES[0].files());
    // A line of words comes first, and then rows.
    for keys in ["s → →", "f w v"] {
        let text = driver.press(keys).text();
        assert!(!text.contains(['┈', '┊']) && !text.contains("nsubj") && !text.contains("why "), "{text}");
        driver.press("f").shows("┈").shows("nsubj").press("w").shows("why ");
    }
    driver.press("Esc j j j S").shows("why ");
}

#[test]
fn a_long_list_loses_its_far_end_and_says_so() {
    let words: Vec<String> = (1..=40).map(|word| format!("w{word}/{}", word - 1)).collect();
    let mut driver = stepper("arc-standard", &words.join(" "));
    driver.press("o PageDown PageDown");
    assert_eq!(list(&driver, "stack"), "stack 15 more … w15 w16 w17 w18 w19 w20 ◂ top");
    assert_eq!(list(&driver, "buffer"), "buffer w21 w22 w23 w24 w25 w26 w27 … 13 more");
    driver.press("Enter").shows("ROOT  w1  w2");

    let long = "x".repeat(200);
    let mut driver = stepper("arc-standard", &format!("{long}/0 {long}/1"));
    driver.press("o → →").shows("x… ┃ x").shows("x… ┃ ◂ top");
}

#[test]
fn wide_letters_fit_their_boxes_and_right_to_left_text_starts_on_the_right() {
    let mut driver = stepper("arc-standard", "猫咪/2 睡觉/0");
    driver.press("o → →");
    // The frame has a blank cell after each wide letter.
    let width = "猫咪".width() + 2;
    driver.shows(&format!("┲{0}┳{0}┓", "━".repeat(width))).shows("┃ 猫 咪  ┃ 睡 觉  ┃");

    let mut driver = stepper("arc-standard", "אב/2 גד/0 הו/2 זח/2");
    driver.press("o → →");
    assert_eq!(list(&driver, "stack"), "top ▸ דג בא ROOT stack");
    assert_eq!(list(&driver, "buffer"), "חז וה buffer");
}

#[test]
fn a_larger_window_and_a_projector_have_larger_boxes() {
    let mut driver = stepper("arc-standard", SEAT);
    let box_height = |driver: &mut Driver| driver.row_of(" buffer ") - driver.row_of(" stack ");
    let usual = box_height(&mut driver);
    assert!(box_height(driver.press("z")) > usual);
    let large = box_height(driver.press("z").resize(160, 48));
    assert!(large > usual && box_height(driver.press("z")) > large);
    assert!(!driver.text().contains("ROOT") && list(&driver, "stack").contains('█'), "{}", driver.text());
}

#[test]
fn the_boxes_keep_their_size_and_any_window_will_do() {
    for decoder in ["arc-standard", "covington", "swap-lazy", "yamada-matsumoto", "easy-first", "beam"] {
        let mut driver = stepper(decoder, SEAT);
        let name = if driver.text().contains(" buffer ") { " buffer " } else { " pending " };
        let row = driver.row_of(name);
        for _ in 0..12 {
            assert_eq!(driver.press("→").row_of(name), row, "{}", driver.text());
        }
        driver.press("Home → →");
        for (width, height) in [(1, 1), (9, 5), (20, 10), (59, 12), (61, 30), (130, 9)] {
            driver.resize(width, height).press("z w z w");
        }
    }
}
