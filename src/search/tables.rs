//! What is derived from one grid and one set of moves, each part when it is first needed.

use std::sync::OnceLock;

use super::expand::{JumpTable, Masks, ScanBits};
use super::landmarks::Landmarks;
use super::{Algorithm, Heuristic, Regions, Settings};
use crate::grid::{Grid, Moves};

pub(super) struct Tables {
    /// A clone, so that an edit to the original shows as another grid.
    pub grid: Grid,
    pub moves: Moves,
    masks: OnceLock<Masks>,
    scan_bits: OnceLock<ScanBits>,
    jump_table: OnceLock<JumpTable>,
    landmarks: OnceLock<Landmarks>,
    regions: OnceLock<Regions>,
}

impl Tables {
    pub fn new(grid: &Grid, moves: &Moves) -> Self {
        Self {
            grid: grid.clone(),
            moves: moves.clone(),
            masks: OnceLock::new(),
            scan_bits: OnceLock::new(),
            jump_table: OnceLock::new(),
            landmarks: OnceLock::new(),
            regions: OnceLock::new(),
        }
    }

    pub fn serve(&self, grid: &Grid, moves: &Moves) -> bool {
        self.grid.is_same(grid) && self.moves == *moves
    }

    /// Builds all that a search with the resolved `settings` reads.
    pub fn build_for(&self, settings: &Settings) {
        if !matches!(self.moves, Moves::Hops(_)) {
            self.masked_grid();
        }
        match settings.algorithm {
            Algorithm::Jps => _ = self.scan_bits(),
            Algorithm::JpsPlus => _ = self.jump_table(),
            _ => {}
        }
        if settings.heuristic == Some(Heuristic::Landmarks) {
            self.landmarks();
        }
    }

    pub fn masked_grid(&self) -> (&Grid, &Masks) {
        (
            &self.grid,
            self.masks.get_or_init(|| Masks::new(&self.grid)),
        )
    }

    pub fn scan_bits(&self) -> &ScanBits {
        self.scan_bits
            .get_or_init(|| ScanBits::new(&self.grid, self.masked_grid().1))
    }

    pub fn jump_table(&self) -> &JumpTable {
        self.jump_table
            .get_or_init(|| JumpTable::new(&self.grid, self.masked_grid().1, &self.moves))
    }

    pub fn landmarks(&self) -> &Landmarks {
        self.landmarks.get_or_init(|| Landmarks::new(self))
    }

    pub fn built_landmarks(&self) -> Option<&Landmarks> {
        self.landmarks.get()
    }

    pub fn regions(&self) -> &Regions {
        self.regions
            .get_or_init(|| Regions::new(&self.grid, &self.moves))
    }
}
