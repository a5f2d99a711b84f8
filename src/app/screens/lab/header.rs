//! A search's name and standing, above its board.

use egui::{Rect, Ui, vec2};

use super::LabScreen;
use super::layout::LabLayout;
use crate::app::widgets::letters;
use crate::lab::Run;
use crate::picture::Palette;

impl LabScreen {
    /// Writes the header of `lane` at the top of `area`, and returns the rest of it.
    pub(super) fn header(
        &self,
        ui: &Ui,
        area: Rect,
        lane: usize,
        palette: &Palette,
        layout: LabLayout,
    ) -> Rect {
        let (run, moment) = (self.lab.run(lane), self.lab.playhead.moment());
        let asked = || self.lab.setup.methods().nth(lane).map(ToString::to_string);
        let title = run.map(Run::title).or_else(asked).unwrap_or_default();
        let status = run.map(|run| run.status(moment)).unwrap_or_default();
        let has_missed = run.is_some_and(|run| {
            run.is_over(moment) && (run.miss.is_some() || !run.outcome.is_found())
        });
        let ink = if has_missed {
            palette.gold
        } else {
            palette.text
        };

        let (room, painter) = (area.shrink2(vec2(12.0, 8.0)), ui.painter_at(area));
        if area.width() >= 680.0 {
            let (left, right) = room
                .with_max_y(room.top() + 24.0)
                .split_left_right_at_fraction(0.38);
            letters(&painter, 17.0, palette.lane(lane))
                .fitted(&title, left.width())
                .left(left.left_center(), title);
            letters(&painter, 14.0, ink)
                .fitted(&status, right.width())
                .right(right.right_center(), status);
            return area.with_min_y(area.top() + 27.0);
        }
        // The room does not go by the text, so that the board stays put as that changes.
        let (sizes, lines): (&[f32], _) = match area.width() {
            _ if layout.is_cramped => (&[13.0, 11.0], 1),
            380.0.. => (&[17.0, 14.0], 1),
            _ => (&[17.0, 12.0, 12.0], 2),
        };
        let status = status.splitn(lines, ", ").map(|line| (line, ink));
        let mut texts = [(title.as_str(), palette.lane(lane))]
            .into_iter()
            .chain(status);
        let mut at = room.center_top();
        for &size in sizes {
            if let Some((text, ink)) = texts.next() {
                letters(&painter, size, ink)
                    .fitted(text, room.width())
                    .centred(at + vec2(0.0, 0.6 * size), text);
            }
            at.y += 1.25 * size;
        }
        area.with_min_y(at.y)
    }
}
