//! The pages of the guided tour.

use super::example::Example;
use crate::explore::{Direction, SystemId, Target};
use crate::parsers::ScorerKind::{Linear, Neural};
use crate::parsers::Transition;
use crate::tui::action::{Action, Motion, Side};

pub(crate) struct Page {
    pub(crate) title: &'static str,
    /// The page's text, in which each `{}` stands for the key of the next action in `keys`.
    pub(crate) text: &'static str,
    pub(crate) keys: &'static [Action],
    pub(crate) example: Example,
    /// The system beside gold. A page that needs a mistake or named features has the linear scorer.
    pub(crate) system: Option<SystemId>,
    /// What is done for the user when the page opens.
    pub(crate) opening_actions: &'static [Action],
}

const CAT: &str = "The dog chased";
const TELESCOPE: &str = "I saw the man with";
const GARDEN_PATH: &str = "The horse raced";

pub(crate) const PAGES: &[Page] = &[
    Page {
        title: "A dependency tree",
        text: "Every word depends on one head by a labelled arc, and one word is the root. Move through the words \
               with {} and {}. {} goes up to a word's head, and {} turns the tree on its side.",
        keys: &[Action::Word(Motion::Previous), Action::Word(Motion::Next), Action::SelectHead, Action::SwitchLayout],
        example: Example::Sentence { start: CAT, word: 2 },
        system: None,
        opening_actions: &[],
    },
    Page {
        title: "Gold and predicted",
        text: "The treebank's tree is on the left and a parser's on the right. ✗ marks a wrong head, and ≠ a wrong \
               label. {} finds the next error. UAS counts right heads; LAS needs the label too.",
        keys: &[Action::Seek(Target::Error, Direction::Forward)],
        example: Example::Sentence { start: GARDEN_PATH, word: 3 },
        system: Some(SystemId::Decoder("arc-standard", Linear)),
        opening_actions: &[],
    },
    Page {
        title: "Parsing with a stack",
        text: "A transition parser shifts words from a buffer to a stack, and joins the top two with an arc. Step \
               with {} and {}, or play with {}.",
        keys: &[Action::Step(Motion::Next), Action::Step(Motion::Previous), Action::Play],
        example: Example::Sentence { start: CAT, word: 1 },
        system: Some(SystemId::Decoder("arc-standard", Neural)),
        opening_actions: &[Action::Stepper],
    },
    Page {
        title: "Your turn",
        text: "Now you are the parser. {} shifts, {} makes the top word the head of the one under it, and {} does the \
               reverse. End with {} from ROOT. {} gives a hint.",
        keys: &[
            Action::Transition(Transition::Shift),
            Action::Transition(Transition::LeftArc),
            Action::Transition(Transition::RightArc),
            Action::Transition(Transition::RightArc),
            Action::Hint,
        ],
        example: Example::Sentence { start: CAT, word: 1 },
        system: Some(SystemId::Decoder("arc-standard", Neural)),
        opening_actions: &[Action::Stepper, Action::MyTurn],
    },
    Page {
        title: "Why the model goes wrong",
        text: "A linear scorer adds up feature weights ({} hides them). The parser never goes back. This is its first \
               mistake: {} lets you choose another transition.",
        keys: &[Action::ToggleWeights, Action::ForceDecision],
        example: Example::Sentence { start: GARDEN_PATH, word: 1 },
        system: Some(SystemId::Decoder("arc-standard", Linear)),
        opening_actions: &[Action::Stepper, Action::ToggleWeights, Action::FirstMistake],
    },
    Page {
        title: "A neural scorer",
        text: "A neural network can score the same transitions. It reads the whole sentence first, and gives \
               probabilities instead of named features. Step with {}.",
        keys: &[Action::Step(Motion::Next)],
        example: Example::Sentence { start: CAT, word: 1 },
        system: Some(SystemId::Decoder("arc-standard", Neural)),
        opening_actions: &[Action::Stepper],
    },
    Page {
        title: "A beam",
        text: "A beam keeps several analyses, so a later word can still rescue one. ✓ marks those that can reach the \
               gold tree. Step with {}.",
        keys: &[Action::Step(Motion::Next)],
        example: Example::Sentence { start: CAT, word: 1 },
        system: Some(SystemId::Decoder("beam", Linear)),
        opening_actions: &[Action::Stepper],
    },
    Page {
        title: "Eisner's chart",
        text: "A graph parser finds the tree whose arcs score highest. Eisner's algorithm builds wide spans from \
               narrow ones. {} fills a cell, and {} a whole width.",
        keys: &[Action::Step(Motion::Next), Action::Jump(Direction::Forward)],
        example: Example::Scores,
        system: Some(SystemId::Decoder("eisner", Linear)),
        opening_actions: &[Action::Stepper],
    },
    Page {
        title: "Chu-Liu-Edmonds",
        text: "Here each word picks its best head. A cycle is contracted into one node, and opened again at the end. \
               Step with {}, or by phase with {}.",
        keys: &[Action::Step(Motion::Next), Action::Jump(Direction::Forward)],
        example: Example::Scores,
        system: Some(SystemId::Decoder("chu-liu-edmonds", Linear)),
        opening_actions: &[Action::Stepper],
    },
    Page {
        title: "CKY",
        text: "CKY finds a grammar's phrases over every span. {} fills a cell from one on its left and one below it. \
               The top right cell covers the whole sentence.",
        keys: &[Action::Step(Motion::Next)],
        example: Example::Grammar { text: "we need a seat" },
        system: Some(SystemId::Decoder("cky", Linear)),
        opening_actions: &[Action::Stepper],
    },
    Page {
        title: "Ambiguity",
        text: "Who has the telescope? The sign ? marks an ambiguous PP. {} shows each reading as a tree, {} \
               the best trees by rank, and {} the features that decided. {} comes back.",
        keys: &[Action::PpReadings, Action::BestTrees, Action::Why, Action::Back],
        example: Example::Sentence { start: TELESCOPE, word: 7 },
        system: Some(SystemId::Decoder("eisner", Linear)),
        opening_actions: &[],
    },
    Page {
        title: "Your own sentence",
        text: "Press {} and type any English sentence for the model's best parser. Then {} steps through \
               its run, {} chooses another decoder or scorer, and {} sets the screen for a projector.",
        keys: &[Action::TypeText, Action::Stepper, Action::PickSource(Side::Right), Action::TogglePresentation],
        example: Example::Sentence { start: CAT, word: 1 },
        system: Some(SystemId::Decoder("arc-standard", Neural)),
        opening_actions: &[],
    },
];
