//! What the screens look like. Predictions come from files, so no snapshot depends on a model's weights.

use arcscope::draw::Theme;
use arcscope::explore::{Files, Source};
use arcscope::formats::Treebank;
use arcscope::tui::Keymap;
use crossterm::event::{Event, MouseButton, MouseEventKind};
use insta::assert_snapshot;

use crate::driver::{
    Driver, cases, exploration, key, mouse, sample_with_errors, sample_with_two_systems, without_percentages,
};

#[test]
fn gold_beside_a_prediction() {
    let mut driver = Driver::new(sample_with_errors());
    assert_snapshot!("rows", driver.press("n n").styled());
    assert_snapshot!("line_with_list", driver.resize(130, 30).press("v").styled());
}

#[test]
fn marks_survive_without_colour() {
    let mut driver = Driver::of(exploration(sample_with_errors()), Theme::monochrome());
    assert_snapshot!(driver.press("x").styled());
}

#[test]
fn a_long_sentence_scrolls() {
    assert_snapshot!(Driver::new(sample_with_errors()).press("End PageDown PageDown").styled());
}

#[test]
fn a_tiny_window() {
    assert_snapshot!(Driver::new(sample_with_errors()).resize(20, 5).press("n").text());
}

#[test]
fn a_prediction_file_keeps_its_own_tokens() {
    let mut driver =
        Driver::new(cases("different-tokenization.gold.conllu", Some("different-tokenization.system.conllu")));
    let mut screens = Vec::new();
    for _ in 0..driver.0.exploration().corpus().len() {
        screens.push(without_percentages(&driver.text()));
        driver.press("→");
    }
    assert_snapshot!(screens.join("\n"));
}

#[test]
fn help_has_the_legend_and_keys() {
    assert_snapshot!(Driver::new(sample_with_errors()).press("→ ?").text());
}

#[test]
fn a_missing_sentence_is_a_marked_gap_and_the_score_says_so() {
    let mut driver = Driver::new(cases("missing-sentence.gold.conllu", Some("missing-sentence.system.conllu")));
    driver.shows("2 of 3 scored").shows("1 gap").resize(300, 24).press("→").shows("lacks gold sentence 2");
}

#[test]
fn a_broken_sentence_is_listed_with_file_line_and_cause() {
    let files = cases("head-outside-sentence.conllu", None);
    let error = files.gold.errors().next().unwrap().clone();
    let mut driver = Driver::new(files);
    driver.shows("1 broken sentence").press("!").shows(&format!("head-outside-sentence.conllu:{}:", error.line));
    driver.press("Enter").resize(250, 24).shows(&error.to_string());
}

#[test]
fn a_model_for_another_language_is_not_used_silently() {
    let mut driver =
        Driver::new(Files::new(crate::common::read(&crate::common::project_file("sample-corpora/hindi.conllu"))));
    assert_eq!(driver.shows("knows only").0.exploration().setup().right, None);
    driver.press("d j Enter").shows("knows only").shows("UAS");
}

#[test]
fn any_two_sources_can_be_compared() {
    let mut exploration = exploration(sample_with_errors());
    exploration.compare(Source::Decoder("eisner"), Some(Source::File(0)));
    Driver::of(exploration, Theme::coloured()).shows("eisner: ").shows("parser.conllu: nsubj of “saw”");
}

#[test]
fn no_keys_at_any_size_break_anything_or_let_an_escape_through() {
    let hostile = "# sent_id = \x1b[2J\n1\t\x1b]0;x\x07\t\u{9b}\t\x1b\t_\t\x1b\t0\t\x1b[31m\t_\t_\n\n1\t\x1b\n";
    let corpora = [
        sample_with_two_systems(),
        Files::new(Treebank::from_text("\x1b[H", hostile)),
        Files::new(Treebank::from_text("empty", "")),
        cases("wide-and-right-to-left-scripts.conllu", None),
        cases("multiple-roots-and-cycle.conllu", Some("legal-corners.conllu")),
        cases("unparsed-heads.conllu", None),
        cases("different-tokenization.system.conllu", Some("different-tokenization.gold.conllu")),
    ];
    // The file pickers are left out, so that the test reads nothing by chance, and so is
    // training, which is slow. Nothing is typed into
    // a path, so it writes only in its own folder, and nobody grants its wishes for an editor.
    let keys: Vec<String> = Keymap::default().bindings.into_iter().flat_map(|binding| binding.keys).collect();
    let keys: Vec<&String> = keys.iter().filter(|key| !["c", "C", "M", ":", "V"].contains(&key.as_str())).collect();
    let mut random = fastrand::Rng::with_seed(2);
    for files in corpora {
        let mut driver = Driver::new(files);
        for _ in 0..1200 {
            let (x, y) =
                if random.bool() { (random.u16(..24), random.u16(..8)) } else { (random.u16(..170), random.u16(..50)) };
            let event = match random.u8(..12) {
                _ if driver.0.is_asking_for_path() => key(if random.bool() { "Enter" } else { "Esc" }),
                0 => Event::Resize(x, y),
                1 => mouse(MouseEventKind::Down(MouseButton::Left), x, y),
                2 => mouse(MouseEventKind::ScrollDown, x, y),
                3 => Event::Paste("猫\x1b e".to_owned()),
                _ => key(keys[random.usize(..keys.len())]),
            };
            driver.send(&event);
            assert!(!driver.text().contains(|letter: char| letter.is_control() && letter != '\n'));
        }
    }
}
