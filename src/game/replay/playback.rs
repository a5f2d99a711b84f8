//! Playing a replay again, checking every tick on the way.

use std::sync::Arc;

use super::{Recorder, Replay, ReplayError, checksum, steps_taken};
use crate::game::{Command, Event, Status, TACTICS_VERSION, World};

/// The first tick at which a replay does not come out as it was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the replay differs from its recording at tick {tick}")]
pub struct Divergence {
    /// That tick.
    pub tick: u32,
}

/// A world that moves back and forth through a [`Replay`].
///
/// Under another [`TACTICS_VERSION`] its enemies still search, but take their stored steps.
pub struct Playback {
    replay: Replay,
    world: World,
    /// The enemies' steps that led to the world.
    steps: usize,
    records_footprints: bool,
}

impl Playback {
    /// Stands at tick 0.
    pub fn new(mut replay: Replay) -> Result<Self, ReplayError> {
        let world = match replay.checkpoints.before(0) {
            Some(start) => start.world.clone(),
            None => World::exactly(Arc::clone(&replay.level), replay.seed)?,
        };
        if checksum::of(&world, Command::Stay) != replay.checksums[0] {
            return Err(Divergence { tick: 0 }.into());
        }
        replay.checkpoints.offer(&world, 0);
        Ok(Self {
            replay,
            world,
            steps: 0,
            records_footprints: false,
        })
    }

    /// The world at the present tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What is being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// See [`World::record_footprints`].
    pub fn record_footprints(&mut self, on: bool) {
        self.records_footprints = on;
        self.world.record_footprints(on);
    }

    /// Plays the next tick; at the end, nothing. After an error it stands at the last good tick.
    pub fn step(&mut self) -> Result<Vec<Event>, Divergence> {
        let now = self.world.ticks();
        let Some(&command) = self.replay.commands.get(now as usize) else {
            return Ok(Vec::new());
        };
        if let Some(events) = self.play(command) {
            return Ok(events);
        }
        self.rewind(now);
        self.seek(now)?;
        Err(Divergence { tick: now + 1 })
    }

    /// The events of the next tick, if it is as recorded.
    fn play(&mut self, command: Command) -> Option<Vec<Event>> {
        if self.world.status() != Status::Running {
            return None;
        }
        let movers = self.world.enemies().len();
        let stored = self.replay.steps.read(self.steps, movers)?;
        let events = if self.replay.tactics == TACTICS_VERSION {
            self.world.tick(command)
        } else {
            self.world.tick_scripted(command, &stored).ok()?
        };
        let recorded = self.replay.checksums[self.world.ticks() as usize];
        if !steps_taken(&self.world, movers).eq(stored)
            || checksum::of(&self.world, command) != recorded
        {
            return None;
        }
        self.steps += movers;
        self.replay.checkpoints.offer(&self.world, self.steps);
        Some(events)
    }

    /// Goes to `tick`, or to the end if that comes first.
    pub fn seek(&mut self, tick: u32) -> Result<(), Divergence> {
        self.seek_some(tick, u32::MAX).map(drop)
    }

    /// Goes towards `tick`, playing at most `max_ticks`, and says whether it is there.
    pub fn seek_some(&mut self, tick: u32, max_ticks: u32) -> Result<bool, Divergence> {
        let tick = tick.min(self.replay.ticks());
        let now = self.world.ticks();
        let nearest = self.replay.checkpoints.before(tick);
        if tick < now || nearest.is_some_and(|checkpoint| checkpoint.tick() > now) {
            self.rewind(tick);
        }
        let stop = tick.min(self.world.ticks().saturating_add(max_ticks));
        if stop > self.world.ticks() + 1 {
            self.world.record_footprints(false);
        }
        while self.world.ticks() < stop {
            self.step()?;
        }
        if stop == tick {
            self.world.record_footprints(self.records_footprints);
        }
        Ok(stop == tick)
    }

    fn rewind(&mut self, tick: u32) {
        if let Some(checkpoint) = self.replay.checkpoints.before(tick) {
            self.world = checkpoint.world.clone();
            self.steps = checkpoint.steps;
        }
    }

    /// A world to play on from the present tick, and a recorder that holds the run so far.
    /// A run that began under other tactics keeps their number, so that it stays playable.
    pub fn take_over(&self) -> (World, Recorder) {
        let now = self.world.ticks();
        let mut replay = self.replay.clone();
        replay.commands.truncate(now as usize);
        replay.checksums.truncate(now as usize + 1);
        replay.steps.truncate(self.steps);
        replay.checkpoints.truncate(now);
        (self.world.clone(), Recorder(replay))
    }
}
