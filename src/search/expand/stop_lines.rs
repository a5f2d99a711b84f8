//! Where runs stop, as lines of bits in which the next stop is found in constant time.

use super::directions::{Directions, LEFT, RIGHT, for_each};
use crate::grid::{Cell, Grid, NEIGHBOURS};
use crate::search::move_map::MoveMap;
use crate::search::pacing::{WorkMeter, WorkUnits};
use crate::search::prefetch::prefetch;

/// For each direction, a bit for each cell at which a run that way stops.
#[derive(Clone)]
pub struct StopLines {
    directions: [Lines; 8],
    /// The last row, and the last column, of the grid rounded up to whole words.
    last: [usize; 2],
}

/// The rows, columns or diagonals of one direction, in which a run goes towards higher bits.
#[derive(Clone, Default)]
struct Lines {
    /// The first word of each line, then the second of each, so that nearby cells share memory.
    words: Vec<u64>,
    /// For each line, a bit for each of its words that is not zero.
    filled: Vec<u64>,
}

impl StopLines {
    pub const WORK_A_CELL: WorkUnits = 1;

    /// The lines of the first `count` directions. `stops_of_row` says in which of them a run stops
    /// at each cell of a row, and must stop those that would leave the grid.
    pub async fn build(
        grid: &Grid,
        count: usize,
        stops_of_row: impl Fn(usize, &mut [Directions]),
        meter: &WorkMeter,
    ) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let last = [rows, cols].map(|side| side.next_multiple_of(64) - 1);
        let mut all = Self {
            directions: Default::default(),
            last,
        };
        for (direction, lines) in all.directions.iter_mut().enumerate().take(count) {
            let (line_count, length) = match direction {
                LEFT | RIGHT => (rows, cols),
                4.. => (last[0] + 1 + cols, rows),
                _ => (cols, rows),
            };
            // An odd count keeps a line's words out of each other's way in the cache.
            lines.filled = vec![0; line_count | 1];
            lines.words = vec![0; lines.filled.len() * length.div_ceil(64)];
        }
        let (mut band, mut bytes) = (vec![0; 8 * (last[1] + 1)], vec![0; cols + 7]);
        for top in (0..rows).step_by(8) {
            let band = &mut band[..(rows - top).min(8) * (last[1] + 1)];
            for (row, stops) in (top..).zip(band.chunks_mut(last[1] + 1)) {
                stops_of_row(row, &mut stops[..cols]);
                all.add_row(row, stops);
            }
            for direction in (0..count).filter(|&direction| !matches!(direction, LEFT | RIGHT)) {
                all.add_band(direction, top, band, &mut bytes);
            }
            meter
                .spend(Self::WORK_A_CELL * band.len() as WorkUnits)
                .await;
        }
        all.directions
            .iter_mut()
            .take(count)
            .for_each(Lines::sum_up);
        all
    }

    /// The lines for the moves of `map`, where `stops_at` tells a cell's stops from its legal moves.
    pub async fn by_masks(
        map: &MoveMap,
        stops_at: impl Fn(Directions) -> Directions,
        meter: &WorkMeter,
    ) -> Self {
        let stops_of_row = |row: usize, stops: &mut [Directions]| {
            for (stops, &legal) in stops
                .iter_mut()
                .zip(&map.masks.all()[row * map.grid.cols()..])
            {
                *stops = stops_at(legal);
            }
        };
        Self::build(&map.grid, map.moves.offsets().len(), stops_of_row, meter).await
    }

    /// Packs the stops of `row`, padded to whole words, for the two level directions.
    fn add_row(&mut self, row: usize, stops: &[Directions]) {
        let words = stops.as_chunks::<64>().0;
        for (place, stops) in words.iter().enumerate() {
            // The product gathers the low bit of each byte in its top byte.
            let pack = |direction: usize| {
                u64::from_le_bytes(std::array::from_fn(|byte| {
                    let eight = u64::from_le_bytes(stops.as_chunks().0[byte]) >> direction;
                    ((eight & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56)
                        as u8
                }))
            };
            *self.directions[RIGHT].word_mut(row, place) = pack(RIGHT);
            *self.directions[LEFT].word_mut(row, words.len() - 1 - place) =
                pack(LEFT).reverse_bits();
        }
    }

    /// Packs the stops of up to eight rows from `top` on, which are a byte of each line.
    fn add_band(&mut self, direction: usize, top: usize, band: &[Directions], bytes: &mut [u8]) {
        let cols = bytes.len() - 7;
        let start_of = |row: usize| self.locate(Cell::new(row as u16, 0), direction);
        let ((first_line, place), (last_line, _)) = (start_of(top), start_of(top + 7));
        let first_line = first_line.min(last_line);
        bytes.fill(0);
        for (row, stops) in (top..).zip(band.chunks(self.last[1] + 1)) {
            let (line, place) = start_of(row);
            let (wanted, bit) = (1 << direction, 1 << (place % 8));
            for (byte, &stops) in bytes[line - first_line..].iter_mut().zip(&stops[..cols]) {
                *byte |= if stops & wanted != 0 { bit } else { 0 };
            }
        }
        let lines = &mut self.directions[direction];
        let words = lines.words.chunks_mut(lines.filled.len()).nth(place / 64);
        for (word, &byte) in words.unwrap_or_default()[first_line..]
            .iter_mut()
            .zip(&*bytes)
        {
            *word |= u64::from(byte) << (place % 64 / 8 * 8);
        }
    }

    /// The line of `direction` through `cell`, and the cell's place along it.
    #[inline(always)]
    fn locate(&self, cell: Cell, direction: usize) -> (usize, usize) {
        let (row, col, way) = (
            usize::from(cell.row),
            usize::from(cell.col),
            NEIGHBOURS[direction],
        );
        let place = if way.rows > 0 {
            row
        } else {
            self.last[0] - row
        };
        match direction {
            RIGHT => (row, col),
            LEFT => (row, self.last[1] - col),
            4.. if way.rows == way.cols => (col + self.last[0] - row, place),
            4.. => (col + row, place),
            _ => (col, place),
        }
    }

    /// Says whether a run in `direction` stops at `cell`.
    #[inline]
    pub fn set(&mut self, cell: Cell, direction: usize, stops: bool) {
        let (line, place) = self.locate(cell, direction);
        let lines = &mut self.directions[direction];
        let word = lines.word_mut(line, place / 64);
        let put = |word: &mut u64, bit: usize, on: bool| {
            *word = *word & !(1 << bit) | u64::from(on) << bit
        };
        put(word, place % 64, stops);
        let is_filled = *word != 0;
        put(&mut lines.filled[line], place / 64, is_filled);
    }

    /// Runs from `cell` are about to be measured.
    #[inline(always)]
    pub fn prefetch_around(&self, cell: Cell) {
        for_each(
            !0,
            true,
            #[inline(always)]
            |direction| {
                let ((line, place), lines) =
                    (self.locate(cell, direction), &self.directions[direction]);
                prefetch(&lines.words, place / 64 * lines.filled.len() + line);
            },
        );
    }

    /// The steps from `cell` in `direction` to the next stop, which may be the cell itself.
    #[inline(always)]
    pub fn steps_to_stop(&self, cell: Cell, direction: usize) -> i16 {
        let (line, place) = self.locate(cell, direction);
        (self.directions[direction].next_stop(line, place) - place) as i16
    }

    /// The length of the run from `cell` in `direction`, in which it has a legal move.
    #[inline(always)]
    pub fn run_length(&self, cell: Cell, direction: usize) -> i16 {
        let (line, place) = self.locate(cell, direction);
        (self.directions[direction].next_stop(line, place + 1) - place) as i16
    }
}

impl Lines {
    #[inline(always)]
    fn word_mut(&mut self, line: usize, place: usize) -> &mut u64 {
        &mut self.words[place * self.filled.len() + line]
    }

    fn sum_up(&mut self) {
        for (place, words) in self.words.chunks(self.filled.len()).enumerate() {
            for (filled, &word) in self.filled.iter_mut().zip(words) {
                *filled |= u64::from(word != 0) << place;
            }
        }
    }

    /// The first stop of `line` from `place` on.
    #[inline(always)]
    fn next_stop(&self, line: usize, place: usize) -> usize {
        let word = |place: usize| self.words[place * self.filled.len() + line];
        let near = word(place / 64) >> (place % 64);
        if near != 0 {
            return place + near.trailing_zeros() as usize;
        }
        let far = (self.filled[line] & !1 << (place / 64)).trailing_zeros() as usize;
        far * 64 + word(far).trailing_zeros() as usize
    }
}
