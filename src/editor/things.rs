//! Placing, moving and removing what stands on the grid.

use std::collections::HashSet;

use super::shapes::spans;
use super::{Editor, Shape, map_pieces};
use crate::grid::{Cell, Tile};
use crate::level::{EnemySpawn, Level, TooManyEnemies};

/// Something that stands on a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Thing {
    /// The player's start, of which there is one.
    Player,
    /// The exit, of which there is one.
    Goal,
    /// Something to collect.
    Pickup,
    /// An enemy with these settings, wherever they say that it is.
    Enemy(EnemySpawn),
}

impl Editor {
    /// The place in the level's list of the last enemy at `cell`.
    pub fn enemy_at(&self, cell: Cell) -> Option<usize> {
        let enemies = &self.level.enemies;
        enemies.iter().rposition(|enemy| enemy.at == cell)
    }

    /// What is drawn uppermost at `cell`.
    pub fn thing_at(&self, cell: Cell) -> Option<Thing> {
        let level = &self.level;
        if level.player == Some(cell) {
            Some(Thing::Player)
        } else if let Some(index) = self.enemy_at(cell) {
            Some(Thing::Enemy(level.enemies[index].clone()))
        } else if level.goal == Some(cell) {
            Some(Thing::Goal)
        } else {
            let is_pickup = level.pickups.binary_search(&cell).is_ok();
            is_pickup.then_some(Thing::Pickup)
        }
    }

    /// Puts `thing` at `cell` in place of what stood there. A wall there becomes floor.
    pub fn place(&mut self, thing: &Thing, cell: Cell) -> Result<(), TooManyEnemies> {
        let is_full = self.level.enemies.len() >= Level::MAX_ENEMIES;
        if matches!(thing, Thing::Enemy(_)) && is_full && self.enemy_at(cell).is_none() {
            return Err(TooManyEnemies);
        }
        if self.level.grid.contains(cell) {
            self.remove_where(|at| at == cell);
            self.put(thing, cell);
        }
        Ok(())
    }

    /// Puts `thing` on each of `cells` that is open and empty, and returns the last of those.
    pub fn strew(
        &mut self,
        thing: &Thing,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<Option<Cell>, TooManyEnemies> {
        let level = &self.level;
        let mut taken: HashSet<Cell> = level.enemies.iter().map(|enemy| enemy.at).collect();
        taken.extend(level.player.into_iter().chain(level.goal));
        let is_free = |cell: &Cell| {
            level.grid.is_open(*cell)
                && level.pickups.binary_search(cell).is_err()
                && taken.insert(*cell)
        };
        let free: Vec<Cell> = cells.into_iter().filter(is_free).collect();
        match thing {
            _ if free.is_empty() => {}
            Thing::Pickup => {
                let pickups = &mut self.edit().pickups;
                pickups.extend(&free);
                // A stable sort merges the few into the many, which are in order already.
                pickups.sort();
            }
            _ => {
                for &cell in &free {
                    if matches!(thing, Thing::Enemy(_))
                        && self.level.enemies.len() >= Level::MAX_ENEMIES
                    {
                        return Err(TooManyEnemies);
                    }
                    self.put(thing, cell);
                }
            }
        }
        Ok(free.last().copied())
    }

    /// Moves the uppermost thing at `from` to `to` if that is open and empty, and says whether it did.
    pub fn shift(&mut self, from: Cell, to: Cell) -> bool {
        let is_free = self.level.grid.is_open(to) && self.thing_at(to).is_none();
        match self.thing_at(from).filter(|_| is_free) {
            None => return false,
            // In place, since the order of enemies settles who moves first.
            Some(Thing::Enemy(_)) => {
                if let Some(index) = self.enemy_at(from) {
                    self.edit().enemies[index].at = to;
                }
            }
            Some(Thing::Pickup) => {
                self.edit().pickups.retain(|&pickup| pickup != from);
                self.put(&Thing::Pickup, to);
            }
            Some(only_one) => self.put(&only_one, to),
        }
        true
    }

    /// Removes what stands at `cell`, and leaves the ground as it is.
    pub fn remove(&mut self, cell: Cell) {
        self.remove_where(|at| at == cell);
    }

    /// Turns `shapes` into bare floor.
    pub fn erase(&mut self, shapes: &[Shape]) {
        self.paint(shapes, Tile::FLOOR);
        let grid = self.level.grid.clone();
        let mut is_covered = vec![false; grid.tiles().len()];
        spans(shapes, &grid).for_each(|span| is_covered[span].fill(true));
        self.remove_where(|cell| grid.contains(cell) && is_covered[grid.index(cell)]);
    }

    pub(super) fn remove_where(&mut self, is_gone: impl Fn(Cell) -> bool) {
        map_pieces(self.edit(), |cell| {
            Some(cell).filter(|&cell| !is_gone(cell))
        });
    }

    fn put(&mut self, thing: &Thing, at: Cell) {
        let level = self.edit();
        if !level.grid.is_open(at) {
            level.grid.set(at, Tile::FLOOR);
        }
        match thing {
            Thing::Player => level.player = Some(at),
            Thing::Goal => level.goal = Some(at),
            Thing::Pickup => {
                let place = level.pickups.partition_point(|&pickup| pickup < at);
                level.pickups.insert(place, at);
            }
            Thing::Enemy(model) => level.enemies.push(EnemySpawn { at, ..*model }),
        }
    }
}
