//! The blind bot sees the map and the bodies, and nothing of any search. It is the yardstick for
//! what reading the searches is worth.

use super::target_field::TargetField;
use crate::game::actor::entry_cost;
use crate::game::arena::Arena;
use crate::game::flood::{LocalFlood, neighbours};
use crate::game::{Command, World};
use crate::grid::Cell;
use crate::level::Dice;

#[derive(Default)]
pub(super) struct Blind {
    arena: Option<Arena>,
    target_field: Option<TargetField>,
}

impl Blind {
    pub fn command(&mut self, world: &World, dice: &mut Dice) -> Command {
        let (grid, player) = (world.grid(), world.player());
        self.arena
            .take_if(|arena| !arena.is_valid_for(grid, player.at));
        let arena = &*self
            .arena
            .get_or_insert_with(|| Arena::new(grid, player.at));
        let targets = &*TargetField::renew(&mut self.target_field, world);
        let is_target = |cell| targets.steps(cell) == Some(0);

        let threats = threats(world, arena);
        let threat = |cell| {
            arena
                .spot(cell)
                .map_or(0, |spot| threats[usize::from(spot)])
        };
        let wading = player.gait.ticks_to_wait().saturating_sub(1);
        // The player moves first in a tick, and a win does not wait for the enemies' half.
        let is_safe = |cell, cost: u32| {
            wading + cost
                < threat(cell).saturating_add((targets.leads_to_win && is_target(cell)).into())
        };
        let safe = LocalFlood::through(grid, player.at, Arena::REACH, is_safe);
        let cells = safe.cells().iter().copied();

        let is_any_in_sight = arena.cells().iter().any(|&cell| is_target(cell));
        let bearing = |cell| Some((targets.steps(cell)?, safe.cost(cell)));
        let goal = if is_any_in_sight {
            cells.clone().find(|&cell| is_target(cell))
        } else {
            let nearer = cells
                .clone()
                .filter(|&cell| targets.steps(cell) < targets.steps(player.at));
            nearer.min_by_key(|&cell| bearing(cell))
        };
        let refuge = || {
            let latest = cells.clone().map(threat).max();
            dice.pick(cells.clone().filter(|&cell| Some(threat(cell)) == latest))
        };
        let to = goal.or_else(refuge).unwrap_or(player.at);

        // Of the equally short ways there, one whose first step keeps farthest from the bodies.
        let back = LocalFlood::through(grid, to, Arena::REACH, |cell, _| safe.cost(cell).is_some());
        let rest = |cell: Cell| Some((back.cost(cell)?, std::cmp::Reverse(threat(cell))));
        let steps =
            neighbours(grid, player.at).filter(|&cell| to != player.at && rest(cell).is_some());
        let step = steps.min_by_key(|&cell| rest(cell));
        Command::towards(player.at, step.unwrap_or(player.at))
    }
}

/// By spot, the ticks in which the first body could step there.
fn threats(world: &World, arena: &Arena) -> Vec<u32> {
    let mut threats = vec![u32::MAX; arena.cells().len()];
    for body in (world.enemies().iter()).filter_map(|enemy| arena.body(enemy.actor())) {
        let distances = arena.distances(body.spot).iter().zip(arena.cells());
        for (threat, (&distance, &cell)) in threats.iter_mut().zip(distances) {
            let before = distance.checked_sub(entry_cost(world.grid(), cell));
            let ticks = before.map_or(0, |cost| {
                // An enemy that has stood has saved up nothing: its next tick is its first.
                body.gait
                    .ticks_to_cross(cost.into())
                    .max(u32::from(cost) + 1)
            });
            *threat = ticks.min(*threat);
        }
    }
    threats
}
