//! One attempt at a level: from the waiting board to the catch or the win.

use std::collections::VecDeque;
use std::time::Duration;

use super::clock::Clock;
use super::effects::Effects;
use super::steering::Steering;
use crate::app::App;
use crate::app::platform::clock::Stopwatch;
use crate::app::platform::task::Task;
use crate::app::view::world::Motion;
use crate::game::{Command, Direction, Event, Recorder, Refusal, Replay, Status, World};
use crate::grid::Moves;

/// How long a frame waits for its ticks before it is drawn without them.
const TICK_PATIENCE: Duration = Duration::from_millis(6);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SessionState {
    /// Waiting for the first move.
    Ready,
    Running,
    Paused,
    /// A puzzle, waiting for the next move.
    Turn,
    Over,
}

/// A chase that is being recorded.
#[derive(Clone)]
pub struct RecordedWorld {
    pub world: World,
    pub recorder: Recorder,
}

type Ticked = (Box<RecordedWorld>, World, Vec<Event>);

/// Its ticks are tasks, so that one that overruns slows the game and freezes nothing.
pub struct Session {
    /// It is either here, or away with the tick that is under way.
    recording: Option<Box<RecordedWorld>>,
    tick: Option<Task<Ticked>>,
    /// A copy of the world after the latest finished tick.
    shown: World,
    clock: Clock,
    steering: Steering,
    state: SessionState,
    first_tick: u32,
    /// The single ticks that have been asked for and not begun.
    steps: u32,
    /// In a puzzle, the moves that have been asked for and not begun.
    moves: VecDeque<Command>,
    /// In a puzzle, the run before each move.
    history: Vec<RecordedWorld>,
    /// Why this run sets no record but its win, if so: "slowed".
    pub unscored: Option<&'static str>,
    pub effects: Effects,
}

fn is_open(world: &World, way: Direction) -> bool {
    let step = Moves::Four.step(world.grid(), world.player().at, way.offset());
    step.is_some()
}

impl Session {
    pub fn new(start: RecordedWorld) -> Self {
        Self {
            state: match start.world.status() {
                Status::Running if start.world.level().rules.turns => SessionState::Turn,
                Status::Running => SessionState::Ready,
                _ => SessionState::Over,
            },
            first_tick: start.world.ticks(),
            shown: start.world.clone(),
            recording: Some(Box::new(start)),
            tick: None,
            clock: Clock::starting(),
            steering: Steering::default(),
            steps: 0,
            moves: VecDeque::new(),
            history: Vec::new(),
            unscored: None,
            effects: Effects::default(),
        }
    }

    pub fn world(&self) -> &World {
        &self.shown
    }

    pub fn state(&self) -> SessionState {
        self.state
    }

    pub fn has_begun(&self) -> bool {
        self.shown.ticks() > self.first_tick
    }

    /// The run so far; `None` while a tick is under way.
    pub fn replay(&self) -> Option<&Replay> {
        Some(self.recording.as_ref()?.recorder.replay())
    }

    pub fn motion(&self) -> Motion {
        match self.state == SessionState::Running || self.clock.phase() < 1.0 {
            true => Motion::Gliding(self.clock.phase()),
            false => Motion::Still,
        }
    }

    /// What the player will do in the next tick of a paused game.
    pub fn planned(&self) -> Option<Command> {
        (self.steering.next_tap()).filter(|_| self.state == SessionState::Paused)
    }

    /// Stops the clock, and forgets the keys, whose release may go unheard.
    pub fn interrupt(&mut self) {
        self.steering = Steering::default();
        if self.state == SessionState::Running {
            self.state = SessionState::Paused;
        }
    }

    /// A key for a tool that is used up costs no tick, since a lost tick can be fatal.
    pub fn steer(&mut self, app: &mut App, command: Command) {
        let charges = self.shown.charges();
        let refusal = match command {
            Command::Wall if charges.walls == 0 => Some(Refusal::NoWalls),
            Command::Decoy if charges.decoys == 0 => Some(Refusal::NoDecoys),
            _ => None,
        };
        if let Some(refusal) = refusal {
            return (self.effects).add(app, &self.shown, &[Event::Refused(refusal)]);
        }
        if self.state == SessionState::Turn {
            return self.moves.push_back(command);
        }
        self.steering.press(command, app.now);
        match self.state {
            SessionState::Ready => self.state = SessionState::Running,
            SessionState::Paused if self.steps == 0 => self.steering.keep_latest_tap(),
            _ => {}
        }
    }

    pub fn let_go(&mut self, app: &App, direction: Direction) {
        self.steering.release(direction, app.now);
    }

    pub fn toggle_pause(&mut self) {
        self.steering.keep_latest_tap();
        self.state = match self.state {
            SessionState::Ready | SessionState::Running => SessionState::Paused,
            SessionState::Paused if self.has_begun() || self.planned().is_some() => {
                SessionState::Running
            }
            SessionState::Paused => SessionState::Ready,
            other => other,
        };
    }

    /// Pauses, and asks for a single tick.
    pub fn step(&mut self) {
        if !matches!(self.state, SessionState::Over | SessionState::Turn) {
            self.state = SessionState::Paused;
            self.steps += 1;
        }
    }

    /// Whether `command` is a step into a wall, on which no move is spent.
    pub fn is_blocked(&self, command: Command) -> bool {
        matches!(command, Command::Move(way) if self.shown.player_is_ready() && !is_open(&self.shown, way))
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty() || !self.moves.is_empty()
    }

    /// Plays a puzzle's waiting moves now, so that what was asked after them comes after them.
    pub fn catch_up(&mut self, app: &mut App) {
        self.end_tick(app, Duration::MAX);
        while self.state == SessionState::Turn && !self.moves.is_empty() {
            self.begin_tick(app);
            self.end_tick(app, Duration::MAX);
        }
        self.moves.clear();
    }

    /// Takes back a puzzle's last move.
    pub fn undo(&mut self, app: &mut App) {
        self.catch_up(app);
        if let Some(before) = self.history.pop() {
            self.shown = before.world.clone();
            (self.recording, self.state) = (Some(Box::new(before)), SessionState::Turn);
            (self.clock, self.effects) = (Clock::starting(), Effects::default());
        }
    }

    /// Plays the ticks that are due.
    pub fn advance(&mut self, app: &mut App) {
        let pace = f32::from(self.shown.level().rules.pace);
        let rate = pace * f32::from(app.preferences.speed) / 100.0;
        match self.state {
            // The frame of the first key has the first tick and no more.
            SessionState::Running if !self.has_begun() => {}
            SessionState::Running => self.clock.advance(app.dt, rate),
            _ => self.clock.settle(app.dt, rate.max(10.0)),
        }
        self.effects.advance(app);
        let frame = Stopwatch::start();
        loop {
            let is_prompt = self.tick.is_none();
            if is_prompt {
                self.begin_tick(app);
            }
            if !self.end_tick(app, TICK_PATIENCE.saturating_sub(frame.elapsed())) {
                break;
            }
            (self.clock).show_tick(is_prompt && self.state == SessionState::Running);
        }
        if self.tick.is_some() || self.motion() != Motion::Still {
            app.egui.request_repaint();
        }
    }

    /// Begins a tick if one is due or asked for.
    fn begin_tick(&mut self, app: &App) {
        match self.state {
            SessionState::Turn => return self.begin_move(),
            SessionState::Running if self.clock.take_tick() => {
                if app.preferences.speed < 100 {
                    self.unscored = Some("slowed");
                }
            }
            SessionState::Paused if self.steps > 0 => {
                self.steps -= 1;
                self.unscored = Some("stepped");
            }
            _ => return,
        }
        let world = &self.shown;
        let is_ready = world.player_is_ready();
        let command = (self.steering).next(app.now, is_ready, |way| is_open(world, way));
        self.begin(command);
    }

    fn begin_move(&mut self) {
        while let Some(command) = self.moves.pop_front() {
            if !self.is_blocked(command) {
                self.history.extend(self.recording.as_deref().cloned());
                return self.begin(command);
            }
        }
    }

    fn begin(&mut self, command: Command) {
        self.tick = self.recording.take().map(|mut run| {
            Task::new("Playing a tick", move |_| {
                let events = run.recorder.tick(&mut run.world, command);
                let shown = run.world.clone();
                (run, shown, events)
            })
        });
    }

    /// Takes in the tick that is under way, and says whether one ended within `patience`.
    pub fn end_tick(&mut self, app: &mut App, patience: Duration) -> bool {
        let Some((run, shown, events)) = app.workers.poll_for(&mut self.tick, patience) else {
            return false;
        };
        (self.recording, self.shown) = (Some(run), shown);
        self.effects.add(app, &self.shown, &events);
        if self.shown.status() != Status::Running {
            self.state = SessionState::Over;
        }
        true
    }
}
