//! What a query says, once it has been read.

use std::cmp::Ordering;
use std::ops::Range;

use regex::Regex;

use super::field::Field;
use crate::eval::Layer;

/// The most nodes that a query may name.
pub const MAX_NODES: usize = 16;

/// An index into the query's names.
pub type Node = usize;
/// An index into the query's tests.
pub type TestId = usize;

/// One condition of a block.
#[derive(Clone, Debug)]
pub enum Clause {
    /// The sentence passes a test.
    Sentence(TestId),
    /// The node passes every test of one of the lists.
    Word(Node, Vec<Vec<TestId>>),
    Edge(Edge),
    /// Some dependent of the node passes every test.
    HasDependent(Layer, Node, Vec<TestId>),
    /// A path leads down from the first node to the second.
    Dominates(Layer, Node, Node),
    /// The position of `to` less that of `from`, or the size of that, compares so with `words`.
    Distance {
        from: Node,
        to: Node,
        signed: bool,
        operator: Operator,
        words: i64,
    },
    /// The second node is next in a phrase: after the first if that passes the test, or else after its token.
    Next(Node, Node, TestId),
    /// Both fields have values, which compare so.
    Compare((Node, Field), Operator, (Node, Field)),
    /// Two stretches, each between two nodes, lie so.
    Placed([Node; 2], Placement, [Node; 2]),
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub layer: Layer,
    pub head: Node,
    pub dependent: Node,
}

#[derive(Clone, Copy, Debug)]
pub enum Placement {
    Crosses,
    /// The first lies inside the second, and may share an end with it.
    Covered,
    StrictlyInside,
    /// They share at most an end.
    Apart,
}

/// A `with` or a `without` block.
#[derive(Clone, Debug)]
pub struct Filter {
    pub must_match: bool,
    pub clauses: Vec<Clause>,
}

/// A condition on one field.
#[derive(Clone, Debug)]
pub struct Test {
    pub field: Field,
    pub check: Check,
    pub span: Range<usize>,
}

/// Only [`Check::Absent`] passes where the field has no value.
#[derive(Clone, Debug)]
pub enum Check {
    Present,
    Absent,
    OneOf(Vec<Choice>),
    NoneOf(Vec<Choice>),
    Number(Operator, i64),
}

#[derive(Clone, Debug)]
pub enum Choice {
    Text(String),
    Regex(Regex),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Clause {
    /// The nodes that must be bound before it can be judged.
    pub fn nodes(&self) -> Vec<Node> {
        match *self {
            Self::Sentence(_) => vec![],
            Self::Word(node, _) | Self::HasDependent(_, node, _) => vec![node],
            Self::Edge(Edge { head: first, dependent: second, .. })
            | Self::Dominates(_, first, second)
            | Self::Distance { from: first, to: second, .. }
            | Self::Next(first, second, _)
            | Self::Compare((first, _), _, (second, _)) => vec![first, second],
            Self::Placed(first, _, second) => [first, second].concat(),
        }
    }
}

impl Placement {
    pub fn holds(self, first: [usize; 2], second: [usize; 2]) -> bool {
        let [(a, b), (c, d)] = [first, second].map(|[one, other]| (one.min(other), one.max(other)));
        match self {
            Self::Crosses => crate::syntax::projectivity::cross((a, b), (c, d)),
            Self::Covered => c <= a && b <= d && (a, b) != (c, d),
            Self::StrictlyInside => c < a && b < d,
            Self::Apart => b <= c || d <= a,
        }
    }
}

impl Check {
    pub fn passes(&self, value: Option<&str>) -> bool {
        let Some(value) = value else { return matches!(self, Self::Absent) };
        let fits = |choice: &Choice| match choice {
            Choice::Text(text) => text == value,
            Choice::Regex(regex) => regex.is_match(value),
        };
        match self {
            Self::Present => true,
            Self::Absent => false,
            Self::OneOf(choices) => choices.iter().any(fits),
            Self::NoneOf(choices) => !choices.iter().any(fits),
            Self::Number(operator, number) => value.parse().is_ok_and(|value: i64| operator.holds(value.cmp(number))),
        }
    }
}

impl Operator {
    /// Each comes before any other that it starts with.
    pub const SPELLINGS: [(&str, Self); 7] = [
        ("<>", Self::Unequal),
        ("!=", Self::Unequal),
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("=", Self::Equal),
        ("<", Self::Less),
        (">", Self::Greater),
    ];

    pub fn holds(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::Unequal => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::AtLeast => ordering.is_ge(),
        }
    }

    /// Equality is of text, and order of whole numbers.
    pub fn relates(self, left: &str, right: &str) -> bool {
        match (self, left.parse::<i64>(), right.parse::<i64>()) {
            (Self::Equal | Self::Unequal, ..) => self.holds(left.cmp(right)),
            (_, Ok(left), Ok(right)) => self.holds(left.cmp(&right)),
            _ => false,
        }
    }
}
