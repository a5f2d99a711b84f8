//! The chase.

mod attempt;
mod clock;
mod course;
mod effects;
mod files;
mod hud;
mod keys;
mod runner;
mod scoring;
mod session;
mod steering;

pub use course::campaign;

use std::path::PathBuf;

use egui::vec2;

use self::attempt::Attempt;
use self::course::Course;
use self::files::Files;
use self::keys::Action;
use self::runner::Run;
use super::{Campaign, LabScreen, Menu, ReplayScreen};
use crate::app::board::{Canvas, centre};
use crate::app::job::Job;
use crate::app::widgets::{self, Help};
use crate::app::world_view::{Focus, WorldView};
use crate::app::{App, Key, MapSource, Screen, Transition};
use crate::formats::{BuiltIn, Loaded};
use crate::game::{self, Command, Recorder, Status, World};
use crate::level::{Level, Unplayable};
use crate::store::Preferences;

/// The screen on which a level is played.
pub struct Play {
    course: Course,
    seed: u64,
    setup: Option<Job<Result<Attempt, Unplayable>>>,
    attempt: Option<Attempt>,
    view: WorldView,
    help: Help,
    files: Files,
    /// An action that waits for the tick that is under way.
    asked: Option<Action>,
    /// The file that gets the latest run, and whether it has got one.
    recording: Option<(PathBuf, bool)>,
}

impl Play {
    fn new(course: Course, seed: u64) -> Self {
        Self {
            course,
            seed,
            setup: None,
            attempt: None,
            view: WorldView::new(),
            help: Help::default(),
            files: Files::default(),
            asked: None,
            recording: None,
        }
    }

    /// Plays a map that was `loaded` from `source`, which may name a built-in level.
    pub fn map(source: MapSource, loaded: Loaded, seed: u64) -> Self {
        let built_in = source
            .path
            .to_str()
            .and_then(BuiltIn::find)
            .filter(|_| loaded.files.is_empty());
        let files = Files::of(&source, &loaded);
        let mut play = Self::new(built_in.map_or(Course::File(source), Course::BuiltIn), seed);
        play.files = files;
        play.load(move || loaded.level);
        play
    }

    /// Plays a built-in level.
    pub fn built_in(level: BuiltIn) -> Self {
        let mut play = Self::new(Course::BuiltIn(level), 0);
        play.load(move || level.level());
        play
    }

    /// Plays the endless levels of `seed`, from `stage` on.
    pub fn endless(seed: u64, stage: u32) -> Self {
        let mut play = Self::new(Course::Endless { seed, stage }, seed);
        play.load(move || game::endless(seed, stage));
        play
    }

    /// Plays `level` without a score, over the screen that is making it.
    pub fn trial(level: Level) -> Self {
        let mut play = Self::new(Course::Trial, 0);
        play.load(move || level);
        play
    }

    /// Plays on from the middle of a recorded run, without a score.
    pub fn take_over(world: World, recorder: Recorder) -> Self {
        let mut play = Self::new(Course::TakenOver, world.seed());
        play.set_up(move || Ok(Run { world, recorder }));
        play
    }

    /// Saves each run as the file `path` when it ends or is left.
    pub fn recording_to(mut self, path: Option<PathBuf>) -> Self {
        self.recording = path.map(|path| (path, false));
        self
    }

    /// Starts afresh on the level that `make` gives. Until that is ready, the old one stays.
    fn load(&mut self, make: impl FnOnce() -> Level + Send + 'static) {
        let seed = self.seed;
        self.set_up(move || {
            let world = World::new(&make(), seed)?;
            Ok(Run {
                recorder: Recorder::new(&world),
                world,
            })
        });
    }

    fn set_up(&mut self, make: impl FnOnce() -> Result<Run, Unplayable> + Send + 'static) {
        let course = self.course.clone();
        let work = move |_: &_| Ok(Attempt::new(&course, make()?));
        self.setup = Some(Job::spawn("Setting up the chase", work));
    }

    /// Keeps whatever is to be kept of the run, which has ended or is being left.
    fn conclude(&mut self, app: &mut App) -> anyhow::Result<()> {
        let Some(attempt) = &mut self.attempt else {
            return Ok(());
        };
        attempt.session.finish_tick();
        attempt.submit(app);
        if let (Some((path, is_written)), Some(replay)) =
            (&mut self.recording, attempt.session.replay())
            && (attempt.session.has_begun() || !*is_written)
        {
            scoring::save_replay(replay, path)?;
            *is_written = true;
        }
        Ok(())
    }

    fn conclude_on_screen(&mut self, app: &mut App) {
        if let Err(error) = self.conclude(app) {
            app.toasts.error(format_args!("{error:#}"));
        }
    }

    fn read_keys(&mut self, app: &mut App) {
        let Some(attempt) = &mut self.attempt else {
            return;
        };
        let input = &app.input;
        self.asked = Action::asked(input, attempt.is_over()).or(self.asked);

        let faster = input.typed('+') || input.typed('=');
        if faster || input.typed('-') {
            app.preferences.speed =
                Preferences::step(Preferences::SPEEDS, app.preferences.speed, faster);
        }
        let inspects = input.pressed(Key::X) || input.typed('[') || input.typed(']');
        let is_covered = self.help.is_open || self.setup.is_some() || self.files.is_covering();
        if inspects
            || is_covered
            || self
                .asked
                .is_some_and(|action| action != Action::SaveReplay)
        {
            attempt.session.interrupt();
        }
        attempt.session.read_keys(app);
        self.view.read_keys(app, attempt.session.world());
    }

    fn act(&mut self, app: &mut App) -> Transition {
        let Some(attempt) = &self.attempt else {
            return Transition::Stay;
        };
        let (Some(action), Some(replay)) = (self.asked, attempt.session.replay()) else {
            return Transition::Stay;
        };
        self.asked = None;
        app.egui.request_repaint();
        let world = attempt.session.world();
        match action {
            Action::Leave => return Transition::Back,
            Action::SaveReplay => scoring::keep_replay(app, replay),
            Action::Why => match ReplayScreen::why(replay.clone()) {
                Ok(screen) => return Transition::push(screen),
                Err(error) => app.toasts.error(error),
            },
            Action::Lab => return Transition::push(LabScreen::of_chase(world, &self.view)),
            Action::Continue if world.status() == Status::Won && self.course.leads_on() => {
                let next = match self.course.next() {
                    Some(Course::BuiltIn(level)) => Self::built_in(level),
                    Some(Course::Endless { seed, stage }) => Self::endless(seed, stage),
                    _ => return Transition::push(Campaign::new(app)),
                };
                let recording = self.recording.take();
                return Transition::Replace(Box::new(Self { recording, ..next }));
            }
            Action::Continue | Action::Restart => {
                self.conclude_on_screen(app);
                self.attempt.iter_mut().for_each(Attempt::restart);
                self.reset_view();
            }
        }
        Transition::Stay
    }

    fn reset_view(&mut self) {
        self.view.camera.resume_following();
        if matches!(self.view.focus, Focus::One(_)) {
            self.view.focus = Focus::All;
        }
    }

    fn advance(&mut self, app: &mut App) {
        let Some(Attempt { session, .. }) = &mut self.attempt else {
            return;
        };
        let before = session.world().player().at;
        let has_ended = session.advance(app, self.asked.is_none());
        if session.world().player().at != before {
            self.view.camera.resume_following();
        }
        if has_ended {
            // Whatever was hidden, the search that made the catch is to be seen.
            if session
                .world()
                .catcher()
                .is_some_and(|id| self.view.focus != Focus::One(id))
            {
                self.view.focus = Focus::All;
            }
            self.conclude_on_screen(app);
        }
    }

    fn draw(&mut self, app: &App) {
        let Some(attempt) = &mut self.attempt else {
            return;
        };
        let planned = attempt.session.planned();
        let hints = keys::hints(attempt.session.state());
        let leave = (
            "Esc",
            if self.course.is_detour() {
                "back"
            } else {
                "menu"
            },
        );
        match widgets::key_bar(app, hints, &[("?", "keys"), leave]) {
            Some("?") => self.help.is_open = true,
            Some(_) => self.asked = Some(Action::Leave),
            None => {}
        }
        self.view.panel(app, attempt.session.world(), |ui| {
            hud::standing(ui, app, attempt)
        });
        hud::header(app, &self.course, attempt);
        widgets::stage(&app.egui, |ui, rect| {
            let session = &mut attempt.session;
            let rect = rect.translate(session.effects.jolt(app));
            let canvas = self
                .view
                .show(app, ui, rect, session.world(), session.motion());
            draw_planned(&canvas, session.world(), planned);
            session.effects.draw(app, &canvas);
            if !self.view.is_playing_out() {
                self.asked = hud::prompt(app, &canvas, &self.course, attempt).or(self.asked);
            }
        });
    }
}

/// Points the way that a paused player is going to step.
fn draw_planned(canvas: &Canvas, world: &World, planned: Option<Command>) {
    if let Some(Command::Move(direction)) = planned {
        let way = vec2(
            direction.offset().cols.into(),
            direction.offset().rows.into(),
        );
        canvas.arrow(
            centre(world.player().at) + way * 0.68,
            way,
            0.3,
            canvas.palette.player,
        );
    }
}

impl Screen for Play {
    fn show(&mut self, app: &mut App) -> Transition {
        match Job::wait(&mut self.setup, app) {
            Some(Ok(attempt)) => {
                self.conclude_on_screen(app);
                self.attempt = Some(attempt);
                self.reset_view();
            }
            Some(Err(error)) => app.toasts.error(error),
            None => {}
        }
        if self.attempt.is_none() && self.setup.is_none() {
            return match self.course.is_detour() {
                true => Transition::Back,
                false => Transition::Replace(Box::new(Menu::alone())),
            };
        }
        self.help.show(app, keys::ALL);
        if let Some(transition) = self.tend_files(app) {
            return transition;
        }
        self.read_keys(app);
        let transition = self.act(app);
        self.advance(app);
        self.draw(app);
        transition
    }

    fn steers_with(&self, key: Key) -> bool {
        steering::command_of(key).is_some()
    }

    fn level(&self) -> Option<Level> {
        Some(self.attempt.as_ref()?.session.world().level().clone())
    }

    fn source(&self) -> Option<MapSource> {
        match &self.course {
            Course::File(source) => Some(source.clone()),
            _ => None,
        }
    }

    fn closing(&mut self, app: &mut App) -> anyhow::Result<()> {
        self.conclude(app)
    }
}
