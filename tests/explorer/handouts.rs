//! Exporting a step, and the working of a sentence's score.

use std::fs;

use crate::common::{arcscope, project_file};
use crate::driver::{Driver, cases, sample_with_errors};

#[test]
fn an_exported_step_is_what_trace_prints() {
    for (decoder, step) in [("arc-eager", "3"), ("eisner", "4")] {
        let mut driver = Driver::new(cases("three.conllu", None));
        driver.choose("d", decoder).press("s → → →");
        for (name, extension, format) in [("SVG", "svg", "svg"), ("LaTeX", "tex", "latex"), ("text", "txt", "text")] {
            driver.choose("e", &format!("the step as {name}")).press("Enter").shows("saved");
            let exported = fs::read_to_string(driver.folder.path().join(format!("sentence-1-step-{step}.{extension}")));
            let mut command = arcscope();
            command.arg("trace").arg(project_file("tests/cases/three.conllu"));
            command.args(["--scorer", "linear"]);
            command.args(["-s", "1", "-d", decoder, "--step", step, "-f", format]).assert().stdout(exported.unwrap());
        }
    }
}

#[test]
fn my_turn_exports_the_students_configuration() {
    let mut driver = Driver::new(cases("three.conllu", None));
    driver.choose("d", "arc-standard").press("s p s").choose("e", "the step as text").press("Enter").shows("saved");
    let exported = fs::read_to_string(driver.folder.path().join("sentence-1-step-0.txt")).unwrap();
    assert!(exported.starts_with("My turn") && exported.contains("buffer"), "{exported}");
}

#[test]
fn the_palette_shows_the_working_of_the_score() {
    let mut driver = Driver::new(sample_with_errors());
    driver.answer(":", "working").shows("gold head").shows("7/8").shows("UD convention");
    let mut driver = Driver::new(cases("aux-tags.gold.mrg", Some("aux-tags.system.mrg")));
    driver.answer(":", "working").shows("S[0,").shows("Precision");
}
