//! The words by which people look for a command in the palette.

use crate::eval::Mark;
use crate::explore::Direction::Forward;
use crate::explore::Target;
use crate::syntax::Column;
use crate::tui::action::{Action, EditAction, NoteTarget, Side};

/// Words for an action, in lower case and with spaces between them.
///
/// The first group puts the action at the top of the palette. The second counts as much as words of its summary.
pub(super) fn synonyms(action: Action) -> (&'static str, &'static str) {
    match action {
        Action::Seek(Target::Error, Forward) => ("error mistake wrong", "find"),
        Action::Seek(Target::Mark(Mark::AmbiguousPp), _) => ("", "preposition prepositional attachment ambiguity find"),
        Action::Seek(Target::Mark(Mark::NonProjective), _) => ("", "nonprojective projectivity find"),
        Action::Fold => ("collapse expand", ""),
        Action::SwitchTreeKind => ("constituency constituent", "convert dependency bracket tree"),
        Action::Details => ("detail info information inspect", "metadata comment"),
        Action::SentenceList => ("browse overview", "all"),
        Action::Stepper => ("trace animate stack buffer transition", "algorithm oracle chart debug stepper"),
        Action::Why => ("explain explanation reason", "weight probability confidence"),
        Action::OverrideHead => ("force", "constraint fix change"),
        Action::BestTrees => ("k-best kbest n-best nbest alternative", "parse"),
        Action::Learning => ("", "train training weight"),
        Action::Play => ("animate run", "autoplay stop"),
        Action::MyTurn => ("practice practise exercise quiz", "manual"),
        Action::ForceDecision => ("force", "change decision transition"),

        Action::Edit => ("fix correct change modify", "annotate annotation head label relabel attach arc lemma error"),
        Action::Editing(EditAction::Attach) => ("head parent governor reattach", "change fix arc"),
        Action::Editing(EditAction::Column(Column::Deprel)) => ("label relation deprel", "change fix"),
        Action::Editing(EditAction::Column(Column::Upos)) => ("pos tag retag", "fix part speech"),
        Action::Editing(EditAction::Column(Column::Feats)) => ("feats morphology", "change fix"),
        Action::Editing(EditAction::Join) => ("merge", "token"),
        Action::Save => ("write", "file change"),
        Action::SaveCopy => ("", "as file conllu"),
        Action::DiscardEdits => ("revert", "change"),
        Action::CompareWithSaved => ("original", "diff difference change review before opened disk version"),
        Action::Rewrite => ("replace substitute", "find search bulk batch all change label everywhere"),
        Action::Problems => ("check validation validator lint", "treebank corpus guideline"),
        Action::Disagreements => ("consistency inconsistent", "inconsistency check annotation find"),
        Action::OpenEditor => ("vim emacs nano", "text editor source"),

        Action::Dashboard => (
            "accuracy las uas f1 score evaluate evaluation eval statistics stats confusion",
            "analyze analysis error matrix precision recall metric result plot parser",
        ),
        Action::CompareSystems => ("diff difference", "comparison parser p-value bootstrap significant test"),
        Action::ScoresByField => ("", "accuracy las uas group breakdown"),
        Action::PickTable => ("search accuracy las uas confusion", "matrix precision recall"),
        Action::Search => ("find query grep grew tregex", "filter look lookup word sentence lemma regex"),
        Action::CountMatches => ("frequency", "group cluster"),
        Action::Concordance => ("kwic", ""),
        Action::PickOrder => ("filter order", "longest shortest length"),

        Action::PickSource(Side::Right) => ("parser algorithm decoder", "change switch eisner cky mst beam arc-eager"),
        Action::RerunParsers => ("restart reload refresh", "run again external"),
        Action::Retrain => ("train", ""),
        Action::PickModel => ("model", "load change switch file"),
        Action::PickLanguage => ("language download", "change switch treebank"),
        Action::PickTags => ("", "pos tagger gold"),

        Action::Annotate(NoteTarget::Word) => ("note comment", "add write"),
        Action::Annotate(NoteTarget::Sentence) => ("", "note comment add write"),
        Action::Bookmark(_) => ("", "star mark flag favourite favorite add"),

        Action::TypeText => ("parse input enter", "new own text try"),
        Action::PickCorpus => ("open load treebank file", "import read conllu data sample gold"),
        Action::PickPredictionFile => ("output", "load open import system parser"),
        Action::Export => {
            ("latex tex tikz svg picture image figure screenshot print", "save copy clipboard csv tsv tree paper file")
        }
        Action::SwitchLayout => ("layout horizontal vertical", "view change"),
        Action::PickColumns => ("lemma morphology feats xpos", "display"),
        Action::TogglePresentation => ("zoom projector bigger large", "font lecture slide"),
        Action::GoTo => ("goto jump", "id"),
        Action::Back => ("cancel", "close clear"),
        Action::Help => ("key shortcut manual", "keyboard binding symbol colour color"),
        Action::Quit => ("exit close leave", "program"),
        _ => ("", ""),
    }
}
