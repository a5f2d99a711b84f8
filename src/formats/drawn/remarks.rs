//! Tells the remarks around a grid of characters from its rows, by the lines next to them.

use std::ops::Range;

use super::blocks::{self, Look, Seen};
use crate::formats::legend::{is_mark, is_solid};
use crate::formats::text::Line;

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
pub(super) fn admit_kin(lines: &mut [Seen]) {
    let alphabet = alphabet(lines.iter().filter(|seen| seen.look == Look::Row));
    spread(lines.iter_mut(), &alphabet);
    spread(lines.iter_mut().rev(), &alphabet);
}

fn spread<'a, 'b: 'a>(lines: impl Iterator<Item = &'a mut Seen<'b>>, alphabet: &[char]) {
    // The line before, if it is a row or bare floor after one, and the width of that row.
    let mut before: Option<(Line, usize)> = None;
    for seen in lines {
        let width = before.and_then(|(line, width)| {
            let is_next = line.number.abs_diff(seen.line.number) == 1;
            (is_next && 2 * seen.line.text.len() >= width).then_some(width)
        });
        let least = if width == Some(seen.width) {
            0.55
        } else {
            0.75
        };
        if width.is_some() && seen.look != Look::Row && kinship(seen.line, alphabet) >= least {
            seen.look = Look::Row;
        }
        before = match seen.look {
            Look::Row => Some((seen.line, seen.width)),
            Look::Blank => width.map(|width| (seen.line, width)),
            _ => None,
        };
    }
}

/// Turns into rows the items of an array that are as long as most are.
pub(super) fn admit_even(items: &mut [Seen]) {
    let length = |seen: &Seen| seen.line.text.chars().count();
    let middle = items.get(items.len() / 2).map(length);
    let even = items.iter().filter(|seen| Some(length(seen)) == middle);
    if 2 * even.count() > items.len() && middle > Some(0) {
        let is_title =
            |seen: &Seen| seen.look == Look::Remark && seen.line.text.trim().contains(' ');
        let start = usize::from(is_title(&items[0]));
        for seen in items[start..]
            .iter_mut()
            .filter(|seen| Some(length(seen)) == middle)
        {
            (seen.look, seen.width) = (Look::Row, seen.line.width());
        }
    }
}

/// Takes from both ends of a `block` of `lines` those in characters that the rest hardly has, if
/// they are a size, a comment, a long rule, or one mark below a closed wall.
pub(super) fn shed(block: &mut Range<usize>, lines: &[Seen]) {
    const MOST: usize = 4;
    if block.len() < 4 {
        return;
    }
    let inner = &lines[block.start + 1..block.end - 1];
    let (alphabet, cols) = (alphabet(inner.iter()), blocks::usual_width(inner));
    let common = alphabet.chunk_by(char::eq).filter(|run| run.len() > 2);
    let common: Vec<char> = common.map(|run| run[0]).collect();
    let is_foreign = |seen: &Seen| kinship(seen.line, &common) < 0.5;
    let is_row = |seen: &&Seen| seen.look == Look::Row && seen.width == cols;
    let is_even = inner.iter().filter(is_row).count() >= 3;
    let is_rule = |seen: &Seen| {
        let is_new = |character| !is_solid(character) && !is_mark(character);
        is_even
            && seen.width >= 2 * cols
            && is_foreign(seen)
            && seen.line.text.trim().starts_with(is_new)
    };
    let is_heading = |seen: &Seen| {
        let mut own = self::alphabet([seen].into_iter());
        own.dedup();
        own.retain(|character| !common.contains(character) && !is_solid(*character));
        let text = seen.line.text;
        let may_head =
            text.starts_with(|first: char| first.is_ascii_digit()) || text.starts_with("# ");
        may_head && inner.len() > 2 && own.len() >= 4 && is_foreign(seen)
    };
    let is_end_mark = |last: &Seen, wall: &Seen| {
        let is_mark = last.width == 1 && !last.line.text.starts_with(is_solid);
        is_mark && wall.width >= 5 && wall.line.characters().all(is_solid)
    };
    for _ in 0..MOST.min(block.len() / 4) {
        let [first, last] = [block.start, block.end - 1].map(|index| &lines[index]);
        block.start += usize::from(is_rule(first) || is_heading(first));
        block.end -= usize::from(is_rule(last) || is_end_mark(last, &lines[block.end - 2]));
    }
}

/// Turns into remarks the lines of numbers around a grid: its size, places in it, or a ruler.
pub(super) fn dismiss_numbers(lines: &mut [Seen]) {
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
pub(super) fn dismiss_ornaments(lines: &mut [Seen]) {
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
