//! Mazes that are lists of rooms, each of which says whether it has a wall on each side: the rows
//! of a table under a heading for each side, objects with a key for each, or objects whose
//! `walls` go clockwise from the top.

use super::canonical;
use super::thin_walls::{self, EAST, NORTH, SOUTH, WEST};
use crate::formats::ReadError;
use crate::formats::legend::Shape;
use crate::formats::sheet::Sheet;
use crate::formats::text::{self, Line};
use crate::grid::Grid;

const ALL_SIDES: u8 = NORTH | EAST | SOUTH | WEST;
const MOST_ROOMS: usize = Grid::MAX_SIDE * Grid::MAX_SIDE / 4;

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '+')
        .filter(|word| !word.is_empty())
}

fn side(word: &str) -> Option<u8> {
    let names = [
        (NORTH, ["n", "north", "up", "top"]),
        (EAST, ["e", "east", "right", "right"]),
        (SOUTH, ["s", "south", "down", "bottom"]),
        (WEST, ["w", "west", "left", "left"]),
    ];
    let word = word.to_ascii_lowercase().replace("wall", "");
    let is_it = |name: &&str| *name == word.trim_start_matches("has");
    let (side, _) = names.iter().find(|(_, names)| names.iter().any(is_it))?;
    Some(*side)
}

/// Gathers sides, each with the word that says yes or no to it, into rooms.
fn gather<'a>(sides: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<u8> {
    let (mut known, mut room) = (0, 0);
    let rooms = sides.filter_map(|(name, flag)| {
        let side = side(name)?;
        let is_set = match &*canonical(flag) {
            "1" => true,
            "0" => false,
            _ => return None,
        };
        known |= side;
        room |= if is_set { side } else { 0 };
        (known == ALL_SIDES).then(|| {
            known = 0;
            std::mem::take(&mut room)
        })
    });
    rooms.take(MOST_ROOMS).collect()
}

/// The rooms of `text`, in the order of the file.
fn rooms(text: &str) -> Vec<u8> {
    let is_heading = |line: &Line| {
        let sides = words(line.start(256).text).filter_map(side);
        sides.fold(0, |all, one| all | one) == ALL_SIDES && !line.text.contains(':')
    };
    let Some(heading) = text::lines(text).take(8).find(is_heading) else {
        let named = gather(words(text).zip(words(text).skip(1)));
        let lists = text.split("walls").skip(1);
        let clockwise = lists.flat_map(|list| ["n", "e", "s", "w"].into_iter().zip(words(list)));
        return if named.is_empty() {
            gather(clockwise)
        } else {
            named
        };
    };
    let rows = text::lines(text).filter(|line| line.number > heading.number);
    let names = words(heading.start(256).text);
    // A label may be several words, so the columns are counted from the other end.
    match names.clone().next().and_then(side) {
        Some(_) => gather(rows.flat_map(|line| names.clone().zip(words(line.text)))),
        None => gather(rows.flat_map(|line| names.clone().rev().zip(words(line.text).rev()))),
    }
}

/// The maze that `text` lists. Its size is the one at which all neighbours agree, and of several
/// such the one with the fewest gaps in its border.
pub(super) fn find(text: &str) -> Option<Result<Sheet, ReadError>> {
    let top = &text[..text.floor_char_boundary(2048)];
    let rooms = Some(text).filter(|_| !rooms(top).is_empty()).map(rooms)?;
    let kinds = (0..=ALL_SIDES).filter(|kind| rooms.contains(kind));
    let count = Some(rooms.len()).filter(|_| kinds.count() >= thin_walls::LEAST_KINDS)?;
    let sizes = (2..=count / 2)
        .filter(|&cols| count.is_multiple_of(cols))
        .flat_map(|cols| [(cols, [cols, 1]), (cols, [1, count / cols])]);
    let mazes = sizes.filter_map(|(cols, [down, right])| {
        let at = |index: usize| rooms[index / cols * down + index % cols * right];
        let agree =
            |index, side, other, opposite| (at(index) & side == 0) == (at(other) & opposite == 0);
        let fits = (0..count).all(|index| {
            (index % cols == 0 || agree(index, WEST, index - 1, EAST))
                && (index < cols || agree(index, NORTH, index - cols, SOUTH))
        });
        fits.then(|| thin_walls::from_rooms(cols, &(0..count).map(at).collect::<Vec<_>>()))
    });
    let gaps = |maze: &Sheet| maze.find('.').map(|floor| Shape::of(maze).on_border(floor));
    mazes
        .take(8)
        .min_by_key(|maze| maze.as_ref().map_or(Some(usize::MAX), gaps))
}
