//! The page of all of a screen's keys. Each is a button too, so that a finger reaches every action.

use egui::Ui;

use crate::app::input::{Bound, Chord, HelpLine, Hint, Table};
use crate::app::screen::{Cx, Frame, Reply, Screen};
use crate::app::{App, widgets};

/// The height of a line, and of what surrounds the lines.
const LINE: f32 = 25.0;
const RESERVED: f32 = 130.0;
const NARROWEST_COLUMN: f32 = 340.0;

/// Answers with the place, in a list, of the action that was clicked.
pub struct Help {
    lines: Vec<HelpLine<usize>>,
    reply: Reply<usize>,
}

fn caps_width(ui: &Ui, line: &HelpLine<usize>) -> f32 {
    let widths = line
        .keys
        .iter()
        .map(|key| widgets::hint_width(ui, &key.cap, ""));
    widths.sum()
}

/// `groups` in at most `count` columns, of which the longest is as short as it can be.
fn deal<'a, T>(groups: &[&'a [T]], count: usize) -> Vec<Vec<&'a [T]>> {
    let within = |most_rows: usize| {
        let (mut columns, mut rows) = (vec![Vec::new()], 0);
        for &group in groups {
            if rows > 0 && rows + group.len() + 1 > most_rows {
                columns.push(Vec::new());
                rows = 0;
            }
            rows += group.len() + 1;
            columns.last_mut()?.push(group);
        }
        (columns.len() <= count).then_some(columns)
    };
    (1..).find_map(within).unwrap_or_default()
}

impl Help {
    /// The page of `lines`, and that list.
    pub fn of<A>(lines: Vec<HelpLine<A>>) -> (impl FnOnce(Reply<usize>) -> Self, Vec<Bound<A>>) {
        let mut actions = Vec::new();
        let mut number = |Hint { cap, label, action }| {
            let place = Option::is_some(&action).then_some(actions.len());
            actions.extend(action);
            let action = place.map(Bound::Screen);
            Hint { cap, label, action }
        };
        let line = |HelpLine { group, keys, label }| {
            let keys = Vec::into_iter(keys).map(&mut number).collect();
            HelpLine { group, keys, label }
        };
        let lines = lines.into_iter().map(line).collect();
        (|reply| Self { lines, reply }, actions)
    }

    fn group(
        ui: &mut Ui,
        frame: &Frame<Option<Bound<usize>>>,
        lines: &[HelpLine<usize>],
        widest: f32,
    ) {
        widgets::section(ui, frame.palette, lines[0].group);
        for line in lines {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.add_space((widest - caps_width(ui, line)).max(0.0));
                for key in &line.keys {
                    if widgets::key_cap(ui, frame.palette, key).clicked() {
                        frame.send(key.action.clone());
                    }
                }
                let label = egui::RichText::new(&line.label)
                    .size(13.0)
                    .color(frame.palette.dim);
                let label = ui.add(egui::Label::new(label).wrap().sense(egui::Sense::CLICK));
                if let ([key], true) = (line.keys.as_slice(), label.clicked()) {
                    frame.send(key.action.clone());
                }
            });
        }
    }
}

impl Screen for Help {
    /// What was clicked, or nothing to close.
    type Action = Option<Bound<usize>>;
    const IS_DIALOG: bool = true;

    fn bindings(&self, _: &App, keys: &mut Table<Self::Action>) {
        keys.key(Chord::Any, "close", None);
        keys.pin([None]);
        keys.back = None;
    }

    fn update(&mut self, clicked: Self::Action, cx: &mut Cx<Self>) {
        // Once only, since a click on a key is also a click anywhere.
        match clicked {
            Some(Bound::Screen(place)) => cx.answer(&mut self.reply, place),
            _ => cx.dismiss(&mut self.reply),
        }
    }

    fn draw(&self, frame: &Frame<Self::Action>) {
        let groups: Vec<_> = self.lines.chunk_by(|a, b| a.group == b.group).collect();
        let room = frame.egui.screen_rect().size() - egui::vec2(56.0, RESERVED);
        let rows = self.lines.len() + groups.len();
        let wanted = (rows as f32 * LINE / room.y).ceil().max(2.0);
        let count = wanted.min(room.x / NARROWEST_COLUMN).max(1.0) as usize;
        let fill = |columns: &mut [Ui]| {
            for (ui, groups) in columns.iter_mut().zip(deal(&groups, count)) {
                let widths = groups
                    .iter()
                    .copied()
                    .flatten()
                    .map(|line| caps_width(ui, line));
                let widest = widths.fold(0.0, f32::max).min(0.3 * ui.available_width());
                groups
                    .iter()
                    .for_each(|lines| Self::group(ui, frame, lines, widest));
            }
        };
        let (title, gap) = if frame.app.is_touched {
            ("Tap a key", 12.0)
        } else {
            ("Keys", 2.0)
        };
        frame.dialog(title, 410.0 * count as f32, |ui| {
            frame.scrolling(RESERVED).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = gap;
                ui.columns(count, fill);
            });
        });
        if frame.egui.input(|input| input.pointer.any_click()) {
            frame.send(None);
        }
    }
}
