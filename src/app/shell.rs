//! Opens the window and runs the stack of screens.

use std::cell::RefCell;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::anyhow;
use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad;

use super::input::Keyboard;
use super::pacing::{self, Pacer};
use super::{App, Key, Screen, Transition, screens, style};
use crate::store::{Folders, Preferences};

const NAME: &str = "astar-chase";

/// Whether the window has opened. A panic before that is the platform's way to say it cannot.
static OPENED: AtomicBool = AtomicBool::new(false);

/// In a window narrower or lower than this many points, the panels would have sizes below zero.
/// The screen then waits, unseen, for the window to grow.
const LEAST_ROOM: egui::Vec2 = egui::vec2(480.0, 300.0);

/// Shows `first` in a window, and returns when the user quits.
pub fn run(first: impl Screen + 'static) -> anyhow::Result<()> {
    let shell = Rc::new(RefCell::new(Shell::new(Box::new(first))));
    let config = window_config(&shell.borrow().app.preferences);
    let frames = frames(Rc::clone(&shell));

    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if OPENED.load(Ordering::Relaxed) {
            report_panic(panic);
        }
    }));
    let ended = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(config, frames);
    }));

    // Even after a panic, screens get to save their work.
    shell.borrow_mut().close();
    match ended {
        Ok(()) => shell.borrow_mut().failure.take().map_or(Ok(()), Err),
        Err(panic) if OPENED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(_) => Err(anyhow!(
            "no display with OpenGL to open a window on; `astar-chase solve` and `astar-chase sim` work without one"
        )),
    }
}

fn window_config(preferences: &Preferences) -> Conf {
    Conf {
        miniquad_conf: miniquad::conf::Conf {
            window_title: NAME.to_owned(),
            window_width: 1280,
            window_height: 800,
            high_dpi: true,
            fullscreen: preferences.full_screen,
            platform: miniquad::conf::Platform {
                blocking_event_loop: pacing::SLEEPS,
                linux_wm_class: NAME,
                ..Default::default()
            },
            ..Default::default()
        },
        update_on: Some(UpdateTrigger {
            key_down: true,
            mouse_down: true,
            mouse_up: true,
            mouse_motion: true,
            mouse_wheel: true,
            touch: true,
            specific_key: None,
        }),
        ..Default::default()
    }
}

async fn frames(shell: Rc<RefCell<Shell>>) {
    OPENED.store(true, Ordering::Relaxed);
    if !pacing::SLEEPS {
        macroquad::input::prevent_quit();
    }
    #[cfg(target_os = "linux")]
    super::nudge::start(NAME);
    let mut keyboard = Keyboard::new();
    egui_macroquad::cfg(|egui| shell.borrow_mut().attach(egui));
    let mut pacer = Pacer::new(&shell.borrow().app.egui);
    while shell.borrow_mut().frame(&mut keyboard, &mut pacer) {
        macroquad::window::next_frame().await;
    }
}

struct Shell {
    app: App,
    stack: Vec<Box<dyn Screen>>,
    /// The preferences that the window reflects.
    applied: Preferences,
    /// What went wrong while the last screens closed.
    failure: Option<anyhow::Error>,
}

impl Shell {
    fn new(first: Box<dyn Screen>) -> Self {
        let app = App::load(Folders::usual());
        Self {
            applied: app.preferences,
            app,
            stack: vec![first],
            failure: None,
        }
    }

    fn attach(&mut self, egui: &egui::Context) {
        self.app.egui = egui.clone();
        style::install(egui);
        style::set_theme(egui, self.applied.theme);
        style::fit_scale(egui, self.applied.text_size);
    }

    /// Runs one frame, and says whether there is to be another.
    fn frame(&mut self, keyboard: &mut Keyboard, pacer: &mut Pacer) -> bool {
        self.app.dt = pacer.begin_frame();
        let top = self.stack.last();
        let steers = |key| top.is_some_and(|top| top.steers_with(key));
        self.app.input = keyboard.next_frame(is_typing(&self.app.egui), steers);
        let had_keys = !self.app.input.events.is_empty();
        let quit = self.app.input.command(Key::Q) || macroquad::input::is_quit_requested();
        self.read_shortcuts();
        if is_typing(&self.app.egui) {
            self.app.input.consume();
        }

        let [r, g, b, a] = self.app.palette().background.to_array();
        macroquad::window::clear_background(macroquad::color::Color::from_rgba(r, g, b, a));
        let mut transition = Transition::Stay;
        let mut had_input = had_keys;
        egui_macroquad::ui(|egui| {
            had_input |= egui.input(|input| !input.events.is_empty());
            egui.input_mut(|input| keyboard.mend(input));
            let has_room = (egui.screen_rect().size() - LEAST_ROOM).min_elem() >= 0.0;
            if let Some(screen) = self.stack.last_mut().filter(|_| has_room) {
                transition = screen.show(&mut self.app);
            }
            self.app
                .toasts
                .show(egui, self.app.preferences.theme.palette());
            // Screens have their own use for Tab, Space and the arrows.
            if !is_typing(egui) {
                egui.memory_mut(|memory| memory.stop_text_input());
            }
        });
        egui_macroquad::draw();

        self.apply_preferences();
        self.follow(if quit { Transition::Quit } else { transition });
        self.app.saves.report(&self.app.egui, &mut self.app.toasts);
        if had_keys || keyboard.is_behind() {
            self.app.egui.request_repaint();
        } else if keyboard.is_held() {
            self.app
                .egui
                .request_repaint_after(Duration::from_millis(50));
        }
        pacer.end_frame(had_input, self.app.preferences.frame_limit);
        !self.stack.is_empty()
    }

    /// The keys that work on every screen.
    fn read_shortcuts(&mut self) {
        let (input, preferences) = (&self.app.input, &mut self.app.preferences);
        preferences.full_screen ^= input.pressed(Key::F11);
        let larger = input.command(Key::Equal) || input.command(Key::KpAdd);
        if larger || input.command(Key::Minus) || input.command(Key::KpSubtract) {
            preferences.text_size =
                Preferences::step(Preferences::TEXT_SIZES, preferences.text_size, larger);
        }
    }

    fn apply_preferences(&mut self) {
        let wanted = self.app.preferences;
        style::fit_scale(&self.app.egui, wanted.text_size);
        if wanted == self.applied {
            return;
        }
        style::set_theme(&self.app.egui, wanted.theme);
        if wanted.full_screen != self.applied.full_screen {
            macroquad::window::set_fullscreen(wanted.full_screen);
        }
        self.applied = wanted;
        let document = Preferences::document(&self.app.folders);
        self.app.saves.start(move || {
            document.update(|saved| *saved = wanted)?;
            Ok(None)
        });
        self.app.egui.request_repaint();
    }

    fn follow(&mut self, transition: Transition) {
        let below = self.stack.len().saturating_sub(1);
        let (keep, next) = match transition {
            Transition::Stay => return,
            Transition::Push(screen) => (self.stack.len(), Some(screen)),
            Transition::Back if below == 0 => {
                let level = self.stack.last().and_then(|screen| screen.level());
                let source = self.stack.last().and_then(|screen| screen.source());
                return self.follow(Transition::push(screens::Menu::over(level).at(source)));
            }
            Transition::Back => (below, None),
            Transition::Replace(screen) => (below, Some(screen)),
            Transition::Reset(screen) => (0, Some(screen)),
            Transition::Quit => (0, None),
        };
        self.close_above(keep);
        match (next, self.stack.last_mut()) {
            (Some(next), _) => self.stack.push(next),
            (None, Some(top)) => top.resumed(&mut self.app),
            // At once, since on macOS the program ends with the window.
            (None, None) => return self.close(),
        }
        if let Some(error) = self.failure.take() {
            self.app.toasts.error(format_args!("{error:#}"));
        }
        self.app.egui.request_repaint();
    }

    fn close_above(&mut self, keep: usize) {
        for mut screen in self.stack.drain(keep..).rev() {
            if let Err(error) = screen.closing(&mut self.app) {
                self.failure = Some(error);
            }
        }
    }

    /// Lets every screen save its work, and waits for that.
    fn close(&mut self) {
        self.close_above(0);
        for error in self.app.saves.finish() {
            // As on the screen, a failed save of settings or records spoils nothing else.
            let _ = writeln!(std::io::stderr(), "warning: {error:#}");
        }
    }
}

/// Whether a text field has the keyboard.
fn is_typing(egui: &egui::Context) -> bool {
    let focused = egui.memory(|memory| memory.focused());
    focused.is_some_and(|id| egui::TextEdit::load_state(egui, id).is_some())
}
