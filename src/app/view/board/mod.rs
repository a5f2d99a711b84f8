//! A grid on the screen: the camera, the ground and walls, and whatever is drawn on them.
//!
//! Every cost here follows the number of cells in view, which the window's size bounds.

mod camera;
mod canvas;
mod figures;
mod ground;
mod layer;
mod minimap;

pub use camera::{Camera, CameraMove};
pub use canvas::{Canvas, StrokeEvent, cell_at, centre, towards};
pub use figures::Figure;
pub use layer::Texels;

use std::cell::RefCell;
use std::hash::Hash;

use egui::{Rect, Sense, Shape, Ui};

use self::layer::CellTexture;
use crate::grid::Grid;
use crate::picture::Palette;

/// The textures of one view of a grid. Two views side by side need a board each, and may
/// share a [`Camera`].
#[derive(Default)]
pub struct Board {
    ground: RefCell<ground::GroundLayer>,
    overlay: RefCell<CellTexture>,
    minimap: RefCell<ground::GroundLayer>,
}

impl Board {
    /// Draws `grid` in `rect` and returns the canvas to draw the rest on. The wheel zooms and
    /// the right or middle button pans; the left is the caller's, through [`Canvas::response`].
    pub fn show(
        &self,
        ui: &mut Ui,
        rect: Rect,
        camera: &RefCell<Camera>,
        grid: &Grid,
        palette: &'static Palette,
    ) -> Canvas {
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        self.draw(
            camera
                .borrow_mut()
                .canvas(ui.painter_at(rect), response, grid, palette),
            grid,
        )
    }

    /// Draws all of `grid` in `rect` as a picture, which leaves the mouse to whatever is beneath.
    pub fn picture(
        &self,
        ui: &mut Ui,
        rect: Rect,
        grid: &Grid,
        palette: &'static Palette,
    ) -> Canvas {
        let response = ui.allocate_rect(rect, Sense::hover());
        self.draw(
            Camera::default().canvas(ui.painter_at(rect), response, grid, palette),
            grid,
        )
    }

    fn draw(&self, mut canvas: Canvas, grid: &Grid) -> Canvas {
        self.ground.borrow_mut().draw(&canvas, grid);
        canvas.overlay_slot = Some(canvas.painter.add(Shape::Noop));
        ground::draw_detail(&canvas, grid);
        canvas
    }

    /// Colours cells, above the ground and beneath the walls and all else. `paint` runs only
    /// when `version` or the part in view has changed. With a `fade` above zero, the old colours
    /// give way to the new over that many seconds.
    pub fn overlay(
        &self,
        canvas: &Canvas,
        version: impl Hash,
        fade: f32,
        paint: impl FnOnce(&mut Texels),
    ) {
        let shape = self
            .overlay
            .borrow_mut()
            .shape(canvas, version, fade, paint);
        if let Some(slot) = canvas.overlay_slot {
            canvas.painter.set(slot, shape);
        }
    }
}
