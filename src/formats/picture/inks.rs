//! What a picture's colours stand for, and the cells that they make.

use std::num::NonZeroU16;
use std::ops::Range;

use super::bitmap::{Bitmap, Colour, Hue, Ink, Shading};
use super::lattice::{Grain, Lattice, Silhouette};
use super::reduce::{irregular, reduce};
use crate::formats::legend::{Assignment, Role, Shape};
use crate::formats::sheet::{PerSymbol, Sheet, SymbolId};
use crate::formats::{Note, PixelScale, ReadError, Remedy};
use crate::grid::{Cell, Grid};

const ENDS: [Role; 2] = [Role::PLAYER, Role::GOAL];

/// The roles of a picture's colours.
pub(super) struct Inks {
    pub roles: PerSymbol<Role>,
    /// The vivid colours on a drawing in black and white, such as that of a solution.
    overlays: Vec<Ink>,
    /// The middle pixels of the start and the goal, each with its colour.
    marks: [Option<([usize; 2], SymbolId)>; 2],
    pub is_drawn: bool,
    pub notes: Vec<Note>,
}

impl Inks {
    pub(super) fn of(bitmap: &Bitmap, given: &[Assignment]) -> Self {
        let given = |ink: &Ink| {
            let name = ink.colour.to_string();
            given
                .iter()
                .rfind(|given| given.symbol.eq_ignore_ascii_case(&name))
                .map(|given| given.role)
        };
        let is_drawn = matches!(bitmap.shading, Shading::Drawn | Shading::Faint);
        let mut inks = Self {
            roles: [Role::FLOOR; 256],
            overlays: Vec::new(),
            marks: [None; 2],
            is_drawn,
            notes: Vec::new(),
        };
        let usual = |ink: &Ink| {
            if bitmap.shading.is_wall(ink.colour) {
                Role::WALL
            } else {
                Role::FLOOR
            }
        };
        for ink in &bitmap.inks {
            inks.roles[usize::from(ink.id)] = given(ink).unwrap_or(usual(ink));
        }
        let mut unasked: Vec<Ink> = bitmap
            .inks
            .iter()
            .copied()
            .filter(|ink| given(ink).is_none())
            .collect();
        let has_ground = bitmap.inks.iter().any(|ink| ink.colour.hue().is_none());
        for (end, hue) in [Hue::Green, Hue::Red].into_iter().enumerate() {
            let asked = bitmap
                .inks
                .iter()
                .filter(|ink| given(ink) == Some(ENDS[end]));
            let asked: Vec<Ink> = asked.copied().collect();
            inks.marks[end] = Spot::of(bitmap, &asked).map(|spot| (spot.middle, asked[0].id));
            if has_ground {
                inks.find_mark(end, bitmap, &mut unasked, |colour| {
                    colour.hue() == Some(hue)
                });
            }
        }
        if inks.marks == [None; 2] {
            inks.find_two_blots(bitmap, &mut unasked);
        }
        // With one end marked, a blot in another colour is the other.
        if let [None, Some(_)] | [Some(_), None] = inks.marks {
            let end = usize::from(inks.marks[0].is_some());
            inks.find_mark(end, bitmap, &mut unasked, Colour::is_vivid);
        }
        if bitmap.shading == Shading::Faint {
            inks.note(
                "hardly anything is darker than half, so light grey is read as wall too".into(),
                true,
            );
        }
        if is_drawn {
            inks.question_ground(bitmap, &unasked);
        } else if unasked
            .iter()
            .any(|ink| ink.colour == Shading::UNEXPLORED && usual(ink) == Role::WALL)
        {
            inks.note(
                format!(
                    "the unexplored grey of a robot's map, {}, is read as wall",
                    Shading::UNEXPLORED
                ),
                false,
            );
        }
        inks
    }

    /// Takes the `wanted` colours from the `unasked` for one of the [`ENDS`], if they are one blot.
    fn find_mark(
        &mut self,
        end: usize,
        bitmap: &Bitmap,
        unasked: &mut Vec<Ink>,
        wanted: impl Fn(Colour) -> bool,
    ) {
        let (own, others): (Vec<Ink>, _) = unasked.iter().partition(|ink| wanted(ink.colour));
        if self.marks[end].is_none()
            && let Some(spot) = Spot::of(bitmap, &own).filter(|spot| spot.is_mark)
        {
            self.marks[end] = Some((spot.middle, own[0].id));
            own.iter()
                .for_each(|ink| self.roles[usize::from(ink.id)] = ENDS[end]);
            *unasked = others;
            self.note(
                format!("the mark in {} is read as the {}", own[0].colour, ENDS[end]),
                false,
            );
        }
    }

    /// Takes just two blots in vivid colours for the ends, in reading order.
    fn find_two_blots(&mut self, bitmap: &Bitmap, unasked: &mut Vec<Ink>) {
        let vivid = unasked.iter().skip(2).filter(|ink| ink.colour.is_vivid());
        let blots = vivid.filter_map(|&ink| {
            let spot = Spot::of(bitmap, &[ink]).filter(|spot| spot.is_mark)?;
            Some((spot.middle, ink.colour))
        });
        if let [one, other] = blots.collect::<Vec<_>>()[..] {
            let ends = if one.0 < other.0 {
                [one, other]
            } else {
                [other, one]
            };
            for (end, (_, own)) in ends.into_iter().enumerate() {
                self.find_mark(end, bitmap, unasked, |colour| colour == own);
            }
        }
    }

    fn note(&mut self, message: String, is_doubt: bool) {
        self.notes.push(
            Note::new(message)
                .with(Remedy::Legend(None))
                .doubted_if(is_doubt),
        );
    }

    fn role(&self, ink: &Ink) -> Role {
        self.roles[usize::from(ink.id)]
    }

    /// Mends a picture that would be all wall or all floor, and finds what is drawn over it.
    fn question_ground(&mut self, bitmap: &Bitmap, unasked: &[Ink]) {
        let is_common = |ink: &&Ink| 100 * ink.count >= bitmap.pixels.len();
        let common: Vec<Ink> = unasked.iter().filter(is_common).copied().collect();
        for (missing, other) in [(Role::WALL, Role::FLOOR), (Role::FLOOR, Role::WALL)] {
            // The lines are the darkest on a light ground, and the ground is the commonest in the dark.
            let fitness = |ink: &&Ink| match missing {
                Role::WALL => usize::from(u8::MAX - ink.colour.lightness()),
                _ => ink.count,
            };
            let is_turned = bitmap.inks.iter().filter(is_common).count() > common.len();
            // Thin walls may be rare, but a few specks are no floor.
            let counts =
                |ink: &&Ink| missing == Role::WALL || 1000 * ink.count >= bitmap.pixels.len();
            let is_lacking = !bitmap
                .inks
                .iter()
                .filter(counts)
                .any(|ink| self.role(ink) == missing);
            let ink = common
                .iter()
                .filter(|ink| self.role(ink) == other)
                .max_by_key(fitness);
            if let Some(ink) = ink.filter(|_| is_lacking && (is_turned || common.len() > 1)) {
                self.roles[usize::from(ink.id)] = missing;
                self.note(
                    format!(
                        "{} is read as {missing}, since no other colour would be",
                        ink.colour
                    ),
                    !is_turned,
                );
                return;
            }
        }
        if let [ground, shape, ..] = &common[..]
            && ground.colour.0.is_none()
            && self.role(shape) == Role::FLOOR
        {
            let message = format!(
                "{} is read as floor, but may be walls on a transparent ground",
                shape.colour
            );
            self.note(message, true);
        }
        let plain = |role| {
            bitmap
                .inks
                .iter()
                .find(|ink| self.role(ink) == role)
                .filter(|ink| !ink.colour.is_vivid())
        };
        if plain(Role::WALL).is_some() && plain(Role::FLOOR).is_some() {
            self.overlays = unasked
                .iter()
                .copied()
                .filter(|ink| ink.colour.is_vivid())
                .collect();
        }
    }

    /// A dark overlay is a wall, as documented, unless it would cut the floor to pieces.
    pub(super) fn weigh_overlays(&mut self, sheet: &Sheet) {
        let shape = Shape::of(sheet);
        for ink in std::mem::take(&mut self.overlays) {
            if !sheet.symbols.iter().any(|symbol| symbol.id == ink.id) {
                continue;
            }
            let mut walls = self.roles.map(|role| role == Role::WALL);
            let closed = shape.weigh(&walls).cohesion;
            walls[usize::from(ink.id)] = false;
            if shape.weigh(&walls).cohesion > closed + 0.1 {
                self.roles[usize::from(ink.id)] = Role::FLOOR;
            }
            self.note(
                format!("the colour {} is read as {}", ink.colour, self.role(&ink)),
                true,
            );
        }
    }

    /// The cells of `bitmap`, and those of the start and the goal.
    pub(super) fn sheet(
        &mut self,
        bitmap: Bitmap,
        scale: PixelScale,
    ) -> Result<(Sheet, [Option<Cell>; 2]), ReadError> {
        let mut walls = self.roles.map(|role| role == Role::WALL);
        if !matches!(scale, PixelScale::Pixels(_)) {
            self.overlays
                .iter()
                .for_each(|ink| walls[usize::from(ink.id)] = false);
        }
        let grain = Grain::of(&bitmap, &walls);
        let found = || {
            let silhouette = Silhouette::of(&bitmap, &walls, grain);
            match silhouette.exact_side() {
                Some(side) => Some((
                    Lattice::of_squares(&bitmap, side),
                    NonZeroU16::new(side as u16).map(PixelScale::Pixels),
                )),
                None => silhouette.lattice().map(|lattice| (lattice, None)),
            }
        };
        let lattice = match scale {
            PixelScale::Exact => {
                let found = (self.is_drawn && !grain.is_fine).then(found).flatten();
                let is_coarse =
                    |lattice: &Lattice| lattice.rows[0].len() + lattice.rows[1].len() > 2;
                if let Some((lattice, side)) = found.filter(|(lattice, _)| {
                    lattice.rows.len().min(lattice.cols.len()) >= 3 && is_coarse(lattice)
                }) {
                    let (rows, cols) = (lattice.rows.len(), lattice.cols.len());
                    // What is drawn over a maze of thin walls is its solution.
                    for ink in self.overlays.iter().filter(|_| lattice.has_thin_walls) {
                        self.roles[usize::from(ink.id)] = Role::FLOOR;
                    }
                    let note = Note::new(format_args!(
                        "each pixel is read as a cell, but it is drawn as {rows} rows and {cols} columns"
                    ));
                    self.notes.push(
                        note.with(Remedy::CellSize(side.or(Some(PixelScale::Auto))))
                            .doubted_if(true),
                    );
                }
                let marks = self
                    .marks
                    .map(|mark| mark.map(|([row, col], _)| Cell::new(row as u16, col as u16)));
                let counts = bitmap.inks.iter().map(|ink| (ink.id, ink.count));
                let sheet = Sheet::counted(bitmap.cols, bitmap.pixels, counts, &bitmap.alphabet)?;
                return Ok((sheet, marks));
            }
            PixelScale::Pixels(side) => Lattice::of_squares(&bitmap, side.get().into()),
            PixelScale::Auto => found().ok_or_else(irregular)?.0,
        };
        let cols = lattice.cols.len();
        Grid::check_size(lattice.rows.len(), cols)?;
        let mut cells = reduce(&bitmap, &lattice, &walls, scale == PixelScale::Auto)?;
        let marks = self.marks.map(|mark| {
            let ([row, col], id) = mark?;
            let band = |bands: &[Range<usize>], at| {
                bands
                    .partition_point(|band| band.end <= at)
                    .min(bands.len() - 1)
            };
            let (row, col) = (band(&lattice.rows, row), band(&lattice.cols, col));
            cells[row * cols + col] = id;
            Some(Cell::new(row as u16, col as u16))
        });
        Ok((Sheet::new(cols, cells, &bitmap.alphabet)?, marks))
    }
}

/// Where some colours are.
struct Spot {
    /// The pixel of theirs that is nearest to the middle of them all.
    middle: [usize; 2],
    /// Whether they are one small blot.
    is_mark: bool,
}

impl Spot {
    fn of(bitmap: &Bitmap, inks: &[Ink]) -> Option<Self> {
        let count: usize = inks.iter().map(|ink| ink.count).sum();
        let rows = (0..bitmap.rows)
            .filter(|&row| inks.iter().any(|ink| bitmap.row(row).contains(&ink.id)));
        let pixels = rows.flat_map(|row| {
            let ids = bitmap.row(row).iter().enumerate();
            ids.filter(|(_, id)| inks.iter().any(|ink| ink.id == **id))
                .map(move |(col, _)| [row, col])
        });
        let (least, most) = pixels
            .clone()
            .fold(([usize::MAX; 2], [0; 2]), |(least, most), at| {
                (
                    [0, 1].map(|axis| least[axis].min(at[axis])),
                    [0, 1].map(|axis| most[axis].max(at[axis])),
                )
            });
        let off_middle = |at: &[usize; 2]| {
            (0..2)
                .map(|axis| (2 * at[axis]).abs_diff(least[axis] + most[axis]))
                .sum::<usize>()
        };
        let middle = pixels.min_by_key(off_middle)?;
        let [high, wide] = [0, 1].map(|axis| most[axis] - least[axis] + 1);
        let is_small = count == 1
            || 10 * high * wide <= bitmap.pixels.len()
                && 2 * high.max(wide) <= bitmap.rows.max(bitmap.cols);
        Some(Self {
            middle,
            is_mark: is_small && 4 * count >= high * wide,
        })
    }
}
