//! Tests of the library, the binary and the window, built as one program to link once.

mod commands;
mod editor;
mod game;
mod lab;
mod maps;
mod released;
#[cfg(feature = "server")]
mod server;
mod share;
mod solve;
#[cfg(all(feature = "window", target_os = "linux"))]
mod sound;
mod store;
mod support;
#[cfg(feature = "window")]
mod window;
mod writing;
