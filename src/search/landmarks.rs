//! The landmark heuristic: by the triangle inequality, two cells are at least as far apart as
//! their distances to a third differ.

use super::Side;
use super::expand::Lengths;
use super::flood::{Flood, UNREACHED};
use super::prefetch::prefetch;
use super::tables::Tables;
use crate::grid::{Cell, Cost, Moves};

/// One cell's distances to a group of landmarks, which one vector instruction handles.
type Group = [u16; LANES];
const LANES: usize = 8;

/// A fourth group saves fewer expansions than it costs to read.
const MOST_GROUPS: usize = 3;
/// Larger maps get fewer landmarks, down to one group, to stay within this.
const MEMORY: usize = 64 << 20;
/// Units in a straight step, finest first, at which a diagonal loses little by being rounded down.
/// Distances over rounded-down steps fit 16 bits and still make a consistent lower bound.
const COARSE_STEPS: [u64; 5] = [169, 29, 17, 5, 3];

pub(super) struct Landmarks {
    /// Each cell's groups, side by side.
    distances: Vec<Group>,
    groups: usize,
    /// The cost of one unit of distance, with 16 binary places.
    unit: u64,
    symmetric: bool,
    /// The landmarks of the largest region.
    pub cells: Vec<Cell>,
}

impl Landmarks {
    /// Gives each region landmarks of its own, each as far as can be from those before it.
    pub fn new(tables: &Tables) -> Self {
        let grid = &tables.grid;
        let cell_count = grid.tiles().len();
        let groups = (MEMORY / (cell_count * size_of::<Group>())).clamp(1, MOST_GROUPS);
        let mut picker = Picker::new(tables);
        let mut flood = Flood::default();

        // From the first cell of each region, the farthest is on its rim.
        flood.fill(tables, Lengths::TRUE, &picker.picks);
        picker.pick_farthest(&flood.distances);
        flood.fill(tables, Lengths::TRUE, &picker.picks);
        let diameter = flood.distances.iter().filter(|&&d| d != UNREACHED).max();
        let lengths = fitting_lengths(&tables.moves, Cost(diameter.copied().unwrap_or(0)));

        let mut distances = vec![Group::default(); cell_count * groups];
        let mut nearest = vec![u16::MAX; cell_count];
        let mut cells = Vec::new();
        for landmark in 0..groups * LANES {
            cells.extend(picker.picks.get(picker.largest_region));
            flood.fill(tables, lengths, &picker.picks);
            let rows = distances.chunks_exact_mut(groups);
            for ((row, nearest), &distance) in rows.zip(&mut nearest).zip(&flood.distances) {
                let distance = distance.min(u16::MAX.into()) as u16;
                row[landmark / LANES][landmark % LANES] = distance;
                *nearest = distance.min(*nearest);
            }
            picker.pick_farthest(&nearest);
        }
        cells.sort_unstable();
        cells.dedup();
        let offsets = tables.moves.offsets();
        let reversible = offsets
            .iter()
            .all(|offset| offsets.contains(&offset.reversed()));
        Self {
            distances,
            groups,
            unit: (Cost::STEP.0 << 16) / lengths.straight,
            symmetric: reversible && !grid.has_terrain(),
            cells,
        }
    }

    /// Lower bounds on the cost between any cell and the one at `target`, for a search of `side`.
    pub fn bound(&self, target: usize, side: Side) -> LandmarkBound<'_> {
        let distances = &self.distances[..];
        let (mut above, mut below) = ([[u16::MAX; LANES]; MOST_GROUPS], [[0; LANES]; MOST_GROUPS]);
        let own = &distances[target * self.groups..][..self.groups];
        // Where the way back may cost more, only one sign of the difference is a bound.
        if self.symmetric || side == Side::Forward {
            above[..self.groups].copy_from_slice(own);
        }
        if self.symmetric || side == Side::Backward {
            below[..self.groups].copy_from_slice(own);
        }
        LandmarkBound {
            distances,
            groups: self.groups,
            above,
            below,
            unit: self.unit,
        }
    }
}

pub(super) struct LandmarkBound<'a> {
    distances: &'a [Group],
    groups: usize,
    /// A cell's distances count by how far they are above the one, or below the other.
    above: [Group; MOST_GROUPS],
    below: [Group; MOST_GROUPS],
    unit: u64,
}

impl LandmarkBound<'_> {
    #[inline(always)]
    pub fn expect(&self, index: usize) {
        prefetch(self.distances, index * self.groups);
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> Cost {
        let own = &self.distances[index * self.groups..][..self.groups];
        let mut best = Group::default();
        for ((own, above), below) in own.iter().zip(&self.above).zip(&self.below) {
            for lane in 0..LANES {
                let gap =
                    own[lane].saturating_sub(above[lane]) | below[lane].saturating_sub(own[lane]);
                best[lane] = best[lane].max(gap);
            }
        }
        Cost((u64::from(best.into_iter().fold(0, u16::max)) * self.unit) >> 16)
    }
}

/// The finest units in which `diameter` fits 16 bits. Distances that still do not are capped,
/// which weakens the bound and keeps it right.
fn fitting_lengths(moves: &Moves, diameter: Cost) -> Lengths {
    let fits = |straight: &u64| straight * diameter.whole_steps() < 60_000;
    let finest = COARSE_STEPS.into_iter().find(fits);
    Lengths {
        straight: finest.filter(|_| *moves != Moves::Four).unwrap_or(1),
    }
}

/// The next landmark of each region.
struct Picker<'a> {
    tables: &'a Tables,
    picks: Vec<Cell>,
    largest_region: usize,
}

impl<'a> Picker<'a> {
    /// Starts with each region's first cell.
    fn new(tables: &'a Tables) -> Self {
        let (grid, regions) = (&tables.grid, tables.regions());
        let (mut picks, mut sizes) = (Vec::new(), vec![0u32; regions.count()]);
        for index in 0..grid.tiles().len() {
            if let Some(region) = regions.at(index) {
                if region as usize == picks.len() {
                    picks.push(grid.cell_at(index));
                }
                sizes[region as usize] += 1;
            }
        }
        let largest_region = (0..sizes.len())
            .max_by_key(|&region| sizes[region])
            .unwrap_or(0);
        Self {
            tables,
            picks,
            largest_region,
        }
    }

    fn pick_farthest<T: Copy + Ord + Default>(&mut self, distances: &[T]) {
        let (grid, regions) = (&self.tables.grid, self.tables.regions());
        let mut farthest = vec![T::default(); self.picks.len()];
        for (index, &distance) in distances.iter().enumerate() {
            if let Some(region) = regions.at(index).map(|region| region as usize)
                && distance > farthest[region]
            {
                (farthest[region], self.picks[region]) = (distance, grid.cell_at(index));
            }
        }
    }
}
