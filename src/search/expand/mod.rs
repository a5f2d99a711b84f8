//! Expanders: which cells a search goes on to from the one that it has popped.

mod directions;
mod jump;
mod jump_scan;
mod jump_table;
mod masks;
mod mending;
mod neighbours;
mod ruled;
mod stop_lines;

pub(super) use directions::{
    DOWN, Directions, Pruning, Successors, UP, branches, each, first_run, passed_corner,
};
pub(super) use jump::JumpExpander;
pub(super) use jump_scan::{ScanBits, Scanner};
pub(super) use jump_table::JumpTable;
pub(super) use masks::Masks;
pub(super) use neighbours::Neighbours;
pub(super) use ruled::RuledSteps;
pub(super) use stop_lines::StopLines;

use super::labels::Arrival;
use super::rank::Handle;
use crate::grid::{Cell, Cost, NEIGHBOURS, Offset, step_length};

/// The length of a step in each of the eight directions.
pub(super) const LENGTHS: [Cost; 8] = {
    let mut lengths = [Cost::ZERO; 8];
    let mut direction = 0;
    while direction < 8 {
        lengths[direction] = step_length(NEIGHBOURS[direction]);
        direction += 1;
    }
    lengths
};

/// A cell as a search reaches it.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub cell: Cell,
    /// The cell's place in the grid, unless the expander [numbers](Expander::index_of) cells itself.
    pub index: usize,
    pub arrival: Arrival,
}

impl Reached {
    /// The cell `steps` on in `direction`, for a run that is known to stay on a grid of `cols` columns.
    #[inline(always)]
    pub fn moved(self, direction: usize, steps: i16, cols: usize) -> Self {
        let Offset {
            rows: down,
            cols: right,
        } = NEIGHBOURS[direction];
        let index_step = isize::from(down) * cols as isize + isize::from(right);
        Self {
            cell: cell_on(self.cell, direction, steps),
            index: self
                .index
                .wrapping_add_signed(index_step * isize::from(steps)),
            arrival: direction as Arrival,
        }
    }
}

/// The cell `steps` on from `cell` in `direction`, for a run that is known to stay on the grid.
#[inline(always)]
pub(super) fn cell_on(cell: Cell, direction: usize, steps: i16) -> Cell {
    let Offset { rows, cols } = NEIGHBOURS[direction];
    Cell::new(
        cell.row.wrapping_add_signed(rows * steps),
        cell.col.wrapping_add_signed(cols * steps),
    )
}

/// The unit in which an expander gives costs.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    /// The units in a straight step.
    pub straight: u64,
}

impl Lengths {
    pub const TRUE: Self = Self {
        straight: Cost::STEP.0,
    };

    /// `cost` in these units, rounded down.
    #[inline(always)]
    fn rescale(self, cost: Cost) -> Cost {
        Cost(cost.0 * self.straight / Cost::STEP.0)
    }
}

pub(super) trait Expander {
    /// Whether a successor may be many moves away, so that its arrival does not tell its parent.
    const JUMPS: bool = false;

    /// The index by which it knows `cell`, whose place in the grid is `in_grid`.
    #[inline(always)]
    fn index_of(&self, _cell: Cell, in_grid: usize) -> usize {
        in_grid
    }

    /// What the open list and the parents hold for `cell`, which has `index`.
    #[inline(always)]
    fn handle(cell: Cell, _index: usize) -> Handle {
        Handle::of(cell)
    }

    /// The cell and the index that `handle` stands for, in a grid of `cols` columns.
    #[inline(always)]
    fn resolve(&self, handle: Handle, cols: usize) -> (Cell, usize) {
        let cell = handle.cell();
        (cell, usize::from(cell.row) * cols + usize::from(cell.col))
    }

    /// Where the way from `parent` to its successor `cell` turns, if it is not one run.
    #[inline(always)]
    fn bend(&self, _parent: Cell, _cell: Cell) -> Option<Cell> {
        None
    }

    /// The cell at `index` may soon be expanded.
    #[inline(always)]
    fn prefetch(&self, _index: usize) {}

    /// Offers `sink` each successor of `from`.
    fn expand<S: Sink>(&self, from: Reached, sink: &mut S);
}

/// Takes the successors of one cell.
pub(super) trait Sink {
    /// Whether it is quick enough to be worth a copy of its code for each direction.
    const IS_HOT: bool = true;

    /// Considers going to `to`, at `cost` more than the expanded cell.
    fn offer(&mut self, to: Reached, cost: Cost);

    /// The cell at `index` is about to be offered.
    #[inline(always)]
    fn prefetch(&self, _index: usize) {}
}

impl<F: FnMut(Reached, Cost)> Sink for F {
    #[inline(always)]
    fn offer(&mut self, to: Reached, cost: Cost) {
        self(to, cost);
    }
}
