//! The only code in the window that knows the system: its clock, threads, disk, speaker, keyboard
//! and display.

/// Whether the program can end itself, which a page cannot.
pub const CAN_QUIT: bool = !cfg!(target_arch = "wasm32");

pub mod clipboard;
pub mod clock;
pub mod events;
#[cfg_attr(target_arch = "wasm32", path = "fonts_page.rs")]
pub mod fonts;
mod icon;
mod layouts;

mod pacing;
mod painter;
#[cfg_attr(target_arch = "wasm32", path = "picker_page.rs")]
pub mod picker;
#[cfg(target_arch = "wasm32")]
mod soft_keyboard;
pub mod sound;
pub mod storage;
pub mod task;
pub mod window;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11_layout;
#[cfg(target_os = "linux")]
mod x11_wake;

/// Whether the device is a phone or a tablet. Only a page can tell before the first touch.
pub fn starts_touched() -> bool {
    #[cfg(target_arch = "wasm32")]
    return crate::page::ask("touched", "", &[]).is_ok();
    #[cfg(not(target_arch = "wasm32"))]
    false
}
