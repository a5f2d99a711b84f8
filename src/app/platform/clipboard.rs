//! The clipboard.

#[cfg(not(any(target_os = "linux", target_arch = "wasm32")))]
pub use macroquad::miniquad::window::{clipboard_get as get, clipboard_set as set};
#[cfg(target_os = "linux")]
pub use x11::{get, set};

/// A browser hands over its clipboard by an event of its own.
#[cfg(target_arch = "wasm32")]
pub fn get() -> Option<String> {
    None
}

#[cfg(target_arch = "wasm32")]
pub fn set(text: &str) {
    crate::page::tell("copy", text, &[]);
}

/// What is copied to share `code`: on a page a link that carries it, and elsewhere the code itself.
pub fn link_to(code: String) -> String {
    #[cfg(target_arch = "wasm32")]
    let code = crate::page::ask_text("address", "").unwrap_or_default() + "#" + &code;
    code
}

/// miniquad's clipboard does not tell other programs which formats it has, as many ask before they paste,
/// and it waits for ever for an owner that does not answer.
#[cfg(target_os = "linux")]
mod x11 {
    use std::cell::RefCell;

    use arboard::Clipboard;

    thread_local! {
        /// X11 has what was copied only for as long as this lives.
        static CLIPBOARD: RefCell<Option<Clipboard>> = RefCell::new(Clipboard::new().ok());
    }

    pub fn get() -> Option<String> {
        CLIPBOARD.with_borrow_mut(|clipboard| clipboard.as_mut()?.get_text().ok())
    }

    pub fn set(text: &str) {
        CLIPBOARD.with_borrow_mut(|clipboard| clipboard.as_mut()?.set_text(text).ok());
    }
}
