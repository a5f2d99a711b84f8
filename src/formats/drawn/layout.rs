//! Berkeley's Pac-Man layouts.

use crate::formats::legend::{Assignment, Legend, Role, is_solid};
use crate::formats::sheet::Sheet;
use crate::formats::text::Line;
use crate::formats::{Format, Loaded, Note, ReadError};

pub(super) fn role(character: char) -> Option<Role> {
    Some(match character.to_ascii_uppercase() {
        wall if is_solid(wall) => Role::WALL,
        ' ' => Role::FLOOR,
        '.' | 'O' => Role::PICKUP,
        'P' => Role::PLAYER,
        'G' | '1'..='4' => Role::ENEMY,
        _ => return None,
    })
}

/// Whether `sheet` has the walls of a layout, or hardly anything that could be other walls.
pub(super) fn may_fit(sheet: &Sheet) -> bool {
    let has_walls = sheet
        .written()
        .any(|symbol| symbol.letter().is_some_and(is_solid));
    has_walls || sheet.share(|symbol| symbol.letter().and_then(role).is_none()) < 0.1
}

/// Whether `sheet` is a layout by its marks. A plain grid has one kind of floor, so dots among
/// spaces are food.
pub(super) fn fits(sheet: &Sheet) -> bool {
    let is_own = |letter| "%. PGO1234".contains(letter);
    "%P. ".chars().all(|letter| sheet.find(letter).is_some())
        && sheet
            .symbols
            .iter()
            .all(|symbol| symbol.letter().is_some_and(is_own))
}

/// `sheet`, as wide as the first of its `rows`, which is how Berkeley's reader takes it.
pub(super) fn cut(sheet: Sheet, rows: &[Line], notes: &mut Vec<Note>) -> Result<Sheet, ReadError> {
    let cols = rows[0].width();
    let Some(long) = rows.iter().find(|row| cols > 0 && row.width() > cols) else {
        return Ok(sheet);
    };
    notes.push(Note::new(format_args!(
        "a layout is as wide as its first row, so the end of line {} is left out",
        long.number
    )));
    Sheet::of_characters(rows, Some(cols))
}

pub(super) fn interpret(sheet: &Sheet, given: &[Assignment]) -> Result<Loaded, ReadError> {
    let mut legend = Legend::new(sheet, given);
    let lacks_goal = legend.count(Role::GOAL) == 0;
    legend.fill(|symbol| match symbol.letter()? {
        '.' if symbol.count == 1 && lacks_goal => Some(Role::GOAL),
        letter => role(letter),
    });
    legend.note_leftovers();
    legend.draw(Format::Lay)
}
