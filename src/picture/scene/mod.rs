//! One moment of a search as a picture. The lab's board and the exports both draw it.

mod estimates;
mod marks;
mod numbers;
mod options;
mod pen;

pub(super) use numbers::Numbers;
pub use pen::{Pen, Place, middle};

use self::pen::cells_in_view;
use super::{Ink, OUTLINED_CELL, Palette, Rgba};
use crate::grid::{Cell, Grid};
use crate::lab::{CellState, Lane, Measure, Moment, Relaxation, Run};
use crate::search::{Side, Visit};

/// The size of a cell from which it shows its arrow.
const WITH_ARROW: f32 = 16.0;
/// A bound on the work of one frame.
const LONGEST_FRONTIER: usize = 20_000;

/// The choices of what to show, apart from the search and the moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    /// What closed cells are shaded by.
    pub measure: Measure,
    /// Whether cells with room for it show g, h and f.
    pub numbers: bool,
    /// Whether cells with room for it point to their parent.
    pub arrows: bool,
    /// Whether a line leads to the cell just popped. It only flickers when steps go by fast.
    pub trail: bool,
    /// Whether it is marked where a heuristic of the user's own overestimates or is inconsistent.
    pub faults: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            measure: Measure::Order,
            numbers: true,
            arrows: true,
            trail: true,
            faults: true,
        }
    }
}

/// A search at one moment.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The search.
    pub run: &'a Run,
    /// The number of expansions made.
    pub moment: usize,
    /// Within the last of them, the openings that it has yet to make.
    openings_to_come: usize,
    /// Within the last of them, the neighbour that it is looking at.
    relaxation: Option<Relaxation>,
    /// What to show.
    pub look: Look,
    /// The colours.
    pub ink: Ink,
}

impl<'a> Scene<'a> {
    /// The search in `lane`, the `number`th of its race, if it ran.
    pub fn of(
        (number, lane): (usize, &'a Lane),
        moment: usize,
        look: Look,
        palette: &'static Palette,
    ) -> Option<Self> {
        let run = lane.as_deref().ok()?;
        Some(Self {
            moment: moment.min(run.timeline.len()),
            ink: Ink::of_lane(palette, number),
            ..Self::finished(run, look, palette)
        })
    }

    /// `run` on its own, at its end.
    pub fn finished(run: &'a Run, look: Look, palette: &'static Palette) -> Self {
        Self {
            run,
            moment: run.timeline.len(),
            openings_to_come: 0,
            relaxation: None,
            look,
            ink: Ink::of_lane(palette, 0),
        }
    }

    /// The same after `steps`, or after a `part` of the last: 0 is its pop, and then each relaxation.
    pub fn at(self, steps: usize, part: Option<usize>) -> Self {
        let moment = self.run.moment(steps, part);
        let place = part.and_then(|part| part.checked_sub(1));
        Self {
            moment: moment.steps,
            openings_to_come: moment.openings_to_come,
            relaxation: place.and_then(|place| self.run.relaxations(steps).get(place).copied()),
            ..self
        }
    }

    /// The very moment on show.
    pub fn now(&self) -> Moment {
        Moment {
            steps: self.moment,
            openings_to_come: self.openings_to_come,
        }
    }

    /// The middle of the one corner of `cell` that never has a number.
    pub fn free_corner(cell: Cell) -> Place {
        let [x, y] = middle(cell);
        [x - 0.28, y + 0.3]
    }

    fn grid(&self) -> &'a Grid {
        &self.run.problem.grid
    }

    /// The colour to lay over the ground of each cell, where a cell is `cell_size` across.
    pub fn fills(&self, cell_size: f32) -> impl Fn(Cell) -> Rgba + use<'a> {
        let (Self { run, look, ink, .. }, moment) = (*self, self.now());
        let sides = [Side::Forward, Side::Backward];
        let closed: [[Rgba; 256]; 2] =
            sides.map(|side| std::array::from_fn(|shade| ink.closed(side, shade as f32 / 255.0)));
        let open = sides.map(|side| ink.open(side, cell_size));
        let (grid, has_terrain) = (self.grid(), self.grid().has_terrain());
        // Cells too small for a mark show an overestimate by their colour.
        let audit = self.audit().filter(|_| cell_size < OUTLINED_CELL);
        move |cell| {
            let place = grid.index(cell);
            match run.timeline.state_at(place, moment) {
                CellState::Unseen
                    if audit.is_some_and(|audit| audit.overestimates_at(cell).is_some()) =>
                {
                    ink.palette.gold.faded(0.22)
                }
                CellState::Unseen => Rgba::CLEAR,
                CellState::Open(side) => open[side as usize],
                CellState::Closed(side) => {
                    let shade = run.timeline.shade_at(place, side, look.measure);
                    let fill = closed[side as usize][usize::from(shade)];
                    let is_terrain = has_terrain && grid.tiles()[place].is_terrain();
                    if is_terrain { fill.faded(0.5) } else { fill }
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
            .open_set(self.now())
            .take(LONGEST_FRONTIER);
        open.map(|visit| (visit.cell, self.ink.palette.frontier(visit.side)))
    }

    /// Draws all that lies over the fills, but for the start and the goal.
    pub fn draw(&self, pen: &mut impl Pen) {
        let visits = self.visits_in_view(pen);
        for &(visit, is_open) in &visits {
            if is_open {
                self.ink.outline_open(pen, visit.cell, visit.side);
            }
        }
        if self.run.outcome.algorithm.jumps() {
            self.draw_jumps(pen);
        }
        if self.run.method.flow_field {
            self.draw_field(pen);
        } else if self.has_parent_arrows(pen.cell_size()) {
            for (visit, _) in &visits {
                self.draw_parent_arrow(pen, visit);
            }
        }
        self.draw_options(pen);
        self.draw_route(pen);
        self.draw_relaxation(pen);
        self.draw_smoothed(pen);
        self.draw_mistake(pen);
        self.write_numbers(pen, &visits);
        self.draw_terrain_costs(pen);
        self.draw_faults(pen);
        self.draw_landmarks(pen, &visits);
    }

    /// Draws only the numbers, for a board on which the sets and the path are drawn already.
    pub fn draw_numbers(&self, pen: &mut impl Pen) {
        self.write_numbers(pen, &self.visits_in_view(pen));
    }

    fn write_numbers(&self, pen: &mut impl Pen, visits: &[(Visit, bool)]) {
        if self.has_numbers(pen.cell_size()) {
            let fill_of = self.fills(pen.cell_size());
            for (visit, _) in visits {
                self.write_cell(pen, visit, fill_of(visit.cell));
            }
        }
    }

    /// What the search knows of each cell in view and whether it is open; none if cells are tiny.
    fn visits_in_view(&self, pen: &impl Pen) -> Vec<(Visit, bool)> {
        if pen.cell_size() < OUTLINED_CELL {
            return Vec::new();
        }
        let timeline = &self.run.timeline;
        let known = |cell| {
            let is_open = matches!(timeline.state(cell, self.now()), CellState::Open(_));
            let is_wanted = is_open || pen.cell_size() >= WITH_ARROW;
            Some((
                is_wanted.then(|| timeline.visit(cell, self.now()))??,
                is_open,
            ))
        };
        cells_in_view(pen, 1).filter_map(known).collect()
    }
}
