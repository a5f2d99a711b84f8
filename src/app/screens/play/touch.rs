//! Playing with a finger: swipes on the board, and a pad of large buttons.

use egui::{Pos2, Rect, Sense, Ui, Vec2, vec2};

use super::session::SessionState;
use super::{Action, Attempt, Play};
use crate::app::input::Bound;
use crate::app::screen::{Cx, Frame, Screen};
use crate::app::view::board::{Canvas, towards};
use crate::app::view::world::ViewAction;
use crate::app::widgets::{self, command_symbol, letters};
use crate::game::{Command, Direction};

/// How far a finger goes, in points, before it steers.
const SWIPE: f32 = 22.0;
const BUTTON: f32 = 52.0;

/// What the finger that steers is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finger {
    /// It has moved by this much on the board.
    Swipes(Vec2),
    /// It is on this arrow of the pad.
    Holds(Direction),
    Lifted,
}

#[derive(Default)]
pub struct TouchState {
    /// How far it has swiped since it last steered.
    travel: Vec2,
    held: Option<Direction>,
    is_down: bool,
}

impl Play {
    /// A finger steers as a key does that is held until it turns or lifts.
    pub(super) fn follow_finger(&mut self, finger: Finger, cx: &mut Cx<Self>) {
        let touch = &mut self.touch;
        touch.is_down = finger != Finger::Lifted;
        let way = match finger {
            Finger::Swipes(by) if (touch.travel + by).length() < SWIPE => {
                return touch.travel += by;
            }
            Finger::Swipes(by) => {
                let along = |way: &Direction| towards(way.offset()).dot(touch.travel + by) as i32;
                Direction::ALL.into_iter().max_by_key(along)
            }
            Finger::Holds(way) => Some(way),
            Finger::Lifted => None,
        };
        touch.travel = Vec2::ZERO;
        let before = std::mem::replace(&mut touch.held, way);
        if before != way {
            let steer = way.map(|way| Action::Steer(Command::Move(way)));
            for action in steer.into_iter().chain(before.map(Action::LetGo)) {
                self.update(action, cx);
            }
        }
    }

    pub(super) fn read_swipes(&self, frame: &Frame<Action>, canvas: &Canvas) {
        let (is_touching, is_pinching, is_down) = frame.egui.input(|input| {
            (
                input.any_touches(),
                input.multi_touch().is_some(),
                input.pointer.any_down(),
            )
        });
        let by = canvas.response.drag_delta();
        if is_touching && !is_pinching && by != Vec2::ZERO {
            frame.send(Action::Finger(Finger::Swipes(by)));
        } else if self.touch.is_down && (is_pinching || !is_down) {
            frame.send(Action::Finger(Finger::Lifted));
        }
    }

    /// The actions that matter most now. The help page has all the others.
    fn pad_actions(attempt: &Attempt) -> Vec<Action> {
        let rules = attempt.session.world().level().rules;
        let tools = [(Command::Wall, rules.walls), (Command::Decoy, rules.decoys)];
        let tools = tools.into_iter().filter(|tool| tool.1 > 0);
        let searches = Action::View(ViewAction::NextFocus(true));
        let state = attempt.session.state();
        let others: &[_] = match state {
            SessionState::Over => &[Action::Continue, Action::Undo, Action::Restart, Action::Why],
            SessionState::Turn => &[Action::Undo, Action::Hint, Action::Restart],
            SessionState::Paused => &[Action::Pause, Action::OneTick, Action::Restart],
            SessionState::Ready | SessionState::Running => &[Action::Pause, Action::Restart],
        };
        let tools = tools
            .filter(|_| state != SessionState::Over)
            .map(|tool| Action::Steer(tool.0));
        tools
            .chain(others.iter().copied())
            .chain([searches])
            .collect()
    }

    /// The pad: under the board, or beside it where the window is low.
    pub(super) fn draw_pad(&self, frame: &Frame<Action>, attempt: &Attempt) {
        let (panel, side) = (widgets::panel(frame.palette), 3.0 * BUTTON);
        if frame.egui.screen_rect().height() > 560.0 {
            egui::TopBottomPanel::bottom("pad")
                .frame(panel)
                .show(frame.egui, |ui| {
                    let rect = ui.allocate_space(vec2(ui.available_width(), side)).1;
                    self.arrows(ui, frame, rect.left_center() + vec2(side / 2.0, 0.0));
                    let left = (rect.left() + side + 8.0).max(rect.right() - 300.0);
                    Self::buttons(ui, frame, attempt, rect.with_min_x(left));
                });
        } else {
            let pad = egui::SidePanel::left("pad, beside")
                .frame(panel)
                .resizable(false);
            pad.exact_width(side + 84.0).show(frame.egui, |ui| {
                let rect = ui.max_rect();
                self.arrows(ui, frame, rect.center_bottom() - vec2(0.0, side / 2.0));
                Self::buttons(ui, frame, attempt, rect);
            });
        }
    }

    fn arrows(&self, ui: &mut Ui, frame: &Frame<Action>, middle: Pos2) {
        let key = |at| Rect::from_center_size(at, Vec2::splat(BUTTON - 4.0));
        for way in Direction::ALL {
            let at = middle + towards(way.offset()) * BUTTON;
            let arrow = button(ui, frame, key(at), command_symbol(Command::Move(way)), 22.0);
            let is_pressed = arrow.is_pointer_button_down_on() || arrow.clicked();
            if is_pressed && self.touch.held != Some(way) {
                frame.send(Action::Finger(Finger::Holds(way)));
            }
        }
        action_button(ui, frame, key(middle), Action::Steer(Command::Stay));
    }

    /// Two columns of buttons from the top of `rect`.
    fn buttons(ui: &mut Ui, frame: &Frame<Action>, attempt: &Attempt, rect: Rect) {
        let (size, mut place) = (vec2(rect.width() / 2.0, BUTTON), 0_u8);
        for action in Self::pad_actions(attempt) {
            let corner = rect.min + size * vec2((place % 2).into(), (place / 2).into());
            let rect = Rect::from_min_size(corner, size).shrink(2.0);
            place += u8::from(action_button(ui, frame, rect, action));
        }
    }
}

/// The button of `action`. Says whether there is one, which is only while that can be done.
fn action_button(ui: &mut Ui, frame: &Frame<Action>, rect: Rect, action: Action) -> bool {
    let hint = frame.keys.hint(Bound::Screen(action));
    if hint
        .as_ref()
        .is_some_and(|hint| button(ui, frame, rect, &hint.label, 14.0).clicked())
    {
        frame.send(action);
    }
    hint.is_some()
}

fn button(
    ui: &mut Ui,
    frame: &Frame<Action>,
    rect: Rect,
    label: &str,
    size: f32,
) -> egui::Response {
    let (palette, response) = (
        frame.palette,
        ui.interact(rect, ui.id().with(label), Sense::CLICK | Sense::DRAG),
    );
    let lit = if response.is_pointer_button_down_on() {
        0.4
    } else {
        0.0
    };
    ui.painter()
        .rect_filled(rect, 10, palette.raised.mix(palette.player, lit));
    letters(ui.painter(), size, palette.text)
        .fitted(label, rect.width() - 8.0)
        .centred(rect.center(), label);
    response
}
