//! Grids that are drawn with a character a cell.

use std::collections::BTreeMap;

use super::blocks::{self, Look, Seen, Surroundings, has_word};
use super::remarks::{admit_even, admit_kin, dismiss_numbers, dismiss_ornaments, shed};
use super::{Found, Lines, layout};
use crate::formats::legend::{Assignment, is_mark, is_solid, is_stroke};
use crate::formats::sheet::{Sheet, only_character};
use crate::formats::text::Line;
use crate::formats::{Format, Note, ReadError, ReadOptions};

/// The characters that the bulk of a grid is made of.
struct Ground(Vec<char>);

impl Ground {
    fn of(sample: &[Line], given: &[Assignment]) -> Self {
        let mut counts: BTreeMap<char, usize> = BTreeMap::new();
        // Sentences would swamp a small grid.
        let is_sentence =
            |line: &&Line| line.text.trim().contains(' ') && line.text.split(' ').any(is_varied);
        for line in sample.iter().filter(|line| !is_sentence(line)) {
            for character in line
                .characters()
                .filter(|character| !character.is_whitespace())
            {
                *counts.entry(character).or_default() += 1;
            }
        }
        let count = |is_in: &dyn Fn(char) -> bool| -> usize {
            counts
                .iter()
                .filter(|&(&character, _)| is_in(character))
                .map(|(_, count)| count)
                .sum()
        };
        let all = count(&|_| true);
        let [digits, strokes] = [count(&|c| c.is_ascii_digit()), count(&is_stroke)];
        let hexadecimal_letters = counts
            .keys()
            .filter(|c| c.is_ascii_hexdigit() && !c.is_ascii_digit());
        let is_hexadecimal = hexadecimal_letters.count() >= 4
            && 10 * count(&|c| c.is_ascii_hexdigit()) >= 7 * all
            && 5 * digits >= all;
        let is_common = |&(&character, &count): &(&char, &usize)| match character {
            '0'..='9' => 10 * digits >= 3 * all,
            _ if character.is_ascii_hexdigit() && is_hexadecimal => true,
            _ if is_stroke(character) && 10 * strokes >= 3 * all => true,
            // No letter is this common in a language.
            _ if character.is_alphabetic() => count >= 4 && 6 * count >= all,
            _ => count >= 4 && 12 * count >= all,
        };
        let common = counts
            .iter()
            .filter(is_common)
            .map(|(&character, _)| character);
        Self(
            common
                .chain(
                    given
                        .iter()
                        .filter_map(|given| only_character(&given.symbol)),
                )
                .collect(),
        )
    }

    fn has(&self, character: char) -> bool {
        character == '.' || is_solid(character) || self.0.contains(&character)
    }

    fn look(&self, line: Line, kind: Lines) -> Look {
        let whole = line.text.trim();
        let start = Line {
            text: whole,
            ..line
        }
        .start(96);
        let (mut ground, mut marks, mut unknown) = (0, 0, 0);
        for character in start
            .characters()
            .filter(|character| !character.is_whitespace())
        {
            let is_known = is_mark(character) && !character.is_ascii_digit()
                || kind == Lines::Layout && layout::role(character).is_some();
            *match self.has(character) {
                true => &mut ground,
                false if is_known => &mut marks,
                false => &mut unknown,
            } += 1;
        }
        let mostly_ground = ground > marks + unknown;
        let is_wall = |character| character != '.' && self.has(character);
        let is_walled = whole.starts_with(is_wall) && whole.ends_with(is_wall);
        let has_one_slip = unknown == 1
            && ground + marks >= 2
            && start
                .text
                .split(' ')
                .all(|part| part.len() < 2 || !part.chars().all(char::is_alphabetic));
        if whole.is_empty() {
            Look::Blank
        } else if marks + unknown >= 3 && has_word(start.text, |character| self.has(character)) {
            if mostly_ground || is_walled {
                Look::Doubtful
            } else {
                Look::Remark
            }
        } else if unknown == 0 || mostly_ground || has_one_slip {
            Look::Row
        } else if ground + marks >= unknown || is_walled || !has_word(start.text, |_| false) {
            Look::Doubtful
        } else {
            Look::Remark
        }
    }

    fn see<'a>(&self, lines: &[Line<'a>], kind: Lines) -> Vec<Seen<'a>> {
        let see = |&line: &Line<'a>| match self.look(line, kind) {
            look @ Look::Blank => Seen {
                line,
                look,
                width: line.text.chars().count(),
            },
            look => Seen {
                line,
                look,
                width: line.width(),
            },
        };
        let mut seen: Vec<Seen> = lines.iter().map(see).collect();
        admit_kin(&mut seen);
        dismiss_ornaments(&mut seen);
        seen
    }
}

/// Whether `part` has four different letters.
fn is_varied(part: &str) -> bool {
    let mut letters: Vec<char> = part.chars().filter(|c| c.is_alphabetic()).collect();
    letters.sort_unstable();
    letters.dedup();
    letters.len() >= 4
}

/// The lines of `sample` that are rows of characters.
pub(super) fn rows<'a>(sample: &[Line<'a>], given: &[Assignment]) -> Vec<Line<'a>> {
    let seen = Ground::of(sample, given).see(sample, Lines::Loose);
    let rows = seen.iter().filter(|seen| seen.look == Look::Row);
    rows.map(|seen| seen.line).collect()
}

pub(super) fn find(
    lines: &[Line],
    sample: &[Line],
    kind: Lines,
    options: &ReadOptions,
) -> Result<Found, ReadError> {
    let mut seen = Ground::of(sample, &options.legend).see(lines, kind);
    dismiss_numbers(&mut seen);
    if kind == Lines::Rows {
        admit_even(&mut seen);
    }
    let mut surroundings = Surroundings::default();
    let mut block = surroundings.choose(&seen, kind, options.level.as_deref())?;
    shed(&mut block, &seen);

    let written = || {
        seen[block.clone()]
            .iter()
            .filter(|seen| seen.look != Look::Blank)
    };
    let cols = written().map(|seen| seen.width).max().unwrap_or(0);
    let has = |character| written().any(|seen| seen.line.text.trim_end().contains(character));
    let spaces_are_floor =
        has(' ') || !['.', '0', '-'].into_iter().any(has) && written().count() > 1 && cols > 1;
    let is_open_row = |seen: &Seen| {
        spaces_are_floor
            && seen.look == Look::Blank
            && seen.width >= cols
            && !seen.line.text.contains('\t')
    };
    let (size, last) = (blocks::numbers(seen[0].line).unwrap_or_default(), block.end);
    blocks::grow(&mut block, &seen, is_open_row);
    // A size tells rows of floor from blank lines.
    let fits = |end: &usize| blocks::is_size(&size, end - block.start, cols);
    block.end = (last..block.end).find(fits).unwrap_or(block.end);
    let rows = seen[block]
        .iter()
        .filter(|seen| seen.look != Look::Blank || is_open_row(seen));
    let rows: Vec<Line> = rows.map(|seen| seen.line).collect();
    surroundings.leave_out(&seen, &rows, cols);

    let mut sheet = Sheet::of_characters(&rows, None)?;
    let digits = sheet
        .symbols
        .iter()
        .filter(|symbol| symbol.id.is_ascii_digit());
    let is_numeric = 2 * digits.map(|symbol| symbol.count).sum::<usize>() >= sheet.cells.len();
    let format = if kind == Lines::Layout && layout::may_fit(&sheet) || layout::fits(&sheet) {
        sheet = layout::cut(sheet, &rows, &mut surroundings.notes)?;
        Format::Lay
    } else if let Some(compact) = without_spacing(&sheet) {
        sheet = compact?;
        surroundings.notes.push(Note::new(
            "the blank columns between the marks are read as spacing, not as floor",
        ));
        Format::Text
    } else if is_numeric {
        let short = rows
            .iter()
            .find(|row| row.width() < cols)
            .filter(|_| sheet.is_padded);
        let note = |row: &Line| {
            Note::new(format_args!(
                "short rows, such as line {}, end in floor",
                row.number
            ))
        };
        surroundings.notes.extend(short.map(note));
        Format::Numeric
    } else {
        Format::Text
    };
    if let Some(columns @ 1..) = indent(&sheet) {
        surroundings.notes.push(Note::new(format_args!(
            "every row is indented by {columns}, and those spaces are read as cells"
        )));
    }
    Ok(Found {
        sheet,
        format,
        surroundings,
    })
}

/// How many columns of `sheet` hold only spaces, before the first that has a mark.
fn indent(sheet: &Sheet) -> Option<usize> {
    let rows = sheet.cells.chunks(sheet.cols);
    rows.filter_map(|row| row.iter().position(|&id| id != b' '))
        .min()
}

/// The marks alone, if they stand in every few columns, as a grid is printed to look square.
fn without_spacing(sheet: &Sheet) -> Option<Result<Sheet, ReadError>> {
    let is_mark = |id: &u8| *id != b' ';
    let rows = || sheet.cells.chunks(sheet.cols);
    let indent = indent(sheet)?;
    let rows = || rows().map(|row| &row[indent..]);
    let step = (2..=4).find(|&step| {
        let is_spaced = |row: &[u8]| row.chunks(step).all(|cell| !cell[1..].iter().any(is_mark));
        let is_full = |row: &[u8]| row.iter().step_by(step).filter(|id| !is_mark(id)).count() <= 1;
        sheet.rows >= 3
            && sheet.cols - indent > 3 * step
            && rows().all(is_spaced)
            && rows().any(is_full)
    })?;
    let cells = rows().flat_map(|row| row.iter().step_by(step));
    Some(sheet.redrawn(
        (sheet.cols - indent).div_ceil(step),
        cells.copied().collect(),
    ))
}
