//! The dialog that offers the drafts which earlier editors left behind.

use std::sync::Arc;
use std::time::SystemTime;

use egui::{RichText, Ui, vec2};

use super::work::Work;
use crate::app::App;
use crate::app::input::{Key, Table, carries};
use crate::app::platform::task::Task;
use crate::app::platform::{clock, storage};
use crate::app::screen::{Cx, Frame, Reply, Screen};
use crate::app::view::board::Board;
use crate::app::view::pieces::draw_pieces;
use crate::app::widgets::{self, Cursor, CursorMove};
use crate::level::Level;
use crate::store::{Draft, LeftDraft, LoadError, Origin};

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Cursor(CursorMove),
    Restore,
    Delete,
}

carries!(Action: Cursor(CursorMove));

type Content = Result<(Level, Origin), LoadError>;

/// Answers with the work that is taken up again. The chosen draft is shown, since two drafts of
/// one file differ in nothing else.
pub struct DraftList {
    /// Each with its line in the list, the newest first.
    drafts: Vec<(Arc<Draft>, String)>,
    cursor: Cursor,
    /// Whether Del has been pressed once.
    is_deleting: bool,
    reading: Option<Task<Content>>,
    chosen: Option<Content>,
    board: Board,
    reply: Reply<Work>,
}

impl DraftList {
    /// There is at least one draft.
    pub fn new(drafts: Vec<LeftDraft>, reply: Reply<Work>) -> Self {
        let line = |(left, number): (LeftDraft, usize)| {
            let title = Some(left.title.as_str()).filter(|title| !title.is_empty());
            let line = format!(
                "{number}. {}, {}",
                title.unwrap_or("New level"),
                ago(left.written)
            );
            (Arc::new(left.draft), line)
        };
        Self {
            drafts: drafts.into_iter().zip(1..).map(line).collect(),
            cursor: Cursor::default(),
            is_deleting: false,
            reading: None,
            chosen: None,
            board: Board::default(),
            reply,
        }
    }

    fn draft(&self) -> Arc<Draft> {
        Arc::clone(&self.drafts[self.cursor.place].0)
    }

    fn forget_chosen(&mut self) {
        (self.reading, self.chosen, self.is_deleting) = (None, None, false);
    }

    fn preview(&self, ui: &mut Ui, frame: &Frame<Action>) {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 170.0));
        match &self.chosen {
            Some(Ok((level, origin))) => {
                let canvas = self.board.picture(ui, rect, &level.grid, frame.palette);
                draw_pieces(&self.board, &canvas, level, self.cursor.place);
                let file = origin.file().map(|file| file.display().to_string());
                let file = file.unwrap_or_else(|| "not saved yet".to_owned());
                let (rows, cols) = (level.grid.rows(), level.grid.cols());
                widgets::aside(ui, format!("{rows} x {cols}, {file}"));
            }
            Some(Err(error)) => {
                _ = ui.label(RichText::new(error.to_string()).color(frame.palette.danger))
            }
            None => widgets::aside(ui, "Reading it…"),
        }
    }
}

fn ago(time: SystemTime) -> String {
    match clock::age(time).as_secs() {
        seconds @ 0..120 => format!("{seconds} s ago"),
        seconds @ 120..7200 => format!("{} minutes ago", seconds / 60),
        seconds @ 7200..172_800 => format!("{} hours ago", seconds / 3600),
        seconds => format!("{} days ago", seconds / 86_400),
    }
}

impl Screen for DraftList {
    type Action = Action;
    const IS_DIALOG: bool = true;

    fn bindings(&self, _: &App, keys: &mut Table<Action>) {
        Cursor::bind_arrows(keys, "choose");
        keys.key(Key::Enter, "restore", Action::Restore);
        let delete = ["delete", "again: for good"][usize::from(self.is_deleting)];
        keys.key(Key::Delete, delete, Action::Delete);
        keys.pin([Action::Restore, Action::Delete]);
        keys.back = Some("later");
    }

    fn update(&mut self, action: Action, cx: &mut Cx<Self>) {
        match action {
            Action::Cursor(way) => {
                self.cursor.go(cx.app, way, self.drafts.len(), 1);
                self.forget_chosen();
            }
            Action::Restore => cx.wait(storage::load_draft(self.draft()), |list, content, cx| {
                if let Some((level, origin)) = cx.app.toasts.report(content) {
                    let work = Work::restored(list.draft(), level, origin);
                    cx.answer(&mut list.reply, work);
                }
            }),
            Action::Delete if !self.is_deleting => self.is_deleting = true,
            Action::Delete => {
                let (draft, _) = self.drafts.remove(self.cursor.place);
                cx.app.storage.discard_draft(draft);
                self.forget_chosen();
                match self.drafts.len().checked_sub(1) {
                    Some(last) => self.cursor.place = self.cursor.place.min(last),
                    None => cx.back(),
                }
            }
        }
    }

    fn advance(&mut self, cx: &mut Cx<Self>) {
        if self.chosen.is_none() && self.reading.is_none() {
            self.reading = Some(storage::load_draft(self.draft()));
        }
        self.chosen = cx
            .app
            .workers
            .poll(&mut self.reading)
            .or(self.chosen.take());
    }

    fn draw(&self, frame: &Frame<Action>) {
        let list = |ui: &mut Ui| {
            for (place, (_, line)) in self.drafts.iter().enumerate() {
                let row = ui.selectable_label(place == self.cursor.place, line);
                self.cursor.keep_in_view(place, &row);
                frame.on_click(row, CursorMove::To(place));
            }
        };
        frame.dialog("Unsaved work", 460.0, |ui| {
            widgets::dim(ui, "Carry on with a draft? The newest is first.");
            let reserved = (frame.egui.screen_rect().height() - 150.0).max(340.0);
            frame.scrolling(reserved).show(ui, |ui| {
                ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), list);
            });
            self.preview(ui, frame);
        });
    }
}
