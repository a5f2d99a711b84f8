//! The parts of a menu that works by keyboard and mouse alike.

use egui::{Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::letters;
use crate::app::App;
use crate::app::input::{Chord, Key, Table};
use crate::app::platform::sound::Sound;
use crate::app::screen::Frame;

/// The part of `rect` that a menu fills: inside a margin, and not too wide to read.
pub fn within_margins(rect: Rect) -> Rect {
    let size = (rect.size() - vec2((rect.width() / 16.0).min(48.0), 28.0))
        .clamp(vec2(1.0, 1.0), vec2(1180.0, 760.0));
    Rect::from_center_size(rect.center(), size)
}

impl<A: Clone + PartialEq> Frame<'_, A> {
    /// Fills the window with a page up to `width` wide, under `title` and a `note` at the right.
    pub fn page(
        &self,
        (title, note): (&str, &str),
        width: f32,
        contents: impl FnOnce(&mut Ui, Rect),
    ) {
        self.stage(|ui, rect| {
            let rect = within_margins(rect);
            let rect = rect.shrink2(vec2((rect.width() - width).max(0.0) / 2.0, 0.0));
            letters(ui.painter(), 26.0, self.palette.text).left(rect.min + vec2(0.0, 18.0), title);
            letters(ui.painter(), 13.0, self.palette.dim)
                .right(rect.right_top() + vec2(0.0, 21.0), note);
            contents(ui, rect.with_min_y(rect.top() + 48.0));
        });
    }
}

/// What moves a [`Cursor`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CursorMove {
    /// To the item before or after, and round at the ends.
    Along(isize),
    /// To the row above or below.
    Rows(isize),
    To(usize),
}

/// Which of a menu's items is chosen.
#[derive(Default)]
pub struct Cursor {
    /// The item's place, counted in reading order.
    pub place: usize,
    has_moved: std::cell::Cell<bool>,
}

impl Cursor {
    /// Binds the arrows for a list or, if it `is_grid`, for rows of items. Enter gives `enter`.
    pub fn bind<A: Clone + PartialEq + From<CursorMove>>(
        keys: &mut Table<A>,
        is_grid: bool,
        (label, enter): (&'static str, A),
    ) {
        use self::CursorMove::{Along, Rows};
        let ways: &[_] = match is_grid {
            true => &[
                (Key::Left, Key::A, Along(-1)),
                (Key::Up, Key::W, Rows(-1)),
                (Key::Down, Key::S, Rows(1)),
                (Key::Right, Key::D, Along(1)),
            ],
            false => &[(Key::Up, Key::W, Along(-1)), (Key::Down, Key::S, Along(1))],
        };
        keys.keys("choose", ways.iter().map(|way| (Chord::Held(way.0), way.2)))
            .also(ways.iter().map(|way| (Chord::Held(way.1), way.2)))
            .by_position();
        keys.show_latest();
        keys.key(Key::Enter, label, enter.clone())
            .also([(Key::Space, enter)]);
        keys.show_latest();
    }

    /// Binds ↑ and ↓ alone, for a list on whose screen letters have other uses.
    pub fn bind_arrows<A: Clone + PartialEq + From<CursorMove>>(
        keys: &mut Table<A>,
        label: &'static str,
    ) {
        let ways = [(Key::Up, -1), (Key::Down, 1)];
        keys.keys(
            label,
            ways.map(|(key, by)| (Chord::Held(key), CursorMove::Along(by))),
        );
    }

    /// Scrolls to `row`, the item at `place`, if the cursor has just come there.
    pub fn keep_in_view(&self, place: usize, row: &egui::Response) {
        if place == self.place && self.has_moved.take() {
            row.scroll_to_me(None);
        }
    }

    /// Moves among `count` items that are laid out in `columns`.
    pub fn go(&mut self, app: &mut App, way: CursorMove, count: usize, columns: usize) {
        let (before, last) = (self.place, count.saturating_sub(1));
        self.place = match way {
            CursorMove::To(place) => return self.place = place.min(last),
            CursorMove::Along(by) => (before as isize + by).rem_euclid(last as isize + 1) as usize,
            CursorMove::Rows(by) => (before.checked_add_signed(by * columns as isize))
                .map_or(before, |place| place.min(last)),
        };
        if self.place != before {
            self.has_moved.set(true);
            app.play(Sound::Select);
        }
    }
}

/// Makes `rect` the item called `name` at `place`: the mouse chooses it, and it is lit while it is
/// the `cursor`'s. Says whether it was clicked.
pub fn menu_row<A: From<CursorMove>>(
    ui: &mut Ui,
    frame: &Frame<A>,
    cursor: &Cursor,
    rect: Rect,
    (place, name): (usize, &str),
) -> bool {
    let (palette, response) = (frame.palette, ui.allocate_rect(rect, Sense::CLICK));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    // A mouse that lies still does not hold the cursor against the keys.
    let has_moved = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    if cursor.place == place {
        let (fill, rim) = (palette.raised.mix(palette.player, 0.1), palette.player);
        (ui.painter()).rect(rect, 8, fill, (1.5, rim), StrokeKind::Inside);
    } else if response.clicked() || (response.contains_pointer() && has_moved) {
        frame.send(CursorMove::To(place));
    }
    cursor.keep_in_view(place, &response);
    response.clicked()
}
