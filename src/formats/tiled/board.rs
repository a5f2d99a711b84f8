//! The cells of a Tiled map, and its objects' shapes drawn onto them.

use std::f64::consts::TAU;

use super::frame::{Frame, Projection, Stagger};
use super::model::{Map, Point, Shape};
use super::tiles::Effort;
use crate::formats::ReadError;
use crate::grid::{Grid, Tile};

const ELLIPSE_CORNERS: u32 = 48;

pub(super) struct Board {
    /// The x and y of the top left tile, which on an infinite map may be any.
    pub origin: [i64; 2],
    rows: usize,
    pub cols: usize,
    tiles: Vec<Tile>,
    pub projection: Projection,
    pub effort: Effort,
}

impl Board {
    /// An empty board for `map`; for an infinite one, around the tiles that it has.
    pub fn new(map: &Map) -> Result<Self, ReadError> {
        let mut effort = Effort::default();
        let (mut least, mut most) = ([i64::MAX; 2], [i64::MIN; 2]);
        let projection = Projection::of(map, [0, 0]);
        for layer in map.layers.iter().filter(|_| map.is_infinite) {
            let shift = projection.shift(layer.context.offset);
            // Beyond the range of a chunk's place, the tiles count as outside the map.
            let shift = shift.map(|by| by.clamp(-1e9, 1e9));
            layer.each_tile(&mut effort, |x, y, _| {
                let [x, y] = projection.shifted([x, y], shift);
                least = [least[0].min(x), least[1].min(y)];
                most = [most[0].max(x), most[1].max(y)];
            })?;
        }
        let (origin, [cols, rows]) = if least <= most {
            (
                least,
                [0, 1].map(|axis| (most[axis] - least[axis] + 1) as usize),
            )
        } else {
            ([0, 0], [map.cols, map.rows])
        };
        Grid::check_size(rows, cols)?;
        if !map.tile_size.iter().all(|&pixels| pixels > 0.0) {
            return Err(ReadError::new("the map's tiles have no size"));
        }
        let tiles = vec![Tile::FLOOR; rows * cols];
        Ok(Self {
            origin,
            rows,
            cols,
            tiles,
            projection: Projection::of(map, origin),
            effort,
        })
    }

    pub fn cells(&self) -> usize {
        self.tiles.len()
    }

    pub fn into_grid(self) -> Result<Grid, ReadError> {
        Ok(Grid::from_tiles(self.rows, self.cols, self.tiles)?)
    }

    /// The place in reading order of the cell at `x` and `y`, if there is one.
    #[inline]
    pub fn index(&self, [x, y]: [i64; 2]) -> Option<usize> {
        let (col, row) = (x as usize, y as usize);
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    /// Puts `tile` on a `cell`, and says whether there is one. A wall stays.
    #[inline]
    pub fn put(&mut self, cell: [i64; 2], tile: Tile) -> bool {
        let Some(index) = self.index(cell) else {
            return false;
        };
        let own = &mut self.tiles[index];
        *own = if own.is_wall() { *own } else { tile };
        true
    }

    /// Puts `tile` on the cells whose middles a shape of this `size` covers. One too thin to be
    /// sure of covering any, such as a fence, takes the cells that it runs through.
    pub fn add_shape(
        &mut self,
        shape: Option<&Shape>,
        size: Point,
        frame: Frame,
        tile: Tile,
    ) -> Result<(), ReadError> {
        let in_cells = |points: &[Point]| {
            points
                .iter()
                .map(|&point| frame.apply(point))
                .collect::<Vec<_>>()
        };
        let ([width, height], unit) = (size, frame.units());
        match shape {
            Some(Shape::Text) => Ok(()),
            Some(Shape::Polyline(points)) => self.trace(&in_cells(points), tile),
            Some(Shape::Polygon(points)) if self.fill(&in_cells(points), tile)? => Ok(()),
            Some(Shape::Polygon(points)) => self.trace(&in_cells(points), tile),
            _ if width <= 0.0 && height <= 0.0 => Ok(()),
            _ if width < unit[0] || height < unit[1] => {
                // Short of the ends by half a cell, where an overhang would not cover a middle.
                let inset = [0, 1].map(|axis| size[axis].min(unit[axis]) / 2.0);
                let ends = in_cells(&[inset, [width - inset[0], height - inset[1]]]);
                self.mark(ends[1], tile);
                self.trace(&ends, tile)
            }
            Some(Shape::Ellipse) => {
                let corners = (0..ELLIPSE_CORNERS).map(|corner| {
                    let (sin, cos) =
                        (TAU * f64::from(corner) / f64::from(ELLIPSE_CORNERS)).sin_cos();
                    frame.apply([width * (1.0 + cos) / 2.0, height * (1.0 + sin) / 2.0])
                });
                self.mark(frame.apply([width / 2.0, height / 2.0]), tile);
                self.fill(&corners.collect::<Vec<_>>(), tile).map(drop)
            }
            None => {
                let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
                self.fill(&in_cells(&corners), tile).map(drop)
            }
        }
    }

    fn mark(&mut self, point: Point, tile: Tile) {
        self.put(self.projection.cell_at(point), tile);
    }

    /// Marks the cells along a line, but not one that it only touches at an end.
    fn trace(&mut self, points: &[Point], tile: Tile) -> Result<(), ReadError> {
        for pair in points.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let samples = (4.0 * (to[0] - from[0]).hypot(to[1] - from[1])).ceil() as usize;
            self.effort.spend(samples)?;
            for sample in 0..samples {
                let share = (sample as f64 + 0.5) / samples as f64;
                self.mark(
                    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])),
                    tile,
                );
            }
        }
        Ok(())
    }

    /// Marks the cells whose middles are inside a polygon, and says whether there were any.
    /// It goes line by line along the axis of any stagger, where the middles are in a row.
    fn fill(&mut self, corners: &[Point], tile: Tile) -> Result<bool, ReadError> {
        let along = self
            .projection
            .stagger
            .map_or(0, |Stagger { along, .. }| along);
        let (across, sides) = (1 - along, [self.cols, self.rows]);
        let between = |from: f64, to: f64, side: usize| {
            let [from, to] = [from, to].map(|edge| ((edge - 0.5).ceil() as usize).min(side) as i64);
            from..to.max(from)
        };
        let heights = || corners.iter().map(|corner| corner[across]);
        let (mut has_covered, mut crossings) = (false, Vec::new());
        for line in between(
            heights().fold(f64::MAX, f64::min),
            heights().fold(f64::MIN, f64::max),
            sides[across],
        ) {
            let mut cell = [0; 2];
            cell[across] = line;
            let first = self.projection.middle(cell);
            let (at, shift) = (first[across], first[along] - 0.5);
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossing = edges.filter(|(a, b)| (a[across] <= at) != (b[across] <= at));
            crossings.clear();
            crossings.extend(crossing.map(|(a, b)| {
                a[along] + (at - a[across]) / (b[across] - a[across]) * (b[along] - a[along])
                    - shift
            }));
            crossings.sort_by(f64::total_cmp);
            self.effort.spend(corners.len())?;
            for &[enter, leave] in crossings.as_chunks().0 {
                let span = between(enter, leave, sides[along]);
                self.effort.spend(span.clone().count())?;
                for index in span {
                    cell[along] = index;
                    has_covered |= self.put(cell, tile);
                }
            }
        }
        Ok(has_covered)
    }
}
