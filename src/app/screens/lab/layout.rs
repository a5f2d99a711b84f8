//! What the lab has room for, which large text makes as scarce as a small window does.

use egui::Vec2;

use super::LabScreen;
use crate::app::widgets::NARROW;

/// In a narrower window two boards leave no room for the side panel.
const WIDE: f32 = 900.0;
/// Beside the panel, a narrower window has room for one board only.
const WIDE_FOR_TWO_AND_PANEL: f32 = 760.0;
const ROOMY_HEIGHT: f32 = 680.0;
const CRAMPED_HEIGHT: f32 = 520.0;

#[derive(Clone, Copy)]
pub struct LabLayout {
    pub shows_panel: bool,
    /// Whether the lesson's text lies across the top.
    pub shows_lesson_card: bool,
    /// Whether the window is high enough for a sentence on each search of a race.
    pub is_roomy: bool,
    /// Whether the window is so low that the legend is left out.
    pub is_cramped: bool,
    /// Whether a race shows both boards, and not only that of the search in the side panel.
    pub fits_two_boards: bool,
}

impl LabScreen {
    pub(super) fn layout(&self, egui: &egui::Context) -> LabLayout {
        let Vec2 {
            x: width,
            y: height,
        } = egui.screen_rect().size();
        // On a phone the panel lies under the board, so it is hidden until it is asked for.
        let is_narrow = width < NARROW;
        let has_two_views = self.lab.setup.rival.is_some() || self.shows_tree;
        let shows_panel = self
            .wants_panel
            .unwrap_or(width >= WIDE || !has_two_views && !is_narrow);
        let (is_roomy, is_cramped) = (
            height >= ROOMY_HEIGHT && !is_narrow,
            height < CRAMPED_HEIGHT,
        );
        let is_being_read = !is_cramped || !self.has_begun_lesson;
        LabLayout {
            shows_panel,
            shows_lesson_card: self.lab.lesson().is_some()
                && (is_roomy || !shows_panel && is_being_read),
            is_roomy,
            is_cramped,
            fits_two_boards: !shows_panel || width >= WIDE_FOR_TWO_AND_PANEL,
        }
    }
}
