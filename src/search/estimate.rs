//! Estimates of the cost from a cell to the target.

use super::Heuristic;
use super::landmarks::LandmarkBound;
use crate::grid::{Cell, Cost, Moves, step_length};

pub(super) trait Estimate {
    /// The estimate from `cell`, whose place in the grid is `index`.
    fn from(&self, cell: Cell, index: usize) -> Cost;

    /// [`Self::from`] is about to be asked for the cell at `index`.
    #[inline(always)]
    fn expect(&self, _index: usize) {}
}

/// A distance that is linear in the longer and the shorter side: Manhattan, octile,
/// Chebyshev or zero.
#[derive(Clone, Copy)]
pub(super) struct Linear {
    target: Cell,
    per_longer: u32,
    per_shorter: u32,
}

impl Linear {
    /// `heuristic` towards `target`, if it has this form.
    pub fn new(heuristic: Heuristic, target: Cell) -> Option<Self> {
        match heuristic {
            Heuristic::Manhattan => Some(Self::below(&Moves::Four, target)),
            Heuristic::Octile => Some(Self::below(&Moves::Eight, target)),
            Heuristic::Chebyshev => Some(Self::with(target, Cost::STEP, Cost::ZERO)),
            Heuristic::Zero => Some(Self::with(target, Cost::ZERO, Cost::ZERO)),
            Heuristic::Euclidean | Heuristic::Landmarks => None,
        }
    }

    /// A lower bound for `moves`: for 4-way and 8-way ones, the distance without walls.
    pub fn below(moves: &Moves, target: Cell) -> Self {
        let per_shorter = match moves {
            Moves::Four => Cost::STEP,
            Moves::Eight => Cost::DIAGONAL - Cost::STEP,
            Moves::Hops(_) => Cost::ZERO,
        };
        Self::with(target, Cost::STEP, per_shorter)
    }

    fn with(target: Cell, per_longer: Cost, per_shorter: Cost) -> Self {
        let (per_longer, per_shorter) = (per_longer.0 as u32, per_shorter.0 as u32);
        Self {
            target,
            per_longer,
            per_shorter,
        }
    }

    #[inline(always)]
    fn over(&self, rows: u32, cols: u32) -> Cost {
        Cost((rows.max(cols) * self.per_longer + rows.min(cols) * self.per_shorter).into())
    }

    /// Whether it rates any of `moves` above its length.
    pub fn overestimates(&self, moves: &Moves) -> bool {
        moves.offsets().iter().any(|&offset| {
            let (rows, cols) = (offset.rows.unsigned_abs(), offset.cols.unsigned_abs());
            self.over(rows.into(), cols.into()) > step_length(offset)
        })
    }
}

impl Estimate for Linear {
    #[inline(always)]
    fn from(&self, cell: Cell, _index: usize) -> Cost {
        let apart = |a: u16, b: u16| (i32::from(a) - i32::from(b)).unsigned_abs();
        self.over(
            apart(cell.row, self.target.row),
            apart(cell.col, self.target.col),
        )
    }
}

/// The larger of the landmarks' bound and the distance without walls.
pub(super) struct WithLandmarks<'a> {
    pub bound: LandmarkBound<'a>,
    pub open_field: Linear,
}

impl Estimate for WithLandmarks<'_> {
    #[inline(always)]
    fn expect(&self, index: usize) {
        self.bound.expect(index);
    }

    #[inline(always)]
    fn from(&self, cell: Cell, index: usize) -> Cost {
        self.bound.at(index).max(self.open_field.from(cell, index))
    }
}

/// Whichever estimate the settings name.
pub(super) enum AnyEstimate<'a> {
    Linear(Linear),
    Euclidean(Cell),
    Landmarks(WithLandmarks<'a>),
}

impl Estimate for AnyEstimate<'_> {
    #[inline(always)]
    fn from(&self, cell: Cell, index: usize) -> Cost {
        match self {
            Self::Linear(linear) => linear.from(cell, index),
            Self::Landmarks(landmarks) => landmarks.from(cell, index),
            Self::Euclidean(target) => {
                let apart = |a: u16, b: u16| (u64::from(a.abs_diff(b)) * Cost::STEP.0).pow(2);
                Cost((apart(cell.row, target.row) + apart(cell.col, target.col)).isqrt())
            }
        }
    }
}
