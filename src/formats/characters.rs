//! Grids drawn with a character a cell: plain text and Berkeley Pac-Man layouts.

use super::marks::{self, Dialect, Mark, is_wall};
use super::text::{self, Line, Look};
use super::{Format, Loaded, ReadError};
use crate::level::Level;

/// Reads the grid in `text`, whatever titles and notes stand around it.
pub(super) fn read(text: &str, named_lay: bool) -> Result<Loaded, ReadError> {
    let lines = text::collect(text::lines(text))?;
    let rows = grid_rows(&lines, |character| {
        Dialect::any_knows(character) || named_lay && lay_mark(character).is_some()
    })?;
    let mut present = [false; 256];
    for byte in rows.iter().flat_map(|row| row.text.trim_end().bytes()) {
        present[usize::from(byte)] = true;
    }
    let has =
        |byte: u8| present[usize::from(byte)] || present[usize::from(byte.to_ascii_lowercase())];
    // A plain grid has one kind of floor, so dots among spaces are food.
    let looks_lay = b"%P. ".iter().all(|&byte| has(byte))
        && (0..=255).all(|byte| !has(byte) || b"%. PpGgOo1234".contains(&byte));
    if named_lay || looks_lay {
        return Ok(Loaded::new(read_lay(&rows)?, Format::Lay));
    }
    let dialect = Dialect::by_start(has);
    let level = marks::draw(&rows, dialect.legend(), |mark| dialect.mark(mark))?;
    Ok(Loaded::new(level, Format::Text))
}

fn lay_mark(character: char) -> Option<Mark> {
    Some(match character.to_ascii_uppercase() {
        wall if is_wall(wall) => Mark::WALL,
        ' ' | '\u{a0}' => Mark::FLOOR,
        '.' | 'O' => Mark::Pickup,
        'P' => Mark::Player,
        'G' | '1'..='4' => Mark::Enemy,
        _ => return None,
    })
}

fn read_lay(rows: &[Line]) -> Result<Level, ReadError> {
    let legend = "% wall, space floor, P Pac-Man, G or 1 to 4 ghost, . food, o capsule";
    let mut level = marks::draw(rows, legend, lay_mark)?;
    let edible = rows.iter().flat_map(|row| row.text.chars());
    let edible = edible.filter(|&mark| lay_mark(mark) == Some(Mark::Pickup));
    let mut food = edible.enumerate().filter(|&(_, mark)| mark == '.');
    if let (Some((lone, _)), None) = (food.next(), food.next()) {
        level.goal = Some(level.pickups.remove(lone));
    }
    Ok(level)
}

/// How much of the `sample` lines is rows of characters, in bytes.
pub(super) fn evidence(sample: &[Line]) -> usize {
    let looks = looks(sample, Dialect::any_knows);
    let rows = sample
        .iter()
        .zip(looks)
        .filter(|&(_, look)| look == Look::Row);
    rows.map(|(line, _)| line.text.len()).sum()
}

fn looks(lines: &[Line], is_mark: impl Fn(char) -> bool) -> Vec<Look> {
    let mut looks: Vec<Look> = lines.iter().map(|line| look(line.text, &is_mark)).collect();
    dismiss_ornaments(lines, &mut looks);
    looks
}

fn look(line: &str, is_mark: impl Fn(char) -> bool) -> Look {
    let line = line.trim();
    let (mut ground, mut marks, mut unknown) = (0, 0, 0);
    for character in line.chars() {
        // Without a branch between wall and floor, which a maze would make unpredictable.
        if (character == '.') | is_wall(character) {
            ground += 1;
        } else if !character.is_whitespace() {
            marks += usize::from(is_mark(character));
            unknown += usize::from(!is_mark(character));
        }
    }
    let mostly_ground = ground > marks + unknown;
    let is_walled = line.starts_with(is_wall) && line.ends_with(is_wall);
    let has_one_slip = || {
        unknown == 1
            && ground + marks >= 2
            && line
                .split(' ')
                .all(|part| part.len() < 2 || !part.chars().all(char::is_alphabetic))
    };
    if line.is_empty() {
        Look::Blank
    } else if marks + unknown >= 3 && text::has_word(line) {
        if mostly_ground || is_walled {
            Look::Doubtful
        } else {
            Look::Note
        }
    } else if unknown == 0 || mostly_ground || has_one_slip() {
        Look::Row
    } else if ground + marks >= unknown || is_walled {
        Look::Doubtful
    } else {
        Look::Note
    }
}

/// The lines from the first row to the last. A note between them stays, to be reported.
fn grid_rows<'a>(
    lines: &[Line<'a>],
    is_mark: impl Fn(char) -> bool,
) -> Result<Vec<Line<'a>>, ReadError> {
    let looks = looks(lines, is_mark);
    let is_row = |&look: &Look| look == Look::Row;
    let (Some(mut first), Some(mut last)) = (
        looks.iter().position(is_row),
        looks.iter().rposition(is_row),
    ) else {
        return Err(ReadError::new(format_args!(
            "no grid found; draw one with {}",
            Dialect::P.legend()
        )));
    };

    let width = |index: usize| lines[index].text.trim_end().chars().count();
    let cols = (first..=last).map(width).max().unwrap_or(0);
    let spaces_are_floor = (first..=last).any(|index| lines[index].text.trim_end().contains(' '));
    let is_open_row = |index: usize| spaces_are_floor && lines[index].text == " ".repeat(cols);
    let continues = |index: usize, row: usize| {
        lines[index].number.abs_diff(lines[row].number) == 1
            && match looks[index] {
                Look::Doubtful => width(index) == width(row),
                Look::Blank => is_open_row(index),
                Look::Row | Look::Note => false,
            }
    };
    while first > 0 && continues(first - 1, first) {
        first -= 1;
    }
    while last + 1 < lines.len() && continues(last + 1, last) {
        last += 1;
    }
    let rows = (first..=last).filter(|&index| looks[index] != Look::Blank || is_open_row(index));
    Ok(rows.map(|index| lines[index]).collect())
}

/// Turns into notes the lines that only adorn one: a rule of `#` above and below a title
/// that stands apart, and the bare `#` within a comment.
fn dismiss_ornaments(lines: &[Line], looks: &mut [Look]) {
    let is_rule = |index: usize| {
        let text = lines[index].text.trim();
        text.trim_matches('#').is_empty() || text.trim_matches('*').is_empty()
    };
    let indices: Vec<usize> = (0..lines.len())
        .filter(|&i| looks[i] != Look::Blank)
        .collect();
    let paragraphs: Vec<&[usize]> = indices
        .chunk_by(|&a, &b| lines[a].number + 1 == lines[b].number)
        .collect();
    for paragraph in &paragraphs {
        let rows = || {
            paragraph
                .iter()
                .copied()
                .filter(|&index| looks[index] == Look::Row)
        };
        let is_banner = paragraphs.len() > 1
            && rows().count() < paragraph.len()
            && rows().count() <= 2
            && rows().all(is_rule)
            && (rows().count() == 2 || paragraph.len() > 2);
        let is_bare = |index: usize| {
            let beside = [index.wrapping_sub(1), index + 1];
            let is_comment = |&other: &usize| {
                looks.get(other) == Some(&Look::Note) && lines[other].text.starts_with('#')
            };
            lines[index].text.trim_end() == "#" && beside.iter().any(is_comment)
        };
        let ornaments: Vec<usize> = rows()
            .filter(|&index| is_banner || is_bare(index))
            .collect();
        for index in ornaments {
            looks[index] = Look::Note;
        }
    }
}
