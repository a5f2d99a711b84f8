//! Grids that a program saved as one long list: of values, or of objects with a key that tells
//! each one's kind.

use super::canonical;
use crate::formats::ReadError;
use crate::formats::names::{Claim, is_in, mentions};
use crate::formats::sheet::{Alphabet, Sheet};
use crate::grid::Grid;

const LEAST_CELLS: usize = 9;
const MOST_CELLS: usize = Grid::MAX_SIDE * Grid::MAX_SIDE;

/// A key of a JSON object, with its value up to the first comma.
struct Member<'a> {
    key: &'a str,
    value: &'a str,
    /// The brackets that close between the member before it and this one.
    closed: usize,
}

fn members(text: &str) -> impl Iterator<Item = Member<'_>> + Clone {
    let pieces = text.split(':');
    pieces
        .clone()
        .zip(pieces.skip(1))
        .filter_map(|(before, after)| {
            let (gap, key) = before.trim_end().strip_suffix('"')?.rsplit_once('"')?;
            let value = after.split([',', '}']).next()?.trim();
            Some(Member {
                key,
                value: value.trim_matches('"'),
                closed: gap.matches([']', '}']).count(),
            })
        })
}

/// The values of the first key that may tell walls from floor, and how many make the first row
/// if the objects are grouped.
fn of_objects(text: &str) -> Option<(impl Iterator<Item = &str>, Option<usize>)> {
    let top = members(&text[..text.floor_char_boundary(2048)]);
    let top = top
        .filter(|member| !member.value.starts_with(['[', '{']))
        .map(|member| member.key);
    let is_opposite = |key: &str| mentions(key, "walkable passable");
    let is_flag = |key: &&str| Claim::of_name(key) >= Claim::Hinted || is_opposite(key);
    let is_kind = |key: &&str| is_in("type value tile kind state", &key.to_lowercase());
    let mut repeated = top
        .clone()
        .filter(|key| top.clone().filter(|own| own == key).count() > 2);
    let key = repeated
        .clone()
        .find(is_flag)
        .or_else(|| repeated.find(is_kind))?;

    // A row ends where more brackets close than between two cells.
    let mut closed = 0;
    let mut gaps = members(text).filter_map(|member| {
        closed += member.closed;
        (member.key == key).then(|| std::mem::take(&mut closed))
    });
    let usual = gaps.nth(1)?;
    let cols = gaps.position(|closed| closed > usual).map(|at| at + 2);
    let is_turned = is_opposite(key);
    let values = members(text).filter(move |member| member.key == key);
    let values = values.map(move |member| match member.value {
        "true" | "1" if is_turned => "0",
        "false" | "0" if is_turned => "1",
        value => value,
    });
    Some((values, cols))
}

/// The values of the longest array that has no other within it.
fn of_array(text: &str) -> Option<impl Iterator<Item = &str>> {
    let arrays = text.split('[').skip(1);
    let arrays = arrays.filter_map(|rest| Some(rest.split_once(']')?.0));
    let longest = arrays.max_by_key(|array| array.len())?;
    let values = longest
        .split(',')
        .map(|value| value.trim().trim_matches('"'));
    Some(values).filter(|_| !longest.contains('{'))
}

/// The grid that the JSON in `text` lists, if its groups or a width and a height tell its rows.
pub(super) fn find(text: &str) -> Option<Result<Sheet, ReadError>> {
    let (values, cols): (Box<dyn Iterator<Item = &str>>, _) = match of_objects(text) {
        Some((values, cols)) => (Box::new(values), cols),
        None => (Box::new(of_array(text)?), None),
    };
    let mut alphabet = Alphabet::default();
    let cells = values.take(MOST_CELLS + 1).map(|value| match value.len() {
        1 => alphabet.id(value).ok(),
        _ => alphabet.id(&canonical(value)).ok(),
    });
    let cells =
        Some(cells.collect::<Option<Vec<_>>>()?).filter(|cells| cells.len() >= LEAST_CELLS)?;
    let side = |names: &str| {
        let named = members(text).filter(|member| is_in(names, &member.key.to_lowercase()));
        named
            .filter_map(|member| canonical(member.value).parse::<usize>().ok())
            .max()
    };
    let count = cells.len();
    let cols = match cols {
        Some(cols) => Some(cols).filter(|&cols| count.is_multiple_of(cols))?,
        None => {
            let (cols, rows) = side("width col column w size").zip(side("height row h size"))?;
            Some(cols).filter(|cols| cols.checked_mul(rows) == Some(count))?
        }
    };
    Some(Sheet::new(cols, cells, &alphabet))
}
