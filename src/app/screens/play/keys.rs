//! The keys of the chase, and how they are listed.

use super::session::State;
use crate::app::widgets::KeyHint;
use crate::app::world_view::WorldView;
use crate::app::{Input, Key};

/// Every key, in groups, for the help sheet.
pub const ALL: &[(&str, &[KeyHint])] = &[
    ("Run", RUNNING_KEYS),
    ("Time", TIME_KEYS),
    ("Study", STUDY_KEYS),
    ("Maps", super::files::KEYS),
    ("Look", WorldView::KEYS),
];

const RUNNING_KEYS: &[KeyHint] = &[
    ("←↑↓→", "move; also WASD"),
    ("Q", "drop a wall behind you"),
    ("E", "leave a decoy"),
    ("R", "restart"),
    ("Esc", "menu"),
];
const TIME_KEYS: &[KeyHint] = &[
    ("Space", "pause"),
    (".", "one tick"),
    ("- +", "slower, faster"),
];
const STUDY_KEYS: &[KeyHint] = &[
    ("L", "open this search in the lab"),
    ("Y", "why: rewind the run"),
    ("F5", "save the replay; also Ctrl S"),
];

/// What a key or a button asks for, beyond steering and the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Restart,
    /// On to the next level.
    Continue,
    Why,
    Lab,
    SaveReplay,
    Leave,
}

impl Action {
    /// What this frame's key asks for, in a chase that may be over.
    pub fn asked(input: &Input, is_over: bool) -> Option<Self> {
        let saves = input.pressed(Key::F5) || input.command(Key::S);
        let actions = [
            (input.pressed(Key::R), Self::Restart),
            (input.pressed(Key::Enter) && is_over, Self::Continue),
            (input.pressed(Key::Y), Self::Why),
            (input.pressed(Key::L), Self::Lab),
            (saves, Self::SaveReplay),
            (input.pressed(Key::Escape), Self::Leave),
        ];
        actions
            .into_iter()
            .find_map(|(asked, action)| asked.then_some(action))
    }
}

/// The keys that matter in `state`, the most useful first.
pub fn hints(state: State) -> &'static [KeyHint<'static>] {
    match state {
        State::Ready | State::Running => &[
            ("←↑↓→", "move"),
            ("Space", "pause"),
            ("Tab", "searches"),
            ("R", "restart"),
            ("- +", "speed"),
            ("L", "lab"),
        ],
        State::Paused => &[
            (".", "one tick"),
            ("[ ]", "one expansion"),
            ("Tab", "searches"),
            ("L", "lab"),
            ("Y", "rewind"),
            ("R", "restart"),
        ],
        State::Over => &[
            ("R", "retry"),
            ("Tab", "searches"),
            ("X", "play the search"),
            ("L", "lab"),
        ],
    }
}
