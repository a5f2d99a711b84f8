//! Where a search's estimates come from, and where they or a student's answer go wrong.

use super::pen::{cells_in_view, direction, shifted};
use super::{OUTLINED_CELL, Pen, Scene, WITH_ARROW, middle};
use crate::grid::Cell;
use crate::lab::{HeuristicAudit, OwnHeuristic};
use crate::picture::Rgba;
use crate::search::Visit;

impl<'a> Scene<'a> {
    /// The audit whose faults are to be marked, if there is one.
    pub(crate) fn audit(&self) -> Option<&'a HeuristicAudit> {
        self.run.audit.as_deref().filter(|_| self.look.faults)
    }

    /// Underlines each cell whose estimate is too high, and points along each inconsistent step.
    pub(super) fn draw_faults(&self, pen: &mut impl Pen) {
        let (size, gold) = (pen.cell_size(), self.ink.palette.gold);
        let Some(audit) = self
            .audit()
            .filter(|audit| size >= OUTLINED_CELL && !audit.is_consistent())
        else {
            return;
        };
        for cell in cells_in_view(pen, 1) {
            if audit.overestimates_at(cell).is_some() {
                let [x, y] = middle(cell);
                pen.patch(
                    [x, y + 0.36],
                    [0.3_f32.max(10.0 / size).min(0.7), 0.07_f32.max(2.0 / size)],
                    gold,
                );
            }
            for step in audit
                .inconsistent_steps(cell)
                .filter(|_| size >= WITH_ARROW)
            {
                let along @ [x, y] = direction(cell, step.to);
                // Beside the middle of the edge, where a parent's arrow or the path may be.
                let edge = shifted(middle(cell), along, 0.5 / x.abs().max(y.abs()));
                let at = shifted(edge, [y, -x], if x * y == 0.0 { 0.2 } else { 0.0 });
                pen.arrowhead(at, along, 0.18_f32.max(8.0 / size), gold);
            }
        }
    }

    /// Whether each estimate is of one of a few landmarks, which then have letters.
    pub(crate) fn has_lettered_landmarks(&self) -> bool {
        matches!(
            self.run.method.own_heuristic,
            Some(OwnHeuristic::Landmarks(_))
        ) && !self.run.landmarks.is_empty()
    }

    fn landmark_letter(&self, place: usize) -> String {
        let letter = (b'A'..=b'Z')
            .nth(place)
            .filter(|_| self.has_lettered_landmarks());
        char::from(letter.unwrap_or(b'L')).to_string()
    }

    /// Draws the landmarks, and in each of `visits` the letter of the one that gave its estimate.
    pub(super) fn draw_landmarks(&self, pen: &mut impl Pen, visits: &[(Visit, bool)]) {
        let (size, palette, landmarks) = (pen.cell_size(), self.ink.palette, &self.run.landmarks);
        let has_numbers = self.has_numbers(size);
        let place = |cell: Cell| {
            if has_numbers {
                Self::free_corner(cell)
            } else {
                middle(cell)
            }
        };
        let fill_of = self.fills(size);
        for (visit, _) in visits
            .iter()
            .filter(|_| self.has_lettered_landmarks() && size >= WITH_ARROW)
        {
            let source = self
                .run
                .audit
                .as_ref()
                .and_then(|audit| audit.landmark_for(visit.cell));
            let source = source
                .and_then(|source| landmarks.iter().position(|&cell| cell == source.landmark));
            if let Some(source) = source {
                let (at, height) = (
                    place(visit.cell),
                    if has_numbers {
                        0.2_f32.max(9.0 / size)
                    } else {
                        0.6
                    },
                );
                let ground = fill_of(visit.cell).over(palette.ground(self.grid().tile(visit.cell)));
                pen.patch(at, [0.8 * height, height], ground);
                pen.label(at, &self.landmark_letter(source), height, palette.text);
            }
        }
        for (number, &landmark) in landmarks.iter().enumerate() {
            let is_in_corner = self.has_all_numbers(size);
            let (at, radius) = match is_in_corner {
                true => (Self::free_corner(landmark), 0.18_f32.max(7.0 / size)),
                false => (middle(landmark), 0.42_f32.max(8.0 / size)),
            };
            pen.disc(at, radius, palette.gold);
            pen.label(
                at,
                &self.landmark_letter(number),
                radius * 1.5,
                palette.floor,
            );
        }
    }

    /// Crosses out the cell that a student's answer expands next, when that is wrong.
    pub(super) fn draw_mistake(&self, pen: &mut impl Pen) {
        let mistake = self.run.mistake.as_ref();
        let mistake =
            mistake.filter(|mistake| (mistake.step - 1..=mistake.step).contains(&self.moment));
        let Some(cell) = mistake
            .and_then(|mistake| mistake.cell)
            .filter(|&cell| self.grid().contains(cell))
        else {
            return;
        };
        let (colour, reach): (Rgba, _) =
            (self.ink.palette.danger, 0.42_f32.max(6.0 / pen.cell_size()));
        pen.frame(cell, colour);
        for diagonal in [[1.0, 1.0], [1.0, -1.0]] {
            let ends = [-reach, reach].map(|distance| shifted(middle(cell), diagonal, distance));
            pen.stroke(ends.into_iter(), 0.045, colour);
        }
    }
}
