//! The state of one chase. Only [`World::tick`] changes it.

mod arrivals;
mod imagining;
mod pack_plan;
mod rules;
mod stepping;
mod tools;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::occupancy::Occupancy;
use super::tactics::{Situation, Tactics};
use super::{Actor, Arrival, Enemy, Objective, Status};
use crate::grid::{Cell, Grid};
use crate::level::{EnemySpawn, Level, Unplayable};
use crate::search::DistanceField;
pub(super) use imagining::Imagination;
pub use pack_plan::PackPlan;
pub(super) use stepping::IllegalMoves;
pub use tools::{Charges, Timed};

/// What the enemies see. A method would borrow the enemies and their tactics as well.
macro_rules! situation {
    ($world:ident) => {
        Situation {
            level: &$world.level,
            grid: &$world.grid,
            tick: $world.ticks,
            seed: $world.seed,
            player: &$world.player,
            trail: &$world.trail,
            decoy: $world.decoy.map(|decoy| decoy.at),
            occupancy: &$world.occupancy,
        }
    };
}

/// One chase, from its first tick to a catch or a win.
///
/// The same level, seed and commands give the same chase on every platform. A clone shares the
/// map and the footprints and leaves the search memory behind, so it is cheap.
#[derive(Clone)]
pub struct World {
    level: Arc<Level>,
    seed: u64,
    grid: Grid,
    ticks: u32,
    status: Status,
    catcher: Option<usize>,
    player: Actor,
    trail: VecDeque<Cell>,
    /// Whether an enemy was next to the player when the last tick ended.
    had_enemy_adjacent: bool,
    enemies: Vec<Enemy>,
    arrivals: Vec<Arrival>,
    pickups: Arc<BTreeSet<Cell>>,
    walls: Vec<Timed>,
    decoy: Option<Timed>,
    charges: Charges,
    occupancy: Occupancy,
    tactics: Tactics,
}

impl World {
    /// The chase at tick 0, with every enemy's first search done. A missing player and missing
    /// enemies are placed.
    pub fn new(level: &Level, seed: u64) -> Result<Self, Unplayable> {
        Self::exactly(Arc::new(level.for_play(seed)?), seed)
    }

    /// The same for a level that needs no placing, with every piece on open ground.
    pub(super) fn exactly(level: Arc<Level>, seed: u64) -> Result<Self, Unplayable> {
        let start = level.player.ok_or(Unplayable::NoFloor)?;
        let mut world = Self {
            seed,
            grid: level.grid.clone(),
            ticks: 0,
            status: Status::Running,
            catcher: None,
            player: Actor::new(start, EnemySpawn::FULL_SPEED, 0),
            trail: VecDeque::from([start]),
            had_enemy_adjacent: false,
            enemies: Vec::new(),
            arrivals: arrivals::schedule(&level),
            pickups: Arc::new(level.pickups.iter().copied().collect()),
            walls: Vec::new(),
            decoy: None,
            charges: Charges {
                walls: level.rules.walls,
                decoys: level.rules.decoys,
            },
            occupancy: Occupancy::default(),
            tactics: Tactics::default(),
            level,
        };
        world.begin();
        Ok(world)
    }

    /// Whether searches keep their [`Footprint`](crate::search::Footprint)s for drawing. In a
    /// new world they do not. Switching it on also fills in those of the present searches.
    pub fn record_footprints(&mut self, on: bool) {
        self.tactics.record_footprints(on, &mut self.enemies);
    }

    /// The level, with the player and enemies that were placed for it.
    pub fn level(&self) -> &Level {
        &self.level
    }

    pub(super) fn shared_level(&self) -> Arc<Level> {
        Arc::clone(&self.level)
    }

    /// The seed of everything random in this chase.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The board, with the temporary walls.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The ticks played.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The time that they have taken at the level's own pace, in milliseconds.
    pub fn millis(&self) -> u64 {
        u64::from(self.ticks) * 1000 / u64::from(self.level.rules.pace)
    }

    /// Whether the chase goes on.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The enemy that caught the player.
    pub fn catcher(&self) -> Option<usize> {
        self.catcher
    }

    /// The player's body.
    pub fn player(&self) -> &Actor {
        &self.player
    }

    /// Whether the player can step in the next tick, or is still wading through slow ground.
    pub fn player_is_ready(&self) -> bool {
        self.player.gait.ticks_to_wait() <= 1
    }

    /// The enemies on the board, in the order of their arrival.
    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies
    }

    /// The enemies to come, the soonest first.
    pub fn arrivals(&self) -> &[Arrival] {
        &self.arrivals
    }

    /// The pickups that are left.
    pub fn pickups(&self) -> &BTreeSet<Cell> {
        &self.pickups
    }

    /// The exit.
    pub fn goal(&self) -> Option<Cell> {
        self.level.goal
    }

    /// Whether there is a goal and reaching it wins.
    pub fn goal_is_open(&self) -> bool {
        self.level.goal.is_some() && self.pickups.is_empty()
    }

    /// What the level asks of the player.
    pub fn objective(&self) -> Objective {
        Objective::of(&self.level)
    }

    /// The cells that the player can reach before any member of the pack; empty without one.
    pub fn pack_area(&self) -> &[Cell] {
        self.tactics.pack.area()
    }

    /// The field that the swarm flows down.
    pub fn swarm_field(&self) -> Option<&DistanceField> {
        self.tactics.swarm_field()
    }

    /// What the enemies see.
    pub(super) fn situation(&self) -> Situation<'_> {
        situation!(self)
    }

    /// Roughly the memory that a copy comes to hold alone, once the original moves on.
    pub(super) fn own_bytes(&self) -> usize {
        // A wall copies the grid, and outdates the tables of a world that has its own search memory.
        let has_own_tables = self.swarm_field().is_some()
            || self.level.rules.walls > 0 && self.tactics.searcher.is_some();
        let bytes_a_cell = match has_own_tables {
            true => 14,
            false => 2 * usize::from(!self.walls.is_empty()),
        };
        let tables = bytes_a_cell * self.grid.tiles().len();
        let lists = self.pickups.len() + self.trail.len() + self.pack_area().len();
        size_of::<Self>() + 256 + tables + 400 * self.level.enemies.len() + 8 * lists
    }

    /// Lets the enemies' tactics look at the world.
    fn consult<T>(&mut self, ask: impl FnOnce(&mut Tactics, &Situation, &mut [Enemy]) -> T) -> T {
        let situation = situation!(self);
        ask(&mut self.tactics, &situation, &mut self.enemies)
    }
}
