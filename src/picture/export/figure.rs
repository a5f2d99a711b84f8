//! The layout of a figure: each search's board under its title, and a legend.

use std::collections::BTreeSet;

use super::Paper;
use super::board_pen::BoardPen;
use super::surface::{BoardArea, Point, Surface};
use crate::grid::{Cell, Moves};
use crate::picture::{
    LETTER_WIDTH, OUTLINED_CELL, Pen, Rgba, Ruler, Scene, Swatch, legend, middle,
};

// In points, which are pixels unless the figure is enlarged or reduced.
const MARGIN: f32 = 18.0;
const HEADER: f32 = 68.0;
const LEGEND_LINE: f32 = 24.0;
const TEXT: f32 = 14.0;
const RULER: Ruler = Ruler { size: 13.0 };
const RULER_GAP: f32 = 7.0;
const SWATCH_WIDTH: f32 = 34.0;
/// Room for a title and a verdict above even the narrowest board.
const NARROWEST_LANE: f32 = 420.0;
const LARGEST_CELL: f32 = 64.0;

/// Draws moments of the same searches, always at one size.
pub struct FigureLayout {
    /// The width and the height in pixels.
    pub size: [usize; 2],
    /// Pixels a point.
    zoom: f32,
    /// The first search's board.
    board: BoardArea,
    /// In points, with the numbers of its rows.
    lane_width: f32,
    legend: Vec<(Point, Swatch, String)>,
    is_blank: bool,
}

impl FigureLayout {
    /// A figure as wide as `paper` says. If it does not, the boards together fill about `room`
    /// pixels, but with cells of at least `smallest_cell`. There is at least one scene.
    pub fn new(scenes: &[Scene], paper: Paper, room: [f32; 2], smallest_cell: f32) -> Self {
        let grid = &scenes[0].run.problem.grid;
        let (cols, rows, lanes) = (grid.cols() as f32, grid.rows() as f32, scenes.len() as f32);
        let gutter = RULER.width(grid.rows()) + RULER_GAP;
        let lane_for = |cell: f32| (gutter + cols * cell).max(NARROWEST_LANE);
        let width_for = |lane: f32| MARGIN + lanes * (lane + MARGIN);
        let whole = |cell: f32| if cell < 1.0 { cell } else { cell.floor() };
        let (zoom, lane_width, cell) = match paper.width.map(f32::from) {
            None => {
                let cell = whole((room[0] / lanes / cols).min(room[1] / rows));
                let cell = cell.clamp(smallest_cell, LARGEST_CELL);
                (1.0, lane_for(cell), cell)
            }
            // More width goes to the cells until they show all that they can, and then to everything.
            Some(width) => {
                let [least, most] = [0.0, LARGEST_CELL].map(|cell| width_for(lane_for(cell)));
                let points = width.clamp(least, most);
                let (zoom, lane) = (width / points, (points - MARGIN) / lanes - MARGIN);
                let cell = ((lane - gutter) / cols + 1e-3).min(LARGEST_CELL) * zoom;
                (
                    zoom,
                    lane,
                    whole(cell.min(f32::from(Paper::MOST_PIXELS) / rows)),
                )
            }
        };
        let pixels = |points: f32| (points * zoom).round() as usize;
        let board = BoardArea {
            corner: [MARGIN + gutter, MARGIN + HEADER].map(pixels),
            cells: [grid.cols(), grid.rows()],
            cell,
        };
        let width = width_for(lane_width);
        let (mut x, mut y) = (
            MARGIN,
            MARGIN + HEADER + board.size()[1] as f32 / zoom + LEGEND_LINE,
        );
        let place = |(swatch, text): (Swatch, String)| {
            let wide = SWATCH_WIDTH + text.chars().count() as f32 * TEXT * LETTER_WIDTH;
            if x + wide > width - MARGIN {
                (x, y) = (MARGIN, y + LEGEND_LINE);
            }
            let left = [x, y];
            x += wide + 20.0;
            (left, swatch, text)
        };
        let mut entries = map_legend(&scenes[0]);
        if !paper.is_blank {
            entries.extend(legend(scenes, cell / zoom));
        }
        let legend = entries.into_iter().map(place).collect();
        Self {
            size: [width, y + LEGEND_LINE].map(pixels),
            zoom,
            board,
            lane_width,
            legend,
            is_blank: paper.is_blank,
        }
    }

    pub fn draw(&self, surface: &mut impl Surface, scenes: &[Scene]) {
        let (palette, zoom) = (scenes[0].ink.palette, self.zoom);
        surface.clear(palette.background);
        for (number, scene) in scenes.iter().enumerate() {
            let shift = number as f32 * (self.lane_width + MARGIN);
            let status = match self.is_blank {
                true => question(scene),
                false => scene.run.status(scene.moment),
            };
            for (down, text, size, colour) in [
                (8.0, scene.run.title(), 19.0_f32, scene.ink.colour),
                (32.0, status, TEXT, palette.text),
            ] {
                let fitting = self.lane_width / LETTER_WIDTH / text.chars().count() as f32;
                let left = [MARGIN + shift, MARGIN + down].map(|points| points * zoom);
                surface.text(left, &text, size.min(fitting) * zoom, colour);
            }
            let mut area = self.board;
            area.corner[0] += (shift * zoom) as usize;
            self.draw_board(
                &mut BoardPen {
                    surface,
                    area,
                    zoom,
                },
                scene,
            );
        }
        for ([x, y], swatch, text) in &self.legend {
            let area = BoardArea {
                corner: [x + 7.0, y - 7.0].map(|points| (points * zoom) as usize),
                cells: [1; 2],
                cell: Swatch::CELL * zoom,
            };
            swatch.draw(&mut BoardPen {
                surface,
                area,
                zoom,
            });
            surface.text(
                [(x + SWATCH_WIDTH) * zoom, y * zoom],
                text,
                TEXT * zoom,
                palette.dim,
            );
        }
    }

    fn draw_board(&self, pen: &mut BoardPen<impl Surface>, scene: &Scene) {
        let mut scene = *scene;
        scene.look.numbers &= !self.is_blank;
        let (palette, grid) = (scene.ink.palette, &scene.run.problem.grid);
        let fill_of = scene.fills(pen.cell_size());
        pen.surface.cells(pen.area, |[col, row]| {
            let cell = Cell::new(row as u16, col as u16);
            let fill = if self.is_blank {
                Rgba::CLEAR
            } else {
                fill_of(cell)
            };
            fill.over(palette.ground(grid.tile(cell)))
        });
        // Someone is going to write in a blank sheet's cells, so they have to survive a printer.
        draw_grid_lines(
            pen,
            if self.is_blank {
                palette.dim
            } else {
                palette.grid_line
            },
        );
        draw_rulers(pen, palette.dim);
        if self.is_blank {
            scene.draw_terrain_costs(pen);
        } else {
            if pen.area.cell < 1.0 {
                for (cell, colour) in scene.frontier() {
                    pen.patch(middle(cell), [1.2 / pen.area.cell; 2], colour);
                }
            }
            scene.draw(pen);
        }
        let is_written_in =
            self.is_blank && pen.cell_size() >= 32.0 || scene.has_all_numbers(pen.cell_size());
        draw_ends(pen, &scene, is_written_in);
    }
}

/// What a blank sheet says in place of the result.
fn question(scene: &Scene) -> String {
    let (problem, moves) = (&scene.run.problem, &scene.run.method.settings.moves);
    let moves = match moves {
        Moves::Hops(_) => format!("hops {moves}"),
        _ => format!("{moves}-way moves"),
    };
    let mut parts = vec![format!("from {} to {}", problem.start, problem.goal), moves];
    // The title names a heuristic only if it was chosen.
    let (method, outcome) = (&scene.run.method, &scene.run.outcome);
    if outcome.algorithm.uses_heuristic()
        && method.settings.heuristic.is_none()
        && method.own_heuristic.is_none()
    {
        parts.push(format!("h: {}", outcome.heuristic));
    }
    parts.join(", ")
}

/// The legend's entries for the ends and for each cost of terrain.
fn map_legend(scene: &Scene) -> Vec<(Swatch, String)> {
    let (palette, tiles) = (scene.ink.palette, scene.run.problem.grid.tiles());
    let mut costs = BTreeSet::new();
    let terrain = tiles
        .iter()
        .filter(|tile| tile.is_terrain() && costs.insert(tile.cost()));
    let mut terrain =
        Vec::from_iter(terrain.filter_map(|&tile| Some((tile.cost()?, palette.ground(tile)))));
    terrain.sort_by_key(|&(cost, _)| cost);
    let terrain = terrain
        .into_iter()
        .map(|(cost, colour)| (Swatch::Fill(colour), format!("costs ×{cost}")));
    let ends = [
        (Swatch::Dot(palette.player), "start"),
        (Swatch::Frame(palette.goal), "goal"),
    ];
    ends.map(|(swatch, name)| (swatch, name.to_owned()))
        .into_iter()
        .chain(terrain)
        .collect()
}

fn draw_grid_lines(pen: &mut BoardPen<impl Surface>, colour: Rgba) {
    if pen.cell_size() < OUTLINED_CELL {
        return;
    }
    let width = pen.zoom.round().max(1.0);
    for axis in [0, 1] {
        for line in 0..=pen.area.cells[axis] {
            let (mut at, mut size) = (
                pen.area.cells.map(|cells| cells as f32 / 2.0),
                pen.area.size().map(|side| side as f32),
            );
            (at[axis], size[axis]) = (line as f32 + width / 2.0 / pen.area.cell, width);
            pen.surface.rect(pen.point(at), size, 0.0, None, colour);
        }
    }
}

fn draw_rulers(pen: &mut BoardPen<impl Surface>, colour: Rgba) {
    let ((rows, cols), cell_size) = (pen.in_view(), pen.cell_size());
    let (size, gap) = (RULER.size * pen.zoom, RULER_GAP * pen.zoom);
    let width = |text: &str| text.len() as f32 * size * LETTER_WIDTH;
    for row in RULER.rows(rows, cell_size) {
        let ([x, y], text) = (pen.point([0.0, f32::from(row) + 0.5]), row.to_string());
        pen.surface
            .text([x - gap - width(&text), y], &text, size, colour);
    }
    for col in RULER.cols(cols, cell_size) {
        let ([x, y], text) = (pen.point([f32::from(col) + 0.5, 0.0]), col.to_string());
        pen.surface.text(
            [x - width(&text) / 2.0, y - gap - size * 0.3],
            &text,
            size,
            colour,
        );
    }
}

/// In a cell that `is_written_in`, an end keeps to the corner that has no number.
fn draw_ends(pen: &mut BoardPen<impl Surface>, scene: &Scene, is_written_in: bool) {
    let (problem, palette) = (&scene.run.problem, scene.ink.palette);
    let (mut size, mut place): (f32, fn(Cell) -> _) = (pen.area.cell.max(14.0 * pen.zoom), middle);
    if is_written_in {
        pen.frame(problem.goal, palette.goal);
        pen.frame(problem.start, palette.player);
        (size, place) = (size * 0.33, Scene::free_corner);
    }
    let [start, goal] = [problem.start, problem.goal].map(|end| pen.point(place(end)));
    let (surface, square) = (&mut *pen.surface, |share: f32| [size * share; 2]);
    surface.rect(goal, square(0.8), size * 0.16, None, palette.goal);
    surface.rect(
        goal,
        square(0.64),
        size * 0.1,
        Some(size * 0.11),
        palette.floor,
    );
    surface.disc(start, size * 0.4, Rgba::hex(0xffffff));
    surface.disc(start, size * 0.33, palette.player);
}
