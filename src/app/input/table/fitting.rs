//! Fitting a table's keys to the user's keyboard.

use super::Table;
use crate::app::input::layout::typing_keys;
use crate::app::input::{Chord, Key, Layout};

impl<A> Table<A> {
    /// Moves each shortcut to the key with its letter. If that key is needed for its position, the
    /// shortcut stays where it is on a US keyboard, or else takes a letter that is free.
    pub(super) fn fit_to(&mut self, layout: &Layout) {
        if self.layout == *layout {
            return;
        }
        self.layout = layout.clone();
        let is_plain = |chord: Chord| !matches!(chord, Chord::Ctrl(_) | Chord::CtrlShift(_));
        let plain_keys = |by_position: bool| -> Vec<Key> {
            let bindings = self
                .bindings
                .iter()
                .filter(|it| it.is_by_position == by_position);
            let chords = bindings.flat_map(|binding| &binding.keys).map(|key| key.0);
            let plain = chords.filter(|&chord| is_plain(chord));
            plain
                .filter_map(|mut chord| chord.key_mut().copied())
                .collect()
        };
        let (fixed, shortcuts) = (plain_keys(true), plain_keys(false));
        let mut taken = fixed.clone();
        taken.extend(shortcuts.iter().map(|&key| layout.place_of(key)));
        let mut displaced = Vec::new();
        for key in shortcuts {
            if fixed.contains(&layout.place_of(key)) && displaced.iter().all(|&(it, _)| it != key) {
                let letters = typing_keys().filter(|it| it.1.is_ascii_lowercase());
                let mut places = [key].into_iter().chain(letters.map(|it| it.0));
                let free = places.find(|place| !taken.contains(place));
                taken.extend(free);
                displaced.extend(free.map(|place| (key, place)));
            }
        }
        let shortcuts = self.bindings.iter_mut().filter(|it| !it.is_by_position);
        for (chord, ..) in shortcuts.flat_map(|binding| &mut binding.keys) {
            let is_plain = is_plain(*chord);
            if let Some(key) = chord.key_mut() {
                let moved = displaced.iter().find(|it| is_plain && it.0 == *key);
                *key = moved.map_or(layout.place_of(*key), |it| it.1);
            }
        }
    }
}
