//! Finds the cells of a maze that is drawn with several pixels a cell.
//!
//! The edges between light and dark must lie on a regular lattice, of equal blocks or of thin
//! walls and wide rooms. Whatever fits neither is left alone.

use std::ops::Range;

use super::bitmap::Bitmap;
use crate::formats::sheet::{PerSymbol, SymbolId};

/// The share of the edges that may lie off the lattice.
const STRAY: f64 = 0.04;

/// The pixels of each row of cells, and of each column.
#[derive(Clone)]
pub(super) struct Lattice {
    pub rows: Vec<Range<usize>>,
    pub cols: Vec<Range<usize>>,
    /// Whether the even rows and columns are thin walls.
    pub has_thin_walls: bool,
}

impl Lattice {
    /// Squares of `side` pixels. A last one that is less than half there is left out.
    pub fn of_squares(bitmap: &Bitmap, side: usize) -> Self {
        let bands = |pixels: usize| {
            let count = ((pixels + side / 2) / side).max(1);
            (0..count)
                .map(|index| index * side..pixels.min((index + 1) * side))
                .collect()
        };
        Self {
            rows: bands(bitmap.rows),
            cols: bands(bitmap.cols),
            has_thin_walls: false,
        }
    }
}

/// The walls of a picture, summed up along one axis.
struct Profile {
    /// The dark pixels at each place.
    dark: Vec<u16>,
    /// The pixels at each place that differ from those one place before.
    edges: Vec<u16>,
}

/// The walls of a picture, seen from the side and from above.
pub(super) struct Silhouette {
    rows: Profile,
    cols: Profile,
    grain: Grain,
}

/// How wide a picture's strokes are, going by some of its rows.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    /// The commonest thickness of a wall.
    thickness: usize,
    /// Whether walls and corridors alike are crisp and one pixel wide.
    pub is_fine: bool,
}

impl Grain {
    pub fn of(bitmap: &Bitmap, walls: &PerSymbol<bool>) -> Self {
        let is_wall = |id: SymbolId| walls[usize::from(id)];
        let mut runs = [0, 1].map(|_| vec![0usize; bitmap.cols + 1]);
        for row in (0..bitmap.rows).step_by(bitmap.rows / 128 * 2 + 1) {
            for run in bitmap
                .row(row)
                .chunk_by(|&one, &next| is_wall(one) == is_wall(next))
            {
                runs[usize::from(is_wall(run[0]))][run.len()] += 1;
            }
        }
        let [corridor, thickness] = runs.map(|runs| {
            let lengths = (1..runs.len()).rev();
            lengths.max_by_key(|&length| runs[length]).unwrap_or(1)
        });
        Self {
            thickness,
            is_fine: thickness == 1 && corridor == 1 && !bitmap.is_soft,
        }
    }
}

impl Silhouette {
    pub fn of(bitmap: &Bitmap, walls: &PerSymbol<bool>, grain: Grain) -> Self {
        let profile = |length| Profile {
            dark: vec![0; length],
            edges: vec![0; length],
        };
        let (mut rows, mut cols) = (profile(bitmap.rows), profile(bitmap.cols));
        let (mut above, mut line) = (vec![0u8; bitmap.cols], vec![0u8; bitmap.cols]);
        for row in 0..bitmap.rows {
            // A pass for each of the few inks is vectorised, and a look-up for each pixel is not.
            line.fill(0);
            for ink in bitmap.inks.iter().filter(|ink| walls[usize::from(ink.id)]) {
                for (dark, &id) in line.iter_mut().zip(bitmap.row(row)) {
                    *dark |= u8::from(id == ink.id);
                }
            }
            rows.dark[row] = line.iter().map(|&dark| u16::from(dark)).sum();
            if row > 0 {
                rows.edges[row] = line.iter().zip(&above).map(|(a, b)| u16::from(a ^ b)).sum();
            }
            for (sum, &dark) in cols.dark.iter_mut().zip(&line) {
                *sum += u16::from(dark);
            }
            for (sum, (a, b)) in cols.edges[1..].iter_mut().zip(line.iter().zip(&line[1..])) {
                *sum += u16::from(a ^ b);
            }
            std::mem::swap(&mut above, &mut line);
        }
        Self { rows, cols, grain }
    }

    /// The side of the largest squares that the picture is exactly made of, if two of them side
    /// by side differ from their neighbours. They never do between thin walls.
    pub fn exact_side(&self) -> Option<usize> {
        let bands = [&self.rows, &self.cols].map(|profile| {
            let length = profile.edges.len();
            let edges: Vec<usize> = (0..=length)
                .filter(|&at| at == 0 || at == length || profile.edges[at] > 0)
                .collect();
            edges
                .windows(2)
                .map(|pair| pair[1] - pair[0])
                .collect::<Vec<_>>()
        });
        let lengths = || bands.iter().flatten();
        let side = (2..=*lengths().min()?)
            .rev()
            .find(|&side| lengths().all(|length| length.is_multiple_of(side)))?;
        bands
            .iter()
            .flat_map(|bands| bands.windows(2))
            .any(|pair| pair == [side; 2])
            .then_some(side)
    }

    /// The lattice with the fewest cells that the edges lie on, without the margin around it.
    pub fn lattice(&self) -> Option<Lattice> {
        let both = |fit: &dyn Fn(&Profile) -> Option<Vec<Range<usize>>>, has_thin_walls| {
            let (rows, cols) = (fit(&self.rows)?, fit(&self.cols)?);
            let pitch = |bands: &[Range<usize>]| {
                (bands[bands.len() - 1].end - bands[0].start) as f64 / bands.len() as f64
            };
            (0.6..1.67)
                .contains(&(pitch(&rows) / pitch(&cols)))
                .then_some(Lattice {
                    rows,
                    cols,
                    has_thin_walls,
                })
        };
        let blocks = both(
            &|profile| profile.blocks(self.grain.thickness, self.grain.is_fine),
            false,
        );
        let rooms = both(&|profile| profile.rooms(self.grain.thickness), true);
        let rooms = rooms.map(|lattice| self.without_ruling(lattice));
        blocks
            .into_iter()
            .chain(rooms)
            .min_by_key(|lattice| lattice.rows.len() * lattice.cols.len())
    }

    /// Only the rooms of `lattice`, if its lines have no gaps, as those of graph paper.
    fn without_ruling(&self, lattice: Lattice) -> Lattice {
        let is_ruled = |profile: &Profile, lines: &[Range<usize>], across: &[Range<usize>]| {
            let length = across[across.len() - 1].end - across[0].start;
            let darkest = |line: &Range<usize>| profile.dark[line.clone()].iter().max().copied();
            let dark = lines.iter().step_by(2).filter_map(darkest).map(usize::from);
            20 * dark.sum::<usize>() >= 19 * length * lines.len().div_ceil(2)
        };
        let Lattice { rows, cols, .. } = &lattice;
        if !(is_ruled(&self.rows, rows, cols) && is_ruled(&self.cols, cols, rows)) {
            return lattice;
        }
        let rooms = |bands: &[Range<usize>]| bands.iter().skip(1).step_by(2).cloned().collect();
        Lattice {
            rows: rooms(rows),
            cols: rooms(cols),
            has_thin_walls: false,
        }
    }
}

impl Profile {
    /// From the first place with more than specks of dark to the last.
    fn extent(&self) -> Option<Range<usize>> {
        let least = self.dark.iter().max()? / 8;
        let is_drawn = |&dark: &u16| dark > least;
        Some(self.dark.iter().position(is_drawn)?..self.dark.iter().rposition(is_drawn)? + 1)
    }

    /// A test of whether nearly all edges within `extent` are at places that it accepts.
    fn fit(&self, extent: &Range<usize>) -> impl Fn(&dyn Fn(f64) -> bool) -> bool {
        let edges = self.edges[extent.clone()]
            .iter()
            .enumerate()
            .skip(1)
            .filter(|&(_, &count)| count > 0);
        let edges: Vec<(f64, f64)> = edges
            .map(|(at, &count)| (at as f64, count.into()))
            .collect();
        let allowed = STRAY * edges.iter().map(|(_, count)| count).sum::<f64>();
        move |is_on| {
            let mut stray = 0.0;
            let mut off = edges.iter().filter(|&&(at, _)| !is_on(at));
            !edges.is_empty()
                && off.all(|(_, count)| {
                    stray += count;
                    stray <= allowed
                })
        }
    }

    /// Equal bands, about as wide as a wall is `thick` or a few to a wall.
    fn blocks(&self, thick: usize, is_fine: bool) -> Option<Vec<Range<usize>>> {
        let extent = self.extent()?;
        let (fits, length) = (self.fit(&extent), extent.len() as f64);
        let counts = (3..=extent.len() / 2).chain(is_fine.then_some(extent.len()));
        let mut counts =
            counts.filter(|&count| (0.3..1.5).contains(&(length / count as f64 / thick as f64)));
        let count = counts.find(|&count| {
            let side = length / count as f64;
            fits(&|at| distance(at, side) <= (0.14 * side).max(0.55))
        })?;
        let edge =
            |index: usize| extent.start + (index as f64 * length / count as f64).round() as usize;
        Some(
            (0..count)
                .map(|index| edge(index)..edge(index + 1))
                .collect(),
        )
    }

    /// Walls that are `thick`, with wider rooms between them.
    fn rooms(&self, thick: usize) -> Option<Vec<Range<usize>>> {
        let extent = self.extent()?;
        let (fits, length) = (self.fit(&extent), extent.len().checked_sub(thick)? as f64);
        let slack = |pitch: f64| {
            if pitch < 8.0 {
                0.55
            } else {
                (0.08 * pitch).max(1.5)
            }
        };
        let count = (2..=extent.len() / (2 * thick + 1)).find(|&count| {
            let pitch = length / count as f64;
            // A line may end anywhere within the wall that it would meet.
            let half = thick as f64 / 2.0;
            fits(&|at| distance(at - half, pitch) <= half + slack(pitch))
        })?;
        let pitch = length / count as f64;
        let walls = (0..=count).map(|index| {
            let (ideal, slack) = (
                extent.start + (index as f64 * pitch).round() as usize,
                slack(pitch) as usize,
            );
            let starts = ideal.saturating_sub(slack)..=(ideal + slack).min(self.dark.len() - thick);
            let darkness = |&start: &usize| {
                (
                    self.dark[start..start + thick]
                        .iter()
                        .map(|&dark| u32::from(dark))
                        .sum::<u32>(),
                    std::cmp::Reverse(start.abs_diff(ideal)),
                )
            };
            let start = starts.max_by_key(darkness).unwrap_or(ideal);
            start..start + thick
        });
        let mut bands: Vec<Range<usize>> = Vec::new();
        for wall in walls {
            bands.extend(bands.last().map(|last| last.end..wall.start));
            bands.push(wall);
        }
        bands.iter().all(|band| !band.is_empty()).then_some(bands)
    }
}

/// From `at` to the nearest multiple of `pitch`.
fn distance(at: f64, pitch: f64) -> f64 {
    (at - (at / pitch).round() * pitch).abs()
}
