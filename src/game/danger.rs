//! The cells in which an enemy with a limit would find the player.

use super::flood::LocalFlood;
use super::tactics::Situation;
use super::{Enemy, EnemyQuery, World};
use crate::grid::{Cell, Grid, Tile};
use crate::search::{Algorithm, Footprint, Pathfinder};

/// Where one enemy's next search would find the player.
#[derive(Clone, Debug)]
pub struct DangerZone {
    /// Its index in [`World::enemies`].
    pub enemy: usize,
    /// Its search, for a player on whichever cell was tried last.
    query: EnemyQuery,
    cells: Vec<Cell>,
    /// The cells still to be tried. The next is last: the nearest to the player, or for Dijkstra
    /// the farthest from the enemy.
    untried: Vec<Cell>,
}

/// The zones of all enemies with a limit. Each cell is settled by the enemy's real search.
///
/// Keep one and [`update`](Self::update) it after each tick: only the zone of an enemy that has
/// moved, or whose board has changed, is worked out again.
#[derive(Debug, Default)]
pub struct DangerZones {
    zones: Vec<DangerZone>,
    finder: Pathfinder,
}

impl DangerZones {
    /// The whole zones of `world`.
    pub fn of(world: &World) -> Self {
        let mut zones = Self::default();
        zones.update(world, u64::MAX);
        zones
    }

    /// Follows `world`, trying cells for about `expansions`, and says whether the zones are whole.
    /// If not, they hold the cells nearest to the player, and the next call goes on.
    pub fn update(&mut self, world: &World, mut expansions: u64) -> bool {
        let mut earlier = std::mem::take(&mut self.zones).into_iter().peekable();
        for (id, enemy) in world.enemies().iter().enumerate() {
            while earlier.next_if(|zone| zone.enemy < id).is_some() {}
            let Some(query) = next_search(world, enemy) else {
                continue;
            };
            let kept = earlier.next_if(|zone| zone.enemy == id && zone.holds_for(&query));
            let zone = kept.unwrap_or_else(|| DangerZone::new(id, query, world.player().at));
            self.zones.push(zone);
        }
        let mut zones = Vec::from_iter(&mut self.zones);
        zones.sort_by_key(|zone| zone.query.start.manhattan(world.player().at));
        (zones.into_iter()).all(|zone| zone.fill(&mut self.finder, &mut expansions))
    }

    /// A zone for each enemy with a limit, but for those that will hunt the decoy instead.
    pub fn zones(&self) -> &[DangerZone] {
        &self.zones
    }

    /// The cells of every zone. One that is in several comes as often.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.zones.iter().flat_map(DangerZone::cells).copied()
    }
}

/// The search before the next step of `enemy`, if that has a limit and is for the player.
fn next_search(world: &World, enemy: &Enemy) -> Option<EnemyQuery> {
    enemy.limit()?;
    let tick = world.ticks() + enemy.actor.gait.ticks_to_wait().max(1);
    if world.decoy().is_some_and(|decoy| decoy.until > tick) {
        return None;
    }
    let mut grid = world.grid().clone();
    for wall in world.walls().iter().filter(|wall| wall.until <= tick) {
        grid.set(wall.at, world.level().grid.tile(wall.at));
    }
    let then = Situation {
        grid: &grid,
        ..world.situation()
    };
    let at = enemy.actor.at;
    Some(EnemyQuery::new(&then, &enemy.spawn, at, at))
}

impl DangerZone {
    fn new(enemy: usize, query: EnemyQuery, player: Cell) -> Self {
        let mut untried = candidates(&query);
        if query.settings.algorithm != Algorithm::Dijkstra {
            untried.sort_unstable_by_key(|&cell| (std::cmp::Reverse(cell.manhattan(player)), cell));
        }
        // No cell is expanded twice, so a limit that covers the map is never reached.
        let is_ample = (query.limit).is_some_and(|limit| limit as usize >= query.grid.open_count());
        let (mut cells, untried) = if is_ample {
            (untried, Vec::new())
        } else {
            (Vec::new(), untried)
        };
        cells.sort_unstable();
        Self {
            enemy,
            query,
            cells,
            untried,
        }
    }

    /// Its cells in reading order, the enemy's own among them.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether the enemy would find a player on `cell`.
    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    fn holds_for(&self, query: &EnemyQuery) -> bool {
        let own = &self.query;
        (own.start, own.limit, &own.settings) == (query.start, query.limit, &query.settings)
            && (own.grid.is_same(&query.grid) || own.grid == query.grid)
    }

    fn fill(&mut self, finder: &mut Pathfinder, expansions: &mut u64) -> bool {
        while *expansions > 0
            && let Some(cell) = self.untried.pop()
        {
            self.query.target = cell;
            if self.query.settings.algorithm == Algorithm::Dijkstra {
                self.flood(finder);
            } else if self.query.finds_target(finder) {
                self.cells.push(cell);
            }
            *expansions = expansions.saturating_sub(self.query.limit.map_or(1, u64::from));
        }
        self.cells.sort_unstable();
        self.untried.is_empty()
    }

    /// Dijkstra expands in one order whatever its target, so one search settles every cell that
    /// it expands, and one that gives up settles all.
    fn flood(&mut self, finder: &mut Pathfinder) {
        let mut footprint = Footprint::default();
        let has_found = self.query.run(finder, u64::MAX, &mut footprint).is_some();
        self.cells = footprint.expanded;
        self.cells.sort_unstable();
        let found = &self.cells;
        self.untried
            .retain(|cell| has_found && found.binary_search(cell).is_err());
    }
}

/// The cells that `query` could expand within its limit, whatever its target.
fn candidates(query: &EnemyQuery) -> Vec<Cell> {
    let (grid, start): (&Grid, _) = (&query.grid, query.start);
    let limit = query.limit.unwrap_or(u32::MAX);
    let dearest = if grid.has_terrain() {
        Tile::MAX_COST
    } else {
        1
    };
    // Each cell of a path is expanded before the next, unless the search jumps.
    let steps = match query.settings.algorithm.jumps() {
        true => u32::MAX,
        false => limit - 1,
    };
    let is_near = |cell: Cell, _| cell.manhattan(start) <= steps;
    LocalFlood::through(grid, start, steps.saturating_mul(dearest.into()), is_near)
        .cells()
        .to_vec()
}
