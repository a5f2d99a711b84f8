//! Planning by what the board shows: lines, zones, forecasts and countdowns.
//!
//! One who reads all of those knows how the enemies will answer, so the plan is tried on copies
//! of the world. Only the pack, whose plan holds for a few ticks, is beyond those taken for plain
//! chasers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};

use crate::game::state_key::StateKey;
use crate::game::tour::Tour;
use crate::game::world::Imagination;
use crate::game::{Command, Objective, Status, World};
use crate::grid::Cell;
use crate::level::Dice;

/// A plan is good enough once it has taken this many ticks off the tour, or where there is
/// nothing to win, has lasted as many. Merely lasting would let it wall itself in.
const PROGRESS: u32 = 24;
/// The ticks that a plan may take.
const HORIZON: u32 = 70;
/// The last ticks of a plan that does not win are not played, since nothing is known beyond them.
const MARGIN: usize = 14;
/// The pickups whose order is thought about.
const TOUR_STOPS: usize = 6;
/// The most work for one plan.
const WORK: u64 = 60_000;
/// How many ways are followed that have the player on one cell at one tick with the same means.
const VARIANTS: u8 = 2;

// What a plan pays for a tick, for each tick of the tour that is left, for a change of key and
// for a charge.
const TICK: u32 = 8;
const TOUR: u32 = 20;
const TURN: u32 = 3;
const CHARGE: u32 = 30;
/// What it pays for a tick that ends one, two or three steps from an enemy that is awake.
const CLOSENESS: [u32; 3] = [40, 12, 3];

#[derive(Default)]
pub(super) struct Planner {
    imagination: Imagination,
    /// The tour, and the number of pickups that were left for it.
    tour: Option<(usize, Tour)>,
    /// Each command to come, with the cells of the player and the enemies expected before it.
    plan: VecDeque<(Vec<Cell>, Command)>,
}

/// The end of one way.
struct Way {
    world: World,
    cost: u32,
    /// The place of the way that it continues, and the command with which.
    last: Option<(usize, Command)>,
}

impl Planner {
    /// The command to follow those that are `decided` already.
    pub fn next(&mut self, world: &World, decided: &[Command], dice: &mut Dice) -> Command {
        let mut then = Imagination::copy(world);
        for &command in decided {
            then = self.imagination.tick(&then, command);
        }
        if (self.plan.front()).is_none_or(|(expected, _)| *expected != bodies(&then)) {
            self.plan = self.make_plan(Imagination::copy_without_pack(&then), dice);
        }
        let planned = self.plan.pop_front().map(|(_, command)| command);
        planned.or(decided.last().copied()).unwrap_or_default()
    }

    /// Best-first search for a way that wins or gets well on, or else the longest.
    fn make_plan(&mut self, world: World, dice: &mut Dice) -> VecDeque<(Vec<Cell>, Command)> {
        let pickups = world.pickups().len();
        self.tour.take_if(|(left, _)| *left != pickups);
        let (_, tour) = (self.tour).get_or_insert_with(|| (pickups, Tour::new(&world, TOUR_STOPS)));
        let (now, stop_at) = (world.ticks(), self.imagination.work + WORK);
        let has_task = world.objective() != Objective::Survive && tour.ticks_left(&world).is_some();
        let left = |world: &World| match world.status() {
            Status::Won => 0,
            _ if has_task => tour.ticks_left(world).unwrap_or(0),
            _ => (now + PROGRESS).saturating_sub(world.ticks()),
        };
        // A tour of only some of the pickups ends a tick short of a win.
        let enough = left(&world)
            .saturating_sub(PROGRESS)
            .max((pickups > TOUR_STOPS).into());

        let (mut key, mut seen) = (StateKey::default(), BTreeSet::<Box<[u8]>>::new());
        let mut variants = BTreeMap::new();
        let mut open = BinaryHeap::from([(Reverse(0), 0)]);
        let mut ways = vec![Way {
            world,
            cost: 0,
            last: None,
        }];
        let mut best = 0;
        while let Some((_, place)) = open.pop().filter(|_| self.imagination.work < stop_at) {
            let world = &ways[place].world;
            let is_end = left(world) <= enough;
            if is_end || world.ticks() > ways[best].world.ticks() {
                best = place;
            }
            if is_end {
                break;
            }
            let charges = world.charges();
            let means = (world.pickups().len(), charges.walls, charges.decoys);
            let tried = variants
                .entry((world.ticks(), world.player().at, means))
                .or_insert(0);
            if *tried == VARIANTS
                || world.ticks() == now + HORIZON
                || !seen.insert(key.of(world).into())
            {
                continue;
            }
            *tried += 1;
            for command in Imagination::commands() {
                let way = &ways[place];
                let next = self.imagination.branch(&way.world, command);
                let Some(world) = next.filter(|world| world.status() != Status::Caught) else {
                    continue;
                };
                let cost = way.cost + price(way, command, &world) + dice.below(2) as u32;
                let estimate = cost + TOUR * left(&world);
                open.push((Reverse(estimate), ways.len()));
                let last = Some((place, command));
                ways.push(Way { world, cost, last });
            }
        }

        let back = std::iter::successors(ways[best].last, |&(place, _)| ways[place].last);
        let steps: Vec<_> = back.collect();
        let kept = match ways[best].world.status() {
            Status::Won => steps.len(),
            _ => steps.len().saturating_sub(MARGIN).max(1),
        };
        let firsts = steps.into_iter().rev().take(kept);
        firsts
            .map(|(place, command)| (bodies(&ways[place].world), command))
            .collect()
    }
}

/// What it costs to go on from `way` with `command`, which leads to `world`.
fn price(way: &Way, command: Command, world: &World) -> u32 {
    let is_turn = way.last.is_some_and(|(_, last)| last != command);
    let is_tool = world.charges() != way.world.charges();
    let closeness = CLOSENESS.get((world.distance_to_hunter() as usize).saturating_sub(1));
    TICK + TURN * u32::from(is_turn) + CHARGE * u32::from(is_tool) + closeness.unwrap_or(&0)
}

fn bodies(world: &World) -> Vec<Cell> {
    let enemies = world.enemies().iter().map(|enemy| enemy.actor().at);
    enemies.chain([world.player().at]).collect()
}
