//! The guided tour, and the modes for a projector and for plain terminals.

use std::path::Path;

use arcscope::draw::Theme;
use arcscope::draw::ascii::stand_in;
use arcscope::explore::{SAMPLES, SystemId};
use arcscope::parsers::{DECODERS, ScorerKind};

use crate::common::{arcscope, project_file};
use crate::driver::{Driver, exploration, sample_with_errors};

fn ascii_theme() -> Theme {
    let mut theme = Theme::coloured();
    theme.ascii = true;
    theme
}

#[test]
fn every_page_of_the_tour_sets_its_scene_whatever_the_user_did() {
    let mut driver = Driver::new(SAMPLES[0].files()).with_tour();
    driver.press("Ctrl-L").shows("Tour 1/12").shows("with ↑ and ↓.").press("→ → / Esc Tab >");
    driver.shows("The horse raced past the barn fell.").shows("gold");
    let scenes = [
        ("Parsing with a stack", "buffer"),
        ("Your turn", "undo"),
        ("Why the model goes wrong", "✗ mistake"),
        ("A neural scorer", "arc-standard (neural)"),
        ("A beam", "beam"),
        ("Eisner's chart", "eisner"),
        ("Chu-Liu-Edmonds", "seeds"),
        ("CKY", "seat"),
        ("Ambiguity", "can attach to"),
        ("Your own sentence", "chased"),
    ];
    for (title, scene) in scenes {
        driver.press(">").shows(title).shows(scene);
        assert!(!driver.text().contains("{}"));
    }
    driver.press("< < < ] ]").shows("cycle").press("> > >");
    driver.press("<").shows("Ambiguity").press("> >").shows("the tour is over");
    assert!(!driver.text().contains("Tour "));
}

#[test]
fn no_page_of_the_tour_is_clipped_at_any_step() {
    let mut driver = Driver::new(SAMPLES[0].files()).with_tour();
    driver.press("Ctrl-L");
    while driver.text().contains("Tour ") {
        let mut my_transitions = "s s l s l s s l r s r r".split(' ');
        loop {
            let text = driver.text();
            // These are the signs of a drawing, a table or a list that does not fit.
            let signs = ["‹", "›", "for more", "more lines", "too narrow", "pruner"];
            assert!(!signs.iter().any(|sign| text.contains(sign)), "{text}");
            let counts_hidden_items = text.split(" more").any(|before| before.ends_with(char::is_numeric));
            assert!(!counts_hidden_items, "{text}");
            let last_line_of_page = text.lines().nth_back(1).unwrap();
            assert!(last_line_of_page.ends_with('.'), "{text}");
            if text.contains("─ my turn: step ") {
                driver.press(my_transitions.next().unwrap());
            } else if text.contains("─ step ") {
                driver.press("→");
            } else {
                break;
            }
        }
        driver.press(">");
    }
}

#[test]
fn a_presentation_is_as_large_as_fits_and_can_be_left() {
    let mut driver = Driver::new(sample_with_errors());
    let before = driver.resize(160, 48).styled();
    insta::assert_snapshot!(driver.press("z").styled());
    assert!(!driver.resize(80, 24).shows("telescope").text().contains('█'));
    assert_eq!(driver.resize(160, 48).press("z").styled(), before);
}

#[test]
fn ascii_screens_are_ascii() {
    let mut driver = Driver::of(exploration(sample_with_errors()), ascii_theme());
    insta::assert_snapshot!(driver.styled());
    for keys in ["v", "?", "Esc a", "Tab", "Esc Tab", "Esc z"] {
        assert!(driver.press(keys).text().is_ascii(), "{keys}:\n{}", driver.text());
    }
    let bundled = arcscope::model::Model::bundled().unwrap();
    for decoder in DECODERS.iter().filter(|decoder| decoder.bases.is_empty() && decoder.is_in(&bundled)) {
        let mut exploration = exploration(SAMPLES[0].files());
        exploration.compare(SystemId::Gold, Some(SystemId::Decoder(decoder.name, ScorerKind::Linear)));
        let mut driver = Driver::of(exploration, ascii_theme());
        assert!(driver.press("s PageDown").text().is_ascii(), "{}", driver.text());
    }
}

#[test]
fn ascii_commands_keep_data_exact() {
    let run = |arguments: &[&str]| {
        let output = arcscope().args(arguments).args(["--text", "“Hi”, she said…", "--ascii"]).assert().success();
        String::from_utf8(output.get_output().stdout.clone()).unwrap()
    };
    assert!(run(&["show"]).is_ascii() && run(&["trace", "--decoder", "eisner"]).is_ascii());
    assert!(run(&["trace", "--format", "json"]).contains('“') && run(&["show", "--format", "svg"]).contains('“'));
}

/// The symbols in a folder's code, outside its comments and tests.
fn symbols_under(folder: &Path) -> String {
    let symbols = |path: &Path| match std::fs::read_to_string(path) {
        Err(_) => symbols_under(path),
        Ok(source) => {
            let lines = source.lines().take_while(|line| *line != "#[cfg(test)]");
            let code = lines.filter(|line| !line.trim_start().starts_with("//")).flat_map(str::chars);
            code.filter(|symbol| !symbol.is_ascii() && !symbol.is_alphabetic()).collect()
        }
    };
    std::fs::read_dir(folder).unwrap().map(|entry| symbols(&entry.unwrap().path())).collect()
}

#[test]
fn every_symbol_on_a_screen_has_a_stand_in() {
    let folders = ["src/tui", "src/explain", "src/explore", "src/figures", "src/cli"];
    let symbols = folders.map(|folder| symbols_under(&project_file(folder))).concat();
    let missing: String = symbols.chars().filter(|&symbol| stand_in(symbol).is_none()).collect();
    assert!(symbols.contains('▸') && missing.is_empty(), "{missing}");
}
