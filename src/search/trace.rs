//! The full record of a search.

use std::ops::Range;

use super::packed::Packed;
use super::{Observer, Rank, Side, Visit};
use crate::grid::{Cell, Cost};

/// Records everything that a search did, step by step, in about 25 bytes a step.
/// A step is one expansion.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    opened: Packed<FIELDS>,
    expanded: Packed<FIELDS>,
    /// For each expansion, the number of openings that came before it.
    opened_before: Packed<1>,
}

impl Trace {
    /// The number of expansions.
    pub fn len(&self) -> usize {
        self.expanded.len()
    }

    /// Whether nothing has been expanded.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The expansion of `step`, counted from 0.
    pub fn expansion(&self, step: usize) -> Visit {
        decode(self.expanded.get(step))
    }

    /// The opening or improvement at `index`, counted from 0 over the whole search.
    pub fn opening(&self, index: usize) -> Visit {
        decode(self.opened.get(index))
    }

    /// The number of openings made by the first `steps` expansions, the origin's own included.
    pub fn opening_count(&self, steps: usize) -> usize {
        if steps < self.len() {
            self.opened_before.get(steps)[0] as usize
        } else {
            self.opened.len()
        }
    }

    /// The indices of the openings that the expansion of `step` made.
    pub fn openings_of(&self, step: usize) -> Range<usize> {
        self.opening_count(step)..self.opening_count(step + 1)
    }

    /// Each expansion with the cells that it opened or improved.
    pub fn steps(&self) -> impl Iterator<Item = (Visit, impl Iterator<Item = Visit>)> {
        (0..self.len()).map(|step| {
            let opened = self.openings_of(step).map(|index| self.opening(index));
            (self.expansion(step), opened)
        })
    }

    /// Every opening of the first `steps` expansions, beginning with the origin's own.
    pub fn opened_after(&self, steps: usize) -> impl DoubleEndedIterator<Item = Visit> {
        (0..self.opening_count(steps)).map(|index| self.opening(index))
    }
}

impl Observer for Trace {
    #[inline(never)]
    fn opened(&mut self, visit: &Visit) {
        self.opened.push(encode(visit));
    }

    #[inline(never)]
    fn expanded(&mut self, visit: &Visit) {
        self.expanded.push(encode(visit));
        self.opened_before.push([self.opened.len() as u64]);
    }
}

const FIELDS: usize = 10;
/// Keeps the offset to a parent above or to the left from going negative.
const BIAS: u64 = 1 << 16;

/// Splits a visit into numbers that vary little from one visit to the next.
fn encode(visit: &Visit) -> [u64; FIELDS] {
    let (cell, parent) = (visit.cell, visit.parent.unwrap_or(visit.cell));
    [
        cell.row.into(),
        cell.col.into(),
        BIAS + u64::from(parent.row) - u64::from(cell.row),
        BIAS + u64::from(parent.col) - u64::from(cell.col),
        visit.g.0,
        visit.h.0,
        (visit.g.0 + visit.h.0).wrapping_sub(visit.f.0),
        visit.rank.key,
        visit.rank.low,
        (visit.side == Side::Backward).into(),
    ]
}

#[inline]
fn decode(fields: [u64; FIELDS]) -> Visit {
    let [row, col, rows, cols, g, h, below_sum, key, low, backward] = fields;
    let cell = Cell::new(row as u16, col as u16);
    let parent = Cell::new((row + rows - BIAS) as u16, (col + cols - BIAS) as u16);
    Visit {
        cell,
        parent: (parent != cell).then_some(parent),
        g: Cost(g),
        h: Cost(h),
        f: Cost((g + h).wrapping_sub(below_sum)),
        rank: Rank { low, key },
        side: [Side::Forward, Side::Backward][backward as usize],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visit(n: u16) -> Visit {
        let wide = u64::from(n).pow(3);
        Visit {
            cell: Cell::new(n, 4095 - n),
            parent: (!n.is_multiple_of(5)).then(|| Cell::new(4095 - n, n / 2)),
            g: Cost(wide),
            h: Cost(n.into()),
            f: Cost([wide + u64::from(n), n.into(), 1 << 50][usize::from(n % 3)]),
            rank: Rank {
                low: !wide,
                key: u64::MAX / (wide + 1),
            },
            side: [Side::Forward, Side::Backward][usize::from(n % 2)],
        }
    }

    #[test]
    fn steps_read_back_as_they_were_heard() {
        let heard = (1..500).map(|n| (visit(n), (0..n % 4).map(|k| visit(n + k)).collect()));
        let heard: Vec<(Visit, Vec<Visit>)> = heard.collect();
        let mut trace = Trace::default();
        trace.opened(&visit(0));
        for (expanded, opened) in &heard {
            trace.expanded(expanded);
            opened.iter().for_each(|visit| trace.opened(visit));
        }
        let read = trace
            .steps()
            .map(|(visit, opened)| (visit, opened.collect()));
        assert_eq!(read.collect::<Vec<_>>(), heard);
        assert_eq!(Vec::from_iter(trace.opened_after(0)), [visit(0)]);
    }
}
