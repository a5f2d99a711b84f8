//! A recorded run to wind back and forth, and the answer to "why was I caught?".

mod hindsight;
mod panels;
mod reel;
mod strip;

use std::path::Path;

use anyhow::Context;

use self::hindsight::Hindsight;
use self::reel::Reel;
use super::{LabScreen, Play};
use crate::app::board::{Canvas, Figure, centre};
use crate::app::widgets::{self, Help, KeyHint};
use crate::app::world_view::{Focus, Motion, WorldView};
use crate::app::{App, Key, Screen, Transition};
use crate::game::{Playback, Replay, ReplayError, Status};
use crate::lab::Playhead;
use crate::level::Level;
use crate::store;

/// The playhead's first notches as multiples of the level's own pace, which the fourth keeps.
const SPEEDS: [f64; 7] = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0];
const FULL_SPEED: usize = 3;
/// How much of a lost run is shown again at once.
const LAST_SECONDS: usize = 3;

const MAIN_KEYS: &[KeyHint] = &[
    ("Space", "play"),
    ("← →", "a tick"),
    ("Tab", "pick an enemy"),
    ("- +", "speed"),
];
const STUDY_KEYS: &[KeyHint] = &[
    ("Click", "pick an enemy"),
    ("L", "its search in the lab"),
    ("W", "go to the way out"),
    ("Enter", "take over, unscored"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    TakeOver,
    Lab,
    WayOut,
    Leave,
}

/// The screen of a replay.
pub struct ReplayScreen {
    replay: Replay,
    uses_stored_moves: bool,
    reel: Reel,
    playhead: Playhead,
    hindsight: Option<Hindsight>,
    /// Whether to show the last seconds again as soon as the end is known.
    rewinds: bool,
    /// An action that waits for the reel to arrive.
    asked: Option<Action>,
    view: WorldView,
    strip: strip::Strip,
    help: Help,
}

impl ReplayScreen {
    /// Plays the replay in the file `path` from its beginning.
    pub fn of_file(path: &Path) -> anyhow::Result<Self> {
        let open = || anyhow::Ok(Self::new(Replay::from_bytes(&store::read_file(path)?)?)?);
        open().with_context(|| path.display().to_string())
    }

    fn new(replay: Replay) -> Result<Self, ReplayError> {
        let playback = Playback::new(replay.clone())?;
        let mut playhead = Playhead::default();
        playhead.load(replay.ticks() as usize);
        playhead.set_speed(FULL_SPEED);
        playhead.toggle();
        Ok(Self {
            replay,
            uses_stored_moves: playback.uses_stored_moves(),
            reel: Reel::new(playback),
            playhead,
            hindsight: None,
            rewinds: false,
            asked: None,
            view: WorldView::new(),
            strip: Default::default(),
            help: Help::default(),
        })
    }

    /// Shows the last seconds of `replay` again, slowly, with the catcher's reasoning.
    pub fn why(replay: Replay) -> Result<Self, ReplayError> {
        let mut screen = Self::new(replay)?;
        screen.playhead.seek(usize::MAX);
        screen.playhead.set_speed(FULL_SPEED - 1);
        screen.rewinds = true;
        Ok(screen)
    }

    fn pace(&self) -> usize {
        self.replay.level().rules.pace.into()
    }

    fn read_keys(&mut self, app: &App) {
        let input = &app.input;
        let actions = [
            (Key::Enter, Action::TakeOver),
            (Key::L, Action::Lab),
            (Key::W, Action::WayOut),
            (Key::Escape, Action::Leave),
        ];
        let asked = actions
            .into_iter()
            .find_map(|(key, action)| input.pressed(key).then_some(action));
        self.asked = asked.or(self.asked);
        let second = self.pace();
        widgets::playhead_keys(input, &mut self.playhead, second);
        self.playhead
            .set_speed(self.playhead.speed().min(SPEEDS.len() - 1));
        if input.pressed(Key::X) || input.typed('[') || input.typed(']') || self.help.is_open {
            self.playhead.step(0);
        }
        self.view.read_keys(app, &self.reel.shown);
    }

    /// Moves the reel with the playhead, which waits for it. Returns how the actors are to be drawn.
    fn advance(&mut self, app: &App) -> Motion {
        let before = self.reel.shown.ticks();
        if self.playhead.moment() == before as usize {
            self.playhead
                .advance(f64::from(app.dt) * self.pace() as f64 / 10.0);
        }
        let is_there = self.reel.wind(self.playhead.moment() as u32);
        if let Some(fault) = self
            .reel
            .fault
            .filter(|fault| self.playhead.end() >= fault.tick as usize)
        {
            self.playhead.load(fault.tick as usize - 1);
            self.rewinds = false;
        }
        if self.reel.shown.ticks() != before {
            self.view.camera.resume_following();
        }
        let at_end = self
            .reel
            .playback()
            .filter(|_| self.reel.reached == self.replay.ticks());
        if let (None, Some(playback)) = (&self.hindsight, at_end) {
            let hindsight = self.hindsight.insert(Hindsight::new(playback));
            if std::mem::take(&mut self.rewinds) {
                self.view.focus = hindsight.catcher.map_or(Focus::All, Focus::One);
                self.playhead.step(-((LAST_SECONDS * self.pace()) as isize));
                self.playhead.toggle();
            }
        }
        self.hindsight
            .iter_mut()
            .for_each(|known| known.update(app));
        if !is_there {
            app.egui.request_repaint();
        }
        match self.playhead.phase() {
            Some(phase) => Motion::Gliding(if is_there { phase } else { 1.0 }),
            None => Motion::Still,
        }
    }

    fn act(&mut self, app: &mut App) -> Transition {
        let Some(action) = self.asked else {
            return Transition::Stay;
        };
        self.playhead.step(0);
        app.egui.request_repaint();
        let world = &self.reel.shown;
        let playback = self
            .reel
            .playback()
            .filter(|_| world.ticks() as usize == self.playhead.moment());
        match (action, playback) {
            (Action::Leave, _) => {
                self.asked = None;
                return Transition::Back;
            }
            (Action::WayOut, _) => {
                let escape = self
                    .hindsight
                    .as_ref()
                    .and_then(|known| known.escape.as_ref());
                escape
                    .into_iter()
                    .for_each(|way| self.playhead.seek(way.tick as usize));
            }
            (_, None) => return Transition::Stay,
            (Action::Lab, _) if self.uses_stored_moves => {
                app.toasts.info("This replay holds moves, but no searches")
            }
            (Action::TakeOver, _) if world.status() != Status::Running => {
                app.toasts
                    .info("The run is over here; go back to take over");
            }
            (Action::Lab, _) => {
                self.asked = None;
                return Transition::push(LabScreen::of_chase(world, &self.view));
            }
            (Action::TakeOver, Some(playback)) => {
                let (world, recorder) = playback.take_over();
                self.asked = None;
                return Transition::push(Play::take_over(world, recorder));
            }
        }
        self.asked = None;
        Transition::Stay
    }

    /// The way out, while its tick is on show; and a click picks the enemy under it.
    fn on_board(&mut self, canvas: &Canvas) {
        let world = &self.reel.shown;
        let escape = self
            .hindsight
            .as_ref()
            .and_then(|known| known.escape.as_ref());
        if let Some(way) =
            escape.filter(|way| way.tick == world.ticks() && !self.playhead.is_playing())
        {
            canvas.path(way.route.iter().copied().map(centre), canvas.palette.goal);
            canvas.figure(centre(way.route[0]), Figure::Player);
            if let Some(&first) = way.route.iter().find(|&&cell| cell != way.route[0]) {
                let heading = centre(first) - centre(way.route[0]);
                canvas.arrow(centre(first), heading, 0.5, canvas.palette.goal);
            }
        }
        if let Some(cell) = canvas.hovered_cell().filter(|_| canvas.response.clicked()) {
            let picked = world
                .enemies()
                .iter()
                .position(|enemy| enemy.actor().at == cell);
            self.view.focus = picked.map_or(self.view.focus, Focus::One);
        }
    }
}

impl Screen for ReplayScreen {
    fn show(&mut self, app: &mut App) -> Transition {
        let groups = [
            ("Time", widgets::PLAYHEAD_KEYS),
            ("Study", STUDY_KEYS),
            ("Look", WorldView::KEYS),
        ];
        self.help.show(app, &groups);
        self.read_keys(app);
        let transition = self.act(app);
        let drawn = (self.playhead.clone(), self.view.focus);
        let motion = self.advance(app);

        let (egui, palette) = (app.egui.clone(), app.palette());
        match widgets::key_bar(app, MAIN_KEYS, &[("?", "keys"), ("Esc", "back")]) {
            Some("?") => self.help.is_open = true,
            Some(_) => self.asked = Some(Action::Leave),
            None => {}
        }
        let tick = self.reel.shown.ticks();
        let (time, mut asked) = (self.time(tick as usize), None);
        self.view.panel(app, &self.reel.shown, |ui| {
            asked = panels::actions(ui, palette, &time, tick)
        });
        let top = egui::TopBottomPanel::top("replay summary").frame(widgets::panel(palette));
        self.asked = top
            .show(&egui, |ui| self.summary(ui, palette))
            .inner
            .or(asked)
            .or(self.asked);
        let bottom =
            egui::TopBottomPanel::bottom("replay transport").frame(widgets::panel(palette));
        bottom.show(&egui, |ui| self.transport(ui, palette));
        widgets::stage(&egui, |ui, rect| {
            let canvas = self.view.show(app, ui, rect, &self.reel.shown, motion);
            self.on_board(&canvas);
        });
        if self.playhead.is_playing()
            || self.asked.is_some()
            || drawn != (self.playhead.clone(), self.view.focus)
        {
            egui.request_repaint();
        }
        transition
    }

    fn level(&self) -> Option<Level> {
        Some(self.replay.level().clone())
    }
}
