//! Moving the enemies so that no two share a cell.

use std::collections::BTreeMap;

use super::World;
use crate::game::Direction;
use crate::game::actor::entry_cost;
use crate::game::flood::step;
use crate::game::route::Route;
use crate::game::tactics::Wish;
use crate::grid::Cell;

/// Stored steps that the rules do not allow.
#[derive(Debug)]
pub(in crate::game) struct IllegalMoves;

impl World {
    /// The nearest steps first, and one whose cells are all taken waits.
    pub(super) fn grant(&mut self, mut wishes: Vec<Wish>) {
        wishes.sort_unstable_by_key(|wish| u64::from(wish.distance) << 32 | u64::from(wish.enemy));
        let mut waiting = Vec::new();
        for wish in wishes {
            let id = wish.enemy as usize;
            let mut cells = wish.cells.into_iter().flatten();
            match cells.find(|&cell| self.occupancy.get(cell).is_none()) {
                Some(to) => self.step_together(&[(id, to)]),
                None => waiting.extend(wish.cells[0].map(|to| (id, to))),
            }
        }
        self.break_deadlocks(waiting.into_iter().collect());
    }

    /// Enemies with different plans can wait for one another in a ring, as two do that meet
    /// head-on in a corridor. Those all step at once.
    fn break_deadlocks(&mut self, mut waiting: BTreeMap<usize, Cell>) {
        let mut chain = Vec::new();
        while let Some(first) = waiting.pop_first() {
            chain.clear();
            chain.push(first);
            while let Some(blocker) = self.occupancy.get(chain[chain.len() - 1].1) {
                if let Some(to) = waiting.remove(&blocker) {
                    chain.push((blocker, to));
                    continue;
                }
                if let Some(ring) = chain.iter().position(|&(id, _)| id == blocker) {
                    self.step_together(&chain[ring..]);
                }
                break;
            }
        }
    }

    /// Takes the step given for each enemy. One that so leaves its route has none until it searches.
    pub(super) fn follow(&mut self, steps: &[Option<Direction>]) -> Result<(), IllegalMoves> {
        let mut moves = Vec::new();
        let mut ends = Vec::new();
        for (id, (enemy, direction)) in self.enemies.iter().zip(steps).enumerate() {
            let mut to = enemy.actor.at;
            if let Some(direction) = *direction {
                let legal = step(&self.grid, to, direction).filter(|_| enemy.actor.gait.is_ready());
                to = legal.ok_or(IllegalMoves)?;
                moves.push((id, to));
            }
            ends.push(to);
        }
        ends.sort_unstable();
        ends.dedup();
        if ends.len() != self.enemies.len() {
            return Err(IllegalMoves);
        }
        for &(id, to) in &moves {
            let enemy = &mut self.enemies[id];
            if enemy.route.next(enemy.actor.at) != Some(to) {
                enemy.route = Route::default();
            }
        }
        self.step_together(&moves);
        Ok(())
    }

    fn step_together(&mut self, moves: &[(usize, Cell)]) {
        for &(id, _) in moves {
            self.occupancy.set(self.enemies[id].actor.at, None);
        }
        for &(id, to) in moves {
            let (enemy, cost) = (&mut self.enemies[id], entry_cost(&self.grid, to));
            enemy.actor.step(to, &self.grid, self.ticks);
            enemy.route.advance(to, cost);
            if let Some(search) = &mut enemy.search {
                search.strayed = search.strayed.saturating_add(cost.into());
            }
            self.occupancy.set(to, Some(id));
        }
    }
}
