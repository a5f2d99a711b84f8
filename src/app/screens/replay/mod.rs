//! A recorded run to wind back and forth, and the answer to "why was I caught?".

mod ending;
mod panels;
mod seeker;
mod strip;

use self::ending::Ending;
use self::seeker::Seeker;
use super::{LabScreen, Play};
use crate::app::input::{Key, Table, carries};
use crate::app::screen::{Cx, Frame, Screen, Subject};
use crate::app::view::board::{Canvas, Figure, centre};
use crate::app::view::world::{Focus, Motion, ViewAction, WorldView};
use crate::app::widgets::{self, transport::Transport};
use crate::app::{App, sharing};
use crate::game::{Escape, Playback, Replay, ReplayError, Status};
use crate::lab::Playhead;
use crate::picture::{Ink, middle};
use crate::share::Shared;
use crate::store::LevelKey;

/// The playhead's first notches as multiples of the level's own pace, which the fourth keeps.
const SPEEDS: [f64; 7] = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0];
const FULL_SPEED: usize = 3;
/// How much of a lost run is shown again at once.
const LAST_SECONDS: usize = 3;
const PUZZLE_PACE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Transport(Transport),
    View(ViewAction),
    TakeOver,
    Lab,
    WayOut,
    Share,
}

carries!(Action: Transport(Transport), View(ViewAction));

/// The screen of a replay.
pub struct ReplayScreen {
    replay: Replay,
    seeker: Seeker,
    playhead: Playhead,
    motion: Motion,
    ending: Option<Ending>,
    /// Whether to show the last seconds again as soon as the end is known.
    rewinds: bool,
    /// Whether to go to the last real choice once that is known, unless the player steers first.
    awaits_choice: bool,
    /// An action that waits for the seeker to arrive.
    put_off: Option<Action>,
    view: WorldView,
    strip: strip::Strip,
}

impl ReplayScreen {
    /// Plays `replay` from its beginning.
    pub fn new(replay: Replay) -> Result<Self, ReplayError> {
        let playback = Playback::new(replay.clone())?;
        let mut playhead = Playhead::default();
        playhead.load(replay.ticks() as usize);
        playhead.set_speed(FULL_SPEED);
        playhead.toggle();
        Ok(Self {
            replay,
            seeker: Seeker::new(playback),
            playhead,
            motion: Motion::Still,
            ending: None,
            rewinds: false,
            awaits_choice: false,
            put_off: None,
            view: WorldView::default(),
            strip: Default::default(),
        })
    }

    /// Shows the last seconds of `replay` again, slowly, with the catcher's reasoning.
    pub fn why(replay: Replay) -> Result<Self, ReplayError> {
        let mut screen = Self::new(replay)?;
        screen.playhead.seek(usize::MAX);
        screen.playhead.set_speed(FULL_SPEED - 1);
        (screen.rewinds, screen.awaits_choice) = (true, true);
        Ok(screen)
    }

    /// Shows the replay of the record under `key`.
    pub fn watch_best<S: Screen>(cx: &mut Cx<S>, key: &LevelKey) {
        Self::watch(cx, cx.app.storage.best_replay(key));
    }

    /// Shows `replay`, or why it could not be read.
    pub fn watch<S: Screen>(cx: &mut Cx<S>, replay: anyhow::Result<Replay>) {
        let screen = replay.and_then(|replay| Ok(Self::new(replay)?));
        if let Some(screen) = cx.app.toasts.report(screen) {
            cx.push(screen);
        }
    }

    /// The ticks in a second.
    fn pace(&self) -> usize {
        let rules = self.replay.level().rules;
        if rules.turns {
            PUZZLE_PACE
        } else {
            rules.pace.into()
        }
    }

    fn way_out(&self) -> Option<&Escape> {
        self.ending.as_ref()?.escape.as_ref()
    }

    /// Moves the seeker with the playhead, which waits for it.
    fn follow_playhead(&mut self, app: &App) {
        let before = self.seeker.shown.ticks();
        if self.playhead.moment() == before as usize {
            let pace = self.pace() as f64;
            self.playhead.advance(f64::from(app.dt) * pace / 10.0);
        }
        let is_there = self.seeker.seek(app, self.playhead.moment() as u32);
        let broken_at = self.seeker.fault.map(|fault| fault.tick as usize);
        if let Some(tick) = broken_at.filter(|&tick| self.playhead.end() >= tick) {
            self.playhead.load(tick - 1);
            self.rewinds = false;
        }
        if self.seeker.shown.ticks() != before {
            self.view.camera.get_mut().resume_following();
        }
        let at_end = self.seeker.playback_at(self.replay.ticks());
        if let (None, Some(playback)) = (&self.ending, at_end) {
            let ending = self.ending.insert(Ending::new(playback));
            if std::mem::take(&mut self.rewinds) {
                self.view.focus = ending.catcher.map_or(Focus::All, Focus::One);
                self.playhead.step(-((LAST_SECONDS * self.pace()) as isize));
                self.playhead.toggle();
            }
        }
        if !is_there || self.playhead.is_playing() {
            app.egui.request_repaint();
        }
        self.motion = match self.playhead.phase() {
            Some(phase) => Motion::Gliding(if is_there { phase } else { 1.0 }),
            None => Motion::Still,
        };
    }

    /// Pauses, and gives the playback at the playhead. If that is not there yet, `action` is put off.
    fn playback_for(&mut self, action: Action) -> Option<&Playback> {
        self.playhead.step(0);
        let playback = self.seeker.playback_at(self.playhead.moment() as u32);
        self.put_off = playback.is_none().then_some(action);
        playback
    }

    /// The way out, while its tick is on show; and a click picks the enemy under it.
    fn draw_on_board(&self, frame: &Frame<Action>, canvas: &Canvas) {
        let (world, palette) = (&self.seeker.shown, frame.palette);
        let is_due = |way: &&Escape| way.tick == world.ticks() && !self.playhead.is_playing();
        if let Some(way) = self.way_out().filter(is_due) {
            let ink = Ink {
                colour: palette.goal,
                ..Ink::of_lane(palette, 0)
            };
            ink.path(&mut &*canvas, way.route.iter().copied().map(middle));
            canvas.figure(centre(way.route[0]), Figure::Player);
            if let Some(&first) = way.route.iter().find(|&&cell| cell != way.route[0]) {
                let heading = centre(first) - centre(way.route[0]);
                canvas.arrow(centre(first), heading, 0.5, palette.goal);
            }
        }
        let clicked = canvas.hovered_cell().filter(|_| canvas.response.clicked());
        let mut enemies = world.enemies().iter();
        if let Some(id) = clicked.and_then(|cell| enemies.position(|it| it.actor().at == cell)) {
            frame.send(ViewAction::Focus(Focus::One(id)));
        }
    }
}

impl Screen for ReplayScreen {
    type Action = Action;

    fn bindings(&self, _: &App, keys: &mut Table<Action>) {
        Transport::bind(
            keys,
            if self.replay.level().rules.turns {
                "move"
            } else {
                "tick"
            },
        );
        keys.group("Study");
        keys.gesture("Click", "pick an enemy");
        keys.key(Key::L, "lab", Action::Lab)
            .detail("open this search in the lab");
        keys.key(Key::W, self.way_out_label(), Action::WayOut)
            .detail("go to the way out")
            .when(self.way_out().is_some());
        keys.key(Key::Enter, "take over", Action::TakeOver)
            .detail("take over, unscored");
        sharing::bind(keys, "copy this run as a code", Action::Share);
        self.view.bind(keys);
        keys.show([
            Transport::Toggle.into(),
            Transport::Step(1).into(),
            ViewAction::NextFocus(true).into(),
            Transport::Faster(true).into(),
            Action::Share,
        ]);
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        self.awaits_choice &= matches!(action, Action::View(_));
        match action {
            Action::Transport(change) => {
                let second = self.pace();
                change.apply(&mut self.playhead, second);
                (self.playhead).set_speed(self.playhead.speed().min(SPEEDS.len() - 1));
            }
            Action::View(action) => {
                if action.stops_time() {
                    self.playhead.step(0);
                }
                self.view.update(action, &self.seeker.shown);
            }
            Action::Share => sharing::copy(cx.app, &Shared::Replay(self.replay.clone())),
            Action::WayOut => {
                if let Some(way) = self.way_out() {
                    self.playhead.seek(way.tick as usize);
                }
            }
            Action::Lab => {
                if self.playback_for(action).is_some() {
                    cx.push(LabScreen::of_chase(&self.seeker.shown, &self.view));
                }
            }
            Action::TakeOver => match self.playback_for(action).map(Playback::take_over) {
                Some((world, _)) if world.status() != Status::Running => {
                    (cx.app.toasts).info("The run is over here; go back to take over");
                }
                Some((world, recorder)) => cx.push(Play::take_over(world, recorder)),
                None => {}
            },
        }
    }

    fn advance(&mut self, cx: &mut Cx<Self>) {
        self.follow_playhead(cx.app);
        (self.ending.iter_mut()).for_each(|ending| ending.advance(cx.app));
        // The run is shown to its end once, and then waits at the choice.
        if !self.playhead.is_playing()
            && let Some(tick) = self.way_out().map(|way| way.tick)
            && std::mem::take(&mut self.awaits_choice)
        {
            self.playhead.seek(tick as usize);
            cx.app.egui.request_repaint();
        }
        self.view.advance(cx.app, &self.seeker.shown, self.motion);
        if let Some(action) = self.put_off.take() {
            self.update(action, cx);
        }
    }

    fn draw(&self, frame: &Frame<Action>) {
        let (world, bar) = (&self.seeker.shown, widgets::panel(frame.palette));
        (self.view).panel(frame, world, |ui| self.actions(ui, frame, world));
        let top = egui::TopBottomPanel::top("replay summary").frame(bar);
        top.show(frame.egui, |ui| self.summary(ui, frame));
        let bottom = egui::TopBottomPanel::bottom("replay transport").frame(bar);
        bottom.show(frame.egui, |ui| self.transport(ui, frame));
        frame.stage(|ui, rect| {
            let canvas = self.view.draw(ui, frame, rect, (world, self.motion));
            self.draw_on_board(frame, &canvas);
        });
    }

    fn subject(&self) -> Subject {
        Subject {
            level: Some(self.replay.level().clone()),
            ..Subject::default()
        }
    }
}
