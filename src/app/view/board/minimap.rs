//! The whole grid in a corner, while the view shows only a part.

use std::cell::RefCell;

use egui::{Pos2, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use super::{Board, Camera, Canvas};
use crate::grid::Grid;
use crate::picture::Rgba;

impl Board {
    /// Draws the minimap if the grid overflows the view, with a dot for each of `marks`: its place
    /// in cells, its side in points and its colour. A click there moves the camera. Call it last.
    pub fn minimap(
        &self,
        ui: &mut Ui,
        canvas: &Canvas,
        camera: &RefCell<Camera>,
        grid: &Grid,
        marks: impl IntoIterator<Item = (Pos2, f32, Rgba)>,
    ) {
        let (view, mut camera) = (canvas.response.rect, camera.borrow_mut());
        if view.expand(1.0).contains_rect(canvas.grid_rect()) {
            return;
        }
        let side = (view.size().min_elem() * 0.28).clamp(1.0, 190.0);
        let cell = side / canvas.size.max_elem();
        let size = canvas.size * cell;
        let mut rect = Rect::from_min_size(view.max - size - vec2(14.0, 14.0), size);
        let is_hidden = |at| {
            rect.expand(3.0 * canvas.cell)
                .contains(canvas.to_screen(at))
        };
        if !camera.panned && camera.followed.is_some_and(is_hidden) {
            rect = Rect::from_min_size(view.min + vec2(14.0, 14.0), size);
        }
        let palette = canvas.palette;
        let map = Canvas {
            painter: canvas.painter.clone(),
            response: ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG),
            cell,
            origin: rect.min,
            overlay_slot: None,
            ..*canvas
        };
        let border = (1.0, palette.border);
        let mount = rect.expand(4.0);
        (map.painter).rect(mount, 5, palette.panel, border, StrokeKind::Outside);
        self.minimap.borrow_mut().draw(&map, grid);
        if map.is_detailed() {
            super::ground::draw_detail(&map, grid);
        }

        let mut dots = egui::Mesh::default();
        for (at, side, colour) in marks {
            let dot = Rect::from_center_size(map.to_screen(at), Vec2::splat(side));
            dots.add_colored_rect(dot, colour.into());
        }
        map.painter.add(dots);
        let corner = |point| map.to_screen(canvas.to_board(point));
        let seen = Rect::from_min_max(corner(view.min), corner(view.max)).intersect(rect);
        (map.painter).rect_stroke(seen, 1, (1.0, palette.text), StrokeKind::Outside);
        if let Some(point) = map.response.interact_pointer_pos() {
            camera.look_at(map.to_board(point));
        }
    }
}
