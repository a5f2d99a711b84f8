//! A level that is ready to play, and the present try at it.

use super::mode::Mode;
use super::session::{RecordedWorld, Session, SessionState};
use crate::app::App;
use crate::game::{Objective, StarTimes, Status};
use crate::store::{LevelKey, Record};

pub struct Attempt {
    /// What each retry begins from.
    start: RecordedWorld,
    pub star_times: StarTimes,
    /// What its records are kept under, if it has any.
    pub key: Option<LevelKey>,
    pub session: Session,
    /// Whether the session has set a record.
    pub is_best: bool,
}

impl Attempt {
    /// Does whatever takes time on a large map.
    pub fn new(mode: &Mode, mut start: RecordedWorld) -> Self {
        start.world.record_footprints(true);
        Self {
            star_times: StarTimes::of(&start.world),
            key: mode.key(start.world.level()),
            session: Session::new(start.clone()),
            is_best: false,
            start,
        }
    }

    pub fn restart(&mut self) {
        self.session = Session::new(self.start.clone());
        self.is_best = false;
    }

    /// What the session has earned so far.
    pub fn earned(&self) -> Option<Record> {
        let timed = self.session.unscored.is_none();
        Record::of_run(self.session.world(), self.star_times, timed)
    }

    /// Offers `run` as the record, with the session as its replay.
    pub fn submit(&mut self, app: &mut App, run: Option<Record>) {
        let session = &self.session;
        if let (Some(key), Some(run), Some(replay)) = (&self.key, run, session.replay())
            && app.records.offer(key, run)
        {
            app.storage.save_record(key.clone(), run, replay.clone());
            self.is_best |= run.score.is_some();
        }
    }

    /// The stars earned so far or, in a race to win, those that can still be earned.
    pub fn stars_in_reach(&self) -> u8 {
        let world = self.session.world();
        if self.session.unscored.is_some() {
            return u8::from(world.objective() != Objective::Survive && world.catcher().is_none());
        }
        if world.objective() == Objective::Survive || world.status() != Status::Running {
            return self.star_times.stars(world);
        }
        let limits = [self.star_times.two, self.star_times.three];
        let rules = world.level().rules;
        let ticks_a_unit = if rules.turns {
            1
        } else {
            u32::from(rules.pace)
        };
        let is_in_reach = |&limit: &u32| world.ticks() <= limit.saturating_mul(ticks_a_unit);
        1 + limits.into_iter().filter(is_in_reach).count() as u8
    }

    pub fn is_over(&self) -> bool {
        self.session.state() == SessionState::Over
    }
}
