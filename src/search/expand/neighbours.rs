//! Steps to the four or eight cells around.

use super::directions::{Directions, Pruning, Successors, each, index_steps};
use super::{Expander, Lengths, Masks, Reached, advance};
use crate::grid::{Cost, Grid, Moves, NEIGHBOURS, Tile, step_length};
use crate::search::Side;

pub struct Neighbours<'a> {
    masks: &'a [Directions],
    successors: &'static Successors,
    index_steps: [isize; 8],
    lengths: [Cost; 8],
    /// The tiles, if any costs more than floor.
    terrain: Option<&'a [Tile]>,
    side: Side,
}

impl<'a> Neighbours<'a> {
    /// `pruning` applies where the ground is even.
    pub fn new(
        (grid, masks): (&'a Grid, &'a Masks),
        moves: &Moves,
        lengths: Lengths,
        pruning: Pruning,
        side: Side,
    ) -> Self {
        let terrain = grid.has_terrain().then(|| grid.tiles());
        Self {
            masks: masks.all(),
            successors: Successors::of(moves, terrain.map_or(pruning, |_| Pruning::Nothing)),
            index_steps: index_steps(grid.cols()),
            lengths: NEIGHBOURS.map(|offset| lengths.rescale(step_length(offset))),
            terrain,
            side,
        }
    }
}

impl Expander for Neighbours<'_> {
    #[inline(always)]
    fn expand(&self, from: Reached, mut visit: impl FnMut(Reached, Cost)) {
        for direction in each(self.successors.after(from.arrival, self.masks[from.index])) {
            let index = from.index.wrapping_add_signed(self.index_steps[direction]);
            let mut cost = self.lengths[direction];
            if let Some(tiles) = self.terrain {
                // A backward search follows moves against their direction.
                let entered = if self.side == Side::Forward {
                    index
                } else {
                    from.index
                };
                cost = cost * tiles[entered].cost().unwrap_or_default().into();
            }
            let cell = advance(from.cell, NEIGHBOURS[direction], 1);
            visit(
                Reached {
                    cell,
                    index,
                    arrival: direction as u8,
                },
                cost,
            );
        }
    }
}
