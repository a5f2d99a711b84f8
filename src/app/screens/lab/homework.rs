//! A student's answer in the lab: opening it, and saying how it stands.

use super::{Action, LabScreen};
use crate::app::input::{Key, Table};

use crate::app::screen::Cx;
use crate::app::widgets::transport::Transport;
use crate::lab::{Homework, TypedCells};
use crate::picture::Palette;

impl LabScreen {
    pub(super) fn browse_answers(cx: &mut Cx<Self>) {
        Self::browse(
            cx,
            "Open a student's answer",
            TypedCells::read,
            |screen, typed, cx| {
                typed
                    .notes
                    .into_iter()
                    .for_each(|note| cx.app.toasts.info(note));
                screen.lab.open_homework(Homework {
                    cells: typed.cells.into(),
                    allows_any_ties: true,
                });
                screen.lane = 0;
            },
        );
    }

    pub(super) fn homework_notice(&self, palette: &Palette, keys: &mut Table<Action>) {
        let Some(run) = self.lab.run(0).filter(|run| run.method.homework.is_some()) else {
            return;
        };
        let close = (Key::H.into(), "close", Action::CloseHomework);
        match &run.mistake {
            None => keys.notice(palette.goal, "The answer is right.".to_owned(), [close]),
            Some(mistake) => {
                let text = format!("Wrong at step {}: {}", mistake.step, mistake.why);
                let go = (
                    Key::G.into(),
                    "go there",
                    Transport::Seek(mistake.step - 1).into(),
                );
                keys.notice(palette.danger, text, [go, close]);
            }
        }
    }
}
