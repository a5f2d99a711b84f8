//! A screen's bindings. Dispatch, the key bar, the help page, notices and buttons all read the
//! same table, so they cannot disagree.

mod fitting;
mod hints;

use std::borrow::Cow;

pub use self::hints::{HelpLine, Hint};
use super::{Chord, Event, Key, Layout};
use crate::app::platform;
use crate::picture::Rgba;

/// What can be done on every screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Everywhere {
    Back,
    Help,
    FullScreen,
    LargerText(bool),
    Quit,
}

/// What a key or a button asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Bound<A> {
    Screen(A),
    Everywhere(Everywhere),
}

/// One line of the help page: a few keys that belong together, each with its action.
pub struct Binding<A> {
    group: &'static str,
    label: Cow<'static, str>,
    /// The label for the help page, where there is more room.
    detail: Option<&'static str>,
    keys: Vec<(Chord, Bound<A>, Listing)>,
    /// What the mouse or a modifier does, printed in place of keys.
    gesture: Option<&'static str>,
    is_enabled: bool,
    works_while_typing: bool,
    /// Whether its keys are meant by their position, and not by their letter.
    is_by_position: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Listing {
    OnTheCap,
    AsAlternative,
    Unlisted,
}

impl<A> Binding<A> {
    fn with<C: Into<Chord>, T: Into<A>>(
        &mut self,
        listing: Listing,
        keys: impl IntoIterator<Item = (C, T)>,
    ) -> &mut Self {
        let bound = |(chord, action): (C, T)| (chord.into(), Bound::Screen(action.into()), listing);
        self.keys.extend(keys.into_iter().map(bound));
        self
    }

    /// Adds other keys for the same, which the help page mentions.
    pub fn also<C: Into<Chord>, T: Into<A>>(
        &mut self,
        keys: impl IntoIterator<Item = (C, T)>,
    ) -> &mut Self {
        self.with(Listing::AsAlternative, keys)
    }

    /// Adds keys that go without saying, such as `=` for `+`.
    pub fn unlisted<C: Into<Chord>, T: Into<A>>(
        &mut self,
        keys: impl IntoIterator<Item = (C, T)>,
    ) -> &mut Self {
        self.with(Listing::Unlisted, keys)
    }

    /// Gives the help page a longer label.
    pub fn detail(&mut self, detail: &'static str) -> &mut Self {
        self.detail = Some(detail);
        self
    }

    /// Leaves it to the help page alone unless `is_enabled`.
    pub fn when(&mut self, is_enabled: bool) -> &mut Self {
        self.is_enabled &= is_enabled;
        self
    }

    /// Lets it work while a text field has the keyboard.
    pub fn while_typing(&mut self) -> &mut Self {
        self.works_while_typing = true;
        self
    }

    /// Keeps its keys where they are on a US keyboard, whatever the layout has put there.
    pub fn by_position(&mut self) -> &mut Self {
        self.is_by_position = true;
        self
    }
}

/// A line across the top of the screen that stays until it is dealt with.
pub struct Notice<A> {
    pub tint: Rgba,
    pub text: String,
    /// Bound actions, which become its buttons.
    pub offers: Vec<A>,
}

/// What a screen can do at present. It is made afresh whenever it is needed.
pub struct Table<A> {
    /// Where two enabled bindings have the same key, the earlier has it.
    bindings: Vec<Binding<A>>,
    group: &'static str,
    bar: Vec<usize>,
    pinned: Vec<usize>,
    notices: Vec<Notice<A>>,
    layout: Layout,
    /// What Esc is called, unless the screen has nothing to go back to.
    pub back: Option<&'static str>,
}

impl<A: Clone + PartialEq> Table<A> {
    pub fn new(back: &'static str) -> Self {
        Self {
            bindings: Vec::new(),
            group: "",
            bar: Vec::new(),
            pinned: Vec::new(),
            notices: Vec::new(),
            layout: Layout::default(),
            back: Some(back),
        }
    }

    /// Puts the bindings that follow under `title` on the help page; with none, not on it.
    pub fn group(&mut self, title: &'static str) {
        self.group = title;
    }

    fn push(&mut self, label: impl Into<Cow<'static, str>>) -> &mut Binding<A> {
        self.bindings.push_mut(Binding {
            group: self.group,
            label: label.into(),
            detail: None,
            keys: Vec::new(),
            gesture: None,
            is_enabled: true,
            works_while_typing: false,
            is_by_position: false,
        })
    }

    /// Binds one key.
    pub fn key(
        &mut self,
        chord: impl Into<Chord>,
        label: impl Into<Cow<'static, str>>,
        action: impl Into<A>,
    ) -> &mut Binding<A> {
        self.keys(label, [(chord, action)])
    }

    /// Binds keys that share a label and a cap.
    pub fn keys<C: Into<Chord>, T: Into<A>>(
        &mut self,
        label: impl Into<Cow<'static, str>>,
        keys: impl IntoIterator<Item = (C, T)>,
    ) -> &mut Binding<A> {
        self.push(label).with(Listing::OnTheCap, keys)
    }

    /// Binds `-` and `+` to less and more of something.
    pub fn less_and_more<T: Into<A>>(
        &mut self,
        label: &'static str,
        action: impl Fn(bool) -> T,
    ) -> &mut Binding<A> {
        self.keys(label, [('-', action(false)), ('+', action(true))])
            .unlisted([('=', action(true))])
    }

    /// Describes what the mouse does, for the help page.
    pub fn gesture(&mut self, gesture: &'static str, label: &'static str) -> &mut Binding<A> {
        let binding = self.push(label);
        binding.gesture = Some(gesture);
        binding
    }

    /// Adds the latest binding to the key bar.
    pub fn show_latest(&mut self) {
        self.bar.extend(self.bindings.len().checked_sub(1));
    }

    /// Puts the bindings of `actions` first in the key bar, as far as there is room.
    pub fn show(&mut self, actions: impl IntoIterator<Item = A>) {
        let places = self.places(actions);
        self.bar.splice(..0, places);
    }

    /// Makes the bindings of `actions` buttons that are always in view.
    pub fn pin(&mut self, actions: impl IntoIterator<Item = A>) {
        let places = self.places(actions);
        self.pinned.extend(places);
    }

    fn places(&self, actions: impl IntoIterator<Item = A>) -> Vec<usize> {
        let places = actions.into_iter().map(Bound::Screen);
        places.filter_map(|action| self.place(&action)).collect()
    }

    /// Shows `text` above the screen, with a key and a button for each of `offers`.
    pub fn notice(
        &mut self,
        tint: Rgba,
        text: String,
        offers: impl IntoIterator<Item = (Chord, &'static str, A)>,
    ) {
        let group = std::mem::take(&mut self.group);
        let bind = |(chord, label, action): (Chord, &'static str, A)| {
            self.key(chord, label, action.clone());
            action
        };
        let offers = offers.into_iter().map(bind).collect();
        self.notices.push(Notice { tint, text, offers });
        self.group = group;
    }

    /// Adds what works on every screen, after the screen's own bindings, and fits all to `layout`.
    pub fn complete(&mut self, is_dialog: bool, layout: &Layout) {
        use self::Everywhere::*;
        use self::Listing::*;
        self.group("Everywhere");
        let back = self.back;
        let mut bind = |label, keys: &[(Chord, Everywhere, Listing)], is_pinned: bool| {
            let binding = self.push(label);
            binding.works_while_typing = is_dialog || !is_pinned;
            let bound = |&(chord, action, listing)| (chord, Bound::Everywhere(action), listing);
            binding.keys.extend(keys.iter().map(bound));
            self.pinned
                .extend(is_pinned.then_some(self.bindings.len() - 1));
        };
        if !is_dialog {
            let keys = [
                (Chord::Sign('?'), Help, OnTheCap),
                (Key::F1.into(), Help, AsAlternative),
            ];
            bind("keys", &keys, true);
        }
        if let Some(label) = back {
            bind(label, &[(Key::Escape.into(), Back, OnTheCap)], true);
        }
        let sizes = [
            (Key::Minus, false, OnTheCap),
            (Key::Equal, true, OnTheCap),
            (Key::KpSubtract, false, Unlisted),
            (Key::KpAdd, true, Unlisted),
        ];
        let sizes = sizes.map(|(key, up, listing)| (Chord::Ctrl(key), LargerText(up), listing));
        bind("text size", &sizes, false);
        let full_screen = (Key::F11.into(), FullScreen, OnTheCap);
        bind("full screen", &[full_screen], false);
        if platform::CAN_QUIT {
            bind("quit", &[(Chord::Ctrl(Key::Q), Quit, OnTheCap)], false);
        }
        self.fit_to(layout);
    }

    /// What `event` asks for.
    pub fn action(&self, event: Event, is_typing: bool) -> Option<Bound<A>> {
        let live = self
            .enabled()
            .filter(|binding| !is_typing || binding.works_while_typing);
        let keys = live.flat_map(|binding| &binding.keys);
        let fitting = keys.filter_map(|(chord, action, _)| Some((chord.fit(event)?, action)));
        let closest = fitting.min_by_key(|&(fit, _)| std::cmp::Reverse(fit));
        closest.map(|(_, action)| action.clone())
    }

    fn enabled(&self) -> impl Iterator<Item = &Binding<A>> {
        self.bindings.iter().filter(|binding| binding.is_enabled)
    }

    fn place(&self, action: &Bound<A>) -> Option<usize> {
        self.bindings.iter().position(|binding| {
            binding.is_enabled && binding.keys.iter().any(|key| key.1 == *action)
        })
    }

    pub fn notices(&self) -> &[Notice<A>] {
        &self.notices
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::Press;

    fn press(key: Key, shift: bool, ctrl: bool, repeat: bool) -> Event {
        Event::Press(Press {
            shift,
            ctrl,
            repeat,
            ..Press::of(key)
        })
    }

    #[test]
    fn the_closest_chord_gets_a_press() {
        let mut keys = Table::<u8>::new("back");
        keys.key(Key::Z, "tap", 1);
        keys.key(Chord::Ctrl(Key::Z), "undo", 2).while_typing();
        keys.key(Chord::CtrlShift(Key::Z), "redo", 3);
        let asked = |event, is_typing| match keys.action(event, is_typing) {
            Some(Bound::Screen(action)) => action,
            _ => 0,
        };
        assert_eq!(asked(press(Key::Z, true, false, false), false), 1);
        assert_eq!(asked(press(Key::Z, false, false, true), false), 0);
        assert_eq!(asked(press(Key::Z, false, true, true), false), 2);
        assert_eq!(asked(press(Key::Z, true, true, false), false), 3);
        assert_eq!(asked(press(Key::Z, false, false, false), true), 0);
        assert_eq!(asked(press(Key::Z, false, true, false), true), 2);
    }

    #[test]
    fn a_button_shows_a_key_only_if_that_key_presses_it() {
        let mut keys = Table::<u8>::new("back");
        keys.key(Key::H, "off", 0).when(false);
        keys.key(Key::H, "first", 1);
        keys.key(Key::H, "second", 2);
        let cap = |action| keys.hint(Bound::Screen(action)).map(|hint| hint.cap);
        assert_eq!(
            [0, 1, 2].map(cap),
            [None, Some("H".into()), Some("".into())]
        );
        let pressed = keys.action(Event::Press(Press::of(Key::H)), false);
        assert_eq!(pressed, Some(Bound::Screen(1)));
    }
}
