//! What a query can ask of a word or a sentence. A field has a value, as text, or has none.

use std::borrow::Cow;

use crate::eval::{Case, Change, Layer, Prediction, Verdict};
use crate::syntax::{BLANK, Column, ROOT};

/// An attribute as one tree has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub layer: Layer,
    pub attribute: Attribute,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attribute {
    Text(Text),
    Id,
    Head,
    /// How far the word is from its head.
    Length,
    /// The same, but negative if the word comes first.
    Delta,
    /// The multiword token that starts at the word.
    Token,
    Flag(Flag),
    /// The sentence's comment with this key.
    Meta(String),
    /// Whether the sentence's tree has a shape, or else whether it lacks it.
    Shape(Shape, bool),
}

/// An attribute that follows from the text of a column alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Text {
    Column(Column),
    /// The parts of a label such as `comp:obl@agent`.
    Relation,
    Subtype,
    Deep,
    /// An item of FEATS, or else of MISC.
    Feature(String),
}

/// An attribute that a word has or lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    NonProjective,
    AmbiguousPp,
    Verdict(Verdict),
    WrongArc,
    WrongTag,
    Disagreement,
    Change(Change),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Projective,
    Tree,
    Cyclic,
}

/// The built-in fields of a word. Any other name is a feature.
pub static WORD_FIELDS: [(&str, Attribute); 26] = [
    ("form", Attribute::Text(Text::Column(Column::Form))),
    ("lemma", Attribute::Text(Text::Column(Column::Lemma))),
    ("upos", Attribute::Text(Text::Column(Column::Upos))),
    ("xpos", Attribute::Text(Text::Column(Column::Xpos))),
    ("feats", Attribute::Text(Text::Column(Column::Feats))),
    ("deprel", Attribute::Text(Text::Column(Column::Deprel))),
    ("deps", Attribute::Text(Text::Column(Column::Deps))),
    ("misc", Attribute::Text(Text::Column(Column::Misc))),
    ("relation", Attribute::Text(Text::Relation)),
    ("subtype", Attribute::Text(Text::Subtype)),
    ("id", Attribute::Id),
    ("head", Attribute::Head),
    ("length", Attribute::Length),
    ("delta", Attribute::Delta),
    ("token", Attribute::Token),
    ("non-projective", Attribute::Flag(Flag::NonProjective)),
    ("ambiguous-pp", Attribute::Flag(Flag::AmbiguousPp)),
    ("wrong-head", Attribute::Flag(Flag::Verdict(Verdict::WrongHead))),
    ("wrong-label", Attribute::Flag(Flag::Verdict(Verdict::WrongLabel))),
    ("wrong-arc", Attribute::Flag(Flag::WrongArc)),
    ("wrong-tag", Attribute::Flag(Flag::WrongTag)),
    ("unaligned", Attribute::Flag(Flag::Verdict(Verdict::Unaligned))),
    ("systems-disagree", Attribute::Flag(Flag::Disagreement)),
    ("was-fixed", Attribute::Flag(Flag::Change(Change::Fixed))),
    ("was-broken", Attribute::Flag(Flag::Change(Change::Broken))),
    ("both-wrong", Attribute::Flag(Flag::Change(Change::BothWrong))),
];

/// The conditions on a whole tree. No word has two heads, so a forest is whatever has no cycle.
pub const SHAPES: [(&str, Shape, bool); 8] = [
    ("is_projective", Shape::Projective, true),
    ("is_not_projective", Shape::Projective, false),
    ("is_tree", Shape::Tree, true),
    ("is_not_tree", Shape::Tree, false),
    ("is_cyclic", Shape::Cyclic, true),
    ("is_not_cyclic", Shape::Cyclic, false),
    ("is_forest", Shape::Cyclic, false),
    ("is_not_forest", Shape::Cyclic, true),
];

impl Attribute {
    pub fn of_word(name: &str) -> Self {
        let name = match name {
            "label" => "deprel",
            "1" => "relation",
            "2" => "subtype",
            "deep" => return Self::Text(Text::Deep),
            "__id__" => "id",
            "nonprojective" => "non-projective",
            name => name,
        };
        // Grew spells the layered feature `Number[psor]` as `Number__psor`.
        let feature =
            || name.split_once("__").map_or_else(|| name.to_owned(), |(base, layer)| format!("{base}[{layer}]"));
        let known = WORD_FIELDS.iter().find(|(known, _)| *known == name);
        known.map_or_else(|| Self::Text(Text::Feature(feature())), |(_, attribute)| attribute.clone())
    }

    pub fn of_sentence(name: &str) -> Self {
        let known = SHAPES.iter().find(|(known, ..)| *known == name);
        known.map_or_else(|| Self::Meta(name.to_owned()), |&(_, shape, wanted)| Self::Shape(shape, wanted))
    }

    pub fn is_of_sentence(&self) -> bool {
        matches!(self, Self::Meta(_) | Self::Shape(..))
    }

    /// Whether it is about the word's arc.
    pub fn is_of_arc(&self) -> bool {
        match self {
            Self::Text(text) => text.columns() == [Column::Deprel],
            Self::Flag(flag) => *flag != Flag::WrongTag,
            _ => matches!(self, Self::Head | Self::Length | Self::Delta),
        }
    }
}

impl Field {
    /// An attribute of gold or of a system. A verdict that names no system is on the first.
    pub fn new(layer: Layer, attribute: Attribute) -> Result<Self, &'static str> {
        let layer = match (layer, &attribute) {
            (Layer::Gold, Attribute::Flag(Flag::Verdict(_) | Flag::WrongArc | Flag::WrongTag)) => Layer::System(0),
            (Layer::Gold, _) | (_, Attribute::Text(Text::Column(Column::Upos)) | Attribute::Flag(Flag::WrongTag)) => {
                layer
            }
            (_, Attribute::Flag(Flag::AmbiguousPp | Flag::Disagreement | Flag::Change(_))) => {
                return Err("this condition belongs to no one system: leave out the prefix");
            }
            _ if attribute.is_of_arc() => layer,
            _ => return Err("a system has upos, head, deprel, relation, subtype, length, delta and its errors"),
        };
        Ok(Self { layer, attribute })
    }

    /// The trees that it looks at.
    pub fn layers(&self) -> Vec<Layer> {
        match self.attribute {
            Attribute::Flag(Flag::Disagreement | Flag::Change(_)) => vec![Layer::System(0), Layer::System(1)],
            _ => vec![self.layer],
        }
    }

    /// Its value at a position, which a field of the sentence ignores. The root position has only an id.
    pub fn value<'a>(&self, case: &Case<'a>, word: usize) -> Option<Cow<'a, str>> {
        let number = |number: i64| Cow::Owned(number.to_string());
        let yes = |holds: bool| holds.then_some(Cow::Borrowed("yes"));
        let delta = || case.head(self.layer, word).filter(|&head| head != ROOT).map(|head| word as i64 - head as i64);
        match &self.attribute {
            Attribute::Meta(key) => {
                case.gold.comment(key).map(Cow::Borrowed).or_else(|| (key == "text").then(|| case.gold.text().into()))
            }
            Attribute::Shape(shape, wanted) => yes(shape.holds(case) == *wanted),
            Attribute::Id => Some(number(word as i64)),
            _ if word == ROOT => None,
            Attribute::Text(text) => {
                text.columns().iter().find_map(|&column| text.cut(self.column(case, column, word)?)).map(Cow::Borrowed)
            }
            Attribute::Head => case.head(self.layer, word).map(|head| number(head as i64)),
            Attribute::Length => delta().map(i64::abs).map(number),
            Attribute::Delta => delta().map(number),
            Attribute::Token => {
                case.multiword_token(word).filter(|token| *token.words.start() == word).map(|token| token.form.into())
            }
            Attribute::Flag(flag) => yes(flag.holds(case, self.layer, word)),
        }
    }

    fn column<'a>(&self, case: &Case<'a>, column: Column, word: usize) -> Option<&'a str> {
        Some(match (self.layer, column) {
            (Layer::Gold, _) => case.gold.field(column, word),
            (Layer::System(system), Column::Upos) => case.prediction(system)?.upos(case.gold, word),
            (layer, _) => case.label(layer, word),
        })
    }
}

impl Text {
    /// The columns to look in, in order.
    pub fn columns(&self) -> &[Column] {
        match self {
            Self::Column(column) => std::slice::from_ref(column),
            Self::Relation | Self::Subtype | Self::Deep => &[Column::Deprel],
            Self::Feature(_) => &[Column::Feats, Column::Misc],
        }
    }

    /// The value in the text of a column.
    pub fn cut<'a>(&self, column: &'a str) -> Option<&'a str> {
        match self {
            Self::Column(Column::Form) => Some(column),
            _ if column == BLANK => None,
            Self::Column(_) => Some(column),
            Self::Relation => column.split([':', '@']).next(),
            Self::Subtype => Some(column.split('@').next()?.split_once(':')?.1),
            Self::Deep => Some(column.split_once('@')?.1),
            Self::Feature(name) => column.split('|').find_map(|item| match item.strip_prefix(name.as_str())? {
                "" => Some(item),
                rest => rest.strip_prefix('='),
            }),
        }
    }
}

impl Flag {
    fn holds(self, case: &Case<'_>, layer: Layer, word: usize) -> bool {
        let prediction = if let Layer::System(system) = layer { case.prediction(system) } else { None };
        match self {
            Self::NonProjective => case.is_nonprojective(layer, word),
            Self::AmbiguousPp => case.is_ambiguous_pp(word),
            Self::Verdict(verdict) => prediction.is_some_and(|each| each.verdict(word) == verdict),
            Self::WrongArc => prediction.is_some_and(|each| each.verdict(word).is_error()),
            Self::WrongTag => prediction.is_some_and(|each| each.mistagged.binary_search(&word).is_ok()),
            Self::Change(change) => Change::of(case, word) == Some(change),
            Self::Disagreement => {
                let mut arcs = case.predictions().map(|Prediction { tree, convention, .. }| {
                    (tree.head(word), convention.relation(tree.label(word)))
                });
                arcs.next().is_some_and(|first| arcs.any(|other| other != first))
            }
        }
    }
}

impl Shape {
    fn holds(self, case: &Case<'_>) -> bool {
        match self {
            Self::Projective => case.nonprojective(Layer::Gold).is_empty(),
            Self::Tree => case.tree().is_single_rooted(),
            Self::Cyclic => case.tree().cycle().is_some(),
        }
    }
}
