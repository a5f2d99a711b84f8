//! The evidence in a sheet's shape: what lines its border, and what forms one connected floor.

use crate::formats::sheet::{PerSymbol, Sheet, Symbol, SymbolId};
use crate::grid::Cell;

/// The side of the part of a sheet that is flooded, so that weighing costs the same at any size.
const WINDOW: usize = 160;

pub(in crate::formats) struct Shape<'a> {
    sheet: &'a Sheet,
    /// The cells of each symbol on the border.
    border: PerSymbol<usize>,
    ends: Option<[Cell; 2]>,
}

/// What a choice of walls leaves open.
pub(in crate::formats) struct Evidence {
    /// The share of the border that is wall.
    pub enclosure: f64,
    /// The share of the cells that is open.
    pub openness: f64,
    /// The share of the open cells that is in their largest region.
    pub cohesion: f64,
    /// Whether the start reaches the goal, if both are known.
    pub joins_ends: Option<bool>,
}

impl<'a> Shape<'a> {
    pub fn of(sheet: &'a Sheet) -> Self {
        let mut border = [0; 256];
        for row in 0..sheet.rows {
            let is_edge = row == 0 || row + 1 == sheet.rows;
            let step = if is_edge { 1 } else { (sheet.cols - 1).max(1) };
            for &id in sheet.row(row).iter().step_by(step) {
                border[usize::from(id)] += 1;
            }
        }
        Self {
            sheet,
            border,
            ends: None,
        }
    }

    /// The same, with a start and a goal that a map should join.
    pub fn between(self, ends: Option<[Cell; 2]>) -> Self {
        let ends = ends.filter(|_| self.sheet.rows.max(self.sheet.cols) <= WINDOW);
        Self { ends, ..self }
    }

    pub fn on_border(&self, symbol: &Symbol) -> usize {
        self.border[usize::from(symbol.id)]
    }

    /// The share of the border whose symbols are `wanted`.
    pub fn border_share(&self, wanted: impl Fn(&Symbol) -> bool) -> f64 {
        let symbols = self.sheet.symbols.iter().filter(|symbol| wanted(symbol));
        let cells = symbols.map(|symbol| self.on_border(symbol));
        share(cells.sum(), self.border.iter().sum())
    }

    /// What is above, below, left and right of the first cells with `symbol`.
    fn neighbours(&self, symbol: &Symbol) -> impl Iterator<Item = [Option<SymbolId>; 4]> {
        let sheet = self.sheet;
        let at = |row: usize, col: usize| {
            (row < sheet.rows && col < sheet.cols).then(|| sheet.row(row)[col])
        };
        let places = sheet.places_of(symbol.id).take(WINDOW * WINDOW);
        places.map(move |cell| {
            let (row, col) = (usize::from(cell.row), usize::from(cell.col));
            let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
            [
                at(up, col),
                at(row + 1, col),
                at(row, left),
                at(row, col + 1),
            ]
        })
    }

    /// Which of those neighbours are `walls`, or beyond the edge.
    pub fn walls_around(
        &self,
        symbol: &Symbol,
        walls: &PerSymbol<bool>,
    ) -> impl Iterator<Item = [bool; 4]> {
        self.neighbours(symbol)
            .map(|sides| sides.map(|id| id.is_none_or(|id| walls[usize::from(id)])))
    }

    /// Whether a cell with `symbol` is next to one that is `wanted`.
    pub fn touches(&self, symbol: &Symbol, wanted: impl Fn(SymbolId) -> bool) -> bool {
        self.neighbours(symbol).flatten().flatten().any(wanted)
    }

    /// The share of a symbol's cells that are next to its like.
    pub fn clinging(&self, symbol: &Symbol) -> f64 {
        let neighbours = self.neighbours(symbol);
        let clinging = neighbours.filter(|sides| sides.contains(&Some(symbol.id)));
        share(clinging.count(), symbol.count.min(WINDOW * WINDOW))
    }

    /// The narrowest margin around some symbols, if their outermost cells are a line along all four sides.
    pub fn frame_depth(&self, is_ink: impl Fn(SymbolId) -> bool) -> Option<usize> {
        let sheet = self.sheet;
        let (rows, cols) = (sheet.rows, sheet.cols);
        let depth = |lines: usize, length: usize, index: &dyn Fn(usize, usize) -> usize| {
            let line = |depth: usize| -> Vec<bool> {
                let ids = (0..length).map(|along| sheet.cells[index(depth, along)]);
                ids.map(&is_ink).collect()
            };
            let is_side = |line: Vec<bool>| {
                let runs = line.split(|is_inked| !is_inked).map(<[bool]>::len);
                let runs: Vec<usize> = runs.filter(|&run| run > 0).collect();
                runs.len() <= 3 && 3 * runs.iter().sum::<usize>() >= 2 * length
            };
            let first = (0..lines / 4).find(|&depth| line(depth).contains(&true))?;
            (is_side(line(first)) || is_side(line(first + 1))).then_some(first)
        };
        let depths = [
            depth(rows, cols, &|row, col| row * cols + col)?,
            depth(rows, cols, &|row, col| (rows - 1 - row) * cols + col)?,
            depth(cols, rows, &|col, row| row * cols + col)?,
            depth(cols, rows, &|col, row| row * cols + cols - 1 - col)?,
        ];
        depths.into_iter().min()
    }

    /// How much the sheet looks like a map with these `walls`; a point is a strong hint.
    pub fn score(&self, walls: &PerSymbol<bool>) -> f64 {
        let evidence = self.weigh(walls);
        let balance = match evidence.openness {
            0.0..0.05 | 1.0 => -4.0,
            0.05..0.15 => -1.0,
            0.94.. => -0.5,
            _ => 0.0,
        };
        let ends = f64::from(u8::from(evidence.joins_ends == Some(true)));
        // What surrounds only a small patch is the floor around an island.
        let fullness = (evidence.openness / 0.3).min(1.0).powi(2);
        let enclosure = (2.0 * evidence.enclosure - 1.0).max(0.0) * fullness;
        2.0 * evidence.cohesion + 2.0 * enclosure + balance + ends
    }

    /// Whether the `turned` walls make as good a map as the `usual` ones.
    pub fn may_be_inside_out(&self, usual: &PerSymbol<bool>, turned: &PerSymbol<bool>) -> bool {
        let (usual, turned) = (self.weigh(usual), self.weigh(turned));
        match (usual.joins_ends, turned.joins_ends) {
            (Some(usual), Some(turned)) if usual != turned => turned,
            _ if self.sheet.cells.len() < 9 => false,
            _ if usual.enclosure >= 0.9 => {
                usual.cohesion < 0.7 && turned.cohesion > usual.cohesion && usual.enclosure < 1.0
            }
            _ if usual.openness < 0.4 && usual.enclosure < 0.75 => true,
            _ => {
                // In an open field, one long winding wall may well be a path.
                let winding =
                    (self.sheet.rows + self.sheet.cols) as f64 / self.sheet.cells.len() as f64;
                let least_floor = if usual.enclosure < 0.05 {
                    winding.min(0.25)
                } else {
                    0.25
                };
                turned.openness >= least_floor && turned.cohesion >= usual.cohesion.min(0.9) - 0.05
            }
        }
    }

    /// Whether the `turned` walls leave just a path from the start to the goal, through a field.
    pub fn may_be_a_path(&self, turned: &PerSymbol<bool>) -> bool {
        let turned = self.weigh(turned);
        turned.joins_ends == Some(true) && turned.cohesion == 1.0 && turned.enclosure >= 0.75
    }

    pub fn weigh(&self, walls: &PerSymbol<bool>) -> Evidence {
        let sheet = self.sheet;
        let is_wall = |id: SymbolId| walls[usize::from(id)];
        let regions = Regions::of(sheet, is_wall);
        Evidence {
            enclosure: self.border_share(|symbol| symbol.is_in(walls)),
            openness: sheet.share(|symbol| !symbol.is_in(walls)),
            cohesion: share(
                regions.sizes.iter().copied().max().unwrap_or(0),
                regions.sizes.iter().sum(),
            ),
            joins_ends: self
                .ends
                .map(|[start, goal]| regions.at(start) == regions.at(goal)),
        }
    }
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// The connected open cells in the middle of a sheet, within a frame one cell thick.
struct Regions {
    stride: usize,
    labels: Vec<u16>,
    sizes: Vec<usize>,
}

impl Regions {
    const WALL: u16 = u16::MAX;
    const UNSEEN: u16 = u16::MAX - 1;

    fn of(sheet: &Sheet, is_wall: impl Fn(SymbolId) -> bool) -> Self {
        let (rows, cols) = (sheet.rows.min(WINDOW), sheet.cols.min(WINDOW));
        let (top, left) = ((sheet.rows - rows) / 2, (sheet.cols - cols) / 2);
        let stride = cols + 2;
        let mut labels = vec![Self::WALL; (rows + 2) * stride];
        // What reaches a side at which the sheet goes on may well be joined beyond it.
        let mut pending = Vec::new();
        for row in 0..rows {
            for (col, &id) in sheet.row(top + row)[left..left + cols].iter().enumerate() {
                let index = (row + 1) * stride + col + 1;
                let is_cut = rows < sheet.rows && (row == 0 || row + 1 == rows)
                    || cols < sheet.cols && (col == 0 || col + 1 == cols);
                if !is_wall(id) {
                    labels[index] = Self::UNSEEN;
                    pending.extend(is_cut.then_some(index));
                }
            }
        }
        let mut regions = Self {
            stride,
            labels,
            sizes: Vec::new(),
        };
        regions.flood(&mut pending);
        for index in 0..regions.labels.len() {
            if regions.labels[index] == Self::UNSEEN {
                pending.push(index);
                regions.flood(&mut pending);
            }
        }
        regions
    }

    fn flood(&mut self, pending: &mut Vec<usize>) {
        let (label, mut size) = (self.sizes.len() as u16, 0);
        while let Some(index) = pending.pop() {
            if self.labels[index] == Self::UNSEEN {
                self.labels[index] = label;
                size += 1;
                pending.extend([
                    index - 1,
                    index + 1,
                    index - self.stride,
                    index + self.stride,
                ]);
            }
        }
        self.sizes.push(size);
    }

    fn at(&self, cell: Cell) -> u16 {
        self.labels[(usize::from(cell.row) + 1) * self.stride + usize::from(cell.col) + 1]
    }
}
