//! The boards, and what the mouse does on them.

use std::sync::{Arc, Weak};

use egui::{Align2, CursorIcon, PointerButton, Rect, StrokeKind, Ui, UiBuilder, vec2};

use super::LabScreen;
use crate::app::board::{Board, Camera, Canvas, Figure, Texels, centre};
use crate::app::widgets;
use crate::grid::{Cell, Grid, Tile};
use crate::lab::{Drag, Lab, Run, title};
use crate::picture::{LETTER_WIDTH, Palette, Rgba, Scene};
use crate::search::SearchError;

const HEADER_LINE: f32 = 21.0;

/// What the left button does, besides carrying the start and the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// A click goes to a cell's step, and a drag paints walls.
    #[default]
    Point,
    Wall,
    Mud,
    Erase,
}

impl Tool {
    pub const ALL: [Self; 4] = [Self::Point, Self::Wall, Self::Mud, Self::Erase];
}

pub struct Stage {
    pub camera: Camera,
    pub tool: Tool,
    /// The cost of the terrain that [`Tool::Mud`] paints.
    pub mud: u8,
    /// The size of a cell as last drawn.
    pub cell_size: f32,
    /// How the start and the goal look.
    pub ends: [Figure; 2],
    boards: [Board; 2],
    /// The runs that the overlays show, held so that no later run can come by the same address.
    painted: [Weak<Run>; 2],
    press: Option<Press>,
}

/// The left button, while it is down.
struct Press {
    lane: usize,
    drag: Drag,
    last: Cell,
    /// Whether it has changed the map, and so is no click.
    has_dragged: bool,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            tool: Tool::default(),
            mud: 5,
            cell_size: 0.0,
            ends: Self::PLAIN_ENDS,
            boards: Default::default(),
            painted: Default::default(),
            press: None,
        }
    }
}

impl LabScreen {
    /// Draws a board for each search, marks the `listed` cell, and returns the one under the mouse.
    pub(super) fn boards(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        palette: &'static Palette,
        listed: Option<Cell>,
    ) -> Option<Cell> {
        let problem = self.lab.setup.problem.clone();
        let (look, moment) = (self.look(), self.lab.playhead.moment());
        let lanes = self.lab.lanes().to_vec();
        let mut hovered = None;
        let is_race = self.lab.setup.rival.is_some();
        for (number, area) in split(rect, is_race, &problem.grid).into_iter().enumerate() {
            let lane = lanes.get(number);
            let scene = lane.and_then(|lane| Scene::of((number, lane), moment, look, palette));
            let rect = self.header(ui, area, number, palette);
            let Stage {
                boards,
                camera,
                painted,
                ends,
                ..
            } = &mut self.stage;
            let board = &mut boards[number];
            let canvas = board.show(ui, rect, camera, &problem.grid, palette);
            if let (Some(scene), Some(Ok(run))) = (scene, lane.map(|lane| &lane.run)) {
                let version = (Arc::as_ptr(run), scene.moment, look, canvas.is_detailed());
                board.overlay(&canvas, version, 0.0, |texels| {
                    fill(texels, &scene, canvas.cell)
                });
                painted[number] = Arc::downgrade(run);
                scene.draw(&mut &canvas);
            }
            canvas.figure(centre(problem.goal), ends[1]);
            canvas.figure(centre(problem.start), ends[0]);
            hovered = hovered.or(canvas.hovered_cell());
            if let Some(cell) = listed.or(hovered).or(self.pointed) {
                point_out(&canvas, cell);
            }
            let ends = [
                (problem.start, palette.player),
                (problem.goal, palette.goal),
            ];
            let ends = ends.map(|(cell, colour)| (centre(cell), 5.0, colour));
            board.minimap(ui, &canvas, camera, &problem.grid, ends);
            if let Some(Err(refusal)) = lane.map(|lane| &lane.run) {
                over_board(ui, rect, palette, |ui| drop(ui.label(explain(refusal))));
            }
            if let (Some(cell), Some(scene), None) =
                (canvas.hovered_cell(), scene, &self.stage.press)
            {
                let facts = scene.run.facts(cell, moment);
                canvas.response.clone().on_hover_text_at_pointer(facts);
            }
            self.stage.cell_size = canvas.cell;
            if self.stage.follow_mouse(&canvas, number, &mut self.lab) {
                self.lane = number;
            }
        }
        if self.searcher.has_notice(&self.lab) {
            over_board(ui, rect, palette, |ui| {
                self.searcher.notice(ui, &mut self.lab)
            });
        }
        hovered
    }

    /// Writes a search's name and standing at the top of `area`, and returns the rest of it.
    fn header(&self, ui: &mut Ui, area: Rect, lane: usize, palette: &Palette) -> Rect {
        let run = self.lab.run(lane);
        let asked = || self.lab.setup.methods().nth(lane).map(ToString::to_string);
        let title = run.map(Run::title).or_else(asked).unwrap_or_default();
        let moment = self.lab.playhead.moment();
        let status = run.map(|run| run.status(moment)).unwrap_or_default();
        let has_missed = run.is_some_and(|run| {
            run.is_over(moment) && (run.miss.is_some() || run.outcome.path.is_err())
        });
        let ink = if has_missed {
            palette.gold
        } else {
            palette.text
        };

        let lines = match area.width() {
            680.0.. => 1.0,
            380.0.. => 2.0,
            _ => 2.7,
        };
        let (top, rest) = area.split_top_bottom_at_y(area.top() + 6.0 + HEADER_LINE * lines);
        let top = top.shrink2(vec2(10.0, 0.0)).translate(vec2(0.0, 8.0));
        let write = |rect: Rect, anchor: Align2, text: String, size: f32, colour: Rgba| {
            let letters = text.len();
            let size = size
                .min(rect.width() / LETTER_WIDTH / (letters + 1) as f32)
                .floor()
                .max(8.0);
            let (at, font) = (anchor.pos_in_rect(&rect), egui::FontId::monospace(size));
            ui.painter_at(rect)
                .text(at, anchor, text, font, colour.into());
        };
        if lines > 1.0 {
            let (upper, lower) = top.split_top_bottom_at_y(top.top() + 22.0);
            write(upper, Align2::CENTER_TOP, title, 17.0, palette.lane(lane));
            match status.split_once(", ").filter(|_| lines > 2.0) {
                Some((count, rest)) => {
                    write(lower, Align2::CENTER_TOP, count.to_owned(), 12.0, ink);
                    write(
                        lower.translate(vec2(0.0, 15.0)),
                        Align2::CENTER_TOP,
                        rest.to_owned(),
                        12.0,
                        ink,
                    );
                }
                None => write(lower, Align2::CENTER_TOP, status, 14.0, ink),
            }
        } else {
            let (left, right) = top.split_left_right_at_fraction(0.38);
            write(
                left.shrink2(vec2(4.0, 0.0)),
                Align2::LEFT_CENTER,
                title,
                17.0,
                palette.lane(lane),
            );
            write(
                right.shrink2(vec2(4.0, 0.0)),
                Align2::RIGHT_CENTER,
                status,
                14.0,
                ink,
            );
        }
        rest
    }
}

impl Stage {
    pub const PLAIN_ENDS: [Figure; 2] = [Figure::Player, Figure::Goal];

    /// Lets the left button act on the board of `lane`, and says whether it is down there.
    fn follow_mouse(&mut self, canvas: &Canvas, lane: usize, lab: &mut Lab) -> bool {
        let response = &canvas.response;
        let pointer = response.ctx.input(|input| input.pointer.clone());
        let is_pressed = pointer.button_pressed(PointerButton::Primary)
            && (response.is_pointer_button_down_on() || response.clicked());
        let origin = pointer.press_origin().or(pointer.latest_pos());
        if let Some(point) =
            origin.filter(|&point| is_pressed && canvas.grid_rect().expand(8.0).contains(point))
        {
            let last = end_near(canvas, lab, point).unwrap_or(canvas.nearest_cell(point));
            let drag = lab.begin_drag(last, self.brush());
            let has_dragged = self.tool != Tool::Point && matches!(drag, Drag::Paint(_));
            self.press = Some(Press {
                lane,
                drag,
                last,
                has_dragged,
            });
        }
        let Some(press) = self.press.as_mut().filter(|press| press.lane == lane) else {
            if response
                .hover_pos()
                .is_some_and(|point| end_near(canvas, lab, point).is_some())
            {
                response.ctx.set_cursor_icon(CursorIcon::PointingHand);
            }
            return false;
        };
        let cell = pointer
            .latest_pos()
            .map_or(press.last, |point| canvas.nearest_cell(point));
        // A hand that slips a little while it clicks has not begun to paint.
        let has_travelled = origin
            .zip(pointer.latest_pos())
            .is_some_and(|(a, b)| a.distance(b) > 6.0);
        press.has_dragged |= has_travelled && cell != press.last;
        if press.has_dragged {
            lab.drag(press.drag, press.last.line_to(cell));
            press.last = cell;
        }
        if !pointer.primary_down() {
            if !press.has_dragged {
                lab.jump_to(lane, press.last);
            }
            self.press = None;
        }
        true
    }

    fn brush(&self) -> Tile {
        match self.tool {
            Tool::Point | Tool::Wall => Tile::WALL,
            Tool::Mud => Tile::with_cost(self.mud).unwrap_or(Tile::FLOOR),
            Tool::Erase => Tile::FLOOR,
        }
    }
}

/// The start or the goal, if `point` is on its figure, which is larger than a tiny cell.
fn end_near(canvas: &Canvas, lab: &Lab, point: egui::Pos2) -> Option<Cell> {
    let reach = (7.0 - canvas.cell / 2.0).max(0.0);
    let ends = [lab.setup.problem.goal, lab.setup.problem.start];
    ends.into_iter()
        .find(|&end| canvas.cell_rect(end).expand(reach).contains(point))
}

/// The area of each board: side by side, unless a wide map is much larger one above the other.
fn split(rect: Rect, is_race: bool, grid: &Grid) -> Vec<Rect> {
    let cell = |area: Rect| {
        (area.width() / grid.cols() as f32).min((area.height() - 50.0) / grid.rows() as f32)
    };
    let (left, right) = rect.split_left_right_at_fraction(0.5);
    let (upper, lower) = rect.split_top_bottom_at_fraction(0.5);
    match is_race {
        false => vec![rect],
        true if cell(upper) > 1.3 * cell(left) => vec![upper, lower],
        true => vec![left, right],
    }
}

fn fill(texels: &mut Texels, scene: &Scene, cell_size: f32) {
    let (fill_of, grid) = (scene.fills(cell_size), &scene.run.problem.grid);
    if texels.block() == 1 {
        return texels.fill(fill_of);
    }
    // A block's own corner is a wall all through a maze, so a neighbour stands in for it.
    texels.fill(|corner| {
        let near = [(1, 1), (0, 1), (1, 0)]
            .map(|(rows, cols)| Cell::new(corner.row + rows, corner.col + cols));
        match grid.is_open(corner) {
            true => fill_of(corner),
            false => near
                .into_iter()
                .find(|&cell| grid.is_open(cell))
                .map_or(Rgba::CLEAR, |cell| fill_of(cell).faded(0.75)),
        }
    });
    scene
        .frontier()
        .for_each(|(cell, colour)| texels.set(cell, colour));
}

/// A refusal in the lab's own terms.
fn explain(refusal: &SearchError) -> String {
    match *refusal {
        SearchError::JumpsOnTerrain(method) => format!(
            "{} needs all ground to cost the same. Choose another method, or clear the terrain under Map.",
            title(method)
        ),
        SearchError::JumpsWithHops(method) => {
            format!("{} works with 4-way and 8-way moves only.", title(method))
        }
        _ => refusal.to_string(),
    }
}

fn point_out(canvas: &Canvas, cell: Cell) {
    let rect = canvas
        .cell_rect(cell)
        .expand((5.0 - canvas.cell / 2.0).max(0.0));
    canvas
        .painter
        .rect_stroke(rect, 3, (2.5, canvas.palette.player), StrokeKind::Middle);
}

/// A card in the middle of `rect`.
fn over_board(ui: &mut Ui, rect: Rect, palette: &Palette, contents: impl FnOnce(&mut Ui)) {
    let place = Rect::from_center_size(rect.center(), vec2(rect.width().min(340.0) - 16.0, 110.0));
    ui.scope_builder(UiBuilder::new().max_rect(place), |ui| {
        widgets::card(palette).show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
        });
    });
}
