//! The human bot reads the board, and has a person's fingers.

use std::collections::VecDeque;

use super::planner::Planner;
use crate::game::{Command, World};
use crate::level::Dice;

/// The time from what a person sees to the key that answers it.
const REACTION_MS: usize = 250;
/// How many in a hundred changes of direction come a tick late.
const SLIP_PERCENT: usize = 8;

#[derive(Default)]
pub(super) struct Human {
    planner: Planner,
    /// What it has decided and its fingers have yet to do.
    decided: VecDeque<Command>,
    held: Command,
}

impl Human {
    pub fn command(&mut self, world: &World, dice: &mut Dice) -> Command {
        let rules = world.level().rules;
        let delay = (REACTION_MS * usize::from(rules.pace) + 500) / 1000;
        // The chase waits for the first key, so the first few are decided together.
        while self.decided.len() <= delay * usize::from(!rules.turns) {
            let next = self
                .planner
                .next(world, self.decided.make_contiguous(), dice);
            self.decided.push_back(next);
        }
        let due = self.decided.pop_front().unwrap_or_default();
        let held = std::mem::replace(&mut self.held, due);
        let is_turn = due != held && matches!((held, due), (Command::Move(_), Command::Move(_)));
        if is_turn && !rules.turns && dice.chance(SLIP_PERCENT) {
            held
        } else {
            due
        }
    }
}
