//! Runs the stack of screens, a frame at a time. It needs no window, only an egui context.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::input::{Event, Key};
use super::lettering::Lettering;
use super::screen::{Call, Stacked, Transition, stacked};
use super::screens::Menu;
use super::sharing::Pasted;
use super::widgets::style;
use super::{App, sharing};
use crate::store::Preferences;

/// In a window narrower or lower than this many points, the panels would have sizes below zero.
/// The screen then waits, unseen, for the window to grow.
const LEAST_ROOM: egui::Vec2 = egui::vec2(300.0, 280.0);

pub struct Shell {
    pub app: App,
    stack: Vec<Box<dyn Stacked>>,
    /// The keys that no screen has had yet.
    keys: VecDeque<Event>,
    /// Whether those keys wait a frame while a text field takes its text, so that Ctrl+S saves that.
    awaits_field: bool,
    dropped: Option<PathBuf>,
    /// The preferences as they were last saved.
    saved: Preferences,
    /// The window in the last frame, and what its panels left of it.
    layout: Option<(egui::Rect, egui::Rect)>,
    /// What went wrong while the last screens closed.
    failure: Option<anyhow::Error>,
    lettering: Lettering,
}

impl Shell {
    pub fn new(app: App, first: Box<dyn Stacked>) -> Self {
        Self {
            saved: app.preferences,
            app,
            stack: vec![first],
            keys: VecDeque::new(),
            awaits_field: false,
            dropped: None,
            layout: None,
            failure: None,
            lettering: Lettering::default(),
        }
    }

    /// Starts the first screen, which draws on `egui` from now on.
    pub fn attach(&mut self, egui: &egui::Context) {
        self.app.egui = egui.clone();
        style::install(egui);
        style::set_theme(egui, self.saved.theme);
        self.call(Call::Enter);
    }

    /// Hands a file to the top screen in the next frame.
    pub fn drop_file(&mut self, path: PathBuf) {
        self.dropped = Some(path);
    }

    /// Has the top screen keep its work, and writes all that waits, for a page that may be closed.
    pub fn save_now(&mut self) {
        (self.stack.last_mut().into_iter()).for_each(|top| top.interrupted(&mut self.app));
        self.app.storage.finish();
    }

    /// Whether there is a screen left to show.
    pub fn is_running(&self) -> bool {
        !self.stack.is_empty()
    }

    /// Runs one frame, within a pass of egui, after `events` and `dt` seconds of motion.
    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>, dt: f32) {
        let egui = self.app.egui.clone();
        (self.app.now, self.app.dt) = (egui.input(|input| input.time), dt);
        self.keys.extend(events);
        self.app.is_touched &= !self.keys.iter().any(|key| matches!(key, Event::Press(_)));
        self.awaits_field = is_typing(&egui) && egui.input(has_text);
        if self.awaits_field {
            (self.keys).retain(|key| !matches!(key, Event::Press(press) if press.text.is_some()));
            egui.request_repaint();
        }
        self.dispatch_keys();
        let pasted = (!is_typing(&egui)).then(|| sharing::pasted(&mut self.app));
        match pasted.flatten() {
            Some(Pasted::Code(start)) => self.follow(Transition::Push(start.0)),
            Some(Pasted::Map(path)) => self.drop_file(path),
            None => {}
        }
        if let Some(path) = self.dropped.take() {
            self.call(Call::Drop(path));
        }
        if (egui.screen_rect().size() - LEAST_ROOM).min_elem() >= 0.0 {
            self.call(Call::Advance);
            self.dispatch_keys();
            self.draw();
        }
        // Once the finger has lifted, so that the layout does not change under it.
        if !self.app.is_touched && egui.input(has_lifted_finger) {
            self.app.is_touched = true;
            egui.request_repaint();
        }
        self.app.toasts.advance(&egui, self.app.now);
        self.lettering.complete(&egui, &self.app.workers);
        // Panels take their size from the frame before, so text that wraps anew needs another.
        let layout = (egui.screen_rect(), egui.available_rect());
        if self.layout.replace(layout) != Some(layout) {
            egui.request_repaint();
        }
        // Screens have their own use for Tab, Space and the arrows.
        if !is_typing(&egui) {
            egui.memory_mut(|memory| memory.stop_text_input());
        }
        self.save_preferences();
        let app = &mut self.app;
        if let Some(report) = app.storage.advance(&app.workers) {
            let said = app.toasts.report(report).flatten();
            said.into_iter().for_each(|text| app.toasts.info(text));
            egui.request_repaint();
        }
        if let Some(delay) = app.workers.next_poll() {
            egui.request_repaint_after(delay);
        }
    }

    /// One at a time, so that each key reaches the screen that the one before it led to.
    fn dispatch_keys(&mut self) {
        while let Some(top) = self.stack.last_mut()
            && !top.holds_keys_back()
            && !self.awaits_field
            && let Some(event) = self.keys.pop_front()
        {
            let egui = &self.app.egui;
            let is_in_list = egui.memory(|memory| memory.any_popup_open());
            match event {
                Event::FocusLost => top.interrupted(&mut self.app),
                // egui shuts its list with it.
                Event::Press(press) if press.key == Key::Escape && is_in_list => {}
                _ => {
                    let is_typing = is_typing(egui);
                    self.call(Call::Key { event, is_typing });
                }
            }
        }
    }

    fn draw(&mut self) {
        let page = self.stack.iter().rposition(|screen| !screen.is_dialog());
        if let Some(page) = page.filter(|page| page + 1 < self.stack.len()) {
            self.stack[page].draw_covered(&self.app, page == 0);
        }
        self.call(Call::Draw);
    }

    /// Calls the top screen, and follows wherever that leads.
    fn call(&mut self, call: Call) {
        let is_root = self.stack.len() == 1;
        let Some(top) = self.stack.last_mut() else {
            return;
        };
        for transition in top.call(call, &mut self.app, is_root) {
            self.follow(transition);
        }
        if self.stack.last().is_some_and(|top| top.has_answers()) {
            self.call(Call::Deliver);
        }
    }

    fn follow(&mut self, transition: Transition) {
        let Some(top) = self.stack.last() else { return };
        let below = self.stack.len() - 1;
        let (keep, next) = match transition {
            Transition::Push(screen) => (below + 1, Some(screen)),
            Transition::Back if below == 0 => (1, Some(stacked(Menu::over(top.subject())))),
            Transition::Back => (below, None),
            Transition::Replace(screen) => (below, Some(screen)),
            Transition::Reset(screen) => (0, Some(screen)),
            Transition::Quit => return self.close(),
        };
        self.close_above(keep);
        if let Some(error) = self.failure.take() {
            self.app.toasts.error(error);
        }
        self.forget_typing();
        if let Some(next) = next {
            if let Some(covered) = self.stack.last_mut() {
                covered.interrupted(&mut self.app);
            }
            self.stack.push(next);
            self.call(Call::Enter);
        }
    }

    /// Keeps the key that led to a screen, and the field that it was typed in, from that screen.
    fn forget_typing(&self) {
        let egui = &self.app.egui;
        let is_key = |event: &_| {
            matches!(
                event,
                egui::Event::Key { .. } | egui::Event::Text(_) | egui::Event::Paste(_)
            )
        };
        egui.input_mut(|input| input.events.retain(|event| !is_key(event)));
        egui.memory_mut(|memory| memory.stop_text_input());
        egui.request_repaint();
    }

    fn save_preferences(&mut self) {
        let wanted = self.app.preferences;
        if std::mem::replace(&mut self.saved, wanted) != wanted {
            style::set_theme(&self.app.egui, wanted.theme);
            self.app.storage.save_preferences(wanted);
            self.app.egui.request_repaint();
        }
    }

    fn close_above(&mut self, keep: usize) {
        for mut screen in self.stack.drain(keep..).rev() {
            if let Err(error) = screen.closing(&mut self.app) {
                self.failure = Some(error);
            }
        }
    }

    /// Lets every screen save its work, and waits for that.
    pub fn close(&mut self) {
        self.close_above(0);
        self.save_preferences();
        self.app.storage.finish();
    }

    /// Whether the last screens could save their work.
    pub fn outcome(&mut self) -> anyhow::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}

/// Whether a text field has the keyboard.
fn is_typing(egui: &egui::Context) -> bool {
    let focused = egui.memory(|memory| memory.focused());
    focused.is_some_and(|id| egui::TextEdit::load_state(egui, id).is_some())
}

fn has_lifted_finger(input: &egui::InputState) -> bool {
    let is_touch = |event: &egui::Event| matches!(event, egui::Event::Touch { .. });
    input.events.iter().any(is_touch) && !input.any_touches()
}

fn has_text(input: &egui::InputState) -> bool {
    let is_text =
        |event: &egui::Event| matches!(event, egui::Event::Text(_) | egui::Event::Paste(_));
    input.events.iter().any(is_text)
}
