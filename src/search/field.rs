//! Distance and flow fields.

use std::fmt;
use std::sync::Arc;

use super::expand::Lengths;
use super::flood::{Flood, UNREACHED};
use super::tables::Tables;
use crate::grid::{Cell, Cost, Grid, Moves};

/// The cost from every cell to the nearest target, and the step that leads there.
///
/// ```
/// use astar_chase::grid::{Cell, Cost, Grid, Moves};
/// use astar_chase::search::DistanceField;
///
/// let grid = Grid::from_rows(&["..#.", "...."])?;
/// let field = DistanceField::new(&grid, &Moves::Four, &[Cell::new(0, 3)]);
/// assert_eq!(field.distance(Cell::new(0, 1)), Some(Cost::STEP * 4));
/// assert_eq!(field.next(Cell::new(0, 1)), Some(Cell::new(1, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct DistanceField {
    tables: Arc<Tables>,
    flood: Flood,
}

impl DistanceField {
    /// The field of `grid` as it is now. Targets on a wall or outside it are left out.
    pub fn new(grid: &Grid, moves: &Moves, targets: &[Cell]) -> Self {
        let mut field = Self {
            tables: Arc::new(Tables::new(grid, moves)),
            flood: Flood::default(),
        };
        field.refill(grid, moves, targets);
        field
    }

    /// As [`Self::new`], in the memory that this field already has.
    pub fn refill(&mut self, grid: &Grid, moves: &Moves, targets: &[Cell]) {
        if !self.tables.serve(grid, moves) {
            self.tables = Arc::new(Tables::new(grid, moves));
        }
        self.flood.fill(&self.tables, Lengths::TRUE, targets);
    }

    /// The grid as it was when the field was filled.
    pub fn grid(&self) -> &Grid {
        &self.tables.grid
    }

    /// The cost of a shortest path from `cell` to a target, if there is one.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<Cost> {
        let grid = self.grid();
        let distance = grid
            .contains(cell)
            .then(|| self.flood.distances[grid.index(cell)])?;
        (distance != UNREACHED).then_some(Cost(distance))
    }

    /// The next cell on such a path; `None` at a target, or where there is no path.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        let distance = self.distance(cell)?;
        let mut steps = self.tables.moves.steps(self.grid(), cell);
        let downhill = steps.find(|step| {
            self.distance(step.to)
                .is_some_and(|rest| rest + step.cost == distance)
        });
        downhill.map(|step| step.to)
    }
}

impl fmt::Debug for DistanceField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceField").finish_non_exhaustive()
    }
}
