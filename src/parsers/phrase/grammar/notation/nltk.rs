//! Reads a grammar in NLTK's notation, with or without probabilities: `NP -> Det N [0.7] | 'she' [0.3]`.

use compact_str::CompactString;
use hashbrown::{HashMap, HashSet};

use super::limits::check_child_count;
use super::lines::LineError;
use super::rules::{Child, Production, RuleSet};
use super::tokens::{Token, statements, unexpected_character};

/// The two shapes of the letter that stands for the empty string.
const EMPTY_STRING: [&str; 2] = ["ε", "ϵ"];

/// Reads and checks a grammar. The start symbol is the parent of the first rule, unless `%start` names another.
pub(crate) fn read(text: &str) -> Result<RuleSet, LineError> {
    let mut declared_start = None;
    let mut productions = Vec::new();
    for statement in statements(text)? {
        match &statement[..] {
            [(Token::StartDirective, line), (Token::Child(Child::Symbol(name)), _)] => {
                declared_start = Some((name.clone(), *line));
            }
            [(Token::Child(Child::Symbol(parent)), line), (Token::Arrow, _), right_side @ ..] => {
                productions.extend(alternatives(parent, *line, right_side)?);
            }
            [(first, line), ..] => return Err(LineError::new(*line, bad_statement(first))),
            [] => {}
        }
    }

    let Some(first) = productions.first() else {
        return Err(LineError::new(1, "there are no rules, such as S -> NP VP"));
    };
    let (start, start_line) = declared_start.unwrap_or((first.parent.clone(), first.line));
    if productions.iter().all(|production| production.parent != start) {
        return Err(LineError::new(start_line, format!("the start symbol {start} has no rule")));
    }
    check_undefined_symbols(&productions)?;
    read_unquoted_words(&mut productions);
    let productions = without_duplicates(productions)?;
    check_probabilities(&productions)?;
    Ok(RuleSet { start, productions })
}

/// The error message for a statement that begins with this token and is neither a rule nor a directive.
fn bad_statement(first: &Token) -> String {
    match first {
        Token::StartDirective => "%start takes one symbol, as in %start S".to_owned(),
        Token::Child(Child::Symbol(parent)) => format!("expected -> after {parent}; a rule has one symbol on its left"),
        _ => "a rule begins with a symbol without quotes, as in S -> NP VP".to_owned(),
    }
}

/// The productions of one rule, whose right-hand side has a `|` between the alternatives.
fn alternatives(parent: &str, line: usize, right_side: &[(Token, usize)]) -> Result<Vec<Production>, LineError> {
    let empty = |line: usize| Production { parent: parent.into(), children: Vec::new(), probability: None, line };
    let mut productions = Vec::new();
    let mut current = empty(line);
    for &(ref token, line) in right_side {
        match token {
            Token::Bar => {
                productions.push(current);
                current = empty(line);
            }
            _ if current.probability.is_some() => {
                return Err(LineError::new(line, "expected | or the line's end after [ ]"));
            }
            Token::Probability(probability) => current.probability = Some(*probability),
            Token::Child(child) => {
                check_child_count(current.children.len() + 1, line)?;
                current.children.push(child.clone());
            }
            Token::Continuation => return Err(LineError::new(line, "\\ carries a rule on only at the end of a line")),
            Token::Arrow | Token::StartDirective => {
                return Err(LineError::new(line, "each rule needs a line of its own"));
            }
        }
    }
    productions.push(current);
    Ok(productions)
}

/// Fails on a symbol such as `+`, `0.5` or `Adj*` that has no rule. It is a mistake, or belongs to another notation.
fn check_undefined_symbols(productions: &[Production]) -> Result<(), LineError> {
    let defined: HashSet<&str> = productions.iter().map(|production| production.parent.as_str()).collect();
    for production in productions {
        for name in production.nonterminals().rev() {
            if let Some(character) = name.chars().find(|&character| is_unusual_in_name(character))
                && !defined.contains(name)
            {
                return Err(LineError::new(production.line, undefined_symbol(name, character)));
            }
        }
    }
    Ok(())
}

fn is_unusual_in_name(character: char) -> bool {
    character.is_ascii() && !character.is_alphanumeric() && !"_/^<>-$".contains(character)
}

/// The error message for a symbol that has no rule and has an unusual character in its name.
fn undefined_symbol(name: &str, character: char) -> String {
    if name.trim_matches(['(', ')', ';', ':']).parse::<f64>().is_ok() {
        format!("{name} has no rule; a probability goes in square brackets, as in S -> NP VP [0.5]")
    } else if name.len() > 1 && "()*+?{}".contains(character) {
        format!("{name} has no rule; optional and repeated symbols are not read, so give each choice its own rule")
    } else {
        unexpected_character(character)
    }
}

/// Reads a grammar as textbooks print it. If no word is in quotes, each symbol without a rule is a word.
/// In any grammar, an `ε` without a rule is the empty string.
fn read_unquoted_words(productions: &mut [Production]) {
    let defined: HashSet<CompactString> = productions.iter().map(|production| production.parent.clone()).collect();
    let has_quotes = productions.iter().flat_map(|rule| &rule.children).any(|child| matches!(child, Child::Word(_)));
    for production in productions {
        let children = std::mem::take(&mut production.children).into_iter();
        let read_child = |child: Child| match child {
            Child::Symbol(name) if defined.contains(&name) => Some(Child::Symbol(name)),
            Child::Symbol(name) if EMPTY_STRING.contains(&name.as_str()) => None,
            Child::Symbol(name) if !has_quotes => Some(Child::Word(name)),
            other => Some(other),
        };
        production.children = children.filter_map(read_child).collect();
    }
}

/// Keeps the first copy of each rule. Fails if a later copy has a probability.
fn without_duplicates(productions: Vec<Production>) -> Result<Vec<Production>, LineError> {
    let mut line_of_rule = HashMap::new();
    let mut distinct = Vec::new();
    for production in productions {
        match line_of_rule.insert((production.parent.clone(), production.children.clone()), production.line) {
            None => distinct.push(production),
            Some(_) if production.probability.is_none() => {}
            Some(earlier) => {
                let cause = format!("this rule for {} has a probability on line {earlier} already", production.parent);
                return Err(LineError::new(production.line, cause));
            }
        }
    }
    Ok(distinct)
}

/// If any rule has a probability, checks that all rules have one.
fn check_probabilities(productions: &[Production]) -> Result<(), LineError> {
    let Some(weighted) = productions.iter().find(|production| production.probability.is_some()) else { return Ok(()) };
    match productions.iter().find(|production| production.probability.is_none()) {
        Some(Production { parent, line, .. }) => {
            let cause = format!("a rule for {parent} has no probability, but line {} has one", weighted.line);
            Err(LineError::new(*line, cause))
        }
        None => Ok(()),
    }
}
