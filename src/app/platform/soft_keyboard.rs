//! Typing on a phone. Its keyboard comes up only for a field of the page's own, and would cover
//! ours, so the text is edited on a card at the top of the page and handed back whole.

use egui::{Event, Key, Modifiers, OutputCommand, PlatformOutput};

use crate::page;

/// How far the editing of the focused field has got.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum SoftKeyboard {
    #[default]
    Away,
    /// The field is asked for its text, by way of a copy.
    Reading,
    Shown,
    /// The field is given its new text.
    Writing,
}

fn press(key: Key, modifiers: Modifiers) -> Event {
    Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    }
}

impl SoftKeyboard {
    /// Goes on after a frame that gave `output`, and returns the events for the next.
    pub fn advance(
        &mut self,
        egui: &egui::Context,
        output: &mut PlatformOutput,
        is_touched: bool,
    ) -> Vec<Event> {
        let select_all = press(Key::A, Modifiers::COMMAND);
        let (next, events) = match *self {
            Self::Shown if output.ime.is_none() => {
                page::tell("untype", "", &[]);
                (Self::Away, vec![])
            }
            // A browser raises the keyboard only once the finger has lifted.
            Self::Away
                if is_touched
                    && output.ime.is_some()
                    && !egui.input(|it| it.pointer.any_down()) =>
            {
                (Self::Reading, vec![select_all, Event::Copy])
            }
            Self::Away => (Self::Away, vec![]),
            Self::Reading => {
                let text = match output.commands.pop() {
                    Some(OutputCommand::CopyText(text)) => text,
                    _ => String::new(),
                };
                page::tell("type", &text, &[]);
                (Self::Shown, vec![])
            }
            Self::Shown => match page::ask_text("arrival", "typed") {
                Ok(text) => {
                    let [erase, enter] =
                        [Key::Backspace, Key::Enter].map(|key| press(key, Modifiers::NONE));
                    (
                        Self::Writing,
                        vec![select_all, erase, Event::Text(text), enter],
                    )
                }
                Err(_) => (Self::Shown, vec![]),
            },
            Self::Writing => {
                // Enter does not leave a field of several lines.
                egui.memory_mut(|memory| memory.stop_text_input());
                (Self::Away, vec![Event::PointerGone])
            }
        };
        *self = next;
        events
    }
}
