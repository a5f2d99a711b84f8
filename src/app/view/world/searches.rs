//! The cells that the enemies' reasoning covers: closed and open sets, the area that a pack
//! leaves the player, and the swarm's field.

use egui::{Id, Pos2};

use super::{Chase, Focus, Motion, zones};
use crate::app::view::board::{Board, Texels};
use crate::game::World;
use crate::grid::{Cell, Grid};
use crate::level::EnemyKind;
use crate::picture::Rgba;
use crate::search::{DistanceField, Footprint, Side};

/// The seconds over which one tick's searches give way to the next's.
const CROSS_FADE: f32 = 0.06;
/// The number of shades from a search's first expansion to its last.
const SHADES: usize = 48;

/// A value that changes whenever the reasoning on show does.
pub fn fingerprint(world: &World, focus: Focus) -> Id {
    let searches =
        footprints(world, focus).map(|(_, print)| (print.opened.first(), print.opened.len()));
    let moment = (
        world.grid().tiles().as_ptr(),
        world.ticks(),
        world.player().at,
        (world.decoy().map(|decoy| decoy.at), world.walls().len()),
        focus,
    );
    searches.fold(Id::new(moment), Id::with)
}

fn footprints(world: &World, focus: Focus) -> impl Iterator<Item = (EnemyKind, &Footprint)> {
    let shown = focus.shown(world);
    shown.filter_map(|(_, enemy)| Some((enemy.kind(), enemy.search()?.footprint()?)))
}

/// What is worked out once a tick.
#[derive(Default)]
pub struct SearchOverlay {
    fingerprint: Option<Id>,
    open: Vec<Cell>,
    /// The ends of each stretch of the edge of the player's area.
    area_edge: Vec<[Pos2; 2]>,

    bits: CellBits,
}

impl SearchOverlay {
    pub fn draw(&mut self, board: &Board, chase: &Chase, fingerprint: Id) {
        let Chase {
            world,
            canvas,
            focus,
            strength,
            ..
        } = *chase;
        let palette = canvas.palette;
        let area = if focus.shows(world, EnemyKind::Pack) {
            world.pack_area()
        } else {
            &[]
        };
        if self.fingerprint.replace(fingerprint) != Some(fingerprint) {
            self.find_edges(world, focus, area);
        }

        let fade = if chase.motion == Motion::Still {
            0.0
        } else {
            CROSS_FADE
        };
        let open_ink = chase.ink(EnemyKind::default());
        let version = (fingerprint, strength.to_bits(), canvas.is_detailed());
        board.overlay(canvas, version, fade, |texels| {
            if let Some(field) = world
                .swarm_field()
                .filter(|_| focus.shows(world, EnemyKind::Swarm))
            {
                shade_field(
                    texels,
                    field,
                    palette.enemy(EnemyKind::Swarm).faded(strength),
                );
            }
            let open = open_ink.open(Side::Forward, canvas.cell);
            self.open.iter().for_each(|&cell| texels.set(cell, open));
            for (kind, footprint) in footprints(world, focus) {
                let bands = footprint
                    .expanded
                    .chunks(footprint.expanded.len().div_ceil(SHADES).max(1));
                let last = bands.len().max(2) - 1;
                let ink = chase.ink(kind);
                for (band, cells) in bands.enumerate() {
                    let shade = ink.closed(Side::Forward, band as f32 / last as f32);
                    cells.iter().for_each(|&cell| texels.set(cell, shade));
                }
            }
            area.iter()
                .for_each(|&cell| texels.set(cell, palette.player.faded(0.15 * strength)));
        });

        if canvas.is_detailed() && strength > 0.0 {
            for &cell in &self.open {
                open_ink.outline_open(&mut &*canvas, cell, Side::Forward);
            }
        }
        zones::draw_outline(
            canvas,
            &self.area_edge,
            palette.player.faded(0.8 * strength),
        );
    }

    fn find_edges(&mut self, world: &World, focus: Focus, area: &[Cell]) {
        let grid = world.grid();
        self.open.clear();
        for (_, footprint) in footprints(world, focus) {
            self.bits.with(grid, &footprint.expanded, |is_closed| {
                self.open
                    .extend(footprint.opened.iter().filter(|&&cell| !is_closed(cell)));
            });
        }
        self.open.sort_unstable();
        self.open.dedup();

        self.area_edge.clear();
        self.bits.with(grid, area, |is_inside| {
            let needs_no_line = |cell| !grid.is_open(cell) || is_inside(cell);
            (self.area_edge).extend(zones::outline(area, needs_no_line, 0.0));
        });
    }
}

/// Rings of equal distance, brightest around the field's target.
fn shade_field(texels: &mut Texels, field: &DistanceField, tint: Rgba) {
    let band = 6 * u64::from(texels.block());
    let shades: [Rgba; 64] = std::array::from_fn(|ring| {
        let ripple = if ring % 2 == 0 { 0.025 } else { 0.0 };
        tint.faded(0.02 + ripple + 0.16 / (ring as f32 + 1.5))
    });
    texels.fill(|cell| match field.distance(cell) {
        Some(distance) => {
            let ring = (distance.whole_steps() / band) as usize;
            shades[if ring < shades.len() {
                ring
            } else {
                shades.len() - 2 + ring % 2
            }]
        }
        None => Rgba::CLEAR,
    });
}

/// A bit for each cell, all clear between uses, so that a use costs only as much as its cells.
#[derive(Default)]
struct CellBits(Vec<u64>);

impl CellBits {
    /// Lets `ask` find out which cells are among `cells`.
    fn with(&mut self, grid: &Grid, cells: &[Cell], ask: impl FnOnce(&dyn Fn(Cell) -> bool)) {
        self.0.resize(grid.tiles().len().div_ceil(64), 0);
        let place = |cell| (grid.index(cell) / 64, 1 << (grid.index(cell) % 64));
        for (word, bit) in cells.iter().copied().map(place) {
            self.0[word] |= bit;
        }
        ask(&|cell| self.0[place(cell).0] & place(cell).1 != 0);
        for (word, _) in cells.iter().copied().map(place) {
            self.0[word] = 0;
        }
    }
}
