//! Sets of the eight directions, and which of them are worth trying after each arrival.

use crate::grid::{Moves, NEIGHBOURS, Offset};
use crate::search::labels::Arrival;

/// A bit for each entry of [`NEIGHBOURS`].
pub type Directions = u8;

pub const UP: usize = 0;
pub const RIGHT: usize = 1;
pub const DOWN: usize = 2;
pub const LEFT: usize = 3;
const STRAIGHT: Directions = 0x0F;

/// The numbers of the directions in `set`.
#[inline(always)]
pub fn each(mut set: Directions) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let direction = (set != 0).then(|| set.trailing_zeros() as usize % 8)?;
        set &= set - 1;
        Some(direction)
    })
}

/// Calls `visit` for each direction in `set`. If `unrolled`, each has a copy of the code with
/// constant offsets, which depends on a predicted branch and need not wait for `set` to be loaded.
#[inline(always)]
pub fn for_each(set: Directions, unrolled: bool, mut visit: impl FnMut(usize)) {
    if !unrolled {
        return each(set).for_each(visit);
    }
    macro_rules! test {
        ($($direction:literal)*) => {$(if set & 1 << $direction != 0 { visit($direction); })*};
    }
    test!(0 1 2 3);
    if set > STRAIGHT {
        test!(4 5 6 7);
    }
}

/// What each direction adds to a cell's index, in a grid of `cols` columns.
pub fn index_steps(cols: usize) -> [isize; 8] {
    NEIGHBOURS.map(|offset| isize::from(offset.rows) * cols as isize + isize::from(offset.cols))
}

/// The number of the direction of `rows` and `cols`, which are each -1, 0 or 1.
const fn direction_of(rows: i16, cols: i16) -> usize {
    let mut direction = 0;
    while NEIGHBOURS[direction].rows != rows || NEIGHBOURS[direction].cols != cols {
        direction += 1;
    }
    direction
}

/// The direction and length of the first run of the canonical path over `offset`, were there no walls.
#[inline(always)]
pub fn first_run(offset: Offset, diagonals: bool) -> (usize, i16) {
    const fn row_of(rows: i16) -> [usize; 3] {
        [
            direction_of(rows, -1),
            direction_of(if rows == 0 { 1 } else { rows }, 0),
            direction_of(rows, 1),
        ]
    }
    const BY_SIGNS: [[usize; 3]; 3] = [row_of(-1), row_of(0), row_of(1)];
    let rows = offset.rows;
    let cols = if diagonals || rows == 0 {
        offset.cols
    } else {
        0
    };
    // Less one and unsigned, a side of zero is the longest and so is passed over.
    let less_one = |side: i16| side.unsigned_abs().wrapping_sub(1);
    let steps = less_one(rows).min(less_one(cols)).wrapping_add(1) as i16;
    (
        BY_SIGNS[(rows.signum() + 1) as usize][(cols.signum() + 1) as usize] % 8,
        steps,
    )
}

const fn bit(rows: i16, cols: i16) -> Directions {
    1 << direction_of(rows, cols)
}

/// The two straight directions that branch off a run in `direction`, if it is a diagonal or,
/// with 4-way moves, vertical. Jump point search makes such moves first.
#[inline(always)]
pub const fn branches(direction: usize, diagonals: bool) -> Option<[usize; 2]> {
    match direction {
        4.. => Some([direction - 4, (direction - 3) % 4]),
        UP | DOWN if !diagonals => Some([LEFT, RIGHT]),
        _ => None,
    }
}

/// Whether a straight run in `direction` has just passed a wall's corner, on reaching a cell with
/// the 8-way moves `legal`: a side is open there that was closed one cell back.
#[inline(always)]
pub const fn passed_corner(direction: usize, legal: Directions) -> bool {
    forced_sides(direction, legal) != 0
}

#[inline(always)]
const fn forced_sides(direction: usize, legal: Directions) -> Directions {
    let (right, back, left) = (
        (direction + 1) % 4,
        (direction + 2) % 4,
        (direction + 3) % 4,
    );
    // Diagonal n + 4 lies clockwise of straight n.
    let forced_right = legal >> right & !(legal >> (right + 4)) & 1;
    let forced_left = legal >> left & !(legal >> (back + 4)) & 1;
    forced_right << right | forced_left << left
}

/// Which legal moves a search leaves untried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pruning {
    /// None.
    Nothing,
    /// Those to cells that the parent has reached more cheaply. On even ground no search can tell.
    Hopeless,
    /// All but those of canonical paths, as in jump point search. Needs even ground, and cells
    /// that are expanded with their lowest g.
    Symmetric,
}

/// The directions to try, by arrival (the last row is the origin's) and legal 8-way moves.
pub struct Successors([[Directions; 256]; 9]);

impl Successors {
    pub fn of(moves: &Moves, pruning: Pruning) -> &'static Self {
        static TABLES: [[Successors; 2]; 3] = [
            Successors::both(Pruning::Nothing),
            Successors::both(Pruning::Hopeless),
            Successors::both(Pruning::Symmetric),
        ];
        &TABLES[pruning as usize][usize::from(matches!(moves, Moves::Eight))]
    }

    #[inline(always)]
    pub fn after(&self, arrival: Arrival, legal: Directions) -> Directions {
        self.0[usize::from(arrival).min(8)][usize::from(legal)]
    }

    const fn both(pruning: Pruning) -> [Self; 2] {
        [Self::build(pruning, false), Self::build(pruning, true)]
    }

    const fn build(pruning: Pruning, diagonals: bool) -> Self {
        let mut table = [[0; 256]; 9];
        let mut entry = 0;
        while entry < 9 * 256 {
            let (arrival, legal) = (entry / 256, (entry % 256) as Directions);
            let wanted = match (pruning, arrival) {
                (Pruning::Nothing, _) | (_, 8) => !0,
                (Pruning::Hopeless, _) => !reached_by_parent(NEIGHBOURS[arrival], legal, diagonals),
                (Pruning::Symmetric, _) => canonical(arrival, legal, diagonals),
            };
            table[arrival][legal as usize] = wanted & legal & if diagonals { !0 } else { STRAIGHT };
            entry += 1;
        }
        Self(table)
    }
}

/// The parent, and the neighbours to which it has a legal move of its own.
const fn reached_by_parent(arrival: Offset, legal: Directions, diagonals: bool) -> Directions {
    let Offset { rows, cols } = arrival.reversed();
    let mut reached = bit(rows, cols);
    if arrival.is_diagonal() {
        return reached | bit(rows, 0) | bit(0, cols);
    }
    let mut side = -1;
    while diagonals && side <= 1 {
        let behind = bit(rows + side * cols, cols + side * rows);
        if legal & behind != 0 {
            reached |= behind | bit(side * cols, side * rows);
        }
        side += 2;
    }
    reached
}

/// Straight on, and either the run's branches or the ways round a corner just passed.
const fn canonical(arrival: usize, legal: Directions, diagonals: bool) -> Directions {
    if let Some([first, second]) = branches(arrival, diagonals) {
        return 1 << arrival | 1 << first | 1 << second;
    }
    let straight = 1 << arrival | forced_sides(arrival, legal);
    // Each diagonal that lies between two of those.
    let between = straight & (straight >> 1 | straight << 3) & STRAIGHT;
    straight | between << 4
}
