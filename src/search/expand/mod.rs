//! Expanders: which cells a search goes on to from the one that it has popped.

mod directions;
mod hops;
mod jump;
mod jump_scan;
mod jump_table;
mod masks;
mod neighbours;

pub(super) use directions::Pruning;
pub(super) use hops::HopExpander;
pub(super) use jump::JumpExpander;
pub(super) use jump_scan::{Scanner, StopLines};
pub(super) use jump_table::JumpTable;
pub(super) use masks::Masks;
pub(super) use neighbours::Neighbours;

use super::labels::Arrival;
use crate::grid::{Cell, Cost, Offset};

/// A cell as a search reaches it.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub cell: Cell,
    /// The cell's place in the grid.
    pub index: usize,
    pub arrival: Arrival,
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

    /// Calls `visit` with each successor of `from` and the cost of getting there.
    fn expand(&self, from: Reached, visit: impl FnMut(Reached, Cost));
}

/// `cell` moved by `offset` `times` over, for a move that is known to stay on the grid.
#[inline(always)]
fn advance(cell: Cell, offset: Offset, times: i16) -> Cell {
    Cell::new(
        cell.row.wrapping_add_signed(offset.rows * times),
        cell.col.wrapping_add_signed(offset.cols * times),
    )
}
