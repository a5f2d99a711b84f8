//! The cells under a stroke of the mouse.

use super::Cell;

impl Cell {
    /// The cells of a straight line to `end`, both ends included. Each shares a side with the
    /// next, so that a wall drawn along them has no gap for any move to slip through.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let (rows, length) = (u32::from(self.row.abs_diff(end.row)), self.manhattan(end));
        let towards = |from: u16, to: u16, by: u32| match from < to {
            true => from + by as u16,
            false => from - by as u16,
        };
        (0..=length).map(move |steps| {
            let share = u64::from(steps) * u64::from(rows) + u64::from(length / 2);
            let down = (share / u64::from(length.max(1))) as u32;
            Self::new(
                towards(self.row, end.row, down),
                towards(self.col, end.col, steps - down),
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_joins_its_ends_without_a_gap() {
        let from = Cell::new(5, 5);
        for to in (0..144).map(|n| Cell::new(n / 12, n % 12)) {
            let cells: Vec<_> = from.line_to(to).collect();
            assert_eq!((cells[0], cells[cells.len() - 1]), (from, to));
            assert!(cells.windows(2).all(|pair| pair[0].manhattan(pair[1]) == 1));
        }
    }
}
