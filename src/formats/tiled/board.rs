//! The cells of a Tiled map, and its objects' shapes drawn onto them as walls.

use std::f64::consts::TAU;

use super::Effort;
use super::model::{Layer, Map, Object, Point, Shape};
use super::tiles::Tilesets;
use crate::formats::ReadError;
use crate::grid::{Grid, Tile};

const ELLIPSE_CORNERS: u32 = 48;

pub(super) struct Board {
    /// The x and y of the top left tile, which on an infinite map may be any.
    pub origin: [i64; 2],
    rows: usize,
    cols: usize,
    tiles: Vec<Tile>,
    /// The pixels of an object's position that make one cell.
    cell_size: Point,
    is_isometric: bool,
    pub effort: Effort,
}

impl Board {
    /// An empty board for `map`; for an infinite one, around the tiles that it has.
    pub fn new(map: &Map) -> Result<Self, ReadError> {
        let mut effort = Effort::default();
        let (mut least, mut most) = ([i64::MAX; 2], [i64::MIN; 2]);
        for layer in map.layers.iter().filter(|_| map.is_infinite) {
            layer.each_tile(&mut effort, |x, y, _| {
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
        let is_isometric = map.orientation == "isometric";
        let cell_size = if is_isometric {
            [map.tile_size[1]; 2]
        } else {
            map.tile_size
        };
        let tiles = vec![Tile::FLOOR; rows * cols];
        Ok(Self {
            origin,
            rows,
            cols,
            tiles,
            cell_size,
            is_isometric,
            effort,
        })
    }

    pub fn into_grid(self) -> Result<Grid, ReadError> {
        Ok(Grid::from_tiles(self.rows, self.cols, self.tiles)?)
    }

    /// Makes a wall of each tile in `layer` whose gid `is_wall`.
    pub fn add_tiles(
        &mut self,
        layer: &Layer,
        mut is_wall: impl FnMut(u32) -> bool,
    ) -> Result<(), ReadError> {
        let Self {
            origin, rows, cols, ..
        } = *self;
        layer.each_tile(&mut self.effort, |x, y, gid| {
            let (col, row) = ((x - origin[0]) as usize, (y - origin[1]) as usize);
            if row < rows && col < cols && is_wall(gid) {
                self.tiles[row * cols + col] = Tile::WALL;
            }
        })
    }

    /// Where `object` lies, in cells.
    pub fn frame(&self, object: &Object, layer: &Layer, tilesets: &Tilesets) -> Frame {
        let usual = if object.gid.is_some() {
            self.cell_size
        } else {
            [0.0; 2]
        };
        let size = [
            object.width.unwrap_or(usual[0]),
            object.height.unwrap_or(usual[1]),
        ];
        let tileset = object.gid.and_then(|gid| tilesets.find(gid)?.0.ok());
        let alignment = match tileset.map(|tileset| tileset.alignment.as_str()) {
            _ if object.gid.is_none() => "topleft",
            None | Some("" | "unspecified") if self.is_isometric => "bottom",
            None | Some("" | "unspecified") => "bottomleft",
            Some(alignment) => alignment,
        };
        let share = |before, after| match (alignment.contains(before), alignment.contains(after)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        // An isometric tile object is a picture that stands on one cell, whatever its size.
        let (size, anchor) = match object.gid {
            Some(_) if self.is_isometric => (self.cell_size, [share("top", "bottom"); 2]),
            _ => (size, [share("left", "right"), share("top", "bottom")]),
        };
        let offset = if self.is_isometric {
            [0.0; 2]
        } else {
            layer.context.offset
        };
        Frame {
            size,
            anchor: [0, 1].map(|axis| anchor[axis] * size[axis]),
            position: [0, 1].map(|axis| {
                object.position[axis] + offset[axis]
                    - self.origin[axis] as f64 * self.cell_size[axis]
            }),
            turn: object.rotation.unwrap_or(0.0).to_radians().sin_cos(),
            cell_size: self.cell_size,
        }
    }

    /// Makes walls of the cells whose middles the shape covers. One too thin to be sure of
    /// covering any, such as a fence, takes the cells that it runs through.
    pub fn add_shape(&mut self, shape: Option<&Shape>, frame: &Frame) -> Result<(), ReadError> {
        let in_cells = |points: &[Point]| {
            points
                .iter()
                .map(|&point| frame.to_cells(point))
                .collect::<Vec<_>>()
        };
        let [width, height] = frame.size;
        match shape {
            Some(Shape::Text) => Ok(()),
            Some(Shape::Polyline(points)) => self.trace(&in_cells(points)),
            Some(Shape::Polygon(points)) if self.fill(&in_cells(points))? => Ok(()),
            Some(Shape::Polygon(points)) => self.trace(&in_cells(points)),
            _ if width <= 0.0 && height <= 0.0 => Ok(()),
            _ if width < self.cell_size[0] || height < self.cell_size[1] => {
                // Short of the ends by half a cell, where an overhang would not cover a middle.
                let inset = [0, 1].map(|axis| frame.size[axis].min(self.cell_size[axis]) / 2.0);
                self.trace(&in_cells(&[inset, [width - inset[0], height - inset[1]]]))?;
                self.mark(frame.to_cells([width - inset[0], height - inset[1]]));
                Ok(())
            }
            Some(Shape::Ellipse) => {
                let corners = (0..ELLIPSE_CORNERS).map(|corner| {
                    let (sin, cos) =
                        (TAU * f64::from(corner) / f64::from(ELLIPSE_CORNERS)).sin_cos();
                    frame.to_cells([width * (1.0 + cos) / 2.0, height * (1.0 + sin) / 2.0])
                });
                self.mark(frame.middle());
                self.fill(&corners.collect::<Vec<_>>()).map(drop)
            }
            None => self
                .fill(&in_cells(&[
                    [0.0, 0.0],
                    [width, 0.0],
                    [width, height],
                    [0.0, height],
                ]))
                .map(drop),
        }
    }

    fn mark(&mut self, [x, y]: Point) {
        if (0.0..self.cols as f64).contains(&x) && (0.0..self.rows as f64).contains(&y) {
            self.tiles[y as usize * self.cols + x as usize] = Tile::WALL;
        }
    }

    /// Marks the cells along a line, but not one that it only touches at an end.
    fn trace(&mut self, points: &[Point]) -> Result<(), ReadError> {
        for pair in points.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let samples = (4.0 * (to[0] - from[0]).hypot(to[1] - from[1])).ceil() as usize;
            self.effort.spend(samples)?;
            for sample in 0..samples {
                let share = (sample as f64 + 0.5) / samples as f64;
                self.mark([0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])));
            }
        }
        Ok(())
    }

    /// Marks the cells whose middles are inside a polygon, and says whether there were any.
    fn fill(&mut self, corners: &[Point]) -> Result<bool, ReadError> {
        let between = |from: f64, to: f64, side: usize| {
            let [from, to] = [from, to].map(|edge| ((edge - 0.5).ceil() as usize).min(side));
            from..to.max(from)
        };
        let ys = || corners.iter().map(|corner| corner[1]);
        let mut has_covered = false;
        let mut crossings = Vec::new();
        for row in between(
            ys().fold(f64::MAX, f64::min),
            ys().fold(f64::MIN, f64::max),
            self.rows,
        ) {
            let y = row as f64 + 0.5;
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossing = edges.filter(|(a, b)| (a[1] <= y) != (b[1] <= y));
            crossings.clear();
            crossings
                .extend(crossing.map(|(a, b)| a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])));
            crossings.sort_by(f64::total_cmp);
            self.effort.spend(corners.len())?;
            for &[enter, leave] in crossings.as_chunks().0 {
                let span = between(enter, leave, self.cols);
                has_covered |= !span.is_empty();
                self.effort.spend(span.len())?;
                self.tiles[row * self.cols..][span].fill(Tile::WALL);
            }
        }
        Ok(has_covered)
    }
}

/// An object's own coordinates, in pixels from the top left of its box.
pub(super) struct Frame {
    size: Point,
    anchor: Point,
    position: Point,
    /// The sine and cosine of its rotation.
    turn: (f64, f64),
    cell_size: Point,
}

impl Frame {
    fn to_cells(&self, point: Point) -> Point {
        let ([x, y], (sin, cos)) = (
            [0, 1].map(|axis| point[axis] - self.anchor[axis]),
            self.turn,
        );
        let turned = [x * cos - y * sin, x * sin + y * cos];
        // To a thousandth of a pixel, so that a quarter turn is exact on every platform.
        [0, 1].map(|axis| {
            ((self.position[axis] + turned[axis]) * 1e3).round() / 1e3 / self.cell_size[axis]
        })
    }

    /// The middle of the object, in cells.
    pub fn middle(&self) -> Point {
        self.to_cells(self.size.map(|side| side / 2.0))
    }

    pub fn is_point(&self) -> bool {
        self.size == [0.0; 2]
    }
}
