//! The shortest win, found by exhaustive search over the real [`World::tick`].
//!
//! It is A* over whole states of the chase, steered by the [`Tour`] that the player would need
//! with no enemies. That never overestimates, so the first win is the shortest.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};
use std::task::Poll;

use super::state_key::StateKey;
use super::tour::Tour;
use super::world::Imagination;
use super::{Command, Objective, Status, World};

/// The most pickups whose best order is worked out. Each doubles the table.
const TOUR_STOPS: usize = 10;
/// The work that an ordinary state takes at most. A dearer one counts as several.
const WORK_A_STATE: u64 = 32;
/// What the tables hold for a state beside its key, with the slack of their growth.
const STATE_BYTES: usize = 160;

/// Where a proof gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofLimits {
    /// The most states. Those with many enemies or long searches count as several.
    pub states: u64,
    /// The most memory, roughly.
    pub bytes: usize,
}

impl Default for ProofLimits {
    /// A million states and 512 MiB.
    fn default() -> Self {
        Self {
            states: 1_000_000,
            bytes: 512 << 20,
        }
    }
}

impl ProofLimits {
    /// The default memory, and this many states.
    pub fn of_states(states: u64) -> Self {
        Self {
            states,
            ..Self::default()
        }
    }
}

/// What a proof found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The chase can be won.
    Solvable(Solution),
    /// No commands win it.
    Impossible,
    /// A limit was reached first.
    Unknown,
}

impl Verdict {
    /// The shortest win, if one was found.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solvable(solution) => Some(solution),
            Self::Impossible | Self::Unknown => None,
        }
    }
}

/// A shortest win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// A command a tick, from the world that was given. The first is the hint.
    pub commands: Vec<Command>,
    /// How many wins are as short. A command that comes to nothing counts as staying.
    pub count: u64,
}

impl Solution {
    /// The ticks that it takes.
    pub fn par(&self) -> u32 {
        self.commands.len() as u32
    }

    /// The commands as `sim` takes them.
    pub fn keys(&self) -> String {
        self.commands.iter().map(|command| command.key()).collect()
    }
}

/// The shortest win from `world` as it stands.
///
/// ```
/// use astar_chase::formats::native;
/// use astar_chase::game::{ProofLimits, World, prove};
///
/// let level = native::read("version = 1\ngrid = 'E..P.X'")?;
/// let verdict = prove(&World::new(&level, 0)?, ProofLimits::default());
/// assert_eq!(verdict.solution().unwrap().keys(), "RR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn prove(world: &World, limits: ProofLimits) -> Verdict {
    Prover::new(world, limits).finish()
}

/// [`prove`], a slice at a time.
pub struct Prover {
    limits: ProofLimits,
    tour: Tour,
    imagination: Imagination,
    key: StateKey,
    states: Vec<ProofState>,
    /// Each state's place, by its key. It is only looked into, so its order decides nothing.
    places: HashMap<Box<[u8]>, u32>,
    /// The least ticks of a win through a state, the ticks to it, and its place. In this order
    /// every way to a state is counted before the state's turn comes.
    open: BinaryHeap<Reverse<[u32; 3]>>,
    /// The shortest ways to win so far.
    win: Option<Ways>,
    bytes: usize,
}

struct ProofState {
    ways: Ways,
    /// Dropped once its commands have been tried.
    world: Option<Box<World>>,
}

/// The shortest ways to a state that are known.
#[derive(Clone, Copy)]
struct Ways {
    ticks: u32,
    count: u64,
    /// The place of the state before it on one of them, and the command there.
    last: Option<(u32, Command)>,
}

impl Ways {
    /// Takes in `more`, and says whether those are shorter.
    fn add(&mut self, more: Self) -> bool {
        let is_shorter = more.ticks < self.ticks;
        if is_shorter {
            *self = more;
        } else if more.ticks == self.ticks {
            self.count = self.count.saturating_add(more.count);
        }
        is_shorter
    }
}

impl Prover {
    /// Sets out from `world` as it stands, which may be in the middle of a run.
    pub fn new(world: &World, limits: ProofLimits) -> Self {
        let mut prover = Self {
            limits,
            tour: Tour::new(world, TOUR_STOPS),
            imagination: Imagination::default(),
            key: StateKey::default(),
            states: Vec::new(),
            places: HashMap::new(),
            open: BinaryHeap::new(),
            win: None,
            bytes: 0,
        };
        let start = Ways {
            ticks: 0,
            count: 1,
            last: None,
        };
        if world.objective() != Objective::Survive {
            prover.reach(Imagination::copy(world), start);
        }
        prover
    }

    /// Goes on to the end.
    pub fn finish(&mut self) -> Verdict {
        super::finish(|work| self.advance(work))
    }

    /// Goes on for `work` units, each of a microsecond or less, and gives the verdict once there is one.
    pub fn advance(&mut self, work: u64) -> Poll<Verdict> {
        let pause_at = self.imagination.work.saturating_add(work.max(1));
        while let Some(&Reverse([least, _, place])) = self.open.peek() {
            match self.win {
                Some(win) if win.ticks < least => break,
                None if self.percent_spent() >= 100 => return Poll::Ready(Verdict::Unknown),
                _ if self.imagination.work >= pause_at => return Poll::Pending,
                _ => {}
            }
            self.open.pop();
            self.expand(place);
        }
        let solution = self.win.map(|win| self.solution(win));
        Poll::Ready(solution.map_or(Verdict::Impossible, Verdict::Solvable))
    }

    /// The different states met so far.
    pub fn states(&self) -> usize {
        self.states.len()
    }

    /// The work done so far.
    pub(super) fn work(&self) -> u64 {
        self.imagination.work
    }

    /// How much of the nearer limit is used up. Most proofs end long before 100.
    pub fn percent_spent(&self) -> u8 {
        let states = (self.states.len() as u64).max(self.imagination.work / WORK_A_STATE);
        let of_states = states.saturating_mul(100) / self.limits.states.max(1);
        let of_bytes = self.bytes as u64 * 100 / self.limits.bytes.max(1) as u64;
        of_states.max(of_bytes).min(100) as u8
    }

    /// No win is shorter than this many ticks, by what has been searched so far.
    pub fn par_is_at_least(&self) -> Option<u32> {
        let open = self.open.peek().map(|&Reverse([least, ..])| least);
        self.win.map(|win| win.ticks).or(open)
    }

    fn expand(&mut self, place: u32) {
        let state = &mut self.states[place as usize];
        // A state to which a shorter way was found is in the heap twice.
        let (before, Some(world)) = (state.ways, state.world.take()) else {
            return;
        };
        self.bytes -= world.own_bytes();
        for command in Imagination::commands() {
            if let Some(next) = self.imagination.branch(&world, command) {
                let ways = Ways {
                    ticks: before.ticks + 1,
                    last: Some((place, command)),
                    ..before
                };
                self.reach(next, ways);
            }
        }
    }

    fn reach(&mut self, world: World, ways: Ways) {
        match (world.status(), &mut self.win) {
            (Status::Won, Some(win)) => _ = win.add(ways),
            (Status::Won, None) => self.win = Some(ways),
            (Status::Running, None) => self.keep(world, ways),
            (Status::Running | Status::Caught, _) => {}
        }
    }

    fn keep(&mut self, world: World, ways: Ways) {
        let Some(left) = self.tour.ticks_left(&world) else {
            return;
        };
        let place = match self.places.entry(self.key.of(&world).into()) {
            Entry::Occupied(known) if self.states[*known.get() as usize].ways.add(ways) => {
                *known.get()
            }
            Entry::Occupied(_) => return,
            Entry::Vacant(new) => {
                // The states that follow share the pack's arena, so it is counted for good.
                let arena = world.tactics().pack.unshared_bytes();
                self.bytes += STATE_BYTES + new.key().len() + arena + world.own_bytes();
                let (place, world) = (self.states.len() as u32, Some(Box::new(world)));
                self.states.push(ProofState { ways, world });
                *new.insert(place)
            }
        };
        self.open
            .push(Reverse([ways.ticks + left, ways.ticks, place]));
    }

    fn solution(&self, win: Ways) -> Solution {
        let back = std::iter::successors(win.last, |&(place, _)| {
            self.states[place as usize].ways.last
        });
        let mut commands: Vec<Command> = back.map(|(_, command)| command).collect();
        commands.reverse();
        Solution {
            commands,
            count: win.count,
        }
    }
}
