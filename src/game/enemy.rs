//! An enemy on the board.

use super::Actor;
use super::route::Route;
use super::search::Search;
use crate::grid::Cell;
use crate::level::{EnemyKind, EnemySpawn, Level};

/// An enemy that has arrived: its body, and what it has in mind.
#[derive(Clone, Debug)]
pub struct Enemy {
    pub(super) spawn: EnemySpawn,
    /// Its place in the level's list.
    pub(super) number: usize,
    pub(super) actor: Actor,
    pub(super) route: Route,
    pub(super) search: Option<Box<Search>>,
    pub(super) prediction: Vec<Cell>,
    /// The dead end that a greedy enemy is finding its way out of.
    pub(super) trap: Option<Cell>,
    /// What [`Self::is_awake`] was when it was last reported.
    pub(super) was_awake: bool,
}

impl Enemy {
    pub(super) fn new(level: &Level, number: usize, tick: u32) -> Self {
        let spawn = &level.enemies[number];
        Self {
            number,
            spawn: spawn.clone(),
            actor: Actor::new(spawn.at, spawn.speed, tick),
            route: Route::default(),
            search: None,
            prediction: Vec::new(),
            trap: None,
            was_awake: true,
        }
    }

    /// How it hunts.
    pub fn kind(&self) -> EnemyKind {
        self.spawn.kind
    }

    /// Its description in the level.
    pub fn spawn(&self) -> &EnemySpawn {
        &self.spawn
    }

    /// Its body.
    pub fn actor(&self) -> &Actor {
        &self.actor
    }

    /// The expansions after which its search gives up.
    pub fn limit(&self) -> Option<u32> {
        self.spawn.search_limit().map(u32::from)
    }

    /// False while it stands because its search did not find its target within its limit.
    pub fn is_awake(&self) -> bool {
        self.limit().is_none() || !self.search().is_some_and(|search| search.failed)
    }

    /// Its cell, then the cells of its route that are still ahead.
    pub fn path(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.route.cells(self.actor.at)
    }

    /// The steps left on its route.
    pub fn path_steps(&self) -> usize {
        self.route.steps(self.actor.at)
    }

    /// The search that moved it, or the one that it is still thinking about. A member of the
    /// swarm has none, nor has an enemy known to be cut off.
    pub fn search(&self) -> Option<&Search> {
        self.search.as_deref()
    }

    /// The cells that an ambusher expects the player to enter next, in order.
    pub fn prediction(&self) -> &[Cell] {
        &self.prediction
    }
}

/// An enemy that is yet to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    /// Its spot.
    pub at: Cell,
    /// How it will hunt.
    pub kind: EnemyKind,
    /// The limit that it will have.
    pub limit: Option<u32>,
    /// The tick at which it is due. Past that it waits for its spot to be clear.
    pub due: u32,
    /// Its place in the level's list.
    pub(super) spawn: usize,
}
