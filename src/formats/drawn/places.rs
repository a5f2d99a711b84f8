//! The start and the goal that a file gives as numbers beside its grid.

use crate::formats::Note;
use crate::formats::names::{is_in, words};
use crate::grid::Cell;
use crate::level::Level;

/// Two numbers for the start, and two for the goal if there is one.
pub(super) struct Places {
    start: [usize; 2],
    goal: Option<[usize; 2]>,
    /// Whether the column is known to come first.
    are_x_and_y: bool,
}

impl Places {
    pub fn bare(numbers: &[usize]) -> Option<Self> {
        let ([start, goal @ ..], []) = numbers.as_chunks() else {
            return None;
        };
        (goal.len() <= 1).then(|| Self {
            start: *start,
            goal: goal.first().copied(),
            are_x_and_y: false,
        })
    }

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
                Some((
                    [number()?, number()?],
                    is_in("x col column", &after[0].to_lowercase()),
                ))
            })
        };
        let ((start, are_x_and_y), (goal, _)) =
            place("start entrance entry").zip(place("goal end exit finish target"))?;
        Some(Self {
            start,
            goal: Some(goal),
            are_x_and_y,
        })
    }

    /// Puts them on a `level` that has neither, if they are bare floor. Between thin walls they
    /// `count_rooms`.
    pub fn put(&self, level: &mut Level, count_rooms: bool) -> Option<Note> {
        if level.player.or(level.goal).is_some() {
            return None;
        }
        let cell = |place: [usize; 2]| {
            let [row, col] =
                place.map(|at| u16::try_from(if count_rooms { 2 * at + 1 } else { at }));
            let cell = Cell::new(row.ok()?, col.ok()?);
            (level.grid.is_open(cell) && level.pieces().all(|(_, own)| own != cell)).then_some(cell)
        };
        let ends = |order: fn([usize; 2]) -> [usize; 2]| {
            let start = cell(order(self.start))?;
            match self.goal {
                Some(goal) => Some((
                    start,
                    Some(cell(order(goal)).filter(|&goal| goal != start)?),
                )),
                None => Some((start, None)),
            }
        };
        let by_rows = ends(|place| place).filter(|_| !count_rooms && !self.are_x_and_y);
        let (start, goal) = by_rows.or_else(|| ends(|[x, y]| [y, x]))?;
        (level.player, level.goal) = (Some(start), goal);
        let order = by_rows.map_or("x and y", |_| "row and column");
        let goal = goal.map_or(String::new(), |goal| format!(" and the goal {goal}"));
        Some(Note::new(format_args!(
            "the numbers beside the grid are read as the start {start}{goal}, in {order} from 0"
        )))
    }
}
