//! The default keys that several screens share.

use crate::explore::Direction::{Backward, Forward};
use crate::tui::action::{Action, Motion, NoteTarget, Side};
use crate::tui::keymap::{KeyTable, Scope, bind};

pub(crate) const KEYS: &[KeyTable] = &[TREES_AND_LIST, EVERY_SCREEN, ALWAYS];

const TREES_AND_LIST: KeyTable = KeyTable {
    scope: Scope::TreesAndList,
    rows: &[
        bind("a", Action::Dashboard, "analyse: the dashboard of tables and charts").hint("analyse"),
        bind("w", Action::WorstFirst, "worst sentence first, and go on in that order").hint("worst"),
        bind("=", Action::CompareSystems, "compare two systems: fixed, broken, significance").hint("compare"),
        bind("", Action::ScoresByField, "scores by a field, such as genre or deprel"),
        bind("/", Action::Search, "search for text or a pattern").hint("search"),
        bind("f Space", Action::Match(Forward), "next match or example"),
        bind("F", Action::Match(Backward), "previous match or example"),
        bind("%", Action::CountMatches, "count the matches by a field").hint("count by"),
        bind("", Action::Concordance, "concordance: list the matches in context, with any fields"),
        bind("", Action::Retrain, "retrain on the checked sentences, and use that model"),
        bind("~", Action::LeastCertain, "go to the unchecked sentence of which the model is least certain"),
        bind("o", Action::PickOrder, "sort or filter the sentences").hint("order"),
        bind("d", Action::PickSource(Side::Right), "choose a decoder or prediction file").hint("decoder"),
        bind("D", Action::PickSource(Side::Left), "choose the tree on the left"),
        bind("", Action::CompareScorers, "show the decoder with both of its scorers, side by side"),
        bind("T", Action::HeadTable, "table of every system's head for every word"),
        bind("V", Action::CrossValidate, "cross-validate a parser on this corpus, or stop that"),
        bind("", Action::Learning, "learning: step a perceptron from zero weights on these sentences"),
        bind("W", Action::Disagreements, "list suspected errors: inconsistencies and the model's disagreements"),
        bind("0", Action::NotAnError, "note that the suspected error is not an error"),
        bind("b", Action::Bookmark(NoteTarget::Sentence), "bookmark the sentence").hint("bookmark"),
        bind("A", Action::Annotate(NoteTarget::Sentence), "annotate and tag the sentence"),
        bind("'", Action::Notes, "list the notes and bookmarks"),
        bind("E", Action::OpenEditor, "run $EDITOR at the word's line"),
    ],
};

const EVERY_SCREEN: KeyTable = KeyTable {
    scope: Scope::EveryScreen,
    rows: &[
        bind("i", Action::TypeText, "type or paste sentences to parse").hint("type"),
        bind("e", Action::Export, "export the drawing, the matches or the table").hint("export"),
        bind("Ctrl-S", Action::Save, "save the edits"),
        bind("", Action::SaveCopy, "save a copy in CoNLL-U, and go on in it"),
        bind("", Action::CompareWithSaved, "compare with the saved file, to see the unsaved edits"),
        bind("", Action::DiscardEdits, "discard the unsaved edits"),
        bind("", Action::RestoreEdits, "restore the edits that an earlier run left unsaved"),
        bind("v", Action::SwitchLayout, "switch between rows and a line of words").hint("layout"),
        bind("|", Action::PickColumns, "show or hide a column in the trees: lemma, features and so on"),
        bind("Z", Action::DismissWarning, "dismiss the first warning"),
        bind("z", Action::TogglePresentation, "switch presentation mode on or off"),
        bind(">", Action::TourPage(Motion::Next), "next page of the guided tour"),
        bind("<", Action::TourPage(Motion::Previous), "previous page of the guided tour"),
        bind("g", Action::GoTo, "go to a sentence by number or sent_id").hint("go to"),
        bind("c", Action::PickCorpus, "open a corpus").hint("corpus"),
        bind("C", Action::PickPredictionFile, "add a prediction file"),
        bind("M", Action::PickModel, "open a model"),
        bind("", Action::PickLanguage, "choose a language and get a model for it, or stop that"),
        bind("t", Action::PickTags, "choose given or predicted tags"),
        bind("", Action::SwitchScorer, "switch scorer: neural or linear"),
        bind("", Action::RerunParsers, "rerun the outside parsers, after you have changed one"),
        bind("!", Action::Problems, "validate: list problems with UD's rules, and broken sentences"),
        bind("Shift-← H", Action::Scroll { across: -8, down: 0 }, "scroll left"),
        bind("Shift-→ L", Action::Scroll { across: 8, down: 0 }, "scroll right"),
        bind("Shift-↑ K", Action::Scroll { across: 0, down: -3 }, "scroll up"),
        bind("Shift-↓ J", Action::Scroll { across: 0, down: 3 }, "scroll down"),
        bind("Esc", Action::Back, "go back, or end the search").hint("back"),
        bind(":", Action::Palette, "find a command by name").hint("commands"),
        bind("? F1", Action::Help, "help and legend").hint("help"),
        bind("q", Action::Quit, "quit").hint("quit"),
    ],
};

const ALWAYS: KeyTable = KeyTable {
    scope: Scope::Always,
    rows: &[
        bind("Ctrl-L", Action::Redraw, "redraw the screen"),
        bind("Ctrl-Z", Action::Suspend, "suspend"),
        bind("Ctrl-C", Action::Quit, "quit"),
    ],
};
