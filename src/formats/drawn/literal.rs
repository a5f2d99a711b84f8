//! An array of rows in source code of any language: lists or strings, one after another with
//! the same punctuation between them.

use std::ops::Range;

use super::Lines;
use crate::formats::legend::{is_solid, plain_role};
use crate::formats::text::{self, Line};
use crate::grid::Grid;

/// The fewest cells in a row, so that a list of places is no grid.
const LEAST_CELLS: usize = 3;

/// The arrays of rows in a text that could each be its grid.
pub(super) struct Arrays<'a> {
    text: &'a str,
    /// In the order of the text, each as the bytes of its rows.
    arrays: Vec<Vec<Range<usize>>>,
    pub largest: usize,
}

/// One array of rows.
pub(super) struct Literal<'a> {
    pub rows: Vec<Line<'a>>,
    pub kind: Lines,
    /// Whether it goes on with a row such as `[1] * 15`.
    pub has_computed_rows: bool,
    /// What is before it, and what is after it.
    pub code: [&'a str; 2],
}

impl<'a> Arrays<'a> {
    pub fn len(&self) -> usize {
        self.arrays.len()
    }

    pub fn get(&self, index: usize) -> Literal<'a> {
        let (text, rows) = (self.text, &self.arrays[index]);
        let code = [&text[..rows[0].start], &text[rows[rows.len() - 1].end..]];
        let beside = [code[0].lines().nth_back(1), code[1].lines().nth(1)];
        let is_computed = |line: &str| {
            let row = line.split_once('*').map_or("", |(row, _)| row.trim());
            (3..=6).contains(&row.len()) && row.ends_with([']', '"', '\''])
        };
        // Only a block of text has rows with nothing but a line end between them.
        let is_block = text[rows[0].end..rows[1].start].trim().is_empty();
        Literal {
            rows: lines(text, rows),
            kind: if !is_block && rows.len() > 2 {
                Lines::Rows
            } else {
                Lines::Loose
            },
            has_computed_rows: beside.into_iter().flatten().any(is_computed),
            code,
        }
    }
}

pub(super) fn find(text: &str) -> Option<Arrays<'_>> {
    let top = &text.as_bytes()[..text.len().min(1 << 16)];
    if !top.iter().any(|byte| b"[{(\"'".contains(byte)) {
        return None;
    }
    let (mut lists, mut strings) = (Runs::new(text), Runs::new(text));
    let mut blocks = Vec::new();
    let (bytes, mut at, mut open) = (text.as_bytes(), 0, None);
    while let Some(skipped) = bytes[at..].iter().position(|byte| {
        matches!(
            byte,
            b'[' | b'{' | b'(' | b']' | b'}' | b')' | b'"' | b'\'' | b'`' | b'/' | b'#' | b'-'
        )
    }) {
        at += skipped + 1;
        let rest = &text[at..];
        match bytes[at - 1] {
            b'[' | b'{' | b'(' => open = Some(at),
            b']' | b'}' | b')' => {
                let list = open.take().map(|start| start..at - 1);
                let is_row = |list: &Range<usize>| {
                    text[list.clone()]
                        .matches([',', ' '])
                        .nth(LEAST_CELLS - 2)
                        .is_some()
                        && !is_pair(&text[list.clone()])
                        && !is_object(&text[list.clone()])
                };
                match list.filter(is_row) {
                    Some(list) if is_stack(&text[list.clone()]) => {
                        let lines = text[list.clone()].lines();
                        let is_table = lines.filter(|line| commas(line) > 1).nth(1).is_some();
                        blocks.extend((is_table && blocks.len() < 64).then_some(list));
                    }
                    Some(list) => lists.push(list),
                    None => {}
                }
            }
            b'/' | b'#' | b'-' => {
                let is_after_row =
                    open.is_none() || text[..at - 1].trim_end_matches([' ', '\t']).ends_with('\n');
                let is_comment = match bytes[at - 1] {
                    b'/' => rest.starts_with("/ ") || is_after_row && rest.starts_with('/'),
                    b'#' => is_after_row,
                    _ => rest.starts_with("- ") && is_after_row,
                };
                if is_comment {
                    at += rest.find('\n').unwrap_or(rest.len());
                }
            }
            b'`' if !text[..at - 1]
                .trim_end()
                .ends_with(['=', '(', '[', ',', ':']) => {}
            quote if quote == b'`' || rest.as_bytes().starts_with(&[quote; 2]) => {
                let extra = if quote == b'`' { 0 } else { 2 };
                let (fence, start) = (&text[at - 1..at + extra], at + extra);
                let end = text[start..].find(fence).map(|length| start + length);
                blocks.extend(end.map(|end| start..end).filter(|_| blocks.len() < 64));
                (at, open) = (end.map_or(start, |end| end + fence.len()), None);
            }
            quote => {
                let Some(length) = rest.bytes().position(|byte| byte == quote || byte == b'\n')
                else {
                    break;
                };
                if bytes[at + length] == quote {
                    let is_key = rest[length + 1..].trim_start_matches(' ').starts_with(':');
                    if length >= LEAST_CELLS
                        && !is_key
                        && !(rest.starts_with('(') && is_pair(&rest[..length]))
                    {
                        let row = &rest[..length];
                        strings.push(at..at + row.strip_suffix("\\n").unwrap_or(row).len());
                    }
                    at += length + 1;
                }
            }
        }
    }
    let mut arrays = lists.finish();
    // Strings side by side are rows only in a list of their own; in a table they are cells.
    arrays.extend(strings.finish().into_iter().filter(|rows| {
        let is_stacked = rows
            .windows(2)
            .all(|pair| text[pair[0].end..pair[1].start].contains('\n'));
        let before = text[..rows[0].start - 1].trim_end();
        let is_even = rows.iter().all(|row| row.len() == rows[0].len());
        match before.ends_with("\":") {
            true => is_drawn(&text[rows[0].clone()]) && (is_stacked || is_even),
            false => is_stacked || is_even && before.ends_with(['[', '{']),
        }
    }));
    arrays.extend(blocks.into_iter().map(|block| {
        let lines = text::lines(&text[block])
            .filter(|line| !line.is_blank())
            .take(Grid::MAX_SIDE + 1);
        let start = |line: &Line| line.text.as_ptr().addr() - text.as_ptr().addr();
        let indent = |line: Line| line.text.len() - line.text.trim_ascii_start().len();
        let indent = lines.clone().map(indent).min().unwrap_or(0);
        lines
            .map(|line| start(&line) + indent..start(&line) + uncommented(line.text).len())
            .filter(|row| !row.is_empty())
            .collect()
    }));
    arrays.retain(|rows| is_grid(text, rows));
    // Ragged rows without a wall may be any text.
    let size = |rows: &[Range<usize>]| {
        let is_even = rows.iter().all(|row| row.len() == rows[0].len());
        let bytes: usize = rows.iter().map(|row| text[row.clone()].trim().len()).sum();
        bytes * (1 + usize::from(is_even || text[rows[0].clone()].contains(is_solid)))
    };
    let largest = arrays.iter().rev().max_by_key(|rows| size(rows))?.clone();
    let (span, least) = (
        largest[0].start..largest[largest.len() - 1].end,
        size(&largest) / 4,
    );
    arrays.retain(|rows| {
        *rows == largest || !span.contains(&rows[0].start) && rows.len() >= 3 && size(rows) >= least
    });
    arrays.sort_by_key(|rows| rows[0].start);
    Some(Arrays {
        text,
        largest: arrays.iter().position(|rows| *rows == largest)?,
        arrays,
    })
}

/// `line` without a comment after its numbers.
fn uncommented(line: &str) -> &str {
    let code = line
        .split_once("//")
        .or(line.split_once("/*"))
        .map(|(code, _)| code.trim_end());
    code.filter(|code| code.ends_with(|last: char| last == ',' || last.is_ascii_digit()))
        .unwrap_or(line)
}

/// The commas between the fields of a line.
fn commas(line: &str) -> usize {
    uncommented(line)
        .trim()
        .trim_matches(',')
        .matches(',')
        .count()
}

/// Whether `list` is a whole grid, of strings or with a row on each line, and no row that was wrapped.
fn is_stack(list: &str) -> bool {
    if !list.contains('\n') {
        let first = list.trim_start().strip_prefix('"');
        return first
            .and_then(|rest| rest.split('"').next())
            .is_some_and(is_drawn);
    }
    let lines = list
        .lines()
        .map(str::trim)
        .filter(|line| line.contains([',', '"', '\'']));
    let counts: Vec<usize> = lines.clone().map(commas).collect();
    let is_string = |line: &str| {
        let text = line.trim_matches(['"', '\'', ',']);
        line.starts_with(['"', '\'']) && text.len() > 4 && plain_role(text).is_none()
    };
    counts.len() >= LEAST_CELLS
        && match counts[0] {
            0 => lines.clone().all(is_string),
            first => first > 1 && counts.iter().all(|&count| count == first),
        }
}

/// Whether `row` is mostly one character, as a top row is and a word is not.
fn is_drawn(row: &str) -> bool {
    let is_most = |character| 2 * row.matches(character).count() > row.len();
    row.len() > 3 && row.chars().take(16).any(is_most)
}

fn is_object(list: &str) -> bool {
    let first = list.split(',').next().unwrap_or(list);
    first.len() > 4 && first.contains("\":")
}

fn is_pair(list: &str) -> bool {
    list.len() < 40
        && list
            .split([',', ' '])
            .filter(|field| !field.is_empty())
            .count()
            < LEAST_CELLS
}

/// Whether `rows` are as monotonous as a map is, and code and sentences are not.
fn is_grid(text: &str, rows: &[Range<usize>]) -> bool {
    let sample = rows
        .iter()
        .take(16)
        .flat_map(|row| text[row.clone()].chars().take(256));
    let mut characters: Vec<char> = sample.filter(|c| !"\"',\n".contains(*c)).collect();
    characters.sort_unstable();
    let mut counts: Vec<usize> = characters.chunk_by(char::eq).map(<[char]>::len).collect();
    counts.sort_unstable();
    let is_numbers = characters
        .iter()
        .all(|c| c.is_ascii_digit() || c.is_whitespace() || "-.".contains(*c));
    rows.len() >= 2
        && (is_numbers
            || 10 * counts.iter().rev().take(5).sum::<usize>() >= 7 * characters.len()
                && 2 * counts.len() <= characters.len())
}

fn lines<'a>(text: &'a str, rows: &[Range<usize>]) -> Vec<Line<'a>> {
    let (mut number, mut indent, mut at) = (1, 0, 0);
    let line = |row: &Range<usize>| {
        let passed = &text[std::mem::replace(&mut at, row.start)..row.start];
        number += passed.bytes().filter(|&byte| byte == b'\n').count();
        indent = match passed.rsplit_once('\n') {
            Some((_, start)) => start.chars().count(),
            None => indent + passed.chars().count(),
        };
        Line {
            number,
            indent,
            text: &text[row.clone()],
        }
    };
    rows.iter().map(line).collect()
}

/// Gathers items into runs of those that have the same punctuation between them.
struct Runs<'a> {
    text: &'a str,
    done: Vec<Vec<Range<usize>>>,
    current: Vec<Range<usize>>,
    between: Option<String>,
}

impl<'a> Runs<'a> {
    const MOST: usize = 1024;

    fn new(text: &'a str) -> Self {
        Self {
            text,
            done: Vec::new(),
            current: Vec::new(),
            between: None,
        }
    }

    fn push(&mut self, item: Range<usize>) {
        if let Some(last) = self.current.last().cloned() {
            let between = punctuation(&self.text[last.end..item.start]);
            if between.is_none() || self.between.is_some() && between != self.between {
                // Two items are no evidence, and the second may start the real run.
                let is_false_start = self.current.len() == 2 && between.is_some();
                self.end_run();
                self.current.extend(is_false_start.then_some(last));
            }
            self.between = between.filter(|_| !self.current.is_empty());
        }
        if self.current.len() <= Grid::MAX_SIDE {
            self.current.push(item);
        } else if let Some(last) = self.current.last_mut() {
            *last = item;
        }
    }

    fn end_run(&mut self) {
        let run = std::mem::take(&mut self.current);
        if run.len() >= 2 && self.done.len() < Self::MOST {
            self.done.push(run);
        }
    }

    fn finish(mut self) -> Vec<Vec<Range<usize>>> {
        self.end_run();
        self.done
    }
}

/// What stands between two items, without comments, blanks and indices, if it is short.
fn punctuation(between: &str) -> Option<String> {
    let code = between
        .split('\n')
        .map(|line| line.split(['#', '/', '-']).next().unwrap_or(line));
    let marks = code
        .flat_map(str::chars)
        .filter(|c| !c.is_whitespace() && !c.is_ascii_digit());
    let marks: String = marks.take(33).collect();
    // A name is given to another array, and an index to another row of the same one.
    let starts_another =
        marks.contains(['=', ':']) && !["[]=", "+=", "},{"].iter().any(|next| marks.contains(next));
    (marks.len() <= 32 && !starts_another).then_some(marks)
}
