//! Tests of the library, the binary and the window, built as one program to link once.

mod commands;
mod editor;
mod game;
mod lab;
mod maps;
mod progress;
#[cfg(feature = "server")]
mod server;
mod solve;
mod support;
#[cfg(feature = "window")]
mod window;
