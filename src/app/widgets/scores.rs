//! Stars, records and moves.

use std::f32::consts::TAU;

use egui::{Painter, Pos2, Shape, Stroke, Ui, Vec2, vec2};

use crate::game::{Command, Direction};
use crate::picture::Palette;
use crate::store::{LevelKey, Records};

/// The best of the records that were set before the level under `key` changed, in words.
pub fn earlier_record(records: &Records, key: &LevelKey) -> Option<String> {
    let (_, best) = records
        .earlier(key)
        .max_by_key(|(_, record)| record.stars)?;
    let score = best.score.map(|it| format!(", {it}")).unwrap_or_default();
    Some(format!("earlier version: {}/3{score}", best.stars))
}

pub fn command_symbol(command: Command) -> &'static str {
    match command {
        Command::Stay => "·",
        Command::Move(Direction::Up) => "↑",
        Command::Move(Direction::Right) => "→",
        Command::Move(Direction::Down) => "↓",
        Command::Move(Direction::Left) => "←",
        Command::Wall => "■",
        Command::Decoy => "◎",
    }
}

/// Three stars, each `size` wide, of which `earned` are gold.
pub fn stars(ui: &mut Ui, palette: &Palette, earned: u8, size: f32) {
    let rect = ui.allocate_space(vec2(3.2 * size, size)).1;
    paint_stars(ui.painter(), palette, rect.left_center(), earned, size);
}

/// The same, to the right of `left`.
pub fn paint_stars(painter: &Painter, palette: &Palette, left: Pos2, earned: u8, size: f32) {
    for star in 0..3 {
        let middle = left + vec2(size * (0.5 + 1.1 * f32::from(star)), 0.0);
        let colour = if star < earned {
            palette.gold
        } else {
            palette.border.mix(palette.dim, 0.2)
        };
        let corner =
            |step: f32, reach: f32| middle + Vec2::angled(TAU * (step / 5.0 - 0.25)) * size * reach;
        // Only convex shapes can be filled, so a star is five kites that overlap.
        for point in [0.0, 1.0, 2.0, 3.0, 4.0] {
            let kite = [
                (point, 0.52),
                (point + 0.5, 0.24),
                (point + 2.5, 0.12),
                (point - 0.5, 0.24),
            ];
            let kite = kite.map(|(step, reach)| corner(step, reach));
            painter.add(Shape::convex_polygon(kite.to_vec(), colour, Stroke::NONE));
        }
    }
}
