//! The swarm flocks over one shared flow field.
//!
//! A member only ever steps downhill, which rules out dithering. Separation, alignment and
//! cohesion choose among the downhill steps. The field itself counts crowded cells as slow
//! ground, so that those at the back pour into another corridor when one is full.

use std::sync::Arc;

use super::{Situation, Wish, is_swarm};
use crate::game::Enemy;
use crate::game::actor::entry_cost;
use crate::game::flood::neighbours;
use crate::game::state_key::StateKey;
use crate::grid::{Cell, Grid, Moves, Offset, Tile};
use crate::search::DistanceField;

/// What a member adds to the cost of its cell.
const CROWD_COST: u8 = 3;
/// The ticks for which one picture of the crowd serves. A field that changed every tick would
/// send members back and forth.
const CROWD_TICKS: u32 = 6;
/// On a map of more cells than this, the field follows the quarry every second tick only.
const HUGE_MAP: usize = 512 * 512;
/// The ticks after which the turns that members take among up to four steps come round again.
const TURN_CYCLE: u32 = 24;
/// How many rows and columns away a member sees its flockmates.
const SIGHT: usize = 2;

// What each urge is worth in the choice of a step.
const FLOW: i32 = 8;
const SEPARATION: i32 = 6;
const ALIGNMENT: i32 = 4;
const COHESION: i32 = 1;

#[derive(Clone, Default)]
pub(super) struct Swarm(Option<Flow>);

#[derive(Clone)]
struct Flow {
    board: Grid,
    /// The board with the crowd as slow ground.
    crowded: Grid,
    crowd_seen_at: u32,
    quarry: Cell,
    filled_at: u32,
    field: Arc<DistanceField>,
}

impl Swarm {
    pub fn field(&self) -> Option<&DistanceField> {
        self.0.as_ref().map(|flow| &*flow.field)
    }

    pub fn write_key(&self, situation: &Situation, key: &mut StateKey) {
        let Some(flow) = &self.0 else {
            return key.number(0);
        };
        key.number(1 + u32::from(flow.board.is_same(situation.grid)));
        key.number(situation.tick % TURN_CYCLE);
        key.number((situation.tick - flow.crowd_seen_at).min(CROWD_TICKS));
        key.number((situation.tick - flow.filled_at).min(2));
        key.cells([flow.quarry]);
        key.changes(&situation.level.grid, &flow.crowded);
    }

    /// Brings the field up to date.
    pub fn survey(&mut self, situation: &Situation, enemies: &[Enemy]) {
        let quarry = situation.quarry();
        let members = enemies.iter().filter(|enemy| is_swarm(enemy));
        let members = members.map(|member| member.actor.at);
        let mut crowd = None;
        if let Some(flow) = self
            .0
            .as_ref()
            .filter(|flow| flow.board.is_same(situation.grid))
        {
            let is_fresh = situation.tick < flow.crowd_seen_at + CROWD_TICKS;
            let reaches = |cell| flow.field.distance(cell).is_some();
            let is_cut_off = reaches(quarry) && !members.clone().any(reaches);
            let is_recent =
                situation.grid.tiles().len() > HUGE_MAP && situation.tick < flow.filled_at + 2;
            if is_cut_off || is_recent || (is_fresh && flow.quarry == quarry) {
                return;
            }
            crowd = is_fresh.then(|| (flow.crowded.clone(), flow.crowd_seen_at));
        }
        let (crowded, crowd_seen_at) =
            crowd.unwrap_or_else(|| (with_crowd(situation.grid, enemies), situation.tick));
        let field = match self.0.take().and_then(|flow| Arc::into_inner(flow.field)) {
            Some(mut field) => {
                field.refill(&crowded, &Moves::Four, &[quarry]);
                field
            }
            None => DistanceField::new(&crowded, &Moves::Four, &[quarry]),
        };
        self.0 = Some(Flow {
            board: situation.grid.clone(),
            crowded,
            crowd_seen_at,
            quarry,
            filled_at: situation.tick,
            field: Arc::new(field),
        });
    }

    /// The wishes of the members whose step is due.
    pub fn wishes(&self, situation: &Situation, enemies: &[Enemy]) -> Vec<Wish> {
        let Some(flow) = &self.0 else {
            return Vec::new();
        };
        let due = (0..enemies.len()).filter(|&id| is_due(&enemies[id]));
        due.filter_map(|id| flow.wish(situation, enemies, id))
            .collect()
    }
}

/// Whether `enemy` is a member whose step is due.
pub(super) fn is_due(enemy: &Enemy) -> bool {
    is_swarm(enemy) && enemy.actor.gait.is_ready()
}

/// The crowd is the swarm itself, and any enemy that would hold it up.
fn with_crowd(board: &Grid, enemies: &[Enemy]) -> Grid {
    let members = enemies.iter().filter(|enemy| is_swarm(enemy));
    let fastest = members.map(|member| member.spawn.speed).max();
    let is_crowd = |enemy: &&Enemy| is_swarm(enemy) || Some(enemy.spawn.speed) < fastest;
    let mut crowded = board.clone();
    for cell in enemies.iter().filter(is_crowd).map(|enemy| enemy.actor.at) {
        let cost = (entry_cost(board, cell) + CROWD_COST).min(Tile::MAX_COST);
        crowded.set(cell, Tile::with_cost(cost).unwrap_or(Tile::FLOOR));
    }
    crowded
}

impl Flow {
    fn distance(&self, cell: Cell) -> Option<i32> {
        Some(self.field.distance(cell)?.whole_steps() as i32)
    }

    fn wish(&self, situation: &Situation, enemies: &[Enemy], id: usize) -> Option<Wish> {
        let at = enemies[id].actor.at;
        let enemy = id as u32;
        if at.manhattan(situation.quarry()) == 1 {
            let cells = [Some(situation.quarry()), None, None];
            return Some(Wish {
                enemy,
                distance: 0,
                cells,
            });
        }
        let here = self.distance(at)?;
        let mut choices = [(i32::MIN, None); 4];
        let mut count = 0;
        for to in neighbours(situation.grid, at) {
            if let Some(there) = self.distance(to).filter(|&there| there < here) {
                let detour = there + i32::from(entry_cost(&self.crowded, to)) - here;
                choices[count] = (-FLOW * detour, Some(to));
                count += 1;
            }
        }
        if count > 1 {
            let flock = Flock::around(situation, enemies, id);
            for (score, to) in &mut choices[..count] {
                *score += to.map_or(0, |to| flock.liking(at.offset_to(to)));
            }
            // Members with no preference take turns, or they would all walk the same line.
            choices[..count].rotate_left((id + situation.tick as usize / 2) % count);
            choices[..count].sort_by_key(|&(score, _)| -score);
        }
        Some(Wish {
            enemy,
            distance: here as u32,
            cells: [choices[0].1, choices[1].1, choices[2].1],
        })
    }
}

/// A member's three urges, each summed over its flockmates as rows and columns.
#[derive(Default)]
struct Flock {
    mates: i32,
    /// Away from those that touch it.
    separation: [i32; 2],
    /// The way that they last stepped.
    alignment: [i32; 2],
    /// Towards those that are further off.
    cohesion: [i32; 2],
}

impl Flock {
    fn around(situation: &Situation, enemies: &[Enemy], id: usize) -> Self {
        let at = enemies[id].actor.at;
        let mut flock = Self::default();
        let add = |sum: &mut [i32; 2], offset: Offset| {
            *sum = [
                sum[0] + i32::from(offset.rows),
                sum[1] + i32::from(offset.cols),
            ];
        };
        situation.occupancy.around(at, SIGHT, |other| {
            let mate = &enemies[other];
            if other == id || !is_swarm(mate) {
                return;
            }
            flock.mates += 1;
            add(
                &mut flock.alignment,
                mate.actor.from.offset_to(mate.actor.at),
            );
            let towards = at.offset_to(mate.actor.at);
            if towards == towards.signum() {
                add(&mut flock.separation, towards.reversed());
            } else {
                add(&mut flock.cohesion, towards);
            }
        });
        flock
    }

    fn liking(&self, step: Offset) -> i32 {
        let along =
            |urge: [i32; 2]| urge[0] * i32::from(step.rows) + urge[1] * i32::from(step.cols);
        let averaged = ALIGNMENT * along(self.alignment) + COHESION * along(self.cohesion);
        SEPARATION * along(self.separation) + averaged / self.mates.max(1)
    }
}
