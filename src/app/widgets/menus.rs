//! The parts of a menu that works by keyboard and mouse alike.

use egui::{Align2, FontId, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::app::sound::Sound;
use crate::app::{App, Key};
use crate::picture::Palette;

/// The part of `rect` that a menu fills: inside a margin, and not too wide to read.
pub fn page(rect: Rect) -> Rect {
    let size = (rect.size() - vec2(48.0, 28.0)).clamp(vec2(1.0, 1.0), vec2(1180.0, 760.0));
    Rect::from_center_size(rect.center(), size)
}

/// Heads a [`page`] with `title` and a `note` at the right, and returns the rest of it.
pub fn titled_page(ui: &Ui, palette: &Palette, rect: Rect, title: &str, note: &str) -> Rect {
    let rect = page(rect);
    let (painter, font) = (ui.painter(), FontId::monospace);
    painter.text(
        rect.min + vec2(0.0, 18.0),
        Align2::LEFT_CENTER,
        title,
        font(26.0),
        palette.text.into(),
    );
    painter.text(
        rect.right_top() + vec2(0.0, 21.0),
        Align2::RIGHT_CENTER,
        note,
        font(13.0),
        palette.dim.into(),
    );
    rect.with_min_y(rect.top() + 48.0)
}

/// Which of a menu's items is chosen.
#[derive(Default)]
pub struct Cursor {
    /// The item's place, counted in reading order.
    pub place: usize,
}

impl Cursor {
    /// Moves by the arrow keys among `count` items that are laid out in `columns`.
    pub fn read_keys(&mut self, app: &mut App, count: usize, columns: usize) {
        let (last, before) = (count.saturating_sub(1), self.place);
        let asks = |keys: [Key; 2]| keys.into_iter().any(|key| app.input.repeated(key));
        let (up, down) = (asks([Key::Up, Key::W]), asks([Key::Down, Key::S]));
        let (back, on) = match columns {
            1 => (up, down),
            _ => (asks([Key::Left, Key::A]), asks([Key::Right, Key::D])),
        };
        self.place = match self.place.min(last) {
            place if back => place.checked_sub(1).unwrap_or(last),
            place if on => (place + 1) % (last + 1),
            place if up => place.checked_sub(columns).unwrap_or(place),
            place if down => (place + columns).min(last),
            place => place,
        };
        if self.place != before {
            app.play(Sound::Select);
        }
    }

    /// The chosen item, if Enter or Space was pressed.
    pub fn entered(&self, app: &App) -> Option<usize> {
        (app.input.pressed(Key::Enter) || app.input.pressed(Key::Space)).then_some(self.place)
    }

    /// Makes `rect` the item at `place`: the mouse chooses it, and it is lit while chosen.
    pub fn row(&mut self, ui: &mut Ui, palette: &Palette, rect: Rect, place: usize) -> Response {
        let response = ui.allocate_rect(rect, Sense::CLICK);
        // A mouse that lies still does not hold the cursor against the keys.
        let is_active =
            ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO || input.pointer.any_down());
        if response.contains_pointer() && is_active {
            self.place = place;
        }
        if self.place == place {
            let rim = Stroke::new(1.5, palette.player);
            ui.painter().rect(
                rect,
                8,
                palette.raised.mix(palette.player, 0.1),
                rim,
                StrokeKind::Inside,
            );
        }
        response
    }
}
