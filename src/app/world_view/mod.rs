//! Draws a [`World`] and what its enemies have in mind. It only reads, so the game and the
//! replay screen share it.

mod actors;
mod inspector;
mod legend;
mod panel;
mod plans;
mod searches;

pub use actors::place;
pub use panel::enemy_name;

use egui::{Rect, Ui};

use self::inspector::Inspector;
use self::searches::Searches;
use super::board::{Board, Camera, Canvas, centre};
use super::{App, Key};
use crate::game::{Enemy, World};
use crate::level::EnemyKind;

/// Whose reasoning is on show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Focus {
    /// Every enemy's.
    #[default]
    All,
    /// That of one, by its place in [`World::enemies`]. A member of the swarm stands for all of it.
    One(usize),
    /// Nobody's.
    Hidden,
}

impl Focus {
    /// Itself, or all enemies while the one in focus has yet to arrive, as it may in a rewound run.
    pub fn in_effect(self, world: &World) -> Self {
        match self {
            Self::One(id) if id >= world.enemies().len() => Self::All,
            _ => self,
        }
    }

    /// The enemies whose reasoning is on show.
    fn shown(self, world: &World) -> impl Iterator<Item = (usize, &Enemy)> + Clone {
        let (skip, take) = match self.in_effect(world) {
            Self::All => (0, usize::MAX),
            Self::One(id) => (id, 1),
            Self::Hidden => (0, 0),
        };
        world.enemies().iter().enumerate().skip(skip).take(take)
    }

    fn shows(self, world: &World, kind: EnemyKind) -> bool {
        self.shown(world).any(|(_, enemy)| enemy.kind() == kind)
    }

    /// The next of all enemies, each one, and none; the one before if `back`.
    fn cycled(self, world: &World, back: bool) -> Self {
        let each = minds(world).map(|(id, _)| Self::One(id));
        let mut order: Vec<Self> = [Self::All]
            .into_iter()
            .chain(each)
            .chain([Self::Hidden])
            .collect();
        if back {
            order.reverse();
        }
        let place = order.iter().position(|&focus| focus == self);
        order[place.map_or(0, |place| (place + 1) % order.len())]
    }
}

/// The enemies that reason for themselves, and the first of the swarm.
fn minds(world: &World) -> impl Iterator<Item = (usize, &Enemy)> {
    let mut swarm_seen = false;
    world
        .enemies()
        .iter()
        .enumerate()
        .filter(move |(_, enemy)| {
            enemy.kind() != EnemyKind::Swarm || !std::mem::replace(&mut swarm_seen, true)
        })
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
    pub camera: Camera,
    board: Board,
    searches: Searches,
    inspector: Inspector,
}

impl Default for WorldView {
    fn default() -> Self {
        Self::new()
    }
}

impl WorldView {
    /// The keys of [`Self::read_keys`], for a help sheet.
    pub const KEYS: &[super::widgets::KeyHint<'static>] = &[
        ("Tab", "all searches, each, none"),
        ("X", "play the search out (paused)"),
        ("[ ]", "one expansion back, on"),
        ("mouse", "g, h and f of a cell (paused)"),
        ("wheel", "zoom; also PgUp, PgDn"),
        ("drag", "pan"),
        ("Z", "whole map, close up"),
    ];

    /// A view of every enemy's reasoning.
    pub fn new() -> Self {
        Self {
            focus: Focus::All,
            camera: Camera::playable(),
            board: Board::default(),
            searches: Searches::default(),
            inspector: Inspector::default(),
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

    /// Handles [`Self::KEYS`].
    pub fn read_keys(&mut self, app: &App, world: &World) {
        let input = &app.input;

        if input.repeated(Key::Tab) {
            self.focus = self.focus.cycled(world, input.shift());
        }
        if input.pressed(Key::Z) {
            self.camera.toggle_overview();
        }
        for (key, factor) in [(Key::PageUp, 1.25), (Key::PageDown, 0.8)] {
            if input.repeated(key) {
                self.camera.zoom_by(factor);
            }
        }
        self.inspector.read_keys(input);
    }

    /// Draws `world` in `rect`, and returns the canvas to draw effects on.
    pub fn show(
        &mut self,
        app: &App,
        ui: &mut Ui,
        rect: Rect,
        world: &World,
        motion: Motion,
    ) -> Canvas {
        let palette = app.palette();
        let player = place(world, world.player(), motion);
        self.camera.follow(player, 2.0);
        // Temporary walls are drawn by themselves, so that the ground need not be drawn anew.
        let ground = &world.level().grid;
        let canvas = self.board.show(ui, rect, &mut self.camera, ground, palette);
        if canvas.response.dragged_by(egui::PointerButton::Primary) {
            let middle = rect.center() - canvas.response.drag_delta();
            self.camera.look_at(canvas.to_board(middle));
        }

        let scene = Scene {
            world,
            canvas: &canvas,
            focus: self.focus,
            motion,
            strength: f32::from(app.preferences.overlay) / 100.0,
        };
        let fingerprint = searches::fingerprint(world, self.focus);
        let favourite = self.focused_enemy(world);
        self.inspector.update(app, &scene, fingerprint, favourite);
        if !self.inspector.draw_play_out(&mut self.board, &scene) {
            self.searches.draw(&mut self.board, &scene, fingerprint);
            self.inspector.draw_values(&scene);
            plans::draw(&scene);
        }
        actors::draw(&scene);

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
        self.board
            .minimap(ui, &canvas, &mut self.camera, ground, marks);
        self.inspector.show_cards(app, &scene);
        canvas
    }

    /// Draws all of `world` in `rect`, at rest and out of the mouse's reach.
    pub fn picture(&mut self, app: &App, ui: &mut Ui, rect: Rect, world: &World) -> Canvas {
        let canvas = self.board.picture(ui, rect, world.grid(), app.palette());
        let scene = Scene {
            world,
            canvas: &canvas,
            focus: Focus::All,
            motion: Motion::Still,
            strength: 1.0,
        };
        self.searches.draw(
            &mut self.board,
            &scene,
            searches::fingerprint(world, Focus::All),
        );
        plans::draw(&scene);
        actors::draw(&scene);
        canvas
    }

    /// Whether a search is being played out, with its controls over the board.
    pub fn is_playing_out(&self) -> bool {
        self.inspector.is_playing_out()
    }
}

/// What each part of the drawing looks at.
struct Scene<'a> {
    world: &'a World,
    canvas: &'a Canvas,
    focus: Focus,
    motion: Motion,
    /// The factor on the opacity of searches.
    strength: f32,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::BuiltIn;

    #[test]
    fn a_focus_on_an_enemy_yet_to_arrive_shows_those_that_are_there() {
        let world = World::new(&BuiltIn::CLASSIC.level(), 0).unwrap();
        let shown: Vec<_> = Focus::One(2).shown(&world).map(|(id, _)| id).collect();
        assert_eq!(shown, [0]);
    }
}
