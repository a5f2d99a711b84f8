//! Grids that are drawn with a character a cell.

use std::collections::BTreeMap;

use super::blocks::{self, Look, Seen, Surroundings, has_word};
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
        if kind == Lines::Rows {
            Look::Row
        } else if whole.is_empty() {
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

/// The characters of some of the `rows`, sorted.
fn alphabet<'a>(rows: impl Iterator<Item = &'a Seen<'a>>) -> Vec<char> {
    let starts = rows.take(64).map(|seen| seen.line.start(256).text.trim());
    let mut characters: Vec<char> = starts.flat_map(str::chars).collect();
    characters.sort_unstable();
    characters
}

/// The share of `line` that is written in the `alphabet`.
fn kinship(line: Line, alphabet: &[char]) -> f64 {
    let characters = line.start(256).text.trim().chars();
    let known = characters
        .clone()
        .filter(|c| alphabet.binary_search(c).is_ok());
    known.count() as f64 / characters.count().max(1) as f64
}

/// Turns into rows the lines that go on from rows, and are written in the same characters.
fn admit_kin(lines: &mut [Seen]) {
    let alphabet = alphabet(lines.iter().filter(|seen| seen.look == Look::Row));
    let count = lines.len();
    let mut spread = |order: &mut dyn Iterator<Item = usize>| {
        let mut last: Option<(usize, usize)> = None;
        for index in order {
            let seen = &mut lines[index];
            let width = last.filter(|&(number, _)| number.abs_diff(seen.line.number) == 1);
            let width = width.map(|(_, width)| width);
            let fits = width.is_some_and(|width| 2 * seen.line.text.len() >= width);
            let least = if width == Some(seen.width) {
                0.55
            } else {
                0.75
            };
            if fits && seen.look != Look::Row && kinship(seen.line, &alphabet) >= least {
                seen.look = Look::Row;
            }
            last = match seen.look {
                Look::Row => Some(seen.width),
                Look::Blank => width.filter(|_| fits),
                _ => None,
            }
            .map(|width| (seen.line.number, width));
        }
    };
    spread(&mut (0..count));
    spread(&mut (0..count).rev());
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
    if kind != Lines::Rows {
        dismiss_numbers(&mut seen);
    }
    let mut surroundings = Surroundings::default();
    let mut block = surroundings.choose(&seen, options.level.as_deref())?;
    block.start += usize::from(kind != Lines::Rows && has_heading(&seen[block.clone()]));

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
    let format = if kind == Lines::Layout || layout::fits(&sheet) {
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

/// Whether the first of `rows` is a mix of characters that the others hardly have.
fn has_heading(rows: &[Seen]) -> bool {
    let alphabet = alphabet(rows[1..].iter());
    let common = alphabet.chunk_by(char::eq).filter(|run| run.len() > 2);
    let common: Vec<char> = common.map(|run| run[0]).collect();
    let mut own = self::alphabet(rows[..1].iter());
    own.dedup();
    own.retain(|character| !common.contains(character) && !is_solid(*character));
    rows.len() > 4 && own.len() >= 4 && kinship(rows[0].line, &common) < 0.5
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

/// Turns into remarks the lines of numbers around a grid: its size, places in it, or a ruler.
fn dismiss_numbers(lines: &mut [Seen]) {
    let rows: Vec<Seen> = lines
        .iter()
        .filter(|seen| seen.look == Look::Row)
        .copied()
        .collect();
    let (cols, Some(middle)) = (blocks::usual_width(&rows), rows.get(rows.len() / 2)) else {
        return;
    };
    let is_apart = |seen: &Seen| {
        let text = seen.line.text.trim();
        let is_foreign = text
            .chars()
            .any(|c| !c.is_ascii_digit() && !middle.line.text.contains(c));
        let is_ruler = |first: u8| {
            text.len() >= 5
                && text
                    .bytes()
                    .zip((0..10).cycle().skip(first.into()))
                    .all(|(own, digit)| own == b'0' + digit)
        };
        let is_date = || {
            text.chars()
                .all(|c| c.is_ascii_digit() || "-/.: ".contains(c))
                && text.starts_with(|c: char| c.is_ascii_digit())
        };
        let numbers = blocks::numbers(seen.line);
        let is_count = numbers
            .as_ref()
            .is_some_and(|numbers| numbers.iter().any(|&number| number > 1));
        let is_heading = numbers.as_ref().is_some_and(|numbers| {
            numbers.len() > 2 || numbers.len() == 2 && numbers.iter().any(|&number| number > 3)
        });
        is_ruler(0)
            || is_ruler(1)
            || is_foreign && is_count
            || is_heading && !middle.line.text.contains(|c: char| c.is_ascii_digit())
            || seen.width != cols
                && (is_foreign && is_date() && text.len() <= 16
                    || numbers.is_some() && 2 * seen.width <= cols)
    };
    let is_outside = |seen: &&mut Seen| seen.look != Look::Row || is_apart(seen);
    let dismiss = |seen: &mut Seen| {
        if seen.look != Look::Blank && is_apart(seen) {
            seen.look = Look::Remark;
        }
    };
    if rows.len() > 1 && lines.len() > 2 {
        lines.iter_mut().take_while(is_outside).for_each(dismiss);
        lines
            .iter_mut()
            .rev()
            .take_while(is_outside)
            .for_each(dismiss);
    }
}

/// Turns into remarks the lines that only adorn one: the rules above and below a title, and
/// the bare `#` within a comment.
fn dismiss_ornaments(lines: &mut [Seen]) {
    let is_rule = |seen: &Seen, marks: &[char]| {
        let text = seen.line.text.trim();
        !text.is_empty() && marks.iter().any(|&mark| text.trim_matches(mark).is_empty())
    };
    let written: Vec<usize> = (0..lines.len())
        .filter(|&index| lines[index].look != Look::Blank)
        .collect();
    let paragraphs: Vec<&[usize]> = written
        .chunk_by(|&a, &b| lines[a].line.number + 1 == lines[b].line.number)
        .collect();
    let mut ornaments = Vec::new();
    for paragraph in &paragraphs {
        let rows = || {
            paragraph
                .iter()
                .copied()
                .filter(|&index| lines[index].look == Look::Row)
        };
        let is_banner = paragraphs.len() > 1
            && rows().count() < paragraph.len()
            && rows().count() <= 2
            && rows().all(|index| is_rule(&lines[index], &['#', '*', '=', '-']))
            && (rows().count() == 2 || paragraph.len() > 2);
        ornaments.extend(paragraph.iter().copied().filter(|&index| {
            let (seen, above, below) = (
                &lines[index],
                lines.get(index.wrapping_sub(1)),
                lines.get(index + 1),
            );
            let is_comment =
                |other: &Seen| other.look == Look::Remark && other.line.text.starts_with('#');
            let is_bare =
                seen.line.text.trim_end() == "#" && above.into_iter().chain(below).any(is_comment);
            let is_underline = is_rule(seen, &['=', '-', '~'])
                && above.is_some_and(|title| title.look == Look::Remark)
                && below.is_none_or(|row| {
                    row.width != seen.width
                        || !row
                            .line
                            .text
                            .contains(|c| c == '|' || seen.line.text.contains(c))
                });
            let is_fence = is_rule(seen, &['`', '"', '\'']);
            is_banner || is_bare || is_underline || is_fence
        }));
    }
    for index in ornaments {
        lines[index].look = Look::Remark;
    }
}
