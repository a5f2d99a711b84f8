//! The floor, terrain and walls.

use egui::{CornerRadius, Rect, Stroke, StrokeKind, pos2, vec2};

use super::layer::CellTexture;
use super::{Canvas, centre};
use crate::grid::{Cell, Grid};

/// The ground as plain colour.
#[derive(Default)]
pub(super) struct GroundLayer {
    layer: CellTexture,
    /// The grid that the layer shows, and how many it has shown.
    grid: Option<Grid>,
    version: u64,
}

impl GroundLayer {
    pub fn draw(&mut self, canvas: &Canvas, grid: &Grid) {
        if !self.grid.as_ref().is_some_and(|shown| shown.is_same(grid)) {
            self.grid = Some(grid.clone());
            self.version += 1;
        }
        let (palette, detailed) = (canvas.palette, canvas.is_detailed());
        let colour_of = |row: u16, col: u16| match grid.tile(Cell::new(row, col)) {
            // Drawn as shapes, whose round corners let the floor through.
            tile if tile.is_wall() && detailed => palette.floor,
            tile => palette.ground(tile),
        };
        let shape = self
            .layer
            .shape(canvas, (self.version, detailed), 0.0, |texels| {
                if texels.block() == 1 {
                    return texels.fill(|cell| colour_of(cell.row, cell.col));
                }
                // Two by two, since one cell of each block would show a maze as solid wall.
                let (last_row, last_col) = (grid.rows() as u16 - 1, grid.cols() as u16 - 1);
                texels.fill(|Cell { row, col }| {
                    let pair =
                        |row| colour_of(row, col).mix(colour_of(row, last_col.min(col + 1)), 0.5);
                    pair(row).mix(pair(last_row.min(row + 1)), 0.5)
                });
            });
        canvas.painter.add(shape);
    }
}

/// What lies over the overlay: the lines between cells, the board's rim, and the walls.
pub(super) fn draw_detail(canvas: &Canvas, grid: &Grid) {
    if canvas.is_detailed() {
        draw_lines(canvas);
    }
    let rim = Stroke::new(1.5, canvas.palette.border);
    (canvas.painter).rect_stroke(canvas.grid_rect(), 2, rim, StrokeKind::Outside);
    if canvas.is_detailed() {
        draw_walls(canvas, grid);
    }
    if canvas.cell >= 30.0 && grid.has_terrain() {
        draw_costs(canvas, grid);
    }
}

fn draw_lines(canvas: &Canvas) {
    let (rows, cols) = canvas.visible();
    let area = canvas.grid_rect().intersect(canvas.response.rect);
    let pixel = 1.0 / canvas.painter.pixels_per_point();
    let width = (canvas.cell / 24.0 / pixel).round().clamp(1.0, 3.0) * pixel;
    let before = (width / 2.0 / pixel).floor() * pixel;
    // One mesh of whole pixels, which needs no smoothing.
    let mut mesh = egui::Mesh::default();
    let colour = canvas.palette.grid_line.into();
    for row in rows.skip(1) {
        let y = canvas.to_screen(pos2(0.0, row.into())).y - before;
        mesh.add_colored_rect(Rect::from_x_y_ranges(area.x_range(), y..=y + width), colour);
    }
    for col in cols.skip(1) {
        let x = canvas.to_screen(pos2(col.into(), 0.0)).x - before;
        mesh.add_colored_rect(Rect::from_x_y_ranges(x..=x + width, area.y_range()), colour);
    }
    canvas.painter.add(mesh);
}

/// Draws each row's runs of wall, rounded where no wall adjoins, twice: a darker side, and the
/// top a little higher.
fn draw_walls(canvas: &Canvas, grid: &Grid) {
    let (rows, cols) = canvas.visible();
    let is_wall = |row: Option<u16>, col: u16| {
        let cell = row.map(|row| Cell::new(row, col));
        cell.is_some_and(|cell| grid.contains(cell) && !grid.is_open(cell))
    };
    let radius = if canvas.cell < 14.0 {
        0
    } else {
        (canvas.cell * 0.2) as u8
    };
    // One column more on each side, so that a run cut off by the view ends out of sight.
    let cols = cols.start.saturating_sub(1)..cols.end + 1;
    let mut runs = Vec::new();
    for row in rows {
        let mut rest = cols.clone();
        while let Some(first) = rest.find(|&col| is_wall(Some(row), col)) {
            let last = rest
                .find(|&col| !is_wall(Some(row), col))
                .unwrap_or(cols.end)
                - 1;
            let round = |row, col| if is_wall(row, col) { 0 } else { radius };
            let corners = CornerRadius {
                nw: round(row.checked_sub(1), first),
                ne: round(row.checked_sub(1), last),
                sw: round(Some(row + 1), first),
                se: round(Some(row + 1), last),
            };
            let rect = |col| canvas.cell_rect(Cell::new(row, col));
            runs.push((rect(first).union(rect(last)), corners));
        }
    }
    let pixels = canvas.painter.pixels_per_point();
    let lift = (canvas.cell * 0.06 * pixels).round() / pixels;
    for (shift, colour) in [
        (lift, canvas.palette.wall_side),
        (-lift, canvas.palette.wall),
    ] {
        let shapes = runs.iter().map(|&(rect, corners)| {
            egui::Shape::rect_filled(rect.translate(vec2(0.0, shift)), corners, colour)
        });
        canvas.painter.extend(shapes);
    }
}

fn draw_costs(canvas: &Canvas, grid: &Grid) {
    let ink = canvas.palette.text.faded(0.4);
    for cell in canvas
        .visible_cells()
        .filter(|&cell| grid.tile(cell).is_terrain())
    {
        let corner = centre(cell) + vec2(0.42, 0.46);
        let height = (11.0 / canvas.cell).max(0.2);
        canvas.text(
            corner,
            egui::Align2::RIGHT_BOTTOM,
            grid.tile(cell).mark(),
            height,
            ink,
        );
    }
}
