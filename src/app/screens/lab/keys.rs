//! The lab's keys.

use super::LabScreen;
use super::stage::Tool;
use crate::Named;
use crate::app::widgets::{self, KeyHint};
use crate::app::{App, Key, Transition};
use crate::lab::Measure;

/// The keys that are always in view, as far as there is room.
pub const MAIN: &[KeyHint] = &[
    ("Space", "play"),
    ("← →", "step"),
    ("Click", "go to its step"),
    ("Drag", "ends, walls"),
    ("- +", "speed"),
    ("V", "race"),
    ("N", "lesson"),
    ("Wheel", "zoom"),
];

pub const ALL: &[(&str, &[KeyHint])] = &[
    ("Time", widgets::PLAYHEAD_KEYS),
    (
        "Map",
        &[
            ("Click", "go to a cell's step"),
            ("Drag", "move an end, or paint"),
            ("1 2 3 4", "point, wall, mud, erase"),
            ("Ctrl Z", "undo"),
            ("Ctrl O", "open a map"),
            ("Wheel", "zoom"),
            ("Right drag", "pan"),
            ("Z", "whole map"),
        ],
    ),
    (
        "Study",
        &[
            ("N B", "next lesson, back"),
            ("V", "race two searches"),
            ("Tab", "the other search"),
            ("M", "table of all methods"),
            ("C", "colour by order, g, h, f"),
            ("X", "export"),
            ("P", "side panel"),
            ("T", "light or dark"),
        ],
    ),
];

impl LabScreen {
    pub(super) fn read_keys(&mut self, app: &mut App) {
        let twentieth = self.lab.playhead.end() / 20;
        widgets::playhead_keys(&app.input, &mut self.lab.playhead, twentieth);
        let input = &app.input;
        let digits = [Key::Key1, Key::Key2, Key::Key3, Key::Key4];
        for (key, tool) in digits.into_iter().zip(Tool::ALL) {
            if input.pressed(key) {
                self.stage.tool = tool;
            }
        }
        if input.command(Key::Z) {
            self.lab.undo();
        } else if input.pressed(Key::Z) {
            self.stage.camera.fit();
        } else if input.pressed(Key::N) || input.pressed(Key::B) {
            self.turn_lesson(if input.pressed(Key::N) { 1 } else { -1 });
        } else if input.pressed(Key::V) {
            self.toggle_race();
        } else if input.pressed(Key::Tab) {
            self.lane = 1 - self.lane;
        } else if input.pressed(Key::M) {
            self.open_table();
        } else if input.pressed(Key::C) {
            self.lab.measure = Measure::ALL[(self.lab.measure as usize + 1) % Measure::ALL.len()];
        } else if input.command(Key::O) {
            self.opener.browse(app, None);
        } else if input.pressed(Key::X) {
            self.open_export();
        } else if input.pressed(Key::P) {
            self.shows_panel ^= true;
        } else if input.pressed(Key::T) {
            super::toolbar::switch_theme(app);
        }
        // Esc shuts an open menu, and stops a long search, before it leaves.
        let is_in_menu = app.egui.memory(|memory| memory.any_popup_open());
        if app.input.pressed(Key::Escape) && !is_in_menu && !self.searcher.cancel(&mut self.lab) {
            self.next = Some(Transition::Back);
        }
    }
}
