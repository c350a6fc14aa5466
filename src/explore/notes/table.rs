//! Notes as a table.

use super::{Note, Notes, Whereabouts};
use crate::eval::{Cell, Example, Table, Value};

impl Notes {
    /// A row for each of [`Notes::all`]. An orphan shows the words that it was written on.
    pub fn table(&self) -> Table {
        let columns = ["sentence", "form", "note", "tags", "bookmark", "status", "word", "sent_id", "text"];
        Table { rows: self.all().iter().map(|note| self.row(note)).collect(), ..Table::new("notes", "Notes", columns) }
    }

    fn row(&self, Note { content, anchor, whereabouts }: &Note) -> Vec<Cell> {
        let place = whereabouts.place();
        let sentence = place.and_then(|place| self.treebank.corpus.get(place.sentence));
        let word = place.and_then(|place| place.word);
        let old_form = anchor.word.and_then(|word| anchor.words.get(word.checked_sub(1)?)).map(String::as_str);
        let status = match whereabouts {
            Whereabouts::Found(_) => "found",
            Whereabouts::WordGone(_) => "word gone",
            Whereabouts::Orphaned => "orphaned",
        };
        let values = [
            place.map_or(Value::Missing, |place| (place.sentence + 1).into()),
            sentence.zip(word).map(|(sentence, word)| sentence.form(word)).or(old_form).unwrap_or_default().into(),
            content.text.as_str().into(),
            Value::Text(content.tag_line()),
            if content.bookmark { "yes" } else { "no" }.into(),
            status.into(),
            word.map_or(Value::Missing, Value::from),
            sentence.map_or(anchor.sent_id.as_deref(), |sentence| sentence.id()).unwrap_or_default().into(),
            Value::Text(sentence.map_or_else(|| anchor.words.join(" "), |sentence| sentence.text())),
        ];
        let examples = place.map(|place| Example::new(place.sentence, place.word));
        values.into_iter().map(|value| Cell { value, examples: examples.into_iter().collect() }).collect()
    }
}
