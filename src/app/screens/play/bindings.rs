//! What can be done in the chase, and with which keys.

use super::Play;
use super::mode::Mode;
use super::session::SessionState;
use super::touch::Finger;
use crate::app::input::{Chord, Key, Table, carries};
use crate::app::screens::maps::FileAction;
use crate::app::view::world::ViewAction;
use crate::app::{App, sharing};
use crate::game::{Command, Direction, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Steer(Command),
    LetGo(Direction),
    /// In a puzzle, show the hunters' reply to this move.
    Look(Command),
    /// Make the move that is being looked at.
    Commit,
    StopLooking,
    Undo,
    Hint,
    Finger(Finger),
    Pause,
    OneTick,
    Faster(bool),
    Restart,
    /// On to the next level.
    Continue,
    Why,
    Lab,
    SaveReplay,
    Share,
    View(ViewAction),
    Open,
    Edit,
    File(FileAction),
    OpenLoops,
    HideProblem,
    OpenDrafts,
    HideDrafts,
}

carries!(Action: View(ViewAction), File(FileAction));

const WAYS: [(Key, Key, Direction); 4] = [
    (Key::Left, Key::A, Direction::Left),
    (Key::Up, Key::W, Direction::Up),
    (Key::Down, Key::S, Direction::Down),
    (Key::Right, Key::D, Direction::Right),
];

fn go(way: Direction) -> Action {
    Action::Steer(Command::Move(way))
}

impl Play {
    fn bind_turns(&self, keys: &mut Table<Action>, can_undo: bool, is_over: bool) {
        keys.group("Puzzle");
        let wait = Action::Steer(Command::Stay);
        keys.key(Key::Space, "wait", wait).also([('.', wait)]);
        keys.key(Chord::Held(Key::U), "undo", Action::Undo)
            .also([(Chord::Held(Key::Backspace), Action::Undo)])
            .unlisted([(Chord::Ctrl(Key::Z), Action::Undo)])
            .when(can_undo || !is_over);
        let look = |key, command| (Chord::Shift(key), Action::Look(command));
        let others = [
            (Key::Space, Command::Stay),
            (Key::Q, Command::Wall),
            (Key::E, Command::Decoy),
        ];
        keys.keys(
            "look",
            WAYS.map(|(arrow, _, way)| look(arrow, Command::Move(way))),
        )
        .unlisted(WAYS.map(|(_, letter, way)| look(letter, Command::Move(way))))
        .unlisted(others.map(|(key, command)| look(key, command)))
        .detail("look at the reply before you move")
        .by_position();
        keys.gesture("Click", "look; again: move");
        keys.key(Key::H, "hint", Action::Hint)
            .detail("hint; the win then earns one star")
            .when(!is_over);
        if self.lookahead.is_some() {
            keys.group("");
            keys.key(Key::Enter, "play it", Action::Commit);
            keys.key(Key::Escape, "back", Action::StopLooking)
                .when(!self.view.is_playing_out());
        }
    }

    pub(super) fn bind(&self, app: &App, keys: &mut Table<Action>) {
        let Some(attempt) = &self.attempt else { return };
        let (state, world) = (attempt.session.state(), attempt.session.world());
        let (is_over, is_puzzle) = (state == SessionState::Over, world.level().rules.turns);

        keys.group("Run");
        let releases = WAYS.map(|(arrow, letter, way)| {
            [arrow, letter].map(|key| (Chord::Release(key), Action::LetGo(way)))
        });
        keys.keys("move", WAYS.map(|(arrow, _, way)| (arrow, go(way))))
            .also([1, 0, 2, 3].map(|place| (WAYS[place].1, go(WAYS[place].2))))
            .unlisted(releases.concat())
            .by_position();
        let charges = world.charges();
        let (wall, decoy) = (Action::Steer(Command::Wall), Action::Steer(Command::Decoy));
        keys.key(Key::Q, format!("wall ×{}", charges.walls), wall)
            .detail("drop a wall behind you")
            .by_position();
        keys.key(Key::E, format!("decoy ×{}", charges.decoys), decoy)
            .detail("leave a decoy")
            .by_position();
        let onward = self.mode.onward(world, &app.records).filter(|_| is_over);
        keys.key(
            Key::Enter,
            onward.as_ref().map_or("", |it| it.1),
            Action::Continue,
        )
        .detail("once a run is over: go on")
        .when(onward.is_some());
        let restart = match (&self.mode, is_over) {
            (Mode::Endless { .. }, _) => "give up a life",
            (_, true) => "retry",
            (_, false) => "restart",
        };
        keys.key(Key::R, restart, Action::Restart)
            .unlisted(is_over.then_some((Key::Enter, Action::Restart)))
            .when(!is_over || !matches!(self.mode, Mode::Endless { .. }));
        // Before the hint, so that H hides a notice first.
        self.bind_files(app, keys);

        if is_puzzle {
            self.bind_turns(keys, attempt.session.can_undo(), is_over);
        } else {
            keys.group("Time");
            let pause = if state == SessionState::Paused {
                "go on"
            } else {
                "pause"
            };
            keys.key(Key::Space, pause, Action::Pause).detail("pause");
            keys.key('.', "one tick", Action::OneTick);
            keys.less_and_more("speed", Action::Faster);
        }

        keys.group("Study");
        keys.key(Key::L, "lab", Action::Lab)
            .detail("open this search in the lab");
        let why = match world.status() {
            Status::Running => "rewind",
            Status::Caught => "why?",
            Status::Won => "watch",
        };
        keys.key(Key::Y, why, Action::Why)
            .detail("why: rewind the run");
        keys.key(Key::F5, "save replay", Action::SaveReplay)
            .also([(Chord::Ctrl(Key::S), Action::SaveReplay)]);
        sharing::bind(keys, "copy this level as a code", Action::Share);
        self.view.bind(keys);

        use Action::{Faster, Hint, Lab, Look, OneTick, Pause, Restart, Steer, Undo, View, Why};
        let (run, searches) = (go(Direction::Up), View(ViewAction::NextFocus(true)));
        keys.show(match state {
            // The pad has the others.
            _ if app.is_touched => vec![View(ViewAction::PLAY_OUT), Lab],
            SessionState::Ready | SessionState::Running => {
                vec![run, Pause, searches, Restart, Faster(true), Lab]
            }
            SessionState::Paused => vec![
                OneTick,
                View(ViewAction::EXPANSION),
                searches,
                Lab,
                Why,
                Restart,
            ],
            SessionState::Turn => vec![
                run,
                Steer(Command::Stay),
                Undo,
                Look(Command::Move(Direction::Up)),
                Hint,
                Restart,
                searches,
            ],
            SessionState::Over => vec![Restart, searches, View(ViewAction::PLAY_OUT), Lab],
        });
    }
}
