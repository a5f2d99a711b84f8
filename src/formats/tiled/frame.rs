//! Where a Tiled map's pixels lie among its cells.

use super::model::{Map, Object, Point, Tileset};

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

/// An affine map of the plane: where it sends a step along x, a step along y, and the origin.
#[derive(Clone, Copy)]
pub(super) struct Frame([Point; 3]);

impl Frame {
    pub const SAME: Self = Self::scaling([1.0; 2]);

    pub const fn scaling([x, y]: Point) -> Self {
        Self([[x, 0.0], [0.0, y], [0.0; 2]])
    }

    pub fn moving(by: Point) -> Self {
        Self([[1.0, 0.0], [0.0, 1.0], by])
    }

    /// From an object's own coordinates, in which its position is at `anchor`, to its layer's.
    pub fn of_object(object: &Object, anchor: Point) -> Self {
        let (sin, cos) = object.rotation.unwrap_or(0.0).to_radians().sin_cos();
        Self::moving(anchor.map(|side| -side)).then(Self([
            [cos, sin],
            [-sin, cos],
            object.position,
        ]))
    }

    /// Flips a picture of this `size` within its box, as the flags of `gid` say.
    pub fn of_flips(gid: u32, size: Point) -> Self {
        let (turned, size) = match gid & FLIPPED_DIAGONALLY {
            0 => (Self::SAME, size),
            _ => (
                Self([[0.0, 1.0], [1.0, 0.0], [0.0, size[1] - size[0]]]),
                [size[1], 2.0 * size[1] - size[0]],
            ),
        };
        let flip = |flag: u32, side: f64| {
            if gid & flag == 0 {
                (1.0, 0.0)
            } else {
                (-1.0, side)
            }
        };
        let ((x, right), (y, down)) = (flip(FLIPPED_ACROSS, size[0]), flip(FLIPPED_DOWN, size[1]));
        turned.then(Self([[x, 0.0], [0.0, y], [right, down]]))
    }

    pub fn then(self, outer: Self) -> Self {
        let [x, y, origin] = self.0;
        Self([outer.step(x), outer.step(y), outer.exactly(origin)])
    }

    fn step(self, [x, y]: Point) -> Point {
        [0, 1].map(|axis| x * self.0[0][axis] + y * self.0[1][axis])
    }

    fn exactly(self, point: Point) -> Point {
        [0, 1].map(|axis| self.step(point)[axis] + self.0[2][axis])
    }

    /// Rounded, so that a quarter turn is exact on every platform.
    pub fn apply(self, point: Point) -> Point {
        self.exactly(point).map(|at| (at * 1e5).round() / 1e5)
    }

    /// The lengths along x and y that become 1.
    pub fn units(self) -> Point {
        [0, 1].map(|axis| (1e5 / self.0[axis][0].hypot(self.0[axis][1])).round() / 1e5)
    }
}

/// How the rows or columns of a staggered or hexagonal map are shifted by half a cell.
#[derive(Clone, Copy)]
pub(super) struct Stagger {
    /// The axis along which every other line is shifted.
    pub along: usize,
    /// The parity of the shifted lines, counted from the board's first.
    pub parity: usize,
    is_hexagonal: bool,
}

/// A map's way of laying out its cells. Among the cells the one at x and y spans from those to
/// one more, before any stagger.
pub(super) struct Projection {
    pub tile_size: Point,
    /// From one cell to the next, in the pixels of an object's position.
    pitch: Point,
    /// Where the first cell starts, in cells.
    start: Point,
    pub is_isometric: bool,
    pub stagger: Option<Stagger>,
}

impl Projection {
    /// For a board whose first cell is the map's tile at `origin`.
    pub fn of(map: &Map, origin: [i64; 2]) -> Self {
        let (is_isometric, is_hexagonal) = (
            map.orientation == "isometric",
            map.orientation == "hexagonal",
        );
        let (mut pitch, mut start) = (map.tile_size, origin.map(|at| at as f64));
        let stagger = (is_hexagonal || map.orientation == "staggered").then(|| {
            let (along, across) = if map.staggers_columns { (1, 0) } else { (0, 1) };
            let side = if is_hexagonal {
                map.hexagon_side.max(0.0)
            } else {
                0.0
            };
            pitch[across] = (map.tile_size[across] + side) / 2.0;
            start[across] += (map.tile_size[across] / pitch[across] - 1.0) / 2.0;
            let parity = (i64::from(!map.staggers_even) + origin[across]).rem_euclid(2) as usize;
            Stagger {
                along,
                parity,
                is_hexagonal,
            }
        });
        if is_isometric {
            pitch[0] = pitch[1];
        }
        Self {
            tile_size: map.tile_size,
            pitch,
            start,
            is_isometric,
            stagger,
        }
    }

    /// A shift on the screen, such as a layer's offset, in cells.
    pub fn shift(&self, by: Point) -> Point {
        let [x, y] = [0, 1].map(|axis| {
            by[axis]
                / if self.is_isometric {
                    self.tile_size
                } else {
                    self.pitch
                }[axis]
        });
        if self.is_isometric {
            [y + x, y - x]
        } else {
            [x, y]
        }
    }

    /// From the pixels of a layer with this `offset` to the cells.
    pub fn of_layer(&self, offset: Point) -> Frame {
        let shift = self.shift(offset);
        Frame::scaling(self.pitch.map(f64::recip)).then(Frame::moving(
            [0, 1].map(|axis| shift[axis] - self.start[axis]),
        ))
    }

    /// The box of a tile object whose picture has the size `natural`, and from that box to its layer.
    pub fn of_tile_object(
        &self,
        object: &Object,
        tileset: Option<&Tileset>,
        natural: Point,
    ) -> (Point, Frame) {
        let alignment = match tileset.map(|tileset| tileset.alignment.as_str()) {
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
        if self.is_isometric {
            return (
                self.pitch,
                Frame::of_object(object, self.pitch.map(|side| side * share("top", "bottom"))),
            );
        }
        let own = [object.width, object.height];
        let size = [0, 1].map(|axis| {
            own[axis]
                .filter(|&side| side > 0.0)
                .unwrap_or(natural[axis])
        });
        let (anchor, offset) = (
            [share("left", "right"), share("top", "bottom")],
            tileset.map_or([0.0; 2], |tileset| tileset.offset),
        );
        (
            size,
            Frame::of_object(
                object,
                [0, 1].map(|axis| (anchor[axis] - offset[axis] / natural[axis]) * size[axis]),
            ),
        )
    }

    /// The middle of the cell at `x` and `y`.
    pub fn middle(&self, cell: [i64; 2]) -> Point {
        let mut middle = cell.map(|at| at as f64 + 0.5);
        if let Some(Stagger { along, parity, .. }) = self.stagger
            && cell[1 - along].rem_euclid(2) as usize == parity
        {
            middle[along] += 0.5;
        }
        middle
    }

    /// The cell that the middle of `cell` is in after a [`Self::shift`].
    pub fn shifted(&self, cell: [i64; 2], shift: Point) -> [i64; 2] {
        let middle = self.middle(cell);
        self.cell_at([middle[0] + shift[0], middle[1] + shift[1]])
    }

    /// The x and y of the cell that `point` is in.
    pub fn cell_at(&self, point: Point) -> [i64; 2] {
        let Some(Stagger {
            along,
            is_hexagonal,
            ..
        }) = self.stagger
        else {
            return point.map(|at| at.floor() as i64);
        };
        let candidates = [-0.5, 0.5].map(|nudge| {
            let mut cell = [0; 2];
            cell[1 - along] = (point[1 - along] + nudge).floor() as i64;
            cell[along] = (point[along] + 0.5 - self.middle(cell)[along]).floor() as i64;
            cell
        });
        let [near, far] = candidates.map(|cell| {
            let [x, y] =
                [0, 1].map(|axis| (point[axis] - self.middle(cell)[axis]).abs() * self.pitch[axis]);
            if is_hexagonal {
                x.hypot(y)
            } else {
                x / self.tile_size[0] + y / self.tile_size[1]
            }
        });
        candidates[usize::from(far < near)]
    }
}
