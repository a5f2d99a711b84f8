//! The ground around the player as a small graph, for looking many moves ahead.

use std::sync::OnceLock;

use super::actor::{Actor, Gait, entry_cost};
use super::flood::{LocalFlood, neighbours};
use crate::grid::{Cell, Grid};

/// A cell's number in an [`Arena`].
pub(super) type Spot = u16;

/// An actor as a plan imagines it.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub spot: Spot,
    pub gait: Gait,
}

impl Body {
    /// The same on `spot`, which is its own or a neighbour.
    #[inline]
    pub fn moved(mut self, arena: &Arena, spot: Spot) -> Self {
        if spot != self.spot {
            self.gait.step(arena.cost(spot));
        }
        Self { spot, ..self }
    }

    #[inline]
    fn steps(self, arena: &Arena) -> &[Spot] {
        if self.gait.is_ready() {
            arena.neighbours(self.spot)
        } else {
            &[]
        }
    }

    /// Whether it can step onto `spot` in the tick that has begun.
    #[inline]
    pub fn can_enter(self, arena: &Arena, spot: Spot) -> bool {
        self.steps(arena).contains(&spot)
    }

    /// All that it can be after the tick that has begun; staying comes last.
    #[inline]
    pub fn options(self, arena: &Arena) -> impl Iterator<Item = Self> + Clone {
        let steps = self.steps(arena).iter();
        steps
            .map(move |&spot| self.moved(arena, spot))
            .chain([self])
    }
}

/// The cells nearest to a centre. Its size is bounded, so what is done on it costs no more
/// on a large map than on a small one.
pub(super) struct Arena {
    grid: Grid,
    flood: LocalFlood,
    /// By the flood's slot.
    spots: Vec<Option<Spot>>,
    /// By spot, its neighbours in the order of [`Direction::ALL`](super::Direction::ALL), and their number.
    links: Vec<([Spot; 4], u8)>,
    costs: Vec<u8>,
    distances: Vec<OnceLock<Box<[u8]>>>,
    is_whole: bool,
}

impl Arena {
    /// Any distance this large or larger, or none at all.
    pub const FAR: u8 = u8::MAX;
    const MOST_CELLS: usize = 1200;
    /// No cell is further than this from the centre.
    pub const REACH: u32 = 120;

    pub fn new(grid: &Grid, centre: Cell) -> Self {
        let flood = LocalFlood::with_limit(grid, centre, Self::REACH, Self::MOST_CELLS);
        let mut spots = vec![None; flood.slots()];
        let slots = flood.cells().iter().filter_map(|&cell| flood.slot(cell));
        slots
            .zip(0..)
            .for_each(|(slot, spot)| spots[slot] = Some(spot));
        let mut is_whole = true;
        let link = |&cell: &Cell| {
            let (mut links, mut count) = ([0; 4], 0);
            for next in neighbours(grid, cell) {
                match flood.slot(next).and_then(|slot| spots[slot]) {
                    Some(spot) => {
                        links[usize::from(count)] = spot;
                        count += 1;
                    }
                    None => is_whole = false,
                }
            }
            (links, count)
        };
        Self {
            grid: grid.clone(),
            links: flood.cells().iter().map(link).collect(),
            costs: flood
                .cells()
                .iter()
                .map(|&cell| entry_cost(grid, cell))
                .collect(),
            distances: vec![OnceLock::new(); flood.cells().len()],
            is_whole,
            spots,
            flood,
        }
    }

    /// Whether it holds all the ground that can be reached from its centre.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// The memory that it takes once every distance has been asked for, roughly.
    pub fn most_bytes(&self) -> usize {
        let spots = self.links.len();
        spots * (spots + 64) + 8 * self.spots.len()
    }

    /// Whether it is the ground around `cell`, or all of `grid` that can be reached from there.
    pub fn is_valid_for(&self, grid: &Grid, cell: Cell) -> bool {
        self.grid.is_same(grid)
            && self
                .spot(cell)
                .is_some_and(|spot| self.is_whole || spot == 0)
    }

    /// `actor`, if it stands here.
    pub fn body(&self, actor: &Actor) -> Option<Body> {
        let (spot, gait) = (self.spot(actor.at)?, actor.gait);
        Some(Body { spot, gait })
    }

    /// Every cell, by spot.
    pub fn cells(&self) -> &[Cell] {
        self.flood.cells()
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        self.cells()[usize::from(spot)]
    }

    pub fn spot(&self, cell: Cell) -> Option<Spot> {
        self.spots[self.flood.slot(cell)?]
    }

    #[inline]
    pub fn neighbours(&self, spot: Spot) -> &[Spot] {
        let (links, count) = &self.links[usize::from(spot)];
        &links[..usize::from(*count)]
    }

    /// What it costs to enter `spot`.
    #[inline]
    fn cost(&self, spot: Spot) -> u8 {
        self.costs[usize::from(spot)]
    }

    /// The cost from `origin` to each spot, worked out when it is first asked for.
    #[inline]
    pub fn distances(&self, origin: Spot) -> &[u8] {
        self.distances[usize::from(origin)].get_or_init(|| self.measure(origin))
    }

    #[inline]
    pub fn distance(&self, from: Spot, to: Spot) -> u8 {
        self.distances(from)[usize::from(to)]
    }

    /// The larger of the rows and the columns between two spots.
    #[inline]
    pub fn gap(&self, a: Spot, b: Spot) -> u16 {
        let (a, b) = (self.cell(a), self.cell(b));
        a.row.abs_diff(b.row).max(a.col.abs_diff(b.col))
    }

    fn measure(&self, origin: Spot) -> Box<[u8]> {
        let mut distances: Box<[u8]> = vec![Self::FAR; self.links.len()].into();
        distances[usize::from(origin)] = 0;
        let mut queue = Vec::with_capacity(self.links.len());
        queue.push(origin);
        let mut done = 0;
        while let Some(&spot) = queue.get(done) {
            done += 1;
            for &next in self.neighbours(spot) {
                let distance = distances[usize::from(spot)].saturating_add(self.cost(next));
                if distance < distances[usize::from(next)] {
                    distances[usize::from(next)] = distance;
                    queue.push(next);
                }
            }
        }
        distances
    }
}
