//! Each kind of edit, on sentences small enough to read.

use super::random::random_edit;
use super::{Edit, EditError, EditWarning, EditableSentence, join_sentences, split_sentence};
use crate::syntax::{Column, Corpus};

/// A sentence from lines that have only ID, FORM, HEAD, DEPREL, DEPS and MISC, with spaces between them.
fn sentence(short: &str) -> EditableSentence {
    let line = |line: &str| match line.split_whitespace().collect::<Vec<&str>>()[..] {
        [id, form, head, label, deps, misc] if id != "#" => {
            [id, form, "_", "_", "_", "_", head, label, deps, misc].join("\t")
        }
        _ => line.trim().to_owned(),
    };
    EditableSentence::from_lines(short.lines().map(line)).unwrap()
}

fn gapping() -> EditableSentence {
    sentence(
        "# sent_id = a
         # text = Ann sat in Rome, Bo too
         1 Ann 2 nsubj 2:nsubj Entity=(1-person)
         2 sat 0 root 0:root _
         3 in 4 case 4:case Entity=(2-place
         4 Rome 2 obl 2:obl:in CxnElt=2:Stay.Place|Entity=2)|SpaceAfter=No
         5 , 6 punct 6.1:punct _
         6 Bo 2 conj 6.1:nsubj _
         6.1 sat _ _ 2:conj CopyOf=2
         7 too 6 orphan 6.1:advmod _",
    )
}

fn edited(mut sentence: EditableSentence, edit: Edit) -> (EditableSentence, Vec<EditWarning>) {
    let warnings = sentence.apply(&edit).unwrap();
    (sentence, warnings)
}

fn set(word: usize, field: Column, value: &str) -> Edit {
    Edit::SetField { word, field, value: value.to_owned() }
}

fn attach(word: usize, head: usize, label: &str) -> Edit {
    Edit::Attach { word, head, label: label.to_owned() }
}

fn metadata(key: &str, value: Option<&str>) -> Edit {
    Edit::SetMetadata { key: key.to_owned(), value: value.map(str::to_owned) }
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

#[test]
fn deps_follows_a_copy_of_the_basic_arc_and_is_flagged_otherwise() {
    let (moved, warnings) = edited(gapping(), attach(4, 1, "nmod"));
    assert_eq!((moved.field(Column::Deps, 4), warnings), ("1:nmod:in", vec![]));
    assert_eq!(edited(gapping(), set(4, Column::Deprel, "obj")).0.field(Column::Deps, 4), "2:obj");
    let (moved, warnings) = edited(gapping(), attach(7, 2, "advmod"));
    assert_eq!(moved.field(Column::Deps, 7), "6.1:advmod");
    assert!(matches!(warnings[..], [EditWarning::DepsDiffer { .. }]));
    // DEPS already has the arc that the word is about to get.
    let (ahead, _) = edited(gapping(), set(4, Column::Deps, "2:obj"));
    let (moved, warnings) = edited(ahead, set(4, Column::Deprel, "obj"));
    assert_eq!((moved.field(Column::Deps, 4), warnings), ("2:obj", vec![]));
}

#[test]
fn a_new_root_takes_the_old_one_as_its_dependent() {
    let (rooted, _) = edited(gapping(), attach(1, 0, "obj"));
    assert_eq!([1, 2].map(|word| rooted.field(Column::Deps, word)), ["0:root", "1:nsubj"]);
    assert_eq!(rooted, edited(gapping(), Edit::SwapWithHead { word: 1 }).0);
    assert_eq!(edited(rooted, Edit::MakeRoot { word: 2 }).0, gapping());
    let (rooted, _) = edited(gapping(), Edit::MakeRoot { word: 6 });
    assert_eq!(rooted.field(Column::Deps, 6), "0:root|6.1:nsubj");
}

#[test]
fn a_refused_edit_changes_nothing() {
    for (edit, message) in [
        (attach(2, 3, "dep"), "cycle: “in” (3) is below “sat” (2)"),
        (attach(2, 2, "dep"), "itself"),
        (attach(1, 9, "dep"), "no word 9"),
        (attach(1, 4, "root"), "label root"),
        (set(2, Column::Deprel, "obj"), "label root"),
        (set(1, Column::Lemma, "a\tb"), "control character"),
        (set(1, Column::Upos, "A B"), "UPOS cannot hold a space"),
        (set(1, Column::Form, " "), "empty"),
        (set(1, Column::Feats, "Sing"), "Name=Value"),
        (set(1, Column::Deps, "5.1:obj"), "not an enhanced dependency"),
        (set(4, Column::Deps, "3:obj"), "no path"),
        (metadata("sent_id", None), "exactly one sent_id"),
        (metadata("note", Some("a\n1")), "control character"),
        (metadata("text", Some("Other words")), "spell the tokens"),
        (Edit::JoinWords { word: 7 }, "no next word"),
    ] {
        let mut sentence = gapping();
        let error = sentence.apply(&edit).unwrap_err().to_string();
        assert!(error.contains(message), "{edit:?}: {error}");
        assert_eq!(sentence, gapping());
    }
}

#[test]
fn features_are_sorted_without_regard_to_case() {
    let (sorted, _) = edited(gapping(), set(1, Column::Feats, "PronType=Rel,Int|NumType=Card|Number=Sing|Number=Plur"));
    assert_eq!(sorted.field(Column::Feats, 1), "Number=Plur|NumType=Card|PronType=Int,Rel");
}

#[test]
fn the_text_and_the_spaces_follow_each_other() {
    assert_eq!(edited(gapping(), set(4, Column::Form, "Oslo")).0.comment("text"), Some("Ann sat in Oslo, Bo too"));
    assert_eq!(edited(gapping(), set(4, Column::Misc, "")).0.comment("text"), Some("Ann sat in Rome , Bo too"));
    let (spaced, _) = edited(gapping(), metadata("text", Some("Ann sat in Rome ,Bo too")));
    assert_eq!(spaced.text(), "Ann sat in Rome ,Bo too");
}

#[test]
fn splitting_a_word_renumbers_everything_and_joining_undoes_it() {
    let (split, _) = edited(gapping(), Edit::SplitWord { word: 1, forms: strings(&["An", "n"]) });
    let expected = sentence(
        "# sent_id = a
         # text = Ann sat in Rome, Bo too
         1 An 3 nsubj 3:nsubj Entity=(1-person|SpaceAfter=No
         2 n 1 dep 1:dep Entity=1)
         3 sat 0 root 0:root _
         4 in 5 case 5:case Entity=(2-place
         5 Rome 3 obl 3:obl:in CxnElt=3:Stay.Place|Entity=2)|SpaceAfter=No
         6 , 7 punct 7.1:punct _
         7 Bo 3 conj 7.1:nsubj _
         7.1 sat _ _ 3:conj CopyOf=3
         8 too 7 orphan 7.1:advmod _",
    );
    assert_eq!(split.lines(), expected.lines());
    assert_eq!(edited(split, Edit::JoinWords { word: 1 }), (gapping(), vec![]));
}

#[test]
fn a_multiword_token_keeps_the_text() {
    let plain = sentence("# text = zum!\n1 zum _ _ _ SpaceAfter=No\n2 ! _ _ _ _");
    let (split, _) = edited(plain.clone(), Edit::SplitIntoMultiwordToken { word: 1, forms: strings(&["zu", "dem"]) });
    assert_eq!(split, sentence("# text = zum!\n1-2 zum _ _ _ SpaceAfter=No\n1 zu _ _ _ _\n2 dem _ _ _ _\n3 ! _ _ _ _"));
    assert_eq!(edited(split.clone(), Edit::JoinWords { word: 1 }).0, plain);
    assert_eq!(split.clone().apply(&Edit::JoinWords { word: 2 }), Err(EditError::InMultiwordToken("zum".into())));
    let (apart, _) = edited(split.clone(), Edit::RemoveMultiwordToken { word: 2 });
    assert_eq!(apart.comment("text"), Some("zu dem!"));
    assert_eq!(edited(apart, Edit::AddMultiwordToken { first: 1, last: 2, form: "zum".into() }).0, split);
}

#[test]
fn each_part_of_a_split_sentence_is_whole() {
    let ([first, second], warnings) = split_sentence(&gapping(), 4, |id| id == "a-2").unwrap();
    let expected_first = "# sent_id = a\n# text = Ann sat in
         1 Ann 2 nsubj 2:nsubj Entity=(1-person)
         2 sat 0 root 0:root _
         3 in 2 case 2:case Entity=(2-place)";
    let expected_second = "# sent_id = a-3\n# text = Rome, Bo too
         1 Rome 3 obl 3:obl:in SpaceAfter=No
         2 , 3 punct 3.1:punct _
         3 Bo 0 root 0:root|3.1:nsubj _
         3.1 sat _ _ 3:dep CopyOf=-1
         4 too 3 orphan 3.1:advmod _";
    assert_eq!(first.lines(), sentence(expected_first).lines());
    assert_eq!(second.lines(), sentence(expected_second).lines());
    assert!(warnings.contains(&EditWarning::MentionCut) && warnings.contains(&EditWarning::DepsRemoved));
}

#[test]
fn a_paragraph_survives_a_join_and_a_document_is_not_joined() {
    let first = sentence("# sent_id = a\n# text = Go\n1 Go 0 root _ _");
    let second = sentence("# newpar\n# sent_id = a-2\n# text = now\n1 now 0 root _ _");
    let (joined, _) = join_sentences(&first, &second).unwrap();
    assert_eq!(joined, sentence("# sent_id = a\n# text = Go now\n1 Go 0 root _ _\n2 now 1 parataxis _ NewPar=Yes"));
    assert_eq!(split_sentence(&joined, 2, |_| false).unwrap().0, [first.clone(), second.clone()]);
    let (opens_document, _) = edited(second, metadata("newdoc id", Some("d")));
    assert_eq!(opens_document.comments()[0], "# newdoc id = d");
    assert_eq!(join_sentences(&first, &opens_document), Err(EditError::NewDocument));
}

#[test]
fn a_sentence_reads_back_after_any_edits_even_if_it_was_faulty() {
    let faulty =
        "1-9 far _ _ _ _\n1 a 2 dep 7:x _\n2 b 1 dep 3 Entity=(1\n2.5 e _ _ _ _\n3 c _ _ x Entity=Yes\n4 d 4 root _ _";
    let mut rng = fastrand::Rng::with_seed(16);
    for start in [gapping(), sentence(faulty), sentence("1 a _ _ _ _\n2 b _ _ _ _")] {
        for _ in 0..60 {
            let mut sentence = start.clone();
            for _ in 0..12 {
                let before = sentence.clone();
                if sentence.apply(&random_edit(&before, &mut rng)).is_err() {
                    assert_eq!(sentence, before);
                }
                if let Ok(([first, second], _)) = split_sentence(&sentence, rng.usize(..=sentence.len()), |_| false) {
                    assert_eq!(join_sentences(&first, &second).unwrap().0.len(), sentence.len());
                }
            }
            let mut corpus = Corpus::default();
            sentence.push_to(&mut corpus);
            let copy = EditableSentence::of(corpus.get(0).unwrap());
            assert_eq!(EditableSentence::from_lines(sentence.lines()).as_ref(), Ok(&copy));
            if start.unknown_lines.is_empty() {
                assert_eq!(copy, sentence);
            }
        }
    }
}
