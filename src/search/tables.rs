//! What is derived from one grid and one set of moves, each part when it is first needed.

use std::sync::Arc;

use super::expand::{JumpTable, ScanBits};
use super::hierarchy::{JumpGraph, RankedGraph};
use super::landmarks::Landmarks;
use super::move_map::{GridChanges, MoveMap};
use super::pacing::Allowance;
use super::plan::Plan;
use super::table::{TableKind, TableState};
use super::{Algorithm, Regions, SearchError};
use crate::grid::{Cell, Grid};

#[derive(Clone)]
pub(super) struct Tables {
    pub map: Arc<MoveMap>,
    pub scan_bits: TableState<ScanBits>,
    pub jump_table: TableState<JumpTable>,
    pub regions: TableState<Regions>,
    pub landmarks: TableState<Landmarks>,
    pub contraction: TableState<Option<RankedGraph>>,
    pub jump_graph: TableState<JumpGraph>,
}

impl Tables {
    pub fn new(map: MoveMap) -> Self {
        Self {
            map: Arc::new(map),
            scan_bits: TableState::default(),
            jump_table: TableState::default(),
            regions: TableState::default(),
            landmarks: TableState::default(),
            contraction: TableState::default(),
            jump_graph: TableState::default(),
        }
    }

    /// Takes over the edits that lead to `grid`. What they outdate is mended, or built again,
    /// only when it is next needed.
    pub fn follow(&mut self, grid: &Grid, changes: &mut GridChanges) {
        // Builders hold the map, which would have to be copied for them.
        self.scan_bits.drop_builder();
        self.jump_table.drop_builder();
        self.regions.drop_builder();
        self.landmarks.drop_builder();
        self.contraction.drop_builder();
        self.jump_graph.drop_builder();
        Arc::make_mut(&mut self.map).follow(grid, changes);
        if !changes.walls.is_empty() {
            let most = self.map.most_mended();
            self.scan_bits.outdate(&changes.walls, most);
            self.jump_table.outdate(&changes.walls, most);
            self.regions.set_aside();
            self.contraction.set_aside();
            self.jump_graph.set_aside();
        }
        if changes.any {
            self.landmarks.set_aside();
        }
    }

    #[inline]
    pub fn ranked_graph(&self) -> Option<&RankedGraph> {
        self.contraction.get()?.as_ref().as_ref()
    }

    /// Asks for what `algorithm` reads first about the ends of a query, while that is set up.
    #[inline]
    pub fn prefetch_ends(&self, algorithm: Algorithm, ends: [Cell; 2]) {
        let indices = ends.map(|end| self.map.grid.index(end));
        match (algorithm, self.ranked_graph(), self.jump_graph.get()) {
            (Algorithm::Hierarchy, Some(graph), _) => graph.prefetch_ends(indices),
            (Algorithm::Hierarchy, _, Some(graph)) => graph.prefetch_ends(indices),
            (Algorithm::Jps, ..) => self.scan_bits.built().prefetch_start(&self.map, ends[0]),
            _ => {}
        }
    }

    /// Whether there were landmarks once, and are none since an edit.
    #[inline]
    pub fn are_landmarks_set_aside(&self) -> bool {
        !self.has(TableKind::Landmarks) && self.landmarks.was_set_aside()
    }

    /// Whether `hierarchy` could be used once, and cannot since an edit.
    #[inline]
    pub fn is_hierarchy_set_aside(&self) -> bool {
        !self.has(TableKind::JumpGraph) && self.contraction.was_set_aside()
    }

    /// Whether the table of `kind` can be used.
    #[inline]
    pub fn has(&self, kind: TableKind) -> bool {
        match kind {
            TableKind::ScanBits => self.scan_bits.get().is_some(),
            TableKind::JumpTable => self.jump_table.get().is_some(),
            TableKind::Regions => self.regions.get().is_some(),
            TableKind::Landmarks => self.landmarks.get().is_some(),
            TableKind::Contraction => self.ranked_graph().is_some(),
            TableKind::JumpGraph => {
                self.ranked_graph().is_some() || self.jump_graph.get().is_some()
            }
        }
    }

    /// Whether no work is left on the table of `kind`, which may have turned out not to pay.
    #[inline]
    pub fn is_decided(&self, kind: TableKind) -> bool {
        self.has(kind) || kind == TableKind::Contraction && self.contraction.get().is_some()
    }

    /// Builds the tables that `plan` reads, unless `stop` says to.
    #[inline]
    pub fn build_for(
        &self,
        plan: &Plan,
        stop: &mut dyn FnMut() -> bool,
    ) -> Result<(), SearchError> {
        plan.tables().try_for_each(|kind| self.build(kind, stop))
    }

    #[inline]
    pub fn build(
        &self,
        kind: TableKind,
        stop: &mut dyn FnMut() -> bool,
    ) -> Result<(), SearchError> {
        let is_ready = self.work_on(kind, &mut Allowance::Until(stop));
        is_ready.then_some(()).ok_or(SearchError::Stopped)
    }

    /// Works on the table of `kind` while `allowance` lasts, and says whether it is done.
    pub fn work_on(&self, kind: TableKind, allowance: &mut Allowance) -> bool {
        self.is_decided(kind)
            || match kind {
                TableKind::ScanBits => self.scan_bits.obtain(&self.map, allowance).is_some(),
                TableKind::JumpTable => self.jump_table.obtain(&self.map, allowance).is_some(),
                TableKind::Regions => self.build_regions(allowance).is_some(),
                TableKind::Landmarks => self.build_landmarks(allowance).is_some(),
                TableKind::Contraction => self.contract(allowance).is_some(),
                TableKind::JumpGraph => self.build_jump_graph(allowance).is_some(),
            }
    }

    fn contract(&self, allowance: &mut Allowance) -> Option<&Arc<Option<RankedGraph>>> {
        self.contraction.build(allowance, |meter| {
            let map = self.map.clone();
            async move { RankedGraph::build(&map, &meter).await }
        })
    }

    fn build_jump_graph(&self, allowance: &mut Allowance) -> Option<&Arc<JumpGraph>> {
        let (map, landmarks) = (self.map.clone(), self.build_landmarks(allowance)?.clone());
        self.jump_graph.build(allowance, |meter| async move {
            JumpGraph::build(&map, landmarks, &meter).await
        })
    }

    fn build_regions(&self, allowance: &mut Allowance) -> Option<&Arc<Regions>> {
        let map = self.map.clone();
        self.regions.build(allowance, |meter| async move {
            Regions::build(&map.grid, &map.moves, map.corners, &meter).await
        })
    }

    fn build_landmarks(&self, allowance: &mut Allowance) -> Option<&Arc<Landmarks>> {
        let (map, regions) = (self.map.clone(), self.build_regions(allowance)?.clone());
        self.landmarks.build(allowance, |meter| async move {
            Landmarks::build(&map, &regions, &meter).await
        })
    }
}
