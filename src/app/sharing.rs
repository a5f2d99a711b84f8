//! Copying what a screen shows as a code, and opening one that is pasted.

use std::path::PathBuf;

use super::input::{Chord, Key, Table};
use super::platform::clipboard;

use super::{App, Start};

use crate::share;
use crate::share::Shared;

/// Adds the key for `copy`, which the help page describes as `detail`, and the one that pastes.
pub fn bind<A: Clone + PartialEq>(keys: &mut Table<A>, detail: &'static str, copy: A) {
    keys.key(Chord::Ctrl(Key::C), "share", copy).detail(detail);
    keys.gesture("Ctrl V", "open a copied code or map");
}

/// Puts the code of `shared` on the clipboard, and says so.
pub fn copy(app: &mut App, shared: &Shared) {
    if let Some(code) = app.toasts.report(shared.to_code()) {
        app.egui.copy_text(clipboard::link_to(code));
        let kind = shared.kind();
        (app.toasts).info(format_args!(
            "Copied this {kind}; whoever pastes it into astar-chase opens it"
        ));
    }
}

/// What a paste has brought.
pub enum Pasted {
    Code(Start),
    /// The text of a map, which is now in this file.
    Map(PathBuf),
}

/// The text that was pasted in this frame.
pub fn pasted_text(egui: &egui::Context) -> Option<String> {
    let text_of = |event: &egui::Event| match event {
        egui::Event::Paste(text) => Some(text.clone()),
        _ => None,
    };
    egui.input(|input| input.events.iter().find_map(text_of))
}

/// What that text is. If it is a damaged code, a toast says so. Any other single line
/// is left to the screen.
pub fn pasted(app: &mut App) -> Option<Pasted> {
    let text = pasted_text(&app.egui)?;
    if share::is_code(&text) {
        app.toasts.report(Start::of_code(&text)).map(Pasted::Code)
    } else if text.trim().contains('\n') {
        let kept = app.storage.keep_pasted_map(&text);
        app.toasts.report(kept).map(Pasted::Map)
    } else {
        None
    }
}
