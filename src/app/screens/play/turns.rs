//! What a puzzle adds to the chase: taking moves back, a look at the hunters' reply, and hints.

use std::task::Poll;

use egui::{Stroke, StrokeKind};

use super::session::SessionState;
use super::{Action, Play};
use crate::app::names::enemy_name;
use crate::app::platform::task::Task;
use crate::app::screen::{Cx, Frame};
use crate::app::view::board::{Canvas, centre};
use crate::game::{Actor, Command, Direction, Status, Verdict, World};
use crate::game::{ProofLimits, Prover};

/// A move that has not been made, and what would come of it.
pub struct Lookahead {
    pub command: Command,
    pub world: World,
    /// If it is a hint, the moves in which it wins.
    pub wins_in: Option<u32>,
}

impl Lookahead {
    /// What it shows, in a few words. `now` is the world before it.
    pub fn outcome(&self, now: &World) -> String {
        let world = &self.world;
        let pairs = || world.enemies().iter().zip(now.enemies());
        let wakes = pairs().any(|(then, now)| then.is_awake() && !now.is_awake());
        let gives_up = pairs().any(|(then, now)| !then.is_awake() && now.is_awake());
        match (world.catcher(), self.wins_in) {
            (Some(id), _) => format!("{} catches you", enemy_name(world, id)),
            _ if world.status() == Status::Won => "you win".to_owned(),
            (_, Some(moves)) => format!("you can win in {moves} moves"),
            _ if wakes => "a hunter finds you".to_owned(),
            _ if gives_up => "a hunter gives up".to_owned(),
            _ => "the hunters answer like this".to_owned(),
        }
    }

    /// Marks where each piece stands now, and the step that it would take.
    pub fn draw(&self, canvas: &Canvas, now: &World) {
        let palette = canvas.palette;
        let mark = |now: &Actor, then: &Actor, colour: crate::picture::Rgba| {
            let (from, to) = (centre(now.at), centre(then.at));
            if from != to {
                let ring = Stroke::new(1.5, colour.faded(0.7));
                (canvas.painter).circle_stroke(canvas.to_screen(from), canvas.cell * 0.3, ring);
                canvas.arrow(from.lerp(to, 0.1), to - from, 0.26, colour);
            }
        };
        mark(now.player(), self.world.player(), palette.player);
        for (now, then) in now.enemies().iter().zip(self.world.enemies()) {
            mark(now.actor(), then.actor(), palette.enemy(now.kind()));
        }
        let rim = canvas.grid_rect().expand(3.0);
        (canvas.painter).rect_stroke(rim, 4, (2.0, palette.gold), StrokeKind::Outside);
    }
}

impl Play {
    pub(super) fn look_ahead(&mut self, command: Command, wins_in: Option<u32>, cx: &mut Cx<Self>) {
        let Some(attempt) = &mut self.attempt else {
            return;
        };
        attempt.session.catch_up(cx.app);
        if attempt.session.state() != SessionState::Turn || attempt.session.is_blocked(command) {
            return;
        }
        let mut world = attempt.session.world().clone();
        let looking = Task::new("Looking ahead", move |_| {
            world.tick(command);
            Lookahead {
                command,
                world,
                wins_in,
            }
        });
        cx.wait(looking, |play, look, _| play.lookahead = Some(look));
    }

    /// Shows the first move of a shortest win from here.
    pub(super) fn hint(&mut self, cx: &mut Cx<Self>) {
        let Some(attempt) = &mut self.attempt else {
            return;
        };
        attempt.session.catch_up(cx.app);
        cx.wait(
            proving(attempt.session.world().clone()),
            |play, verdict, cx| {
                let Verdict::Solvable(solution) = verdict else {
                    return cx.app.toasts.info(match verdict {
                        Verdict::Impossible => "There is no win from here. Undo some moves.",
                        _ => "This position is too large to work out.",
                    });
                };
                if let (Some(attempt), Some(&first)) =
                    (&mut play.attempt, solution.commands.first())
                {
                    attempt.session.unscored = Some("hinted");
                    play.look_ahead(first, Some(solution.par()), cx);
                }
            },
        );
    }

    /// A click on the player's cell or one beside it looks at that move; a second makes it.
    pub(super) fn read_click(&self, frame: &Frame<Action>, canvas: &Canvas, world: &World) {
        let point = (canvas.response.interact_pointer_pos()).filter(|_| canvas.response.clicked());
        let Some(cell) = point.map(|point| canvas.nearest_cell(point)) else {
            return;
        };
        let at = world.player().at;
        let way = Direction::ALL
            .into_iter()
            .find(|way| at.offset(way.offset()) == Some(cell));
        let command = way
            .map(Command::Move)
            .or((cell == at).then_some(Command::Stay));
        frame.send(match (command, &self.lookahead) {
            (Some(command), Some(look)) if look.command == command => Action::Steer(command),
            (Some(command), _) => Action::Look(command),
            (None, _) => Action::StopLooking,
        });
    }
}

/// The proof of the shortest win from `world`.
pub fn proving(world: World) -> Task<Verdict> {
    let mut prover = None;
    Task::in_slices("Looking for the shortest win", move |meter| {
        let prover = prover.get_or_insert_with(|| Prover::new(&world, ProofLimits::default()));
        let _ = meter.report(f32::from(prover.percent_spent()) / 100.0);
        match prover.advance(4000) {
            Poll::Ready(verdict) => Some(verdict),
            Poll::Pending => None,
        }
    })
}
