//! A grid with its spawns, goal and rules.

mod enemy;

pub use enemy::{EnemyKind, EnemySpawn};

use crate::grid::{Cell, Grid, Moves};

/// A map as its file gives it. Whatever the file leaves out is missing here too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// The title shown to the player.
    pub name: String,
    /// One sentence on the level's idea; may be empty.
    pub hint: String,
    /// The walls and terrain.
    pub grid: Grid,
    /// The default moves for `solve`, `bench` and the lab. The chase is always 4-way.
    pub moves: Moves,
    /// Where the player starts.
    pub player: Option<Cell>,
    /// The exit, which opens once all pickups are taken.
    pub goal: Option<Cell>,
    /// What there is to collect.
    pub pickups: Vec<Cell>,
    /// The enemies.
    pub enemies: Vec<EnemySpawn>,
    /// The pace and the player's means.
    pub rules: Rules,
}

impl Level {
    /// The most enemies in one level.
    pub const MAX_ENEMIES: usize = 20_000;

    /// A nameless level with nothing on `grid`.
    pub fn new(grid: Grid) -> Self {
        Self {
            name: String::new(),
            hint: String::new(),
            grid,
            moves: Moves::Four,
            player: None,
            goal: None,
            pickups: Vec::new(),
            enemies: Vec::new(),
            rules: Rules::default(),
        }
    }
}

/// More than [`Level::MAX_ENEMIES`] enemies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level is past the limit of {} enemies", Level::MAX_ENEMIES)]
pub struct TooManyEnemies;

/// A level's pace and the player's means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Ticks in a second of play, from 1 to 60.
    pub pace: u8,
    /// How many temporary walls the player may drop.
    pub walls: u8,
    /// How many decoys the player may place.
    pub decoys: u8,
    /// The seconds for two and for three stars: to win within, or to survive where there is
    /// nothing to win. `None` derives them from the map.
    pub stars: Option<[u32; 2]>,
}

impl Rules {
    /// The paces that a level may set.
    pub const PACES: std::ops::RangeInclusive<u8> = 1..=60;
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            pace: 10,
            walls: 0,
            decoys: 0,
            stars: None,
        }
    }
}
