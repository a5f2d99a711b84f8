//! What stands on a level that is not being played: in the editor, a draft or the import view.

use std::hash::Hash;

use egui::{Align2, Vec2};

use super::board::{Board, Canvas, Figure, centre};
use super::world::draw_limit;
use crate::grid::Cell;
use crate::level::Level;

/// More pickups than this in view are coloured cells instead of figures.
const MOST_PICKUP_FIGURES: usize = 4000;

/// Draws what stands on `level`. `version` tells it from levels drawn on `board` before.
pub fn draw_pieces(board: &Board, canvas: &Canvas, level: &Level, version: impl Hash) {
    let palette = canvas.palette;
    let pickups = pickups_in_view(canvas, level);
    if pickups.clone().nth(MOST_PICKUP_FIGURES).is_some() {
        board.overlay(canvas, version, 0.0, |texels| {
            pickups.for_each(|cell| texels.set(cell, palette.goal.faded(0.5)));
        });
    } else {
        pickups.for_each(|cell| canvas.figure(centre(cell), Figure::Pickup));
    }
    if let Some(goal) = level.goal {
        canvas.figure(centre(goal), Figure::Goal);
    }
    for enemy in &level.enemies {
        let at = centre(enemy.at);
        if enemy.arrives == 0 {
            canvas.figure(at, Figure::Enemy(enemy.kind, Vec2::ZERO));
            if let Some(limit) = enemy.search_limit() {
                draw_limit(canvas, at, enemy.kind, limit.get(), None);
            }
        } else {
            canvas.figure(at, Figure::Arriving(enemy.kind));
            let seconds = enemy.arrives.div_ceil(level.rules.pace.into());
            canvas.text(at, Align2::CENTER_CENTER, seconds, 0.36, palette.text);
        }
    }
    if let Some(player) = level.player {
        canvas.figure(centre(player), Figure::Player);
    }
}

fn pickups_in_view<'a>(
    canvas: &Canvas,
    level: &'a Level,
) -> impl Iterator<Item = Cell> + Clone + use<'a> {
    let (rows, cols) = canvas.visible();
    let before = move |cell| level.pickups.partition_point(|&pickup| pickup < cell);
    rows.flat_map(move |row| {
        let (first, end) = (Cell::new(row, cols.start), Cell::new(row, cols.end));
        level.pickups[before(first)..before(end)].iter().copied()
    })
}
