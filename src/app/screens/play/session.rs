//! One attempt at a level: from the waiting board to the catch or the win.

use std::time::{Duration, Instant};

use super::clock::Clock;
use super::effects::Effects;
use super::runner::{Run, Runner};
use super::steering::{self, Steering};
use crate::app::input::Event as KeyEvent;
use crate::app::world_view::Motion;
use crate::app::{App, Key};
use crate::game::{Command, Direction, Event, Refusal, Replay, Status, World};
use crate::grid::Moves;

/// How long a frame waits for its ticks before it is drawn without them.
const TICK_PATIENCE: Duration = Duration::from_millis(6);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Waiting for the first move.
    Ready,
    Running,
    Paused,
    Over,
}

pub struct Session {
    runner: Runner,
    clock: Clock,
    steering: Steering,
    state: State,
    first_tick: u32,
    /// The single ticks that have been asked for and not begun.
    steps: u32,
    /// Why this run sets no record, if it does not: "slowed".
    pub unscored: Option<&'static str>,
    pub effects: Effects,
}

impl Session {
    pub fn new(run: Run) -> Self {
        Self {
            state: if run.world.status() == Status::Running {
                State::Ready
            } else {
                State::Over
            },
            first_tick: run.world.ticks(),
            runner: Runner::new(run),
            clock: Clock::starting(),
            steering: Steering::default(),
            steps: 0,
            unscored: None,
            effects: Effects::default(),
        }
    }

    pub fn world(&self) -> &World {
        self.runner.world()
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn has_begun(&self) -> bool {
        self.world().ticks() > self.first_tick
    }

    /// The recording so far; `None` while a tick is under way.
    pub fn replay(&self) -> Option<&Replay> {
        self.runner.replay()
    }

    pub fn motion(&self) -> Motion {
        match self.state == State::Running || self.clock.phase() < 1.0 {
            true => Motion::Gliding(self.clock.phase()),
            false => Motion::Still,
        }
    }

    /// What the player will do in the next tick of a paused game.
    pub fn planned(&mut self) -> Option<Command> {
        (self.state == State::Paused).then(|| self.steering.keep_latest_tap())?
    }

    /// Stops the clock, and forgets the keys, whose release may go unheard.
    pub fn interrupt(&mut self) {
        self.steering = Steering::default();
        if self.state == State::Running {
            self.state = State::Paused;
        }
    }

    /// Waits for the tick that is under way.
    pub fn finish_tick(&mut self) {
        self.runner.end_tick(Duration::MAX);
    }

    /// A key for a tool that is used up costs no tick, since a lost tick can be fatal.
    fn press(&mut self, app: &mut App, key: Key, now: f64) {
        let charges = self.world().charges();
        let refusal = match steering::command_of(key) {
            None => return,
            Some(Command::Wall) if charges.walls == 0 => Refusal::NoWalls,
            Some(Command::Decoy) if charges.decoys == 0 => Refusal::NoDecoys,
            Some(_) => {
                self.steering.press(key, now);
                if self.state == State::Ready {
                    self.state = State::Running;
                }
                return;
            }
        };
        self.effects
            .add(app, self.runner.world(), &[Event::Refused(refusal)]);
    }

    pub fn read_keys(&mut self, app: &mut App) {
        let now = app.egui.input(|input| input.time);
        for event in app.input.events.clone() {
            match event {
                KeyEvent::Down { key, .. } if app.input.pressed(key) => self.press(app, key, now),
                KeyEvent::Up(key) => self.steering.release(key, now),
                KeyEvent::FocusLost => self.interrupt(),
                KeyEvent::Down { .. } | KeyEvent::Typed(_) => {}
            }
        }
        if app.input.pressed(Key::Space) {
            let has_plan = self.planned().is_some();
            self.state = match self.state {
                State::Ready | State::Running => State::Paused,
                State::Paused if self.has_begun() || has_plan => State::Running,
                State::Paused => State::Ready,
                State::Over => State::Over,
            };
        }
        if app.input.typed('.') && self.state != State::Over {
            self.state = State::Paused;
            self.steps += 1;
        }
    }

    /// Plays the ticks that are due, and says whether the chase ended in one of them. Unless it
    /// `may_begin` new ones, it only ends the tick that is under way.
    pub fn advance(&mut self, app: &mut App, may_begin: bool) -> bool {
        let pace = f32::from(self.world().level().rules.pace);
        let rate = pace * f32::from(app.preferences.speed) / 100.0;
        match self.state {
            // The frame of the first key has the first tick and no more.
            State::Running if !self.has_begun() => {}
            State::Running => self.clock.advance(app.dt, rate),
            _ => self.clock.settle(app.dt, rate.max(10.0)),
        }
        let deadline = Instant::now() + TICK_PATIENCE;
        let was_over = self.state == State::Over;
        loop {
            let promptly = !self.runner.is_ticking();
            if promptly && !(may_begin && self.begin_tick(app)) {
                break;
            }
            let Some(events) = self
                .runner
                .end_tick(deadline.saturating_duration_since(Instant::now()))
            else {
                break;
            };
            self.clock
                .show_tick(promptly && self.state == State::Running);
            self.react(app, &events);
        }
        if self.runner.is_ticking() || self.motion() != Motion::Still {
            app.egui.request_repaint();
        }
        !was_over && self.state == State::Over
    }

    /// Begins a tick if one is due or asked for, and says whether it did.
    fn begin_tick(&mut self, app: &App) -> bool {
        match self.state {
            State::Running if self.clock.take_tick() => {
                if app.preferences.speed < 100 {
                    self.unscored = Some("slowed");
                }
            }
            State::Paused if self.steps > 0 => {
                self.steps -= 1;
                self.unscored = Some("stepped");
            }
            _ => return false,
        }
        let world = self.runner.world();
        let open = |way: Direction| {
            Moves::Four
                .step(world.grid(), world.player().at, way.offset())
                .is_some()
        };
        let now = app.egui.input(|input| input.time);
        let command = self.steering.next(now, world.player_is_ready(), open);
        self.runner.begin_tick(command);
        true
    }

    fn react(&mut self, app: &mut App, events: &[Event]) {
        self.effects.add(app, self.runner.world(), events);
        if self.world().status() != Status::Running {
            self.state = State::Over;
        }
    }
}
