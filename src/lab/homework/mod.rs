//! Checking a student's order of expansion.
//!
//! The real search runs with its ties broken as the answer breaks them. It then expands just what
//! the answer lists for as long as that is valid, and the first difference is the first mistake.

mod json;
mod reading;

pub use reading::TypedCells;

use std::sync::Arc;

use super::{CellState, Run, grouped};
use crate::grid::{Cell, Cost};
use crate::search::{Algorithm, Rank, Side, Visit};

/// An order of expansion to check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Homework {
    /// The cells, from the start to the goal.
    pub cells: Arc<[Cell]>,
    /// Whether equally good cells may come in any order, and not only by the method's tie rule.
    pub allows_any_ties: bool,
}

/// The first wrong step of a [`Homework`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Its number, from 1.
    pub step: usize,
    /// What the answer expands there, unless it has ended.
    pub cell: Option<Cell>,
    /// What is wrong with that, and what would be right.
    pub why: String,
}

/// Ranks the open cells of a search so that, of those that may go next, the answer's does.
pub(super) struct AnswerOrder {
    algorithm: Algorithm,
    /// Each cell with each of its places in the answer, sorted.
    places: Vec<(Cell, u32)>,
    /// The expansions so far, and the key of the last.
    steps: u32,
    last_key: u64,
}

impl AnswerOrder {
    pub fn new(cells: &[Cell], algorithm: Algorithm) -> Self {
        let mut places = Vec::from_iter(cells.iter().copied().zip(0..));
        places.sort_unstable();
        Self {
            algorithm,
            places,
            steps: 0,
            last_key: 0,
        }
    }

    pub fn expanded(&mut self, visit: &Visit) {
        (self.steps, self.last_key) = (self.steps + 1, visit.rank.key());
    }

    pub fn rank(&self, visit: &Visit) -> Rank {
        // A straight line is rounded down, so one along a diagonal falls a unit short of its tie.
        let shortfall = u64::from((visit.h.0 + 1).is_multiple_of(Cost::DIAGONAL.0));
        let key = match self.algorithm {
            // These go by age, in which only the order of neighbours is a matter of choice.
            Algorithm::BreadthFirst => self.last_key + 1,
            Algorithm::DepthFirst => (u32::MAX - self.steps).into(),
            _ => visit.rank.key() + shortfall,
        };
        let next = self
            .places
            .partition_point(|&place| place < (visit.cell, self.steps));
        let next = self.places.get(next).filter(|place| place.0 == visit.cell);
        visit
            .rank
            .moved_to(key, next.map_or(u32::MAX, |place| place.1))
    }
}

impl Run {
    /// Whether ties fell as a student's answer has them.
    pub(super) fn follows_answer(&self) -> bool {
        self.method
            .homework
            .as_ref()
            .is_some_and(|homework| homework.allows_any_ties)
    }

    pub(super) fn first_mistake(&self) -> Option<Mistake> {
        let (cells, trace) = (&self.method.homework.as_ref()?.cells, self.timeline.trace());
        let expected = |place| (place < trace.len()).then(|| trace.expansion(place));
        let is_wrong =
            |&place: &usize| cells.get(place).copied() != expected(place).map(|visit| visit.cell);
        let right = (0..cells.len().max(trace.len())).find(is_wrong)?;
        let (step, cell, done) = (right + 1, cells.get(right).copied(), grouped(right as u64));
        let why = match (cell, expected(right)) {
            (Some(cell), None) if right == 0 => {
                format!("{cell} is never expanded. {}", self.sentence(0))
            }
            (Some(cell), None) => {
                format!("The search is over after step {done}, so {cell} is never expanded.")
            }
            (cell, expected) => {
                let fault = cell
                    .zip(expected)
                    .map(|(cell, expected)| self.fault(cell, &expected, right));
                let fault = fault.unwrap_or(format!(
                    "The answer ends after step {done}, but the search goes on"
                ));
                format!(
                    "{fault}. A right step {}: {}",
                    grouped(step as u64),
                    self.sentence(step)
                )
            }
        };
        Some(Mistake { step, cell, why })
    }

    /// Why `cell` cannot be expanded after `steps`, when `expected` can.
    fn fault(&self, cell: Cell, expected: &Visit, steps: usize) -> String {
        let (grid, timeline) = (&self.problem.grid, &self.timeline);
        if !grid.contains(cell) {
            let (rows, cols) = (grid.rows(), grid.cols());
            return format!(
                "{cell} is outside the grid of {rows} rows and {cols} columns, which are counted from 0"
            );
        } else if !grid.is_open(cell) {
            return format!("{cell} is a wall");
        }
        let own = timeline.visit_by(expected.side, cell, steps);
        let fault = match (timeline.state(cell, steps), own) {
            (CellState::Closed(_), _) => "is closed: it has been expanded already".to_owned(),
            (CellState::Unseen, _) if steps == 0 => {
                "is not the start, which is expanded first".to_owned()
            }
            (CellState::Unseen, _) => {
                "is not on the open list: no step so far has opened it".to_owned()
            }
            (CellState::Open(Side::Forward), None) => {
                "is open from the start, but it is the goal's turn".to_owned()
            }
            (CellState::Open(Side::Backward), None) => {
                "is open from the goal, but it is the start's turn".to_owned()
            }
            (CellState::Open(_), Some(visit)) => match self.outcome.algorithm {
                Algorithm::BreadthFirst => "is open, but not next in the queue".to_owned(),
                Algorithm::DepthFirst => "is open, but not on top of the stack".to_owned(),
                _ if visit.f == expected.f => {
                    format!(
                        "ties for the lowest, but loses by the tie rule {}",
                        self.method.settings.ties
                    )
                }
                _ => format!(
                    "is open, but its {} is not the lowest",
                    self.priority(&visit)
                ),
            },
        };
        format!("{cell} {fault}")
    }
}
