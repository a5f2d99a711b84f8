//! The keyboard, in the order in which it was typed.

use std::collections::VecDeque;

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods};

pub use macroquad::input::KeyCode as Key;

/// One thing that happened at the keyboard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key went down, or is repeating.
    Down {
        key: Key,
        mods: KeyMods,
        repeat: bool,
    },
    /// A key came up.
    Up(Key),
    /// A character was typed, in the user's layout.
    Typed(char),
    /// The window lost the keyboard, and will not hear held keys come up.
    FocusLost,
}

/// One frame's events. Steering aside, they hold at most one press; quicker ones wait for the
/// frames that follow, so that each key reaches the screen that the one before it led to.
#[derive(Default)]
pub struct Input {
    pub(super) events: Vec<Event>,
    mods: KeyMods,
}

impl Input {
    fn down(&self, wanted: Key) -> Option<(KeyMods, bool)> {
        self.events.iter().find_map(|event| match *event {
            Event::Down { key, mods, repeat } if key == wanted => Some((mods, repeat)),
            _ => None,
        })
    }

    /// Whether `key` went down, without Ctrl.
    pub fn pressed(&self, key: Key) -> bool {
        self.down(key)
            .is_some_and(|(mods, repeat)| !repeat && !is_command(mods))
    }

    /// Whether `key` went down or is repeating, without Ctrl.
    pub fn repeated(&self, key: Key) -> bool {
        self.down(key).is_some_and(|(mods, _)| !is_command(mods))
    }

    /// Whether `key` went down or is repeating with Ctrl, or with Command on a Mac.
    pub fn command(&self, key: Key) -> bool {
        self.down(key).is_some_and(|(mods, _)| is_command(mods))
    }

    /// -1 if `back` is [`Self::repeated`], 1 if `on` is, and otherwise 0.
    pub fn step(&self, back: Key, on: Key) -> isize {
        isize::from(self.repeated(on)) - isize::from(self.repeated(back))
    }

    /// Whether `character` was typed. Use it for signs such as `?`, whose keys differ by layout.
    pub fn typed(&self, character: char) -> bool {
        self.events.contains(&Event::Typed(character))
    }

    /// Whether Shift is down.
    pub fn shift(&self) -> bool {
        self.mods.shift
    }

    /// Whether any key went down.
    pub fn any_pressed(&self) -> bool {
        let is_press = |event: &Event| matches!(event, Event::Down { repeat: false, .. });
        self.events.iter().any(is_press)
    }

    /// Hides this frame's presses from whatever asks later.
    pub fn consume(&mut self) {
        self.events
            .retain(|event| matches!(event, Event::Up(_) | Event::FocusLost));
    }
}

fn is_command(mods: KeyMods) -> bool {
    // Windows reports AltGr as Ctrl with Alt.
    (mods.ctrl && !mods.alt) || (mods.logo && cfg!(target_os = "macos"))
}

/// Collects the window's keyboard events.
pub(super) struct Keyboard {
    subscriber: usize,
    queue: VecDeque<Event>,
    held: Vec<Key>,
    mods: KeyMods,
    /// Whether the latest key came with Ctrl, as the platform and therefore egui has it.
    reported_ctrl: bool,
    /// A character that egui has dropped, because it took a released Ctrl to be down.
    dropped: Option<char>,
    /// The letter of a shortcut, which egui has taken for text because it took Ctrl to be up.
    spurious: Option<char>,
}

impl Keyboard {
    pub fn new() -> Self {
        Self {
            subscriber: register_input_subscriber(),
            queue: VecDeque::new(),
            held: Vec::new(),
            mods: KeyMods::default(),
            reported_ctrl: false,
            dropped: None,
            spurious: None,
        }
    }

    /// The events up to the second press, or as far as all presses are of keys that `steer`. While
    /// `typing` it is all of them: a text field takes them at once, and none may be left over.
    pub fn next_frame(&mut self, typing: bool, steers: impl Fn(Key) -> bool) -> Input {
        let subscriber = self.subscriber;
        repeat_all_miniquad_input(self, subscriber);
        let second = |is_kind: fn(&Event) -> bool| {
            let places = (0..self.queue.len()).filter(|&place| is_kind(&self.queue[place]));
            places.into_iter().nth(1).unwrap_or(self.queue.len())
        };
        let end = second(|event| matches!(event, Event::Down { .. }))
            .min(second(|event| matches!(event, Event::Typed(_))));
        let steering = self.queue.iter().take_while(|event| match **event {
            Event::Down { key, mods, .. } => steers(key) && !is_command(mods),
            Event::Typed(character) => character.is_alphabetic(),
            Event::Up(_) | Event::FocusLost => true,
        });
        let end = end.max(steering.count());
        let end = if typing { self.queue.len() } else { end };
        let events: Vec<Event> = self.queue.drain(..end).collect();
        let mods = events.iter().find_map(|event| match event {
            Event::Down { mods, .. } => Some(*mods),
            _ => None,
        });
        let mods = mods.unwrap_or(self.mods);
        Input { events, mods }
    }

    /// Whether events wait for a later frame.
    pub fn is_behind(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Whether a key is down. Its release does not wake a sleeping window.
    pub fn is_held(&self) -> bool {
        !self.held.is_empty()
    }

    /// On X11 egui takes a released Ctrl or Shift to be down until the next key. It would drop
    /// that key's character, and turn the wheel into zooming or sideways scrolling. It learns of
    /// a pressed Ctrl as late, and would type the V of Ctrl+V.
    pub fn mend(&mut self, input: &mut egui::InputState) {
        if let Some(letter) = self.spurious.take() {
            let text = egui::Event::Text(letter.to_string());
            if let Some(place) = input.events.iter().rposition(|event| *event == text) {
                input.events.remove(place);
            }
        }
        if let Some(character) = self.dropped.take() {
            let is_text = |event: &egui::Event| matches!(event, egui::Event::Text(_));
            let place = input
                .events
                .iter()
                .position(is_text)
                .unwrap_or(input.events.len());
            input
                .events
                .insert(place, egui::Event::Text(character.to_string()));
        }
        let (believed, real) = (&mut input.modifiers, self.mods);
        if (believed.ctrl && !real.ctrl) || (believed.shift && !real.shift) {
            let wheel = input.raw_scroll_delta;
            input.smooth_scroll_delta = egui::vec2(0.0, wheel.x + wheel.y);
        }
        (believed.shift, believed.alt, believed.ctrl) = (real.shift, real.alt, real.ctrl);
        believed.command = real.ctrl || believed.mac_cmd;
    }

    /// Notes a modifier's own press or release, which X11 reports with the state from before
    /// it, and says whether `key` is one.
    fn note_modifier(&mut self, key: Key, mods: KeyMods, down: bool) -> bool {
        (self.mods, self.reported_ctrl) = (mods, mods.ctrl);
        match key {
            Key::LeftShift | Key::RightShift => self.mods.shift = down,
            Key::LeftControl | Key::RightControl => self.mods.ctrl = down,
            Key::LeftAlt | Key::RightAlt => self.mods.alt = down,
            Key::LeftSuper | Key::RightSuper => self.mods.logo = down,
            _ => return false,
        }
        true
    }

    /// Repeats are dropped while frames lag, so that they end when the key comes up.
    fn is_lagging(&self) -> bool {
        self.queue.len() > 2
    }
}

impl EventHandler for Keyboard {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: Key, mods: KeyMods, repeat: bool) {
        // A key that came up while another window had the keyboard still counts as repeating.
        let repeat = repeat && self.held.contains(&key);
        if !self.held.contains(&key) {
            self.held.push(key);
        }
        if self.note_modifier(key, mods, true) || (repeat && self.is_lagging()) {
            return;
        }
        let key = if key == Key::KpEnter { Key::Enter } else { key };
        self.queue.push_back(Event::Down { key, mods, repeat });
    }

    fn key_up_event(&mut self, key: Key, mods: KeyMods) {
        self.held.retain(|&held| held != key);
        self.note_modifier(key, mods, false);
        self.queue.push_back(Event::Up(key));
    }

    fn char_event(&mut self, character: char, mods: KeyMods, repeat: bool) {
        if self.reported_ctrl && !mods.ctrl && !character.is_control() {
            self.dropped = Some(character);
        }
        if !self.reported_ctrl && is_command(mods) {
            self.spurious = Some(character);
        }
        if !(is_command(mods) || (repeat && self.is_lagging())) {
            self.queue.push_back(Event::Typed(character));
        }
    }

    fn window_minimized_event(&mut self) {
        self.held.clear();
        self.mods = KeyMods::default();
        self.queue.push_back(Event::FocusLost);
    }
}
