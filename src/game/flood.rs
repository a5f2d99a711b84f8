//! Distances around one cell, for a cost that depends on the reach and not on the map.

use std::ops::Range;

use super::actor::entry_cost;
use crate::grid::{Cell, Grid, Moves};

/// The cost of the cheapest way from an origin to each cell within some reach.
pub(super) struct LocalFlood {
    grid: Grid,
    rows: Range<usize>,
    cols: Range<usize>,
    costs: Vec<u32>,
    cells: Vec<Cell>,
}

impl LocalFlood {
    const UNREACHED: u32 = u32::MAX;

    /// Floods as far as a cost of `reach`.
    pub fn new(grid: &Grid, origin: Cell, reach: u32) -> Self {
        Self::with_limit(grid, origin, reach, usize::MAX)
    }

    /// The same, stopping at the nearest `limit` cells. Only those in [`Self::cells`] are
    /// sure to have their lowest cost.
    pub fn with_limit(grid: &Grid, origin: Cell, reach: u32, limit: usize) -> Self {
        let mut flood = Self::unflooded(grid, origin, reach);
        flood.spread(origin, reach, limit, |_, _| true);
        flood
    }

    /// Floods as far as `reach`, over the cells that it `may_enter` at the cost of getting there.
    pub fn through(
        grid: &Grid,
        origin: Cell,
        reach: u32,
        may_enter: impl Fn(Cell, u32) -> bool,
    ) -> Self {
        let mut flood = Self::unflooded(grid, origin, reach);
        flood.spread(origin, reach, usize::MAX, may_enter);
        flood
    }

    fn unflooded(grid: &Grid, origin: Cell, reach: u32) -> Self {
        let reach = reach.min(Grid::MAX_SIDE as u32);
        let span = |centre: u16, size: usize| {
            let (centre, reach) = (usize::from(centre), reach as usize);
            centre.saturating_sub(reach)..centre.saturating_add(reach + 1).min(size)
        };
        let (rows, cols) = (span(origin.row, grid.rows()), span(origin.col, grid.cols()));
        Self {
            grid: grid.clone(),
            costs: vec![Self::UNREACHED; rows.len() * cols.len()],
            rows,
            cols,
            cells: Vec::new(),
        }
    }

    /// Every way into a cell costs the same, so the first cost that it is given is its lowest.
    fn spread(
        &mut self,
        origin: Cell,
        reach: u32,
        limit: usize,
        may_enter: impl Fn(Cell, u32) -> bool,
    ) {
        const BUCKETS: usize = crate::grid::Tile::MAX_COST as usize + 1;
        let grid = self.grid.clone();
        let mut buckets: [Vec<Cell>; BUCKETS] = Default::default();
        let mut cost = 0;
        self.claim(origin, cost);
        buckets[0].push(origin);
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(cell) = buckets[cost as usize % BUCKETS].pop() {
                if self.cells.len() == limit {
                    return;
                }
                self.cells.push(cell);
                for next in neighbours(&grid, cell) {
                    let total = cost + u32::from(entry_cost(&grid, next));
                    if total <= reach && may_enter(next, total) && self.claim(next, total) {
                        buckets[total as usize % BUCKETS].push(next);
                    }
                }
            }
            cost += 1;
        }
    }

    fn claim(&mut self, cell: Cell, cost: u32) -> bool {
        let free = self
            .slot(cell)
            .filter(|&slot| self.costs[slot] == Self::UNREACHED);
        free.map(|slot| self.costs[slot] = cost).is_some()
    }

    /// The place of `cell` in a table of [`Self::slots`] entries, if it is in the square of reach.
    pub fn slot(&self, cell: Cell) -> Option<usize> {
        let (row, col) = (usize::from(cell.row), usize::from(cell.col));
        (self.rows.contains(&row) && self.cols.contains(&col))
            .then(|| (row - self.rows.start) * self.cols.len() + col - self.cols.start)
    }

    /// The number of cells in the square of reach.
    pub fn slots(&self) -> usize {
        self.costs.len()
    }

    /// The cells reached, nearest first.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cost of the way to `cell`, if it was reached.
    pub fn cost(&self, cell: Cell) -> Option<u32> {
        let cost = self.costs[self.slot(cell)?];
        (cost != Self::UNREACHED).then_some(cost)
    }

    /// The cells from the origin to `cell`, which was reached.
    pub fn path_to(&self, cell: Cell) -> Vec<Cell> {
        let back = |&cell: &Cell| {
            let before = self
                .cost(cell)?
                .checked_sub(entry_cost(&self.grid, cell).into())?;
            neighbours(&self.grid, cell).find(|&next| self.cost(next) == Some(before))
        };
        let mut path: Vec<Cell> = std::iter::successors(Some(cell), back).collect();
        path.reverse();
        path
    }
}

/// The cells that one step of the chase leads to from `cell`.
#[inline]
pub(super) fn neighbours(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    let ways = super::Direction::ALL.into_iter();
    ways.filter_map(move |way| step(grid, cell, way))
}

/// The cell that a step of the chase in `direction` leads to, if it is legal.
#[inline]
pub(super) fn step(grid: &Grid, from: Cell, direction: super::Direction) -> Option<Cell> {
    const CHASE: &Moves = &Moves::Four;
    Some(CHASE.step(grid, from, direction.offset())?.to)
}
