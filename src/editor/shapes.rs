//! Painting walls and terrain.

use std::ops::{Range, RangeInclusive};

use super::Editor;
use crate::grid::{Cell, Grid, Tile};

/// The cells that one use of a tool covers. Its corners and ends are cells of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// The trail of a square brush of `width` cells. It never steps diagonally, so that a
    /// line of floor can be walked.
    Line {
        /// One end.
        from: Cell,
        /// The other.
        to: Cell,
        /// The side of the brush.
        width: u16,
    },
    /// A rectangle between two opposite corners.
    Rectangle {
        /// One corner.
        from: Cell,
        /// The opposite one.
        to: Cell,
        /// Whether it is filled, or only an outline.
        solid: bool,
    },
}

/// Rows and columns, which may reach past the grid.
type Block = (RangeInclusive<u16>, RangeInclusive<u16>);

impl Shape {
    /// The shape as blocks of rows and columns. They may overlap, and reach past the bottom
    /// and the right of the grid.
    pub fn blocks(self) -> Vec<Block> {
        match self {
            Self::Line { from, to, width } => {
                let reach = width.saturating_sub(1);
                let around = |at: u16| at.saturating_sub(reach / 2)..=at + reach.div_ceil(2);
                let dab = |cell: Cell| (around(cell.row), around(cell.col));
                from.line_to(to).map(dab).collect()
            }
            Self::Rectangle { from, to, solid } => {
                let span = |a: u16, b: u16| a.min(b)..=a.max(b);
                let (rows, cols) = (span(from.row, to.row), span(from.col, to.col));
                if solid || from == to {
                    return vec![(rows, cols)];
                }
                let across = [from.row, to.row].map(|row| (row..=row, cols.clone()));
                let down = [from.col, to.col].map(|col| (rows.clone(), col..=col));
                [across, down].concat()
            }
        }
    }
}

/// The stretches of the tiles of `grid` that `shapes` cover.
pub(super) fn spans(shapes: &[Shape], grid: &Grid) -> impl Iterator<Item = Range<usize>> {
    let within = |range: &RangeInclusive<u16>, end: usize| {
        usize::from(*range.start()).min(end)..(usize::from(*range.end()) + 1).min(end)
    };
    let blocks = shapes.iter().flat_map(|shape| shape.blocks());
    blocks.flat_map(move |(rows, cols)| {
        let cols = within(&cols, grid.cols());
        within(&rows, grid.rows())
            .map(move |row| row * grid.cols() + cols.start..row * grid.cols() + cols.end)
    })
}

/// A copy of `grid` after `paint` has had its tiles.
pub(super) fn repainted(grid: &Grid, paint: impl FnOnce(&mut [Tile])) -> Grid {
    let mut tiles = grid.tiles().to_vec();
    paint(&mut tiles);
    Grid::from_tiles(grid.rows(), grid.cols(), tiles).expect("the size has not changed")
}

impl Editor {
    /// Covers `shapes` with `tile`. A wall removes whatever stood there.
    pub fn paint(&mut self, shapes: &[Shape], tile: Tile) {
        let grid = &self.level.grid;
        self.set_grid(repainted(grid, |tiles| {
            spans(shapes, grid).for_each(|span| tiles[span].fill(tile));
        }));
    }

    /// Turns the area of like tiles around `start` into `tile`.
    pub fn fill(&mut self, start: Cell, tile: Tile) {
        let grid = &self.level.grid;
        let (old, cols) = (grid.tile(start), grid.cols());
        if old == tile || !grid.contains(start) {
            return;
        }
        self.set_grid(repainted(grid, |tiles| {
            let mut seeds = vec![start];
            while let Some(seed) = seeds.pop() {
                let (row, col) = (usize::from(seed.row), usize::from(seed.col));
                let line = &mut tiles[row * cols..][..cols];
                if line[col] != old {
                    continue;
                }
                let is_old = |tile: &&Tile| **tile == old;
                let first = col - line[..col].iter().rev().take_while(is_old).count();
                let end = col + line[col..].iter().take_while(is_old).count();
                line[first..end].fill(tile);
                let beside = [row.wrapping_sub(1), row + 1].into_iter();
                for row in beside.filter(|&row| row < grid.rows()) {
                    let line = &tiles[row * cols..][..cols];
                    let starts_run =
                        |&col: &usize| line[col] == old && (col == first || line[col - 1] != old);
                    let starts = (first..end).filter(starts_run);
                    seeds.extend(starts.map(|col| Cell::new(row as u16, col as u16)));
                }
            }
        }));
    }
}
