//! Mazes whose walls lie between the cells. Each wall gets a cell of its own.

use super::Found;
use crate::formats::sheet::{Alphabet, Sheet, SymbolId};
use crate::formats::{Format, Note, ReadError};
use crate::grid::Grid;

// The bit of a room for each of its sides.
pub(super) const NORTH: u8 = 1;
pub(super) const EAST: u8 = 2;
pub(super) const SOUTH: u8 = 4;
pub(super) const WEST: u8 = 8;
const SIDES: [u8; 4] = [NORTH, EAST, SOUTH, WEST];
/// With fewer kinds of room, neighbours may agree by chance.
pub(super) const LEAST_KINDS: usize = 6;

pub(super) fn thicken(found: &mut Found) -> Result<(), ReadError> {
    let (sheet, note) = if let Some(rooms) = as_rooms(&found.sheet) {
        found.surroundings.counts_rooms = true;
        found.format = Format::Numeric;
        (
            from_rooms(found.sheet.cols, &rooms)?,
            "each number is read as the four walls of a room, a bit each",
        )
    } else if is_underscored(&found.sheet) {
        (
            from_underscores(&found.sheet)?,
            "each underscore is read as a wall below its cell, so a line makes two rows",
        )
    } else if let Some(cells) = with_posts(&found.sheet) {
        (
            found.sheet.redrawn(found.sheet.cols, cells)?,
            "the corners between dashes and bars are read as walls",
        )
    } else {
        return Ok(());
    };
    found.sheet = sheet;
    found.surroundings.notes.push(Note::new(note));
    Ok(())
}

/// The numbers as rooms, if there are bits under which all neighbours agree on the wall between them.
fn as_rooms(sheet: &Sheet) -> Option<Vec<u8>> {
    let mut values = [0; 256];
    for symbol in &sheet.symbols {
        let radix = if symbol.text.len() == 1 { 16 } else { 10 };
        values[usize::from(symbol.id)] = u8::from_str_radix(&symbol.text, radix)
            .ok()
            .filter(|&value| value < 16)?;
    }
    if sheet.symbols.len() < LEAST_KINDS || sheet.rows.min(sheet.cols) < 3 {
        return None;
    }
    let has = |id: SymbolId, bit: u8| values[usize::from(id)] & bit != 0;
    let pairs = SIDES
        .into_iter()
        .flat_map(|one| SIDES.map(|other| (one, other)));
    let pairs = pairs.filter(|(one, other)| one != other);
    let (east, west) = pairs.clone().find(|&(east, west)| {
        let mut neighbours = (0..sheet.rows).flat_map(|row| sheet.row(row).windows(2));
        neighbours.all(|pair| has(pair[0], east) == has(pair[1], west))
    })?;
    let (south, north) = pairs
        .filter(|(one, other)| (one | other) & (east | west) == 0)
        .find(|&(south, north)| {
            let mut neighbours = sheet.cells.iter().zip(&sheet.cells[sheet.cols..]);
            neighbours.all(|(&above, &below)| has(above, south) == has(below, north))
        })?;
    let room = |&id: &SymbolId| {
        let sides = [north, east, south, west].into_iter().zip(SIDES);
        sides
            .map(|(bit, side)| side * u8::from(has(id, bit)))
            .sum::<u8>()
    };
    Some(sheet.cells.iter().map(room).collect())
}

/// The cells of `rooms`, of which a row has `across`.
pub(super) fn from_rooms(across: usize, rooms: &[u8]) -> Result<Sheet, ReadError> {
    let (rows, cols) = (2 * (rooms.len() / across) + 1, 2 * across + 1);
    Grid::check_size(rows, cols)?;
    // A maze is closed along its top, so if few rooms there have the bit, it stands for a passage.
    let marks_passages = 2 * rooms[..across]
        .iter()
        .filter(|&room| room & NORTH != 0)
        .count()
        < across;
    let mut cells = vec![b'#'; rows * cols];
    for (index, bits) in rooms.iter().enumerate() {
        let room = (index / across * 2 + 1) * cols + index % across * 2 + 1;
        let sides = SIDES
            .into_iter()
            .zip([room - cols, room + 1, room + cols, room - 1]);
        for (_, side) in sides.filter(|(bit, _)| (bits & bit != 0) == marks_passages) {
            cells[side] = b'.';
            cells[room] = b'.';
        }
    }
    Sheet::new(cols, cells, &Alphabet::default())
}

/// Whether it is drawn like `|_ _|`, with nothing but underscores for the walls across.
fn is_underscored(sheet: &Sheet) -> bool {
    let is_inside = |row| sheet.row(row).contains(&b'|') && sheet.row(row).contains(&b'_');
    sheet.share(|symbol| b"_| .".contains(&symbol.id)) >= 0.95
        && sheet.count('-') == 0
        && !sheet.row(0).contains(&b'|')
        && 2 * (1..sheet.rows).filter(|&row| is_inside(row)).count() >= sheet.rows
}

fn from_underscores(sheet: &Sheet) -> Result<Sheet, ReadError> {
    let mut cells = Vec::new();
    for row in 0..sheet.rows {
        let ids = sheet.row(row);
        if row > 0 {
            cells.extend(ids.iter().map(|&id| match id {
                b'|' => b'#',
                b'_' | b'.' => b' ',
                other => other,
            }));
        }
        // The posts at which walls meet stand in the columns of the bars, drawn or not.
        let below = sheet.row((row + 1).min(sheet.rows - 1));
        cells.extend((0..sheet.cols).map(|col| {
            let is_underscore = |col: usize| ids.get(col) == Some(&b'_');
            let is_post =
                col % 2 == 0 && (is_underscore(col.wrapping_sub(1)) || is_underscore(col + 1));
            let is_wall = is_underscore(col) || ids[col] == b'|' || below[col] == b'|' || is_post;
            if is_wall { b'#' } else { b' ' }
        }));
    }
    sheet.redrawn(sheet.cols, cells)
}

/// The cells with a `+` at each corner, if rows of dashes take turns with rows of bars and the
/// corners are left blank.
fn with_posts(sheet: &Sheet) -> Option<Vec<SymbolId>> {
    if sheet.count('|') < 4 || sheet.count('-') < 4 || sheet.count('+') > 0 {
        return None;
    }
    let mut is_post = vec![true; sheet.cols];
    for dash in sheet.places_of(b'-') {
        is_post[usize::from(dash.col)] = false;
    }
    if !sheet
        .places_of(b'|')
        .all(|bar| bar.row % 2 == 1 && is_post[usize::from(bar.col)])
    {
        return None;
    }
    let mut cells = sheet.cells.clone();
    for row in cells.chunks_mut(sheet.cols).step_by(2) {
        for (post, _) in row
            .iter_mut()
            .zip(&is_post)
            .filter(|(_, is_post)| **is_post)
        {
            *post = (*post == b' ').then_some(b'+')?;
        }
    }
    Some(cells)
}
