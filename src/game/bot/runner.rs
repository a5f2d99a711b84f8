//! The runner looks ahead along the player's ways, taking every enemy for a plain chaser.
//!
//! For each tick ahead it keeps the best way to each cell, so the work grows with the cells in
//! reach and not with the number of ways.

use super::target_field::TargetField;
use crate::game::arena::{Arena, Body, Spot};
use crate::game::{Command, Status, World};

use crate::level::Dice;

/// The nearest enemies that are taken into account.
const HUNTERS: usize = 12;

// What a tick is worth, for each step nearer to the target and for having reached it.
const PROGRESS: i64 = 16;
const REACHED: i64 = 4 * PROGRESS;
/// What a tick costs, times the cube of how far an enemy is inside the berth.
const CLOSENESS: i64 = 8;
/// What each cell is worth that the player is first to reach at the end of a way, and how many
/// are enough when there is something else to do.
const ROOM: i64 = 40;
const ENOUGH_ROOM: usize = 30;

/// The ticks to look ahead.
const HORIZON: u32 = 16;
/// The steps to keep from an enemy where that is cheap.
const BERTH: u8 = 4;

#[derive(Default)]
pub(super) struct Runner {
    arena: Option<Arena>,
    target_field: Option<TargetField>,
}

/// The first command of the best way, and how many ticks the player survives on it.
struct BestWay {
    command: Command,
    survives: u32,
}

impl Runner {
    pub fn command(&mut self, world: &World, dice: &mut Dice) -> Command {
        let mut best = self.plan(world, dice);
        let charges = world.charges();
        let tools = [
            (Command::Wall, charges.walls),
            (Command::Decoy, charges.decoys),
        ];
        for (tool, left) in tools {
            if left == 0 || best.survives >= HORIZON {
                continue;
            }
            let mut trial = world.clone();
            trial.record_footprints(false);
            trial.tick(tool);
            if trial.status() == Status::Running && trial.charges() != charges {
                let survives = self.plan(&trial, dice).survives;
                if survives > best.survives {
                    best = BestWay {
                        command: tool,
                        survives,
                    };
                }
            }
        }
        best.command
    }

    fn plan(&mut self, world: &World, dice: &mut Dice) -> BestWay {
        let (grid, at) = (world.grid(), world.player().at);
        self.arena.take_if(|arena| !arena.is_valid_for(grid, at));
        let target_field = TargetField::renew(&mut self.target_field, world);
        target_field.note(at);
        let outlook = Outlook {
            world,
            arena: self.arena.get_or_insert_with(|| Arena::new(grid, at)),
            target_field,
        };
        outlook.best_plan(dice)
    }
}

/// The board at the end of one way.
#[derive(Clone, Copy)]
struct Future {
    player: Body,
    hunters: [Option<Body>; HUNTERS],
    first: Command,
    has_reached: bool,
    worth: i64,
}

struct Outlook<'a> {
    world: &'a World,
    arena: &'a Arena,
    target_field: &'a TargetField,
}

impl Outlook<'_> {
    fn best_plan(&self, dice: &mut Dice) -> BestWay {
        let mut futures = Vec::from_iter(self.present());
        let mut places = vec![usize::MAX; self.arena.cells().len()];

        let mut survives = 0;
        while survives < HORIZON {
            let mut next: Vec<Future> = Vec::new();
            for future in &futures {
                for to in self.options(future) {
                    let Some(mut after) = self.after(future, to, survives) else {
                        continue;
                    };
                    if survives == 0 {
                        after.first = Command::towards(
                            self.arena.cell(future.player.spot),
                            self.arena.cell(to),
                        );
                        after.worth += dice.below(self.target_field.restlessness()) as i64;
                    }
                    let place = &mut places[usize::from(to)];
                    match next.get_mut(*place).filter(|rival| rival.player.spot == to) {
                        Some(rival) if rival.worth >= after.worth => {}
                        Some(rival) => *rival = after,
                        None => {
                            *place = next.len();
                            next.push(after);
                        }
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            futures = next;
            survives += 1;
        }
        let best = futures
            .iter()
            .max_by_key(|future| future.worth + self.room(future));
        BestWay {
            command: best.map_or(Command::Stay, |future| future.first),
            survives,
        }
    }

    fn present(&self) -> Option<Future> {
        let player = self.arena.body(self.world.player())?;
        let enemies = self.world.enemies().iter();
        let mut near: Vec<Body> = enemies
            .filter_map(|enemy| self.arena.body(enemy.actor()))
            .collect();
        near.sort_by_key(|hunter| self.arena.distance(player.spot, hunter.spot));
        Some(Future {
            player,
            hunters: std::array::from_fn(|place| near.get(place).copied()),
            first: Command::Stay,
            has_reached: false,
            worth: 0,
        })
    }

    /// Where the player can be a tick later.
    fn options(&self, future: &Future) -> impl Iterator<Item = Spot> {
        let Body { spot, gait } = future.player;
        let steps = self.arena.neighbours(spot).iter().copied();
        steps
            .filter(move |_| gait.ticks_to_wait() <= 1)
            .chain([spot])
    }

    /// A tick later, with the player on `to`, unless that is a catch.
    fn after(&self, future: &Future, to: Spot, ticks_ahead: u32) -> Option<Future> {
        let mut next = *future;
        next.player.gait.begin_tick();
        next.player = next.player.moved(self.arena, to);
        if next
            .hunters
            .iter()
            .flatten()
            .any(|hunter| hunter.spot == to)
        {
            return None;
        }
        match self.target_field.steps(self.arena.cell(to)) {
            _ if next.has_reached => next.worth += REACHED,
            Some(0) => {
                next.has_reached = true;
                next.worth += REACHED;
                if self.target_field.leads_to_win {
                    next.hunters = [None; HUNTERS];
                }
            }
            Some(steps) => next.worth -= PROGRESS * steps as i64,
            None => {}
        }

        let decoy = self
            .world
            .decoy()
            .filter(|decoy| self.world.ticks() + ticks_ahead + 1 < decoy.until);
        let quarry = decoy
            .and_then(|decoy| self.arena.spot(decoy.at))
            .unwrap_or(to);
        let (to_quarry, to_player) = (self.arena.distances(quarry), self.arena.distances(to));
        let mut nearest = Arena::FAR;
        for hunter in next.hunters.iter_mut().flatten() {
            self.chase(hunter, quarry, to_quarry);
            nearest = nearest.min(to_player[usize::from(hunter.spot)]);
        }
        next.worth -= CLOSENESS * i64::from(BERTH.saturating_sub(nearest)).pow(3);
        (nearest > 0).then_some(next)
    }

    /// Of two equally short ways a hunter is taken to choose the one that closes in more squarely.
    fn chase(&self, hunter: &mut Body, quarry: Spot, distances: &[u8]) {
        hunter.gait.begin_tick();
        if !hunter.gait.is_ready() || hunter.spot == quarry {
            return;
        }
        let closeness = |&&spot: &&Spot| {
            u32::from(distances[usize::from(spot)]) << 16 | u32::from(self.arena.gap(spot, quarry))
        };
        if let Some(&next) = self
            .arena
            .neighbours(hunter.spot)
            .iter()
            .min_by_key(closeness)
        {
            *hunter = hunter.moved(self.arena, next);
        }
    }

    /// The worth of the ground that the player would still reach first.
    fn room(&self, future: &Future) -> i64 {
        let has_target = self.target_field.steps(self.world.player().at).is_some();
        let enough = if has_target { ENOUGH_ROOM } else { usize::MAX };
        let hunters = future.hunters.iter().flatten();
        let hunters: Vec<_> = hunters
            .map(|hunter| (self.arena.distances(hunter.spot), hunter.gait.speed()))
            .collect();
        let mine = self.arena.distances(future.player.spot).iter().enumerate();
        let first = mine.filter(|&(spot, &mine)| {
            let is_later = |&(theirs, speed): &(&[u8], u8)| {
                u32::from(theirs[spot]) * 100 > u32::from(mine) * u32::from(speed)
            };
            hunters.iter().all(is_later)
        });
        ROOM * first.take(enough).count() as i64
    }
}
