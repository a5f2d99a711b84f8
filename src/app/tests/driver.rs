//! Runs the shell on a bare egui context, with no threads, and reads what it draws.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Modifiers, PointerButton, Pos2, Rect, Shape, Vec2, vec2};
use macroquad::miniquad::TouchPhase;
use tempfile::TempDir;

use crate::app::input::{Event, Key, Press};
use crate::app::platform::events::Collector;
use crate::app::platform::sound::Speaker;
use crate::app::platform::storage::Storage;
use crate::app::platform::task::Workers;
use crate::app::shell::Shell;
use crate::app::{App, MapSource, OpenMap, Start};
use crate::formats::ReadOptions;
use crate::grid::Cell;
use crate::store::{self, Folders};

const FRAME: f32 = 0.05;

/// A scratch folder for maps and for the player's own files.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn folders(&self) -> Folders {
        Folders::within(self.path("own"))
    }

    /// Writes the file `name` and opens it.
    pub fn map(&self, name: &str, text: &str) -> OpenMap {
        fs::write(self.path(name), text).unwrap();
        open(&self.path(name))
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn play(&self, map: OpenMap) -> Driver {
        self.start(Start::chase(map, 0, None))
    }

    pub fn start(&self, start: Start) -> Driver {
        let storage = Storage::new(self.folders());
        let mut app = App::new(storage, Workers::default(), Speaker::default());
        app.preferences.volume = 0;
        let mut driver = Driver {
            shell: Shell::new(app, start.0),
            egui: egui::Context::default(),
            size: vec2(1280.0, 800.0),
            time: 0.0,
            texts: Vec::new(),
            boards: Vec::new(),
            copied: String::new(),
        };
        driver.shell.attach(&driver.egui);
        driver.settle();
        driver
    }
}

/// Opens a file, or a built-in level.
pub fn open(path: &Path) -> OpenMap {
    let (path, options) = (path.to_owned(), ReadOptions::default());
    OpenMap {
        loaded: store::load(&path, &options).unwrap(),
        source: MapSource { path, options },
    }
}

pub struct Driver {
    pub shell: Shell,
    egui: egui::Context,
    size: Vec2,
    time: f64,
    /// Each text of the last frame, with its place and the part of the window that it may cover.
    texts: Vec<(String, Rect, Rect)>,
    /// Where the last frame drew a whole grid.
    boards: Vec<Rect>,
    /// What the clipboard was last given.
    pub copied: String,
}

impl Driver {
    fn frame(&mut self, keys: &[Event], events: Vec<egui::Event>) {
        self.time += f64::from(FRAME);
        let input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)),
            time: Some(self.time),
            events,
            ..Default::default()
        };
        let output = (self.egui).run(input, |_| self.shell.frame(keys.iter().copied(), FRAME));
        (self.texts, self.boards) = Default::default();
        for command in output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.copied = text;
            }
        }
        for clipped in output.shapes {
            self.read(clipped.shape, clipped.clip_rect);
        }
    }

    fn read(&mut self, shape: Shape, clip: Rect) {
        match shape {
            Shape::Vec(shapes) => shapes.into_iter().for_each(|it| self.read(it, clip)),
            Shape::Text(text) => {
                let place = text.galley.rect.translate(text.pos.to_vec2());
                (self.texts).push((text.galley.text().to_owned(), place, clip));
            }
            Shape::Mesh(mesh) if mesh.texture_id != egui::TextureId::default() => {
                self.boards.push(mesh.calc_bounds());
            }
            _ => {}
        }
    }

    /// Lets `seconds` pass.
    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        (0..(seconds / FRAME).round() as usize).for_each(|_| self.frame(&[], Vec::new()));
        self
    }

    /// Lets cards find their size, and short tasks end.
    fn settle(&mut self) -> &mut Self {
        self.wait(3.0 * FRAME)
    }

    pub fn resize(&mut self, width: f32, height: f32) -> &mut Self {
        self.size = vec2(width, height);
        self.settle()
    }

    /// Taps keys such as `Down Enter ctrl+s ? w`, one after another.
    pub fn keys(&mut self, names: &str) -> &mut Self {
        for name in names.split_whitespace() {
            let (keys, events) = tap(name);
            self.frame(&keys, events);
            self.settle();
        }
        self
    }

    /// Taps them all within one frame.
    pub fn keys_at_once(&mut self, names: &str) -> &mut Self {
        let (keys, events): (Vec<_>, Vec<_>) = names.split_whitespace().map(tap).unzip();
        self.frame(&keys.concat(), events.concat());
        self.settle()
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.frame(&[], vec![egui::Event::Paste(text.to_owned())]);
        self.settle()
    }

    pub fn drop(&mut self, path: PathBuf) -> &mut Self {
        self.shell.drop_file(path);
        self.settle()
    }

    /// Draws a finger along `points`, one a frame.
    pub fn swipe(&mut self, points: &[Pos2]) -> &mut Self {
        let mut screen = Collector::default();
        let phases = [TouchPhase::Started].into_iter();
        let touches = phases
            .chain(std::iter::repeat(TouchPhase::Moved))
            .zip(points);
        for (phase, &at) in touches.chain([(TouchPhase::Ended, &points[points.len() - 1])]) {
            screen.touch(phase, 1, at);
            self.frame(&[], screen.take().1);
        }
        self.settle()
    }

    /// Puts two fingers down, one after the other, and lifts them.
    pub fn pinch(&mut self, fingers: [Pos2; 2]) -> &mut Self {
        let mut screen = Collector::default();
        for phase in [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended] {
            for (id, at) in (1..).zip(fingers) {
                screen.touch(phase, id, at);
                self.frame(&[], screen.take().1);
            }
        }
        self.settle()
    }

    /// Presses the left button at the first point, and lets go at the last.
    pub fn drag(&mut self, points: &[Pos2]) -> &mut Self {
        let button = |pos, pressed| egui::Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(&[], vec![egui::Event::PointerMoved(points[0])]);
        self.frame(&[], vec![button(points[0], true)]);
        for &point in &points[1..] {
            self.frame(&[], vec![egui::Event::PointerMoved(point)]);
        }
        self.frame(&[], vec![button(points[points.len() - 1], false)]);
        self.settle()
    }

    /// Where the topmost text that is just `text` stands.
    #[track_caller]
    pub fn place_of(&self, text: &str) -> Rect {
        let found = self.texts.iter().rfind(|(it, ..)| it == text);
        found
            .unwrap_or_else(|| panic!("no {text:?} in {}", self.text()))
            .1
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        self.drag(&[self.place_of(text).center()])
    }

    /// The middle of `cell` on the first board, which shows all of a grid of `cols` columns.
    pub fn cell(&self, cols: u16, cell: impl Into<Cell>) -> Pos2 {
        let (board, cell) = (self.boards[0], cell.into());
        let place = vec2(cell.col.into(), cell.row.into()) + Vec2::splat(0.5);
        board.min + place * board.width() / f32::from(cols)
    }

    /// All text on the screen, with a bar between two pieces.
    pub fn text(&self) -> String {
        let texts: Vec<&str> = self.texts.iter().map(|it| it.0.as_str()).collect();
        texts.join("|")
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "no {text:?} in {}", self.text());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} in {}", self.text());
        self
    }

    /// Checks that no text is cut off at either side.
    #[track_caller]
    pub fn clips_nothing(&mut self) -> &mut Self {
        let window = Rect::from_min_size(Pos2::ZERO, self.size);
        for (text, place, clip) in &self.texts {
            let room = clip.intersect(window).expand(1.0);
            let fits = room.left() <= place.left() && place.right() <= room.right();
            assert!(fits || text.is_empty(), "{text:?} at {place} leaves {room}");
        }
        self
    }

    /// Quits with the key, and checks that all was saved.
    pub fn quit(&mut self) {
        self.keys("ctrl+q");
        assert!(!self.shell.is_running());
        self.shell.outcome().unwrap();
    }
}

/// A key's press and release as the window hears them, and as egui does.
fn tap(name: &str) -> (Vec<Event>, Vec<egui::Event>) {
    use Key::*;
    let (ctrl, shift) = (name.contains("ctrl+"), name.contains("shift+"));
    let name = name.replace("ctrl+", "").replace("shift+", "");
    let letters = [
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    ];
    let digits = [Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9];
    let named = [
        Left, Right, Up, Down, Enter, Escape, Tab, Space, Home, End, Delete, Backspace, F1, F5,
    ];
    let is_named = |key: &Key| {
        format!("{key:?}")
            .replace("Key", "")
            .eq_ignore_ascii_case(&name)
    };
    let mut all = letters.into_iter().chain(digits).chain(named);
    let key = all.find(is_named).unwrap_or(Unknown);
    let text = name.parse::<char>().ok().filter(|_| !ctrl);
    assert!(key != Unknown || text.is_some(), "no key is called {name}");
    let press = Press {
        text,
        shift,
        ctrl,
        ..Press::of(key)
    };
    let for_egui = |pressed| {
        Some(egui::Event::Key {
            key: egui::Key::from_name(&name)?,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: [Modifiers::NONE, Modifiers::COMMAND][usize::from(ctrl)],
        })
    };
    let typed = text.map(|text| egui::Event::Text(text.to_string()));
    let events = [for_egui(true), typed, for_egui(false)];
    let keys = vec![Event::Press(press), Event::Release(key)];
    (keys, events.into_iter().flatten().collect())
}
