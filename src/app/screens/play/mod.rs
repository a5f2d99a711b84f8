//! The chase.

mod attempt;
mod banner;
mod bindings;
mod clock;
mod effects;
mod files;
mod hud;
mod mode;
mod session;
mod starting;
mod steering;
mod touch;
mod turns;

use std::path::PathBuf;

use std::time::Duration;

use self::attempt::Attempt;
use self::bindings::Action;
use self::files::Files;
pub use self::mode::campaign;
use self::mode::{Mode, Onward};
use self::session::SessionState;
use self::starting::Preparation;
use self::turns::Lookahead;
pub use self::turns::proving;
use super::{EditorScreen, LabScreen, LevelSelect, Menu, ReplayScreen, maps};
use crate::app::input::Table;
use crate::app::platform::storage;

use crate::app::screen::{Cx, Frame, Screen, Subject};
use crate::app::view::board::{Canvas, centre, towards};
use crate::app::view::world::{Focus, Motion, WorldView};
use crate::app::{App, OpenMap, sharing, widgets};
use crate::game::{Command, Replay, World};
use crate::share::Shared;
use crate::store::{Preferences, Record};

/// How long an action waits for the tick under way before it is put off to a later frame.
const ACTION_PATIENCE: Duration = Duration::from_millis(30);

/// The screen on which a level is played.
pub struct Play {
    mode: Mode,
    seed: u64,
    /// The making of the first attempt, until the screen is entered.
    setup: Option<Preparation>,
    attempt: Option<Attempt>,
    view: WorldView,
    files: Files,
    lookahead: Option<Lookahead>,
    touch: touch::TouchState,
    /// An action that waits for the tick that is under way.
    put_off: Option<Action>,
    /// Whether the attempt's end has been dealt with.
    is_concluded: bool,
    /// The file of `--record`, and whether a run has been written to it.
    record: Option<(PathBuf, bool)>,
    is_first_screen: bool,
}

impl Play {
    fn reset_view(&mut self) {
        (self.is_concluded, self.lookahead) = (false, None);
        self.view.camera.get_mut().resume_following();
        if matches!(self.view.focus, Focus::One(_)) {
            self.view.focus = Focus::All;
        }
    }

    /// Keeps whatever is to be kept of the run, which has ended or is being left.
    fn conclude(&mut self, app: &mut App) -> anyhow::Result<()> {
        let Some(attempt) = &mut self.attempt else {
            return Ok(());
        };
        attempt.session.end_tick(app, Duration::MAX);
        let (session, was_concluded) = (&attempt.session, self.is_concluded);
        self.is_concluded = true;
        let earned = match &mut self.mode {
            _ if was_concluded || !session.has_begun() => None,
            Mode::Endless { run, is_scored } => {
                run.settle(session.world());
                *is_scored &= session.unscored.is_none();
                is_scored.then(|| Record::of_endless(*run))
            }
            _ => attempt.earned(),
        };
        attempt.submit(app, earned);
        if let (Some((path, is_written)), Some(replay)) =
            (&mut self.record, attempt.session.replay())
            && (attempt.session.has_begun() || !*is_written)
        {
            storage::write_replay(replay, path)?;
            *is_written = true;
        }
        Ok(())
    }

    fn conclude_on_screen(&mut self, app: &mut App) {
        let concluded = self.conclude(app);
        app.toasts.report(concluded);
    }

    /// The run so far, unless a tick is slow to end: `action` is then put off until it has.
    fn replay_for(&mut self, action: Action, app: &mut App) -> Option<Replay> {
        let session = &mut self.attempt.as_mut()?.session;
        session.end_tick(app, ACTION_PATIENCE);
        self.put_off = session.replay().is_none().then_some(action);
        session.replay().cloned()
    }

    fn go_on(&mut self, cx: &mut Cx<Self>) {
        let world = self.attempt.as_ref().map(|it| it.session.world());
        let next = match world.and_then(|world| self.mode.onward(world, &cx.app.records)) {
            Some((Onward::Level(mode), _)) => Self::of(mode),
            Some((Onward::Campaign, _)) => return cx.push(LevelSelect::campaign()),
            Some((Onward::Puzzles, _)) => return cx.push(LevelSelect::puzzles()),
            None => return,
        };
        let record = self.record.take();
        cx.replace(Self { record, ..next });
    }
}

/// Points the way that a paused player is going to step.
fn draw_planned(canvas: &Canvas, world: &World, planned: Option<Command>) {
    if let Some(Command::Move(direction)) = planned {
        let way = towards(direction.offset());
        let at = centre(world.player().at) + way * 0.68;
        canvas.arrow(at, way, 0.3, canvas.palette.player);
    }
}

impl Screen for Play {
    type Action = Action;

    fn entered(&mut self, cx: &mut Cx<Self>) {
        self.files.has_drafts = self.is_first_screen && !cx.app.storage.left_drafts().is_empty();
        if let Some(setup) = self.setup.take() {
            cx.wait(setup, Self::begin);
        }
    }

    fn bindings(&self, app: &App, keys: &mut Table<Action>) {
        self.bind(app, keys);
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        let Some(Attempt { session, .. }) = &mut self.attempt else {
            return;
        };
        match action {
            Action::Steer(command) => {
                session.steer(cx.app, command);
                self.lookahead = None;
            }
            Action::Look(command) => self.look_ahead(command, None, cx),
            Action::Commit => (self.lookahead.take().into_iter())
                .for_each(|look| session.steer(cx.app, look.command)),
            Action::StopLooking => self.lookahead = None,
            Action::Undo => {
                session.undo(cx.app);
                self.reset_view();
            }
            Action::Hint => self.hint(cx),
            Action::LetGo(way) => session.let_go(cx.app, way),
            Action::Finger(finger) => self.follow_finger(finger, cx),
            Action::Pause => session.toggle_pause(),
            Action::OneTick => session.step(),
            Action::Faster(up) => {
                let speed = &mut cx.app.preferences.speed;
                *speed = Preferences::step(Preferences::SPEEDS, *speed, up);
            }
            Action::View(action) => {
                if action.stops_time() {
                    session.interrupt();
                }
                let looked_at = self.lookahead.as_ref().map(|look| &look.world);
                self.view
                    .update(action, looked_at.unwrap_or(session.world()));
            }
            Action::Lab => cx.push(LabScreen::of_chase(session.world(), &self.view)),
            Action::Continue => self.go_on(cx),
            Action::Restart => {
                if self.replay_for(action, cx.app).is_some() {
                    self.conclude_on_screen(cx.app);
                    if matches!(self.mode, Mode::Endless { run, .. } if run.is_over()) {
                        return self.go_on(cx);
                    }
                    self.attempt.iter_mut().for_each(Attempt::restart);
                    self.reset_view();
                }
            }
            Action::Why => {
                let screen = self.replay_for(action, cx.app).map(ReplayScreen::why);
                if let Some(screen) = screen.and_then(|screen| cx.app.toasts.report(screen)) {
                    cx.push(screen);
                }
            }
            Action::SaveReplay => {
                if let Some(replay) = self.replay_for(action, cx.app) {
                    cx.app.storage.keep_replay(replay);
                }
            }
            Action::Share => sharing::copy(cx.app, &Shared::Level(session.world().level().clone())),
            Action::Open => {
                let near = self.subject().source.map(|source| source.path);
                maps::browse(cx, near.as_deref(), Self::turn_to);
            }
            Action::Edit => self.edit(cx),
            Action::File(action) => {
                (self.files.file.iter_mut())
                    .for_each(|file| file.update(action, cx, Self::turn_to));
            }
            Action::OpenLoops => self.open_loops(cx),
            Action::HideProblem => self.files.offer = Default::default(),
            Action::OpenDrafts => cx.reset(EditorScreen::blank(None)),
            Action::HideDrafts => self.files.has_drafts = false,
        }
    }

    fn advance(&mut self, cx: &mut Cx<Self>) {
        if let Some(action) = self.put_off.take() {
            return self.update(action, cx);
        }
        let Some(attempt) = &mut self.attempt else {
            // Setting it up has failed, or was cancelled.
            return match cx.is_root {
                true => cx.replace(Menu::alone()),
                false => cx.back(),
            };
        };
        let before = attempt.session.world().player().at;
        attempt.session.advance(cx.app);
        let world = attempt.session.world();
        if world.player().at != before {
            self.view.camera.get_mut().resume_following();
        }
        let has_ended = attempt.is_over() && !self.is_concluded;
        // Whatever was hidden, the search that made the catch is to be seen.
        if has_ended && (world.catcher()).is_some_and(|id| self.view.focus != Focus::One(id)) {
            self.view.focus = Focus::All;
        }
        match &self.lookahead {
            Some(look) => self.view.advance(cx.app, &look.world, Motion::Still),
            None => self.view.advance(cx.app, world, attempt.session.motion()),
        }
        if has_ended {
            self.conclude_on_screen(cx.app);
        }
        self.follow_file(cx);
    }

    fn draw(&self, frame: &Frame<Action>) {
        let Some(attempt) = &self.attempt else { return };
        let (session, world) = (&attempt.session, attempt.session.world());
        let shown = match &self.lookahead {
            Some(look) => (&look.world, Motion::Still),
            None => (world, session.motion()),
        };
        if frame.app.is_touched {
            self.draw_pad(frame, attempt);
        }
        if frame.is_narrow() {
            let bar = egui::TopBottomPanel::top("standing").frame(widgets::panel(frame.palette));
            bar.show(frame.egui, |ui| self.brief_standing(ui, frame, attempt));
            self.view.legend_bar(frame, shown.0);
        } else {
            (self.view).panel(frame, shown.0, |ui| self.standing(ui, frame, attempt));
        }
        self.banner(frame, attempt);
        frame.stage(|ui, rect| {
            let rect = rect.translate(session.effects.jolt(frame.app));
            let canvas = self.view.draw(ui, frame, rect, shown);
            draw_planned(&canvas, world, session.planned());
            session.effects.draw(frame.app, &canvas);
            (self.lookahead.iter()).for_each(|look| look.draw(&canvas, world));
            self.read_swipes(frame, &canvas);
            if session.state() == SessionState::Turn {
                self.read_click(frame, &canvas, world);
            }
        });
    }

    fn turn_to(&mut self, map: OpenMap, cx: &mut Cx<Self>) {
        cx.reset(Self::map(map, self.seed));
    }

    fn interrupted(&mut self, _: &mut App) {
        (self.attempt.iter_mut()).for_each(|attempt| attempt.session.interrupt());
    }

    fn closing(&mut self, app: &mut App) -> anyhow::Result<()> {
        self.conclude(app)
    }

    fn subject(&self) -> Subject {
        Subject {
            level: (self.attempt.as_ref()).map(|it| it.session.world().level().clone()),
            source: match &self.mode {
                Mode::File(source) => Some(source.clone()),
                _ => None,
            },
            is_being_edited: false,
        }
    }
}
