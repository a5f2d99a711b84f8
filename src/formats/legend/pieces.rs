//! Finds the start, the goal, the enemies and the pickups among symbols that are not documented.
//!
//! Each rare symbol is more or less fit for either end. Of all pairs the fittest is taken.

use super::documented::stars_are_walls;
use super::hints::{GOALS, PAIRS, RARE_PAIRS, STARTS, wall_leaning};
use super::tiles::is_tile_map;
use super::{Legend, Marks, Role, Shape};
use crate::formats::sheet::{Sheet, Symbol};

/// The most cells with one symbol that may still be starts or goals.
const FEW: usize = 4;
/// The most symbols whose every pair is tried.
const MOST_CANDIDATES: usize = 32;

pub(super) fn settle(legend: &mut Legend, shape: &Shape) {
    let sheet = legend.sheet;
    let has_collectibles = has_collectibles(sheet);
    let is_chase = !has_collectibles && is_chase(legend);
    let ends = fittest_ends(legend, shape, is_chase);
    for (symbol, role) in ends.into_iter().zip([Role::PLAYER, Role::GOAL]) {
        symbol.inspect(|symbol| legend.set(symbol, role));
    }

    let start = ends[0].and_then(Symbol::letter);
    let has_floor = legend.count(Role::FLOOR) > 0;
    let has_stars = !stars_are_walls(legend);
    let has_walls = legend.count(Role::WALL) > 0;
    legend.fill(|symbol| {
        // With no other floor, a common letter is the floor.
        let is_piece = has_floor || 5 * symbol.count < sheet.cells.len();
        let role = match (symbol.letter()?, start) {
            ('E' | 'G', _) if is_chase || start == Some('P') => Role::ENEMY,
            ('*', _) if has_stars && (has_walls || 20 * symbol.count < sheet.cells.len()) => {
                Role::PICKUP
            }
            ('$', _) if has_walls => Role::PICKUP,
            ('C', Some('P')) if has_collectibles => Role::PICKUP,
            _ => return None,
        };
        is_piece.then_some(role)
    });
}

/// Whether it has so_long's letters, among which `E` is the exit.
fn has_collectibles(sheet: &Sheet) -> bool {
    "PC1".chars().all(|letter| sheet.find(letter).is_some())
}

/// Whether our own letters hold, as no other symbol shows that the file comes from elsewhere.
fn is_chase(legend: &Legend) -> bool {
    let (sheet, marks) = (legend.sheet, Marks::of(legend.sheet));
    let is_usual = |symbol: &Symbol| {
        let is_given = legend.is_given(symbol) && legend.role(symbol) != Some(Role::PLAYER);
        let is_start = symbol.count == 1 && symbol.letter().is_some_and(|own| STARTS.contains(own));
        let is_slip = sheet.count('P') == 1 || !is_start && !is_stranger(symbol);
        marks.role(symbol).is_some() || is_given || is_slip && symbol.count <= 2
    };
    marks.start == 'P' && sheet.count('P') <= FEW && sheet.symbols.iter().all(is_usual)
}

/// Whether it occurs once, and is more likely meant than a slip of the finger or a weight.
fn is_stranger(symbol: &Symbol) -> bool {
    let is_slip = symbol.id.is_ascii() && !symbol.id.is_ascii_alphanumeric();
    let is_fraction = symbol.number().is_some_and(|number| number.fract() != 0.0);
    symbol.count == 1 && !is_slip && !is_fraction
}

/// The symbols that are rare enough for an end, in the order in which a start comes before its goal.
fn candidates<'a>(legend: &Legend<'a>, is_chase: bool) -> Vec<&'a Symbol> {
    let (sheet, mut symbols) = (legend.sheet, legend.unsettled());
    // With no other floor, a letter that repeats in a small grid may be ground.
    let few = match legend.count(Role::FLOOR) {
        0 => (sheet.cells.len() / 20).clamp(1, FEW),
        _ => FEW,
    };
    let has_enemies = sheet.count('E') + sheet.count('G') > 0;
    let has_tiles = is_tile_map(sheet);
    symbols.retain(|symbol| {
        let is_ours = match symbol.letter() {
            Some('E' | 'G') => is_chase,
            Some(letter) if is_chase && sheet.count('P') > 0 => {
                !"PX3FT".contains(letter) && (letter != 'S' || has_enemies)
            }
            Some('C') => has_collectibles(sheet),
            // Beside this start it is a crate.
            Some('$') => sheet.count('@') + sheet.count('+') == 1,
            // A common letter's other case is a slip, unless it is a capital among small ones.
            Some(letter) => sheet.count(letter) > FEW && !b"SE".contains(&symbol.id),
            None => false,
        };
        symbol.count <= few && !is_ours && !(has_tiles && symbol.number().is_some())
    });
    symbols.drain(..symbols.len().saturating_sub(MOST_CANDIDATES));
    // Numbers count up from the start, and other marks are met in reading order.
    let are_numbers = symbols.iter().all(|symbol| symbol.number().is_some());
    symbols.sort_by_cached_key(|symbol| {
        let number = symbol.number().filter(|_| are_numbers);
        let number = number.map(|number| number.abs() as u64);
        (number, sheet.first_place(symbol.id))
    });
    symbols
}

/// The start and the goal, where symbols for them are likelier than not.
fn fittest_ends<'a>(legend: &Legend<'a>, shape: &Shape, is_chase: bool) -> [Option<&'a Symbol>; 2] {
    let (sheet, candidates) = (legend.sheet, candidates(legend, is_chase));
    let has_walls = legend.count(Role::WALL) > 0;
    let may_be_anything = |symbol: &Symbol| {
        is_stranger(symbol)
            && (has_walls || wall_leaning(symbol) < 0.7)
            && !(is_chase && "PEG".chars().any(|own| sheet.count(own) > 0))
    };
    let letter = |symbol: &Symbol| match symbol.letter()? {
        // Among crates, it is the player on a target.
        '+' if sheet.count('$') > 0 => Some('@'),
        letter => Some(letter),
    };
    // The only mark of all is the exit if it fills a gap in the outer wall.
    let is_exit = |symbol: &Symbol| {
        let is_outer =
            |own: &Symbol| own.id != b'0' && shape.border_share(|other| other == own) > 0.8;
        candidates == [symbol] && shape.on_border(symbol) == 1 && sheet.symbols.iter().any(is_outer)
    };
    let fitness = |symbol: &Symbol, usual: &str| {
        let rank = usual.chars().position(|own| Some(own) == letter(symbol));
        match (rank, symbol.count) {
            _ if legend.role(symbol).is_some() => 0.0,
            (Some(rank), 1) => 1.0 - rank as f64 / 64.0,
            (Some(..3), _) if usual == STARTS => 0.2,
            (None, _) if may_be_anything(symbol) && usual == GOALS && is_exit(symbol) => 0.1,
            (None, _) if may_be_anything(symbol) => -0.2,
            _ => f64::NEG_INFINITY,
        }
    };
    let as_pair = |start: &Symbol, goal: &Symbol| {
        let letters = String::from_iter([letter(start)?, letter(goal)?]);
        let rank = |pairs: &str| pairs.split(' ').position(|pair| pair == letters);
        let usual = rank(PAIRS).map(|rank| (rank, 3.0));
        let (rank, most) = usual.or(rank(RARE_PAIRS).map(|rank| (rank, 1.7)))?;
        let has_exits = letters.starts_with(['S', 'I'])
            && (start.count == 1 || sheet.count('P') == 0)
            || letters == "PE" && has_collectibles(sheet);
        let has_better_start = "PS"
            .chars()
            .any(|own| sheet.count(own) == 1 && !letters.contains(own));
        let points = match (start.count, goal.count) {
            _ if has_better_start && !letters.starts_with(['P', 'S']) => return None,
            (1, 1) => most,
            (_, 1) if "PS".contains(&letters[..1]) => 1.8,
            _ if has_exits => 1.1 + 0.6 / start.count as f64,
            _ => return None,
        };
        Some(f64::min(points, most) - rank as f64 / 64.0)
    };
    let points = |[start, goal]: [Option<&Symbol>; 2]| {
        let goals = if is_chase { "X3FT" } else { GOALS };
        let apart = [(start, STARTS), (goal, goals)].into_iter();
        let apart: f64 = apart
            .filter_map(|(end, usual)| Some(fitness(end?, usual)))
            .sum();
        match start.zip(goal) {
            None => apart,
            Some((start, goal)) if start == goal => f64::NEG_INFINITY,
            Some((start, goal)) => {
                let is_left = |own: &&Symbol| {
                    ![start, goal].contains(own)
                        && [STARTS, GOALS]
                            .iter()
                            .any(|usual| fitness(own, usual).is_finite())
                };
                let is_whole = !candidates.iter().any(is_left);
                let is_small = [start, goal].iter().any(|end| end.id.is_ascii_lowercase());
                let apart = apart + 0.5 * f64::from(is_whole);
                let points = as_pair(start, goal).map_or(apart, |points| points.max(apart));
                points - 0.001 * f64::from(is_small)
            }
        }
    };
    let [starts, goals] = [Role::PLAYER, Role::GOAL].map(|role| {
        let mut symbols = sheet.symbols.iter();
        match symbols.find(|symbol| legend.role(symbol) == Some(role)) {
            Some(settled) => vec![Some(settled)],
            None => Vec::from_iter(
                [None]
                    .into_iter()
                    .chain(candidates.iter().copied().map(Some)),
            ),
        }
    });
    let pairs = starts
        .iter()
        .flat_map(|&start| goals.iter().map(move |&goal| [start, goal]));
    let scored = pairs.map(|ends| (points(ends), ends));
    let fittest = scored.min_by(|one, other| other.0.total_cmp(&one.0));
    fittest.map(|(_, ends)| ends).unwrap_or_default()
}
