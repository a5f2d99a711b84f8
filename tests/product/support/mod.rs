//! Helpers that several tests share.

#[cfg(feature = "window")]
pub mod desktop;
pub mod program;
