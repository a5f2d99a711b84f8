//! The order of events in a tick.

use std::sync::Arc;

use super::{IllegalMoves, World};
use crate::game::flood::{neighbours, step};
use crate::game::{Command, Direction, Event, Objective, Status};

/// How many of the player's latest cells the ambusher remembers.
const TRAIL: usize = 256;

impl World {
    /// Plays one tick: the player acts, the enemies search and step, and arrivals appear.
    /// Once the chase is over it does nothing.
    pub fn tick(&mut self, command: Command) -> Vec<Event> {
        let mut events = Vec::new();
        if self.player_turn(command, &mut events) {
            self.think(&mut events);
            let wishes =
                self.consult(|tactics, situation, enemies| tactics.wishes(situation, enemies));
            self.grant(wishes);
            self.end_tick(&mut events);
        }
        events
    }

    /// Plays one tick in which the enemies search as usual, but each takes the step given for it.
    pub(in crate::game) fn tick_scripted(
        &mut self,
        command: Command,
        steps: &[Option<Direction>],
    ) -> Result<Vec<Event>, IllegalMoves> {
        let mut events = Vec::new();
        if self.player_turn(command, &mut events) {
            self.think(&mut events);
            self.follow(steps)?;
            self.end_tick(&mut events);
        }
        Ok(events)
    }

    /// Sets up tick 0.
    pub(super) fn begin(&mut self) {
        let mut events = Vec::new();
        self.occupancy.restore(&self.grid, &self.enemies);
        self.admit_arrivals(&mut events);
        self.settle_player(&mut events);
        self.review(0);
    }

    fn review(&mut self, first_new: usize) {
        self.consult(|tactics, situation, enemies| tactics.review(situation, enemies, first_new));
        for enemy in &mut self.enemies[first_new..] {
            enemy.was_awake = enemy.is_awake();
        }
    }

    /// Runs the enemies' searches, and reports those that wake or give up.
    fn think(&mut self, events: &mut Vec<Event>) {
        self.consult(|tactics, situation, enemies| tactics.think(situation, enemies));
        for (id, enemy) in self.enemies.iter_mut().enumerate() {
            let is_awake = enemy.is_awake();
            match (std::mem::replace(&mut enemy.was_awake, is_awake), is_awake) {
                (false, true) => events.push(Event::Woke { enemy: id }),
                (true, false) => events.push(Event::GaveUp { enemy: id }),
                _ => {}
            }
        }
    }

    /// The first half of a tick. Says whether the chase goes on to the enemies' half.
    fn player_turn(&mut self, command: Command, events: &mut Vec<Event>) -> bool {
        if self.status != Status::Running {
            return false;
        }
        self.ticks += 1;
        self.occupancy.restore(&self.grid, &self.enemies);
        self.player.gait.begin_tick();
        for enemy in &mut self.enemies {
            enemy.actor.gait.begin_tick();
        }
        self.expire_tools(events);
        match command {
            Command::Stay => {}
            Command::Move(direction) => self.move_player(direction, events),
            Command::Wall => self.drop_wall(events),
            Command::Decoy => self.place_decoy(events),
        }
        self.status == Status::Running
    }

    fn move_player(&mut self, direction: Direction, events: &mut Vec<Event>) {
        let to = step(&self.grid, self.player.at, direction);
        let Some(to) = to.filter(|_| self.player.gait.is_ready()) else {
            return;
        };
        self.player.step(to, &self.grid, self.ticks);
        if self.trail.len() == TRAIL {
            self.trail.pop_front();
        }
        self.trail.push_back(to);
        self.settle_player(events);
    }

    /// Deals with whatever is on the player's cell. An enemy comes before anything else there.
    fn settle_player(&mut self, events: &mut Vec<Event>) {
        let at = self.player.at;
        if self.check_contact(events) {
            return;
        }
        if self.pickups.contains(&at) {
            Arc::make_mut(&mut self.pickups).remove(&at);
            events.push(Event::Pickup(at));
            events.extend(
                self.goal()
                    .filter(|_| self.goal_is_open())
                    .map(Event::GoalOpened),
            );
        }
        let has_won = match self.objective() {
            Objective::ReachGoal => self.goal_is_open() && self.goal() == Some(at),
            Objective::Collect => self.pickups.is_empty(),
            Objective::Survive => false,
        };
        if has_won {
            self.status = Status::Won;
            events.push(Event::Won);
        }
    }

    fn check_contact(&mut self, events: &mut Vec<Event>) -> bool {
        let at = self.player.at;
        self.catcher = self.occupancy.get(at);
        if let Some(enemy) = self.catcher {
            self.status = Status::Caught;
            events.push(Event::Caught { enemy, at });
        }
        self.catcher.is_some()
    }

    fn end_tick(&mut self, events: &mut Vec<Event>) {
        let first_new = self.enemies.len();
        if !self.check_contact(events) {
            self.wear_decoy();
            self.admit_arrivals(events);
            self.report_near_miss(events);
        }
        self.review(first_new);
    }

    fn report_near_miss(&mut self, events: &mut Vec<Event>) {
        let close =
            neighbours(&self.grid, self.player.at).find_map(|cell| self.occupancy.get(cell));
        events.extend(
            close
                .filter(|_| !self.had_enemy_adjacent)
                .map(|enemy| Event::NearMiss { enemy }),
        );
        self.had_enemy_adjacent = close.is_some();
    }
}
