//! A position among a search's matches or a table cell's examples.

use std::sync::Arc;

use super::SystemsVersion;
use crate::explore::notes::Place;
use crate::explore::{Exploration, MatchList};
use crate::query::Highlights;
use crate::syntax::ROOT;

/// Matches, and the one among them that was visited last.
pub(crate) struct MatchCursor {
    pub(crate) match_list: Arc<MatchList>,
    pub(crate) current: usize,
    /// The systems as they were when the matches were found.
    pub(crate) systems: SystemsVersion,
}

impl MatchCursor {
    /// Whether the corpus is as it was, and so are the systems if the search looked at their trees.
    pub(crate) fn is_current(&self, exploration: &Exploration) -> bool {
        let reads_systems = self.match_list.request().is_some_and(|request| request.reads_systems());
        self.match_list.is_current(exploration.comparison())
            && (!reads_systems || self.systems == SystemsVersion::of(exploration))
    }

    /// Selects the first word, or the phrase, of the match with this index.
    pub(crate) fn visit(&mut self, index: usize, exploration: &mut Exploration) {
        let Some(found) = self.match_list.matches.get(index) else { return };
        let word = found.words.iter().copied().find(|&word| word != ROOT);
        exploration.go_to(Place { sentence: found.sentence, word });
        if let Some((span, category)) = self.match_list.node(index) {
            exploration.node_cursor().select_span(span, category);
        }
        self.current = index;
    }

    /// The words and arcs to highlight in a sentence: those of the current match if it is there, or
    /// else of all matches.
    pub(crate) fn highlights(&self, sentence: usize) -> Highlights {
        let in_sentence = self.match_list.in_sentence(sentence);
        let shown = if in_sentence.contains(&self.current) { std::slice::from_ref(&self.current) } else { in_sentence };
        let mut highlights = Highlights::default();
        for &index in shown {
            let of_match = self.match_list.highlights(&self.match_list.matches[index]);
            highlights.words.extend(of_match.words);
            highlights.arcs.extend(of_match.arcs);
        }
        highlights
    }
}
