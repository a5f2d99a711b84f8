//! The chase by two enemies at the player's speed, solved exactly, and a player who knows the
//! solution. It is the yardstick for the pack, in the tests and in the benchmark.

use astar_chase::formats::BuiltIn;
use astar_chase::game::{Command, Direction, Status, World};
use astar_chase::grid::{Cell, Grid, Moves};
use astar_chase::level::{EnemyKind, EnemySpawn, Level};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

/// A set of cells, a bit each, with a spare bit after each row.
#[derive(Clone, Copy, Default, PartialEq)]
struct Cells([u128; 3]);

impl Cells {
    fn of(bit: usize) -> Self {
        let mut words = [0; 3];
        words[bit / 128] = 1 << (bit % 128);
        Self(words)
    }

    fn has(self, bit: usize) -> bool {
        self.0[bit / 128] >> (bit % 128) & 1 == 1
    }

    #[inline(always)]
    fn or(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] | x, self.0[1] | y, self.0[2] | z])
    }

    fn without(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] & !x, self.0[1] & !y, self.0[2] & !z])
    }

    /// The cells `by` bits to either side.
    fn shifted(self, by: usize) -> Self {
        let (Self([x, y, z]), rest) = (self, 128 - by);
        let up = Self([x << by, y << by | x >> rest, z << by | y >> rest]);
        up.or(Self([x >> by | y << rest, y >> by | z << rest, z >> by]))
    }
}

pub struct Solution {
    grid: Grid,
    open: Vec<Cell>,
    /// Entry `[k][pair]`: where the player is caught within `k` ticks, with the enemies to move.
    doomed: Vec<Vec<Cells>>,
}

/// The place of an unordered pair of different numbers.
fn pair(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) - 1) / 2 + a.min(b)
}

impl Solution {
    /// Works back from the catch, a tick at a time, until nothing changes.
    pub fn new(grid: &Grid) -> Self {
        let open: Vec<Cell> = grid.cells().filter(|&cell| grid.is_open(cell)).collect();
        let mut solution = Self {
            grid: grid.clone(),
            open,
            doomed: Vec::new(),
        };
        let bits: Vec<Cells> = solution
            .open
            .iter()
            .map(|&cell| Cells::of(solution.bit(cell)))
            .collect();
        let floor = bits.iter().fold(Cells::default(), |all, &bit| all.or(bit));
        let reach = |&cell: &Cell| {
            let cells = Moves::Four
                .steps(grid, cell)
                .map(|step| step.to)
                .chain([cell]);
            cells.map(|cell| solution.number(cell)).collect()
        };
        let reach: Vec<Vec<usize>> = solution.open.iter().map(reach).collect();
        let pairs = || (0..bits.len()).flat_map(|a| (0..a).map(move |b| (a, b)));

        let mut doomed = vec![Cells::default(); pairs().count()];
        while solution.doomed.last() != Some(&doomed) {
            // With the player to move: caught already, or every step is doomed.
            let lost = pairs().zip(&doomed).map(|((a, b), &doomed)| {
                let taken = bits[a].or(bits[b]);
                let safe = floor.without(doomed).without(taken);
                let escapes = safe.or(safe.shifted(1)).or(safe.shifted(grid.cols() + 1));
                floor.without(escapes).or(taken)
            });
            let lost: Vec<Cells> = lost.collect();
            // With no tick left, only a step onto the player counts.
            let next = pairs().map(|(a, b)| {
                let mut all = Cells::default();
                for &x in &reach[a] {
                    for &y in reach[b].iter().filter(|&&y| y != x) {
                        all = all.or(lost[pair(x, y)]);
                    }
                }
                all
            });
            solution
                .doomed
                .push(std::mem::replace(&mut doomed, next.collect()));
        }
        solution
    }

    fn bit(&self, cell: Cell) -> usize {
        self.grid.index(cell) + usize::from(cell.row)
    }

    fn number(&self, cell: Cell) -> usize {
        self.open.binary_search(&cell).unwrap()
    }

    /// The ticks that the player lasts against perfect play after each command; `u32::MAX` is for ever.
    fn outcomes(&self, player: Cell, enemies: [Cell; 2]) -> Vec<(Command, u32)> {
        let pair = pair(self.number(enemies[0]), self.number(enemies[1]));
        let steps = Direction::ALL.into_iter().filter_map(|way| {
            Some((
                Command::Move(way),
                Moves::Four.step(&self.grid, player, way.offset())?.to,
            ))
        });
        let safe = steps
            .chain([(Command::Stay, player)])
            .filter(|(_, to)| !enemies.contains(to));
        let lasts = |to| {
            self.doomed
                .iter()
                .position(|doomed| doomed[pair].has(self.bit(to)))
        };
        safe.map(|(command, to)| (command, lasts(to).map_or(u32::MAX, |ticks| ticks as u32)))
            .collect()
    }

    /// The length of the game under perfect play on both sides.
    pub fn optimal_ticks(&self, player: Cell, enemies: [Cell; 2]) -> u32 {
        self.outcomes(player, enemies)
            .into_iter()
            .map(|(_, ticks)| ticks)
            .max()
            .unwrap()
    }

    /// Plays the perfect evader against two enemies of `kind` from the random start of `seed`.
    pub fn duel(&self, kind: EnemyKind, seed: u64) -> Duel {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let [player, a, b] = self.open.sample_array(rng).unwrap();
        let level = Level {
            player: Some(player),
            enemies: vec![EnemySpawn::new(kind, a), EnemySpawn::new(kind, b)],
            ..Level::new(self.grid.clone())
        };
        let mut world = World::new(&level, seed).unwrap();
        while world.status() == Status::Running && world.ticks() < 200 {
            let enemies = [0, 1].map(|id| world.enemies()[id].actor().at);
            let mut outcomes = self.outcomes(world.player().at, enemies);
            // Among equally good commands, half the evaders choose at random and half stand still.
            if seed.is_multiple_of(2) {
                outcomes.shuffle(rng);
            }
            world.tick(
                outcomes
                    .into_iter()
                    .max_by_key(|&(_, ticks)| ticks)
                    .unwrap()
                    .0,
            );
        }
        Duel {
            optimal: self.optimal_ticks(player, [a, b]),
            caught_after: (world.status() == Status::Caught).then(|| world.ticks()),
        }
    }

    pub fn classic() -> Self {
        Self::new(&BuiltIn::CLASSIC.level().grid)
    }
}

pub struct Duel {
    pub optimal: u32,
    pub caught_after: Option<u32>,
}
