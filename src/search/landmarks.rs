//! The landmark heuristic: by the triangle inequality, two cells are at least as far apart as
//! their distances to a third differ.

use std::hint::black_box;
use std::ops::Range;

use super::expand::Lengths;
use super::flood::{Flood, FloodRules, UNREACHED};
use super::move_map::MoveMap;
use super::pacing::{WorkMeter, WorkUnits};
use super::prefetch::prefetch;
use super::{Regions, Side};
use crate::grid::{Cell, Cost, Grid, Moves};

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

/// The cells that a pass over the grid covers between two reports of its work.
const STRIDE: usize = 4096;

/// One cell's distances to all landmarks; zero for those that a large map does without.
pub(super) type Bearings = [u16; MOST_GROUPS * LANES];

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
    /// About the work of [`Self::build`].
    pub fn work(map: &MoveMap) -> WorkUnits {
        let floods = group_count(&map.grid) * LANES + 2;
        (Flood::work_a_cell(map) * map.grid.open_count() as WorkUnits
            + 4 * map.grid.tiles().len() as WorkUnits)
            * floods as WorkUnits
    }

    /// Gives each region landmarks of its own, each as far as can be from those before it.
    pub async fn build(map: &MoveMap, regions: &Regions, meter: &WorkMeter) -> Self {
        let grid = &map.grid;
        let (cell_count, groups) = (grid.tiles().len(), group_count(grid));
        meter.spend(2 * cell_count as WorkUnits).await;
        let mut picker = Picker::new(grid, regions);
        let mut flood = Flood::default();

        // From the first cell of each region, the farthest is on its rim.
        let mut diameter = 0;
        for is_from_rim in [false, true] {
            flood
                .fill(
                    map,
                    FloodRules::inwards(Lengths::TRUE),
                    picker.seeds(),
                    meter,
                )
                .await;
            for part in strides(cell_count) {
                let distances = &flood.distances[part.clone()];
                if is_from_rim {
                    diameter = distances
                        .iter()
                        .filter(|&&d| d != UNREACHED)
                        .fold(diameter, |a, &b| a.max(b));
                } else {
                    picker.pick_farthest(part.start, distances);
                }
                meter.spend(distances.len() as WorkUnits).await;
            }
        }
        let lengths = fitting_lengths(&map.moves, Cost(diameter));

        meter.spend(8 * (cell_count * groups) as WorkUnits).await;
        let mut distances = vec![Group::default(); cell_count * groups];
        let mut nearest = vec![u16::MAX; cell_count];
        let mut cells = Vec::new();
        for landmark in 0..groups * LANES {
            cells.extend(picker.picks.get(picker.largest_region));
            flood
                .fill(map, FloodRules::inwards(lengths), picker.seeds(), meter)
                .await;
            for part in strides(cell_count) {
                let rows = distances[part.start * groups..].chunks_exact_mut(groups);
                let nearest = &mut nearest[part.clone()];
                for ((row, nearest), &distance) in
                    rows.zip(&mut *nearest).zip(&flood.distances[part.start..])
                {
                    let distance = distance.min(u16::MAX.into()) as u16;
                    row[landmark / LANES][landmark % LANES] = distance;
                    *nearest = distance.min(*nearest);
                }
                picker.pick_farthest(part.start, nearest);
                meter.spend(3 * part.len() as WorkUnits).await;
            }
        }
        cells.sort_unstable();
        cells.dedup();
        let offsets = map.moves.offsets();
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

    /// The [bearings](Self::bearings) of the cell at `index` are about to be read.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.distances, index * self.groups);
        prefetch(&self.distances, (index + 1) * self.groups - 1);
    }

    #[inline]
    pub fn bearings(&self, index: usize) -> Bearings {
        let own = &self.distances[index * self.groups..][..self.groups];
        let groups: [Group; MOST_GROUPS] =
            std::array::from_fn(|group| own.get(group).copied().unwrap_or_default());
        std::array::from_fn(|landmark| groups.as_flattened()[landmark])
    }

    /// A lower bound on the cost between two cells, where it is the same both ways.
    #[inline(always)]
    pub fn between(&self, a: &Bearings, b: &Bearings) -> Cost {
        // As signed numbers, for which every x86-64 processor has a vector maximum.
        const SIGN: u16 = 1 << 15;
        let mut gaps = [i16::MIN; LANES];
        for (a, b) in a
            .as_chunks::<LANES>()
            .0
            .iter()
            .zip(b.as_chunks::<LANES>().0)
        {
            for lane in 0..LANES {
                gaps[lane] = gaps[lane].max((a[lane].abs_diff(b[lane]) ^ SIGN).cast_signed());
            }
        }
        // If the compiler sees where the lanes come from, it branches on each.
        let gap = black_box(gaps).into_iter().fold(i16::MIN, i16::max);
        Cost((u64::from(gap.cast_unsigned() ^ SIGN) * self.unit) >> 16)
    }

    /// Lower bounds on the cost between any cell and the nearest of those at the indices `targets`,
    /// for a search of `side`.
    #[inline]
    pub fn bound(&self, targets: impl IntoIterator<Item = usize>, side: Side) -> LandmarkBound<'_> {
        let distances = &self.distances[..];
        let (mut above, mut below) = ([[0; LANES]; MOST_GROUPS], [[u16::MAX; LANES]; MOST_GROUPS]);
        for target in targets {
            for (group, own) in distances[target * self.groups..][..self.groups]
                .iter()
                .enumerate()
            {
                above[group] = std::array::from_fn(|lane| above[group][lane].max(own[lane]));
                below[group] = std::array::from_fn(|lane| below[group][lane].min(own[lane]));
            }
        }
        // Where the way back may cost more, only one sign of the difference is a bound.
        match side {
            _ if self.symmetric => {}
            Side::Forward => below = [[0; LANES]; MOST_GROUPS],
            Side::Backward => above = [[u16::MAX; LANES]; MOST_GROUPS],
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
    pub fn prefetch(&self, index: usize) {
        prefetch(self.distances, index * self.groups);
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> Cost {
        let own = &self.distances[index * self.groups..][..self.groups];
        let mut gaps = Group::default();
        for ((own, above), below) in own.iter().zip(&self.above).zip(&self.below) {
            for lane in 0..LANES {
                let gap =
                    own[lane].saturating_sub(above[lane]) | below[lane].saturating_sub(own[lane]);
                gaps[lane] = gaps[lane].max(gap);
            }
        }
        Cost((u64::from(gaps.into_iter().fold(0, u16::max)) * self.unit) >> 16)
    }
}

fn group_count(grid: &Grid) -> usize {
    (MEMORY / (grid.tiles().len() * size_of::<Group>())).clamp(1, MOST_GROUPS)
}

fn strides(cells: usize) -> impl Iterator<Item = Range<usize>> {
    (0..cells)
        .step_by(STRIDE)
        .map(move |start| start..cells.min(start + STRIDE))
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
    grid: &'a Grid,
    regions: &'a Regions,
    picks: Vec<Cell>,
    /// Each pick's distance from the landmarks before it.
    farthest: Vec<u64>,
    largest_region: usize,
}

impl<'a> Picker<'a> {
    /// Starts with each region's first cell.
    fn new(grid: &'a Grid, regions: &'a Regions) -> Self {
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
            grid,
            regions,
            farthest: vec![0; picks.len()],
            picks,
            largest_region,
        }
    }

    /// The picks, to flood from. The search for the next ones starts afresh.
    fn seeds(&mut self) -> impl Iterator<Item = (Cell, Cost)> {
        self.farthest.fill(0);
        self.picks.iter().map(|&cell| (cell, Cost::ZERO))
    }

    /// Considers the cells from the index `first` on, which are at `distances`.
    fn pick_farthest<T: Copy + Into<u64>>(&mut self, first: usize, distances: &[T]) {
        for (index, &distance) in (first..).zip(distances) {
            if let Some(region) = self.regions.at(index).map(|region| region as usize)
                && distance.into() > self.farthest[region]
            {
                (self.farthest[region], self.picks[region]) =
                    (distance.into(), self.grid.cell_at(index));
            }
        }
    }
}
