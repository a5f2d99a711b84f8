//! The settings screen.

use egui::{Align2, FontId, Rect, Sense, Ui, Vec2, vec2};

use crate::app::sound::{self, Sound};
use crate::app::widgets::{self, Cursor};
use crate::app::{App, Key, Screen, Transition};
use crate::picture::{Rgba, Theme};
use crate::store::Preferences;

/// A setting's value, and how it changes.
enum Value<'a> {
    Number(&'a mut u16, &'static [u16], &'static str),
    Switch(&'a mut bool),
    Theme(&'a mut Theme),
}

impl Value<'_> {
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
            Self::Theme(theme) => {
                **theme = if **theme == Theme::Dark {
                    Theme::Light
                } else {
                    Theme::Dark
                }
            }
        }
    }
}

/// Each setting's name, value and explanation.
fn rows(all: &mut Preferences) -> [(&'static str, Value<'_>, &'static str); 8] {
    let percent = |value, choices| Value::Number(value, choices, "%");
    let volume = match sound::IS_BUILT_IN {
        true => "How loud the sounds are.",
        false => "This build is silent. Build it with --features sound.",
    };
    [
        (
            "Speed",
            percent(&mut all.speed, Preferences::SPEEDS),
            "A run below 100% sets no record.",
        ),
        (
            "Overlay strength",
            percent(&mut all.overlay, Preferences::OVERLAYS),
            "How strongly open and closed cells are drawn.",
        ),
        (
            "Theme",
            Value::Theme(&mut all.theme),
            "The light one suits a projector.",
        ),
        (
            "Text size",
            percent(&mut all.text_size, Preferences::TEXT_SIZES),
            "As far as the window has room. Ctrl - and Ctrl + work anywhere.",
        ),
        (
            "Reduced motion",
            Value::Switch(&mut all.reduced_motion),
            "No shaking, sparks or spreading rings.",
        ),
        (
            "Volume",
            percent(&mut all.volume, Preferences::VOLUMES),
            volume,
        ),
        (
            "Full screen",
            Value::Switch(&mut all.full_screen),
            "F11 works anywhere.",
        ),
        (
            "Frame limit",
            Value::Number(&mut all.frame_limit, Preferences::FRAME_LIMITS, " fps"),
            "Raise it for a fast display. The game's pace stays the same.",
        ),
    ]
}

/// The list of settings. A change takes effect at once.
#[derive(Default)]
pub struct Settings {
    cursor: Cursor,
}

impl Settings {
    fn list(&mut self, ui: &mut Ui, app: &App, rect: Rect, rows: &mut [(&str, Value, &str)]) {
        let (palette, painter) = (app.palette(), ui.painter().clone());
        let write = |place, anchor, text: &str, size, ink: Rgba| {
            painter.text(place, anchor, text, FontId::monospace(size), ink.into());
        };
        let height = (rect.height() / (rows.len() + 1) as f32).min(52.0);
        let mut row = Rect::from_min_size(rect.min, vec2(rect.width(), height - 3.0));
        for (place, (name, value, _)) in rows.iter_mut().enumerate() {
            let clicked = self.cursor.row(ui, palette, row, place).clicked();
            if clicked && !matches!(value, Value::Number(..)) {
                value.step(true);
            }
            let middle = row.right_center() - vec2(92.0, 0.0);
            write(
                row.left_center() + vec2(16.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                17.0,
                palette.text,
            );
            write(
                middle,
                Align2::CENTER_CENTER,
                &value.text(),
                17.0,
                palette.player,
            );
            for (sign, side) in [("◀", -1.0), ("▶", 1.0)] {
                let button = Rect::from_center_size(
                    middle + vec2(side * 66.0, 0.0),
                    Vec2::splat(row.height()),
                );
                let response = ui.allocate_rect(button, Sense::CLICK);
                let ink = if response.hovered() {
                    palette.text
                } else {
                    palette.dim
                };
                write(button.center(), Align2::CENTER_CENTER, sign, 17.0, ink);
                if response.clicked() {
                    value.step(side > 0.0);
                }
            }
            row = row.translate(vec2(0.0, height));
        }
        write(
            row.left_center() + vec2(16.0, 4.0),
            Align2::LEFT_CENTER,
            rows[self.cursor.place].2,
            13.0,
            palette.dim,
        );
    }
}

impl Screen for Settings {
    fn show(&mut self, app: &mut App) -> Transition {
        let mut preferences = app.preferences;
        let mut rows = rows(&mut preferences);
        self.cursor.read_keys(app, rows.len(), 1);
        let up = app.input.repeated(Key::Right) || self.cursor.entered(app).is_some();
        if up || app.input.repeated(Key::Left) {
            rows[self.cursor.place].1.step(up);
        }
        let leaves = widgets::key_bar(
            app,
            &[("↑↓", "choose"), ("←→", "change")],
            &[("Esc", "back")],
        )
        .is_some();
        widgets::stage(&app.egui, |ui, rect| {
            let column = Rect::from_center_size(rect.center(), rect.size().min(vec2(660.0, 600.0)));
            let rect = widgets::titled_page(
                ui,
                app.palette(),
                column,
                "Settings",
                "saved as you change them",
            );
            self.list(ui, app, rect, &mut rows);
        });
        if std::mem::replace(&mut app.preferences, preferences).volume != preferences.volume {
            app.play(Sound::Pickup);
        }
        match leaves || app.input.pressed(Key::Escape) {
            true => Transition::Back,
            false => Transition::Stay,
        }
    }
}
