//! Choosing the seed of an endless run.

use egui::{Align, FontId, Rect, TextEdit, Ui, vec2};

use super::Play;
use super::preview::Preview;
use crate::app::input::{Chord, Key, Table, carries};
use crate::app::platform::clock::{fresh_seed, today};
use crate::app::platform::task::Task;
use crate::app::screen::{Cx, Frame, Screen};
use crate::app::widgets::{self, Cursor, CursorMove, letters};
use crate::app::{App, sharing};
use crate::game;
use crate::picture::LETTER_WIDTH;
use crate::store::LevelKey;

#[derive(Clone, PartialEq)]
pub enum Action {
    Cursor(CursorMove),
    Go,
    Digit(u8),
    Erase,
    /// The whole text of the field, or of a paste.
    Typed(String),
    Copy,
}

carries!(Action: Cursor(CursorMove));

#[derive(Clone, Copy)]
enum Offer {
    Start,
    Today,
    Fresh,
}

const OFFERS: [(Offer, &str); 3] = [
    (Offer::Start, "Start the run"),
    (Offer::Today, "Today's seed"),
    (Offer::Fresh, "Another seed"),
];

/// The seed, and a look at its first stage.
#[derive(Default)]
pub struct Endless {
    seed: u64,
    /// Whether the next digit adds to this seed, rather than start a new one.
    is_typed: bool,
    cursor: Cursor,
    /// The seed that is on show, or being made.
    previewed: Option<u64>,
    preview: Option<Preview>,
    making: Option<Task<Preview>>,
}

impl Endless {
    fn form(&self, ui: &mut Ui, frame: &Frame<Action>, rect: Rect) {
        let (palette, painter) = (frame.palette, ui.painter().clone());
        let corner = rect.left_center() - vec2(0.0, 135.0);
        let advice = match self.seed == today().seed() {
            true => "The seed of the day; or type one",
            false => "Seed: type one to play a friend's",
        };
        letters(&painter, 12.0, palette.dim).left(corner + vec2(2.0, 8.0), advice);
        let field = Rect::from_min_size(corner + vec2(0.0, 24.0), vec2(rect.width(), 54.0));
        frame.edit(&self.seed.to_string(), Action::Typed, |digits| {
            let size = (field.width() - 36.0) / digits.len().max(9) as f32 / LETTER_WIDTH;
            let edit = TextEdit::singleline(digits).font(FontId::monospace(size.floor().min(30.0)));
            ui.put(
                field,
                edit.margin(vec2(16.0, 0.0)).vertical_align(Align::Center),
            );
        });

        for (place, (_, text)) in OFFERS.iter().enumerate() {
            let corner = field.left_bottom() + vec2(0.0, 20.0 + 46.0 * place as f32);
            let row = Rect::from_min_size(corner, vec2(rect.width(), 43.0));
            if widgets::menu_row(ui, frame, &self.cursor, row, (place, text)) {
                frame.send(Action::Go);
            }
            letters(&painter, 17.0, palette.text).left(row.left_center() + vec2(16.0, 0.0), text);
        }
    }
}

impl Screen for Endless {
    type Action = Action;

    fn entered(&mut self, cx: &mut Cx<Self>) {
        cx.app.refresh_records();
        self.seed = today().seed();
    }

    fn bindings(&self, _: &App, keys: &mut Table<Action>) {
        keys.group("Endless");
        keys.keys("seed", ('0'..='9').zip((0..).map(Action::Digit)))
            .unlisted([(Chord::Held(Key::Backspace), Action::Erase)]);
        keys.show_latest();
        Cursor::bind(keys, false, ("go", Action::Go));
        keys.key(Chord::Ctrl(Key::C), "copy the seed", Action::Copy);
        keys.show_latest();
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        match action {
            Action::Cursor(way) => self.cursor.go(cx.app, way, OFFERS.len(), 1),
            Action::Go => match OFFERS[self.cursor.place].0 {
                Offer::Start => cx.reset(Play::endless(self.seed)),
                Offer::Today => (self.seed, self.is_typed) = (today().seed(), false),
                Offer::Fresh => (self.seed, self.is_typed) = (fresh_seed(), false),
            },
            Action::Digit(digit) => {
                let before = if self.is_typed { self.seed } else { 0 };
                let longer = before
                    .checked_mul(10)
                    .and_then(|it| it.checked_add(digit.into()));
                (self.seed, self.is_typed) = (longer.unwrap_or(before), true);
                self.cursor.place = 0;
            }
            Action::Erase => (self.seed, self.is_typed) = (self.seed / 10, true),
            Action::Typed(text) => {
                let digits: String = "0"
                    .chars()
                    .chain(text.chars().filter(char::is_ascii_digit))
                    .collect();
                (self.seed, self.is_typed) = (digits.parse().unwrap_or(self.seed), true);
            }
            Action::Copy => cx.app.egui.copy_text(self.seed.to_string()),
        }
    }

    fn advance(&mut self, cx: &mut Cx<Self>) {
        let seed = self.seed;
        if self.previewed.replace(seed) != Some(seed) {
            let make = move |_: &_| Preview::new(&game::endless(seed, 1));
            self.making = Some(Task::new("", make));
        }
        self.preview = cx
            .app
            .workers
            .poll(&mut self.making)
            .or(self.preview.take());
    }

    fn draw(&self, frame: &Frame<Action>) {
        if let Some(text) =
            sharing::pasted_text(frame.egui).filter(|_| !frame.egui.wants_keyboard_input())
        {
            frame.send(Action::Typed(text));
        }
        let (records, key) = (&frame.app.records, LevelKey::endless_run(self.seed));
        let best = records.get(&key).and_then(|record| record.score);
        let standing = best.map_or("three lives".to_owned(), |best| format!("best {best}"));
        frame.page(("Endless", &standing), f32::INFINITY, |ui, rect| {
            let (form, picture) = match frame.is_narrow() {
                true => rect.split_top_bottom_at_y(rect.top() + 280.0),
                false => rect.split_left_right_at_x(rect.left() + 270.0),
            };
            if let Some(preview) = &self.preview {
                preview.draw(ui, frame.palette, picture.shrink(10.0));
            }
            self.form(ui, frame, form);
        });
    }
}
