//! Where straight runs stop, as lines of bits that are scanned a word at a time.

use super::Masks;
use super::directions::{DOWN, Directions, LEFT, RIGHT, UP, passed_corner};
use crate::grid::{Cell, Grid};

/// The bits that one unaligned load of a word is sure to hold.
const BITS_A_LOAD: usize = 56;

/// For each straight direction, a bit for each cell at which a run that way stops.
pub struct StopLines([Lines; 4]);

/// Rows or columns of bits, laid out so that a run always goes towards higher bits.
struct Lines {
    bytes: Vec<u8>,
    /// The bit of cell [0,0], and what a row and a column add to it.
    origin: isize,
    per_row: isize,
    per_col: isize,
}

impl StopLines {
    pub fn new(grid: &Grid, masks: &Masks) -> Self {
        let (masks, cols) = (masks.all(), grid.cols());
        Self([
            Lines::of_columns::<UP>(masks, cols).mirrored().padded(),
            Lines::of_rows::<RIGHT>(masks, cols).padded(),
            Lines::of_columns::<DOWN>(masks, cols).padded(),
            Lines::of_rows::<LEFT>(masks, cols).mirrored().padded(),
        ])
    }

    /// The length of the run from `cell` in the straight `direction`, in which it has a legal move.
    #[inline(always)]
    pub fn run_length(&self, cell: Cell, direction: usize) -> i16 {
        let lines = &self.0[direction];
        lines.steps_to_stop(lines.bit_of(cell)) as i16
    }
}

/// 1 if a run stops at a cell with the moves `legal`: at a jump point or in front of a wall.
#[inline(always)]
fn stop_bit(direction: usize, legal: Directions) -> u8 {
    u8::from(passed_corner(direction, legal)) | !legal >> direction & 1
}

impl Lines {
    fn of_rows<const DIRECTION: usize>(masks: &[Directions], cols: usize) -> Self {
        let mut bytes = Vec::with_capacity(masks.len() / 8 + 16);
        for block in masks.chunks(512) {
            let mut bits = [0; 512];
            for (bit, &legal) in bits.iter_mut().zip(block) {
                *bit = stop_bit(DIRECTION, legal);
            }
            // The product gathers the low bit of each byte in its top byte.
            let pack = |&eight| {
                (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
            };
            bytes.extend(
                bits.as_chunks::<8>().0[..block.len().div_ceil(8)]
                    .iter()
                    .map(pack),
            );
        }
        Self {
            bytes,
            origin: 0,
            per_row: cols as isize,
            per_col: 1,
        }
    }

    fn of_columns<const DIRECTION: usize>(masks: &[Directions], cols: usize) -> Self {
        let column_bytes = (masks.len() / cols).div_ceil(8);
        let (mut bytes, mut band) = (vec![0; column_bytes * cols], vec![0; cols]);
        for (place, eight_rows) in masks.chunks(8 * cols).enumerate() {
            band.fill(0);
            for (shift, row) in eight_rows.chunks(cols).enumerate() {
                for (byte, &legal) in band.iter_mut().zip(row) {
                    *byte |= stop_bit(DIRECTION, legal) << shift;
                }
            }
            for (column, &byte) in bytes.chunks_exact_mut(column_bytes).zip(&band) {
                column[place] = byte;
            }
        }
        Self {
            bytes,
            origin: 0,
            per_row: 1,
            per_col: 8 * column_bytes as isize,
        }
    }

    fn mirrored(mut self) -> Self {
        self.bytes.reverse();
        self.bytes
            .iter_mut()
            .for_each(|byte| *byte = byte.reverse_bits());
        Self {
            origin: 8 * self.bytes.len() as isize - 1,
            per_row: -self.per_row,
            per_col: -self.per_col,
            bytes: self.bytes,
        }
    }

    /// Leaves room to load a whole word at the last bit.
    fn padded(mut self) -> Self {
        self.bytes.extend([!0; 9]);
        self
    }

    #[inline(always)]
    fn bit_of(&self, cell: Cell) -> usize {
        (self.origin + self.per_row * cell.row as isize + self.per_col * cell.col as isize) as usize
    }

    /// How many cells on from `bit` the next stop is.
    #[inline(always)]
    fn steps_to_stop(&self, bit: usize) -> usize {
        let mut next = bit + 1;
        loop {
            let word = self.bytes[next / 8..]
                .first_chunk()
                .map_or(!0, |&word| u64::from_le_bytes(word));
            let stops = word >> (next % 8);
            if stops != 0 {
                return next + stops.trailing_zeros() as usize - bit;
            }
            next += BITS_A_LOAD;
        }
    }
}
