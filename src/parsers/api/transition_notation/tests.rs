//! The ways in which people write transitions.

use super::read_transitions;

/// The transitions of a text in the standard form.
fn standard(text: &str) -> String {
    read_transitions(text).unwrap().iter().map(ToString::to_string).collect::<Vec<String>>().join(" ")
}

#[test]
fn every_spelling_and_separator_is_read() {
    for text in [
        "SHIFT LEFTARC RIGHTARC REDUCE",
        "s,l,r,re",
        "shift, left-arc, right_arc, red",
        "SH; LA; RA; RE.",
        "Shift → Left Arc → RIGHT ARC → Reduce → Done",
        "S->LA->RA->RE",
        "S-LA-RA-RE",
        "[\"S\", \"LA\", 'RA', 'RE']",
        "\u{feff}# my answer\r\n1. SHIFT(dogs)\r\n2) LEFTARC (dogs ← bark)\r\nStep 3: RIGHTARC\r\n\r\n4\tREDUCE\r\n5 DONE",
        "(S) (LA) (RA) (RE)",
    ] {
        assert_eq!(standard(text), "SHIFT LEFT-ARC RIGHT-ARC REDUCE", "{text}");
    }
    assert_eq!(standard("SW swap n NO-ARC no arc"), "SWAP SWAP NO-ARC NO-ARC NO-ARC");
    assert_eq!(standard(" \n"), "");
}

#[test]
fn labels_are_read_with_their_subtypes() {
    for text in [
        "LEFT-ARC(nsubj:pass) SHIFT RIGHT-ARC(root)",
        "LA-nsubj:pass,S,RA-root",
        "LA:nsubj:pass S RA:root",
        "Left-Arc_nsubj:pass Shift Right-Arc_root",
        "LA-nsubj:pass-SH-RA-root",
        "LEFT ARC (nsubj:pass), SHIFT, RIGHT ARC (root)",
        "LA_{nsubj:pass} SH RA[root]",
        "leftarc nsubj:pass\nshift\nrightarc root",
    ] {
        assert_eq!(standard(text), "LEFT-ARC(nsubj:pass) SHIFT RIGHT-ARC(root)", "{text}");
    }
}

#[test]
fn an_error_has_its_place_and_the_transitions_before_it() {
    let error = read_transitions("S S\nLA SHFT RA").unwrap_err();
    assert_eq!((error.line, error.number, error.read.len()), (2, 4, 3));
    assert!(error.to_string().starts_with("transition 4: “SHFT” is not a transition"));
    assert!(read_transitions("S Root").unwrap_err().cause.contains("Right-arc from ROOT"));
    assert_eq!(read_transitions("S done RA").unwrap_err().cause, "Right-arc comes after Done");
}

#[test]
fn an_arc_after_its_transition_is_a_remark() {
    assert_eq!(standard("LA(nsubj)  Owls <- hunt\nRA ROOT → hunt"), "LEFT-ARC(nsubj) RIGHT-ARC");
    assert_eq!(standard("LA S -> RA"), "LEFT-ARC SHIFT RIGHT-ARC");
}
