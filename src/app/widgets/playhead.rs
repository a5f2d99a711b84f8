//! The keys and buttons that move a playhead, in the lab and in a replay alike.

use egui::{Button, Ui, vec2};

use super::KeyHint;
use crate::app::{Input, Key};
use crate::lab::Playhead;

/// The keys of [`playhead_keys`], for a help sheet.
pub const PLAYHEAD_KEYS: &[KeyHint] = &[
    ("Space", "play or pause"),
    ("← →", "a step back or on"),
    ("Shift ← →", "a stride"),
    ("Home End", "beginning, end"),
    ("- +", "speed"),
];

/// Acts on [`PLAYHEAD_KEYS`]; with Shift an arrow goes `stride` steps.
pub fn playhead_keys(input: &Input, playhead: &mut Playhead, stride: usize) {
    let steps = if input.shift() { stride.max(1) } else { 1 } as isize;
    if input.pressed(Key::Space) {
        playhead.toggle();
    } else if input.repeated(Key::Right) || input.typed('.') {
        playhead.step(steps);
    } else if input.repeated(Key::Left) || input.typed(',') {
        playhead.step(-steps);
    } else if input.pressed(Key::Home) {
        playhead.seek(0);
    } else if input.pressed(Key::End) {
        playhead.seek(playhead.end());
    } else if input.typed('+') || input.typed('=') {
        playhead.set_speed(playhead.speed() + 1);
    } else if input.typed('-') {
        playhead.set_speed(playhead.speed().saturating_sub(1));
    }
}

/// A row of buttons: to the beginning, back, play or pause, on, and to the end.
pub fn playhead_buttons(ui: &mut Ui, playhead: &mut Playhead) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let mut button = |label: &str, tip: &str, width: f32| {
        ui.add(Button::new(label).min_size(vec2(width, 26.0)))
            .on_hover_text(tip)
            .clicked()
    };
    if button("|←", "To the beginning (Home)", 30.0) {
        playhead.seek(0);
    }
    if button("←", "A step back", 30.0) {
        playhead.step(-1);
    }
    if button(
        if playhead.is_playing() {
            "Pause"
        } else {
            "Play"
        },
        "Space",
        60.0,
    ) {
        playhead.toggle();
    }
    if button("→", "A step on", 30.0) {
        playhead.step(1);
    }
    if button("→|", "To the end (End)", 30.0) {
        playhead.seek(playhead.end());
    }
    ui.spacing_mut().item_spacing.x = 8.0;
}
