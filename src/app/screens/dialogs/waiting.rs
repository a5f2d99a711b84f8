//! The progress of a task that the screen beneath cannot do without.

use std::convert::Infallible;

use crate::app::input::Table;
use crate::app::platform::task::Task;
use crate::app::screen::{Cx, Frame, Reply, Screen};
use crate::app::{App, widgets};

pub struct ProgressDialog<T> {
    task: Option<Task<T>>,
    reply: Reply<T>,
}

impl<T> ProgressDialog<T> {
    pub fn new(task: Option<Task<T>>, reply: Reply<T>) -> Self {
        Self { task, reply }
    }

    fn slow_task(&self) -> Option<&Task<T>> {
        self.task.as_ref().filter(|task| task.is_slow())
    }
}

impl<T: Send + 'static> Screen for ProgressDialog<T> {
    type Action = Infallible;
    const IS_DIALOG: bool = true;

    fn bindings(&self, _: &App, _: &mut Table<Infallible>) {}

    fn update(&mut self, _: Infallible, _: &mut Cx<Self>) {}

    fn advance(&mut self, cx: &mut Cx<Self>) {
        if let Some(result) = cx.app.workers.poll(&mut self.task) {
            cx.answer(&mut self.reply, result);
        }
    }

    fn draw(&self, frame: &Frame<Infallible>) {
        if let Some(task) = self.slow_task() {
            frame.dialog("", 340.0, |ui| widgets::progress(ui, task));
        }
    }

    fn holds_keys_back(&self) -> bool {
        self.slow_task().is_none()
    }

    fn closing(&mut self, _: &mut App) -> anyhow::Result<()> {
        self.task.take().into_iter().for_each(Task::abandon);
        Ok(())
    }
}
