//! What the left button does on a board.

use egui::Pos2;

use crate::app::view::board::{StrokeEvent, cell_at, centre};
use crate::grid::{Cell, Tile};
use crate::lab::{CellMark, Drag, Lab};

/// What the left button does, besides carrying the start and the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LabTool {
    /// A click goes to a cell's step, and a drag paints walls.
    #[default]
    Point,
    Wall,
    Mud,
    Erase,
    /// Chosen among the query's options, and not in the toolbar.
    Mark(CellMark),
}

impl LabTool {
    pub const ALL: [Self; 4] = [Self::Point, Self::Wall, Self::Mud, Self::Erase];
}

pub struct Pointer {
    pub tool: LabTool,
    /// The cost of the terrain that [`LabTool::Mud`] paints.
    pub mud: u8,
    press: Option<HeldButton>,
}

/// The left button, while it is down.
struct HeldButton {
    lane: usize,
    drag: Drag,
    began_at: Pos2,
    last: Cell,
    /// Whether it has changed the map, and so is no click.
    has_dragged: bool,
}

impl Default for Pointer {
    fn default() -> Self {
        Self {
            tool: LabTool::default(),
            mud: 5,
            press: None,
        }
    }
}

impl Pointer {
    /// The lane on whose board the button is down.
    pub fn pressed_lane(&self) -> Option<usize> {
        self.press.as_ref().map(|press| press.lane)
    }

    /// Lets the left button act on the board of `lane`, and returns the cell that it clicked.
    /// While a click `is_awaited`, no brush paints with it.
    pub fn follow(
        &mut self,
        lab: &mut Lab,
        event: StrokeEvent,
        lane: usize,
        is_awaited: bool,
        cell_size: f32,
    ) -> Option<Cell> {
        if let StrokeEvent::Press { at, .. } = event {
            let last = end_near(lab, at, cell_size).unwrap_or(cell_at(&lab.setup.problem.grid, at));
            let mark = match self.tool {
                LabTool::Mark(mark) => Some(mark),
                _ => None,
            };
            let drag = lab.begin_drag(last, self.brush(), mark);
            self.press = Some(HeldButton {
                lane,
                drag,
                began_at: at,
                last,
                has_dragged: self.tool != LabTool::Point
                    && !is_awaited
                    && matches!(drag, Drag::Paint(_) | Drag::Mark(..)),
            });
        }
        let press = self.press.as_mut()?;
        match event {
            StrokeEvent::Press { at, .. } | StrokeEvent::Move(at) => {
                let cell = cell_at(&lab.setup.problem.grid, at);
                // A hand that slips a little while it clicks has not begun to paint.
                let has_travelled = at.distance(press.began_at) * cell_size > 6.0;
                press.has_dragged |= has_travelled && cell != press.last;
                if press.has_dragged {
                    lab.drag(press.drag, press.last.line_to(cell));
                    press.last = cell;
                }
                None
            }
            StrokeEvent::Cancel => {
                self.press = None;
                None
            }
            StrokeEvent::Release => self
                .press
                .take()
                .filter(|press| !press.has_dragged)
                .map(|press| press.last),
        }
    }

    fn brush(&self) -> Tile {
        match self.tool {
            LabTool::Point | LabTool::Wall => Tile::WALL,
            LabTool::Mud => Tile::with_cost(self.mud).unwrap_or(Tile::FLOOR),
            LabTool::Erase | LabTool::Mark(_) => Tile::FLOOR,
        }
    }
}

/// The start or the goal, if `at` is on its figure, which is larger than a tiny cell.
pub fn end_near(lab: &Lab, at: Pos2, cell_size: f32) -> Option<Cell> {
    let reach = (7.0 / cell_size).max(0.5);
    let ends = [lab.setup.problem.goal, lab.setup.problem.start];
    (ends.into_iter()).find(|&end| (centre(end) - at).abs().max_elem() <= reach)
}
