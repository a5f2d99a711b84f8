//! Tells walls from floor where each number stands for a picture, as in a map editor's layer.

use std::collections::BTreeMap;

use super::ground::{Kind, settle_kinds};
use super::{Legend, Role, Shape};
use crate::formats::sheet::{Alphabet, Sheet, Symbol, SymbolId};

/// Whether it has a number for each picture, and 0 or -1 where there is none.
pub(super) fn is_tile_map(sheet: &Sheet) -> bool {
    let is_large = |symbol: &&Symbol| symbol.number().is_some_and(|number| number > 9.0);
    let large = sheet.symbols.iter().filter(is_large).count();
    sheet.symbols.len() > 4 && (large >= 3 || is_large(&&sheet.symbols[0]))
}

/// Each common tile among the `symbols`, the rare ones together, and the cells without one. The
/// ground is mostly one tile, while walls take many for their edges and corners.
pub(super) fn kinds<'a>(sheet: &Sheet, symbols: &mut Vec<&'a Symbol>) -> Vec<Kind<'a>> {
    const MOST_COMMON: usize = 4;
    let first = f64::from(u8::from(!sheet.symbols.iter().any(Symbol::is_negative)));
    let numbers = symbols.extract_if(.., |symbol| symbol.number().is_some());
    let (tiles, empty): (Vec<_>, _) = numbers.partition(|symbol| symbol.number() >= Some(first));
    let is_common = |symbol: &&&Symbol| 8 * symbol.count >= sheet.cells.len();
    let common = tiles.iter().take(MOST_COMMON).filter(is_common).count();
    let (common, rare) = tiles.split_at(common);
    let common = common.iter().map(|&symbol| {
        let is_ground = *symbol == sheet.symbols[0];
        (vec![symbol], if is_ground { -0.3 } else { 0.15 })
    });
    let kinds = common.chain([(rare.to_vec(), 0.3), (empty, -2.2)]);
    kinds
        .filter(|(symbols, _)| !symbols.is_empty())
        .map(|(symbols, leaning)| Kind { symbols, leaning })
        .collect()
}

/// The tiles that the shape of one layer suggests as its walls.
pub(in crate::formats) struct Fence {
    pub tiles: Vec<u32>,
    /// The share of the border that they line.
    pub enclosure: f64,
}

impl Fence {
    /// That of the `cells`, in rows of `cols` and with 0 for no tile, if it leaves a floor to walk on.
    pub fn of(cols: usize, cells: &[impl Copy + Into<u32>]) -> Option<Self> {
        const MOST_APART: usize = 100;
        let mut counts: BTreeMap<u32, usize> = BTreeMap::new();
        let runs = || cells.chunk_by(|&one, &other| one.into() == other.into());
        for run in runs() {
            *counts.entry(run[0].into()).or_default() += run.len();
        }
        let mut tiles: Vec<u32> = counts.keys().copied().collect();
        tiles.sort_by_key(|tile| std::cmp::Reverse((*tile == 0, counts[tile])));
        let (mut alphabet, mut ids) = (Alphabet::default(), BTreeMap::<u32, SymbolId>::new());
        for (rank, &tile) in tiles.iter().enumerate() {
            // The rarest ones share a symbol.
            let text = tiles[rank.min(MOST_APART)].to_string();
            ids.insert(tile, alphabet.id(&text).ok()?);
        }
        let cells = runs()
            .flat_map(|run| std::iter::repeat_n(ids[&run[0].into()], run.len()))
            .collect();
        let sheet = Sheet::new(cols, cells, &alphabet).ok()?;

        let (mut legend, shape) = (Legend::new(&sheet, &[]), Shape::of(&sheet));
        legend.fill(|symbol| (symbol.id == b'0').then_some(Role::FLOOR));
        let kinds = kinds(&sheet, &mut legend.unsettled());
        settle_kinds(&mut legend, &shape, &kinds);
        let walls = legend.walls();
        let evidence = shape.weigh(&walls);
        tiles.retain(|tile| walls[usize::from(ids[tile])]);
        let is_map = evidence.enclosure >= 0.3 && evidence.cohesion >= 0.5;
        (is_map && evidence.openness >= 0.1).then_some(Self {
            tiles,
            enclosure: evidence.enclosure,
        })
    }
}
