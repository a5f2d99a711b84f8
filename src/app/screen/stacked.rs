//! A screen as the stack holds it: with its type hidden, and with what works on every screen.

use std::cell::RefCell;
use std::path::PathBuf;

use super::{Cx, Frame, Inbox, Screen, Subject, Transition};
use crate::app::input::{Bound, Event, Everywhere, Table};
use crate::app::screens::dialogs::Help;
use crate::app::{App, widgets};
use crate::store::Preferences;

/// What the shell asks of the top screen.
pub enum Call {
    Enter,
    Drop(PathBuf),
    Key {
        event: Event,
        is_typing: bool,
    },
    /// Hand it the next answer that waits for it.
    Deliver,
    Advance,
    /// Draw it, and carry out what was clicked.
    Draw,
}

/// A [`Screen`] of any type, as the stack holds it.
pub trait Stacked {
    fn call(&mut self, call: Call, app: &mut App, is_root: bool) -> Vec<Transition>;
    /// Draws it beneath a dialog, which takes the clicks.
    fn draw_covered(&self, app: &App, is_root: bool);
    fn interrupted(&mut self, app: &mut App);
    fn closing(&mut self, app: &mut App) -> anyhow::Result<()>;
    fn is_dialog(&self) -> bool;
    fn has_answers(&self) -> bool;
    fn holds_keys_back(&self) -> bool;
    fn subject(&self) -> Subject;
}

/// Makes `screen` ready for the stack.
pub fn stacked<S: Screen>(screen: S) -> Box<dyn Stacked> {
    let inbox = Inbox::default();
    Box::new(WithInbox { screen, inbox })
}

struct WithInbox<S> {
    screen: S,
    inbox: Inbox<S>,
}

fn table<S: Screen>(screen: &S, app: &App, is_root: bool) -> Table<S::Action> {
    let mut keys = Table::new(match (S::IS_DIALOG, is_root) {
        (true, _) => "cancel",
        (false, true) => "menu",
        (false, false) => "back",
    });
    screen.bindings(app, &mut keys);
    keys.complete(S::IS_DIALOG, &app.layout);
    keys
}

/// Returns the actions that were sent.
fn draw<S: Screen>(screen: &S, app: &App, is_root: bool) -> Vec<Bound<S::Action>> {
    let frame = Frame {
        app,
        egui: &app.egui,
        palette: app.palette(),
        keys: table(screen, app, is_root),
        sent: RefCell::default(),
    };
    if !S::IS_DIALOG {
        widgets::key_bar(&frame);
        widgets::notices(&frame);
    }
    screen.draw(&frame);
    frame.sent.into_inner()
}

fn perform<S: Screen>(screen: &mut S, action: Bound<S::Action>, cx: &mut Cx<S>) {
    cx.app.egui.request_repaint();
    let preferences = &mut cx.app.preferences;
    match action {
        Bound::Screen(action) => screen.update(action, cx),
        Bound::Everywhere(Everywhere::Back) => cx.back(),
        Bound::Everywhere(Everywhere::Quit) => cx.quit(),
        Bound::Everywhere(Everywhere::FullScreen) => preferences.full_screen ^= true,
        Bound::Everywhere(Everywhere::LargerText(up)) => {
            let size = &mut preferences.text_size;
            *size = Preferences::step(Preferences::TEXT_SIZES, *size, up);
        }
        Bound::Everywhere(Everywhere::Help) => {
            let lines = table(screen, cx.app, cx.is_root).help();
            let (page, mut actions) = Help::of(lines);
            cx.ask(page, move |screen, place, cx| {
                perform(screen, actions.swap_remove(place), cx);
            });
        }
    }
}

impl<S: Screen> Stacked for WithInbox<S> {
    fn call(&mut self, call: Call, app: &mut App, is_root: bool) -> Vec<Transition> {
        let Self { screen, inbox } = self;
        let mut cx = Cx {
            app,
            is_root,
            inbox,
            transitions: Vec::new(),
        };
        match call {
            Call::Enter => screen.entered(&mut cx),
            Call::Drop(path) => screen.dropped(path, &mut cx),
            Call::Advance => screen.advance(&mut cx),
            Call::Deliver => {
                let answer = inbox.borrow_mut().pop_front();
                answer.into_iter().for_each(|then| then(screen, &mut cx));
            }
            Call::Key { event, is_typing } => {
                if let Some(action) = table(screen, cx.app, is_root).action(event, is_typing) {
                    perform(screen, action, &mut cx);
                }
            }
            Call::Draw => {
                for action in draw(screen, cx.app, is_root) {
                    perform(screen, action, &mut cx);
                }
            }
        }
        cx.transitions
    }

    fn draw_covered(&self, app: &App, is_root: bool) {
        draw(&self.screen, app, is_root);
    }

    fn interrupted(&mut self, app: &mut App) {
        self.screen.interrupted(app);
    }

    fn closing(&mut self, app: &mut App) -> anyhow::Result<()> {
        self.screen.closing(app)
    }

    fn is_dialog(&self) -> bool {
        S::IS_DIALOG
    }

    fn has_answers(&self) -> bool {
        !self.inbox.borrow().is_empty()
    }

    fn holds_keys_back(&self) -> bool {
        self.screen.holds_keys_back()
    }

    fn subject(&self) -> Subject {
        self.screen.subject()
    }
}
