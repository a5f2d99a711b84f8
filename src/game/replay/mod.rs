//! Recording a run, keeping it in a file, and playing it again.

mod checkpoints;
mod checksum;
mod file;
mod playback;
mod steps;

use std::sync::Arc;

use super::{Command, Direction, Event, Status, TACTICS_VERSION, World};
use crate::level::Level;
use checkpoints::Checkpoints;
pub use file::ReplayError;
pub use playback::{Divergence, Playback};
use steps::Steps;

/// A whole run: its level and seed, and for each tick the command, the enemies' steps and a
/// checksum of the state. A tick takes five bytes, and a third of one for each enemy.
#[derive(Clone)]
pub struct Replay {
    level: Arc<Level>,
    seed: u64,
    /// The [`TACTICS_VERSION`] that chose the steps.
    tactics: u32,
    commands: Vec<Command>,
    steps: Steps,
    /// One for tick 0, and one for each command.
    checksums: Vec<u32>,
    /// Only ever in memory.
    checkpoints: Checkpoints,
}

impl Replay {
    /// The level, with its player and enemies as they were placed.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The run's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The player's command in each tick, from tick 1.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The last tick.
    pub fn ticks(&self) -> u32 {
        self.commands.len() as u32
    }
}

/// Ticks a world and writes down what happens.
#[derive(Clone)]
pub struct Recorder(Replay);

impl Recorder {
    /// Starts on `world`, which is at tick 0.
    pub fn new(world: &World) -> Self {
        let mut checkpoints = Checkpoints::default();
        checkpoints.offer(world, 0);
        Self(Replay {
            level: world.shared_level(),
            seed: world.seed(),
            tactics: TACTICS_VERSION,
            commands: Vec::new(),
            steps: Steps::default(),
            checksums: vec![checksum::of(world, Command::Stay)],
            checkpoints,
        })
    }

    /// [`World::tick`], recorded.
    pub fn tick(&mut self, world: &mut World, command: Command) -> Vec<Event> {
        if world.status() != Status::Running {
            return Vec::new();
        }
        let movers = world.enemies().len();
        let events = world.tick(command);
        let replay = &mut self.0;
        replay.commands.push(command);
        replay.steps.extend(steps_taken(world, movers));
        replay.checksums.push(checksum::of(world, command));
        replay.checkpoints.offer(world, replay.steps.len());
        events
    }

    /// The run so far.
    pub fn replay(&self) -> &Replay {
        &self.0
    }
}

/// What each of the first `movers` enemies did in the last tick.
fn steps_taken(world: &World, movers: usize) -> impl Iterator<Item = Option<Direction>> {
    world.enemies()[..movers].iter().map(|enemy| {
        let actor = enemy.actor();
        Direction::between(actor.from, actor.at).filter(|_| actor.moved_at == world.ticks())
    })
}
