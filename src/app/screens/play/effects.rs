//! Brief flourishes and sounds for what happens in a chase. They never touch the world.

use std::f32::consts::TAU;

use egui::{Pos2, Stroke, Vec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::app::App;
use crate::app::platform::sound::Sound;
use crate::app::view::board::{Canvas, centre};
use crate::game::{Event, World};
use crate::grid::Cell;
use crate::picture::Rgba;

/// When a crowd arrives at once, only the latest this many get a flourish.
const MOST_BURSTS: usize = 24;
const SHAKE_SECONDS: f32 = 0.3;

/// A ring that goes from one radius to another, in cells, as it fades over some seconds, and a
/// number of sparks that fly out with it.
#[derive(Clone, Copy)]
struct Ring([f32; 2], f32, usize);

const PICKUP: Ring = Ring([0.3, 1.0], 0.4, 8);
const UNLOCKING: Ring = Ring([4.0, 0.5], 0.8, 0);
const ARRIVAL: Ring = Ring([0.4, 1.6], 0.5, 6);
const ALARM: Ring = Ring([0.4, 1.1], 0.3, 0);
const CATCH: Ring = Ring([0.4, 3.0], 0.7, 18);
const WIN: Ring = Ring([0.4, 4.5], 1.0, 28);
const DROP: Ring = Ring([1.2, 0.6], 0.2, 0);
const LURE: Ring = Ring([0.4, 2.5], 0.6, 0);
const CRUMBLING: Ring = Ring([0.4, 0.9], 0.4, 10);
const SHRUG: Ring = Ring([0.9, 0.45], 0.4, 0);
/// How long a sign rises over an enemy.
const SIGN: Ring = Ring([0.0; 2], 0.7, 0);

struct Burst {
    at: Pos2,
    colour: Rgba,
    radii: [f32; 2],
    seconds: f32,
    age: f32,
    sparks: Vec<Vec2>,
    /// A sign that rises in place of the ring.
    sign: Option<&'static str>,
}

pub struct Effects {
    bursts: Vec<Burst>,
    /// The seconds of shaking that are left.
    shake: f32,
    random: Xoshiro256PlusPlus,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            bursts: Vec::new(),
            shake: 0.0,
            random: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }
}

impl Effects {
    /// Answers the `events` of the tick that led to `world`.
    pub fn add(&mut self, app: &mut App, world: &World, events: &[Event]) {
        let palette = app.palette();
        let tint = |enemy: usize| palette.enemy(world.enemies()[enemy].kind());
        let place_of = |enemy: usize| world.enemies()[enemy].actor().at;
        let player = world.player().at;
        let mut heard = Vec::new();
        for &event in events {
            let (sound, at, colour, ring) = match event {
                Event::Pickup(at) => (Some(Sound::Pickup), at, palette.goal, PICKUP),
                Event::GoalOpened(at) => (Some(Sound::GoalOpened), at, palette.goal, UNLOCKING),
                Event::Arrival { enemy, at } => (Some(Sound::Arrival), at, tint(enemy), ARRIVAL),
                Event::NearMiss { .. } => (Some(Sound::NearMiss), player, palette.text, ALARM),
                Event::Caught { enemy, at } => {
                    self.shake = SHAKE_SECONDS;
                    (Some(Sound::Caught), at, tint(enemy), CATCH)
                }
                Event::Won => (Some(Sound::Won), player, palette.gold, WIN),
                Event::WallDropped(at) => (Some(Sound::Wall), at, palette.player, DROP),
                Event::WallGone(at) => (None, at, palette.wall, CRUMBLING),
                Event::DecoyPlaced(at) => (Some(Sound::Decoy), at, palette.player, LURE),
                Event::DecoyGone(at) => (None, at, palette.player, CRUMBLING),
                Event::Woke { enemy } => {
                    self.burst(place_of(enemy), tint(enemy), SIGN, Some("!"));
                    (Some(Sound::Arrival), place_of(enemy), tint(enemy), ALARM)
                }
                Event::GaveUp { enemy } => {
                    self.burst(place_of(enemy), palette.text, SIGN, Some("?"));
                    (None, place_of(enemy), palette.dim, SHRUG)
                }
                Event::Refused(refusal) => {
                    app.toasts.info(refusal);
                    (Some(Sound::Refused), player, palette.dim, SHRUG)
                }
            };
            if let Some(sound) = sound.filter(|sound| !heard.contains(sound)) {
                heard.push(sound);
                app.play(sound);
            }
            self.burst(at, colour, ring, None);
        }
    }

    fn burst(&mut self, at: Cell, colour: Rgba, ring: Ring, sign: Option<&'static str>) {
        let (Ring(radii, seconds, sparks), random) = (ring, &mut self.random);
        let spark =
            |_| Vec2::angled(random.random_range(0.0..TAU)) * random.random_range(0.45..1.15);
        let sparks = (0..sparks).map(spark).collect();
        if self.bursts.len() == MOST_BURSTS {
            self.bursts.remove(0);
        }
        self.bursts.push(Burst {
            at: centre(at),
            colour,
            radii,
            seconds,
            age: 0.0,
            sparks,
            sign,
        });
    }

    /// How far the board is jolted, in points.
    pub fn jolt(&self, app: &App) -> Vec2 {
        let reach = if app.preferences.reduced_motion {
            0.0
        } else {
            6.0 * self.shake / SHAKE_SECONDS
        };
        Vec2::angled(self.shake * 130.0) * reach
    }

    /// Lets the frame's time pass.
    pub fn advance(&mut self, app: &App) {
        if !self.bursts.is_empty() {
            app.egui.request_repaint();
        }
        self.bursts.iter_mut().for_each(|burst| burst.age += app.dt);
        self.bursts.retain(|burst| burst.age < burst.seconds);
        self.shake = (self.shake - app.dt).max(0.0);
    }

    pub fn draw(&self, app: &App, canvas: &Canvas) {
        let (cell, is_calm) = (canvas.cell.max(12.0), app.preferences.reduced_motion);
        for burst in &self.bursts {
            let share = burst.age / burst.seconds;
            let eased = 1.0 - (1.0 - share).powi(3);
            let (middle, colour) = (
                canvas.to_screen(burst.at),
                burst.colour.faded(1.0 - share * share),
            );
            let stroke = Stroke::new(1.0 + cell * 0.09 * (1.0 - share), colour);
            if let Some(sign) = burst.sign {
                let rise = if is_calm { 0.0 } else { 0.25 * eased };
                let at = burst.at - Vec2::DOWN * (0.55 + rise);
                canvas.text(
                    at,
                    egui::Align2::CENTER_CENTER,
                    sign,
                    (18.0 / cell).max(0.5),
                    colour,
                );
            } else if is_calm {
                canvas.painter.circle_stroke(middle, cell * 0.7, stroke);
            } else {
                let radius = cell * egui::lerp(burst.radii[0]..=burst.radii[1], eased);
                canvas.painter.circle_stroke(middle, radius, stroke);
                for &spark in &burst.sparks {
                    canvas.painter.circle_filled(
                        middle + spark * radius,
                        cell * 0.09 * (1.0 - share),
                        colour,
                    );
                }
            }
        }
    }
}
