//! Custom hops, such as a knight's.

use super::{Expander, Lengths, Reached, Sink};
use crate::grid::{Grid, Moves};
use crate::search::Side;

pub struct HopExpander<'a> {
    pub grid: &'a Grid,
    pub moves: &'a Moves,
    pub lengths: Lengths,
    pub side: Side,
}

impl Expander for HopExpander<'_> {
    #[inline(always)]
    fn expand<S: Sink>(&self, from: Reached, sink: &mut S) {
        let Self {
            grid,
            moves,
            lengths,
            side,
        } = *self;
        for (arrival, &hop) in (0..).zip(moves.offsets()) {
            let successor = match side {
                Side::Forward => moves
                    .step(grid, from.cell, hop)
                    .map(|step| (step.to, step.cost)),
                Side::Backward => {
                    let source = from
                        .cell
                        .offset(hop.reversed())
                        .filter(|&cell| grid.is_open(cell));
                    source.and_then(|cell| Some((cell, moves.step(grid, cell, hop)?.cost)))
                }
            };
            if let Some((cell, cost)) = successor {
                sink.offer(
                    Reached {
                        cell,
                        index: grid.index(cell),
                        arrival,
                    },
                    lengths.rescale(cost),
                );
            }
        }
    }
}
