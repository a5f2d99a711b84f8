//! The pack cuts off the player's escape together.
//!
//! The two nearest members plan their steps jointly with a [`Pincer`], and each further one
//! plans with the nearest, given what has been decided. Those far away simply give chase.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Situation;
use super::pincer::{Formation, Pincer, TICK, first_reached};
use crate::game::Enemy;
use crate::game::arena::{Arena, Body, Spot};
use crate::game::flood::LocalFlood;
use crate::game::state_key::StateKey;
use crate::grid::Cell;
use crate::level::EnemyKind;

/// The most members that plan.
const PLANNERS: usize = 6;
/// How many formations the pack remembers, to notice a stand-off.
const MEMORY: usize = 128;
/// What a formation loses each time that it comes round again: about two ticks.
const REPETITION: i32 = 50;
/// Once the player has stood for this many ticks no member steps back where it came from, and
/// after that many they only close in.
const PAUSING: u32 = 2;
const STANDING: u32 = 8;

#[derive(Clone, Default)]
pub(in crate::game) struct Pack {
    arena: Option<Arc<Arena>>,
    /// The player's cell and those of a planning pair, after each recent decision.
    seen: VecDeque<[Cell; 3]>,
    area: Vec<Cell>,
}

/// The members near the player, the nearest first, each with its index among the enemies.
type NearMembers = Vec<(usize, Body)>;

impl Pack {
    pub fn area(&self) -> &[Cell] {
        &self.area
    }

    /// Drops an arena that the player's next step would outdate. Making it again changes nothing.
    pub fn drop_local_arena(&mut self) {
        self.arena.take_if(|arena| !arena.is_whole());
    }

    /// The cells on which it last planned.
    pub fn arena_cells(&self) -> usize {
        self.arena.as_ref().map_or(0, |arena| arena.cells().len())
    }

    /// The most memory of its arena, unless another world shares that.
    pub fn unshared_bytes(&self) -> usize {
        let arena = self.arena.as_ref();
        let unshared = arena.filter(|arena| Arc::strong_count(arena) == 1);
        unshared.map_or(0, |arena| arena.most_bytes())
    }

    pub fn write_key(&self, situation: &Situation, key: &mut StateKey) {
        // The arena's order of cells settles ties, and starts at its centre.
        let arena = self.arena.as_ref();
        let arena = arena.filter(|arena| arena.is_valid_for(situation.grid, situation.player.at));
        key.cells(arena.map(|arena| arena.cell(0)));
        key.cells(self.seen.iter().flatten().copied());
    }

    /// Works out the area that is left to the player.
    pub fn survey(&mut self, situation: &Situation, enemies: &[Enemy]) {
        self.area.clear();
        if let Some((arena, _, members)) = self.gather(situation, enemies) {
            let theirs = first_reached(&arena, members.iter().map(|&(_, body)| body));
            // The whole way has to be the player's, or ground behind a slow member would count.
            let is_first = |cell, cost: u32| {
                let spot = arena.spot(cell);
                spot.is_some_and(|spot| cost * u32::from(TICK) < theirs[usize::from(spot)].into())
            };
            let mine =
                LocalFlood::through(situation.grid, situation.player.at, Arena::REACH, is_first);
            self.area.extend(mine.cells());
        }
    }

    /// The members that plan together, by their index among the enemies, and the cell to which
    /// they expect the player to step.
    pub fn outlook(
        &mut self,
        situation: &Situation,
        enemies: &[Enemy],
    ) -> Option<(Vec<usize>, Cell)> {
        let (arena, player, members) = self.gather(situation, enemies)?;
        let [(_, lead), (_, partner), ref others @ ..] = members[..] else {
            return None;
        };
        let cover = first_reached(&arena, others.iter().map(|&(_, body)| body));
        let hunters = [lead, partner];
        let escape = Pincer::new(&arena, &cover).best_escape(&Formation { player, hunters });
        let planners = members.iter().map(|&(id, _)| id).collect();
        Some((planners, arena.cell(escape.unwrap_or(player.spot))))
    }

    /// The cell that each planning member makes for, by its index among the enemies.
    pub fn decide(&mut self, situation: &Situation, enemies: &[Enemy]) -> Vec<(usize, Cell)> {
        let Some((arena, player, members)) = self.gather(situation, enemies) else {
            return Vec::new();
        };
        let can_strike = |(_, body): &(usize, Body)| body.can_enter(&arena, player.spot);
        let is_any_due = members.iter().any(|(_, body)| body.gait.is_ready());
        if members.len() < 2 || !is_any_due || members.iter().any(can_strike) {
            return Vec::new();
        }

        let mut after: Vec<Body> = members.iter().map(|&(_, body)| body).collect();
        for partner in 1..members.len() {
            let others = (1..after.len()).filter(|&other| other != partner);
            let cover = first_reached(&arena, others.map(|other| after[other]));
            let options = |member: usize| {
                let (id, body) = members[member];
                let may_return = !(PAUSING..STANDING).contains(&situation.idle_ticks());
                let is_free = |to: &Body| {
                    let cell = arena.cell(to.spot);
                    let is_open = situation.occupancy.get(cell).is_none()
                        && (may_return || cell != enemies[id].actor.from);
                    to.spot == body.spot
                        || is_open && after.iter().all(|other| other.spot != to.spot)
                };
                body.options(&arena).filter(is_free).collect::<Vec<_>>()
            };
            let leads = if partner == 1 {
                options(0)
            } else {
                vec![after[0]]
            };
            let mut choices = Formation::all(player, leads, options(partner));
            if situation.idle_ticks() >= STANDING {
                keep_closing_in(&arena, &mut choices, [after[0].spot, after[partner].spot]);
            }

            let cells = |formation: &Formation| formation.spots().map(|spot| arena.cell(spot));
            let staleness = |formation: &Formation| {
                let cells = cells(formation);
                REPETITION * self.seen.iter().filter(|&&seen| seen == cells).count() as i32
            };
            if let Some(best) = Pincer::new(&arena, &cover).best(choices, staleness) {
                [after[0], after[partner]] = best.hunters;
                self.seen.truncate(MEMORY * (members.len() - 1));
                self.seen.push_front(cells(&best));
            }
        }
        let posts = members.iter().zip(after);
        posts
            .map(|(&(id, _), body)| (id, arena.cell(body.spot)))
            .collect()
    }

    /// The ground around the player, and the player and the members on it, if there are any.
    fn gather(
        &mut self,
        situation: &Situation,
        enemies: &[Enemy],
    ) -> Option<(Arc<Arena>, Body, NearMembers)> {
        let at = situation.player.at;
        let near = enemies.iter().enumerate().filter(|(_, enemy)| {
            enemy.kind() == EnemyKind::Pack && enemy.actor.at.manhattan(at) <= Arena::REACH
        });
        if situation.decoy.is_some() || near.clone().next().is_none() {
            return None;
        }
        self.arena
            .take_if(|arena| !arena.is_valid_for(situation.grid, at));
        let arena = self
            .arena
            .get_or_insert_with(|| Arc::new(Arena::new(situation.grid, at)));
        let player = arena.body(situation.player)?;
        let mut members: NearMembers = near
            .filter_map(|(id, enemy)| Some((id, arena.body(&enemy.actor)?)))
            .collect();
        members.sort_by_key(|(_, body)| arena.distance(player.spot, body.spot));
        members.truncate(PLANNERS);
        (!members.is_empty()).then(|| (Arc::clone(arena), player, members))
    }
}

/// Against a player who stands, nobody backs off, and somebody advances who can.
fn keep_closing_in(arena: &Arena, choices: &mut Vec<Formation>, now: [Spot; 2]) {
    choices.retain(|formation| {
        let distance = |spot| arena.distance(formation.player.spot, spot);
        let mut steps = formation.hunters.iter().zip(now);
        steps.all(|(to, from)| to.spot == from || distance(to.spot) < distance(from))
    });
    if choices.len() > 1 {
        choices.retain(|formation| formation.hunters.map(|hunter| hunter.spot) != now);
    }
}
