//! The keys that move through a run, with every dependency decoder.

use std::time::Duration;

use arcscope::draw::Theme;
use arcscope::explore::{Files, SAMPLES, SystemId};
use arcscope::formats::Treebank;
use arcscope::parsers::{Candidate, DECODERS, Link, Reason, ScorerKind, State, Step, Transition, TransitionStep};
use arcscope::syntax::TreeKind;

use super::step_through;
use crate::driver::{Driver, exploration, sample_with_errors};

fn on_sample(decoder: &'static str) -> Driver {
    let mut exploration = exploration(SAMPLES[0].files());
    exploration.compare(SystemId::Gold, Some(SystemId::Decoder(decoder, ScorerKind::Linear)));
    exploration.jump_control().select_wrong_attachment("telescope");
    let mut driver = Driver::of(exploration, Theme::coloured());
    driver.press("s");
    driver
}

#[test]
fn a_transition_with_the_model_beside_the_oracle() {
    let mut exploration = exploration(sample_with_errors());
    let gold = exploration.sentence().unwrap().tree();
    let candidates = [(Transition::Shift, 1.5, 0), (Transition::LeftArc, -9.0, 2), (Transition::RightArc, 4.0, 1)];
    let reason = |feature: &str, weights: [f32; 3]| Reason { feature: feature.to_owned(), weights: weights.into() };
    let transition = TransitionStep {
        state: State { stack: vec![2, 4], buffer: vec![5, 6, 7, 8], pair: Some([2, 4]), ..State::default() },
        lost: vec![7],
        candidates: candidates
            .map(|(action, score, cost)| Candidate { transition: action, score, cost: Some(cost) })
            .into(),
        model: Transition::RightArc,
        oracle: vec![Transition::Shift],
        as_good: Vec::new(),
        taken: Transition::RightArc,
        chosen_by: arcscope::parsers::Chooser::Model,
        label: None,
        final_state: None,
        arc: Some(Link { head: 2, dependent: 4 }),
        reasons: vec![
            reason("b0.form=with", [2.0, -4.0, 1.0]),
            reason("s1.upos=VERB & s0.upos=NOUN", [-0.5, -5.0, 3.0]),
        ],
    };
    let arc = |head, dependent| Step::Arc { arc: Link { head, dependent }, score: 1.0 };
    let steps = vec![arc(2, 1), arc(4, 3), Step::Transition(Box::new(transition))];
    step_through(&mut exploration, "arc-standard", steps, gold);
    insta::assert_snapshot!(Driver::of(exploration, Theme::coloured()).press("w f m").styled());
}

#[test]
fn every_decoder_steps_to_its_parse_and_back_through_the_same_screens() {
    for decoder in DECODERS.iter().filter(|decoder| decoder.tree_kind() == TreeKind::Dependency) {
        let mut driver = on_sample(decoder.name);
        let mut screens = Vec::new();
        while !driver.text().contains("The tree is complete") {
            screens.push(driver.app.frame());
            driver.press("→");
        }
        assert!(!driver.shows("wrong head").text().contains(['┈', '┊']), "{}", driver.text());
        assert!(screens.len() > 5);
        for screen in screens.iter().rev() {
            assert_eq!(driver.press("←").app.frame(), *screen);
        }
        driver.press("Esc").shows("ambiguous PP");
    }
}

#[test]
fn the_oracle_finds_the_mistake_and_avoids_it() {
    for decoder in ["arc-standard", "arc-eager"] {
        let mut driver = on_sample(decoder);
        driver.shows("stack").shows("buffer").press("m").shows("✗ mistake").shows("cost ").press("w").shows("why ");
        assert!(!driver.press("o End").shows("oracle leads").text().contains("wrong head"));
    }
    on_sample("eisner").press("o").shows("no oracle");
}

#[test]
fn a_sentence_past_the_limit_is_refused() {
    let long: String = (1..=301).map(|word| format!("{word}\tthe\t_\tDET\tDT\t_\t{}\tdep\t_\t_\n", word - 1)).collect();
    Driver::new(Files::new(Treebank::from_text("long", &long))).press("s").shows("the stepper takes at most 300");
}

#[test]
fn autoplay_runs_to_the_end_and_stops() {
    let mut driver = on_sample("arc-eager");
    driver.press("+ + + + + Space").shows("pause");
    while driver.app.is_busy() {
        std::thread::sleep(Duration::from_millis(5));
        driver.app.advance(Duration::ZERO);
    }
    driver.shows("The tree is complete").shows("play");
}

#[test]
fn keys_typed_before_the_run_is_there_are_kept() {
    let mut driver = Driver::new(SAMPLES[0].files());
    for name in ["s", "→", "→"] {
        driver.app.handle(&crate::driver::key(name));
    }
    driver.press("→").shows("step 3/");
}
