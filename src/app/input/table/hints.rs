//! A table as it is shown: on buttons, in the key bar and on the help page.

use super::{Binding, Bound, Listing, Table};
use crate::app::input::Chord;
use crate::app::input::chord::cap;

/// A binding as it is shown.
#[derive(Clone, Debug)]
pub struct Hint<A> {
    /// The text on its key cap; empty if it has no key at present.
    pub cap: String,
    pub label: String,
    /// What a click on it does.
    pub action: Option<Bound<A>>,
}

/// A line of the help page.
pub struct HelpLine<A> {
    pub group: &'static str,
    /// Its caps, without labels.
    pub keys: Vec<Hint<A>>,
    pub label: String,
}

impl<A> Binding<A> {
    fn listed(&self, listing: Listing) -> impl Iterator<Item = Chord> {
        let listed = self.keys.iter().filter(move |key| key.2 == listing);
        listed.map(|key| key.0)
    }
}

impl<A: Clone + PartialEq> Table<A> {
    /// Whether no binding before the one at `place` has taken `chord`.
    fn owns(&self, place: usize, chord: Chord) -> bool {
        let earlier = self.bindings[..place].iter();
        let mut keys = earlier.filter(|it| it.is_enabled).flat_map(|it| &it.keys);
        !keys.any(|key| key.0.collides_with(chord))
    }

    /// The key and the label of `action`, if it can be done now.
    pub fn hint(&self, action: Bound<A>) -> Option<Hint<A>> {
        let place = self.place(&action)?;
        let binding = &self.bindings[place];
        let keys = binding.keys.iter().filter(|key| key.1 == action);
        let chords = keys.map(|key| key.0);
        Some(Hint {
            cap: cap(
                &self.layout,
                chords.filter(|&chord| self.owns(place, chord)).take(1),
            ),
            label: binding.label.to_string(),
            action: Some(action),
        })
    }

    fn whole_hint(&self, place: usize) -> Option<Hint<A>> {
        let binding = &self.bindings[place];
        let on_cap = || binding.listed(Listing::OnTheCap);
        let keys = cap(
            &self.layout,
            on_cap().filter(|&chord| self.owns(place, chord)),
        );
        let hint = Hint {
            cap: binding.gesture.map_or(keys, str::to_owned),
            label: binding.label.to_string(),
            action: (on_cap().count() == 1).then(|| binding.keys[0].1.clone()),
        };
        (binding.is_enabled && !hint.cap.is_empty()).then_some(hint)
    }

    /// The key bar's hints, the most useful first.
    pub fn bar(&self) -> impl Iterator<Item = Hint<A>> {
        self.bar.iter().filter_map(|&place| self.whole_hint(place))
    }

    /// The buttons that are always in view.
    pub fn pinned(&self) -> impl DoubleEndedIterator<Item = Hint<A>> {
        (self.pinned.iter()).filter_map(|&place| self.whole_hint(place))
    }

    pub fn help(&self) -> Vec<HelpLine<A>> {
        let line = |binding: &Binding<A>| {
            let hint = |cap, action| Hint {
                cap,
                label: String::new(),
                action,
            };
            let all = |listing| cap(&self.layout, binding.listed(listing));
            let on_cap = binding.keys.iter().filter(|key| key.2 == Listing::OnTheCap);
            let each = |(chord, action, _): &(Chord, Bound<A>, _)| {
                let action = binding.is_enabled.then(|| action.clone());
                hint(cap(&self.layout, [*chord].into_iter()), action)
            };
            let label = binding.detail.unwrap_or(&binding.label);
            HelpLine {
                group: binding.group,
                keys: match (binding.gesture, on_cap.clone().count()) {
                    (Some(gesture), _) => vec![hint(gesture.to_owned(), None)],
                    (None, 1..=2) => on_cap.map(each).collect(),
                    (None, _) => vec![hint(all(Listing::OnTheCap), None)],
                },
                label: match all(Listing::AsAlternative).as_str() {
                    "" => label.to_owned(),
                    others => format!("{label}; also {others}"),
                },
            }
        };
        let grouped = self.bindings.iter().filter(|it| !it.group.is_empty());
        grouped.map(line).collect()
    }
}
