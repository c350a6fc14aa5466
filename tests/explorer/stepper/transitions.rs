//! Transition parsers and baselines in the stepper: their views, forced decisions, lost arcs and My turn.

use std::sync::{Arc, LazyLock};

use arcscope::draw::Theme;
use arcscope::explain::{DependencyRun, Run};
use arcscope::explore::{Decisions, Exploration, Files, ForcedDecision, SAMPLES, SystemComparison, SystemId};
use arcscope::formats::{ReadOptions, Treebank};
use arcscope::model::Model;
use arcscope::parsers::training::{TrainOptions, train};
use arcscope::parsers::{DECODERS, Decoder, Family, ScorerKind, Step, Transition};
use arcscope::syntax::TreeKind;

use crate::driver::Driver;

/// Trained so briefly that it makes mistakes.
static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
    let files = SAMPLES[0].files();
    let sentences: Vec<_> = files.document.corpus().sentences().skip(1).step_by(5).collect();
    let options = TrainOptions { epochs: Some(2), ..TrainOptions::new(decoders().collect()) };
    Arc::new(train(&sentences, &[], &options, &|_, _| Ok(())).unwrap())
});

const TELESCOPE: &str =
    "I/PRON/2/nsubj saw/VERB/0/root the/DET/4/det man/NOUN/2/obj with/ADP/7/case a/DET/7/det telescope/NOUN/2/obl";
/// No model would make an article depend on the verb.
const ODD: &str =
    "I/PRON/2/nsubj saw/VERB/0/root the/DET/4/det man/NOUN/2/obj with/ADP/2/case a/DET/2/det telescope/NOUN/2/obl";
const HEARING: &str = "A/DET/2/det hearing/NOUN/3/nsubj starts/VERB/0/root on/ADP/6/case the/DET/6/det issue/NOUN/2/nmod today/NOUN/3/obl";

fn decoders() -> impl Iterator<Item = &'static Decoder> {
    let dependency_decoders = DECODERS.iter().copied().filter(|decoder| decoder.tree_kind() == TreeKind::Dependency);
    dependency_decoders.filter(|decoder| matches!(decoder.family, Family::Transition | Family::Baseline))
}

/// The main screen on one sentence, whose words are written as FORM/UPOS/HEAD/DEPREL.
fn trees(decoder: &'static str, words: &str) -> Driver {
    let row = |(word, id): (&str, usize)| {
        let [form, tag, head, label] = word.split('/').collect::<Vec<_>>()[..] else { panic!() };
        format!("{id}\t{form}\t_\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n")
    };
    let text = words.split(' ').zip(1..).map(row).collect::<String>() + "\n";
    let comparison =
        SystemComparison::new(Files::new(Treebank::from_text("class", &text)), Arc::clone(&MODEL)).unwrap();
    let mut exploration = Exploration::new(comparison, ReadOptions::default());
    exploration.compare(SystemId::Gold, Some(SystemId::Decoder(decoder, ScorerKind::Linear)));
    Driver::of(exploration, Theme::coloured())
}

/// The run on screen, and the position in it.
fn run(driver: &Driver) -> (&DependencyRun, usize) {
    let stepping = driver.exploration().stepping().unwrap();
    let Some(Run::Dependency(run)) = stepping.current_run() else { panic!("there is no dependency run") };
    (run, stepping.position)
}

/// Goes from the start of the run to the first step of a wanted kind.
fn go_to(driver: &mut Driver, is_wanted: impl Fn(&Step) -> bool) -> &mut Driver {
    for _ in 0..run(driver).0.steps.iter().position(is_wanted).unwrap() {
        driver.press("→");
    }
    driver
}

/// The stack that some arc-standard transitions lead to.
fn stack_after(transitions: &[Transition]) -> Vec<usize> {
    let mut stack = vec![0];
    let mut buffer = 1..;
    for &transition in transitions {
        if transition == Transition::Shift {
            stack.extend(buffer.next());
        } else if transition == Transition::LeftArc {
            stack.remove(stack.len() - 2);
        } else {
            stack.pop();
        }
    }
    stack
}

#[test]
fn each_kind_of_decoder_has_its_view() {
    let views = [
        ("arc-eager", ODD, "s m"),
        ("nivre-standard", ODD, "s m →"),
        ("covington", HEARING, "s o PageDown"),
        ("yamada-matsumoto", TELESCOPE, "s o → → → →"),
        ("easy-first", TELESCOPE, "s → →"),
        ("dz", TELESCOPE, "s → →"),
        ("rules", TELESCOPE, "s → →"),
        ("beam", ODD, "s m"),
        ("beam-merge", TELESCOPE, "s PageDown"),
    ];
    for (decoder, words, keys) in views {
        insta::assert_snapshot!(decoder, trees(decoder, words).press(keys).styled());
    }
}

#[test]
fn a_swap_reorders_the_drawing() {
    let mut driver = trees("swap-lazy", HEARING);
    go_to(driver.press("s o"), |step| step.transition().is_some_and(|step| step.taken == Transition::Swap));
    insta::assert_snapshot!(driver.shows("back to the buffer").press("→").styled());
}

#[test]
fn a_forced_decision_is_made_and_shown_and_can_be_taken_back() {
    for decoder in decoders().filter(|decoder| decoder.abilities.forced_transitions || decoder.abilities.forced_arcs) {
        let mut driver = trees(decoder.name, TELESCOPE);
        let before = driver.press("s → → →").app.frame();
        let Some(forced) = ForcedDecision::all_at(&run(&driver).0.steps, 3).pop() else { continue };
        let number = if decoder.abilities.oracle { 3 } else { 4 };
        driver.press("x PageDown PageDown Enter").shows("altered").shows(&format!("at step {number}"));
        let step = &run(&driver).0.steps[3];
        match forced.decisions {
            Decisions::Transitions(transitions) => {
                let made = step.transition().map(|step| step.taken).or(step.beam().map(|beam| beam[0].transition));
                assert_eq!(made, transitions.last().copied());
            }
            Decisions::Arcs(arcs) => assert_eq!(step.arc(), arcs.last().copied()),
            Decisions::PhraseTransitions(_) => panic!("{} builds no phrases", decoder.name),
        }
        assert_eq!(driver.press("End X").app.frame(), before, "{}", decoder.name);
    }
    let mut driver = trees("arc-standard", TELESCOPE);
    insta::assert_snapshot!(driver.press("s → → x Enter End").shows(" is now ").styled());
}

#[test]
fn every_hypothesis_of_a_merged_beam_has_transitions_that_lead_to_its_stack() {
    let mut driver = trees("beam-merge", &format!("{TELESCOPE} in/ADP/10/case the/DET/10/det park/NOUN/2/obl"));
    let run = run(driver.press("s")).0;
    for (position, beam) in run.steps.iter().map_while(Step::beam).enumerate() {
        for forced in ForcedDecision::all_at(&run.steps, position) {
            let Decisions::Transitions(transitions) = forced.decisions else { panic!("a beam takes transitions") };
            assert_eq!(stack_after(&transitions), beam[forced.candidate].stack);
        }
    }
}

#[test]
fn a_wrong_arc_leads_to_the_step_that_lost_it() {
    for decoder in ["arc-standard", "arc-eager", "covington", "easy-first", "beam", "beam-merge", "rules"] {
        let mut driver = trees(decoder, ODD);
        driver.press("j j j j j S").shows("this step lost the gold arc saw → a").shows("✗ saw → a (now)");
        assert!(run(&driver).1 == 0 || !driver.press("←").text().contains("✗ saw → a"), "{decoder}");
    }
    trees("rules", &TELESCOPE.replace("4/det", "4/odd")).press("j j S").shows("it was the labeller");
    trees("beam", HEARING).press("s").shows("gold's crossing arcs are lifted");
    trees("rules", HEARING).press("j j j j j S").shows("hearing → issue crosses another arc");
}

#[test]
fn a_beam_loses_no_gold_arc_while_the_gold_tree_is_on_it() {
    for decoder in ["beam", "beam-merge"] {
        let mut exploration = Exploration::new(
            SystemComparison::new(SAMPLES[0].files(), Arc::clone(&MODEL)).unwrap(),
            ReadOptions::default(),
        );
        exploration.compare(SystemId::Gold, Some(SystemId::Decoder(decoder, ScorerKind::Linear)));
        let mut driver = Driver::of(exploration, Theme::coloured());
        let mut losses = 0;
        driver.press("s");
        for _ in 0..30 {
            let run = run(driver.press("j")).0;
            assert!(run.losses.iter().all(|loss| Some(loss.position) >= run.first_mistake()));
            losses += run.losses.len();
        }
        assert!(losses > 0);
    }
}

#[test]
fn my_turn_refuses_assesses_hints_and_scores() {
    let mut driver = trees("arc-standard", TELESCOPE);
    driver.press("s p l").shows("Left-arc is not legal: only ROOT is on the stack");
    driver.press("w").shows("no such transition").press("s s l s s l s").shows("✗ That loses 1 gold arc");
    insta::assert_snapshot!(driver.styled());
    assert!(["model", "oracle", "┈", "obl"].iter().all(|secret| !driver.text().contains(&format!(" {secret} "))));
    driver.press("u h").shows("would choose Right-arc").press("r s s s l l r r");
    driver
        .resize(100, 24)
        .shows("Score: 14 of 14 transitions right, 7 of 7 heads right")
        .shows("1 hint")
        .shows("2 illegal transitions");
    driver.press("Esc").shows("model leads");
}

#[test]
fn hints_lead_through_every_system_with_or_without_a_tree_that_it_can_build() {
    let unannotated = "I/PRON/_/_ saw/VERB/_/_ her/PRON/_/_";
    for decoder in DECODERS
        .iter()
        .filter(|decoder| decoder.manual_parse().is_some() && decoder.tree_kind() == TreeKind::Dependency)
    {
        for (words, note) in [
            (HEARING, if decoder.is_projective() { "cannot make arcs cross" } else { "" }),
            (unannotated, "no gold tree"),
        ] {
            let mut driver = trees(decoder.name, words);
            driver.press("s p").shows(note);
            while !driver.press("h").text().contains("Score") {
                let text = driver.text();
                let mut keys = Transition::ALL.into_iter().zip(["s", "l", "r", "d", "w", "n"]);
                driver.press(keys.find(|(own, _)| text.contains(&format!("choose {}", own.name()))).unwrap().1);
            }
            driver.shows(&format!("{0} of {0} heads right", words.split(' ').count()));
        }
    }
    trees("easy-first", TELESCOPE).press("s p").shows("you can practise only transitions");
}

#[test]
fn a_wrong_arc_is_never_called_right() {
    let mut driver = trees("arc-standard", TELESCOPE);
    driver.press("s p s s l s s l s s s l l r").shows("No further loss: ").shows(" was lost at step 6");
    assert!(!driver.text().contains("Right."));
    driver.shows("10 of 11 right");

    let mut driver = trees("arc-standard", ODD);
    let gives_article_a_head = |step: &Step| step.arc().is_some_and(|arc| arc.dependent == 6);
    go_to(driver.press("s"), gives_article_a_head).resize(120, 30).shows("No further loss: saw → a was lost at step ");
    assert!(!driver.text().contains('✓'), "{}", driver.text());

    let mut driver = trees("arc-standard", HEARING);
    go_to(driver.press("s o"), |step| step.arc().is_some_and(|arc| arc.dependent == 6)).resize(120, 30);
    assert!(!driver.shows("this system cannot build hearing → issue").text().contains('✓'));
}

#[test]
fn a_model_without_root_makes_no_mistake_by_shifting_its_root_word() {
    let mut driver = trees("arc-eager", TELESCOPE);
    driver.press("s o → →").shows("Right-arc makes ROOT the head of “saw”").shows("model ▸ Shift (it has no ROOT)");
    assert!(!driver.shows("▸ Right-arc not scored").text().contains('✗'));
    assert_ne!(run(&driver).0.first_mistake(), Some(2));
}

#[test]
fn my_turn_takes_every_route_to_the_gold_tree() {
    // The static oracle attaches the subject before it shifts the object.
    for decoder in ["arc-standard", "swap-lazy"] {
        let mut driver = trees(decoder, TELESCOPE);
        driver.press("s p s s s s l r").resize(100, 30);
        assert!(!driver.text().contains('✗'), "{decoder}");
        driver.press("s s s l l r l r").shows("Score: 14 of 14 transitions right, 7 of 7 heads right");
    }
    let mut driver = trees("arc-eager", TELESCOPE);
    driver.resize(100, 30).press("s p s l r s l r d s s l l r").shows("Score: 12 of 12 transitions right");
    driver.press("d d").shows("Score: 14 of 14 transitions right, 7 of 7 heads right");
}

#[test]
fn my_turn_accepts_the_transitions_by_which_the_model_built_the_target() {
    let typed = || Files::typed("Dogs bark loudly", None, &MODEL).unwrap();
    let mut with_left_over_root = Vec::new();
    for decoder in decoders().filter(|decoder| decoder.manual_parse().is_some()) {
        let mut comparison = SystemComparison::new(typed(), Arc::clone(&MODEL)).unwrap();
        comparison.right = Some(SystemId::Decoder(decoder.name, ScorerKind::Linear));
        let mut driver = Driver::of(Exploration::new(comparison, ReadOptions::default()), Theme::coloured());
        let steps = run(driver.resize(100, 30).press("s")).0.steps.clone();
        let repairs = steps.iter().filter(|step| matches!(step, Step::Repair { .. })).count();
        if repairs > 1 {
            // The model's transitions do not build its whole tree.
            continue;
        }
        if repairs == 1 {
            with_left_over_root.push(decoder.name);
        }
        let names: Vec<&str> = steps.iter().filter_map(Step::transition).map(|step| step.taken.name()).collect();
        driver.press("p").answer("Enter", &names.join(" "));
        driver.shows(&format!("Score: {0} of {0} transitions right, 3 of 3 heads right", names.len()));
    }
    assert!(with_left_over_root.contains(&"arc-eager") && with_left_over_root.contains(&"covington"));
}

#[test]
fn my_turn_explains_a_shift_of_the_root_word_and_still_counts_other_losses() {
    let mut driver = trees("arc-eager", TELESCOPE);
    driver.resize(100, 30).press("s p s l s").shows("No loss: this model attaches the root at the end");
    driver.press("s l r d s s l l r").shows("Score: 12 of 12 transitions right, 7 of 7 heads right");
    driver.press("Home s l s l").shows("✗ That loses").shows("ROOT → saw");
    driver.press("Home s s s s s s s").shows("1 of 7 heads right");
}

#[test]
fn my_turn_marks_cut_text_without_naming_a_key_that_does_something_else_there() {
    let mut driver = trees("arc-standard", HEARING);
    assert!(!driver.resize(40, 16).press("s p s").shows("…").text().contains("for more"), "{}", driver.text());
}

#[test]
fn my_turn_takes_typed_transitions_with_labels() {
    let mut driver = trees("arc-standard", TELESCOPE);
    driver.resize(100, 30).press("s p Enter").type_in("SH SH LA(obj)").press("Enter");
    driver.shows("The label should be nsubj.").shows("obj");
    driver.press("u Enter").type_in("LA-NSUBJ").press("Enter").shows("✓ Right.");
    driver.press("Enter").type_in("SH LX").press("Enter").shows("“LX” is not a transition");
}

#[test]
fn the_palette_chooses_the_kind_of_oracle() {
    let accepted_after_subject = |driver: &Driver| run(driver).0.steps[2].transition().unwrap().oracle.clone();
    let mut driver = trees("arc-standard", TELESCOPE);
    assert_eq!(accepted_after_subject(driver.press("s o")), [Transition::LeftArc]);
    driver.press(":").type_in("dynamic oracle").press("Enter").shows("the dynamic oracle leads");
    assert_eq!(accepted_after_subject(&driver), [Transition::LeftArc, Transition::Shift]);
    trees("covington", TELESCOPE).press("s :").type_in("dynamic oracle").press("Enter").shows("only a static oracle");
}
