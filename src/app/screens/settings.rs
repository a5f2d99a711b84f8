//! The settings screen.

use egui::{Rect, Sense, Ui, Vec2, vec2};

use crate::app::App;
use crate::app::input::{Chord, Key, Table, carries};
use crate::app::platform::sound::Sound;
use crate::app::screen::{Cx, Frame, Screen};
use crate::app::widgets::{self, Cursor, CursorMove, letters};
use crate::picture::Theme;
use crate::store::Preferences;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Cursor(CursorMove),
    /// To the chosen setting's next value, or with false the one before.
    Change(bool),
}

carries!(Action: Cursor(CursorMove));

/// A setting's value, and how it changes.
enum Setting<'a> {
    Number(&'a mut u16, &'static [u16], &'static str),
    Switch(&'a mut bool),
    Theme(&'a mut Theme),
}

impl Setting<'_> {
    fn text(&self) -> String {
        match self {
            Self::Number(value, _, unit) => format!("{value}{unit}"),
            Self::Switch(on) => if **on { "on" } else { "off" }.to_owned(),
            Self::Theme(theme) => theme.to_string(),
        }
    }

    fn step(&mut self, up: bool) {
        match self {
            Self::Number(value, choices, _) => **value = Preferences::step(choices, **value, up),
            Self::Switch(on) => **on = !**on,
            Self::Theme(theme) => **theme = theme.other(),
        }
    }
}

/// Each setting's name, value and explanation.
fn rows(all: &mut Preferences) -> [(&'static str, Setting<'_>, &'static str); 8] {
    let percent = |value, choices| Setting::Number(value, choices, "%");
    [
        (
            "Speed",
            percent(&mut all.speed, Preferences::SPEEDS),
            "A win below 100% earns one star and sets no time.",
        ),
        (
            "Overlay strength",
            percent(&mut all.overlay, Preferences::OVERLAYS),
            "How strongly open and closed cells are drawn.",
        ),
        (
            "Theme",
            Setting::Theme(&mut all.theme),
            "The light one suits a projector.",
        ),
        (
            "Text size",
            percent(&mut all.text_size, Preferences::TEXT_SIZES),
            "As far as the window has room. Ctrl - and Ctrl + work anywhere.",
        ),
        (
            "Reduced motion",
            Setting::Switch(&mut all.reduced_motion),
            "No shaking, sparks or spreading rings.",
        ),
        (
            "Volume",
            percent(&mut all.volume, Preferences::VOLUMES),
            "How loud the sounds are.",
        ),
        (
            "Full screen",
            Setting::Switch(&mut all.full_screen),
            "F11 works anywhere.",
        ),
        (
            "Frame limit",
            Setting::Number(&mut all.frame_limit, Preferences::FRAME_LIMITS, " fps"),
            "Raise it for a fast display. The game's pace stays the same.",
        ),
    ]
}

/// The list of settings. A change takes effect at once.
#[derive(Default)]
pub struct SettingsScreen {
    cursor: Cursor,
}

impl SettingsScreen {
    fn list(&self, ui: &mut Ui, frame: &Frame<Action>, rect: Rect) {
        let (palette, painter) = (frame.palette, ui.painter().clone());
        let mut preferences = frame.app.preferences;
        let rows = rows(&mut preferences);
        let height = (rect.height() / (rows.len() + 1) as f32).min(52.0);
        let mut row = Rect::from_min_size(rect.min, vec2(rect.width(), height - 3.0));
        for (place, (name, value, _)) in rows.iter().enumerate() {
            let clicked = widgets::menu_row(ui, frame, &self.cursor, row, (place, name));
            if clicked && !matches!(value, Setting::Number(..)) {
                frame.send(Action::Change(true));
            }
            let middle = row.right_center() - vec2(92.0, 0.0);
            letters(&painter, 17.0, palette.text)
                .fitted("Overlay strength", row.width() - 190.0)
                .left(row.left_center() + vec2(16.0, 0.0), name);
            letters(&painter, 17.0, palette.player).centred(middle, value.text());
            for (sign, side) in [("◀", -1.0), ("▶", 1.0)] {
                let at = middle + vec2(side * 66.0, 0.0);
                let button = Rect::from_center_size(at, Vec2::splat(row.height()));
                let response = ui.allocate_rect(button, Sense::CLICK);
                let ink = [palette.dim, palette.text][usize::from(response.hovered())];
                letters(&painter, 17.0, ink).centred(at, sign);
                if response.clicked() {
                    frame.send(CursorMove::To(place));
                    frame.send(Action::Change(side > 0.0));
                }
            }
            row = row.translate(vec2(0.0, height));
        }
        let about = rows[self.cursor.place].2;
        let below = egui::UiBuilder::new()
            .max_rect(row.shrink2(vec2(16.0, 0.0)).translate(vec2(0.0, 14.0)));
        ui.scope_builder(below, |ui| {
            widgets::dim(ui, egui::RichText::new(about).size(13.0))
        });
    }
}

impl Screen for SettingsScreen {
    type Action = Action;

    fn bindings(&self, _: &App, keys: &mut Table<Action>) {
        keys.group("Settings");
        Cursor::bind(keys, false, ("next value", Action::Change(true)));
        let ways = [(Key::Left, false), (Key::Right, true)];
        keys.keys(
            "change",
            ways.map(|(key, up)| (Chord::Held(key), Action::Change(up))),
        );
        keys.show_latest();
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        let mut preferences = cx.app.preferences;
        let mut rows = rows(&mut preferences);
        match action {
            Action::Cursor(way) => self.cursor.go(cx.app, way, rows.len(), 1),
            Action::Change(up) => rows[self.cursor.place].1.step(up),
        }
        if std::mem::replace(&mut cx.app.preferences, preferences).volume != preferences.volume {
            cx.app.play(Sound::Pickup);
        }
    }

    fn draw(&self, frame: &Frame<Action>) {
        frame.page(("Settings", "saved at once"), 640.0, |ui, rect| {
            self.list(ui, frame, rect)
        });
    }
}
