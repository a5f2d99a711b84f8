//! Which of a file's lines are the grid, and what to say of the others.

use std::ops::Range;

use super::Lines;
use super::places::Places;
use crate::formats::error::quoted;
use crate::formats::legend::is_mark;
use crate::formats::text::Line;
use crate::formats::{Choice, Loaded, Note, ReadError, Remedy};

/// How much a line looks like a row of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Blank,
    Row,
    /// A row if it is as wide as the row next to it, otherwise a remark.
    Doubtful,
    Remark,
}

/// A line, as a reader of one kind of grid sees it.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub line: Line<'a>,
    pub look: Look,
    /// In cells.
    pub width: usize,
}

/// Whether `line` has letters in a row that are too varied to be marks, such as a crowd of
/// enemies. A letter that `is_ground` ends a word.
pub(super) fn has_word(line: &str, is_ground: impl Fn(char) -> bool) -> bool {
    line.split(|c: char| !c.is_alphabetic() || is_ground(c))
        .any(|letters| {
            let is_crowd = letters
                .chars()
                .all(|c| "PEGXO".contains(c.to_ascii_uppercase()));
            let mut triples = letters.as_bytes().windows(3);
            let has_run = triples.any(|three| three[0].is_ascii() && three == [three[0]; 3]);
            !is_crowd && !has_run && letters.chars().nth(2).is_some()
        })
}

/// The few whole numbers that `line` is made of, if it is, such as a size or a place.
pub(super) fn numbers(line: Line) -> Option<Vec<usize>> {
    let fields = line
        .text
        .split(|c: char| c.is_whitespace() || ",;\"x()".contains(c));
    let number = |field: &str| {
        let is_plain = field.len() == 1 || field.len() <= 4 && !field.starts_with('0');
        field.parse().ok().filter(|_| is_plain)
    };
    // No size is 0, so there an x is a mark among digits.
    let has_x = line.start(64).text.contains('x');
    let numbers = fields.filter(|field| !field.is_empty()).take(7).map(number);
    numbers
        .collect::<Option<Vec<_>>>()
        .filter(|numbers| (1..7).contains(&numbers.len()) && !(has_x && numbers.contains(&0)))
}

/// Whether `numbers` give the size of a grid, in either order.
pub(super) fn is_size(numbers: &[usize], rows: usize, cols: usize) -> bool {
    [[rows, cols], [cols, rows]]
        .iter()
        .any(|size| size == numbers)
        || numbers == [rows] && rows == cols
}

/// The width that most of `lines` have.
pub(super) fn usual_width(lines: &[Seen]) -> usize {
    let rows = lines.iter().filter(|seen| seen.look != Look::Blank);
    let mut widths: Vec<usize> = rows.map(|seen| seen.width).collect();
    widths.sort_unstable();
    let longest = widths
        .chunk_by(usize::eq)
        .max_by_key(|run| run.len() * run[0]);
    longest.map_or(0, |run| run[0])
}

/// Adds to `block` the lines right above and below it that are rows of bare floor.
pub(super) fn grow(block: &mut Range<usize>, lines: &[Seen], is_floor: impl Fn(&Seen) -> bool) {
    let continues = |index: usize, row: usize| {
        lines.get(index).is_some_and(|seen| {
            is_floor(seen) && seen.line.number.abs_diff(lines[row].line.number) == 1
        })
    };
    while continues(block.start.wrapping_sub(1), block.start) {
        block.start -= 1;
    }
    while continues(block.end, block.end - 1) {
        block.end += 1;
    }
}

/// The `wanted` one of `count` grids, or else the `usual` one, and the levels that they make.
pub(super) fn pick(
    count: usize,
    wanted: Option<&str>,
    usual: usize,
) -> Result<(usize, Vec<Choice>), ReadError> {
    if count == 1 {
        return Ok((0, Vec::new()));
    }
    let names: Vec<String> = (0..count).map(|index| index.to_string()).collect();
    let chosen = wanted.map_or(Ok(usual), |wanted| {
        names.iter().position(|name| name == wanted).ok_or_else(|| {
            ReadError::new(format_args!("there is no grid {}", quoted(wanted)))
                .with(Remedy::Level(names.clone()))
        })
    })?;
    Ok((chosen, Choice::among(names, chosen)))
}

/// What a file has beside the grid that was read.
#[derive(Default)]
pub(super) struct Surroundings {
    pub notes: Vec<Note>,
    levels: Vec<Choice>,
    /// The lines of numbers that are not the size, each with its numbers.
    numbers: Vec<(usize, Vec<usize>)>,
    has_size: bool,
    /// The start and the goal that a remark names.
    places: Option<Places>,
    /// Whether a place on such a line counts rooms between thin walls, as x and y.
    pub counts_rooms: bool,
}

impl Surroundings {
    /// The lines of the `wanted` grid, or else of the first, from its first row to its last.
    pub fn choose(
        &mut self,
        lines: &[Seen],
        kind: Lines,
        wanted: Option<&str>,
    ) -> Result<Range<usize>, ReadError> {
        const LEAST_ROWS: usize = 3;
        let is_row = |seen: &Seen| seen.look == Look::Row;
        let ends = lines
            .iter()
            .position(is_row)
            .zip(lines.iter().rposition(is_row));
        if let (Lines::Rows, Some((first, last))) = (kind, ends) {
            return Ok(first..last + 1);
        }
        let mut blocks = blocks(lines);
        let rows = |block: &Range<usize>| {
            lines[block.clone()]
                .iter()
                .filter(|seen| seen.look != Look::Blank)
                .count()
        };
        let size = |block: &Range<usize>| rows(block) * usual_width(&lines[block.clone()]);
        // Among the many lines of source code, a few look like a tiny grid.
        let largest = blocks.iter().rev().max_by_key(|block| size(block)).cloned();
        let Some(largest) = largest.filter(|block| size(block) > 24 || lines.len() < 60) else {
            return Err(ReadError::new(
                "no grid found; draw one with # for a wall and . for floor, or write rows of 1 and 0",
            ));
        };
        if rows(&largest) == 1 && blocks.len() > 1 {
            let stray = lines[blocks[0].end..]
                .iter()
                .find(|seen| seen.look != Look::Blank);
            let stray = stray.unwrap_or(&lines[blocks[0].start]).line;
            return Err(stray.error(0, "this line is no row of a grid, yet stands between two"));
        }
        let least_size = size(&largest) / 16;
        blocks.retain(|block| {
            *block == largest
                || rows(block) >= LEAST_ROWS && size(block) >= least_size.max(3 * rows(block))
        });
        let chosen;
        (chosen, self.levels) = pick(blocks.len(), wanted, 0)?;
        if blocks.len() > 1 && wanted.is_none() {
            let (count, last) = (blocks.len(), lines[blocks[0].end - 1].line.number);
            let note = Note::new(format_args!(
                "the file holds {count} grids; the first, down to line {last}, is read"
            ));
            self.notes
                .push(note.with(Remedy::other_levels(&self.levels)));
        }
        Ok(blocks.swap_remove(chosen))
    }

    /// Takes note of the `lines` that are not among the `rows` of a grid that is `cols` wide.
    pub fn leave_out(&mut self, lines: &[Seen], rows: &[Line], cols: usize) {
        const MOST: usize = 6;
        let is_row = |line: Line| {
            rows.binary_search_by_key(&line.number, |row| row.number)
                .is_ok()
        };
        let remarks = lines.iter().filter(|seen| !is_row(seen.line));
        self.places =
            Places::named(remarks.map(|seen| seen.line.text)).filter(|_| self.levels.is_empty());
        let mut dropped = Vec::new();
        for &Seen { line, look, width } in lines.iter().filter(|seen| !is_row(seen.line)) {
            let is_wide =
                width == cols || width > cols && !has_word(line.start(256).text, |_| false);
            match numbers(line) {
                _ if self
                    .levels
                    .first()
                    .is_some_and(|first| !first.chosen || line.number > rows[0].number) => {}
                Some(numbers) if !self.has_size && is_size(&numbers, rows.len(), cols) => {
                    self.has_size = true
                }
                Some(numbers) if numbers.len() == 6 && is_size(&numbers[..2], rows.len(), cols) => {
                    self.numbers.push((line.number, numbers[2..].to_vec()))
                }
                Some(numbers) => self.numbers.push((line.number, numbers)),
                None if is_wide && cols > 1 || matches!(look, Look::Row | Look::Doubtful) => {
                    dropped.push(line.number.to_string())
                }
                None => {}
            }
        }
        if let [(_, one), (_, other), ..] = &self.numbers[..]
            && is_size(&[&one[..], other].concat(), rows.len(), cols)
        {
            self.numbers.drain(..2);
            self.has_size = true;
        }
        let count = dropped.len();
        dropped.truncate(MOST);
        let more = if count > MOST {
            format!(" and {} more", count - MOST)
        } else {
            String::new()
        };
        self.notes.extend(match (count, dropped.join(", ")) {
            (0, _) => None,
            (1, line) => Some(Note::new(format_args!(
                "line {line} is not read as a row of the grid"
            ))),
            (_, lines) => Some(Note::new(format_args!(
                "lines {lines}{more} are not read as rows of the grid"
            ))),
        });
    }

    pub fn add_to(mut self, loaded: &mut Loaded) {
        let numbers = self.numbers.iter().flat_map(|(_, numbers)| numbers);
        let numbers: Vec<usize> = numbers.copied().collect();
        // Without a size beside it, one pair is more likely a size of another kind.
        let bare = Places::bare(&numbers).filter(|_| self.has_size || numbers.len() > 2);
        let put = |places: Places| places.put(&mut loaded.level, self.counts_rooms);
        let placed = bare.or(self.places).and_then(put);
        self.notes.extend(placed.or(match self.numbers[..] {
            [] => None,
            [(line, _)] => Some(Note::new(format_args!(
                "the numbers on line {line} are left out"
            ))),
            [(line, _), ..] => Some(Note::new(format_args!(
                "{} lines of numbers, from line {line} on, are left out",
                self.numbers.len()
            ))),
        }));
        loaded.notes.splice(0..0, self.notes);
        loaded.levels = self.levels;
    }
}

/// The runs of lines that could each be a grid.
fn blocks(lines: &[Seen]) -> Vec<Range<usize>> {
    let mut is_row: Vec<bool> = lines.iter().map(|seen| seen.look == Look::Row).collect();
    let downwards = (1..lines.len()).map(|index| (index, index - 1));
    for (index, beside) in downwards
        .clone()
        .chain(downwards.rev().map(|(below, above)| (above, below)))
    {
        let (seen, row) = (lines[index], lines[beside]);
        let is_like = seen.width == row.width && seen.line.number.abs_diff(row.line.number) == 1;
        is_row[index] |= seen.look == Look::Doubtful && is_row[beside] && is_like;
    }
    for index in 1..lines.len().saturating_sub(1) {
        let is_wide = 2 * lines[index].width >= lines[index - 1].width.min(lines[index + 1].width);
        let number = |index: usize| lines[index].line.number;
        let is_midway = number(index - 1) + number(index + 1) == 2 * number(index);
        is_row[index] |= lines[index].look == Look::Doubtful
            && is_wide
            && is_midway
            && is_row[index - 1]
            && is_row[index + 1];
    }

    let mut paragraphs: Vec<Range<usize>> = Vec::new();
    for index in (0..lines.len()).filter(|&index| is_row[index]) {
        match paragraphs.last_mut() {
            Some(last) if lines[last.end - 1].line.number + 1 >= lines[index].line.number => {
                last.end = index + 1
            }
            _ => paragraphs.push(index..index + 1),
        }
    }
    let mut blocks: Vec<Range<usize>> = Vec::new();
    let mut above = 0..0;
    for paragraph in paragraphs {
        let is_next = lines[above.end..paragraph.start]
            .iter()
            .all(|seen| seen.look == Look::Blank);
        match blocks.last_mut() {
            Some(block) if is_next && !are_apart(&lines[above], &lines[paragraph.clone()]) => {
                block.end = paragraph.end
            }
            _ => blocks.push(paragraph.clone()),
        }
        above = paragraph;
    }
    blocks
}

/// Whether a blank line between these paragraphs parts two things, and is no gap in one grid.
fn are_apart(above: &[Seen], below: &[Seen]) -> bool {
    let is_foreign_to = |grid: &[Seen], other: &[Seen]| {
        let width = grid[0].width;
        grid.len() >= 3
            && grid.iter().all(|seen| seen.width == width)
            && other.iter().all(|seen| seen.width != width)
    };
    let is_closed = |grid: &[Seen]| {
        let is_even = |seen: &Seen| {
            let mut marks = seen
                .line
                .text
                .chars()
                .filter(|c| !c.is_whitespace() && !",;".contains(*c));
            2 * marks.clone().count() > seen.width.min(seen.line.text.trim().len())
                && marks.next().is_some_and(|first| {
                    !matches!(first, '.' | '0') && marks.all(|mark| mark == first)
                })
        };
        grid.len() >= 3 && is_even(&grid[0]) && is_even(&grid[grid.len() - 1])
    };
    let is_remark_on = |grid: &[Seen], other: &[Seen]| {
        let is_new = |character: &char| {
            !grid
                .iter()
                .take(64)
                .any(|seen| seen.line.text.contains(*character))
        };
        let characters = other
            .iter()
            .flat_map(|seen| seen.line.text.chars().take(64));
        grid.len() >= 3
            && other.len() <= 2
            && characters.filter(|c| !is_mark(*c) && is_new(c)).count() >= 4
    };
    let is_aside = |grid, other| is_foreign_to(grid, other) || is_remark_on(grid, other);
    is_aside(above, below) || is_aside(below, above) || is_closed(above) && is_closed(below)
}
