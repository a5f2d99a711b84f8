//! The enemies' steps, three to a byte.

use crate::game::Direction;

/// Digits in base five, the lowest first: 0 waits, and 1 to 4 are up, right, down and left.
#[derive(Clone, Debug, Default)]
pub(super) struct Steps {
    bytes: Vec<u8>,
    len: usize,
}

const PLACES: [u8; 3] = [1, 5, 25];

impl Steps {
    /// The `len` steps in `bytes`, if that is just what they hold.
    pub fn from_bytes(bytes: Vec<u8>, len: usize) -> Option<Self> {
        let is_sound = bytes.len() == Self::bytes_for(len) && bytes.iter().all(|&byte| byte < 125);
        is_sound.then_some(Self { bytes, len })
    }

    pub fn bytes_for(len: usize) -> usize {
        len.div_ceil(PLACES.len())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn extend(&mut self, steps: impl Iterator<Item = Option<Direction>>) {
        for step in steps {
            let (byte, place) = Self::locate(self.len);
            self.bytes.resize(byte + 1, 0);
            self.bytes[byte] += place * step.map_or(0, |direction| direction as u8 + 1);
            self.len += 1;
        }
    }

    /// The `count` steps from `first` on, if there are that many.
    pub fn read(&self, first: usize, count: usize) -> Option<Vec<Option<Direction>>> {
        let step = |index| {
            let (byte, place) = Self::locate(index);
            let digit = usize::from(self.bytes[byte] / place % 5);
            digit.checked_sub(1).map(|way| Direction::ALL[way])
        };
        (first + count <= self.len).then(|| (first..first + count).map(step).collect())
    }

    pub fn truncate(&mut self, len: usize) {
        let (byte, place) = Self::locate(len);
        if let Some(partial) = self.bytes.get_mut(byte) {
            *partial %= place;
        }
        self.bytes.truncate(Self::bytes_for(len));
        self.len = len;
    }

    fn locate(index: usize) -> (usize, u8) {
        (index / PLACES.len(), PLACES[index % PLACES.len()])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn steps() -> impl Strategy<Value = Vec<Option<Direction>>> {
        prop::collection::vec(
            prop::option::of(prop::sample::select(&Direction::ALL)),
            0..20,
        )
    }

    proptest! {
        #[test]
        fn steps_come_back_from_their_bytes_after_a_cut(
            (mut first, second, cut) in (steps(), steps(), 0..20_usize),
        ) {
            let mut packed = Steps::default();
            packed.extend(first.iter().copied());
            first.truncate(cut);
            packed.truncate(first.len());
            packed.extend(second.iter().copied());
            let all = [first, second].concat();
            let read = Steps::from_bytes(packed.bytes().to_vec(), all.len()).unwrap();
            prop_assert_eq!(read.read(1, all.len()), None);
            prop_assert_eq!(read.read(0, all.len()), Some(all));
        }

        #[test]
        fn only_three_digits_a_byte_are_steps(bytes: [u8; 2], len in 0..9_usize) {
            let is_sound = (4..=6).contains(&len) && bytes.iter().all(|&byte| byte < 5 * 5 * 5);
            prop_assert_eq!(Steps::from_bytes(bytes.to_vec(), len).is_some(), is_sound);
        }
    }
}
