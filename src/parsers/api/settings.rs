//! The options that decoders declare, and the values that a user gives them.
//!
//! A decoder lists its options in its registry entry. The command line makes a flag of each, and the conformance
//! suite runs the decoder with each. So a new option takes one constant here and one field of [`Settings`].

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::steps::cky::FillOrder;
use super::{Decoder, ScorerKind};

/// The largest width of a beam.
pub(crate) const MAX_BEAM: usize = 256;

/// A user's choices, which hold for every sentence that a parser is given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The scorer, in place of the one with which the decoder has its best development score.
    pub scorer: Option<ScorerKind>,
    /// The width of the beam, in place of the width that the model was trained with.
    pub beam: Option<usize>,
    /// Whether a grammar's chart is filled without pruning, however long the sentence is.
    pub exact: bool,
    /// The decoders that vote in an ensemble, in place of its default voters.
    pub voters: Option<Vec<&'static Decoder>>,
    /// How `combine` makes one tree of several.
    pub combination: Combination,
    /// The order in which a trace of CKY shows the cells, in place of the grammar's default.
    pub fill_order: Option<FillOrder>,
}

impl Settings {
    /// The settings that an ensemble passes on to each of its voters.
    pub fn without_voters(&self) -> Self {
        Self { voters: None, ..*self }
    }
}

/// The description of one field of [`Settings`].
#[derive(Clone, Copy, Debug)]
pub struct DecoderOption {
    /// The option's name. Its flag on the command line is `--` and this name.
    pub name: &'static str,
    /// The option's line in the help.
    pub help: &'static str,
    /// The values that the option takes.
    pub kind: OptionKind,
}

/// The values that an option takes, with the function that stores one in [`Settings`].
#[derive(Clone, Copy, Debug)]
pub enum OptionKind {
    /// The option has no value: it is on or off.
    Switch {
        /// Turns the option on.
        set: fn(&mut Settings),
    },
    /// The value is a whole number from 1.
    Number {
        /// The name of the value in the help.
        value_name: &'static str,
        /// The largest number allowed.
        max: usize,
        /// Stores the number.
        set: fn(&mut Settings, usize),
    },
    /// The value is one of a few names.
    Choice {
        /// The name of the value in the help.
        value_name: &'static str,
        /// Lists the names, each with its help.
        choices: fn() -> Vec<PossibleValue>,
        /// Stores the choice with a name.
        set: fn(&mut Settings, &str),
    },
    /// The value is a list of parsers. The caller looks them up, since it knows the registry and the user's files.
    Voters,
}

impl DecoderOption {
    /// The option for [`Settings::beam`].
    pub(crate) const BEAM: Self = Self {
        name: "beam",
        help: "The width of the beam [default: as trained]",
        kind: OptionKind::Number { value_name: "K", max: MAX_BEAM, set: |settings, width| settings.beam = Some(width) },
    };

    /// The option for [`Settings::exact`].
    pub(crate) const EXACT: Self = Self {
        name: "exact",
        help: "Fill cky's whole chart however long the sentence, which is slow",
        kind: OptionKind::Switch { set: |settings| settings.exact = true },
    };

    /// The option for [`Settings::fill_order`].
    pub(crate) const FILL_ORDER: Self = Self {
        name: "fill",
        help: "The order of cky's steps [default: column with --grammar, and otherwise width]",
        kind: OptionKind::Choice {
            value_name: "ORDER",
            choices: || FillOrder::value_variants().iter().filter_map(ValueEnum::to_possible_value).collect(),
            set: |settings, name| settings.fill_order = FillOrder::from_str(name, false).ok(),
        },
    };

    /// The option for [`Settings::voters`].
    pub(crate) const VOTERS: Self = Self {
        name: "voters",
        help: "Who votes, separated by commas: decoders, and files of parses as FILE, FILE=UAS or FILE=F1",
        kind: OptionKind::Voters,
    };

    /// The option for [`Settings::combination`].
    pub(crate) const COMBINATION: Self = Self {
        name: "combination",
        help: "How combine makes one tree of several [default: voting]",
        kind: OptionKind::Choice {
            value_name: "METHOD",
            choices: || Combination::value_variants().iter().filter_map(ValueEnum::to_possible_value).collect(),
            set: |settings, name| settings.combination = Combination::from_str(name, false).unwrap_or_default(),
        },
    };
}

impl PartialEq for DecoderOption {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for DecoderOption {}

/// A method that makes one phrase tree of several (Henderson and Brill 1999).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Combination {
    /// Keep the constituents that most parsers propose
    #[default]
    Voting,
    /// Keep those that are more likely right than wrong, given who proposes them
    NaiveBayes,
    /// Take the tree that shares most constituents with the others
    Similarity,
    /// Take the tree whose constituents and omissions are likeliest to be right
    BayesSwitching,
}
