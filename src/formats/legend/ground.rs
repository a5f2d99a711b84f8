//! Tells walls from floor among symbols that are not documented.
//!
//! Each symbol leans to one or the other by its looks and its neighbours. Of all the ways to
//! choose, the one is taken in which those leanings and the resulting map are likeliest.

use super::hints::{is_stroke, plain_role, wall_leaning};
use super::tiles::{self, is_tile_map};
use super::{Legend, Role, Shape};
use crate::formats::sheet::{PerSymbol, Sheet, Symbol};
use crate::grid::Tile;

/// The most kinds of ground whose every combination is tried.
const MOST_WEIGHED: usize = 7;
/// A reading is sure if it scores this much more than any other.
const CLEAR_LEAD: f64 = 0.7;
/// The share of the border from which it counts as closed.
const CLOSED: f64 = 0.85;

/// Settles the symbols that speak for themselves, and says whether that left no doubt.
pub(super) fn settle_plain(legend: &mut Legend, shape: &Shape) -> bool {
    let sheet = legend.sheet;
    // Beside two common symbols, a lone `#`, `%` or `1` marks a place.
    let has_ground = sheet.written().filter(|own| own.count > 2).count() > 1;
    let is_mark = |symbol: &Symbol| has_ground && symbol.count == 1 && b"#%1".contains(&symbol.id);
    let is_plain = |symbol: &Symbol| !is_mark(symbol) && dotted_walls(sheet) != Some(symbol);
    legend.fill(|symbol| plain_role(&symbol.text).filter(|_| is_plain(symbol)));

    // An arcade's maze has a digit for each piece of wall.
    let is_piece = |symbol: &Symbol| symbol.id.is_ascii_digit() && symbol.count > 1;
    if sheet.written().filter(|symbol| is_piece(symbol)).count() >= 4
        && digits_fence(sheet, shape, |symbol| {
            legend.role(symbol) == Some(Role::FLOOR)
        })
    {
        legend.fill(|symbol| is_piece(symbol).then_some(Role::WALL));
    }
    let has_costs = digits_are_costs(legend, shape);
    if has_costs {
        legend.fill(|symbol| match symbol.number()? {
            ..0.0 => Some(Role::WALL),
            0.0 => Some(Role::FLOOR),
            _ => cost(symbol).map(Role::Ground),
        });
    }
    // 0 and 1 are read as documented, unless the border speaks against it or the 1 marks a place.
    if let (Some(zero), Some(one)) = (sheet.find('0'), sheet.find('1')) {
        let is_turned =
            legend.role(zero) == Some(Role::WALL) || legend.role(one) == Some(Role::FLOOR);

        // Around nothing but 1s, a border of 0 is as often a margin as a wall.
        let is_binary = binary_digits(sheet, shape).is_some();
        let may_line =
            |own: &Symbol| own.number().is_some() && own != one && !(is_binary && own == zero);
        let is_lined = sheet.rows.min(sheet.cols) >= 5 && shape.border_share(may_line) > CLOSED;
        if !(is_turned || is_mark(one) || is_lined) {
            legend.set(zero, Role::FLOOR);
            legend.set(one, Role::WALL);
        }
    }
    !has_costs || sheet.find('0').is_none()
}

/// The dots of a sheet that has little but dots and spaces, and so no other walls.
pub(super) fn dotted_walls(sheet: &Sheet) -> Option<&Symbol> {
    let common = sheet.written().filter(|symbol| symbol.count > 2);
    let (dots, spaces) = (sheet.find('.')?, sheet.find(' ')?);
    (common.count() == 2 && 8 * dots.count.min(spaces.count) >= sheet.cells.len()).then_some(dots)
}

fn cost(symbol: &Symbol) -> Option<Tile> {
    Tile::with_cost(symbol.letter()?.to_digit(10)? as u8)
}

/// Whether digits along the border keep the floor away from it.
fn digits_fence(sheet: &Sheet, shape: &Shape, is_floor: impl Fn(&Symbol) -> bool) -> bool {
    let floor = sheet.share(&is_floor);
    sheet.rows.min(sheet.cols) >= 5
        && floor >= 0.12
        && 3.0 * shape.border_share(is_floor) < floor
        && shape.border_share(|symbol| cost(symbol).is_some()) > 0.3
}

/// Digits are costs where they are strewn about, and do not close the map in.
fn digits_are_costs(legend: &Legend, shape: &Shape) -> bool {
    let sheet = legend.sheet;
    let mut slow = legend.unsettled();
    slow.retain(|symbol| cost(symbol).is_some_and(Tile::is_terrain));
    let (kinds, cells) = (slow.len(), sheet.share(|symbol| slow.contains(&symbol)));
    let is_floor = |symbol: &Symbol| symbol.id == b'0' || legend.role(symbol) == Some(Role::FLOOR);
    let has_walls = legend.count(Role::WALL) > 0
        || sheet.symbols.iter().any(Symbol::is_negative)
        || sheet.count('X') > 1;

    let are_marks = kinds < 4 && slow.iter().all(|symbol| symbol.count == 1);
    let lining = |digit: &Symbol| shape.border_share(|symbol| symbol == digit);
    let is_framed = !has_walls && sheet.symbols.iter().any(|digit| lining(digit) > CLOSED);
    let is_enclosed =
        sheet.rows.min(sheet.cols) >= 5 && is_framed || digits_fence(sheet, shape, is_floor);
    let has = |letter| sheet.count(letter) > 0;
    match (has_walls, sheet.written().any(is_floor)) {
        _ if are_marks || is_enclosed || is_tile_map(sheet) => false,
        (true, _) => kinds >= 2 || !has('0') && cells >= 0.02,
        // Two digits that fill a grid are its walls and its floor.
        (false, false) => {
            sheet.share(|symbol| cost(symbol).is_some()) >= 0.5
                && (sheet.symbols.iter().skip(2).any(|third| third.count > 1) || kinds >= 4)
        }
        (false, true) => !has('1') && !has('0') || kinds >= 4 && cells >= 0.4,
    }
}

/// Symbols that are all wall or all floor.
pub(super) struct Kind<'a> {
    pub symbols: Vec<&'a Symbol>,
    /// What speaks for a wall, in the points of [`Shape::score`].
    pub leaning: f64,
}

/// The unsettled symbols that may be ground, the commonest first.
fn kinds<'a>(legend: &Legend<'a>, shape: &Shape) -> Vec<Kind<'a>> {
    let (sheet, mut unsettled, mut kinds) = (legend.sheet, legend.unsettled(), Vec::new());
    let count = |letters: &str| letters.chars().map(|one| sheet.count(one)).sum::<usize>();
    if is_tile_map(sheet) {
        kinds = tiles::kinds(sheet, &mut unsettled);
    } else if count("|+") >= 4 && count("-_=") >= 2 && legend.count(Role::FLOOR) > 0 {
        // Bars or corners join the dashes into lines.
        let strokes = unsettled.extract_if(.., |symbol| symbol.letter().is_some_and(is_stroke));
        let (symbols, leaning) = (Vec::from_iter(strokes), 0.6);
        kinds.extend((!symbols.is_empty()).then_some(Kind { symbols, leaning }));
    }
    let digits = sheet.written().filter(|symbol| cost(symbol).is_some());
    let has_many_digits = digits.filter(|digit| digit.count > 2).count() > 4;
    let mut has_walls = legend.count(Role::WALL) > 0 || !kinds.is_empty();
    for &symbol in &unsettled {
        let usual = wall_leaning(symbol);
        let is_common = symbol.count > 1 && 50 * symbol.count > sheet.cells.len();
        let is_outline = symbol.count > 2 && 2 * shape.on_border(symbol) >= symbol.count;
        let is_texture = symbol.count > 2 && symbol.number().is_some();
        if !(is_common
            || is_outline
            || is_texture
            || !has_walls && (usual >= 0.4 || symbol.count > 8))
        {
            continue;
        }
        // Crates come with as many targets.
        let is_twin = |other: &&Symbol| *other != symbol && other.count == symbol.count;
        let leaning = match symbol.id {
            b'0' if sheet.count('1') > 1 || legend.count(Role::FLOOR) > 0 => -0.9,
            // Beside 255 it is black.
            b'0' if unsettled.iter().any(|other| other.text == "255") => 0.0,
            b'0' => -1.4,
            b'1' if has_many_digits => 0.1,
            b'1' => usual,
            _ if !has_walls || usual < -0.1 => usual,
            _ if symbol.count <= 12
                && symbol.number().is_none()
                && unsettled.iter().any(is_twin) =>
            {
                -0.3
            }
            // A second kind of wall is told from things on the floor by standing in rows.
            _ => 0.3 * (shape.clinging(symbol) - 0.5),
        };
        has_walls |= usual >= 0.4 && 10 * symbol.count < 9 * sheet.cells.len();
        kinds.push(Kind {
            symbols: vec![symbol],
            leaning,
        });
    }
    kinds
}

/// 0 and 1, if they fill the sheet within its border, so that one of them has to be the walls.
fn binary_digits<'a>(sheet: &'a Sheet, shape: &Shape) -> Option<[&'a Symbol; 2]> {
    let inner = |symbol: &Symbol| symbol.count - shape.on_border(symbol);
    let digits = [sheet.find('0')?, sheet.find('1')?];
    let all: usize = sheet.symbols.iter().map(inner).sum();
    (10 * digits.map(inner).iter().sum::<usize>() >= 8 * all).then_some(digits)
}

/// Settles the common symbols, and says whether that left no doubt.
pub(super) fn settle_by_shape(legend: &mut Legend, shape: &Shape) -> bool {
    settle_kinds(legend, shape, &kinds(legend, shape))
}

/// Tries each way of making the `kinds` wall or floor, and takes the one that looks most like a
/// map. Says whether it was clearly the best.
pub(super) fn settle_kinds(legend: &mut Legend, shape: &Shape, kinds: &[Kind]) -> bool {
    if kinds.is_empty() {
        return true;
    }
    let is_wall = |choice: usize, index: usize| match index {
        ..MOST_WEIGHED => choice >> index & 1 == 1,
        _ => kinds[index].leaning > 0.0,
    };
    let binary = binary_digits(legend.sheet, shape);
    let has_floor = legend.count(Role::FLOOR) > 0;
    let score = |choice: usize| {
        let (mut walls, mut points) = (legend.walls(), 0.0);
        for index in (0..kinds.len()).filter(|&index| is_wall(choice, index)) {
            points += kinds[index].leaning;
            for symbol in &kinds[index].symbols {
                walls[usize::from(symbol.id)] = true;
            }
        }
        let lacks_floor = !has_floor && (0..kinds.len()).all(|index| is_wall(choice, index));
        let are_alike = binary.is_some_and(|[zero, one]| zero.is_in(&walls) == one.is_in(&walls));
        points + shape.score(&walls) - if lacks_floor || are_alike { 3.0 } else { 0.0 }
    };
    let choices = 0..1 << kinds.len().min(MOST_WEIGHED);
    let mut scores: Vec<(f64, usize)> = choices.map(|choice| (score(choice), choice)).collect();
    scores.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (best, choice) = scores[0];
    let (walls, floors): (Vec<usize>, _) = (0..kinds.len()).partition(|&at| is_wall(choice, at));
    for (indices, role) in [(walls, Role::WALL), (floors, Role::FLOOR)] {
        for symbol in indices.into_iter().flat_map(|index| &kinds[index].symbols) {
            legend.set(symbol, role);
        }
        if role == Role::WALL {
            settle_textures(legend, shape);
        }
    }
    // A rare letter is a slip for the wall that is its other case.
    let (sheet, walls) = (legend.sheet, legend.walls());
    legend.fill(|symbol| {
        sheet
            .find(symbol.letter()?)?
            .is_in(&walls)
            .then_some(Role::WALL)
    });
    best - scores[1].0 >= CLEAR_LEAD && kinds.len() <= MOST_WEIGHED
}

/// Where walls are numbered by their looks, a rare digit is another one unless it fills a passage.
fn settle_textures(legend: &mut Legend, shape: &Shape) {
    let (sheet, walls): (_, PerSymbol<bool>) = (legend.sheet, legend.walls());
    let is_texture = |symbol: &Symbol| {
        cost(symbol).is_some_and(Tile::is_terrain)
            && symbol.is_in(&walls)
            && !legend.is_given(symbol)
            && shape
                .walls_around(symbol, &walls)
                .any(|sides| sides != [true; 4])
    };
    if sheet.find('1').is_some() && sheet.written().any(is_texture) {
        legend.fill(|symbol| {
            let is_passage =
                |[up, down, left, right]: [bool; 4]| up == down && left == right && up != left;
            let is_rare = symbol.id.is_ascii_digit() && 50 * symbol.count <= sheet.cells.len();
            (is_rare && !shape.walls_around(symbol, &walls).any(is_passage)).then_some(Role::WALL)
        });
    }
}
