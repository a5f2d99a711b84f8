//! Draws a [`World`] and what its enemies have in mind. It only reads, so the game and the
//! replay screen share it.

mod actors;
mod focus;
mod foresight;
mod inspector;
mod legend;
mod panel;
mod plans;
mod searches;
mod zones;

pub use actors::draw_limit;
use actors::place;
pub use focus::Focus;
use focus::listed_enemies;

use std::cell::RefCell;

use egui::{Rect, Ui};

use self::foresight::Foresight;
use self::inspector::{Inspect, Inspector};
use self::searches::SearchOverlay;
use super::board::{Board, Camera, CameraMove, Canvas, centre};
use crate::app::App;
use crate::app::input::{Chord, Key, Table};
use crate::app::screen::Frame;
use crate::game::{Arrival, Enemy, World};
use crate::level::EnemyKind;
use crate::picture::{Ink, Palette};

/// How loud the sets are beneath a chase, against the lab's.
const QUIET: f32 = 0.55;

/// What can be asked of a [`WorldView`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewAction {
    /// To the next search on show, or with false the one before.
    NextFocus(bool),
    Focus(Focus),
    Camera(CameraMove),
    Inspect(Inspect),
}

impl ViewAction {
    pub const PLAY_OUT: Self = Self::Inspect(Inspect::Toggle);
    pub const EXPANSION: Self = Self::Inspect(Inspect::Step(1));

    /// Whether time has to stand still for it.
    pub fn stops_time(self) -> bool {
        matches!(self, Self::Inspect(Inspect::Toggle | Inspect::Step(_)))
    }
}

/// The enemies that arrive soon enough to be shown on the board.
fn arriving_soon(world: &World) -> impl Iterator<Item = &Arrival> + Clone {
    let soon = world.ticks() + 16 * u32::from(world.level().rules.pace);
    (world.arrivals().iter()).take_while(move |arrival| arrival.due <= soon)
}

/// Whether time passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// It does not: actors stand on their cells, and searches can be inspected.
    Still,
    /// It does, and this share of the latest tick has passed, from 0 to 1.
    Gliding(f32),
}

/// One view of a chase.
pub struct WorldView {
    /// Whose reasoning is on show.
    pub focus: Focus,
    /// It follows the player.
    pub camera: RefCell<Camera>,
    board: Board,
    searches: RefCell<SearchOverlay>,
    inspector: Inspector,
    foresight: Foresight,
}

impl Default for WorldView {
    fn default() -> Self {
        Self {
            focus: Focus::All,
            camera: Camera::playable().into(),
            board: Board::default(),
            searches: RefCell::default(),
            inspector: Inspector::default(),
            foresight: Foresight::default(),
        }
    }
}

impl WorldView {
    /// A view that is only ever to be a [`Self::picture`] of `world`.
    pub fn of_still(world: &World) -> Self {
        Self {
            foresight: Foresight::of(world),
            ..Self::default()
        }
    }

    /// The enemy whose search matters most: the one in focus, the catcher, or the nearest.
    pub fn focused_enemy(&self, world: &World) -> Option<usize> {
        let searching = Focus::All
            .shown(world)
            .filter(|(_, enemy)| enemy.search().is_some());
        let rank = |&(id, enemy): &(usize, &Enemy)| {
            let distance = enemy.actor().at.manhattan(world.player().at);
            (
                self.focus != Focus::One(id),
                world.catcher() != Some(id),
                distance,
            )
        };
        searching.min_by_key(rank).map(|(id, _)| id)
    }

    pub fn bind<A: Clone + PartialEq + From<ViewAction>>(&self, keys: &mut Table<A>) {
        let close = ViewAction::Inspect(Inspect::Close);
        keys.group("");
        keys.key(Key::Escape, "close", close)
            .when(self.is_playing_out());
        keys.pin([close.into()]);
        keys.group("Look");
        keys.key(
            Chord::Held(Key::Tab),
            "searches",
            ViewAction::NextFocus(true),
        )
        .unlisted([(Chord::Shift(Key::Tab), ViewAction::NextFocus(false))])
        .detail("all searches, each, none");
        keys.key(Key::X, "play the search", ViewAction::PLAY_OUT);
        let back = ViewAction::Inspect(Inspect::Step(-1));
        keys.keys("one expansion", [('[', back), (']', ViewAction::EXPANSION)]);
        keys.gesture("Mouse", "g, h and f of a cell (paused)");
        CameraMove::bind(keys, "Drag", |change| ViewAction::Camera(change).into());
    }

    /// Whether a search is being played out, which needs [`Self::play_out_controls`] on screen.
    pub fn is_playing_out(&self) -> bool {
        self.inspector.is_wanted()
    }

    pub fn play_out_controls<A: Clone + PartialEq + From<ViewAction>>(
        &self,
        ui: &mut Ui,
        frame: &Frame<A>,
    ) {
        ui.horizontal(|ui| self.inspector.controls(ui, frame));
    }

    pub fn update(&mut self, action: ViewAction, world: &World) {
        match action {
            ViewAction::NextFocus(on) => self.focus = self.focus.cycled(world, !on),
            ViewAction::Focus(focus) => self.focus = focus,
            ViewAction::Camera(change) => self.camera.get_mut().apply(change),
            ViewAction::Inspect(request) => self.inspector.update(request),
        }
    }

    /// Keeps the closer look at one search in step with `world`.
    pub fn advance(&mut self, app: &App, world: &World, motion: Motion) {
        let inspected = inspector::Inspected {
            world,
            focus: self.focus,
            favourite: self.focused_enemy(world),
            cell_size: self.camera.get_mut().drawn_cell,
        };
        self.foresight.advance(app, world);
        self.inspector.advance(app, inspected, motion);
    }

    /// Draws `world` in `rect`, and returns the canvas to draw effects on.
    pub fn draw<A: Clone + PartialEq + From<ViewAction>>(
        &self,
        ui: &mut Ui,
        frame: &Frame<A>,
        rect: Rect,
        (world, motion): (&World, Motion),
    ) -> Canvas {
        let palette = frame.palette;
        let player = place(world, world.player(), motion);
        self.camera.borrow_mut().follow(player, 2.0);
        // Temporary walls are drawn by themselves, so that the ground need not be drawn anew.
        let ground = &world.level().grid;
        let canvas = self.board.show(ui, rect, &self.camera, ground, palette);
        // One finger steers, and two move the view.
        if canvas.response.dragged_by(egui::PointerButton::Primary)
            && !frame.egui.input(|it| it.any_touches())
        {
            let middle = rect.center() - canvas.response.drag_delta();
            self.camera.borrow_mut().look_at(canvas.to_board(middle));
        }

        let chase = Chase {
            world,
            canvas: &canvas,
            foresight: &self.foresight,
            focus: self.focus,
            motion,
            strength: f32::from(frame.app.preferences.overlay) / 100.0,
        };
        if !self.inspector.draw_play_out(&self.board, &chase) {
            self.draw_reasoning(&chase);
            self.inspector.draw_values(&chase);
        }
        actors::draw(&chase);

        let pickups = world
            .pickups()
            .iter()
            .take(2000)
            .map(|&at| (centre(at), 2.0, palette.goal));
        let enemies = world.enemies().iter().map(|enemy| {
            let side = if enemy.kind() == EnemyKind::Swarm {
                1.0
            } else {
                4.0
            };
            (centre(enemy.actor().at), side, palette.enemy(enemy.kind()))
        });
        let goal = world.goal().map(|at| (centre(at), 6.0, palette.goal));
        let marks = pickups
            .chain(enemies)
            .chain(goal)
            .chain([(player, 6.0, palette.player)]);
        self.board.minimap(ui, &canvas, &self.camera, ground, marks);
        self.inspector.draw_tooltip(frame, &chase);
        canvas
    }

    /// Draws all of `world` in `rect`, at rest and out of the mouse's reach.
    pub fn picture(
        &self,
        ui: &mut Ui,
        palette: &'static Palette,
        rect: Rect,
        world: &World,
    ) -> Canvas {
        let canvas = self.board.picture(ui, rect, world.grid(), palette);
        let chase = Chase {
            world,
            canvas: &canvas,
            foresight: &self.foresight,
            focus: Focus::All,
            motion: Motion::Still,
            strength: 1.0,
        };
        self.draw_reasoning(&chase);
        actors::draw(&chase);
        canvas
    }

    fn draw_reasoning(&self, chase: &Chase) {
        let fingerprint = searches::fingerprint(chase.world, chase.focus);
        (self.searches.borrow_mut()).draw(&self.board, chase, fingerprint);
        zones::draw(chase);
        plans::draw(chase);
    }
}

/// What each part of the drawing looks at.
struct Chase<'a> {
    world: &'a World,
    canvas: &'a Canvas,
    foresight: &'a Foresight,
    focus: Focus,
    motion: Motion,
    /// The factor on the opacity of searches.
    strength: f32,
}

impl Chase<'_> {
    fn ink(&self, kind: EnemyKind) -> Ink {
        ink(self.canvas.palette, kind, self.strength)
    }
}

/// The ink of an enemy's search, where `strength` is the player's setting.
fn ink(palette: &'static Palette, kind: EnemyKind, strength: f32) -> Ink {
    // A few jump points are all that there is to see of such a search.
    let scarcity = if kind == EnemyKind::Jumper { 1.2 } else { 1.0 };
    Ink {
        palette,
        colour: palette.enemy(kind),
        tint: palette.enemy(kind),
        strength: QUIET * scarcity * strength,
    }
}
