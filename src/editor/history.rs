//! Undo steps, which keep only the parts of the grid that they changed.

use std::collections::VecDeque;
use std::mem;

use super::Revision;
use crate::grid::{Grid, Tile};
use crate::level::Level;

/// The oldest steps are forgotten to stay within this.
const MAX_BYTES: usize = 256 << 20;
/// The tiles that are compared, and kept, together.
const CHUNK: usize = 64;

#[derive(Default)]
pub struct History {
    past: VecDeque<Step>,
    future: Vec<Step>,
    past_bytes: usize,
}

impl History {
    /// Notes how to get from `now` back to `before`, and drops what could be redone.
    pub fn record(&mut self, before: Level, revision: Revision, now: &Level) {
        self.future.clear();
        self.push(Step::between(before, revision, now));
    }

    pub fn undo(&mut self, level: &mut Level, revision: &mut Revision) {
        if let Some(step) = self.past.pop_back() {
            self.past_bytes -= step.bytes();
            self.future.push(step.apply(level, revision));
        }
    }

    pub fn redo(&mut self, level: &mut Level, revision: &mut Revision) {
        if let Some(step) = self.future.pop() {
            self.push(step.apply(level, revision));
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    fn push(&mut self, step: Step) {
        let bytes = step.bytes();
        while self.past_bytes + bytes > MAX_BYTES
            && let Some(oldest) = self.past.pop_front()
        {
            self.past_bytes -= oldest.bytes();
        }
        self.past_bytes += bytes;
        self.past.push_back(step);
    }
}

/// The way to another state from the one beside it.
struct Step {
    /// That state. Where there is a `patch`, its grid is only a stand-in.
    level: Level,
    revision: Revision,
    patch: Option<Patch>,
}

/// The chunks in which two grids of one size differ.
struct Patch {
    chunks: Vec<usize>,
    tiles: Vec<Tile>,
}

impl Step {
    fn between(mut level: Level, revision: Revision, from: &Level) -> Self {
        let size = |grid: &Grid| (grid.rows(), grid.cols());
        let patch = (size(&level.grid) == size(&from.grid)).then(|| {
            let stand_in = Grid::new(1, 1).expect("one cell is within the limits");
            Patch::between(&mem::replace(&mut level.grid, stand_in), &from.grid)
        });
        Self {
            level,
            revision,
            patch,
        }
    }

    /// Goes to this step's state, and returns the step back.
    fn apply(mut self, level: &mut Level, revision: &mut Revision) -> Self {
        if let Some(patch) = &self.patch {
            self.level.grid = patch.applied_to(&level.grid);
        }
        let left = mem::replace(level, self.level);
        Self::between(left, mem::replace(revision, self.revision), level)
    }

    fn bytes(&self) -> usize {
        let patch = |patch: &Patch| size_of_val(&patch.chunks[..]) + patch.tiles.len();
        let level = &self.level;
        size_of::<Self>()
            + self.patch.as_ref().map_or(level.grid.tiles().len(), patch)
            + size_of_val(&level.pickups[..])
            + size_of_val(&level.enemies[..])
    }
}

impl Patch {
    fn between(wanted: &Grid, from: &Grid) -> Self {
        let (mut chunks, mut tiles) = (Vec::new(), Vec::new());
        if !wanted.is_same(from) {
            let pairs = wanted.tiles().chunks(CHUNK).zip(from.tiles().chunks(CHUNK));
            for (index, (wanted, from)) in pairs.enumerate() {
                // Without an early exit, the comparison is a few vector instructions.
                let differs = |any, (a, b): (&Tile, &Tile)| any | (a != b);
                if wanted.iter().zip(from).fold(false, differs) {
                    chunks.push(index);
                    tiles.extend_from_slice(wanted);
                }
            }
        }
        Self { chunks, tiles }
    }

    fn applied_to(&self, grid: &Grid) -> Grid {
        if self.chunks.is_empty() {
            return grid.clone();
        }
        super::shapes::repainted(grid, |tiles| {
            for (index, chunk) in self.chunks.iter().zip(self.tiles.chunks(CHUNK)) {
                tiles[index * CHUNK..][..chunk.len()].copy_from_slice(chunk);
            }
        })
    }
}
