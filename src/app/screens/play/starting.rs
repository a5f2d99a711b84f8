//! The ways into a chase. Each sets its level up beside the window.

use std::path::PathBuf;
use std::task::Poll;

use super::files::Files;
use super::mode::Mode;
use super::session::RecordedWorld;
use super::{Attempt, Play};
use crate::app::OpenMap;
use crate::app::platform::task::Task;
use crate::app::screen::Cx;
use crate::app::view::world::WorldView;
use crate::formats::BuiltIn;
use crate::game::{Day, PuzzleMiner, Recorder, World};
use crate::level::{Level, Unplayable};
use crate::share;

pub type Preparation = Task<Result<Attempt, Unplayable>>;

fn setup(mode: Mode, seed: u64, level: impl FnOnce() -> Level + Send + 'static) -> Preparation {
    Task::new("Setting up the chase", move |_| {
        attempt(&mode, seed, &level())
    })
}

fn attempt(mode: &Mode, seed: u64, level: &Level) -> Result<Attempt, Unplayable> {
    let world = World::new(level, seed)?;
    let recorder = Recorder::new(&world);
    Ok(Attempt::new(mode, RecordedWorld { world, recorder }))
}

impl Play {
    fn new(mode: Mode, seed: u64, level: impl FnOnce() -> Level + Send + 'static) -> Self {
        Self::set_up_by(setup(mode.clone(), seed, level), mode, seed)
    }

    fn set_up_by(setup: Preparation, mode: Mode, seed: u64) -> Self {
        Self {
            mode,
            seed,
            setup: Some(setup),
            attempt: None,
            view: WorldView::default(),
            files: Files::default(),
            lookahead: None,
            touch: Default::default(),
            put_off: None,
            is_concluded: false,
            record: None,
            is_first_screen: false,
        }
    }

    /// Plays `map`, whose source may name a built-in level.
    pub fn map(map: OpenMap, seed: u64) -> Self {
        let files = Files::of(&map);
        let OpenMap { source, loaded } = map;
        let name = source.path.to_str().filter(|_| loaded.files.is_empty());
        let mode = match name.and_then(BuiltIn::find) {
            Some(built_in) => Mode::BuiltIn(built_in),
            None if name.is_some_and(share::is_code) => Mode::Shared,
            None => Mode::File(source),
        };
        let cells = loaded.level.grid.tiles().len() as u64;
        let setup = setup(mode.clone(), seed, move || loaded.level).of_size(cells);
        Self {
            files,
            ..Self::set_up_by(setup, mode, seed)
        }
    }

    /// Plays a level that came as a code.
    pub fn shared(level: Level) -> Self {
        Self::new(Mode::Shared, 0, move || level)
    }

    /// Plays a built-in level.
    pub fn built_in(level: BuiltIn) -> Self {
        Self::new(Mode::BuiltIn(level), 0, move || level.level())
    }

    /// Plays the endless run of `seed`.
    pub fn endless(seed: u64) -> Self {
        Self::of(Mode::endless(seed))
    }

    /// Plays the puzzle of `day`.
    pub fn daily(day: Day) -> Self {
        let mut miner = PuzzleMiner::of_day(day);
        let setup = Task::in_slices("Finding today's puzzle", move |_| {
            match miner.advance(4000) {
                Poll::Ready(found) => Some(attempt(&Mode::Daily(day), 0, &found.level)),
                Poll::Pending => None,
            }
        });
        Self::set_up_by(setup, Mode::Daily(day), 0)
    }

    /// Plays the level that a built-in level or an endless run leads on to.
    pub(super) fn of(mode: Mode) -> Self {
        match mode {
            Mode::Endless { run, .. } => Self::new(mode, run.seed(), move || run.level()),
            Mode::BuiltIn(level) => Self::built_in(level),
            _ => Self::built_in(BuiltIn::CLASSIC),
        }
    }

    /// Plays `level` without a score, over the screen that is making it.
    pub fn trial(level: Level) -> Self {
        Self::new(Mode::Trial, 0, move || level)
    }

    /// Plays on from the middle of a recorded run, without a score.
    pub fn take_over(world: World, recorder: Recorder) -> Self {
        let (seed, start) = (world.seed(), RecordedWorld { world, recorder });
        let make = |_: &_| Ok(Attempt::new(&Mode::TakenOver, start));
        Self::set_up_by(Task::new("Taking over", make), Mode::TakenOver, seed)
    }

    /// As the program's first screen it mentions the editor's drafts, and saves each run as the
    /// file `record`.
    pub fn into_first_screen(self, record: Option<PathBuf>) -> Self {
        Self {
            record: record.map(|path| (path, false)),
            is_first_screen: true,
            ..self
        }
    }

    /// Starts afresh on another level. Until that is ready, the old one stays.
    pub(super) fn set_up(
        &mut self,
        cx: &mut Cx<Self>,
        level: impl FnOnce() -> Level + Send + 'static,
    ) {
        cx.wait(setup(self.mode.clone(), self.seed, level), Self::begin);
    }

    pub(super) fn begin(&mut self, made: Result<Attempt, Unplayable>, cx: &mut Cx<Self>) {
        if let Some(attempt) = cx.app.toasts.report(made) {
            self.conclude_on_screen(cx.app);
            self.attempt = Some(attempt);
            self.reset_view();
        }
    }
}
