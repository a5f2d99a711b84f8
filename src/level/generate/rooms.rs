//! Rooms, one in each sector of the map, with corridors to their neighbours.

use std::ops::Range;

use super::{Dice, Rock};
use crate::grid::{Cell, Grid};

/// The least rows, and columns, of a sector on a map that has several.
const SECTOR: usize = 8;
const SMALLEST_ROOM: usize = 3;
/// How often a room is joined both upwards and to the left, which makes a loop.
const LOOP_PERCENT: usize = 60;

pub(super) fn rooms(rows: usize, cols: usize, dice: &mut Dice) -> Grid {
    let mut rock = Rock::new(rows, cols);
    let mut above: Vec<Cell> = Vec::new();
    for sector_rows in sectors(rows) {
        let mut doors: Vec<Cell> = Vec::new();
        for sector_cols in sectors(cols) {
            let (room_rows, room_cols) = (room(&sector_rows, dice), room(&sector_cols, dice));
            let mut within = |side: &Range<usize>| (side.start + dice.below(side.len())) as u16;
            let door = Cell::new(within(&room_rows), within(&room_cols));
            rock.dig_area(room_rows, room_cols);

            let neighbours = [above.get(doors.len()), doors.last()].into_iter().flatten();
            let only = dice
                .pick(neighbours.clone())
                .filter(|_| !dice.chance(LOOP_PERCENT));
            for &other in neighbours.filter(|&other| only.is_none_or(|only| only == other)) {
                corridor(&mut rock, door, other, dice);
            }
            doors.push(door);
        }
        above = doors;
    }
    rock.into_grid()
}

/// Splits a side into stretches that have a line of wall before, between and after them.
fn sectors(side: usize) -> impl Iterator<Item = Range<usize>> {
    let count = ((side - 1) / SECTOR).max(1);
    let wall = move |index: usize| index * (side - 1) / count;
    (0..count).map(move |index| wall(index) + 1..wall(index + 1))
}

fn room(sector: &Range<usize>, dice: &mut Dice) -> Range<usize> {
    let mut roll = || dice.below(sector.len() - SMALLEST_ROOM + 1);
    let length = SMALLEST_ROOM + roll().max(roll());
    let start = sector.start + dice.below(sector.len() - length + 1);
    start..start + length
}

fn corridor(rock: &mut Rock, a: Cell, b: Cell, dice: &mut Dice) {
    let bend = if dice.chance(50) {
        Cell::new(a.row, b.col)
    } else {
        Cell::new(b.row, a.col)
    };
    let between = |a: u16, b: u16| usize::from(a.min(b))..usize::from(a.max(b)) + 1;
    for end in [a, b] {
        rock.dig_area(between(end.row, bend.row), between(end.col, bend.col));
    }
}
