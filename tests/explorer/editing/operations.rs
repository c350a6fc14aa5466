//! Each operation takes the keys that the manual gives, and everything on the screen follows it.

use arcscope::explore::Files;
use arcscope::model::Model;

use super::{CORPUS, CorpusFile, edited};
use crate::driver::Driver;

#[test]
fn a_word_gets_a_head_and_the_likeliest_label_by_hints() {
    let file = CorpusFile::usual();
    let mut driver = file.edit();
    driver.press("f c a d").shows("“small” is amod of “birds”").shows("1 unsaved");
    assert_eq!(edited(&driver), CORPUS.replace("2\txcomp", "4\tamod"));
    assert_eq!(file.text(), CORPUS, "only a save changes the file");

    driver.press("1");
    assert!(!edited(&driver).contains("small\tADJ\t_\t_\t4\tamod"), "a digit takes another label");
    driver.press("u u").shows("undone");
    assert_eq!(edited(&driver), CORPUS);
    assert!(!driver.text().contains("unsaved"));
    driver.press("U");
    assert_eq!(edited(&driver), CORPUS.replace("2\txcomp", "4\tamod"));
}

#[test]
fn a_head_can_be_chosen_with_the_arrows_and_the_choice_can_be_cancelled() {
    let file = CorpusFile::usual();
    let mut driver = file.edit();
    driver.press("j j a ↓ Esc").shows("EDIT");
    assert_eq!((driver.selection(), edited(&driver).as_str()), ((1, "small"), CORPUS));
    driver.press("a ↓ Enter j");
    assert_eq!(edited(&driver), CORPUS.replace("2\txcomp", "4\tamod"));
    assert_eq!(driver.selection(), (1, "birds"), "a key that is not a digit does what it always does");
}

#[test]
fn a_cycle_is_refused_and_an_unknown_label_only_warns() {
    let file = CorpusFile::usual();
    let mut driver = file.edit();
    driver.press("j a d").shows("cycle");
    assert_eq!(edited(&driver), CORPUS);
    driver.press("k r").answer("Tab", "subject").shows("No other word of this corpus has the label “subject”");
    driver.shows("unknown-udeprel");
    assert_eq!(edited(&driver), CORPUS.replacen("nsubj", "subject", 1));
}

#[test]
fn a_label_can_be_typed_straight_into_its_list() {
    let file = CorpusFile::usual();
    let mut driver = file.edit();
    driver.press("j k r").type_in("csubj").press("Enter");
    assert_eq!(edited(&driver).matches("\tcsubj\t").count(), 1);
    assert_eq!(edited(&driver).len(), CORPUS.len());
}

#[test]
fn an_edit_that_breaks_a_rule_of_ud_says_so() {
    let file = CorpusFile::usual();
    file.edit().press("f d r").answer("Tab", "nsubj").shows("too-many-subjects");
}

#[test]
fn a_label_and_a_tag_come_from_a_ranked_list() {
    let file = CorpusFile::new(
        "corpus.conllu",
        CORPUS.replace("bird\tNOUN\t_\tNumber=Plur\t2\tobj", "bird\tNOUN\t_\tNumber=Plur\t2\tdep"),
    );
    let mut driver = file.edit();
    driver.press("f d r").shows("1 obj").press("1");
    assert_eq!(edited(&driver), CORPUS);
    driver.press("p").shows("“birds” is NOUN, and should be").press("Tab").type_in("prop").press("Tab Enter");
    assert_eq!(edited(&driver), CORPUS.replace("bird\tNOUN", "bird\tPROPN"));
}

#[test]
fn a_word_becomes_the_root_or_swaps_with_its_head() {
    let file = CorpusFile::usual();
    let mut driver = file.edit();
    driver.press("G 0").shows("“Bats” is the root");
    assert!(edited(&driver).ends_with("Plur\t0\troot\t_\t_\n2\tfly\tfly\tVERB\t_\t_\t1\tnsubj\t_\t_\n\n"));
    driver.press("j s");
    assert_eq!(edited(&driver), CORPUS);
}

#[test]
fn values_are_typed_with_completion_and_an_edit_can_be_repeated() {
    let file = CorpusFile::usual();
    let mut driver = file.edit();
    driver.answer("b", "raptor").press("m").type_in("pos").press("Tab").type_in("|Case=Nom|Number=").press("Enter");
    driver.answer("=", "Gloss=bird").answer("#", "source = me").press("l l .");
    let expected = CORPUS
        .replace(
            "owl\tNOUN\t_\tNumber=Plur\t2\tnsubj\t_\t_",
            "raptor\tNOUN\t_\tCase=Nom|Degree=Pos\t2\tnsubj\t_\tGloss=bird",
        )
        .replace("birds\n", "birds\n# source = me\n")
        .replace("fly\n", "fly\n# source = me\n");
    assert_eq!(edited(&driver), expected);

    driver.answer("#", "sent_id = a").shows("Another sentence has the sent_id a").shows("sent_id = a").press("Esc");
    assert_eq!(edited(&driver), expected);
}

#[test]
fn words_tokens_and_sentences_are_split_and_joined_in_three_keys() {
    let file = CorpusFile::usual();
    let mut driver = file.edit();
    driver.press("l j - m").shows("3 can + not").press("3");
    assert!(edited(&driver).contains("2-3\tcannot\t_\t_\t_\t_\t_\t_\t_\t_\n2\tcan\t"), "{}", edited(&driver));
    driver.press("- m");
    assert!(!edited(&driver).contains("2-3"));
    driver.press("+ w");
    assert!(edited(&driver).contains("2\tcannot\tcan"), "{}", edited(&driver));

    driver.press("f d - s").shows("2/4 b");
    assert!(edited(&driver).contains("# sent_id = b-2\n# text = big cats\n1\tbig"));
    driver.press("+ s").shows("2/3 b").press("u u u u u");
    assert_eq!(edited(&driver), CORPUS);
}

#[test]
fn a_token_that_the_corpus_knows_is_split_with_its_annotation_and_joined_with_its_form() {
    let known = "1-2\tim\t_\t_\t_\t_\t_\t_\t_\t_\n1\tin\tin\tADP\t_\t_\t3\tcase\t_\t_\n\
        2\tdem\tder\tDET\t_\tCase=Dat\t3\tdet\t_\t_\n3\tWald\tWald\tNOUN\t_\t_\t0\troot\t_\t_\n\n";
    let unsplit = "1\tim\tim\tADP\t_\t_\t2\tcase\t_\t_\n2\tWald\tWald\tNOUN\t_\t_\t0\troot\t_\t_\n\n";
    let file = CorpusFile::new("corpus.conllu", [unsplit, known].concat());
    let mut driver = file.edit();
    driver.press("- m 1");
    assert_eq!(edited(&driver), known.repeat(2));
    driver.press("- m + m");
    assert_eq!(edited(&driver), known.repeat(2));
}

#[test]
fn what_an_edit_cannot_keep_right_is_flagged_or_dropped() {
    let text = "# checked = yes\n1\tin\tin\tADP\t_\t_\t2\tcase\t2:case\t_\n\
        2\ttrees\ttree\tNOUN\t_\t_\t3\tobl\t3:obl:in\tTranslit=x\n3\tsit\tsit\tVERB\t_\t_\t0\troot\t0:root\t_\n\n\
        1\tnow\tnow\tADV\t_\t_\t0\troot\t0:root\t_\n\n";
    let file = CorpusFile::new("corpus.conllu", text);
    let mut driver = file.edit();
    driver.answer("b", "on").shows("Check DEPS of “trees” (2)").press("j").answer("w", "s").shows("Check Translit");
    driver.press("r").answer("Tab", "obl:lmod").press("+ s");
    assert!(
        edited(&driver).contains("\t3:obl:lmod:in\t") && !edited(&driver).contains("checked"),
        "{}",
        edited(&driver)
    );
}

#[test]
fn the_other_side_is_taken_by_word_or_whole_and_scores_and_marks_follow() {
    let other = CORPUS.replace("2\txcomp", "4\tamod").replace("mouse", "mice").replace("3\tobj", "3\tobl");
    let file = CorpusFile::usual();
    let mut driver = file.edit_beside(&other);
    driver.shows("LAS 81.8").press("n o").shows("LAS 90.9");
    driver.press("n");
    assert_eq!(driver.selection(), (2, "Mice"));
    driver.press("O").shows("LAS 100.0").press("n").shows("no error in this corpus");
    assert_eq!(edited(&driver), other);

    driver.press("Home f c - w 1").shows("UAS 87.0").press("u").shows("UAS 100.0");
}

#[test]
fn the_parsers_tree_stays_on_the_screen_unless_the_parser_can_see_the_edit() {
    let has_parse = |driver: &Driver| {
        let parse = &driver.exploration().analysis().dependencies().unwrap().trees[1];
        parse.arcs.iter().any(|arc| arc.head_slot().is_some())
    };
    let file = CorpusFile::usual();
    let mut driver = file.edit();
    assert!(has_parse(driver.type_ahead("r 1")));
    assert!(!has_parse(driver.type_ahead("p 1")));
}

#[test]
fn checking_a_sentence_goes_on_to_the_next() {
    let file = CorpusFile::usual();
    let mut driver = file.edit();
    driver.shows("not checked").press("y").shows("2/3 b").press("h").shows("✓ checked");
    assert_eq!(edited(&driver), CORPUS.replace("birds\n", "birds\n# checked = yes\n"));
}

#[test]
fn matches_problems_and_notes_follow_an_edit() {
    let file = CorpusFile::usual();
    let mut driver = Driver::on_disk(&file.path, &[]);
    driver.press("j j j").answer("m", "a note").press("I").answer("/", "pattern { N [upos=ADJ] }");
    driver.shows("EDIT").shows("1 of 2").press("p").answer("Tab", "ADV").shows("1 of 1");
    driver.press("Space");
    assert_eq!(driver.selection(), (2, "big"));

    driver.press("h - w 1 f e").shows("a note");
    assert_eq!(driver.selection(), (1, "birds"));

    driver.press("r").answer("Tab", "nsubj").choose("!", "too-many-subjects").shows("EDIT").press("u");
    driver.shows("none is left");
}

#[test]
fn a_rewrite_says_that_a_label_is_not_uds() {
    let file = CorpusFile::usual();
    let mut driver = file.edit();
    driver.answer(":", "rewrite").type_in("pattern { e: H -[obj]-> D } commands { e.label = dobj }").press("Enter a");
    driver.shows("rewrote 2 matches").shows("UD has no relation “dobj”");
}

#[test]
fn edits_are_compared_with_the_saved_file() {
    let file = CorpusFile::usual();
    let mut driver = file.edit();
    driver.answer(":", "compare saved").shows("there are no unsaved edits");
    driver.press("→ r").answer("Tab", "obj").press("←").answer(":", "compare saved").shows("before edits");
    assert_eq!(driver.press("n").selection(), (2, "Mice"));
    driver.shows("before edits: nsubj");

    // After a save, the same command compares with the new contents.
    driver.press("Ctrl-S → r").answer("Tab", "obj").answer(":", "compare saved").press("Home n");
    assert_eq!(driver.selection(), (3, "Bats"));
    assert_eq!(driver.exploration().comparison().files().systems.len(), 1);
}

#[test]
fn a_rewrite_takes_yes_no_and_all_and_is_one_undo() {
    let file = CorpusFile::usual();
    let mut driver = file.edit();
    driver.answer(":", "rewrite").type_in("pattern { N [upos=NOUN] } commands { N.Seen = Yes }").press("Enter");
    driver.shows("match 1 of 5").press("y n a").shows("rewrote 4 matches in 3 sentences");
    assert_eq!(edited(&driver).matches("Seen=Yes").count(), 4);
    assert!(edited(&driver).contains("bird\tNOUN\t_\tNumber=Plur\t"));
    driver.press("u");
    assert_eq!(edited(&driver), CORPUS);
}

#[test]
fn text_is_edited_in_a_copy_that_has_the_parsers_trees() {
    let text = "Owls hunt at night. Bats fly.";
    let mut driver = Driver::new(Files::typed(text, None, &Model::bundled().unwrap()).unwrap());
    driver.press("l I").shows("edit a copy in CoNLL-U").press("Enter").shows("EDIT").shows("2/2 ");
    driver.press("y Ctrl-S").shows("saved 1 sentence");
    let saved = std::fs::read_to_string(driver.folder.path().join("sentences.conllu")).unwrap();
    assert!(saved.contains("# text = Bats fly.\n# checked = yes\n1\tBats\t"), "{saved}");
    assert_eq!((saved.matches("\t0\troot\t").count(), saved.matches("# sent_id = ").count()), (2, 2));
}

#[test]
fn a_sentence_without_a_tree_takes_the_parsers_with_its_tags() {
    let file = CorpusFile::new("corpus.conllu", "1\tBats\t_\t_\t_\t_\t_\t_\t_\t_\n2\tfly\t_\t_\t_\t_\t_\t_\t_\t_\n\n");
    let mut driver = file.edit();
    driver.press("y").shows("“Bats” has no head yet").press("O");
    let sentence = driver.exploration().sentence().unwrap();
    assert!(sentence.is_parsed() && sentence.is_tagged());
}
