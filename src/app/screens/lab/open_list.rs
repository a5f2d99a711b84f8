//! The open list, in the order in which it will be popped.

use egui::{Sense, Ui, vec2};

use super::{Action, LabScreen};
use crate::app::screen::Frame;
use crate::app::widgets::{dim, letters};
use crate::grid::Cell;
use crate::lab::{Moment, Run, g_h_f, grouped};
use crate::picture::{Palette, Rgba};
use crate::search::{Side, Visit};

const ROW: f32 = 19.0;
/// A longer list ends in a count of the rest.
const MOST_ROWS: usize = 300;

/// Shows the list in about `room` points of height, with the pointed cell's row marked. A click
/// goes to a row's step. Returns the cell whose row the mouse is on.
pub fn show(ui: &mut Ui, frame: &Frame<Action>, screen: &LabScreen, room: f32) -> Option<Cell> {
    let (palette, lab, pointed) = (frame.palette, &screen.lab, screen.pointed);
    let run = lab.run(screen.lane)?;
    let moment = run.moment(lab.playhead.moment(), lab.playhead.part());
    ui.spacing_mut().item_spacing.y = 0.0;
    let sides = run.timeline.sides();
    let height = (room / sides.len().max(1) as f32 - ROW - 6.0).max(3.0 * ROW);
    let list = |&side| {
        SideList {
            run,
            side,
            moment,
            palette,
        }
        .show(ui, pointed, height)
    };
    let hovered = sides.iter().filter_map(list).last()?;
    if ui.input(|input| input.pointer.primary_clicked()) {
        frame.send(Action::Pick(hovered));
    }
    Some(hovered)
}

struct SideList<'a> {
    run: &'a Run,
    side: Side,
    moment: Moment,
    palette: &'a Palette,
}

impl SideList<'_> {
    fn show(&self, ui: &mut Ui, pointed: Option<Cell>, height: f32) -> Option<Cell> {
        let (timeline, palette) = (&self.run.timeline, self.palette);
        let open = timeline.open_list(self.side, self.moment, MOST_ROWS);
        let title = match (timeline.sides().len(), self.side) {
            (1, _) => "next first",
            (_, Side::Forward) => "from start",
            (_, Side::Backward) => "from goal",
        };
        let heading = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
        write_row(
            ui,
            heading,
            [title, "g", "h", "f"].map(str::to_owned),
            palette.dim,
        );

        let mut scroll = egui::ScrollArea::vertical()
            .id_salt(self.side)
            .max_height(height);
        // The board's cell brings its row into view, unless it is the list that is pointed at.
        let place = open.iter().position(|visit| Some(visit.cell) == pointed);
        if let Some(place) = place.filter(|_| !ui.rect_contains_pointer(ui.clip_rect())) {
            scroll = scroll.vertical_scroll_offset(((place + 2) as f32 * ROW - height).max(0.0));
        }
        let rows = open.len() + usize::from(open.len() == MOST_ROWS || open.is_empty());
        let shown = scroll
            .min_scrolled_height(height)
            .show_rows(ui, ROW, rows, |ui, places| {
                let row = |place| match open.get(place) {
                    Some(visit) => self.row(ui, place, visit, pointed),
                    None => {
                        let all = format!(
                            "{} in all",
                            grouped(timeline.open_count(self.moment) as u64)
                        );
                        dim(ui, if open.is_empty() { "empty" } else { &all });
                        None
                    }
                };
                places.filter_map(row).last()
            });
        shown.inner
    }

    fn row(&self, ui: &mut Ui, place: usize, visit: &Visit, pointed: Option<Cell>) -> Option<Cell> {
        let palette = self.palette;
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
        if pointed == Some(visit.cell) {
            ui.painter()
                .rect_filled(rect, 3, palette.player.faded(0.35));
        } else if place == 0 && !self.run.is_over(self.moment.steps) {
            ui.painter()
                .rect_filled(rect, 3, palette.frontier(self.side).faded(0.18));
        }
        let is_new = visit.parent.is_some()
            && visit.parent
                == self
                    .run
                    .timeline
                    .current(self.moment.steps)
                    .map(|popped| popped.cell);
        let name = format!("{}{}", visit.cell, if is_new { "+" } else { "" });
        let decimals = match visit.f.max(visit.g).whole_steps() {
            0..100 => 2,
            100..1000 => 1,
            _ => 0,
        };
        let [g, h, f] = g_h_f(visit, decimals);
        let ink = if is_new { palette.gold } else { palette.text };
        write_row(ui, rect, [name, g, h, f], ink);
        response.hovered().then_some(visit.cell)
    }
}

fn write_row(ui: &Ui, rect: egui::Rect, texts: [String; 4], ink: Rgba) {
    let rect = rect.shrink2(vec2(5.0, 0.0));
    let size = if rect.width() < 240.0 { 11.0 } else { 13.0 };
    let (letters, [name, values @ ..]) = (letters(ui.painter(), size, ink), texts);
    letters.left(rect.left_center(), name);
    for (value, share) in values.into_iter().zip([0.56, 0.77, 0.98]) {
        letters.right(rect.lerp_inside(vec2(share, 0.5)), value);
    }
}
