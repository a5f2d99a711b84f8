//! The start and the goal that a file gives as numbers beside its grid.

use crate::formats::Note;
use crate::formats::names::{is_in, words};
use crate::grid::Cell;
use crate::level::Level;

/// Two numbers each for the start and the goal.
pub(super) struct Places {
    pub numbers: [usize; 4],
    /// Whether the column is known to come first.
    pub are_x_and_y: bool,
}

impl Places {
    /// Those that follow a word for the start and one for the goal, as in `start = (1, 1)`.
    pub fn named<'a>(texts: impl Iterator<Item = &'a str>) -> Option<Self> {
        const MOST: usize = 1 << 14;
        let is_break = |c: char| !c.is_alphanumeric() && c != '-';
        let tokens =
            texts.flat_map(|text| text[..text.floor_char_boundary(4 * MOST)].split(is_break));
        let tokens: Vec<&str> = tokens
            .filter(|token| !token.is_empty())
            .take(MOST)
            .collect();
        let place = |names: &str| {
            let is_name =
                |&index: &usize| words(tokens[index]).iter().any(|word| is_in(names, word));
            (0..tokens.len()).filter(is_name).find_map(|index| {
                let after = &tokens[index + 1..tokens.len().min(index + 6)];
                let is_label = |token: &str| {
                    is_in(
                        "row col column x y at point pos position cell",
                        &token.to_lowercase(),
                    )
                };
                let mut numbers = after.iter().filter(|token| !is_label(token));
                let mut number = || numbers.next()?.parse::<u16>().ok().map(usize::from);
                Some(([number()?, number()?], after[0].eq_ignore_ascii_case("x")))
            })
        };
        let (([a, b], are_x_and_y), ([c, d], _)) =
            place("start entrance entry").zip(place("goal end exit finish target"))?;
        Some(Self {
            numbers: [a, b, c, d],
            are_x_and_y,
        })
    }

    /// Puts them on a `level` that has neither, if both are floor. Between thin walls they
    /// `count_rooms`.
    pub fn put(&self, level: &mut Level, count_rooms: bool) -> Option<Note> {
        let ([a, b, c, d], None, None) = (self.numbers, level.player, level.goal) else {
            return None;
        };
        let open = |row: usize, col: usize| {
            let [row, col] =
                [row, col].map(|at| u16::try_from(if count_rooms { 2 * at + 1 } else { at }));
            Some(Cell::new(row.ok()?, col.ok()?)).filter(|&cell| level.grid.is_open(cell))
        };
        let by_rows = open(a, b)
            .zip(open(c, d))
            .filter(|_| !count_rooms && !self.are_x_and_y);
        let (start, goal) = by_rows
            .or(open(b, a).zip(open(d, c)))
            .filter(|(start, goal)| start != goal)?;
        (level.player, level.goal) = (Some(start), Some(goal));
        let order = by_rows.map_or("x and y", |_| "row and column");
        Some(Note::new(format_args!(
            "the numbers beside the grid are read as the start {start} and the goal {goal}, in {order} from 0"
        )))
    }
}
