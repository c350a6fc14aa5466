//! The list of a cell's derivations, with their back-pointers.

use crate::draw::Role;
use crate::explain::cky::{DerivationList, DerivationRow, sources};
use crate::explain::{PART_ROLES, counted};
use crate::parsers::steps::cky::format_log_probability;
use crate::tui::screens::stepper::view::common::{Space, pointed, styled, window};
use crate::tui::widgets::StyledText;

/// The page of details: a heading for each item, with its derivations under it.
pub(super) fn all_lines(list: &DerivationList<'_>) -> Vec<StyledText> {
    let mut lines = Vec::new();
    for row in &list.rows {
        if row.rank == 0 {
            let derived = &row.listed.derived;
            let count = format!("  {} ", counted(derived.derivation_count, "derivation"));
            lines.push(StyledText::of(derived.item.to_string(), Role::Title).muted(count).and(inside(row)));
        }
        let start = pointed(row.is_selected, "").hanging();
        lines.push(start.and(back_pointer(row)).plain(" ").and(product(row)));
    }
    if list.unlisted_items > 0 {
        lines.push(StyledText::of(format!("and {}", counted(list.unlisted_items, "other item")), Role::Muted));
    }
    lines
}

/// The lines that fit, among them that of the selected derivation. The last line also counts those that do not fit.
pub(super) fn lines_around_selection(list: &DerivationList<'_>, space: Space) -> Vec<StyledText> {
    let selected = list.rows.iter().position(|row| row.is_selected).unwrap_or_default();
    let first_of_item = selected - list.rows.get(selected).map_or(0, |row| row.rank);
    let (shown, _) = window(list.rows.len(), space.rows, &[selected, first_of_item], 0);
    let hidden = list.rows.len() - shown.len() + list.unlisted_items;
    let count = if hidden > 0 { format!("  … {hidden} more") } else { String::new() };
    let count = StyledText::of(count, Role::Muted);

    let width_of_last = space.width.saturating_sub(count.width());
    let mut lines = aligned_lines(&list.rows[shown], Space { width: width_of_last, ..space });
    if let Some(last) = lines.pop() {
        lines.push(last.elided(width_of_last).and(count));
    }
    lines.iter().map(|line| line.elided(space.width)).collect()
}

/// The rows in columns. The factors of each probability, and then the inside probabilities, are added if they fit.
fn aligned_lines(rows: &[DerivationRow<'_>], space: Space) -> Vec<StyledText> {
    let names: Vec<StyledText> = rows.iter().map(item_name).collect();
    let rules = with_column(names.clone(), rows.iter().map(back_pointer));
    let products = with_column(rules.clone(), rows.iter().map(product));
    let mut layouts = vec![products.clone(), with_column(rules, rows.iter().map(probability))];
    if !space.presenting {
        layouts.insert(0, with_column(products, rows.iter().map(inside)));
    }
    let fits = |lines: &Vec<StyledText>| lines.iter().all(|line| line.width() <= space.width);
    // Where lines have to be cut, the probability comes before the parts, so that no number is cut.
    let cut_layout = || with_column(with_column(names, rows.iter().map(probability)), rows.iter().map(back_pointer));
    layouts.into_iter().find(fits).unwrap_or_else(cut_layout)
}

/// Adds a column after the longest of some lines.
fn with_column(lines: Vec<StyledText>, cells: impl Iterator<Item = StyledText>) -> Vec<StyledText> {
    let start = lines.iter().map(StyledText::width).max().unwrap_or_default() + 1;
    let extend =
        |(line, cell): (StyledText, StyledText)| if cell.width() > 0 { line.padded(start).and(cell) } else { line };
    lines.into_iter().zip(cells).map(extend).collect()
}

fn item_name(row: &DerivationRow<'_>) -> StyledText {
    let derived = &row.listed.derived;
    let name = pointed(row.is_selected, &derived.item.to_string());
    if derived.derivation_count > 1 {
        name.muted(format!(" {}/{}", row.rank + 1, derived.derivation_count))
    } else {
        name
    }
}

/// The parts of the selected derivation have the colours that they have in the chart.
fn back_pointer(row: &DerivationRow<'_>) -> StyledText {
    let roles = if row.is_selected { PART_ROLES } else { [Role::Plain; 2] };
    StyledText::of("→ ", Role::Muted).and(styled(sources(row.derivation, roles)))
}

fn probability(row: &DerivationRow<'_>) -> StyledText {
    let Some(score) = row.derivation.score else { return StyledText::default() };
    StyledText::of(format!(" {}", format_log_probability(score)), Role::Plain)
}

fn product(row: &DerivationRow<'_>) -> StyledText {
    if row.derivation.parts.is_empty() || row.derivation.score.is_none() {
        return probability(row);
    }
    StyledText::of(format!(" {} =", row.derivation.product()), Role::Muted).and(probability(row))
}

/// The sum over all the derivations of an item, on the line of its best.
fn inside(row: &DerivationRow<'_>) -> StyledText {
    match row.listed.inside {
        Some(inside) if row.rank == 0 => {
            StyledText::of(format!(" inside {}", format_log_probability(inside)), Role::Muted)
        }
        _ => StyledText::default(),
    }
}
