//! Trying commands on copies of a world, by the real rules.

use super::World;
use crate::game::flood::step;
use crate::game::tactics::{SearchRunner, Tactics};
use crate::game::{Command, Direction, Enemy};
use crate::level::EnemyKind;

/// Plays ticks on copies. They all search in its one memory, so each is small and quickly made.
#[derive(Default)]
pub(in crate::game) struct Imagination {
    searcher: Option<Box<SearchRunner>>,
    /// What its ticks have cost, in units of a microsecond or less that no clock sways.
    pub work: u64,
}

impl Imagination {
    /// The commands that need no charge.
    pub const STEPS: [Command; 5] = [
        Command::Move(Direction::Up),
        Command::Move(Direction::Right),
        Command::Move(Direction::Down),
        Command::Move(Direction::Left),
        Command::Stay,
    ];

    /// Every command.
    pub fn commands() -> impl Iterator<Item = Command> {
        Self::STEPS
            .into_iter()
            .chain([Command::Wall, Command::Decoy])
    }

    /// A copy of `world` to start from.
    pub fn copy(world: &World) -> World {
        let mut copy = world.clone();
        copy.record_footprints(false);
        copy.tactics.searcher = None;
        copy
    }

    /// The same with the pack as plain chasers, since its real tactics are too slow to plan against.
    pub fn copy_without_pack(world: &World) -> World {
        let mut copy = Self::copy(world);
        for spawn in copy.enemies.iter_mut().map(|enemy| &mut enemy.spawn) {
            if spawn.kind == EnemyKind::Pack {
                (spawn.kind, spawn.limit) = (EnemyKind::AStar, None);
            }
        }
        copy
    }

    /// A tick after `world`.
    pub fn tick(&mut self, world: &World, command: Command) -> World {
        let mut next = world.clone();
        next.tactics.searcher = self.searcher.take();
        next.tick(command);
        self.searcher = next.tactics.searcher.take();
        // A paused search belongs to the copy that began it.
        (self.searcher.iter_mut()).for_each(|searcher| searcher.forget_thinkers());
        next.occupancy = Default::default();
        self.work += next.last_tick_work();
        next.tactics.pack.drop_local_arena();
        next
    }

    /// A tick after `world`, unless `command` cannot be carried out and so is only a way to stay.
    pub fn branch(&mut self, world: &World, command: Command) -> Option<World> {
        let may_work = match command {
            Command::Stay => true,
            // On the level's own grid, since a temporary wall may be about to go.
            Command::Move(way) => {
                world.player_is_ready() && step(&world.level.grid, world.player.at, way).is_some()
            }
            Command::Wall => world.charges.walls > 0,
            Command::Decoy => world.charges.decoys > 0,
        };
        let next = may_work.then(|| self.tick(world, command))?;
        let has_worked = command == Command::Stay
            || next.player.at != world.player.at
            || next.charges != world.charges;
        has_worked.then_some(next)
    }
}

impl World {
    pub(in crate::game) fn tactics(&self) -> &Tactics {
        &self.tactics
    }

    /// The rows and columns from the player to the nearest enemy that is awake.
    pub(in crate::game) fn distance_to_hunter(&self) -> u32 {
        let awake = self.enemies.iter().filter(|enemy| enemy.is_awake());
        let distances = awake.map(|enemy| enemy.actor.at.manhattan(self.player.at));
        distances.min().unwrap_or(u32::MAX)
    }

    fn last_tick_work(&self) -> u64 {
        const EXPANSIONS_A_UNIT: u64 = 32;
        // The pack judges each formation by every cell of its arena.
        let pack_member = (self.tactics.pack.arena_cells() as u64 / 4).max(50);
        let cells = self.grid.tiles().len() as u64;
        let of_enemy = |enemy: &Enemy| {
            let search = enemy.search();
            let fresh = search.filter(|search| search.thinking || search.began == self.ticks);
            1 + fresh.map_or(0, |search| search.nodes_explored / EXPANSIONS_A_UNIT)
                + pack_member * u64::from(enemy.kind() == EnemyKind::Pack)
        };
        let has_own_tables = self.swarm_field().is_some() || !self.walls.is_empty();
        let tables = u64::from(has_own_tables) * cells / EXPANSIONS_A_UNIT;
        1 + cells / 4096 + tables + self.enemies.iter().map(of_enemy).sum::<u64>()
    }
}
