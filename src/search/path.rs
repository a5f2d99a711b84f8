//! A path, kept as its turning points.

use crate::grid::{Cell, Grid, Moves, Offset};

/// A way from the start to the goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    turns: Vec<Cell>,
    cost: f64,
    /// Whether consecutive points are single hops rather than straight runs of steps.
    pub(super) hops: bool,
}

impl Path {
    /// The path through `points`, of which each is a hop, or a run of equal steps, from the last.
    pub(super) fn new(grid: &Grid, moves: &Moves, points: &mut Vec<Cell>) -> Self {
        let hops = matches!(moves, Moves::Hops(_));
        if !hops {
            drop_collinear(points);
        }
        let mut path = Self {
            turns: points.clone(),
            cost: 0.0,
            hops,
        };
        for ends in points.windows(2) {
            let (step, count) = path.run(ends[0], ends[1]);
            let terrain = if grid.has_terrain() {
                let entered = run_cells(ends[0], step, count);
                entered
                    .filter_map(|cell| grid.tile(cell).cost())
                    .map(usize::from)
                    .sum()
            } else {
                count
            };
            path.cost += step.length() * terrain as f64;
        }
        path
    }

    /// The sum of each step's length times the terrain cost of the cell entered.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The start, each cell at which the path turns, and the goal. With hops, every landing.
    pub fn turning_points(&self) -> &[Cell] {
        &self.turns
    }

    /// Every cell, both ends included.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let runs = self.turns.windows(2).flat_map(|ends| {
            let (step, count) = self.run(ends[0], ends[1]);
            run_cells(ends[0], step, count)
        });
        self.turns.first().copied().into_iter().chain(runs)
    }

    /// The number of moves: one less than the number of cells.
    pub fn steps(&self) -> usize {
        let runs = self.turns.windows(2);
        runs.map(|ends| self.run(ends[0], ends[1]).1).sum()
    }

    /// The move that leads from one turning point to the next, and how often it is made.
    fn run(&self, from: Cell, to: Cell) -> (Offset, usize) {
        let offset = from.offset_to(to);
        if self.hops {
            (offset, 1)
        } else {
            (
                offset.signum(),
                offset.rows.abs().max(offset.cols.abs()) as usize,
            )
        }
    }
}

/// The cells entered by making `step` `count` times from `from`.
fn run_cells(from: Cell, step: Offset, count: usize) -> impl Iterator<Item = Cell> + Clone {
    std::iter::successors(from.offset(step), move |cell| cell.offset(step)).take(count)
}

fn drop_collinear(points: &mut Vec<Cell>) {
    let (mut kept, mut heading) = (0, Offset::default());
    for next in 1..points.len() {
        let towards_next = points[kept].offset_to(points[next]).signum();
        kept += usize::from(towards_next != heading);
        (points[kept], heading) = (points[next], towards_next);
    }
    points.truncate(kept + 1);
}
