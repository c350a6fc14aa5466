//! Grew-match's requests: blocks of clauses about named nodes and edges.

use super::scanner::{Name, Scanner};
use super::{Read, Reader, field, system_named};
use crate::eval::Layer;
use crate::query::QueryError;
use crate::query::clause::{Check, Clause, Edge, Filter, Node, Operator, Placement, TestId};
use crate::query::field::{Attribute, Field, Text};
use crate::syntax::Column;

/// Whether a query starts with a block or a clause, and so is no one-line form.
pub fn starts(text: &str) -> bool {
    let mut scanner = Scanner::new(text, true);
    let end = |scanner: &mut Scanner<'_>| scanner.name().is_some() || scanner.eat("*");
    if !end(&mut scanner) || (scanner.eat(":") && !end(&mut scanner)) {
        return false;
    }
    // `Number[psor]=Sing` starts as the node clause `X[upos]` does.
    let mut ahead = scanner;
    let is_layered = ahead.eat("[") && ahead.name().is_some() && ahead.eat("]") && ahead.operator().is_some();
    let mut ahead = scanner;
    let is_order = ahead.eat("<") && ahead.rest().starts_with(char::is_alphabetic);
    is_order || (!is_layered && ["{", "[", "-[", "->", "<<", ">>"].iter().any(|sign| scanner.sees(sign)))
}

fn starts_block(mut scanner: Scanner<'_>) -> bool {
    scanner.name().is_some() && scanner.sees("{")
}

impl<'a> Reader<'a> {
    /// Clauses before the first block need no `pattern { }` around them.
    pub(super) fn request(&mut self) -> Read<()> {
        while !self.scanner.rest().is_empty() && !starts_block(self.scanner) {
            self.clause()?;
            self.scanner.eat(";");
        }
        self.query.pattern.append(&mut self.clauses);
        while !self.scanner.rest().is_empty() {
            let before = self.scanner;
            match self.scanner.name().unwrap_or_default().0 {
                "pattern" => self.block(Self::clause)?,
                "global" => self.block(Self::global)?,
                keyword @ ("with" | "without") => {
                    let edges = self.query.edges.len();
                    self.block(Self::clause)?;
                    self.query.edges.truncate(edges);
                    let clauses = std::mem::take(&mut self.clauses);
                    self.query.filters.push(Filter { must_match: keyword == "with", clauses });
                }
                _ => return Err(before.expected("pattern, with, without or global")),
            }
            self.query.pattern.append(&mut self.clauses);
        }
        Ok(())
    }

    fn block(&mut self, clause: fn(&mut Self) -> Read<()>) -> Read<()> {
        self.scanner.expect("{")?;
        while !self.scanner.eat("}") {
            if self.scanner.rest().is_empty() || starts_block(self.scanner) {
                return Err(self.scanner.expected("`}`"));
            }
            clause(self)?;
            self.scanner.eat(";");
        }
        Ok(())
    }

    /// A shape of the tree, or a test of a comment.
    fn global(&mut self) -> Read<()> {
        let (start, absent) = (self.scanner.start(), self.scanner.eat("!"));
        self.scanner.eat("meta.");
        let (name, _) = self.name("is_projective, or a comment's key such as sent_id")?;
        let check = if absent { Check::Absent } else { self.check()? };
        let test =
            self.add_test(Field { layer: Layer::Gold, attribute: Attribute::of_sentence(name) }, check, start)?;
        self.clauses.push(Clause::Sentence(test));
        Ok(())
    }

    fn clause(&mut self) -> Read<()> {
        let before = self.scanner;
        if before.sees("meta.") || before.sees("!meta.") {
            return self.global();
        } else if before.sees("*") {
            return self.edge(None);
        }
        let name = self.name("a node's name")?;
        if self.scanner.eat(":") {
            return self.edge(Some(name));
        } else if self.scanner.sees("-") {
            self.scanner = before;
            return self.edge(None);
        }
        let clause = if self.scanner.sees("[") {
            Clause::Word(self.node(&name)?, self.alternatives()?)
        } else if self.scanner.sees(".") {
            self.constraint(&name)?
        } else if matches!(name.0, "length" | "delta") && self.scanner.eat("(") {
            self.distance(name.0 == "delta")?
        } else {
            self.order(&name)?
        };
        self.clauses.push(clause);
        Ok(())
    }

    /// `[test, …]|[test, …]`
    fn alternatives(&mut self) -> Read<Vec<Vec<TestId>>> {
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.scanner.eat("|") {
            self.scanner.expect("[")?;
            alternatives.push(self.tests()?);
        }
        Ok(alternatives)
    }

    /// `test, …]`
    fn tests(&mut self) -> Read<Vec<TestId>> {
        let mut tests = Vec::new();
        while !self.scanner.eat("]") {
            if !tests.is_empty() && !self.scanner.eat(",") {
                return Err(self.scanner.expected("`,` or `]`"));
            }
            tests.push(self.test()?);
        }
        Ok(tests)
    }

    /// `A -> B`, `A -[label]-> B` or `A ->> B`, and perhaps `in pred`.
    fn edge(&mut self, name: Option<Name<'_>>) -> Read<()> {
        let start = self.scanner.start();
        let head = self.end()?;
        let is_path = self.scanner.eat("->>");
        let mut tests = if is_path || self.scanner.eat("->") { Vec::new() } else { self.label()? };
        let (dependent, layer) = (self.end()?, self.layer()?);
        for &test in &tests {
            let test = &mut self.query.tests[test];
            if !test.field.attribute.is_of_arc() {
                return Err(QueryError::new(test.span.clone(), "an edge has label, 1, 2, deep, length and delta"));
            } else if layer != Layer::Gold {
                let field = Field::new(layer, test.field.attribute.clone());
                test.field = field.map_err(|cause| QueryError::new(test.span.clone(), cause))?;
            }
        }
        let fault = |message: &str| Err(QueryError::new(start..self.scanner.at, message));
        let clause = match (head, dependent, is_path, name) {
            (Some(head), Some(dependent), false, name) => {
                let edge = Edge { layer, head, dependent };
                self.query.edges.extend(name.map(|(name, _)| (name.to_owned(), edge)));
                self.clauses.extend((!tests.is_empty()).then(|| Clause::Word(dependent, vec![tests])));
                Clause::Edge(edge)
            }
            (.., Some(_)) => return fault("only an edge between two nodes can have a name"),
            (Some(head), Some(dependent), true, _) => Clause::Dominates(layer, head, dependent),
            (Some(head), None, false, _) => Clause::HasDependent(layer, head, tests),
            (None, Some(dependent), false, _) => {
                tests.push(self.add_test(Field { layer, attribute: Attribute::Head }, Check::Present, start)?);
                Clause::Word(dependent, vec![tests])
            }
            _ => return fault("name a node in place of `*`"),
        };
        self.clauses.push(clause);
        Ok(())
    }

    /// A node, or none for `*`.
    fn end(&mut self) -> Read<Option<Node>> {
        if self.scanner.eat("*") { Ok(None) } else { self.next_node().map(Some) }
    }

    /// `-[a|b]->`, `-[^a|b]->` or `-[1=a, !2]->`
    fn label(&mut self) -> Read<Vec<TestId>> {
        if !self.scanner.eat("-[") {
            return Err(self.scanner.expected("`->`, `-[label]->` or `->>`"));
        }
        let (mut ahead, start) = (self.scanner, self.scanner.start());
        let tests = if ahead.sees("!") || (ahead.name().is_some() && ahead.operator().is_some()) {
            self.tests()?
        } else {
            let check = if self.scanner.eat("^") { Check::NoneOf } else { Check::OneOf };
            let (attribute, choices) = (Attribute::Text(Text::Column(Column::Deprel)), self.scanner.choices()?);
            let test = self.add_test(Field { layer: Layer::Gold, attribute }, check(choices), start)?;
            self.scanner.expect("]")?;
            vec![test]
        };
        self.scanner.expect("->")?;
        Ok(tests)
    }

    /// The tree that an `in pred` names, or else gold.
    fn layer(&mut self) -> Read<Layer> {
        let mut ahead = self.scanner;
        if ahead.name().is_none_or(|(name, _)| name != "in") {
            return Ok(Layer::Gold);
        }
        self.scanner = ahead;
        let (name, span) = self.scanner.name().unwrap_or_default();
        let layer = system_named(name).or((name == "gold").then_some(Layer::Gold));
        let layer = layer.ok_or_else(|| ahead.expected("gold, pred or pred2"))?;
        self.need(&[layer], &span);
        Ok(layer)
    }

    /// `A.field = value` or `A.field = B.field`
    fn constraint(&mut self, name: &Name<'_>) -> Read<Clause> {
        let (node, left) = self.field_of(name)?;
        let mut ahead = self.scanner;
        let operator = ahead.operator().ok_or_else(|| ahead.expected("`=` or `<>`"))?;
        if let Some(other) = ahead.name().filter(|(other, _)| other.starts_with(char::is_alphabetic) && ahead.sees("."))
        {
            self.scanner = ahead;
            return Ok(Clause::Compare((node, left), operator, self.field_of(&other)?));
        }
        let check = self.check()?;
        Ok(Clause::Word(node, vec![vec![self.add_test(left, check, name.1.start)?]]))
    }

    /// `.field` after the name of a node, or of an edge, whose fields are those of its dependent.
    fn field_of(&mut self, (name, span): &Name<'_>) -> Read<(Node, Field)> {
        let in_scope = |node: &Node| self.query.pattern.iter().chain(&self.clauses).any(|c| c.nodes().contains(node));
        let (node, layer) = match (self.edge_named(name), self.query.names.iter().position(|known| known == name)) {
            (Some(edge), _) => (edge.dependent, edge.layer),
            (None, Some(node)) if in_scope(&node) => (node, Layer::Gold),
            _ => return Err(QueryError::new(span.clone(), format!("no node or edge {name} comes before this"))),
        };
        self.scanner.expect(".")?;
        let (field, span) = field(&mut self.scanner, layer)?;
        self.need(&field.layers(), &span);
        Ok((node, field))
    }

    /// `A, B) = 3`
    fn distance(&mut self, signed: bool) -> Read<Clause> {
        let from = self.next_node()?;
        self.scanner.expect(",")?;
        let to = self.next_node()?;
        self.scanner.expect(")")?;
        let operator = self.scanner.operator().ok_or_else(|| self.scanner.expected("`=`, `<` or `>`"))?;
        Ok(Clause::Distance { from, to, signed, operator, words: self.scanner.number()? })
    }

    /// Where two nodes, two edges, or a node and an edge lie.
    fn order(&mut self, first: &Name<'_>) -> Read<Clause> {
        let sign = ["><", "<>", "<<", ">>", "<", ">"].into_iter().find(|sign| self.scanner.eat(sign));
        let sign = sign.ok_or_else(|| self.scanner.expected("`[`, an edge, `<`, `<<` or `.field`"))?;
        let second = self.name("a node's name")?;
        let ends = |name: &str| self.edge_named(name).map(|edge| [edge.head, edge.dependent]);
        Ok(match (ends(first.0), sign, ends(second.0)) {
            (Some(one), "><", Some(other)) => Clause::Placed(one, Placement::Crosses, other),
            (Some(one), "<<", Some(other)) => Clause::Placed(one, Placement::Covered, other),
            (Some(one), "<>", Some(other)) => Clause::Placed(one, Placement::Apart, other),
            (None, "<<", Some(edge)) => Clause::Placed([self.node(first)?; 2], Placement::StrictlyInside, edge),
            (None, "<" | "<<" | ">" | ">>", None) => {
                let (mut from, mut to) = (self.node(first)?, self.node(&second)?);
                if sign.starts_with('>') {
                    (from, to) = (to, from);
                }
                let operator = if sign.len() == 1 { Operator::Equal } else { Operator::AtLeast };
                Clause::Distance { from, to, signed: true, operator, words: 1 }
            }
            _ => {
                let message = "nodes take <, <<, > and >>; edges named earlier take ><, << and <>";
                return Err(QueryError::new(first.1.start..second.1.end, message));
            }
        })
    }

    fn edge_named(&self, name: &str) -> Option<Edge> {
        self.query.edges.iter().rfind(|(known, _)| known == name).map(|&(_, edge)| edge)
    }

    fn next_node(&mut self) -> Read<Node> {
        let name = self.name("a node's name")?;
        self.node(&name)
    }

    fn name(&mut self, wanted: &str) -> Read<Name<'a>> {
        self.scanner.name().ok_or_else(|| self.scanner.expected(wanted))
    }
}
