//! Tables as aligned text, TSV and JSON.

use std::io::{self, Write};

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::{Cell, Shape, Table, Value};
use crate::formats::json_text;
use crate::syntax::printable;

const BAR_WIDTH: usize = 24;
/// A longer cell pushes its own row out of line, and leaves the others be.
const WIDEST_COLUMN: usize = 48;

/// How tables are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TableFormat {
    /// Aligned columns
    #[default]
    Text,
    /// Tab-separated values, safe for a spreadsheet
    Tsv,
    /// JSON, with an object for each row
    Json,
}

/// Writes tables one after another. In TSV they have titles only if there are several.
pub fn write_tables(out: &mut impl Write, tables: &[Table], format: TableFormat) -> io::Result<()> {
    if format == TableFormat::Json {
        return writeln!(out, "{}", json_text(&json!({ "tables": tables.iter().map(as_json).collect::<Vec<_>>() })));
    }
    for (nth, table) in tables.iter().enumerate() {
        out.write_all(if nth > 0 { b"\n" } else { b"" })?;
        if format == TableFormat::Text {
            write_text(out, table)?;
        } else {
            write_tsv(out, table, tables.len() > 1)?;
        }
    }
    Ok(())
}

/// Writes one line of TSV. Text that a spreadsheet would run as a formula, or unquote, gets a `'` in front.
pub fn write_tsv_row<'a>(out: &mut impl Write, values: impl IntoIterator<Item = &'a Value>) -> io::Result<()> {
    const OPENERS: [char; 9] = ['=', '+', '-', '@', '"', '＝', '＋', '－', '＠'];
    for (nth, value) in values.into_iter().enumerate() {
        out.write_all(if nth > 0 { b"\t" } else { b"" })?;
        match value {
            Value::Missing => {}
            Value::Text(text) if text.trim_start().starts_with(OPENERS) => write!(out, "'{}", printable(text))?,
            Value::Text(text) => out.write_all(printable(text).as_bytes())?,
            number => write!(out, "{number}")?,
        }
    }
    writeln!(out)
}

fn write_tsv(out: &mut impl Write, table: &Table, with_title: bool) -> io::Result<()> {
    if with_title {
        let title = std::iter::once(&table.title).chain(&table.notes);
        write_tsv_row(out, &title.cloned().map(Value::Text).collect::<Vec<_>>())?;
    }
    write_tsv_row(out, &table.columns.iter().cloned().map(Value::Text).collect::<Vec<_>>())?;
    table.all_rows().try_for_each(|row| write_tsv_row(out, row.iter().map(|cell| &cell.value)))
}

fn as_json(table: &Table) -> serde_json::Value {
    let Table { name, title, notes, columns, .. } = table;
    let object = |row: &Vec<Cell>| -> serde_json::Value {
        columns.iter().zip(row).map(|(column, cell)| (column.clone(), json!(cell.value))).collect()
    };
    let (rows, total): (Vec<_>, _) = (table.rows.iter().map(object).collect(), table.total.as_ref().map(object));
    json!({ "name": name, "title": title, "notes": notes, "columns": columns, "rows": rows, "total": total })
}

fn write_text(out: &mut impl Write, table: &Table) -> io::Result<()> {
    std::iter::once(&table.title).chain(&table.notes).try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    writeln!(out)?;
    let text = |cell: &Cell| match cell.value {
        Value::Count(0) if table.shape == Shape::Matrix => ".".to_owned(),
        ref value => printable(&value.to_string()).into_owned(),
    };
    let mut lines: Vec<Vec<String>> = vec![table.columns.iter().map(|name| printable(name).into_owned()).collect()];
    lines.extend(table.all_rows().map(|row| row.iter().map(text).collect()));
    let layout = |column: usize| {
        let width = lines.iter().filter_map(|line| line.get(column)).map(|text| text.width()).max().unwrap_or(0);
        let is_text =
            table.all_rows().filter_map(|row| row.get(column)).all(|cell| matches!(cell.value, Value::Text(_)));
        (width.min(WIDEST_COLUMN), is_text)
    };
    let layouts: Vec<(usize, bool)> = (0..table.columns.len()).map(layout).collect();
    let mut bars = std::iter::once(String::new()).chain(bars(table));
    for line in &lines {
        let padded = line.iter().zip(&layouts).map(|(text, &(width, is_text))| {
            let padding = " ".repeat(width.saturating_sub(text.width()));
            if is_text { format!("{text}{padding}") } else { padding + text }
        });
        writeln!(out, "{}", padded.chain(bars.next()).collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

/// A bar for each row of a chart. Scores are drawn out of 100, and counts out of the largest.
fn bars(table: &Table) -> Vec<String> {
    let Shape::Chart(column) = table.shape else { return Vec::new() };
    let values = table.rows.iter().filter_map(|row| row.get(column)).map(|cell| &cell.value);
    let scale = |value: &Value| if let Value::Score(_) = value { Some(100.0) } else { value.number() };
    let most = values.clone().filter_map(scale).fold(1.0, f64::max);
    values.map(|value| "■".repeat((value.number().unwrap_or(0.0) / most * BAR_WIDTH as f64).ceil() as usize)).collect()
}
