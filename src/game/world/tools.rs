//! The player's ways to fight the search: temporary walls and decoys.

use super::World;
use crate::game::flood::neighbours;
use crate::game::{Event, Refusal};
use crate::grid::{Cell, Tile};

/// A wall always crumbles, so none can seal anything off for good.
const WALL_TICKS: u32 = 40;
const DECOY_TICKS: u32 = 50;
/// The most ticks that a decoy lasts once an enemy has reached it.
const FOUND_DECOY_TICKS: u32 = 12;

/// A temporary wall or a decoy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timed {
    /// Its cell.
    pub at: Cell,
    /// The tick at which it was put there.
    pub since: u32,
    /// The tick at whose start it goes.
    pub until: u32,
}

/// What the player has left to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charges {
    /// Temporary walls.
    pub walls: u8,
    /// Decoys.
    pub decoys: u8,
}

impl World {
    /// The temporary walls that stand, the oldest first.
    pub fn walls(&self) -> &[Timed] {
        &self.walls
    }

    /// The decoy, which every enemy hunts instead of the player.
    pub fn decoy(&self) -> Option<Timed> {
        self.decoy
    }

    /// What the player has left to use.
    pub fn charges(&self) -> Charges {
        self.charges
    }

    /// Where a wall would drop: on the cell that the player came from, or before the first
    /// step on the side of the nearest enemy.
    fn wall_site(&self) -> Result<Cell, Refusal> {
        if self.charges.walls == 0 {
            return Err(Refusal::NoWalls);
        }
        let enemies = || self.enemies.iter().map(|enemy| enemy.actor.at);
        let has_stepped = self.player.from != self.player.at;
        let is_free = |&cell: &Cell| {
            let kept = [self.goal(), self.decoy.map(|decoy| decoy.at)];
            !kept.contains(&Some(cell))
                && !self.pickups.contains(&cell)
                && enemies().all(|at| at != cell)
        };
        neighbours(&self.grid, self.player.at)
            .filter(|&cell| !has_stepped || cell == self.player.from)
            .filter(is_free)
            .min_by_key(|&cell| enemies().map(|at| at.manhattan(cell)).min())
            .ok_or(Refusal::NoRoom)
    }

    pub(super) fn drop_wall(&mut self, events: &mut Vec<Event>) {
        events.push(match self.wall_site() {
            Ok(at) => {
                self.charges.walls -= 1;
                self.walls.push(self.lasting(at, WALL_TICKS));
                self.grid.set(at, Tile::WALL);
                Event::WallDropped(at)
            }
            Err(refusal) => Event::Refused(refusal),
        });
    }

    pub(super) fn place_decoy(&mut self, events: &mut Vec<Event>) {
        let Some(left) = self.charges.decoys.checked_sub(1) else {
            return events.push(Event::Refused(Refusal::NoDecoys));
        };
        self.charges.decoys = left;
        let old = self
            .decoy
            .replace(self.lasting(self.player.at, DECOY_TICKS));
        events.extend(old.map(|old| Event::DecoyGone(old.at)));
        events.push(Event::DecoyPlaced(self.player.at));
    }

    fn lasting(&self, at: Cell, ticks: u32) -> Timed {
        Timed {
            at,
            since: self.ticks,
            until: self.ticks + ticks,
        }
    }

    pub(super) fn wear_decoy(&mut self) {
        let decoy = self.decoy.as_mut();
        if let Some(decoy) = decoy.filter(|decoy| self.occupancy.get(decoy.at).is_some()) {
            decoy.until = decoy.until.min(self.ticks + FOUND_DECOY_TICKS);
        }
    }

    pub(super) fn expire_tools(&mut self, events: &mut Vec<Event>) {
        for wall in self.walls.extract_if(.., |wall| wall.until <= self.ticks) {
            self.grid.set(wall.at, self.level.grid.tile(wall.at));
            events.push(Event::WallGone(wall.at));
        }
        let spent = self.decoy.take_if(|decoy| decoy.until <= self.ticks);
        events.extend(spent.map(|decoy| Event::DecoyGone(decoy.at)));
    }
}
