//! Puts words and subtrees into the boxes of a configuration.

use std::ops::Range;

use super::subtrees::Subtrees;
use super::words::first_and_last;
use crate::draw::{BoxItem, BoxRow, Role, RowKind, TextStyle, Word};

/// A sign under the gap between two subtrees, with its style.
pub(crate) type Sign = (String, TextStyle);

/// The words of a sentence, and the numbers of those that a step acts on.
#[derive(Clone, Copy)]
pub(crate) struct WordBoxes<'a> {
    pub(crate) words: &'a [Word],
    pub(crate) active: &'a [usize],
}

impl WordBoxes<'_> {
    /// The box of a word, or of ROOT.
    pub(crate) fn word(self, number: usize) -> BoxItem {
        let word = self.words.get(number.wrapping_sub(1));
        BoxItem {
            text: word.map_or("ROOT", |word| &word.form).to_owned(),
            caption: word.map(|word| word.tag.clone()).unwrap_or_default(),
            is_active: self.active.contains(&number),
            ..BoxItem::default()
        }
    }

    /// A list of words. A word that Swap has put behind a later one has the colour of crossing arcs.
    pub(crate) fn row(self, name: &'static str, kind: RowKind, list: &[usize]) -> BoxRow {
        let mut items = Vec::new();
        let mut highest = 0;
        for &number in list {
            let role = if number < highest { Role::NonProjective } else { Role::Plain };
            items.push(BoxItem { role, ..self.word(number) });
            highest = highest.max(number);
        }
        BoxRow { name, kind, items }
    }

    /// The subtrees under `tops`, each as its top word. `sign` gets the top words on both sides of a gap.
    pub(crate) fn subtree_row(
        self,
        subtrees: &Subtrees,
        tops: &[usize],
        sign: impl Fn(usize, usize) -> Option<Sign>,
    ) -> BoxRow {
        let mut items = Vec::new();
        for (index, &top) in tops.iter().enumerate() {
            let mut item = self.word(top);
            if let [first, .., last] = subtrees.words_under(top)[..] {
                item.caption = self.span_caption(first - 1..last);
            }
            item.sign = tops.get(index + 1).and_then(|&next| sign(top, next));
            items.push(item);
        }
        BoxRow { name: "pending", kind: RowKind::Subtrees, items }
    }

    /// The words of a span, without the middle of a long one.
    pub(crate) fn span_caption(self, span: Range<usize>) -> String {
        first_and_last(self.words.get(span).into_iter().flatten().map(|word| word.form.as_str()).collect())
    }
}
