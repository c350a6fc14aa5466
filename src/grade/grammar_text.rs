//! Reads a student's grammar, which may have a heading, and the quotes and arrows of a word processor.

use super::text::{as_text, describe_fault};
use crate::parsers::phrase::grammar::Grammar;

/// Other ways to write quotes and arrows, each with the usual one.
const USUAL_SIGNS: [(&str, &str); 9] = [
    ("‘", "'"),
    ("’", "'"),
    ("“", "\""),
    ("”", "\""),
    ("-->", "->"),
    ("–>", "->"),
    ("=>", "->"),
    ("⟶", "->"),
    ("⇒", "->"),
];

/// Reads a grammar as it is written, or else with the usual signs. An error is about the text as it is written.
pub(super) fn read_grammar(name: &str, bytes: &[u8]) -> Result<Grammar, String> {
    Grammar::read(name, without_heading(bytes).as_slice()).or_else(|error| {
        let fault = describe_fault(error.line, &error.cause);
        let Ok(text) = str::from_utf8(bytes) else { return Err(fault) };
        let text = USUAL_SIGNS.iter().fold(text.to_owned(), |text, (sign, usual)| text.replace(sign, usual));
        Grammar::read(name, without_heading(text.as_bytes()).as_slice()).map_err(|_| fault)
    })
}

/// A grammar in which any lines of plain words before the first rule, such as the student's name, are blank.
fn without_heading(grammar: &[u8]) -> Vec<u8> {
    let is_heading = |line: &&[u8]| {
        let line = as_text(line);
        let line = line.trim_start();
        let has_notation = line.contains(['>', '→', '⟶', '⇒', '=', '|', '\'', '"']);
        line.is_empty() || line.starts_with('#') || (line.starts_with(char::is_alphabetic) && !has_notation)
    };
    let heading = grammar.split_inclusive(|&byte| byte == b'\n').take_while(is_heading);
    let length: usize = heading.clone().map(<[u8]>::len).sum();
    // Without any rule, the reader's own message is the most helpful.
    if length == grammar.len() {
        return grammar.to_vec();
    }
    heading.map(|_| b'\n').chain(grammar[length..].iter().copied()).collect()
}
