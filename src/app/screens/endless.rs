//! Choosing the seed of an endless run.

use std::hash::{BuildHasher, RandomState};

use egui::{Align2, FontId, Rect, Stroke, StrokeKind, Ui, vec2};

use super::Play;
use super::preview::Preview;
use crate::app::job::Job;
use crate::app::widgets::{self, Cursor};
use crate::app::{App, Key, Screen, Transition};
use crate::game;
use crate::store::LevelKey;

/// A seed that is short enough to read out to a friend.
pub fn fresh_seed() -> u64 {
    100_000 + RandomState::new().hash_one(()) % 900_000
}

#[derive(Clone, Copy)]
enum Choice {
    Play { stage: u32 },
    NewSeed,
}

/// The seed, and a look at the stage that it leads to.
pub struct Endless {
    seed: u64,
    /// Whether the next digit starts a new seed, rather than add to this one.
    replaces: bool,
    cursor: Cursor,
    /// The seed and stage that are on show, or being made.
    previewed: Option<(u64, u32)>,
    preview: Option<Preview>,
    making: Option<Job<Preview>>,
}

impl Endless {
    /// The screen with the seed that has been played furthest, or else a fresh one.
    pub fn new(app: &mut App) -> Self {
        app.refresh_records();
        Self {
            seed: app
                .records
                .furthest_endless()
                .map_or_else(fresh_seed, |(seed, _)| seed),
            replaces: true,
            cursor: Cursor::default(),
            previewed: None,
            preview: None,
            making: None,
        }
    }

    fn read_seed(&mut self, app: &App) {
        // What is pasted arrives as one piece of text.
        let typed = app.egui.input(|input| {
            let texts = input.events.iter().filter_map(|event| match event {
                egui::Event::Text(text) if text.len() > 1 => Some(text.clone()),
                _ => None,
            });
            texts.collect::<String>()
        });
        let keyed = ('0'..='9').filter(|&digit| app.input.typed(digit));
        for digit in typed
            .chars()
            .chain(keyed)
            .filter_map(|letter| letter.to_digit(10))
        {
            let before = if std::mem::take(&mut self.replaces) {
                0
            } else {
                self.seed
            };
            self.seed = before
                .checked_mul(10)
                .and_then(|seed| seed.checked_add(digit.into()))
                .unwrap_or(before);
            self.cursor.place = 0;
        }
        if app.input.repeated(Key::Backspace) {
            (self.seed, self.replaces) = (self.seed / 10, false);
        }
        if app.input.command(Key::C) {
            app.egui.copy_text(self.seed.to_string());
        }
    }

    fn choices(&self, app: &App) -> Vec<(Choice, String)> {
        let is_won = |&stage: &u32| {
            app.records
                .get(&LevelKey::endless(self.seed, stage))
                .is_some()
        };
        let stage = (1..).take_while(is_won).count() as u32 + 1;
        let onward =
            (stage > 1).then(|| (Choice::Play { stage }, format!("Go on at stage {stage}")));
        let always = [
            (Choice::Play { stage: 1 }, "Start at stage 1"),
            (Choice::NewSeed, "Another seed"),
        ];
        onward
            .into_iter()
            .chain(always.map(|(choice, text)| (choice, text.to_owned())))
            .collect()
    }

    fn refresh_preview(&mut self, app: &App, stage: u32) {
        let seed = self.seed;
        if self.previewed.replace((seed, stage)) != Some((seed, stage)) {
            self.making = Some(Job::spawn("", move |_| {
                Preview::new(&game::endless(seed, stage))
            }));
        }
        self.preview = Job::poll(&mut self.making, app).or(self.preview.take());
    }

    fn form(
        &mut self,
        ui: &mut Ui,
        app: &App,
        rect: Rect,
        choices: &[(Choice, String)],
    ) -> Option<usize> {
        let (palette, painter) = (app.palette(), ui.painter().clone());
        let write = |place, text: &str, size, ink: crate::picture::Rgba| {
            painter.text(
                place,
                Align2::LEFT_CENTER,
                text,
                FontId::monospace(size),
                ink.into(),
            )
        };
        let corner = rect.left_center() - vec2(0.0, 135.0);
        write(
            corner + vec2(2.0, 8.0),
            "Seed: type one to play a friend's",
            12.0,
            palette.dim,
        );
        let field = Rect::from_min_size(corner + vec2(0.0, 24.0), vec2(rect.width(), 54.0));
        painter.rect(
            field,
            8,
            palette.panel,
            Stroke::new(1.0, palette.border),
            StrokeKind::Inside,
        );
        let digits = self.seed.to_string();
        let size = ((field.width() - 36.0) / digits.len() as f32 / 0.62)
            .min(30.0)
            .floor();
        let written = write(
            field.left_center() + vec2(16.0, 0.0),
            &digits,
            size,
            palette.text,
        );
        painter.vline(
            written.right() + 3.0,
            written.shrink(4.0).y_range(),
            Stroke::new(2.0, palette.player),
        );

        let mut clicked = None;
        for (place, (_, text)) in choices.iter().enumerate() {
            let row = Rect::from_min_size(
                field.left_bottom() + vec2(0.0, 20.0 + 46.0 * place as f32),
                vec2(rect.width(), 43.0),
            );
            clicked = self
                .cursor
                .row(ui, palette, row, place)
                .clicked()
                .then_some(place)
                .or(clicked);
            write(
                row.left_center() + vec2(16.0, 0.0),
                text,
                17.0,
                palette.text,
            );
        }
        clicked
    }
}

impl Screen for Endless {
    fn show(&mut self, app: &mut App) -> Transition {
        self.read_seed(app);
        let choices = self.choices(app);
        self.cursor.read_keys(app, choices.len(), 1);
        self.refresh_preview(
            app,
            match choices[self.cursor.place].0 {
                Choice::Play { stage } => stage,
                Choice::NewSeed => 1,
            },
        );
        let hints = [
            ("0-9", "seed"),
            ("↑↓", "choose"),
            ("Enter", "go"),
            ("Ctrl C", "copy the seed"),
        ];
        let leaves = widgets::key_bar(app, &hints, &[("Esc", "back")]).is_some();
        let standing = app
            .records
            .furthest_endless()
            .map(|(seed, stage)| format!("furthest: stage {stage} of seed {seed}"));
        let clicked = widgets::stage(&app.egui, |ui, rect| {
            let rect = widgets::titled_page(
                ui,
                app.palette(),
                rect,
                "Endless",
                &standing.unwrap_or_default(),
            );
            let (left, right) = rect.split_left_right_at_x(rect.left() + 270.0);
            if let Some(preview) = &mut self.preview {
                preview.show(ui, app, right.with_min_x(right.left() + 20.0));
            }
            self.form(ui, app, left, &choices)
        });
        match clicked
            .or(self.cursor.entered(app))
            .map(|place| choices[place].0)
        {
            Some(Choice::Play { stage }) => {
                return Transition::reset(Play::endless(self.seed, stage));
            }
            Some(Choice::NewSeed) => (self.seed, self.replaces) = (fresh_seed(), true),
            None if leaves || app.input.pressed(Key::Escape) => return Transition::Back,
            None => {}
        }
        Transition::Stay
    }
}
