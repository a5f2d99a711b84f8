//! What will spoil a chase on a level.

use std::fmt;

use super::{Level, Piece, Unplayable};
use crate::grid::{Cell, Grid, Moves, Offset};
use crate::search::Regions;

/// Something that will spoil a chase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The level cannot be played at all.
    Unplayable(Unplayable),
    /// Pieces stand in walls, and are moved out for play.
    OnWall(Pieces),
    /// No way leads between these pieces and the player.
    Unreachable(Pieces),
    /// The player at this cell has no step to take.
    WalledIn(Cell),
    /// An enemy starts on the player's cell.
    CaughtAtOnce(Cell),
    /// There is only one way between any two cells, so that no chaser can be passed.
    NoLoops,
}

/// Some pieces of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pieces {
    /// Their kind.
    pub piece: Piece,
    /// Where the first is.
    pub first: Cell,
    /// How many there are.
    pub count: usize,
}

impl Problem {
    /// The cell to point at, if there is one.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::OnWall(pieces) | Self::Unreachable(pieces) => Some(pieces.first),
            Self::WalledIn(cell)
            | Self::CaughtAtOnce(cell)
            | Self::Unplayable(Unplayable::Buried(_, cell)) => Some(cell),
            Self::Unplayable(_) | Self::NoLoops => None,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unplayable(why) => why.fmt(f),
            Self::OnWall(pieces) => {
                write!(f, "{pieces} on a wall, and will be moved off it for play")
            }
            Self::Unreachable(pieces) if pieces.piece == Piece::Enemy => {
                write!(
                    f,
                    "{pieces} unreachable, and will never come near the player"
                )
            }
            Self::Unreachable(pieces) => {
                write!(f, "{pieces} unreachable, so the level cannot be won")
            }
            Self::WalledIn(cell) => write!(f, "the player at {cell} is walled in"),
            Self::CaughtAtOnce(cell) => write!(f, "an enemy starts on the player at {cell}"),
            Self::NoLoops => f.write_str("the maze has no loops, so a chaser can never be passed"),
        }
    }
}

/// The subject of a sentence, with its verb.
impl fmt::Display for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            piece,
            first,
            count,
        } = self;
        match count - 1 {
            0 => write!(f, "the {piece} at {first} is"),
            more => write!(f, "the {piece} at {first} and {more} more are"),
        }
    }
}

/// What will spoil a chase on `level`, the gravest first. Takes time linear in the grid.
pub fn diagnose(level: &Level) -> Vec<Problem> {
    let played = match level.on_open_ground() {
        Ok(played) => played,
        Err(why) => return vec![Problem::Unplayable(why)],
    };
    let grid = &level.grid;
    let regions = Regions::new(grid, &Moves::Four);
    let home = played.home_region(&regions);
    let is_home = |cell| regions.region(cell) == home;

    let mut problems = Vec::new();
    let is_on_player = |cell| Some(cell) == played.player;
    let pouncer = played
        .enemies
        .iter()
        .find(|enemy| enemy.arrives == 0 && is_on_player(enemy.at));
    problems.extend(pouncer.map(|enemy| Problem::CaughtAtOnce(enemy.at)));
    let walled_in = played
        .player
        .filter(|&cell| Moves::Four.steps(grid, cell).next().is_none());
    problems.extend(walled_in.map(Problem::WalledIn));
    problems.extend(pieces_where(&played, |cell| !is_home(cell)).map(Problem::Unreachable));
    problems.extend(pieces_where(level, |cell| !grid.is_open(cell)).map(Problem::OnWall));
    if walled_in.is_none() && !has_loop(grid, is_home) {
        problems.push(Problem::NoLoops);
    }
    problems
}

fn pieces_where(level: &Level, is_wanted: impl Fn(Cell) -> bool) -> impl Iterator<Item = Pieces> {
    let mut groups: Vec<Pieces> = Vec::new();
    for (piece, first) in level.pieces().filter(|&(_, cell)| is_wanted(cell)) {
        match groups.last_mut() {
            Some(group) if group.piece == piece => group.count += 1,
            _ => groups.push(Pieces {
                piece,
                first,
                count: 1,
            }),
        }
    }
    groups.into_iter()
}

/// Whether a region has more links between its cells than a tree would.
fn has_loop(grid: &Grid, is_in_region: impl Fn(Cell) -> bool) -> bool {
    let (mut cells, mut links) = (0, 0);
    for cell in grid.cells().filter(|&cell| is_in_region(cell)) {
        cells += 1;
        for onwards in [Offset::RIGHT, Offset::DOWN] {
            links += usize::from(Moves::Four.step(grid, cell, onwards).is_some());
        }
    }
    links >= cells
}
