//! Finds the start, the goal, the enemies and the pickups among symbols that are not documented.

use super::documented::stars_are_walls;
use super::ground::is_tile_map;
use super::hints::{GOALS, STARTS, wall_leaning};
use super::{Legend, Marks, Role};
use crate::formats::sheet::Symbol;

/// The most cells with one symbol that may still be starts or goals.
const FEW: usize = 4;

pub(super) fn settle(legend: &mut Legend) {
    // Among crates, `+` is the player on a target.
    let starts = STARTS.to_owned()
        + if legend.sheet.find('$').is_some() {
            "+"
        } else {
            ""
        };
    let start = settle_end(legend, Role::PLAYER, &starts, "PS@");
    if start.is_none()
        && legend
            .unsettled()
            .iter()
            .all(|symbol| symbol.number().is_some())
    {
        settle_strangers(legend);
    }
    let marks = Marks::of(legend.sheet);
    // Our own letters hold, unless the other symbols show that the file comes from elsewhere.
    let has_collectibles = legend.sheet.find('C').is_some() && legend.sheet.find('1').is_some();
    let is_usual = |symbol: &Symbol| {
        let is_given = legend.is_given(symbol) && legend.role(symbol) != Some(Role::PLAYER);
        marks.role(symbol).is_some() || is_given || symbol.count <= 2
    };
    let is_stranger = |symbol: &&Symbol| {
        symbol.count == 1
            && symbol.letter().is_some_and(char::is_alphabetic)
            && marks.role(symbol).is_none()
    };
    let is_chase = start.map_or(!legend.unsettled().iter().any(is_stranger), |start| {
        start == 'P'
    }) && marks.start == 'P'
        && !has_collectibles
        && legend.sheet.symbols.iter().all(is_usual);
    match start {
        _ if is_chase => settle_end(legend, Role::GOAL, "X3FT", ""),
        Some('P') if has_collectibles && legend.sheet.find('E').is_some() => {
            settle_end(legend, Role::GOAL, "E", "E")
        }
        Some('P') if legend.sheet.find('X').is_some_and(|mark| mark.count == 1) => {
            settle_end(legend, Role::GOAL, "X", "")
        }
        Some('A') => settle_end(legend, Role::GOAL, &format!("B{GOALS}"), "B"),
        Some('1') => settle_end(legend, Role::GOAL, &format!("2{GOALS}"), ""),
        Some('S') => settle_end(legend, Role::GOAL, GOALS, "EGFT"),
        // Beside this start `$` is a crate.
        Some('@' | '+') => settle_end(legend, Role::GOAL, &GOALS.replace('$', ""), ""),
        _ => settle_end(legend, Role::GOAL, GOALS, ""),
    };

    let (has_floor, cells) = (legend.count(Role::FLOOR) > 0, legend.sheet.cells.len());
    let has_stars = !stars_are_walls(legend);
    let has_walls = legend.count(Role::WALL) > 0;
    legend.fill(|symbol| {
        // With no other floor, a common letter is the floor.
        let is_piece = has_floor || 5 * symbol.count < cells;
        let role = match (symbol.letter()?, start) {
            ('E' | 'G', Some('P')) => Role::ENEMY,
            ('E' | 'G', None) if is_chase => Role::ENEMY,
            ('*', _) if has_stars && (has_walls || 20 * symbol.count < cells) => Role::PICKUP,
            ('$', _) if has_walls => Role::PICKUP,
            ('C', Some('P')) if has_collectibles => Role::PICKUP,
            _ => return None,
        };
        is_piece.then_some(role)
    });
    if start != Some('P') || !is_chase {
        settle_strangers(legend);
    }
}

/// The unsettled symbols, but for a tile's number and a common letter in its other case.
fn possible_ends<'a>(legend: &Legend<'a>) -> Vec<&'a Symbol> {
    let (sheet, mut symbols) = (legend.sheet, legend.unsettled());
    let has_tiles = is_tile_map(sheet);
    symbols.retain(|symbol| {
        let is_common = symbol
            .letter()
            .is_some_and(|letter| sheet.count(letter) > FEW);
        !(is_common || has_tiles && symbol.number().is_some())
    });
    symbols
}

/// Gives `role` to the first of `letters` that occurs once, or else to one of `repeatable`
/// that occurs a few times. Returns the letter that has the role.
fn settle_end(legend: &mut Legend, role: Role, letters: &str, repeatable: &str) -> Option<char> {
    let sheet = legend.sheet;
    if let Some(settled) = sheet
        .symbols
        .iter()
        .find(|symbol| legend.role(symbol) == Some(role))
    {
        return settled.letter();
    }
    let unsettled = possible_ends(legend);

    let first = |letters: &str, most: usize| {
        letters.chars().find_map(|letter| {
            let is_it = |symbol: &&&Symbol| symbol.letter() == Some(letter) && symbol.count <= most;
            unsettled.iter().find(is_it)
        })
    };
    // With no other floor, a letter that repeats in a small grid may be ground.
    let few = if legend.count(Role::FLOOR) > 0 {
        FEW
    } else {
        FEW.min(sheet.cells.len() / 20)
    };
    let symbol = first(letters, 1).or_else(|| first(repeatable, few))?;
    legend.set(symbol, role);
    symbol.letter()
}

/// Where as many symbols occur once as there are ends missing, they are those ends.
fn settle_strangers(legend: &mut Legend) {
    let missing: Vec<Role> = [Role::PLAYER, Role::GOAL]
        .into_iter()
        .filter(|&role| legend.count(role) == 0)
        .collect();
    let has_walls = legend.count(Role::WALL) > 0;
    let mut strangers = possible_ends(legend);
    strangers.retain(|symbol| {
        let is_slip = symbol.id.is_ascii() && !symbol.id.is_ascii_alphanumeric();
        let is_fraction = symbol.number().is_some_and(|number| number.fract() != 0.0);
        symbol.count == 1 && !is_slip && !is_fraction && (has_walls || wall_leaning(symbol) < 0.7)
    });
    // Numbers count up from the start, and other marks are met in reading order.
    let are_numbers = strangers.iter().all(|symbol| symbol.number().is_some());
    strangers.sort_by_cached_key(|symbol| {
        let number = symbol
            .number()
            .filter(|_| are_numbers)
            .map(|number| number.abs() as u64);
        (number, legend.sheet.first_place(symbol.id))
    });
    if strangers.len() == missing.len() && legend.count(Role::ENEMY) == 0 {
        for (symbol, role) in strangers.into_iter().zip(missing) {
            legend.set(symbol, role);
        }
    }
}
