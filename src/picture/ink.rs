//! How a search's sets and path look, in the chase, the lab and the exports alike.

use super::{Palette, Pen, Place, Rgba, Swatch};
use crate::grid::Cell;
use crate::search::Side;

/// The size of a cell from which an open one is outlined rather than filled.
pub const OUTLINED_CELL: f32 = 9.0;

/// The colours of one search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    /// The theme.
    pub palette: &'static Palette,
    /// The colour of its path.
    pub colour: Rgba,
    /// The colour of the cells that it closed last.
    pub tint: Rgba,
    /// How loud the sets are: 1 where the search is the subject, and less beneath a chase.
    pub strength: f32,
}

impl Ink {
    /// The ink of the first or the second search of a race.
    pub fn of_lane(palette: &'static Palette, lane: usize) -> Self {
        Self {
            palette,
            colour: palette.lane(lane),
            tint: palette.path(),
            strength: 1.0,
        }
    }

    /// The translucent fill of a closed cell, for a `value` from 0 to 1 such as its order.
    #[inline]
    pub fn closed(&self, side: Side, value: f32) -> Rgba {
        let fill = match side {
            Side::Forward => {
                (self.palette.closed.mix(self.tint, 0.72 * value)).faded(0.36 + 0.34 * value)
            }
            Side::Backward => self.palette.goal.faded(0.16 + 0.3 * value),
        };
        fill.faded(self.strength)
    }

    /// The translucent fill of an open cell that is `cell_size` across.
    pub fn open(&self, side: Side, cell_size: f32) -> Rgba {
        let opacity = if cell_size < OUTLINED_CELL { 1.0 } else { 0.1 };
        self.palette.frontier(side).faded(opacity * self.strength)
    }

    /// Outlines an open cell, if cells are large enough for that.
    pub fn outline_open(&self, pen: &mut impl Pen, cell: Cell, side: Side) {
        if pen.cell_size() >= OUTLINED_CELL {
            pen.frame(cell, self.outline(side));
        }
    }

    fn outline(&self, side: Side) -> Rgba {
        // Beneath a chase it fades faster than a fill, or open cells would pass for crates.
        self.palette
            .frontier(side)
            .faded(self.strength * self.strength.min(1.0).sqrt())
    }

    /// Draws a path through `places`, in a casing that lifts it off cells of a like colour.
    pub fn path(&self, pen: &mut impl Pen, places: impl Iterator<Item = Place> + Clone) {
        let (width, size) = (path_width(pen), pen.cell_size());
        let casing = self.palette.floor.faded(f32::from(self.colour.a) / 255.0);
        pen.stroke(places.clone(), width + 2.5 / size, casing);
        pen.stroke(places, width, self.colour);
    }

    /// The sample of one side's closed cells.
    pub(super) fn closed_swatch(&self, side: Side) -> Swatch {
        let shade = |value| self.closed(side, value).over(self.palette.floor);
        Swatch::Ramp([0.0, 0.33, 0.67, 1.0].map(shade))
    }

    /// The samples of a closed cell, an open cell and the path.
    pub fn swatches(&self) -> [Swatch; 3] {
        [
            self.closed_swatch(Side::Forward),
            Swatch::Frame(self.outline(Side::Forward)),
            Swatch::Line(self.colour),
        ]
    }
}

/// The width of a path, in cells.
pub(super) fn path_width(pen: &impl Pen) -> f32 {
    0.12_f32.clamp(2.0 / pen.cell_size(), 7.0 / pen.cell_size())
}
