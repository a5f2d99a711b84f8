//! The lines and arrows of a search: parents, jumps, a flow field, and the path.

use std::ops::Range;

use super::pen::{cells_in_view, direction, draw_arrow, shifted};
use super::{OUTLINED_CELL, Pen, Scene, WITH_ARROW, middle};
use crate::picture::ink::path_width;
use crate::search::Visit;

/// Bounds on the work of one frame.
const MOST_JUMPS_SCANNED: usize = 60_000;
const MOST_JUMPS_DRAWN: usize = 3_000;
const LONGEST_ANCESTRY: usize = 20_000;

impl Scene<'_> {
    pub(super) fn draw_parent_arrow(&self, pen: &mut impl Pen, visit: &Visit) {
        let Some(parent) = visit.parent else {
            return;
        };
        let (along, at) = (direction(visit.cell, parent), middle(visit.cell));
        let ink = self.ink.palette.text.faded(0.55);
        if self.has_numbers(pen.cell_size()) {
            let to_edge = 0.5 / along[0].abs().max(along[1].abs());
            pen.arrowhead(shifted(at, along, to_edge - 0.03), along, 0.15, ink);
        } else {
            draw_arrow(pen, at, along, 0.46, ink.faded(0.75));
        }
    }

    /// Whether cells of `cell_size` point to their parents. A jump is drawn whole instead.
    pub(crate) fn has_parent_arrows(&self, cell_size: f32) -> bool {
        self.look.arrows
            && !self.run.method.flow_field
            && (!self.has_lettered_landmarks() || self.has_numbers(cell_size))
            && cell_size >= WITH_ARROW
            && !self.run.outcome.algorithm.jumps()
    }

    pub(super) fn draw_jumps(&self, pen: &mut impl Pen) {
        let (rows, cols) = pen.in_view();
        let crosses =
            |view: &Range<u16>, a: u16, b: u16| a.min(b) < view.end && a.max(b) >= view.start;
        let openings = self.run.timeline.trace().opened_after(self.moment);
        let jumps = openings
            .rev()
            .skip(self.now().openings_to_come)
            .take(MOST_JUMPS_SCANNED);
        let jumps = jumps.filter_map(|visit| Some((visit.parent?, visit.cell)));
        let jumps =
            jumps.filter(|(a, b)| crosses(&rows, a.row, b.row) && crosses(&cols, a.col, b.col));
        let (ink, radius) = (self.ink.palette.text, 0.13_f32.max(1.6 / pen.cell_size()));
        for (from, to) in jumps.take(MOST_JUMPS_DRAWN) {
            pen.stroke([from, to].into_iter().map(middle), 0.045, ink.faded(0.45));
            if !self.has_numbers(pen.cell_size()) {
                pen.disc(middle(to), radius, ink);
            }
        }
    }

    pub(super) fn draw_field(&self, pen: &mut impl Pen) {
        let stride = (WITH_ARROW / pen.cell_size()).ceil() as u16;
        for cell in cells_in_view(pen, stride) {
            if let Some(next) = self
                .run
                .timeline
                .visit(cell, self.now())
                .and_then(|visit| visit.parent)
            {
                let (length, ink) = (0.55 * f32::from(stride), self.ink.palette.goal.faded(0.8));
                draw_arrow(pen, middle(cell), direction(cell, next), length, ink);
            }
        }
    }

    /// The path once it is found; until then, the way to the cell just popped.
    pub(super) fn draw_route(&self, pen: &mut impl Pen) {
        let (run, size) = (self.run, pen.cell_size());
        let width = path_width(pen);
        if !run.is_over(self.moment) {
            if let Some(popped) = run
                .timeline
                .current(self.moment)
                .filter(|_| self.look.trail)
            {
                let cells = run
                    .timeline
                    .ancestry(popped, self.moment)
                    .take(LONGEST_ANCESTRY);
                let places = Vec::from_iter(cells.map(middle));
                // Part of the way would seem to begin nowhere.
                if places.len() < LONGEST_ANCESTRY {
                    pen.stroke(places.into_iter(), width * 0.6, self.ink.colour.faded(0.8));
                }
                match size >= OUTLINED_CELL {
                    true => pen.frame(popped.cell, self.ink.palette.text),
                    false => pen.disc(middle(popped.cell), 3.0 / size, self.ink.palette.text),
                }
            }
        } else if let Ok(path) = &run.outcome.path {
            let turns = path.turning_points().iter().copied().map(middle);
            match self.has_all_numbers(size) {
                // Thin enough to pass between g and h.
                true => pen.stroke(turns, width * 0.65, self.ink.colour),
                false => self.ink.path(pen, turns),
            }
        }
    }

    /// Within a step, the way from the cell just popped to the neighbour that it is looking at.
    pub(super) fn draw_relaxation(&self, pen: &mut impl Pen) {
        let (Some(relaxation), Some(popped)) =
            (self.relaxation, self.run.timeline.current(self.moment))
        else {
            return;
        };
        let (palette, to) = (self.ink.palette, relaxation.cell);
        let colour = if relaxation.is_taken {
            palette.gold
        } else {
            palette.dim
        };
        let along = direction(popped.cell, to);
        let tip = shifted(middle(to), along, -0.4);
        pen.stroke(
            [middle(popped.cell), tip].into_iter(),
            path_width(pen) * 0.7,
            colour,
        );
        pen.arrowhead(tip, along, 0.3, colour);
        pen.frame(to, colour);
    }

    pub(super) fn draw_smoothed(&self, pen: &mut impl Pen) {
        let Some(smoothed) = self
            .run
            .smoothed
            .as_ref()
            .filter(|_| self.run.is_over(self.moment))
        else {
            return;
        };
        let (waypoints, width) = (
            smoothed.waypoints.iter().copied().map(middle),
            path_width(pen),
        );
        let width = width
            * if self.has_all_numbers(pen.cell_size()) {
                0.4
            } else {
                1.0
            };
        pen.stroke(waypoints.clone(), width * 0.8, self.ink.palette.text);
        if pen.cell_size() >= OUTLINED_CELL {
            waypoints.for_each(|at| pen.disc(at, width, self.ink.palette.text));
        }
    }
}
