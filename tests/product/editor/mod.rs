//! The editor, and opening and reloading files.

mod edits;
mod files;
#[cfg(feature = "window")]
mod window;
