//! Which enemy stands on which cell.

use super::Enemy;
use crate::grid::{Cell, Grid};

/// An index over the enemies' cells. It is as large as the map, so a clone starts empty and
/// is filled again when it is first needed.
#[derive(Default)]
pub(super) struct Occupancy {
    cols: usize,
    /// One more than the enemy's index; 0 is nobody.
    slots: Vec<u16>,
}

impl Clone for Occupancy {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Occupancy {
    /// Makes sure that it is filled.
    pub fn restore(&mut self, grid: &Grid, enemies: &[Enemy]) {
        if self.slots.is_empty() {
            self.cols = grid.cols();
            self.slots = vec![0; grid.tiles().len()];
            for (id, enemy) in enemies.iter().enumerate() {
                self.set(enemy.actor.at, Some(id));
            }
        }
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.cols + usize::from(cell.col)
    }

    /// The enemy on `cell`, which is inside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<usize> {
        usize::from(self.slots[self.index(cell)]).checked_sub(1)
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, enemy: Option<usize>) {
        let index = self.index(cell);
        self.slots[index] = enemy.map_or(0, |id| id as u16 + 1);
    }

    /// The enemies at most `reach` rows and columns from `centre`.
    #[inline]
    pub fn around(&self, centre: Cell, reach: usize, mut visit: impl FnMut(usize)) {
        let (row, col) = (usize::from(centre.row), usize::from(centre.col));
        let (left, right) = (col.saturating_sub(reach), (col + reach + 1).min(self.cols));
        for row in row.saturating_sub(reach)..=row + reach {
            let start = row * self.cols;
            for &slot in self
                .slots
                .get(start + left..start + right)
                .unwrap_or_default()
            {
                if slot != 0 {
                    visit(usize::from(slot) - 1);
                }
            }
        }
    }
}
