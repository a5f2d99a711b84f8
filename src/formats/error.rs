//! Why a file could not be read, and where.

use std::fmt;

use super::{LegendEntry, Remedy};
use crate::grid::GridError;

/// A place in a text file, counted from 1 as editors do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The character within the line.
    pub column: usize,
}

impl Position {
    /// The place of the byte at `offset` in `text`.
    pub fn of_offset(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }
}

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// Where the fault is, if it has one place.
    pub position: Option<Position>,
    /// The cause, and what to change in the file.
    pub message: String,
    /// The choices that may get the file read as it is, the likeliest first.
    pub remedies: Vec<Remedy>,
    /// The symbols or names that were found, if giving them roles may help.
    pub legend: Vec<LegendEntry>,
}

impl ReadError {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            position: None,
            message: message.to_string(),
            remedies: Vec::new(),
            legend: Vec::new(),
        }
    }

    pub(super) fn with(mut self, remedy: Remedy) -> Self {
        self.remedies.push(remedy);
        self
    }

    pub(crate) fn at(position: Position, message: impl fmt::Display) -> Self {
        Self {
            position: Some(position),
            ..Self::new(message)
        }
    }
}

impl From<GridError> for ReadError {
    fn from(error: GridError) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = self.position {
            write!(f, "{position}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// `text` in quotes, cut short if it would swamp a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// `names` in quotes and between commas, cut short if they are very many.
pub(crate) fn listed(names: &[impl AsRef<str>]) -> String {
    listed_up_to(40, names)
}

pub(super) fn listed_up_to(most: usize, names: &[impl AsRef<str>]) -> String {
    let shown: Vec<String> = names
        .iter()
        .take(most)
        .map(|name| quoted(name.as_ref()))
        .collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
