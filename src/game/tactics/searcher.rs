//! Runs the enemies' searches, whole or a budget at a time, and turns them into routes.

use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

use super::{Situation, greedy};
use crate::game::route::Route;
use crate::game::{Enemy, EnemyQuery, Search};
use crate::grid::{Cell, Moves, Tile};
use crate::level::EnemyKind;
use crate::search::{Footprint, Observer, Outcome, Pathfinder, Regions};

#[derive(Default)]
pub(in crate::game) struct SearchRunner {
    finder: Pathfinder,
    /// By enemy, a finder that is paused in its search.
    thinkers: BTreeMap<usize, Pathfinder>,
    /// The regions of a grid on which a search has failed, so that no other has to.
    regions: Option<Arc<Regions>>,
    records: bool,
}

/// A clone leaves the search memory behind, so each of its thinkers catches up once.
impl Clone for SearchRunner {
    fn clone(&self) -> Self {
        Self {
            finder: self.finder.fork(),
            thinkers: BTreeMap::new(),
            regions: self.regions.clone(),
            records: self.records,
        }
    }
}

impl SearchRunner {
    /// Lets each enemy for which `target` names a cell search for it.
    pub fn search_all(
        &mut self,
        situation: &Situation,
        enemies: &mut [Enemy],
        mut target: impl FnMut(usize, &mut Enemy) -> Option<Cell>,
    ) {
        self.regions
            .take_if(|regions| !regions.is_of(situation.grid));
        let mut room = FootprintRoom::new(self.records);
        for (id, enemy) in enemies.iter_mut().enumerate() {
            if let Some(target) = target(id, enemy) {
                self.pursue(situation, id, enemy, target, room.is_left());
            }
            room.take(enemy.search());
        }
    }

    fn pursue(
        &mut self,
        situation: &Situation,
        id: usize,
        enemy: &mut Enemy,
        target: Cell,
        record: bool,
    ) {
        let at = enemy.actor.at;
        let target = self.within_limit(situation, enemy, target);
        let keeps_route = keeps_route(situation, enemy, target);
        if !enemy.search().is_some_and(|search| search.thinking) {
            // A search that is rationed costs little, and is there to be watched running out.
            let is_rationed = enemy.spawn.budget.is_some() || enemy.limit().is_some();
            let regions = self.regions.as_ref().filter(|_| !is_rationed);
            if regions.is_some_and(|regions| !regions.connected(at, target)) {
                enemy.route = Route::default();
                enemy.search.take_if(|search| !search.failed);
                return;
            }
            if keeps_route && enemy.limit().is_none() {
                return;
            }
            let query = EnemyQuery::new(situation, &enemy.spawn, at, target);
            let old = enemy.search.take().and_then(|search| search.footprint);
            let search = enemy
                .search
                .insert(Box::new(Search::new(query, situation.tick)));
            // Unless a clone of the world still shows the old footprint, its memory serves again.
            let spare = old.and_then(Arc::into_inner);
            search.footprint = spare.map(Arc::new);
        }
        let Some(search) = enemy.search.as_deref_mut() else {
            return;
        };
        let budget = enemy.spawn.budget.map(|budget| u64::from(budget.get()));
        let Some(outcome) = self.advance(id, search, budget, record) else {
            if let Some(limit) = search.query.limit {
                (search.thinking, search.failed) = (false, true);
                search.nodes_explored = limit.into();
                enemy.route = Route::default();
            }
            return;
        };

        search.thinking = false;
        search.nodes_explored = outcome.nodes_explored;
        search.inexact = !outcome.is_shortest();
        search.failed = outcome.path.is_err();
        enemy.route = match &outcome.path {
            Ok(_) if keeps_route && search.query.limit.is_some() => return,
            Err(_) if search.query.limit.is_some() => Route::default(),
            Ok(path) if at == search.query.start => {
                let is_greedy = enemy.spawn.kind == EnemyKind::Greedy;
                let dive = is_greedy
                    .then(|| greedy::dive(&search.query, &mut enemy.trap, &mut self.finder));
                dive.flatten().map_or_else(
                    || Route::along(path),
                    |cells| Route::through(cells, &search.query.grid),
                )
            }
            Ok(path) => {
                // The way back enters the start, whose cost the way out did not pay.
                let reach = search.strayed + u32::from(Tile::MAX_COST);
                Route::joining(path, &search.query.grid, at, reach)
            }
            Err(_) => {
                let regions = || Arc::new(Regions::new(situation.grid, &Moves::Four));
                self.regions.get_or_insert_with(regions);
                Route::default()
            }
        };
    }

    /// An enemy with a limit heads for a cell of its own choice only while it can find both that
    /// and its quarry. So whether it steps depends on the quarry's cell alone.
    fn within_limit(&mut self, situation: &Situation, enemy: &Enemy, target: Cell) -> Cell {
        let quarry = situation.quarry();
        let mut finds = |cell| {
            EnemyQuery::new(situation, &enemy.spawn, enemy.actor.at, cell)
                .finds_target(&mut self.finder)
        };
        if enemy.limit().is_none() || target == quarry || (finds(quarry) && finds(target)) {
            target
        } else {
            quarry
        }
    }

    /// Gives `search` its share of a tick.
    fn advance(
        &mut self,
        id: usize,
        search: &mut Search,
        budget: Option<u64>,
        record: bool,
    ) -> Option<Outcome> {
        let done = search.nodes_explored;
        let mut footprint = search.footprint.take().filter(|_| record);
        let resumes = done > 0 && self.thinkers.contains_key(&id);
        // A footprint that lacks its start waits for the next search.
        let record = record && (footprint.is_some() || !resumes);
        let finder = match self.thinkers.entry(id) {
            _ if budget.is_none() => &mut self.finder,
            Entry::Occupied(thinker) if resumes => thinker.into_mut(),
            entry => {
                // All thinkers share the tables, which are brought up to date here once.
                let (grid, settings) = (&search.query.grid, &search.query.settings);
                _ = self.finder.prepare(grid, settings, 1);
                entry.insert_entry(self.finder.fork()).into_mut()
            }
        };
        let slice = SearchSlice {
            query: &search.query,
            done,
            budget: budget.unwrap_or(u64::MAX),
            resumes,
        };
        let outcome = if record {
            let footprint = Arc::make_mut(footprint.get_or_insert_default());
            if !resumes {
                footprint.clear();
            }
            slice.run(finder, footprint)
        } else {
            slice.run(finder, &mut ())
        };
        search.nodes_explored = done.saturating_add(slice.budget);
        search.footprint = footprint;
        if outcome.is_some() {
            self.thinkers.remove(&id);
        }
        outcome
    }

    /// Starts or stops keeping footprints. Those of the present searches are made up for.
    pub fn record_footprints(&mut self, on: bool, enemies: &mut [Enemy]) {
        self.records = on;
        let mut room = FootprintRoom::new(on);
        for search in enemies
            .iter_mut()
            .filter_map(|enemy| enemy.search.as_deref_mut())
        {
            if !room.is_left() {
                search.footprint = None;
            } else if search.footprint.is_none() {
                let mut footprint = Footprint::default();
                search.repeat(&mut self.finder, &mut footprint);
                search.footprint = Some(Arc::new(footprint));
            }
            room.take(Some(search));
        }
    }

    /// Drops the paused searches. Their enemies catch up when they next think.
    pub fn forget_thinkers(&mut self) {
        self.thinkers.clear();
    }
}

/// Whether the enemy walks on without a new search. Only shortest paths found at once are sure
/// to agree from one cell to the next; searching again for the others can undo each step.
fn keeps_route(situation: &Situation, enemy: &Enemy, target: Cell) -> bool {
    enemy.search().is_some_and(|search| {
        (search.inexact || enemy.spawn.budget.is_some())
            && enemy.route.next(enemy.actor.at).is_some()
            && search.query.target == target
            && search.query.grid.is_same(situation.grid)
    })
}

/// One tick's part of a search.
struct SearchSlice<'a> {
    query: &'a EnemyQuery,
    done: u64,
    budget: u64,
    /// Whether the finder is paused just where this part begins.
    resumes: bool,
}

impl SearchSlice<'_> {
    fn run(&self, finder: &mut Pathfinder, observer: &mut impl Observer) -> Option<Outcome> {
        if self.resumes {
            finder.resume(self.budget, observer)
        } else {
            self.query
                .run(finder, self.done.saturating_add(self.budget), observer)
        }
    }
}

/// What is left of the memory for footprints. Nobody could read more of them on one screen.
struct FootprintRoom {
    searches: usize,
    cells: usize,
}

impl FootprintRoom {
    fn new(records: bool) -> Self {
        Self {
            searches: if records { 64 } else { 0 },
            cells: 8 << 20,
        }
    }

    fn is_left(&self) -> bool {
        self.searches > 0 && self.cells > 0
    }

    fn take(&mut self, search: Option<&Search>) {
        if let Some(footprint) = search.and_then(Search::footprint) {
            let cells = footprint.opened.len() + footprint.expanded.len();
            self.searches = self.searches.saturating_sub(1);
            self.cells = self.cells.saturating_sub(cells);
        }
    }
}
