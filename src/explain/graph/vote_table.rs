//! The votes of an ensemble as a table, with a row for each parser and a column for each word.

use super::vote::{VoteStatus, VoteTable, VoteTally};
use crate::explain::common::table::{Column, Table};

/// The votes that have been counted. `with_marks` shows which heads have been elected or rejected.
pub(crate) fn vote_table(tally: VoteTally<'_>, with_marks: bool) -> Table {
    let words = tally.context.words;
    let votes = VoteTable::after(tally);
    let cell = |voter: usize, dependent: usize| {
        let Some((head, status)) = votes.vote(voter, dependent) else { return "·".to_owned() };
        let mark = match status {
            VoteStatus::Elected if with_marks => "*",
            VoteStatus::Rejected if with_marks => "✗",
            _ => "",
        };
        format!("{}{mark}", words.form(head))
    };

    let mut columns = vec![Column::left("parser"), Column::right("weight")];
    columns.extend(words.numbers().map(|word| Column::left(words.form(word))));
    let mut table = Table::new(columns).with_caption("The head that each parser gives each word:");
    for (voter, vote) in votes.voters.iter().enumerate() {
        let mut row = vec![vote.voter.to_string(), format!("{:.1}", vote.weight)];
        row.extend(words.numbers().map(|dependent| cell(voter, dependent)));
        table.push_row(row);
    }
    table
}
