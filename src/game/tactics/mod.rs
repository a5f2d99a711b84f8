//! How enemies decide. A kind chooses a target or a method; searching and stepping are shared.

mod ambush;
mod greedy;
mod overtaking;
mod pack;
mod pincer;
mod searcher;
mod swarm;

use std::collections::VecDeque;

use super::occupancy::Occupancy;
use super::state_key::StateKey;
use super::{Actor, Enemy};
use crate::grid::{Cell, Grid};
use crate::level::{EnemyKind, Level};
use crate::search::DistanceField;
use pack::Pack;
pub(super) use searcher::SearchRunner;
use swarm::Swarm;

/// Raise this whenever any enemy may decide differently than before, in this module or in
/// the search. In replays made under another number the enemies take their stored steps.
pub const TACTICS_VERSION: u32 = 2;

/// What the enemies see.
pub(super) struct Situation<'a> {
    pub level: &'a Level,
    /// The level's grid with the temporary walls.
    pub grid: &'a Grid,
    pub tick: u32,
    pub seed: u64,
    pub player: &'a Actor,
    /// The cells that the player entered lately, the present one last.
    pub trail: &'a VecDeque<Cell>,
    pub decoy: Option<Cell>,
    pub occupancy: &'a Occupancy,
}

impl Situation<'_> {
    /// What every search is drawn to.
    fn quarry(&self) -> Cell {
        self.decoy.unwrap_or(self.player.at)
    }

    /// The ticks in which the player could have stepped and did not.
    pub fn idle_ticks(&self) -> u32 {
        (self.tick + 1).saturating_sub(self.player.moved_at + self.player.move_ticks)
    }
}

/// Where an enemy would like to step in this tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wish {
    pub enemy: u32,
    /// The cost left to its target. The nearest steps first.
    pub distance: u32,
    /// Open neighbours, the best first.
    pub cells: [Option<Cell>; 3],
}

/// The enemies' shared mind.
#[derive(Clone, Default)]
pub(super) struct Tactics {
    /// Only memory, which decides nothing. Worlds that are merely imagined share one.
    pub searcher: Option<Box<SearchRunner>>,
    pub pack: Pack,
    swarm: Swarm,
}

impl Tactics {
    fn searcher(&mut self) -> &mut SearchRunner {
        self.searcher.get_or_insert_default()
    }

    /// Looks over the board as a tick leaves it. The enemies from `first` on have just arrived,
    /// and make their first search.
    pub fn review(&mut self, situation: &Situation, enemies: &mut [Enemy], first: usize) {
        self.pack.survey(situation, enemies);
        if first == enemies.len() {
            return;
        }
        if enemies[first..].iter().any(is_swarm) {
            self.swarm.survey(situation, enemies);
        }
        let target =
            |id, enemy: &mut Enemy| (id >= first && !is_swarm(enemy)).then(|| situation.quarry());
        self.searcher().search_all(situation, enemies, target);
    }

    /// Lets every enemy choose its target and search for it.
    pub fn think(&mut self, situation: &Situation, enemies: &mut [Enemy]) {
        let posts = self.pack.decide(situation, enemies);
        let mut forecast = None;
        self.searcher().search_all(situation, enemies, |id, enemy| {
            // Only the search before a step can move an enemy, unless it has to think ahead.
            if !enemy.actor.gait.is_ready() && enemy.spawn.budget.is_none() {
                return None;
            }
            match enemy.kind() {
                EnemyKind::Swarm => None,
                EnemyKind::Ambusher => {
                    let forecast = forecast.get_or_insert_with(|| ambush::Forecast::new(situation));
                    Some(forecast.intercept(situation, enemy))
                }
                _ => {
                    let post = posts.iter().find(|&&(member, _)| member == id);
                    Some(post.map_or(situation.quarry(), |&(_, cell)| cell))
                }
            }
        });
        if enemies.iter().any(swarm::is_due) {
            self.swarm.survey(situation, enemies);
        }
    }

    /// Where those whose step is due would like to go, after they have thought.
    pub fn wishes(&self, situation: &Situation, enemies: &mut [Enemy]) -> Vec<Wish> {
        overtaking::steer(situation, enemies);
        let mut wishes = self.swarm.wishes(situation, enemies);
        for (id, enemy) in enemies.iter().enumerate() {
            let next = enemy.route.next(enemy.actor.at);
            let next =
                next.filter(|&cell| enemy.actor.gait.is_ready() && situation.grid.is_open(cell));
            wishes.extend(next.map(|_| Wish {
                enemy: id as u32,
                distance: enemy.route.remaining,
                cells: [next, None, None],
            }));
        }
        wishes
    }

    pub fn record_footprints(&mut self, on: bool, enemies: &mut [Enemy]) {
        self.searcher().record_footprints(on, enemies);
    }

    /// Writes what the pack and the swarm remember.
    pub fn write_key(&self, situation: &Situation, key: &mut StateKey) {
        self.pack.write_key(situation, key);
        self.swarm.write_key(situation, key);
    }

    pub fn swarm_field(&self) -> Option<&DistanceField> {
        self.swarm.field()
    }
}

fn is_swarm(enemy: &Enemy) -> bool {
    enemy.kind() == EnemyKind::Swarm
}
