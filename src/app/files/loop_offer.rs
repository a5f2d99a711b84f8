//! The offer to open loops in a maze in which no chaser could be passed.

use super::notice;
use crate::app::job::Job;
use crate::app::{App, Key};
use crate::level::{Level, Problem, diagnose, open_loops};

/// Looks at a level beside the window, and speaks up about what will spoil the chase.
/// The default has nothing to say.
#[derive(Default)]
pub struct LoopOffer {
    diagnosing: Option<Job<(Level, Vec<Problem>)>>,
    found: Option<(Level, Problem)>,
    opening: Option<Job<Level>>,
}

impl LoopOffer {
    /// Starts to look at `level`.
    pub fn new(level: Level) -> Self {
        let diagnosing = Job::spawn("Checking the map", |_| {
            let problems = diagnose(&level);
            (level, problems)
        });
        Self {
            diagnosing: Some(diagnosing),
            ..Self::default()
        }
    }

    /// Shows the offer, or else the level's gravest problem. Returns the level with its loops
    /// opened once the offer is taken.
    pub fn show(&mut self, app: &mut App) -> Option<Level> {
        if let Some((level, problems)) = Job::poll(&mut self.diagnosing, app) {
            let no_loops = problems
                .iter()
                .find(|&&problem| problem == Problem::NoLoops);
            self.found = no_loops
                .or(problems.first())
                .map(|&problem| (level, problem));
        }
        if let Some((_, problem)) = &self.found {
            let is_offer = *problem == Problem::NoLoops;
            let buttons = &[("K", "open some loops"), ("H", "hide")][usize::from(!is_offer)..];
            let text = super::sentence(problem);
            let clicked = notice(app, "problem", app.palette().gold, &text, buttons);
            let accept = is_offer && (clicked == Some("K") || app.input.pressed(Key::K));
            let hide = clicked == Some("H") || app.input.pressed(Key::H);
            if let Some((level, _)) = self.found.take_if(|_| accept || hide).filter(|_| accept) {
                self.opening = Some(Job::spawn("Opening loops", |_| with_loops(level)));
            }
        }
        Job::wait(&mut self.opening, app)
    }
}

/// `level` with some loops opened, the same ones each time.
pub fn with_loops(level: Level) -> Level {
    let grid = open_loops(&level.grid, 0);
    Level { grid, ..level }
}
