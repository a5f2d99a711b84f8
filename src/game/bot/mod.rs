//! Programs that play the chase.

mod blind;
mod human;
mod planner;
mod runner;
mod target_field;

use super::{Command, Direction, World};
use crate::level::Dice;
use crate::named::named_enum;
use blind::Blind;
use human::Human;
use runner::Runner;

named_enum! {
    /// How a bot plays.
    pub enum BotKind as "bot" {
        /// Stands still.
        Idle = "idle",
        /// Steps any way at all.
        Random = "random",
        /// Looks ahead, taking every enemy for a plain chaser.
        Runner = "runner",
        /// Sees only the map and the bodies: runs for the nearest pickup that it reaches before
        /// any body would, and otherwise flees.
        Blind = "blind",
        /// Reads the searches and uses tools, but reacts late and now and then misses a turn.
        Human = "human",
    }
}

/// A player for one run.
pub struct Bot {
    dice: Dice,
    mind: Mind,
}

enum Mind {
    Idle,
    Random,
    Runner(Box<Runner>),
    Blind(Box<Blind>),
    Human(Box<Human>),
}

impl Bot {
    /// A bot whose every choice is fixed by `seed`.
    pub fn new(kind: BotKind, seed: u64) -> Self {
        Self {
            dice: Dice::new(seed),
            mind: match kind {
                BotKind::Idle => Mind::Idle,
                BotKind::Random => Mind::Random,
                BotKind::Runner => Mind::Runner(Box::default()),
                BotKind::Blind => Mind::Blind(Box::default()),
                BotKind::Human => Mind::Human(Box::default()),
            },
        }
    }

    /// Its command for the next tick of `world`.
    pub fn command(&mut self, world: &World) -> Command {
        let dice = &mut self.dice;
        match &mut self.mind {
            Mind::Idle => Command::Stay,
            Mind::Random => Command::Move(Direction::ALL[dice.below(4)]),
            Mind::Runner(runner) => runner.command(world, dice),
            Mind::Blind(blind) => blind.command(world, dice),
            Mind::Human(human) => human.command(world, dice),
        }
    }
}
