//! What a scene is drawn with.

use std::ops::Range;

use crate::grid::Cell;
use crate::picture::Rgba;

/// A place on the board, in cells: `[x, y]`, with the top left cell's middle at `[0.5, 0.5]`.
pub type Place = [f32; 2];

/// Something to draw a [`Scene`](super::Scene) on. Sizes are in cells.
pub trait Pen {
    /// The side of a cell, in points or pixels.
    fn cell_size(&self) -> f32;
    /// The rows and the columns in view.
    fn in_view(&self) -> (Range<u16>, Range<u16>);
    /// Outlines a cell from the inside.
    fn frame(&mut self, cell: Cell, colour: Rgba);
    /// A line, never too thin to see.
    fn stroke(&mut self, places: impl Iterator<Item = Place>, width: f32, colour: Rgba);
    /// A filled circle.
    fn disc(&mut self, at: Place, radius: f32, colour: Rgba);
    /// A filled rectangle with its middle at `at`.
    fn patch(&mut self, at: Place, size: [f32; 2], colour: Rgba);
    /// An arrowhead that points along `direction`.
    fn arrowhead(&mut self, at: Place, direction: [f32; 2], size: f32, colour: Rgba);
    /// Text with its middle at `at`.
    fn label(&mut self, at: Place, text: &str, height: f32, colour: Rgba);
}

/// The middle of `cell`.
pub fn middle(cell: Cell) -> Place {
    [f32::from(cell.col) + 0.5, f32::from(cell.row) + 0.5]
}

pub(super) fn direction(from: Cell, to: Cell) -> [f32; 2] {
    let offset = from.offset_to(to);
    let (x, y) = (f32::from(offset.cols), f32::from(offset.rows));
    [x / x.hypot(y), y / x.hypot(y)]
}

pub(super) fn shifted([x, y]: Place, [along_x, along_y]: [f32; 2], distance: f32) -> Place {
    [x + along_x * distance, y + along_y * distance]
}

/// Every `stride`th cell in view, at places that do not shift as the view does.
pub(super) fn cells_in_view<P: Pen>(pen: &P, stride: u16) -> impl Iterator<Item = Cell> + use<P> {
    let spaced = move |all: Range<u16>| all.filter(move |n| n % stride == stride / 2);
    let (rows, cols) = pen.in_view();
    spaced(rows).flat_map(move |row| spaced(cols.clone()).map(move |col| Cell::new(row, col)))
}

pub(super) fn draw_arrow(
    pen: &mut impl Pen,
    at: Place,
    along: [f32; 2],
    length: f32,
    colour: Rgba,
) {
    let shaft = [-0.5, 0.05].map(|share| shifted(at, along, share * length));
    pen.stroke(shaft.into_iter(), length * 0.08, colour);
    pen.arrowhead(
        shifted(at, along, 0.27 * length),
        along,
        length * 0.46,
        colour,
    );
}
