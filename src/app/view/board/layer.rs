//! A texture with a texel for each cell in view, or for each block of cells too small to see.

use std::hash::Hash;

use egui::{Color32, ColorImage, Id, Rect, Shape, TextureHandle, TextureOptions, pos2, vec2};

use super::Canvas;
use crate::grid::Cell;
use crate::picture::Rgba;

/// A texture reaches out to multiples of this many texels, so that scrolling seldom repaints it.
const CHUNK: usize = 16;
/// Larger textures have cells so small that they do not flash, and are not cross-faded.
const MOST_FADED_TEXELS: usize = 40_000;

/// The part of a grid that a texture covers, counted in texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Coverage {
    top: usize,
    left: usize,
    rows: usize,
    cols: usize,
    /// A texel is a square of `1 << shift` cells a side.
    shift: u32,
}

impl Coverage {
    fn in_view(canvas: &Canvas) -> Self {
        let cells_a_point = (1.0 / canvas.cell).ceil() as usize;
        let shift = cells_a_point.clamp(1, 4096).next_power_of_two().ilog2();
        let span = |cells: std::ops::Range<u16>, limit: f32| {
            let start = (usize::from(cells.start) >> shift) / CHUNK * CHUNK;
            let end = usize::from(cells.end)
                .div_ceil(1 << shift)
                .next_multiple_of(CHUNK);
            (
                start,
                end.min((limit as usize).div_ceil(1 << shift)) - start,
            )
        };
        let (rows, cols) = canvas.visible();
        let ((top, rows), (left, cols)) = (span(rows, canvas.size.y), span(cols, canvas.size.x));
        Self {
            top,
            left,
            rows,
            cols,
            shift,
        }
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let row = (usize::from(cell.row) >> self.shift).wrapping_sub(self.top);
        let col = (usize::from(cell.col) >> self.shift).wrapping_sub(self.left);
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    /// The top left cell of each texel.
    fn cells(self) -> impl Iterator<Item = Cell> {
        let cell = move |texel: usize| (texel << self.shift) as u16;
        (self.top..self.top + self.rows).flat_map(move |row| {
            (self.left..self.left + self.cols).map(move |col| Cell::new(cell(row), cell(col)))
        })
    }
}

/// The colours of the cells in view, all clear to begin with.
#[derive(Clone, Default)]
pub struct Texels {
    coverage: Coverage,
    colours: Vec<Color32>,
}

impl Texels {
    /// Asks `colour_of` for each cell in view; for one cell of each block, when zoomed far out.
    pub fn fill(&mut self, mut colour_of: impl FnMut(Cell) -> Rgba) {
        self.colours.clear();
        let cells = self.coverage.cells();
        cells.for_each(|cell| self.colours.push(colour_of(cell).into()));
    }

    /// Gives `cell`, if it is in view, this colour in place of what it had.
    #[inline]
    pub fn set(&mut self, cell: Cell, colour: Rgba) {
        if let Some(index) = self.coverage.index(cell) {
            self.colours[index] = colour.into();
        }
    }

    /// The side of the block of cells that share a colour; 1 unless zoomed far out.
    pub fn block(&self) -> u16 {
        1 << self.coverage.shift
    }
}

#[derive(Default)]
pub(super) struct CellTexture {
    texture: Option<TextureHandle>,
    version: Option<Id>,
    target: Texels,
    /// What was on show when the target was painted, and when that was, while it fades.
    fading: Option<(Vec<Color32>, f64)>,
}

impl CellTexture {
    /// The layer as a shape on `canvas`, repainted if `version` or the view has changed.
    pub fn shape(
        &mut self,
        canvas: &Canvas,
        version: impl Hash,
        fade: f32,
        paint: impl FnOnce(&mut Texels),
    ) -> Shape {
        let egui = canvas.painter.ctx();
        let now = egui.input(|input| input.time);
        let coverage = Coverage::in_view(canvas);
        let version = Some(Id::new((version, coverage, canvas.palette.floor)));
        let is_stale = self.version != version;
        if is_stale {
            let fades = fade > 0.0 && coverage.rows * coverage.cols <= MOST_FADED_TEXELS;
            self.fading = fades.then(|| {
                let (shown, old) = (self.blended(now, fade), self.target.coverage);
                let colour_of = |cell| old.index(cell).map_or(Color32::TRANSPARENT, |i| shown[i]);
                (coverage.cells().map(colour_of).collect(), now)
            });
            self.target.coverage = coverage;
            self.target.colours.clear();
            self.target
                .colours
                .resize(coverage.rows * coverage.cols, Color32::TRANSPARENT);
            paint(&mut self.target);
            self.version = version;
        }
        if is_stale || self.fading.is_some() {
            self.upload(egui, self.blended(now, fade));
            self.fading
                .take_if(|(_, began)| now - *began >= f64::from(fade));
        }
        if self.fading.is_some() {
            egui.request_repaint();
        }

        let block = (1 << coverage.shift) as f32;
        let corner = canvas.to_screen(pos2(coverage.left as f32, coverage.top as f32) * block);
        let covered = vec2(coverage.cols as f32, coverage.rows as f32) * block * canvas.cell;
        // The last texels may reach past the grid.
        let rect = Rect::from_min_size(corner, covered).intersect(canvas.grid_rect());
        let uv = Rect::from_min_size(pos2(0.0, 0.0), rect.size() / covered);
        let image = |texture: &TextureHandle| Shape::image(texture.id(), rect, uv, Color32::WHITE);
        self.texture.as_ref().map_or(Shape::Noop, image)
    }

    fn blended(&self, now: f64, fade: f32) -> Vec<Color32> {
        let Some((old, began)) = self.fading.as_ref().filter(|_| fade > 0.0) else {
            return self.target.colours.clone();
        };
        let share = ((now - began) as f32 / fade).clamp(0.0, 1.0);
        let pairs = old.iter().zip(&self.target.colours);
        pairs
            .map(|(old, &new)| old.lerp_to_gamma(new, share))
            .collect()
    }

    fn upload(&mut self, egui: &egui::Context, pixels: Vec<Color32>) {
        let size = [self.target.coverage.cols, self.target.coverage.rows];
        let (image, options) = (ColorImage { size, pixels }, TextureOptions::NEAREST);
        match &mut self.texture {
            Some(texture) if texture.size() == size => texture.set_partial([0, 0], image, options),
            Some(texture) => texture.set(image, options),
            None => self.texture = Some(egui.load_texture("cells", image, options)),
        }
    }
}
