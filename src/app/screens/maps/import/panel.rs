//! The import view's list of symbols, and its notes.

use egui::{Color32, DragValue, FontId, Label, Rect, RichText, Sense, StrokeKind, Ui, Vec2, vec2};

use super::{Action, ImportScreen, ROLES, cause, pixels, squares};
use crate::app::names::{file_name, sentence};
use crate::app::screen::Frame;
use crate::app::view::board::Figure;
use crate::app::widgets::{self, CursorMove, form, letters};
use crate::formats::{LegendEntry, PixelScale, Remedy, Role};
use crate::grid::Tile;
use crate::lab::grouped;
use crate::level::{EnemyKind, Piece};

const ROW_HEIGHT: f32 = 42.0;
const CHIP: f32 = 24.0;

impl ImportScreen {
    pub(super) fn side_panel(&self, frame: &Frame<Action>) {
        let width = (0.5 * frame.egui.screen_rect().width()).min(420.0);
        frame.side_panel(egui::panel::Side::Left, width, |ui| {
            ui.add(Label::new(RichText::new(file_name(&self.source.path)).heading()).truncate());
            match (&self.rereading, &self.reading) {
                (Some(task), _) if task.is_slow() => widgets::aside(ui, "reading…"),
                (_, Ok(loaded)) => {
                    let (format, grid) = (loaded.format.description(), &loaded.level.grid);
                    widgets::aside(
                        ui,
                        format!(
                            "{format}, {} x {}, {} walls",
                            grid.rows(),
                            grid.cols(),
                            grouped(grid.wall_count() as u64)
                        ),
                    );
                }
                (_, Err(_)) => widgets::aside(ui, "not readable yet"),
            }
            self.choices(ui, frame);
            if !self.legend.is_empty() {
                widgets::section(ui, frame.palette, "Symbols and their roles");
            }
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    for (place, entry) in self.legend.iter().enumerate() {
                        self.symbol_row(ui, frame, place, entry);
                    }
                });
        });
    }

    fn choices(&self, ui: &mut Ui, frame: &Frame<Action>) {
        if self.levels.len() > 1 {
            frame.edit(&self.levels[self.level()], Action::Level, |level| {
                let options = self.levels.iter().map(|name| (name.clone(), name.clone()));
                form::choice(ui, ("Level", "The file has several"), level, options);
            });
        }
        if self.is_picture {
            frame.edit(&self.source.options.scale, Action::Scale, |scale| {
                form::row(ui, ("A cell is", ""), |ui| {
                    let (mut side, mut is_found) = (pixels(*scale), *scale == PixelScale::Auto);
                    let field = |side| {
                        DragValue::new::<u16>(side)
                            .range(1..=512)
                            .speed(0.1)
                            .suffix(" px")
                    };
                    let is_typed = !is_found && ui.add(field(&mut side)).changed();
                    if ui.checkbox(&mut is_found, "found by itself").changed() || is_typed {
                        *scale = if is_found {
                            PixelScale::Auto
                        } else {
                            squares(side)
                        };
                    }
                });
            });
        }
    }

    fn symbol_row(&self, ui: &mut Ui, frame: &Frame<Action>, place: usize, entry: &LegendEntry) {
        let (rect, row) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        self.cursor.keep_in_view(place, &row);
        if !ui.is_rect_visible(rect) {
            return;
        }
        let palette = frame.palette;
        if self.cursor.place == place {
            ui.painter().rect(
                rect,
                6,
                palette.raised.mix(palette.player, 0.1),
                (1.0, palette.player),
                StrokeKind::Inside,
            );
        } else if row.clicked() {
            frame.send(CursorMove::To(place));
        }
        // A click on the slow ground makes it slower, and after the slowest starts again.
        let cost = entry.role.tile().cost().filter(|&cost| cost > 1);
        let slower = Tile::with_cost(cost.map_or(2, |cost| (cost - 1) % 8 + 2)).map(Role::Ground);
        let chips = ROLES.map(|(role, ..)| (role, role)).into_iter();
        let chips: Vec<_> = chips
            .chain(slower.map(|slower| (if cost.is_some() { entry.role } else { slower }, slower)))
            .collect();
        let mut left = rect.right() - 6.0 - chips.len() as f32 * (CHIP + 2.0);
        let text = Rect::from_min_max(
            rect.min + vec2(8.0, 0.0),
            egui::pos2(left - 4.0, rect.bottom()),
        );
        self.symbol_text(ui, frame, text, entry);
        for (shown, given) in chips
            .into_iter()
            .filter(|&(role, _)| self.is_changeable() || role == entry.role)
        {
            let chip = Rect::from_min_size(
                egui::pos2(left, rect.center().y - CHIP / 2.0),
                Vec2::splat(CHIP),
            );
            left += CHIP + 2.0;
            let response = ui.interact(chip, row.id.with(left as u32), Sense::CLICK);
            paint_role(
                ui,
                frame,
                chip,
                shown,
                shown == entry.role,
                response.hovered(),
            );
            if response.clicked() && self.is_changeable() {
                frame.send(CursorMove::To(place));
                frame.send(Action::Role(Some(given)));
            }
            response.on_hover_text(role_name(shown));
        }
    }

    fn symbol_text(&self, ui: &Ui, frame: &Frame<Action>, mut rect: Rect, entry: &LegendEntry) {
        let (palette, painter) = (frame.palette, ui.painter());
        if let Some(colour) = Color32::from_hex(&entry.symbol)
            .ok()
            .filter(|_| self.is_picture)
        {
            let swatch =
                Rect::from_center_size(rect.left_center() + vec2(12.0, 0.0), Vec2::splat(CHIP));
            painter.rect(swatch, 4, colour, (1.0, palette.border), StrokeKind::Inside);
            rect.min.x += CHIP + 8.0;
        }
        let name = match entry.symbol.as_str() {
            "" => "(empty)".to_owned(),
            " " => "(space)".to_owned(),
            text if ui.fonts(|fonts| fonts.has_glyphs(&FontId::monospace(14.0), text))
                && !text.contains(char::is_control) =>
            {
                text.to_owned()
            }
            text if text.chars().count() == 1 => text
                .chars()
                .map(|sign| format!("U+{:04X}", u32::from(sign)))
                .collect(),
            text => text.replace(char::is_control, " "),
        };
        let count = entry.count.map_or(String::new(), |count| {
            format!("{} × ", grouped(count as u64))
        });
        let ink = if self.is_given(&entry.symbol) {
            palette.player
        } else {
            palette.dim
        };
        for (text, size, ink, y) in [
            (name, 14.0, palette.text, 4.0),
            (count + &role_name(entry.role), 12.0, ink, 23.0),
        ] {
            let mut line =
                egui::text::LayoutJob::simple_singleline(text, FontId::monospace(size), ink.into());
            line.wrap = egui::text::TextWrapping::truncate_at_width(rect.width());
            painter.galley(
                rect.min + vec2(0.0, y),
                painter.layout_job(line),
                ink.into(),
            );
        }
    }

    /// Every note, or why the file cannot be read as it stands.
    pub(super) fn notes(&self, frame: &Frame<Action>) {
        let palette = frame.palette;
        let ink = |is_doubt| [palette.text, palette.gold][usize::from(is_doubt)];
        let lines: Vec<_> = match &self.reading {
            Ok(loaded) => (loaded.notes.iter())
                .map(|note| (sentence(&note.message), ink(note.is_doubt)))
                .collect(),
            Err(error) => {
                let text = cause(error).map_or_else(|| error.to_string(), sentence);
                let remedy = cause(error).and_then(|cause| cause.remedies.first());
                let advice = remedy.map(|remedy| (advice(remedy).to_owned(), palette.text));
                [(text, palette.gold)].into_iter().chain(advice).collect()
            }
        };
        if lines.is_empty() {
            return;
        }
        egui::TopBottomPanel::top("notes")
            .frame(widgets::panel(palette))
            .show(frame.egui, |ui| {
                let height = 0.3 * frame.egui.screen_rect().height();
                let area = egui::ScrollArea::vertical().auto_shrink([false, true]);
                area.max_height(height)
                    .min_scrolled_height(height)
                    .show(ui, |ui| {
                        for (text, ink) in lines {
                            ui.label(RichText::new(text).size(14.0).color(ink));
                        }
                    });
                if let Some(remedy) = self.suggestion() {
                    frame.key_button(ui, Action::Follow(remedy.clone()));
                }
            });
    }
}

fn advice(remedy: &Remedy) -> &'static str {
    match remedy {
        Remedy::Layer(_) | Remedy::Legend(_) => "Choose what the walls are in the list.",
        Remedy::Level(_) => "Choose another level.",
        Remedy::CellSize(_) => "Say how many pixels a cell is.",
    }
}

fn role_name(role: Role) -> String {
    match role.tile().is_terrain() {
        true => format!("cost {role}"),
        false => role.to_string(),
    }
}

/// A button that looks as a cell with `role` does.
fn paint_role(
    ui: &Ui,
    frame: &Frame<Action>,
    rect: Rect,
    role: Role,
    is_chosen: bool,
    is_hovered: bool,
) {
    let (palette, mut painter) = (frame.palette, ui.painter().clone());
    painter.set_opacity(if is_chosen || is_hovered { 1.0 } else { 0.4 });
    let edge = if is_chosen {
        (2.0, palette.text)
    } else {
        (1.0, palette.border)
    };
    painter.rect(
        rect,
        4,
        palette.ground(role.tile()),
        edge,
        StrokeKind::Inside,
    );
    let figure = match role {
        Role::Piece(Piece::Player) => Figure::Player,
        Role::Piece(Piece::Goal) => Figure::Goal,
        Role::Piece(Piece::Pickup) => Figure::Pickup,
        Role::Piece(Piece::Enemy) => Figure::Enemy(EnemyKind::default(), Vec2::ZERO),
        Role::Ground(tile) => {
            if tile.is_terrain() {
                letters(&painter, 13.0, palette.text).centred(rect.center(), role);
            }
            return;
        }
    };
    figure.paint(&painter, palette, rect.center(), CHIP - 5.0);
}
