//! A student's answer in JSON.

use serde::de::IgnoredAny;
use serde_json::Value;

use super::reading::{EXAMPLE, cells_of_line, whole_number};
use crate::formats::{Position, ReadError};
use crate::grid::Cell;

/// Parsed JSON takes up to fifty times the size of its text.
const MOST_BYTES: usize = 4 << 20;
/// The keys under which an object may hold the list.
const LISTS: [&str; 6] = ["order", "trace", "expanded", "steps", "cells", "answer"];

/// The cells of `text`, if it is meant as JSON. A lone pair of numbers is left to be read as a line.
pub(super) fn cells(text: &str) -> Result<Option<Vec<Cell>>, ReadError> {
    let json = without_fence(text);
    match serde_json::from_str::<IgnoredAny>(json) {
        Ok(_) if json.len() > MOST_BYTES => {
            return Err(ReadError::new(format_args!(
                "it is past the limit of {} MiB for an answer in JSON; write a ROW,COL a line",
                MOST_BYTES >> 20
            )));
        }
        Err(error) if json.contains("\":") => {
            let position = Position {
                line: error.line(),
                column: error.column().max(1),
            };
            return Err(ReadError::at(position, "the JSON is malformed here"));
        }
        Err(_) => return Ok(None),
        Ok(_) => {}
    }
    let value = serde_json::from_str(json).map_err(ReadError::new)?;
    let items = match &value {
        Value::Array(items) if !items.iter().all(Value::is_number) => items,
        Value::Object(object) => {
            let list = LISTS.iter().find_map(|&key| object.get(key)?.as_array());
            list.ok_or_else(|| ReadError::new("the JSON has no list called \"order\""))?
        }
        _ => return Ok(None),
    };
    let cells = items.iter().zip(1..).map(|(item, step)| {
        let no_cell = || ReadError::new(format_args!("item {step} is no cell; {EXAMPLE}"));
        cell(item, step).ok_or_else(no_cell)
    });
    cells.collect::<Result<_, _>>().map(Some)
}

/// `text` without the Markdown fence that a chat program puts round it. Its lines keep their numbers.
fn without_fence(text: &str) -> &str {
    let inside = || {
        let rest = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
        Some(rest.trim_start_matches(char::is_alphabetic))
    };
    inside().unwrap_or(text)
}

fn cell(item: &Value, step: usize) -> Option<Cell> {
    let [row, col] = match item {
        Value::Array(pair) => <&[Value; 2]>::try_from(&pair[..]).ok()?.each_ref(),
        Value::Object(_) => [item.get("row")?, item.get("col").or(item.get("column"))?],
        _ => {
            let [cell] = cells_of_line(item.as_str()?, step)?.try_into().ok()?;
            return Some(cell);
        }
    };
    let index = |value: &Value| whole_number(value.to_string().trim_matches('"'));
    Some(Cell::new(index(row)?, index(col)?))
}
