//! The replay's two timelines: the seconds around the tick on show, and the whole run.

use egui::{Rect, Sense, Ui, pos2, vec2};

use super::Action;
use crate::app::screen::Frame;
use crate::app::widgets::transport::Transport;
use crate::app::widgets::{command_symbol, letters};
use crate::game::Command;
use crate::lab::Playhead;
use crate::picture::Rgba;

/// The width of one tick in the close view.
const TICK: f32 = 15.0;

/// Ticks worth pointing out, each in its colour.
pub type MarkedTicks<'a> = &'a [(usize, Rgba)];

/// The close view, with the key that the player pressed in each tick.
#[derive(Default)]
pub struct Strip {
    /// The leftmost tick. It moves only when the playhead nears an edge.
    first: std::cell::Cell<usize>,
}

impl Strip {
    pub fn show(
        &self,
        ui: &mut Ui,
        frame: &Frame<Action>,
        playhead: &Playhead,
        commands: &[Command],
        marks: MarkedTicks,
    ) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::CLICK | Sense::DRAG);
        let (palette, first) = (frame.palette, self.first.get());
        let plot = rect.shrink2(vec2(8.0, 0.0));
        let span = ((plot.width() / TICK) as usize).clamp(1, playhead.end().max(1));
        let width = plot.width() / span as f32;
        if let Some(point) = response.interact_pointer_pos() {
            let past_edge = point.x.clamp(plot.left() - width, plot.right() + width);
            let tick = first as f32 + (past_edge - plot.left()) / width;
            frame.send(Transport::Seek(tick.round() as usize));
        }
        let margin = if response.is_pointer_button_down_on() {
            0
        } else {
            span / 8
        };
        let now = playhead.moment();
        let first = first.clamp(
            (now + margin).saturating_sub(span),
            now.saturating_sub(margin),
        );
        let first = first.min(playhead.end().saturating_sub(span));
        self.first.set(first);
        let x_of = |tick: usize| plot.left() + (tick as f32 - first as f32) * width;

        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 5, palette.background);
        for (tick, &command) in commands.iter().enumerate().skip(first).take(span) {
            let ink = if tick < now {
                palette.player
            } else {
                palette.dim
            };
            let at = pos2(x_of(tick) + width / 2.0, rect.center().y);
            letters(&painter, 15.0, ink).centred(at, command_symbol(command));
        }
        for &(tick, colour) in marks {
            painter.vline(x_of(tick), rect.y_range(), (5.0, colour));
        }
        painter.vline(x_of(now), rect.y_range(), (2.0, palette.text));
    }
}

/// The whole run, filled as far as the winding has `reached`.
pub fn overview(
    ui: &mut Ui,
    frame: &Frame<Action>,
    playhead: &Playhead,
    reached: u32,
    marks: MarkedTicks,
) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::CLICK | Sense::DRAG);
    let track = Rect::from_center_size(rect.center(), vec2((rect.width() - 16.0).max(1.0), 6.0));
    let end = playhead.end().max(1) as f32;
    if let Some(point) = response.interact_pointer_pos() {
        let tick = (point.x - track.left()) / track.width() * end;
        frame.send(Transport::Seek(tick.round() as usize));
    }
    let x_of = |tick: usize| track.left() + track.width() * tick as f32 / end;
    let (painter, palette) = (ui.painter(), frame.palette);
    painter.rect_filled(track, 3, palette.raised);
    painter.rect_filled(
        track.with_max_x(x_of(reached as usize)),
        3,
        palette.player.faded(0.6),
    );
    for &(tick, colour) in marks {
        painter.vline(x_of(tick), rect.shrink(3.0).y_range(), (3.0, colour));
    }
    painter.circle_filled(
        pos2(x_of(playhead.moment()), track.center().y),
        6.0,
        palette.text,
    );
}
