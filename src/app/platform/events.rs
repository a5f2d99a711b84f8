//! Turns what miniquad reports into our key events and egui's input.

use egui::{Modifiers, PointerButton, Pos2, Vec2};
pub use macroquad::miniquad::KeyCode as Key;
use macroquad::miniquad::{KeyMods, MouseButton, TouchPhase};

use super::layouts::SystemLayout;
use crate::app::input::{Event, Layout, Press};

/// How far one notch of a wheel scrolls, in points.
const NOTCH: f32 = 40.0;

/// Collects what happens between two frames.
#[derive(Default)]
pub struct Collector {
    events: Vec<Event>,
    for_egui: Vec<egui::Event>,
    system: SystemLayout,
    held: Vec<Key>,
    mods: KeyMods,
    /// On X11, the character of the key that is about to be reported.
    early_text: Option<char>,
    /// The last place of the pointer, and the buttons that are down.
    pointer: Pos2,
    buttons: Vec<PointerButton>,
    /// The fingers that are down, and the one that acts as the mouse while it is alone.
    fingers: Vec<u64>,
    lead_finger: Option<u64>,
}

/// Ctrl, or Command on a Mac. Windows reports AltGr as Ctrl with Alt, which is neither.
fn is_command(mods: KeyMods) -> bool {
    (mods.ctrl && !mods.alt) || (mods.logo && cfg!(target_os = "macos"))
}

impl Collector {
    pub fn layout(&mut self) -> &Layout {
        self.system.layout()
    }

    /// Hands over all that has happened: our events, egui's, and the modifiers that are down.
    pub fn take(&mut self) -> (Vec<Event>, Vec<egui::Event>, Modifiers) {
        let (events, mut for_egui) = (std::mem::take(&mut self.events), Vec::new());
        for event in &events {
            match *event {
                Event::Press(press) => self.tell_egui(press, &mut for_egui),
                Event::Release(key) => for_egui.extend(self.key_for_egui(Press::of(key), false)),
                Event::FocusLost => {}
            }
        }
        for_egui.append(&mut self.for_egui);
        let modifiers = modifiers(self.mods.shift, is_command(self.mods));
        (events, for_egui, modifiers)
    }

    fn tell_egui(&mut self, press: Press, events: &mut Vec<egui::Event>) {
        match self.layout().sign(press.key).filter(|_| press.ctrl) {
            Some('c') => events.push(egui::Event::Copy),
            Some('x') => events.push(egui::Event::Cut),

            Some('v') => events.extend(super::clipboard::get().map(egui::Event::Paste)),
            _ => events.extend(self.key_for_egui(press, true)),
        }
        events.extend(press.text.map(|text| egui::Event::Text(text.into())));
    }

    fn key_for_egui(&mut self, press: Press, pressed: bool) -> Option<egui::Event> {
        let sign = press.text.or(self.layout().sign(press.key));
        let name = sign.map_or_else(|| format!("{:?}", press.key), String::from);
        Some(egui::Event::Key {
            key: egui::Key::from_name(&name)?,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: modifiers(press.shift, press.ctrl),
        })
    }

    /// Notes a modifier's own press or release, which X11 reports with the state from before
    /// it, and says whether `key` is one.
    fn note_modifier(&mut self, key: Key, mods: KeyMods, down: bool) -> bool {
        self.mods = mods;
        match key {
            Key::LeftShift | Key::RightShift => self.mods.shift = down,
            Key::LeftControl | Key::RightControl => self.mods.ctrl = down,
            Key::LeftAlt | Key::RightAlt => self.mods.alt = down,
            Key::LeftSuper | Key::RightSuper => self.mods.logo = down,
            _ => return false,
        }
        true
    }

    pub fn key_down(&mut self, named: Key, mods: KeyMods, repeat: bool) {
        let text = self.early_text.take();
        if self.note_modifier(named, mods, true) {
            return;
        }
        let key = match self.system.pressed(named, text) {
            Key::KpEnter => Key::Enter,
            key => key,
        };
        // A key that came up while another window had the keyboard still counts as repeating.
        let repeat = repeat && self.held.contains(&key);
        if !self.held.contains(&key) {
            self.held.push(key);
        }
        // Repeats are dropped while frames lag, so that they end when the key comes up.
        if !repeat || self.events.len() <= 2 {
            let ctrl = is_command(mods);
            self.events.push(Event::Press(Press {
                key,
                text: text.filter(|_| !ctrl),
                shift: mods.shift,
                ctrl,
                repeat,
            }));
        }
    }

    pub fn key_up(&mut self, named: Key, mods: KeyMods) {
        if !self.note_modifier(named, mods, false) {
            for key in self.system.released(named) {
                self.held.retain(|&held| held != key);
                self.events.push(Event::Release(key));
            }
        }
    }

    pub fn character(&mut self, sign: char, repeat: bool) {
        // macOS reports the arrows and the like as private characters.
        if sign.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&sign) {
            return;
        }
        // Elsewhere a character follows the key that typed it, unless an input method made it.
        match self.events.last_mut() {
            _ if cfg!(target_os = "linux") => self.early_text = Some(sign),
            Some(Event::Press(press)) if press.text.is_none() => {
                if !self.mods.alt && (!press.shift || sign.is_alphabetic()) {
                    self.system.typed(press.key, sign.to_ascii_lowercase());
                }
                press.text = Some(sign).filter(|_| !press.ctrl);
            }
            _ if repeat || is_command(self.mods) => {}
            _ => self.events.push(Event::Press(Press {
                text: Some(sign),
                ..Press::of(Key::Unknown)
            })),
        }
    }

    pub fn focus_lost(&mut self) {
        self.mods = KeyMods::default();
        (self.events).extend(self.held.drain(..).map(Event::Release));
        self.events.push(Event::FocusLost);
        self.let_go();
    }

    /// Passes on an event that needs no translating.
    pub fn add(&mut self, event: egui::Event) {
        self.for_egui.push(event);
    }

    pub fn pointer_moved(&mut self, to: Pos2) {
        self.pointer = to;
        self.add(egui::Event::PointerMoved(to));
    }

    pub fn pointer_left(&mut self) {
        if self.buttons.is_empty() {
            self.add(egui::Event::PointerGone);
        }
    }

    pub fn mouse_button(&mut self, button: MouseButton, at: Pos2, pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Unknown => return,
        };
        self.pointer = at;
        self.button(button, pressed);
    }

    fn button(&mut self, button: PointerButton, pressed: bool) {
        self.buttons.retain(|&down| down != button);
        self.buttons.extend(pressed.then_some(button));
        self.add(egui::Event::PointerButton {
            pos: self.pointer,
            button,
            pressed,
            modifiers: modifiers(self.mods.shift, is_command(self.mods)),
        });
    }

    /// Releases the buttons whose own release will not be heard.
    fn let_go(&mut self) {
        while let Some(&button) = self.buttons.last() {
            self.button(button, false);
        }
    }

    pub fn wheel(&mut self, turned: Vec2) {
        let in_tens = turned.x % 10.0 == 0.0 && turned.y % 10.0 == 0.0;
        let a_notch = match () {
            _ if cfg!(windows) => 120.0,
            _ if cfg!(target_arch = "wasm32") => 100.0,
            // A line comes as ten, and a trackpad's points as they are.
            _ if cfg!(target_os = "macos") => [NOTCH, 10.0][usize::from(in_tens)],
            _ => 1.0,
        };
        self.add(egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: turned * NOTCH / a_notch,
            modifiers: Modifiers::NONE,
        });
    }

    /// One finger is the mouse. A second ends that, and the two pinch.
    pub fn touch(&mut self, phase: TouchPhase, id: u64, at: Pos2) {
        let phase = match phase {
            TouchPhase::Started => egui::TouchPhase::Start,
            TouchPhase::Moved => egui::TouchPhase::Move,
            TouchPhase::Ended => egui::TouchPhase::End,
            TouchPhase::Cancelled => egui::TouchPhase::Cancel,
        };
        self.add(egui::Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: egui::TouchId(id),
            phase,
            pos: at,
            force: None,
        });
        let is_lead = self.lead_finger == Some(id);
        match phase {
            egui::TouchPhase::Start if self.fingers.is_empty() => {
                (self.fingers, self.lead_finger) = (vec![id], Some(id));
                self.pointer_moved(at);
                self.button(PointerButton::Primary, true);
            }
            egui::TouchPhase::Start => {
                self.fingers.push(id);
                self.lead_finger = None;
            }
            egui::TouchPhase::Move if is_lead => self.pointer_moved(at),
            egui::TouchPhase::Move => {}
            egui::TouchPhase::End | egui::TouchPhase::Cancel => {
                self.fingers.retain(|&finger| finger != id);
                if self.fingers.is_empty() {
                    self.let_go();
                    self.pointer_left();
                }
            }
        }
    }
}

fn modifiers(shift: bool, command: bool) -> Modifiers {
    Modifiers {
        shift,
        command,
        ctrl: command && !cfg!(target_os = "macos"),
        mac_cmd: command && cfg!(target_os = "macos"),
        alt: false,
    }
}
