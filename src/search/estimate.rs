//! Estimates of the cost from a cell to the target.

use super::Heuristic;
use super::aim::CellRect;
use super::landmarks::LandmarkBound;
use super::query::HeuristicFn;
use crate::grid::{Cell, Cost, Moves, step_length};

pub(super) trait Estimate {
    /// The estimate from `cell`, whose place in the grid is `index`.
    fn from(&self, cell: Cell, index: usize) -> Cost;

    /// [`Self::from`] is about to be asked for the cell at `index`.
    #[inline(always)]
    fn prefetch(&self, _index: usize) {}
}

/// A distance that is linear in the longer and the shorter side: Manhattan, octile,
/// Chebyshev or zero.
#[derive(Clone, Copy)]
pub(super) struct Linear {
    target: Cell,
    per_longer: u64,
    per_shorter: u64,
}

impl Linear {
    /// `heuristic` towards `target` over ground that costs `scale`, if it has this form.
    pub fn new(heuristic: Heuristic, target: Cell, scale: u8) -> Option<Self> {
        match heuristic {
            Heuristic::Manhattan => Some(Self::below(&Moves::Four, target, scale)),
            Heuristic::Octile => Some(Self::below(&Moves::Eight, target, scale)),
            Heuristic::Chebyshev => Some(Self::with(target, Cost::ZERO, scale)),
            Heuristic::Zero => Some(Self::with(target, Cost::ZERO, 0)),
            Heuristic::Euclidean | Heuristic::Landmarks => None,
        }
    }

    /// A lower bound for `moves`: for 4-way and 8-way ones, the distance without walls.
    pub fn below(moves: &Moves, target: Cell, scale: u8) -> Self {
        let per_shorter = match moves {
            Moves::Four => Cost::STEP,
            Moves::Eight => Cost::DIAGONAL - Cost::STEP,
            Moves::Hops(_) => Cost::ZERO,
        };
        Self::with(target, per_shorter, scale)
    }

    fn with(target: Cell, per_shorter: Cost, scale: u8) -> Self {
        let [per_longer, per_shorter] =
            [Cost::STEP, per_shorter].map(|cost| cost.0 * u64::from(scale));
        Self {
            target,
            per_longer,
            per_shorter,
        }
    }

    #[inline(always)]
    fn over(&self, rows: u32, cols: u32) -> Cost {
        Cost(
            u64::from(rows.max(cols)) * self.per_longer
                + u64::from(rows.min(cols)) * self.per_shorter,
        )
    }

    #[inline(always)]
    pub fn between(&self, a: Cell, b: Cell) -> Cost {
        let apart = |a: u16, b: u16| (i32::from(a) - i32::from(b)).unsigned_abs();
        self.over(apart(a.row, b.row), apart(a.col, b.col))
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
        self.between(cell, self.target)
    }
}

/// The larger of two bounds, without a branch that would often be mispredicted.
#[inline(always)]
pub(super) fn larger(a: Cost, b: Cost) -> Cost {
    std::hint::select_unpredictable(a > b, a, b)
}

/// The larger of the landmarks' bound and the distance without walls.
pub(super) struct WithLandmarks<'a> {
    pub bound: LandmarkBound<'a>,
    pub open_field: Linear,
}

impl Estimate for WithLandmarks<'_> {
    #[inline(always)]
    fn prefetch(&self, index: usize) {
        self.bound.prefetch(index);
    }

    #[inline(always)]
    fn from(&self, cell: Cell, index: usize) -> Cost {
        self.bound.at(index).max(self.open_field.from(cell, index))
    }
}

/// Whichever estimate the settings name.
pub(super) enum AnyEstimate<'a> {
    Linear(Linear),
    /// To a cell, over ground of a cost.
    Euclidean(Cell, u8),
    Landmarks(WithLandmarks<'a>),
    /// The least of the estimates to several areas; zero with none.
    Nearest(Vec<(CellRect, AnyEstimate<'a>)>),
    Own(&'a HeuristicFn<'a>),
}

impl AnyEstimate<'_> {
    /// The estimate from `cell` with its target moved to wherever `aim` says.
    #[inline(always)]
    fn aimed(&self, cell: Cell, index: usize, aim: impl Fn(Cell) -> Cell) -> Cost {
        let linear = |linear: &Linear| linear.between(cell, aim(linear.target));
        match self {
            Self::Linear(estimate) => linear(estimate),
            Self::Landmarks(landmarks) => {
                landmarks.bound.at(index).max(linear(&landmarks.open_field))
            }
            Self::Euclidean(target, scale) => {
                let (target, apart) = (aim(*target), |a: u16, b: u16| {
                    (u64::from(a.abs_diff(b)) * Cost::STEP.0).pow(2)
                });
                Cost((apart(cell.row, target.row) + apart(cell.col, target.col)).isqrt())
                    * u64::from(*scale)
            }
            Self::Nearest(areas) => Self::nearest(areas, cell, index),
            // Capped, so that the largest weight cannot overflow it.
            Self::Own(own) => own(cell).min(Cost(1 << 43)),
        }
    }

    #[inline(never)]
    fn nearest(areas: &[(CellRect, Self)], cell: Cell, index: usize) -> Cost {
        let each = areas
            .iter()
            .map(|(area, estimate)| estimate.aimed(cell, index, |_| area.nearest_to(cell)));
        each.min().unwrap_or_default()
    }
}

impl Estimate for AnyEstimate<'_> {
    #[inline(always)]
    fn from(&self, cell: Cell, index: usize) -> Cost {
        self.aimed(cell, index, |target| target)
    }
}
