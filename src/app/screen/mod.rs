//! What a screen is, and what it is given to work with.

mod stacked;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

pub use self::stacked::{Call, Stacked, stacked};
use super::input::{Bound, Table};
use super::platform::task::Task;
use super::screens::dialogs::ProgressDialog;
use super::screens::{Play, maps};
use super::{App, MapSource, OpenMap};
use crate::level::Level;
use crate::picture::Palette;

/// A task that ends sooner than this is waited for, so that no frame is drawn without its result.
const PATIENCE: Duration = Duration::from_millis(30);

/// One thing that the window can show. Screens lie on a stack, and only the top one runs.
///
/// A screen is still by default: it is drawn again only after input. One that moves calls
/// `egui.request_repaint()` as it advances.
pub trait Screen: Sized + 'static {
    /// Whatever a key, a button or the pointer can ask of it.
    type Action: Clone + PartialEq;

    /// Whether it is a card over the screen beneath, rather than a page with a key bar.
    const IS_DIALOG: bool = false;

    /// Fills in what it can do at present.
    fn bindings(&self, app: &App, keys: &mut Table<Self::Action>);

    /// Carries out an action.
    fn update(&mut self, action: Self::Action, cx: &mut Cx<Self>);

    /// Draws it. Only textures, scrolling and the camera change here: all else is sent as an action.
    fn draw(&self, frame: &Frame<Self::Action>);

    /// It has been put on the stack.
    fn entered(&mut self, _cx: &mut Cx<Self>) {}

    /// Lets a frame's time pass, and takes in the results of its tasks.
    fn advance(&mut self, _cx: &mut Cx<Self>) {}

    /// It has lost the keyboard, to a screen above it or to another window.
    fn interrupted(&mut self, _app: &mut App) {}

    /// It is about to be dropped, by a transition or because the window closes.
    fn closing(&mut self, _app: &mut App) -> anyhow::Result<()> {
        Ok(())
    }

    /// A file has been dropped on it. A page opens it, and a dialog pays no heed.
    fn dropped(&mut self, path: PathBuf, cx: &mut Cx<Self>) {
        if !Self::IS_DIALOG {
            maps::open_file(cx, path, Self::turn_to);
        }
    }

    /// The user has opened `map` on it. Unless it has a use for that, the map is played.
    fn turn_to(&mut self, map: OpenMap, cx: &mut Cx<Self>) {
        cx.reset(Play::map(map, 0));
    }

    /// Whether keys are to wait for the screen that comes after it.
    fn holds_keys_back(&self) -> bool {
        false
    }

    /// What it shows, for a menu over it.
    fn subject(&self) -> Subject {
        Subject::default()
    }
}

/// What the screen beneath the menu is about.
#[derive(Clone, Default)]
pub struct Subject {
    /// The level, which the lab opens on.
    pub level: Option<Level>,
    /// Its file, which the editor opens on.
    pub source: Option<MapSource>,
    pub is_being_edited: bool,
}

/// A change to the stack.
pub enum Transition {
    Push(Box<dyn Stacked>),
    /// To the screen beneath; to the menu if there is none.
    Back,
    Replace(Box<dyn Stacked>),
    /// Another screen in place of the whole stack.
    Reset(Box<dyn Stacked>),
    Quit,
}

type Continuation<S> = Box<dyn FnOnce(&mut S, &mut Cx<S>)>;
type Inbox<S> = Rc<RefCell<VecDeque<Continuation<S>>>>;

/// Has `then` take `value` when its screen is next on top.
fn deliver<S, T: 'static>(
    inbox: &Inbox<S>,
    value: T,
    then: impl FnOnce(&mut S, T, &mut Cx<S>) + 'static,
) {
    inbox
        .borrow_mut()
        .push_back(Box::new(move |screen, cx| then(screen, value, cx)));
}

/// How a dialog hands its answer to the screen that asked.
pub struct Reply<T>(Option<Box<dyn FnOnce(T)>>);

/// What a screen changes things with.
pub struct Cx<'a, S> {
    pub app: &'a mut App,
    /// Whether there is no screen beneath.
    pub is_root: bool,
    inbox: &'a Inbox<S>,
    transitions: Vec<Transition>,
}

impl<S: Screen> Cx<'_, S> {
    pub fn push(&mut self, screen: impl Screen) {
        self.transitions.push(Transition::Push(stacked(screen)));
    }

    pub fn replace(&mut self, screen: impl Screen) {
        self.transitions.push(Transition::Replace(stacked(screen)));
    }

    pub fn reset(&mut self, screen: impl Screen) {
        self.transitions.push(Transition::Reset(stacked(screen)));
    }

    /// Goes on as if the window had just been opened on `start`.
    pub fn restart(&mut self, start: super::Start) {
        self.transitions.push(Transition::Reset(start.0));
    }

    pub fn back(&mut self) {
        self.transitions.push(Transition::Back);
    }

    pub fn quit(&mut self) {
        self.transitions.push(Transition::Quit);
    }

    /// Opens a dialog. `then` gets its answer, unless it is cancelled.
    pub fn ask<T: 'static, D: Screen>(
        &mut self,
        dialog: impl FnOnce(Reply<T>) -> D,
        then: impl FnOnce(&mut S, T, &mut Cx<S>) + 'static,
    ) {
        let inbox = Rc::clone(self.inbox);
        self.push(dialog(Reply(Some(Box::new(move |answer| {
            deliver(&inbox, answer, then)
        })))));
    }

    /// Closes this dialog with `answer`.
    pub fn answer<T>(&mut self, reply: &mut Reply<T>, answer: T) {
        if let Some(send) = reply.0.take() {
            send(answer);
            self.back();
        }
    }

    /// Closes this dialog without an answer, unless it has given one.
    pub fn dismiss<T>(&mut self, reply: &mut Reply<T>) {
        if reply.0.take().is_some() {
            self.back();
        }
    }

    /// Shows the progress of `task` until `then` can have its result, or the user cancels it.
    pub fn wait<T: Send + 'static>(
        &mut self,
        task: Task<T>,
        then: impl FnOnce(&mut S, T, &mut Cx<S>) + 'static,
    ) {
        let mut task = Some(task);
        match self.app.workers.poll_for(&mut task, PATIENCE) {
            Some(result) => deliver(self.inbox, result, then),
            None => self.ask(|reply| ProgressDialog::new(task, reply), then),
        }
    }
}

/// What a screen draws with.
pub struct Frame<'a, A> {
    pub app: &'a App,
    pub egui: &'a egui::Context,
    pub palette: &'static Palette,
    pub keys: Table<A>,
    sent: RefCell<Vec<Bound<A>>>,
}

impl<A> Frame<'_, A> {
    /// Has the screen carry out `action` once it is drawn.
    pub fn send(&self, action: impl Into<A>) {
        self.send_bound(Bound::Screen(action.into()));
    }

    pub fn send_bound(&self, action: Bound<A>) {
        self.sent.borrow_mut().push(action);
    }

    /// Lets `form` edit a copy of `value`, and sends that as an action if it has changed.
    pub fn edit<T: Clone + PartialEq, R: Into<A>>(
        &self,
        value: &T,
        action: impl FnOnce(T) -> R,
        form: impl FnOnce(&mut T),
    ) {
        let mut copy = value.clone();
        form(&mut copy);
        if copy != *value {
            self.send(action(copy));
        }
    }
}
