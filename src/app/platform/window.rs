//! The real window, on macroquad's platform layer. Everything in it is painted through egui, so
//! that the board and the panels share one set of coordinates and smooth edges.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::anyhow;
use egui::{Pos2, Vec2, pos2, vec2};
use macroquad::miniquad::{
    self, CursorIcon, EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase, window,
};

use super::clock::Stopwatch;
use super::events::Collector;
use super::pacing::Pacer;
use super::painter::Painter;
use crate::app::shell::Shell;
use crate::app::widgets::style;

const NAME: &str = "astar-chase";

/// Whether the window has opened. A panic before that is the platform's way to say it cannot.
static OPENED: AtomicBool = AtomicBool::new(false);
static QUIT_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Closes the window as its own Quit does, with all work saved. Any thread may call it.
pub fn request_quit() {
    QUIT_REQUESTED.store(true, Ordering::Relaxed);
    if OPENED.load(Ordering::Relaxed) {
        window::schedule_update();
    }
}

/// Shows `shell` in a window, and returns when the user quits; in a browser, at once.
pub fn run(shell: Shell) -> anyhow::Result<()> {
    let config = config(shell.app.preferences.full_screen);
    let shell = Rc::new(RefCell::new(shell));
    let shown = Rc::clone(&shell);
    let start = || miniquad::start(config, || Box::new(Window::new(shown)));
    if cfg!(target_arch = "wasm32") {
        #[cfg(target_arch = "wasm32")]
        panic::set_hook(Box::new(|panic| {
            crate::page::tell("crash", &panic.to_string(), &[])
        }));
        start();
        return Ok(());
    }

    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if OPENED.load(Ordering::Relaxed) {
            report_panic(panic);
        }
    }));
    let ended = panic::catch_unwind(AssertUnwindSafe(start));

    // Even after a panic, screens get to save their work.
    shell.borrow_mut().close();
    match ended {
        Ok(()) => shell.borrow_mut().outcome(),
        Err(panic) if OPENED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(_) => Err(anyhow!(
            "no display with OpenGL to open a window on; `astar-chase solve` and `astar-chase sim` work without one"
        )),
    }
}

fn config(fullscreen: bool) -> miniquad::conf::Conf {
    miniquad::conf::Conf {
        window_title: NAME.to_owned(),
        window_width: 1280,
        window_height: 800,
        high_dpi: true,
        fullscreen,
        icon: super::icon::icon(),
        platform: miniquad::conf::Platform {
            blocking_event_loop: true,
            linux_wm_class: NAME,
            ..Default::default()
        },
        ..Default::default()
    }
}

struct Window {
    shell: Rc<RefCell<Shell>>,
    egui: egui::Context,
    painter: Painter,
    input: Collector,
    pacer: Pacer,
    opened: Stopwatch,
    /// What the system was last told.
    cursor: CursorIcon,
    takes_text: bool,
    #[cfg(target_arch = "wasm32")]
    soft_keyboard: super::soft_keyboard::SoftKeyboard,
}

impl Window {
    fn new(shell: Rc<RefCell<Shell>>) -> Self {
        let (egui, painter) = (egui::Context::default(), Painter::new());
        OPENED.store(true, Ordering::Relaxed);
        #[cfg(target_os = "linux")]
        super::x11_wake::start(NAME);
        #[cfg(windows)]
        super::windows::attach();
        shell.borrow_mut().attach(&egui);
        window::schedule_update();
        Self {
            shell,
            egui,
            painter,
            input: Collector::default(),
            pacer: Pacer::new(),
            opened: Stopwatch::start(),
            cursor: CursorIcon::Default,
            takes_text: true,
            #[cfg(target_arch = "wasm32")]
            soft_keyboard: Default::default(),
        }
    }

    /// The collector, for an event that calls for a frame.
    fn input(&mut self) -> &mut Collector {
        window::schedule_update();
        &mut self.input
    }

    fn point(&self, x: f32, y: f32) -> Pos2 {
        pos2(x, y) / self.egui.pixels_per_point()
    }

    fn drop_file(&mut self, path: std::path::PathBuf) {
        self.shell.borrow_mut().drop_file(path);
        window::schedule_update();
    }

    /// Does what egui asks of the system.
    #[cfg_attr(not(target_arch = "wasm32"), expect(unused_mut, unused_variables))]
    fn obey(&mut self, mut output: egui::PlatformOutput, is_touched: bool) {
        #[cfg(target_arch = "wasm32")]
        for event in (self.soft_keyboard).advance(&self.egui, &mut output, is_touched) {
            self.input().add(event);
        }
        for command in output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                super::clipboard::set(&text);
            }
        }
        let cursor = match output.cursor_icon {
            egui::CursorIcon::PointingHand => CursorIcon::Pointer,
            egui::CursorIcon::Text => CursorIcon::Text,
            egui::CursorIcon::ResizeHorizontal => CursorIcon::EWResize,
            _ => CursorIcon::Default,
        };
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            window::set_mouse_cursor(cursor);
        }
        // An input method would swallow the game's keys, so it is on only in a text field.
        if std::mem::replace(&mut self.takes_text, output.ime.is_some()) != self.takes_text {
            window::set_ime_enabled(self.takes_text);
        }
    }
}

impl EventHandler for Window {
    fn update(&mut self) {
        #[cfg(windows)]
        if let Some(path) = super::windows::take_dropped() {
            self.drop_file(path);
        }
        #[cfg(target_arch = "wasm32")]
        {
            let arrival = |kind| crate::page::ask_text("arrival", kind).ok();
            if let Some(name) = arrival("file") {
                self.drop_file(name.into());
            }
            if let Some(text) = arrival("text") {
                self.input().add(egui::Event::Paste(text));
            }
        }
    }

    fn draw(&mut self) {
        let shell = Rc::clone(&self.shell);
        let mut shell = shell.borrow_mut();
        let before = shell.app.preferences;
        let (mut events, for_egui, modifiers) = self.input.take();
        shell.app.layout.clone_from(self.input.layout());
        let dt = self.pacer.begin_frame(!for_egui.is_empty());
        let pixels = Vec2::from(window::screen_size());
        let scale = style::scale(pixels, window::dpi_scale(), before.text_size);
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, pixels / scale)),
            time: Some(self.opened.elapsed().as_secs_f64()),
            events: for_egui,
            modifiers,
            ..Default::default()
        };
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(scale);
        let output = self.egui.run(input, |_| shell.frame(events.drain(..), dt));

        let primitives = self.egui.tessellate(output.shapes, scale);
        let background = shell.app.palette().background;
        (self.painter).paint(background, primitives, output.textures_delta, scale);
        self.obey(output.platform_output, shell.app.is_touched);
        let preferences = shell.app.preferences;
        if preferences.full_screen != before.full_screen {
            window::set_fullscreen(preferences.full_screen);
        }
        if QUIT_REQUESTED.load(Ordering::Relaxed) || !shell.is_running() {
            shell.close();
            window::order_quit();
        }
        let delays = output.viewport_output.values().map(|it| it.repaint_delay);
        let wanted = delays
            .min()
            .filter(|&delay| delay < Duration::from_secs(3600));
        self.pacer.end_frame(wanted, preferences.frame_limit);
    }

    /// At once, since on macOS the program ends with the window.
    fn quit_requested_event(&mut self) {
        self.shell.borrow_mut().close();
    }

    fn resize_event(&mut self, _: f32, _: f32) {
        window::schedule_update();
    }

    fn window_restored_event(&mut self) {
        window::schedule_update();
    }

    fn window_minimized_event(&mut self) {
        self.input().focus_lost();
        // A hidden page gets no more frames, and may be closed without one.
        if cfg!(target_arch = "wasm32") {
            self.shell.borrow_mut().save_now();
        }
    }

    fn files_dropped_event(&mut self) {
        if let Some(path) = window::dropped_file_path(0) {
            self.drop_file(path);
        }
    }

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, repeat: bool) {
        self.input().key_down(key, mods, repeat);
    }

    fn key_up_event(&mut self, key: KeyCode, mods: KeyMods) {
        self.input().key_up(key, mods);
    }

    fn char_event(&mut self, sign: char, _: KeyMods, repeat: bool) {
        self.input().character(sign, repeat);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.input().pointer_moved(to);
    }

    fn mouse_leave_event(&mut self) {
        self.input().pointer_left();
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.input().wheel(vec2(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let at = self.point(x, y);
        self.input().mouse_button(button, at, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let at = self.point(x, y);
        self.input().mouse_button(button, at, false);
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let at = self.point(x, y);
        self.input().touch(phase, id, at);
    }
}
