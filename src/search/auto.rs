//! Which method `auto` takes, and which tables are worth their set-up.
//!
//! Nobody knows how many queries are to come, so searches pay for tables as they go: the work that
//! a better table could have saved is credited, and once the credit nears the next table's price,
//! calls spend it in instalments. The total is then at most about twice that of the best fixed
//! choice, and no call stalls for more than a few milliseconds, or a few times the search before it.

use std::sync::Arc;

use super::estimate::{Estimate, Linear};
use super::hierarchy::{JumpGraph, RankedGraph};
use super::landmarks::Landmarks;
use super::move_map::{GridChanges, MoveMap};
use super::pacing::{Allowance, WorkUnits};
use super::plan::{self, Plan};
use super::table::TableKind;
use super::tables::Tables;
use super::{
    Algorithm, Heuristic, NoPath, Outcome, PathQuery, Regions, SearchError, Settings, Side, Weight,
};
use crate::grid::Grid;

/// The work of a query that no table saves.
const LEAST_WORK: WorkUnits = 2_000;

/// Less than this is not worth taking up a builder for.
const LEAST_INSTALMENT: i64 = 30_000;
/// A builder and the searches push each other out of the cache, so a dear table is built in
/// stretches of a sixteenth of its price, up to this.
const LONGEST_STRETCH: i64 = 4_000_000;

/// An instalment is this many times what the latest searches earned. A table is begun when the
/// credit will last, at that rate, until it is paid for.
const INSTALMENT_RATE: i64 = 4;

/// Where contraction works it makes the jump table needless, and where not it soon gives up.
const JUMP_LADDER: [TableKind; 4] = [
    TableKind::ScanBits,
    TableKind::Contraction,
    TableKind::JumpTable,
    TableKind::JumpGraph,
];

/// One grid's tables for one set of moves, and what the searches since its last edit have earned.
#[derive(Clone)]
pub(super) struct Account {
    pub tables: Arc<Tables>,
    credit: i64,
    /// The part of the credit that the next call may spend.
    instalment: i64,
    /// Queries of different kinds save for different tables, and a price takes a pass over the grid.
    purchases: Vec<Purchase>,
    /// Whether a search has used up its whole region in vain.
    has_failed: bool,
}

/// A table that an [`Account`] saves for.
#[derive(Clone, Copy)]
struct Purchase {
    kind: TableKind,
    price: i64,
    is_begun: bool,
}

impl Account {
    pub fn new(map: MoveMap) -> Self {
        Self::without_credit(Arc::new(Tables::new(map)))
    }

    fn without_credit(tables: Arc<Tables>) -> Self {
        Self {
            tables,
            credit: 0,
            instalment: 0,
            purchases: Vec::new(),
            has_failed: false,
        }
    }

    /// The same tables, with no credit: that is spent once.
    pub fn fork(&self) -> Self {
        Self {
            has_failed: self.has_failed,
            ..Self::without_credit(self.tables.clone())
        }
    }

    /// Takes over the edits that lead to `grid`.
    #[inline]
    pub fn follow(&mut self, grid: &Grid, changes: &mut GridChanges) {
        if !self.tables.map.grid.is_same(grid) {
            Arc::make_mut(&mut self.tables).follow(grid, changes);
            (self.credit, self.instalment, self.has_failed) = (0, 0, false);
            self.purchases.clear();
        }
    }

    /// The regions, if a failure has shown them to be of use for `query`.
    pub fn regions(&self, query: &PathQuery) -> Option<&Regions> {
        let regions = self.tables.regions.get().map(Arc::as_ref);
        regions.filter(|_| self.has_failed && query.terrain.is_none())
    }

    /// Credits `expansions` of a search by `plan`.
    pub fn earn(&mut self, plan: &Plan, expansions: u64) {
        self.deposit(expansions * plan.work_a_step(&self.tables.map));
    }

    /// Credits the last `expansions` of a search, but for what it would have cost with any table.
    pub fn settle(&mut self, plan: &Plan, query: &PathQuery, outcome: &Outcome, expansions: u64) {
        let saving = saving(&self.tables.map, plan, outcome);
        self.deposit(saving.min(expansions * plan.work_a_step(&self.tables.map)));
        let is_cut_off = match &outcome.path {
            Ok(path) => path.is_partial() && outcome.nodes_explored > 16 * path.steps() as u64,
            Err(reason) => *reason == NoPath::Unreachable,
        };
        self.has_failed |= is_cut_off && plan.limit.is_none() && !query.changes_ground();
    }

    fn deposit(&mut self, work: WorkUnits) {
        self.credit += work as i64;
        self.instalment += INSTALMENT_RATE * work as i64;
    }

    /// Spends the credit on the regions if they are of use and a search has failed, and then on
    /// each of `ladder` that is better than the best one ready.
    #[inline]
    pub fn invest(&mut self, ladder: &[TableKind], are_regions_of_use: bool) {
        if self.credit <= 0 {
            return;
        }
        if are_regions_of_use && self.has_failed {
            let allowance = &mut Allowance::Credit(&mut self.credit);
            self.tables.work_on(TableKind::Regions, allowance);
        }
        let mut wanted = rungs_above(&self.tables, ladder).iter();
        if wanted.all(|&kind| self.pay_towards(kind)) {
            (self.credit, self.instalment) = (self.credit.min(0), 0);
        }
    }

    /// Spends an instalment on the table of `kind`, if it is time to. Says whether that is done.
    fn pay_towards(&mut self, kind: TableKind) -> bool {
        if self.tables.is_decided(kind) {
            return true;
        }
        self.instalment = self.instalment.min(self.credit);
        if self.instalment < LEAST_INSTALMENT {
            return false;
        }
        let known = self.purchases.iter().position(|known| known.kind == kind);
        let purchase = match known {
            Some(place) => &mut self.purchases[place],
            None => self.purchases.push_mut(Purchase {
                kind,
                price: price(&self.tables, kind) as i64,
                is_begun: false,
            }),
        };
        purchase.is_begun |= self.credit >= purchase.price - purchase.price / INSTALMENT_RATE;
        if !purchase.is_begun {
            self.instalment = 0;
            return false;
        } else if self.instalment < LONGEST_STRETCH.min(purchase.price / 16) {
            return false;
        }
        let before = self.instalment;
        let is_done = self
            .tables
            .work_on(kind, &mut Allowance::Credit(&mut self.instalment));
        self.credit -= before - self.instalment;
        is_done
    }

    /// The expansions after which A* by `plan` will have paid for the scan bits.
    pub fn expansions_until_jumps(&self, plan: &Plan) -> u64 {
        let Tables { map, scan_bits, .. } = &*self.tables;
        let owed = (scan_bits.work_left(map) + LEAST_WORK).saturating_add_signed(-self.credit);
        owed / plan.work_a_step(map) + 1
    }

    /// Builds the scan bits, once [those expansions](Self::expansions_until_jumps) are made.
    pub fn buy_scan_bits(&mut self, stop: &mut dyn FnMut() -> bool) -> Result<(), SearchError> {
        (self.credit, self.instalment) = (0, 0);
        self.tables.build(TableKind::ScanBits, stop)
    }
}

/// A plan, and the tables that its work is to pay for.
pub(super) struct ChosenPlan {
    pub plan: Plan,
    pub ladder: &'static [TableKind],
}

/// Whether only the answer matters, or also that the search is the one asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Quickest,
    AsAsked,
}

impl ChosenPlan {
    /// Spends what earlier searches have earned, and then picks from the tables that there are.
    pub fn choose(
        account: &mut Account,
        query: &PathQuery,
        asked: &Settings,
        manner: Manner,
    ) -> Result<Self, SearchError> {
        let (tables, is_quickest) = (&*account.tables, manner == Manner::Quickest);
        let map = &tables.map;
        if is_quickest && asked.algorithm == Algorithm::Hierarchy {
            let is_set_aside = match map.grid.has_terrain() {
                true => tables.are_landmarks_set_aside(),
                false => tables.is_hierarchy_set_aside(),
            };
            if is_set_aside {
                plan::check(asked.algorithm, &map.grid, &map.moves, query)?;
                return Self::choose(
                    account,
                    query,
                    &Settings::new(Algorithm::Auto, asked.moves.clone()),
                    manner,
                );
            }
        }
        let is_auto = asked.algorithm == Algorithm::Auto;
        let lacks_landmarks = is_quickest
            && asked.heuristic == Some(Heuristic::Landmarks)
            && asked.algorithm.uses_heuristic()
            && query.terrain.is_none()
            && tables.are_landmarks_set_aside();
        let ladder = match () {
            _ if lacks_landmarks => &[TableKind::Landmarks],
            _ if is_auto => ladder(&tables.map, asked, query),
            _ => &[],
        };
        account.invest(ladder, is_quickest);
        let tables = &*account.tables;
        let mut settings = if is_auto {
            choose(tables, ladder, asked)
        } else {
            asked.clone()
        };
        if settings.heuristic == Some(Heuristic::Landmarks) {
            let is_worthwhile = match tables.landmarks.get() {
                Some(_) if asked.heuristic.is_some() => true,
                Some(landmarks) => landmarks_help(&tables.map, landmarks, query),
                None => !lacks_landmarks,
            };
            settings.heuristic.take_if(|_| !is_worthwhile);
        }
        Ok(Self {
            plan: Plan::new(&tables.map.grid, settings, query)?,
            ladder,
        })
    }
}

/// The part of the work of a search that the best table could have saved.
pub(super) fn saving(map: &MoveMap, plan: &Plan, outcome: &Outcome) -> WorkUnits {
    let unsaved = match &outcome.path {
        Ok(_) if plan.settings.algorithm.jumps() || map.is_even() && plan.is_plain => LEAST_WORK,
        // Landmarks still expand the path and some of its surroundings, and slow each step.
        Ok(path) => LEAST_WORK + 3 * path.steps() as WorkUnits * plan.work_a_step(map),
        Err(_) => 0,
    };
    (outcome.nodes_explored * plan.work_a_step(map)).saturating_sub(unsaved)
}

/// The tables that `auto` can use for `query`, each making it faster than those before.
#[inline]
pub(super) fn ladder(
    map: &MoveMap,
    settings: &Settings,
    query: &PathQuery,
) -> &'static [TableKind] {
    let is_free =
        settings.heuristic.is_none() && query.terrain.is_none() && query.heuristic.is_none();
    match plan::check(Algorithm::Jps, &map.grid, &map.moves, query) {
        Ok(()) if is_free && settings.weight == Weight::ONE => &JUMP_LADDER,
        Ok(()) => &[TableKind::ScanBits, TableKind::JumpTable],
        Err(_) if is_free => &[TableKind::Landmarks],
        Err(_) => &[],
    }
}

pub(super) fn rungs_above<'a>(tables: &Tables, ladder: &'a [TableKind]) -> &'a [TableKind] {
    let best_ready = ladder.iter().rposition(|&kind| tables.has(kind));
    &ladder[best_ready.map_or(0, |rung| rung + 1)..]
}

/// `settings` with the fastest method for which a table of `ladder` is ready.
#[inline]
pub(super) fn choose(tables: &Tables, ladder: &[TableKind], settings: &Settings) -> Settings {
    let (algorithm, heuristic) = match ladder.iter().rfind(|&&kind| tables.has(kind)) {
        Some(TableKind::ScanBits) => (Algorithm::Jps, settings.heuristic),
        Some(TableKind::JumpTable) => (Algorithm::JpsPlus, settings.heuristic),
        Some(TableKind::Contraction | TableKind::JumpGraph) => {
            (Algorithm::Hierarchy, settings.heuristic)
        }
        Some(TableKind::Landmarks) => (Algorithm::AStar, Some(Heuristic::Landmarks)),
        Some(TableKind::Regions) | None => (Algorithm::AStar, settings.heuristic),
    };
    Settings {
        algorithm,
        heuristic,
        ..settings.clone()
    }
}

/// Whether the landmarks know more about `query` than the distance without walls does. Where they
/// do not, reading them only slows the search.
fn landmarks_help(map: &MoveMap, landmarks: &Landmarks, query: &PathQuery) -> bool {
    let (grid, start) = (&map.grid, query.start);
    let informed = landmarks
        .bound([grid.index(query.goal)], Side::Forward)
        .at(grid.index(start));
    informed > Linear::below(&map.moves, query.goal, grid.cheapest_cost()).from(start, 0)
}

/// About the work that the table of `kind` still needs.
pub(super) fn price(tables: &Tables, kind: TableKind) -> WorkUnits {
    let map = &tables.map;
    match kind {
        TableKind::ScanBits => tables.scan_bits.work_left(map),
        TableKind::JumpTable => tables.jump_table.work_left(map),
        TableKind::Regions => Regions::work(&map.grid, &map.moves),
        TableKind::Landmarks => Landmarks::work(map),
        TableKind::JumpGraph => Landmarks::work(map) + JumpGraph::work(map),
        TableKind::Contraction if tables.is_decided(kind) => 0,
        TableKind::Contraction => RankedGraph::work(map),
    }
}
