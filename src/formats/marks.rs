//! What the characters of a drawn grid stand for, and a level built from them.

use super::ReadError;
use super::text::Line;
use crate::grid::{Cell, Grid, Tile};
use crate::level::{EnemyKind, EnemySpawn, Level, TooManyEnemies};

/// What one cell of a drawn grid holds. All but a tile stand on floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Tile(Tile),
    Player,
    Goal,
    Pickup,
    Enemy,
}

impl Mark {
    pub const WALL: Self = Self::Tile(Tile::WALL);
    pub const FLOOR: Self = Self::Tile(Tile::FLOOR);
}

#[inline]
pub(super) fn is_wall(character: char) -> bool {
    matches!(character, '#' | '%' | '█')
}

/// A set of marks, named after the letter of its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    P,
    S,
    A,
}

impl Dialect {
    /// The dialect of a grid that `has` some letters. With no start it is our own.
    pub fn by_start(has: impl Fn(u8) -> bool) -> Self {
        let starts = [(b'P', Self::P), (b'S', Self::S), (b'A', Self::A)];
        let found = starts.into_iter().find(|&(letter, _)| has(letter));
        found.map_or(Self::P, |(_, dialect)| dialect)
    }

    /// Whether `character` means something in any dialect.
    pub fn any_knows(character: char) -> bool {
        let all = [Self::P, Self::S, Self::A];
        all.iter().any(|dialect| dialect.mark(character).is_some())
    }

    #[inline]
    pub fn mark(self, character: char) -> Option<Mark> {
        Some(match (self, character.to_ascii_uppercase()) {
            (_, wall) if is_wall(wall) => Mark::WALL,
            (_, '.' | ' ' | '\u{a0}') => Mark::FLOOR,
            (_, '*') => Mark::Pickup,
            (Self::P, 'P') | (Self::S, 'S') | (Self::A, 'A') => Mark::Player,
            (Self::P, 'E' | 'G') => Mark::Enemy,
            (_, 'X') | (Self::S, 'E' | 'F' | 'G' | 'T') | (Self::A, 'B') => Mark::Goal,
            _ => return None,
        })
    }

    pub fn legend(self) -> &'static str {
        match self {
            Self::P => "# wall, . or space floor, P player, E or G enemy, X goal, * pickup",
            Self::S => "# wall, . or space floor, S start, E, F, G or T goal, * pickup",
            Self::A => "# wall, . or space floor, A start, B goal, * pickup",
        }
    }
}

/// A level that is being drawn mark by mark. It starts as floor.
pub(super) struct Drawing {
    rows: usize,
    cols: usize,
    tiles: Vec<Tile>,
    player: Option<Cell>,
    goal: Option<Cell>,
    pickups: Vec<Cell>,
    enemies: Vec<EnemySpawn>,
}

impl Drawing {
    pub fn new(rows: usize, cols: usize) -> Result<Self, ReadError> {
        Grid::check_size(rows, cols)?;
        Ok(Self {
            rows,
            cols,
            tiles: vec![Tile::FLOOR; rows * cols],
            player: None,
            goal: None,
            pickups: Vec::new(),
            enemies: Vec::new(),
        })
    }

    /// Puts `mark` on a cell inside the grid, or says why the level cannot take it.
    #[inline]
    pub fn put(&mut self, row: usize, col: usize, mark: Mark) -> Result<(), String> {
        let cell = Cell::new(row as u16, col as u16);
        match mark {
            Mark::Tile(tile) => self.tiles[row * self.cols + col] = tile,
            Mark::Player => only(&mut self.player, cell, "start")?,
            Mark::Goal => only(&mut self.goal, cell, "goal")?,
            Mark::Pickup => self.pickups.push(cell),
            Mark::Enemy if self.enemies.len() == Level::MAX_ENEMIES => {
                return Err(TooManyEnemies.to_string());
            }
            Mark::Enemy => self.enemies.push(EnemySpawn::new(EnemyKind::AStar, cell)),
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Level, ReadError> {
        Ok(Level {
            player: self.player,
            goal: self.goal,
            pickups: self.pickups,
            enemies: self.enemies,
            ..Level::new(Grid::from_tiles(self.rows, self.cols, self.tiles)?)
        })
    }
}

fn only(slot: &mut Option<Cell>, cell: Cell, what: &str) -> Result<(), String> {
    match slot.replace(cell) {
        Some(first) => Err(format!(
            "a second {what}, at {cell}; the first is at {first}"
        )),
        None => Ok(()),
    }
}

/// The level that `rows` draw with a character a cell. Short rows are floor to the right.
pub(super) fn draw(
    rows: &[Line],
    legend: &str,
    mark_of: impl Fn(char) -> Option<Mark>,
) -> Result<Level, ReadError> {
    let widths = rows.iter().map(|row| row.text.trim_end().chars().count());
    let mut drawing = Drawing::new(rows.len(), widths.max().unwrap_or(0))?;
    for (row, line) in rows.iter().enumerate() {
        for (col, character) in line.text.trim_end().chars().enumerate() {
            let Some(mark) = mark_of(character) else {
                return Err(line.error(col, unknown(character, legend)));
            };
            let put = drawing.put(row, col, mark);
            put.map_err(|why| line.error(col, why))?;
        }
    }
    drawing.finish()
}

fn unknown(character: char, legend: &str) -> String {
    match character {
        char::REPLACEMENT_CHARACTER => {
            "a character that is not UTF-8; save the file as UTF-8".into()
        }
        _ => format!("unknown character {character:?} in the grid; the marks are {legend}"),
    }
}

/// A grid that is being written with an ASCII character a cell.
pub(super) struct Canvas<'a> {
    grid: &'a Grid,
    floor: u8,
    cells: Vec<u8>,
}

impl<'a> Canvas<'a> {
    pub fn new(grid: &'a Grid, mark_of: impl Fn(Tile) -> u8) -> Self {
        Self {
            grid,
            floor: mark_of(Tile::FLOOR),
            cells: grid.tiles().iter().map(|&tile| mark_of(tile)).collect(),
        }
    }

    /// Whether `cell` shows bare floor, so that a mark there hides nothing.
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.grid.contains(cell) && self.cells[self.grid.index(cell)] == self.floor
    }

    /// Draws `mark` on `cell` if that hides nothing, and says whether it did.
    pub fn draw(&mut self, cell: Cell, mark: u8) -> bool {
        let is_free = self.is_floor(cell);
        if is_free {
            self.cells[self.grid.index(cell)] = mark;
        }
        is_free
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks(self.grid.cols())
    }

    /// The rows, each with its line end.
    pub fn to_text(&self) -> String {
        let mut text = String::with_capacity(self.cells.len() + self.grid.rows());
        for row in self.rows() {
            text.push_str(str::from_utf8(row).expect("marks are ASCII"));
            text.push('\n');
        }
        text
    }
}
