//! The help page and the command palette.

use crate::driver::{Driver, sample_with_errors};

/// Words that a user might try on the main screen, each with the start of the command that must come first.
const TRIES: &[(&str, &str)] = &[
    ("find", "search for text"),
    ("find a word", "search for text"),
    ("query", "search for text"),
    ("tregex", "search for text"),
    ("filter", "sort or filter"),
    ("sentences sort", "sort or filter"),
    ("open", "open a corpus"),
    ("load", "open a corpus"),
    ("open file", "open a corpus"),
    ("treebank load", "open a corpus"),
    ("load model", "open a model"),
    ("load parser output", "add a prediction file"),
    ("accuracy", "analyse"),
    ("LAS", "analyse"),
    ("evaluate", "analyse"),
    ("confusion matrix", "analyse"),
    ("analyze errors", "analyse"),
    ("las by genre", "scores by a field"),
    ("significance test", "compare two systems"),
    ("latex", "export"),
    ("picture", "export"),
    ("save as image", "export"),
    ("tree export", "export"),
    ("fix", "edit"),
    ("change the label", "edit"),
    ("annotate", "annotate and tag"),
    ("add a comment", "annotate and tag the word"),
    ("save", "save the edits"),
    ("replace", "rewrite"),
    ("check", "validate"),
    ("inconsistent", "list suspected errors"),
    ("mistakes", "next error"),
    ("error previous", "previous error"),
    ("explain", "why"),
    ("stack", "step through the parse"),
    ("n-best", "browse the best trees"),
    ("parse my own sentence", "type or paste"),
    ("change parser", "choose a decoder"),
    ("download", "choose a language"),
    ("show lemmas", "show or hide a column"),
    ("constituency", "switch between phrases"),
    ("kwic", "concordance"),
    ("zoom", "switch presentation mode"),
    ("jump", "go to a sentence"),
    ("shortcuts", "help"),
    ("exit", "quit"),
    ("exi", "quit"),
];

#[test]
fn the_palette_puts_first_the_command_that_a_user_means() {
    let mut driver = Driver::new(sample_with_errors());
    let mut misses = Vec::new();
    for (typed, command) in TRIES {
        let screen = driver.press(":").type_in(typed).text();
        if !screen.lines().any(|line| line.contains("│ ▸ ") && line.contains(&format!("  {command}"))) {
            misses.push(format!("{typed:?} should find {command:?}:\n{screen}"));
        }
        driver.press("Esc");
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
    driver.press(":").type_in("find zebras").shows("nothing matches");
}

#[test]
fn an_empty_palette_says_where_the_command_is_or_what_to_try() {
    let mut driver = Driver::new(sample_with_errors());
    driver.choose("d", "arc-standard").press("a :").type_in("practice");
    driver.shows("my turn: choose the transitions yourself").shows("Esc back to the trees, then s, then p");
    driver.press("Esc Esc :").type_in("practice").shows("my turn: choose").shows("  s, then p");
    driver.press("Esc s p :").type_in("practice").shows("You are there already: My turn.").shows("? shows its keys");
    driver.press("Esc :").type_in("zebras").shows("nothing matches").shows("Try fewer or other words");
}

#[test]
fn the_help_opens_on_the_main_keys_of_the_screen() {
    for (keys, title, first, last) in [
        ("?", "Trees", "previous or next sentence", "go back; quit"),
        ("a ?", "Tables", "select a cell", "go back; quit"),
        ("Tab ?", "Sentence list", "previous or next sentence", "quit"),
    ] {
        let mut driver = Driver::new(sample_with_errors());
        driver.resize(80, 24).press(keys).shows(&format!("{title}: the main keys")).shows(first).shows(last);
    }
    let mut driver = Driver::new(sample_with_errors());
    driver.choose("d", "arc-standard").press("s ?").shows("Stepper: the main keys").shows("go back; quit");
}

#[test]
fn the_help_goes_on_with_the_legend_and_every_key_by_topic() {
    let mut driver = Driver::new(sample_with_errors());
    driver.resize(100, 400).press("?").shows("a bookmark; a note or tag");
    let rows = ["Legend", "│ Moving", "│ Searching", "(by name)       concordance", "Elsewhere: Stepper"];
    assert!(rows.map(|text| driver.row_of(text)).is_sorted());
}
