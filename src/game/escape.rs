//! Looks back from a catch for the last moment at which the player still had a real choice.
//!
//! A dodge in the last tick is none: nobody could have made it, and it seldom leads anywhere.

use std::cmp::Reverse;
use std::task::{Poll, ready};

use super::world::Imagination;
use super::{Command, Objective, Playback, ProofLimits, Prover, Status, Verdict, World};
use crate::grid::Cell;

/// How far back to look, and how long past the catch a way out has to last.
const SECONDS_BACK: u32 = 6;
const SECONDS_FREE: u32 = 3;
/// The most ways that are followed at once.
const BEAM: usize = 24;
/// The states searched from each move of a puzzle.
const PROOF_STATES: u64 = 100_000;
/// The ticks replayed between two looks at the work done, and what they count as.
const SEEK_TICKS: u32 = 16;
const SEEK_WORK: u64 = 500;

/// Another choice than the player's, and moves after it that the real enemies do not catch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Escape {
    /// The tick from which they start.
    pub tick: u32,
    /// A command a tick. They win, or outlast the recorded run by three seconds.
    pub commands: Vec<Command>,
    /// Where the player is before each command, and after the last.
    pub route: Vec<Cell>,
}

/// The search for an [`Escape`], a slice at a time.
///
/// In a puzzle it finds the last move before which a win was still possible, by proof. In real
/// time it finds the latest way out that parts from the run half a second or more before its end
/// and never comes next to an enemy that is awake, or failing that one that does. That is a beam
/// search without tools, so finding none does not prove that there is none.
pub struct EscapeSearch {
    playback: Playback,
    imagination: Imagination,
    /// The ticks yet to set out from, each with the distance to keep; the next comes last.
    starts: Vec<(u32, u32)>,
    attempt: Option<EscapeAttempt>,
    found: Option<Escape>,
}

enum EscapeAttempt {
    Proof(Box<Prover>),
    /// The ends of the ways that have lasted so far, all at one tick.
    Beam(Vec<(World, Vec<Command>)>),
}

impl EscapeSearch {
    /// Sets out to look back from the end of `playback`.
    pub fn new(mut playback: Playback) -> Self {
        playback.record_footprints(false);
        let (end, pace) = (playback.replay().ticks(), pace(playback.world()));
        let starts: Vec<_> = if is_puzzle(playback.world()) {
            (0..end).map(|tick| (tick, 0)).collect()
        } else {
            let ticks = end.saturating_sub(SECONDS_BACK * pace)
                ..end.saturating_sub(pace.div_ceil(2).max(2) - 1);
            let keeping = |distance| ticks.clone().map(move |tick| (tick, distance));
            keeping(1).chain(keeping(2)).collect()
        };
        Self {
            playback,
            imagination: Imagination::default(),
            starts,
            attempt: None,
            found: None,
        }
    }

    /// Goes on to the end.
    pub fn finish(mut self) -> Option<Escape> {
        super::finish(|work| self.advance(work))
    }

    /// Goes on for `work` units, each of a microsecond or less.
    pub fn advance(&mut self, work: u64) -> Poll<Option<Escape>> {
        let pause_at = self.imagination.work.saturating_add(work.max(1));
        while let Some(&(tick, distance)) = self.starts.last() {
            let left = pause_at.saturating_sub(self.imagination.work);
            let commands = match &mut self.attempt {
                _ if left == 0 => return Poll::Pending,
                None => {
                    self.imagination.work += SEEK_WORK;
                    match self.playback.seek_some(tick, SEEK_TICKS) {
                        Ok(true) => self.attempt = Some(EscapeAttempt::new(self.playback.world())),
                        Ok(false) => {}
                        Err(_) => break,
                    }
                    continue;
                }
                Some(EscapeAttempt::Proof(prover)) => match ready!(prover.advance(left)) {
                    Verdict::Solvable(solution) => Some(solution.commands),
                    Verdict::Impossible | Verdict::Unknown => {
                        self.imagination.work += prover.work();
                        None
                    }
                },
                Some(EscapeAttempt::Beam(ways)) => {
                    let ways = std::mem::take(ways);
                    let Poll::Ready(commands) = self.lengthen(ways, distance) else {
                        continue;
                    };
                    commands
                }
            };
            self.attempt = None;
            self.starts.pop();
            if let Some(commands) = commands {
                self.found = Some(self.escape(commands));
                self.starts.clear();
            }
        }
        Poll::Ready(self.found.clone())
    }

    /// Follows `ways` for one more tick, at `distance` or more from the enemies.
    fn lengthen(
        &mut self,
        ways: Vec<(World, Vec<Command>)>,
        distance: u32,
    ) -> Poll<Option<Vec<Command>>> {
        let replay = self.playback.replay();
        let until = replay.ticks() + SECONDS_FREE * pace(self.playback.world());
        let mut next = Vec::new();
        for (world, commands) in &ways {
            let played = replay.commands().get(world.ticks() as usize);
            let played = played.filter(|_| commands.is_empty());
            let went_to = played.map(|&played| self.imagination.tick(world, played).player().at);
            for command in Imagination::STEPS {
                let after = self.imagination.branch(world, command);
                let Some(after) = after.filter(|after| Some(after.player().at) != went_to) else {
                    continue;
                };
                let commands = [commands, &[command][..]].concat();
                match after.status() {
                    Status::Won => return Poll::Ready(Some(commands)),
                    Status::Running if after.distance_to_hunter() >= distance => {
                        next.push((after, commands))
                    }
                    Status::Running | Status::Caught => {}
                }
            }
        }
        // To each cell the plainest way, which a person could follow; of those, the safest.
        next.sort_by_cached_key(|(world, commands)| (world.player().at, turns(commands)));
        next.dedup_by_key(|(world, _)| world.player().at);
        next.sort_by_cached_key(|(world, _)| Reverse(world.distance_to_hunter()));
        next.truncate(BEAM);
        if next.first().is_some_and(|(world, _)| world.ticks() < until) {
            self.attempt = Some(EscapeAttempt::Beam(next));
            return Poll::Pending;
        }
        let lasting = next.into_iter().map(|(_, commands)| commands);
        Poll::Ready(lasting.min_by_key(|commands| turns(commands)))
    }

    fn escape(&mut self, commands: Vec<Command>) -> Escape {
        let mut world = Imagination::copy(self.playback.world());
        let (tick, mut route) = (world.ticks(), vec![world.player().at]);
        for &command in &commands {
            world = self.imagination.tick(&world, command);
            route.push(world.player().at);
        }
        Escape {
            tick,
            commands,
            route,
        }
    }
}

impl EscapeAttempt {
    fn new(world: &World) -> Self {
        if is_puzzle(world) {
            let limits = ProofLimits::of_states(PROOF_STATES);
            Self::Proof(Box::new(Prover::new(world, limits)))
        } else {
            Self::Beam(vec![(Imagination::copy(world), Vec::new())])
        }
    }
}

fn is_puzzle(world: &World) -> bool {
    world.level().rules.turns && world.objective() != Objective::Survive
}

fn pace(world: &World) -> u32 {
    world.level().rules.pace.into()
}

fn turns(commands: &[Command]) -> usize {
    commands.chunk_by(|a, b| a == b).count()
}
