//! The connected parts of a grid.

use crate::grid::{Cell, Grid, Moves};

/// Which cells are joined by legal moves. No path leaves a region.
///
/// With hops that cannot all be taken back, two cells of one region may still have no path.
#[derive(Clone, Debug)]
pub struct Regions {
    grid: Grid,
    /// Each cell's region plus one; zero for walls.
    labels: Vec<u32>,
    count: usize,
}

impl Regions {
    /// The regions of `grid` as it is now, numbered from zero in reading order.
    pub fn new(grid: &Grid, moves: &Moves) -> Self {
        // A diagonal needs the cells beside it free, so it joins nothing that 4-way moves do not.
        let offsets = if *moves == Moves::Eight {
            Moves::Four.offsets()
        } else {
            moves.offsets()
        };
        let mut backwards: Vec<_> = offsets
            .iter()
            .map(|&offset| offset.min(offset.reversed()))
            .collect();
        backwards.sort_unstable();
        backwards.dedup();

        // Union-find in reading order, in which a set's root is always its first cell.
        let mut labels: Vec<u32> = (0..grid.tiles().len() as u32).collect();
        for cell in grid.cells().filter(|&cell| grid.is_open(cell)) {
            let mut own = grid.index(cell) as u32;
            let earlier = backwards.iter().filter_map(|&offset| cell.offset(offset));
            for neighbour in earlier.filter(|&neighbour| grid.is_open(neighbour)) {
                let other = root(&mut labels, grid.index(neighbour) as u32);
                labels[own.max(other) as usize] = own.min(other);
                own = own.min(other);
            }
        }
        let mut count = 0;
        for (index, tile) in grid.tiles().iter().enumerate() {
            labels[index] = match labels[index] as usize {
                _ if tile.is_wall() => 0,
                parent if parent < index => labels[parent],
                _ => {
                    count += 1;
                    count
                }
            };
        }
        Self {
            grid: grid.clone(),
            labels,
            count: count as usize,
        }
    }

    /// The number of the region of `cell`; `None` for a wall or a cell outside the grid.
    pub fn region(&self, cell: Cell) -> Option<u32> {
        self.at(self.grid.contains(cell).then(|| self.grid.index(cell))?)
    }

    pub(super) fn at(&self, index: usize) -> Option<u32> {
        self.labels[index].checked_sub(1)
    }

    /// Whether both cells are in one region.
    pub fn connected(&self, a: Cell, b: Cell) -> bool {
        self.region(a)
            .is_some_and(|region| self.region(b) == Some(region))
    }

    /// The number of regions.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether these are the regions of `grid`, with no edit since.
    pub fn is_of(&self, grid: &Grid) -> bool {
        self.grid.is_same(grid)
    }
}

fn root(parents: &mut [u32], mut node: u32) -> u32 {
    while parents[node as usize] != node {
        let grandparent = parents[parents[node as usize] as usize];
        parents[node as usize] = grandparent;
        node = grandparent;
    }
    node
}
