//! Outside parsers in the explorer.

use std::fs;

use arcscope::draw::Theme;
use arcscope::explore::{Exploration, Files, OutsideSystems};
use arcscope::formats::ReadOptions;
use arcscope::parsers::TagSource;
use arcscope::tui::Config;

use crate::driver::{Driver, comparison};
use crate::failures::failing_scripts;
use crate::{CHAIN, FLAT_TREES, GOLD, SPLIT_AT_SPACES, TestFolder, chain_with, wait_until};

/// The exploration of the gold file. Each parser is a name, a script and its options in TOML. The first `named` of them
/// count as named on the command line.
fn exploration(folder: &TestFolder, parsers: &[(&str, &str, &str)], named: usize) -> Exploration {
    let mut config = "version = 1\n".to_owned();
    for (name, script, options) in parsers {
        config += &format!("[parsers.{name}]\ncommand = \"{}\"\n{options}\n", folder.command(name, script));
    }
    let definitions = Config::parse(&config).unwrap().parsers;
    let outside = OutsideSystems::new(definitions[..named].to_vec(), definitions, TagSource::Predicted);
    let files = Files::open(&folder.path("gold.conllu"), &[], ReadOptions::default()).unwrap();
    Exploration::new(comparison(files).with_outside(&outside), ReadOptions::default())
}

fn explore(folder: &TestFolder, parsers: &[(&str, &str, &str)], named: usize) -> Driver {
    Driver::of(exploration(folder, parsers, named), Theme::coloured())
}

#[test]
fn a_persistent_parser_is_started_once_for_the_corpus_typed_text_and_an_edit() {
    let folder = TestFolder::new();
    let mut driver = explore(&folder, &[("chain", CHAIN, "persistent = true")], 1);
    driver.shows("UAS 60.0").shows("chain · predicted tags").press("n").shows("wrong head");
    driver.answer("i", "Bats sleep upside down").shows("your text").shows("chain").shows("advmod").press("Esc");
    driver.press("I O").shows("UAS 100.0").press("- w 1").shows("wls");
    assert_eq!(folder.started().len(), 1);
    drop(driver);
    folder.assert_none_is_left();
}

#[test]
fn two_parsers_stand_side_by_side_are_compared_and_vote() {
    let folder = TestFolder::new();
    let mut driver = explore(&folder, &[("chain", CHAIN, ""), ("spaces", SPLIT_AT_SPACES, "text = true")], 2);
    driver.choose("D", "spaces").shows("hunt.").shows("spaces").shows("chain");
    driver.press("=").shows("chain").shows("spaces").press("Esc").choose("D", "gold").choose("d", "vote with files");
    driver.shows("UAS").shows("vote with files");
    assert!(driver.exploration().analysis().errors.is_empty());
}

#[test]
fn a_parser_of_the_config_file_runs_only_once_it_is_chosen_and_gets_tags_only_on_request() {
    let folder = TestFolder::new();
    let spy = chain_with("echo \"$rest\" >> seen");
    let mut driver = explore(&folder, &[("spy", &spy, "")], 0);
    driver.press("a Esc");
    assert!(folder.started().is_empty());

    driver.choose("d", "spy").shows("UAS 60.0");
    let has_seen_tags = || fs::read_to_string(folder.path("seen")).unwrap().contains("NOUN");
    assert!(!has_seen_tags());
    driver.choose("t", "given").shows("spy · given tags");
    assert!(has_seen_tags());
}

#[test]
fn one_bad_sentence_costs_only_itself_and_a_mended_parser_can_be_run_again() {
    let folder = TestFolder::new();
    fs::write(folder.path("gold.conllu"), ["one", "two", "three"].map(|word| GOLD.replace("Owls", word)).concat())
        .unwrap();
    let mut driver = explore(&folder, &[("mine", &chain_with("[ \"$form\" != two ] || exit 1"), "")], 1);
    driver.shows("5 of 6 scored").shows("mine failed");
    folder.command("mine", CHAIN);
    driver.answer(":", "rerun").shows("6 sentences");
    assert!(!driver.text().contains("failed"));
}

#[test]
fn a_changed_parser_is_out_of_date_and_a_failed_rerun_leaves_no_score() {
    // The trees, the dashboard, the list of sentences and the editing screen.
    for screen in ["l", "a", "Tab", "I"] {
        let folder = TestFolder::new();
        let mut driver = explore(&folder, &[("mine", CHAIN, "")], 1);
        assert!(!driver.press(screen).shows("UAS 60.0").text().contains("out of date"));

        folder.command("mine", "exit 1");
        driver.wait_for("mine has changed on disk").shows(": rerun").shows("out of date");
        let text = driver.answer(":", "rerun").shows("▲ mine failed").shows(": rerun").text();
        assert!(!text.contains("60.0") && !text.contains("has changed"), "{text}");

        folder.command("mine", CHAIN);
        let text = driver.answer(":", "rerun").shows("UAS 60.0").text();
        assert!(!text.contains("mine failed") && !text.contains("out of date"), "{text}");
    }
}

#[test]
fn a_parser_without_a_tagger_is_offered_the_corpus_tags() {
    let folder = TestFolder::new();
    let mut driver = explore(&folder, &[("mine", &CHAIN.replace("tX", "t_"), "")], 1);
    driver.shows("mine got no tags and gave none  t send the given tags");
    assert!(!driver.choose("t", "given").text().contains("no tags"));
    assert!(!explore(&folder, &[("tagger", CHAIN, "")], 1).text().contains("no tags"));

    let mut driver = explore(&folder, &[("raw", SPLIT_AT_SPACES, "text = true")], 1);
    assert!(!driver.text().contains("no tags"));
    driver.choose("t", "given").shows("raw reads raw text, so it gets no tags");
}

#[test]
fn a_log_line_on_standard_output_is_named() {
    let folder = TestFolder::new();
    let script = CHAIN.replace("'') echo ;;", "'') printf '\\ndone\\n' ;;");
    let driver = explore(&folder, &[("mine", &script, "persistent = true")], 1);
    assert!(driver.text().contains("printed “done”"), "{}", driver.text());
}

#[test]
fn phrase_trees_are_recognised_by_the_first_answer() {
    let folder = TestFolder::new();
    explore(&folder, &[("flat", FLAT_TREES, "persistent = true")], 1).wait_for("XX");
}

#[test]
fn a_failure_is_shown_and_not_scored() {
    std::thread::scope(|scope| {
        for (script, expected) in failing_scripts() {
            scope.spawn(move || {
                let folder = TestFolder::new();
                let mut driver = explore(&folder, &[("mine", &script, "persistent = true\ntimeout = 2")], 1);
                driver.press("l");
                let error = driver.exploration().analysis().errors.join("");
                assert!(error.starts_with("mine ") && error.contains(expected), "{script}: {error}");
                assert!(!driver.text().contains('\x1b'));
                let header = driver.text().lines().next().unwrap().to_owned();
                assert!(header.contains("1 of 2 scored") || !header.contains("UAS"), "{script}: {header}");
                drop(driver);
                folder.assert_none_is_left();
            });
        }
    });
}

#[test]
fn keys_are_answered_while_a_parser_hangs() {
    let folder = TestFolder::new();
    let config = Config::parse("").unwrap();
    let exploration = exploration(&folder, &[("mine", "exec sleep 600", "")], 1);
    let mut app = arcscope::tui::App::new(exploration, config.theme, config.keymap).in_folder(folder.path("data"));
    wait_until(|| !folder.started().is_empty());
    app.handle(&crate::driver::key("l"));
    assert_eq!(app.exploration().analysis().index, 1);
    drop(app);
    folder.assert_none_is_left();
}
