//! One moment of a search as a picture. The lab's board and the exports both draw it.

use std::ops::Range;

use super::{LETTER_WIDTH, Palette, Rgba};
use crate::grid::{Cell, Cost, Grid};
use crate::lab::{CellState, Lane, Measure, Run};
use crate::search::{DistanceField, Side, Visit};

/// A place on the board, in cells: `[x, y]`, with the top left cell's middle at `[0.5, 0.5]`.
pub type Place = [f32; 2];

/// The sizes of a cell from which it shows its outline, its arrow, one number, and all three.
const OUTLINED: f32 = 9.0;
const WITH_ARROW: f32 = 16.0;
const WITH_NUMBER: f32 = 24.0;
const WITH_ALL_NUMBERS: f32 = 34.0;
/// The shares of a cell's width for the number in its middle and for one in a corner.
const MIDDLE_ROOM: f32 = 0.8;
const CORNER_ROOM: f32 = 0.34;
const SMALLEST_LETTER: f32 = 8.5;
/// Bounds on the work of one frame.
const MOST_JUMPS_SCANNED: usize = 60_000;
const MOST_JUMPS_DRAWN: usize = 3_000;
const LONGEST_FRONTIER: usize = 20_000;
const LONGEST_ANCESTRY: usize = 20_000;

/// Something to draw a [`Scene`] on. Sizes are in cells.
pub trait Pen {
    /// The side of a cell, in points or pixels.
    fn cell_size(&self) -> f32;
    /// The rows and the columns in view.
    fn in_view(&self) -> (Range<u16>, Range<u16>);
    /// Outlines a cell from the inside.
    fn frame(&mut self, cell: Cell, colour: Rgba);
    /// A line, never too thin to see.
    fn stroke(&mut self, places: impl Iterator<Item = Place>, width: f32, colour: Rgba);
    /// A filled circle.
    fn disc(&mut self, at: Place, radius: f32, colour: Rgba);
    /// A filled rectangle with its middle at `at`.
    fn patch(&mut self, at: Place, size: [f32; 2], colour: Rgba);
    /// An arrowhead that points along `direction`.
    fn arrowhead(&mut self, at: Place, direction: [f32; 2], size: f32, colour: Rgba);
    /// Text with its middle at `at`.
    fn label(&mut self, at: Place, text: &str, height: f32, colour: Rgba);
}

/// The choices of what to show, apart from the search and the moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    /// What closed cells are shaded by.
    pub measure: Measure,
    /// Whether cells with room for it show g, h and f.
    pub numbers: bool,
    /// Whether cells with room for it point to their parent.
    pub arrows: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            measure: Measure::Order,
            numbers: true,
            arrows: true,
        }
    }
}

/// The numbers that a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbers {
    /// The one that it is shaded by, or f.
    One(Measure),
    /// g, h and f.
    All,
}

/// A search at one moment.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The search.
    pub run: &'a Run,
    /// Each cell's way to the goal, if that is to be shown.
    pub field: Option<&'a DistanceField>,
    /// The number of expansions made.
    pub moment: usize,
    /// What to show.
    pub look: Look,
    /// The colours.
    pub palette: &'static Palette,
    /// The colour of its path, which tells it from its rival.
    pub accent: Rgba,
}

/// The middle of `cell`.
pub fn middle(cell: Cell) -> Place {
    [f32::from(cell.col) + 0.5, f32::from(cell.row) + 0.5]
}

fn direction(from: Cell, to: Cell) -> [f32; 2] {
    let offset = from.offset_to(to);
    let (x, y) = (f32::from(offset.cols), f32::from(offset.rows));
    [x / x.hypot(y), y / x.hypot(y)]
}

fn shifted([x, y]: Place, [along_x, along_y]: [f32; 2], distance: f32) -> Place {
    [x + along_x * distance, y + along_y * distance]
}

impl Palette {
    /// The colour that stands for the first or the second search of a race.
    pub fn lane(&self, number: usize) -> Rgba {
        if number == 0 {
            self.path()
        } else {
            self.player
        }
    }

    /// The outline of the open cells of one side.
    pub fn frontier(&self, side: Side) -> Rgba {
        match side {
            Side::Forward => self.open,
            Side::Backward => self.goal,
        }
    }

    /// The fill of one side's closed cells, for a `value` from 0 to 1.
    pub fn closed_shade(&self, side: Side, value: f32) -> Rgba {
        match side {
            Side::Forward => self.ramp(value),
            Side::Backward => self.floor.mix(self.goal, 0.16 + 0.3 * value),
        }
    }
}

impl<'a> Scene<'a> {
    /// The search in `lane`, the `number`th of its race, if it ran.
    pub fn of(
        (number, lane): (usize, &'a Lane),
        moment: usize,
        look: Look,
        palette: &'static Palette,
    ) -> Option<Self> {
        let run = lane.run.as_deref().ok()?;
        Some(Self {
            field: lane.field.as_deref(),
            moment: moment.min(run.timeline.len()),
            accent: palette.lane(number),
            ..Self::finished(run, look, palette)
        })
    }

    /// `run` on its own, at its end.
    pub fn finished(run: &'a Run, look: Look, palette: &'static Palette) -> Self {
        Self {
            run,
            field: None,
            moment: run.timeline.len(),
            look,
            palette,
            accent: palette.lane(0),
        }
    }

    fn grid(&self) -> &'a Grid {
        &self.run.problem.grid
    }

    /// The colour to lay over the ground of each cell, where a cell is `cell_size` across.
    pub fn fills(&self, cell_size: f32) -> impl Fn(Cell) -> Rgba + use<'a> {
        let Self {
            run,
            moment,
            look,
            palette,
            ..
        } = *self;
        let sides = [Side::Forward, Side::Backward];
        let closed: [[Rgba; 256]; 2] = sides.map(|side| {
            std::array::from_fn(|shade| palette.closed_shade(side, shade as f32 / 255.0))
        });
        let strength = if cell_size < OUTLINED { 1.0 } else { 0.16 };
        let open = sides.map(|side| palette.frontier(side).faded(strength));
        let (grid, has_terrain) = (self.grid(), self.grid().has_terrain());
        move |cell| {
            let place = grid.index(cell);
            match run.timeline.state_at(place, moment) {
                CellState::Unseen => Rgba::CLEAR,
                CellState::Open(side) => open[side as usize],
                CellState::Closed(side) => {
                    let shade = run.timeline.shade_at(place, side, look.measure);
                    let fill = closed[side as usize][usize::from(shade)];
                    let is_terrain = has_terrain && grid.tiles()[place].is_terrain();
                    if is_terrain { fill.faded(0.3) } else { fill }
                }
            }
        }
    }

    /// The open cells and their colours, for a view that fills only a sample of the cells: a
    /// frontier is thin enough to slip through that.
    pub fn frontier(&self) -> impl Iterator<Item = (Cell, Rgba)> {
        let open = self
            .run
            .timeline
            .open_set(self.moment)
            .take(LONGEST_FRONTIER);
        open.map(|visit| (visit.cell, self.palette.frontier(visit.side)))
    }

    /// Draws all that lies over the fills, but for the start and the goal.
    pub fn draw(&self, pen: &mut impl Pen) {
        let visits = self.visits_in_view(pen);
        for &(visit, is_open) in &visits {
            if is_open {
                pen.frame(visit.cell, self.palette.frontier(visit.side));
            }
        }
        if self.run.outcome.algorithm.jumps() {
            self.draw_jumps(pen);
        }
        match self.field {
            Some(field) => self.draw_field(pen, field),
            None if self.has_parent_arrows(pen.cell_size()) => {
                visits
                    .iter()
                    .for_each(|(visit, _)| self.draw_parent_arrow(pen, visit));
            }
            None => {}
        }
        self.draw_route(pen);
        if self.has_numbers(pen.cell_size()) {
            let fill_of = self.fills(pen.cell_size());
            for (visit, _) in &visits {
                self.draw_numbers(pen, visit, fill_of(visit.cell));
            }
        }
        for &landmark in &self.run.landmarks {
            let radius = 0.36_f32.max(8.0 / pen.cell_size());
            pen.disc(middle(landmark), radius, self.palette.gold);
            pen.label(middle(landmark), "L", radius * 1.5, self.palette.floor);
        }
    }

    /// What the search knows of each cell in view and whether it is open; none if cells are tiny.
    fn visits_in_view(&self, pen: &impl Pen) -> Vec<(Visit, bool)> {
        if pen.cell_size() < OUTLINED {
            return Vec::new();
        }
        let timeline = &self.run.timeline;
        let known = |cell| {
            let is_open = matches!(timeline.state(cell, self.moment), CellState::Open(_));
            let is_wanted = is_open || pen.cell_size() >= WITH_ARROW;
            Some((
                is_wanted.then(|| timeline.visit(cell, self.moment))??,
                is_open,
            ))
        };
        cells_in_view(pen, 1).filter_map(known).collect()
    }

    fn draw_parent_arrow(&self, pen: &mut impl Pen, visit: &Visit) {
        let Some(parent) = visit.parent else {
            return;
        };
        let (along, at) = (direction(visit.cell, parent), middle(visit.cell));
        let ink = self.palette.text.faded(0.55);
        if self.has_numbers(pen.cell_size()) {
            let to_edge = 0.5 / along[0].abs().max(along[1].abs());
            pen.arrowhead(shifted(at, along, to_edge - 0.03), along, 0.15, ink);
        } else {
            draw_arrow(pen, at, along, 0.46, ink.faded(0.75));
        }
    }

    /// Whether cells of `cell_size` point to their parents. A jump is drawn whole instead.
    pub(super) fn has_parent_arrows(&self, cell_size: f32) -> bool {
        self.look.arrows
            && self.field.is_none()
            && cell_size >= WITH_ARROW
            && !self.run.outcome.algorithm.jumps()
    }

    /// What cells of `cell_size` have room for. A number is never rounded further to fit.
    pub(super) fn numbers(&self, cell_size: f32) -> Option<Numbers> {
        let width = self.run.timeline.widest_number() as f32 * LETTER_WIDTH * SMALLEST_LETTER;
        if !self.look.numbers || self.field.is_some() {
            None
        } else if cell_size >= WITH_ALL_NUMBERS.max(width / CORNER_ROOM) {
            Some(Numbers::All)
        } else {
            (cell_size >= WITH_NUMBER.max(width / MIDDLE_ROOM))
                .then_some(Numbers::One(self.look.measure))
        }
    }

    fn has_numbers(&self, cell_size: f32) -> bool {
        self.numbers(cell_size).is_some()
    }

    fn draw_numbers(&self, pen: &mut impl Pen, visit: &Visit, fill: Rgba) {
        if [self.run.problem.start, self.run.problem.goal].contains(&visit.cell) {
            return;
        }
        let (size, at, ink) = (pen.cell_size(), middle(visit.cell), self.palette.text);
        let has_all = self.numbers(size) == Some(Numbers::All);
        let main = match self.look.measure {
            Measure::G if !has_all => visit.g,
            Measure::H if !has_all => visit.h,
            _ => visit.f,
        };
        let (text, height) = fitted(main, if has_all { 0.32 } else { 0.4 }, MIDDLE_ROOM);
        let below = [at[0], at[1] + if has_all { 0.06 } else { 0.0 }];
        // A patch of the cell's own colour, so that no line runs through the number.
        let ground = self.palette.ground(self.grid().tile(visit.cell));
        let patch = [
            (text.len() as f32 * LETTER_WIDTH + 0.2) * height,
            height * 1.05,
        ];
        pen.patch(below, patch, fill.over(ground));
        pen.label(below, &text, height, ink);
        if has_all {
            for (value, side) in [(visit.g, -1.0), (visit.h, 1.0)] {
                let (text, height) = fitted(value, 0.18_f32.max(9.0 / size), CORNER_ROOM);
                let half_width = text.len() as f32 * height * LETTER_WIDTH / 2.0;
                let corner = [at[0] + side * (0.37 - half_width), at[1] - 0.25];
                pen.label(corner, &text, height, ink.faded(0.72));
            }
        }
    }

    fn draw_jumps(&self, pen: &mut impl Pen) {
        let (rows, cols) = pen.in_view();
        let crosses =
            |view: &Range<u16>, a: u16, b: u16| a.min(b) < view.end && a.max(b) >= view.start;
        let openings = self.run.timeline.trace().opened_after(self.moment);
        let jumps = openings.rev().take(MOST_JUMPS_SCANNED);
        let jumps = jumps.filter_map(|visit| Some((visit.parent?, visit.cell)));
        let jumps =
            jumps.filter(|(a, b)| crosses(&rows, a.row, b.row) && crosses(&cols, a.col, b.col));
        let (ink, radius) = (self.palette.text, 0.13_f32.max(1.6 / pen.cell_size()));
        for (from, to) in jumps.take(MOST_JUMPS_DRAWN) {
            pen.stroke([from, to].into_iter().map(middle), 0.045, ink.faded(0.45));
            if !self.has_numbers(pen.cell_size()) {
                pen.disc(middle(to), radius, ink);
            }
        }
    }

    fn draw_field(&self, pen: &mut impl Pen, field: &DistanceField) {
        let stride = (WITH_ARROW / pen.cell_size()).ceil() as u16;
        for cell in cells_in_view(pen, stride) {
            if let Some(next) = field.next(cell) {
                let (length, ink) = (0.55 * f32::from(stride), self.palette.goal.faded(0.8));
                draw_arrow(pen, middle(cell), direction(cell, next), length, ink);
            }
        }
    }

    /// The path once it is found; until then, the way to the cell just popped.
    fn draw_route(&self, pen: &mut impl Pen) {
        let (run, size) = (self.run, pen.cell_size());
        let width = 0.13_f32.clamp(2.2 / size, 7.0 / size);
        if !run.is_over(self.moment) {
            if let Some(popped) = run.timeline.current(self.moment) {
                let cells = run
                    .timeline
                    .ancestry(popped, self.moment)
                    .take(LONGEST_ANCESTRY);
                pen.stroke(cells.map(middle), width * 0.6, self.accent.faded(0.8));
                match size >= OUTLINED {
                    true => pen.frame(popped.cell, self.palette.text),
                    false => pen.disc(middle(popped.cell), 3.0 / size, self.palette.text),
                }
            }
        } else if let Ok(path) = &run.outcome.path {
            let turns = path.turning_points().iter().copied().map(middle);
            // A casing lifts it off closed cells of a like colour.
            pen.stroke(turns.clone(), width + 2.5 / size, self.palette.floor);
            pen.stroke(turns, width, self.accent);
            if let Some(smoothed) = &run.smoothed {
                let waypoints = smoothed.waypoints.iter().copied().map(middle);
                pen.stroke(waypoints.clone(), width * 0.8, self.palette.text);
                if size >= OUTLINED {
                    waypoints.for_each(|at| pen.disc(at, width, self.palette.text));
                }
            }
        }
    }
}

/// Every `stride`th cell in view, at places that do not shift as the view does.
fn cells_in_view<P: Pen>(pen: &P, stride: u16) -> impl Iterator<Item = Cell> + use<P> {
    let spaced = move |all: Range<u16>| all.filter(move |n| n % stride == stride / 2);
    let (rows, cols) = pen.in_view();
    spaced(rows).flat_map(move |row| spaced(cols.clone()).map(move |col| Cell::new(row, col)))
}

fn draw_arrow(pen: &mut impl Pen, at: Place, along: [f32; 2], length: f32, colour: Rgba) {
    let shaft = [-0.5, 0.05].map(|share| shifted(at, along, share * length));
    pen.stroke(shaft.into_iter(), length * 0.08, colour);
    pen.arrowhead(
        shifted(at, along, 0.27 * length),
        along,
        length * 0.46,
        colour,
    );
}

/// `value` as text, and a height for it, at most `height`, at which it is no wider than `room`.
fn fitted(value: Cost, height: f32, room: f32) -> (String, f32) {
    let text = format!("{value:.1}");
    let fitting = room / (text.len() as f32 * LETTER_WIDTH);
    (text, height.min(fitting))
}
