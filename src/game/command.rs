//! What the player can do in a tick.

use crate::grid::{Cell, Offset};

/// One of the chase's four ways to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
}

impl Direction {
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The step that it makes.
    pub const fn offset(self) -> Offset {
        match self {
            Self::Up => Offset::UP,
            Self::Right => Offset::RIGHT,
            Self::Down => Offset::DOWN,
            Self::Left => Offset::LEFT,
        }
    }

    /// The direction of the step from `from` to `to`, if they are neighbours.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        let offset = from.offset_to(to);
        Self::ALL.into_iter().find(|way| way.offset() == offset)
    }

    /// The direction after this many quarter turns clockwise.
    pub(super) const fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }
}

/// The player's one action in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Command {
    /// Stand still.
    #[default]
    Stay,
    /// Step one cell, unless a wall or slow ground prevents it.
    Move(Direction),
    /// Drop a temporary wall on the cell behind.
    Wall,
    /// Leave a decoy on this cell.
    Decoy,
}

/// A character that stands for no [`Command`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a key; use U, D, L or R to move, . to stay, W for a wall or O for a decoy")]
pub struct UnknownKey(char);

impl Command {
    /// The character that stands for it in `sim` and in replays.
    pub const fn key(self) -> char {
        match self {
            Self::Stay => '.',
            Self::Move(Direction::Up) => 'U',
            Self::Move(Direction::Right) => 'R',
            Self::Move(Direction::Down) => 'D',
            Self::Move(Direction::Left) => 'L',
            Self::Wall => 'W',
            Self::Decoy => 'O',
        }
    }

    /// The command that `key` stands for, in either letter case.
    pub fn from_key(key: char) -> Result<Self, UnknownKey> {
        let moves = Direction::ALL.map(Self::Move);
        let mut all = moves
            .into_iter()
            .chain([Self::Stay, Self::Wall, Self::Decoy]);
        all.find(|command| command.key() == key.to_ascii_uppercase())
            .ok_or(UnknownKey(key))
    }

    /// The command that leads from `from` to its neighbour `to`, or stays.
    pub(super) fn towards(from: Cell, to: Cell) -> Self {
        Direction::between(from, to).map_or(Self::Stay, Self::Move)
    }
}
