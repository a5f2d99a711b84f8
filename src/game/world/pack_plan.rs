//! What the pack means to do.

use super::{Imagination, World};
use crate::game::{Command, Status};
use crate::grid::Cell;

/// The ticks that a plan shows.
const TICKS: usize = 8;

/// The next moves of the pack, if the player answers each as the pack fears most.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackPlan {
    /// Each planning member's index in [`World::enemies`], with its cell and those that it enters.
    pub members: Vec<(usize, Vec<Cell>)>,
    /// The player's cell, and those that the pack expects the player to enter.
    pub expected: Vec<Cell>,
    /// Whether it ends in a catch.
    pub catches: bool,
}

impl World {
    /// The pack's plan, if two or more members are near enough to have one. It is played out by
    /// their real tactics, with no other enemy about, and costs as much as some 16 ticks of those.
    pub fn pack_plan(&self) -> Option<PackPlan> {
        let outlook = |world: &mut Self| {
            let is_running = world.status == Status::Running;
            world.consult(|tactics, situation, enemies| {
                is_running.then(|| tactics.pack.outlook(situation, enemies))?
            })
        };
        if self.pack_area().is_empty() {
            return None;
        }
        let mut world = Imagination::copy(self);
        let (mut planners, _) = outlook(&mut world)?;
        planners.sort_unstable();
        world.enemies = planners
            .iter()
            .map(|&id| self.enemies[id].clone())
            .collect();
        world.arrivals.clear();

        let start = |id: usize| (id, vec![self.enemies[id].actor.at]);
        let mut members: Vec<_> = planners.into_iter().map(start).collect();
        let mut expected = vec![self.player.at];
        for _ in 0..TICKS {
            let Some((_, to)) = outlook(&mut world) else {
                break;
            };
            world.tick(Command::towards(world.player.at, to));
            expected.push(world.player.at);
            for ((_, cells), member) in members.iter_mut().zip(&world.enemies) {
                cells.push(member.actor.at);
            }
        }
        members.iter_mut().for_each(|(_, cells)| cells.dedup());
        expected.dedup();
        Some(PackPlan {
            members,
            expected,
            catches: world.status == Status::Caught,
        })
    }
}
