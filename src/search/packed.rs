//! A growing table of numbers that spends only the bits in which neighbouring rows differ.

/// The rows that share one set of bases and widths.
const BLOCK: usize = 128;

/// Rows of `N` numbers, each readable in constant time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Packed<const N: usize> {
    blocks: Vec<Block<N>>,
    words: Vec<u64>,
    /// The newest rows, too few for a block.
    tail: Vec<[u64; N]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Block<const N: usize> {
    first_word: usize,
    /// Each column's lowest value; a row stores what it has above that.
    bases: [u64; N],
    widths: [u8; N],
    row_width: u16,
}

impl<const N: usize> Packed<N> {
    pub fn len(&self) -> usize {
        self.blocks.len() * BLOCK + self.tail.len()
    }

    pub fn push(&mut self, row: [u64; N]) {
        self.tail.push(row);
        if self.tail.len() == BLOCK {
            self.pack_tail();
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> [u64; N] {
        let Some(block) = self.blocks.get(index / BLOCK) else {
            return self.tail[index - self.blocks.len() * BLOCK];
        };
        let words = &self.words[block.first_word..];
        let mut bit = index % BLOCK * usize::from(block.row_width);
        let mut row = block.bases;
        for (value, width) in row.iter_mut().zip(block.widths) {
            let pair = u128::from(words[bit / 64]) | u128::from(words[bit / 64 + 1]) << 64;
            *value += (pair >> (bit % 64) & ((1 << width) - 1)) as u64;
            bit += usize::from(width);
        }
        row
    }

    fn pack_tail(&mut self) {
        let (mut bases, mut tops) = ([u64::MAX; N], [0; N]);
        for row in &self.tail {
            for column in 0..N {
                bases[column] = bases[column].min(row[column]);
                tops[column] = tops[column].max(row[column]);
            }
        }
        let widths = std::array::from_fn(|column| {
            (u64::BITS - (tops[column] - bases[column]).leading_zeros()) as u8
        });
        let row_width: u16 = widths.iter().map(|&width| u16::from(width)).sum();

        // Two spare words let every value be read as a pair of words, without a branch.
        let first_word = self.words.len();
        let word_count = BLOCK * usize::from(row_width) / 64 + 2;
        self.words.resize(first_word + word_count, 0);
        let words = &mut self.words[first_word..];
        let mut bit = 0;
        for row in self.tail.drain(..) {
            for column in 0..N {
                let pair = u128::from(row[column] - bases[column]) << (bit % 64);
                words[bit / 64] |= pair as u64;
                words[bit / 64 + 1] |= (pair >> 64) as u64;
                bit += usize::from(widths[column]);
            }
        }
        self.blocks.push(Block {
            first_word,
            bases,
            widths,
            row_width,
        });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn every_row_reads_back(
            rows in prop::collection::vec(any::<[u64; 3]>(), 0..400),
            shifts in [0..64u32, 0..64u32],
        ) {
            let narrow = |row: &[u64; 3]| [row[0] >> shifts[0], row[1], 7, !(row[2] >> shifts[1])];
            let mut packed = Packed::default();
            rows.iter().for_each(|row| packed.push(narrow(row)));
            prop_assert_eq!(packed.len(), rows.len());
            for (index, row) in rows.iter().enumerate() {
                prop_assert_eq!(packed.get(index), narrow(row));
            }
        }
    }

    #[test]
    fn large_numbers_that_are_close_take_few_bits() {
        let mut packed = Packed::default();
        (0..12_800).for_each(|n| packed.push([(1 << 60) + n, u64::MAX]));
        assert!(packed.words.len() * 8 <= 12_800);
    }
}
