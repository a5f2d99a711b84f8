//! What a symbol looks like by itself, before its place in the grid is weighed.

use super::Role;
use crate::formats::sheet::{Symbol, only_character};

/// Whether `character` is drawn as nothing but a wall.
#[inline]
pub(in crate::formats) fn is_solid(character: char) -> bool {
    matches!(
        character,
        '#' | '%' | '\u{2500}'..='\u{2590}' | '▓' | '■' | '🧱'
    )
}

/// Whether `character` is a piece of a line in ASCII.
pub(in crate::formats) fn is_stroke(character: char) -> bool {
    matches!(character, '+' | '-' | '|' | '_' | '=')
}

/// The role of a symbol that leaves no doubt.
pub(in crate::formats) fn plain_role(symbol: &str) -> Option<Role> {
    Some(
        match (only_character(symbol), symbol.to_lowercase().as_str()) {
            (Some(letter), _) if is_solid(letter) => Role::WALL,
            (Some(' ' | '.' | '·' | '□'), _) => Role::FLOOR,
            (_, "wall" | "obstacle" | "block" | "blocked" | "inf") => Role::WALL,
            (_, "" | "floor" | "path" | "open" | "free" | "empty") => Role::FLOOR,
            (_, "start" | "player") => Role::PLAYER,
            (_, "goal" | "end" | "exit" | "finish") => Role::GOAL,
            (_, "enemy" | "ghost") | (Some('👻' | '👾'), _) => Role::ENEMY,
            (_, "pickup" | "coin") => Role::PICKUP,
            _ => return None,
        },
    )
}

/// How much more often people draw a wall than floor with it, from -1 to 1.
pub(super) fn wall_leaning(symbol: &Symbol) -> f64 {
    match (symbol.letter(), symbol.number()) {
        // Black and white squares swap with the theme of a screen.
        (Some('X' | 'W' | '▒' | '⬛' | '◼'), _) => 0.8,
        (Some('1' | '|' | '*'), _) => 0.6,
        (Some('+' | '=' | '@' | 'H' | 'B' | 'T' | '&'), _) => 0.4,
        (Some('0' | '-' | '_' | ',' | 'P' | '⬜' | '◻'), _) => -0.5,
        (Some('O' | 'F' | 'E' | 'C' | 'G' | '░'), _) => -0.3,
        (_, Some(..0.0)) => 0.3,
        (_, Some(_)) => 0.05,
        _ => -0.05,
    }
}

/// What marks a start when it occurs once, the likeliest first.
pub(super) const STARTS: &str = "PS@A12^><MNVWH#☺☻🚶🏃🙂😀🟩🟢🐭🐁";
/// What marks a goal when it occurs once, the likeliest first.
pub(super) const GOALS: &str = "3EGFTXB$%>D♥🟥🔴🏁🎯🚩🚪🧀";
/// Starts and goals that go together, the likeliest first.
pub(super) const PAIRS: &str = "PX PE PG SE SG SF ST AB 12 23 34 DA";
/// Those that count only where no usual marks do, mostly the initials of two words in some language.
pub(super) const RARE_PAIRS: &str = "PS AZ XY IF IS IM IO CT";
